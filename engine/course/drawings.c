#include "course/drawings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/layout.h"
#include "machine/registers.h"
#include "ui/canvas.h"

/* A picture made of dots must leave room for what is drawn over it. */
enum { MOST_DRAWINGS = 4000, MOST_DOTS = 200, MOST_SOUND_BYTES = 4000, LETTER_W = 4, LETTER_H = 6 };

typedef enum {
    CIRCFILL,
    OVALFILL,
    RECTFILL,
    RRECTFILL,
    CIRC,
    OVAL,
    RECT,
    RRECT,
    LINE,
    PSET,
    PRINT,
    SPR,
    SSPR,
    MAP,
    CLS,
    SFX,
    MUSIC
} WatchedCall;

static const char *const call_names[] = {
    "circfill", "ovalfill", "rectfill", "rrectfill", "circ", "oval", "rect", "rrect", "line",
    "pset",     "print",    "spr",      "sspr",      "map",  "cls",  "sfx",  "music", NULL};

typedef struct {
    WatchedCall call;
    double x, y, w, h; /* its box, before the camera moves it */
    Rect source;       /* a sprite's pixels in the sheet, or the map's cells */
    int camera[2], colour;
    uint8_t palette[16];
    bool flips[2], is_erased;
    char text[96];
} Drawing;

/* Noting */

/* The console takes no number outside this range, and one that is no number counts as 0. */
static double number_or(const KabeArgument *argument, double otherwise)
{
    if (!argument->is_given)
        return otherwise;
    return isnan(argument->number) ? 0 : fmax(-32768, fmin(argument->number, 32767));
}

static int whole_or(const KabeArgument *argument, int otherwise)
{
    return (int)floor(number_or(argument, otherwise));
}

static void place(Drawing *drawing, const KabeArgument *corner, double w, double h)
{
    drawing->x = number_or(corner, 0);
    drawing->y = number_or(corner + 1, 0);
    drawing->w = w;
    drawing->h = h;
}

/* These two return the argument that holds the colour. */

static int describe_shape(Drawing *drawing, const KabeArgument *a)
{
    double third = number_or(a + 2, 0), fourth = number_or(a + 3, 0);
    if (drawing->call == CIRC || drawing->call == CIRCFILL) {
        double radius = floor(number_or(a + 2, 4));
        place(drawing, a, 2 * radius + 1, 2 * radius + 1);
        drawing->x -= radius;
        drawing->y -= radius;
        return 3;
    }
    place(drawing, a, third, fourth);
    if (drawing->call == PSET) {
        place(drawing, a, 1, 1);
        return 2;
    }
    if (drawing->call == RRECT || drawing->call == RRECTFILL)
        return 5;
    drawing->w = fabs(third - drawing->x) + 1;
    drawing->h = fabs(fourth - drawing->y) + 1;
    drawing->x = fmin(drawing->x, third);
    drawing->y = fmin(drawing->y, fourth);
    return 4;
}

static int describe_text(Drawing *drawing, const KabeArgument *a, const uint8_t *ram)
{
    if (a->is_number)
        snprintf(drawing->text, sizeof drawing->text, "%.14g", a->number + 0.0);
    else
        snprintf(drawing->text, sizeof drawing->text, "%s",
                 a->text       ? a->text
                 : a->is_given ? "[?]"
                               : "[nil]");
    int letters = 0;
    for (char *c = drawing->text; *c; c++) {
        letters += (*c & 0xc0) != 0x80;
        *c = (uint8_t)*c < ' ' ? ' ' : *c;
    }
    place(drawing, a + 1, letters * LETTER_W, LETTER_H);
    if (a[2].is_given)
        return 3;
    drawing->x = ram[REG_CURSOR];
    drawing->y = ram[REG_CURSOR + 1];
    return 1;
}

static void describe_picture(Drawing *drawing, const KabeArgument *a)
{
    int first = whole_or(a, 0);
    Rect *source = &drawing->source;
    if (drawing->call == MAP) {
        *source = (Rect){first, whole_or(a + 1, 0), whole_or(a + 4, 128), whole_or(a + 5, 32)};
        place(drawing, a + 2, source->w * 8, source->h * 8);
        return;
    }
    if (drawing->call == SPR) {
        *source = (Rect){first % 16 * 8, first / 16 * 8, (int)(number_or(a + 3, 1) * 8),
                         (int)(number_or(a + 4, 1) * 8)};
        place(drawing, a + 1, source->w, source->h);
    } else {
        *source = (Rect){first, whole_or(a + 1, 0), whole_or(a + 2, 0), whole_or(a + 3, 0)};
        place(drawing, a + 4, whole_or(a + 6, source->w), whole_or(a + 7, source->h));
    }
    const KabeArgument *flips = a + (drawing->call == SPR ? 5 : 8);
    drawing->flips[0] = flips[0].is_true != (drawing->w < 0);
    drawing->flips[1] = flips[1].is_true;
    drawing->x += fmin(drawing->w, 0);
    drawing->w = fabs(drawing->w);
}

static Drawing *all_drawn(const Drawings *drawings, size_t *count)
{
    *count = drawings->drawn.size / sizeof(Drawing);
    return (Drawing *)(void *)drawings->drawn.data;
}

static void note_drawing(Drawings *drawings, WatchedCall call, const KabeArgument *arguments)
{
    const uint8_t *ram = kabe_debug_memory(drawings->kabe);
    Drawing drawing = {.call = call};
    if (call >= SPR) {
        describe_picture(&drawing, arguments);
    } else {
        int colour = call == PRINT ? describe_text(&drawing, arguments, ram)
                                   : describe_shape(&drawing, arguments);
        drawing.colour = ram[REG_DRAW_PALETTE + (whole_or(arguments + colour, ram[REG_PEN]) & 15)];
        drawing.colour &= 15;
    }
    memcpy(drawing.palette, ram + REG_DRAW_PALETTE, sizeof drawing.palette);
    for (int i = 0; i < 2; i++)
        drawing.camera[i] = (int16_t)(ram[REG_CAMERA + 2 * i] | ram[REG_CAMERA + 2 * i + 1] << 8);
    buffer_append(&drawings->drawn, &drawing, sizeof drawing);
}

static void on_call(void *user, int call, const KabeArgument arguments[KABE_WATCHED_ARGUMENTS])
{
    Drawings *drawings = user;
    if (call >= SFX) {
        if (drawings->sounds.size < MOST_SOUND_BYTES)
            buffer_printf(&drawings->sounds, "%s %d\n", call_names[call], whole_or(arguments, 0));
        return;
    }
    if (drawings->is_stale)
        buffer_truncate(&drawings->drawn, 0);
    drawings->is_stale = false;
    size_t count;
    Drawing *drawn = all_drawn(drawings, &count);
    for (size_t i = count; call == CLS && i > 0 && !drawn[i - 1].is_erased; i--)
        drawn[i - 1].is_erased = true;
    if (call != CLS && count < (call == PSET ? MOST_DOTS : MOST_DRAWINGS))
        note_drawing(drawings, (WatchedCall)call, arguments);
}

void drawings_watch(Drawings *drawings, Kabe *kabe)
{
    *drawings = (Drawings){.kabe = kabe, .watch = {call_names, on_call, drawings}};
    kabe_debug_watch_calls(kabe, &drawings->watch);
}

void drawings_forget(Drawings *drawings)
{
    buffer_truncate(&drawings->drawn, 0);
    buffer_truncate(&drawings->sounds, 0);
}

void drawings_begin_step(Drawings *drawings)
{
    drawings->is_stale = true;
}

void drawings_free(Drawings *drawings)
{
    buffer_free(&drawings->drawn);
    buffer_free(&drawings->sounds);
}

/* How much of a drawing still shows */

static const Rect whole_screen = {0, 0, KABE_WIDTH, KABE_HEIGHT};

static int screen_pixel(const uint8_t *ram, int x, int y)
{
    return rect_holds(whole_screen, x, y) ? ram[MEM_SCREEN + y * 64 + x / 2] >> x % 2 * 4 & 15 : -1;
}

static Rect box_on_screen(const Drawing *drawing)
{
    return (Rect){(int)floor(drawing->x) - drawing->camera[0],
                  (int)floor(drawing->y) - drawing->camera[1], (int)drawing->w, (int)drawing->h};
}

static double share_of_sprite(Kabe *kabe, const Drawing *drawing)
{
    const uint8_t *ram = kabe_debug_memory(kabe);
    Rect box = box_on_screen(drawing), source = drawing->source;
    int opaque = 0, showing = 0;
    for (int i = 0; i < 64 && box.w > 0 && box.h > 0; i++) {
        int x = (i % 8 * 2 + 1) * box.w / 16, y = (i / 8 * 2 + 1) * box.h / 16;
        int across = (int)((x + 0.5) * source.w / box.w),
            down = (int)((y + 0.5) * source.h / box.h);
        int from_x = source.x + (drawing->flips[0] ? source.w - 1 - across : across);
        int from_y = source.y + (drawing->flips[1] ? source.h - 1 - down : down);
        int colour = drawing->palette[kabe_debug_sprite_pixel(kabe, from_x, from_y) & 15];
        opaque += colour < 16;
        showing += colour == screen_pixel(ram, box.x + x, box.y + y);
    }
    return opaque > 0 ? (double)showing / opaque : 0;
}

/* A shape does not show on a ground of its own colour. Of a line or a text, any part counts as the
 * whole. */
static double share_of_shape(const uint8_t *ram, const Drawing *drawing)
{
    Rect box = box_on_screen(drawing), round = rect_overlap(rect_inset(box, -1), whole_screen);
    int showing = 0, others = 0;
    for (int y = round.y; y < round.y + round.h; y++) {
        for (int x = round.x; x < round.x + round.w; x++) {
            bool matches = screen_pixel(ram, x, y) == drawing->colour;
            showing += matches && rect_holds(box, x, y);
            others += !matches;
        }
    }
    if (showing == 0 || others == 0)
        return 0;
    double area = drawing->w * drawing->h * (drawing->call <= OVALFILL ? 0.78 : 1);
    return drawing->call <= RRECTFILL ? fmin(showing / area, 1) : 1;
}

/* Listing */

static int sprite_of(const Drawing *drawing)
{
    Rect source = drawing->source;
    return (source.y + min_int(source.h, 8) / 2) / 8 * 16 +
           (source.x + min_int(source.w, 8) / 2) / 8;
}

static void list_one(Kabe *kabe, const Drawing *drawing, Buffer *out)
{
    bool is_sprite = drawing->call == SPR || drawing->call == SSPR;
    double shown = drawing->is_erased     ? 0
                   : drawing->call == MAP ? 1
                   : is_sprite            ? share_of_sprite(kabe, drawing)
                                          : share_of_shape(kabe_debug_memory(kabe), drawing);
    buffer_printf(out, "%s %.7g %.7g %d %d %d %de-2 %d %d %s\n", call_names[drawing->call],
                  drawing->x, drawing->y, (int)drawing->w, (int)drawing->h,
                  is_sprite ? sprite_of(drawing) : drawing->colour, (int)(shown * 100),
                  drawing->flips[0] + 2 * drawing->flips[1], drawing->is_erased, drawing->text);
}

void drawings_list(const Drawings *drawings, const char *names, Buffer *out)
{
    bool wanted[COUNT_OF(call_names)] = {0};
    for (int call = 0; call_names[call]; call++) {
        char word[16];
        snprintf(word, sizeof word, " %s ", call_names[call]);
        wanted[call] = strstr(names, word);
    }
    size_t count;
    const Drawing *drawn = all_drawn(drawings, &count);
    for (size_t i = 0; i < count; i++)
        if (wanted[drawn[i].call])
            list_one(drawings->kabe, &drawn[i], out);
}

static void list_cells(Kabe *kabe, const Drawing *map, int sprite, Buffer *out)
{
    const uint8_t *ram = kabe_debug_memory(kabe);
    Rect box = box_on_screen(map), source = map->source;
    Rect seen = {source.x - box.x / 8, source.y - box.y / 8, 17, 17};
    Rect cells = rect_overlap(rect_overlap(source, seen), (Rect){0, 0, 128, 32});
    Drawing cell = *map;
    cell.call = SPR;
    cell.source = (Rect){sprite % 16 * 8, sprite / 16 * 8, 8, 8};
    cell.w = cell.h = 8;
    for (int row = cells.y; row < cells.y + cells.h; row++) {
        for (int column = cells.x; column < cells.x + cells.w; column++) {
            cell.x = map->x + (column - source.x) * 8;
            cell.y = map->y + (row - source.y) * 8;
            if (ram[MEM_MAP + row * 128 + column] == sprite)
                list_one(kabe, &cell, out);
        }
    }
}

void drawings_list_sprite(const Drawings *drawings, int sprite, Buffer *out)
{
    size_t count;
    const Drawing *drawn = all_drawn(drawings, &count);
    for (size_t i = 0; i < count; i++) {
        if (drawn[i].call == MAP)
            list_cells(drawings->kabe, &drawn[i], sprite, out);
        else if (drawn[i].call >= SPR && sprite_of(&drawn[i]) == sprite)
            list_one(drawings->kabe, &drawn[i], out);
    }
}
