/* Finds which of many boxes overlap a given one, without looking at them all. */
#ifndef KABE_BOX_TREE_H
#define KABE_BOX_TREE_H

#include "collide/hitbox.h"

typedef struct {
    Hitbox box;
    int index;
} BoxTreeItem;

/* Nodes lie in the order of a walk from the root, so a search needs no stack. */
typedef struct {
    Hitbox bounds;
    int next;         /* the node after all that this one holds */
    int first, count; /* a leaf's items; the count is 0 for other nodes */
} BoxTreeNode;

typedef struct {
    BoxTreeItem *items;
    BoxTreeNode *nodes;
    int node_count;
} BoxTree;

/* Reorders the items, none of which is empty. `nodes` has room for twice as many as there are
 * items. */
BoxTree box_tree_build(BoxTreeItem *items, int count, BoxTreeNode *nodes);
/* Lists in rising order the indices, from `lowest` on, of the items that overlap the box. Returns
 * how many there are. */
int box_tree_find(const BoxTree *tree, const Hitbox *box, int lowest, int *found);

/* A tree that is built only once it has been searched often enough to repay that. Start it with
 * room for the items and the nodes, and zeros. */
typedef struct {
    BoxTree tree;
    int count, searches;
} BoxFinder;

/* Boxes are added in the order of their indices, before any search. An empty one is left out. */
static inline void box_finder_add(BoxFinder *finder, const Hitbox *box, int index)
{
    if (!hitbox_is_empty(box))
        finder->tree.items[finder->count++] = (BoxTreeItem){*box, index};
}

/* Lists the indices as box_tree_find() does. */
int box_finder_find(BoxFinder *finder, const Hitbox *box, int *found);

#endif
