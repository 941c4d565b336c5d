/* Where the carts go that a person makes in the window, and how the launcher finds them again. */
#ifndef KABE_OWN_CARTS_H
#define KABE_OWN_CARTS_H

#include "base/buffer.h"
#include "base/paths.h"
#include "kabe.h"

typedef enum { RECENT_CART, RECENT_COURSE } RecentKind;

/* A program that was started from its icon may not be able to write in the current folder. This
 * gives the path of `name` in the data folder's carts/, and makes that folder. */
bool own_carts_spare_path(const char *name, char path[PATH_SIZE]);
/* Makes a folder, or accepts one: in the current folder if it can, and else at the spare path. */
bool own_carts_make_folder(const char *name, char path[PATH_SIZE], KabeMessage *error);
/* Makes a new game from the starter, and gives its path. */
bool own_carts_start(const char *name, char path[PATH_SIZE], KabeMessage *error);

/* The list is only a convenience, so a failure to write it is passed over. */
void own_carts_remember(RecentKind kind, const char *path);
/* Appends the paths that still exist, latest first, each with its zero byte. */
void own_carts_recall(RecentKind kind, Buffer *paths);

#endif
