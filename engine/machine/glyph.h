/* Drawing one character. */
#ifndef KABE_GLYPH_H
#define KABE_GLYPH_H

#include "machine/print.h"
#include "machine/surface.h"

typedef struct {
    uint64_t shape;    /* as in font.h */
    int width, height; /* of its cell, before any doubling */
    Pixel offset;
    bool unpadded;
} Glyph;

/* Draws with the cell's top left corner at a pixel of the screen, in the pen's colour. */
void glyph_draw(const Machine *machine, const Surface *surface, const TextStyle *style,
                const Glyph *glyph, Pixel at);

/* Paints narrow characters of the built-in font side by side, with a brush that has no pattern. */
void glyph_stamp_run(const Surface *surface, const Brush *brush, const uint8_t *text, int count,
                     Pixel at);

#endif
