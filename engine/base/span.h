/* A run of bytes that something else owns, and the words, spaces and lines in it. */
#ifndef KABE_SPAN_H
#define KABE_SPAN_H

#include "base/buffer.h"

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

/* How many bytes the first character has if it is a space of any kind, no-break and zero-width ones
 * included; otherwise 0. */
size_t span_space(Span span);
/* The span without the spaces at either end. */
Span span_trim(Span span);
/* Takes the first line off `rest`, without its LF, CRLF or (if `lone_cr`) CR. False at the end. */
bool span_take_line(Span *rest, Span *line, bool lone_cr);

#endif
