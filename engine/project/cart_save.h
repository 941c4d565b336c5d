/* Writing a whole cart to the disk, in the form that the path's ending names. */
#ifndef KABE_CART_SAVE_H
#define KABE_CART_SAVE_H

#include "cart/cart_packed.h"

/* Writes a .p8, .p8.png or .p8.rom file, or else a new folder. It refuses what would not read back
 * as the same cart, and keeps a file that it replaces as NAME.bak. Notes go to stderr. */
bool cart_save(const Cart *cart, const char *path, CodePacking packing, KabeMessage *error);
/* Adds to a cart that was read from a .p8.rom what cart_save() had to put beside that file. */
bool cart_restore_label(Cart *cart, KabeMessage *error);

#endif
