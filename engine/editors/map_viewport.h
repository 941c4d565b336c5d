/* The part of the map that the map editor shows: scrolling it, zooming it and drawing it. */
#ifndef KABE_MAP_VIEWPORT_H
#define KABE_MAP_VIEWPORT_H

#include "editors/cells.h"
#include "editors/test_box.h"

enum { MAP_MOST_ZOOM = 6 };

typedef struct {
    Rect area;   /* on the canvas */
    Spot scroll; /* in the canvas's pixels */
    int zoom;
    bool grid, show_walls;
    bool shared_allowed; /* The rows that share the sprites' memory may be painted. */
} MapViewport;

/* These measure on the canvas. The origin is the map's top left corner. */

int map_viewport_cell_size(const MapViewport *viewport);
Spot map_viewport_origin(const MapViewport *viewport);
Spot map_viewport_centre(const MapViewport *viewport);

void map_viewport_scroll_to(MapViewport *viewport, int x, int y);
/* What is at `fixed` on the canvas stays there. */
void map_viewport_zoom_to(MapViewport *viewport, int zoom, Spot fixed);
/* Scrolls to a cell that differs between the two, unless such a cell is in view. */
void map_viewport_show_change(MapViewport *viewport, const uint8_t *before, const uint8_t *rom);

/* Draws the tiles, the walls and the grid. */
void map_viewport_draw(const MapViewport *viewport, Canvas *canvas, const uint8_t *rom,
                       const LevelWalls *levels);
/* Draws the edge of a level whose outside is solid. */
void map_viewport_draw_fence(const MapViewport *viewport, Canvas *canvas,
                             const WallSettings *level);
void map_viewport_draw_box(const MapViewport *viewport, Canvas *canvas, const TestBox *box);
/* Draws the whole map at one pixel a cell, with the viewport marked. */
void map_viewport_draw_overview(const MapViewport *viewport, Canvas *canvas, const uint8_t *rom,
                                Rect area);

#endif
