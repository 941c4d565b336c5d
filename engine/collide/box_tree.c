#include "collide/box_tree.h"

#include <assert.h>
#include <stdlib.h>

enum { LEAF_SIZE = 24, SEARCHES_BEFORE_BUILDING = 8 };

static Coord middle_of(const Hitbox *box, int axis)
{
    return (box->low[axis] + box->high[axis]) / 2;
}

/* Splits where the boxes are most spread out for their size, so that long thin ones, too, end up
 * apart. Halving the range bounds the depth by the bits in a Coord. Returns the first part's size.
 */
static int split(BoxTreeItem *items, int count)
{
    Coord low[2] = {INT64_MAX, INT64_MAX}, high[2] = {INT64_MIN, INT64_MIN};
    Coord smallest[2] = {INT64_MAX, INT64_MAX};
    for (int i = 0; i < count; i++) {
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            low[axis] = coord_min(low[axis], middle_of(&items[i].box, axis));
            high[axis] = coord_max(high[axis], middle_of(&items[i].box, axis));
            smallest[axis] = coord_min(smallest[axis], hitbox_size(&items[i].box, axis));
        }
    }
    int axis = coord_compare_products(high[AXIS_X] - low[AXIS_X], smallest[AXIS_Y] + 1,
                                      high[AXIS_Y] - low[AXIS_Y], smallest[AXIS_X] + 1) < 0;
    if (low[axis] == high[axis])
        return count / 2;
    Coord line = low[axis] + (high[axis] - low[axis]) / 2;
    int before = 0;
    for (int i = 0; i < count; i++) {
        /* Swapping every item is quicker than a branch that cannot be predicted. */
        BoxTreeItem item = items[i];
        items[i] = items[before];
        items[before] = item;
        before += middle_of(&item.box, axis) <= line;
    }
    assert(before > 0 && before < count);
    return before;
}

static const BoxTreeNode *add_node(BoxTree *tree, int first, int count)
{
    BoxTreeNode *node = &tree->nodes[tree->node_count++];
    *node = (BoxTreeNode){.bounds = hitbox_nothing(), .first = first};
    if (count <= LEAF_SIZE) {
        node->count = count;
        for (int i = first; i < first + count; i++)
            hitbox_include(&node->bounds, &tree->items[i].box);
    } else {
        int before = split(tree->items + first, count);
        const BoxTreeNode *one = add_node(tree, first, before);
        const BoxTreeNode *other = add_node(tree, first + before, count - before);
        node->bounds = one->bounds;
        hitbox_include(&node->bounds, &other->bounds);
    }
    node->next = tree->node_count;
    return node;
}

BoxTree box_tree_build(BoxTreeItem *items, int count, BoxTreeNode *nodes)
{
    BoxTree tree = {items, nodes, 0};
    if (count > 0)
        add_node(&tree, 0, count);
    return tree;
}

static int compare_indices(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* For boxes that are not empty. One branch is cheaper than four that cannot be predicted. */
static bool meets(const Hitbox *a, const Hitbox *b)
{
    return ((a->low[AXIS_X] - b->high[AXIS_X]) & (b->low[AXIS_X] - a->high[AXIS_X]) &
            (a->low[AXIS_Y] - b->high[AXIS_Y]) & (b->low[AXIS_Y] - a->high[AXIS_Y])) < 0;
}

int box_tree_find(const BoxTree *tree, const Hitbox *box, int lowest, int *found)
{
    int count = 0;
    for (int at = 0; at < tree->node_count;) {
        const BoxTreeNode *node = &tree->nodes[at];
        if (!meets(&node->bounds, box)) {
            at = node->next;
            continue;
        }
        for (int i = node->first; i < node->first + node->count; i++)
            if (meets(&tree->items[i].box, box) && tree->items[i].index >= lowest)
                found[count++] = tree->items[i].index;
        at++;
    }
    if (count > 1)
        qsort(found, count, sizeof *found, compare_indices);
    return count;
}

int box_finder_find(BoxFinder *finder, const Hitbox *box, int *found)
{
    if (finder->searches == SEARCHES_BEFORE_BUILDING)
        finder->tree = box_tree_build(finder->tree.items, finder->count, finder->tree.nodes);
    if (finder->searches++ >= SEARCHES_BEFORE_BUILDING)
        return box_tree_find(&finder->tree, box, 0, found);
    int count = 0;
    for (int i = 0; i < finder->count; i++)
        if (meets(&finder->tree.items[i].box, box))
            found[count++] = finder->tree.items[i].index;
    return count;
}
