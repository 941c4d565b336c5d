/* Rewrites that leave the emitter fewer cases. */
#include <string.h>

#include "lang/diagnose/tree_search.h"
#include "lang/emit/emit.h"
#include "lang/optimise/analysis.h"
#include "lang/optimise/builtins.h"

typedef struct {
    Tree *tree;
    Node *function;
    bool failed;
} Simplifier;

enum { HELD_MOST = 2, MOST_SPLIT = 16 };

/* When memory runs out this returns the node itself, so that callers need no check before they
 * write to it. */
static Node *copy_node(Simplifier *simplifier, Node *node)
{
    Node *copy = arena_take(&simplifier->tree->arena, sizeof *copy);
    if (!copy) {
        simplifier->failed = true;
        return node;
    }
    *copy = *node;
    copy->next = NULL;
    return copy;
}

static bool can_repeat(const Node *node)
{
    if (node->kind == N_FIELD || node->kind == N_INDEX)
        return can_repeat(node->object) && (!node->key || can_repeat(node->key));
    return node->kind == N_NAME || node->kind == N_NUMBER || node->kind == N_STRING;
}

static Node *copy_deep(Simplifier *simplifier, Node *node)
{
    if (!node)
        return NULL;
    Node *copy = copy_node(simplifier, node);
    copy->object = copy_deep(simplifier, node->object);
    copy->key = copy_deep(simplifier, node->key);
    return copy;
}

/* Moves `*part` into a new local, and puts that statement before `*statements`. */
static void hold(Simplifier *simplifier, Node **part, const char *spelling, Node **statements)
{
    const Node *node = *part;
    if (!node || node->kind == N_NUMBER || node->kind == N_STRING ||
        (node->kind == N_NAME && !node->variable->is_global && !node_is_shared_local(node)))
        return;
    Node *local = tree_new_local(simplifier->tree, simplifier->function, spelling, *part);
    if (!local) {
        simplifier->failed = true;
        return;
    }
    node_become_name(*part, local->targets->variable);
    local->next = *statements;
    *statements = local;
}

/* t[f()]+=1 becomes do local table=t local key=f() table[key]=table[key]+1 end. */
static void spell_out(Simplifier *simplifier, Node *node)
{
    Node *assign = copy_node(simplifier, node), *operation = copy_node(simplifier, node);
    Node *statements = assign, *target = node->lhs;
    if (!can_repeat(target)) {
        hold(simplifier, &target->key, LANG_PREFIX "key", &statements);
        hold(simplifier, &target->object, LANG_PREFIX "table", &statements);
    }
    if (simplifier->failed)
        return;
    operation->kind = node->op == T_CONCAT ? N_CONCAT : N_BINARY;
    operation->lhs = copy_deep(simplifier, target);
    if (node->op == T_CONCAT) {
        operation->parts->next = node->rhs;
        operation->rhs = NULL;
    }
    assign->kind = N_ASSIGN;
    assign->values = operation;
    if (statements == assign) {
        node_replace(node, assign);
        return;
    }
    node->kind = N_BLOCK;
    node->statements = statements;
    node->rhs = NULL;
}

/* x^2 becomes x*x, which needs no call. */
static void square_to_product(const Simplifier *simplifier, Node *power)
{
    bool squares = power->lhs->kind == N_NAME && power->rhs->kind == N_NUMBER &&
                   power->rhs->number == 2 * FIX_ONE;
    const Tree *tree = simplifier->tree;
    if (!squares || overloads_has(tree, T_CARET) || overloads_has(tree, T_STAR))
        return;
    bool may_call_index =
        power->lhs->variable->is_global && tree->uses_env && overloads_has(tree, OVERLOAD_INDEX);
    if (!may_call_index) {
        power->op = T_STAR;
        node_replace(power->rhs, power->lhs);
    }
}

static void call_to_operator(const Simplifier *simplifier, Node *call)
{
    const Builtin *builtin = builtin_called(call);
    if (!builtin || !builtin->op ||
        strcmp(call->callee->variable->name->text, builtin->name) != 0 ||
        node_count(call->arguments) != (builtin->op == T_BACKSLASH ? 1 : 2))
        return;
    Node *first = call->arguments;
    bool divides = first->kind == N_BINARY && first->op == T_SLASH &&
                   !overloads_has(simplifier->tree, T_SLASH) &&
                   !overloads_has(simplifier->tree, T_BACKSLASH);
    if (builtin->op == T_BACKSLASH && divides) {
        node_replace(call, first);
    } else {
        call->kind = first->next ? N_BINARY : N_UNARY;
        call->name = call->callee->variable->name;
        call->lhs = first;
        call->rhs = first->next;
        first->next = NULL;
    }
    call->op = builtin->op;
}

static bool is_spelt(const Node *node, void *name)
{
    return node->kind == N_NAME && node->variable->name == name;
}

/* `local a,b=x,y` becomes two statements, so that each value can be tested in its own variable. */
static void split_local(Simplifier *simplifier, Node *local)
{
    int count = node_count(local->targets);
    if (count < 2 || count > MOST_SPLIT || node_count(local->values) != count)
        return;
    for (Node *later = local->values->next; later; later = later->next)
        if (later->height > MOST_SPLIT ||
            tree_find(later, is_spelt, local->targets->variable->name))
            return;
    Node *rest = copy_node(simplifier, local);
    if (simplifier->failed)
        return;
    rest->targets = local->targets->next;
    rest->values = local->values->next;
    rest->next = local->next;
    local->targets->next = local->values->next = NULL;
    local->next = rest;
}

/* After `local sin=sin`, the local is the built-in too. */
static void note_alias(const Simplifier *simplifier, const Node *local)
{
    Variable *variable = local->targets->variable;
    bool may_be_set =
        !simplifier->tree->owns_globals && variable->function == simplifier->tree->main;
    if (local->values && local->values->kind == N_NAME && !variable->assigned && !may_be_set)
        variable->known.builtin = local->values->variable->known.builtin;
}

static void visit(Node *node, void *user);

static void visit_statement(Node *node, void *user)
{
    const Tree *tree = ((const Simplifier *)user)->tree;
    if (node->kind == N_LOCAL && !tree->is_debugged && !tree->uses_env) {
        split_local(user, node);
        note_alias(user, node);
    }
    if (node->kind == N_CALL)
        node_each_child(node, visit, user);
    else
        visit(node, user);
}

static void visit(Node *node, void *user)
{
    Simplifier *simplifier = user;
    Node *outer = simplifier->function;
    if (node->kind == N_FUNCTION) {
        simplifier->function = node;
        node->most_locals += HELD_MOST;
    }
    node_each_child(node, node->kind == N_BLOCK ? visit_statement : visit, user);
    simplifier->function = outer;
    if (node->kind == N_COMPOUND && !simplifier->failed)
        spell_out(simplifier, node);
    else if (node->kind == N_CALL)
        call_to_operator(simplifier, node);
    else if (node->kind == N_BINARY && node->op == T_CARET)
        square_to_product(simplifier, node);
    else if (node->kind == N_PAREN && !node_is_multiple(node->operand))
        node_replace(node, node->operand);
}

bool simplify_tree(Tree *tree)
{
    Simplifier simplifier = {tree, NULL, false};
    visit(tree->main, &simplifier);
    return !simplifier.failed;
}
