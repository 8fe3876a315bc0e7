#include "analyzer/ranges/filters.h"

#include <math.h>
#include <string.h>

#include "analyzer/core/constants.h"

enum {
    LONGEST_WALK = 64, // statements
    LONGEST_KEY = 2,   // characters
};

typedef struct {
    const Graph *graph;
    const Dataflow *dataflow;
    VariableId variable;
    PartialValue value;
    Assumptions assumptions;
    StatementId assignment;
    StatementId tests[LONGEST_WALK]; // that keep the value from one of their ways
    guint test_count;
    StatementId seen[LONGEST_WALK];
    guint count;
} Walk;

const Expr *substring_count(const Expr *expr) {
    if (expr->kind != EXPR_FUNCTION)
        return NULL;
    if (expr->call.function == FUNCTION_LEFT || expr->call.function == FUNCTION_RIGHT)
        return expr_list_at(expr->operands, 1);
    return expr->call.function == FUNCTION_MID ? expr_list_at(expr->operands, 2) : NULL;
}

static bool may_give_value(const Walk *walk, const Stmt *writer) {
    if (writer->kind != STMT_LET)
        return !statement_polls(writer) || walk->value.length <= 1;
    const Expr *source = writer->let.value;
    const Dialect *dialect = walk->graph->program->dialect;
    double number = 0;
    if (source->kind == EXPR_STRING)
        return source->string.length == walk->value.length &&
               memcmp(source->string.bytes, walk->value.text, walk->value.length) == 0;
    // Arithmetic, or a store in a whole variable, may round it.
    if (constant_value(dialect, source, &number))
        return fabs(number - walk->value.number) <=
               (number == floor(number) && source->kind != EXPR_BINARY ? 0 : 1);
    double most =
        source->kind == EXPR_FUNCTION && source->call.function == FUNCTION_INKEY ? LONGEST_KEY : INFINITY;
    if (substring_count(source))
        constant_value(dialect, substring_count(source), &most);
    return walk->value.length <= most + 0.5;
}

static bool is_shut(Walk *walk, const Edge *edge) {
    const Stmt *test = &walk->graph->program->statements[edge->from];
    if (test->kind != STMT_IF ||
        !expr_mentions(walk->graph->variables, test->branch.condition, walk->variable))
        return false;
    PartialValue truth = partial_evaluate(&walk->assumptions, test->branch.condition);
    return truth.is_known && !truth.is_text && (truth.number != 0) != (edge->kind == EDGE_ONWARD);
}

static bool has_seen(const Walk *walk, StatementId id) {
    for (guint i = 0; i < walk->count; i++) {
        if (walk->seen[i] == id)
            return true;
    }
    return false;
}

// Returns false if the value may come along this edge, as far as can be told.
static bool step_back(Walk *walk, const Edge *edge) {
    const Stmt *statement = &walk->graph->program->statements[edge->from];
    if (!(edge->kind & (EDGES_PLAIN | EDGE_CALL)) || statement->kind == STMT_INVALID ||
        statement_clears(statement))
        return false;
    if (is_shut(walk, edge)) {
        if (walk->test_count < LONGEST_WALK)
            walk->tests[walk->test_count++] = edge->from;
        return true;
    }
    if (edge->kind != EDGE_CALL &&
        fact_may_change(walk->dataflow, edge->from, walk->variable, FACT_ASSIGNED, true)) {
        walk->assignment = MIN(walk->assignment, edge->from);
        return statement_writes(walk->graph->variables, edge->from, walk->variable) &&
               !may_give_value(walk, statement);
    }
    if (has_seen(walk, edge->from))
        return true;
    if (walk->count == LONGEST_WALK || edge->from == 0 ||
        (edge->kind == EDGE_AFTER_CALL &&
         fact_may_change(walk->dataflow, edge->from, walk->variable, FACT_ASSIGNED, false)))
        return false;
    walk->seen[walk->count++] = edge->from;
    return true;
}

// A NEXT changes its counter without naming it.
static bool is_followed(const Walk *walk) {
    const Variable *variable = &walk->graph->variables->items[walk->variable];
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        if (access_writes(access) && walk->graph->program->statements[access->statement].kind == STMT_FOR)
            return false;
    }
    return !variable->written_unseen && !written_by_handler(walk->dataflow, walk->variable) &&
           walk->value.is_known && walk->value.number == floor(walk->value.number) &&
           fabs(walk->value.number) <= G_MAXUINT16 && walk->value.is_text == (variable->type == TYPE_STRING);
}

Filter find_filter(const Graph *graph, const Dataflow *dataflow, StatementId id, const Expr *scalar,
                   PartialValue value) {
    Walk walk = {graph,
                 dataflow,
                 variable_of(graph->variables, scalar),
                 value,
                 {graph->variables},
                 NO_STATEMENT,
                 .seen = {id},
                 1};
    bool is_kept_out = id > 0 && is_followed(&walk) && assume(&walk.assumptions, walk.variable, value);
    for (guint i = 0; i < walk.count && is_kept_out; i++) {
        FOR_EACH_EDGE_TO(edge, graph, walk.seen[i]) {
            is_kept_out = is_kept_out && (!graph_reaches(graph, edge->from) || step_back(&walk, edge));
        }
    }
    // A test whose other way leads here too has kept nothing out.
    for (guint i = 0; i < walk.test_count && is_kept_out; i++) {
        if (!has_seen(&walk, walk.tests[i]))
            return (Filter){walk.tests[i], walk.variable};
    }
    return (Filter){is_kept_out ? walk.assignment : NO_STATEMENT, walk.variable};
}
