#include "machine/glyph.h"

#include "machine/font.h"

#define EACH_ROW UINT64_C(0x0101010101010101)

/* Keeps the part of an 8x8 shape that lies within the area. */
static inline uint64_t crop(uint64_t shape, Area area)
{
    area = area_overlap(area, (Area){0, 0, 8, 8});
    if (area_is_empty(area))
        return 0;
    uint64_t columns = (0xffu >> (8 - area.width) << area.x) * EACH_ROW;
    return shape & columns & UINT64_MAX >> (64 - 8 * area.height) << 8 * area.y;
}

/* Moves each of a row's eight bits to the lowest bit of a pixel. */
static inline uint64_t spread(uint64_t row)
{
    static const uint16_t pixels_of[16] = {0x0000, 0x0001, 0x0010, 0x0011, 0x0100, 0x0101,
                                           0x0110, 0x0111, 0x1000, 0x1001, 0x1010, 0x1011,
                                           0x1100, 0x1101, 0x1110, 0x1111};
    return pixels_of[row & 15] | (uint64_t)pixels_of[row >> 4 & 15] << 16;
}

/* Paints a shape's pixels with a brush that has no pattern. */
SPECIALISED void stamp(const Surface *surface, const Brush *brush, uint64_t shape, Pixel at)
{
    Area clip = surface->clip;
    if (!area_holds(clip, at.x, at.y) || !area_holds(clip, at.x + 7, at.y + 7)) {
        shape = crop(shape, (Area){clip.x - at.x, clip.y - at.y, clip.width, clip.height});
        if (!shape)
            return;
        shape >>= max_int(-at.x, 0) + 8 * max_int(-at.y, 0);
        at = (Pixel){max_int(at.x, 0), max_int(at.y, 0)};
    }
    unsigned byte = min_int(at.x / 8 * 4, ROW_BYTES - 8);
    uint64_t colours = brush->colours[0] * EACH_NIBBLE;
    uint64_t bits = (uint64_t)brush->bits[0] << (at.x - 2 * byte) * 4;
    uint8_t *screen = surface->screen;
    for (size_t to = at.y * ROW_BYTES + byte; shape; shape >>= 8, to += ROW_BYTES)
        blend_word(screen + to, colours, spread(shape) * bits);
}

void glyph_stamp_run(const Surface *surface, const Brush *brush, const uint8_t *text, int count,
                     Pixel at)
{
    /* Two narrow characters make one shape. */
    for (int i = 0; i < count && at.x < KABE_WIDTH; i += 2, at.x += 2 * FONT_WIDTH) {
        uint64_t second = i + 1 < count ? font_shapes[text[i + 1]] : 0;
        stamp(surface, brush, font_shapes[text[i]] | second << FONT_WIDTH, at);
    }
}

/* This is a glyph's shape with the enlargement that its style asks for. */
typedef struct {
    uint64_t shape;
    int wide, tall; /* 1 to double, else 0 */
    Pixel gaps;     /* 1 to leave out the odd columns or rows, else 0 */
} Figure;

static bool in_stripe(const Figure *figure, int x, int y)
{
    return !((x & figure->gaps.x) | (y & figure->gaps.y));
}

static Figure figure_of(const Glyph *glyph, int modes)
{
    Figure figure = {.shape = crop(glyph->shape, (Area){0, 0, glyph->width, glyph->height}),
                     .wide = (modes & TEXT_WIDE) != 0,
                     .tall = (modes & TEXT_TALL) != 0};
    if (modes & TEXT_DOTTED)
        figure.gaps = (Pixel){figure.wide, figure.tall};
    else if (modes & TEXT_STRIPED)
        figure.gaps = (Pixel){figure.wide && !figure.tall, figure.tall};
    return figure;
}

static bool in_shape(const Figure *figure, int x, int y)
{
    x >>= figure->wide;
    y >>= figure->tall;
    return (unsigned)(x | y) < 8 && (figure->shape >> (y * 8 + x) & 1);
}

/* Paints the pixels of `area` that are in the figure at `at`, or with `inverted` the others. */
static void paint_figure(const Surface *surface, const Brush *brush, const Figure *figure, Pixel at,
                         Area area, bool inverted)
{
    if (!figure->wide && !figure->tall && !inverted) {
        stamp(surface, brush, figure->shape, at);
        return;
    }
    area = area_overlap(area, surface->clip);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (in_shape(figure, x - at.x, y - at.y) != inverted &&
                in_stripe(figure, x - at.x, y - at.y))
                paint_pixel(surface, brush, x, y);
}

static void paint_outline(const Surface *surface, const Brush *brush, const Figure *figure,
                          Area cell, int neighbours)
{
    static const Pixel steps[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                  {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Pixel at = {cell.x + steps[i].x, cell.y + steps[i].y};
        if (neighbours >> i & 1)
            paint_figure(surface, brush, figure, at, (Area){at.x, at.y, cell.width, cell.height},
                         false);
    }
}

/* Paints only the outline, and leaves the pixels under the shape itself as they were. */
static void paint_hollow(const Surface *surface, const Brush *brush, const Figure *figure,
                         Area cell, int neighbours)
{
    Area area = area_overlap((Area){cell.x - 1, cell.y - 1, 18, 18}, surface->clip);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            Surface one_pixel = *surface;
            one_pixel.clip = (Area){x, y, 1, 1};
            if (!in_shape(figure, x - cell.x, y - cell.y))
                paint_outline(&one_pixel, brush, figure, cell, neighbours);
        }
}

void glyph_draw(const Machine *machine, const Surface *surface, const TextStyle *style,
                const Glyph *glyph, Pixel at)
{
    int modes = style->modes, pen = machine->ram[REG_PEN];
    Figure figure = figure_of(glyph, modes);
    at = (Pixel){at.x + glyph->offset.x, at.y + glyph->offset.y};
    Area cell = {at.x, at.y, glyph->width << figure.wide, glyph->height << figure.tall};
    int pad = (modes & TEXT_PADDED) && !glyph->unpadded;
    Area padded = {cell.x - pad, cell.y - pad, cell.width + pad, cell.height + pad};
    Brush ink = plain_brush(machine, surface, pen);
    if (modes & TEXT_SOLID) {
        Brush paper = plain_brush(machine, surface, style->background);
        draw_area(surface, &paper, padded);
    }
    if (style->outline && (modes & TEXT_HOLLOW)) {
        paint_hollow(surface, &ink, &figure, cell, style->outline);
        return;
    }
    if (style->outline) {
        Brush edge =
            plain_brush(machine, surface, style->outline_colour < 0 ? pen : style->outline_colour);
        paint_outline(surface, &edge, &figure, cell, style->outline);
    }
    if (modes & TEXT_UNDERLINED)
        draw_area(surface, &ink, (Area){at.x - 1, at.y + cell.height, cell.width + 1, 1});
    paint_figure(surface, &ink, &figure, at, padded, modes & TEXT_INVERTED);
}
