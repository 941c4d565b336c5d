/* Gathers the files that a game reads, and no others. Whatever is read through its host is kept, so
 * the readers of carts decide what belongs to a cart. */
#ifndef KABE_GATHERING_H
#define KABE_GATHERING_H

#include "base/paths.h"
#include "play/cart_files.h"

/* Start from {0}, with `files` and `home` set. */
typedef struct {
    CartFiles *files;
    char home[PATH_SIZE]; /* the first cart's file; the host's paths start from its folder */
    Buffer kept;          /* records, as in play/bundle.h */
    bool is_too_large;
    bool has_guessed; /* some name is known only when the game runs */
    Buffer carts, words, guesses;
} Gathering;

/* Reads like a KabeHost, and keeps the file. It gives no saved data. */
KabeRead gathering_read(Gathering *gathering, KabeFileUse use, const char *path, KabeFile *file);
/* Keeps a cart with all that it names. It fails for a cart that `kabe check` finds an error in. */
bool gathering_add_cart(Gathering *gathering, const char *path, KabeMessage *error);
/* Keeps the files whose names the carts so far could compute. */
void gathering_guess(Gathering *gathering);
/* Makes a message's file the one that the user knows. */
void gathering_locate(const Gathering *gathering, KabeMessage *message);
void gathering_free(Gathering *gathering);

#endif
