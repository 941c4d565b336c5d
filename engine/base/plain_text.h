/* Text files as editors, browsers and spreadsheets save them. */
#ifndef KABE_PLAIN_TEXT_H
#define KABE_PLAIN_TEXT_H

#include "base/buffer.h"
#include "kabe.h"

typedef struct {
    const char *at;
    size_t size;
} Span;

static inline Span span_of(const Buffer *buffer)
{
    return (Span){buffer_text(buffer), buffer->size};
}

static inline Span span_after(Span span, size_t count)
{
    count = count < span.size ? count : span.size;
    return (Span){span.at + count, span.size - count};
}

/* These compare in either case. `word` is in lower case. */
bool span_is(Span span, const char *word);
bool span_starts(Span span, const char *word);

/* The size of the space of any kind, no-break and zero-width ones included, that starts `span`. */
size_t span_space(Span span);
/* Without the spaces at either end. */
Span span_trim(Span span);
/* Takes the first line off `rest`, without its LF, CRLF or (if `lone_cr`) CR. False at the end. */
bool span_take_line(Span *rest, Span *line, bool lone_cr);

typedef struct {
    int unit; /* 1, or 2 for UTF-16, or 4 for UTF-32 */
    bool big_endian;
    size_t mark_size; /* of the byte-order mark */
} TextEncoding;

TextEncoding text_encoding(Span file);
/* Appends the file's text without its mark, turning UTF-16 and UTF-32 into UTF-8. */
void text_decode(Span file, Buffer *out);
/* The reverse of text_decode(). */
void text_encode(Span text, TextEncoding encoding, Buffer *out);
/* Appends the file with new text in place of its own, in the same encoding. It refuses to change
 * damaged UTF-16 or UTF-32, as other bytes would change too. */
bool text_replace(Span file, Span text, const char *name, Buffer *out, KabeMessage *error);
/* The text without a Markdown fence round it, or the end-of-file mark of DOS. */
Span text_body(Span text);
/* Whether lines end in CR alone. */
bool text_has_lone_cr(Span text);
/* What ends the first line. */
const char *text_newline(Span text);

/* Decodes a file, ends every line with LF, and empties the lines of a Markdown fence round it.
 * Refuses one that is too large. */
bool text_read(Span file, const char *name, Buffer *out, KabeMessage *error);
/* Whether decoded text is rather the content of some other kind of file. */
bool text_is_binary(Span text);

#endif
