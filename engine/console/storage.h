/* Saved data and games of several carts: the console's side of storage_services.h. */
#ifndef KABE_STORAGE_H
#define KABE_STORAGE_H

#include "cart/cart.h"
#include "script/storage_services.h"

enum {
    CARTDATA_SIZE = 256,
    DATA_NAME_SIZE = 65,
    MOST_FILES_WRITTEN = 1024,
    MOST_BREADCRUMBS = 8,
    CLIPBOARD_SIZE = 8192
};

typedef struct {
    char id[DATA_NAME_SIZE]; /* empty until cartdata() */
    uint8_t written[CARTDATA_SIZE];
    int frames_to_wait;
    bool read_only, warned;
} Cartdata;

typedef struct {
    char path[PATH_SIZE];
    char label[64];
} Breadcrumb;

/* Plain data that lasts through load() and run(). */
typedef struct {
    Cartdata cartdata;
    uint32_t seed;
    uint32_t rom_hash; /* of the running cart's data, before any cstore() */

    size_t bytes_written;
    int file_count;
    uint32_t file_hashes[MOST_FILES_WRITTEN];

    bool wants_cart;
    char next_path[PATH_SIZE]; /* empty for the same cart again */
    char parameter[1025];
    int breadcrumb_count;
    Breadcrumb breadcrumbs[MOST_BREADCRUMBS];

    char clipboard[CLIPBOARD_SIZE];
    uint32_t steps;
    bool was_pasting;
} Storage;

extern const StorageServices storage_services;

/* storage.c */

void storage_begin_step(Kabe *kabe, const KabeInput *input);
/* Starts the cart that load() or run() asked for. False, with the error set, if it cannot. */
bool storage_change_cart(Kabe *kabe, const KabeInput *input);

/* storage_files.c */

/* Writes in the data folder, within the limits. A save, which replaces itself, counts once. */
typedef enum { WRITE_SAVE, WRITE_LOG_ANEW, WRITE_LOG_MORE } WriteKind;
StorageResult storage_write(Kabe *kabe, const char *path, const char *bytes, size_t size,
                            WriteKind kind, KabeMessage *why);
StorageResult storage_write_log(void *console, const char *name, const char *text, size_t size,
                                bool overwrite, KabeMessage *why);

/* storage_cartdata.c */

StorageResult storage_open_cartdata(void *console, const char *id, KabeMessage *why);
/* Writes the numbers if they have changed: `now`, or else at most once in 30 frames. */
void storage_save_cartdata(Kabe *kabe, bool now);

/* storage_rom.c */

/* Puts what cstore() has kept for the running cart in place of its own data. */
void storage_adopt_cstore(Kabe *kabe);
StorageResult storage_reload(void *console, const char *cart, RomRange range, KabeMessage *why);
StorageResult storage_cstore(void *console, const char *cart, RomRange range, KabeMessage *why);

#endif
