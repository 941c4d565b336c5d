#include "base/arena.h"

#include <stdlib.h>

enum { BLOCK_SIZE = 60000 };

struct ArenaBlock {
    struct ArenaBlock *previous;
    double space[];
};

void *arena_take(Arena *arena, size_t size)
{
    size = (size / sizeof(double) + (size % sizeof(double) != 0 || size == 0)) * sizeof(double);
    if (size > arena->left) {
        size_t capacity = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        struct ArenaBlock *block = calloc(1, sizeof *block + capacity);
        if (!block)
            return NULL;
        block->previous = arena->block;
        *arena = (Arena){block, capacity};
    }
    arena->left -= size;
    return (char *)arena->block->space + arena->left;
}

void arena_free(Arena *arena)
{
    while (arena->block) {
        struct ArenaBlock *previous = arena->block->previous;
        free(arena->block);
        arena->block = previous;
    }
    arena->left = 0;
}
