/* The names in a cart's code that Kabe has and PICO-8 lacks. */
#ifndef KABE_PICO8_NAMES_H
#define KABE_PICO8_NAMES_H

#include "base/span.h"
#include "lang/parse/tree.h"
#include "ui/terminal.h"

enum { PICO8_NAME_SIZE = 48 };

/* "boxmove", "math.floor", or ":format" for a method of strings. */
typedef struct {
    char name[PICO8_NAME_SIZE];
    const Tree *tree;
    const Node *node;
} NameUse;

/* For a global, or a field of one of Lua's libraries, gives its name. False for any other node. */
bool pico8_name_of(const Node *node, char name[PICO8_NAME_SIZE]);
/* Appends a NameUse for the first use of each such name that the files do not define themselves. */
void pico8_find_lacks(const Tree *const *trees, int count, Buffer *uses);
/* Names them in one line, if the code is in PICO-8's language and has any. */
void pico8_tell_lacks(Stream stream, const char *path, Span code);

#endif
