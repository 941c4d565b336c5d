/* Lua's memory: one block that never moves and holds its own bookkeeping, so that a copy of its
 * first heap_extent() bytes is a snapshot. */
#ifndef KABE_HEAP_H
#define KABE_HEAP_H

#include "base/base.h"

typedef struct Heap Heap;

enum { HEAP_LARGEST_LIMIT = 512 << 20 };

/* It holds at most `limit` bytes for Lua. Release it with free(). NULL when memory runs out. */
Heap *heap_create(size_t limit);
size_t heap_limit(const Heap *heap);
/* How many more bytes Lua may take. */
size_t heap_room(const Heap *heap);
/* Forgets everything in it. */
void heap_clear(Heap *heap);
/* How many bytes at the start of the heap hold all of its contents. */
size_t heap_extent(const Heap *heap);
/* This is a lua_Alloc. */
void *heap_allocate(void *heap, void *old, size_t old_size, size_t size);
/* How many tables, functions and coroutines have been made. */
uint32_t heap_births(const Heap *heap);
/* How many tables, functions and coroutines were made before this one; 0 if it is not in the heap.
 */
uint32_t heap_birth(const Heap *heap, const void *object);
bool heap_holds(const Heap *heap, const void *address);

#endif
