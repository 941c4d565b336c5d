/* Values that are lost: set back in every frame, hidden by a local, or put under the wrong name. */
#include <string.h>

#include "lang/diagnose/survey.h"

bool spot_is_in_every_frame(const NodeSite *spot)
{
    return (spot->phase == PHASE_UPDATE || spot->phase == PHASE_DRAW) && !spot->is_conditional;
}

/* Whether the spot is in a helper whose only call is made in every frame. */
static bool is_in_frame_helper(const Survey *survey, const NodeSite *spot)
{
    if (spot->phase != PHASE_OTHER || spot->is_conditional)
        return false;
    for (const Slot *slot = survey->slots; slot; slot = slot->next)
        if (slot->write_count == 1 && slot->writes->value == spot->function)
            return slot->reads == 1 && spot_is_in_every_frame(&slot->read) &&
                   slot->read.parent->kind == N_CALL &&
                   !tree_find(spot->function->body, node_leaves, NULL) &&
                   !tree_find(slot->read.function->body, node_leaves, NULL);
    return false;
}

static bool is_emptied(const Write *write)
{
    return write->value && write->value->kind == N_TABLE && !write->value->items &&
           spot_is_in_every_frame(&write->spot);
}

static void check_early_button(Survey *survey, const NodeSite *call)
{
    if (call->phase > PHASE_INIT || call->in_loop || call->parent->kind != N_CLAUSE ||
        !survey->is_short || !survey_calls(survey, call->node, " btn btnp ") ||
        survey_uses(survey, " flip _init _update_buttons run ") ||
        tree_find(call->function->body, node_leaves, NULL))
        return;
    hint_begin(survey, call->tree, call->node,
               "this asks about the button only once, as the cart starts");
    hint_send(survey, "Move the test into _update, which is called in every frame.");
}

static void check_call(Survey *survey, const NodeSite *call)
{
    const Node *node = call->node;
    check_early_button(survey, call);
    logic_check_brief_text(survey, call);
    if (spot_is_in_every_frame(call) && call->parent->kind == N_BLOCK &&
        node->callee->kind == N_NAME && node_is_named(node->callee, "_init") &&
        call->function->body->statements == node) {
        hint_begin(survey, call->tree, node,
                   "this calls _init in every frame, so the game keeps going back to its start");
        hint_send(survey, "Take it out: Kabe calls _init once for you.");
    }
    if (!call->under_button || call->in_loop || !survey_calls(survey, node, " add "))
        return;
    const Slot *list = survey_slot(survey, node->arguments);
    const Write *made = list && !list->local ? list->last_write : NULL;
    if (made && is_emptied(made) && list->read.phase == PHASE_DRAW) {
        hint_begin(survey, made->spot.tree, made->spot.node,
                   "'%s' is emptied in every frame, so what line %s adds to it is lost",
                   node_text(made->spot.tree, made->spot.node).text,
                   hint_line(&made->spot, call).text);
        hint_send(survey, "Make the list once: move this line into _init, or to the top.");
    }
}

/* x=-1 under a button, for a place that starts well away from 0 and is only ever drawn. */
static void check_swapped_minus(Survey *survey, const NodeSite *spot)
{
    enum { LEAST_PLACE = 8 };
    const Node *node = spot->node, *value = node->values;
    const Slot *slot = survey_slot(survey, node->targets);
    double start;
    if (!spot->under_button || !value || !slot || !slot->drawn.node || slot->feeds > 0 ||
        value->kind != N_UNARY || value->op != T_MINUS || value->operand->kind != N_NUMBER ||
        spot->tree->source->text.data[value->start - 1] != '=' ||
        !value_number(survey, slot->writes->spot.tree, slot->writes->value, &start) ||
        start < LEAST_PLACE)
        return;
    Phrase name = node_text(spot->tree, node->targets),
           size = node_text(spot->tree, value->operand);
    hint_begin(survey, spot->tree, node, "this sets '%s' to -%s, and takes nothing away from it",
               name.text, size.text);
    hint_send(survey, "To take away, write the signs the other way round: %s -= %s", name.text,
              size.text);
}

void logic_check_statement(Survey *survey, const NodeSite *spot)
{
    if (spot->node->kind == N_CALL) {
        check_call(survey, spot);
    } else if (survey->is_short) {
        logic_check_commas(survey, spot);
        check_swapped_minus(survey, spot);
    }
}

/* A step that only adjusts this frame's value, as in a layout or a total, is no mistake. */
static bool is_meant_to_last(const Slot *slot, const NodeSite *reset, const NodeSite *step)
{
    const NodeSite *drawn = &slot->drawn;
    if (step->in_loop || step->phase <= PHASE_INIT ||
        (step->phase == PHASE_OTHER && reset->phase == PHASE_DRAW))
        return false;
    if (reset->phase == PHASE_OTHER)
        return drawn->node && (step->under_button || step->phase == PHASE_UPDATE);
    if (drawn->function == step->function && drawn->node->start < step->node->start)
        return slot->reads == 1 && !step->is_conditional;
    return !step->is_conditional || step->under_button ||
           (drawn->node && drawn->phase == PHASE_DRAW && step->phase == PHASE_UPDATE);
}

/* dy = 0, and on the next line dy += 0.2 */
static bool never_builds_up(const Slot *slot, const Write *reset)
{
    const Write *step = reset->next;
    return step && step->is_step && step->value && !step->next && slot->reads == 1 &&
           reset->spot.parent->next == step->spot.parent && step->value->rhs &&
           (step->value->kind == N_COMPOUND || step->value->kind == N_BINARY) &&
           step->value->rhs->kind == N_NUMBER;
}

void hint_send_set_once(Survey *survey, const Slot *slot, const Write *reset)
{
    if (slot->local && slot->writes == reset)
        hint_send(survey,
                  "A local is made afresh in each call. Move this line above the function.");
    else
        hint_send(survey, "Set it once: move this line into _init, or to the top.");
}

static bool check_step_lost(Survey *survey, const Slot *slot)
{
    const Write *reset = NULL, *step = NULL;
    double start;
    for (const Write *write = slot->writes; write && !reset; write = write->next)
        if (!write->is_step && write->value && write->value->kind != N_NAME &&
            value_number(survey, write->spot.tree, write->value, &start) &&
            (spot_is_in_every_frame(&write->spot) || is_in_frame_helper(survey, &write->spot)))
            reset = write;
    if (!reset || (slot->feeds > 0 && !never_builds_up(slot, reset)) ||
        (slot->reads == 0 && (slot->is_field || slot->local)))
        return false;
    for (const Write *write = slot->writes; write; write = write->next) {
        if (write->is_step && !is_meant_to_last(slot, &reset->spot, &write->spot))
            return false;
        step = write->is_step && !step ? write : step;
    }
    if (!step)
        return false;
    const NodeSite *spot = &reset->spot;
    hint_begin(survey, spot->tree, spot->node,
               "'%s' is set back to %g in every frame, so the change on line %s is lost",
               node_text(step->spot.tree, step->spot.node).text, start,
               hint_line(spot, &step->spot).text);
    hint_send_set_once(survey, slot, reset);
    return true;
}

static bool check_reset(Survey *survey, const Slot *slot)
{
    return check_step_lost(survey, slot) || logic_check_lasting(survey, slot);
}

static const Slot *hidden_by(const Survey *survey, const Slot *slot)
{
    if (!slot->local->shadowed)
        return survey_global(survey, slot->name);
    return survey_slot(survey, &(Node){N_NAME, .variable = slot->local->shadowed});
}

static bool reads_slot(const Node *node, void *name)
{
    return node->kind == N_NAME && node->variable->name == name;
}

static bool check_hiding(Survey *survey, const Slot *slot)
{
    const Write *own = slot->writes;
    const Slot *outer = hidden_by(survey, slot);
    if (own->spot.parent->kind != N_LOCAL || own->spot.parent->targets->next || !own->value ||
        !outer || !outer->writes || outer->reads == 0 || !outer->is_set_at_start ||
        (own->spot.phase == PHASE_TOP && !own->spot.is_conditional))
        return false;
    bool never_changes = outer->write_count == 1;
    bool is_changed = own->next || tree_find((Node *)own->value, reads_slot, slot->local->name);
    bool stands_in = never_changes && is_changed && own->spot.phase == PHASE_UPDATE &&
                     outer->drawn.node && !own->spot.in_loop && slot->feeds == 0;
    if (slot->reads > 0 && !stands_in)
        return false;
    Phrase name = node_text(own->spot.tree, own->spot.node);
    Phrase line = hint_line(&own->spot, &outer->writes->spot);
    if (never_changes)
        hint_begin(survey, own->spot.tree, own->spot.node,
                   "this new local hides the '%s' of line %s, which never changes", name.text,
                   line.text);
    else
        hint_begin(survey, own->spot.tree, own->spot.node,
                   "this new local hides the '%s' of line %s, and does not change it", name.text,
                   line.text);
    hint_send(survey, "To change that one, take out the word 'local'.");
    return true;
}

static bool check_parameter(Survey *survey, const Slot *slot)
{
    const Write *change = slot->writes->next;
    NodeKind maker = slot->writes->spot.parent->kind;
    if ((maker != N_FUNCTION && maker != N_FOR_IN) || !change || slot->reads > 0)
        return false;
    Phrase name = node_text(change->spot.tree, change->spot.node);
    if (maker == N_FOR_IN) {
        hint_begin(survey, change->spot.tree, change->spot.node,
                   "'%s' is the loop's own copy of the item, so the list does not change",
                   name.text);
        hint_send(survey, "Change it by its place: for i = 1, #list do list[i] = ... end");
        return true;
    }
    hint_begin(survey, change->spot.tree, change->spot.node,
               "'%s' is this function's own copy, so changing it changes nothing outside",
               name.text);
    hint_send(survey, "Hand it back with 'return %s', or use a global and no parameter.",
              name.text);
    return true;
}

/* Names such as x1 and x2, or left and lefts, differ on purpose. */
static bool is_slip_for(const char *name, const Guess *guess)
{
    size_t size = strlen(name), other = strlen(guess->best);
    size_t shared = (size < other ? size : other) - (size == other);
    return size >= 4 && other >= 4 && guess->cost < 5 && strncmp(name, guess->best, shared) != 0 &&
           !strpbrk(name, "0123456789") && !strpbrk(guess->best, "0123456789");
}

static bool find_slip(const Survey *survey, const Slot *slot, Guess *guess)
{
    *guess = (Guess){.typed = slot->name};
    for (const Slot *other = survey->slots; other; other = other->next)
        if (other->is_field == slot->is_field && other->writes && (other->reads || !slot->writes) &&
            (!other->local || other->writes->spot.phase == PHASE_TOP))
            spelling_offer(guess, other->name, true);
    return is_slip_for(slot->name, guess);
}

static bool is_set_to_plain_value(const Slot *slot)
{
    return slot->writes->value && slot->writes->value->kind < N_NAME;
}

static void check_unread(Survey *survey, const Slot *slot)
{
    const NodeSite *spot = &slot->writes->spot;
    Guess guess;
    if (spot->node->kind == N_PAIR || spot->parent->op == T_FUNCTION || slot->call ||
        (spot->phase <= PHASE_INIT && !is_set_to_plain_value(slot)) || slot->name[0] == '_' ||
        !find_slip(survey, slot, &guess))
        return;
    hint_begin(survey, spot->tree, spot->node, "'%s' is set here, but nothing ever reads it",
               node_text(spot->tree, spot->node).text);
    hint_send(survey, "Check the spelling: did you mean '%s'?",
              phrase_of_name(guess.best, spot->tree->dialect).text);
}

/* list.append(x) and time.sleep(1). A run gives the same advice with its error. */
static bool check_foreign_method(Survey *survey, const Slot *slot)
{
    const NodeSite *spot = &slot->read;
    const char *advice = spelling_foreign_method_advice(slot->name);
    bool is_called = spot->node->kind == N_METHOD ||
                     (spot->parent->kind == N_CALL && spot->parent->callee == spot->node);
    unsigned kinds = value_kinds(survey, spot->node->object) & ~(unsigned)KIND_NIL;
    if (!advice || !is_called || !survey->request->is_thorough ||
        (kinds != KIND_TABLE && kinds != KIND_FUNCTION))
        return false;
    hint_begin(survey, spot->tree, spot->node, "'%s' has no '%s', so this cannot be called",
               node_text(spot->tree, spot->node->object).text, slot->name);
    hint_send(survey, "%s", advice);
    return true;
}

/* Where nil would stop the cart, the error says more than a hint can. */
static void check_unset_field(Survey *survey, const Slot *slot)
{
    const NodeSite *spot = &slot->read;
    const Node *parent = spot->parent;
    bool is_harmless = parent->kind == N_CLAUSE || parent->op == T_NOT || parent->op == T_EQUAL ||
                       parent->op == T_AND || parent->op == T_OR ||
                       (parent->kind == N_CALL && parent->callee != spot->node);
    Guess guess;
    if (spot->node->kind != N_FIELD || !(is_harmless || survey->request->is_thorough) ||
        !(survey_slot(survey, spot->node->object) &&
          survey_slot(survey, spot->node->object)->writes))
        return;
    bool is_length = spelling_is_among(slot->name, " length len ");
    if (!is_length && !find_slip(survey, slot, &guess))
        return;
    hint_begin(survey, spot->tree, spot->node,
               "nothing ever sets a field '%s', so this is always nil",
               phrase_of_name(slot->name, spot->tree->dialect).text);
    if (is_length)
        hint_send(survey, "For the length of a list or a string, write #%s",
                  node_text(spot->tree, spot->node->object).text);
    else
        hint_send(survey, "Check the spelling: did you mean '%s'?",
                  phrase_of_name(guess.best, spot->tree->dialect).text);
}

void logic_check_slot(Survey *survey, const Slot *slot)
{
    bool is_known = slot->is_field ? survey->fields_are_known : survey->globals_are_known;
    if (!is_known || logic_check_function(survey, slot) || !survey->is_short)
        return;
    if (!slot->writes) {
        if (slot->is_field && !check_foreign_method(survey, slot))
            check_unset_field(survey, slot);
    } else if (slot->local) {
        if (!check_hiding(survey, slot) && !check_parameter(survey, slot))
            check_reset(survey, slot);
    } else if (!check_reset(survey, slot) && slot->reads == 0) {
        check_unread(survey, slot);
    }
}
