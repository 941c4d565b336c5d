#include "base/span.h"

#include <string.h>

#include "base/charset.h"

bool span_starts(Span span, const char *word)
{
    for (size_t i = 0; word[i]; i++) {
        if (i == span.size)
            return false;
        char c = span.at[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != word[i])
            return false;
    }
    return true;
}

bool span_is(Span span, const char *word)
{
    return span.size == strlen(word) && span_starts(span, word);
}

size_t span_space(Span span)
{
    if (!span.size)
        return 0;
    if ((uint8_t)span.at[0] < 0x80)
        return span.at[0] == ' ' || span.at[0] == '\t' || span.at[0] == '\r';
    int32_t code;
    size_t size = utf8_decode(span.at, span.size, &code);
    if (code < 0)
        return (uint8_t)span.at[0] == 0xa0; /* the no-break space of Latin-1 */
    bool space = code == 0xa0 || (code >= 0x2000 && code <= 0x200b) || code == 0x202f ||
                 code == 0x205f || code == 0x2060 || code == 0x3000 || code == 0xfeff;
    return space ? size : 0;
}

Span span_trim(Span span)
{
    for (size_t size; (size = span_space(span));)
        span = span_after(span, size);
    while (span.size && (int8_t)span.at[span.size - 1] <= ' ') {
        size_t start = span.size - 1;
        while (start > 0 && span.size - start < 4 && (span.at[start] & 0xc0) == 0x80)
            start--;
        int32_t code;
        if (start + utf8_decode(span.at + start, span.size - start, &code) != span.size)
            start = span.size - 1;
        if (!span_space(span_after(span, start)))
            break;
        span.size = start;
    }
    return span;
}

static bool is_line_end(char c)
{
    return c == '\r' || c == '\n';
}

bool span_take_line(Span *rest, Span *line, bool lone_cr)
{
    if (!rest->size)
        return false;
    const char *end = memchr(rest->at, lone_cr ? '\r' : '\n', rest->size);
    *line = (Span){rest->at, end ? (size_t)(end - rest->at) : rest->size};
    *rest = span_after(*rest, line->size + 1);
    while (line->size && is_line_end(line->at[line->size - 1]))
        line->size--;
    return true;
}
