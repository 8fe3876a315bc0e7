#include "grammars/ast/arena.h"

#include <string.h>

enum {
    BLOCK_SIZE = 16 << 10,
    ALIGNMENT = 8
};

void *arena_allocate(Arena *arena, size_t size) {
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size >= arena->left) {
        arena->left = MAX(size, (size_t)BLOCK_SIZE);
        arena->next = g_malloc0(arena->left);
        arena->blocks = g_slist_prepend(arena->blocks, arena->next);
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void *arena_copy(Arena *arena, const void *source, size_t size) {
    return size ? memcpy(arena_allocate(arena, size), source, size) : NULL;
}

void arena_clear(Arena *arena) {
    g_slist_free_full(arena->blocks, g_free);
    *arena = (Arena){0};
}
