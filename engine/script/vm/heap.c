/* Free blocks are kept in bins by size and merge with their free neighbours, so that a growing
 * string or list reuses what it leaves behind. A small block that Lua lets go of first waits on a
 * spare list for its size, as Lua will soon want another. The spares are freed and merged only when
 * the heap would otherwise grow larger than it has been. */
#include "script/vm/heap.h"

#include <assert.h>
#include <lua.h>
#include <stdlib.h>
#include <string.h>

enum {
    GRAIN = 8,
    SMALL_MAX = 256,
    SLAB_SIZE = 4096,
    BIN_COUNT = 4 * 30,
    BIN_PROBES = 8,
    GROWTH_BETWEEN_MERGES = 64 * 1024,
    IS_FREE = 1,
    AFTER_FREE = 2
};

typedef struct {
    uint32_t size; /* of the block, with this header; the low bits are flags */
    uint32_t birth;
} Header;

/* Links are offsets from the start of the heap, so that they fit in the smallest block. A free
 * block also ends with its size, for the block after it to find. A scrap of one grain has room for
 * no links, so it is in no bin. */
typedef struct {
    uint32_t size;
    uint32_t next; /* the next block in its bin, or 0 */
    uint32_t link; /* the word that leads to this block */
} FreeBlock;

struct Heap {
    void *spares[SMALL_MAX / GRAIN + 1];
    Header *slab; /* a block from whose front new small blocks are cut, or NULL */
    uint32_t bins[BIN_COUNT];
    char *top;
    size_t used, limit;
    size_t merge_at; /* the extent past which the spares are merged before the heap grows */
    uint32_t births;
    /* The first block follows, at a multiple of the grain even where pointers are smaller. */
    _Alignas(GRAIN) char blocks[];
};

/* The room beyond the limit is for holes. Its pages cost nothing until they are touched. */
static size_t capacity_for(size_t limit)
{
    return 2 * limit;
}

Heap *heap_create(size_t limit)
{
    assert(limit <= HEAP_LARGEST_LIMIT);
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

size_t heap_room(const Heap *heap)
{
    return heap->limit - heap->used;
}

void heap_clear(Heap *heap)
{
    size_t limit = heap->limit;
    memset(heap, 0, sizeof *heap);
    heap->top = heap->blocks;
    heap->limit = limit;
    heap->merge_at = GROWTH_BETWEEN_MERGES;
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

static void *at_offset(Heap *heap, uint32_t offset)
{
    return (char *)heap + offset;
}

static uint32_t offset_of(const Heap *heap, const void *place)
{
    return (uint32_t)((const char *)place - (const char *)heap);
}

/* The last word of the block before this one, which is its size if it is free. */
static uint32_t *size_before(Header *block)
{
    return (uint32_t *)block - 1;
}

static void link_free(Heap *heap, Header *block, size_t size)
{
    Header *next = after(block, size);
    assert((char *)next < heap->top && !(next->size & IS_FREE));
    block->size = (uint32_t)size | IS_FREE;
    *size_before(next) = (uint32_t)size;
    next->size |= AFTER_FREE;
    if (size == GRAIN)
        return;
    uint32_t *bin = &heap->bins[bin_of(size)];
    FreeBlock *entry = (FreeBlock *)block;
    entry->next = *bin;
    entry->link = offset_of(heap, bin);
    if (*bin)
        ((FreeBlock *)at_offset(heap, *bin))->link = offset_of(heap, &entry->next);
    *bin = offset_of(heap, block);
}

static size_t unlink_free(Heap *heap, Header *block)
{
    assert(block->size & IS_FREE);
    const FreeBlock *entry = (const FreeBlock *)block;
    if (size_of(block) > GRAIN) {
        *(uint32_t *)at_offset(heap, entry->link) = entry->next;
        if (entry->next)
            ((FreeBlock *)at_offset(heap, entry->next))->link = entry->link;
    }
    return size_of(block);
}

static void free_block(Heap *heap, Header *block)
{
    assert(!(block->size & IS_FREE));
    size_t size = size_of(block);
    if (block->size & AFTER_FREE) {
        block = (Header *)((char *)block - *size_before(block));
        size += unlink_free(heap, block);
    }
    Header *next = after(block, size);
    if ((char *)next == heap->top)
        heap->top = (char *)block;
    else
        link_free(heap, block, size + (next->size & IS_FREE ? unlink_free(heap, next) : 0));
}

static void merge_spares(Heap *heap)
{
    for (size_t i = 0; i < COUNT_OF(heap->spares); i++) {
        while (heap->spares[i]) {
            void *spare = heap->spares[i];
            heap->spares[i] = *(void **)spare;
            free_block(heap, (Header *)spare - 1);
        }
    }
}

static Header *find_free(Heap *heap, size_t size)
{
    for (int bin = bin_of(size); bin < BIN_COUNT; bin++) {
        uint32_t offset = heap->bins[bin];
        for (int probe = 0; offset && probe < BIN_PROBES; probe++) {
            Header *block = at_offset(heap, offset);
            if (size_of(block) >= size)
                return block;
            offset = ((FreeBlock *)block)->next;
        }
    }
    return NULL;
}

/* Takes the front of a free block, or all of it if it has no more than `size`. */
static Header *take_free(Heap *heap, Header *block, size_t size)
{
    size_t whole = unlink_free(heap, block);
    if (whole > size)
        link_free(heap, after(block, size), whole - size);
    else
        after(block, whole)->size &= ~(uint32_t)AFTER_FREE;
    block->size = (uint32_t)(whole > size ? size : whole);
    return block;
}

static Header *take_from_top(Heap *heap, size_t size)
{
    size_t capacity = capacity_for(heap->limit), extent = heap_extent(heap) + size;
    if (extent > capacity)
        return NULL;
    if (extent > heap->merge_at)
        heap->merge_at =
            capacity - extent > GROWTH_BETWEEN_MERGES ? extent + GROWTH_BETWEEN_MERGES : capacity;
    Header *block = (Header *)heap->top;
    heap->top += size;
    block->size = (uint32_t)size;
    return block;
}

/* Gives a block of `wanted` bytes, or a free one of at least `least`. */
static Header *take_block(Heap *heap, size_t least, size_t wanted)
{
    Header *block = find_free(heap, least);
    if (!block && heap_extent(heap) + wanted > heap->merge_at) {
        merge_spares(heap);
        block = find_free(heap, least);
    }
    return block ? take_free(heap, block, wanted) : take_from_top(heap, wanted);
}

static Header *cut_small(Heap *heap, size_t size)
{
    if (!heap->slab || size_of(heap->slab) < size) {
        if (heap->slab)
            free_block(heap, heap->slab);
        heap->slab = take_block(heap, size, SLAB_SIZE);
        if (!heap->slab)
            return NULL;
    }
    Header *block = heap->slab;
    uint32_t rest = (uint32_t)(size_of(block) - size);
    block->size -= rest;
    heap->slab = rest ? after(block, size) : NULL;
    if (rest)
        heap->slab->size = rest;
    return block;
}

static size_t block_size(size_t payload)
{
    return (payload + sizeof(Header) + GRAIN - 1) & ~(size_t)(GRAIN - 1);
}

static inline void *take(Heap *heap, size_t payload)
{
    size_t size = block_size(payload);
    void *reused = size <= SMALL_MAX ? heap->spares[size / GRAIN] : NULL;
    if (reused) {
        heap->spares[size / GRAIN] = *(void **)reused;
        return reused;
    }
    Header *block = size <= SMALL_MAX ? cut_small(heap, size) : take_block(heap, size, size);
    return block ? block + 1 : NULL;
}

static inline void release(Heap *heap, void *old, size_t payload)
{
    size_t size = block_size(payload);
    if (size > SMALL_MAX) {
        free_block(heap, (Header *)old - 1);
        return;
    }
    *(void **)old = heap->spares[size / GRAIN];
    heap->spares[size / GRAIN] = old;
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

uint32_t heap_births(const Heap *heap)
{
    return heap->births;
}

bool heap_holds(const Heap *heap, const void *address)
{
    return (uintptr_t)address - (uintptr_t)heap < capacity_for(heap->limit);
}

uint32_t heap_birth(const Heap *heap, const void *object)
{
    return heap_holds(heap, object) ? ((const Header *)object)[-1].birth : 0;
}
