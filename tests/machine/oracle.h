/* Drawing done the slow and obvious way, one pixel at a time, for the fast paths to be held
 * against.
 */
#ifndef KABE_ORACLE_H
#define KABE_ORACLE_H

#include "machine/draw.h"

void oracle_rectangle(Machine *machine, Area area, ShapePart part);
/* The sizes must be at most a few thousand. */
void oracle_rounded(Machine *machine, Area area, int radius_x, int radius_y, ShapePart part);
void oracle_line(Machine *machine, Pixel from, Pixel to);
void oracle_textured_line(Machine *machine, Pixel from, Pixel to, const Texture *texture);
void oracle_sprite(Machine *machine, Area source, Area target, bool flip_x, bool flip_y);
void oracle_map(Machine *machine, Area cells, Pixel at, int layers);
/* Printable characters of the built-in font, in the default style. */
void oracle_text(Machine *machine, const uint8_t *text, int size, Pixel at);

#endif
