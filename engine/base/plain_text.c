#include "base/plain_text.h"

#include <string.h>

#include "base/message.h"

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
    if (file.size > TEXT_FILE_LIMIT)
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
