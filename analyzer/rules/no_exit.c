// no-exit
#include "analyzer/rules/checks.h"

typedef struct {
    StatementId first, last;
    bool has_cycle, has_exit;
} Component;

static bool *find_ways_out(const Graph *graph) {
    bool *leaves = g_new0(bool, graph->node_count);
    for (StatementId id = 0; id < graph->node_count; id++) {
        const Stmt *statement = id < graph->program->statement_count ? &graph->program->statements[id] : NULL;
        leaves[id] = !statement || statement->kind == STMT_RUN || statement->kind == STMT_INVALID ||
                     (statement->kind == STMT_GOTO && statement->targets.items[0].statement == NO_STATEMENT);
    }
    graph_spread(graph, leaves, EDGES_SAME_FRAME | EDGE_CALL, true);
    return leaves;
}

static void note_statement(const Graph *graph, const guint *numbers, StatementId id, Component *component) {
    if (!component->has_cycle && component->first == component->last)
        component->first = id;
    FOR_EACH_EDGE_FROM(edge, graph, id) {
        bool stays = numbers[edge->to] == numbers[id];
        if (edge->kind & EDGES_SAME_FRAME && stays) {
            component->has_cycle = true;
            component->last = edge->kind != EDGE_REPEAT && edge->to <= id ? id : component->last;
        }
        component->has_exit |= edge->kind & EDGES_SAME_FRAME
                                   ? !stays
                                   : edge->kind == EDGE_CALL && !graph->nodes[edge->to].can_return;
    }
}

void check_endless_loops(Analysis *analysis) {
    const Graph *graph = analysis_graph(analysis);
    if (graph->has_traps) // a key or an error may be the way out
        return;
    g_autofree bool *leaves = find_ways_out(graph);
    g_autofree guint *numbers = graph_components(graph, EDGES_SAME_FRAME);
    g_autofree Component *components = g_new0(Component, graph->node_count);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (graph_reaches(graph, id) && !leaves[id] && !graph->nodes[id].can_return)
            note_statement(graph, numbers, id, &components[numbers[id]]);
    }
    for (const Component *component = components; component < components + graph->node_count; component++) {
        if (!component->has_cycle || component->has_exit)
            continue;
        Finding *finding = report(analysis, RULE_NO_EXIT, SEVERITY_NOTE, component->last,
                                  statement_at(analysis, component->last)->span, "this loop has no way out");
        finding_relate(finding, place_of(analysis, component->first),
                       "Once the program gets to line %u, only BREAK stops it.",
                       line_of(analysis, component->first));
    }
}
