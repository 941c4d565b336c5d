/* A cart's files as the editors' store: each part goes back to the file that it came from. */
#ifndef KABE_CART_STORE_H
#define KABE_CART_STORE_H

#include "cart/cart.h"
#include "editors/editors.h"
#include "play/cart_files.h"

typedef struct {
    EditStore store;
    char path[PATH_SIZE];
    char name[PATH_SIZE];
    char draft_path[PLATFORM_PATH_SIZE];
    Files files;
    Cart cart; /* as last read, without its code */
} EditFiles;

void edit_files_open(EditFiles *edit, const char *path);
void edit_files_close(EditFiles *edit);

/* Where the cart's unsaved work is kept; empty if the user has no data folder. */
void edit_draft_path(const char *cart, char path[PLATFORM_PATH_SIZE]);

#endif
