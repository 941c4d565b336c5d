/* Strings and long comments. */
#include <string.h>

#include "base/charset.h"
#include "lang/parse/parser.h"

int lex_long_bracket_level(const Parser *parser)
{
    const char *at = parser->text + parser->at;
    if (at[0] != '[')
        return -1;
    size_t level = strspn(at + 1, "=");
    return at[level + 1] == '[' ? (int)level : -1;
}

Text lex_long_bracket(Parser *parser, int level, const char *what)
{
    uint32_t start = parser->at, width = (uint32_t)level + 2;
    for (parser->at += width; parser->at < parser->size; parser->at++) {
        const char *at = parser->text + parser->at;
        parser->line += at[0] == '\n';
        if (at[0] == ']' && strspn(at + 1, "=") == (size_t)level && at[level + 1] == ']') {
            parser->at += width;
            return (Text){parser->text + start + width, parser->at - start - 2 * width};
        }
    }
    syntax_fail_at(parser, start, start + width, "this %s is never closed with ]%.*s]", what,
                   min_int(level, 20), parser->text + start + 1);
}

static int take_digits(Parser *parser, int base, int most, int *count)
{
    int value = 0;
    for (*count = 0; *count < most; ++*count, parser->at++) {
        int digit = hex_value(parser->text[parser->at]);
        if (digit < 0 || digit >= base)
            break;
        value = min_int(value, 0x7ffffff) * base + digit;
    }
    return value;
}

/* Skips the digits of a Unicode escape. Lua checks their value when it loads the code. */
static bool skip_unicode_escape(Parser *parser)
{
    int count = 0;
    if (parser->text[parser->at] == '{') {
        parser->at++;
        take_digits(parser, 16, INT32_MAX, &count);
    }
    return count > 0 && parser->text[parser->at] == '}' && ++parser->at;
}

static void skip_spaces(Parser *parser)
{
    for (char c; (c = parser->text[parser->at]) == ' ' || (c >= '\t' && c <= '\r'); parser->at++)
        parser->line += c == '\n';
}

/* Reads the escape after a backslash. Returns false if it is not a valid one. */
static bool lex_escape(Parser *parser)
{
    static const char letters[] = "abfnrtv\\\"'\n\r", meanings[] = "\a\b\f\n\r\t\v\\\"'\n\n";
    static const char controls[] = "*#-|+^"; /* P8SCII's codes 1 to 6 */
    char c = parser->text[parser->at];
    int count, value = -1;
    if (c >= '0' && c <= '9') {
        value = take_digits(parser, 10, 3, &count);
        buffer_put(&parser->scratch, value);
        return value < 256;
    }
    if (c == '\0')
        return false;
    parser->at++;
    if (c == 'z') {
        skip_spaces(parser);
        return true;
    }
    if (c == 'u' && !parser->pico8)
        return skip_unicode_escape(parser);
    if (c == 'x') {
        value = take_digits(parser, 16, 2, &count);
        value = count == 2 ? value : -1;
    } else if (strchr(letters, c)) {
        value = (uint8_t)meanings[strchr(letters, c) - letters];
        parser->at += c == '\r' && parser->text[parser->at] == '\n';
        parser->line += parser->text[parser->at - 1] == '\n';
    } else if (parser->pico8 && strchr(controls, c)) {
        value = (int)(strchr(controls, c) - controls) + 1;
    }
    buffer_put(&parser->scratch, value);
    return value >= 0;
}

static void lex_quoted(Parser *parser)
{
    uint32_t start = parser->at++;
    for (char quote = parser->text[start];;) {
        uint32_t plain = parser->at;
        const char *at = parser->text + plain;
        while (parser->at < parser->size && *at != quote && *at != '\\' && *at != '\n')
            at++, parser->at++;
        if (parser->pico8)
            p8scii_from_utf8(&parser->scratch, parser->text + plain, parser->at - plain);
        if (parser->at == parser->size || *at == '\n')
            syntax_fail_open_string(parser, start);
        uint32_t escape = parser->at++;
        if (*at == quote)
            return;
        if (!lex_escape(parser))
            syntax_fail_at(
                parser, escape, parser->at,
                "this backslash starts no known escape; write \\\\ for a backslash itself");
    }
}

Text lex_string(Parser *parser)
{
    Buffer *value = &parser->scratch;
    buffer_truncate(value, 0);
    int level = lex_long_bracket_level(parser);
    if (level >= 0) {
        Text inside = lex_long_bracket(parser, level, "string");
        size_t skipped = inside.size > 0 && inside.bytes[0] == '\n';
        if (parser->pico8)
            p8scii_from_utf8(value, inside.bytes + skipped, inside.size - skipped);
    } else {
        lex_quoted(parser);
    }
    if (!parser->pico8)
        return (Text){"", 0};
    char *kept = syntax_require_memory(
        parser, value->failed ? NULL : arena_take(&parser->tree->arena, value->size + 1));
    return (Text){memcpy(kept, buffer_text(value), value->size), value->size};
}
