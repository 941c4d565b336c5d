/* The files that require(), load() and reload() mean by a name. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cart/cart.h"
#include "cart/code_text.h"
#include "cart/host_file.h"

typedef struct {
    const KabeHost *host;
    const char *cart_path;
    char path[PATH_SIZE];
    KabeFile file;
} FileSearch;

static KabeRead try_name(FileSearch *search, const char *stem, const char *ending)
{
    char name[PATH_SIZE], tidy[PATH_SIZE];
    if (snprintf(name, sizeof name, "%s%s", stem, ending) < PATH_SIZE && path_tidy(tidy, name) &&
        path_beside(search->path, search->cart_path, tidy))
        return host_read(search->host, KABE_FILE_BESIDE, search->path, &search->file);
    search->file = (KabeFile){.why = "the name is too long"};
    return KABE_READ_FAILED;
}

/* Tries each ending until one is a file, or is refused. */
static KabeRead try_endings(FileSearch *search, const char *stem, const char *const *endings)
{
    for (; *endings; endings++) {
        KabeRead result = try_name(search, stem, *endings);
        if (result == KABE_READ_OK || result == KABE_READ_FAILED)
            return result;
    }
    return KABE_READ_MISSING;
}

KabeRead cart_find(const KabeHost *host, const char *cart_path, const char *name,
                   char path[PATH_SIZE], KabeMessage *error)
{
    static const char *const endings[] = {"",        ".p8",  ".p8.png",   ".png",
                                          ".p8.rom", ".lua", "/main.lua", NULL};
    FileSearch search = {.host = host, .cart_path = cart_path};
    /* "#name" is a cart on PICO-8's forum; a downloaded copy beside this one stands for it. */
    const char *stem = name + (name[0] == '#');
    KabeRead result = *stem ? try_endings(&search, stem, endings) : KABE_READ_MISSING;
    free(search.file.bytes);
    memcpy(path, search.path, PATH_SIZE);
    if (result != KABE_READ_OK)
        message_fail(error, "", 0, "cannot read the cart '%.200s': %s", name,
                     result == KABE_READ_FAILED ? search.file.why
                                                : "there is no such file beside this cart");
    return result;
}

static bool read_module(Source *code, const FileSearch *search, KabeMessage *error)
{
    Buffer text = {0};
    bool done = text_read(span_of_file(&search->file), search->path, &text, error);
    if (done && text_is_binary(span_of(&text)))
        done = message_fail(error, search->path, 0, "this is not a text file");
    done = done &&
           code_append(code, search->host, DIALECT_LUA, search->path, 1, span_of(&text), error);
    buffer_free(&text);
    return done;
}

bool cart_load_module(Source *code, const KabeHost *host, const char *cart_path, const char *name,
                      KabeMessage *error)
{
    static const char *const endings[] = {".lua", "/init.lua", NULL};
    char stem[PATH_SIZE];
    snprintf(stem, sizeof stem, "%s", name);
    if (path_ends_with(stem, ".lua"))
        stem[strlen(stem) - 4] = '\0';
    if (!strpbrk(stem, "/\\") && stem[0] != '.')
        for (char *dot; (dot = strchr(stem, '.'));)
            *dot = '/';
    FileSearch search = {.host = host, .cart_path = cart_path};
    KabeRead result = *stem ? try_endings(&search, stem, endings) : KABE_READ_MISSING;
    bool done = result == KABE_READ_OK && read_module(code, &search, error);
    if (result == KABE_READ_FAILED)
        message_fail(error, "", 0, "cannot require '%.200s': %s", name, search.file.why);
    if (result == KABE_READ_MISSING)
        message_fail(error, "", 0, "cannot require '%.200s': the cart's folder has no %.200s.lua",
                     name, stem);
    free(search.file.bytes);
    return done;
}
