/* Drawing, under the draw state in memory: camera, clipping, palettes, pen, fill pattern and bit
 * planes. Positions and sizes may be anything within +-2^19, and the time a call takes depends
 * only on what shows. */
#ifndef KABE_DRAW_H
#define KABE_DRAW_H

#include "machine/machine.h"

typedef struct {
    int x, y;
} Pixel;

/* A rectangle of pixels. It is empty unless both sizes are above 0. */
typedef struct {
    int x, y, width, height;
} Area;

#define WHOLE_SCREEN ((Area){0, 0, KABE_WIDTH, KABE_HEIGHT})

/* The area with these two pixels at opposite corners. */
static inline Area area_between(int x0, int y0, int x1, int y1)
{
    int x = min_int(x0, x1), y = min_int(y0, y1);
    return (Area){x, y, max_int(x0, x1) - x + 1, max_int(y0, y1) - y + 1};
}

static inline Area area_overlap(Area a, Area b)
{
    int x = max_int(a.x, b.x), y = max_int(a.y, b.y);
    return (Area){x, y, min_int(a.x + a.width, b.x + b.width) - x,
                  min_int(a.y + a.height, b.y + b.height) - y};
}

static inline bool area_is_empty(Area area)
{
    return area.width <= 0 || area.height <= 0;
}

/* The draw state */

enum { DEFAULT_PEN = 6 };

typedef enum { PALETTE_DRAW, PALETTE_DISPLAY, PALETTE_SECOND } PaletteKind;

/* Takes a colour argument, which may also carry a fill pattern. Returns whether it asks for the
 * outside of a shape to be filled. */
bool draw_set_pen(Machine *machine, Fix colour);
Fix draw_get_pattern(const Machine *machine);
void draw_set_pattern(Machine *machine, Fix pattern);
Pixel draw_get_camera(const Machine *machine);
void draw_set_camera(Machine *machine, Pixel camera);
Area draw_get_clip(const Machine *machine);
void draw_set_clip(Machine *machine, Area clip);
void draw_set_cursor(Machine *machine, Pixel cursor);

/* Returns what the colour was mapped to before. */
int draw_map_colour(Machine *machine, PaletteKind palette, int colour, int to);
void draw_reset_palette(Machine *machine, PaletteKind palette);
void draw_reset_palettes(Machine *machine);
/* Returns whether the colour was transparent before. */
bool draw_set_transparent(Machine *machine, int colour, bool transparent);

/* Shapes, in the pen's colour */

typedef enum { SHAPE_OUTLINE, SHAPE_INSIDE, SHAPE_OUTSIDE } ShapePart;

/* Also resets the clipping and the text cursor. */
void draw_clear(Machine *machine, int colour);
int draw_get_pixel(const Machine *machine, int x, int y);
void draw_pixel(Machine *machine, int x, int y);
void draw_line(Machine *machine, Pixel from, Pixel to);
/* Goes on from the end of the last line. After draw_end_line(), it only sets that end. */
void draw_line_to(Machine *machine, Pixel to);
void draw_end_line(Machine *machine);
void draw_rectangle(Machine *machine, Area area, ShapePart part);
void draw_rounded_rectangle(Machine *machine, Area area, int radius, ShapePart part);
void draw_oval(Machine *machine, Area area, ShapePart part);
void draw_circle(Machine *machine, Pixel centre, Fix radius, ShapePart part);

/* Sprites and the map */

/* Stretches part of the sheet over an area, which a negative size mirrors. */
void draw_sprite(Machine *machine, Area source, Area target, bool flip_x, bool flip_y);
/* With layers other than 0, only tiles that have one of those flags are drawn. */
void draw_map(Machine *machine, Area cells, Pixel at, int layers);

/* Where on the map a line starts to take its pixels, and how far it moves for each. */
typedef struct {
    Fix x, y, step_x, step_y;
    int layers;
} Texture;

void draw_textured_line(Machine *machine, Pixel from, Pixel to, const Texture *texture);

#endif
