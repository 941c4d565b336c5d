/* One language's translations, as msgfmt compiles them, and putting a finished text through them.
 *
 * The core writes its messages in English, so that no result depends on the language. They are
 * translated when they are shown: an original such as "%s is nil" matches any text of that form. */
#ifndef KABE_CATALOGUE_H
#define KABE_CATALOGUE_H

#include "base/span.h"

/* `mo` is the content of a little-endian .mo file. Appends the text with every sentence that the
 * catalogue knows translated. Returns whether that was all of it. */
bool catalogue_translate(Span mo, Span english, Buffer *out);
/* The translation of exactly this original, with its placeholders, or NULL. */
const char *catalogue_find(Span mo, Span original);

#endif
