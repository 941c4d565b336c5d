/* The parts of a cart's data, where each is kept, and writing one back. */
#ifndef KABE_CART_PARTS_H
#define KABE_CART_PARTS_H

#include "cart/cart.h"

/* PART_SPRITES includes the memory that sprites 128 to 255 share with map rows 32 to 63. */
typedef enum { PART_SPRITES, PART_FLAGS, PART_MAP, PART_SFX, PART_MUSIC, PART_COUNT } CartPart;

typedef struct {
    const char *name;
    int address, size;
} PartShape;

extern const PartShape cart_part_shapes[PART_COUNT];

/* The file that holds the part; an assets.p8 may not exist yet. False for a .p8.png or .p8.rom,
 * which has to be converted first. */
bool cart_part_path(const Cart *cart, CartPart part, char path[PATH_SIZE]);

/* Makes `rom` what the cart's other files should hold, by taking out the tiles of its map.tmx.
 * False if any of those has been changed. */
bool cart_remove_tiled_tiles(const Cart *cart, uint8_t rom[ROM_SIZE], KabeMessage *error);

/* Both take the present content of that file, which is empty if it is missing. */

/* Replaces the part in `rom` with the file's. */
bool cart_part_read(const Cart *cart, CartPart part, const void *bytes, size_t size,
                    uint8_t rom[ROM_SIZE], KabeMessage *error);
/* Appends the file with the part as it is in `rom`. Only the rows, cells or pixels that differ
 * change, so a part that is the same gives the same bytes. A map.csv may repeat cells of the shared
 * memory: rewrite PART_MAP whenever PART_SPRITES has changed. */
bool cart_part_rewrite(const Cart *cart, CartPart part, const void *bytes, size_t size,
                       const uint8_t rom[ROM_SIZE], Buffer *out, KabeMessage *error);

#endif
