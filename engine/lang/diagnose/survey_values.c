/* What can be told of an expression's value without running anything. */
#include <stdlib.h>

#include "lang/diagnose/survey.h"

/* How many variables and operators one question may pass through. */
enum { MOST_STEPS = 12 };

static unsigned kinds_within(const Survey *survey, const Node *node, int steps);

static unsigned kinds_of_write(const Survey *survey, const Write *write, int steps)
{
    if (write->spot.parent->kind == N_FOR)
        return KIND_NUMBER;
    return write->value ? kinds_within(survey, write->value, steps) : KIND_ANY;
}

static unsigned kinds_of_slot(const Survey *survey, Slot *slot, int steps)
{
    if (slot->kinds)
        return slot->kinds;
    bool is_known = slot->is_field ? survey->fields_are_known : survey->globals_are_known;
    slot->kinds = KIND_ANY; /* This is the answer for a value that depends on itself. */
    if (!slot->local && !is_known)
        return KIND_ANY;
    if (!slot->writes)
        return slot->kinds = slot->call && slot->name[0] != '_' ? KIND_FUNCTION : KIND_ANY;
    unsigned kinds = 0;
    if (!slot->local && !slot->is_field && !slot->is_set_at_start)
        kinds = slot->call ? KIND_FUNCTION : KIND_NIL;
    for (const Write *write = slot->writes; write; write = write->next)
        kinds |= kinds_of_write(survey, write, steps);
    return slot->kinds = kinds;
}

/* Whether the field is one that its table was made with. */
static bool is_made_with(const Survey *survey, const Node *field)
{
    enum { MOST_ITEMS = 50 };
    const Slot *owner = field->object->kind == N_NAME ? survey_slot(survey, field->object) : NULL;
    const Write *made = survey_only_write(survey, owner);
    if (!made || !made->value || made->value->kind != N_TABLE)
        return false;
    const Node *item = made->value->items;
    for (int i = 0; item && i < MOST_ITEMS; i++, item = item->next)
        if (item->kind == N_PAIR && !item->pair_key && item->name == field->name)
            return true;
    return false;
}

static unsigned kinds_of_call(const Survey *survey, const Node *call, int steps)
{
    if (survey_calls(survey, call,
                     " flr ceil abs sgn min max mid sqrt sin cos atan2 time t mget pget sget dget "
                     "band count "))
        return KIND_NUMBER;
    if (call->arguments && survey_calls(survey, call, " btn btnp "))
        return KIND_BOOLEAN;
    bool takes_number =
        !call->arguments || kinds_within(survey, call->arguments, steps) == KIND_NUMBER;
    return takes_number && survey_calls(survey, call, " rnd ") ? KIND_NUMBER : KIND_ANY;
}

static unsigned kinds_of_operation(const Survey *survey, const Node *node, int steps)
{
    if (node->op == T_NOT || node_is_comparison(node))
        return KIND_BOOLEAN;
    if (node->op == T_AND || node->op == T_OR) {
        unsigned left = kinds_within(survey, node->lhs, steps);
        left &= node->op == T_AND ? KIND_NIL | KIND_BOOLEAN : ~(unsigned)KIND_NIL;
        return left | kinds_within(survey, node->rhs, steps);
    }
    if (survey->has_metatables && node->op != T_HASH)
        return KIND_ANY;
    return node->kind == N_CONCAT || node->op == T_CONCAT ? KIND_STRING : KIND_NUMBER;
}

static unsigned kinds_within(const Survey *survey, const Node *node, int steps)
{
    if (steps-- == 0)
        return KIND_ANY;
    switch (node->kind) {
    case N_NIL: return KIND_NIL;
    case N_TRUE:
    case N_FALSE: return KIND_BOOLEAN;
    case N_NUMBER: return KIND_NUMBER;
    case N_STRING: return KIND_STRING;
    case N_TABLE: return KIND_TABLE;
    case N_FUNCTION: return KIND_FUNCTION;
    case N_PAREN: return kinds_within(survey, node->operand, steps);
    case N_CALL: return kinds_of_call(survey, node, steps);
    case N_NAME: return kinds_of_slot(survey, survey_slot(survey, node), steps);
    case N_FIELD:
        return kinds_of_slot(survey, survey_slot(survey, node), steps) |
               (is_made_with(survey, node) ? 0 : KIND_NIL);
    case N_UNARY:
    case N_BINARY:
    case N_COMPOUND:
    case N_CONCAT: return kinds_of_operation(survey, node, steps);
    default: return KIND_ANY;
    }
}

unsigned value_kinds(const Survey *survey, const Node *node)
{
    return kinds_within(survey, node, MOST_STEPS);
}

/* Follows names that are set only once, to the expression that they were given. */
static const Node *origin_of(const Survey *survey, const Tree **tree, const Node *node)
{
    for (int steps = 0; node && steps < MOST_STEPS; steps++) {
        node = node_without_brackets(node);
        if (node->kind != N_NAME && node->kind != N_FIELD)
            return node;
        const Write *write = survey_only_write(survey, survey_slot(survey, node));
        if (!write || write->is_step)
            return NULL;
        *tree = write->spot.tree;
        node = write->value;
    }
    return NULL;
}

static double literal_number(const Tree *tree, const Node *node)
{
    const char *text = tree->source->text.data + node->start;
    if (tree->dialect == DIALECT_PICO8 || (uint8_t)*text >= 0x80)
        return fix_to_double(node->number);
    return strtod(text, NULL);
}

static bool number_within(const Survey *survey, const Tree *tree, const Node *node, double *number,
                          int steps)
{
    double left = 0, right = 0;
    if (steps == 0 || !(node = origin_of(survey, &tree, node)))
        return false;
    if (node->kind == N_NUMBER) {
        *number = literal_number(tree, node);
    } else if ((node->kind != N_UNARY && node->kind != N_BINARY) ||
               (node->op != T_MINUS && node->op != T_PLUS && node->op != T_STAR) ||
               !number_within(survey, tree, node->lhs, &left, steps - 1) ||
               (node->rhs && !number_within(survey, tree, node->rhs, &right, steps - 1))) {
        return false;
    } else if (node->op == T_MINUS) {
        *number = node->rhs ? left - right : -left;
    } else {
        *number = node->op == T_PLUS ? left + right : left * right;
    }
    /* Beyond this range, the two dialects differ. */
    return *number > -32768 && *number < 32768;
}

bool value_number(const Survey *survey, const Tree *tree, const Node *node, double *number)
{
    return number_within(survey, tree, node, number, MOST_STEPS / 3);
}

bool value_text(const Survey *survey, const Tree *tree, const Node *node, Span *text)
{
    node = origin_of(survey, &tree, node);
    if (!node || node->kind != N_STRING || tree->source->text.data[node->start] == '[')
        return false;
    *text = (Span){tree->source->text.data + node->start + 1, node->end - node->start - 2};
    return true;
}
