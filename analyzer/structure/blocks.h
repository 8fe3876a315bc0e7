// One routine's flow graph, from which nesting.c makes its tree.
//
// A block stands for some statements together with the FOR loops that are open there, so a NEXT that several
// loops share belongs to one loop in each of its blocks. GOTO, ELSE, WEND and most NEXTs are links, not
// blocks. Block 0 is empty and starts the routine. A FOR is an empty block and then an ENDS_FOR, which only
// that block and the loop's NEXTs lead to.
#pragma once

#include "analyzer/structure/structure.h"

typedef guint32 BlockId;
#define NO_BLOCK ((BlockId)G_MAXUINT32)

typedef struct {
    BlockId to;
    StatementId jump; // the first statement that it stands for, or NO_STATEMENT
    BlockId goal;     // nesting.c: the block in the middle of loop `to` that it really wants, or NO_BLOCK
} Link;

typedef enum {
    ENDS_JUMP,    // one link
    ENDS_STEP,    // one link, after an ITEM_STEP
    ENDS_BRANCH,  // true, false
    ENDS_CASE,    // a link for each of ON's targets, and then one for other values, if there can be any
    ENDS_FOR,     // the body, and what follows the last pass
    ENDS_CALL,    // a link for each of the routine's exits, and then one for its return, if it can return
    ENDS_ENTRIES, // nesting.c: the top of a loop, and then its other entries, to which control only passes by
    ENDS_RETURN,
    ENDS_LEAVE, // for `partner`
    ENDS_STOP,
} Ending;

typedef struct {
    StatementId first, end; // those that just go on to the next; `first` is also its place in the text
    Ending ending;
    StatementId statement, partner; // of the ending, as in an Item
    const Condition *condition;
    guint routine;
    bool in_loop; // some FOR is open
    guint first_link, link_count;
} Block;

struct Blocks {
    GArray *blocks, *links;
};

Blocks *blocks_new(void);
Blocks *blocks_copy(const Blocks *blocks);
void blocks_free(Blocks *blocks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blocks, blocks_free)

// Both move the blocks and links that there are.
BlockId blocks_add(Blocks *blocks, Block block);
void blocks_set_links(Blocks *blocks, BlockId id, const Link *links, guint count);

static inline guint block_count(const Blocks *blocks) {
    return blocks->blocks->len;
}

static inline Block *block_at(const Blocks *blocks, BlockId id) {
    return &g_array_index(blocks->blocks, Block, id);
}

static inline Link *links_of(const Blocks *blocks, BlockId id) {
    return &g_array_index(blocks->links, Link, block_at(blocks, id)->first_link);
}

static inline Link link_to(BlockId to) {
    return (Link){to, NO_STATEMENT, NO_BLOCK};
}

// It is only a RETURN, an END or the like, which can stand wherever a jump to it would.
static inline bool block_is_final(const Block *block) {
    return block->ending >= ENDS_RETURN && block->first == block->end;
}

#define FOR_EACH_LINK(link, blocks, id)                                                                      \
    for (Link *link = links_of(blocks, id); /* NOLINT */                                                     \
         (link) < links_of(blocks, id) + block_at(blocks, id)->link_count; (link)++)

// About how many rows it takes.
guint block_weight(const Program *program, const Block *block);

// The blocks that can be reached, in reverse postorder, which follows the text where it can.
typedef struct {
    guint count;
    BlockId *blocks;
    guint *rank;       // for each block its place in that order, or NO_BLOCK
    guint *discovered; // for each block, its place in preorder
    BlockId *dominator;
    guint *first_source; // for each block, and one more
    BlockId *sources;    // of the links to it
} Order;

Order order_of(const Blocks *blocks);
void order_clear(Order *order);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Order, order_clear)

#define FOR_EACH_SOURCE(source, order, id)                                                                   \
    for (const BlockId *source = (order)->sources + (order)->first_source[id]; /* NOLINT */                  \
         (source) < (order)->sources + (order)->first_source[(id) + 1]; (source)++)

// Marks `head` and the blocks that only it leads to, and returns their weight. `marks` must be clear.
guint mark_dominated(const Program *program, const Blocks *blocks, const Order *order, BlockId head,
                     bool *marks);

// Adds to `to` a copy of each marked block, and returns that of `head`. A link that leads out of them stays
// as it is, unless `outside` gives a block of `to` for its destination.
BlockId blocks_clone(const Blocks *from, const bool *marks, BlockId head, Blocks *to, const BlockId *outside);

const Condition *condition_not(Arena *arena, const Condition *condition);

// Makes one branch of two that share a destination and have nothing between them.
void blocks_merge_conditions(Blocks *blocks, Arena *arena);

// bodies.c: fills in the structure's routines with their blocks, or returns false if that takes too many.
bool find_bodies(Structure *structure);

// nesting.c: the tree for a graph.
typedef struct {
    const Item *items;
    guint labelled_count;
    guint entry_count; // how many of those lead into a loop
    gsize work;
    bool gave_up; // it has too many loops with several entries, and there are no items
} Nesting;

// `entering`, which may be NULL, receives for each link whether it enters a loop that has several entries.
Nesting nest_blocks(const Structure *structure, const Blocks *blocks, Arena *arena, bool *entering);
