// The rules for loops that run the wrong number of times: once where there is nothing to do, or with a
// counter that a subroutine uses for a loop of its own.
#include "analyzer/core/constants.h"
#include "analyzer/ranges/partial.h"
#include "analyzer/rules/checks.h"

enum {
    LONGEST_BODY = 200
};

static bool has_body(const Stmt *loop, StatementId id) {
    return loop->kind == STMT_FOR && loop->loop.partner != NO_STATEMENT &&
           loop->loop.partner - id <= LONGEST_BODY;
}

// for-range, where the machine always runs a body once.

typedef struct {
    Analysis *analysis;
    StatementId id;
    const Stmt *loop;
    VariableId count; // the variable in its bounds
    double value;     // that leaves it nothing to do
} EmptyLoop;

static bool is_empty_with(EmptyLoop *check, double value) {
    Assumptions assumptions = {analysis_variables(check->analysis)};
    assume(&assumptions, check->count, partial_number(value));
    PartialValue start = partial_evaluate(&assumptions, check->loop->loop.start);
    PartialValue limit = partial_evaluate(&assumptions, check->loop->loop.limit);
    check->value = value;
    return start.is_known && limit.is_known && start.number - limit.number == 1;
}

// A test of the count or the counter, before the loop or in it, may be there for this very case.
static bool is_tested_between(const EmptyLoop *check, StatementId first, StatementId end,
                              VariableId variable) {
    for (StatementId id = first; id < end; id++) {
        const Stmt *statement = statement_at(check->analysis, id);
        FOR_EACH_ACCESS(access, analysis_variables(check->analysis), id) {
            if (access->variable == variable && (access_writes(access) || statement->kind == STMT_ON_GOTO))
                return true;
        }
        if (statement->kind == STMT_IF &&
            is_tested_in(analysis_variables(check->analysis), statement->branch.condition, variable))
            return true;
    }
    return false;
}

// A pass that is not wanted matters if it handles an item.
static const Access *find_item(const EmptyLoop *check) {
    const Variables *variables = analysis_variables(check->analysis);
    VariableId counter = variable_of(variables, check->loop->loop.variable);
    if (is_tested_between(check, check->id + 1, check->loop->loop.partner, counter) ||
        is_tested_between(check, check->id + 1, check->loop->loop.partner, check->count))
        return NULL;
    for (StatementId id = check->id + 1; id < check->loop->loop.partner; id++) {
        FOR_EACH_ACCESS(access, variables, id) {
            if (access->expr->kind == EXPR_ELEMENT && access_reads(access) &&
                expr_mentions(variables, access->expr, counter))
                return access;
        }
    }
    return NULL;
}

static bool may_change_or_test(StatementId id, void *context) {
    const EmptyLoop *check = context;
    return fact_may_change(analysis_dataflow(check->analysis), id, check->count, FACT_ASSIGNED, true) ||
           is_tested_between(check, id, id + 1, check->count);
}

// Just after the count is given its start.
static bool has_no_items(StatementId id, void *context) {
    EmptyLoop *check = context;
    if (id == 0)
        return is_empty_with(check, 0);
    const Stmt *before = statement_at(check->analysis, id - 1);
    double value = 0;
    return before->kind == STMT_LET &&
           variable_of(analysis_variables(check->analysis), before->let.target) == check->count &&
           constant_value(check->analysis->dialect, before->let.value, &value) && is_empty_with(check, value);
}

bool is_counted_up(const Variables *variables, VariableId id) {
    const Variable *count = &variables->items[id];
    for (guint i = 0; i < count->access_count; i++) {
        double step = 0;
        if (access_writes(count->accesses[i]) &&
            statement_steps(variables, &variables->program->statements[count->accesses[i]->statement],
                            &step) &&
            step == 1)
            return true;
    }
    return false;
}

// The loop around it whose first or last pass leaves it empty, as in FOR I=1 TO N:FOR J=I+1 TO N.
static StatementId find_emptying_loop(EmptyLoop *check, bool *is_last) {
    const Variables *variables = analysis_variables(check->analysis);
    for (StatementId id = check->id; id-- > 0 && check->id - id <= LONGEST_BODY;) {
        const Stmt *outer = statement_at(check->analysis, id);
        if (outer->kind != STMT_FOR) {
            if (outer->kind != STMT_LET && outer->kind != STMT_PRINT && outer->kind != STMT_REMARK)
                return NO_STATEMENT;
            continue;
        }
        if (variable_of(variables, outer->loop.variable) != check->count || outer->loop.step ||
            is_tested_between(check, id + 1, check->id, check->count))
            return NO_STATEMENT;
        const Expr *start = check->loop->loop.start;
        double value = 0;
        *is_last = start->kind == EXPR_BINARY && start->op == OP_ADD &&
                   variable_of(variables, start->operands.items[0]) == check->count &&
                   constant_value(variables->program->dialect, start->operands.items[1], &value) &&
                   value == 1 && same_expression(outer->loop.limit, check->loop->loop.limit);
        return *is_last || (constant_value(variables->program->dialect, outer->loop.start, &value) &&
                            is_empty_with(check, value))
                   ? id
                   : NO_STATEMENT;
    }
    return NO_STATEMENT;
}

static Finding *report_empty(const EmptyLoop *check, const Access *item) {
    Analysis *analysis = check->analysis;
    Finding *finding = report_statement(analysis, RULE_FOR_RANGE, SEVERITY_WARNING, check->id,
                                        "this loop runs once when it has nothing to do");
    finding_relate(finding, (Place){line_of(analysis, item->statement), item->expr->span},
                   "%s tests the limit only at NEXT, so line %u reads `%s` for an item that is not there.",
                   analysis->dialect->machine, line_of(analysis, item->statement),
                   phrase_quote(analysis, item->expr->span));
    return finding;
}

static bool check_empty_loop(EmptyLoop *check) {
    Analysis *analysis = check->analysis;
    bool is_last = false;
    StatementId outer = find_emptying_loop(check, &is_last);
    const Access *item = outer != NO_STATEMENT || is_counted_up(analysis_variables(analysis), check->count)
                             ? find_item(check)
                             : NULL;
    if (item && outer != NO_STATEMENT) {
        relate_line(analysis, report_empty(check, item), outer,
                    "The loop on line %u makes it so on its %s pass.", is_last ? "last" : "first");
        return true;
    }
    PathSearchQuery query = {&check->id, 1, may_change_or_test, has_no_items, true, check};
    StatementId origin = item ? path_search_find(analysis_paths(analysis), &query).origin : NO_STATEMENT;
    if (origin != NO_STATEMENT)
        relate_line(analysis, report_empty(check, item), origin - (origin > 0),
                    "The way from line %u gets here with %s at %g.", phrase_variable(analysis, check->count),
                    check->value);
    return origin != NO_STATEMENT;
}

void check_empty_loops(Analysis *analysis) {
    const Variables *variables = analysis_variables(analysis);
    for (StatementId id = 0;
         id < analysis->program->statement_count && !analysis->dialect->for_skips_empty_loop; id++) {
        const Stmt *loop = statement_at(analysis, id);
        if (!has_body(loop, id) || loop->loop.step || variables->is_fragment ||
            !is_judged_by_ranges(analysis, id))
            continue;
        FOR_EACH_ACCESS(access, variables, id) {
            if (access->use == USE_READ && access->expr->kind == EXPR_VARIABLE &&
                !variables->items[access->variable].written_unseen &&
                check_empty_loop(&(EmptyLoop){analysis, id, loop, access->variable}))
                break;
        }
    }
}

// reused-counter

// The FOR on the counter that the call leads to, or NO_STATEMENT. Any other write may put the counter back.
static StatementId find_inner_loop(const Graph *graph, StatementId call, VariableId counter) {
    g_autofree bool *is_called = g_new0(bool, graph->node_count);
    g_autofree StatementId *stack = g_new(StatementId, graph->node_count);
    stack[0] = graph->program->statements[call].targets.items[0].statement;
    is_called[stack[0]] = true;
    for (guint depth = 1; depth;) {
        StatementId from = stack[--depth];
        FOR_EACH_EDGE_FROM(edge, graph, from) {
            if (edge->kind & (EDGES_PLAIN | EDGE_CALL) && !is_called[edge->to] &&
                graph->nodes[edge->to].can_return && !(graph->nodes[edge->to].reach & REACHED_AT_TOP)) {
                is_called[edge->to] = true;
                stack[depth++] = edge->to;
            }
        }
    }
    const Variable *variable = &graph->variables->items[counter];
    StatementId loop = NO_STATEMENT;
    for (guint i = 0; i < variable->access_count; i++) {
        StatementId id = variable->accesses[i]->statement;
        StmtKind kind = graph->program->statements[id].kind;
        if (!is_called[id] || !access_writes(variable->accesses[i]) || kind == STMT_NEXT)
            continue;
        if (kind != STMT_FOR)
            return NO_STATEMENT;
        loop = MIN(loop, id);
    }
    return is_called[call] ? NO_STATEMENT : loop;
}

// Whether the call comes straight on to the NEXT. Leaving the loop, or setting the counter, makes it
// harmless.
static bool goes_on_to_next(const Graph *graph, StatementId call, StatementId next, VariableId counter) {
    for (StatementId id = call + 1, steps = 0; id < next && steps < LONGEST_BODY; steps++) {
        const Edge *edge = graph_edge_from(graph, id, EDGE_OTHERWISE)
                               ?: graph_edge_from(graph, id, EDGES_PLAIN & ~EDGE_REPEAT);
        if (!edge || edge->to <= id || statement_writes(graph->variables, id, counter))
            return false;
        id = edge->to;
        if (id == next)
            return true;
    }
    return call + 1 == next;
}

static void check_calls_in_loop(Analysis *analysis, StatementId id, guint *tries) {
    enum {
        MOST_SEARCHES = 100
    };
    const Graph *graph = analysis_graph(analysis);
    const Stmt *loop = statement_at(analysis, id);
    VariableId counter = variable_of(graph->variables, loop->loop.variable);
    for (StatementId call = id + 1; call < loop->loop.partner; call++) {
        if (statement_at(analysis, call)->kind != STMT_GOSUB || !graph_reaches(graph, call) ||
            !graph_edge_from(graph, call, EDGE_CALL) || !graph_edge_from(graph, call, EDGE_AFTER_CALL) ||
            !fact_may_change(analysis_dataflow(analysis), call, counter, FACT_ASSIGNED, true) ||
            !goes_on_to_next(graph, call, loop->loop.partner, counter) ||
            !analysis_may_try(analysis, SKIP_PATHS, tries, MOST_SEARCHES))
            continue;
        StatementId inner = find_inner_loop(graph, call, counter);
        if (inner == NO_STATEMENT)
            continue;
        // A call for a special case, such as a crash, may be meant to end the loop.
        Finding *finding = report_statement(
            analysis, RULE_REUSED_COUNTER,
            is_conditional(analysis->program, call) ? SEVERITY_NOTE : SEVERITY_WARNING, call,
            "this subroutine changes the loop's counter %s", phrase_variable(analysis, counter));
        relate_line(analysis, finding, inner, "Line %u uses it for a loop of its own: `%s`.",
                    phrase_quote(analysis, statement_at(analysis, inner)->span));
        relate_line(
            analysis, finding, id,
            "The loop on line %u then goes on from where that one ended, so it stops early or never.");
        return;
    }
}

void check_reused_counters(Analysis *analysis) {
    guint tries = 0;
    for (StatementId id = 0;
         id < analysis->program->statement_count && dataflow_known(analysis_dataflow(analysis)); id++) {
        const Stmt *loop = statement_at(analysis, id);
        if (has_body(loop, id) && statement_at(analysis, loop->loop.partner)->kind == STMT_NEXT)
            check_calls_in_loop(analysis, id, &tries);
    }
}
