// Runs the ranges to a fixed point. A state is kept only where a block of straight-line statements starts.
#include "analyzer/ranges/solver.h"

#include <string.h>

#include "analyzer/flow/loops.h"

// In cells. The largest real listing needs about a third of either.
enum {
    MOST_CELLS = 1 << 20,
    MOST_WORK = 80 << 20
};

// A program that is over either has a part of its scalars followed, but no fewer than this.
enum {
    REDUCTION = 8,
    FEWEST_SCALARS = 8
};

// A range at a loop's head may grow freely so often, and then to its thresholds so often.
enum {
    FREE_GROWTH = 2,
    THRESHOLD_GROWTH = 10
};

// Code after a call may run on into that subroutine's RETURN, which makes a cycle that has no head.
enum {
    FREE_EXIT_CHANGES = 200
};

// Joining

static double next_threshold(const GArray *thresholds, RangeEnd side, double value) {
    double found = value * outward(side) <= 0 ? 0 : INFINITY * outward(side);
    for (guint i = 0; thresholds && i < thresholds->len; i++) {
        double threshold = g_array_index(thresholds, double, i);
        if ((threshold - value) * outward(side) >= 0 && (found - threshold) * outward(side) > 0)
            found = threshold;
    }
    return found;
}

bool join_widening(Range *range, const Range *more, const GArray *thresholds) {
    const double before[2] = {range_low(*range), range_high(*range)};
    if (!range_join(range, more))
        return false;
    if ((before[LOW] == range_low(*range) && before[HIGH] == range_high(*range)))
        return true;
    range->growth += range->growth <= THRESHOLD_GROWTH;
    for (RangeEnd side = LOW; side <= HIGH && range->growth > FREE_GROWTH; side++) {
        double value = range->ends[side].value;
        double widened = next_threshold(range->growth > THRESHOLD_GROWTH ? NULL : thresholds, side, value);
        if (value != before[side] && value != widened)
            range->ends[side] =
                range_single(range->whole ? outward(side) * ceil(outward(side) * widened) : widened)
                    .ends[side];
    }
    return true;
}

static State copy_state(Ranges *ranges, const Range *state) {
    ranges->work += ranges->cell_count + 8;
    return g_memdup2(state, (ranges->cell_count + 1) * sizeof(Range));
}

// Most cells are, and this is quicker than joining them.
static bool is_copy(const Range *one, const Range *other) {
    return memcmp((const char *)one, (const char *)other, offsetof(Range, growth)) == 0;
}

static bool join_state(Ranges *ranges, State *into, const Range *state, bool widens) {
    if (!*into) {
        *into = copy_state(ranges, state);
        for (guint cell = 0; cell < ranges->cell_count; cell++)
            (*into)[cell].growth = 0;
        return true;
    }
    bool changed = false;
    ranges->work += ranges->cell_count;
    for (guint cell = 0; cell < ranges->cell_count; cell++) {
        Range *range = &(*into)[cell];
        if (is_copy(range, &state[cell]))
            continue;
        changed |=
            widens ? join_widening(range, &state[cell], ranges->facts[ranges->variable_in[cell]].thresholds)
                   : range_join(range, &state[cell]);
    }
    return changed;
}

void revisit(Ranges *ranges, StatementId id) {
    ranges->work++;
    if (ranges->reached[id])
        worklist_add(&ranges->pending, ranges->graph->nodes[id].block);
}

static void arrive(Ranges *ranges, StatementId id, const Range *state) {
    if (join_state(ranges, &ranges->states[id], state, ranges->widens[id]))
        worklist_add(&ranges->pending, id);
}

// Subroutines

static void mark_shared(const Ranges *ranges, State state, bool shared) {
    for (guint cell = 0; cell < ranges->cell_count; cell++)
        state[cell].ends[LOW].shared = state[cell].ends[HIGH].shared = shared;
}

// A variable that the subroutine leaves alone keeps the caller's range, and its evidence unless the
// subroutine tested it. One that it changes has the range of every call, and evidence only if that arose
// inside.
static void take_result(const Ranges *ranges, StatementId call, State state, const Range *exit) {
    guint word = G_MAXUINT;
    guint64 changed = 0;
    for (guint cell = 0; cell < ranges->cell_count; cell++) {
        VariableId variable = ranges->variable_in[cell];
        if (variable / 64 != word)
            changed = variables_changed(ranges->dataflow, call, word = variable / 64);
        bool changes = changed >> variable % 64 & 1;
        if (changes)
            state[cell] = exit[cell];
        state[cell].examined |= exit[cell].examined;
        for (RangeEnd side = LOW; side <= HIGH; side++) {
            Bound *end = &state[cell].ends[side];
            if (changes ? end->shared
                        : !range_is_constant(state[cell]) && !bound_is_solid(exit[cell].ends[side]))
                end->evidence = EVIDENCE_NONE;
        }
    }
}

static void return_to_caller(Ranges *ranges, const Edge *edge, const Range *before) {
    FOR_EACH_EDGE_FROM(call, ranges->graph, edge->from) {
        const Subroutine *subroutine = call->kind == EDGE_CALL ? ranges->subroutine_at[call->to] : NULL;
        if (!subroutine || !subroutine->exit || !ranges_allow_edge(ranges, call))
            continue;
        g_autofree State state = copy_state(ranges, before);
        take_result(ranges, edge->from, state, subroutine->exit);
        ranges->work += 4 * ranges->cell_count *
                        (ranges->graph->first_out[edge->from + 1] - ranges->graph->first_out[edge->from]);
        arrive(ranges, edge->to, state);
    }
}

static void leave_subroutines(Ranges *ranges, StatementId id, const Range *state) {
    for (const GSList *link = ranges->returns_from[id]; link; link = link->next) {
        Subroutine *subroutine = link->data;
        if (!join_state(ranges, &subroutine->exit, state, subroutine->exit_changes > FREE_EXIT_CHANGES))
            continue;
        subroutine->exit_changes++;
        FOR_EACH_EDGE_TO(edge, ranges->graph, subroutine->entry) {
            if (edge->kind == EDGE_CALL)
                revisit(ranges, edge->from);
        }
    }
}

// Blocks

static void follow_edge(Ranges *ranges, const Edge *edge, StatementId loop, const Range *after) {
    g_autofree State state = copy_state(ranges, after);
    if (!apply_edge(&(Scope){ranges, state, edge->from}, edge, loop))
        return;
    ranges->edge_allowed[edge - (const Edge *)ranges->graph->edges->data] = true;
    if (edge->kind & (EDGE_RESTART | EDGE_TRAP | EDGE_GUESS | EDGE_UNWIND))
        state_reset(ranges, state, edge->kind != EDGE_RESTART);
    if (edge->kind == EDGE_CALL && ranges->subroutine_at[edge->to]->caller_count > 1)
        mark_shared(ranges, state, true);
    if (edge->kind == EDGE_AFTER_CALL)
        return_to_caller(ranges, edge, state);
    else
        arrive(ranges, edge->to, state);
}

static void follow_edges(Ranges *ranges, StatementId id, const Range *state, EdgeKinds kinds) {
    const Graph *graph = ranges->graph;
    bool closes_loops = graph_edge_from(graph, id, EDGE_REPEAT) != NULL;
    FOR_EACH_EDGE_FROM(edge, graph, id) {
        if (!(edge->kind & kinds))
            continue;
        if (edge->kind == EDGE_REPEAT) {
            follow_edge(ranges, edge, edge->to - 1, state);
            follow_edge(ranges, graph_edge_from(graph, id, EDGE_ONWARD), edge->to - 1, state);
        } else if (!closes_loops) {
            follow_edge(ranges, edge, NO_STATEMENT, state);
        }
    }
}

static void run_block(Ranges *ranges, StatementId id) {
    g_autofree State state = copy_state(ranges, ranges->states[id]);
    for (; id < ranges->program->statement_count; id++) {
        ranges->reached[id] = true;
        apply_statement(&(Scope){ranges, state, id});
        if (ranges->graph->nodes[id + 1].block == id + 1) {
            leave_subroutines(ranges, id, state);
            // Calls first, so that the edge past them knows which are made.
            follow_edges(ranges, id, state, EDGE_CALL);
            follow_edges(ranges, id, state, EDGES_ALL & ~EDGE_CALL);
            return;
        }
        ranges->edge_allowed[ranges->graph->first_out[id]] = true;
    }
}

// Setting up

// Returns how many blocks there are.
static gsize find_widening_points(Ranges *ranges) {
    const Graph *graph = ranges->graph;
    gsize count = 0;
    for (StatementId id = 0; id < graph->node_count; id++) {
        count += graph->nodes[id].block == id;
        FOR_EACH_EDGE_TO(edge, graph, id) {
            ranges->widens[id] |= edge->from >= id || edge->kind == EDGE_CALL;
        }
    }
    return count;
}

// `seen_by` holds, for each node, one more than the last entry whose search came to it.
static void find_returns(Ranges *ranges, Subroutine *subroutine, StatementId *seen_by, StatementId *stack) {
    guint depth = 0;
    stack[depth++] = subroutine->entry;
    seen_by[subroutine->entry] = subroutine->entry + 1;
    while (depth && ranges->work++ < MOST_WORK) {
        StatementId id = stack[--depth];
        const Stmt *statement = &ranges->program->statements[id];
        if (statement->kind == STMT_RETURN || may_go_anywhere(statement)) {
            ranges->returns_from[id] = g_slist_prepend(ranges->returns_from[id], subroutine);
            ranges->work += 64;
        }
        FOR_EACH_EDGE_FROM(edge, ranges->graph, id) {
            if (edge->kind & EDGES_SAME_FRAME && ranges->graph->nodes[edge->to].can_return &&
                seen_by[edge->to] != subroutine->entry + 1) {
                seen_by[edge->to] = subroutine->entry + 1;
                stack[depth++] = edge->to;
            }
        }
    }
}

static gsize find_subroutines(Ranges *ranges) {
    const Graph *graph = ranges->graph;
    g_autofree StatementId *seen_by = g_new0(StatementId, graph->node_count);
    g_autofree StatementId *stack = g_new(StatementId, graph->node_count);
    gsize count = 0;
    for (StatementId id = 0; id < ranges->program->statement_count; id++) {
        Subroutine subroutine = {id};
        FOR_EACH_EDGE_TO(edge, graph, id) {
            subroutine.caller_count += edge->kind == EDGE_CALL;
        }
        if (subroutine.caller_count) {
            ranges->subroutine_at[id] = g_memdup2(&subroutine, sizeof subroutine);
            find_returns(ranges, ranges->subroutine_at[id], seen_by, stack);
            count++;
        }
    }
    return count;
}

// SKIP_COUNT if the program can be followed.
static SkipKind find_obstacle(const Ranges *ranges) {
    for (StatementId id = 0; id < ranges->program->statement_count; id++) {
        const Stmt *statement = &ranges->program->statements[id];
        if (statement->kind == STMT_RESUME && statement->resumes_next)
            return SKIP_RANGES_ERROR_HANDLER;
    }
    if (ranges->graph->calls_always_return)
        return SKIP_RANGES_ERROR_HANDLER;
    if (ranges->variables->types_change)
        return SKIP_RANGES_TYPES;
    return loop_stacks_known(ranges->graph->loops) ? SKIP_COUNT : SKIP_RANGES_SIZE;
}

static bool solve(Ranges *ranges, guint cell_limit) {
    gsize room = MOST_CELLS / (find_widening_points(ranges) + find_subroutines(ranges));
    if (room <= 1 || ranges->work >= MOST_WORK)
        return false;
    if (count_followed_scalars(ranges) >= room)
        cell_limit = MIN(cell_limit, MIN(room - 1, MAX(room / REDUCTION, FEWEST_SCALARS)));
    find_facts(ranges, cell_limit);
    ranges->cursor = g_new0(Range, ranges->cell_count + 1);
    state_reset(ranges, ranges->cursor, ranges->variables->is_fragment);
    arrive(ranges, 0, ranges->cursor);
    for (StatementId id = 0; ranges->work < MOST_WORK && worklist_take(&ranges->pending, &id);)
        run_block(ranges, id);
    return ranges->work < MOST_WORK;
}

static Ranges *ranges_within(const Graph *graph, const Dataflow *dataflow, guint cell_limit) {
    guint count = graph->node_count;
    Ranges *ranges = g_new(Ranges, 1);
    *ranges = (Ranges){
        .program = graph->program,
        .graph = graph,
        .variables = graph->variables,
        .dataflow = dataflow,
        .facts = g_new0(VariableFacts, graph->variables->count + 1),
        .variable_in = g_new(VariableId, graph->variables->count + 1),
        .loops = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .widens = g_new0(bool, count),
        .states = g_new0(State, count),
        .reached = g_new0(bool, count),
        .edge_allowed = g_new0(bool, graph->edges->len + 1),
        .subroutine_at = g_new0(Subroutine *, count),
        .returns_from = g_new0(GSList *, count),
        .pending = worklist_new(count, false),
        .cursor_at = NO_STATEMENT,
    };
    ranges->skip = find_obstacle(ranges);
    if (ranges->skip == SKIP_COUNT) {
        ranges->known = cell_limit > 0 && solve(ranges, cell_limit);
        ranges->skip = ranges->known ? ranges->skip : SKIP_RANGES_SIZE;
    }
    return ranges;
}

Ranges *ranges_new(const Graph *graph, const Dataflow *dataflow) {
    Ranges *ranges = ranges_within(graph, dataflow, G_MAXUINT);
    guint tried = ranges->cell_count;
    if (ranges->known || tried <= FEWEST_SCALARS)
        return ranges;
    ranges_free(ranges);
    return ranges_within(graph, dataflow, MAX(tried / REDUCTION, FEWEST_SCALARS));
}

Ranges *ranges_unknown(const Graph *graph, const Dataflow *dataflow) {
    return ranges_within(graph, dataflow, 0);
}

void ranges_free(Ranges *ranges) {
    for (StatementId id = 0; id < ranges->graph->node_count; id++) {
        g_free(ranges->states[id]);
        g_slist_free(ranges->returns_from[id]);
        if (ranges->subroutine_at[id])
            g_free(ranges->subroutine_at[id]->exit);
        g_free(ranges->subroutine_at[id]);
    }
    for (VariableId id = 0; id < ranges->variables->count; id++)
        g_clear_pointer(&ranges->facts[id].thresholds, g_array_unref);
    void *arrays[] = {ranges->facts,         ranges->variable_in,  ranges->widens,
                      ranges->states,        ranges->reached,      ranges->edge_allowed,
                      ranges->subroutine_at, ranges->returns_from, ranges->cursor};
    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_free(arrays[i]);
    g_hash_table_unref(ranges->loops);
    worklist_clear(&ranges->pending);
    g_free(ranges);
}

// Answers

bool ranges_known(const Ranges *ranges) {
    return ranges->known;
}

SkipKind ranges_skip(const Ranges *ranges) {
    return ranges->skip;
}

bool ranges_reach(const Ranges *ranges, StatementId id) {
    return ranges->known ? ranges->reached[id] : graph_reaches(ranges->graph, id);
}

bool ranges_allow_edge(const Ranges *ranges, const Edge *edge) {
    return ranges->edge_allowed[edge - (const Edge *)ranges->graph->edges->data];
}

static State state_before(Ranges *ranges, StatementId id) {
    if (!ranges->known || !ranges->reached[id])
        return NULL;
    StatementId block = ranges->graph->nodes[id].block;
    if (ranges->cursor_at > id || ranges->cursor_at < block) {
        ranges->cursor_at = block;
        memcpy(ranges->cursor, ranges->states[ranges->cursor_at], ranges->cell_count * sizeof(Range));
    }
    for (; ranges->cursor_at < id; ranges->cursor_at++)
        apply_statement(&(Scope){ranges, ranges->cursor, ranges->cursor_at});
    return ranges->cursor;
}

Range ranges_evaluate(Ranges *ranges, StatementId id, const Expr *expr) {
    return evaluate(&(Scope){ranges, state_before(ranges, id), id}, expr);
}

Range ranges_evaluate_whole(Ranges *ranges, StatementId id, const Expr *expr) {
    return as_whole(ranges, ranges_evaluate(ranges, id, expr));
}
