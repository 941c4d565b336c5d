#include <string.h>

#include "lang/diagnose/syntax.h"

/* Two symbols with nothing between them, of which the next token is either. */
static const struct {
    TokenKind first, second;
    const char *fix;
} symbol_pairs[] = {
    {T_AMPERSAND, T_AMPERSAND, "Write 'and' instead."},
    {T_BAR, T_BAR, "Write 'or' instead."},
    {T_EQUAL, T_ASSIGN, "Write '==' instead."},
    {T_UNEQUAL, T_ASSIGN, "Write '~=' or '!=' instead."},
    {T_LESS, T_GREATER, "For 'is not equal to', write '~=' or '!='."},
    {T_ASSIGN, T_LESS, "Write it the other way round: '<='."},
    {T_ASSIGN, T_GREATER, "Write it the other way round: '>='."},
    {T_ASSIGN, T_PLUS, "To add to a value, write it the other way round: '+='."},
    {T_STAR, T_STAR, "For a power, write '^'."},
    {T_COLON, T_ASSIGN, "Write '=' instead."},
    {T_SLASH, T_STAR, "A long comment goes between --[[ and ]]."},
};

static const struct {
    const char *words, *fix;
} foreign_words[] = {
    {" elif elsif ", "Write 'elseif' instead."},
    {" def func fn fun void ", "Write 'function' instead, and close it with 'end'."},
    {" var let const int float bool ", "Write 'local' instead, as in: local x = 1"},
    {" global ", "Leave it out: a name is global unless you make it local."},
    {" endif endfor endwhile endfunction fi done ", "Write 'end' instead."},
    {" continue ", "Put the rest of the loop inside an 'if', or use goto."},
    {" switch case ", "Use 'if', 'elseif' and 'else' instead."},
    {" class ", "Make a table instead, and put functions in it."},
    {" import ", "To bring in another file, write: #include name.lua"},
};

static bool is_pair(const Token *token, TokenKind first, TokenKind second)
{
    return token->kind == first && token[1].kind == second && token->end == token[1].start;
}

/* The name, with its fields, that ends at `last`; or "x". */
static Phrase name_ending_at(const Reader *reader, const Token *last)
{
    if (last->kind != T_NAME)
        return (Phrase){"x"};
    const Token *first = last;
    while (syntax_token_before(reader, first)->kind == T_DOT && first[-2].kind == T_NAME)
        first -= 2;
    return phrase_excerpt(reader->tree->source, first->start, last->end);
}

static void spot_symbols(Reader *reader, const Token *token)
{
    if (is_pair(token, T_PLUS, T_PLUS)) {
        const Token *name = token->starts_line ? token + 2 : syntax_token_before(reader, token);
        syntax_blame(reader, token, token + 1, "Lua has no '++'");
        syntax_fail_with_fix(reader, "To add one, write: %s += 1",
                             name_ending_at(reader, name).text);
    }
    for (size_t i = 0; i < COUNT_OF(symbol_pairs); i++) {
        if (is_pair(token, symbol_pairs[i].first, symbol_pairs[i].second)) {
            syntax_blame(reader, token, token + 1, "Lua has no '%s%s'",
                         syntax_token_text(reader, token).text,
                         syntax_token_text(reader, token + 1).text);
            syntax_fail_with_fix(reader, "%s", symbol_pairs[i].fix);
        }
    }
}

static void spot_comment(Reader *reader)
{
    const Token *line = syntax_first_on_line(reader, reader->token);
    if (reader->token == line && line->kind != T_HASH &&
        syntax_token_before(reader, line)->kind != T_EOF && line->kind != T_BACKSLASH)
        line = syntax_first_on_line(reader, line - 1);
    for (const Token *token = line; token <= reader->token && token->kind != T_EOF; token++) {
        bool slashes = token->kind == T_BACKSLASH && reader->text[token->start] == '/';
        bool words_follow =
            token[1].kind == T_NAME && token[2].kind == T_NAME && !token[2].starts_line;
        if ((slashes || token->kind == T_HASH) && (token->starts_line || words_follow)) {
            syntax_blame(reader, token, token, "'%s' does not start a comment here",
                         syntax_token_text(reader, token).text);
            syntax_fail_with_fix(reader, "A comment starts with two minus signs: --");
        }
    }
}

static void spot_misspelt(Reader *reader, const Token *token, const TokenKind *keywords, int count)
{
    if (token->kind != T_NAME)
        return;
    Guess guess = {.typed = token->name->text};
    for (int i = 0; i < count; i++)
        spelling_offer(&guess, token_spelling(keywords[i]), false);
    /* One wrong letter in a short word is as likely another word altogether. */
    if (!guess.best[0] || (strlen(guess.best) < 3 && guess.cost >= 4))
        return;
    syntax_blame(reader, token, token, "Lua does not know the word '%s'",
                 syntax_token_text(reader, token).text);
    syntax_fail_with_fix(reader, "Check the spelling: did you mean '%s'?", guess.best);
}

/* A line that starts with a name, which is neither given a value nor has a field. */
static void spot_first_word(Reader *reader, const Token *word)
{
    static const TokenKind keywords[] = {T_FUNCTION, T_IF,    T_ELSE,  T_ELSEIF, T_END,    T_FOR,
                                         T_WHILE,    T_LOCAL, T_BREAK, T_RETURN, T_REPEAT, T_UNTIL};
    if (word->kind != T_NAME)
        return;
    const Token *after = word + 1;
    if (after->kind == T_OPEN_ROUND && after->reach > 0) /* as in: elif (x) then */
        after += after->reach + 1;
    bool stands_alone = word + 1 == reader->token && after->kind != T_ASSIGN &&
                        (after->kind < T_PLUS || after->kind == T_OPEN_ROUND);
    if (!stands_alone &&
        !(after == reader->token && (after->kind == T_THEN || after->kind == T_DO)))
        return;
    for (size_t i = 0; i < COUNT_OF(foreign_words); i++) {
        if (spelling_is_among(word->name->text, foreign_words[i].words)) {
            syntax_blame(reader, word, word, "Lua has no '%s'", word->name->text);
            syntax_fail_with_fix(reader, "%s", foreign_words[i].fix);
        }
    }
    spot_misspelt(reader, word, keywords, COUNT_OF(keywords));
}

/* The keyword whose heading, such as `if x` or `function f()`, reaches the next token. */
static const Token *open_heading(const Reader *reader)
{
    const Token *token = syntax_token_before(reader, reader->token);
    if (token->kind == T_ELSE)
        return token;
    for (; token->kind != T_EOF; token = syntax_token_before(reader, token)) {
        TokenKind kind = token->kind;
        if (kind == T_IF || kind == T_ELSEIF || kind == T_WHILE || kind == T_FOR ||
            kind == T_FUNCTION)
            return token;
        if (kind == T_THEN || kind == T_DO || kind == T_END)
            break;
    }
    return NULL;
}

/* A brace or a colon straight after a heading, as in C or Python. */
static void spot_block_sign(Reader *reader)
{
    const Token *heading = open_heading(reader);
    if (!heading)
        return;
    const Token *sign = heading + 1;
    for (; sign < reader->token && sign->kind != T_OPEN_CURLY; sign += 1 + sign->reach)
        if (sign[1].starts_line || (heading->kind == T_FUNCTION && sign[-1].kind == T_CLOSE_ROUND))
            break;
    sign += sign < reader->token && sign[1].kind == T_OPEN_CURLY && sign->kind != T_COLON;
    bool ends_heading = sign->kind != T_EOF && (sign[1].starts_line || sign == reader->token ||
                                                sign[-1].kind == T_CLOSE_ROUND);
    bool is_brace =
        sign->kind == T_OPEN_CURLY && (sign[-1].kind < T_PLUS || sign[-1].kind == T_CLOSE_ROUND);
    if (sign > reader->token || !ends_heading || !(is_brace || sign->kind == T_COLON) ||
        sign[-1].kind == T_IN || sign[-1].kind == T_RETURN || sign->line > heading->line + 1)
        return;
    TokenKind kind = heading->kind;
    const char *word = kind == T_IF || kind == T_ELSEIF   ? "Write 'then' here"
                       : kind == T_WHILE || kind == T_FOR ? "Write 'do' here"
                                                          : "Leave it out";
    syntax_blame(reader, sign, sign, "Lua does not start a block with '%s'",
                 token_spelling(sign->kind));
    syntax_fail_with_fix(reader, "%s, and close the block with 'end'.", word);
}

void syntax_spot_slip(Reader *reader)
{
    static const TokenKind joining[] = {T_THEN, T_DO, T_AND, T_OR, T_IN};
    const Token *token = reader->token, *before = syntax_token_before(reader, token);
    spot_symbols(reader, before);
    spot_symbols(reader, token);
    spot_comment(reader);
    spot_block_sign(reader);
    if (before->kind == T_EOF)
        return;
    spot_first_word(reader, before);
    spot_first_word(reader, syntax_first_on_line(reader, before));
    if (!token->starts_line && open_heading(reader) && open_heading(reader)->line == token->line)
        spot_misspelt(reader, token, joining, COUNT_OF(joining));
}
