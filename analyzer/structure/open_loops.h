// Where each FOR loop is still of use: between the FOR and the NEXTs that may repeat it.
//
// This is narrower than what the machine's stack may hold, which includes every loop that a jump has left.
#pragma once

#include "analyzer/flow/dataflow.h"

typedef struct {
    const Graph *graph;
    const bool *falls_through; // for each ON: some value may have no line
    guint *numbers;            // for each FOR, its bit
    StatementId *closers;      // for each FOR, its chief NEXT; NO_STATEMENT if nothing repeats it
    BitTable open;             // for each statement
    // The same for loops that no NEXT will repeat, but that a FOR ahead will displace together with a later
    // loop. That loop's bare NEXT then takes one further out.
    BitTable in_the_way;
} OpenLoops;

// False if there are too many to follow. Either way `loops` must be cleared.
bool open_loops_find(OpenLoops *loops, const Graph *graph, const Dataflow *dataflow,
                     const bool *falls_through);
void open_loops_clear(OpenLoops *loops);

// Whether control can take the edge, and stay in one routine.
bool edge_is_plain(const OpenLoops *loops, const Edge *edge);

// Whether the FOR or NEXT `id` takes the place of `loop` on the stack, or closes it.
bool loop_is_displaced(const Graph *graph, StatementId loop, StatementId id);

static inline bool loop_is_open(const OpenLoops *loops, StatementId loop, StatementId at) {
    return bit_test(bit_row(loops->open, at), loops->numbers[loop]);
}

static inline bool loop_is_in_the_way(const OpenLoops *loops, StatementId loop, StatementId at) {
    return bit_test(bit_row(loops->in_the_way, at), loops->numbers[loop]);
}

static inline bool any_loop_is_open(const OpenLoops *loops, StatementId at) {
    return bit_next(bit_row(loops->open, at), loops->open.row_words, 0) != G_MAXUINT;
}
