/* The editors at work on one cart's files. */
#ifndef KABE_CART_EDITORS_H
#define KABE_CART_EDITORS_H

#include "editors/edit_stage.h"
#include "kabe.h"
#include "ui/screen.h"

typedef struct CartEditors CartEditors;

/* `cart` is a path or the name of a bundled game. Without a stage, which must outlive them, they
 * have no code editor. NULL on failure. */
CartEditors *cart_editors_open(const char *cart, EditStage *stage, KabeMessage *error);
/* Unsaved work stays in its draft, and is offered back next time. Takes NULL too. */
void cart_editors_close(CartEditors *self);

/* Call it before each run of the screen. The console gives the cart's walls. */
void cart_editors_enter(CartEditors *self, Kabe *kabe);
Screen *cart_editors_screen(CartEditors *self);
/* Chooses the code editor: at a line of a file, unless `file` is NULL. */
void cart_editors_show_code(CartEditors *self, const char *file, int line);

/* The cart to play from now on: a copy, for a bundled game or a packed cart. */
const char *cart_editors_cart(const CartEditors *self);
/* ROM_SIZE bytes while there is unsaved work, or else NULL. Takes in changes from the disk. */
const uint8_t *cart_editors_rom(CartEditors *self);
bool cart_editors_are_unsaved(CartEditors *self);
/* Has these files give the editors' unsaved code in place of the disk's. A NULL `self` ends that.
 */
void cart_editors_lend_code(CartEditors *self, CartFiles *files);

#endif
