#include "course/file_set.h"

#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/paths.h"
#include "base/text.h"
#include "platform/platform.h"

enum { DEEPEST_FOLDER = 10 };

const char *file_path_within(const char *path, const char *folder)
{
    const char *rest = text_after_prefix(path, folder);
    if (!*folder)
        return path;
    return rest && *rest == '/' ? rest + 1 : NULL;
}

static EmbeddedFile *rows(const FileSet *set)
{
    return (EmbeddedFile *)(void *)set->table.data;
}

const EmbeddedFile *file_set_table(const FileSet *set)
{
    static const EmbeddedFile empty[1];
    return set->count > 0 ? rows(set) : empty;
}

/* One block holds a file's path and then its bytes. */
void file_set_add(FileSet *set, const char *folder, const char *name, Span content)
{
    char path[PATH_SIZE];
    if (!path_join(path, folder, name))
        return;
    size_t path_size = strlen(path) + 1;
    char *block = malloc(path_size + content.size + 1);
    buffer_truncate(&set->table, set->count * sizeof(EmbeddedFile));
    if (!block || !buffer_extend(&set->table, 2 * sizeof(EmbeddedFile))) {
        free(block);
        set->failed = true;
        return;
    }
    memcpy(block, path, path_size);
    memcpy(block + path_size, content.at, content.size);
    block[path_size + content.size] = '\0';
    rows(set)[set->count++] = (EmbeddedFile){block, block + path_size, content.size};
    rows(set)[set->count] = (EmbeddedFile){0};
    set->bytes += content.size;
}

static void keep_first(FileSet *set, size_t count)
{
    while (set->count > count) {
        EmbeddedFile *last = &rows(set)[--set->count];
        set->bytes -= last->size;
        free((char *)last->path);
        *last = (EmbeddedFile){0};
    }
}

void file_set_copy(FileSet *set, const EmbeddedFile *table, const char *from, const char *to)
{
    for (; table->path; table++) {
        const char *name = file_path_within(table->path, from);
        if (name)
            file_set_add(set, to, name, file_content(table));
    }
}

typedef struct {
    FileSet *set;
    bool (*wants)(const char *name);
    const char *top;
    size_t entries;
    KabeMessage *error;
} FolderWalk;

static bool read_file(FolderWalk *walk, const char *path, const char *to)
{
    Buffer content = {0};
    const char *why = platform_read(path, &content);
    if (!why)
        file_set_add(walk->set, "", to, span_of(&content));
    buffer_free(&content);
    return !why || message_fail(walk->error, path, 0, "cannot read this file: %s", why);
}

static bool read_folder(FolderWalk *walk, const char *folder, const char *to, int depth)
{
    Listing listing;
    const char *why = platform_list(folder, &listing);
    bool done = !why || message_fail(walk->error, folder, 0, "cannot read this folder: %s", why);
    for (size_t i = 0; done && i < listing.count; i++) {
        char path[PATH_SIZE], name[PATH_SIZE];
        if (!path_join(path, folder, listing.names[i]) || !path_join(name, to, listing.names[i]))
            continue;
        EntryKind kind = platform_kind(path);
        if (++walk->entries > FILE_COUNT_LIMIT || walk->set->bytes > FOLDER_BYTE_LIMIT)
            done = message_fail(walk->error, walk->top, 0,
                                "this folder holds too much: the limits are %d files and %d MiB",
                                FILE_COUNT_LIMIT, FOLDER_BYTE_LIMIT >> 20);
        else if (kind == ENTRY_FOLDER && depth < DEEPEST_FOLDER)
            done = read_folder(walk, path, name, depth + 1);
        else if (kind == ENTRY_FILE && (!walk->wants || walk->wants(listing.names[i])))
            done = read_file(walk, path, name);
    }
    listing_free(&listing);
    return done;
}

bool file_set_read_folder(FileSet *set, const char *folder, const char *to,
                          bool (*wants)(const char *name), KabeMessage *error)
{
    return read_folder(&(FolderWalk){set, wants, folder, 0, error}, folder, to, 0) &&
           (!set->failed || message_fail(error, folder, 0, "there is not enough memory"));
}

typedef struct {
    FileSet *set;
    const char *to;
} Unzipping;

/* Hidden files, and the copies that macOS adds, are nobody's work. */
static void take_unzipped(void *user, const char *path, Span content)
{
    const Unzipping *unzipping = user;
    if (path[0] != '.' && !strstr(path, "/.") && !file_path_within(path, "__MACOSX"))
        file_set_add(unzipping->set, unzipping->to, path, content);
}

const char *file_set_unzip(FileSet *set, Span zip, const char *to, ArchiveRoom *room)
{
    ArchiveRoom own = {ZIP_BYTE_LIMIT, FILE_COUNT_LIMIT};
    size_t before = set->count;
    const char *why = archive_read(zip, room ? room : &own, take_unzipped, &(Unzipping){set, to});
    if (!why && set->failed)
        why = "there is not enough memory";
    if (why)
        keep_first(set, before);
    return why;
}

static int compare_paths(const void *first, const void *second)
{
    return strcmp(((const EmbeddedFile *)first)->path, ((const EmbeddedFile *)second)->path);
}

void file_set_sort(FileSet *set)
{
    if (set->count > 0)
        qsort(rows(set), set->count, sizeof(EmbeddedFile), compare_paths);
}

void file_set_free(FileSet *set)
{
    keep_first(set, 0);
    buffer_free(&set->table);
    *set = (FileSet){0};
}
