/* Loops that never start or never end, and places that a list does not have. */
#include "lang/diagnose/survey.h"

static bool may_leave(const Node *node, void *survey)
{
    return node_leaves(node, NULL) || node->kind == N_METHOD ||
           (node->kind == N_CALL && !survey_built_in(survey, node)) ||
           survey_calls(survey, node,
                        " flip yield stop run load extcmd assert foreach coresume require ");
}

typedef struct {
    Survey *survey;
    const NodeSite *loop;
    bool reads_button;
} Waiting;

/* In a .p8 cart, asking for a button again and again lets frames pass. */
static bool may_change(const Node *node, void *user)
{
    Waiting *waiting = user;
    const NodeSite *loop = waiting->loop;
    if (node->kind == N_CALL) {
        waiting->reads_button = true;
        return loop->tree->dialect == DIALECT_PICO8 ||
               !survey_calls(waiting->survey, node, " btn btnp ");
    }
    if (node->kind == N_NAME)
        for (const Write *write = survey_slot(waiting->survey, node)->writes; write;
             write = write->next)
            if (write->spot.node->start > loop->node->start &&
                write->spot.node->start < loop->node->end)
                return true;
    return node->kind == N_FIELD || node->kind == N_INDEX || node->kind == N_METHOD ||
           (node->kind == N_UNARY && node->op >= T_HASH) || node->op == T_PERCENT;
}

static void check_endless(Survey *survey, const NodeSite *loop)
{
    const Node *node = loop->node;
    Node *cond = node->kind == N_WHILE ? node->cond : node->until;
    Waiting waiting = {survey, loop, false};
    bool is_forever = cond->kind == (node->kind == N_WHILE ? N_TRUE : N_FALSE);
    if (!survey->is_short || survey->has_metatables ||
        (loop->phase < PHASE_UPDATE && !node_is_comparison(cond)) ||
        tree_find((Node *)node, may_leave, survey) || tree_find(cond, may_change, &waiting))
        return;
    if (waiting.reads_button) {
        hint_begin(survey, loop->tree, cond,
                   "the buttons change only between frames, so this loop can freeze the game");
        hint_send(survey,
                  "_update is already called in every frame. Use 'if' in place of the loop.");
    } else if (is_forever && loop->phase != PHASE_OTHER) {
        hint_begin(survey, loop->tree, cond, "this loop never ends, so the frame is never shown");
        hint_send(survey,
                  "_update and _draw are already called in every frame: take the loop out.");
    } else if (cond->kind >= N_NAME) {
        hint_begin(survey, loop->tree, cond,
                   "nothing in this loop changes its condition, so once it repeats it never ends");
        hint_send(survey,
                  "Change that value inside the loop, or use 'if' to test it once a frame.");
    }
}

/* Whether the node names a list whose items only ever come from { } and add(). */
static bool is_plain_list(const Survey *survey, const Node *node)
{
    const Slot *slot = survey_slot(survey, node);
    if (!slot || !survey->is_short || survey->stores_item_0 || survey->has_metatables ||
        slot->has_items || value_kinds(survey, node) != KIND_TABLE)
        return false;
    bool has_content = survey_uses(survey, " add ");
    for (const Write *write = slot->writes; write; write = write->next) {
        if (write->value->kind != N_TABLE)
            return false;
        for (const Node *item = write->value->items; item; item = item->next, has_content = true)
            if (item->kind == N_PAIR)
                return false;
    }
    return has_content;
}

static bool starts_at_0(const Survey *survey, const NodeSite *index)
{
    const Write *write = survey_only_write(survey, survey_slot(survey, index->node->key));
    double first;
    return write && write->spot.parent->kind == N_FOR && index->parent->kind != N_CLAUSE &&
           write->spot.parent->bounds->kind == N_NUMBER &&
           value_number(survey, index->tree, write->spot.parent->bounds, &first) && first == 0;
}

/* A list that nothing is given, and in which nothing is stored, keeps the size that it began with.
 */
static bool check_past_end(Survey *survey, const NodeSite *index, double place)
{
    const Node *list = index->node->object;
    const Slot *slot = survey_slot(survey, list);
    if (!is_plain_list(survey, list) || slot->handed_on > 0 || !survey_only_write(survey, slot))
        return false;
    const Node *items = slot->writes->value->items;
    int count = node_count(items);
    if (count == 0 || place <= count || node_is_multiple(node_at(items, count - 1)) ||
        index->parent->kind != N_CALL)
        return false;
    hint_begin(survey, index->tree, index->node, "'%s' ends at item %d, so '%s' is nil",
               node_text(index->tree, list).text, count, node_text(index->tree, index->node).text);
    hint_send(survey, "Ask for an item from 1 to %d, or put more in the list.", count);
    return true;
}

static bool check_letter(Survey *survey, const NodeSite *index, double place)
{
    const Node *node = index->node;
    if (!survey->is_short || survey->has_metatables || place != 0 ||
        value_kinds(survey, node->object) != KIND_STRING)
        return false;
    hint_begin(survey, index->tree, node, "letters count from 1, so '%s' is nil",
               node_text(index->tree, node).text);
    hint_send(survey, "The first letter is sub(%s, 1, 1).",
              node_text(index->tree, node->object).text);
    return true;
}

void logic_check_item(Survey *survey, const NodeSite *index)
{
    const Tree *tree = index->tree;
    const Node *node = index->node, *key = node->key;
    double place = 1;
    bool is_fixed = value_number(survey, tree, key, &place);
    bool is_random = survey_calls(survey, key, " rnd ");
    bool is_rounded =
        survey_calls(survey, key, " flr ") && survey_calls(survey, key->arguments, " rnd ");
    /* Where a missing item would stop the cart, the error says more than a hint can. */
    bool fails = (is_fixed || starts_at_0(survey, index)) && !survey->request->is_thorough &&
                 index->parent->kind != N_CALL && index->parent->kind < N_BLOCK;
    if (fails || (is_fixed && check_letter(survey, index, place)) ||
        (is_fixed && check_past_end(survey, index, place)) ||
        !((is_fixed && place <= 0) || is_random || is_rounded || starts_at_0(survey, index)) ||
        !is_plain_list(survey, node->object) ||
        (index->parent->kind == N_BINARY && index->parent->op < T_PLUS))
        return;
    Phrase list = node_text(tree, node->object);
    if (is_random || is_rounded) {
        hint_begin(
            survey, tree, key,
            "lists count from 1 in whole numbers, so this can ask for an item that is not there");
        hint_send(survey, "To pick any item, write: rnd(%s)", list.text);
    } else if (!is_fixed) {
        hint_begin(survey, tree, node,
                   "lists count from 1, but '%s' starts at 0, where '%s' has nothing",
                   node_text(tree, key).text, list.text);
        hint_send(survey, "Write the loop as: for %s = 1, #%s do", node_text(tree, key).text,
                  list.text);
    } else {
        hint_begin(survey, tree, node, "lists count from 1, so '%s' is nil",
                   node_text(tree, node).text);
        hint_send(survey, "The first item is %s[1], and the last is %s[#%s].", list.text, list.text,
                  list.text);
    }
}

static void check_bounds(Survey *survey, const NodeSite *loop)
{
    const Node *first = loop->node->bounds, *last = first->next;
    double from, to;
    if (last->next || last->kind != N_NUMBER || !value_number(survey, loop->tree, last, &to))
        return;
    bool from_length = first->kind == N_UNARY && first->op == T_HASH && to == 1 && survey->is_short;
    if (from_length)
        hint_begin(survey, loop->tree, first,
                   "a 'for' counts up, so this one does not run if there are two items or more");
    else if (first->kind == N_NUMBER && value_number(survey, loop->tree, first, &from) && from > to)
        hint_begin(survey, loop->tree, first, "a 'for' counts up, so from %g to %g it never runs",
                   from, to);
    else
        return;
    hint_send(survey, "To count down, add a step of -1: for %s = %s, %g, -1 do",
              node_text(loop->tree, loop->node->targets).text, node_text(loop->tree, first).text,
              to);
}

void logic_check_loop(Survey *survey, const NodeSite *loop)
{
    if (loop->node->kind == N_FOR)
        check_bounds(survey, loop);
    else
        check_endless(survey, loop);
}
