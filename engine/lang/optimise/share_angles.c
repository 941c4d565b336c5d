/* The formula that rotates a point names sin(a) and cos(a) twice each, and a call costs more than
 * the rest of it. Where `a` is a local that never changes, a block makes each call once. */
#include <stdio.h>

#include "lang/diagnose/tree_search.h"
#include "lang/emit/emit.h"
#include "lang/optimise/analysis.h"
#include "lang/optimise/builtins.h"

enum { MOST_SHARED = 8, MOST_LOCALS_BEFORE = 100, STATEMENTS_AHEAD = 16 };

typedef struct {
    Tree *tree;
    Node *function;
    int shared; /* in this function */
    bool failed;
} Sharer;

typedef struct {
    const Node *model;  /* the call that others must equal, or NULL for any */
    Variable *stand_in; /* what to put in their place, or NULL to leave them */
    Node *first;
    int count;
} AngleSearch;

static bool is_trig_of_constant_local(const Node *node)
{
    const Builtin *builtin = builtin_called(node);
    const Node *angle = node->arguments;
    return builtin && builtin->gives == GIVES_UNIT && angle && !angle->next &&
           angle->kind == N_NAME && !angle->variable->is_global && !angle->variable->assigned;
}

static void search_expression(Node *node, void *user)
{
    AngleSearch *search = user;
    const Node *model = search->model;
    if (node->kind == N_FUNCTION)
        return;
    if (!is_trig_of_constant_local(node)) {
        node_each_child(node, search_expression, user);
    } else if (!model || (node->callee->variable == model->callee->variable &&
                          node->arguments->variable == model->arguments->variable)) {
        search->first = search->count++ ? search->first : node;
        if (search->stand_in)
            node_become_name(node, search->stand_in);
    }
}

static void search_statements(Node *statement, int count, AngleSearch *search)
{
    for (; statement && count > 0; statement = statement->next, count--)
        if (statement->kind == N_LOCAL || statement->kind == N_ASSIGN ||
            statement->kind == N_RETURN || statement->kind == N_CALL)
            node_each_child(statement, search_expression, search);
}

/* Puts `local name=call` at `*link`, and the name in place of the calls after it. */
static bool share(Sharer *sharer, Node **link, const Node *call)
{
    char spelling[32];
    snprintf(spelling, sizeof spelling, LANG_PREFIX "wave%d", sharer->shared++);
    Node *local = tree_new_local(sharer->tree, sharer->function, spelling, call);
    if (!local)
        return false;
    search_statements(*link, STATEMENTS_AHEAD,
                      &(AngleSearch){.model = local->values, .stand_in = local->targets->variable});
    local->next = *link;
    *link = local;
    sharer->function->most_locals++;
    return true;
}

static void share_in_block(Sharer *sharer, Node *block)
{
    if (node_has_label(block)) /* a goto may not jump over a new local */
        return;
    for (Node **link = &block->statements; *link && !sharer->failed; link = &(*link)->next) {
        if (sharer->shared == MOST_SHARED || sharer->function->most_locals > MOST_LOCALS_BEFORE)
            return;
        AngleSearch any = {0};
        search_statements(*link, 1, &any);
        AngleSearch same = {.model = any.first};
        search_statements(*link, any.first ? STATEMENTS_AHEAD : 0, &same);
        if (same.count > 1)
            sharer->failed = !share(sharer, link, any.first);
    }
}

static void visit(Node *node, void *user)
{
    Sharer *outer = user, inner = {outer->tree, node, 0, outer->failed};
    Sharer *sharer = node->kind == N_FUNCTION ? &inner : outer;
    node_each_child(node, visit, sharer);
    if (node->kind == N_BLOCK)
        share_in_block(sharer, node);
    outer->failed = sharer->failed;
}

bool simplify_share_angles(Tree *tree)
{
    Sharer sharer = {.tree = tree};
    if (tree_global_named(tree, "sin") || tree_global_named(tree, "cos"))
        visit(tree->main, &sharer);
    return !sharer.failed;
}
