// For each FOR, a walk forwards finds its NEXTs, and a walk back from those finds its statements. Programs
// often keep a flag to stay away from another loop's NEXT, so a NEXT that is not the FOR's own in the text is
// only taken if no flag rules it out.
#include "analyzer/structure/open_loops.h"

#include <math.h>

#include "analyzer/core/constants.h"
#include "analyzer/flow/loops.h"

enum {
    MOST_LOOPS = 2000,
    MOST_WORK = 20000000,
};

typedef struct {
    OpenLoops *loops;
    const Graph *graph;
    const Dataflow *dataflow;
    const Stmt *statements;
    guint walk;     // marks hold its number, so that they never need clearing
    guint *reached; // for each statement
    double *values; // of the flag, as each statement starts; NAN if it is not known
    GArray *queue;  // StatementId
    GArray *nexts;
    GArray *bare_loops; // the FORs that a bare NEXT may repeat, and those that are in their way
    gsize work;
} Walker;

bool edge_is_plain(const OpenLoops *loops, const Edge *edge) {
    StmtKind kind = loops->graph->program->statements[edge->from].kind;
    bool passes_list = edge->kind == EDGE_ONWARD && (kind == STMT_ON_GOTO || kind == STMT_ON_GOSUB);
    return edge->kind & EDGES_PLAIN && (!passes_list || loops->falls_through[edge->from]);
}

bool loop_is_displaced(const Graph *graph, StatementId loop, StatementId id) {
    const Stmt *statements = graph->program->statements;
    if (graph->program->dialect->next_matched_by_text)
        return id == loop || id == statements[loop].loop.partner;
    return (statements[id].kind == STMT_FOR || statements[id].kind == STMT_NEXT) &&
           variable_of(graph->variables, statements[id].loop.variable) ==
               variable_of(graph->variables, statements[loop].loop.variable);
}

// The variable of `IF V`, `IF V=1` or `IF V<>1`, or NO_VARIABLE.
static VariableId flag_tested(const Walker *walker, StatementId id, double *value, bool *wants_equal) {
    const Expr *test =
        walker->statements[id].kind == STMT_IF ? walker->statements[id].branch.condition : NULL;
    *value = 0;
    *wants_equal = test && test->kind == EXPR_BINARY && test->op == OP_EQUAL;
    if (test && test->kind == EXPR_BINARY && (test->op == OP_EQUAL || test->op == OP_NOT_EQUAL) &&
        constant_value(walker->graph->program->dialect, test->operands.items[1], value))
        test = test->operands.items[0];
    VariableId flag =
        test && test->kind == EXPR_VARIABLE ? variable_of(walker->graph->variables, test) : NO_VARIABLE;
    bool is_hidden = flag != NO_VARIABLE && (walker->graph->variables->items[flag].written_unseen ||
                                             written_by_handler(walker->dataflow, flag));
    return is_hidden ? NO_VARIABLE : flag;
}

static double flag_after(const Walker *walker, StatementId id, VariableId flag, double before) {
    const Stmt *statement = &walker->statements[id];
    double value = NAN;
    if (flag == NO_VARIABLE || statement_clears(statement))
        return NAN;
    if (statement->kind == STMT_LET && variable_of(walker->graph->variables, statement->let.target) == flag)
        return constant_value(walker->graph->program->dialect, statement->let.value, &value) &&
                       value == floor(value)
                   ? value
                   : NAN;
    bool may_change = statement->kind == STMT_NEXT ||
                      fact_may_change(walker->dataflow, id, flag, FACT_ASSIGNED, true) ||
                      fact_may_change(walker->dataflow, id, flag, FACT_ASSIGNED, false);
    return may_change ? NAN : before;
}

static bool flag_allows(const Walker *walker, const Edge *edge, VariableId flag, double value) {
    double tested = 0;
    bool wants_equal = false;
    if (isnan(value) || flag_tested(walker, edge->from, &tested, &wants_equal) != flag)
        return true;
    return ((value == tested) == wants_equal) == (edge->kind == EDGE_ONWARD);
}

static void reach(Walker *walker, StatementId id, double value) {
    bool is_new = walker->reached[id] != walker->walk;
    if (id == walker->graph->program->statement_count ||
        (!is_new && (isnan(walker->values[id]) || walker->values[id] == value)))
        return;
    walker->reached[id] = walker->walk;
    walker->values[id] = is_new ? value : NAN;
    g_array_append_val(walker->queue, id);
}

static bool repeats(const Graph *graph, StatementId next, StatementId loop) {
    FOR_EACH_EDGE_FROM(edge, graph, next) {
        if (edge->kind == EDGE_REPEAT && edge->to == loop + 1)
            return true;
    }
    return false;
}

// Leaves in the queue what the loop's body reaches while the loop is on the stack. `flag` may be NO_VARIABLE.
static void walk_forwards(Walker *walker, StatementId loop, VariableId flag) {
    walker->walk++;
    g_array_set_size(walker->queue, 0);
    reach(walker, loop + 1, NAN);
    for (guint i = 0; i < walker->queue->len; i++) {
        StatementId id = g_array_index(walker->queue, StatementId, i);
        walker->work++;
        bool is_only_closed = id == walker->statements[loop].loop.partner &&
                              repeats(walker->graph, id, loop) &&
                              walker->graph->first_out[id + 1] - walker->graph->first_out[id] == 2;
        if (is_only_closed || loop_is_displaced(walker->graph, loop, id))
            continue;
        FOR_EACH_EDGE_FROM(edge, walker->graph, id) {
            // A NEXT that leads back to a FOR which this walk has not passed closes a loop around this one.
            bool leaves = edge->kind == EDGE_REPEAT && walker->reached[edge->to - 1] != walker->walk;
            if (edge_is_plain(walker->loops, edge) && !(leaves && flag == NO_VARIABLE) &&
                flag_allows(walker, edge, flag, walker->values[id]))
                reach(walker, edge->to, flag_after(walker, id, flag, walker->values[id]));
        }
    }
}

static void drop_guarded_nexts(Walker *walker, StatementId loop) {
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) body = g_array_copy(walker->queue);
    for (guint i = 0; i < body->len && walker->work < MOST_WORK / 2; i++) {
        double value = 0;
        bool wants_equal = false;
        VariableId flag = flag_tested(walker, g_array_index(body, StatementId, i), &value, &wants_equal);
        if (flag == NO_VARIABLE || !g_hash_table_add(tried, GUINT_TO_POINTER(flag)))
            continue;
        walk_forwards(walker, loop, flag);
        for (guint j = walker->nexts->len; j-- > 0;) {
            StatementId next = g_array_index(walker->nexts, StatementId, j);
            if (walker->reached[next] != walker->walk && next != walker->statements[loop].loop.partner)
                g_array_remove_index(walker->nexts, j);
        }
    }
    walk_forwards(walker, loop, NO_VARIABLE);
}

static void find_nexts(Walker *walker, StatementId loop) {
    StatementId partner = walker->statements[loop].loop.partner;
    walk_forwards(walker, loop, NO_VARIABLE);
    g_array_set_size(walker->nexts, 0);
    bool has_others = false;
    FOR_EACH_EDGE_TO(edge, walker->graph, loop + 1) {
        if (edge->kind == EDGE_REPEAT && walker->reached[edge->from] == walker->walk) {
            g_array_append_val(walker->nexts, edge->from);
            has_others |= edge->from != partner;
        }
    }
    if (has_others)
        drop_guarded_nexts(walker, loop);
}

// Marks the statements of the queue in `table`, and those of the last walk that lead to them.
static void walk_backwards(Walker *walker, StatementId loop, GArray *queue, BitTable table) {
    guint bit = walker->loops->numbers[loop];
    for (guint i = 0; i < queue->len; i++)
        bit_set(bit_row(table, g_array_index(queue, StatementId, i)), bit);
    for (guint i = 0; i < queue->len; i++) {
        FOR_EACH_EDGE_TO(edge, walker->graph, g_array_index(queue, StatementId, i)) {
            if (edge_is_plain(walker->loops, edge) && walker->reached[edge->from] == walker->walk &&
                !bit_test(bit_row(table, edge->from), bit) &&
                !loop_is_displaced(walker->graph, loop, edge->from)) {
                bit_set(bit_row(table, edge->from), bit);
                g_array_append_val(queue, edge->from);
            }
        }
    }
}

static void follow_loop(Walker *walker, StatementId loop) {
    find_nexts(walker, loop);
    StatementId partner = walker->statements[loop].loop.partner;
    StatementId *closer = &walker->loops->closers[loop];
    *closer = walker->graph->program->dialect->for_skips_empty_loop ? partner : NO_STATEMENT;
    bool has_bare_next = false;
    for (guint i = 0; i < walker->nexts->len; i++) {
        StatementId next = g_array_index(walker->nexts, StatementId, i);
        *closer = partner != NO_STATEMENT && *closer == partner ? partner : next;
        has_bare_next |= !walker->statements[next].loop.variable;
    }
    if (has_bare_next && !walker->graph->program->dialect->next_matched_by_text)
        g_array_append_val(walker->bare_loops, loop);
    walk_backwards(walker, loop, walker->nexts, walker->loops->open);
}

static bool displaces_later_loop(Walker *walker, StatementId loop, StatementId id) {
    if (walker->statements[id].kind != STMT_FOR || !loop_is_displaced(walker->graph, loop, id))
        return false;
    walker->work += walker->bare_loops->len;
    for (guint i = 0; i < walker->bare_loops->len; i++) {
        StatementId other = g_array_index(walker->bare_loops, StatementId, i);
        bool matters = loop_is_open(walker->loops, other, id) || loop_is_in_the_way(walker->loops, other, id);
        if (other != loop && matters && !loop_is_open(walker->loops, other, loop) &&
            walker->reached[other] == walker->walk)
            return true;
    }
    return false;
}

// Returns whether it is at any new place.
static bool find_where_in_the_way(Walker *walker, StatementId loop) {
    walk_forwards(walker, loop, NO_VARIABLE);
    g_array_set_size(walker->nexts, 0);
    for (guint i = 0; i < walker->queue->len; i++) {
        StatementId id = g_array_index(walker->queue, StatementId, i);
        if (!loop_is_in_the_way(walker->loops, loop, id) && displaces_later_loop(walker, loop, id))
            g_array_append_val(walker->nexts, id);
    }
    if (walker->nexts->len == 0)
        return false;
    g_array_append_val(walker->bare_loops, loop);
    walk_backwards(walker, loop, walker->nexts, walker->loops->in_the_way);
    return true;
}

bool open_loops_find(OpenLoops *loops, const Graph *graph, const Dataflow *dataflow,
                     const bool *falls_through) {
    const Program *program = graph->program;
    *loops = (OpenLoops){graph, falls_through, g_new0(guint, graph->node_count),
                         g_new0(StatementId, graph->node_count)};
    guint count = 0;
    for (StatementId id = 0; id < program->statement_count; id++)
        loops->numbers[id] = program->statements[id].kind == STMT_FOR ? count++ : 0;
    if (count > MOST_LOOPS || !loop_stacks_known(graph->loops))
        return false;
    loops->open = bit_table_new(graph->node_count, count);
    loops->in_the_way = bit_table_new(graph->node_count, count);
    g_autofree guint *reached = g_new0(guint, graph->node_count);
    g_autofree double *values = g_new0(double, graph->node_count);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(StatementId));
    g_autoptr(GArray) nexts = g_array_new(FALSE, FALSE, sizeof(StatementId));
    g_autoptr(GArray) bare_loops = g_array_new(FALSE, FALSE, sizeof(StatementId));
    Walker walker = {loops,  graph, dataflow, program->statements, 0, reached,
                     values, queue, nexts,    bare_loops};
    for (StatementId id = 0; id < program->statement_count && walker.work < MOST_WORK; id++) {
        if (program->statements[id].kind == STMT_FOR)
            follow_loop(&walker, id);
    }
    for (bool grew = bare_loops->len > 0; grew;) {
        grew = false;
        for (StatementId id = 0; id < program->statement_count && walker.work < MOST_WORK; id++)
            grew |= program->statements[id].kind == STMT_FOR && any_loop_is_open(loops, id) &&
                    find_where_in_the_way(&walker, id);
    }
    return walker.work < MOST_WORK;
}

void open_loops_clear(OpenLoops *loops) {
    g_free(loops->numbers);
    g_free(loops->closers);
    bit_table_clear(&loops->open);
    bit_table_clear(&loops->in_the_way);
}
