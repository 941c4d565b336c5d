/* Files in memory. There are no links, so a path is resolved by its text alone. */
#include <stdio.h>
#include <string.h>

#include "base/paths.h"
#include "ports/null/null.h"

typedef struct Entry Entry;
struct Entry {
    Entry *next;
    bool is_folder;
    uint64_t stamp;
    Buffer bytes;
    char path[]; /* resolved */
};

static const char no_such_file[] = "there is no such file or folder";
static const char no_memory[] = "there is not enough memory";

static Entry *entries; /* in order of path */
static uint64_t last_stamp;

bool platform_resolve(const char *path, char resolved[PLATFORM_PATH_SIZE])
{
    char whole[PATH_SIZE];
    return path_join(whole, path[0] == '/' ? "" : NULL_WORK_FOLDER, path) &&
           path_tidy(resolved, whole);
}

/* The link to the entry of this resolved path, or to where it would go. */
static Entry **link_to(const char *resolved)
{
    Entry **link = &entries;
    while (*link && strcmp((*link)->path, resolved) < 0)
        link = &(*link)->next;
    return link;
}

static Entry *find(const char *path)
{
    char resolved[PLATFORM_PATH_SIZE];
    Entry *entry = *path && platform_resolve(path, resolved) ? *link_to(resolved) : NULL;
    return entry && strcmp(entry->path, resolved) == 0 ? entry : NULL;
}

/* What follows `folder` and a slash in `path`, or NULL. Both are resolved. */
static const char *part_within(const char *path, const char *folder)
{
    size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, size) == 0 && path[size] == '/' ? path + size + 1 : NULL;
}

/* The current folder and those above it always exist. */
EntryKind platform_kind(const char *path)
{
    char resolved[PLATFORM_PATH_SIZE];
    const Entry *entry = find(path);
    if (entry)
        return entry->is_folder ? ENTRY_FOLDER : ENTRY_FILE;
    return *path && platform_resolve(path, resolved) && part_within(NULL_WORK_FOLDER "/", resolved)
               ? ENTRY_FOLDER
               : ENTRY_MISSING;
}

bool platform_is_marked_hidden(const char *path)
{
    (void)path;
    return false;
}

uint64_t platform_stamp(const char *path)
{
    const Entry *entry = find(path);
    return entry ? entry->stamp : 0;
}

const char *platform_read(const char *path, Buffer *out)
{
    if (platform_kind(path) == ENTRY_FOLDER)
        return "it is a folder";
    const Entry *entry = find(path);
    if (!entry)
        return no_such_file;
    buffer_append(out, entry->bytes.data, entry->bytes.size);
    return out->failed ? no_memory : NULL;
}

static const char *add_entry(const char *path, bool is_folder)
{
    char resolved[PLATFORM_PATH_SIZE], parent[PLATFORM_PATH_SIZE];
    if (!platform_resolve(path, resolved) || !path_parent(parent, sizeof parent, resolved))
        return "the path is too long";
    if (*parent && platform_kind(parent) != ENTRY_FOLDER)
        return no_such_file;
    size_t size = strlen(resolved) + 1;
    Entry **link = link_to(resolved), *entry = malloc(sizeof *entry + size);
    if (!entry)
        return no_memory;
    *entry = (Entry){.next = *link, .is_folder = is_folder, .stamp = ++last_stamp};
    memcpy(entry->path, resolved, size);
    *link = entry;
    return NULL;
}

/* Keeps the first `kept` bytes of the file, and puts these after them. */
static const char *store(const char *path, size_t kept, const void *bytes, size_t size)
{
    EntryKind kind = platform_kind(path);
    const char *why = kind == ENTRY_FOLDER ? "it is a folder" : null_system.write_error;
    if (!why && kind == ENTRY_MISSING)
        why = add_entry(path, false);
    if (why)
        return why;
    Entry *entry = find(path);
    buffer_truncate(&entry->bytes, kept);
    buffer_append(&entry->bytes, bytes, size);
    entry->stamp = ++last_stamp;
    return entry->bytes.failed ? no_memory : NULL;
}

const char *platform_write(const char *path, const void *bytes, size_t size)
{
    return store(path, 0, bytes, size);
}

const char *platform_append(const char *path, const void *bytes, size_t size)
{
    const Entry *entry = find(path);
    return store(path, entry ? entry->bytes.size : 0, bytes, size);
}

const char *platform_make_folder(const char *path)
{
    char parent[PLATFORM_PATH_SIZE];
    if (platform_kind(path) != ENTRY_MISSING)
        return platform_kind(path) == ENTRY_FILE ? "a file stands where a folder is needed" : NULL;
    const char *why =
        path_parent(parent, sizeof parent, path) && *parent ? platform_make_folder(parent) : NULL;
    return why || platform_kind(path) == ENTRY_FOLDER ? why : add_entry(path, true);
}

static void drop(Entry **link)
{
    Entry *entry = *link;
    *link = entry->next;
    buffer_free(&entry->bytes);
    free(entry);
}

const char *platform_make_runnable(const char *path)
{
    (void)path;
    return NULL;
}

const char *platform_remove(const char *path)
{
    const Entry *entry = find(path);
    if (!entry)
        return no_such_file;
    for (const Entry *later = entry->next; later; later = later->next)
        if (part_within(later->path, entry->path))
            return "the folder is not empty";
    drop(link_to(entry->path));
    return NULL;
}

const char *platform_list(const char *folder, Listing *listing)
{
    char resolved[PLATFORM_PATH_SIZE];
    *listing = (Listing){0};
    if (!platform_resolve(folder, resolved) || platform_kind(resolved) != ENTRY_FOLDER)
        return no_such_file;
    Buffer names = {0};
    for (const Entry *entry = entries; entry; entry = entry->next) {
        const char *name = part_within(entry->path, resolved);
        if (!name || *name == '.' || strchr(name, '/'))
            continue;
        Buffer copy = {0};
        buffer_puts(&copy, name);
        names.failed |= copy.failed;
        buffer_append(&names, &copy.data, sizeof copy.data);
        if (names.failed)
            buffer_free(&copy);
    }
    *listing = (Listing){(char **)(void *)names.data, names.size / sizeof(char *)};
    return names.failed ? no_memory : NULL;
}

struct PlatformLock {
    char path[PLATFORM_PATH_SIZE];
    PlatformLock *next;
};

static PlatformLock *locks;

/* Nothing else runs meanwhile, so waiting could not help. */
bool platform_lock(const char *path, bool waits, PlatformLock **lock)
{
    char resolved[PLATFORM_PATH_SIZE];
    *lock = NULL;
    if (!platform_resolve(path, resolved))
        return true;
    for (const PlatformLock *held = locks; held; held = held->next)
        if (strcmp(held->path, resolved) == 0)
            return waits;
    if ((*lock = malloc(sizeof **lock))) {
        memcpy((*lock)->path, resolved, sizeof resolved);
        (*lock)->next = locks;
        locks = *lock;
    }
    return true;
}

void platform_unlock(PlatformLock *lock)
{
    if (!lock)
        return;
    PlatformLock **link = &locks;
    while (*link != lock)
        link = &(*link)->next;
    *link = lock->next;
    free(lock);
}

bool platform_data_folder(char folder[PLATFORM_PATH_SIZE])
{
    return snprintf(folder, PLATFORM_PATH_SIZE, NULL_DATA_FOLDER) > 0;
}

bool platform_program_path(char path[PLATFORM_PATH_SIZE])
{
    return snprintf(path, PLATFORM_PATH_SIZE, NULL_PROGRAM) > 0;
}

uint64_t null_visit_files_since(uint64_t stamp,
                                void (*visit)(const char *path, const void *bytes, size_t size))
{
    for (const Entry *entry = entries; entry && stamp < last_stamp; entry = entry->next)
        if (!entry->is_folder && entry->stamp > stamp)
            visit(entry->path, entry->bytes.data, entry->bytes.size);
    return last_stamp;
}

void null_forget_files(void)
{
    while (entries)
        drop(&entries);
}
