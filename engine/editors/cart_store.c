#include "editors/cart_store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cart/cart_parts.h"
#include "play/disk.h"

static bool has_changed(EditStore *store)
{
    return cart_files_changed(&((CartStore *)store)->files);
}

/* Under the rules for what a cart may reach, so that a link cannot lead a save out of its folder.
 * The code is not looked at: a broken cart can still be edited. */
static bool load_data(CartStore *edit, KabeMessage *error)
{
    static const char no_code[] = "--";
    KabeHost host = cart_files_host(&edit->files);
    host.notice = NULL;
    KabeFile file = {0};
    KabeRead found = cart_files_read(&edit->files, KABE_FILE_CART, edit->path, &file);
    cart_free(&edit->cart);
    bool done = found == KABE_READ_FOLDER || found == KABE_READ_OK
                    ? cart_load_beside(&edit->cart, &host, edit->path, false, error)
                    : cart_load(&edit->cart, &host, edit->path, error);
    free(file.bytes);
    if (done || !path_ends_with(error->file, ".lua") || platform_kind(error->file) != ENTRY_FILE)
        return done;
    char code_path[PATH_SIZE];
    snprintf(code_path, sizeof code_path, "%s", error->file);
    cart_free(&edit->cart);
    return cart_load_bytes(&edit->cart, &host, code_path, no_code, strlen(no_code), error);
}

static bool read_rom(EditStore *store, uint8_t rom[ROM_SIZE], KabeMessage *error)
{
    CartStore *edit = (CartStore *)store;
    if (!load_data(edit, error))
        return false;
    memcpy(rom, edit->cart.rom, ROM_SIZE);
    store->map_is_tiled = edit->cart.has_tiled_tiles;
    return true;
}

/* A file on its way to being saved. Several parts may share one. */
typedef struct {
    char path[PATH_SIZE];
    Buffer bytes;
    bool changed;
} Rewrite;

static bool rewrite_part(const Cart *cart, CartPart part, const uint8_t *rom,
                         Rewrite rewrites[PART_COUNT], KabeMessage *error)
{
    char path[PATH_SIZE];
    if (!cart_part_path(cart, part, path))
        return message_fail(error, cart->path, 0, "a packed cart cannot be written to");
    Rewrite *file = rewrites;
    while (*file->path && strcmp(file->path, path) != 0)
        file++;
    if (!*file->path) {
        memcpy(file->path, path, sizeof path);
        const char *why =
            platform_kind(path) == ENTRY_MISSING ? NULL : platform_read(path, &file->bytes);
        if (why)
            return message_fail(error, path, 0, "cannot read this file: %s", why);
    }
    Buffer old = file->bytes;
    file->bytes = (Buffer){0};
    bool done = cart_part_rewrite(cart, part, old.data, old.size, rom, &file->bytes, error);
    file->changed |= old.size != file->bytes.size ||
                     memcmp(buffer_text(&old), buffer_text(&file->bytes), old.size) != 0;
    buffer_free(&old);
    return done;
}

/* Every file is made ready before any is written. */
static bool write_parts(const Cart *cart, const uint8_t *rom, KabeMessage *error)
{
    Rewrite rewrites[PART_COUNT] = {0};
    bool done = true;
    for (CartPart part = 0; done && part < PART_COUNT; part++)
        done = rewrite_part(cart, part, rom, rewrites, error);
    for (Rewrite *file = rewrites; file < rewrites + PART_COUNT; file++) {
        const char *why = done && file->changed
                              ? platform_write(file->path, file->bytes.data, file->bytes.size)
                              : NULL;
        if (why)
            done = message_fail(error, file->path, 0, "cannot write this file: %s", why);
        buffer_free(&file->bytes);
    }
    return done;
}

static bool write_rom(EditStore *store, const uint8_t rom[ROM_SIZE], KabeMessage *error)
{
    CartStore *edit = (CartStore *)store;
    uint8_t own[ROM_SIZE];
    memcpy(own, rom, ROM_SIZE);
    if (!cart_remove_tiled_tiles(&edit->cart, own, error) ||
        !write_parts(&edit->cart, own, error) || !load_data(edit, error))
        return false;
    /* The work counts as saved only once it reads back the same. */
    return memcmp(edit->cart.rom, rom, ROM_SIZE) == 0 ||
           message_fail(error, edit->path, 0, "its files do not read back as they were written");
}

static const char *keep_draft(EditStore *store, const void *bytes, size_t size)
{
    return draft_slot_keep(&((CartStore *)store)->draft, bytes, size);
}

/* Its file's name, or its folder's, however the path was spelt. */
static void name_cart(CartStore *edit)
{
    char real[PLATFORM_PATH_SIZE];
    disk_cart_home(edit->path, real);
    snprintf(edit->name, sizeof edit->name, "%s", path_name(real));
}

void cart_store_open(CartStore *edit, const char *path)
{
    memset(edit, 0, sizeof *edit);
    snprintf(edit->path, sizeof edit->path, "%s", path);
    edit->store = (EditStore){edit->name, has_changed, read_rom, write_rom, keep_draft, false};
    name_cart(edit);
    draft_slot_open(&edit->draft, path, "draft");
}

void cart_store_close(CartStore *edit)
{
    cart_free(&edit->cart);
    cart_files_free(&edit->files);
    draft_slot_close(&edit->draft);
}
