// Makes a tree of items from a graph of blocks, after Ramsey's "Beyond Relooper".
//
// A block with one link to it stands where that link is. A block with several follows its dominator, so that
// jumps to it go forwards, and most of them are no more than the end of an arm. Each loop chooses one block
// to follow it, which `break` reaches; its other ways out stay inside it. A loop with several entries gets an
// empty block at its top, which all of them pass, and the others become gotos into it.
#include "analyzer/structure/blocks.h"

// The choice of what follows a loop weighs these against the rows that stay inside it.
enum {
    COST_OF_JUMP = 24,
    COST_OF_LAST_PASS = 2, // a FOR's `otherwise`
    MOST_CANDIDATES = 24,
};

enum {
    MOST_ENTERED_LOOPS = 100, // with several entries, in one routine
    LONGEST_GUARD = 4,        // rows in an arm that ends early, so that the other need not be nested...
    SHORTEST_GUARDED = 7
};

typedef struct {
    BlockId parent;               // its dominator, or the loop that it follows
    BlockId first_child, sibling; // those that stand in a list of their own, in order
    BlockId follow;               // of a loop, or NO_BLOCK
    bool is_loop, is_merge, follows_loop;
    Label *label, *loop_label;
} Placement;

typedef struct Loop Loop;

struct Loop {
    BlockId header;
    Item *item;
    guint continue_count;
    Loop *outer;
};

// Where a list stands: the block that control reaches from its end, and the loops around it.
typedef struct {
    BlockId next;
    Loop *loop;
} Context;

typedef struct {
    Item *first, *last;
    guint size;
    bool stops; // control never reaches its end
} List;

typedef struct {
    const Program *program;
    const Structure *structure;
    Blocks *blocks;
    Arena *arena;
    Order order;
    Placement *places;
    GPtrArray *labels;
    Nesting result;
} Nester;

// Loops with several entries

static bool descends_from(const Order *order, BlockId id, BlockId ancestor) {
    return order->discovered[id] >= order->discovered[ancestor] && order->rank[id] >= order->rank[ancestor];
}

// Lists the blocks of the cycles through `header`, which is first if there are any, and marks them.
static void find_cycles(Nester *nester, BlockId header, bool *marks, GArray *members) {
    const Order *order = &nester->order;
    g_array_set_size(members, 0);
    g_array_append_val(members, header);
    marks[header] = true;
    for (guint i = 0; i < members->len; i++) {
        FOR_EACH_SOURCE(source, order, g_array_index(members, BlockId, i)) {
            nester->result.work++;
            if (!marks[*source] && descends_from(order, *source, header)) {
                marks[*source] = true;
                g_array_append_val(members, *source);
            }
        }
    }
}

static void unmark(bool *marks, const GArray *members) {
    for (guint i = 0; i < members->len; i++)
        marks[g_array_index(members, BlockId, i)] = false;
}

static bool has_link_back(const Order *order, BlockId id) {
    FOR_EACH_SOURCE(source, order, id) {
        if (order->rank[*source] >= order->rank[id])
            return true;
    }
    return false;
}

// Links to the marked blocks that others lead to, the first in the text first.
static void list_entries(const Nester *nester, const bool *marks, const GArray *members, GArray *entries) {
    g_array_set_size(entries, 0);
    for (guint i = 0; i < members->len; i++) {
        BlockId id = g_array_index(members, BlockId, i);
        bool is_entry = false;
        FOR_EACH_SOURCE(source, &nester->order, id) {
            is_entry |= !marks[*source];
        }
        Link link = link_to(id);
        if (is_entry && entries->len &&
            block_at(nester->blocks, id)->first <
                block_at(nester->blocks, g_array_index(entries, Link, 0).to)->first)
            g_array_prepend_val(entries, link);
        else if (is_entry)
            g_array_append_val(entries, link);
    }
}

static void add_loop_top(Nester *nester, const bool *marks, const GArray *entries, GArray *entering) {
    BlockId header = g_array_index(entries, Link, 0).to;
    StatementId place = block_at(nester->blocks, header)->first;
    BlockId top = blocks_add(nester->blocks, (Block){place, place, ENDS_ENTRIES, NO_STATEMENT});
    for (guint i = 0; i < nester->order.count; i++) {
        BlockId id = nester->order.blocks[i];
        FOR_EACH_LINK(link, nester->blocks, id) {
            link->goal = link->goal == header ? top : link->goal;
            if (!marks[link->to] || (marks[id] && link->to != header))
                continue;
            guint index = link - (Link *)nester->blocks->links->data;
            if (!marks[id])
                g_array_append_val(entering, index);
            if (link->to != header && link->goal == NO_BLOCK)
                link->goal = link->to;
            link->to = top;
        }
    }
    blocks_set_links(nester->blocks, top, (Link *)entries->data, entries->len);
}

// Gives the outermost such loop one entry. Returns whether there was any.
static bool unite_entries(Nester *nester, GArray *entering) {
    g_autofree bool *marks = g_new0(bool, block_count(nester->blocks));
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(BlockId));
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Link));
    for (guint i = 0; i < nester->order.count; i++) {
        if (!has_link_back(&nester->order, nester->order.blocks[i]))
            continue;
        find_cycles(nester, nester->order.blocks[i], marks, members);
        list_entries(nester, marks, members, entries);
        if (entries->len > 1) {
            add_loop_top(nester, marks, entries, entering);
            return true;
        }
        unmark(marks, members);
    }
    return false;
}

// What follows each loop

typedef struct {
    BlockId header;
    GArray *members; // BlockId: what would stand inside the loop if nothing followed it, in order
    bool *is_member, *repeats, *is_after;
} LoopPlan;

static bool is_final(const Nester *nester, BlockId id) {
    return block_is_final(block_at(nester->blocks, id));
}

// Whether a block that comes after the loop leads back into it, to another loop on one of its ways out.
static bool splits_a_loop(const Nester *nester, const LoopPlan *plan, BlockId id) {
    FOR_EACH_LINK(link, nester->blocks, id) {
        if (plan->is_member[link->to] && !plan->is_after[link->to])
            return true;
    }
    return false;
}

// Marks what must come after the loop if `follow` does, and returns the cost.
static guint try_follow(Nester *nester, const LoopPlan *plan, BlockId follow) {
    bool is_for = block_at(nester->blocks, plan->header)->ending == ENDS_FOR;
    for (guint i = 0; i < plan->members->len; i++) {
        BlockId id = g_array_index(plan->members, BlockId, i);
        const Placement *place = &nester->places[id];
        // Both a FOR's body and its last pass lead to such a block.
        bool is_shared = is_for && place->parent == plan->header && place->is_merge &&
                         !is_final(nester, id) && id != links_of(nester->blocks, plan->header)[0].to;
        plan->is_after[id] = id == follow || is_shared;
        FOR_EACH_SOURCE(source, &nester->order, id) {
            plan->is_after[id] |= id != plan->header && plan->is_member[*source] && plan->is_after[*source] &&
                                  nester->order.rank[*source] < nester->order.rank[id];
        }
    }
    guint cost = 0;
    for (guint i = 0; i < plan->members->len; i++) {
        BlockId id = g_array_index(plan->members, BlockId, i);
        if (plan->is_after[id] && splits_a_loop(nester, plan, id))
            return G_MAXUINT;
        if (plan->is_after[id])
            continue;
        cost += plan->repeats[id] ? 0 : block_weight(nester->program, block_at(nester->blocks, id));
        FOR_EACH_LINK(link, nester->blocks, id) {
            bool is_last_pass = is_for && id == plan->header && link != links_of(nester->blocks, id);
            bool leads_out = !plan->is_member[link->to] || plan->is_after[link->to];
            if (link->to != follow && (leads_out || is_last_pass))
                cost += is_last_pass ? COST_OF_LAST_PASS : is_final(nester, link->to) ? 1 : COST_OF_JUMP;
        }
    }
    nester->result.work += plan->members->len;
    return cost;
}

// A follow is the end of a link out of the cycles, or a block where such ways meet.
static bool may_follow(const Nester *nester, const LoopPlan *plan, BlockId from, BlockId to) {
    return !plan->repeats[to] && (plan->repeats[from] || !plan->is_member[to] || nester->places[to].is_merge);
}

static BlockId choose_follow(Nester *nester, const LoopPlan *plan) {
    BlockId tried[MOST_CANDIDATES];
    guint count = 0;
    BlockId best = NO_BLOCK;
    guint lowest = G_MAXUINT;
    for (guint i = 0; i < plan->members->len; i++) {
        BlockId id = g_array_index(plan->members, BlockId, i);
        FOR_EACH_LINK(link, nester->blocks, id) {
            bool is_new =
                count < MOST_CANDIDATES && may_follow(nester, plan, id, link->to) &&
                !(block_at(nester->blocks, id)->ending == ENDS_FOR && link == links_of(nester->blocks, id));
            for (guint j = 0; j < count && is_new; j++)
                is_new = tried[j] != link->to;
            guint cost = is_new ? try_follow(nester, plan, tried[count++] = link->to) : G_MAXUINT;
            if (cost < lowest) {
                lowest = cost;
                best = link->to;
            }
        }
    }
    return best;
}

static void plan_loop(Nester *nester, LoopPlan *plan, GArray *cycles) {
    g_array_set_size(plan->members, 0);
    for (guint i = nester->order.rank[plan->header]; i < nester->order.count; i++) {
        BlockId id = nester->order.blocks[i];
        plan->is_member[id] = id == plan->header || plan->is_member[nester->places[id].parent];
        if (plan->is_member[id])
            g_array_append_val(plan->members, id);
    }
    find_cycles(nester, plan->header, plan->repeats, cycles);
    BlockId follow = nester->places[plan->header].follow = choose_follow(nester, plan);
    try_follow(nester, plan, follow);
    for (guint i = 1; i < plan->members->len; i++) {
        Placement *place = &nester->places[g_array_index(plan->members, BlockId, i)];
        if (plan->is_after[place - nester->places] && !plan->is_after[place->parent]) {
            place->parent = plan->header;
            place->follows_loop = true;
        }
    }
    unmark(plan->repeats, cycles);
    unmark(plan->is_member, plan->members);
}

static void classify(Nester *nester, BlockId id) {
    const Order *order = &nester->order;
    Placement *place = &nester->places[id];
    *place = (Placement){order->dominator[id], NO_BLOCK, NO_BLOCK, NO_BLOCK};
    place->is_loop = has_link_back(order, id) || block_at(nester->blocks, id)->ending == ENDS_FOR;
    BlockId last = NO_BLOCK;
    FOR_EACH_SOURCE(source, order, id) {
        if (order->rank[*source] >= order->rank[id])
            continue;
        // The values of an ON that share a line share an arm.
        Ending ending = block_at(nester->blocks, *source)->ending;
        place->is_merge |= (last != NO_BLOCK && (last != *source || ending != ENDS_CASE)) ||
                           (ending == ENDS_ENTRIES && links_of(nester->blocks, *source)[0].to != id) ||
                           block_at(nester->blocks, id)->ending == ENDS_ENTRIES;
        last = *source;
    }
}

static void place_blocks(Nester *nester) {
    const Order *order = &nester->order;
    gsize total = block_count(nester->blocks);
    g_autofree bool *marks = g_new0(bool, 3 * total);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(BlockId));
    g_autoptr(GArray) cycles = g_array_new(FALSE, FALSE, sizeof(BlockId));
    for (guint i = 0; i < order->count; i++)
        classify(nester, order->blocks[i]);
    for (guint i = 0; i < order->count; i++) {
        if (nester->places[order->blocks[i]].is_loop)
            plan_loop(nester, &(LoopPlan){order->blocks[i], members, marks, marks + total, marks + 2 * total},
                      cycles);
    }
    for (guint i = order->count; i-- > 1;) {
        BlockId id = order->blocks[i];
        Placement *place = &nester->places[id];
        if ((place->is_merge || place->follows_loop) && !is_final(nester, id)) {
            place->sibling = nester->places[place->parent].first_child;
            nester->places[place->parent].first_child = id;
        }
    }
}

// Lists of items

static void append_list(List *list, List more) {
    if (!more.first)
        return;
    if (list->last)
        list->last->next = more.first;
    else
        list->first = more.first;
    *list = (List){list->first, more.last, list->size + more.size, more.stops};
}

static guint length_of(const Item *items) {
    guint length = 0;
    for (; items; items = items->next)
        length++;
    return length;
}

// Cuts a list before `item`, and returns the rest.
static List split_list(List *list, const Item *item) {
    List rest = {(Item *)item, list->last, length_of(item), list->stops};
    Item *last = list->first == item ? NULL : list->first;
    while (last && last->next != item)
        last = (Item *)last->next;
    if (last)
        last->next = NULL;
    *list = (List){last ? list->first : NULL, last, list->size - MIN(list->size, rest.size)};
    return rest;
}

static Item *item_new(Nester *nester, ItemKind kind, StatementId statement) {
    return arena_copy(nester->arena, &(Item){kind, statement, NO_STATEMENT}, sizeof(Item));
}

static Item *append_item(Nester *nester, List *list, ItemKind kind, StatementId statement) {
    Item *item = item_new(nester, kind, statement);
    append_list(list, (List){item, item, 1, kind >= ITEM_BREAK && kind != ITEM_LABEL});
    return item;
}

static Label *label_for(Nester *nester, Label **label, BlockId id) {
    if (!*label) {
        StatementId statement =
            MIN(block_at(nester->blocks, id)->first, nester->program->statement_count - 1);
        guint line = nester->program->statements[statement].line;
        guint same = 0;
        for (guint i = 0; i < nester->labels->len; i++)
            same += nester->program->statements[((Label *)nester->labels->pdata[i])->statement].line == line;
        char name[32];
        g_snprintf(name, sizeof name, same ? "%u.%u" : "%u", nester->program->lines[line].number, same + 1);
        *label =
            arena_copy(nester->arena, &(Label){statement, arena_copy(nester->arena, name, strlen(name) + 1)},
                       sizeof(Label));
        g_ptr_array_add(nester->labels, *label);
    }
    nester->result.labelled_count++;
    return *label;
}

// Jumps

static void append_final(Nester *nester, List *list, const Block *block, StatementId jump) {
    ItemKind kind = block->ending == ENDS_RETURN  ? ITEM_RETURN
                    : block->ending == ENDS_LEAVE ? ITEM_LEAVE
                                                  : ITEM_STOP;
    append_item(nester, list, kind, kind == ITEM_LEAVE ? jump : block->statement)->partner = block->partner;
    nester->result.labelled_count += kind == ITEM_LEAVE;
}

static bool loop_leads_to(const Nester *nester, const Loop *loop, BlockId to) {
    return loop && (loop->header == to || nester->places[loop->header].follow == to);
}

static void append_jump(Nester *nester, List *list, Link link, Loop *innermost) {
    Loop *loop = innermost;
    if (!loop_leads_to(nester, loop, link.to) && is_final(nester, link.to)) {
        append_final(nester, list, block_at(nester->blocks, link.to), link.jump);
        return;
    }
    while (loop && !loop_leads_to(nester, loop, link.to))
        loop = loop->outer;
    if (!loop) {
        append_item(nester, list, ITEM_GOTO, link.jump)->label =
            label_for(nester, &nester->places[link.to].label, link.to);
        return;
    }
    bool repeats = loop->header == link.to;
    Item *item = append_item(nester, list, repeats ? ITEM_CONTINUE : ITEM_BREAK, link.jump);
    loop->continue_count += repeats;
    loop->item->has_break |= !repeats;
    if (loop != innermost)
        item->label = loop->item->label =
            label_for(nester, &nester->places[loop->header].loop_label, loop->header);
}

static void append_block(Nester *nester, List *list, BlockId id, Context context);

static void append_link(Nester *nester, List *list, BlockId from, Link link, Context context) {
    const Placement *place = &nester->places[link.to];
    bool goes_back = nester->order.rank[link.to] <= nester->order.rank[from];
    for (Loop *loop = context.loop; loop && goes_back; loop = loop->outer) {
        if (loop->header == link.to && loop->item->kind != ITEM_FOR && link.jump != NO_STATEMENT)
            loop->item->partner =
                loop->item->partner == NO_STATEMENT ? link.jump : MAX(link.jump, loop->item->partner);
    }
    if (link.goal != NO_BLOCK) {
        append_item(nester, list, ITEM_GOTO, link.jump)->label =
            label_for(nester, &nester->places[link.goal].label, link.goal);
        nester->result.entry_count++;
    } else if (!goes_back && !place->is_merge && !place->follows_loop && !is_final(nester, link.to)) {
        const Item *previous = list->last;
        append_block(nester, list, link.to, context);
        Item *first = previous ? (Item *)previous->next : list->first;
        if (first && first->kind == ITEM_CALL && first->statement == NO_STATEMENT)
            first->statement = link.jump;
    } else if (link.to != context.next) {
        append_jump(nester, list, link, context.loop);
    }
}

static List arm_for(Nester *nester, BlockId from, Link link, Context context) {
    List list = {0};
    append_link(nester, &list, from, link, context);
    return list;
}

// Branches

static bool is_one_if(List list) {
    return list.first && list.first == list.last && list.first->kind == ITEM_IF;
}

// Whether the short arm should end in a jump of its own, so that the long one can follow it without nesting.
static bool should_guard(const Nester *nester, List brief, List lengthy, Context context) {
    bool can_jump =
        context.next != NO_BLOCK &&
        (loop_leads_to(nester, context.loop, context.next) ||
         (is_final(nester, context.next) && block_at(nester->blocks, context.next)->ending != ENDS_LEAVE));
    bool is_chain = brief.first && is_one_if(lengthy) && lengthy.first->otherwise;
    return can_jump && !brief.stops && !is_chain && brief.size <= LONGEST_GUARD &&
           lengthy.size >= SHORTEST_GUARDED + 2 * brief.size;
}

// If one arm only returns, and the other is short and returns too, the first's return can serve both.
static bool share_return(const List *bare, List *other) {
    if (!bare->first || bare->first->kind != ITEM_RETURN || other->first == other->last ||
        other->last->kind != ITEM_RETURN || other->size > SHORTEST_GUARDED)
        return false;
    split_list(other, other->last);
    return true;
}

static bool same_condition(const Condition *one, const Condition *other) {
    return one == other || (one && other && one->kind == other->kind && one->negated == other->negated &&
                            one->statement == other->statement && same_condition(one->left, other->left) &&
                            same_condition(one->right, other->right));
}

static bool same_items(const Item *one, const Item *other);

// Whether they are copies of one another, with no labels.
static bool same_item(const Item *one, const Item *other) {
    return one->kind == other->kind && one->statement == other->statement && one->partner == other->partner &&
           one->routine == other->routine && one->kind != ITEM_LEAVE && !one->label && !other->label &&
           !one->arms && !other->arms && same_condition(one->condition, other->condition) &&
           same_items(one->body, other->body) && same_items(one->otherwise, other->otherwise);
}

static bool same_items(const Item *one, const Item *other) {
    for (; one && other && same_item(one, other); one = one->next)
        other = other->next;
    return !one && !other;
}

// Takes from two arms the copied statements that both end with.
static List take_common_end(List *arms) {
    if (!arms[0].first || !arms[1].first || !same_item(arms[0].last, arms[1].last))
        return (List){0};
    const Item *items[] = {arms[0].first, arms[1].first};
    guint lengths[] = {length_of(items[0]), length_of(items[1])};
    for (guint i = 0; i < 2; i++) {
        for (guint extra = lengths[i]; extra > lengths[!i]; extra--)
            items[i] = items[i]->next;
    }
    while (!same_items(items[0], items[1])) {
        items[0] = items[0]->next;
        items[1] = items[1]->next;
    }
    if (items[0]->kind >= ITEM_BREAK)
        return (List){0};
    split_list(&arms[1], items[1]);
    return split_list(&arms[0], items[0]);
}

// Which of two arms, in the order of the text, goes under the `if`.
static guint choose_first_arm(const List *arms) {
    if (arms[0].stops != arms[1].stops)
        return arms[1].stops;
    if (arms[0].stops)
        return arms[1].size < arms[0].size;
    return !arms[0].first || (arms[1].first && is_one_if(arms[0]) && !is_one_if(arms[1]));
}

static void append_branch(Nester *nester, List *list, BlockId id, Context context) {
    const Block *block = block_at(nester->blocks, id);
    const Link *links = links_of(nester->blocks, id);
    guint earlier =
        block_at(nester->blocks, links[1].to)->first < block_at(nester->blocks, links[0].to)->first;
    List arms[2];
    for (guint i = 0; i < 2; i++)
        arms[i] = arm_for(nester, id, links[i ^ earlier], context);
    List common_end = take_common_end(arms);
    for (guint i = 0; i < 2 && !common_end.first; i++) {
        if (should_guard(nester, arms[i], arms[!i], context))
            append_jump(nester, &arms[i],
                        (Link){context.next, arms[i].first ? NO_STATEMENT : links[i ^ earlier].jump},
                        context.loop);
    }
    bool shares_return = share_return(&arms[0], &arms[1]) || share_return(&arms[1], &arms[0]);
    guint first = shares_return ? arms[0].stops : choose_first_arm(arms);
    Item *item = append_item(nester, list, ITEM_IF, block->statement);
    item->condition = first ^ earlier ? condition_not(nester->arena, block->condition) : block->condition;
    item->body = arms[first].first;
    list->size += arms[first].size;
    if (arms[first].stops || shares_return) {
        append_list(list, arms[!first]);
    } else {
        item->otherwise = arms[!first].first;
        list->size += arms[!first].size;
    }
    append_list(list, common_end);
}

// The arm for link `index` and for the later links that lead to the same block, unless an earlier one does.
static Arm *arm_new(Nester *nester, const Block *block, const Link *links, guint index, guint count) {
    bool is_case = block->ending == ENDS_CASE;
    guint *values = arena_new(nester->arena, guint, is_case ? count - index : 1);
    Arm arm = {values};
    if (!is_case)
        values[arm.value_count++] =
            g_array_index(structure_routine(nester->structure, block->routine)->exits, StatementId, index);
    for (guint i = 0; is_case && i < block->link_count; i++) {
        if (links[i].to != links[index].to || links[i].goal != links[index].goal)
            continue;
        if (i < index || i == count)
            return NULL;
        values[arm.value_count++] = i + 1;
    }
    return arena_copy(nester->arena, &arm, sizeof arm);
}

// A case or a call, whose first `count` links are its arms.
static void append_choice(Nester *nester, List *list, BlockId id, guint count, Context context) {
    const Block *block = block_at(nester->blocks, id);
    const Link *links = links_of(nester->blocks, id);
    Item *item =
        append_item(nester, list, block->ending == ENDS_CASE ? ITEM_CASE : ITEM_CALL, block->statement);
    item->routine = block->routine;
    const Arm **last = &item->arms;
    bool arms_stop = true;
    for (guint i = 0; i < count; i++) {
        Arm *arm = arm_new(nester, block, links, i, count);
        if (!arm)
            continue;
        List body = arm_for(nester, id, links[i], context);
        arm->body = body.first;
        *last = arm;
        last = &arm->next;
        list->size += body.size + 1;
        arms_stop &= body.stops;
    }
    list->stops = arms_stop && count == block->link_count;
    List otherwise = count < block->link_count ? arm_for(nester, id, links[count], context) : (List){0};
    if (arms_stop) {
        append_list(list, otherwise);
    } else {
        item->otherwise = otherwise.first;
        list->size += otherwise.size;
    }
}

// Blocks

static void append_own(Nester *nester, List *list, BlockId id, Context context) {
    const Block *block = block_at(nester->blocks, id);
    for (StatementId statement = block->first; statement < block->end; statement++) {
        append_item(nester, list, ITEM_STATEMENT, statement);
        list->size -= nester->program->statements[statement].kind == STMT_REMARK;
    }
    if (block->ending == ENDS_STEP)
        append_item(nester, list, ITEM_STEP, block->statement)->partner = block->partner;
    if (block->ending == ENDS_BRANCH)
        append_branch(nester, list, id, context);
    else if (block->ending == ENDS_CASE)
        append_choice(nester, list, id, nester->program->statements[block->statement].targets.count, context);
    else if (block->ending == ENDS_CALL)
        append_choice(nester, list, id, structure_routine(nester->structure, block->routine)->exits->len,
                      context);
    else if (block->link_count)
        append_link(nester, list, id, links_of(nester->blocks, id)[0], context);
    else
        append_final(nester, list, block, NO_STATEMENT);
}

static BlockId child_from(const Nester *nester, BlockId child, bool follows_loop) {
    while (child != NO_BLOCK && nester->places[child].follows_loop != follows_loop)
        child = nester->places[child].sibling;
    return child;
}

static Context before(BlockId child, Context context) {
    return (Context){child == NO_BLOCK ? context.next : child, context.loop};
}

static void append_children(Nester *nester, List *list, BlockId child, bool follows_loop, Context context) {
    while (child != NO_BLOCK) {
        const Placement *place = &nester->places[child];
        BlockId next = child_from(nester, place->sibling, follows_loop);
        if (place->label)
            append_item(nester, list, ITEM_LABEL, place->label->statement)->label = place->label;
        list->stops = false;
        append_block(nester, list, child, before(next, context));
        child = next;
    }
}

static void append_with_children(Nester *nester, List *list, BlockId id, Context context) {
    BlockId child = child_from(nester, nester->places[id].first_child, false);
    append_own(nester, list, id, before(child, context));
    append_children(nester, list, child, false, context);
}

static bool only_breaks(const Item *item) {
    return item && item->kind == ITEM_IF && !item->otherwise && item->body &&
           item->body->kind == ITEM_BREAK && !item->body->label;
}

// Takes a test that only leaves the loop from the top or the bottom of its body.
static void choose_form(Nester *nester, const Loop *loop, List body) {
    Item *item = loop->item;
    item->body = body.first;
    if (item->kind == ITEM_FOR || block_at(nester->blocks, loop->header)->ending == ENDS_ENTRIES)
        return;
    if (only_breaks(body.first)) {
        item->kind = ITEM_WHILE;
        item->condition = condition_not(nester->arena, body.first->condition);
        item->body = body.first->next;
    } else if (only_breaks(body.last) && loop->continue_count == 0) {
        item->kind = ITEM_REPEAT;
        item->condition = body.last->condition;
        split_list(&body, body.last);
    }
}

static void append_loop(Nester *nester, List *list, BlockId id, Context context) {
    const Block *block = block_at(nester->blocks, id);
    BlockId follow = nester->places[id].follow;
    bool is_for = block->ending == ENDS_FOR;
    Item *item = append_item(nester, list, is_for ? ITEM_FOR : ITEM_LOOP, block->first);
    item->partner = is_for ? block->partner : NO_STATEMENT;
    Loop loop = {id, item, .outer = context.loop};
    List body = {0};
    append_with_children(nester, &body, id, (Context){id, &loop});
    choose_form(nester, &loop, body);
    List otherwise = {.stops = true};
    if (is_for)
        otherwise = arm_for(nester, id, links_of(nester->blocks, id)[1], (Context){follow, context.loop});
    list->size += body.size + 1;
    if (item->has_break) {
        item->otherwise = otherwise.first;
        list->size += otherwise.size;
    } else {
        append_list(list, otherwise);
        list->stops = otherwise.stops;
    }
    BlockId child = child_from(nester, nester->places[id].first_child, true);
    if (!list->stops && follow != before(child, context).next)
        append_jump(nester, list, link_to(follow), context.loop);
    append_children(nester, list, child, true, context);
}

static void append_block(Nester *nester, List *list, BlockId id, Context context) {
    if (nester->places[id].is_loop)
        append_loop(nester, list, id, context);
    else
        append_with_children(nester, list, id, context);
}

// The RETURN or END that is last in the text, of those that several blocks lead to; or NO_BLOCK.
static BlockId find_last_block(const Nester *nester) {
    BlockId last = NO_BLOCK;
    for (guint i = 0; i < nester->order.count; i++) {
        BlockId id = nester->order.blocks[i];
        const Block *block = block_at(nester->blocks, id);
        if (block_is_final(block) && block->ending != ENDS_LEAVE && nester->places[id].is_merge &&
            (last == NO_BLOCK || block->first > block_at(nester->blocks, last)->first))
            last = id;
    }
    return last;
}

Nesting nest_blocks(const Structure *structure, const Blocks *blocks, Arena *arena, bool *entering) {
    g_autoptr(Blocks) own = blocks_copy(blocks);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    g_autoptr(GArray) entering_links = g_array_new(FALSE, FALSE, sizeof(guint));
    Nester nester = {structure->program, structure, own, arena, order_of(own), .labels = labels};
    for (guint count = 0; unite_entries(&nester, entering_links); count++) {
        order_clear(&nester.order);
        if (count == MOST_ENTERED_LOOPS)
            return (Nesting){.labelled_count = own->links->len, .work = nester.result.work, .gave_up = true};
        nester.order = order_of(own);
        nester.result.work += own->links->len;
    }
    for (guint i = 0; entering && i < entering_links->len; i++) {
        if (g_array_index(entering_links, guint, i) < blocks->links->len)
            entering[g_array_index(entering_links, guint, i)] = true;
    }
    g_autofree Placement *places = nester.places = g_new0(Placement, block_count(own));
    place_blocks(&nester);
    List list = {0};
    BlockId last = find_last_block(&nester);
    append_block(&nester, &list, 0, (Context){last});
    if (!list.stops && last != NO_BLOCK)
        append_final(&nester, &list, block_at(own, last), NO_STATEMENT);
    order_clear(&nester.order);
    nester.result.items = list.first;
    nester.result.work += 8 * (gsize)own->links->len;
    return nester.result;
}
