/* A cart's files as the editors' store: each part goes back to the file that it came from. */
#ifndef KABE_CART_STORE_H
#define KABE_CART_STORE_H

#include "cart/cart.h"
#include "editors/editors.h"
#include "play/cart_files.h"
#include "project/draft_slot.h"

typedef struct {
    EditStore store;
    char path[PATH_SIZE];
    char name[PATH_SIZE];
    DraftSlot draft;
    CartFiles files;
    Cart cart; /* as last read, without its code */
} CartStore;

void cart_store_open(CartStore *edit, const char *path);
void cart_store_close(CartStore *edit);

#endif
