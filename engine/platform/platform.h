/* All that the studio may ask of a system. Each port in ports/ defines these functions.
 *
 * Paths are UTF-8, with `/` between their parts. A function that returns `const char *` gives NULL,
 * or why it failed. */
#ifndef KABE_PLATFORM_H
#define KABE_PLATFORM_H

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

/* Files */

enum { PLATFORM_PATH_SIZE = 4096, PLATFORM_READ_LIMIT = 64 << 20 };

#define PLATFORM_OVER_READ_LIMIT "it is over the limit (4 MiB for text, 64 MiB for an image)"

typedef enum { ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER, ENTRY_SPECIAL } EntryKind;

/* Follows symbolic links. */
EntryKind platform_kind(const char *path);
/* Whether the system hides it by some mark other than a dot before its name. */
bool platform_is_marked_hidden(const char *path);
/* A number that changes whenever the file does. 0 if it is missing. */
uint64_t platform_stamp(const char *path);
/* The absolute path with every link resolved. Its last parts need not exist. */
bool platform_resolve(const char *path, char resolved[PLATFORM_PATH_SIZE]);

/* Appends the file's content to `out`. */
const char *platform_read(const char *path, Buffer *out);
/* Replaces the file by way of a temporary one, so that it is always the old or the new, whole. It
 * also clears the folder of temporary files that a killed Kabe left there. */
const char *platform_write(const char *path, const void *bytes, size_t size);
/* Adds all the bytes or none. */
const char *platform_append(const char *path, const void *bytes, size_t size);
/* Lets whoever may read the file run it too, where the system has such a permission. */
const char *platform_make_runnable(const char *path);
/* Makes the folder and those above it. One that exists is no failure. */
const char *platform_make_folder(const char *path);
/* Removes a file or an empty folder. */
const char *platform_remove(const char *path);

typedef struct {
    char **names;
    size_t count;
} Listing;

/* The names in a folder, sorted, without hidden ones. Call listing_free() either way. */
const char *platform_list(const char *folder, Listing *listing);

static inline int listing_order(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* For ports: takes over a buffer of pointers to names. */
static inline Listing listing_sorted(const Buffer *names)
{
    Listing listing = {(char **)names->data, names->size / sizeof(char *)};
    if (listing.count)
        qsort(listing.names, listing.count, sizeof(char *), listing_order);
    return listing;
}

static inline void listing_free(Listing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        free(listing->names[i]);
    free(listing->names);
    *listing = (Listing){0};
}

/* A lock that Kabes running at once agree on. The system lets go of it if its holder dies. */
typedef struct PlatformLock PlatformLock;

/* The lock is named by a file's path, which exists while it is held. Unless it `waits`, this
 * returns false if there is another holder. Where the disk has no locks, it returns true and gives
 * NULL. */
bool platform_lock(const char *path, bool waits, PlatformLock **lock);
/* Takes NULL too. */
void platform_unlock(PlatformLock *lock);

/* Where Kabe keeps saved data. It may not exist yet. False if the user has no home. */
bool platform_data_folder(char folder[PLATFORM_PATH_SIZE]);
/* The running program's own file, with every link resolved. False if it has none. */
bool platform_program_path(char path[PLATFORM_PATH_SIZE]);
/* Says that the user asked for the file that was just written here, such as a screenshot. A port
 * whose files the user cannot reach hands it over in another way. */
void platform_hand_over(const char *path);
/* Opens a page, given by its absolute path, in the user's browser. */
const char *platform_browse(const char *path);

/* Text */

typedef enum { STREAM_OUT, STREAM_ERROR } Stream;

/* Shows the bytes at once. Use ui/terminal.h, which makes any text safe to show. */
void platform_log(Stream stream, const char *text, size_t size);
/* Whether STREAM_OUT is a terminal that takes the control sequences for colours. */
bool platform_shows_colour(void);
/* The language that the system is set to, such as "ja_JP.UTF-8" or "es-MX", or "". */
const char *platform_language(void);
/* The system's clipboard. Pasting appends to `out`. */
void platform_copy(const char *text);
void platform_paste(Buffer *out);

/* Time */

/* Seconds from some start. It never runs backwards. */
double platform_now(void);
/* Different in each run. */
uint32_t platform_seed(void);

typedef struct {
    int64_t seconds; /* since 1970 began, in UTC */
    int zone;        /* the seconds by which local time is ahead of UTC */
} PlatformDate;

PlatformDate platform_date(void);

enum { PLATFORM_TICKS_A_SECOND = 20 };

/* Calls `tick` steadily from now on, whatever the program is doing, so it may come from a signal
 * handler or another thread. False if the system has no such timer. */
bool platform_start_timer(bool (*tick)(void));
/* Calls `work`. If a tick returns true meanwhile, a port that is able to jumps out of the work, and
 * this returns false. */
bool platform_run_abandonable(void (*work)(void *user), void *user);

#endif
