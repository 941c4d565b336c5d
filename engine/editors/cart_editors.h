/* The editors at work on one cart's files. */
#ifndef KABE_CART_EDITORS_H
#define KABE_CART_EDITORS_H

#include "kabe.h"
#include "ui/screen.h"

typedef struct Editing Editing;

/* `cart` is a path or the name of a bundled game. NULL on failure. */
Editing *editing_open(const char *cart, KabeMessage *error);
/* Unsaved work stays in its draft, and is offered back next time. Takes NULL too. */
void editing_close(Editing *editing);

/* Call it before each run of the screen. The console, which may be NULL, gives the cart's walls. */
void editing_enter(Editing *editing, Kabe *kabe);
Screen *editing_screen(Editing *editing);

/* The cart to play from now on: a copy, for a bundled game or a packed cart. */
const char *editing_cart(const Editing *editing);
/* ROM_SIZE bytes while there is unsaved work, or else NULL. Takes in changes from the disk. */
const uint8_t *editing_rom(Editing *editing);

#endif
