/* The sprite sheet in the map editor, from which tiles and stamps are chosen. */
#ifndef KABE_TILE_PICKER_H
#define KABE_TILE_PICKER_H

#include "editors/cells.h"
#include "editors/edit_context.h"

typedef struct {
    int top_row; /* The sheet scrolls when its area is too low for it. */
    Spot anchor; /* the tile at which a drag began */
    Rect marked; /* the tiles that were marked last time */
} TilePicker;

/* The area's width sets the size of a tile. `marked` may be empty. Returns the tiles that the
 * mouse is choosing, or an empty rectangle. */
Rect tile_picker_work(TilePicker *picker, EditContext *context, Rect area, Rect marked);

#endif
