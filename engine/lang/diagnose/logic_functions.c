/* Functions that never run. */
#include <string.h>

#include "lang/diagnose/survey.h"

static bool is_definition(const Write *write)
{
    return write && write->value && write->value->kind == N_FUNCTION &&
           write->spot.phase == PHASE_TOP && !write->spot.is_conditional;
}

static bool is_callback(const Slot *slot)
{
    return slot->call && spelling_is_among(slot->name, " _init _update _update60 _draw ");
}

/* Code between two definitions may run the first, or keep it under another name. */
static bool is_unused_between(const Write *first, const Write *second)
{
    for (const Node *node = first->spot.parent->next; node; node = node->next) {
        if (node == second->spot.parent)
            return true;
        bool is_idle =
            node->kind == N_ASSIGN || node->kind == N_LOCAL || node->kind == N_LOCAL_FUNCTION;
        for (const Node *value = node->values; is_idle && value; value = value->next)
            is_idle = value->kind < N_NAME || value->kind == N_FUNCTION;
        if (!is_idle)
            return false;
    }
    return false;
}

static bool check_twice(Survey *survey, const Slot *slot)
{
    const Write *first = slot->writes, *second = first->next;
    if (!is_definition(second) || !(survey->is_short || is_callback(slot)) ||
        first->spot.tree != second->spot.tree ||
        !node_is_like(first->spot.tree, first->spot.node, second->spot.node) ||
        !((is_callback(slot) && slot->reads == 0) || is_unused_between(first, second)))
        return false;
    hint_begin(survey, second->spot.tree, second->spot.node,
               "'%s' is defined twice, so the first one, on line %s, never runs",
               node_text(second->spot.tree, second->spot.node).text,
               hint_line(&second->spot, &first->spot).text);
    if (is_callback(slot))
        hint_send(survey, "Put the lines of both into one function.");
    else
        hint_send(survey, "Give one of them another name, or take one out.");
    return true;
}

static bool check_two_rates(Survey *survey, const Slot *slot)
{
    const Write *faster = survey_only_write(survey, survey_global(survey, "_update60"));
    if (strcmp(slot->name, "_update") != 0 || !slot->call || slot->reads > 0 ||
        !is_definition(faster))
        return false;
    const NodeSite *spot = &slot->writes->spot;
    hint_begin(survey, spot->tree, spot->node,
               "_update never runs, because the cart also has an _update60, on line %s",
               hint_line(spot, &faster->spot).text);
    hint_send(survey, "Keep one of the two, and put the lines of both into it.");
    return true;
}

static bool draws_or_reads_buttons(const Node *node, void *survey)
{
    const Slot *called = survey_built_in(survey, node);
    return called && (called->draws || survey_calls(survey, node, " btn btnp "));
}

/* A longer cart often has spare functions, and a name like a callback's has its own hint. */
static bool check_never_called(Survey *survey, const Slot *slot)
{
    enum { FIRST_GAME = 250 };
    const Write *write = slot->writes;
    const Slot *draw = survey_global(survey, "_draw");
    if (survey->tokens > FIRST_GAME || survey->request->tree_count > 1 || slot->reads > 0 ||
        slot->call || slot->is_field || slot->name[0] == '_' || !draw || !draw->writes ||
        spelling_is_among(slot->name, " update Update init Init ") ||
        !tree_find((Node *)write->value, draws_or_reads_buttons, survey))
        return false;
    Phrase name = node_text(write->spot.tree, write->spot.node);
    hint_begin(survey, write->spot.tree, write->spot.node,
               "nothing ever calls '%s', so its lines never run", name.text);
    hint_send(survey, "Call it from _update or _draw: %s()", name.text);
    return true;
}

bool logic_check_function(Survey *survey, const Slot *slot)
{
    return is_definition(slot->writes) && slot->writes->spot.node->kind != N_PAIR &&
           (check_twice(survey, slot) || check_two_rates(survey, slot) ||
            check_never_called(survey, slot));
}
