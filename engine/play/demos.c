#include "play/demos.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

#define MOUNT "demos"

void first_comment(const char *code, char *text, size_t capacity)
{
    const char *comment = text_starts_with(code, "--") ? code : strstr(code, "\n--");
    comment = comment ? comment + strspn(comment, "-[ \n") : "";
    snprintf(text, capacity, "%.*s", (int)strcspn(comment, "\r\n"), comment);
}

static bool describe(const EmbeddedFile *file, Demo *demo)
{
    int length = (int)strcspn(file->path, "/.");
    const char *rest = file->path + length;
    if (strcmp(rest, ".p8") != 0 && strcmp(rest, "/main.lua") != 0)
        return false;
    snprintf(demo->name, sizeof demo->name, "%.*s", length, file->path);
    first_comment(file->bytes, demo->about, sizeof demo->about);
    demo->code = file;
    return true;
}

bool demo_at(int index, Demo *demo)
{
    for (const EmbeddedFile *file = bundled_carts; file->path; file++)
        if (describe(file, demo) && index-- == 0)
            return true;
    return false;
}

static bool is_on_disk(const char *cart)
{
    char main_file[PATH_SIZE];
    EntryKind kind = platform_kind(cart);
    if (kind != ENTRY_FOLDER)
        return kind != ENTRY_MISSING;
    return path_join(main_file, cart, "main.lua") && platform_kind(main_file) != ENTRY_MISSING;
}

bool demo_meant(const char *cart, Demo *demo)
{
    size_t prefix = text_starts_with(cart, DEMO_PREFIX) ? strlen(DEMO_PREFIX) : 0;
    for (int i = 0; demo_at(i, demo); i++)
        if (!strcmp(demo->name, cart + prefix))
            return !is_on_disk(cart);
    return false;
}

bool demo_resolve(CartFiles *files, const char *cart, char path[PATH_SIZE])
{
    Demo demo;
    if (!demo_meant(cart, &demo))
        return snprintf(path, PATH_SIZE, "%s", cart) < PATH_SIZE;
    cart_files_mount(files, MOUNT, bundled_carts);
    return path_join(path, MOUNT, strchr(demo.code->path, '/') ? demo.name : demo.code->path);
}
