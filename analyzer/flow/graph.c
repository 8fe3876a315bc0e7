#include "analyzer/flow/graph.h"

#include "analyzer/flow/loops.h"

void graph_add_edge(Graph *graph, StatementId from, StatementId to, EdgeKind kind) {
    Edge edge = {from, to, kind};
    g_array_append_val(graph->edges, edge);
    graph->has_traps |= kind == EDGE_TRAP;
    graph->traps_errors |= kind == EDGE_TRAP && graph->program->statements[from].kind == STMT_ON_ERROR;
}

// A counting sort, which also yields where each node's edges start.
static void sort_edges(const Edge *edges, guint count, bool by_destination, Edge *sorted, guint *first,
                       guint node_count) {
    g_autofree guint *next = g_new0(guint, node_count + 1);
    for (guint i = 0; i < count; i++)
        next[(by_destination ? edges[i].to : edges[i].from) + 1]++;
    first[0] = 0;
    for (guint node = 1; node <= node_count; node++)
        first[node] = next[node] += next[node - 1];
    for (guint i = 0; i < count; i++)
        sorted[next[by_destination ? edges[i].to : edges[i].from]++] = edges[i];
}

static void index_edges(Graph *graph) {
    Edge *edges = (Edge *)graph->edges->data;
    guint count = graph->edges->len;
    graph->edges_in = g_renew(Edge, graph->edges_in, count + 1);
    sort_edges(edges, count, true, graph->edges_in, graph->first_in, graph->node_count);
    sort_edges(graph->edges_in, count, false, edges, graph->first_out, graph->node_count);
}

const Edge *graph_edge_from(const Graph *graph, StatementId id, EdgeKinds kinds) {
    FOR_EACH_EDGE_FROM(edge, graph, id) {
        if (edge->kind & kinds)
            return edge;
    }
    return NULL;
}

void graph_spread(const Graph *graph, bool *marks, EdgeKinds kinds, bool backwards) {
    g_autofree StatementId *stack = g_new(StatementId, graph->node_count);
    guint depth = 0;
    for (StatementId id = 0; id < graph->node_count; id++) {
        if (marks[id])
            stack[depth++] = id;
    }
    const Edge *edges = backwards ? graph->edges_in : (const Edge *)graph->edges->data;
    const guint *first = backwards ? graph->first_in : graph->first_out;
    while (depth) {
        StatementId id = stack[--depth];
        for (const Edge *edge = edges + first[id]; edge < edges + first[id + 1]; edge++) {
            StatementId other = backwards ? edge->from : edge->to;
            if (edge->kind & kinds && !marks[other]) {
                marks[other] = true;
                stack[depth++] = other;
            }
        }
    }
}

// Returning

static bool is_call(const Stmt *statement) {
    return statement->kind == STMT_GOSUB || statement->kind == STMT_ON_GOSUB;
}

// A broken statement may be a RETURN, and a jump to a missing line may have led to one.
static bool may_be_return(const Stmt *statement) {
    return (statement->kind == STMT_RETURN && statement->targets.count == 0) ||
           statement->kind == STMT_INVALID ||
           (statement->kind == STMT_GOTO && statement->targets.items[0].statement == NO_STATEMENT);
}

static bool callee_returns(const Graph *graph, StatementId call) {
    FOR_EACH_EDGE_FROM(edge, graph, call) {
        if (edge->kind == EDGE_CALL && graph->nodes[edge->to].can_return)
            return true;
    }
    return false;
}

static bool leads_to_return(const Graph *graph, StatementId id) {
    const Stmt *statement = &graph->program->statements[id];
    FOR_EACH_EDGE_FROM(edge, graph, id) {
        if (edge->kind & EDGES_SAME_FRAME && graph->nodes[edge->to].can_return)
            return true;
    }
    return may_be_return(statement) ||
           (is_call(statement) && graph->nodes[id + 1].can_return && callee_returns(graph, id));
}

static void find_returning_nodes(Graph *graph) {
    guint count = graph->program->statement_count;
    g_auto(Worklist) work = worklist_new(count, true);
    for (StatementId id = 0; id < count; id++)
        worklist_add(&work, id);
    for (StatementId id = 0; worklist_take(&work, &id);) {
        if (graph->nodes[id].can_return || !leads_to_return(graph, id))
            continue;
        graph->nodes[id].can_return = true;
        FOR_EACH_EDGE_TO(edge, graph, id) {
            worklist_add(&work, edge->from);
        }
        if (id > 0)
            worklist_add(&work, id - 1);
    }
}

// An error can strike anywhere, so if its handler can reach a RETURN then any subroutine may return.
static bool error_handler_returns(const Graph *graph) {
    for (guint i = 0; i < graph->edges->len; i++) {
        const Edge *edge = &g_array_index(graph->edges, Edge, i);
        if (edge->kind == EDGE_TRAP && graph->program->statements[edge->from].kind == STMT_ON_ERROR &&
            graph->nodes[edge->to].can_return)
            return true;
    }
    return false;
}

static void add_edges_after_calls(Graph *graph) {
    graph->calls_always_return = error_handler_returns(graph);
    for (StatementId id = 0; id < graph->program->statement_count; id++) {
        if (graph_edge_from(graph, id, EDGE_CALL) &&
            (graph->calls_always_return || callee_returns(graph, id)))
            graph_add_edge(graph, id, id + 1, EDGE_AFTER_CALL);
    }
}

// Reaching

static guint8 reach_along(const Edge *edge, guint8 before) {
    if (!before || edge->kind & EDGES_PLAIN)
        return before;
    return edge->kind == EDGE_CALL      ? REACHED_IN_SUBROUTINE
           : edge->kind == EDGE_RESTART ? REACHED_AT_TOP
                                        : REACHED_OTHERWISE;
}

static void find_reach(Graph *graph) {
    g_auto(Worklist) work = worklist_new(graph->node_count, false);
    graph->nodes[0].reach = graph->nodes[0].sure_reach = REACHED_AT_TOP;
    worklist_add(&work, 0);
    for (StatementId id = 0; worklist_take(&work, &id);) {
        FOR_EACH_EDGE_FROM(edge, graph, id) {
            FlowNode *next = &graph->nodes[edge->to];
            guint8 reach = next->reach | reach_along(edge, graph->nodes[id].reach);
            guint8 sure_reach =
                next->sure_reach | (edge->doubtful ? 0 : reach_along(edge, graph->nodes[id].sure_reach));
            if (reach != next->reach || sure_reach != next->sure_reach)
                worklist_add(&work, edge->to);
            next->reach = reach;
            next->sure_reach = sure_reach;
        }
    }
}

static void find_handlers(Graph *graph) {
    g_autofree bool *marks = g_new0(bool, graph->node_count);
    for (guint i = 0; i < graph->edges->len; i++) {
        const Edge *edge = &g_array_index(graph->edges, Edge, i);
        marks[edge->to] |= edge->kind == EDGE_TRAP && graph_reaches(graph, edge->from);
    }
    graph_spread(graph, marks, EDGES_PLAIN | EDGE_CALL, false);
    for (StatementId id = 0; id < graph->node_count; id++)
        graph->nodes[id].in_handler = marks[id];
}

// An edge from NEXT leads only to statements that its FOR already leads to in the same frame. So what can
// return, and what is reached, is settled first, and the loops are then found from that.
Graph *graph_new(const Variables *variables) {
    Graph *graph = g_new0(Graph, 1);
    graph->program = variables->program;
    graph->variables = variables;
    graph->node_count = graph->program->statement_count + 1;
    graph->nodes = g_new0(FlowNode, graph->node_count);
    graph->edges = g_array_sized_new(FALSE, FALSE, sizeof(Edge), 2 * graph->node_count);
    graph->first_out = g_new(guint, graph->node_count + 1);
    graph->first_in = g_new(guint, graph->node_count + 1);

    graph_add_statement_edges(graph);
    index_edges(graph);
    graph_add_guesses(graph);
    index_edges(graph);
    find_returning_nodes(graph);
    add_edges_after_calls(graph);
    index_edges(graph);
    graph_judge_branches(graph);
    find_reach(graph);

    graph->loops = loop_stacks_new(graph);
    index_edges(graph);
    find_returning_nodes(graph);
    find_handlers(graph);
    return graph;
}

void graph_free(Graph *graph) {
    loop_stacks_free(graph->loops);
    g_free(graph->nodes);
    g_array_unref(graph->edges);
    g_free(graph->edges_in);
    g_free(graph->first_out);
    g_free(graph->first_in);
    g_free(graph);
}
