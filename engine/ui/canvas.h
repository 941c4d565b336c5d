/* A picture to draw the tools on. Everything is clipped, so any coordinates are safe. */
#ifndef KABE_CANVAS_H
#define KABE_CANVAS_H

#include "base/base.h"

/* 0xRRGGBB. The top byte is transparency, which only layers over a running game use. */
typedef uint32_t Colour;

#define COLOUR_CLEAR 0xff000000u

typedef struct {
    int x, y, w, h;
} Rect;

typedef struct {
    Colour *pixels; /* row by row */
    int width, height;
    Rect clip;
} Canvas;

static inline bool rect_holds(Rect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.w && y < rect.y + rect.h;
}

/* A negative margin grows it. */
static inline Rect rect_inset(Rect rect, int margin)
{
    return (Rect){rect.x + margin, rect.y + margin, rect.w - 2 * margin, rect.h - 2 * margin};
}

/* Empty, never negative, where they do not meet. */
Rect rect_overlap(Rect a, Rect b);
Rect rect_centred(Rect within, int w, int h);

/* From 0, which gives `under`, to 255. */
Colour colour_blend(Colour under, Colour over, unsigned strength);

/* Start from {0}. Resets the clip and leaves the pixels undefined. False when memory runs out. */
bool canvas_resize(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);
Rect canvas_bounds(const Canvas *canvas);
/* Narrows the clip, and returns the one before, to be put back in canvas->clip. */
Rect canvas_clip(Canvas *canvas, Rect rect);

void canvas_plot(Canvas *canvas, int x, int y, Colour colour);
void canvas_fill(Canvas *canvas, Rect rect, Colour colour);
/* A fill without its four corner pixels, for buttons and cards. */
void canvas_round(Canvas *canvas, Rect rect, Colour colour);
/* Lays the colour over what is there, from 0 (no change) to 255 (a fill). */
void canvas_tint(Canvas *canvas, Rect rect, Colour colour, int strength);
/* Lays the colour on as strongly as `ink` says, which has a byte for each pixel of the rectangle.
 */
void canvas_stencil(Canvas *canvas, Rect rect, const uint8_t *ink, Colour colour);
/* One pixel wide, inside the rectangle. */
void canvas_frame(Canvas *canvas, Rect rect, Colour colour);
void canvas_line(Canvas *canvas, int x0, int y0, int x1, int y1, Colour colour);
/* Draws w by h packed pixels, each `zoom` wide, skipping those that are COLOUR_CLEAR. */
void canvas_blit(Canvas *canvas, int x, int y, const Colour *pixels, int w, int h, int zoom);

#endif
