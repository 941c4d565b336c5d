/* Single calls whose picture nobody can see, or whose sound nobody can hear. */
#include <string.h>

#include "base/layout.h"
#include "lang/diagnose/survey.h"

enum { SIDE = 128, MOST_NUMBERS = 6, SHEET_ROW_BYTES = 64, SPRITES = 256 };
enum { SOUNDS = 64, NOTES = 32 };

typedef struct {
    Survey *survey;
    const NodeSite *spot;
    const char *name;
    int count;
    bool is_known[MOST_NUMBERS];
    double numbers[MOST_NUMBERS];
} Numbers;

/* An argument that is left out has its default. Returns false if it is not known. */
static bool number_at(const Numbers *call, int place, double otherwise, double *number)
{
    *number = place < call->count ? call->numbers[place] : otherwise;
    return place >= call->count || call->is_known[place];
}

/* Only the size of one line of plain letters, or of a number, is known. */
static double text_extent(const Numbers *call, int axis)
{
    enum { LETTER_WIDTH = 4, LETTER_HEIGHT = 5, ANY_SIZE = 1 << 16 };
    const Node *first = call->spot->node->arguments;
    Span text;
    if (!value_text(call->survey, call->spot->tree, first, &text))
        return axis == 1 && value_kinds(call->survey, first) == KIND_NUMBER ? LETTER_HEIGHT - 1
                                                                            : ANY_SIZE;
    for (size_t i = 0; i < text.size; i++)
        if (text.at[i] == '\\' || (uint8_t)text.at[i] >= 0x80)
            return ANY_SIZE;
    if (text.size == 0)
        return ANY_SIZE; /* Such a call only moves the cursor. */
    return axis == 1 ? LETTER_HEIGHT - 1 : (double)text.size * LETTER_WIDTH - 2;
}

/* Finds how far the drawing reaches along x (axis 0) or y (axis 1). */
static bool find_reach(const Numbers *call, int axis, double *low, double *high)
{
    double a, b;
    bool starts_second = spelling_is_among(call->name, " spr print ");
    if (call->count < 2 + starts_second || !number_at(call, starts_second + axis, 0, &a))
        return false;
    if (spelling_is_among(call->name, " circ circfill ") && number_at(call, 2, 4, &b)) {
        *low = a - b;
        *high = a + b;
    } else if (spelling_is_among(call->name, " rect rectfill oval ovalfill line ") &&
               call->count >= 4 && number_at(call, 2 + axis, 0, &b)) {
        *low = a < b ? a : b;
        *high = a < b ? b : a;
    } else if (strcmp(call->name, "spr") == 0 && number_at(call, 3 + axis, 1, &b)) {
        *low = a;
        *high = a + 8 * b - 1;
    } else if (spelling_is_among(call->name, " pset print ")) {
        *low = a;
        *high = a + (starts_second ? text_extent(call, axis) : 0);
    } else {
        return false;
    }
    return true;
}

/* Returns false if the last argument may be several values. */
static bool read_numbers(Survey *survey, const NodeSite *spot, Numbers *call)
{
    *call = (Numbers){survey, spot, survey_built_in(survey, spot->node)->name, .count = 0};
    for (const Node *argument = spot->node->arguments; argument && call->count < MOST_NUMBERS;
         argument = argument->next, call->count++) {
        if (!argument->next && node_is_multiple(argument) &&
            value_kinds(survey, argument) == KIND_ANY)
            return false;
        call->is_known[call->count] =
            value_number(survey, spot->tree, argument, &call->numbers[call->count]);
    }
    return true;
}

Reach drawing_reach(Survey *survey, const NodeSite *call)
{
    Numbers numbers;
    Reach reach = {0};
    bool is_read = read_numbers(survey, call, &numbers);
    for (int axis = 0; axis < 2 && is_read; axis++)
        reach.is_known[axis] = find_reach(&numbers, axis, &reach.low[axis], &reach.high[axis]);
    return reach;
}

/* The camera's place is known if it is never moved, or moved by one plain call for all frames. */
static bool find_camera(const Numbers *call, int axis, double *place)
{
    const Slot *camera = survey_global(call->survey, "camera");
    *place = 0;
    if (!camera || camera->reads == 0)
        return true;
    const NodeSite *use = &camera->read;
    return camera->reads == 1 && !camera->writes && use->parent->kind == N_CALL &&
           use->parent->callee == use->node && !use->is_conditional && use->phase != PHASE_OTHER &&
           call->spot->phase == PHASE_DRAW &&
           value_number(call->survey, use->tree, node_at(use->parent->arguments, axis), place);
}

static bool check_place(const Numbers *call)
{
    for (int axis = 0; axis < 2; axis++) {
        double low, high, camera;
        if (!find_reach(call, axis, &low, &high) || !find_camera(call, axis, &camera) ||
            (low - camera < SIDE && high - camera >= 0))
            continue;
        hint_begin(call->survey, call->spot->tree, call->spot->node,
                   "this is drawn off the screen, where nobody can see it");
        if (camera != 0)
            hint_send(call->survey,
                      "camera() has moved the view, which now shows %s from %g to %g.",
                      axis ? "y" : "x", camera, camera + SIDE - 1);
        else
            hint_send(call->survey,
                      "The screen is 128 pixels each way: keep x and y between 0 and 127.");
        return true;
    }
    return false;
}

/* Whether a cls(), which ends the clipping, may be called after the place. */
static bool may_clear_after(const Survey *survey, const NodeSite *spot)
{
    const Slot *cls = survey_global(survey, "cls");
    return cls && (cls->reads != 1 || cls->read.function != spot->function ||
                   cls->read.node->start > spot->node->start);
}

/* The cart's only clip(), if it is sure to be made before this call, or is this call; or NULL. */
static const NodeSite *only_clip(const Numbers *call)
{
    const Slot *clip = survey_global(call->survey, "clip");
    const NodeSite *use = clip && clip->reads == 1 ? &clip->read : NULL;
    return use && survey_calls(call->survey, use->parent, " clip ") && !use->is_conditional &&
                   use->function == call->spot->function &&
                   use->node->start <= call->spot->node->start &&
                   node_count(use->parent->arguments) == 4 && !may_clear_after(call->survey, use)
               ? use
               : NULL;
}

static void check_empty_clip(const Numbers *call)
{
    for (int axis = 0; axis < 2 && only_clip(call); axis++) {
        if (!call->is_known[2 + axis] || call->numbers[2 + axis] > 0)
            continue;
        hint_begin(call->survey, call->spot->tree, call->spot->node,
                   "this clip() has no width or no height, so nothing drawn after it can be seen");
        hint_send(call->survey, "To draw on the whole screen again, call clip() with no values.");
        return;
    }
}

static bool check_clipped(const Numbers *call)
{
    const NodeSite *clip = only_clip(call);
    if (!clip || survey_uses(call->survey, " camera "))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        const Node *edge = node_at(clip->parent->arguments, axis);
        double low, high, start, size;
        if (!find_reach(call, axis, &low, &high) ||
            !value_number(call->survey, clip->tree, edge, &start) ||
            !value_number(call->survey, clip->tree, node_at(edge, 2), &size) || size <= 0 ||
            (low < start + size && high > start - 1))
            continue;
        hint_begin(call->survey, call->spot->tree, call->spot->node,
                   "this is drawn outside the clip() of line %s, so nobody can see it",
                   hint_line(call->spot, clip).text);
        hint_send(call->survey, "To draw on the whole screen again, call clip() with no values.");
        return true;
    }
    return false;
}

static void check_radius(const Numbers *call)
{
    double radius;
    if (!number_at(call, 2, 4, &radius) || radius >= 0)
        return;
    hint_begin(call->survey, call->spot->tree, node_at(call->spot->node->arguments, 2),
               "a circle with a radius below 0 is not drawn");
    hint_send(call->survey, "Give it a radius of 0 or more.");
}

static bool is_blank(const uint8_t *bytes, int size)
{
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    return size == 0;
}

static bool is_blank_sprite(const uint8_t *rom, int sprite)
{
    int start = sprite / 16 * 8 * SHEET_ROW_BYTES + sprite % 16 * 4;
    for (int row = 0; row < 8 && sprite < SPRITES; row++)
        if (!is_blank(&rom[MEM_SPRITES + start + row * SHEET_ROW_BYTES], 4))
            return false;
    return true;
}

static void check_sprite(const Numbers *call, const uint8_t *rom)
{
    double number, width, height;
    if (!number_at(call, 0, -1, &number) || !number_at(call, 3, 1, &width) || width > 16 ||
        !number_at(call, 4, 1, &height) || height > 16 || number < 0 ||
        survey_uses(call->survey, " sset palt mset "))
        return;
    int sprite = (int)number;
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            if (!is_blank_sprite(rom, sprite + 16 * row + column))
                return;
    const Node *place = call->spot->node->arguments;
    if (sprite >= SPRITES)
        hint_begin(call->survey, call->spot->tree, place,
                   "there is no sprite %d, as the last is 255, so this draws nothing", sprite);
    else if (width > 0 && height > 0)
        hint_begin(call->survey, call->spot->tree, place,
                   "sprite %d is blank, so this draws nothing", sprite);
    else
        return;
    hint_send(call->survey,
              "Draw it in the sprite editor, or use the number of one that you drew.");
}

static void check_map(const Numbers *call, const uint8_t *rom)
{
    if (!is_blank(rom + MEM_SHARED, MEM_FLAGS - MEM_SHARED) ||
        survey_uses(call->survey, " mset sset "))
        return;
    hint_begin(call->survey, call->spot->tree, call->spot->node,
               "the map is empty, so this draws nothing");
    hint_send(call->survey,
              "Place some sprites in the map editor. Sprite 0 counts as empty there.");
}

static bool is_silent(const uint8_t *rom, int sound)
{
    enum { VOLUME_BITS = 0x0e };
    for (int note = 0; note < NOTES; note++)
        if (rom[MEM_SFX + sound * SFX_SIZE + note * 2 + 1] & VOLUME_BITS)
            return false;
    return true;
}

/* A silent sound on a chosen channel is a way to stop that channel. */
static void check_sound(const Numbers *call, const uint8_t *rom)
{
    double sound;
    if (call->count != 1 || !number_at(call, 0, -1, &sound) || sound < 0 || sound >= SOUNDS ||
        !is_silent(rom, (int)sound))
        return;
    hint_begin(call->survey, call->spot->tree, call->spot->node->arguments,
               "sound %d has no notes, so this plays nothing", (int)sound);
    hint_send(call->survey, "Make it in the sound editor, or use the number of one that you made.");
}

static void check_music(const Numbers *call, const uint8_t *rom)
{
    enum { CHANNELS = 4, CHANNEL_OFF = 0x40 };
    double pattern;
    if (!number_at(call, 0, -1, &pattern) || pattern < 0 || pattern >= SOUNDS)
        return;
    for (int channel = 0; channel < CHANNELS; channel++)
        if (!(rom[MEM_MUSIC + (int)pattern * CHANNELS + channel] & CHANNEL_OFF))
            return;
    hint_begin(call->survey, call->spot->tree, call->spot->node->arguments,
               "pattern %d of the music is empty, so this plays nothing", (int)pattern);
    hint_send(call->survey, "Put some sounds in it in the music editor.");
}

void logic_check_seen(Survey *survey, const NodeSite *spot)
{
    const Slot *called = survey_built_in(survey, spot->node);
    if (!called || !survey->is_plain || !survey->is_short || spot->parent->kind != N_BLOCK)
        return;
    Numbers call;
    if (!read_numbers(survey, spot, &call))
        return;
    const uint8_t *rom = survey->request->rom;
    if (called->draws && (check_place(&call) || check_clipped(&call)))
        return;
    if (spelling_is_among(call.name, " circ circfill "))
        check_radius(&call);
    else if (strcmp(call.name, "clip") == 0)
        check_empty_clip(&call);
    else if (rom && strcmp(call.name, "spr") == 0)
        check_sprite(&call, rom);
    else if (rom && strcmp(call.name, "map") == 0)
        check_map(&call, rom);
    else if (rom && strcmp(call.name, "sfx") == 0)
        check_sound(&call, rom);
    else if (rom && strcmp(call.name, "music") == 0)
        check_music(&call, rom);
}
