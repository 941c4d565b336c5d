/* The .p8.rom and .p8.png formats: 32 KiB of data and packed code, bare or hidden in a picture. */
#ifndef KABE_CART_PACKED_H
#define KABE_CART_PACKED_H

#include "base/plain_text.h"
#include "cart/cart.h"

enum { PACKED_CART_SIZE = 0x8000, PACKED_TRAILER_SIZE = 32 };

typedef enum { PACK_PXA, PACK_OLD, PACK_PLAIN } CodePacking;

/* Whether the content alone shows that this is a ROM. */
bool rom_recognise(Span file);
/* Whether a file that is named as a ROM can be one that is shorter than 32 KiB. */
bool rom_can_be_short(Span file);
/* Readers fill a cart made by cart_init(), whose path is set. */
bool rom_read(Cart *cart, Span file, KabeMessage *error);
bool rom_write(const Cart *cart, CodePacking packing, Buffer *out, KabeMessage *error);

bool cart_png_read(Cart *cart, const KabeHost *host, Span file, KabeMessage *error);
bool cart_png_write(const Cart *cart, CodePacking packing, Buffer *out, KabeMessage *error);

#endif
