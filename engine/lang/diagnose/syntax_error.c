/* What the author is told when the code cannot be read. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "lang/diagnose/syntax.h"

PRINTF_LIKE(4, 0)
static void set_error(Parser *parser, uint32_t start, uint32_t end, const char *format,
                      va_list arguments)
{
    *parser->error = (KabeMessage){0};
    vsnprintf(parser->error->text, sizeof parser->error->text, format, arguments);
    source_point(parser->tree->source, start, end - start, parser->error);
}

void syntax_fail_at(Parser *parser, uint32_t start, uint32_t end, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(parser, start, end, format, arguments);
    va_end(arguments);
    longjmp(parser->failed, 1);
}

void syntax_blame(Parser *parser, const Token *first, const Token *last, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(parser, first->start, last->end, format, arguments);
    va_end(arguments);
}

void syntax_fail_with_fix(Parser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(parser->error->fix, sizeof parser->error->fix, format, arguments);
    va_end(arguments);
    longjmp(parser->failed, 1);
}

Phrase syntax_token_text(const Parser *parser, const Token *token)
{
    return phrase_excerpt(parser->tree->source, token->start, token->end);
}

Phrase syntax_token_line(const Parser *parser, const Token *token)
{
    return phrase_of_line(parser->tree->source, token->start, parser->error->file);
}

const Token *syntax_token_before(const Parser *parser, const Token *token)
{
    static const Token none = {.kind = T_EOF};
    return token == (const Token *)parser->tree->tokens.data || token == &none ? &none : token - 1;
}

const Token *syntax_first_on_line(const Parser *parser, const Token *token)
{
    while (!token->starts_line && syntax_token_before(parser, token)->kind != T_EOF)
        token--;
    return token;
}

static bool is_keyword(const Token *token)
{
    return token->kind >= T_AND && token->kind <= T_WHILE;
}

static bool ends_block(const Token *token)
{
    TokenKind kind = token->kind;
    return kind == T_END || kind == T_ELSE || kind == T_ELSEIF || kind == T_UNTIL;
}

static bool starts_value(const Token *token)
{
    TokenKind kind = token->kind;
    return kind == T_NAME || kind == T_NUMBER || kind == T_STRING || kind == T_TRUE ||
           kind == T_FALSE || kind == T_NIL || kind == T_FUNCTION || kind == T_NOT ||
           kind == T_OPEN_CURLY || kind == T_HASH;
}

/* Explains an = where == belongs, and the reverse. */
static void spot_equals(Parser *parser, bool wants_assignment)
{
    const Token *token = parser->token, *before = syntax_token_before(parser, token);
    if (token->kind == T_EQUAL && wants_assignment) {
        syntax_blame(parser, token, token,
                     "'==' asks whether two values are equal, and changes nothing");
        syntax_fail_with_fix(parser, "To give a value, write one '='.");
    }
    if (token->kind == T_ASSIGN && !wants_assignment && !token->starts_line &&
        before->kind != T_EOF) {
        syntax_blame(parser, token, token, "one '=' gives a value, which cannot be done here");
        syntax_fail_with_fix(parser, "To ask whether two values are equal, write '=='.");
    }
}

static _Noreturn void fail_unexpected(Parser *parser, const char *wanted)
{
    const Token *token = parser->token, *before = syntax_token_before(parser, token);
    if (before->kind != T_EOF && (token->kind == T_EOF || token->starts_line))
        syntax_fail_at(parser, before->start, before->end, "%s is missing after '%s'", wanted,
                       syntax_token_text(parser, before).text);
    syntax_fail_at(parser, token->start, token->end, "%s is needed here, not '%s'", wanted,
                   syntax_token_text(parser, token).text);
}

void syntax_fail_expected(Parser *parser, const char *wanted)
{
    syntax_spot_slip(parser);
    spot_equals(parser, text_starts_with(wanted, "'='"));
    fail_unexpected(parser, wanted);
}

void syntax_fail_no_name(Parser *parser)
{
    const Token *token = parser->token, *before = syntax_token_before(parser, token);
    syntax_spot_slip(parser);
    if (is_keyword(token) && !token->starts_line) {
        const char *word = token_spelling(token->kind);
        syntax_blame(parser, token, token, "'%s' is one of Lua's own words, so it cannot be a name",
                     word);
        syntax_fail_with_fix(parser, "Choose another name, such as 'my_%s'.", word);
    }
    if (before->kind == T_FOR && token->kind == T_OPEN_ROUND) {
        syntax_blame(parser, token, token, "a 'for' has no brackets in Lua");
        syntax_fail_with_fix(parser, "To count from 1 to 10, write: for i = 1, 10 do ... end");
    }
    if (before->kind == T_COLON && parser->in_table) {
        syntax_blame(parser, before, before, "a table's fields are not written with ':' in Lua");
        syntax_fail_with_fix(parser, "Write '=' instead, as in {x = 1, y = 2}.");
    }
    if (before->kind == T_DOT && token->kind == T_STRING) {
        syntax_blame(parser, before, before, "one dot picks a field, and cannot join text");
        syntax_fail_with_fix(parser, "To join text, write two dots: ..");
    }
    fail_unexpected(parser, "a name");
}

void syntax_fail_no_value(Parser *parser)
{
    const Token *token = parser->token;
    syntax_spot_slip(parser);
    if (token->kind == T_OPEN_SQUARE) {
        syntax_blame(parser, token, token, "a list is not written with square brackets in Lua");
        syntax_fail_with_fix(parser, "Use curly ones, as in {1, 2, 3}.");
    }
    if (token->kind == T_CLOSE_ROUND && token[-1].kind == T_COMMA) {
        syntax_blame(parser, token - 1, token - 1, "nothing follows this comma");
        syntax_fail_with_fix(parser, "Take it out, or put a value after it.");
    }
    if ((token[-1].kind == T_AND || token[-1].kind == T_OR) && token->kind >= T_EQUAL &&
        token->kind <= T_AT_LEAST) {
        syntax_blame(parser, token, token, "'%s' needs a value on its left too",
                     syntax_token_text(parser, token).text);
        syntax_fail_with_fix(parser, "Name the value both times, as in: x > 0 and x < 10");
    }
    fail_unexpected(parser, "a value");
}

void syntax_fail_no_keyword(Parser *parser, TokenKind keyword)
{
    const Token *token = parser->token;
    const char *word = token_spelling(keyword);
    if (keyword == T_COMMA) {
        syntax_blame(parser, token - 1, token - 1,
                     "a 'for' needs a comma here, and then its last number");
        syntax_fail_with_fix(parser, "To count from 1 to 10, write: for i = 1, 10 do ... end");
    }
    syntax_spot_slip(parser);
    spot_equals(parser, false);
    if (token->kind == T_THEN) {
        syntax_blame(parser, token, token, "a loop starts with 'do', not 'then'");
        syntax_fail_with_fix(parser, "Write 'do' instead.");
    }
    if (token->kind == T_CLOSE_ROUND) {
        syntax_blame(parser, token, token, "this ')' has no '(' to close");
        syntax_fail_with_fix(parser, "Take it out, or add a '(' earlier in the line.");
    }
    syntax_blame(parser, token - 1, token - 1, "'%s' is missing after '%s'", word,
                 syntax_token_text(parser, token - 1).text);
    syntax_fail_with_fix(parser, "%s",
                         keyword == T_THEN ? "An if is written: if x > 0 then ... end"
                                           : "A loop needs 'do' before its first line.");
}

void syntax_fail_no_statement(Parser *parser)
{
    const Token *token = parser->token;
    if (token->kind != T_EOF && is_keyword(token) && token[1].kind == T_ASSIGN)
        syntax_fail_no_name(parser);
    if (ends_block(token))
        syntax_fail_extra_end(parser);
    syntax_spot_slip(parser);
    syntax_spot_open_function(parser);
    spot_equals(parser, false);
    const Token *before = syntax_token_before(parser, token);
    if (token->kind == T_THEN && before->kind == T_ELSE) {
        syntax_blame(parser, token, token, "'else' takes no 'then'");
        syntax_fail_with_fix(parser,
                             "Take it out. For another condition, write: elseif x > 0 then");
    }
    if (token->kind == T_CLOSE_ROUND || token->kind == T_CLOSE_SQUARE ||
        token->kind == T_CLOSE_CURLY) {
        syntax_blame(parser, token, token, "this '%s' has nothing to close",
                     token_spelling(token->kind));
        syntax_fail_with_fix(parser,
                             "Take it out, or look for a missing opening bracket before it.");
    }
    if (token->kind == T_NUMBER && token[1].kind == T_NAME && token->end == token[1].start) {
        syntax_blame(parser, token, token + 1, "a name cannot start with a digit");
        syntax_fail_with_fix(parser, "Put the digits at the end, as in player1.");
    }
    syntax_blame(parser, token, token,
                 "a new instruction would start here, but none starts with '%s'",
                 syntax_token_text(parser, token).text);
    syntax_fail_with_fix(parser, "Take it out, or look for something missing just before it.");
}

/* Whether the next token is laid out as being inside the brackets. */
static bool looks_inside(const Parser *parser, const Token *opener)
{
    const Token *token = parser->token;
    if (token->kind == T_EOF || !token->starts_line)
        return token->kind != T_EOF;
    if (syntax_indent_of(parser, token) > syntax_indent_of(parser, opener))
        return true;
    int depth = 1; /* The indentation does not tell, so see whether the brackets ever close. */
    for (; depth > 0 && token->kind != T_EOF; token++)
        depth += (token->kind == opener->kind) - (token->kind == opener->kind + 1);
    return depth == 0;
}

static _Noreturn void fail_unclosed_bracket(Parser *parser, const Token *opener, TokenKind closer)
{
    const Token *token = parser->token;
    if (closer == T_CLOSE_CURLY && (token->kind == T_ASSIGN || token->kind == T_COLON)) {
        syntax_blame(parser, token - 1, token, "a table's field cannot be named like this");
        syntax_fail_with_fix(parser,
                             "Write {name = 1}, or for any other key {[\"a key\"] = 1}. If this is "
                             "a new item, put a comma before it.");
    }
    spot_equals(parser, false);
    bool is_list = closer == T_CLOSE_CURLY ||
                   (closer == T_CLOSE_ROUND && opener > (const Token *)parser->tree->tokens.data &&
                    (opener[-1].kind == T_NAME || opener[-1].kind == T_FUNCTION));
    if (is_list && starts_value(token) && looks_inside(parser, opener)) {
        syntax_blame(parser, token - 1, token - 1, "a comma is missing after '%s'",
                     syntax_token_text(parser, token - 1).text);
        if (token[-1].kind == T_STRING && closer == T_CLOSE_ROUND)
            syntax_fail_with_fix(parser,
                                 "Put ',' between two values, or '..' to join them into one text.");
        syntax_fail_with_fix(
            parser, "%s",
            closer == T_CLOSE_CURLY
                ? "Put ',' between the items of a table, even at the end of a line."
                : "Put ',' between the values in brackets.");
    }
    syntax_blame(parser, opener, opener, "this '%s' is never closed", token_spelling(opener->kind));
    syntax_fail_with_fix(parser, "A '%s' may be missing after '%s' on %s.", token_spelling(closer),
                         syntax_token_text(parser, token - 1).text,
                         syntax_token_line(parser, token - 1).text);
}

void syntax_fail_unclosed(Parser *parser, const Token *opener, TokenKind closer)
{
    const Token *token = parser->token;
    if (closer != T_END && closer != T_UNTIL) {
        syntax_spot_slip(parser);
        fail_unclosed_bracket(parser, opener, closer);
    }
    bool lined_up =
        token->kind != T_EOF && syntax_indent_of(parser, token) >= syntax_indent_of(parser, opener);
    if (lined_up && token->kind == T_END) {
        syntax_blame(parser, token, token, "a 'repeat' closes with 'until', not with 'end'");
        syntax_fail_with_fix(parser, "Say when it should stop, as in: until x > 10");
    }
    if (lined_up && opener->kind == T_IF && token->kind != T_UNTIL &&
        syntax_indent_of(parser, token) == syntax_indent_of(parser, opener)) {
        syntax_blame(parser, token, token, "this 'if' has already had its 'else'");
        syntax_fail_with_fix(parser, "An 'else' comes last, after every 'elseif'.");
    }
    if (lined_up && token->starts_line &&
        syntax_indent_of(parser, token) > syntax_indent_of(parser, opener))
        syntax_fail_extra_end(parser);
    syntax_fail_missing_end(parser, opener);
}

void syntax_fail_not_statement(Parser *parser, const Node *expression)
{
    const Token *token = parser->token;
    Phrase text = phrase_excerpt(parser->tree->source, expression->start, expression->end);
    const Token whole = {.start = expression->start, .end = expression->end};
    if (text_starts_with(parser->text + expression->end, "--")) {
        const Token signs = {.start = expression->end, .end = expression->end + 2};
        syntax_blame(parser, &signs, &signs,
                     "in Lua '--' starts a comment, and takes nothing away");
        syntax_fail_with_fix(parser, "To take one away, write: %s -= 1", text.text);
    }
    syntax_spot_slip(parser);
    spot_equals(parser, true);
    if (token->kind >= T_PLUS && token->kind <= T_CONCAT && !token->starts_line) {
        Phrase sign = syntax_token_text(parser, token);
        syntax_blame(parser, token, token, "this works out a value, but does not keep it anywhere");
        syntax_fail_with_fix(parser, "To change %s, write '%s=' with no space inside it.",
                             text.text, sign.text);
    }
    syntax_blame(parser, &whole, &whole, "'%s' on its own does nothing", text.text);
    if (token->kind == T_NAME && !token->starts_line && token[1].kind == T_ASSIGN)
        syntax_fail_with_fix(parser, "A name cannot have a space in it. Write %s_%s instead.",
                             text.text, syntax_token_text(parser, token).text);
    syntax_fail_with_fix(parser, "To call it, write %s(). To give it a value, write %s = ...",
                         text.text, text.text);
}

void syntax_fail_not_target(Parser *parser, const Node *target)
{
    const Token whole = {.start = target->start, .end = target->end};
    syntax_spot_open_function(parser);
    syntax_blame(parser, &whole, &whole, "only a name or a field can be given a value");
    if (parser->token->kind == T_COMMA)
        syntax_fail_with_fix(parser,
                             "If it is an instruction of its own, take out the comma after it.");
    syntax_fail_with_fix(parser, "To pick an item of a table, use square brackets: list[1] = 5");
}

void syntax_fail_after_return(Parser *parser)
{
    const Token *token = parser->after_return;
    syntax_blame(parser, token, token,
                 "this can never run, because the 'return' before it leaves first");
    syntax_fail_with_fix(parser,
                         "'return' must come last in its block. Move it, or put it in an 'if'.");
}

void *syntax_require_memory(Parser *parser, void *allocated)
{
    if (!allocated)
        syntax_fail_at(parser, 0, 0, "out of memory");
    return allocated;
}
