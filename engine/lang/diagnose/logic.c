/* Hints about code that runs without an error, but cannot do what its author meant. */
#include <stdio.h>
#include <string.h>

#include "base/paths.h"
#include "lang/diagnose/survey.h"

void hint_begin(Survey *survey, const Tree *tree, const Node *place, const char *format, ...)
{
    KabeMessage *message = &survey->message;
    va_list arguments;
    va_start(arguments, format);
    *message = (KabeMessage){.severity = KABE_HINT};
    vsnprintf(message->text, sizeof message->text, format, arguments);
    va_end(arguments);
    if (survey->hints_left > 0)
        tree_point_at_node(tree, place, message);
}

void hint_send(Survey *survey, const char *format, ...)
{
    const KabeHost *host = survey->request->host;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(survey->message.fix, sizeof survey->message.fix, format, arguments);
    va_end(arguments);
    if (survey->hints_left-- > 0)
        host->notice(host->user, &survey->message);
}

Phrase hint_line(const NodeSite *from, const NodeSite *other)
{
    Place place = source_place(other->tree->source, other->node->start);
    Phrase phrase;
    if (strcmp(place.file, source_place(from->tree->source, from->node->start).file) == 0)
        snprintf(phrase.text, sizeof phrase.text, "%d", place.line);
    else
        snprintf(phrase.text, sizeof phrase.text, "%d (%.200s)", place.line, path_name(place.file));
    return phrase;
}

static void check_spot(Survey *survey, const NodeSite *spot)
{
    int hints_before = survey->hints_left;
    switch (spot->node->kind) {
    case N_CALL:
        logic_check_arguments(survey, spot);
        if (survey->hints_left == hints_before)
            logic_check_corners(survey, spot);
        if (survey->hints_left == hints_before)
            logic_check_seen(survey, spot);
        logic_check_statement(survey, spot);
        break;
    case N_ASSIGN:
    case N_LOCAL: logic_check_statement(survey, spot); break;
    case N_TABLE: logic_check_commas(survey, spot); break;
    case N_INDEX: logic_check_item(survey, spot); break;
    case N_WHILE:
        logic_check_condition(survey, spot);
        logic_check_loop(survey, spot);
        break;
    case N_FOR:
    case N_REPEAT: logic_check_loop(survey, spot); break;
    default: logic_check_condition(survey, spot);
    }
}

void hints_give_on_logic(const HintRequest *request, bool globals_are_known, int most)
{
    Survey survey = {request, .globals_are_known = globals_are_known, .hints_left = most};
    if (most > 0 && survey_make(&survey)) {
        const NodeSite *spots = (const NodeSite *)survey.spots.data;
        for (size_t i = 0; i < survey.spots.size / sizeof *spots && survey.hints_left > 0; i++)
            check_spot(&survey, &spots[i]);
        for (const Slot *slot = survey.slots; slot && survey.hints_left > 0; slot = slot->next)
            logic_check_slot(&survey, slot);
        logic_check_frame(&survey);
    }
    survey_free(&survey);
}
