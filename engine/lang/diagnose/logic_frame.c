/* Follows the cart from its first line through one frame, to see which drawings reach the end. */
#include <string.h>

#include "lang/diagnose/survey.h"

enum { UNKNOWN_COLOUR = -1, MOST_DEPTH = 30, LAST_PIXEL = 127, MOST_SHAPES = 16 };

/* A drawing whose place never changes. */
typedef struct {
    NodeSite spot;
    Reach reach;
    bool is_filled, is_round;
} Shape;

typedef struct {
    Survey *survey;
    NodeSite place; /* the callback's own statement that is being followed */
    const Tree *tree;
    int calls_deep, depth, loops_deep;
    int shared_deep;  /* how many of the functions being followed are also called elsewhere */
    NodeSite pending; /* the first drawing that a clearing here is sure to come after */
    int background;   /* the colour of the last thing drawn, if that is known and filled */
    int pen;          /* the colour that color() has just chosen, if that is known */
    Shape ground;     /* that thing; it has no node if it is the whole screen */
    int screen;       /* the colour of the screen outside `inked`, if that is known */
    Reach inked[MOST_SHAPES];
    int inked_count, clearings;
    Shape shapes[MOST_SHAPES];
    int shape_count, first_sure; /* what is drawn here is sure to follow those from first_sure on */
    bool has_hinted;
    bool may_clear; /* something in a frame may cover the last one */
    NodeSite mover; /* the first drawing that changes from frame to frame */
} Frame;

static bool number_at(const Frame *frame, const Node *call, int place, double *number)
{
    return value_number(frame->survey, frame->tree, node_at(call->arguments, place), number);
}

static int colour_of(const Frame *frame, const Node *call)
{
    const char *list = survey_built_in(frame->survey, call)->call->parameters;
    double colour;
    int place = 0;
    for (CallField field; call_take_field(&list, &field); place++)
        if (span_is(field.name, "colour") && number_at(frame, call, place, &colour))
            return colour >= 0 && colour < 16 ? (int)colour : UNKNOWN_COLOUR;
    return UNKNOWN_COLOUR;
}

/* Whether the call could be given a colour, and is not. */
static bool takes_pen(const Survey *survey, const Node *call)
{
    int count = node_count(call->arguments);
    if (count == 0 || node_is_multiple(node_at(call->arguments, count - 1)))
        return false;
    return (count == 3 && survey_calls(survey, call, " print circ circfill ")) ||
           (count == 1 && survey_calls(survey, call, " print ")) ||
           (count == 4 && survey_calls(survey, call, " rect rectfill oval ovalfill line "));
}

static bool fills_screen(const Frame *frame, const Node *call)
{
    double corners[4];
    for (int i = 0; i < 4; i++)
        if (!number_at(frame, call, i, &corners[i]) ||
            (i < 2 ? corners[i] > 0 : corners[i] < LAST_PIXEL))
            return false;
    return survey_calls(frame->survey, call, " rectfill ") &&
           !survey_uses(frame->survey, " camera clip fillp ");
}

static void hint_wiped(Frame *frame, const NodeSite *clearing, bool is_cls)
{
    Survey *survey = frame->survey;
    const NodeSite *drawing = &frame->pending;
    if (drawing->phase != clearing->phase) {
        Phrase line = hint_line(drawing, clearing);
        if (drawing->phase == PHASE_UPDATE)
            hint_begin(
                survey, drawing->tree, drawing->node,
                "this draws in _update, and _draw clears the screen on line %s before anyone "
                "sees it",
                line.text);
        else
            hint_begin(survey, drawing->tree, drawing->node,
                       "this draws only once, and line %s clears the screen before anyone sees it",
                       line.text);
        hint_send(survey, "Move the drawing into _draw, after cls().");
    } else if (is_cls) {
        hint_begin(survey, clearing->tree, clearing->node,
                   "cls() comes after the drawing on line %s, and wipes it before anyone sees it",
                   hint_line(clearing, drawing).text);
        hint_send(survey, "Clear the screen first: move cls() above the drawing.");
    } else {
        hint_begin(survey, clearing->tree, clearing->node,
                   "this fills the whole screen, and covers what was drawn on line %s",
                   hint_line(clearing, drawing).text);
        hint_send(survey, "Later drawing goes on top, so draw the background first.");
    }
    frame->has_hinted = true;
}

static bool is_changing(const Node *node, void *user)
{
    if (survey_calls(user, node, " time t "))
        return true;
    const Slot *slot = node->kind == N_METHOD ? NULL : survey_slot(user, node);
    if (!slot || (slot->local && slot->writes->spot.phase != PHASE_TOP))
        return false;
    for (const Write *write = slot->writes; write; write = write->next)
        if (write->is_step && write->spot.phase > PHASE_INIT)
            return true;
    return false;
}

/* Whether the far corner is written as the near one plus a little. */
static bool is_small_rectangle(const Frame *frame, const Node *call)
{
    enum { SMALL = 64 };
    for (int axis = 0; axis < 2; axis++) {
        const Node *far = node_at(call->arguments, 2 + axis);
        double near, size;
        if (number_at(frame, call, axis, &near) && number_at(frame, call, 2 + axis, &size) &&
            size - near < SMALL && near - size < SMALL)
            return true;
        if (far && far->kind == N_BINARY && far->op == T_PLUS &&
            value_number(frame->survey, frame->tree, far->rhs, &size) && size < SMALL)
            return true;
    }
    return false;
}

/* Points and lines that stay are as likely a painting as a mistake. */
static void note_smear(Frame *frame, const NodeSite *spot, bool in_loop)
{
    Survey *survey = frame->survey;
    const Node *call = spot->node;
    bool is_filled = survey_calls(survey, call, " rectfill rrectfill ovalfill ");
    frame->may_clear |=
        survey_calls(survey, call, " map mapdraw tline sspr ") || colour_of(frame, call) == 0 ||
        (is_filled && !is_small_rectangle(frame, call)) ||
        (in_loop && survey_calls(survey, call, " pset line ")) || frame->loops_deep > 1;
    bool scrolls = survey_calls(survey, call, " print ") && node_count(call->arguments) < 3;
    if (!frame->mover.node && !scrolls && !survey_calls(survey, call, " pset line ") &&
        tree_find((Node *)call, is_changing, survey))
        frame->mover = *spot;
}

static bool covers(const Shape *top, const Shape *under)
{
    double radius = (top->reach.high[0] - top->reach.low[0]) / 2, distance_squared = 0;
    for (int axis = 0; axis < 2; axis++) {
        double before = under->reach.low[axis] - top->reach.low[axis];
        double after = top->reach.high[axis] - under->reach.high[axis];
        if (!under->reach.is_known[axis] || !top->reach.is_known[axis] || before < 0 || after < 0)
            return false;
        double farthest = radius - (before < after ? before : after);
        distance_squared += farthest * farthest;
    }
    /* A circle inside another with the same centre has no corners to stick out. */
    bool is_concentric =
        under->is_round &&
        under->reach.low[0] + under->reach.high[0] == top->reach.low[0] + top->reach.high[0] &&
        under->reach.low[1] + under->reach.high[1] == top->reach.low[1] + top->reach.high[1];
    return top->is_filled &&
           (!top->is_round || is_concentric || distance_squared <= radius * radius);
}

static bool are_apart(const Reach *a, const Reach *b)
{
    for (int axis = 0; axis < 2; axis++)
        if (a->is_known[axis] && b->is_known[axis] &&
            (a->high[axis] + 1 < b->low[axis] || b->high[axis] + 1 < a->low[axis]))
            return true;
    return false;
}

static bool is_on_bare_screen(const Frame *frame, const Shape *shape)
{
    for (int i = 0; i < frame->inked_count; i++)
        if (!are_apart(&frame->inked[i], &shape->reach))
            return false;
    return true;
}

static void check_colour(Frame *frame, const Shape *shape, int colour)
{
    Survey *survey = frame->survey;
    const NodeSite *spot = &shape->spot;
    if (colour == UNKNOWN_COLOUR || frame->shared_deep > 0 ||
        survey_uses(survey, " pal fillp clip "))
        return;
    if (colour == frame->screen && is_on_bare_screen(frame, shape))
        hint_begin(survey, spot->tree, spot->node,
                   "this is drawn in colour %d on a screen of colour %d, so nobody can see it",
                   colour, colour);
    else if (colour == frame->background && frame->ground.spot.node &&
             covers(&frame->ground, shape))
        hint_begin(survey, spot->tree, spot->node,
                   "this is drawn in colour %d on a shape of colour %d, so nobody can see it",
                   colour, colour);
    else
        return;
    hint_send(survey, "Choose another colour. 'kabe help colours' shows them.");
}

static void check_covering(Frame *frame, const Shape *shape)
{
    for (int i = frame->first_sure; i < frame->shape_count && !frame->has_hinted; i++) {
        const NodeSite *under = &frame->shapes[i].spot;
        if (under->phase != shape->spot.phase || !covers(shape, &frame->shapes[i]))
            continue;
        hint_begin(frame->survey, shape->spot.tree, shape->spot.node,
                   "this covers all that was drawn on line %s, so nobody can see that",
                   hint_line(&shape->spot, under).text);
        hint_send(frame->survey, "Later drawing goes on top, so draw the larger shape first.");
        frame->has_hinted = true;
    }
    if (frame->shape_count < MOST_SHAPES && frame->shared_deep == 0 && shape->reach.is_known[0])
        frame->shapes[frame->shape_count++] = *shape;
}

static void follow_shape(Frame *frame, const NodeSite *spot, int colour, bool in_loop)
{
    Survey *survey = frame->survey;
    Shape shape = {*spot, drawing_reach(survey, spot),
                   survey_calls(survey, spot->node, " rectfill circfill "),
                   survey_calls(survey, spot->node, " circ circfill ")};
    bool stays_put = !survey_uses(survey, " camera clip fillp ");
    if (!in_loop)
        check_colour(frame, &shape, colour);
    if (stays_put)
        check_covering(frame, &shape);
    frame->background = shape.is_filled && stays_put ? colour : UNKNOWN_COLOUR;
    frame->ground = shape;
    if (stays_put && frame->inked_count < MOST_SHAPES)
        frame->inked[frame->inked_count++] = shape.reach;
    else
        frame->screen = UNKNOWN_COLOUR;
}

static void follow_built_in(Frame *frame, const Node *call, bool in_loop)
{
    Survey *survey = frame->survey;
    NodeSite spot = {frame->tree, call, .phase = frame->place.phase};
    bool is_cls = survey_calls(survey, call, " cls ");
    if (survey_calls(survey, call, " color cursor "))
        frame->pen = colour_of(frame, call);
    if (!is_cls && !survey_built_in(survey, call)->draws)
        return;
    int colour = is_cls && !call->arguments ? 0 : colour_of(frame, call);
    if (takes_pen(survey, call))
        colour = frame->pen;
    frame->pen = UNKNOWN_COLOUR;
    if (is_cls || fills_screen(frame, call)) {
        if (frame->pending.node && !frame->has_hinted &&
            (spot.phase >= PHASE_UPDATE || spot.phase == frame->pending.phase))
            hint_wiped(frame, &spot, is_cls);
        frame->pending.node = frame->ground.spot.node = NULL;
        frame->shape_count = frame->first_sure;
        frame->background = frame->screen = colour;
        frame->inked_count = 0;
        frame->clearings++;
        frame->may_clear |= spot.phase >= PHASE_UPDATE;
        return;
    }
    follow_shape(frame, &spot, colour, in_loop);
    if (!frame->pending.node)
        frame->pending = frame->calls_deep > 0 && spot.phase != PHASE_DRAW ? frame->place : spot;
    if (spot.phase >= PHASE_UPDATE)
        note_smear(frame, &spot, in_loop);
}

/* Something unknown may have been drawn. */
static void forget_picture(Frame *frame)
{
    frame->background = frame->screen = UNKNOWN_COLOUR;
}

static void follow_list(Frame *frame, const Node *statements, bool in_loop);

/* Each function is followed once in a phase, which keeps the time linear. */
static void follow_function(Frame *frame, Slot *slot, bool in_loop)
{
    const Write *write = survey_only_write(frame->survey, slot);
    unsigned visit = 1U << frame->place.phase;
    if (!write || !write->value || write->value->kind != N_FUNCTION || slot->visits & visit) {
        forget_picture(frame);
        return;
    }
    const Tree *tree = frame->tree;
    slot->visits |= visit;
    frame->tree = write->spot.tree;
    frame->calls_deep++;
    frame->shared_deep += slot->reads > 1;
    follow_list(frame, write->value->body->statements, in_loop);
    frame->shared_deep -= slot->reads > 1;
    frame->calls_deep--;
    frame->tree = tree;
}

/* These statements may not run, so a clearing among them is not sure to wipe what came before. */
static void follow_branch(Frame *frame, const Node *statements, bool in_loop)
{
    NodeSite pending = frame->pending;
    int background = frame->background, first_sure = frame->first_sure;
    int clearings = frame->clearings;
    const Node *ground = frame->ground.spot.node;
    frame->pending.node = NULL;
    frame->first_sure = frame->shape_count;
    follow_list(frame, statements, in_loop);
    frame->first_sure = first_sure;
    frame->pen = UNKNOWN_COLOUR;
    if (pending.node)
        frame->pending = pending;
    if (frame->background != background || frame->ground.spot.node != ground)
        frame->background = UNKNOWN_COLOUR;
    if (frame->clearings != clearings)
        frame->screen = UNKNOWN_COLOUR;
}

static bool may_draw(const Node *node, void *survey)
{
    return node->kind == N_METHOD ||
           (node->kind == N_CALL && (!survey_built_in(survey, node) ||
                                     survey_calls(survey, node, " foreach coresume print ")));
}

static bool is_drawing(const Node *node, void *survey)
{
    const Slot *called = survey_built_in(survey, node);
    return called && called->draws;
}

static void check_clearing_in_loop(Frame *frame, const Node *loop)
{
    Survey *survey = frame->survey;
    if (loop->kind == N_WHILE || frame->has_hinted || !tree_find(loop->body, is_drawing, survey) ||
        tree_find(loop->body, node_leaves, NULL) || survey_uses(survey, " yield "))
        return;
    for (const Node *node = loop->body->statements; node; node = node->next) {
        if (!survey_calls(survey, node, " cls "))
            continue;
        hint_begin(survey, frame->tree, node,
                   "cls() is inside the loop, so each turn wipes what the last one drew");
        hint_send(survey, "Clear the screen once: move cls() above the loop.");
        frame->has_hinted = true;
        return;
    }
}

static void follow_statement(Frame *frame, const Node *node, bool in_loop)
{
    if (node->kind == N_CALL && survey_built_in(frame->survey, node) &&
        !survey_calls(frame->survey, node, " foreach coresume ")) {
        follow_built_in(frame, node, in_loop);
    } else if (node->kind == N_CALL || node->kind == N_METHOD) {
        follow_function(
            frame, survey_slot(frame->survey, node->kind == N_CALL ? node->callee : node), in_loop);
    } else if (node->kind == N_IF) {
        for (const Node *clause = node->clauses; clause; clause = clause->next)
            follow_branch(frame, clause->body->statements, in_loop);
    } else if (node->kind == N_WHILE || node->kind == N_FOR || node->kind == N_FOR_IN) {
        check_clearing_in_loop(frame, node);
        frame->loops_deep++;
        follow_branch(frame, node->body->statements, true);
        frame->loops_deep--;
    } else if (node->kind >= N_REPEAT || node->kind == N_BLOCK ||
               tree_find((Node *)node, may_draw, frame->survey)) {
        forget_picture(frame);
    }
}

static void follow_list(Frame *frame, const Node *statements, bool in_loop)
{
    if (++frame->depth > MOST_DEPTH)
        forget_picture(frame);
    for (const Node *node = statements; node && frame->depth <= MOST_DEPTH; node = node->next) {
        if (frame->calls_deep == 0) {
            frame->place.tree = frame->tree;
            frame->place.node = node;
        }
        follow_statement(frame, node, in_loop);
        if (node->kind >= N_IF && tree_find((Node *)node, node_leaves, NULL)) {
            follow_branch(frame, node->next, in_loop);
            break;
        }
    }
    frame->depth--;
}

static void follow_callback(Frame *frame, const char *name, Phase phase)
{
    frame->place.phase = phase;
    frame->calls_deep = -1;
    forget_picture(frame);
    follow_function(frame, survey_global(frame->survey, name), false);
}

/* Whether all of the cart's cls() calls run only at its start. */
static bool clears_only_at_start(const Survey *survey)
{
    const Slot *cls = survey_global(survey, "cls");
    return !cls || (cls->reads == 1 && cls->read.phase <= PHASE_INIT);
}

void logic_check_frame(Survey *survey)
{
    /* With these, a picture can be shown or read before the frame is over. */
    if (!survey->is_short || !survey->is_plain || survey->hints_left <= 0 ||
        survey_uses(survey, " flip pget peek peek2 peek4 cstore stop extcmd _draw "))
        return;
    Frame frame = {survey, .tree = survey->request->trees[0], .background = UNKNOWN_COLOUR,
                   .pen = UNKNOWN_COLOUR, .screen = UNKNOWN_COLOUR};
    follow_list(&frame, frame.tree->main->body->statements, false);
    follow_callback(&frame, "_init", PHASE_INIT);
    follow_callback(&frame, survey_global(survey, "_update60") ? "_update60" : "_update",
                    PHASE_UPDATE);
    follow_callback(&frame, "_draw", PHASE_DRAW);
    if (!frame.mover.node || frame.may_clear || !clears_only_at_start(survey))
        return;
    hint_begin(survey, frame.mover.tree, frame.mover.node,
               "nothing clears the screen between frames, so this smears as it changes");
    if (frame.mover.phase == PHASE_DRAW)
        hint_send(survey, "Start _draw with cls().");
    else
        hint_send(survey, "Move the drawing into _draw, and start that with cls().");
}
