/* The draw state, decoded for one drawing call. Everything here is in screen coordinates. */
#ifndef KABE_SURFACE_H
#define KABE_SURFACE_H

#include "machine/draw.h"
#include "machine/ram.h"

/* A few inner loops are fast only if they are unrolled, or compiled again for each constant
 * argument. */
#ifdef __GNUC__
#define SPECIALISED static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
#else
#define SPECIALISED static inline
#define UNROLLED
#endif

typedef struct {
    uint8_t *screen;
    Area clip; /* within the screen, or empty */
    Pixel camera;
    int read_planes, write_planes;
} Surface;

static inline Pixel read_position(const Machine *machine, int reg)
{
    const uint8_t *bytes = machine->ram + reg;
    return (Pixel){(int16_t)(bytes[0] | bytes[1] << 8), (int16_t)(bytes[2] | bytes[3] << 8)};
}

static inline void write_position(Machine *machine, int reg, Pixel position)
{
    uint8_t *bytes = machine->ram + reg;
    bytes[0] = (uint8_t)position.x;
    bytes[1] = (uint8_t)(position.x >> 8);
    bytes[2] = (uint8_t)position.y;
    bytes[3] = (uint8_t)(position.y >> 8);
}

static inline Area read_clip(const Machine *machine)
{
    const uint8_t *edges = machine->ram + REG_CLIP;
    return (Area){edges[0], edges[1], max_int(min_int(edges[2], KABE_WIDTH) - edges[0], 0),
                  max_int(min_int(edges[3], KABE_HEIGHT) - edges[1], 0)};
}

SPECIALISED Surface surface_of(Machine *machine)
{
    int planes = machine->ram[REG_PLANES];
    return (Surface){machine->ram + screen_address(machine), read_clip(machine),
                     read_position(machine, REG_CAMERA), planes >> 4, planes & 15};
}

static inline Pixel pixel_on_screen(const Surface *surface, Pixel pixel)
{
    return (Pixel){pixel.x - surface->camera.x, pixel.y - surface->camera.y};
}

static inline Area area_on_screen(const Surface *surface, Area area)
{
    return (Area){area.x - surface->camera.x, area.y - surface->camera.y, area.width, area.height};
}

static inline bool area_holds(Area area, int x, int y)
{
    return (unsigned)(x - area.x) < (unsigned)area.width &&
           (unsigned)(y - area.y) < (unsigned)area.height;
}

/* A brush paints shapes. A bit of the pattern chooses element 0 or 1 of the two arrays: `bits` says
 * which bits of the pixel change, and `colours` gives their new values. */
typedef struct {
    unsigned pattern;
    uint8_t colours[2], bits[2];
} Brush;

/* The colours are a pair of nibbles that have been through the palettes. */
static inline Brush pattern_brush(const Machine *machine, const Surface *surface, int colours)
{
    const uint8_t *ram = machine->ram;
    bool transparent = ram[REG_PATTERN_MODE] & PATTERN_TRANSPARENT;
    return (Brush){ram[REG_PATTERN] | ram[REG_PATTERN + 1] << 8,
                   {colours & surface->read_planes, colours >> 4 & surface->read_planes},
                   {surface->write_planes, transparent ? 0 : surface->write_planes}};
}

static inline int drawn_colour(const Machine *machine, int colour)
{
    return machine->ram[REG_DRAW_PALETTE + (colour & 15)] & 15;
}

SPECIALISED Brush pen_brush(const Machine *machine, const Surface *surface)
{
    int pen = machine->ram[REG_PEN], first = drawn_colour(machine, pen);
    if (machine->ram[REG_PATTERN_MODE] & PATTERN_SECOND_PALETTE)
        return pattern_brush(machine, surface, machine->ram[REG_SECOND_PALETTE + first]);
    return pattern_brush(machine, surface, first | drawn_colour(machine, pen >> 4) << 4);
}

/* Makes a brush of one colour, which uses the draw palette and ignores the fill pattern. */
static inline Brush plain_brush(const Machine *machine, const Surface *surface, int colour)
{
    return (Brush){
        0, {drawn_colour(machine, colour) & surface->read_planes}, {surface->write_planes}};
}

/* The pixel must be within the clipping. */
static inline void paint_pixel(const Surface *surface, const Brush *brush, unsigned x, unsigned y)
{
    if (brush->pattern << (y % 4 * 4 + x % 4) & 0x8000)
        put_nibble(surface->screen, x, y, brush->colours[1], brush->bits[1]);
    else
        put_nibble(surface->screen, x, y, brush->colours[0], brush->bits[0]);
}

/* Returns 1 if the pixel was painted, and 0 if it was clipped. */
static inline int paint_if_shown(const Surface *surface, const Brush *brush, int x, int y)
{
    bool shown = area_holds(surface->clip, x, y);
    if (shown)
        paint_pixel(surface, brush, x, y);
    return shown;
}

/* This is a brush spread over one word of pixels. It serves for every word of a row. */
typedef struct {
    uint64_t colours, bits;
} RowBrush;

static inline RowBrush row_brush_at(const Brush *brush, unsigned y)
{
    static const uint16_t pixels_of[16] = {0x0000, 0xf000, 0x0f00, 0xff00, 0x00f0, 0xf0f0,
                                           0x0ff0, 0xfff0, 0x000f, 0xf00f, 0x0f0f, 0xff0f,
                                           0x00ff, 0xf0ff, 0x0fff, 0xffff};
    if (!brush->pattern)
        return (RowBrush){brush->colours[0] * EACH_NIBBLE, brush->bits[0] * EACH_NIBBLE};
    uint64_t second = pixels_of[brush->pattern >> (12 - y % 4 * 4) & 15] * 0x0001000100010001u;
    uint64_t ones = second & EACH_NIBBLE, zeros = ~second & EACH_NIBBLE;
    return (RowBrush){brush->colours[0] * zeros | brush->colours[1] * ones,
                      brush->bits[0] * zeros | brush->bits[1] * ones};
}

/* Paints a row from left to right, both included and within the clipping. */
static inline void paint_span(uint8_t *row, RowBrush stroke, unsigned left, unsigned right)
{
    uint8_t *word = row + left / WORD_PIXELS * 8, *last = row + right / WORD_PIXELS * 8;
    uint64_t bits = stroke.bits & pixels_from(left);
    for (; word < last; word += 8, bits = stroke.bits)
        blend_word(word, stroke.colours, bits);
    blend_word(word, stroke.colours, bits & pixels_until(right));
}

/* Clips the area and paints it. Returns the number of pixels painted. */
int draw_area(const Surface *surface, const Brush *brush, Area area);

/* Draws one pixel of a sprite, given its entry in the draw palette, within the clipping. */
static inline void paint_sprite_entry(const Machine *machine, const Surface *surface, int x, int y,
                                      int entry)
{
    if (entry > 15)
        return;
    if (machine->ram[REG_PATTERN_MODE] & PATTERN_ON_SPRITES) {
        Brush brush = pattern_brush(machine, surface, machine->ram[REG_SECOND_PALETTE + entry]);
        paint_pixel(surface, &brush, x, y);
    } else {
        put_nibble(surface->screen, x, y, entry & surface->read_planes, surface->write_planes);
    }
}

/* A tile is drawn if it is at least `lowest` and, unless `layers` is 0, has one of those flags. */
typedef struct {
    int lowest, layers;
} TileFilter;

static inline TileFilter tile_filter(const Machine *machine, int layers)
{
    return (TileFilter){machine->ram[REG_OPTIONS] & OPTION_DRAW_TILE_ZERO ? 0 : 1, layers};
}

/* Whether the tile in REG_OUTSIDE_MAP is drawn beyond the edges of the map. */
static inline bool draws_outside_map(const Machine *machine)
{
    return machine->ram[REG_OPTIONS] & OPTION_OUTSIDE_VALUES;
}

static inline bool tile_shows(const Machine *machine, TileFilter filter, int tile)
{
    return tile >= filter.lowest &&
           (!filter.layers || (machine->ram[MEM_FLAGS + tile] & filter.layers));
}

#endif
