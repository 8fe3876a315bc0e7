// stack-leak
#include "analyzer/rules/checks.h"

static void explain_leak(Analysis *analysis, Finding *finding) {
    finding_explain(finding, "Each time, a return address stays on the stack, until %s stops with %s.",
                    analysis->dialect->machine, phrase_error(analysis, ERR_OUT_OF_MEMORY));
}

// A line close by that starts a subroutine, for a GOSUB whose own line doesn't.
static void suggest_subroutine(Analysis *analysis, StatementId entry, Finding *finding) {
    enum {
        NEARBY_LINES = 2
    };
    const Graph *graph = analysis_graph(analysis);
    guint first = statement_at(analysis, entry)->line;
    for (guint line = first + 1; line <= first + NEARBY_LINES && line < analysis->program->line_count;
         line++) {
        StatementId candidate = analysis->program->lines[line].first;
        FOR_EACH_EDGE_TO(edge, graph, candidate) {
            if (edge->kind == EDGE_CALL && graph->nodes[candidate].can_return) {
                finding_relate(finding, place_of(analysis, candidate),
                               "Did you mean the subroutine at line %u?", line_of(analysis, candidate));
                const Stmt *call = statement_at(analysis, finding->statement);
                if (call->kind == STMT_GOSUB)
                    finding_offer(finding, (Fix){call->targets.items[0].span,
                                                 g_strdup_printf("%u", line_of(analysis, candidate))});
                return;
            }
        }
    }
}

static void report_call(Analysis *analysis, const Edge *call, bool repeats) {
    Finding *finding = report(analysis, RULE_STACK_LEAK, repeats ? SEVERITY_WARNING : SEVERITY_NOTE,
                              call->from, statement_at(analysis, call->from)->span,
                              "the GOSUB to line %u never returns", line_of(analysis, call->to));
    finding_relate(finding, place_of(analysis, call->to), "No RETURN can be reached from line %u.",
                   line_of(analysis, call->to));
    if (repeats)
        explain_leak(analysis, finding);
    if (analysis_graph(analysis)->nodes[call->to].reach &
        REACHED_AT_TOP) // so it was never meant as a subroutine
        suggest_subroutine(analysis, call->to, finding);
}

// Going straight back into the main program leaks on every turn. Going by way of an ending leaks once a game.
static void report_escape(Analysis *analysis, const Edge *escape) {
    const Graph *graph = analysis_graph(analysis);
    bool rejoins = graph->nodes[escape->to].sure_reach & REACHED_AT_TOP;
    Finding *finding =
        report(analysis, RULE_STACK_LEAK, SEVERITY_NOTE, escape->from,
               statement_at(analysis, escape->from)->span, "this leaves a subroutine without RETURN");
    finding_relate(finding, place_of(analysis, escape->to),
                   "Line %u %s the main program, which can call the subroutine again.",
                   line_of(analysis, escape->to), rejoins ? "is in" : "leads to");
    explain_leak(analysis, finding);
}

// The GOTO itself can't return, so the way out is the edge after the last statement that can.
static const Edge *escape_from(const Graph *graph, const guint *components, const Edge *edge) {
    const FlowNode *from = &graph->nodes[edge->from];
    if (!(edge->kind & EDGES_PLAIN) || edge->doubtful || !from->can_return ||
        graph->nodes[edge->to].can_return || !(from->sure_reach & REACHED_IN_SUBROUTINE) ||
        components[edge->from] != components[edge->to])
        return NULL;
    for (StatementId id = edge->to;
         graph->program->statements[id].line == graph->program->statements[edge->from].line; id++) {
        if (graph->program->statements[id].kind == STMT_GOTO)
            return graph_edge_from(graph, id, EDGE_JUMP);
        if (id + 1 == graph->program->statement_count)
            break;
    }
    return edge;
}

// CLEAR and RUN empty the stack, so a cycle through either leaks nothing.
void check_stack_leaks(Analysis *analysis) {
    const Graph *graph = analysis_graph(analysis);
    g_autofree guint *components =
        graph_components_avoiding(graph, EDGES_PLAIN | EDGE_CALL, statement_clears);
    g_autofree bool *reported = g_new0(bool, graph->node_count);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (!graph_reaches(graph, id))
            continue;
        FOR_EACH_EDGE_FROM(edge, graph, id) {
            const Edge *escape = escape_from(graph, components, edge);
            bool never_returns =
                edge->kind == EDGE_CALL && !graph->nodes[edge->to].can_return && !graph->calls_always_return;
            if (never_returns && !reported[edge->to]) {
                reported[edge->to] = true;
                report_call(analysis, edge, components[id] == components[edge->to]);
            } else if (escape && !reported[escape->to]) {
                reported[escape->to] = true;
                report_escape(analysis, escape);
            }
        }
    }
}
