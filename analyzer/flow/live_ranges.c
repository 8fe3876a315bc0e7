// From each read, a walk goes backwards to the writes that reach it, and unites all that it passes.
#include "analyzer/flow/live_ranges.h"

enum {
    MOST_WORK = 20 << 20 // in statements visited, for all variables
};

typedef struct {
    guint count;
    guint16 *in, *before; // by statement; NULL if there is one range
} Split;

struct LiveRanges {
    const Graph *graph;
    const Dataflow *dataflow;
    Split *splits;    // by variable; `count` is 0 until it is asked for
    GArray **returns; // by a subroutine's first statement, once asked for
    gsize work;
};

LiveRanges *live_ranges_new(const Graph *graph, const Dataflow *dataflow) {
    LiveRanges *ranges = g_new(LiveRanges, 1);
    *ranges = (LiveRanges){graph, dataflow, g_new0(Split, graph->variables->count + 1),
                           g_new0(GArray *, graph->node_count)};
    return ranges;
}

void live_ranges_free(LiveRanges *ranges) {
    for (VariableId id = 0; id < ranges->graph->variables->count; id++) {
        g_free(ranges->splits[id].in);
        g_free(ranges->splits[id].before);
    }
    for (StatementId id = 0; id < ranges->graph->node_count; id++)
        g_clear_pointer(&ranges->returns[id], g_array_unref);
    g_free(ranges->splits);
    g_free(ranges->returns);
    g_free(ranges);
}

static const GArray *returns_of(LiveRanges *ranges, StatementId entry) {
    const Graph *graph = ranges->graph;
    if (ranges->returns[entry])
        return ranges->returns[entry];
    GArray *returns = ranges->returns[entry] = g_array_new(FALSE, FALSE, sizeof(StatementId));
    if (ranges->work > MOST_WORK)
        return returns;
    g_autofree bool *marks = g_new0(bool, graph->node_count);
    marks[entry] = true;
    graph_spread(graph, marks, EDGES_SAME_FRAME, false);
    for (StatementId id = 0; id < graph->program->statement_count; id++) {
        if (marks[id] && graph->program->statements[id].kind == STMT_RETURN)
            g_array_append_val(returns, id);
    }
    ranges->work += graph->node_count;
    return returns;
}

// Each statement has two points: its start, and the value that it writes.
typedef guint Point;

static Point start_of(StatementId id) {
    return 2 * id;
}

static Point write_of(StatementId id) {
    return 2 * id + 1;
}

typedef struct {
    LiveRanges *ranges;
    VariableId variable;
    Point *parents; // a union-find forest
    bool *is_live;  // by statement
    GArray *pending;
} Walk;

static Point root_of(Walk *walk, Point point) {
    while (walk->parents[point] != point)
        point = walk->parents[point] = walk->parents[walk->parents[point]];
    return point;
}

static void unite(Walk *walk, Point one, Point other) {
    Point root = root_of(walk, one);
    walk->parents[root] = root_of(walk, other);
}

static void mark_live(Walk *walk, StatementId id) {
    if (!walk->is_live[id])
        g_array_append_val(walk->pending, id);
    walk->is_live[id] = true;
}

// The value at the start of `to` may be the one that `from` leaves.
static void flow_from(Walk *walk, StatementId from, StatementId to) {
    const Graph *graph = walk->ranges->graph;
    walk->ranges->work++;
    if (statement_writes(graph->variables, from, walk->variable)) {
        unite(walk, write_of(from), start_of(to));
    } else if (!statement_clears(&graph->program->statements[from])) {
        unite(walk, start_of(from), start_of(to));
        mark_live(walk, from);
    }
}

static void flow_from_returns(Walk *walk, StatementId call, StatementId to) {
    FOR_EACH_EDGE_FROM(edge, walk->ranges->graph, call) {
        const GArray *returns = edge->kind == EDGE_CALL ? returns_of(walk->ranges, edge->to) : NULL;
        for (guint i = 0; returns && i < returns->len; i++)
            flow_from(walk, g_array_index(returns, StatementId, i), to);
    }
}

// A call that leaves the variable alone is passed over, so that it doesn't join its callers' ranges.
static void walk_back(Walk *walk) {
    while (walk->pending->len > 0 && walk->ranges->work <= MOST_WORK) {
        StatementId id = g_array_index(walk->pending, StatementId, walk->pending->len - 1);
        g_array_set_size(walk->pending, walk->pending->len - 1);
        FOR_EACH_EDGE_TO(edge, walk->ranges->graph, id) {
            if (edge->kind == EDGE_AFTER_CALL &&
                fact_may_change(walk->ranges->dataflow, edge->from, walk->variable, FACT_ASSIGNED, true))
                flow_from_returns(walk, edge->from, id);
            else if (edge->kind != EDGE_RESTART && graph_reaches(walk->ranges->graph, edge->from))
                flow_from(walk, edge->from, id);
        }
    }
}

// NEXT reads and steps its loop's variable, whether or not it names it. An INPUT that may keep the old value
// counts as reading it only if that was set just before, as a default.
static void mark_reads(Walk *walk, const Access *access) {
    const Graph *graph = walk->ranges->graph;
    const Stmt *statement = &graph->program->statements[access->statement];
    if (access_reads(access) ||
        (access_writes(access) && input_has_default(graph->program->dialect, statement) &&
         access->statement > 0 &&
         statement_writes(graph->variables, access->statement - 1, walk->variable))) {
        mark_live(walk, access->statement);
        unite(walk, start_of(access->statement), write_of(access->statement));
    }
    if (statement->kind != STMT_FOR || !access_writes(access))
        return;
    FOR_EACH_EDGE_TO(edge, graph, access->statement + 1) {
        if (edge->kind != EDGE_REPEAT)
            continue;
        mark_live(walk, edge->from);
        unite(walk, start_of(edge->from), write_of(access->statement));
    }
}

static bool can_be_split(const LiveRanges *ranges, const Variable *variable) {
    bool can = variable->kind == VARIABLE_SCALAR && variable->write_count > 1 && !variable->read_unseen &&
               !variable->written_unseen && !ranges->graph->variables->is_partial &&
               dataflow_known(ranges->dataflow) && ranges->work <= MOST_WORK;
    for (guint i = 0; can && i < variable->access_count; i++)
        can = !variable->accesses[i]->deferred &&
              !ranges->graph->nodes[variable->accesses[i]->statement].in_handler;
    return can;
}

static Point point_of(const Walk *walk, StatementId id) {
    return statement_writes(walk->ranges->graph->variables, id, walk->variable) ? write_of(id) : start_of(id);
}

// Gives a number to each root that has both a write and a read.
static Split number_ranges(Walk *walk, const Variable *variable) {
    guint count = walk->ranges->graph->node_count;
    g_autofree bool *is_read = g_new0(bool, write_of(count));
    g_autofree guint *numbers = g_new0(guint, write_of(count)); // from 1
    for (StatementId id = 0; id < count; id++)
        is_read[root_of(walk, start_of(id))] |= walk->is_live[id];
    Split split = {0};
    for (guint i = 0; i < variable->access_count; i++) {
        Point root = root_of(walk, write_of(variable->accesses[i]->statement));
        if (access_writes(variable->accesses[i]) && is_read[root] && !numbers[root])
            numbers[root] = ++split.count;
    }
    if (split.count < 2 || split.count >= NO_LIVE_RANGE)
        return (Split){1};

    split.in = g_new0(guint16, count);
    split.before = g_new(guint16, count);
    for (StatementId id = 0; id < count; id++)
        split.before[id] =
            walk->is_live[id] ? (guint16)(numbers[root_of(walk, start_of(id))] - 1) : NO_LIVE_RANGE;
    for (guint i = variable->access_count, next = split.count; i-- > 0;) {
        StatementId id = variable->accesses[i]->statement;
        next = numbers[root_of(walk, point_of(walk, id))] ?: next;
        split.in[id] = next - 1;
    }
    return split;
}

static Split split_variable(LiveRanges *ranges, VariableId id) {
    const Variable *variable = &ranges->graph->variables->items[id];
    guint count = ranges->graph->node_count;
    if (!can_be_split(ranges, variable))
        return (Split){1};
    g_autofree Point *parents = g_new(Point, write_of(count));
    g_autofree bool *is_live = g_new0(bool, count);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(StatementId));
    for (Point point = 0; point < write_of(count); point++)
        parents[point] = point;
    Walk walk = {ranges, id, parents, is_live, pending};
    for (guint i = 0; i < variable->access_count; i++)
        mark_reads(&walk, variable->accesses[i]);
    walk_back(&walk);
    bool is_complete = ranges->work <= MOST_WORK;
    ranges->work += count;
    return is_complete ? number_ranges(&walk, variable) : (Split){1};
}

static const Split *split_of(LiveRanges *ranges, VariableId variable) {
    if (ranges->splits[variable].count == 0)
        ranges->splits[variable] = split_variable(ranges, variable);
    return &ranges->splits[variable];
}

guint live_range_count(LiveRanges *ranges, VariableId variable) {
    return split_of(ranges, variable)->count;
}

guint live_range_in(LiveRanges *ranges, VariableId variable, StatementId id) {
    const Split *split = split_of(ranges, variable);
    return split->in ? split->in[id] : 0;
}

guint live_range_before(LiveRanges *ranges, VariableId variable, StatementId id) {
    const Split *split = split_of(ranges, variable);
    return split->before ? split->before[id] : 0;
}

LineRange live_range_lines(LiveRanges *ranges, VariableId variable, guint range) {
    const Variable *about = &ranges->graph->variables->items[variable];
    LineRange lines = {G_MAXUINT16, 0};
    for (guint i = 0; i < about->access_count; i++) {
        LineNumber line = program_line_of(ranges->graph->program, about->accesses[i]->statement)->number;
        if (live_range_in(ranges, variable, about->accesses[i]->statement) == range)
            lines = (LineRange){MIN(lines.first, line), line};
    }
    return lines;
}

char *live_range_describe(LiveRanges *ranges, const char *spelling, VariableId variable, guint range) {
    LineRange lines = live_range_lines(ranges, variable, range);
    guint count = live_range_count(ranges, variable);
    return lines.first == lines.last
               ? g_strdup_printf("%s has %u unrelated uses; this one lies within line %u.", spelling, count,
                                 lines.first)
               : g_strdup_printf("%s has %u unrelated uses; this one lies from line %u to %u.", spelling,
                                 count, lines.first, lines.last);
}
