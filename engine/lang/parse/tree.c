#include "lang/parse/tree.h"

#include <assert.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"

static const char *const spellings[] = {
#define TOKEN_SPELLING(name, text) [T_##name] = (text),
    KEYWORDS(TOKEN_SPELLING) SYMBOLS(TOKEN_SPELLING)};

const char *token_spelling(TokenKind kind)
{
    assert(kind >= T_AND && kind <= T_DOTS);
    return spellings[kind];
}

static Name **bucket_for(const Tree *tree, const char *text, size_t size)
{
    return &tree->buckets[hash_fnv32(text, size) % tree->bucket_count];
}

Name *tree_find_name(const Tree *tree, const char *text, size_t size)
{
    Name *name = *bucket_for(tree, text, size);
    while (name && (strncmp(name->text, text, size) != 0 || name->text[size] != '\0'))
        name = name->next_in_bucket;
    return name;
}

Name *tree_name(Tree *tree, const char *text, size_t size)
{
    Name *name = tree_find_name(tree, text, size);
    if (name)
        return name;
    Name **bucket = bucket_for(tree, text, size);
    name = arena_take(&tree->arena, sizeof *name + size + 1);
    if (name) {
        *name = (Name){memcpy(name + 1, text, size), T_NAME, .next_in_bucket = *bucket};
        *bucket = name;
    }
    return name;
}

void tree_free(Tree *tree)
{
    arena_free(&tree->arena);
    buffer_free(&tree->tokens);
}

int node_count(const Node *list)
{
    int count = 0;
    for (; list; list = list->next)
        count++;
    return count;
}

bool node_is_multiple(const Node *node)
{
    return node->kind == N_CALL || node->kind == N_METHOD || node->kind == N_VARARG;
}

bool node_has_label(const Node *block)
{
    assert(block->kind == N_BLOCK);
    for (const Node *node = block->statements; node; node = node->next)
        if (node->kind == N_LABEL)
            return true;
    return false;
}

void node_replace(Node *node, const Node *other)
{
    Node *next = node->next;
    *node = *other;
    node->next = next;
}

void node_become_name(Node *node, Variable *variable)
{
    node->kind = N_NAME;
    node->variable = variable;
    memset(node->children, 0, sizeof node->children);
}

Node *tree_new_local(Tree *tree, Node *function, const char *spelling, const Node *value)
{
    assert(function->kind == N_FUNCTION && text_starts_with(spelling, LANG_PREFIX));
    Variable *variable = arena_take(&tree->arena, sizeof *variable);
    Name *name = tree_name(tree, spelling, strlen(spelling));
    Node *nodes = arena_take(&tree->arena, 3 * sizeof *nodes);
    if (!variable || !name || !nodes)
        return NULL;
    *variable = (Variable){.name = name, .function = function};
    Node *local = nodes, *use = nodes + 1, *copy = nodes + 2;
    *copy = *value;
    copy->next = NULL;
    *local = *use = *copy;
    node_become_name(use, variable);
    local->kind = N_LOCAL;
    local->targets = use;
    local->values = copy;
    return local;
}
