/* Many small allocations that are freed together. Start from {0}. */
#ifndef KABE_ARENA_H
#define KABE_ARENA_H

#include <stddef.h>

typedef struct {
    struct ArenaBlock *block;
    size_t left;
} Arena;

/* The memory is zeroed, and aligned for pointers and doubles. NULL when memory runs out. */
void *arena_take(Arena *arena, size_t size);
void arena_free(Arena *arena);

#endif
