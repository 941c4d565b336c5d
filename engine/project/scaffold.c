#include "project/scaffold.h"

#include <string.h>

#include "base/message.h"
#include "base/paths.h"
#include "base/text.h"
#include "platform/platform.h"
#include "play/disk.h"
#include "project/call_docs.h"

bool scaffold_claim(const char *folder, KabeMessage *error)
{
    EntryKind kind = platform_kind(folder);
    Listing listing = {0};
    const char *why = kind == ENTRY_FOLDER    ? platform_list(folder, &listing)
                      : kind == ENTRY_MISSING ? platform_make_folder(folder)
                                              : NULL;
    bool taken = listing.count || kind == ENTRY_FILE || kind == ENTRY_SPECIAL;
    listing_free(&listing);
    if (why)
        return message_fail(error, folder, 0, "cannot make this folder: %s", why);
    if (taken) {
        message_fail(error, folder, 0, "this exists already, and is left as it is");
        message_set_fix(error, "Choose another name, or an empty folder.");
    }
    return !taken;
}

bool scaffold_write(const char *folder, const char *name, const void *bytes, size_t size,
                    KabeMessage *error)
{
    char path[PATH_SIZE];
    const char *why =
        path_join(path, folder, name) ? disk_make_parent(path) : "the path is too long";
    if (!why && platform_kind(path) == ENTRY_MISSING)
        why = platform_write(path, bytes, size);
    return !why || message_fail(error, path, 0, "cannot write this file: %s", why);
}

bool scaffold_copy(const EmbeddedFile *files, const char *prefix, const char *folder,
                   KabeMessage *error)
{
    size_t skipped = strlen(prefix);
    for (; files->path; files++)
        if (text_starts_with(files->path, prefix) &&
            !scaffold_write(folder, files->path + skipped, files->bytes, files->size, error))
            return false;
    return true;
}

bool scaffold_editor_help(const char *folder, KabeMessage *error)
{
    static const struct {
        const char *name;
        void (*write)(Buffer *);
    } files[] = {{".kabe/kabe.lua", call_docs_definitions},
                 {".luarc.json", call_docs_luarc},
                 {".luacheckrc", call_docs_luacheckrc}};
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(files); i++) {
        Buffer text = {0};
        files[i].write(&text);
        done = text.failed ? message_fail(error, folder, 0, "there is not enough memory")
                           : scaffold_write(folder, files[i].name, text.data, text.size, error);
        buffer_free(&text);
    }
    return done;
}
