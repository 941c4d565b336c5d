#include <string.h>

#include "lang/diagnose/syntax.h"

/* These pairs of touching symbols are operators in other languages. The next token may be either of
 * the two. */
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
static Phrase name_ending_at(const Parser *parser, const Token *last)
{
    if (last->kind != T_NAME)
        return (Phrase){"x"};
    const Token *first = last;
    while (syntax_token_before(parser, first)->kind == T_DOT && first[-2].kind == T_NAME)
        first -= 2;
    return phrase_excerpt(parser->tree->source, first->start, last->end);
}

static void spot_symbols(Parser *parser, const Token *token)
{
    if (is_pair(token, T_PLUS, T_PLUS)) {
        const Token *name = token->starts_line ? token + 2 : syntax_token_before(parser, token);
        syntax_blame(parser, token, token + 1, "Lua has no '++'");
        syntax_fail_with_fix(parser, "To add one, write: %s += 1",
                             name_ending_at(parser, name).text);
    }
    for (size_t i = 0; i < COUNT_OF(symbol_pairs); i++) {
        if (is_pair(token, symbol_pairs[i].first, symbol_pairs[i].second)) {
            syntax_blame(parser, token, token + 1, "Lua has no '%s%s'",
                         syntax_token_text(parser, token).text,
                         syntax_token_text(parser, token + 1).text);
            syntax_fail_with_fix(parser, "%s", symbol_pairs[i].fix);
        }
    }
}

static bool is_slashes(const Parser *parser, const Token *token)
{
    return token->kind == T_BACKSLASH && parser->text[token->start] == '/';
}

static _Noreturn void fail_comment(Parser *parser, const Token *sign)
{
    if (sign->kind == T_HASH)
        syntax_blame(parser, sign, sign, "'#' does not start a comment here");
    else
        syntax_blame(parser, sign, sign, "'//' divides, and does not start a comment here");
    syntax_fail_with_fix(parser, "A comment starts with two minus signs: --");
}

static void spot_comment(Parser *parser)
{
    const Token *line = syntax_first_on_line(parser, parser->token);
    if (parser->token == line && line->kind != T_HASH &&
        syntax_token_before(parser, line)->kind != T_EOF && line->kind != T_BACKSLASH)
        line = syntax_first_on_line(parser, line - 1);
    for (const Token *token = line; token <= parser->token && token->kind != T_EOF; token++) {
        bool slashes = is_slashes(parser, token);
        bool words_follow =
            token[1].kind == T_NAME && token[2].kind == T_NAME && !token[2].starts_line;
        bool is_stray = token == parser->token || syntax_token_before(parser, token)->kind == T_EOF;
        bool is_cut_short = slashes && parser->token - token <= 2;
        if ((slashes || token->kind == T_HASH) &&
            (token->starts_line || words_follow || is_stray || is_cut_short))
            fail_comment(parser, token);
    }
}

void syntax_spot_comment_so_far(Parser *parser)
{
    const Buffer *tokens = &parser->tree->tokens;
    const Token *stopped = (const Token *)(tokens->data + tokens->size) - 1;
    for (const Token *token = syntax_first_on_line(parser, stopped); token < stopped; token++) {
        bool is_first = token->starts_line || syntax_token_before(parser, token)->kind == T_EOF;
        bool stands_apart = parser->text[token->end] == ' ' || token + 1 == stopped;
        if ((is_slashes(parser, token) && (is_first || stands_apart)) ||
            (token->kind == T_HASH && (is_first || parser->text[token->end] == ' ')))
            fail_comment(parser, token);
    }
}

static void spot_misspelt(Parser *parser, const Token *token, const TokenKind *keywords, int count)
{
    if (token->kind != T_NAME)
        return;
    Guess guess = {.typed = token->name->text};
    for (int i = 0; i < count; i++)
        spelling_offer(&guess, token_spelling(keywords[i]), false);
    /* One wrong letter in a short word is as likely another word altogether. */
    if (!guess.best[0] || (strlen(guess.best) < 3 && guess.cost >= 4))
        return;
    syntax_blame(parser, token, token, "Lua does not know the word '%s'",
                 syntax_token_text(parser, token).text);
    syntax_fail_with_fix(parser, "Check the spelling: did you mean '%s'?", guess.best);
}

/* Explains a line that starts with a misspelt keyword, or with one from another language. */
static void spot_first_word(Parser *parser, const Token *word)
{
    static const TokenKind keywords[] = {T_FUNCTION, T_IF,    T_ELSE,  T_ELSEIF, T_END,    T_FOR,
                                         T_WHILE,    T_LOCAL, T_BREAK, T_RETURN, T_REPEAT, T_UNTIL};
    if (word->kind != T_NAME)
        return;
    const Token *after = word + 1;
    if (after->kind == T_OPEN_ROUND && after->reach > 0) /* as in: elif (x) then */
        after += after->reach + 1;
    bool stands_alone = word + 1 == parser->token && after->kind != T_ASSIGN &&
                        (after->kind < T_PLUS || after->kind == T_OPEN_ROUND);
    if (!stands_alone &&
        !(after == parser->token && (after->kind == T_THEN || after->kind == T_DO)))
        return;
    for (size_t i = 0; i < COUNT_OF(foreign_words); i++) {
        if (spelling_is_among(word->name->text, foreign_words[i].words)) {
            syntax_blame(parser, word, word, "Lua has no '%s'", word->name->text);
            syntax_fail_with_fix(parser, "%s", foreign_words[i].fix);
        }
    }
    spot_misspelt(parser, word, keywords, COUNT_OF(keywords));
}

/* Returns the keyword of the unfinished heading, such as `if x` or `function f()`, that the next
 * token follows; or NULL. */
static const Token *open_heading(const Parser *parser)
{
    const Token *token = syntax_token_before(parser, parser->token);
    if (token->kind == T_ELSE)
        return token;
    for (; token->kind != T_EOF; token = syntax_token_before(parser, token)) {
        TokenKind kind = token->kind;
        if (kind == T_IF || kind == T_ELSEIF || kind == T_WHILE || kind == T_FOR ||
            kind == T_FUNCTION)
            return token;
        if (kind == T_THEN || kind == T_DO || kind == T_END)
            break;
    }
    return NULL;
}

/* Explains a brace or a colon straight after a heading, as in C or Python. */
static void spot_block_sign(Parser *parser)
{
    const Token *heading = open_heading(parser);
    if (!heading)
        return;
    const Token *sign = heading + 1;
    for (; sign < parser->token && sign->kind != T_OPEN_CURLY; sign += 1 + sign->reach)
        if (sign[1].starts_line || (heading->kind == T_FUNCTION && sign[-1].kind == T_CLOSE_ROUND))
            break;
    sign += sign < parser->token && sign[1].kind == T_OPEN_CURLY && sign->kind != T_COLON;
    bool ends_heading = sign->kind != T_EOF && (sign[1].starts_line || sign == parser->token ||
                                                sign[-1].kind == T_CLOSE_ROUND);
    bool is_brace =
        sign->kind == T_OPEN_CURLY && (sign[-1].kind < T_PLUS || sign[-1].kind == T_CLOSE_ROUND);
    if (sign > parser->token || !ends_heading || !(is_brace || sign->kind == T_COLON) ||
        sign[-1].kind == T_IN || sign[-1].kind == T_RETURN || sign->line > heading->line + 1)
        return;
    syntax_spot_habit_near(parser, sign);
    TokenKind kind = heading->kind;
    const char *word = kind == T_IF || kind == T_ELSEIF   ? "Write 'then' here"
                       : kind == T_WHILE || kind == T_FOR ? "Write 'do' here"
                                                          : "Leave it out";
    syntax_blame(parser, sign, sign, "Lua does not start a block with '%s'",
                 token_spelling(sign->kind));
    syntax_fail_with_fix(parser, "%s, and close the block with 'end'.", word);
}

void syntax_spot_slip(Parser *parser)
{
    static const TokenKind joining[] = {T_THEN, T_DO, T_AND, T_OR, T_IN};
    const Token *token = parser->token, *before = syntax_token_before(parser, token);
    syntax_spot_do_while(parser);
    syntax_spot_habit(parser);
    spot_symbols(parser, before);
    spot_symbols(parser, token);
    spot_comment(parser);
    spot_block_sign(parser);
    if (before->kind == T_EOF)
        return;
    spot_first_word(parser, before);
    spot_first_word(parser, syntax_first_on_line(parser, before));
    if (!token->starts_line && open_heading(parser) && open_heading(parser)->line == token->line)
        spot_misspelt(parser, token, joining, COUNT_OF(joining));
}
