// What is done to a graph of blocks: ordering it, copying parts of it, and merging its conditions.
#include "analyzer/structure/blocks.h"

Blocks *blocks_new(void) {
    Blocks *blocks = g_new(Blocks, 1);
    *blocks =
        (Blocks){g_array_new(FALSE, FALSE, sizeof(Block)), g_array_sized_new(FALSE, FALSE, sizeof(Link), 1)};
    return blocks;
}

Blocks *blocks_copy(const Blocks *blocks) {
    Blocks *copy = blocks_new();
    g_array_append_vals(copy->blocks, blocks->blocks->data, blocks->blocks->len);
    g_array_append_vals(copy->links, blocks->links->data, blocks->links->len);
    return copy;
}

void blocks_free(Blocks *blocks) {
    g_array_unref(blocks->blocks);
    g_array_unref(blocks->links);
    g_free(blocks);
}

BlockId blocks_add(Blocks *blocks, Block block) {
    block.first_link = block.link_count = 0;
    g_array_append_val(blocks->blocks, block);
    return block_count(blocks) - 1;
}

void blocks_set_links(Blocks *blocks, BlockId id, const Link *links, guint count) {
    block_at(blocks, id)->first_link = blocks->links->len;
    block_at(blocks, id)->link_count = count;
    g_array_append_vals(blocks->links, links, count);
}

guint block_weight(const Program *program, const Block *block) {
    guint weight = block->ending != ENDS_JUMP;
    for (StatementId id = block->first; id < block->end; id++)
        weight += program->statements[id].kind != STMT_REMARK;
    return weight;
}

// Order and dominators

// The successor that is last in the text is searched first, and so comes last in the order.
static BlockId next_unseen(const Blocks *blocks, const Order *order, BlockId id) {
    BlockId last = NO_BLOCK;
    FOR_EACH_LINK(link, blocks, id) {
        if (order->discovered[link->to] == NO_BLOCK &&
            (last == NO_BLOCK || block_at(blocks, link->to)->first > block_at(blocks, last)->first))
            last = link->to;
    }
    return last;
}

static void search_depth_first(const Blocks *blocks, Order *order) {
    guint total = block_count(blocks);
    g_autofree BlockId *path = g_new0(BlockId, total);
    guint depth = 1;
    guint finished = total;
    order->discovered[0] = order->count++;
    while (depth) {
        BlockId next = next_unseen(blocks, order, path[depth - 1]);
        if (next == NO_BLOCK) {
            order->blocks[--finished] = path[--depth];
        } else {
            order->discovered[next] = order->count++;
            path[depth++] = next;
        }
    }
    memmove(order->blocks, order->blocks + finished, order->count * sizeof(BlockId));
    for (guint i = 0; i < order->count; i++)
        order->rank[order->blocks[i]] = i;
}

static void list_sources(const Blocks *blocks, Order *order) {
    for (guint i = 0; i < order->count; i++) {
        FOR_EACH_LINK(link, blocks, order->blocks[i]) {
            order->first_source[link->to]++;
        }
    }
    for (BlockId id = 1; id <= block_count(blocks); id++)
        order->first_source[id] += order->first_source[id - 1];
    for (guint i = order->count; i-- > 0;) {
        FOR_EACH_LINK(link, blocks, order->blocks[i]) {
            order->sources[--order->first_source[link->to]] = order->blocks[i];
        }
    }
}

static BlockId common_dominator(const Order *order, BlockId one, BlockId other) {
    while (one != other) {
        if (order->rank[one] > order->rank[other])
            one = order->dominator[one];
        else
            other = order->dominator[other];
    }
    return one;
}

// By Cooper, Harvey and Kennedy's iteration.
static void find_dominators(Order *order) {
    order->dominator[0] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = 1; i < order->count; i++) {
            BlockId id = order->blocks[i];
            BlockId found = NO_BLOCK;
            FOR_EACH_SOURCE(source, order, id) {
                if (order->dominator[*source] != NO_BLOCK)
                    found = found == NO_BLOCK ? *source : common_dominator(order, found, *source);
            }
            changed |= found != order->dominator[id];
            order->dominator[id] = found;
        }
    }
}

static guint *none_for_each(guint count) {
    return memset(g_new(guint, count), 0xFF, count * sizeof(guint));
}

Order order_of(const Blocks *blocks) {
    guint total = block_count(blocks);
    Order order = {.blocks = g_new0(BlockId, total),
                   .rank = none_for_each(total),
                   .discovered = none_for_each(total),
                   .dominator = none_for_each(total),
                   .first_source = g_new0(guint, total + 1),
                   .sources = g_new0(BlockId, blocks->links->len + 1)};
    search_depth_first(blocks, &order);
    list_sources(blocks, &order);
    find_dominators(&order);
    return order;
}

void order_clear(Order *order) {
    g_free(order->blocks);
    g_free(order->rank);
    g_free(order->discovered);
    g_free(order->dominator);
    g_free(order->first_source);
    g_free(order->sources);
}

// Copying

guint mark_dominated(const Program *program, const Blocks *blocks, const Order *order, BlockId head,
                     bool *marks) {
    guint weight = 0;
    for (guint i = order->rank[head]; i < order->count; i++) {
        BlockId id = order->blocks[i];
        marks[id] = id == head || marks[order->dominator[id]];
        weight += marks[id] ? block_weight(program, block_at(blocks, id)) : 0;
    }
    return weight;
}

BlockId blocks_clone(const Blocks *from, const bool *marks, BlockId head, Blocks *to,
                     const BlockId *outside) {
    guint total = block_count(from);
    g_autofree BlockId *copies = g_new0(BlockId, total);
    for (BlockId id = 0; id < total; id++)
        copies[id] = marks[id] ? blocks_add(to, *block_at(from, id)) : outside ? outside[id] : id;
    for (BlockId id = 0; id < total; id++) {
        if (!marks[id])
            continue;
        blocks_set_links(to, copies[id], links_of(from, id), block_at(from, id)->link_count);
        FOR_EACH_LINK(link, to, copies[id]) {
            link->to = copies[link->to];
        }
    }
    return copies[head];
}

// Conditions

static const Condition *condition_new(Arena *arena, Condition condition) {
    return arena_copy(arena, &condition, sizeof condition);
}

const Condition *condition_not(Arena *arena, const Condition *condition) {
    Condition opposite = *condition;
    if (condition->left) {
        opposite.kind = condition->kind == CONDITION_AND ? CONDITION_OR : CONDITION_AND;
        opposite.left = condition_not(arena, condition->left);
        opposite.right = condition_not(arena, condition->right);
    } else {
        opposite.negated = !condition->negated;
    }
    return condition_new(arena, opposite);
}

enum {
    MOST_TESTS = 8 // in one condition
};

static guint count_tests(const Condition *condition) {
    if (condition->left)
        return count_tests(condition->left) + count_tests(condition->right);
    return condition->kind == CONDITION_TEST ? 1 : MOST_TESTS;
}

// Takes in the branch that link `side` of block `id` leads to, if that is possible.
static bool merge_branch(Blocks *blocks, Arena *arena, guint *source_counts, BlockId id, guint side) {
    Block *block = block_at(blocks, id);
    Link *links = links_of(blocks, id);
    BlockId second_id = links[side].to;
    const Block *second = block_at(blocks, second_id);
    if (second->ending != ENDS_BRANCH || second->first != second->end || source_counts[second_id] != 1 ||
        count_tests(block->condition) + count_tests(second->condition) > MOST_TESTS)
        return false;
    const Link *second_links = links_of(blocks, second_id);
    Link shared = links[!side];
    if (second_links[0].to != shared.to && second_links[1].to != shared.to)
        return false;
    guint onward = second_links[0].to == shared.to;
    const Condition *left = side ? condition_not(arena, block->condition) : block->condition;
    const Condition *right = onward ? condition_not(arena, second->condition) : second->condition;
    block->condition = condition_new(arena, (Condition){CONDITION_AND, .left = left, .right = right});
    links[0] = second_links[onward];
    links[1] = shared;
    source_counts[shared.to]--;
    source_counts[second_id] = 0;
    return true;
}

void blocks_merge_conditions(Blocks *blocks, Arena *arena) {
    g_auto(Order) order = order_of(blocks);
    g_autofree guint *source_counts = g_new0(guint, block_count(blocks));
    for (BlockId id = 0; id < block_count(blocks); id++)
        source_counts[id] = order.first_source[id + 1] - order.first_source[id];
    for (guint i = order.count; i-- > 0;) {
        BlockId id = order.blocks[i];
        for (bool merged = block_at(blocks, id)->ending == ENDS_BRANCH; merged;)
            merged = merge_branch(blocks, arena, source_counts, id, 0) ||
                     merge_branch(blocks, arena, source_counts, id, 1);
    }
}
