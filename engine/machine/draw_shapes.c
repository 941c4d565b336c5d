/* Pixels, rectangles, and the shapes with curved corners. */
#include "machine/surface.h"

#include <assert.h>

enum { FILLED_PIXELS_PER_CYCLE = 8, SMALL_RADIUS = 32 };

void draw_clear(Machine *machine, int colour)
{
    memset(machine->ram + screen_address(machine), (colour & 15) * 0x11, PICTURE_BYTES);
    draw_set_clip(machine, WHOLE_SCREEN);
    draw_set_cursor(machine, (Pixel){0, 0});
    machine->cycles += KABE_WIDTH * KABE_HEIGHT / FILLED_PIXELS_PER_CYCLE;
}

int draw_get_pixel(const Machine *machine, int x, int y)
{
    Pixel camera = read_position(machine, REG_CAMERA);
    if (!area_holds(read_clip(machine), x - camera.x, y - camera.y))
        return outside_value(machine, REG_OUTSIDE_SCREEN);
    return get_nibble(machine->ram + screen_address(machine), x - camera.x, y - camera.y);
}

void draw_pixel(Machine *machine, int x, int y)
{
    Surface surface = surface_of(machine);
    Pixel at = pixel_on_screen(&surface, (Pixel){x, y});
    if (area_holds(surface.clip, at.x, at.y)) {
        Brush brush = pen_brush(machine, &surface);
        paint_pixel(&surface, &brush, at.x, at.y);
        machine->cycles += 2;
    }
}

/* Whether a brush sets whole pixels to one colour, so that most bytes need not be read. */
static inline bool is_solid(const Brush *brush)
{
    return !brush->pattern && brush->bits[0] == 15;
}

static inline void store_two_words(uint8_t *bytes, uint64_t word)
{
    const uint64_t words[2] = {word, word};
    memcpy(bytes, words, sizeof words);
}

/* Fills the same span of `rows` rows, `stride` bytes apart, with a solid colour. A long span is a
 * few overlapping stores, after which the pixels just outside it are put back. */
SPECIALISED void fill_spans(uint8_t *row, int rows, ptrdiff_t stride, uint64_t colours,
                            unsigned left, unsigned right)
{
    if (right - left < WORD_PIXELS - 1) {
        unsigned byte = word_start_for(left);
        uint64_t bits = pixels_until(right - left) << (left - 2 * byte) * 4;
        for (int i = 0; i < rows; i++)
            blend_word(row + byte + i * stride, colours, bits);
        return;
    }
    size_t size = right / 2 - left / 2 + 1;
    uint8_t keep_first = left % 2 ? 0x0f : 0, keep_last = right % 2 ? 0 : 0xf0;
    uint8_t new_first = colours & ~keep_first, new_last = colours & ~keep_last;
    for (int i = 0; i < rows; i++) {
        uint8_t *start = row + left / 2 + i * stride, *end = start + size;
        uint8_t first = start[0] & keep_first, last = end[-1] & keep_last;
        if (size > 32) {
            store_two_words(start + 16, colours);
            store_two_words(end - 32, colours);
        }
        if (size > 16) {
            store_two_words(start, colours);
            store_two_words(end - 16, colours);
        } else {
            store_word(start, colours);
            store_word(end - 8, colours);
        }
        start[0] = first | new_first;
        end[-1] = last | new_last;
    }
}

int draw_area(const Surface *surface, const Brush *brush, Area area)
{
    area = area_overlap(area, surface->clip);
    if (area_is_empty(area))
        return 0;
    uint8_t *row = surface->screen + area.y * ROW_BYTES;
    if (is_solid(brush) && area.width == KABE_WIDTH)
        memset(row, brush->colours[0] * 0x11, area.height * ROW_BYTES);
    else if (is_solid(brush))
        fill_spans(row, area.height, ROW_BYTES, brush->colours[0] * EACH_NIBBLE, area.x,
                   area.x + area.width - 1);
    else
        for (int y = area.y; y < area.y + area.height; y++, row += ROW_BYTES)
            paint_span(row, row_brush_at(brush, y), area.x, area.x + area.width - 1);
    return area.width * area.height;
}

/* Paints what lies in `outer` and not in `inner`, which is within it. */
static int paint_frame(const Surface *surface, const Brush *brush, Area outer, Area inner)
{
    if (area_is_empty(inner))
        return draw_area(surface, brush, outer);
    int right = inner.x + inner.width, bottom = inner.y + inner.height;
    const Area sides[] = {{outer.x, outer.y, outer.width, inner.y - outer.y},
                          {outer.x, bottom, outer.width, outer.y + outer.height - bottom},
                          {outer.x, inner.y, inner.x - outer.x, inner.height},
                          {right, inner.y, outer.x + outer.width - right, inner.height}};
    int painted = 0;
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        painted += draw_area(surface, brush, sides[i]);
    return painted;
}

void draw_rectangle(Machine *machine, Area area, ShapePart part)
{
    Surface surface = surface_of(machine);
    Brush brush = pen_brush(machine, &surface);
    area = area_on_screen(&surface, area);
    Area within = {area.x + 1, area.y + 1, area.width - 2, area.height - 2};
    int painted = part == SHAPE_INSIDE    ? draw_area(&surface, &brush, area)
                  : part == SHAPE_OUTLINE ? paint_frame(&surface, &brush, area, within)
                                          : paint_frame(&surface, &brush, surface.clip,
                                                        area_overlap(area, surface.clip));
    machine->cycles += 2 + painted / FILLED_PIXELS_PER_CYCLE;
}

/* Circles, ovals and rounded rectangles are one shape: a rectangular core, perhaps one pixel, with
 * a quarter of an ellipse at each corner. */
typedef struct {
    int left, top, right, bottom; /* the core, edges included */
    int radius_x, radius_y;
} RoundedShape;

/* This is corner_holds() for the case that both radii are equal. */
static inline bool disc_holds(int64_t radius, int64_t x, int64_t y)
{
    return x * x + y * y - (x > y ? x : y) < radius * radius;
}

/* The pixel at this offset from a corner of the core is in the shape if the
 * ellipse reaches the middle of one of the pixel's two nearer sides. */
static inline bool corner_holds(const RoundedShape *shape, int64_t x, int64_t y)
{
    int64_t a = shape->radius_x, b = shape->radius_y;
    if (x == 0 || y == 0)
        return true;
    if (a == b)
        return disc_holds(a, x, y);
    int64_t across = 2 * x * b, down = 2 * y * a, limit = 4 * a * a * b * b;
    return (across - b) * (across - b) <= limit - down * down ||
           (down - a) * (down - a) <= limit - across * across;
}

/* Of `count` pixels along one axis, these give how far the nearest and the farthest lie outside the
 * core, which runs from `low` to `high`. */
static int nearest_to(int first, int count, int low, int high)
{
    return max_int(0, max_int(first - high, low - (first + count - 1)));
}

static int farthest_from(int first, int count, int low, int high)
{
    return max_int(0, max_int(first + count - 1 - high, low - first));
}

/* For each of `count` distances above or below the core, from `first` on, finds how far the shape
 * reaches to the side, or -1. A reach that ends outside `shown` is not exact. */
static void measure_rows(const RoundedShape *shape, Area shown, int first, int count, int *reaches)
{
    int least = nearest_to(shown.x, shown.width, shape->left, shape->right);
    int most = farthest_from(shown.x, shown.width, shape->left, shape->right) + 1;
    int reach = min_int(most, shape->radius_x);
    for (int i = 0; i < count; i++) {
        if (first + i > shape->radius_y)
            reach = -1;
        while (reach >= least && !corner_holds(shape, reach, first + i))
            reach--;
        reaches[i] = reach;
    }
}

static inline int paint_clipped_span(uint8_t *row, RowBrush stroke, Area clip, int left, int right)
{
    left = max_int(left, clip.x);
    right = min_int(right, clip.x + clip.width - 1);
    if (left > right)
        return 0;
    paint_span(row, stroke, left, right);
    return right - left + 1;
}

SPECIALISED int paint_rounded(const Surface *surface, const Brush *brush, RoundedShape shape,
                              Area shown, ShapePart part)
{
    int reaches[KABE_HEIGHT + 1];
    int nearest = nearest_to(shown.y, shown.height, shape.top, shape.bottom);
    int farthest = farthest_from(shown.y, shown.height, shape.top, shape.bottom);
    assert(farthest - nearest + 2 <= (int)COUNT_OF(reaches));
    measure_rows(&shape, shown, nearest, farthest - nearest + 2, reaches);
    int painted = 0;
    uint8_t *row = surface->screen + shown.y * ROW_BYTES;
    for (int y = shown.y; y < shown.y + shown.height; y++, row += ROW_BYTES) {
        int distance = max_int(shape.top - y, y - shape.bottom);
        int index = max_int(distance, 0) - nearest, reach = reaches[index];
        int left = shape.left - reach, right = shape.right + reach;
        RowBrush stroke = row_brush_at(brush, y);
        if (part == SHAPE_OUTSIDE) {
            painted += paint_clipped_span(row, stroke, shown, 0, left - 1);
            painted += paint_clipped_span(row, stroke, shown, right + 1, KABE_WIDTH);
        } else if (part == SHAPE_INSIDE || distance == shape.radius_y) {
            painted += paint_clipped_span(row, stroke, shown, left, right);
        } else {
            /* The outline is the part of this row that sticks out beyond the next row outwards. */
            int inner = distance < 0 ? reach : min_int(reach, reaches[index + 1] + 1);
            painted += paint_clipped_span(row, stroke, shown, left, shape.left - inner);
            painted += paint_clipped_span(row, stroke, shown, shape.right + inner, right);
        }
    }
    return painted;
}

static void draw_rounded(Machine *machine, Area area, int radius_x, int radius_y, ShapePart part)
{
    Surface surface = surface_of(machine);
    area = area_on_screen(&surface, area);
    Area shown = area_overlap(area, surface.clip);
    Brush brush = pen_brush(machine, &surface);
    int painted = part == SHAPE_OUTSIDE ? paint_frame(&surface, &brush, surface.clip, shown) : 0;
    if (!area_is_empty(shown)) {
        /* A larger radius would overflow in corner_holds(), and no cart can ask for one. */
        radius_x = min_int(radius_x, INT16_MAX);
        radius_y = min_int(radius_y, INT16_MAX);
        RoundedShape shape = {area.x + radius_x,
                              area.y + radius_y,
                              area.x + area.width - 1 - radius_x,
                              area.y + area.height - 1 - radius_y,
                              radius_x,
                              radius_y};
        painted += part == SHAPE_INSIDE
                       ? paint_rounded(&surface, &brush, shape, shown, SHAPE_INSIDE)
                       : paint_rounded(&surface, &brush, shape, shown, part);
    }
    machine->cycles += 2 + (part == SHAPE_OUTLINE ? painted : painted / FILLED_PIXELS_PER_CYCLE);
}

void draw_oval(Machine *machine, Area area, ShapePart part)
{
    draw_rounded(machine, area, (area.width - 1) / 2, (area.height - 1) / 2, part);
}

/* Fills a solid disc of modest size, which is the commonest round shape, two rows at a time.
 * Returns false, with nothing drawn, if the brush is not solid. */
static bool fill_disc(Machine *machine, Pixel centre, int radius)
{
    Surface surface = surface_of(machine);
    Brush brush = pen_brush(machine, &surface);
    if (!is_solid(&brush))
        return false;
    Area clip = surface.clip;
    centre = pixel_on_screen(&surface, centre);
    int painted = 0, above = centre.y - clip.y, below = clip.y + clip.height - 1 - centre.y;
    int last = clip.height ? min_int(radius, max_int(above, below)) : -1;
    for (int y = 0, x = radius; y <= last; y++) {
        while (x > 0 && !disc_holds(radius, x, y))
            x--;
        int left = max_int(centre.x - x, clip.x);
        int right = min_int(centre.x + x, clip.x + clip.width - 1);
        if (left > right)
            break;
        bool upper = y <= above && -y <= below, lower = y <= below && -y <= above;
        if (!upper && !lower)
            continue;
        uint8_t *row = surface.screen + (upper ? centre.y - y : centre.y + y) * ROW_BYTES;
        fill_spans(row, 2, upper && lower ? 2 * y * ROW_BYTES : 0, brush.colours[0] * EACH_NIBBLE,
                   left, right);
        painted += 2 * (right - left + 1);
    }
    machine->cycles += 2 + painted / FILLED_PIXELS_PER_CYCLE;
    return true;
}

/* Paints the pixel at this offset from the centre, and the same turned by 90, 180 and 270 degrees.
 */
static inline int paint_turns(const Surface *surface, const Brush *brush, Pixel centre, int x,
                              int y)
{
    return paint_if_shown(surface, brush, centre.x + x, centre.y + y) +
           paint_if_shown(surface, brush, centre.x - y, centre.y + x) +
           paint_if_shown(surface, brush, centre.x - x, centre.y - y) +
           paint_if_shown(surface, brush, centre.x + y, centre.y - x);
}

/* A small circle's outline has hardly any spans, so it is traced by pixels, in eighths. */
static void trace_ring(Machine *machine, Pixel centre, int radius)
{
    Surface surface = surface_of(machine);
    Brush brush = pen_brush(machine, &surface);
    centre = pixel_on_screen(&surface, centre);
    int painted = radius == 0 ? paint_if_shown(&surface, &brush, centre.x, centre.y) : 0;
    for (int y = 0, x = radius; x > 0 && y <= x; y++, x -= !disc_holds(radius, x, y)) {
        painted += paint_turns(&surface, &brush, centre, x, y);
        if (y > 0 && y < x)
            painted += paint_turns(&surface, &brush, centre, x, -y);
    }
    machine->cycles += 2 + painted;
}

void draw_circle(Machine *machine, Pixel centre, Fix radius, ShapePart part)
{
    int whole = fix_to_int(radius);
    bool even = (machine->ram[REG_OPTIONS] & OPTION_EVEN_CIRCLES) && (radius & FIX_ONE / 2);
    if (part == SHAPE_INSIDE && !even && whole < KABE_WIDTH && fill_disc(machine, centre, whole))
        return;
    if (part == SHAPE_OUTLINE && !even && whole <= SMALL_RADIUS) {
        trace_ring(machine, centre, whole);
        return;
    }
    int size = 2 * whole + 1 + even;
    draw_rounded(machine, (Area){centre.x - whole, centre.y - whole, size, size}, whole, whole,
                 part);
}

void draw_rounded_rectangle(Machine *machine, Area area, int radius, ShapePart part)
{
    /* A radius of 1 takes one pixel off each corner and 2 takes three, as circles one larger do. */
    if (radius > 0)
        radius = min_int(radius + 1, (min_int(area.width, area.height) - 1) / 2);
    if (radius > 0)
        draw_rounded(machine, area, radius, radius, part);
    else
        draw_rectangle(machine, area, part);
}
