// Questions about paths through the graph: its cycles, and whether the player can reach a fault.
#include "analyzer/flow/paths.h"

#include "analyzer/flow/graph.h"

// Tarjan's strongly connected components, with a stack of its own because a listing's paths can be very long.

#define UNASSIGNED G_MAXUINT

typedef struct {
    guint order, lowest; // `order` counts from 1 once visited
    guint next_edge;
    StatementId parent;
} Visit;

typedef struct {
    const Graph *graph;
    EdgeKinds kinds;
    bool (*is_barrier)(const Stmt *statement);
    Visit *visits;
    guint *components;
    StatementId *open;
    guint open_count, visit_count;
} ComponentSearch;

static void enter(ComponentSearch *search, StatementId id, StatementId parent) {
    search->visit_count++;
    search->visits[id] =
        (Visit){search->visit_count, search->visit_count, search->graph->first_out[id], parent};
    search->components[id] = UNASSIGNED;
    search->open[search->open_count++] = id;
}

static StatementId leave(ComponentSearch *search, StatementId id) {
    const Visit *visit = &search->visits[id];
    while (visit->lowest == visit->order && search->components[id] == UNASSIGNED)
        search->components[search->open[--search->open_count]] = id;
    if (visit->parent != NO_STATEMENT)
        search->visits[visit->parent].lowest = MIN(search->visits[visit->parent].lowest, visit->lowest);
    return visit->parent;
}

// Returns the node to go on from.
static StatementId step(ComponentSearch *search, StatementId id) {
    Visit *visit = &search->visits[id];
    if (visit->next_edge == search->graph->first_out[id + 1])
        return leave(search, id);
    const Edge *edge = &g_array_index(search->graph->edges, Edge, visit->next_edge++);
    if (!(edge->kind & search->kinds) ||
        (search->is_barrier && search->is_barrier(&search->graph->program->statements[id])))
        return id;
    if (!search->visits[edge->to].order) {
        enter(search, edge->to, id);
        return edge->to;
    }
    if (search->components[edge->to] == UNASSIGNED)
        visit->lowest = MIN(visit->lowest, search->visits[edge->to].order);
    return id;
}

guint *graph_components(const Graph *graph, EdgeKinds kinds) {
    return graph_components_avoiding(graph, kinds, NULL);
}

guint *graph_components_avoiding(const Graph *graph, EdgeKinds kinds,
                                 bool (*is_barrier)(const Stmt *statement)) {
    g_autofree Visit *visits = g_new0(Visit, graph->node_count);
    g_autofree StatementId *open = g_new0(StatementId, graph->node_count);
    ComponentSearch search = {graph, kinds, is_barrier, visits, g_new0(guint, graph->node_count), open};
    for (StatementId root = 0; root < graph->node_count; root++) {
        if (visits[root].order)
            continue;
        enter(&search, root, NO_STATEMENT);
        for (StatementId id = root; id != NO_STATEMENT;)
            id = step(&search, id);
    }
    return search.components;
}

// The search for a path to a fault, backwards from it.

enum {
    MOST_STEPS = 5 << 20
};

typedef struct {
    guint query;       // the fields below belong to this query
    guint ways_left;   // edges that must still be found to lead to a fault
    StatementId fault; // once none are left
} NodeProgress;

struct PathSearch {
    const Graph *graph;
    NodeProgress *progress;
    StatementId *queue;
    guint query, steps;
};

PathSearch *path_search_new(const Graph *graph) {
    PathSearch *search = g_new(PathSearch, 1);
    *search =
        (PathSearch){graph, g_new0(NodeProgress, graph->node_count), g_new(StatementId, graph->node_count)};
    return search;
}

void path_search_free(PathSearch *search) {
    g_free(search->progress);
    g_free(search->queue);
    g_free(search);
}

bool path_search_gave_up(const PathSearch *search) {
    return search->steps >= MOST_STEPS;
}

// A loop is taken to end, so the edges that repeat it are left out.
static bool is_way(const Edge *edge, const PathSearchQuery *query) {
    EdgeKinds kinds = (EDGES_PLAIN & ~EDGE_REPEAT) | (query->crosses_calls ? EDGE_CALL : 0);
    return edge->kind & kinds && !edge->is_unlikely;
}

static guint ways_needed(const Graph *graph, StatementId id, const PathSearchQuery *query) {
    if (graph->nodes[id].is_choice || graph->program->statements[id].kind == STMT_GOSUB)
        return 1;
    guint ways = 0;
    FOR_EACH_EDGE_FROM(edge, graph, id) {
        ways += is_way(edge, query) && edge->kind != EDGE_CALL;
    }
    return ways;
}

// Returns whether this edge is the last that its statement needed.
static bool count_way(PathSearch *search, const Edge *edge, const PathSearchQuery *query) {
    const Graph *graph = search->graph;
    bool picks_subroutine =
        edge->kind == EDGE_CALL && graph->program->statements[edge->from].kind == STMT_ON_GOSUB;
    if (!is_way(edge, query) || (picks_subroutine && !graph->nodes[edge->from].is_choice))
        return false;
    if (edge->kind != EDGE_CALL && (query->prevents && query->prevents(edge->from, query->context)))
        return false;
    NodeProgress *progress = &search->progress[edge->from];
    if (progress->query != search->query)
        *progress = (NodeProgress){search->query, ways_needed(graph, edge->from, query)};
    if (progress->ways_left == 0 || --progress->ways_left > 0)
        return false;
    progress->fault = search->progress[edge->to].fault;
    return true;
}

static GArray *find_paths(PathSearch *search, const PathSearchQuery *query, guint most) {
    const Graph *graph = search->graph;
    GArray *found = g_array_new(FALSE, FALSE, sizeof(FaultPath));
    guint length = 0;
    search->query++;
    for (guint i = 0; i < query->fault_count; i++) {
        StatementId fault = query->faults[i];
        if (search->progress[fault].query != search->query)
            search->queue[length++] = fault;
        search->progress[fault] = (NodeProgress){search->query, 0, fault};
    }
    for (guint i = 0; i < length && found->len < most && !path_search_gave_up(search); i++) {
        StatementId id = search->queue[i];
        if (graph->nodes[id].sure_reach && query->is_certain(id, query->context)) {
            FaultPath forced = {id, search->progress[id].fault};
            g_array_append_val(found, forced);
            continue;
        }
        FOR_EACH_EDGE_TO(edge, graph, id) {
            search->steps++;
            if (count_way(search, edge, query))
                search->queue[length++] = edge->from;
        }
    }
    return found;
}

FaultPath path_search_find(PathSearch *search, const PathSearchQuery *query) {
    g_autoptr(GArray) found = find_paths(search, query, 1);
    return found->len ? g_array_index(found, FaultPath, 0) : (FaultPath){NO_STATEMENT, NO_STATEMENT};
}

GArray *path_search_find_all(PathSearch *search, const PathSearchQuery *query) {
    return find_paths(search, query, G_MAXUINT);
}

bool path_search_must_pass(PathSearch *search, StatementId id, const StatementId *ends, guint count) {
    const Graph *graph = search->graph;
    g_autofree bool *seen = g_new0(bool, graph->node_count);
    g_autofree StatementId *stack = g_new0(StatementId, graph->node_count);
    seen[0] = seen[id] = true;
    for (guint depth = id > 0; depth && !path_search_gave_up(search);) {
        StatementId from = stack[--depth];
        FOR_EACH_EDGE_FROM(edge, graph, from) {
            search->steps++;
            if (!seen[edge->to])
                stack[depth++] = edge->to;
            seen[edge->to] = true;
        }
    }
    for (guint i = 0; i < count; i++) {
        if (seen[ends[i]])
            return false;
    }
    return !path_search_gave_up(search);
}
