/* Text files as editors, browsers and spreadsheets save them. */
#ifndef KABE_PLAIN_TEXT_H
#define KABE_PLAIN_TEXT_H

#include "base/text_encoding.h"
#include "kabe.h"

enum { TEXT_FILE_LIMIT = 4 << 20 }; /* bytes */

/* Appends the file with new text in place of its own, in the same encoding. It refuses to change
 * damaged UTF-16 or UTF-32, as other bytes would change too. */
bool text_replace(Span file, Span text, const char *name, Buffer *out, KabeMessage *error);
/* The text without a Markdown fence round it, or the end-of-file mark of DOS. */
Span text_body(Span text);
/* Whether lines end in CR alone. */
bool text_has_lone_cr(Span text);
/* The line ending that the first line has. */
const char *text_newline(Span text);

/* Decodes a file, ends every line with LF, and empties the lines of a Markdown fence round it.
 * Refuses one that is too large. */
bool text_read(Span file, const char *name, Buffer *out, KabeMessage *error);
/* Whether the bytes have too many control characters to be text. */
bool text_is_binary(Span text);

#endif
