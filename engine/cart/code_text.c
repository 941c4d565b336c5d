#include "cart/code_text.h"

#include "base/charset.h"

/* The size of the long bracket, such as `[==[`, that starts `text`, or 0. */
static size_t long_bracket(Span text, char bracket)
{
    if (!text.size || text.at[0] != bracket)
        return 0;
    size_t size = 1;
    while (size < text.size && text.at[size] == '=')
        size++;
    return size < text.size && text.at[size] == bracket ? size + 1 : 0;
}

/* Each of these takes one step from an ASCII character, and returns the bytes passed. */

static size_t step_in_code(CodeScanner *scanner, Span text, Dialect dialect)
{
    char c = text.at[0];
    bool doubled = text.size > 1 && text.at[1] == c;
    if (c == '"' || c == '\'') {
        *scanner = (CodeScanner){.within = IN_QUOTES, .quote = c};
    } else if (c == '-' && doubled) {
        scanner->level = long_bracket(span_after(text, 2), '[');
        scanner->within = scanner->level ? IN_LONG_COMMENT : IN_COMMENT;
        return 2 + scanner->level;
    } else if (c == '/' && doubled && dialect == DIALECT_PICO8) {
        scanner->within = IN_COMMENT;
    } else if (c == '[' && (scanner->level = long_bracket(text, '['))) {
        scanner->within = IN_LONG_STRING;
        return scanner->level;
    }
    return 1;
}

static size_t step_in_quotes(CodeScanner *scanner, Span text)
{
    char c = text.at[0];
    if (c == '\\') {
        bool escapes_ascii = text.size > 1 && (uint8_t)text.at[1] < 0x80;
        scanner->skips_spaces = text.size == 1 || text.at[1] == 'z';
        return 1 + escapes_ascii;
    }
    scanner->skips_spaces &= c == ' ' || c == '\t';
    if (c == scanner->quote)
        scanner->within = IN_CODE;
    return 1;
}

static size_t step(CodeScanner *scanner, Span text, Dialect dialect)
{
    switch (scanner->within) {
    case IN_CODE: return step_in_code(scanner, text, dialect);
    case IN_QUOTES: return step_in_quotes(scanner, text);
    case IN_COMMENT: return 1;
    default:
        if (long_bracket(text, ']') != scanner->level)
            return 1;
        scanner->within = IN_CODE;
        return scanner->level;
    }
}

/* Appends the character beyond ASCII that starts `text`, and returns its size there. */
static size_t clean_character(Span text, bool in_string, Dialect dialect, Buffer *out)
{
    int32_t code;
    size_t size = utf8_decode(text.at, text.size, &code);
    bool stays = in_string && (dialect == DIALECT_LUA || code < 0);
    if (!stays && span_space(text)) {
        if (code != 0x200b && code != 0x2060 && code != 0xfeff) /* These have no width. */
            buffer_put(out, ' ');
    } else if (code >= 0) {
        buffer_append(out, text.at, size);
    } else if (dialect == DIALECT_PICO8) {
        buffer_puts(out, p8scii_spelling((uint8_t)text.at[0]));
    } else {
        text_decode_windows_1252(text.at[0], out);
    }
    return size;
}

/* Most of a cart is letters, spaces and signs that neither start nor end a string or a comment. */
static bool is_inert(char c)
{
    return (int8_t)c > ']' || (c > '/' && c < '[') || c == ' ';
}

void code_scan_line(CodeScanner *scanner, Span line, Dialect dialect, Buffer *out)
{
    size_t copied = 0;
    for (size_t at = 0; at < line.size;) {
        if (scanner->within != IN_QUOTES && is_inert(line.at[at])) {
            at++;
            continue;
        }
        if ((uint8_t)line.at[at] < 0x80 || !out) {
            at += step(scanner, span_after(line, at), dialect);
            continue;
        }
        bool in_string = scanner->within == IN_QUOTES || scanner->within == IN_LONG_STRING;
        buffer_append(out, line.at + copied, at - copied);
        copied = at += clean_character(span_after(line, at), in_string, dialect, out);
        scanner->skips_spaces = false;
    }
    if (out) {
        buffer_append(out, line.at + copied, line.size - copied);
        buffer_put(out, '\n');
    }
    if (scanner->within == IN_COMMENT || (scanner->within == IN_QUOTES && !scanner->skips_spaces))
        scanner->within = IN_CODE;
}
