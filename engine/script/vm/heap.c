/* Small blocks come from a free list for each size. Large ones are kept in bins by size and merge
 * with their free neighbours, so that a growing string or list reuses what it leaves behind. */
#include "script/vm/heap.h"

#include <lua.h>
#include <stdlib.h>
#include <string.h>

enum {
    GRAIN = 8,
    SMALL_MAX = 256,
    SLAB_SIZE = 4096,
    BIN_COUNT = 4 * 28,
    BIN_PROBES = 8,
    IS_FREE = 1,
    AFTER_FREE = 2
};

typedef struct {
    uint32_t size; /* of a large block, with this header; the low bits are flags */
    uint32_t birth;
} Header;

/* A free large block also ends with its size, for the block after it to find. */
typedef struct Free {
    Header header;
    struct Free *next, **link;
} Free;

struct Heap {
    void *small[SMALL_MAX / GRAIN + 1];
    char *slab, *slab_end;
    Free *bins[BIN_COUNT];
    char *top;
    size_t used, limit;
    uint32_t births;
};

/* The room beyond the limit is for holes. Its pages cost nothing until they are touched. */
static size_t capacity_for(size_t limit)
{
    return 2 * limit;
}

Heap *heap_create(size_t limit)
{
    Heap *heap = malloc(capacity_for(limit));
    if (!heap)
        return NULL;
    heap->limit = limit;
    heap_clear(heap);
    return heap;
}

size_t heap_limit(const Heap *heap)
{
    return heap->limit;
}

void heap_clear(Heap *heap)
{
    *heap = (Heap){.top = (char *)(heap + 1),
                   .slab = (char *)heap,
                   .slab_end = (char *)heap,
                   .limit = heap->limit};
}

size_t heap_extent(const Heap *heap)
{
    return (size_t)(heap->top - (const char *)heap);
}

static size_t size_of(const Header *block)
{
    return block->size & ~(uint32_t)(GRAIN - 1);
}

static Header *after(Header *block, size_t size)
{
    return (Header *)((char *)block + size);
}

/* Four bins for each doubling. */
static int bin_of(size_t size)
{
    int bin = 0;
    for (; size >= 8; size /= 2)
        bin += 4;
    return bin + (int)size - 4;
}

static void link_free(Heap *heap, Header *block, size_t size)
{
    Free *entry = (Free *)block, **bin = &heap->bins[bin_of(size)];
    *entry = (Free){.header.size = (uint32_t)size | IS_FREE, .next = *bin, .link = bin};
    if (*bin)
        (*bin)->link = &entry->next;
    *bin = entry;
    after(block, size)[-1].size = (uint32_t)size;
    after(block, size)->size |= AFTER_FREE;
}

static size_t unlink_free(Header *block)
{
    Free *entry = (Free *)block;
    *entry->link = entry->next;
    if (entry->next)
        entry->next->link = entry->link;
    return size_of(block);
}

static Header *find_free(Heap *heap, size_t size)
{
    for (int bin = bin_of(size); bin < BIN_COUNT; bin++) {
        Free *entry = heap->bins[bin];
        for (int probe = 0; entry && probe < BIN_PROBES; probe++, entry = entry->next)
            if (size_of(&entry->header) >= size)
                return &entry->header;
    }
    return NULL;
}

static Header *take_large(Heap *heap, size_t size)
{
    Header *block = find_free(heap, size);
    if (block) {
        size_t whole = unlink_free(block);
        if (whole - size > SMALL_MAX) {
            link_free(heap, after(block, size), whole - size);
        } else {
            size = whole;
            after(block, size)->size &= ~(uint32_t)AFTER_FREE;
        }
    } else if (size <= capacity_for(heap->limit) - heap_extent(heap)) {
        block = (Header *)heap->top;
        heap->top += size;
    } else {
        return NULL;
    }
    block->size = (uint32_t)size;
    return block;
}

static void release_large(Heap *heap, Header *block)
{
    size_t size = size_of(block);
    if (block->size & AFTER_FREE) {
        block = (Header *)((char *)block - block[-1].size);
        size += unlink_free(block);
    }
    Header *next = after(block, size);
    if ((char *)next == heap->top)
        heap->top = (char *)block;
    else
        link_free(heap, block, size + (next->size & IS_FREE ? unlink_free(next) : 0));
}

static Header *carve_small(Heap *heap, size_t size)
{
    if ((size_t)(heap->slab_end - heap->slab) < size) {
        Header *slab = take_large(heap, SLAB_SIZE);
        if (!slab)
            return NULL;
        heap->slab = (char *)(slab + 1);
        heap->slab_end = (char *)slab + SLAB_SIZE;
    }
    heap->slab += size;
    return (Header *)(heap->slab - size);
}

static size_t block_size(size_t payload)
{
    return (payload + sizeof(Header) + GRAIN - 1) & ~(size_t)(GRAIN - 1);
}

static inline void *take(Heap *heap, size_t payload)
{
    size_t size = block_size(payload);
    void *reused = size <= SMALL_MAX ? heap->small[size / GRAIN] : NULL;
    if (reused) {
        heap->small[size / GRAIN] = *(void **)reused;
        return reused;
    }
    Header *block = size <= SMALL_MAX ? carve_small(heap, size) : take_large(heap, size);
    return block ? block + 1 : NULL;
}

static inline void release(Heap *heap, void *old, size_t payload)
{
    size_t size = block_size(payload);
    if (size > SMALL_MAX) {
        release_large(heap, (Header *)old - 1);
        return;
    }
    *(void **)old = heap->small[size / GRAIN];
    heap->small[size / GRAIN] = old;
}

/* For a new object, Lua passes its type in place of the old size. */
static void *create(Heap *heap, size_t type, size_t size)
{
    void *fresh = size <= heap->limit - heap->used ? take(heap, size) : NULL;
    if (!fresh)
        return NULL;
    heap->used += size;
    if (type >= LUA_TTABLE && type <= LUA_TTHREAD)
        ((Header *)fresh)[-1].birth = ++heap->births;
    return fresh;
}

void *heap_allocate(void *heap_pointer, void *old, size_t old_size, size_t size)
{
    Heap *heap = heap_pointer;
    if (!old)
        return size ? create(heap, old_size, size) : NULL;
    void *fresh = NULL;
    if (size) {
        fresh = size <= heap->limit - heap->used + old_size ? take(heap, size) : NULL;
        if (!fresh)
            return NULL;
        memcpy(fresh, old, size < old_size ? size : old_size);
    }
    release(heap, old, old_size);
    heap->used += size - old_size;
    return fresh;
}

uint32_t heap_birth(const Heap *heap, const void *object)
{
    bool inside = (uintptr_t)object - (uintptr_t)heap < capacity_for(heap->limit);
    return inside ? ((const Header *)object)[-1].birth : 0;
}
