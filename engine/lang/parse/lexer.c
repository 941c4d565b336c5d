/* Text to tokens. */
#include <string.h>

#include "base/charset.h"
#include "lang/parse/reader.h"

static const char *here(const Reader *reader)
{
    return reader->text + reader->at;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_name_part(char c)
{
    return c == '_' || is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static void skip_line(Reader *reader)
{
    while (reader->at < reader->size && *here(reader) != '\n' && *here(reader) != '\r')
        reader->at++;
}

static void skip_comment(Reader *reader)
{
    bool dashes = *here(reader) == '-';
    reader->at += 2;
    int level = dashes ? lex_long_bracket_level(reader) : -1;
    if (level >= 0)
        lex_long_bracket(reader, level, "comment");
    else
        skip_line(reader);
}

/* Returns whether a line ended. One inside a comment does not count, as on PICO-8. */
static bool skip_blanks(Reader *reader)
{
    for (bool line_ended = false;;) {
        const char *at = here(reader);
        if (at[0] == ' ' || (at[0] >= '\t' && at[0] <= '\r')) {
            line_ended |= at[0] == '\n' || at[0] == '\r';
            reader->line += at[0] == '\n';
            reader->at++;
        } else if ((at[0] == '-' || (at[0] == '/' && reader->pico8)) && at[1] == at[0]) {
            skip_comment(reader);
        } else {
            return line_ended;
        }
    }
}

/* The P8SCII character at this place if it may be part of a name, or -1. */
static int glyph_here(const Reader *reader, uint32_t *size)
{
    int character = -1;
    if ((uint8_t)*here(reader) >= 0x80)
        *size = (uint32_t)p8scii_decode(here(reader), reader->size - reader->at, &character);
    bool kana_mark = character == 30 || character == 31;
    return character >= 128 || kana_mark || (character >= 'A' && character <= 'Z') ? character : -1;
}

static Name *lex_name_with_glyphs(Reader *reader)
{
    buffer_truncate(&reader->scratch, 0);
    for (;;) {
        uint32_t size = 1;
        int character = is_name_part(*here(reader)) ? *here(reader) : glyph_here(reader, &size);
        if (character < 0)
            break;
        buffer_put(&reader->scratch, character);
        reader->at += size;
    }
    if (reader->scratch.size == 0)
        syntax_fail_character(reader);
    return tree_name(reader->tree, reader->scratch.data, reader->scratch.size);
}

static void lex_name(Reader *reader, Token *token)
{
    while (is_name_part(*here(reader)))
        reader->at++;
    Name *name;
    if (reader->pico8 && (uint8_t)*here(reader) >= 0x80) {
        reader->at = token->start;
        name = lex_name_with_glyphs(reader);
    } else {
        name = tree_name(reader->tree, reader->text + token->start, reader->at - token->start);
    }
    token->name = syntax_require_memory(reader, name);
    token->kind = token->name->kind;
}

/* In a .lua cart a glyph is no name, only the number that it stands for. */
static void lex_glyph_number(Reader *reader, Token *token)
{
    uint32_t size = 0;
    int glyph = glyph_here(reader, &size);
    if (glyph < FIRST_GLYPH || glyph > LAST_GLYPH)
        syntax_fail_character(reader);
    reader->at += size;
    token->kind = T_NUMBER;
    token->number = glyph_value(glyph);
}

static bool is_digit_in(char c, int base)
{
    return hex_value(c) >= 0 && hex_value(c) < base;
}

static uint32_t skip_digits(Reader *reader, int base)
{
    uint32_t start = reader->at;
    while (is_digit_in(*here(reader), base))
        reader->at++;
    return reader->at - start;
}

/* It ends at its last digit, so that a name may follow at once: 4do, 1e2e3. */
static bool lex_pico8_number(Reader *reader, Token *token)
{
    const char *at = here(reader);
    int base = at[0] != '0' ? 10 : (at[1] | 0x20) == 'x' ? 16 : (at[1] | 0x20) == 'b' ? 2 : 10;
    if (base != 10 && !is_digit_in(at[2], base) && at[2] != '.')
        base = 10;
    reader->at += base == 10 ? 0 : 2;
    skip_digits(reader, base);
    if (here(reader)[0] == '.' && here(reader)[1] != '.') {
        reader->at++;
        skip_digits(reader, base);
    }
    return fix_parse(at, reader->at - token->start, &token->number);
}

static bool lex_lua_number(Reader *reader)
{
    bool hex = here(reader)[0] == '0' && (here(reader)[1] | 0x20) == 'x';
    reader->at += hex ? 2 : 0;
    uint32_t digits = skip_digits(reader, hex ? 16 : 10);
    if (*here(reader) == '.') {
        reader->at++;
        digits += skip_digits(reader, hex ? 16 : 10);
    }
    if ((*here(reader) | 0x20) == (hex ? 'p' : 'e')) {
        reader->at++;
        reader->at += *here(reader) == '+' || *here(reader) == '-';
        digits = skip_digits(reader, 10) ? digits : 0;
    }
    for (; is_name_part(*here(reader)) || *here(reader) == '.'; reader->at++)
        digits = 0;
    return digits > 0;
}

static void lex_number(Reader *reader, Token *token)
{
    token->kind = T_NUMBER;
    if (!(reader->pico8 ? lex_pico8_number(reader, token) : lex_lua_number(reader)))
        syntax_fail_at(reader, token->start, reader->at, "'%.*s' is not a number",
                       min_int((int)(reader->at - token->start), 30), reader->text + token->start);
}

static bool is_pico8_only(TokenKind kind)
{
    return kind == T_XOR || kind == T_LSHR || kind == T_ROTL || kind == T_ROTR || kind == T_AT ||
           kind == T_DOLLAR;
}

static void lex_symbol(Reader *reader, Token *token)
{
    static const char spellings[][4] = {
#define SYMBOL_SPELLING(name, text)                                                                \
    [T_##name - T_PLUS] = text, // NOLINT(bugprone-macro-parentheses)
        SYMBOLS(SYMBOL_SPELLING)};
    const char *at = here(reader);
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        size_t length = spellings[i][0] == at[0] ? strlen(spellings[i]) : 0;
        if (length > size && strncmp(spellings[i], at, length) == 0) {
            token->kind = (TokenKind)(T_PLUS + i);
            size = length;
        }
    }
    if (at[0] != '\0' && at[1] == (at[0] == '!' ? '=' : '/') && strchr("!/", at[0])) {
        token->kind = at[0] == '!' ? T_UNEQUAL : T_BACKSLASH;
        size = 2;
    }
    if (size == 0)
        syntax_fail_character(reader);
    if (!reader->pico8 && is_pico8_only(token->kind))
        syntax_fail_at(reader, reader->at, reader->at + (uint32_t)size,
                       "'%s' works only in a .p8 cart", token_spelling(token->kind));
    if (token->kind <= T_CONCAT && at[size] == '=') {
        token->operation = token->kind;
        token->kind = T_COMPOUND;
        size++;
    }
    reader->at += (uint32_t)size;
}

static void lex_token(Reader *reader, Token *token)
{
    const char *at = here(reader);
    bool beyond_ascii = (uint8_t)at[0] >= 0x80;
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        lex_number(reader, token);
    } else if (is_name_part(at[0]) || (beyond_ascii && reader->pico8)) {
        lex_name(reader, token);
    } else if (beyond_ascii) {
        lex_glyph_number(reader, token);
    } else if (at[0] == '"' || at[0] == '\'' || lex_long_bracket_level(reader) >= 0) {
        token->kind = T_STRING;
        token->string = lex_string(reader);
    } else {
        lex_symbol(reader, token);
    }
}

void lex_all(Reader *reader)
{
    for (TokenKind kind = T_AND; kind <= T_WHILE; kind++) {
        const char *spelling = token_spelling(kind);
        ((Name *)syntax_require_memory(reader, tree_name(reader->tree, spelling, strlen(spelling))))
            ->kind = kind;
    }
    if (!reader->pico8 && reader->text[0] == '#')
        skip_line(reader); /* Lua skips such a first line, for #! */
    for (;;) {
        bool starts_line = skip_blanks(reader);
        Token *token =
            syntax_require_memory(reader, buffer_extend(&reader->tree->tokens, sizeof *token));
        *token = (Token){T_EOF, reader->at, reader->at, reader->line, starts_line, 0, {0}};
        if (reader->at >= reader->size)
            return;
        lex_token(reader, token);
        token->end = reader->at;
    }
}
