#include "interp/state/stack.h"

enum {
    FIRST_CAPACITY = 16
};

static Stack stack_around(Frame *bottom, guint depth, guint capacity) {
    return (Stack){bottom, bottom + depth, bottom + capacity};
}

Stack stack_new(void) {
    Frame *bottom = g_new0(Frame, FIRST_CAPACITY + 1);
    *bottom = (Frame){FRAME_WHILE, NO_STATEMENT, NO_LOOP};
    return stack_around(bottom, 0, FIRST_CAPACITY);
}

Stack stack_copy(const Stack *stack) {
    guint depth = stack_depth(stack);
    return stack_around(g_memdup2(stack->bottom, (depth + 1) * sizeof(Frame)), depth, depth);
}

void stack_free(Stack *stack) {
    g_free(stack->bottom);
}

bool stack_equal(const Stack *left, const Workspace *left_workspace, const Stack *right,
                 const Workspace *right_workspace) {
    if (stack_depth(left) != stack_depth(right))
        return false;
    for (const Frame *a = left->top, *b = right->top; a > left->bottom; a--, b--) {
        if (a->kind != b->kind || a->opener != b->opener || a->event != b->event || a->bytes != b->bytes)
            return false;
        if (a->kind == FRAME_FOR &&
            (a->limit != b->limit || a->step != b->step ||
             !workspace_correspond(left_workspace, a->variable, right_workspace, b->variable)))
            return false;
    }
    return true;
}

bool stack_push(Stack *stack, Frame frame) {
    if (stack->top == stack->last) {
        guint depth = stack_depth(stack);
        if (depth == STACK_LIMIT)
            return false;
        guint capacity = MIN(2 * depth + FIRST_CAPACITY, STACK_LIMIT);
        *stack = stack_around(g_renew(Frame, stack->bottom, capacity + 1), depth, capacity);
    }
    *++stack->top = frame;
    return true;
}

Frame *stack_find_loop(const Stack *stack, FrameKey key) {
    for (Frame *frame = stack->top;
         frame > stack->bottom && frame->kind != FRAME_GOSUB && frame->kind != FRAME_ERROR; frame--) {
        if (frame->key == key || (key == ANY_LOOP && frame->kind == FRAME_FOR))
            return frame;
    }
    return NULL;
}

Frame *stack_find_gosub(const Stack *stack) {
    for (Frame *frame = stack->top; frame > stack->bottom && frame->kind != FRAME_ERROR; frame--) {
        if (frame->kind == FRAME_GOSUB)
            return frame;
    }
    return NULL;
}
