/* Strings and long comments. */
#include <string.h>

#include "base/charset.h"
#include "lang/parse/reader.h"

int lex_long_bracket_level(const Reader *reader)
{
    const char *at = reader->text + reader->at;
    if (at[0] != '[')
        return -1;
    size_t level = strspn(at + 1, "=");
    return at[level + 1] == '[' ? (int)level : -1;
}

Text lex_long_bracket(Reader *reader, int level, const char *what)
{
    uint32_t start = reader->at, width = (uint32_t)level + 2;
    for (reader->at += width; reader->at < reader->size; reader->at++) {
        const char *at = reader->text + reader->at;
        reader->line += at[0] == '\n';
        if (at[0] == ']' && strspn(at + 1, "=") == (size_t)level && at[level + 1] == ']') {
            reader->at += width;
            return (Text){reader->text + start + width, reader->at - start - 2 * width};
        }
    }
    syntax_fail_at(reader, start, start + width, "this %s is never closed with ]%.*s]", what,
                   min_int(level, 20), reader->text + start + 1);
}

static int take_digits(Reader *reader, int base, int most, int *count)
{
    int value = 0;
    for (*count = 0; *count < most; ++*count, reader->at++) {
        int digit = hex_value(reader->text[reader->at]);
        if (digit < 0 || digit >= base)
            break;
        value = min_int(value, 0x7ffffff) * base + digit;
    }
    return value;
}

/* Lua itself checks the value, and nothing here needs it. */
static bool skip_unicode_escape(Reader *reader)
{
    int count = 0;
    if (reader->text[reader->at] == '{') {
        reader->at++;
        take_digits(reader, 16, INT32_MAX, &count);
    }
    return count > 0 && reader->text[reader->at] == '}' && ++reader->at;
}

static void skip_spaces(Reader *reader)
{
    for (char c; (c = reader->text[reader->at]) == ' ' || (c >= '\t' && c <= '\r'); reader->at++)
        reader->line += c == '\n';
}

/* What follows a backslash. Returns false if it means nothing. */
static bool lex_escape(Reader *reader)
{
    static const char letters[] = "abfnrtv\\\"'\n\r", meanings[] = "\a\b\f\n\r\t\v\\\"'\n\n";
    static const char controls[] = "*#-|+^"; /* P8SCII's codes 1 to 6 */
    char c = reader->text[reader->at];
    int count, value = -1;
    if (c >= '0' && c <= '9') {
        value = take_digits(reader, 10, 3, &count);
        buffer_put(&reader->scratch, value);
        return value < 256;
    }
    if (c == '\0')
        return false;
    reader->at++;
    if (c == 'z') {
        skip_spaces(reader);
        return true;
    }
    if (c == 'u' && !reader->pico8)
        return skip_unicode_escape(reader);
    if (c == 'x') {
        value = take_digits(reader, 16, 2, &count);
        value = count == 2 ? value : -1;
    } else if (strchr(letters, c)) {
        value = (uint8_t)meanings[strchr(letters, c) - letters];
        reader->at += c == '\r' && reader->text[reader->at] == '\n';
        reader->line += reader->text[reader->at - 1] == '\n';
    } else if (reader->pico8 && strchr(controls, c)) {
        value = (int)(strchr(controls, c) - controls) + 1;
    }
    buffer_put(&reader->scratch, value);
    return value >= 0;
}

static void lex_quoted(Reader *reader)
{
    uint32_t start = reader->at++;
    for (char quote = reader->text[start];;) {
        uint32_t plain = reader->at;
        const char *at = reader->text + plain;
        while (reader->at < reader->size && *at != quote && *at != '\\' && *at != '\n')
            at++, reader->at++;
        if (reader->pico8)
            p8scii_from_utf8(&reader->scratch, reader->text + plain, reader->at - plain);
        if (reader->at == reader->size || *at == '\n')
            syntax_fail_open_string(reader, start);
        uint32_t escape = reader->at++;
        if (*at == quote)
            return;
        if (!lex_escape(reader))
            syntax_fail_at(
                reader, escape, reader->at,
                "this backslash starts no known escape; write \\\\ for a backslash itself");
    }
}

Text lex_string(Reader *reader)
{
    Buffer *value = &reader->scratch;
    buffer_truncate(value, 0);
    int level = lex_long_bracket_level(reader);
    if (level >= 0) {
        Text inside = lex_long_bracket(reader, level, "string");
        size_t skipped = inside.size > 0 && inside.bytes[0] == '\n';
        if (reader->pico8)
            p8scii_from_utf8(value, inside.bytes + skipped, inside.size - skipped);
    } else {
        lex_quoted(reader);
    }
    if (!reader->pico8)
        return (Text){"", 0};
    char *kept = syntax_require_memory(
        reader, value->failed ? NULL : arena_take(&reader->tree->arena, value->size + 1));
    return (Text){memcpy(kept, buffer_text(value), value->size), value->size};
}
