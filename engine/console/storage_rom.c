/* reload() and cstore(). What a cart stores goes to a .p8 file in the data folder, named after the
 * cart and a hash of its own data: once the author edits that data, the old copy is passed over. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/message.h"
#include "cart/host_file.h"
#include "cart/p8_text.h"
#include "console/console.h"
#include "machine/ram.h"

/* A cart's data as reload() and cstore() see it. */
typedef struct {
    Cart cart;
    char copy_path[PATH_SIZE];
    bool exists, is_running;
} Target;

static void name_copy(char path[PATH_SIZE], const char *name, uint32_t rom_hash)
{
    char plain[DATA_NAME_SIZE];
    path_plain_name(plain, sizeof plain, name);
    if (path_ends_with(plain, ".p8"))
        plain[strlen(plain) - 3] = '\0';
    snprintf(path, PATH_SIZE, KABE_CSTORE_PREFIX "%s-%08x.p8", plain, (unsigned)rom_hash);
}

static bool read_copy(const KabeHost *host, const char *path, uint8_t rom[ROM_SIZE])
{
    KabeFile file;
    KabeMessage error;
    Cart *copy = NULL;
    if (host_read(host, KABE_FILE_DATA, path, &file) == KABE_READ_OK)
        copy = malloc(sizeof *copy);
    bool found = copy && cart_read_assets(copy, NULL, path, file.bytes, file.size, &error);
    if (found)
        memcpy(rom, copy->rom, ROM_SIZE);
    else if (copy)
        message_warn(host, path, error.line, "this saved data is damaged, and is passed over: %s",
                     error.text);
    if (copy)
        cart_free(copy);
    free(copy);
    free(file.bytes);
    return found;
}

void storage_adopt_cstore(Kabe *kabe)
{
    ConsoleState *state = &kabe->state;
    char path[PATH_SIZE];
    state->storage.rom_hash = hash_fnv32(state->rom, ROM_SIZE);
    name_copy(path, path_name(state->path), state->storage.rom_hash);
    read_copy(&kabe->host, path, state->rom);
}

static bool open_target(Kabe *kabe, const char *name, Target *target, KabeMessage *why)
{
    const ConsoleState *state = &kabe->state;
    KabeHost quiet = kabe->host; /* a cart may reload a file in every frame */
    quiet.notice = NULL;
    char path[PATH_SIZE];
    cart_init(&target->cart);
    KabeRead found = name ? cart_find(&quiet, state->path, name, path, why) : KABE_READ_OK;
    if (found == KABE_READ_FAILED)
        return false;
    target->exists = found == KABE_READ_OK;
    target->is_running = !name || (target->exists && strcmp(path, state->path) == 0);
    if (target->is_running) {
        memcpy(target->cart.rom, state->rom, ROM_SIZE);
        name_copy(target->copy_path, path_name(state->path), state->storage.rom_hash);
        return true;
    }
    if (target->exists && !cart_load_beside(&target->cart, &quiet, path, false, why))
        return message_fail(why, "", 0, "cannot read the cart '%.100s': %s", name, why->text);
    name_copy(target->copy_path, target->exists ? path_name(path) : name,
              hash_fnv32(target->cart.rom, ROM_SIZE));
    target->exists |= read_copy(&kabe->host, target->copy_path, target->cart.rom);
    return true;
}

static int size_within_rom(RomRange range)
{
    return min_int(range.size, ROM_SIZE - range.rom);
}

static void copy_to_ram(Machine *machine, const uint8_t *rom, RomRange range)
{
    for (int i = 0, size = size_within_rom(range); i < size; i++)
        ram_poke(machine, range.ram + i, rom[range.rom + i]);
}

static StorageResult reload_from(Kabe *kabe, Target *target, RomRange range, KabeMessage *why)
{
    (void)why; /* it already says so if the cart is missing */
    if (!target->exists)
        return STORAGE_NOT_DONE;
    copy_to_ram(&kabe->state.machine, target->cart.rom, range);
    return STORAGE_DONE;
}

static StorageResult store_in(Kabe *kabe, Target *target, RomRange range, KabeMessage *why)
{
    bool changed = !target->exists;
    for (int i = 0, size = size_within_rom(range); i < size; i++) {
        uint8_t byte = (uint8_t)ram_peek(&kabe->state.machine, range.ram + i);
        changed |= target->cart.rom[range.rom + i] != byte;
        target->cart.rom[range.rom + i] = byte;
    }
    if (!changed)
        return STORAGE_DONE;
    if (target->is_running)
        memcpy(kabe->state.rom, target->cart.rom, ROM_SIZE);
    Buffer text = {0};
    p8_write(&target->cart, (Span){"", 0}, &text);
    message_fail(why, "", 0, "could not save: out of memory");
    StorageResult result =
        text.failed ? STORAGE_NOT_DONE
                    : storage_write(kabe, target->copy_path, text.data, text.size, WRITE_SAVE, why);
    buffer_free(&text);
    return result;
}

static StorageResult with_target(Kabe *kabe, const char *name, RomRange range, KabeMessage *why,
                                 StorageResult (*work)(Kabe *, Target *, RomRange, KabeMessage *))
{
    Target *target = malloc(sizeof *target);
    if (!target) {
        message_fail(why, "", 0, "out of memory");
        return STORAGE_REFUSED;
    }
    StorageResult result =
        open_target(kabe, name, target, why) ? work(kabe, target, range, why) : STORAGE_REFUSED;
    cart_free(&target->cart);
    free(target);
    return result;
}

StorageResult storage_reload(void *console, const char *cart, RomRange range, KabeMessage *why)
{
    Kabe *kabe = console;
    if (cart)
        return with_target(kabe, cart, range, why, reload_from);
    copy_to_ram(&kabe->state.machine, kabe->state.rom, range);
    return STORAGE_DONE;
}

StorageResult storage_cstore(void *console, const char *cart, RomRange range, KabeMessage *why)
{
    return with_target(console, cart, range, why, store_in);
}
