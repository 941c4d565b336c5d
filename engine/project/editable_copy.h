/* Bundled games and packed carts are never edited in place. */
#ifndef KABE_EDITABLE_COPY_H
#define KABE_EDITABLE_COPY_H

#include "base/paths.h"
#include "kabe.h"

/* Gives the path to edit: `cart` itself, or a copy that overwrites nothing. A bundled game
 * goes in the current folder, and a .p8.png or .p8.rom becomes a .p8 beside it. */
bool editable_copy_path(const char *cart, char path[PATH_SIZE], bool *copied, KabeMessage *error);

#endif
