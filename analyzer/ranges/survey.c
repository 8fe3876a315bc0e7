// What the range analysis learns from the text alone.
#include "analyzer/constants.h"
#include "analyzer/ranges/solver.h"

enum {
    MOST_THRESHOLDS = 60,
    LONGEST_BODY = 1000
};

static void assign_cells(Ranges *ranges) {
    const Variables *variables = ranges->variables;
    for (VariableId id = 0; id < variables->count; id++) {
        const Variable *variable = &variables->items[id];
        // A variable that nothing sets is a slip or comes from outside, and what follows from its 0 is no
        // news.
        bool is_followed =
            variable->write_count && !variable->written_unseen && !written_by_handler(ranges->dataflow, id);
        VariableFacts *facts = &ranges->facts[id];
        facts->cell = is_followed && variable->kind == VARIABLE_SCALAR ? ranges->cell_count++ : NO_CELL_INDEX;
        facts->contents =
            is_followed && !variables->is_fragment ? range_single(0) : range_unknown(variable->type);
        if (facts->cell != NO_CELL_INDEX)
            ranges->variable_in[facts->cell] = id;
    }
}

static int compare_doubles(gconstpointer left, gconstpointer right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static void add_thresholds(Ranges *ranges, const Expr *variable, const Expr *other) {
    double value = 0;
    if (variable->kind != EXPR_VARIABLE || !constant_value(ranges->program->dialect, other, &value))
        return;
    GArray **thresholds = &ranges->facts[variable_of(ranges->variables, variable)].thresholds;
    if (!*thresholds)
        *thresholds = g_array_new(FALSE, FALSE, sizeof(double));
    if ((*thresholds)->len < MOST_THRESHOLDS) {
        g_array_append_vals(*thresholds, ((const double[]){value - 1, value, value + 1}), 3);
        g_array_sort(*thresholds, compare_doubles);
    }
}

static void note_comparison(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                            void *ranges) {
    if (expr->kind == EXPR_BINARY && operator_compares(expr->op)) {
        add_thresholds(ranges, expr->operands.items[0], expr->operands.items[1]);
        add_thresholds(ranges, expr->operands.items[1], expr->operands.items[0]);
    }
}

static void note_step(Ranges *ranges, const Stmt *statement) {
    double step = 0;
    if (statement_steps(ranges->variables, statement, &step) && fabs(step) == 1)
        ranges->facts[variable_of(ranges->variables, statement->let.target)].steps[step > 0 ? HIGH : LOW] =
            true;
}

static bool runs_to_its_end(const Ranges *ranges, StatementId loop) {
    const Stmt *statements = ranges->program->statements;
    StatementId next = statements[loop].loop.partner;
    VariableId variable = variable_of(ranges->variables, statements[loop].loop.variable);
    if (next == NO_STATEMENT || next - loop > LONGEST_BODY)
        return false;
    for (StatementId id = loop + 1; id < next; id++) {
        if (fact_may_change(ranges->dataflow, id, variable, FACT_ASSIGNED, true) ||
            statements[id].kind == STMT_RETURN)
            return false;
        FOR_EACH_EDGE_FROM(edge, ranges->graph, id) {
            if (edge->kind != EDGE_CALL && (edge->to <= loop || edge->to > next))
                return false;
        }
    }
    return true;
}

static void note_loop(Ranges *ranges, StatementId id) {
    LoopFacts *loop = g_new0(LoopFacts, 1);
    loop->runs_to_its_end = runs_to_its_end(ranges, id);
    g_hash_table_insert(ranges->loops, GUINT_TO_POINTER(id), loop);
}

static void note_data(Ranges *ranges, const Stmt *statement) {
    for (guint i = 0; i < statement->data.count; i++) {
        Range number = range_single(data_item_number(ranges->program->dialect, &statement->data.items[i]));
        Range length = range_between(0, statement->data.items[i].length, true);
        range_join(&ranges->data_numbers, &number);
        range_join(&ranges->data_lengths, &length);
    }
}

void survey_program(Ranges *ranges) {
    guint read_count = 0;
    ranges->data_numbers = range_between(INFINITY, -INFINITY, true);
    ranges->data_lengths = range_single(0);
    assign_cells(ranges);
    for (StatementId id = 0; id < ranges->program->statement_count; id++) {
        const Stmt *statement = &ranges->program->statements[id];
        switch (statement->kind) {
        case STMT_IF:
        case STMT_WHILE: stmt_visit_all(statement, note_comparison, ranges); break;
        case STMT_LET: note_step(ranges, statement); break;
        case STMT_FOR: note_loop(ranges, id); break;
        case STMT_DATA: note_data(ranges, statement); break;
        case STMT_READ: ranges->only_read = read_count++ ? NO_STATEMENT : id; break;
        default: read_count += statement->kind == STMT_RESTORE && statement->targets.count; break;
        }
    }
    if (read_count != 1)
        ranges->only_read = NO_STATEMENT;
    if (range_is_empty(ranges->data_numbers))
        ranges->data_numbers = range_unknown(TYPE_SINGLE);
}
