#include "play/cart_files.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/paths.h"
#include "base/text.h"
#include "play/disk.h"
#include "play/mounted_files.h"
#include "ui/terminal.h"

enum { WATCHED_BYTES = 256 << 10 };

bool cart_files_allow(CartFiles *files, const char *folder)
{
    char resolved[PLATFORM_PATH_SIZE];
    if (platform_kind(folder) != ENTRY_FOLDER || !platform_resolve(folder, resolved))
        return false;
    buffer_append(&files->allowed, resolved, strlen(resolved) + 1);
    return !files->allowed.failed;
}

void cart_files_mount(CartFiles *files, const char *folder, const EmbeddedFile *table)
{
    files->bundle_folder = folder;
    files->bundle = table;
}

void cart_files_free(CartFiles *files)
{
    buffer_free(&files->allowed);
    buffer_free(&files->watched);
}

static KabeRead refuse(KabeFile *file, const char *why)
{
    snprintf(file->why, sizeof file->why, "%s", why);
    return KABE_READ_FAILED;
}

static KabeRead hand_over(Buffer *content, const char *why, KabeFile *file)
{
    if (why || content->failed) {
        buffer_free(content);
        return refuse(file, why ? why : "there is not enough memory");
    }
    file->bytes = content->data;
    file->size = content->size;
    return KABE_READ_OK;
}

/* The rest of `path` if it is, or lies in, the first `size` bytes of `folder`; or NULL. */
static const char *part_within(const char *path, const char *folder, size_t size)
{
    size -= size && folder[size - 1] == '/';
    if (strncmp(path, folder, size) != 0 || (path[size] && path[size] != '/'))
        return NULL;
    return path + size;
}

static KabeRead read_disk(const char *path, bool may_be_special, KabeFile *file)
{
    EntryKind kind = platform_kind(path);
    if (kind == ENTRY_MISSING || kind == ENTRY_FOLDER)
        return kind == ENTRY_FOLDER ? KABE_READ_FOLDER : KABE_READ_MISSING;
    if (kind == ENTRY_SPECIAL && !may_be_special)
        return refuse(file, "it is not an ordinary file that can be read");
    Buffer content = {0};
    return hand_over(&content, platform_read(path, &content), file);
}

/* `path` ends in KABE_LISTING_NAME. */
static KabeRead read_listing(char *path, KabeFile *file)
{
    path[strlen(path) - strlen(KABE_LISTING_NAME)] = '\0';
    Listing listing;
    Buffer names = {0};
    platform_list(path, &listing);
    for (size_t i = 0; i < listing.count; i++) {
        char entry[PLATFORM_PATH_SIZE];
        snprintf(entry, sizeof entry, "%s%s", path, listing.names[i]);
        buffer_printf(&names, "%s%s\n", listing.names[i],
                      platform_kind(entry) == ENTRY_FOLDER ? "/" : "");
    }
    listing_free(&listing);
    return hand_over(&names, NULL, file);
}

static void watch(CartFiles *files, const char *path)
{
    uint64_t stamp = platform_stamp(path);
    for (size_t at = sizeof stamp; at < files->watched.size;) {
        const char *known = files->watched.data + at;
        if (strcmp(known, path) == 0)
            return;
        at += strlen(known) + 1 + sizeof stamp;
    }
    size_t size = strlen(path) + 1;
    char *entry = files->watched.size < WATCHED_BYTES
                      ? buffer_extend(&files->watched, sizeof stamp + size)
                      : NULL;
    if (entry) {
        memcpy(entry, &stamp, sizeof stamp);
        memcpy(entry + sizeof stamp, path, size);
    }
}

bool cart_files_changed(CartFiles *files)
{
    bool changed = false;
    for (size_t at = 0; at < files->watched.size;) {
        char *entry = files->watched.data + at;
        uint64_t stamp = platform_stamp(entry + sizeof stamp);
        changed |= memcmp(entry, &stamp, sizeof stamp) != 0;
        memcpy(entry, &stamp, sizeof stamp);
        at += sizeof stamp + strlen(entry + sizeof stamp) + 1;
    }
    return changed;
}

static KabeRead read_cart(CartFiles *files, const char *path, KabeFile *file)
{
    char folder[PATH_SIZE];
    bool is_folder = platform_kind(path) == ENTRY_FOLDER;
    if (!(is_folder ? path_join(folder, path, ".") : path_beside(folder, path, ".")) ||
        !platform_resolve(folder, files->cart_folder))
        return refuse(file, "the path is too long");
    buffer_truncate(&files->watched, 0);
    if (!is_folder)
        watch(files, path);
    return read_disk(path, true, file);
}

static bool differs_only_in_case(const char *a, const char *b)
{
    for (; *a && tolower((unsigned char)*a) == tolower((unsigned char)*b); a++)
        b++;
    return !*a && !*b;
}

/* Carts made on Windows and macOS name their files in any case: respells a path that is missing. */
static void match_case(char *path)
{
    if (!*path || platform_kind(path) != ENTRY_MISSING)
        return;
    char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    Listing listing;
    if (slash) {
        *slash = '\0';
        match_case(path);
    }
    platform_list(slash ? path : "", &listing);
    if (slash)
        *slash = '/';
    for (size_t i = 0; i < listing.count && platform_kind(path) == ENTRY_MISSING; i++)
        if (differs_only_in_case(listing.names[i], name))
            memcpy(name, listing.names[i], strlen(name));
    listing_free(&listing);
}

/* Above /tmp, C:/games or //server/share lies the whole of a disk or a server, which is nobody's
 * folder of libraries. */
static bool is_at_top(const char *folder)
{
    const char *first_slash = strchr(folder + (text_starts_with(folder, "//") ? 2 : 0), '/');
    return !first_slash || !strchr(first_slash + 1, '/');
}

/* The part of a resolved path below the nearest folder that the cart may read in, or NULL. */
static const char *part_allowed(const CartFiles *files, KabeFileUse use, const char *path)
{
    const char *home = files->cart_folder, *best = NULL;
    if (*home)
        best = part_within(path, home, strlen(home));
    /* The folder above a cart may hold its libraries. */
    if (*home && !best && use == KABE_FILE_INCLUDE && !is_at_top(home))
        best = part_within(path, home, (size_t)(path_name(home) - home));
    for (size_t at = 0; at < files->allowed.size;) {
        const char *folder = files->allowed.data + at;
        const char *part = part_within(path, folder, strlen(folder));
        if (part && (!best || part > best))
            best = part;
        at += strlen(folder) + 1;
    }
    return best;
}

/* Whether the path passes through a hidden link, which its resolved form no longer shows. */
static bool passes_hidden_link(const CartFiles *files, KabeFileUse use, const char *path)
{
    for (const char *part = path; *part; part += strcspn(part, "/"), part += *part == '/') {
        size_t size = strcspn(part, "/");
        if (part[0] != '.' || size == 1 || (size == 2 && part[1] == '.'))
            continue;
        /* A hidden folder that holds the cart, or an allowed folder, is the user's own choice. */
        char hidden[PATH_SIZE], resolved[PLATFORM_PATH_SIZE];
        snprintf(hidden, sizeof hidden, "%.*s", (int)(part + size - path), path);
        if (!platform_resolve(hidden, resolved))
            return true;
        const char *below = part_allowed(files, use, resolved);
        if (below && *below && !part_within(files->cart_folder, resolved, strlen(resolved)))
            return true;
    }
    return false;
}

/* `below` is the end of `resolved`. Windows hides folders such as AppData by a mark. */
static bool is_hidden(const char *resolved, const char *below)
{
    for (const char *end = below; *end;) {
        end += 1 + strcspn(end + 1, "/");
        char part[PLATFORM_PATH_SIZE];
        snprintf(part, sizeof part, "%.*s", (int)(end - resolved), resolved);
        if (path_name(part)[0] == '.' || platform_is_marked_hidden(part))
            return true;
    }
    return false;
}

static KabeRead read_confined(CartFiles *files, KabeFileUse use, const char *written,
                              KabeFile *file)
{
    char path[PATH_SIZE], resolved[PLATFORM_PATH_SIZE];
    if (!path_join(path, "", written))
        return refuse(file, "the path is too long");
    match_case(path);
    if (!platform_resolve(path, resolved))
        return refuse(file, "the path is too long");
    const char *below = part_allowed(files, use, resolved);
    if (!below || strstr(below, "/../"))
        return refuse(file, use == KABE_FILE_INCLUDE
                                ? "it lies outside the cart's folder and the one above; to let the "
                                  "cart read another folder, add --allow FOLDER"
                                : "it lies outside the cart's folder; to let the cart read "
                                  "another folder, add --allow FOLDER");
    if (is_hidden(resolved, below) || passes_hidden_link(files, use, path))
        return refuse(file, "it is hidden, or lies in a hidden folder; to let the cart read such "
                            "a folder, add --allow FOLDER");
    if (use == KABE_FILE_BESIDE && strcmp(path_name(resolved), KABE_LISTING_NAME) == 0)
        return read_listing(resolved, file);
    watch(files, path);
    return read_disk(resolved, false, file);
}

/* What cstore() keeps is named after a cart's file, so each folder of carts gets its own place. */
static int join_cstore(const CartFiles *files, const char *folder, const char *name,
                       char path[PLATFORM_PATH_SIZE])
{
    const char *home = files->cart_folder;
    unsigned hash = hash_fnv32(home, strlen(home));
    char plain[65]; /* Saved data is found by this name, so its length must never change. */
    path_plain_name(plain, sizeof plain, *home ? path_name(home) : "bundled");
    return snprintf(path, PLATFORM_PATH_SIZE, "%s/" KABE_CSTORE_PREFIX "%s-%08x/%s", folder, plain,
                    hash, path_name(name));
}

/* Returns NULL, or why there is no such place in the data folder. */
static const char *data_path(const CartFiles *files, const char *name,
                             char path[PLATFORM_PATH_SIZE])
{
    char folder[PLATFORM_PATH_SIZE];
    if (!*name || strchr("./", name[0]) || strstr(name, "/.") || strchr(name, '\\'))
        return "that name would leave the data folder";
    if (files->data_folder)
        snprintf(folder, sizeof folder, "%s", files->data_folder);
    else if (!platform_data_folder(folder))
        return "neither XDG_DATA_HOME nor HOME is set";
    size_t used = strlen(folder);
    if (files->game_id)
        snprintf(folder + used, sizeof folder - used, "/games/%s", files->game_id);
    int size = text_starts_with(name, KABE_CSTORE_PREFIX)
                   ? join_cstore(files, folder, name, path)
                   : snprintf(path, PLATFORM_PATH_SIZE, "%s/%s", folder, name);
    return size < PLATFORM_PATH_SIZE ? NULL : "the path is too long";
}

/* The path as the table mounted at `folder` names it, or NULL if it lies elsewhere. */
static const char *part_mounted(const char *path, const char *folder)
{
    if (!*folder)
        return path;
    const char *part = part_within(path, folder, strlen(folder));
    return part ? part + strspn(part, "/") : NULL;
}

KabeRead cart_files_read(CartFiles *files, KabeFileUse use, const char *path, KabeFile *file)
{
    *file = (KabeFile){0};
    if (use == KABE_FILE_DATA) {
        char full[PLATFORM_PATH_SIZE];
        return data_path(files, path, full) ? KABE_READ_MISSING : read_disk(full, false, file);
    }
    const char *bundled = files->bundle ? part_mounted(path, files->bundle_folder) : NULL;
    if (!bundled) {
        KabeRead read = use == KABE_FILE_CART ? read_cart(files, path, file)
                                              : read_confined(files, use, path, file);
        if (read == KABE_READ_OK && files->amend)
            files->amend(files->amend_user, path, file);
        return read;
    }
    if (use == KABE_FILE_CART) {
        files->cart_folder[0] = '\0';
        buffer_truncate(&files->watched, 0);
    }
    return mounted_files_read(files->bundle, bundled, file);
}

const char *cart_files_write(CartFiles *files, const char *path, const void *bytes, size_t size,
                             bool append)
{
    char full[PLATFORM_PATH_SIZE];
    const char *why = data_path(files, path, full);
    if (!why)
        why = disk_make_parent(full);
    if (why)
        return why;
    return append ? platform_append(full, bytes, size) : platform_write(full, bytes, size);
}

static KabeRead read_for_host(void *files, KabeFileUse use, const char *path, KabeFile *file)
{
    return cart_files_read(files, use, path, file);
}

static void notice_for_host(void *files, const KabeMessage *message)
{
    (void)files;
    terminal_message(message);
}

KabeRead cart_files_read_without_saves(void *files, KabeFileUse use, const char *path,
                                       KabeFile *file)
{
    return use == KABE_FILE_DATA ? KABE_READ_MISSING : cart_files_read(files, use, path, file);
}

KabeHost cart_files_host(CartFiles *files)
{
    return (KabeHost){.user = files, .read = read_for_host, .notice = notice_for_host};
}
