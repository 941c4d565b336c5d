/* The hidden files through which others are replaced. */
#ifndef KABE_TEMPORARY_H
#define KABE_TEMPORARY_H

#include <stddef.h>

/* Creates one that no other process is writing, beside `target`, which is resolved. Returns its
 * descriptor, or -1 and sets errno. */
int temporary_open(const char *target, char *name, size_t capacity);

#endif
