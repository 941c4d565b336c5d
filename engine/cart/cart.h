/* A cart in memory, whatever form it was stored in. */
#ifndef KABE_CART_H
#define KABE_CART_H

#include "base/layout.h"
#include "base/paths.h"
#include "base/source.h"
#include "kabe.h"

enum {
    CART_VERSION = 43, /* PICO-8 0.2.7's number for the format */
    SHEET_SIDE = 128   /* of the sprite sheet and of the label, in pixels */
};

/* As the first line of a .lua file, this gives it PICO-8's language and numbers. */
#define CART_PICO8_LINE "-- kabe: pico-8"

typedef enum { CART_P8, CART_PNG, CART_ROM, CART_LUA } CartForm;

typedef struct {
    Dialect dialect;
    char path[PATH_SIZE]; /* the file that holds the code; other files lie beside it */
    Source code;          /* with every #include in place */
    uint8_t rom[ROM_SIZE];

    CartForm form;
    int version;
    bool has_label, has_sprites_png, has_map_csv, has_tiled_tiles;
    uint8_t label[SHEET_SIDE * SHEET_SIDE]; /* indexes into palette_rgb */
    Buffer other_sections;                  /* such as __meta:title__, as written */
    Buffer png_texts; /* the text chunks that other programs left in a .p8.png */
    Buffer objects;   /* of a map.tmx; see map_objects.h */
    /* With tiles from a map.tmx, this is what the other files gave for the memory that it fills. */
    uint8_t under_tiles[MEM_FLAGS - MEM_SHARED];
} Cart;

/* Fills `cart` from a file or folder, read through the host. Call cart_free() either way. */
bool cart_load(Cart *cart, const KabeHost *host, const char *path, KabeMessage *error);
bool cart_load_bytes(Cart *cart, const KabeHost *host, const char *name, const void *bytes,
                     size_t size, KabeMessage *error);
/* Reads the code that `require(name)` means for the cart at `cart_path`. An error that concerns
 * the name and not the file's content has no file and no line. */
bool cart_load_module(Source *code, const KabeHost *host, const char *cart_path, const char *name,
                      KabeMessage *error);
void cart_free(Cart *cart);

/* Finds the cart that load() or reload() means by `name`, which may lack its ending. */
KabeRead cart_find(const KabeHost *host, const char *cart_path, const char *name,
                   char path[PATH_SIZE], KabeMessage *error);
/* cart_load() for a path from cart_find(). Without `with_code`, #include is not followed. */
bool cart_load_beside(Cart *cart, const KabeHost *host, const char *path, bool with_code,
                      KabeMessage *error);

/* Reads the data of a .p8 text, or of a packed cart, as a .lua cart reads its assets.p8. */
bool cart_read_assets(Cart *cart, const KabeHost *host, const char *name, const void *bytes,
                      size_t size, KabeMessage *error);

/* Makes a cart with no code and the data of a new one. */
void cart_init(Cart *cart);
void cart_blank_rom(uint8_t rom[ROM_SIZE]);

/* Where a cell of the 128x64 map lies. */
static inline int cart_map_address(int x, int y)
{
    return (y < 32 ? MEM_MAP : MEM_SPRITES) + y * 128 + x;
}

#endif
