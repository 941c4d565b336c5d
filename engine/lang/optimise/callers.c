/* Finds the functions whose every call can be seen: those kept in one variable that is only ever
 * called. Their parameters hold just what those calls pass. */
#include "lang/optimise/analysis.h"

static void note_definitions(const Node *targets, Node *values)
{
    for (; targets; targets = targets->next, values = values ? values->next : NULL) {
        if (targets->kind != N_NAME)
            continue;
        VariableFacts *known = &targets->variable->known;
        bool may_be_callback =
            targets->variable->name->text[0] == '_'; /* The console calls _init and its like. */
        if (values && values->kind == N_FUNCTION && !known->function && !may_be_callback) {
            known->function = values;
            values->plan.holder = targets->variable;
        } else {
            known->escapes = true;
        }
    }
}

static void note_assignments(const Node *targets)
{
    for (; targets; targets = targets->next) {
        if (targets->kind != N_NAME)
            continue;
        VariableFacts *known = &targets->variable->known;
        if (!known->last_assignment)
            known->first_assignment = targets->start;
        known->last_assignment = targets->start;
    }
}

static void visit(Node *node, void *user)
{
    bool defines =
        node->kind == N_LOCAL || node->kind == N_LOCAL_FUNCTION || node->kind == N_ASSIGN;
    if (node->kind == N_NAME)
        node->variable->known.escapes = true;
    if (node->kind == N_ASSIGN)
        note_assignments(node->targets);
    if (defines)
        note_definitions(node->targets, node->values);
    if (!defines && node->kind != N_CALL) {
        node_each_child(node, visit, user);
        return;
    }
    for (Node *child = defines ? node->targets : node->callee; child; child = child->next)
        if (child->kind != N_NAME)
            visit(child, user);
    for (Node *child = defines ? node->values : node->arguments; child; child = child->next)
        visit(child, user);
}

void analysis_find_callers(Tree *tree)
{
    visit(tree->main, NULL);
}
