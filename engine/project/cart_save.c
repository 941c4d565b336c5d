#include "project/cart_save.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/charset.h"
#include "base/message.h"
#include "cart/cart_assets.h"
#include "cart/p8_text.h"
#include "platform/platform.h"
#include "project/scaffold.h"
#include "ui/terminal.h"

/* A .p8.rom has no room for the label or for other sections, which go to a .p8 text beside it. */
#define LABEL_ENDING ".label"

static bool fail_for_memory(const char *path, KabeMessage *error)
{
    return message_fail(error, path, 0, "there is not enough memory to write this cart");
}

static bool write_file(const char *path, const Buffer *content, KabeMessage *error)
{
    if (content->failed)
        return fail_for_memory(path, error);
    Buffer old = {0};
    char backup[PLATFORM_PATH_SIZE];
    snprintf(backup, sizeof backup, "%s.bak", path);
    const char *why = platform_kind(path) == ENTRY_FILE ? platform_read(path, &old) : NULL;
    bool differs = old.size && (old.size != content->size ||
                                memcmp(old.data, buffer_text(content), old.size) != 0);
    if (!why && differs)
        why = platform_write(backup, old.data, old.size);
    buffer_free(&old);
    if (!why)
        why = platform_write(path, content->data, content->size);
    if (!why && differs)
        terminal_say(STREAM_ERROR, "%s: the file that was here is now %s\n", path, backup);
    return !why || message_fail(error, path, 0, "cannot write this file: %s", why);
}

/* How much of the cart's code the other has too. Spellings of one glyph count as the same. */
static size_t common_code(Span code, Span other, Dialect dialect)
{
    size_t at = 0;
    while (at < code.size && other.size) {
        int first, second;
        size_t size = p8scii_decode(code.at + at, code.size - at, &first);
        size_t other_size = p8scii_decode(other.at, other.size, &second);
        bool same_glyph = dialect == DIALECT_PICO8 && first >= 0 && first == second;
        if (!same_glyph && (size != other_size || memcmp(code.at + at, other.at, size) != 0))
            break;
        at += size;
        other = span_after(other, other_size);
    }
    return at;
}

/* A line of code can look like a section heading or an #include once it stands in a text file. */
static bool check_text(const Cart *cart, const char *path, const Buffer *text, KabeMessage *error)
{
    Cart *again = malloc(sizeof *again);
    if (!again)
        return fail_for_memory(path, error);
    bool same = cart_load_bytes(again, NULL, path, text->data, text->size, error);
    Span code = span_of(&cart->code.text);
    size_t common = common_code(code, span_of(&again->code.text), cart->dialect);
    if (!same) {
        message_fail(error, cart->path, 0, "as text, this cart could not be read again: %s",
                     error->text);
    } else if (common < code.size || again->dialect != cart->dialect) {
        same = message_fail(error, "", 0, "this line would mean something else in a text file");
        source_point(&cart->code, common, 0, error);
    }
    cart_free(again);
    free(again);
    return same;
}

static bool save_label(const Cart *cart, const char *rom_path, KabeMessage *error)
{
    char path[PLATFORM_PATH_SIZE];
    snprintf(path, sizeof path, "%s" LABEL_ENDING, rom_path);
    if (!cart->has_label && !cart->other_sections.size && platform_kind(path) == ENTRY_MISSING)
        return true;
    Cart label = *cart;
    cart_blank_rom(label.rom);
    Buffer text = {0};
    p8_write(&label, (Span){"", 0}, &text);
    bool done = write_file(path, &text, error);
    if (done)
        terminal_say(STREAM_ERROR, "%s: a .p8.rom has no room for a label, so that is in %s\n",
                     rom_path, path);
    buffer_free(&text);
    return done;
}

bool cart_restore_label(Cart *cart, KabeMessage *error)
{
    char path[PLATFORM_PATH_SIZE];
    snprintf(path, sizeof path, "%s" LABEL_ENDING, cart->path);
    if (cart->form != CART_ROM || platform_kind(path) != ENTRY_FILE)
        return true;
    Buffer file = {0}, text = {0};
    const char *why = platform_read(path, &file);
    bool done = why ? message_fail(error, path, 0, "cannot read this file: %s", why)
                    : text_read(span_of(&file), path, &text, error) &&
                          p8_read_data(cart, NULL, path, span_of(&text), error);
    buffer_free(&file);
    buffer_free(&text);
    return done;
}

static bool save_file(const Cart *cart, const char *path, CodePacking packing, KabeMessage *error)
{
    if (cart->dialect != DIALECT_PICO8) {
        message_fail(error, cart->path, 0,
                     "this cart uses Lua's numbers, and in %s they would become PICO-8's 16.16 "
                     "fixed point",
                     path);
        message_set_fix(error,
                        "To change over, make \"%s\" its first line, check that it still plays, "
                        "and convert it again.",
                        CART_PICO8_LINE);
        return false;
    }
    Buffer content = {0};
    bool is_rom = path_ends_with(path, ".rom"), done;
    if (is_rom) {
        done = rom_write(cart, packing, &content, error);
    } else if (path_ends_with(path, ".png")) {
        done = cart_png_write(cart, packing, &content, error);
    } else {
        p8_write(cart, span_of(&cart->code.text), &content);
        done = check_text(cart, path, &content, error);
    }
    done = done && write_file(path, &content, error) && (!is_rom || save_label(cart, path, error));
    buffer_free(&content);
    return done;
}

static bool save_folder(const Cart *cart, const char *folder, KabeMessage *error)
{
    if (cart->dialect == DIALECT_LUA && strstr(buffer_text(&cart->code.text), "require"))
        return message_fail(error, cart->path, 0,
                            "this cart may require other files, which would be left behind; copy "
                            "its folder instead");
    enum { CODE, ASSETS, SPRITES, MAP, FILE_COUNT };
    static const char *const names[FILE_COUNT] = {"main.lua", "assets.p8", "sprites.png",
                                                  "map.csv"};
    Buffer contents[FILE_COUNT] = {{0}};
    if (cart->dialect == DIALECT_PICO8)
        buffer_puts(&contents[CODE], CART_PICO8_LINE "\n");
    buffer_append(&contents[CODE], cart->code.text.data, cart->code.text.size);
    Cart rest = *cart;
    memset(rest.rom, 0, MEM_FLAGS);
    const Span none = {"", 0};
    p8_write(&rest, none, &contents[ASSETS]);
    bool done = check_text(cart, names[CODE], &contents[CODE], error) &&
                sprites_png_rewrite(cart->rom, names[SPRITES], none, &contents[SPRITES], error) &&
                map_csv_rewrite(cart->rom, names[MAP], none, &contents[MAP], error);
    EmbeddedFile files[FILE_COUNT + 1] = {{0}};
    for (int i = 0; i < FILE_COUNT; i++) {
        files[i] = (EmbeddedFile){names[i], buffer_text(&contents[i]), contents[i].size};
        done = done && (!contents[i].failed || fail_for_memory(folder, error));
    }
    done = done && scaffold_claim(folder, error) && scaffold_copy(files, "", folder, error);
    for (int i = 0; i < FILE_COUNT; i++)
        buffer_free(&contents[i]);
    return done;
}

bool cart_save(const Cart *cart, const char *path, CodePacking packing, KabeMessage *error)
{
    if (cart->objects.size) {
        message_fail(error, cart->path, 0,
                     "the objects of this cart's map.tmx would be left behind");
        message_set_fix(error, "Copy its folder instead, or give it to players with: kabe export");
        return false;
    }
    bool is_file =
        path_ends_with(path, ".p8") || path_ends_with(path, ".png") || path_ends_with(path, ".rom");
    return is_file ? save_file(cart, path, packing, error) : save_folder(cart, path, error);
}
