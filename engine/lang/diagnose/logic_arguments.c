/* Built-ins that are given the wrong kind or number of values. They take those without a word. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lang/colour_names.h"
#include "lang/diagnose/survey.h"

typedef struct {
    Survey *survey;
    const Tree *tree;
    const Node *node;
    const Slot *called;
    int count;
    Phrase form; /* such as circ(x, y, [radius], [colour]) */
} Call;

static const char *form_of(Call *call)
{
    Buffer text = {0};
    call_signature(call->called->call, &text);
    snprintf(call->form.text, sizeof call->form.text, "%.*s",
             (int)strcspn(buffer_text(&text), ")") + 1, buffer_text(&text));
    buffer_free(&text);
    return call->form.text;
}

static bool is_call_to(const Call *call, const char *names)
{
    return spelling_is_among(call->called->name, names);
}

static void hint_text_for_number(Call *call, const Node *argument, CallField field, Span text)
{
    Survey *survey = call->survey;
    int size = min_int((int)text.size, 30), colour = colour_named(text);
    if (span_is(field.name, "colour") || span_is(field.name, "color")) {
        hint_begin(survey, call->tree, argument,
                   "colours are numbers, so \"%.*s\" counts as 0, which is black", size, text.at);
        if (colour >= 0)
            hint_send(survey, "Write %d, which is %.*s. 'kabe help colours' shows all 16.", colour,
                      size, text.at);
        else
            hint_send(survey, "Use a number from 0 to 15. 'kabe help colours' shows them.");
        return;
    }
    hint_begin(survey, call->tree, argument,
               "%s() needs a number for '%.*s', so the text \"%.*s\" counts as 0",
               call->called->name, (int)field.name.size, field.name.at, size, text.at);
    if (span_is(field.name, "sprite") || span_is(field.name, "sound") ||
        span_is(field.name, "pattern"))
        hint_send(survey,
                  "Sprites and sounds have no names. Use the number that the editor shows.");
    else if (text.size < WORD_SIZE && tree_find_name(call->tree, text.at, text.size))
        hint_send(survey, "To use the variable, take off the quotes: %.*s", size, text.at);
    else
        hint_send(survey, "Its values go in this order: %s", form_of(call));
}

/* Returns whether it gave a hint. */
static bool check_number(Call *call, const Node *argument, CallField field)
{
    Survey *survey = call->survey;
    unsigned kinds = value_kinds(survey, argument);
    Span text;
    Fix number;
    if (kinds == KIND_STRING && value_text(survey, call->tree, argument, &text) && text.size &&
        !fix_parse(text.at, text.size, &number) && !is_call_to(call, " btn btnp fillp ")) {
        hint_text_for_number(call, argument, field, text);
    } else if (kinds == KIND_TABLE) {
        Phrase name = node_text(call->tree, argument);
        hint_begin(survey, call->tree, argument,
                   "%s() needs a number for '%.*s', so the table '%s' counts as 0",
                   call->called->name, (int)field.name.size, field.name.at, name.text);
        hint_send(survey, "Give it one number for each part: %s", form_of(call));
    } else if ((argument->kind == N_TRUE || argument->kind == N_FALSE) && call->called->draws &&
               survey->is_short) {
        hint_begin(survey, call->tree, argument,
                   "%s() needs a number for '%.*s', not true or false", call->called->name,
                   (int)field.name.size, field.name.at);
        hint_send(survey, "Its values go in this order: %s", form_of(call));
    } else {
        return false;
    }
    return true;
}

static bool check_uncalled(Call *call, const Node *argument)
{
    if (value_kinds(call->survey, argument) != KIND_FUNCTION || argument->kind != N_NAME)
        return false;
    Phrase name = node_text(call->tree, argument);
    hint_begin(call->survey, call->tree, argument,
               "'%s' is a function, and %s() is given the function itself, not its answer",
               name.text, call->called->name);
    if (survey_slot(call->survey, argument)->writes)
        hint_send(call->survey, "Call it, with brackets: %s()", name.text);
    else
        hint_send(call->survey,
                  "Call it, with brackets: %s(). If you meant a variable, give it a value first.",
                  name.text);
    return true;
}

/* With a fill pattern, a larger number holds two colours. */
static bool check_colour(Call *call, const Node *argument)
{
    Survey *survey = call->survey;
    double colour;
    if (!(call->called->draws || is_call_to(call, " cls ")) || !survey->is_short ||
        !survey->is_plain || survey_uses(survey, " fillp ") ||
        !value_number(survey, call->tree, argument, &colour) || colour < NAMED_COLOURS ||
        argument->next || (is_call_to(call, " print ") && call->count < 4))
        return false;
    hint_begin(survey, call->tree, argument, "there is no colour %d, so this uses colour %d",
               (int)colour, (int)colour % NAMED_COLOURS);
    hint_send(survey, "Use a number from 0 to 15. 'kabe help colours' shows them.");
    return true;
}

static bool check_list(Call *call, const Node *argument)
{
    unsigned kinds = value_kinds(call->survey, argument);
    if (!argument->next || kinds & ~(unsigned)(KIND_NUMBER | KIND_STRING) ||
        !is_call_to(call, " add del "))
        return false;
    hint_begin(call->survey, call->tree, argument, "%s() needs a list here, and %s is not one",
               call->called->name, node_text(call->tree, argument).text);
    hint_send(call->survey, "Give it the list first, and then the item: %s", form_of(call));
    return true;
}

static bool check_printed_table(Call *call, const Node *argument)
{
    if (value_kinds(call->survey, argument) != KIND_TABLE || call->survey->has_metatables ||
        !call->survey->is_short)
        return false;
    Phrase name = node_text(call->tree, argument);
    hint_begin(call->survey, call->tree, argument,
               "'%s' is a table, and print() does not show what is in it", name.text);
    hint_send(call->survey,
              "Print one part at a time, as in: for item in all(%s) do print(item) end", name.text);
    return true;
}

static bool check_kinds(Call *call)
{
    const char *list = call->called->call->parameters;
    CallField field;
    for (const Node *argument = call->node->arguments; argument && call_take_field(&list, &field);
         argument = argument->next) {
        bool wants_number = span_is(field.type, "number") || span_is(field.type, "integer");
        bool is_printed = call->called->draws && span_is(field.name, "text");
        if (((wants_number || is_printed) && check_uncalled(call, argument)) ||
            (wants_number && check_number(call, argument, field)) ||
            (is_printed && check_printed_table(call, argument)) ||
            (span_is(field.name, "colour") && check_colour(call, argument)) ||
            (span_is(field.name, "list") && check_list(call, argument)))
            return true;
    }
    return false;
}

/* Returns a variable of the cart's that the text has as {name} or as $name, or NULL. */
static const Name *name_in_text(const Tree *tree, Span text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (text.at[i] != '{' && text.at[i] != '$')
            continue;
        const char *start = text.at + i + 1;
        size_t size =
            strspn(start, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
        bool is_whole = text.at[i] == '$' ? size > 1 : start[size] == '}' || start[size] == '.';
        const Name *name = is_whole ? tree_find_name(tree, start, size) : NULL;
        if (name)
            return name;
    }
    return NULL;
}

static bool check_print(Call *call)
{
    const Node *first = call->node->arguments;
    Span text;
    if (!is_call_to(call, " print ") || !first || first->kind != N_STRING ||
        !value_text(call->survey, call->tree, first, &text) || text.size == 0)
        return false;
    const Name *name = name_in_text(call->tree, text);
    const char *percent = memchr(text.at, '%', text.size);
    bool has_format = percent && strchr("dsif", percent[1]);
    if (name && name->kind == T_NAME) {
        hint_begin(call->survey, call->tree, first,
                   "Lua does not put values into text, so this prints the name as it stands");
        hint_send(call->survey, "Join text with two dots, as in: \"%s \" .. %s", name->text,
                  name->text);
    } else if (call->count == 2 && first->next->kind != N_NUMBER && call->survey->is_short &&
               (has_format || strchr(":= ", text.at[text.size - 1]))) {
        Phrase value = node_text(call->tree, first->next);
        hint_begin(call->survey, call->tree, first->next,
                   "print() shows only its first value, and takes '%s' as the colour", value.text);
        hint_send(call->survey, "Join them with two dots: print(\"%.*s\" .. %s)",
                  min_int(has_format ? (int)(percent - text.at) : (int)text.size, 40), text.at,
                  value.text);
    } else {
        return false;
    }
    return true;
}

/* The one argument that runs into the next, in a call whose other commas have spaces; or NULL. */
static const Node *find_decimal_comma(const Call *call)
{
    const Node *found = NULL;
    for (const Node *argument = call->node->arguments; argument->next; argument = argument->next) {
        if (argument->next->start > argument->end + 1)
            continue;
        if (found || !node_ends_like_decimal(call->tree, argument))
            return NULL;
        found = argument;
    }
    return found;
}

static void hint_too_many(Call *call, const Node *extra)
{
    Survey *survey = call->survey;
    const Node *first = call->node->arguments;
    hint_begin(survey, call->tree, extra, "%s() takes no more values, so it ignores '%s'",
               call->called->name, node_text(call->tree, extra).text);
    const Node *whole = extra->next ? NULL : find_decimal_comma(call);
    bool is_range = is_call_to(call, " rnd ");
    if (whole && !is_range) {
        hint_send(survey, "Write a decimal with a point: %s.%s", node_text(call->tree, whole).text,
                  node_text(call->tree, whole->next).text);
    } else if (is_range) {
        Phrase low = node_text(call->tree, first), high = node_text(call->tree, extra);
        hint_send(survey, "For a whole number from %s to %s, write: %s + flr(rnd(%s - %s + 1))",
                  low.text, high.text, low.text, high.text, low.text);
    } else if (node_count(extra) == 2 && strstr(form_of(call), "[colour])")) {
        hint_send(survey,
                  "A colour is one number from 0 to 15, not red, green and blue. 'kabe help "
                  "colours' shows them.");
    } else {
        hint_send(survey, "It is written: %s", form_of(call));
    }
}

static bool check_count(Call *call)
{
    const char *list = call->called->call->parameters;
    const Node *argument = call->node->arguments, *last = node_at(argument, call->count - 1);
    bool is_shape = call->called->draws && !is_call_to(call, " print tline ");
    if (!call->survey->is_short || !(call->called->draws || is_call_to(call, " cls rnd flr ")))
        return false;
    for (CallField field; call_take_field(&list, &field); argument = argument->next) {
        if (argument)
            continue;
        if (field.optional || !is_shape || (last && node_is_multiple(last)))
            return false;
        hint_begin(call->survey, call->tree, call->node,
                   "%s() is given nothing for '%.*s', which then counts as 0", call->called->name,
                   (int)field.name.size, field.name.at);
        hint_send(call->survey, "It is written: %s", form_of(call));
        return true;
    }
    if (argument)
        hint_too_many(call, argument);
    return argument;
}

static void check_button(Call *call)
{
    enum { LAST_BUTTON = 7 };
    const Node *first = call->node->arguments;
    double number;
    if (first->kind == N_BINARY && first->op < T_PLUS && first->lhs->kind == N_NUMBER) {
        hint_begin(call->survey, call->tree, first,
                   "'%s' is one number, so this asks about one button",
                   node_text(call->tree, first).text);
        hint_send(call->survey, "Ask about each in turn: %s(%s) %s %s(%s)", call->called->name,
                  node_text(call->tree, first->lhs).text, token_spelling(first->op),
                  call->called->name, node_text(call->tree, first->rhs).text);
    } else if (value_number(call->survey, call->tree, first, &number) && number > LAST_BUTTON) {
        hint_begin(call->survey, call->tree, first, "there is no button %g, so this is never true",
                   number);
        hint_send(call->survey,
                  "Use 0 for left, 1 for right, 2 for up, 3 for down, 4 for O or 5 for X.");
    }
}

static void check_angle(Call *call)
{
    const Node *first = call->node->arguments;
    double angle;
    if (!value_number(call->survey, call->tree, first, &angle) || angle < 30 ||
        angle != (int)angle || (int)angle % 15 != 0)
        return;
    hint_begin(call->survey, call->tree, first,
               "angles are in turns, not degrees, so %g is the same as 0", angle);
    hint_send(call->survey, "Divide degrees by 360: %s(%s / 360)", call->called->name,
              node_text(call->tree, first).text);
}

/* flr(rnd(1)), for a coin. */
static void check_rounded_chance(Call *call)
{
    const Node *chance = call->node->arguments;
    if (!call->survey->is_short || !survey_calls(call->survey, chance, " rnd ") ||
        (chance->arguments && strcmp(node_text(call->tree, chance->arguments).text, "1") != 0) ||
        node_count(chance->arguments) > 1)
        return;
    hint_begin(call->survey, call->tree, call->node,
               "this is always 0, because %s is always below 1",
               node_text(call->tree, chance).text);
    hint_send(call->survey, "For 0 or 1, write: flr(rnd(2))");
}

static void check_deletion(Call *call)
{
    const Node *list = call->node->arguments;
    const Write *made = survey_only_write(call->survey, survey_slot(call->survey, list));
    const Node *item =
        made && made->value && made->value->kind == N_TABLE ? made->value->items : NULL;
    if (call->count != 2 || list->next->kind != N_NUMBER || !item ||
        (item->kind != N_STRING && item->kind != N_TABLE))
        return;
    Phrase place = node_text(call->tree, list->next);
    hint_begin(call->survey, call->tree, list->next,
               "del() looks for an item that equals %s, not for the item at that place",
               place.text);
    hint_send(call->survey, "To take an item out by its place, write: deli(%s, %s)",
              node_text(call->tree, list).text, place.text);
}

static void hint_answer_lost(Call *call)
{
    const Node *first = call->node->arguments;
    Phrase whole = node_text(call->tree, call->node);
    hint_begin(call->survey, call->tree, call->node,
               "%s() only gives an answer, and nothing here uses it", call->called->name);
    if (is_call_to(call, " btn btnp boxhit "))
        hint_send(call->survey, "Test it, as in: if %s then ... end", whole.text);
    else
        hint_send(call->survey, "Keep it, as in: %s = %s",
                  first && first->kind == N_NAME ? node_text(call->tree, first).text : "n",
                  whole.text);
}

void logic_check_arguments(Survey *survey, const NodeSite *spot)
{
    const Slot *called = survey_built_in(survey, spot->node);
    if (!called || !survey->globals_are_known)
        return;
    Call call = {survey, spot->tree, spot->node, called, node_count(spot->node->arguments), {""}};
    if (check_print(&call) || check_kinds(&call) || check_count(&call) || call.count == 0)
        return;
    if (spot->parent->kind == N_BLOCK && survey->is_short &&
        is_call_to(&call, " flr ceil abs min max mid sqrt sgn sub tostr tonum btn btnp boxhit "))
        hint_answer_lost(&call);
    else if (is_call_to(&call, " btn btnp "))
        check_button(&call);
    else if (is_call_to(&call, " sin cos "))
        check_angle(&call);
    else if (is_call_to(&call, " flr "))
        check_rounded_chance(&call);
    else if (is_call_to(&call, " del "))
        check_deletion(&call);
}
