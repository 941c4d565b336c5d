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
} Files;

/* For `--allow FOLDER`: lets the cart read there too. False if it is not a folder. */
bool files_allow(Files *files, const char *folder);
/* Serves the table as if it were `folder`, such as "demos", in place of any on the disk. */
void files_mount(Files *files, const char *folder, const EmbeddedFile *table);
void files_free(Files *files);

KabeRead files_read(Files *files, KabeFileUse use, const char *path, KabeFile *file);
/* Writes in the data folder. Returns NULL, or why it failed. */
const char *files_write(Files *files, const char *path, const void *bytes, size_t size,
                        bool append);
/* A host that reads through `files`, writes nothing, and prints notices to stderr. */
KabeHost files_host(Files *files);

/* Whether a file that the cart read, or looked for, has changed since then or the last call. */
bool files_changed(Files *files);

#endif
