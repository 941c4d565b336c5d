/* Draws the map editor's view of the map. */
#ifndef KABE_MAP_PICTURE_H
#define KABE_MAP_PICTURE_H

#include "editors/workbench.h"

/* Where the map's top left corner is on the canvas. */
Spot map_origin(const MapEditor *map);
/* The tiles, the walls, the grid and the test box. */
void map_draw_view(Editors *editors);
/* The whole map, one pixel a cell, with the view marked. */
void map_draw_overview(Editors *editors, Rect area);

#endif
