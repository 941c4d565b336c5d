#include "editors/code/sources.h"

#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "play/disk.h"
#include "script/api/call_table.h"

enum { DEEPEST_FOLDER = 3, MOST_ENTRIES_LISTED = 2000 };

static int open_file(Sources *sources, const char *path, KabeMessage *error)
{
    SourceFile *file = sources->count < MOST_SOURCES ? malloc(sizeof *file) : NULL;
    if (!file) {
        message_fail(error, path, 0, "the editor cannot open more than %d files", sources->count);
        return -1;
    }
    if (!source_file_open(file, path, sources->language, error)) {
        source_file_close(file);
        free(file);
        return -1;
    }
    file->text.on_change = sources->on_change;
    file->text.user = sources->user;
    sources->files[sources->count] = file;
    return sources->count++;
}

int sources_find(const Sources *sources, const char *path)
{
    for (int i = 0; i < sources->count; i++)
        if (strcmp(sources->files[i]->path, path) == 0)
            return i;
    for (int i = 0; i < sources->count; i++)
        if (disk_is_same_file(sources->files[i]->path, path))
            return i;
    return -1;
}

int sources_add(Sources *sources, const char *path, bool may_be_new, KabeMessage *error)
{
    int index = sources_find(sources, path);
    if (index >= 0)
        return index;
    KabeFile file;
    KabeRead read = cart_files_read(&sources->rules, KABE_FILE_INCLUDE, path, &file);
    free(file.bytes);
    if (platform_kind(path) == ENTRY_FILE ? read == KABE_READ_OK
                                          : read == KABE_READ_MISSING && may_be_new)
        return open_file(sources, path, error);
    message_fail(error, path, 0, "cannot open this file: %s",
                 read == KABE_READ_FAILED ? file.why : "there is no such file");
    return -1;
}

/* A folder with a main.lua of its own is another cart. */
static void add_folder(Sources *sources, const char *folder, int depth, int *entries_left)
{
    Listing listing;
    platform_list(*folder ? folder : ".", &listing);
    for (size_t i = 0; i < listing.count && --*entries_left > 0; i++) {
        char path[PATH_SIZE], main[PATH_SIZE];
        KabeMessage ignored;
        if (!path_join(path, folder, listing.names[i]) || !path_join(main, path, "main.lua"))
            continue;
        if (path_ends_with(path, ".lua"))
            sources_add(sources, path, false, &ignored);
        else if (depth < DEEPEST_FOLDER && platform_kind(path) == ENTRY_FOLDER &&
                 platform_kind(main) == ENTRY_MISSING)
            add_folder(sources, path, depth + 1, entries_left);
    }
    listing_free(&listing);
}

bool sources_open(Sources *sources, const char *main, Dialect dialect, const Buffer *allowed,
                  KabeMessage *error)
{
    sources->language = (CodeLanguage){dialect, call_docs};
    buffer_append(&sources->rules.allowed, buffer_text(allowed), allowed->size);
    KabeFile file;
    cart_files_read(&sources->rules, KABE_FILE_CART, main, &file);
    free(file.bytes);
    if (open_file(sources, main, error) < 0)
        return false;
    char folder[PATH_SIZE];
    int entries_left = MOST_ENTRIES_LISTED;
    if (strcmp(path_name(main), "main.lua") == 0 && path_beside(folder, main, ""))
        add_folder(sources, folder, 1, &entries_left);
    return true;
}

void sources_close(Sources *sources)
{
    for (int i = 0; i < sources->count; i++) {
        source_file_close(sources->files[i]);
        free(sources->files[i]);
    }
    sources->count = 0;
    cart_files_free(&sources->rules);
}

void sources_observe(Sources *sources,
                     void (*on_change)(void *user, const TextBuffer *text,
                                       const TextChange *change),
                     void *user)
{
    sources->on_change = on_change;
    sources->user = user;
    for (int i = 0; i < sources->count; i++) {
        sources->files[i]->text.on_change = on_change;
        sources->files[i]->text.user = user;
    }
}

const char *sources_name(const Sources *sources, int index)
{
    const char *main = sources->files[0]->path, *path = sources->files[index]->path;
    size_t folder = (size_t)(path_name(main) - main);
    return strncmp(main, path, folder) == 0 ? path + folder : path;
}

CodeCart sources_cart(const Sources *sources, CodeFile files[MOST_SOURCES])
{
    for (int i = 0; i < sources->count; i++)
        files[i] = (CodeFile){sources->files[i]->path, span_of(&sources->files[i]->text.bytes)};
    return (CodeCart){sources->language, files, sources->count};
}

uint64_t sources_revision(const Sources *sources)
{
    uint64_t sum = 0;
    for (int i = 0; i < sources->count; i++)
        sum += sources->files[i]->text.revision;
    return sum;
}

bool sources_are_unsaved(const Sources *sources)
{
    for (int i = 0; i < sources->count; i++)
        if (source_file_is_unsaved(sources->files[i]))
            return true;
    return false;
}

bool sources_sync(Sources *sources)
{
    /* Another program may be halfway through writing. If an error lasts, saving reports it. */
    KabeMessage ignored;
    uint64_t before = sources_revision(sources);
    for (int i = 0; i < sources->count; i++)
        if (platform_stamp(sources->files[i]->path) != sources->files[i]->stamp)
            source_file_merge(sources->files[i], &ignored);
    return sources_revision(sources) != before;
}

bool sources_prepare(Sources *sources, KabeMessage *error)
{
    bool ready = true;
    for (int i = 0; ready && i < sources->count; i++) {
        SourceFile *file = sources->files[i];
        Buffer trial = {0};
        ready = !source_file_is_unsaved(file) ||
                (source_file_merge(file, error) && source_file_compose(file, &trial, error));
        buffer_free(&trial);
    }
    return ready;
}

SourceFile *sources_dispute(const Sources *sources)
{
    for (int i = 0; i < sources->count; i++)
        if (sources->files[i]->disputed && source_file_is_unsaved(sources->files[i]))
            return sources->files[i];
    return NULL;
}

bool sources_save(Sources *sources, KabeMessage *error)
{
    for (int i = 0; i < sources->count; i++)
        if (!source_file_save(sources->files[i], error))
            return false;
    return true;
}

void sources_discard(Sources *sources)
{
    for (int i = 0; i < sources->count; i++)
        source_file_settle(sources->files[i], false);
}

void sources_amend(void *sources, const char *path, KabeFile *file)
{
    const Sources *self = sources;
    int index = sources_are_unsaved(self) ? sources_find(self, path) : -1;
    if (index < 0 || !source_file_is_unsaved(self->files[index]))
        return;
    Buffer bytes = {0};
    KabeMessage ignored;
    if (source_file_compose(self->files[index], &bytes, &ignored)) {
        free(file->bytes);
        *file = (KabeFile){.bytes = bytes.data, .size = bytes.size};
    } else {
        buffer_free(&bytes);
    }
}
