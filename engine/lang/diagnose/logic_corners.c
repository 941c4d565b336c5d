/* A box that is given a width and a height, as in most other tools, in place of its far corner. */
#include <string.h>

#include "lang/diagnose/survey.h"

enum { SIDE = 128, LARGEST_SIZE = 40 };

/* What one axis of the call suggests. */
typedef enum { IS_CORNER, MAY_BE_SIZE, IS_SIZE } Reading;

/* Whether the name is one of these words, or ends in one after an underscore. */
static bool is_called(const Node *node, const char *words)
{
    const char *name = node_last_name(node), *last = name ? strrchr(name, '_') : NULL;
    return name && spelling_is_among(last ? last + 1 : name, words);
}

/* Whether it is a variable for a thing's place along this axis, and no loop's counter. */
static bool is_place(const Survey *survey, const Node *node, int axis)
{
    const Slot *slot = survey_slot(survey, node);
    return slot && slot->writes && slot->writes->spot.parent->kind != N_FOR &&
           strchr(slot->name, axis ? 'y' : 'x');
}

static Reading read_axis(const Survey *survey, const NodeSite *call, int axis)
{
    const Node *near = node_at(call->node->arguments, axis), *far = node_at(near, 2);
    double start, size;
    bool has_start = value_number(survey, call->tree, near, &start);
    bool has_size = value_number(survey, call->tree, far, &size);
    bool is_placed = has_start ? has_size && start > size : is_place(survey, near, axis);
    if (is_called(far, axis ? " h height size " : " w width size "))
        return is_placed ? IS_SIZE : MAY_BE_SIZE;
    if (!has_size || size < 2)
        return IS_CORNER;
    if (is_placed && size <= LARGEST_SIZE)
        return IS_SIZE;
    return has_start && start + size == SIDE ? MAY_BE_SIZE : IS_CORNER;
}

void logic_check_corners(Survey *survey, const NodeSite *call)
{
    const Node *x = call->node->arguments;
    if (!survey->is_short || node_count(x) < 4 ||
        !survey_calls(survey, call->node, " rect rectfill oval ovalfill "))
        return;
    Reading across = read_axis(survey, call, 0), down = read_axis(survey, call, 1);
    if (across == IS_CORNER || down == IS_CORNER || (across == MAY_BE_SIZE && down == MAY_BE_SIZE))
        return;
    Phrase left = node_text(call->tree, x), top = node_text(call->tree, x->next),
           width = node_text(call->tree, node_at(x, 2)),
           height = node_text(call->tree, node_at(x, 3));
    hint_begin(survey, call->tree, node_at(x, 2),
               "%s() takes two corners and no size, so this reaches to the point %s, %s",
               survey_built_in(survey, call->node)->name, width.text, height.text);
    hint_send(survey, "For that width and height, write the far corner as: %s + %s, %s + %s",
              left.text, width.text, top.text, height.text);
}
