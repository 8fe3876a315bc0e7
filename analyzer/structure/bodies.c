// Divides a listing into routines, and makes each one's blocks by following the machine's stack of FOR loops.
//
// A jump to another routine's first line is a call and then a return. Among routines that can all reach each
// other by jumps, only a jump to one of them is, so that a loop never becomes recursion. A subroutine that
// jumps into the main program, where no RETURN lies ahead, leaves for that statement, and so do its callers.
#include "analyzer/flow/loops.h"

#include "analyzer/structure/blocks.h"
#include "analyzer/structure/open_loops.h"

enum {
    MOST_STATEMENTS = 20000,
    MOST_VARIABLES = 2000,
    MOST_ROUTINES = 1000,

    MOST_OPEN_LOOPS = 32,
    MOST_BLOCKS = 4000, // in a routine; nesting recurses as deep
    MOST_WORK = 4000000,
    MOST_SHARING_ROUNDS = 8,
    LONGEST_COPIED_END = 5 // statements that a routine takes for its own sooner than call or leave for them
};

// An open loop, with those around it. Frame 0 is none.
typedef struct {
    guint outer, depth;
    StatementId loop;
    BlockId header;
} Frame;

typedef struct {
    BlockId block;
    guint frame;
} Pending;

typedef struct {
    Structure *structure;
    const Program *program;
    const Graph *graph;
    bool *falls_through; // for each ON: some value may have no line
    bool *can_return, *at_top;
    guint *component;  // equal for statements that can reach each other
    StatementId *hubs; // for each component, the one statement of it that its others call; or NO_STATEMENT
    guint *routine_at; // the index of the routine that starts at a statement, or 0
    OpenLoops loops;
    gsize work;

    // Of the routine in hand
    guint index;
    Blocks *blocks;
    GHashTable *found; // by statement and frame, the block plus one
    GArray *frames, *pending;
} Finder;

static const Stmt *stmt(const Finder *finder, StatementId id) {
    static const Stmt end = {.kind = STMT_END};
    return id < finder->program->statement_count ? &finder->program->statements[id] : &end;
}

// What is known of each statement

static void find_complete_lists(Finder *finder) {

    for (StatementId id = 0; id < finder->program->statement_count; id++) {
        const Stmt *statement = stmt(finder, id);
        if (statement->kind != STMT_ON_GOTO && statement->kind != STMT_ON_GOSUB)
            continue;
        Ranges *ranges = structure_ranges(finder->structure);
        Range range = ranges_reach(ranges, id) ? ranges_evaluate_whole(ranges, id, statement->selector)
                                               : range_unknown(TYPE_SINGLE);
        finder->falls_through[id] = range_low(range) < 1 || range_high(range) > statement->targets.count;
    }
}

static void spread(const Finder *finder, bool *marks, bool backwards) {
    g_auto(Worklist) work = worklist_new(finder->graph->node_count, backwards);
    for (StatementId id = 0; id < finder->graph->node_count; id++) {
        if (marks[id])
            worklist_add(&work, id);
    }
    const Edge *edges = backwards ? finder->graph->edges_in : (const Edge *)finder->graph->edges->data;
    const guint *first = backwards ? finder->graph->first_in : finder->graph->first_out;
    for (StatementId id = 0; worklist_take(&work, &id);) {
        for (const Edge *edge = edges + first[id]; edge < edges + first[id + 1]; edge++) {
            StatementId other = backwards ? edge->from : edge->to;
            if (edge_is_plain(&finder->loops, edge) && !marks[other]) {
                marks[other] = true;
                worklist_add(&work, other);
            }
        }
    }
}

static void find_main_program(Finder *finder) {
    finder->at_top[0] = true;
    for (StatementId id = 0; id < finder->program->statement_count; id++) {
        const Edge *restart = graph_edge_from(finder->graph, id, EDGE_RESTART);
        if (restart && graph_reaches(finder->graph, id))
            finder->at_top[restart->to] = true;
        finder->can_return[id] = stmt(finder, id)->kind == STMT_RETURN;
    }
    spread(finder, finder->at_top, false);
    spread(finder, finder->can_return, true);
}

static bool is_main_program(const Finder *finder, StatementId id) {
    return finder->at_top[id] && !finder->can_return[id];
}

// Whether only a few statements, with no choice among them, lie between here and a RETURN or an END.
static bool ends_soon(const Finder *finder, StatementId id) {
    for (guint count = 0; count < LONGEST_COPIED_END; count++) {
        guint edge_count = finder->graph->first_out[id + 1] - finder->graph->first_out[id];
        const Edge *edge = graph_edge_from(finder->graph, id, EDGES_PLAIN);
        if (edge_count == 0 || (edge && edge_count == 1 && edge->to == finder->program->statement_count))
            return true;
        if (!edge || edge_count > 1)
            return false;
        id = edge->to;
    }
    return false;
}

// Where routines start

// Marks what routine `entry` reaches as its own. Returns whether it met another's statements.
static bool claim_statements(Finder *finder, StatementId entry, StatementId *owners, BodyKind *kinds) {
    bool met = false;
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(StatementId));
    g_array_append_val(queue, entry);
    for (guint i = 0; i < queue->len; i++) {
        FOR_EACH_EDGE_FROM(edge, finder->graph, g_array_index(queue, StatementId, i)) {
            StatementId to = edge->to;
            if (!edge_is_plain(&finder->loops, edge) || finder->routine_at[to] || is_main_program(finder, to))
                continue;
            if (owners[to] == NO_STATEMENT) {
                owners[to] = entry;
                g_array_append_val(queue, to);
                continue;
            }
            StatementId hub = finder->hubs[finder->component[to]];
            if (owners[to] != entry && hub != NO_STATEMENT && !finder->routine_at[hub] &&
                !ends_soon(finder, hub)) {
                finder->routine_at[hub] = met = true;
                kinds[hub] = BODY_SHARED;
            }
        }
    }
    return met;
}

// The statement that most jumps lead to, and of those the last. With `among_entries`, only where a routine
// starts.
static void find_hubs(Finder *finder, bool among_entries) {
    const guint *first_in = finder->graph->first_in;
    memset(finder->hubs, 0xFF, (finder->graph->node_count + 1) * sizeof *finder->hubs);
    for (StatementId id = 0; id < finder->program->statement_count; id++) {
        StatementId *hub = &finder->hubs[finder->component[id]];
        if ((!among_entries || finder->routine_at[id]) && !any_loop_is_open(&finder->loops, id) &&
            (*hub == NO_STATEMENT || first_in[id + 1] - first_in[id] >= first_in[*hub + 1] - first_in[*hub]))
            *hub = id;
    }
}

static void find_shared_lines(Finder *finder, BodyKind *kinds) {
    guint count = finder->graph->node_count;
    g_autofree StatementId *owners = g_new(StatementId, count);
    bool met = true;
    find_hubs(finder, false);
    for (guint round = 0; met && round < MOST_SHARING_ROUNDS; round++) {
        met = false;
        memset(owners, 0xFF, count * sizeof *owners);
        for (StatementId id = 0; id < count; id++) {
            if (finder->routine_at[id])
                met |= claim_statements(finder, id, owners, kinds);
        }
    }
}

static void add_routine(Finder *finder, BodyKind kind, StatementId entry) {
    Body body = {kind, entry, .exits = g_array_new(FALSE, FALSE, sizeof(StatementId)),
                 .returns = finder->can_return[entry]};
    finder->routine_at[entry] = finder->structure->routines->len;
    g_array_append_val(finder->structure->routines, body);
}

static void find_entries(Finder *finder) {
    g_autofree BodyKind *kinds = g_new0(BodyKind, finder->graph->node_count);
    for (guint i = 0; i < finder->graph->edges->len; i++) {
        const Edge *edge = &g_array_index(finder->graph->edges, Edge, i);
        bool is_call = edge->kind == EDGE_CALL && !is_main_program(finder, edge->to);
        if ((is_call || edge->kind == EDGE_TRAP) && graph_reaches(finder->graph, edge->from)) {
            finder->routine_at[edge->to] = true;
            kinds[edge->to] = is_call || kinds[edge->to] == BODY_SUBROUTINE ? BODY_SUBROUTINE : BODY_HANDLER;
        }
    }
    find_shared_lines(finder, kinds);
    find_hubs(finder, true);
    add_routine(finder, BODY_MAIN, 0);
    for (StatementId id = 0; id < finder->program->statement_count; id++) {
        if (kinds[id] != BODY_MAIN)
            add_routine(finder, kinds[id], id);
    }
}

// Making blocks

static Frame frame_at(const Finder *finder, guint frame) {
    return g_array_index(finder->frames, Frame, frame);
}

static BlockId add_block(Finder *finder, StatementId place, guint frame, Ending ending,
                         StatementId statement) {
    finder->work++;
    return blocks_add(finder->blocks,
                      (Block){place, place, ending, statement, NO_STATEMENT, .in_loop = frame != 0});
}

static void set_link(Finder *finder, BlockId id, Link link) {
    blocks_set_links(finder->blocks, id, &link, 1);
}

static BlockId block_for(Finder *finder, StatementId id, guint frame) {
    gpointer key = GSIZE_TO_POINTER((gsize)frame << 32 | id);
    BlockId block = GPOINTER_TO_UINT(g_hash_table_lookup(finder->found, key)) - 1;
    if (block == NO_BLOCK) {
        block = add_block(finder, id, frame, ENDS_STOP, NO_STATEMENT);
        g_hash_table_insert(finder->found, key, GUINT_TO_POINTER(block + 1));
        g_array_append_vals(finder->pending, &(Pending){block, frame}, 1);
    }
    return block;
}

static bool leaves_for(const Finder *finder, StatementId id, guint frame) {
    return finder->index != 0 && frame == 0 && is_main_program(finder, id) && !ends_soon(finder, id);
}

static bool jump_is_call(const Finder *finder, StatementId id, guint frame) {
    StatementId entry = structure_routine(finder->structure, finder->index)->entry;
    if (frame != 0 || !finder->routine_at[id] || is_main_program(finder, id) ||
        any_loop_is_open(&finder->loops, id))
        return false;
    bool is_hub = finder->hubs[finder->component[id]] == id;
    return (finder->index == 0 || id != entry) &&
           (is_hub || finder->component[id] != finder->component[entry]);
}

// The frame that a NEXT takes, or 0.
static guint frame_of_next(const Finder *finder, StatementId next, guint frame) {
    while (frame && !next_accepts(finder->graph, next, frame_at(finder, frame).loop))
        frame = frame_at(finder, frame).outer;
    return frame_at(finder, frame).header == NO_BLOCK ? 0 : frame;
}

static StatementId only_jumps_to(const Finder *finder, StatementId id) {
    const Stmt *statement = stmt(finder, id);
    switch (statement->kind) {
    case STMT_GOTO: return statement->targets.items[0].statement;
    case STMT_ELSE: return program_line_of(finder->program, id)->end;
    case STMT_WEND: return statement->branch.otherwise;
    default: return NO_STATEMENT;
    }
}

static Link resolve(Finder *finder, StatementId id, guint frame);

// Whether the same follows this NEXT's loop as follows its chief NEXT's.
static bool ends_like_closer(Finder *finder, StatementId next, Frame frame) {
    StatementId closer = finder->loops.closers[frame.loop];
    return next == closer ||
           resolve(finder, next + 1, frame.outer).to == resolve(finder, closer + 1, frame.outer).to;
}

static bool still_matters(const Finder *finder, guint top, StatementId id) {
    bool is_in_the_way = loop_is_in_the_way(&finder->loops, frame_at(finder, top).loop, id);
    for (guint frame = top; frame; frame = is_in_the_way ? frame_at(finder, frame).outer : 0) {
        if (loop_is_open(&finder->loops, frame_at(finder, frame).loop, id))
            return true;
    }
    return false;
}

// The link to statement `id`, past any jumps.
static Link resolve(Finder *finder, StatementId id, guint frame) {
    Link link = link_to(NO_BLOCK);
    for (guint steps = 0; link.to == NO_BLOCK; steps++) {
        while (frame && !still_matters(finder, frame, id))
            frame = frame_at(finder, frame).outer;
        bool stays = !leaves_for(finder, id, frame) && !jump_is_call(finder, id, frame) &&
                     finder->work++ < MOST_WORK && steps < MOST_OPEN_LOOPS;
        StatementId target = stays ? only_jumps_to(finder, id) : NO_STATEMENT;
        guint closed = stays && stmt(finder, id)->kind == STMT_NEXT ? frame_of_next(finder, id, frame) : 0;
        if (closed && ends_like_closer(finder, id, frame_at(finder, closed)))
            link.to = frame_at(finder, closed).header;
        else if (target == NO_STATEMENT)
            return (Link){block_for(finder, id, frame), link.jump, NO_BLOCK};
        finder->structure->is_placed[id] = true;
        link.jump = link.jump == NO_STATEMENT ? id : link.jump;
        id = target;
    }
    return link;
}

// To a statement of the main program, with nothing on the stack.
static Link resolve_at_top(Finder *finder, StatementId id) {
    if (finder->index == 0 || is_main_program(finder, id))
        return resolve(finder, id, 0);
    BlockId leave = add_block(finder, id, 0, ENDS_LEAVE, NO_STATEMENT);
    block_at(finder->blocks, leave)->partner = id;
    return link_to(leave);
}

// `back` is where a return leads. Its destination is NO_BLOCK if the routine has none.
static void end_with_call(Finder *finder, BlockId id, guint routine, Link back) {
    const GArray *exits = structure_routine(finder->structure, routine)->exits;
    g_autofree Link *links = g_new(Link, exits->len + 1);
    for (guint i = 0; i < exits->len; i++)
        links[i] = resolve_at_top(finder, g_array_index(exits, StatementId, i));
    links[exits->len] = back;
    block_at(finder->blocks, id)->ending = ENDS_CALL;
    block_at(finder->blocks, id)->routine = routine;
    blocks_set_links(finder->blocks, id, links, exits->len + (back.to != NO_BLOCK));
}

static void end_with_gosub(Finder *finder, BlockId id, StatementId call, StatementId target, guint frame) {
    if (target == NO_STATEMENT)
        return;
    if (is_main_program(finder, target)) {
        block_at(finder->blocks, id)->ending = ENDS_JUMP;
        set_link(finder, id, resolve(finder, target, 0));
        return;
    }
    end_with_call(finder, id, finder->routine_at[target],
                  finder->can_return[target] ? resolve(finder, call + 1, frame) : link_to(NO_BLOCK));
}

static void end_with_case(Finder *finder, BlockId id, StatementId on, guint frame) {
    TargetList targets = stmt(finder, on)->targets;
    g_autofree Link *links = g_new(Link, targets.count + 1);
    for (guint i = 0; i < targets.count; i++) {
        StatementId target = targets.items[i].statement;
        guint same = 0;
        while (targets.items[same].statement != target)
            same++;
        finder->work += same;
        if (same < i) {
            links[i] = links[same];
        } else if (target != NO_STATEMENT && stmt(finder, on)->kind == STMT_ON_GOTO) {
            links[i] = resolve(finder, target, frame);
        } else {
            links[i] = link_to(add_block(finder, on, frame, ENDS_STOP, on));
            end_with_gosub(finder, links[i].to, on, target, frame);
        }
    }
    if (finder->falls_through[on])
        links[targets.count] = resolve(finder, on + 1, frame);
    block_at(finder->blocks, id)->ending = ENDS_CASE;
    blocks_set_links(finder->blocks, id, links, targets.count + finder->falls_through[on]);
}

static void end_with_branch(Finder *finder, BlockId id, Condition condition, Link if_true, Link if_false) {
    block_at(finder->blocks, id)->ending = ENDS_BRANCH;
    block_at(finder->blocks, id)->condition =
        arena_copy(&finder->structure->arena, &condition, sizeof condition);
    blocks_set_links(finder->blocks, id, (Link[]){if_true, if_false}, 2);
}

static void end_with_test(Finder *finder, BlockId id, StatementId test, StatementId otherwise, guint frame) {
    Link if_true = resolve(finder, test + 1, frame);
    end_with_branch(finder, id, (Condition){CONDITION_TEST, .statement = test}, if_true,
                    resolve(finder, otherwise, frame));
}

// A NEXT that is not its loop's chief one, and leads elsewhere.
static void end_with_next(Finder *finder, BlockId id, StatementId next, guint top) {
    guint closed = frame_of_next(finder, next, top);
    if (!closed)
        return;
    Frame frame = frame_at(finder, closed);
    BlockId step = add_block(finder, next, top, ENDS_STEP, next);
    block_at(finder->blocks, step)->partner = frame.loop;
    set_link(finder, step, resolve(finder, next + 1, frame.outer));
    end_with_branch(finder, id, (Condition){CONDITION_LAST_PASS, false, next, frame.loop}, link_to(step),
                    (Link){frame.header, next, NO_BLOCK});
}

static void end_with_for(Finder *finder, BlockId id, StatementId loop, guint outer) {
    for (guint frame = outer; frame; frame = frame_at(finder, frame).outer) {
        if (loop_is_displaced(finder->graph, frame_at(finder, frame).loop, loop))
            outer = frame_at(finder, frame).outer;
    }
    // A FOR that nothing repeats only assigns, though it may yet be in the way.
    bool repeats = finder->loops.closers[loop] != NO_STATEMENT;
    BlockId header = repeats ? add_block(finder, loop, outer, ENDS_FOR, loop) : NO_BLOCK;
    Frame frame = {outer, frame_at(finder, outer).depth + 1, loop, header};
    if (frame.depth > MOST_OPEN_LOOPS)
        finder->work = MOST_WORK;
    g_array_append_val(finder->frames, frame);
    Link body = resolve(finder, loop + 1, finder->frames->len - 1);
    block_at(finder->blocks, id)->ending = ENDS_JUMP;
    if (!repeats) {
        block_at(finder->blocks, id)->end++;
        block_at(finder->blocks, id)->statement = NO_STATEMENT;
        set_link(finder, id, body);
        return;
    }
    blocks_set_links(finder->blocks, header,
                     (Link[]){body, resolve(finder, finder->loops.closers[loop] + 1, outer)}, 2);
    block_at(finder->blocks, header)->partner = finder->loops.closers[loop];
    set_link(finder, id, link_to(header));
}

static bool just_goes_on(const Finder *finder, StatementId id) {
    const Stmt *statement = stmt(finder, id);
    switch (statement->kind) {
    case STMT_FOR: return false;
    case STMT_INVALID: return statement->invalid.otherwise == NO_STATEMENT;
    case STMT_COMMAND:
    case STMT_ON_ERROR: return graph_edge_from(finder->graph, id, EDGE_ONWARD) != NULL;
    case STMT_ON_EVENT:
    case STMT_RESTORE: return true;
    default: return statement->kind < STMT_IF;
    }
}

// The block is an ENDS_STOP until something else is found.
static void end_block(Finder *finder, BlockId id, StatementId last, guint frame) {
    const Stmt *statement = stmt(finder, last);
    Block *block = block_at(finder->blocks, id);
    block->statement = last < finder->program->statement_count ? last : NO_STATEMENT;
    finder->structure->is_placed[last] = true;
    const Edge *restart = graph_edge_from(finder->graph, last, EDGE_RESTART);
    if (restart || only_jumps_to(finder, last) != NO_STATEMENT) {
        block->ending = ENDS_JUMP;
        block->end += restart != NULL;
        Link link = restart ? resolve_at_top(finder, restart->to)
                            : link_to(block_for(finder, only_jumps_to(finder, last), frame));
        set_link(finder, id, link);
        return;
    }
    switch (statement->kind) {
    case STMT_IF: end_with_test(finder, id, last, statement->branch.otherwise, frame); break;
    case STMT_INVALID: end_with_test(finder, id, last, statement->invalid.otherwise, frame); break;
    case STMT_WHILE:
        if (statement->branch.otherwise != NO_STATEMENT)
            end_with_test(finder, id, last, statement->branch.otherwise + 1, frame);
        break;
    case STMT_FOR: end_with_for(finder, id, last, frame); break;
    case STMT_NEXT: end_with_next(finder, id, last, frame); break;
    case STMT_GOSUB: end_with_gosub(finder, id, last, statement->targets.items[0].statement, frame); break;
    case STMT_ON_GOTO:
    case STMT_ON_GOSUB: end_with_case(finder, id, last, frame); break;
    case STMT_ON_ERROR: // one that skips the rest of its line
        block->ending = ENDS_JUMP;
        block->end++;
        set_link(finder, id, resolve(finder, program_line_of(finder->program, last)->end, frame));
        break;
    case STMT_RETURN: block->ending = statement->targets.count ? ENDS_STOP : ENDS_RETURN; break;
    default: break;
    }
}

// A statement that may be reached in another way than from the one before it.
static bool starts_block(const Finder *finder, StatementId id) {
    const Stmt *statement = stmt(finder, id);
    return finder->graph->nodes[id].block == id || only_jumps_to(finder, id) != NO_STATEMENT ||
           statement->kind == STMT_NEXT || statement->kind == STMT_FOR || statement->kind == STMT_END;
}

static void fill_block(Finder *finder, Pending pending) {
    Block *block = block_at(finder->blocks, pending.block);
    StatementId id = block->first;
    if (leaves_for(finder, id, pending.frame)) {
        block->ending = ENDS_LEAVE;
        block->partner = id;
    } else if (jump_is_call(finder, id, pending.frame)) {
        BlockId back =
            finder->can_return[id] ? add_block(finder, id, 0, ENDS_RETURN, NO_STATEMENT) : NO_BLOCK;
        end_with_call(finder, pending.block, finder->routine_at[id], link_to(back));
    } else {
        for (; just_goes_on(finder, id) && (id == block->first || !starts_block(finder, id)); id++)
            finder->structure->is_placed[id] = true;
        finder->work += id - block->first;
        block->end = id;
        if (id == block->first || !starts_block(finder, id)) {
            end_block(finder, pending.block, id, pending.frame);
        } else {
            block->ending = ENDS_JUMP;
            set_link(finder, pending.block, resolve(finder, id, pending.frame));
        }
    }
}

// Returns whether it is new.
static bool add_exit(GArray *exits, StatementId exit) {
    guint at = 0;
    while (at < exits->len && g_array_index(exits, StatementId, at) < exit)
        at++;
    if (at < exits->len && g_array_index(exits, StatementId, at) == exit)
        return false;
    g_array_insert_val(exits, at, exit);
    return true;
}

// Returns whether the routine has exits that its callers did not know of.
static bool make_blocks(Finder *finder, guint index) {
    Body *body = structure_routine(finder->structure, index);
    g_clear_pointer(&body->blocks, blocks_free);
    finder->index = index;
    finder->blocks = body->blocks = blocks_new();
    g_hash_table_remove_all(finder->found);
    g_array_set_size(finder->frames, 1);
    g_array_set_size(finder->pending, 0);
    add_block(finder, body->entry, 0, ENDS_JUMP, NO_STATEMENT);
    set_link(finder, 0, resolve(finder, body->entry, 0));
    for (guint i = 0; i < finder->pending->len && finder->work < MOST_WORK; i++) {
        fill_block(finder, g_array_index(finder->pending, Pending, i));
        if (block_count(body->blocks) > MOST_BLOCKS)
            finder->work = MOST_WORK;
    }
    bool grew = false;
    for (BlockId id = 0; id < block_count(body->blocks); id++) {
        if (block_at(body->blocks, id)->ending == ENDS_LEAVE)
            grew |= add_exit(body->exits, block_at(body->blocks, id)->partner);
    }
    return grew;
}

static bool make_routines(Finder *finder) {
    find_complete_lists(finder);
    if (!open_loops_find(&finder->loops, finder->graph, finder->structure->dataflow, finder->falls_through))
        return false;
    find_main_program(finder);
    find_entries(finder);
    if (finder->structure->routines->len > MOST_ROUTINES)
        return false;
    for (bool grew = true; grew && finder->work < MOST_WORK;) {
        grew = false;
        for (guint index = finder->structure->routines->len; index-- > 0;)
            grew |= make_blocks(finder, index);
    }
    return finder->work < MOST_WORK;
}

bool find_bodies(Structure *structure) {
    guint count = structure->graph->node_count;
    if (count == 1 || count > MOST_STATEMENTS || structure->variables->count > MOST_VARIABLES)
        return false;
    g_autofree bool *marks = g_new0(bool, 3 * (gsize)count);
    g_autofree guint *routine_at = g_new0(guint, count);
    g_autofree StatementId *hubs = g_new(StatementId, count + 1);
    g_autofree guint *component = graph_components(structure->graph, EDGES_PLAIN);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) frames = g_array_new(FALSE, TRUE, sizeof(Frame));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Pending));
    Finder finder = {structure,
                     structure->program,
                     structure->graph,
                     .falls_through = marks,
                     .can_return = marks + count,
                     .at_top = marks + 2 * (gsize)count,
                     .component = component,
                     .hubs = hubs,
                     .routine_at = routine_at,
                     .found = found,
                     .frames = frames,
                     .pending = pending};
    bool made = make_routines(&finder);
    open_loops_clear(&finder.loops);
    return made;
}
