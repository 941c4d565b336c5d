/* All the files of a cart's code that are open in the editor. */
#ifndef KABE_SOURCES_H
#define KABE_SOURCES_H

#include "editors/code/source_file.h"
#include "play/cart_files.h"

enum { MOST_SOURCES = 256 };

/* Start from {0}. */
typedef struct {
    SourceFile *files[MOST_SOURCES]; /* the main one first */
    int count;
    CodeLanguage language;
    CartFiles rules; /* The editor opens only what the cart itself may read. */
    /* See sources_observe(). */
    void (*on_change)(void *user, const TextBuffer *text, const TextChange *change);
    void *user;
} Sources;

/* Opens the main file and, if that is a main.lua, the other Lua files in its folder. `allowed` is
 * as in CartFiles. Call sources_close() either way. */
bool sources_open(Sources *sources, const char *main, Dialect dialect, const Buffer *allowed,
                  KabeMessage *error);
void sources_close(Sources *sources);
/* Makes this the on_change of each file's text, now and when more are opened. */
void sources_observe(Sources *sources,
                     void (*on_change)(void *user, const TextBuffer *text,
                                       const TextChange *change),
                     void *user);

/* The file's index, or -1 if it is not open. */
int sources_find(const Sources *sources, const char *path);
/* The same, but opens it if need be. Unless it `may_be_new`, it must exist. */
int sources_add(Sources *sources, const char *path, bool may_be_new, KabeMessage *error);
/* The file's path from the cart's folder. */
const char *sources_name(const Sources *sources, int index);
/* For the language services. It lasts until the next change. */
CodeCart sources_cart(const Sources *sources, CodeFile files[MOST_SOURCES]);

/* Goes up whenever a text changes. */
uint64_t sources_revision(const Sources *sources);
bool sources_are_unsaved(const Sources *sources);
/* Takes in the files that have changed on the disk. Returns whether a text changed. */
bool sources_sync(Sources *sources);
/* Reads every unsaved file afresh, and checks that it could be saved. */
bool sources_prepare(Sources *sources, KabeMessage *error);
/* The first file that has changed both here and on the disk, or NULL. */
SourceFile *sources_dispute(const Sources *sources);
bool sources_save(Sources *sources, KabeMessage *error);
/* Returns every text to what the disk holds. */
void sources_discard(Sources *sources);
/* A CartFiles.amend that lets the game run unsaved code. `sources` is a Sources. */
void sources_amend(void *sources, const char *path, KabeFile *file);

#endif
