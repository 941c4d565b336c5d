#include "script/stdlib/key_tree.h"

#include <assert.h>

enum { LESSER, GREATER };

static int compare(const TableKey *key, const KeyNode *node)
{
    return key ? table_key_compare(key, &node->key) : -1;
}

/* Rearranges a subtree so that its root is the key or a neighbour of it, and returns that root. A
 * NULL key is less than any other. */
static uint32_t splay(KeyNode *nodes, uint32_t root, const TableKey *key)
{
    /* The nodes that are passed on the way down gather in two trees, which hang from node 0. */
    uint32_t *ends[2] = {&nodes[0].child[LESSER], &nodes[0].child[GREATER]};
    for (int order; (order = compare(key, &nodes[root])) != 0;) {
        int side = order > 0;
        uint32_t below = nodes[root].child[side];
        int further = below ? compare(key, &nodes[below]) : 0;
        if (further != 0 && (further > 0) == side) {
            nodes[root].child[side] = nodes[below].child[!side];
            nodes[below].child[!side] = root;
            root = below;
            below = nodes[root].child[side];
        }
        if (!below)
            break;
        *ends[!side] = root;
        ends[!side] = &nodes[root].child[side];
        root = below;
    }
    for (int side = LESSER; side <= GREATER; side++) {
        *ends[side] = nodes[root].child[side];
        nodes[root].child[side] = nodes[0].child[side];
    }
    return root;
}

uint32_t key_tree_add(KeyTree *tree, TableKey key)
{
    KeyNode *nodes = tree->nodes, fresh = {key, {0, 0}};
    uint32_t root = tree->root = tree->root ? splay(nodes, tree->root, &key) : 0;
    int order = root ? compare(&key, &nodes[root]) : 1, side = order > 0;
    if (order == 0) {
        nodes[root].key = key; /* An equal string may be another copy of the text. */
        return root;
    }
    if (tree->count == tree->capacity)
        return 0;
    if (root) {
        fresh.child[side] = nodes[root].child[side];
        fresh.child[!side] = root;
        nodes[root].child[side] = 0;
    }
    nodes[++tree->count] = fresh;
    return tree->root = tree->count;
}

uint32_t key_tree_after(KeyTree *tree, const TableKey *key)
{
    if (!tree->root)
        return 0;
    tree->root = splay(tree->nodes, tree->root, key);
    KeyNode *root = &tree->nodes[tree->root];
    if (compare(key, root) < 0)
        return tree->root;
    if (root->child[GREATER])
        root->child[GREATER] = splay(tree->nodes, root->child[GREATER], NULL);
    return root->child[GREATER];
}

void key_tree_remove(KeyTree *tree, uint32_t node)
{
    KeyNode *nodes = tree->nodes;
    tree->root = splay(nodes, tree->root, &nodes[node].key);
    assert(tree->root == node);
    uint32_t lesser = nodes[node].child[LESSER], greater = nodes[node].child[GREATER];
    tree->root = greater ? splay(nodes, greater, NULL) : lesser;
    if (greater)
        nodes[tree->root].child[LESSER] = lesser;
}
