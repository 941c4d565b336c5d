#include "cart/cart_parts.h"

#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cart/cart_assets.h"
#include "cart/p8_text.h"

const PartShape cart_part_shapes[PART_COUNT] = {{"sprites", MEM_SPRITES, MEM_MAP - MEM_SPRITES},
                                                {"flags", MEM_FLAGS, MEM_MUSIC - MEM_FLAGS},
                                                {"map", MEM_MAP, MEM_FLAGS - MEM_MAP},
                                                {"sounds", MEM_SFX, ROM_SIZE - MEM_SFX},
                                                {"music", MEM_MUSIC, MEM_SFX - MEM_MUSIC}};

static bool in_png(const Cart *cart, CartPart part)
{
    return part == PART_SPRITES && cart->has_sprites_png;
}

static bool in_csv(const Cart *cart, CartPart part)
{
    return part == PART_MAP && cart->has_map_csv;
}

bool cart_part_path(const Cart *cart, CartPart part, char path[PATH_SIZE])
{
    const char *name = cart->form == CART_LUA ? "assets.p8" : path_name(cart->path);
    if (in_png(cart, part) || in_csv(cart, part))
        name = in_png(cart, part) ? "sprites.png" : "map.csv";
    return path_beside(path, cart->path, name) && (cart->form == CART_LUA || cart->form == CART_P8);
}

bool cart_remove_tiled_tiles(const Cart *cart, uint8_t rom[ROM_SIZE], KabeMessage *error)
{
    for (int at = MEM_SHARED; cart->has_tiled_tiles && at < MEM_FLAGS; at++) {
        uint8_t under = cart->under_tiles[at - MEM_SHARED];
        if (at < MEM_MAP && cart->rom[at] == under)
            continue;
        if (rom[at] != cart->rom[at]) {
            message_fail(
                error, cart->path, 0,
                at < MEM_MAP ? "the map's row %d comes from map.tmx, which Kabe never changes; "
                               "sprites 128 to 255 are the same memory"
                             : "the map's row %d comes from map.tmx, which Kabe never changes",
                at < MEM_MAP ? (at - MEM_SPRITES) / MAP_COLUMNS : (at - MEM_MAP) / MAP_COLUMNS);
            message_set_fix(error, "Undo that change here, and make it in Tiled.");
            return false;
        }
        rom[at] = under;
    }
    return true;
}

bool cart_part_read(const Cart *cart, CartPart part, const void *bytes, size_t size,
                    uint8_t rom[ROM_SIZE], KabeMessage *error)
{
    char path[PATH_SIZE];
    cart_part_path(cart, part, path);
    Span file = {size ? bytes : "", size};
    Cart *stored = malloc(sizeof *stored);
    if (!stored)
        return message_fail(error, path, 0, "not enough memory to read this file");
    cart_init(stored);
    bool done = !size                ? true
                : in_png(cart, part) ? sprites_png_read(stored->rom, NULL, path, file, error)
                : in_csv(cart, part) ? map_csv_read(stored->rom, NULL, path, file, error)
                                     : cart_read_assets(stored, NULL, path, bytes, size, error);
    const PartShape *shape = &cart_part_shapes[part];
    if (done)
        memcpy(rom + shape->address, stored->rom + shape->address, (size_t)shape->size);
    cart_free(stored);
    free(stored);
    return done;
}

/* Reads the new file back, as a fault in it (such as an open comment) can hide the added rows. */
static bool reads_back(const Cart *cart, CartPart part, Span file, const uint8_t rom[ROM_SIZE])
{
    uint8_t again[ROM_SIZE];
    KabeMessage ignored;
    memcpy(again, rom, ROM_SIZE);
    return cart_part_read(cart, part, file.at, file.size, again, &ignored) &&
           memcmp(again, rom, ROM_SIZE) == 0;
}

bool cart_part_rewrite(const Cart *cart, CartPart part, const void *bytes, size_t size,
                       const uint8_t rom[ROM_SIZE], Buffer *out, KabeMessage *error)
{
    static const Section sections[PART_COUNT] = {SECTION_GFX, SECTION_GFF, SECTION_MAP, SECTION_SFX,
                                                 SECTION_MUSIC};
    char path[PATH_SIZE];
    cart_part_path(cart, part, path);
    Span file = {size ? bytes : "", size};
    size_t start = out->size;
    bool done = in_png(cart, part)   ? sprites_png_rewrite(rom, path, file, out, error)
                : in_csv(cart, part) ? map_csv_rewrite(rom, path, file, out, error)
                                     : p8_rewrite(rom, sections[part], path, file, out, error);
    if (done && out->failed)
        return message_fail(error, path, 0, "not enough memory to save this file");
    if (done && !reads_back(cart, part, span_after(span_of(out), start), rom))
        return message_fail(
            error, path, 0,
            "cannot save the %s: this file is too far from the usual form to take them",
            cart_part_shapes[part].name);
    return done;
}
