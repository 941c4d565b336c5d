/* Plain and textured lines. */
#include "machine/surface.h"

#include <assert.h>
#include <stdlib.h>

/* A line is clipped along its longer axis only, and moves one pixel on that axis at each step. On
 * the other axis it moves by a 16.16 slope, so each pixel must still be tested. */
typedef struct {
    int64_t x, y; /* 16.16 */
    int step_x, step_y;
    int skipped, count;
} LineWalk;

SPECIALISED LineWalk walk_between(Area clip, Pixel from, Pixel to)
{
    int width = abs(to.x - from.x), height = abs(to.y - from.y), steps = max_int(width, height);
    bool wide = width >= height;
    int start = wide ? from.x : from.y, end = wide ? to.x : to.y;
    int low = wide ? clip.x : clip.y, high = low + (wide ? clip.width : clip.height) - 1;
    int first = max_int(0, start <= end ? low - start : start - high);
    int last = min_int(steps, start <= end ? high - start : start - low);
    int along = start <= end ? FIX_ONE : -FIX_ONE, rise = wide ? to.y - from.y : to.x - from.x;
    int slope = rise ? (int)((int64_t)rise * FIX_ONE / steps) : 0;
    LineWalk walk = {.step_x = wide ? along : slope,
                     .step_y = wide ? slope : along,
                     .skipped = first,
                     .count = max_int(last - first + 1, 0)};
    walk.x = (int64_t)from.x * FIX_ONE + FIX_ONE / 2 + (int64_t)walk.step_x * first;
    walk.y = (int64_t)from.y * FIX_ONE + FIX_ONE / 2 + (int64_t)walk.step_y * first;
    return walk;
}

static inline Pixel walk_on(LineWalk *walk)
{
    Pixel here = {(int)(walk->x >> 16), (int)(walk->y >> 16)};
    walk->x += walk->step_x;
    walk->y += walk->step_y;
    return here;
}

static void set_line_end(Machine *machine, Pixel end)
{
    write_position(machine, REG_LINE_END, end);
    machine->ram[REG_LINE_ENDED] = 0;
}

void draw_line(Machine *machine, Pixel from, Pixel to)
{
    set_line_end(machine, to);
    if (from.x == to.x || from.y == to.y) {
        draw_rectangle(machine, area_between(from.x, from.y, to.x, to.y), SHAPE_INSIDE);
        return;
    }
    Surface surface = surface_of(machine);
    Brush brush = pen_brush(machine, &surface);
    /* A line is always walked in one direction, so that swapping its ends changes no pixel. */
    bool backwards = abs(to.x - from.x) >= abs(to.y - from.y) ? to.x < from.x : to.y < from.y;
    LineWalk walk = walk_between(surface.clip, pixel_on_screen(&surface, backwards ? to : from),
                                 pixel_on_screen(&surface, backwards ? from : to));
    for (int i = 0; i < walk.count; i++) {
        Pixel at = walk_on(&walk);
        paint_if_shown(&surface, &brush, at.x, at.y);
    }
    machine->cycles += 2 + walk.count;
}

void draw_line_to(Machine *machine, Pixel to)
{
    if (machine->ram[REG_LINE_ENDED])
        set_line_end(machine, to);
    else
        draw_line(machine, read_position(machine, REG_LINE_END), to);
}

void draw_end_line(Machine *machine)
{
    machine->ram[REG_LINE_ENDED] = 1;
}

/* A textured line is drawn in stages, each a short loop: where each pixel falls on
 * the map, what colour is there, and the painting. Compilers turn the first into vector code. */

enum { BATCH = 8, OUTSIDE_MAP = 0x8000, TRANSPARENT_ENTRY = 0x10 };

typedef struct {
    uint16_t cells[PICTURE_SIDE];  /* indexes in Machine.ram */
    uint16_t within[PICTURE_SIDE]; /* y * PICTURE_SIDE + x in the tile, plus OUTSIDE_MAP */
} TexturePlaces;

static void find_places(const Machine *machine, const Texture *texture, const LineWalk *walk,
                        TexturePlaces *restrict places)
{
    const uint8_t *ram = machine->ram;
    MapShape shape = map_shape(machine);
    uint16_t start = shape.start, width = shape.width, height = min_int(shape.height, INT16_MAX);
    uint16_t loop_x = (ram[REG_TLINE_LOOP] * 8 - 1) & 0x7ff, offset_x = ram[REG_TLINE_OFFSET];
    uint16_t loop_y = (ram[REG_TLINE_LOOP + 1] * 8 - 1) & 0x7ff;
    uint16_t offset_y = ram[REG_TLINE_OFFSET + 1];
    uint32_t step_x = texture->step_x, x = texture->x + step_x * walk->skipped;
    uint32_t step_y = texture->step_y, y = texture->y + step_y * walk->skipped;
    int precision = machine->tline_precision;
    for (int i = 0, count = (walk->count + BATCH - 1) & -BATCH; i < count; i++) {
        uint16_t u = (Fix)x >> precision & loop_x, v = (Fix)y >> precision & loop_y;
        uint16_t column = u / 8 + offset_x, row = v / 8 + offset_y;
        uint16_t outside = (column >= width) | (row >= height);
        places->cells[i] = map_fold(start + row * width + column);
        places->within[i] = v % 8 * PICTURE_SIDE + u % 8 + outside * OUTSIDE_MAP;
        x += step_x;
        y += step_y;
    }
}

/* Gives each pixel's entry in the draw palette, where TRANSPARENT_ENTRY and above are not drawn. */
SPECIALISED void find_colours(const Machine *machine, const TexturePlaces *places, int count,
                              TileFilter filter, uint8_t *entries)
{
    const uint8_t *ram = machine->ram, *sheet = ram + sheet_address(machine);
    const uint8_t *palette = ram + REG_DRAW_PALETTE;
    for (int i = 0; i < count; i++) {
        size_t tile = ram[places->cells[i]], within = places->within[i];
        if (within >= OUTSIDE_MAP && draws_outside_map(machine)) {
            tile = ram[REG_OUTSIDE_MAP];
            within -= OUTSIDE_MAP;
        }
        if (within >= OUTSIDE_MAP || !tile_shows(machine, filter, tile)) {
            entries[i] = TRANSPARENT_ENTRY;
            continue;
        }
        size_t pair = sheet[tile / 16 * 8 * ROW_BYTES + tile % 16 * 4 + within / 2];
        entries[i] = palette[(within % 2 ? pair >> 4 : pair) & 15];
    }
}

/* Paints from left to right. A word's worth of entries on either side must be TRANSPARENT_ENTRY. */
static void paint_row(const Surface *surface, Pixel at, const uint8_t *entries, int count)
{
    uint8_t *word = surface->screen + at.y * ROW_BYTES + at.x / WORD_PIXELS * 8;
    for (int i = -(at.x % WORD_PIXELS); i < count; i += WORD_PIXELS, word += 8) {
        uint64_t left = load_word(entries + i), right = load_word(entries + i + 8);
        uint64_t colours = pack_nibbles(left, right);
        uint64_t unseen = nonzero_pixels(pack_nibbles(left >> 4, right >> 4));
        blend_word(word, colours & surface->read_planes * EACH_NIBBLE,
                   (unseen ^ EACH_NIBBLE) * surface->write_planes);
    }
}

static void paint_column(const Surface *surface, Pixel at, int step, const uint8_t *entries,
                         int count)
{
    Surface local = *surface; /* A copy can stay in registers while the screen is written. */
    for (int i = 0; i < count; i++)
        if (entries[i] < TRANSPARENT_ENTRY)
            put_nibble(local.screen, at.x, at.y + i * step, entries[i] & local.read_planes,
                       local.write_planes);
}

static void paint_entries(const Machine *machine, const Surface *surface, LineWalk walk,
                          const uint8_t *entries)
{
    Pixel first = {(int)(walk.x >> 16), (int)(walk.y >> 16)};
    bool simple = !(machine->ram[REG_PATTERN_MODE] & PATTERN_ON_SPRITES) &&
                  area_holds(surface->clip, first.x, first.y);
    if (simple && walk.step_y == 0 && walk.step_x > 0) {
        paint_row(surface, first, entries, walk.count);
    } else if (simple && walk.step_x == 0) {
        paint_column(surface, first, walk.step_y / FIX_ONE, entries, walk.count);
    } else {
        for (int i = 0; i < walk.count; i++) {
            Pixel at = walk_on(&walk);
            if (area_holds(surface->clip, at.x, at.y))
                paint_sprite_entry(machine, surface, at.x, at.y, entries[i]);
        }
    }
}

void draw_textured_line(Machine *machine, Pixel from, Pixel to, const Texture *texture)
{
    Surface surface = surface_of(machine);
    LineWalk walk =
        walk_between(surface.clip, pixel_on_screen(&surface, from), pixel_on_screen(&surface, to));
    assert(walk.count <= PICTURE_SIDE);
    TexturePlaces places;
    find_places(machine, texture, &walk, &places);

    uint8_t padded[WORD_PIXELS + PICTURE_SIDE + WORD_PIXELS], *entries = padded + WORD_PIXELS;
    memset(padded, TRANSPARENT_ENTRY, WORD_PIXELS);
    memset(entries + walk.count, TRANSPARENT_ENTRY, WORD_PIXELS);
    TileFilter filter = tile_filter(machine, texture->layers);
    if (filter.layers)
        find_colours(machine, &places, walk.count, filter, entries);
    else
        find_colours(machine, &places, walk.count, (TileFilter){filter.lowest, 0}, entries);
    paint_entries(machine, &surface, walk, entries);
    machine->cycles += 2 + 2 * walk.count;
}
