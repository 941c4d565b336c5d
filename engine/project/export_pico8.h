/* A game as one cart that PICO-8 itself plays. */
#ifndef KABE_EXPORT_PICO8_H
#define KABE_EXPORT_PICO8_H

#include "project/export.h"

/* It needs no bundle. If something cannot be carried over, it names that on stderr, still writes
 * the cart for the author to finish, and returns false. */
bool export_pico8(const Export *order, KabeMessage *error);

#endif
