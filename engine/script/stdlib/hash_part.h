/* Lua has no call to say that a table is only a list, and looking at each key doubles the time of a
 * loop over pairs(). But all tables with no hash part point to one empty node, outside the heap.
 * Where a table keeps that pointer is found by comparing two tables, so no layout is assumed. */
#ifndef KABE_HASH_PART_H
#define KABE_HASH_PART_H

#include "script/vm/heap.h"

typedef struct {
    size_t offset;    /* of the pointer in a table */
    const void *none; /* the empty node, or NULL if it was not found */
} HashPartProbe;

/* Takes an empty table, and one that has a string as a key. */
HashPartProbe hash_part_probe(const Heap *heap, const void *empty, const void *keyed);
/* Whether the table is sure to have no hash part. */
bool hash_part_is_absent(const HashPartProbe *probe, const void *table);

#endif
