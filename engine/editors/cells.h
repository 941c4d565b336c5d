/* The sprite sheet and the map are both grids of cells, and the same operations paint on both. */
#ifndef KABE_CELLS_H
#define KABE_CELLS_H

#include "base/layout.h"
#include "ui/canvas.h"

enum { SHEET_PIXELS = 128, SHEET_TILES = 16, TILE_PIXELS = 8 };

typedef struct {
    int x, y;
} Spot;

typedef struct {
    uint8_t *rom;
    bool is_map;
    Rect bounds;  /* Nothing outside is read or written. */
    bool guarded; /* The map's rows that share the sprites' memory may not be written. */
    bool locked;  /* No row of the map may be. */
    bool refused; /* A change to such a row was refused. */
} Cells;

/* A rectangle of cells copied out: a colour, a stamp of tiles, or what was copied. */
typedef struct {
    int w, h;
    uint8_t cells[SHEET_PIXELS * SHEET_PIXELS];
} Patch;

typedef enum { TURN_FLIP_ACROSS, TURN_FLIP_DOWN, TURN_CLOCKWISE } Turn;

int cells_sheet_pixel(const uint8_t *rom, int x, int y);
int cells_tile_at(const uint8_t *rom, int x, int y);
/* The smallest rectangle that holds both cells. */
Rect cells_between(Spot a, Spot b);

/* `area` is at most SHEET_PIXELS each way. */
void cells_take(const Cells *cells, Rect area, Patch *patch);
/* Unless `opaque`, the patch's zeros leave the cells as they are. */
void cells_put(Cells *cells, Spot at, const Patch *patch, bool opaque);
void cells_clear(Cells *cells, Rect area);

/* These paint with the brush repeated in both directions, with one copy's corner at `from`. */
void cells_line(Cells *cells, Spot from, Spot to, const Patch *brush);
void cells_shape(Cells *cells, Spot from, Spot to, const Patch *brush, bool round, bool filled);
void cells_flood(Cells *cells, Spot from, const Patch *brush);
/* Lays whole copies of the brush along a line, aligned with the one at `anchor`. */
void cells_stroke(Cells *cells, Spot anchor, Spot from, Spot to, const Patch *brush);

void patch_single(Patch *patch, int value);
void patch_turn(Patch *patch, Turn turn);

#endif
