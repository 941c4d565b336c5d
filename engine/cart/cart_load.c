/* Telling which kind of cart a file is, and reading it with the files beside it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "cart/cart_assets.h"
#include "cart/cart_packed.h"
#include "cart/code_text.h"
#include "cart/host_file.h"
#include "cart/p8_text.h"
#include "cart/packed_code.h"
#include "cart/png_picture.h"

/* Describes the file if its start shows that it is no cart, and otherwise returns NULL. */
static const char *other_kind(Span file)
{
    static const struct {
        const char *start, *kind;
    } kinds[] = {
        {"\xff\xd8\xff", "a JPEG picture; a cart survives only in its original .p8.png"},
        {"gif89a", "a GIF picture"},
        {"pk\3\4", "a ZIP archive or an office document; unpack it, or save it as plain text"},
        {"\x1f\x8b", "a compressed archive; unpack it first"},
        {"\033lua", "compiled Lua; Kabe runs source code only"},
        {"%pdf", "a PDF document"},
        {"{\\rtf", "rich text; save it as plain text"},
        {"<!doctype", "a web page; download the file that it shows or links to"},
        {"<html", "a web page; download the file that it shows or links to"},
        {"version https://git-lfs", "a Git LFS pointer; fetch the real file with git lfs pull"}};
    if (span_starts(file, "riff") && span_starts(span_after(file, 8), "webp"))
        return "a WebP picture; a cart survives only in its original .p8.png";
    while (file.size && (file.at[0] == '\n' || file.at[0] == '\r'))
        file = span_after(file, 1);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (span_starts(file, kinds[i].start))
            return kinds[i].kind;
    return NULL;
}

/* No Lua starts with `<` or `{`. */
static bool refuse_tiled_file(const char *name, Span text, KabeMessage *error)
{
    const char *start = text.at + strspn(text.at, " \t\n");
    bool is_xml = text_starts_with(start, "<?xml") || text_starts_with(start, "<map") ||
                  text_starts_with(start, "<tileset");
    if (!is_xml && !(*start == '{' && strstr(start, "\"tilewidth\"")))
        return true;
    if (!strstr(start, "tilewidth"))
        return message_fail(error, name, 0, "this is not a cart, but an XML document");
    message_fail(error, name, 0, "this is not a cart, but a file of the Tiled map editor");
    message_set_fix(error, "Save the map as map.tmx beside a main.lua, and Kabe reads it as it is. "
                           "To start a game, use: kabe new NAME");
    return false;
}

static bool is_blank(Span text)
{
    for (Span line; span_take_line(&text, &line, false);)
        if (span_trim(line).size)
            return false;
    return true;
}

static bool fail_as_binary(const char *name, size_t size, KabeMessage *error)
{
    if (path_ends_with(name, ".rom") && size <= PACKED_ROOM)
        return message_fail(error, name, 0,
                            "this is not a .p8.rom cart: one of up to %d bytes holds code alone, "
                            "and a whole one has 32768 bytes",
                            PACKED_ROOM);
    if (path_ends_with(name, ".rom"))
        return message_fail(
            error, name, 0, "%s",
            size == PACKED_CART_SIZE
                ? "this is not a .p8.rom cart, which has 32768 bytes with code in them"
                : "this is not a .p8.rom cart, which has 32768 bytes");
    return message_fail(error, name, 0,
                        "this is not a cart: it is neither text, a .p8.png nor a .p8.rom");
}

/* Reads all of a packed cart. Of a text, it reads any sections of data, and leaves the text in
 * `text`; without sections, the form is CART_LUA. */
static bool read_file(Cart *cart, const KabeHost *host, const char *name, Span file, Buffer *text,
                      KabeMessage *error)
{
    cart_init(cart);
    snprintf(cart->path, sizeof cart->path, "%s", name);
    if (png_picture_recognise(file))
        return cart_png_read(cart, host, file, error);
    if (rom_recognise(file))
        return rom_read(cart, file, error);
    const char *kind = other_kind(file);
    if (kind)
        return message_fail(error, name, 0, "this is not a cart, but %s", kind);
    if (!text_read(file, name, text, error) || !refuse_tiled_file(name, span_of(text), error))
        return false;
    if (p8_recognise(span_of(text)))
        return p8_read_data(cart, host, name, span_of(text), error);
    bool is_binary = text_is_binary(span_of(text));
    /* Plain code looks the same in a ROM as in a .lua file, so only the full ending decides. */
    if (path_ends_with(name, is_binary ? ".rom" : ".p8.rom") && rom_can_be_short(file))
        return rom_read(cart, file, error);
    cart->form = CART_LUA;
    return !is_binary || fail_as_binary(name, file.size, error);
}

bool cart_read_assets(Cart *cart, const KabeHost *host, const char *name, const void *bytes,
                      size_t size, KabeMessage *error)
{
    Buffer text = {0};
    bool done = read_file(cart, host, name, (Span){size ? bytes : "", size}, &text, error);
    if (done && cart->form == CART_LUA) {
        cart->form = CART_P8;
        if (path_ends_with(name, "assets.p8") && !is_blank(span_of(&text)))
            done = message_fail(error, name, 0, "this file has no sections, such as __gfx__");
    }
    buffer_free(&text);
    return done;
}

static bool take_assets(Cart *cart, const KabeHost *host, const char *path, Span file,
                        KabeMessage *error)
{
    Cart *assets = malloc(sizeof *assets);
    if (!assets)
        return message_fail(error, path, 0, "not enough memory to read this file");
    bool done = cart_read_assets(assets, host, path, file.at, file.size, error);
    memcpy(cart->rom, assets->rom, sizeof cart->rom);
    memcpy(cart->label, assets->label, sizeof cart->label);
    cart->has_label = assets->has_label;
    cart->version = assets->version;
    buffer_append(&cart->other_sections, assets->other_sections.data, assets->other_sections.size);
    cart_free(assets);
    free(assets);
    return done;
}

static bool take_sprites(Cart *cart, const KabeHost *host, const char *path, Span file,
                         KabeMessage *error)
{
    cart->has_sprites_png = true;
    return sprites_png_read(cart->rom, host, path, file, error);
}

static bool take_map(Cart *cart, const KabeHost *host, const char *path, Span file,
                     KabeMessage *error)
{
    cart->has_map_csv = true;
    return map_csv_read(cart->rom, host, path, file, error);
}

static bool has_own_map(const Cart *cart)
{
    static const uint8_t blank[MEM_FLAGS - MEM_MAP];
    return cart->has_map_csv || memcmp(cart->rom + MEM_MAP, blank, sizeof blank) != 0;
}

/* A cart with a map of its own can do without the Tiled map that it was perhaps exported from. */
static bool take_tiled_map(Cart *cart, const KabeHost *host, const char *path, Span file,
                           KabeMessage *error)
{
    KabeMessage why;
    if (!has_own_map(cart))
        return tiled_map_read(cart, host, path, file, error);
    if (!tiled_map_read(cart, host, path, file, &why))
        message_warn(host, why.file, why.line, "%s, so the map in %s is used instead. %s", why.text,
                     cart->has_map_csv ? "map.csv" : "assets.p8", why.fix);
    return true;
}

static bool read_companions(Cart *cart, const KabeHost *host, KabeMessage *error)
{
    static const struct {
        const char *name;
        bool (*take)(Cart *, const KabeHost *, const char *, Span, KabeMessage *);
    } companions[] = {{"assets.p8", take_assets},
                      {"sprites.png", take_sprites},
                      {"map.csv", take_map},
                      {"map.tmx", take_tiled_map}};
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(companions); i++) {
        char path[PATH_SIZE];
        if (!path_beside(path, cart->path, companions[i].name))
            return message_fail(error, cart->path, 0, "the path is too long");
        KabeFile file;
        KabeRead result = host_read(host, KABE_FILE_BESIDE, path, &file);
        if (result == KABE_READ_OK)
            done = companions[i].take(cart, host, path, span_of_file(&file), error);
        else if (result == KABE_READ_FAILED)
            done = message_fail(error, path, 0, "cannot read this file: %s", file.why);
        free(file.bytes);
    }
    return done;
}

/* Chooses the language of a text with no sections. Moves `code` and `line` past a first line that
 * is not code. */
static void choose_dialect(Cart *cart, Span *code, int *line)
{
    Span rest = *code, first = {0};
    span_take_line(&rest, &first, false);
    bool declared = span_is(span_trim(first), CART_PICO8_LINE);
    if (declared || span_starts(first, "#!")) {
        *code = rest;
        *line = 2;
    }
    if (path_ends_with(cart->path, ".p8"))
        cart->form = CART_P8;
    else if (!declared)
        cart->dialect = DIALECT_LUA;
}

static bool has_section(Span text)
{
    P8Walk walk = {.rest = text, .section = SECTION_NONE};
    while (!walk.is_heading && p8_walk(&walk))
        continue;
    return walk.is_heading;
}

static bool read_text(Cart *cart, const KabeHost *host, Span text, bool with_code,
                      KabeMessage *error)
{
    Span code = text;
    int line = 1;
    if (cart->form == CART_P8)
        code = p8_code(text, &line);
    else
        choose_dialect(cart, &code, &line);
    if (is_blank(text)) {
        message_fail(error, cart->path, 0, "this file is empty");
        message_set_fix(error, "Write some code in it and save it, or start with: kabe new NAME");
        return false;
    }
    if (cart->form == CART_P8 && is_blank(code) && !has_section(text))
        return message_fail(error, cart->path, 0,
                            "this cart ends after its header, with no __lua__ section");
    if (cart->form == CART_LUA && !read_companions(cart, host, error))
        return false;
    return !with_code ||
           code_append(&cart->code, host, cart->dialect, cart->path, line, code, error);
}

static bool read_cart(Cart *cart, const KabeHost *host, const char *name, Span file, bool with_code,
                      KabeMessage *error)
{
    Buffer text = {0};
    bool done = read_file(cart, host, name, file, &text, error);
    if (done && (cart->form == CART_P8 || cart->form == CART_LUA))
        done = read_text(cart, host, span_of(&text), with_code, error);
    buffer_free(&text);
    return done;
}

bool cart_load_bytes(Cart *cart, const KabeHost *host, const char *name, const void *bytes,
                     size_t size, KabeMessage *error)
{
    return read_cart(cart, host, name, (Span){size ? bytes : "", size}, true, error);
}

static bool load(Cart *cart, const KabeHost *host, KabeFileUse use, const char *path,
                 bool with_code, KabeMessage *error)
{
    char given[PATH_SIZE], inside[PATH_SIZE];
    bool fits = path_join(given, "", path) && path_join(inside, path, "main.lua");
    /* This clears cart->path, which `path` may point to, so it comes after the copies. */
    cart_init(cart);
    if (!fits)
        return message_fail(error, given, 0, "the path is too long");
    KabeFile file;
    KabeRead result = host_read(host, use, given, &file);
    bool is_folder = result == KABE_READ_FOLDER, done = false;
    if (is_folder)
        result = host_read(host, KABE_FILE_BESIDE, inside, &file);
    const char *name = is_folder ? inside : given;
    if (result == KABE_READ_OK) {
        done = read_cart(cart, host, name, span_of_file(&file), with_code, error);
    } else if (result == KABE_READ_FAILED) {
        message_fail(error, name, 0, "cannot read this file: %s", file.why);
    } else if (is_folder) {
        message_fail(error, given, 0, "this folder has no main.lua, so it is not a cart");
        message_set_fix(error, "Name a cart inside it, or start one with: kabe new NAME");
    } else {
        message_fail(error, given, 0, "there is no such file or folder");
    }
    free(file.bytes);
    return done;
}

bool cart_load(Cart *cart, const KabeHost *host, const char *path, KabeMessage *error)
{
    return load(cart, host, KABE_FILE_CART, path, true, error);
}

bool cart_load_beside(Cart *cart, const KabeHost *host, const char *path, bool with_code,
                      KabeMessage *error)
{
    return load(cart, host, KABE_FILE_BESIDE, path, with_code, error);
}
