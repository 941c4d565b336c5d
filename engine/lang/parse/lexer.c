/* Text to tokens. */
#include <string.h>

#include "base/charset.h"
#include "lang/parse/parser.h"

static const char *here(const Parser *parser)
{
    return parser->text + parser->at;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_name_part(char c)
{
    return c == '_' || is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static void skip_line(Parser *parser)
{
    while (parser->at < parser->size && *here(parser) != '\n' && *here(parser) != '\r')
        parser->at++;
}

static void skip_comment(Parser *parser)
{
    bool dashes = *here(parser) == '-';
    parser->at += 2;
    int level = dashes ? lex_long_bracket_level(parser) : -1;
    if (level >= 0)
        lex_long_bracket(parser, level, "comment");
    else
        skip_line(parser);
}

/* Returns whether a line ended. One inside a comment does not count, as on PICO-8. */
static bool skip_blanks(Parser *parser)
{
    for (bool line_ended = false;;) {
        const char *at = here(parser);
        if (at[0] == ' ' || (at[0] >= '\t' && at[0] <= '\r')) {
            line_ended |= at[0] == '\n' || at[0] == '\r';
            parser->line += at[0] == '\n';
            parser->at++;
        } else if ((at[0] == '-' || (at[0] == '/' && parser->pico8)) && at[1] == at[0]) {
            skip_comment(parser);
        } else {
            return line_ended;
        }
    }
}

/* The P8SCII character at this place if it may be part of a name, or -1. */
static int glyph_here(const Parser *parser, uint32_t *size)
{
    int character = -1;
    if ((uint8_t)*here(parser) >= 0x80)
        *size = (uint32_t)p8scii_decode(here(parser), parser->size - parser->at, &character);
    bool kana_mark = character == 30 || character == 31;
    return character >= 128 || kana_mark || (character >= 'A' && character <= 'Z') ? character : -1;
}

static Name *lex_name_with_glyphs(Parser *parser)
{
    buffer_truncate(&parser->scratch, 0);
    for (;;) {
        uint32_t size = 1;
        int character = is_name_part(*here(parser)) ? *here(parser) : glyph_here(parser, &size);
        if (character < 0)
            break;
        buffer_put(&parser->scratch, character);
        parser->at += size;
    }
    if (parser->scratch.size == 0)
        syntax_fail_character(parser);
    return tree_name(parser->tree, parser->scratch.data, parser->scratch.size);
}

static void lex_name(Parser *parser, Token *token)
{
    while (is_name_part(*here(parser)))
        parser->at++;
    Name *name;
    if (parser->pico8 && (uint8_t)*here(parser) >= 0x80) {
        parser->at = token->start;
        name = lex_name_with_glyphs(parser);
    } else {
        name = tree_name(parser->tree, parser->text + token->start, parser->at - token->start);
    }
    token->name = syntax_require_memory(parser, name);
    token->kind = token->name->kind;
}

/* In a .lua cart a glyph cannot be part of a name, and is read as the number that it stands for. */
static void lex_glyph_number(Parser *parser, Token *token)
{
    uint32_t size = 0;
    int glyph = glyph_here(parser, &size);
    if (glyph < FIRST_GLYPH || glyph > LAST_GLYPH)
        syntax_fail_character(parser);
    parser->at += size;
    token->kind = T_NUMBER;
    token->number = glyph_value(glyph);
}

static bool is_digit_in(char c, int base)
{
    return hex_value(c) >= 0 && hex_value(c) < base;
}

static uint32_t skip_digits(Parser *parser, int base)
{
    uint32_t start = parser->at;
    while (is_digit_in(*here(parser), base))
        parser->at++;
    return parser->at - start;
}

/* A PICO-8 number ends at its last digit, so a name may follow with no space: 4do, 1e2e3. */
static bool lex_pico8_number(Parser *parser, Token *token)
{
    const char *at = here(parser);
    int base = at[0] != '0' ? 10 : (at[1] | 0x20) == 'x' ? 16 : (at[1] | 0x20) == 'b' ? 2 : 10;
    if (base != 10 && !is_digit_in(at[2], base) && at[2] != '.')
        base = 10;
    parser->at += base == 10 ? 0 : 2;
    skip_digits(parser, base);
    if (here(parser)[0] == '.' && here(parser)[1] != '.') {
        parser->at++;
        skip_digits(parser, base);
    }
    return fix_parse(at, parser->at - token->start, &token->number);
}

static bool lex_lua_number(Parser *parser)
{
    bool hex = here(parser)[0] == '0' && (here(parser)[1] | 0x20) == 'x';
    parser->at += hex ? 2 : 0;
    uint32_t digits = skip_digits(parser, hex ? 16 : 10);
    if (*here(parser) == '.') {
        parser->at++;
        digits += skip_digits(parser, hex ? 16 : 10);
    }
    if ((*here(parser) | 0x20) == (hex ? 'p' : 'e')) {
        parser->at++;
        parser->at += *here(parser) == '+' || *here(parser) == '-';
        digits = skip_digits(parser, 10) ? digits : 0;
    }
    for (; is_name_part(*here(parser)) || *here(parser) == '.'; parser->at++)
        digits = 0;
    return digits > 0;
}

static void lex_number(Parser *parser, Token *token)
{
    token->kind = T_NUMBER;
    if (!(parser->pico8 ? lex_pico8_number(parser, token) : lex_lua_number(parser)))
        syntax_fail_number(parser, token->start);
}

static bool is_pico8_only(TokenKind kind)
{
    return kind == T_XOR || kind == T_LSHR || kind == T_ROTL || kind == T_ROTR || kind == T_AT ||
           kind == T_DOLLAR;
}

static void lex_symbol(Parser *parser, Token *token)
{
    static const char spellings[][4] = {
#define SYMBOL_SPELLING(name, text)                                                                \
    [T_##name - T_PLUS] = text, // NOLINT(bugprone-macro-parentheses)
        SYMBOLS(SYMBOL_SPELLING)};
    const char *at = here(parser);
    /* Most symbols are brackets and commas, which start no longer symbol. */
    for (TokenKind kind = T_OPEN_ROUND; kind <= T_SEMICOLON; kind++) {
        if (spellings[kind - T_PLUS][0] == at[0]) {
            token->kind = kind;
            parser->at++;
            return;
        }
    }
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
        syntax_fail_character(parser);
    if (!parser->pico8 && is_pico8_only(token->kind))
        syntax_fail_at(parser, parser->at, parser->at + (uint32_t)size,
                       "'%s' works only in a .p8 cart", token_spelling(token->kind));
    if (token->kind <= T_CONCAT && at[size] == '=') {
        token->operation = token->kind;
        token->kind = T_COMPOUND;
        size++;
    }
    parser->at += (uint32_t)size;
}

static void lex_token(Parser *parser, Token *token)
{
    const char *at = here(parser);
    bool beyond_ascii = (uint8_t)at[0] >= 0x80;
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        lex_number(parser, token);
    } else if (is_name_part(at[0]) || (beyond_ascii && parser->pico8)) {
        lex_name(parser, token);
    } else if (beyond_ascii) {
        lex_glyph_number(parser, token);
    } else if (at[0] == '"' || at[0] == '\'' || lex_long_bracket_level(parser) >= 0) {
        token->kind = T_STRING;
        token->string = lex_string(parser);
    } else {
        lex_symbol(parser, token);
    }
}

void lex_all(Parser *parser)
{
    for (TokenKind kind = T_AND; kind <= T_WHILE; kind++) {
        const char *spelling = token_spelling(kind);
        ((Name *)syntax_require_memory(parser, tree_name(parser->tree, spelling, strlen(spelling))))
            ->kind = kind;
    }
    if (!parser->pico8 && parser->text[0] == '#')
        skip_line(parser); /* Lua skips such a first line, for #! */
    for (;;) {
        bool starts_line = skip_blanks(parser);
        Token *token =
            syntax_require_memory(parser, buffer_extend(&parser->tree->tokens, sizeof *token));
        *token = (Token){T_EOF, parser->at, parser->at, parser->line, starts_line, 0, {0}};
        if (parser->at >= parser->size)
            return;
        lex_token(parser, token);
        token->end = parser->at;
    }
}
