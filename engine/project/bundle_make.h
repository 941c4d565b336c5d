/* Making a bundle of a cart: its files, its title, its icon and the id of its saved data. */
#ifndef KABE_BUNDLE_MAKE_H
#define KABE_BUNDLE_MAKE_H

#include "play/cart_files.h"

typedef struct {
    const char *cart;       /* a path, or the name of a bundled game */
    CartFiles *files;       /* with any folders that the user allows */
    const char *title, *id; /* NULL to take them from the cart */
    Buffer extras;          /* further files, named from the cart's folder: a run of strings */
} BundleRequest;

/* Appends the bytes that bundle_open() reads. Notes go to stderr. */
bool bundle_make(const BundleRequest *request, Buffer *out, KabeMessage *error);

#endif
