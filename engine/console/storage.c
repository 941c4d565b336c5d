/* Going from one cart to another, and what they hand on: parameter, breadcrumbs and clipboard. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/charset.h"
#include "base/message.h"
#include "cart/host_file.h"
#include "cart/map_objects.h"
#include "console/console.h"

static Storage *storage_of(void *console)
{
    return &((Kabe *)console)->state.storage;
}

static bool has_cartdata(void *console)
{
    return storage_of(console)->cartdata.id[0];
}

static void leave_breadcrumb(Storage *storage, const char *path, const char *label)
{
    if (storage->breadcrumb_count == MOST_BREADCRUMBS)
        memmove(storage->breadcrumbs, storage->breadcrumbs + 1,
                (size_t)--storage->breadcrumb_count * sizeof(Breadcrumb));
    Breadcrumb *crumb = &storage->breadcrumbs[storage->breadcrumb_count++];
    snprintf(crumb->path, sizeof crumb->path, "%s", path);
    snprintf(crumb->label, sizeof crumb->label, "%s", label);
}

static StorageResult load(void *console, const char *cart, const char *breadcrumb,
                          const char *parameter, KabeMessage *why)
{
    Kabe *kabe = console;
    Storage *storage = &kabe->state.storage;
    char path[PATH_SIZE] = "";
    KabeRead found =
        cart ? cart_find(&kabe->host, kabe->state.path, cart, path, why) : KABE_READ_OK;
    if (found != KABE_READ_OK)
        return found == KABE_READ_FAILED ? STORAGE_REFUSED : STORAGE_NOT_DONE;
    if (breadcrumb[0])
        leave_breadcrumb(storage, kabe->state.path, breadcrumb);
    if (parameter != storage->parameter)
        snprintf(storage->parameter, sizeof storage->parameter, "%s", parameter);
    memcpy(storage->next_path, path, sizeof path);
    storage->wants_cart = true;
    return STORAGE_DONE;
}

static bool go_back(void *console)
{
    Storage *storage = storage_of(console);
    if (!storage->breadcrumb_count)
        return false;
    memcpy(storage->next_path, storage->breadcrumbs[--storage->breadcrumb_count].path, PATH_SIZE);
    storage->parameter[0] = '\0';
    storage->wants_cart = true;
    return true;
}

static StorageResult list(void *console, const char *folder, Buffer *names, KabeMessage *why)
{
    Kabe *kabe = console;
    char pattern[PATH_SIZE], tidy[PATH_SIZE], path[PATH_SIZE];
    KabeFile file = {.why = "the name is too long"};
    KabeRead result = KABE_READ_FAILED;
    if (path_join(pattern, folder, KABE_LISTING_NAME) && path_tidy(tidy, pattern) &&
        path_beside(path, kabe->state.path, tidy))
        result = host_read(&kabe->host, KABE_FILE_BESIDE, path, &file);
    for (Span rest = span_of_file(&file), name; span_take_line(&rest, &name, false);) {
        snprintf(path, sizeof path, "%.*s", (int)name.size, name.at);
        if (path_ends_with(path, ".p8") || path_ends_with(path, ".p8.png") ||
            path_ends_with(path, ".p8.rom") || path_ends_with(path, "/"))
            buffer_printf(names, "%s\n", path);
    }
    free(file.bytes);
    if (result != KABE_READ_FAILED)
        return STORAGE_DONE;
    message_fail(why, "", 0, "cannot list the folder '%.200s': %s", folder, file.why);
    return STORAGE_REFUSED;
}

static void keep_clipboard(Kabe *kabe, Span utf8)
{
    char *kept = kabe->state.storage.clipboard;
    size_t count = 0;
    while (utf8.size && count < CLIPBOARD_SIZE - 1) {
        int character = -1;
        size_t size = kabe->state.dialect == DIALECT_PICO8
                          ? p8scii_decode(utf8.at, utf8.size, &character)
                          : 1;
        kept[count++] = (char)(character < 0 ? utf8.at[0] : character);
        utf8 = span_after(utf8, character < 0 ? 1 : size);
    }
    kept[count] = '\0';
}

static void copy(void *console, const char *text, size_t size)
{
    Kabe *kabe = console;
    keep_clipboard(kabe, (Span){text, size});
    if (kabe->host.command)
        kabe->host.command(kabe->host.user, "set_clipboard", text);
}

static const char *text_of(void *console, StorageText which)
{
    const Storage *storage = storage_of(console);
    int crumbs = storage->breadcrumb_count;
    if (which == STORAGE_BREADCRUMB)
        return crumbs ? storage->breadcrumbs[crumbs - 1].label : NULL;
    return which == STORAGE_CLIPBOARD ? storage->clipboard : storage->parameter;
}

const StorageServices storage_services = {.open_cartdata = storage_open_cartdata,
                                          .has_cartdata = has_cartdata,
                                          .reload = storage_reload,
                                          .cstore = storage_cstore,
                                          .write_log = storage_write_log,
                                          .load = load,
                                          .go_back = go_back,
                                          .list = list,
                                          .copy = copy,
                                          .text = text_of};

static bool is_pasting(const KabeInput *input)
{
    enum { KEY_V = 25, KEY_LEFT_CTRL = 224, CTRL_OR_COMMAND = 0x99 };
    return (input->keys[KEY_V / 8] >> KEY_V % 8 & 1) &&
           (input->keys[KEY_LEFT_CTRL / 8] & CTRL_OR_COMMAND);
}

/* A cart sees the user's clipboard only after Ctrl+V. */
void storage_begin_step(Kabe *kabe, const KabeInput *input)
{
    Storage *storage = &kabe->state.storage;
    bool pasting = is_pasting(input);
    storage->steps++;
    if (pasting && !storage->was_pasting) {
        char path[32];
        KabeFile file;
        snprintf(path, sizeof path, KABE_PASTED_PREFIX "%u", (unsigned)storage->steps);
        if (host_read(&kabe->host, KABE_FILE_DATA, path, &file) == KABE_READ_OK)
            keep_clipboard(kabe, span_of_file(&file));
        free(file.bytes);
    }
    storage->was_pasting = pasting;
}

static bool take_running_cart(const Kabe *kabe, Cart *cart, KabeMessage *error)
{
    cart_init(cart);
    cart->dialect = kabe->state.dialect;
    memcpy(cart->path, kabe->state.path, PATH_SIZE);
    memcpy(cart->rom, kabe->state.rom, ROM_SIZE);
    const KeptBytes *objects = script_userdata(kabe->script, MAP_OBJECTS_KEY);
    if (objects)
        buffer_append(&cart->objects, objects->bytes, objects->size);
    return (source_copy(&cart->code, &kabe->code) && !cart->objects.failed) ||
           message_fail(error, cart->path, 0, "out of memory");
}

/* As on PICO-8, user memory and upper memory are how one cart hands data to the next. */
static void inherit(Machine *machine, const Machine *old, const KabeInput *input)
{
    memcpy(machine->ram + MEM_USER, old->ram + MEM_USER, MEM_CARTDATA - MEM_USER);
    memcpy(machine->ram + MEM_UPPER, old->ram + MEM_UPPER, MEM_SIZE - MEM_UPPER);
    /* Buttons stay down, but the press that left the old cart is not a new one here. */
    KabeInput held = *input;
    held.typed[0] = '\0';
    held.wheel = 0;
    machine->input = old->input;
    input_begin_frame(&machine->input, machine->ram, &held, old->input.frame_rate);
}

bool storage_change_cart(Kabe *kabe, const KabeInput *input)
{
    ConsoleState *state = &kabe->state;
    Storage *storage = &state->storage;
    storage_save_cartdata(kabe, true);
    storage->cartdata = (Cartdata){0};
    storage->wants_cart = false;
    storage->seed = storage->seed * 69069 + storage->steps;
    struct {
        Cart cart;
        Machine machine;
    } *held = malloc(sizeof *held);
    if (!held)
        return message_fail(&state->error, state->path, 0, "out of memory");
    held->machine = state->machine;
    bool is_other = storage->next_path[0];
    bool done = is_other ? cart_load_beside(&held->cart, &kabe->host, storage->next_path, true,
                                            &state->error)
                         : take_running_cart(kabe, &held->cart, &state->error);
    done = done && console_boot(kabe, &held->cart, is_other);
    if (done)
        inherit(&state->machine, &held->machine, input);
    cart_free(&held->cart);
    free(held);
    return done;
}
