/* sprites.png, map.csv and map.tmx. A reader replaces its part of `rom`, and its host may be NULL.
 * A rewriter appends `file` (which may be empty) with only what differs from `rom` changed. */
#ifndef KABE_CART_ASSETS_H
#define KABE_CART_ASSETS_H

#include "base/plain_text.h"
#include "cart/cart.h"

bool sprites_png_read(uint8_t *rom, const KabeHost *host, const char *name, Span file,
                      KabeMessage *error);
bool sprites_png_rewrite(const uint8_t *rom, const char *name, Span file, Buffer *out,
                         KabeMessage *error);

bool map_csv_read(uint8_t *rom, const KabeHost *host, const char *name, Span file,
                  KabeMessage *error);
bool map_csv_rewrite(const uint8_t *rom, const char *name, Span file, Buffer *out,
                     KabeMessage *error);

/* Gives the cart the map's objects, and its tiles unless a map.csv has. Kabe never writes one. */
bool tiled_map_read(Cart *cart, const KabeHost *host, const char *name, Span file,
                    KabeMessage *error);

#endif
