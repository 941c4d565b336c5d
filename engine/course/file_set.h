/* Files in memory, gathered from folders and zips. */
#ifndef KABE_FILE_SET_H
#define KABE_FILE_SET_H

#include "kabe.h"
#include "media/archive.h"

/* The most that a zip may unpack to, and the most that is read of a folder. */
enum { ZIP_BYTE_LIMIT = 128 << 20, FOLDER_BYTE_LIMIT = 256 << 20, FILE_COUNT_LIMIT = 50000 };

/* Start from {0}. It owns its paths and bytes. */
typedef struct {
    Buffer table;
    size_t count, bytes;
    bool failed; /* memory ran out */
} FileSet;

/* The table ends with a NULL path, and lasts until the set changes. */
const EmbeddedFile *file_set_table(const FileSet *set);
/* Adds the file `name` in `folder`, which may be "". */
void file_set_add(FileSet *set, const char *folder, const char *name, Span content);
/* Adds the files of a table that lie in the folder `from`, as if they lay in `to`. */
void file_set_copy(FileSet *set, const EmbeddedFile *table, const char *from, const char *to);
/* Adds the files of a folder on the disk and of those in it, under `to`. `wants` may be NULL. */
bool file_set_read_folder(FileSet *set, const char *folder, const char *to,
                          bool (*wants)(const char *name), KabeMessage *error);
/* Adds all the files of a zip under `to`, or none. Returns NULL, or why it is refused. `room` may
 * be NULL for a zip that is inside no other. */
const char *file_set_unzip(FileSet *set, Span zip, const char *to, ArchiveRoom *room);
void file_set_sort(FileSet *set);
void file_set_free(FileSet *set);

static inline Span file_content(const EmbeddedFile *file)
{
    return (Span){file->bytes, file->size};
}

/* What follows the folder and its slash, or NULL if the path lies elsewhere. */
const char *file_path_within(const char *path, const char *folder);

#endif
