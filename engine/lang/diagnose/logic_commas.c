/* A comma that was meant as a decimal point, as much of the world writes it. */
#include <string.h>

#include "lang/diagnose/survey.h"

bool node_ends_like_decimal(const Tree *tree, const Node *whole)
{
    const Node *part = whole->next;
    const char *text = tree->source->text.data;
    return part && part->kind == N_NUMBER && part->start == whole->end + 1 &&
           text[whole->end - 1] >= '0' && text[whole->end - 1] <= '9';
}

static void send_decimal(Survey *survey, const char *name, const char *first, const char *second)
{
    if (strcmp(second, "000") == 0)
        hint_send(survey, "Write a large number without commas, as in 1000.");
    else
        hint_send(survey, "Write a decimal with a point: %s = %s.%s", name, first, second);
}

static void check_assignment(Survey *survey, const Tree *tree, const Node *node)
{
    const Node *whole = node->values, *part = whole ? whole->next : NULL;
    if (node->targets->next || !part || part->kind != N_NUMBER)
        return;
    Phrase name = node_text(tree, node->targets), first = node_text(tree, whole),
           second = node_text(tree, part);
    hint_begin(survey, tree, part,
               "a comma separates two values, so '%s' gets %s and the %s is dropped", name.text,
               first.text, second.text);
    if (node_ends_like_decimal(tree, whole) && (!part->next || strcmp(second.text, "000") == 0))
        send_decimal(survey, name.text, first.text, second.text);
    else
        hint_send(survey, "To keep several values, make a list: %s = {%s, %s}", name.text,
                  first.text, second.text);
}

/* {speed = 1,5}. A table with any other unnamed item is also a list, and may mean it. */
static void check_table(Survey *survey, const Tree *tree, const Node *table)
{
    const Node *found = NULL;
    for (const Node *item = table->items; item; item = item->next) {
        if (item->kind != N_PAIR || item->pair_key)
            return;
        if (node_ends_like_decimal(tree, item)) {
            found = found ? found : item;
            item = item->next;
        }
    }
    if (!found)
        return;
    Phrase name = phrase_of_name(found->name->text, tree->dialect),
           first = node_text(tree, found->value), second = node_text(tree, found->next);
    hint_begin(survey, tree, found->next,
               "a comma separates two values, so '%s' gets %s and the %s is an item of its own",
               name.text, first.text, second.text);
    send_decimal(survey, name.text, first.text, second.text);
}

void logic_check_commas(Survey *survey, const NodeSite *spot)
{
    if (survey->is_short)
        (spot->node->kind == N_TABLE ? check_table : check_assignment)(survey, spot->tree,
                                                                       spot->node);
}
