/* Help on the language and on the colours, as text for a terminal. */
#ifndef KABE_LANGUAGE_HELP_H
#define KABE_LANGUAGE_HELP_H

#include "base/buffer.h"

/* The names of the topics, and the colours. With `has_swatches`, each colour is also shown, by a
 * terminal's control sequence. */
void language_help_list(Buffer *out, bool has_swatches);
/* Takes a word in lower case: a topic, a keyword, a sign or a colour. Appends nothing for others.
 */
void language_help_explain(const char *word, Buffer *out, bool has_swatches);

#endif
