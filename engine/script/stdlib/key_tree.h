/* A set of table keys in order, as a splay tree in one array. Each call takes logarithmic time on
 * average. Nodes are numbered from 1 in the order in which they were added, and 0 means none. */
#ifndef KABE_KEY_TREE_H
#define KABE_KEY_TREE_H

#include "script/stdlib/table_keys.h"

typedef struct {
    TableKey key;
    uint32_t child[2]; /* the lesser and the greater */
} KeyNode;

typedef struct {
    KeyNode *nodes; /* `capacity` + 1 of them, since node 0 is scratch space */
    uint32_t root, count, capacity;
} KeyTree;

/* Returns the key's node, whether it was there or is new, or 0 if the array is full. */
uint32_t key_tree_add(KeyTree *tree, TableKey key);
/* The node of the least key after this one, or of the least of all if `key` is NULL. */
uint32_t key_tree_after(KeyTree *tree, const TableKey *key);
/* The node keeps its key, and its number is not used again. */
void key_tree_remove(KeyTree *tree, uint32_t node);

#endif
