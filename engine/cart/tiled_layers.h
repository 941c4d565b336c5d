/* The two kinds of layer in a Tiled map that a cart has a use for. */
#ifndef KABE_TILED_LAYERS_H
#define KABE_TILED_LAYERS_H

#include "cart/tiled_tilesets.h"

/* Lays the tiles over those in reader->tiles. */
void tiled_read_tiles(TiledReader *reader, Tilesets *tilesets, TiledLayer layer);
/* Adds the objects to reader->objects. */
void tiled_read_objects(TiledReader *reader, Tilesets *tilesets, TiledLayer layer);

#endif
