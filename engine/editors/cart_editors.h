/* The editors at work on one cart's files. */
#ifndef KABE_CART_EDITORS_H
#define KABE_CART_EDITORS_H

#include "kabe.h"
#include "ui/screen.h"

typedef struct CartEditors CartEditors;

/* `cart` is a path or the name of a bundled game. NULL on failure. */
CartEditors *cart_editors_open(const char *cart, KabeMessage *error);
/* Unsaved work stays in its draft, and is offered back next time. Takes NULL too. */
void cart_editors_close(CartEditors *editors);

/* Call it before each run of the screen. The console gives the cart's walls. */
void cart_editors_enter(CartEditors *editors, Kabe *kabe);
Screen *cart_editors_screen(CartEditors *editors);

/* The cart to play from now on: a copy, for a bundled game or a packed cart. */
const char *cart_editors_cart(const CartEditors *editors);
/* ROM_SIZE bytes while there is unsaved work, or else NULL. Takes in changes from the disk. */
const uint8_t *cart_editors_rom(CartEditors *editors);

#endif
