// Finds the routines, and then improves each one's graph while that saves jumps: it copies small shared parts
// and calls larger ones. The large parts of a long main program become routines too.
#include "analyzer/structure/blocks.h"
#include "analyzer/views/routines.h"

// In rows.
enum {
    WORTH_OF_JUMP = 6,
    WORTH_OF_ENTRY = 8, // more, for a jump into a loop
    LONGEST_COPY = 16,
    COST_OF_ROUTINE = 2, // beyond its calls
    SHORTEST_SHARED = 4,
    LONGEST_EXIT = 3,
    SHORTEST_SECTION = 12,
    SHORTEST_DIVIDED = 150, // a main program that is shorter stays whole
};

enum {
    MOST_WORK = 30000000
};

typedef struct {
    Structure *structure;
    gsize work;
} Improver;

static bool dominates(const Order *order, BlockId one, BlockId other) {
    while (order->rank[other] > order->rank[one])
        other = order->dominator[other];
    return one == other;
}

// Sections

// The block outside the marked ones that most of their links lead to, or NO_BLOCK. Lists the others.
static BlockId find_exits(const Blocks *blocks, const bool *marks, GArray *others) {
    g_autofree guint *counts = g_new0(guint, block_count(blocks));
    for (BlockId id = 0; id < block_count(blocks); id++) {
        FOR_EACH_LINK(link, blocks, id) {
            counts[link->to] += marks[id] && !marks[link->to];
        }
    }
    BlockId chief = NO_BLOCK;
    for (BlockId id = 0; id < block_count(blocks); id++) {
        if (counts[id] && (chief == NO_BLOCK || counts[id] > counts[chief]))
            chief = id;
    }
    for (BlockId id = 0; id < block_count(blocks); id++) {
        if (counts[id] && id != chief)
            g_array_append_vals(others, (Link[]){link_to(id)}, 1);
    }
    return chief;
}

// A section takes its own copy of a few statements on the way to where it chiefly leads.
static void mark_short_exits(const Program *program, const Blocks *blocks, bool *marks) {
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(Link));
    BlockId chief = find_exits(blocks, marks, others);
    for (guint i = 0; i < others->len; i++) {
        BlockId id = g_array_index(others, Link, i).to;
        const Block *block = block_at(blocks, id);
        marks[id] =
            block_weight(program, block) <= LONGEST_EXIT &&
            (block->ending == ENDS_STOP || (block->ending == ENDS_JUMP && links_of(blocks, id)->to == chief));
    }
}

static void extract_routine(Structure *structure, BodyKind kind, Blocks *blocks, BlockId head, bool *marks) {
    mark_short_exits(structure->program, blocks, marks);
    StatementId entry = block_at(blocks, head)->first;
    Body section = {kind, entry, .exits = g_array_new(FALSE, FALSE, sizeof(StatementId)),
                    .blocks = blocks_new()};
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    BlockId chief = find_exits(blocks, marks, links);
    g_autofree BlockId *outside = g_new0(BlockId, block_count(blocks));
    blocks_add(section.blocks, (Block){entry, entry, ENDS_JUMP, NO_STATEMENT});
    for (guint i = 0; i < links->len; i++) {
        BlockId to = g_array_index(links, Link, i).to;
        StatementId exit = block_at(blocks, to)->first;
        g_array_append_val(section.exits, exit);
        outside[to] = blocks_add(section.blocks, (Block){exit, exit, ENDS_LEAVE, NO_STATEMENT, exit});
    }
    section.returns = chief != NO_BLOCK;
    if (section.returns) {
        StatementId end = structure->program->statement_count;
        outside[chief] = blocks_add(section.blocks, (Block){end, end, ENDS_RETURN, NO_STATEMENT});
        g_array_append_vals(links, (Link[]){link_to(chief)}, 1);
    }
    Link start = link_to(blocks_clone(blocks, marks, head, section.blocks, outside));
    blocks_set_links(section.blocks, 0, &start, 1);
    *block_at(blocks, head) =
        (Block){entry, entry, ENDS_CALL, NO_STATEMENT, .routine = structure->routines->len};
    blocks_set_links(blocks, head, (Link *)links->data, links->len);
    g_array_append_val(structure->routines, section);
}

// A line that an ON GOTO leads to, with no loop open.
static bool is_case(const Blocks *blocks, const Order *order, BlockId id) {
    FOR_EACH_SOURCE(source, order, id) {
        const Block *block = block_at(blocks, *source);
        if (block->ending == ENDS_CASE && block->statement + 1 != block_at(blocks, id)->first)
            return !block_at(blocks, id)->in_loop && !dominates(order, id, *source);
    }
    return false;
}

// Whether a block can only stand in the routine that it is in.
static bool must_stay(const Blocks *blocks, const bool *marks) {
    for (BlockId id = 0; id < block_count(blocks); id++) {
        const Block *block = block_at(blocks, id);
        if (marks[id] &&
            (block->ending == ENDS_RETURN || block->ending == ENDS_LEAVE || block->ending == ENDS_STEP))
            return true;
    }
    return false;
}

// Returns whether it found one.
static bool divide_main_program(Improver *improver, guint whole) {
    Structure *structure = improver->structure;
    Blocks *blocks = structure_routine(structure, 0)->blocks;
    g_auto(Order) order = order_of(blocks);
    for (guint i = 1; i < order.count && improver->work < MOST_WORK; i++) {
        if (!is_case(blocks, &order, order.blocks[i]))
            continue;
        g_autofree bool *marks = g_new0(bool, block_count(blocks));
        guint weight = mark_dominated(structure->program, blocks, &order, order.blocks[i], marks);
        improver->work += block_count(blocks);
        if (weight >= SHORTEST_SECTION && 2 * weight <= whole && !must_stay(blocks, marks)) {
            extract_routine(structure, BODY_SECTION, blocks, order.blocks[i], marks);
            return true;
        }
    }
    return false;
}

static guint weight_of(const Structure *structure, const Blocks *blocks) {
    guint weight = 0;
    for (BlockId id = 0; id < block_count(blocks); id++)
        weight += block_weight(structure->program, block_at(blocks, id));
    return weight;
}

// Copying

static guint cost_of(Improver *improver, const Blocks *blocks, bool *entering) {
    Arena arena = {0};
    Nesting nesting = nest_blocks(improver->structure, blocks, &arena, entering);
    arena_clear(&arena);
    improver->work += nesting.work;
    return WORTH_OF_JUMP * nesting.labelled_count + WORTH_OF_ENTRY * nesting.entry_count;
}

typedef struct {
    const Blocks *blocks;
    Order order;
    bool *entering; // for each link
    guint cost;
} Attempt;

// Gives a copy of what `head` dominates to each link that leads there but the first; or, with `entries_only`,
// one copy to all the links that enter a loop there. Returns NULL unless that costs less.
static Blocks *try_copies(Improver *improver, const Attempt *attempt, BlockId head, bool entries_only) {
    const Blocks *blocks = attempt->blocks;
    g_autofree bool *marks = g_new0(bool, block_count(blocks));
    guint weight = mark_dominated(improver->structure->program, blocks, &attempt->order, head, marks);
    improver->work += block_count(blocks);
    if (weight > LONGEST_COPY)
        return NULL;
    g_autoptr(Blocks) trial = blocks_copy(blocks);
    guint copied = 0;
    BlockId copy = NO_BLOCK;
    for (guint i = 0; i < attempt->order.count && copied < attempt->cost; i++) {
        const Block *block = block_at(blocks, attempt->order.blocks[i]);
        for (guint at = block->first_link; at < block->first_link + block->link_count; at++) {
            if (g_array_index(blocks->links, Link, at).to != head || marks[attempt->order.blocks[i]] ||
                (entries_only && !attempt->entering[at]))
                continue;
            bool needs_copy = entries_only == (copy == NO_BLOCK);
            copy = needs_copy ? blocks_clone(blocks, marks, head, trial, NULL) : entries_only ? copy : head;
            copied += needs_copy ? MAX(weight, 1) : 0;
            g_array_index(trial->links, Link, at).to = copy;
        }
    }
    bool is_better = copied && copied < attempt->cost && copied <= 2 * LONGEST_COPY &&
                     copied + cost_of(improver, trial, NULL) < attempt->cost;
    return is_better ? g_steal_pointer(&trial) : NULL;
}

// Makes a routine of what `head` dominates, if that leads to one place, and if calls to it save jumps.
static Blocks *try_calls(Improver *improver, const Attempt *attempt, BlockId head) {
    const Blocks *blocks = attempt->blocks;
    g_autofree bool *marks = g_new0(bool, block_count(blocks));
    g_autoptr(GArray) other_exits = g_array_new(FALSE, FALSE, sizeof(Link));
    guint weight = mark_dominated(improver->structure->program, blocks, &attempt->order, head, marks);
    Link onward = link_to(find_exits(blocks, marks, other_exits));
    if (weight < SHORTEST_SHARED || other_exits->len || must_stay(blocks, marks) ||
        attempt->cost <= COST_OF_ROUTINE)
        return NULL;
    // For the trial, the call is to the main program, which has no exits either.
    g_autoptr(Blocks) trial = blocks_copy(blocks);
    StatementId entry = block_at(blocks, head)->first;
    *block_at(trial, head) = (Block){entry, entry, ENDS_CALL, NO_STATEMENT};
    blocks_set_links(trial, head, &onward, onward.to != NO_BLOCK);
    guint cost = MIN(cost_of(improver, trial, NULL), attempt->cost); // without the jumps that move with it
    Attempt calling = {trial, order_of(trial), NULL, cost - MIN(cost, (guint)COST_OF_ROUTINE)};
    Blocks *better = try_copies(improver, &calling, head, false);
    order_clear(&calling.order);
    for (BlockId id = head; better && id < block_count(better); id = MAX(id + 1, block_count(blocks)))
        block_at(better, id)->routine = improver->structure->routines->len;
    if (better) {
        g_autoptr(Blocks) original = blocks_copy(blocks);
        extract_routine(improver->structure, BODY_SHARED, original, head, marks);
    }
    return better;
}

// The first improvement at a block from `*from` on, or NULL.
static Blocks *find_copies(Improver *improver, const Blocks *blocks, BlockId *from, bool may_call) {
    g_autofree bool *entering = g_new0(bool, blocks->links->len + 1);
    Attempt attempt = {blocks, order_of(blocks), entering, cost_of(improver, blocks, entering)};
    Blocks *better = NULL;
    for (; *from < block_count(blocks) && attempt.cost && !better && improver->work < MOST_WORK; ++*from) {
        const Block *block = block_at(blocks, *from);
        if (attempt.order.first_source[*from + 1] - attempt.order.first_source[*from] > 1 &&
            block->ending != ENDS_FOR && !block_is_final(block))
            better =
                try_copies(improver, &attempt, *from, true) ?: try_copies(improver, &attempt, *from, false) ?: (may_call ? try_calls(improver, &attempt, *from) : NULL);
    }
    order_clear(&attempt.order);
    return better;
}

static void copy_shared_blocks(Improver *improver, guint routine, bool may_call) {
    Blocks *blocks = structure_routine(improver->structure, routine)->blocks;
    for (bool improved = true; improved;) {
        improved = false;
        BlockId from = 1;
        for (Blocks *better = NULL; (better = find_copies(improver, blocks, &from, may_call));) {
            blocks_free(blocks);
            structure_routine(improver->structure, routine)->blocks = blocks = better;
            improved = true;
        }
    }
}

// The whole

static void body_clear(gpointer data) {
    Body *body = data;
    g_free(body->title);
    g_array_unref(body->exits);
    g_clear_pointer(&body->blocks, blocks_free);
}

// Returns false if a routine is too tangled.
static bool make_trees(Structure *structure) {
    Improver improver = {structure};
    for (guint i = 0; i < structure->routines->len; i++)
        blocks_merge_conditions(structure_routine(structure, i)->blocks, &structure->arena);
    guint weight = weight_of(structure, structure_routine(structure, 0)->blocks);
    while (weight >= SHORTEST_DIVIDED && divide_main_program(&improver, weight))
        continue;
    for (guint i = 0; i < structure->routines->len; i++) {
        copy_shared_blocks(&improver, i, false);
        copy_shared_blocks(&improver, i, true);
        Body *body = structure_routine(structure, i);
        Nesting nesting = nest_blocks(structure, body->blocks, &structure->arena, NULL);
        if (nesting.gave_up)
            return false;
        body->items = nesting.items;
        body->title = title_of_line(structure->program, structure_remarks_above(structure, body->entry));
        structure->labelled_count += nesting.labelled_count;
    }
    return true;
}

Structure *structure_new(const Program *program) {
    Structure *structure = g_new0(Structure, 1);
    structure->program = program;
    structure->variables = variables_new(program);
    structure->graph = graph_new(structure->variables);
    structure->dataflow = dataflow_new(structure->graph);
    structure->routines = g_array_new(FALSE, FALSE, sizeof(Body));
    g_array_set_clear_func(structure->routines, body_clear);
    structure->is_placed = g_new0(bool, program->statement_count + 1);
    if (!find_bodies(structure) || !make_trees(structure)) {
        structure->labelled_count = 0;
        g_array_set_size(structure->routines, 0);
        memset(structure->is_placed, 0, program->statement_count);
    }
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        if ((statement->kind == STMT_GOTO || statement->kind == STMT_ON_GOTO) &&
            graph_reaches(structure->graph, id)) {
            structure->jump_count += statement->targets.count;
            structure->labelled_count += structure->is_placed[id] ? 0 : statement->targets.count;
        }
    }
    return structure;
}

void structure_free(Structure *structure) {
    g_array_unref(structure->routines);
    g_clear_pointer(&structure->ranges, ranges_free);
    dataflow_free(structure->dataflow);
    graph_free(structure->graph);
    variables_free(structure->variables);
    g_free(structure->is_placed);
    arena_clear(&structure->arena);
    g_free(structure);
}

Ranges *structure_ranges(Structure *structure) {
    structure->ranges = structure->ranges ?: ranges_new(structure->graph, structure->dataflow);
    return structure->ranges;
}

StatementId structure_remarks_above(const Structure *structure, StatementId id) {
    const Stmt *statements = structure->program->statements;
    StatementId first = id;
    while (first > 0 && !structure->is_placed[first - 1] && statements[first - 1].kind == STMT_REMARK)
        first--;
    return first;
}

void items_visit(const Item *items, void (*visit)(const Item *item, void *context), void *context) {
    for (const Item *item = items; item; item = item->next) {
        visit(item, context);
        items_visit(item->body, visit, context);
        for (const Arm *arm = item->arms; arm; arm = arm->next)
            items_visit(arm->body, visit, context);
        items_visit(item->otherwise, visit, context);
    }
}

bool expr_is_truth_value(const Expr *expr) {
    if (expr->kind == EXPR_NOT)
        return expr_is_truth_value(expr->operands.items[0]);
    if (expr->kind != EXPR_BINARY)
        return false;
    return (operator_compares(expr->op) && expr->op != OP_ANY_ORDER) ||
           ((expr->op == OP_AND || expr->op == OP_OR) && expr_is_truth_value(expr->operands.items[0]) &&
            expr_is_truth_value(expr->operands.items[1]));
}

Operator operator_opposite(Operator op) {
    static const Operator opposites[] = {
        [OP_EQUAL] = OP_NOT_EQUAL,    [OP_NOT_EQUAL] = OP_EQUAL,    [OP_LESS] = OP_GREATER_EQUAL,
        [OP_LESS_EQUAL] = OP_GREATER, [OP_GREATER] = OP_LESS_EQUAL, [OP_GREATER_EQUAL] = OP_LESS,
    };
    return opposites[op];
}
