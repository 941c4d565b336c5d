/* What the 16 colours are called, for help and hints. */
#ifndef KABE_COLOUR_NAMES_H
#define KABE_COLOUR_NAMES_H

#include "base/plain_text.h"

enum { NAMED_COLOURS = 16 };

extern const char *const colour_names[NAMED_COLOURS];

/* Takes "dark blue", "DARK_BLUE" and "darkblue" alike. Returns -1 if no colour has the name. */
int colour_named(Span name);

#endif
