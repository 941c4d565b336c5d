/* Where a cart's walls are to be found, for its own calls and for the tools that show them. */
#ifndef KABE_CART_WALLS_H
#define KABE_CART_WALLS_H

#include "collide/walls.h"
#include "machine/machine.h"

/* The registry's name for the WallSettings of the last wallset{}; absent until a collision call. */
#define WALL_SETTINGS_KEY "kabe.walls"

/* The map and the sprites, wherever the cart has put them. */
MapView machine_map_view(const Machine *machine);

#endif
