#include "ui/canvas.h"

#include <stdlib.h>

Rect rect_overlap(Rect a, Rect b)
{
    int left = max_int(a.x, b.x), right = min_int(a.x + a.w, b.x + b.w);
    int top = max_int(a.y, b.y), bottom = min_int(a.y + a.h, b.y + b.h);
    return (Rect){left, top, max_int(right - left, 0), max_int(bottom - top, 0)};
}

Rect rect_centred(Rect within, int w, int h)
{
    return (Rect){within.x + (within.w - w) / 2, within.y + (within.h - h) / 2, w, h};
}

bool canvas_resize(Canvas *canvas, int width, int height)
{
    if (width != canvas->width || height != canvas->height) {
        Colour *pixels = realloc(canvas->pixels, (size_t)width * height * sizeof *pixels);
        if (!pixels)
            return false;
        *canvas = (Canvas){.pixels = pixels, .width = width, .height = height};
    }
    canvas->clip = canvas_bounds(canvas);
    return true;
}

void canvas_free(Canvas *canvas)
{
    free(canvas->pixels);
    *canvas = (Canvas){0};
}

Rect canvas_bounds(const Canvas *canvas)
{
    return (Rect){0, 0, canvas->width, canvas->height};
}

Rect canvas_clip(Canvas *canvas, Rect rect)
{
    Rect before = canvas->clip;
    canvas->clip = rect_overlap(before, rect);
    return before;
}

void canvas_plot(Canvas *canvas, int x, int y, Colour colour)
{
    if (rect_holds(canvas->clip, x, y))
        canvas->pixels[y * canvas->width + x] = colour;
}

void canvas_fill(Canvas *canvas, Rect rect, Colour colour)
{
    rect = rect_overlap(rect, canvas->clip);
    for (int y = rect.y; y < rect.y + rect.h; y++) {
        Colour *row = canvas->pixels + y * canvas->width;
        for (int x = rect.x; x < rect.x + rect.w; x++)
            row[x] = colour;
    }
}

void canvas_round(Canvas *canvas, Rect rect, Colour colour)
{
    canvas_fill(canvas, (Rect){rect.x + 1, rect.y, rect.w - 2, 1}, colour);
    canvas_fill(canvas, (Rect){rect.x, rect.y + 1, rect.w, rect.h - 2}, colour);
    canvas_fill(canvas, (Rect){rect.x + 1, rect.y + rect.h - 1, rect.w - 2, 1}, colour);
}

Colour colour_blend(Colour under, Colour over, unsigned strength)
{
    Colour mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        unsigned sum = (under >> shift & 255) * (255 - strength) + (over >> shift & 255) * strength;
        mixed |= sum / 255 << shift;
    }
    return mixed;
}

void canvas_tint(Canvas *canvas, Rect rect, Colour colour, int strength)
{
    rect = rect_overlap(rect, canvas->clip);
    for (int y = rect.y; y < rect.y + rect.h; y++) {
        Colour *row = canvas->pixels + y * canvas->width;
        for (int x = rect.x; x < rect.x + rect.w; x++)
            row[x] = colour_blend(row[x], colour, strength);
    }
}

void canvas_stencil(Canvas *canvas, Rect rect, const uint8_t *ink, Colour colour)
{
    Rect seen = rect_overlap(rect, canvas->clip);
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        Colour *row = canvas->pixels + y * canvas->width;
        const uint8_t *from = ink + (y - rect.y) * rect.w;
        for (int x = seen.x; x < seen.x + seen.w; x++)
            if (from[x - rect.x])
                row[x] = colour_blend(row[x], colour, from[x - rect.x]);
    }
}

void canvas_frame(Canvas *canvas, Rect rect, Colour colour)
{
    if (rect.w < 1 || rect.h < 1)
        return;
    canvas_fill(canvas, (Rect){rect.x, rect.y, rect.w, 1}, colour);
    canvas_fill(canvas, (Rect){rect.x, rect.y + rect.h - 1, rect.w, 1}, colour);
    canvas_fill(canvas, (Rect){rect.x, rect.y, 1, rect.h}, colour);
    canvas_fill(canvas, (Rect){rect.x + rect.w - 1, rect.y, 1, rect.h}, colour);
}

/* The other coordinate at `at`, on a line that is longer along this axis than across it. */
static int across(int at, int from, int to, int other_from, int other_to)
{
    if (from == to)
        return other_from;
    int64_t twice = 2 * (int64_t)(at - from) * (other_to - other_from) / (to - from);
    return other_from + (int)((twice + (twice < 0 ? -1 : 1)) / 2);
}

void canvas_line(Canvas *canvas, int x0, int y0, int x1, int y1, Colour colour)
{
    if (abs(x1 - x0) >= abs(y1 - y0)) {
        int last = min_int(max_int(x0, x1), canvas->width);
        for (int x = max_int(min_int(x0, x1), 0); x <= last; x++)
            canvas_plot(canvas, x, across(x, x0, x1, y0, y1), colour);
    } else {
        int last = min_int(max_int(y0, y1), canvas->height);
        for (int y = max_int(min_int(y0, y1), 0); y <= last; y++)
            canvas_plot(canvas, across(y, y0, y1, x0, x1), y, colour);
    }
}

void canvas_blit(Canvas *canvas, int x, int y, const Colour *pixels, int w, int h, int zoom)
{
    Rect seen = rect_overlap((Rect){x, y, w * zoom, h * zoom}, canvas->clip);
    for (int row = seen.y; row < seen.y + seen.h; row++) {
        const Colour *from = pixels + (row - y) / zoom * w;
        Colour *to = canvas->pixels + row * canvas->width;
        int source = (seen.x - x) / zoom, phase = (seen.x - x) % zoom;
        for (int column = seen.x; column < seen.x + seen.w; column++) {
            if (from[source] != COLOUR_CLEAR)
                to[column] = from[source];
            if (++phase == zoom) {
                phase = 0;
                source++;
            }
        }
    }
}
