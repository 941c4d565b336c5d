#include "project/editable_copy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "cart/cart_packed.h"
#include "cart/p8_text.h"
#include "cart/png_picture.h"
#include "play/demos.h"
#include "project/draft_slot.h"
#include "project/own_carts.h"
#include "project/scaffold.h"

/* What a copy holds: one file, or the bundled files whose paths start with `prefix`. */
typedef struct {
    Span file;
    const char *prefix;
} Original;

static bool file_holds(const char *path, const void *bytes, size_t size)
{
    Buffer file = {0};
    bool same = platform_kind(path) == ENTRY_FILE && !platform_read(path, &file) &&
                file.size == size && memcmp(buffer_text(&file), bytes, size) == 0;
    buffer_free(&file);
    return same;
}

static bool is_untouched(const char *path, Original original)
{
    if (!original.prefix)
        return file_holds(path, original.file.at, original.file.size);
    size_t skip = strlen(original.prefix);
    char inside[PATH_SIZE];
    for (const EmbeddedFile *file = bundled_carts; file->path; file++)
        if (text_starts_with(file->path, original.prefix) &&
            !(path_join(inside, path, file->path + skip) &&
              file_holds(inside, file->bytes, file->size)))
            return false;
    return true;
}

static bool write_copy(const char *path, Original original, KabeMessage *error)
{
    if (original.prefix)
        return scaffold_claim(path, error) &&
               scaffold_copy(bundled_carts, original.prefix, path, error) &&
               scaffold_editor_help(path, error);
    const char *why = platform_write(path, original.file.at, original.file.size);
    return !why || message_fail(error, path, 0, "cannot write a copy to edit: %s", why);
}

/* Tries STEM and ENDING, then with -2, -3 and so on between them. An earlier copy serves again if
 * it is untouched, or if a crash left unsaved work for it. */
static bool make_copy(char path[PATH_SIZE], const char *stem, const char *ending, Original original,
                      KabeMessage *error)
{
    char number[16] = "";
    for (int next = 2; snprintf(path, PATH_SIZE, "%s%s%s", stem, number, ending) < PATH_SIZE;
         next++) {
        if (platform_kind(path) == ENTRY_MISSING)
            return write_copy(path, original, error);
        if (is_untouched(path, original) || draft_slot_any_left(path))
            return true;
        snprintf(number, sizeof number, "-%d", next);
    }
    return message_fail(error, stem, 0, "the path is too long");
}

static bool copy_demo(const Demo *demo, char path[PATH_SIZE], KabeMessage *error)
{
    char prefix[sizeof demo->name + 1];
    snprintf(prefix, sizeof prefix, "%s/", demo->name);
    bool is_folder = strchr(demo->code->path, '/');
    Original original = {{demo->code->bytes, demo->code->size}, is_folder ? prefix : NULL};
    const char *ending = is_folder ? "" : ".p8";
    char spare[PATH_SIZE];
    return make_copy(path, demo->name, ending, original, error) ||
           (own_carts_spare_path(demo->name, spare) &&
            make_copy(path, spare, ending, original, error));
}

static bool unpack(const char *packed, Span file, char path[PATH_SIZE], KabeMessage *error)
{
    static const char *const endings[] = {".png", ".rom", ".p8"};
    char stem[PATH_SIZE];
    snprintf(stem, sizeof stem, "%s", packed);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (path_ends_with(stem, endings[i]))
            stem[strlen(stem) - strlen(endings[i])] = 0;

    Cart *cart = malloc(sizeof *cart);
    if (!cart)
        return message_fail(error, packed, 0, "out of memory");
    Buffer text = {0};
    bool done = cart_load_bytes(cart, NULL, packed, file.at, file.size, error);
    if (done)
        p8_write(cart, span_of(&cart->code.text), &text);
    done = done && (!text.failed || message_fail(error, packed, 0, "out of memory")) &&
           make_copy(path, stem, ".p8", (Original){.file = span_of(&text)}, error);
    buffer_free(&text);
    cart_free(cart);
    free(cart);
    return done;
}

bool editable_copy_path(const char *cart, char path[PATH_SIZE], bool *copied, KabeMessage *error)
{
    Demo demo;
    *copied = demo_meant(cart, &demo);
    if (*copied)
        return copy_demo(&demo, path, error);
    if (!path_join(path, "", cart))
        return message_fail(error, cart, 0, "the path is too long");
    Buffer file = {0};
    *copied = platform_kind(cart) == ENTRY_FILE && !platform_read(cart, &file) &&
              (png_picture_recognise(span_of(&file)) || rom_recognise(span_of(&file)));
    bool done = !*copied || unpack(cart, span_of(&file), path, error);
    buffer_free(&file);
    return done;
}
