// Memory for many small nodes that die together. A zeroed Arena is ready for use.
#pragma once

#include <glib.h>

typedef struct {
    GSList *blocks;
    char *next;
    size_t left;
} Arena;

// Zeroed.
void *arena_allocate(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *source, size_t size);
void arena_clear(Arena *arena);

#define arena_new(arena, type, count) ((type *)arena_allocate(arena, sizeof(type) * (count)))
