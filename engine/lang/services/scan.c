#include "lang/services/scan.h"

#include <string.h>

#include "base/charset.h"

/* A state is one of these, and above them the level of a long bracket or the quote of a string. */
enum { IN_CODE, IN_QUOTES, IN_SKIPPED_SPACES, IN_LONG_STRING, IN_LONG_COMMENT, WITHIN_BITS = 3 };

static char peek(const Scan *scan, size_t ahead)
{
    return scan->at + ahead < scan->line.size ? scan->line.at[scan->at + ahead] : '\0';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_name_part(char c)
{
    return c == '_' || is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* The size of a long bracket such as [==[ that starts here, or 0. */
static size_t long_bracket(const Scan *scan, char bracket)
{
    size_t size = 1;
    if (peek(scan, 0) != bracket)
        return 0;
    while (peek(scan, size) == '=')
        size++;
    return peek(scan, size) == bracket ? size + 1 : 0;
}

static void finish_long(Scan *scan, ScanPiece *piece)
{
    size_t size = scan->state >> WITHIN_BITS;
    bool is_string = scan->state % (1 << WITHIN_BITS) == IN_LONG_STRING;
    piece->kind = is_string ? CODE_STRING : CODE_COMMENT;
    while (scan->at < scan->line.size && long_bracket(scan, ']') != size)
        scan->at++;
    piece->is_open = scan->at == scan->line.size;
    if (!piece->is_open) {
        scan->at += size;
        scan->state = IN_CODE;
    }
}

static bool scan_long(Scan *scan, ScanPiece *piece, unsigned within)
{
    size_t size = long_bracket(scan, '[');
    if (size) {
        scan->at += size;
        scan->state = (CodeState)size << WITHIN_BITS | within;
        finish_long(scan, piece);
    }
    return size;
}

/* A string that is not closed ends with its line, so that one stray quote colours no other. */
static void finish_quoted(Scan *scan, ScanPiece *piece, char quote, bool skips_spaces)
{
    bool escapes_newline = false;
    piece->kind = CODE_STRING;
    for (piece->is_open = true; piece->is_open && scan->at < scan->line.size; scan->at++) {
        char c = peek(scan, 0);
        skips_spaces = c == '\\' ? peek(scan, 1) == 'z' : skips_spaces && is_space(c);
        escapes_newline = c == '\\' && (peek(scan, 1) == '\0' || peek(scan, 1) == '\r');
        piece->is_open = c != quote;
        scan->at += c == '\\' && scan->at + 1 < scan->line.size;
    }
    CodeState within = skips_spaces ? IN_SKIPPED_SPACES : IN_QUOTES;
    scan->state = skips_spaces || escapes_newline ? (CodeState)quote << WITHIN_BITS | within : 0;
}

static void scan_comment(Scan *scan, ScanPiece *piece)
{
    bool dashes = peek(scan, 0) == '-';
    scan->at += 2;
    if (dashes && scan_long(scan, piece, IN_LONG_COMMENT))
        return;
    piece->kind = CODE_COMMENT;
    piece->is_open = true;
    scan->at = scan->line.size;
}

/* A PICO-8 number ends at its last digit, so a word may follow with no space. */
static void scan_number(Scan *scan, ScanPiece *piece)
{
    bool pico8 = scan->dialect == DIALECT_PICO8;
    int mark = peek(scan, 0) == '0' ? peek(scan, 1) | 0x20 : 0;
    int base = mark == 'x' ? 16 : mark == 'b' ? 2 : 10;
    scan->at += base == 10 ? 0 : 2;
    for (char c; (c = peek(scan, 0)); scan->at++) {
        bool is_exponent = !pico8 && (c | 0x20) == (base == 16 ? 'p' : 'e');
        bool is_part = pico8 ? hex_value(c) >= 0 && hex_value(c) < base : is_name_part(c);
        if (!is_part && (c != '.' || peek(scan, 1) == '.'))
            break;
        scan->at += is_exponent && (peek(scan, 1) == '-' || peek(scan, 1) == '+');
    }
    piece->kind = CODE_NUMBER;
    piece->token = T_NUMBER;
}

/* Returns the P8SCII character beyond ASCII that is here, or -1. */
static int glyph_here(const Scan *scan, size_t *size)
{
    int character = -1;
    Span rest = span_after(scan->line, scan->at);
    *size = (uint8_t)peek(scan, 0) < 0x80 ? 1 : p8scii_decode(rest.at, rest.size, &character);
    return character;
}

static size_t name_part_size(const Scan *scan)
{
    size_t size = is_name_part(peek(scan, 0));
    if (size || scan->dialect != DIALECT_PICO8)
        return size;
    int glyph = glyph_here(scan, &size);
    return glyph >= 128 || glyph == 30 || glyph == 31 || (glyph >= 'A' && glyph <= 'Z') ? size : 0;
}

static TokenKind keyword_of(const char *word, size_t size)
{
    static const char keywords[][sizeof "function"] = {
#define KEYWORD_SPELLING(name, text) text,
        KEYWORDS(KEYWORD_SPELLING)};
    for (size_t i = 0; size < sizeof *keywords && i < COUNT_OF(keywords); i++)
        if (keywords[i][0] == word[0] && !keywords[i][size] && !memcmp(keywords[i], word, size))
            return (TokenKind)(T_AND + i);
    return T_NAME;
}

static void scan_word(Scan *scan, ScanPiece *piece)
{
    size_t first_size, size;
    int glyph = glyph_here(scan, &first_size);
    while ((size = name_part_size(scan)))
        scan->at += size;
    bool is_alone = scan->at <= piece->start + first_size;
    if (is_alone && glyph >= FIRST_GLYPH && glyph <= LAST_GLYPH) {
        scan->at = piece->start + first_size;
        piece->kind = CODE_CONSTANT;
        piece->token = T_NUMBER;
    } else if (scan->at == piece->start) {
        scan->at += first_size;
        piece->kind = CODE_WRONG;
    } else {
        TokenKind word = keyword_of(scan->line.at + piece->start, scan->at - piece->start);
        bool is_constant = word == T_TRUE || word == T_FALSE || word == T_NIL;
        piece->kind = word == T_NAME ? CODE_PLAIN : is_constant ? CODE_CONSTANT : CODE_KEYWORD;
        piece->token = word;
    }
}

static void scan_sign(Scan *scan, ScanPiece *piece)
{
    static const char signs[] = "=()[]{},;:.#";
    static const TokenKind kinds[] = {T_ASSIGN,       T_OPEN_ROUND, T_CLOSE_ROUND, T_OPEN_SQUARE,
                                      T_CLOSE_SQUARE, T_OPEN_CURLY, T_CLOSE_CURLY, T_COMMA,
                                      T_SEMICOLON,    T_COLON,      T_DOT,         T_HASH};
    char c = peek(scan, 0);
    const char *known = strchr(signs, c);
    size_t size = 1;
    while (strchr(".:=", c) && size < 3 && peek(scan, size) == c)
        size++;
    piece->kind = c == '`' || (c == '!' && peek(scan, 1) != '=') ? CODE_WRONG : CODE_SIGN;
    piece->token = size == 3 && c == '.' ? T_DOTS : T_PLUS;
    if (known && size == 1)
        piece->token = kinds[known - signs];
    else if (peek(scan, size) == '=')
        size++;
    scan->at += size;
}

static bool at_directive(const Scan *scan)
{
    Span rest = span_after(scan->line, scan->at);
    return span_starts(rest, "#include") && is_space(peek(scan, strlen("#include"))) &&
           span_trim(scan->line).at == rest.at;
}

static void scan_code(Scan *scan, ScanPiece *piece)
{
    char c = peek(scan, 0);
    if (is_digit(c) || (c == '.' && is_digit(peek(scan, 1)))) {
        scan_number(scan, piece);
    } else if (is_name_part(c) || (uint8_t)c >= 0x7f || (uint8_t)c < ' ') {
        scan_word(scan, piece);
    } else if (c == peek(scan, 1) && (c == '-' || (c == '/' && scan->dialect == DIALECT_PICO8))) {
        scan_comment(scan, piece);
    } else if (c == '"' || c == '\'') {
        scan->at++;
        finish_quoted(scan, piece, c, false);
    } else if (c == '#' && at_directive(scan)) {
        piece->kind = CODE_DIRECTIVE;
        scan->at = scan->line.size;
    } else if (!scan_long(scan, piece, IN_LONG_STRING)) {
        scan_sign(scan, piece);
    }
}

/* Unusual spaces count as plain ones, as they do when a cart is read. */
static void skip_spaces(Scan *scan)
{
    for (size_t size = 1; size; scan->at += size) {
        char c = peek(scan, 0);
        size = (uint8_t)c < 0x80 ? is_space(c) : span_space(span_after(scan->line, scan->at));
    }
}

bool scan_next(Scan *scan, ScanPiece *piece)
{
    unsigned within = scan->state % (1 << WITHIN_BITS);
    if (within == IN_CODE)
        skip_spaces(scan);
    if (scan->at >= scan->line.size) {
        if (within == IN_QUOTES && scan->line.size == 0)
            scan->state = IN_CODE;
        return false;
    }
    *piece = (ScanPiece){.token = T_STRING, .start = scan->at};
    if (within == IN_CODE)
        scan_code(scan, piece);
    else if (within >= IN_LONG_STRING)
        finish_long(scan, piece);
    else
        finish_quoted(scan, piece, (char)(scan->state >> WITHIN_BITS), within != IN_QUOTES);
    piece->end = scan->at;
    return true;
}
