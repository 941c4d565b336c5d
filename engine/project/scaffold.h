/* Making a folder for a new cart. Nothing here overwrites a file. */
#ifndef KABE_SCAFFOLD_H
#define KABE_SCAFFOLD_H

#include "base/embedded.h"
#include "kabe.h"

/* Makes the folder, or accepts one that holds nothing but hidden files. */
bool scaffold_claim(const char *folder, KabeMessage *error);
/* Writes `name` in the folder, unless it is there already. */
bool scaffold_write(const char *folder, const char *name, const void *bytes, size_t size,
                    KabeMessage *error);
/* Writes each file whose path starts with `prefix`, such as "walls/", without that prefix. */
bool scaffold_copy(const EmbeddedFile *files, const char *prefix, const char *folder,
                   KabeMessage *error);
/* Adds what gives completion and hover help in an editor, and the setting for luacheck. */
bool scaffold_editor_help(const char *folder, KabeMessage *error);

#endif
