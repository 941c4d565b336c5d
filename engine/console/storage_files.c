/* Names in the data folder, and the limits on what a cart writes there. */
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/message.h"
#include "console/console.h"

enum { WRITE_LIMIT = 16 << 20 };

static bool was_written(const Storage *storage, uint32_t hash)
{
    for (int i = 0; i < storage->file_count; i++)
        if (storage->file_hashes[i] == hash)
            return true;
    return false;
}

StorageResult storage_write(Kabe *kabe, const char *path, const char *bytes, size_t size,
                            WriteKind kind, KabeMessage *why)
{
    Storage *storage = &kabe->state.storage;
    uint32_t hash = hash_fnv32(path, strlen(path));
    bool is_new = !was_written(storage, hash);
    size_t cost = is_new || kind != WRITE_SAVE ? size : 0;
    if (cost > WRITE_LIMIT - storage->bytes_written ||
        (is_new && storage->file_count == MOST_FILES_WRITTEN)) {
        message_fail(why, "", 0,
                     "cannot write %s: the limit for one run is 16 MiB written, in 1024 files",
                     path);
        return STORAGE_REFUSED;
    }
    storage->bytes_written += cost;
    if (is_new)
        storage->file_hashes[storage->file_count++] = hash;
    const KabeHost *host = &kabe->host;
    const char *failure =
        host->write ? host->write(host->user, path, bytes, size, kind == WRITE_LOG_MORE) : NULL;
    if (!failure)
        return STORAGE_DONE;
    message_fail(why, "", 0, "could not save %s in the data folder: %s", path, failure);
    message_set_fix(why, "What was saved there before is unchanged.");
    return STORAGE_NOT_DONE;
}

StorageResult storage_write_log(void *console, const char *name, const char *text, size_t size,
                                bool overwrite, KabeMessage *why)
{
    if (strchr("/\\~", name[0]) || strstr(name, "../") || strstr(name, "..\\")) {
        message_fail(why, "", 0,
                     "printh() cannot write to '%.200s': its files stay in Kabe's data folder",
                     name);
        return STORAGE_REFUSED;
    }
    char plain[DATA_NAME_SIZE], path[PATH_SIZE];
    path_plain_name(plain, sizeof plain, name);
    snprintf(path, sizeof path, KABE_LOG_PREFIX "%s%s", plain, strchr(plain, '.') ? "" : ".p8l");
    return storage_write(console, path, text, size, overwrite ? WRITE_LOG_ANEW : WRITE_LOG_MORE,
                         why);
}
