/* Finds the globals that the top level assigns before anything else names them. Code that reads one
 * comes later in the text, so it does not exist until the assignment has run. */
#include "lang/diagnose/tree_search.h"
#include "lang/optimise/analysis.h"

static bool names_variable(const Node *node, void *variable)
{
    return node->kind == N_NAME && node->variable == variable;
}

/* Whether the assignment may read its target before it stores to it. A function that is itself a
 * value can be called that early only by the __newindex of another target. */
static bool may_read(const Node *assignment, const Node *target)
{
    bool stores_field = false;
    for (Node *other = assignment->targets; other; other = other->next) {
        stores_field |= other->kind != N_NAME;
        if (other->kind != N_NAME && tree_find(other, names_variable, target->variable))
            return true;
    }
    for (Node *value = assignment->values; value; value = value->next)
        if ((value->kind != N_FUNCTION || stores_field) &&
            tree_find(value, names_variable, target->variable))
            return true;
    return false;
}

void analysis_find_first_values(const Tree *tree)
{
    enum { MOST_TARGETS = 64 }; /* each searches the whole statement */
    const Node *block = tree->main->body;
    for (const Node *node = node_has_label(block) ? NULL : block->statements; node;
         node = node->next) {
        if (node->kind != N_ASSIGN || node_count(node->targets) > MOST_TARGETS)
            continue;
        for (const Node *target = node->targets; target; target = target->next)
            if (target->kind == N_NAME && target->variable->is_global &&
                target->variable->first_use == target->start && !may_read(node, target))
                target->variable->known.is_set_first = true;
    }
}
