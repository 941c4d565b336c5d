/* The files that a cart may reach: the read and write functions of a KabeHost, and their rules. */
#ifndef KABE_CART_FILES_H
#define KABE_CART_FILES_H

#include "base/embedded.h"
#include "kabe.h"
#include "platform/platform.h"

/* Start from {0}. Reading a KABE_FILE_CART makes its folder the one that other files lie in. */
typedef struct {
    char cart_folder[PLATFORM_PATH_SIZE]; /* resolved; empty until a cart is read */
    Buffer allowed;                       /* resolved folders, each ending in a zero byte */
    Buffer watched;                       /* each a stamp, then a path and its zero byte */
    const char *bundle_folder;
    const EmbeddedFile *bundle;
    const char *game_id; /* If this is not NULL, saved data lies in games/ID of the data folder. */
    const char *data_folder; /* NULL for the port's own */
    /* If this is not NULL, it may replace what was read of a cart's file, as with unsaved code. */
    void (*amend)(void *user, const char *path, KabeFile *file);
    void *amend_user;
} CartFiles;

/* For `--allow FOLDER`: lets the cart read there too. False if it is not a folder. */
bool cart_files_allow(CartFiles *files, const char *folder);
/* Serves the table as if it were `folder`, such as "demos", in place of any on the disk. With "",
 * it serves every path. */
void cart_files_mount(CartFiles *files, const char *folder, const EmbeddedFile *table);
void cart_files_free(CartFiles *files);

KabeRead cart_files_read(CartFiles *files, KabeFileUse use, const char *path, KabeFile *file);
/* Writes in the data folder. Returns NULL, or why it failed. */
const char *cart_files_write(CartFiles *files, const char *path, const void *bytes, size_t size,
                             bool append);
/* A KabeHost.read for a cart that is only watched, so that earlier runs cannot change what it does.
 * `files` is a CartFiles. */
KabeRead cart_files_read_without_saves(void *files, KabeFileUse use, const char *path,
                                       KabeFile *file);
/* A host that reads through `files`, writes nothing, and prints notices to stderr. */
KabeHost cart_files_host(CartFiles *files);

/* Whether a file that the cart read, or looked for, has changed since then or the last call. */
bool cart_files_changed(CartFiles *files);

#endif
