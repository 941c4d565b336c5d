#include "base/plain_text.h"

#include <string.h>

#include "base/charset.h"
#include "base/message.h"
#include "cart/cart.h"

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
    while (span.size) {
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

/* Without a mark, UTF-16 shows by ASCII letters that alternate with zero bytes. */
static bool alternates_with_zeros(Span file, size_t zero_at)
{
    if (file.size < 8 || file.size % 2)
        return false;
    for (size_t i = 0; i < 8; i++)
        if (i % 2 == zero_at ? file.at[i] != 0 : file.at[i] < '\t')
            return false;
    return true;
}

TextEncoding text_encoding(Span file)
{
    static const struct {
        char mark[5];
        TextEncoding encoding;
    } marks[] = {{"\xef\xbb\xbf", {1, false, 3}},
                 {"\xff\xfe\0\0", {4, false, 4}},
                 {"\0\0\xfe\xff", {4, true, 4}},
                 {"\xff\xfe", {2, false, 2}},
                 {"\xfe\xff", {2, true, 2}}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        size_t size = marks[i].encoding.mark_size;
        if (file.size >= size && memcmp(file.at, marks[i].mark, size) == 0)
            return marks[i].encoding;
    }
    if (alternates_with_zeros(file, 0) || alternates_with_zeros(file, 1))
        return (TextEncoding){2, file.at[0] == 0, 0};
    return (TextEncoding){1, false, 0};
}

static uint32_t take_unit(Span *rest, TextEncoding encoding)
{
    uint32_t unit = 0;
    for (int i = 0; i < encoding.unit; i++)
        unit = unit << 8 | (uint8_t)rest->at[encoding.big_endian ? i : encoding.unit - 1 - i];
    *rest = span_after(*rest, (size_t)encoding.unit);
    return unit;
}

void text_decode(Span file, Buffer *out)
{
    TextEncoding encoding = text_encoding(file);
    Span rest = span_after(file, encoding.mark_size);
    if (encoding.unit == 1) {
        buffer_append(out, rest.at, rest.size);
        return;
    }
    while (rest.size >= (size_t)encoding.unit) {
        uint32_t code = take_unit(&rest, encoding);
        if (code >= 0xd800 && code < 0xdc00 && rest.size >= (size_t)encoding.unit)
            code = 0x10000 + ((code & 0x3ff) << 10) + (take_unit(&rest, encoding) & 0x3ff);
        bool valid = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
        utf8_append(out, valid ? (int32_t)code : 0xfffd);
    }
}

static void put_unit(Buffer *out, int32_t unit, TextEncoding encoding)
{
    for (int i = 0; i < encoding.unit; i++)
        buffer_put(out, unit >> 8 * (encoding.big_endian ? encoding.unit - 1 - i : i) & 0xff);
}

void text_encode(Span text, TextEncoding encoding, Buffer *out)
{
    if (encoding.unit == 1) {
        buffer_append(out, "\xef\xbb\xbf", encoding.mark_size);
        buffer_append(out, text.at, text.size);
        return;
    }
    if (encoding.mark_size)
        put_unit(out, 0xfeff, encoding);
    while (text.size) {
        int32_t code;
        text = span_after(text, utf8_decode(text.at, text.size, &code));
        if (encoding.unit == 2 && code >= 0x10000) {
            put_unit(out, 0xd800 | (code - 0x10000) >> 10, encoding);
            code = 0xdc00 | (code & 0x3ff);
        }
        put_unit(out, code, encoding);
    }
}

static bool survives_decoding(Span file)
{
    Buffer text = {0}, again = {0};
    text_decode(file, &text);
    text_encode(span_of(&text), text_encoding(file), &again);
    bool same = again.size == file.size && memcmp(buffer_text(&again), file.at, file.size) == 0;
    buffer_free(&text);
    buffer_free(&again);
    return same;
}

bool text_replace(Span file, Span text, const char *name, Buffer *out, KabeMessage *error)
{
    if (!survives_decoding(file)) {
        message_fail(error, name, 0, "cannot save here: this file's UTF-16 or UTF-32 is damaged");
        message_set_fix(error, "Open it in a text editor and save it as UTF-8.");
        return false;
    }
    text_encode(text, text_encoding(file), out);
    return true;
}

bool text_has_lone_cr(Span text)
{
    /* An editor may have added one LF at the very end. */
    return text.size > 2 && !memchr(text.at, '\n', text.size - 1) &&
           memchr(text.at, '\r', text.size - 2);
}

const char *text_newline(Span text)
{
    const char *end = memchr(text.at, '\n', text.size);
    if (text_has_lone_cr(text))
        return "\r";
    return end && end > text.at && end[-1] == '\r' ? "\r\n" : "\n";
}

static bool is_fence(Span line)
{
    line = span_trim(line);
    return span_starts(line, "```") || span_starts(line, "~~~");
}

Span text_body(Span text)
{
    bool lone_cr = text_has_lone_cr(text);
    if (text.size && text.at[text.size - 1] == '\x1a')
        text.size--;
    Span rest = text, line = {text.at, 0};
    while (span_take_line(&rest, &line, lone_cr) && !span_trim(line).size)
        continue;
    if (!is_fence(line))
        return text;
    Span within = rest;
    while (span_take_line(&rest, &line, lone_cr))
        if (is_fence(line))
            return (Span){within.at, (size_t)(line.at - within.at)};
    return within;
}

/* Blank lines stand for those before the body, so that its lines keep their numbers. */
static void copy_lines(Span rest, Buffer *out)
{
    bool lone_cr = text_has_lone_cr(rest);
    Span within = text_body(rest);
    rest.size = (size_t)(within.at + within.size - rest.at);
    for (Span line; span_take_line(&rest, &line, lone_cr);) {
        if (line.at >= within.at)
            buffer_append(out, line.at, line.size);
        buffer_put(out, '\n');
    }
}

bool text_read(Span file, const char *name, Buffer *out, KabeMessage *error)
{
    if (file.size > CART_TEXT_LIMIT)
        return message_fail(error, name, 0, "this file has %zu bytes, and the limit is 4 MiB",
                            file.size);
    Buffer decoded = {0};
    text_decode(file, &decoded);
    copy_lines(span_of(&decoded), out);
    bool failed = decoded.failed || out->failed;
    buffer_free(&decoded);
    return !failed || message_fail(error, name, 0, "not enough memory to read this file");
}

bool text_is_binary(Span text)
{
    /* Old carts keep a few control characters in strings, so one alone decides nothing. */
    size_t zeros = 0, controls = 0;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = (uint8_t)text.at[i];
        zeros += c == 0;
        controls += c < ' ' && (c < '\t' || c > '\r');
    }
    return zeros > 1 || (zeros && text.size < 256) || controls > 32 + text.size / 20;
}
