// The frames of GOSUB, FOR and WHILE, on one stack that is searched at run time, as the originals' was.
//
// Under the first frame lies one that nothing matches, so an opcode can look at the top without asking
// whether there is one.
#pragma once

#include "interp/state/inspect.h"
#include "interp/state/workspace.h"

enum {
    STACK_LIMIT = 8192 // frames
};

#define NO_LOOP ((FrameKey)G_MAXUINT32)
#define ANY_LOOP (NO_LOOP - 1) // what a bare NEXT looks for

typedef struct {
    Frame *bottom, *top;
    Frame *last; // that there is room for
} Stack;

Stack stack_new(void);
Stack stack_copy(const Stack *stack);
void stack_free(Stack *stack);
bool stack_equal(const Stack *left, const Workspace *left_workspace, const Stack *right,
                 const Workspace *right_workspace);

static inline guint stack_depth(const Stack *stack) {
    return stack->top - stack->bottom;
}

static inline Frame gosub_frame(StatementId opener) {
    return (Frame){FRAME_GOSUB, opener, NO_LOOP};
}

// False at STACK_LIMIT.
bool stack_push(Stack *stack, Frame frame);

// Both give NULL if there is none. No loop is found beyond a GOSUB, and nothing beyond a FRAME_ERROR.
Frame *stack_find_loop(const Stack *stack, FrameKey key);
Frame *stack_find_gosub(const Stack *stack);

// Whether a FOR loop is over when its variable has become `value`.
static inline bool loop_is_over(const Frame *loop, double value) {
    if (G_LIKELY(loop->step > 0))
        return value > loop->limit;
    return loop->step < 0 ? value < loop->limit : value == loop->limit;
}
