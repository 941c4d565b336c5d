/* A block that lacks its `end` takes that of the block round it, and so on outwards, so the parser
 * notices far from the mistake. The indentation shows what the author meant. */
#include "lang/diagnose/syntax.h"

int syntax_indent_of(const Parser *parser, const Token *token)
{
    uint32_t at = syntax_first_on_line(parser, token)->start;
    while (at > 0 && parser->text[at - 1] != '\n')
        at--;
    int indent = 0,
        tab = parser->pico8 ? 1 : 4; /* the width of a tab in each dialect's usual editors */
    for (; parser->text[at] == ' ' || parser->text[at] == '\t'; at++)
        indent += parser->text[at] == '\t' ? tab : 1;
    return indent;
}

static bool is_closed_block(const Token *token)
{
    return token->reach > 0 && token->kind <= T_WHILE;
}

static bool continues_if(const Token *opener, const Token *token)
{
    return opener->kind == T_IF && (token->kind == T_ELSE || token->kind == T_ELSEIF);
}

static bool is_else_if(const Parser *parser, const Token *token)
{
    return token->kind == T_IF && !token->starts_line &&
           syntax_token_before(parser, token)->kind == T_ELSE;
}

/* The first token of the block, up to `limit`, whose line is not indented as part of it. */
static const Token *visible_end(const Parser *parser, const Token *opener, const Token *limit)
{
    int indent = syntax_indent_of(parser, opener);
    const Token *token = opener + 1;
    for (; token < limit; token++) {
        int here = token->starts_line ? syntax_indent_of(parser, token) : INT32_MAX;
        if (token->kind != T_LABEL_MARK && here < indent + !continues_if(opener, token))
            break;
    }
    return token;
}

/* Whether the block's `end` is indented like that of an enclosing block. */
static bool has_borrowed_end(const Parser *parser, const Token *opener)
{
    const Token *closer = opener + opener->reach;
    if (closer->line == opener->line)
        return false;
    return closer->starts_line &&
           syntax_indent_of(parser, closer) < syntax_indent_of(parser, opener);
}

static const Token *inner_borrower(const Parser *parser, const Token *opener, const Token *limit)
{
    const Token *end = visible_end(parser, opener, limit), *last = NULL;
    for (const Token *token = opener + 1; token < end; token++) {
        if (!is_closed_block(token))
            continue;
        if (has_borrowed_end(parser, token) || is_else_if(parser, token))
            last = token;
        token += token->reach;
    }
    /* An `else if` may have an end of its own, right before that of its `if`. */
    return last && (last + last->reach >= end || !is_else_if(parser, last)) ? last : NULL;
}

static _Noreturn void fail_else_if(Parser *parser, const Token *token)
{
    syntax_blame(parser, token - 1, token,
                 "'else if' starts a second 'if', which needs an 'end' of its own");
    syntax_fail_with_fix(parser, "Write it as one word, 'elseif', and one 'end' closes them all.");
}

/* With no indentation to go by, an `else if` is the likeliest cause. */
static _Noreturn void fail_unindented(Parser *parser, const Token *opener, const Token *limit)
{
    for (const Token *token = opener; token < limit; token++)
        if (is_else_if(parser, token))
            fail_else_if(parser, token);
    syntax_fail_with_fix(parser,
                         "Every if, for, while and function needs its own 'end'. Indent the lines "
                         "inside each, and you will see which one lacks it.");
}

/* Whether it is a `do` with no `for` or `while` before it. */
static bool is_lone_do(const Parser *parser, const Token *token)
{
    if (token->kind != T_DO || syntax_first_on_line(parser, token) != token)
        return false;
    const Token *before = syntax_token_before(parser, token);
    TokenKind above = before->kind == T_EOF ? T_EOF : syntax_first_on_line(parser, before)->kind;
    return (above != T_FOR && above != T_WHILE) || before->kind == T_DO || before->kind == T_END;
}

/* The `while` that closes the `do` as it would in C, with no `do` of its own; or NULL. */
static const Token *closing_while(const Parser *parser, const Token *opener)
{
    const Token *limit = opener + 1;
    while (limit->kind != T_EOF && !(limit->kind == T_WHILE && limit->line == opener->line))
        limit++;
    const Token *found = visible_end(parser, opener, limit);
    found += found->kind == T_END && found[1].line == found->line;
    if (found->kind != T_WHILE || found == opener + 1)
        return NULL;
    for (const Token *token = found + 1; token->kind != T_EOF; token++) {
        if (token->kind == T_DO)
            return NULL;
        if (token->starts_line)
            break;
    }
    return found;
}

static _Noreturn void fail_do_while(Parser *parser, const Token *opener)
{
    syntax_blame(parser, opener, opener, "Lua has no 'do ... while', as C has");
    syntax_fail_with_fix(
        parser, "Write 'repeat ... until', with the test that ends the loop: until x >= 5");
}

void syntax_spot_do_while(Parser *parser)
{
    const Token *token = parser->token, *before = syntax_token_before(parser, token);
    const Token *opener = before;
    while (opener->kind != T_EOF && !is_lone_do(parser, opener))
        opener = syntax_token_before(parser, opener);
    if (opener->kind == T_EOF)
        return;
    const Token *closer = closing_while(parser, opener);
    if ((opener == before && token->kind == T_OPEN_CURLY) ||
        (closer && closer <= before && closer->line == before->line))
        fail_do_while(parser, opener);
}

void syntax_fail_missing_end(Parser *parser, const Token *opener)
{
    const Token *limit = parser->token, *suspect = opener;
    for (const Token *inner; (inner = inner_borrower(parser, suspect, limit)); suspect = inner)
        limit = inner + inner->reach;
    const Token *end = visible_end(parser, suspect, limit);
    if (is_lone_do(parser, suspect) && closing_while(parser, suspect))
        fail_do_while(parser, suspect);
    if (is_else_if(parser, suspect) && (suspect->reach || end == limit))
        fail_else_if(parser, suspect);

    const char *closer = suspect->kind == T_REPEAT ? "until" : "end";
    bool named = suspect->kind == T_FUNCTION && suspect[1].kind == T_NAME;
    const Token *last = suspect;
    while (named && last[1].kind != T_OPEN_ROUND)
        last++;
    syntax_blame(parser, suspect, last, "this '%s' has no '%s'",
                 phrase_excerpt(parser->tree->source, suspect->start, last->end).text, closer);
    if (end[-1].line == suspect->line && end < limit &&
        syntax_indent_of(parser, end) == syntax_indent_of(parser, suspect) &&
        syntax_first_on_line(parser, suspect) == suspect &&
        (end[-1].kind == T_THEN || end[-1].kind == T_DO || end - last <= 3))
        fail_unindented(parser, suspect, limit);
    syntax_fail_with_fix(parser, "Going by the indentation, its '%s' belongs after %s.", closer,
                         syntax_token_line(parser, end - 1).text);
}

void syntax_spot_open_function(Parser *parser)
{
    const Token *opener = parser->token, *token = parser->token;
    while (opener->start > parser->function->start)
        opener--;
    if (parser->function == parser->tree->main || opener[1].kind != T_OPEN_ROUND)
        return;
    const Token *end = visible_end(parser, opener, token + 1);
    bool closes_bracket = token->kind == T_CLOSE_ROUND || token->kind == T_CLOSE_CURLY;
    if (end <= token && (end[-1].line > opener->line || (end == token && closes_bracket)))
        syntax_fail_missing_end(parser, opener);
}

/* The innermost block before the next token that an `end` meant for a deeper one has closed. */
static const Token *closed_too_soon(const Parser *parser)
{
    const Token *found = NULL, *token = parser->token;
    for (; token > (const Token *)parser->tree->tokens.data; token--) {
        const Token *opener = token - 1, *closer = opener + opener->reach;
        if (!is_closed_block(opener) || !closer->starts_line)
            continue;
        if (syntax_indent_of(parser, closer) > syntax_indent_of(parser, opener) &&
            (!found || closer < found))
            found = closer;
        if (syntax_indent_of(parser, opener) == 0)
            break;
    }
    return found;
}

/* Returns the one-line `if (a) b` that this closer was probably meant for, or NULL. Lines indented
 * deeper than the closer are skipped. */
static const Token *one_line_if_above(const Parser *parser, const Token *closer)
{
    const Token *line = closer, *first = (const Token *)parser->tree->tokens.data;
    int indent = syntax_indent_of(parser, closer);
    while (line > first && (line == closer || syntax_indent_of(parser, line) > indent))
        line = syntax_first_on_line(parser, line - 1);
    return line < closer && line->kind == T_IF && line->reach == 0 ? line : NULL;
}

void syntax_fail_extra_end(Parser *parser)
{
    const Token *token = parser->token, *early = closed_too_soon(parser);
    const char *opener = token->kind == T_END     ? "block"
                         : token->kind == T_UNTIL ? "'repeat'"
                                                  : "'if'";
    syntax_blame(parser, token, token, "this '%s' has no %s to belong to",
                 token_spelling(token->kind), opener);
    for (const Token *at = token; token->kind == T_END && at->kind != T_EOF;
         at = syntax_token_before(parser, at))
        if (at->kind == T_REPEAT && at[1].kind == T_UNTIL && !at[1].starts_line)
            syntax_fail_with_fix(parser, "'repeat until' is Scratch. Write 'while not (test) do', "
                                         "or put 'until test' in place of the 'end'.");
    const Token *short_if = one_line_if_above(parser, early ? early : token);
    if (short_if)
        syntax_fail_with_fix(parser,
                             "The 'if' on %s has no 'then', so it stops where its line does. Add "
                             "'then' after its condition.",
                             syntax_token_line(parser, short_if).text);
    if (early)
        syntax_fail_with_fix(parser, "Going by the indentation, the 'end' on %s is one too many.",
                             syntax_token_line(parser, early).text);
    if (token->kind != T_END && syntax_token_before(parser, token)->kind == T_END)
        syntax_fail_with_fix(parser,
                             "Take out the 'end' just before it: one 'end' comes last of all.");
    syntax_fail_with_fix(parser, "Take it out, or look above for one 'end' too many.");
}
