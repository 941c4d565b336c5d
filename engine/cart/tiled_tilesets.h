/* Finding the sprite that one of Tiled's tile numbers means. */
#ifndef KABE_TILED_TILESETS_H
#define KABE_TILED_TILESETS_H

#include "cart/tiled_reader.h"

enum { TILED_MOST_TILESETS = 32 };

typedef struct {
    const XmlElement *reference; /* in the map */
    double first_number;
    /* A tileset is read, and must be usable, only once one of its tiles is wanted. */
    const XmlElement *element;
    int columns;
    const XmlElement *tiles[256]; /* what it says about each, or NULL */
} Tileset;

typedef struct {
    Tileset sets[TILED_MOST_TILESETS];
    int count;
} Tilesets;

typedef struct {
    int sprite;
    const XmlElement *tileset, *about; /* either may be NULL */
} TiledTile;

/* Lists the tilesets of a map or a template. */
void tiled_list_tilesets(TiledReader *reader, const XmlElement *root, Tilesets *tilesets);
/* `number` has no flips, and is not 0. `user` is blamed if there is no such tile. */
TiledTile tiled_find_tile(TiledReader *reader, Tilesets *tilesets, uint32_t number,
                          const XmlElement *user);

#endif
