// The rules for FOR and WHILE. Which FOR a NEXT closes comes from flow/loops.h, which follows the machine's
// stack.
#include <stdlib.h>
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/flow/loops.h"
#include "analyzer/rules/checks.h"

// next-without-for and for-without-next, for WHILE and WEND too.

typedef struct {
    const Graph *graph;
    StatementId next;
} NextQuery;

static bool is_repeated(const Graph *graph, StatementId loop) {
    FOR_EACH_EDGE_TO(edge, graph, loop + 1) {
        if (edge->kind == EDGE_REPEAT)
            return true;
    }
    return false;
}

static bool names_differ(const Graph *graph, const Stmt *next) {
    const Stmt *loop =
        next->loop.partner == NO_STATEMENT ? NULL : &graph->program->statements[next->loop.partner];
    return loop && loop->kind == STMT_FOR && next->loop.variable &&
           variable_of(graph->variables, next->loop.variable) !=
               variable_of(graph->variables, loop->loop.variable);
}

static bool may_open_loop(StatementId id, void *context) {
    const NextQuery *query = context;
    return query->graph->program->statements[id].kind == STMT_FOR &&
           next_accepts(query->graph, query->next, id);
}

static bool has_no_loop(StatementId id, void *context) {
    const NextQuery *query = context;
    return !loop_may_be_open(query->graph, id, query->next);
}

static void report_orphan(Analysis *analysis, StatementId id) {
    const Graph *graph = analysis_graph(analysis);
    const Stmt *next = statement_at(analysis, id);
    StatementId partner = next->loop.partner;
    Finding *finding = report(analysis, RULE_NEXT_WITHOUT_FOR, SEVERITY_ERROR, id, next->span,
                              "this NEXT has no loop to close");
    explain_stop(analysis, finding, ERR_NEXT_WITHOUT_FOR);
    if (names_differ(graph, next))
        relate_line(analysis, finding, partner,
                    "By the text it belongs to the loop on line %u, which counts %s.",
                    phrase_quote(analysis, statement_at(analysis, partner)->loop.variable->span));
    else if (partner == NO_STATEMENT && analysis->dialect->next_matched_by_text)
        finding_explain(
            finding,
            "It pairs each FOR with one NEXT by counting through the text, and this one is left over.");
    else if (graph->nodes[id].reach == REACHED_IN_SUBROUTINE)
        finding_explain(finding, "A NEXT in a subroutine can't see a loop that was opened before the GOSUB.");
}

// A jump from outside into a body that nothing leaves must come to the NEXT, whatever it does on the way.
static StatementId find_jump_into_body(const Graph *graph, StatementId next) {
    enum {
        LONGEST_BODY = 1000
    };
    StatementId loop = graph->program->statements[next].loop.partner;
    StatementId jump = NO_STATEMENT;
    for (StatementId id = loop + 1; loop != NO_STATEMENT && next - loop <= LONGEST_BODY && id <= next; id++) {
        if (graph->program->statements[id].kind == STMT_RETURN)
            return NO_STATEMENT;
        FOR_EACH_EDGE_FROM(edge, graph, id) {
            if (id < next && edge->kind != EDGE_CALL && (edge->to <= loop || edge->to > next))
                return NO_STATEMENT;
        }
        FOR_EACH_EDGE_TO(edge, graph, id) {
            bool from_outside = edge->from < loop || edge->from > next;
            if (edge->kind == EDGE_JUMP && from_outside && graph->nodes[edge->from].sure_reach &&
                !loop_may_be_open(graph, edge->from, next))
                jump = edge->from;
        }
    }
    return jump;
}

static void check_jump_into_loop(Analysis *analysis, StatementId id) {
    NextQuery context = {analysis_graph(analysis), id};
    PathSearchQuery query = {&id, 1, may_open_loop, has_no_loop, false, &context};
    StatementId origin = path_search_find(analysis_paths(analysis), &query).origin;
    if (origin == NO_STATEMENT)
        origin = find_jump_into_body(context.graph, id);
    if (origin == NO_STATEMENT)
        return;
    Finding *finding = report_statement(analysis, RULE_NEXT_WITHOUT_FOR, SEVERITY_WARNING, id,
                                        "this NEXT can be reached without its FOR");
    relate_line(analysis, finding, origin,
                "The way from line %u gets here with no such loop open, and %s then stops with %s.",
                analysis->dialect->machine, phrase_error(analysis, ERR_NEXT_WITHOUT_FOR));
}

// Returns whether it reported an error.
static bool check_next(Analysis *analysis, StatementId id) {
    const Graph *graph = analysis_graph(analysis);
    const Stmt *next = statement_at(analysis, id);
    bool by_text = analysis->dialect->next_matched_by_text;
    if (next->loop.partner != NO_STATEMENT &&
        statement_at(analysis, next->loop.partner)->kind == STMT_INVALID)
        return false;
    bool is_orphan = !loop_may_be_open(graph, id, id) ||
                     (by_text && (next->loop.partner == NO_STATEMENT || names_differ(graph, next)));
    if (is_orphan)
        report_orphan(analysis, id);
    else
        check_jump_into_loop(analysis, id);
    return is_orphan;
}

// It starts with no keyword, as a misspelt NEXT does, or has run into one.
static bool may_hide_next(const Program *program, const Stmt *statement) {
    if (statement->kind != STMT_INVALID)
        return false;
    g_autofree char *text =
        g_ascii_strup(program->text + statement->span.start, span_length(statement->span));
    return statement->keyword == KW_NONE || strstr(text, "NEXT");
}

// A broken statement may have been its NEXT.
static bool may_end_in_broken_statement(Analysis *analysis, const Stmt *loop) {
    const Variables *variables = analysis_variables(analysis);
    if (loop->loop.partner != NO_STATEMENT)
        return statement_at(analysis, loop->loop.partner)->kind == STMT_INVALID;
    enum {
        NEARBY = 100
    };
    StatementId id = loop - analysis->program->statements;
    for (StatementId later = id; later < MIN(id + NEARBY, variables->program->statement_count); later++) {
        if (may_hide_next(analysis->program, statement_at(analysis, later)))
            return true;
    }
    return false;
}

static void check_for(Analysis *analysis, StatementId id) {
    const Graph *graph = analysis_graph(analysis);
    const Stmt *loop = statement_at(analysis, id);
    if (may_end_in_broken_statement(analysis, loop))
        return;
    if (analysis->dialect->next_matched_by_text && loop->loop.partner == NO_STATEMENT) {
        Finding *finding = report(analysis, RULE_FOR_WITHOUT_NEXT, SEVERITY_ERROR, id, loop->span,
                                  "no NEXT is left for this FOR");
        explain_stop(analysis, finding, ERR_FOR_WITHOUT_NEXT);
    } else if (!analysis->dialect->next_matched_by_text && loop_stacks_known(graph->loops) &&
               !is_repeated(graph, id)) {
        Finding *finding = report(analysis, RULE_FOR_WITHOUT_NEXT, SEVERITY_WARNING, id, loop->span,
                                  "no NEXT ever closes this loop");
        finding_explain(finding, "Its body runs once, with %s at %s.",
                        phrase_quote(analysis, loop->loop.variable->span),
                        phrase_quote(analysis, loop->loop.start->span));
    }
}

static void check_while_or_wend(Analysis *analysis, StatementId id) {
    const Stmt *statement = statement_at(analysis, id);
    if (statement->branch.otherwise != NO_STATEMENT)
        return;
    if (statement->kind == STMT_WHILE)
        explain_stop(analysis,
                     report(analysis, RULE_FOR_WITHOUT_NEXT, SEVERITY_ERROR, id, statement->span,
                            "no WEND is left for this WHILE"),
                     ERR_WHILE_WITHOUT_WEND);
    else
        explain_stop(analysis,
                     report(analysis, RULE_NEXT_WITHOUT_FOR, SEVERITY_ERROR, id, statement->span,
                            "this WEND has no WHILE"),
                     ERR_WEND_WITHOUT_WHILE);
}

// NEXTs come first, so that a FOR whose NEXT names the wrong variable is not reported as well.
void check_loop_pairing(Analysis *analysis) {
    const Graph *graph = analysis_graph(analysis);
    g_autofree bool *explained = g_new0(bool, graph->node_count);
    for (StatementId id = analysis->program->statement_count; id-- > 0;) {
        const Stmt *statement = statement_at(analysis, id);
        if (!graph_reaches(graph, id) || explained[id])
            continue;
        if (statement->kind == STMT_NEXT && check_next(analysis, id) &&
            statement->loop.partner != NO_STATEMENT)
            explained[statement->loop.partner] = true;
        else if (statement->kind == STMT_FOR)
            check_for(analysis, id);
        else if (statement->kind == STMT_WHILE || statement->kind == STMT_WEND)
            check_while_or_wend(analysis, id);
    }
}

// for-self-bound

// How far away a sibling loop is looked for, in statements.
enum {
    SELF_BOUND_NEARBY = 200
};

static bool is_sibling(Analysis *analysis, const Stmt *loop, int id) {
    const Program *program = analysis->program;
    const Variables *variables = analysis_variables(analysis);
    const Stmt *other = id >= 0 && (guint)id < program->statement_count ? &program->statements[id] : NULL;
    return other && other->kind == STMT_FOR && same_expression(other->loop.variable, loop->loop.variable) &&
           same_expression(other->loop.start, loop->loop.start) &&
           same_expression(other->loop.step, loop->loop.step) &&
           !expr_mentions(variables, other->loop.limit, variable_of(variables, loop->loop.variable));
}

static void relate_sibling(Analysis *analysis, StatementId id, Finding *finding) {
    for (int offset = 1; abs(offset) <= SELF_BOUND_NEARBY; offset = offset > 0 ? -offset : 1 - offset) {
        StatementId other = id + offset;
        if (is_sibling(analysis, statement_at(analysis, id), (int)other)) {
            relate_line(analysis, finding, other, "Line %u has the same loop with `TO %s`.",
                        phrase_quote(analysis, statement_at(analysis, other)->loop.limit->span));
            offer_copy(analysis, finding, statement_at(analysis, id)->loop.limit->span,
                       statement_at(analysis, other)->loop.limit->span);
            return;
        }
    }
}

static void report_loop(Analysis *analysis, StatementId id, const Expr *bound) {
    const Stmt *loop = statement_at(analysis, id);
    const Dialect *dialect = analysis->dialect;
    const char *part = bound == loop->loop.limit ? "limit" : "step";
    const char *name = phrase_quote(analysis, loop->loop.variable->span);
    bool is_bare = bound->kind == EXPR_VARIABLE;
    // FOR P=Y*32+X TO P+5 saves working the start out twice.
    bool is_offset = !is_bare && !is_constant(dialect, loop->loop.start);
    Severity severity = dialect->for_assigns_first && !is_offset ? SEVERITY_WARNING : SEVERITY_NOTE;
    Finding *finding = report(analysis, RULE_FOR_SELF_BOUND, severity, id, bound->span,
                              "this loop's %s %s its own variable", part, is_bare ? "is" : "reads");
    if (!dialect->for_assigns_first) {
        finding_explain(finding, "%s reads the old value of %s. The small BASICs would read the new one.",
                        dialect->machine, name);
        return;
    }
    finding_explain(finding, "%s sets %s to %s before it reads the %s%s.", dialect->machine, name,
                    phrase_quote(analysis, loop->loop.start->span), part,
                    is_bare && bound == loop->loop.limit ? ", so the loop runs once" : "");
    if (severity == SEVERITY_WARNING && bound == loop->loop.limit)
        relate_sibling(analysis, id, finding);
}

void check_for_self_bound(Analysis *analysis) {
    const Variables *variables = analysis_variables(analysis);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *loop = statement_at(analysis, id);
        VariableId variable =
            loop->kind == STMT_FOR ? variable_of(variables, loop->loop.variable) : NO_VARIABLE;
        // In FOR P=P TO P+3 the old value and the new are the same.
        if (variable == NO_VARIABLE || variable_of(variables, loop->loop.start) == variable)
            continue;
        if (expr_mentions(variables, loop->loop.limit, variable))
            report_loop(analysis, id, loop->loop.limit);
        else if (expr_mentions(variables, loop->loop.step, variable))
            report_loop(analysis, id, loop->loop.step);
    }
}

// for-range

// In statements: how far off a sibling loop may be, and the code that handles a last item apart.
enum {
    SIBLING_NEARBY = 40,
    ADJACENT = 4,
    LONGEST_COMPARED_BODY = 100
};

// FOR I=0 TO -1 STEP 0 and FOR I=1 TO 0 STEP 0 are ways to write "until", and have a step of zero.
static bool check_direction(Analysis *analysis, StatementId id) {
    const Stmt *loop = statement_at(analysis, id);
    const Dialect *dialect = analysis->dialect;
    double start = 0;
    double limit = 0;
    double step = 1;
    if (!constant_value(dialect, loop->loop.start, &start) ||
        !constant_value(dialect, loop->loop.limit, &limit) ||
        (loop->loop.step && !constant_value(dialect, loop->loop.step, &step)) || (limit - start) * step >= 0)
        return false;
    Finding *finding = report(analysis, RULE_FOR_RANGE, SEVERITY_WARNING, id, loop->span,
                              "this loop counts %s, but its limit is %s its start", step > 0 ? "up" : "down",
                              step > 0 ? "below" : "above");
    finding_explain(finding, "%s %s.", dialect->machine,
                    dialect->for_skips_empty_loop ? "skips its body" : "runs its body just once");
    if (!loop->loop.step) {
        finding_explain(finding, "`STEP -1` may be missing.");
        finding_offer(finding, (Fix){{loop->span.end, loop->span.end}, g_strdup(" STEP -1")});
    }
    return true;
}

static StatementId end_of_body(const Analysis *analysis, StatementId id) {
    StatementId next = statement_at(analysis, id)->loop.partner;
    return next != NO_STATEMENT && next - id <= LONGEST_COMPARED_BODY ? next : id;
}

static bool has_subscript(const Access *access, const Expr *subscript) {
    for (guint i = 0; access->expr->kind == EXPR_ELEMENT && i < access->expr->operands.count; i++) {
        if (same_expression(access->expr->operands.items[i], subscript))
            return true;
    }
    return false;
}

// The first element of `array`, or of any array if that is NO_VARIABLE, with this subscript in these
// statements.
static const Access *find_element(Analysis *analysis, StatementId first, StatementId end, VariableId array,
                                  const Expr *subscript) {
    for (StatementId id = first; id < MIN(end, analysis->program->statement_count); id++) {
        FOR_EACH_ACCESS(access, analysis_variables(analysis), id) {
            if ((array == NO_VARIABLE || access->variable == array) && has_subscript(access, subscript))
                return access;
        }
    }
    return NULL;
}

// A loop over pairs or gaps, as in a sort, rightly stops one short. It uses its variable in some sum.
static bool uses_only_as_subscript(Analysis *analysis, StatementId id) {
    const Variables *variables = analysis_variables(analysis);
    const Expr *counter = statement_at(analysis, id)->loop.variable;
    int other_uses = 0;
    for (StatementId at = id + 1; at < end_of_body(analysis, id); at++) {
        FOR_EACH_ACCESS(access, variables, at) {
            other_uses +=
                (access->variable == variable_of(variables, counter) && access->use != USE_MENTION) -
                has_subscript(access, counter);
        }
    }
    return other_uses == 0;
}

static bool changes_between(Analysis *analysis, StatementId one, StatementId other, const Expr *limit) {
    VariableId variable = variable_of(analysis_variables(analysis), limit);
    for (StatementId id = MIN(one, other); id < MAX(one, other); id++) {
        if (fact_may_change(analysis_dataflow(analysis), id, variable, FACT_ASSIGNED, true) ||
            statement_at(analysis, id)->kind == STMT_RETURN)
            return true;
    }
    return false;
}

static bool is_longer_sibling(Analysis *analysis, StatementId id, StatementId other, VariableId array) {
    const Stmt *loop = statement_at(analysis, id);
    const Stmt *sibling = statement_at(analysis, other);
    return sibling->kind == STMT_FOR && !sibling->loop.step &&
           same_expression(sibling->loop.start, loop->loop.start) &&
           same_expression(sibling->loop.limit, loop->loop.limit->operands.items[0]) &&
           !changes_between(analysis, id, other, sibling->loop.limit) &&
           find_element(analysis, other + 1, end_of_body(analysis, other), array, sibling->loop.variable);
}

static void check_stops_short(Analysis *analysis, StatementId id) {
    const Stmt *loop = statement_at(analysis, id);
    const Expr *limit = loop->loop.limit;
    double less = 0;
    if (loop->loop.step || limit->kind != EXPR_BINARY || limit->op != OP_SUBTRACT ||
        limit->operands.items[0]->kind != EXPR_VARIABLE ||
        !constant_value(analysis->dialect, limit->operands.items[1], &less) || less != 1)
        return;
    StatementId end = end_of_body(analysis, id);
    const Access *element = find_element(analysis, id + 1, end, NO_VARIABLE, loop->loop.variable);
    if (!element || !uses_only_as_subscript(analysis, id) ||
        find_element(analysis, id > ADJACENT ? id - ADJACENT + 1 : 0, end + ADJACENT, NO_VARIABLE,
                     limit->operands.items[0]))
        return;
    for (StatementId other = id > SIBLING_NEARBY ? id - SIBLING_NEARBY : 0;
         other < MIN(id + SIBLING_NEARBY, analysis->program->statement_count); other++) {
        if (!is_longer_sibling(analysis, id, other, element->variable))
            continue;
        Span whole = statement_at(analysis, other)->loop.limit->span;
        Finding *finding =
            report(analysis, RULE_FOR_RANGE, SEVERITY_WARNING, id, limit->span,
                   "this loop misses the last item of %s", phrase_variable(analysis, element->variable));
        relate_line(analysis, finding, other, "Line %u goes over the same array with `TO %s`.",
                    phrase_quote(analysis, whole));
        offer_copy(analysis, finding, limit->span, whole);
        return;
    }
}

void check_for_ranges(Analysis *analysis) {
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (statement_at(analysis, id)->kind == STMT_FOR && graph_reaches(analysis_graph(analysis), id) &&
            !check_direction(analysis, id))
            check_stops_short(analysis, id);
    }
}
