/* What was meant to stay, and lasts one frame or none: a flag, a starting time, a message. */
#include "lang/diagnose/survey.h"

typedef struct {
    const Survey *survey;
    const Node *node;
    const Slot *slot;
} Search;

static bool holds(const Node *outer, const Node *inner)
{
    return outer->start <= inner->start && inner->end <= outer->end;
}

/* Whether the condition can hold only in the frame in which a button goes down. */
static bool needs_press(const Survey *survey, const Node *cond)
{
    cond = node_without_brackets(cond);
    if (cond->kind == N_BINARY && cond->op == T_AND)
        return needs_press(survey, cond->lhs) || needs_press(survey, cond->rhs);
    if (cond->kind == N_BINARY && cond->op == T_OR)
        return needs_press(survey, cond->lhs) && needs_press(survey, cond->rhs);
    return survey_calls(survey, cond, " btnp ");
}

static bool is_press_round(const Node *node, void *user)
{
    const Search *search = user;
    return node->kind == N_CLAUSE && node->cond && holds(node->body, search->node) &&
           needs_press(search->survey, node->cond);
}

static bool is_under_press(const Survey *survey, const NodeSite *spot)
{
    return spot->under_button && !spot->in_loop &&
           tree_find(spot->function->body, is_press_round, &(Search){survey, spot->node, NULL});
}

static bool is_read_of_slot(const Node *node, void *user)
{
    const Search *search = user;
    return survey_slot(search->survey, node) == search->slot;
}

static bool is_print(const Node *node, void *user)
{
    return survey_calls(((const Search *)user)->survey, node, " print ");
}

/* A flash may be meant to last one frame, but nobody can read a text in that time. */
static bool shows_text_by_slot(const Node *node, void *search)
{
    if (node->kind == N_CLAUSE && node->cond)
        return tree_find(node->cond, is_read_of_slot, search) &&
               tree_find(node->body, is_print, search);
    return is_print(node, search) && node->arguments &&
           tree_find(node->arguments, is_read_of_slot, search);
}

static bool is_seen_too_briefly(const Survey *survey, const Slot *slot, const Write *change)
{
    if (!is_under_press(survey, &change->spot))
        return false;
    bool is_toggle = change->is_step && change->value && change->value->kind == N_UNARY &&
                     change->value->op == T_NOT;
    return is_toggle || (slot->read.phase == PHASE_DRAW &&
                         tree_find(slot->read.function->body, shows_text_by_slot,
                                   &(Search){survey, NULL, slot}));
}

/* Whether the only read follows the reset, with no way for this change to come between them. */
static bool is_never_seen(const Slot *slot, const NodeSite *reset, const NodeSite *change)
{
    const NodeSite *read = &slot->read;
    if (slot->reads != 1 || slot->is_field || read->function != reset->function || read->in_loop ||
        change->in_loop || read->node->start < reset->node->start || change->phase == PHASE_OTHER)
        return false;
    return change->function != reset->function || change->node->start < reset->node->start ||
           change->node->start > read->node->start;
}

static const Write *find_reset(const Slot *slot)
{
    for (const Write *write = slot->writes; write; write = write->next)
        if (write->value && write->value->kind > N_NIL && write->value->kind <= N_STRING &&
            write->spot.node->kind != N_PAIR && spot_is_in_every_frame(&write->spot) &&
            !tree_find(write->spot.function->body, node_leaves, NULL))
            return write;
    return NULL;
}

static bool check_flag(Survey *survey, const Slot *slot)
{
    const Write *reset = find_reset(slot), *lost = NULL;
    if (!reset || slot->reads == 0)
        return false;
    for (const Write *write = slot->writes; write; write = write->next) {
        if (write == reset || write->spot.phase <= PHASE_INIT)
            continue;
        if (write->spot.tree != reset->spot.tree ||
            !node_is_like(write->spot.tree, write->spot.node, reset->spot.node))
            return false;
        if (!is_seen_too_briefly(survey, slot, write) &&
            !is_never_seen(slot, &reset->spot, &write->spot))
            return false;
        lost = lost ? lost : write;
    }
    if (!lost)
        return false;
    const NodeSite *spot = &reset->spot;
    hint_begin(survey, spot->tree, spot->node,
               "'%s' is set back to %s in every frame, so the change on line %s is lost",
               node_text(spot->tree, spot->node).text, node_text(spot->tree, reset->value).text,
               hint_line(spot, &lost->spot).text);
    hint_send_set_once(survey, slot, reset);
    return true;
}

/* start = time() in every frame, and then time() - start. A frame has one time throughout.
 * Code that only reports the difference is timing its own work, and needs other advice. */
static bool check_stopwatch(Survey *survey, const Slot *slot)
{
    const Write *reset = slot->last_write;
    const NodeSite *spot = &reset->spot, *read = &slot->read;
    if (!survey_calls(survey, reset->value, " time t ") || !spot_is_in_every_frame(spot) ||
        slot->reads != 1 || slot->is_field || read->function != spot->function ||
        read->node->start < spot->node->start || read->parent->kind != N_BINARY ||
        read->parent->op != T_MINUS || !survey_calls(survey, read->parent->lhs, " time t ") ||
        survey_uses(survey, " flip ") || (slot->local && slot->drawn.node) || slot->feeds > 0)
        return false;
    hint_begin(survey, spot->tree, spot->node,
               "'%s' is set to the time in every frame, so %s is always 0",
               node_text(spot->tree, spot->node).text, node_text(read->tree, read->parent).text);
    hint_send_set_once(survey, slot, reset);
    return true;
}

bool logic_check_lasting(Survey *survey, const Slot *slot)
{
    return check_flag(survey, slot) || check_stopwatch(survey, slot);
}

static bool is_clearing(const Node *node, const Survey *survey)
{
    for (; node; node = node->next)
        if (survey_calls(survey, node, " cls "))
            return true;
    return false;
}

void logic_check_brief_text(Survey *survey, const NodeSite *call)
{
    if (!survey->is_short || call->phase != PHASE_DRAW ||
        !survey_calls(survey, call->node, " print ") || !is_under_press(survey, call) ||
        !is_clearing(call->function->body->statements, survey) ||
        survey_uses(survey, " flip stop ") || !survey->is_plain)
        return;
    hint_begin(survey, call->tree, call->node,
               "btnp() is true for only one frame, so this text is gone before anyone can read it");
    hint_send(survey, "Set a variable to true at the press, and print while that is true.");
}
