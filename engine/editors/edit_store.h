/* Where the editors read a cart's data from, and write it to. */
#ifndef KABE_EDIT_STORE_H
#define KABE_EDIT_STORE_H

#include "base/layout.h"
#include "kabe.h"

/* Make it the first member of the struct that implements it. */
typedef struct EditStore EditStore;
struct EditStore {
    const char *name;
    /* Whether read() might give something new. */
    bool (*changed)(EditStore *store);
    bool (*read)(EditStore *store, uint8_t rom[ROM_SIZE], KabeMessage *error);
    bool (*write)(EditStore *store, const uint8_t rom[ROM_SIZE], KabeMessage *error);
    /* Stores unsaved work in case of a crash; size 0 removes it. Returns NULL, or why it failed. */
    const char *(*write_draft)(EditStore *store, const void *bytes, size_t size);
    bool map_is_tiled; /* The last read() took the map from Tiled, so it cannot be changed here. */
};

#endif
