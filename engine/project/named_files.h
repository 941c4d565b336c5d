/* Which other files a cart's code asks for, as far as that shows without running it. */
#ifndef KABE_NAMED_FILES_H
#define KABE_NAMED_FILES_H

#include "base/source.h"

/* How a file is wanted: by require(), by load(), by reload() or cstore(), or as a folder by ls().
 */
typedef enum { WANT_MODULE, WANT_CART, WANT_DATA, WANT_LISTING, WANT_KINDS } Want;

/* Start from {0}. Each buffer is a run of strings. */
typedef struct {
    Buffer written[WANT_KINDS]; /* the names that stand in a call as plain strings */
    bool computes[WANT_KINDS];  /* some call gets its name in another way */
} NamedFiles;

/* Adds what this code asks for. It also adds to `words`, another run of strings, all the pieces
 * of text that a name could be computed from. False for a syntax error. */
bool named_files_add(NamedFiles *named, Buffer *words, const Source *code, Dialect dialect,
                     KabeMessage *error);
void named_files_free(NamedFiles *named);

/* Whether a few of the words and numbers, put together, make this path. A slash in it may be
 * written as a dot, as in require(), and a word that names a folder stands for all its files. */
bool words_spell(const Buffer *words, const char *path);
/* Whether they could make a path inside this folder. */
bool words_reach_into(const Buffer *words, const char *folder);

#endif
