/* Which lessons a learner has passed. docs/course.md describes the file. */
#ifndef KABE_PROGRESS_H
#define KABE_PROGRESS_H

#include "base/buffer.h"
#include "kabe.h"

#define PROGRESS_FILE "progress.txt"

enum { PROGRESS_VERSION = 1 };

/* Start from {0}. It keeps the names of lessons that this release does not have. */
typedef struct {
    Buffer passed; /* names in lower case, each ending in a zero byte */
} Progress;

/* Reads a file's bytes, in any common text encoding. Call progress_free() either way. */
bool progress_parse(Progress *progress, const char *name, const void *bytes, size_t size,
                    KabeMessage *error);
void progress_format(const Progress *progress, Buffer *out);
bool progress_has(const Progress *progress, const char *lesson);
void progress_add(Progress *progress, const char *lesson);
void progress_free(Progress *progress);

#endif
