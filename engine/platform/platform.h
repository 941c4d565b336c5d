/* All that the program asks of the operating system about files. platform.c is the POSIX version.
 * A function that returns `const char *` gives NULL, or why it failed. */
#ifndef KABE_PLATFORM_H
#define KABE_PLATFORM_H

#include "base/buffer.h"

enum { PLATFORM_PATH_SIZE = 4096, PLATFORM_READ_LIMIT = 64 << 20 };

typedef enum { ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER, ENTRY_SPECIAL } EntryKind;

/* Follows symbolic links. */
EntryKind platform_kind(const char *path);
/* A number that changes whenever the file does. 0 if it is missing. */
uint64_t platform_stamp(const char *path);
/* The absolute path with every link resolved. Its last parts need not exist. */
bool platform_resolve(const char *path, char resolved[PLATFORM_PATH_SIZE]);

/* Appends the file's content to `out`. */
const char *platform_read(const char *path, Buffer *out);
/* Replaces the file by way of a temporary one, so that it is always the old or the new, whole. */
const char *platform_write(const char *path, const void *bytes, size_t size);
/* Adds all the bytes or none. */
const char *platform_append(const char *path, const void *bytes, size_t size);
/* Makes the folder and those above it. One that exists is no failure. */
const char *platform_make_folder(const char *path);
/* platform_make_folder() for the folder that is to hold this file. */
const char *platform_make_parent(const char *path);
/* Removes a file or an empty folder. */
const char *platform_remove(const char *path);

typedef struct {
    char **names;
    size_t count;
} Listing;

/* The names in a folder, sorted, without hidden ones. Call listing_free() either way. */
const char *platform_list(const char *folder, Listing *listing);
void listing_free(Listing *listing);

/* Where Kabe keeps saved data. It may not exist yet. False if the user has no home. */
bool platform_data_folder(char folder[PLATFORM_PATH_SIZE]);

#endif
