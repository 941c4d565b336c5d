/* What the author is told when the code cannot be read. */
#include <stdio.h>
#include <string.h>

#include "lang/diagnose/syntax.h"

PRINTF_LIKE(4, 0)
static void set_error(Reader *reader, uint32_t start, uint32_t end, const char *format,
                      va_list arguments)
{
    *reader->error = (KabeMessage){0};
    vsnprintf(reader->error->text, sizeof reader->error->text, format, arguments);
    source_point(reader->tree->source, start, end - start, reader->error);
}

void syntax_fail_at(Reader *reader, uint32_t start, uint32_t end, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(reader, start, end, format, arguments);
    va_end(arguments);
    longjmp(reader->failed, 1);
}

void syntax_blame(Reader *reader, const Token *first, const Token *last, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(reader, first->start, last->end, format, arguments);
    va_end(arguments);
}

void syntax_fail_with_fix(Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->error->fix, sizeof reader->error->fix, format, arguments);
    va_end(arguments);
    longjmp(reader->failed, 1);
}

Phrase syntax_token_text(const Reader *reader, const Token *token)
{
    return phrase_excerpt(reader->tree->source, token->start, token->end);
}

Phrase syntax_token_line(const Reader *reader, const Token *token)
{
    return phrase_of_line(reader->tree->source, token->start, reader->error->file);
}

const Token *syntax_token_before(const Reader *reader, const Token *token)
{
    static const Token none = {.kind = T_EOF};
    return token == (const Token *)reader->tree->tokens.data || token == &none ? &none : token - 1;
}

const Token *syntax_first_on_line(const Reader *reader, const Token *token)
{
    while (!token->starts_line && syntax_token_before(reader, token)->kind != T_EOF)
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

/* = and == where the other belongs. */
static void spot_equals(Reader *reader, bool wants_assignment)
{
    const Token *token = reader->token, *before = syntax_token_before(reader, token);
    if (token->kind == T_EQUAL && wants_assignment) {
        syntax_blame(reader, token, token,
                     "'==' asks whether two values are equal, and changes nothing");
        syntax_fail_with_fix(reader, "To give a value, write one '='.");
    }
    if (token->kind == T_ASSIGN && !wants_assignment && !token->starts_line &&
        before->kind != T_EOF) {
        syntax_blame(reader, token, token, "one '=' gives a value, which cannot be done here");
        syntax_fail_with_fix(reader, "To ask whether two values are equal, write '=='.");
    }
}

static _Noreturn void fail_unexpected(Reader *reader, const char *wanted)
{
    const Token *token = reader->token, *before = syntax_token_before(reader, token);
    if (before->kind != T_EOF && (token->kind == T_EOF || token->starts_line))
        syntax_fail_at(reader, before->start, before->end, "%s is missing after '%s'", wanted,
                       syntax_token_text(reader, before).text);
    syntax_fail_at(reader, token->start, token->end, "%s is needed here, not '%s'", wanted,
                   syntax_token_text(reader, token).text);
}

void syntax_fail_expected(Reader *reader, const char *wanted)
{
    syntax_spot_slip(reader);
    spot_equals(reader, strncmp(wanted, "'='", 3) == 0);
    fail_unexpected(reader, wanted);
}

void syntax_fail_no_name(Reader *reader)
{
    const Token *token = reader->token, *before = syntax_token_before(reader, token);
    syntax_spot_slip(reader);
    if (is_keyword(token) && !token->starts_line) {
        const char *word = token_spelling(token->kind);
        syntax_blame(reader, token, token, "'%s' is one of Lua's own words, so it cannot be a name",
                     word);
        syntax_fail_with_fix(reader, "Choose another name, such as 'my_%s'.", word);
    }
    if (before->kind == T_FOR && token->kind == T_OPEN_ROUND) {
        syntax_blame(reader, token, token, "a 'for' has no brackets in Lua");
        syntax_fail_with_fix(reader, "To count from 1 to 10, write: for i = 1, 10 do ... end");
    }
    if (before->kind == T_COLON && reader->in_table) {
        syntax_blame(reader, before, before, "a table's fields are not written with ':' in Lua");
        syntax_fail_with_fix(reader, "Write '=' instead, as in {x = 1, y = 2}.");
    }
    if (before->kind == T_DOT && token->kind == T_STRING) {
        syntax_blame(reader, before, before, "one dot picks a field, and cannot join text");
        syntax_fail_with_fix(reader, "To join text, write two dots: ..");
    }
    fail_unexpected(reader, "a name");
}

void syntax_fail_no_value(Reader *reader)
{
    const Token *token = reader->token;
    syntax_spot_slip(reader);
    if (token->kind == T_OPEN_SQUARE) {
        syntax_blame(reader, token, token, "a list is not written with square brackets in Lua");
        syntax_fail_with_fix(reader, "Use curly ones, as in {1, 2, 3}.");
    }
    if (token->kind == T_CLOSE_ROUND && token[-1].kind == T_COMMA) {
        syntax_blame(reader, token - 1, token - 1, "nothing follows this comma");
        syntax_fail_with_fix(reader, "Take it out, or put a value after it.");
    }
    if ((token[-1].kind == T_AND || token[-1].kind == T_OR) && token->kind >= T_EQUAL &&
        token->kind <= T_AT_LEAST) {
        syntax_blame(reader, token, token, "'%s' needs a value on its left too",
                     syntax_token_text(reader, token).text);
        syntax_fail_with_fix(reader, "Name the value both times, as in: x > 0 and x < 10");
    }
    fail_unexpected(reader, "a value");
}

void syntax_fail_no_keyword(Reader *reader, TokenKind keyword)
{
    const Token *token = reader->token;
    const char *word = token_spelling(keyword);
    if (keyword == T_COMMA) {
        syntax_blame(reader, token - 1, token - 1,
                     "a 'for' needs a comma here, and then its last number");
        syntax_fail_with_fix(reader, "To count from 1 to 10, write: for i = 1, 10 do ... end");
    }
    syntax_spot_slip(reader);
    spot_equals(reader, false);
    if (token->kind == T_THEN) {
        syntax_blame(reader, token, token, "a loop starts with 'do', not 'then'");
        syntax_fail_with_fix(reader, "Write 'do' instead.");
    }
    if (token->kind == T_CLOSE_ROUND) {
        syntax_blame(reader, token, token, "this ')' has no '(' to close");
        syntax_fail_with_fix(reader, "Take it out, or add a '(' earlier in the line.");
    }
    syntax_blame(reader, token - 1, token - 1, "'%s' is missing after '%s'", word,
                 syntax_token_text(reader, token - 1).text);
    syntax_fail_with_fix(reader, "%s",
                         keyword == T_THEN ? "An if is written: if x > 0 then ... end"
                                           : "A loop needs 'do' before its first line.");
}

void syntax_fail_no_statement(Reader *reader)
{
    const Token *token = reader->token;
    if (token->kind != T_EOF && is_keyword(token) && token[1].kind == T_ASSIGN)
        syntax_fail_no_name(reader);
    if (ends_block(token))
        syntax_fail_extra_end(reader);
    syntax_spot_slip(reader);
    syntax_spot_open_function(reader);
    spot_equals(reader, false);
    const Token *before = syntax_token_before(reader, token);
    if (token->kind == T_THEN && before->kind == T_ELSE) {
        syntax_blame(reader, token, token, "'else' takes no 'then'");
        syntax_fail_with_fix(reader,
                             "Take it out. For another condition, write: elseif x > 0 then");
    }
    if (token->kind == T_CLOSE_ROUND || token->kind == T_CLOSE_SQUARE ||
        token->kind == T_CLOSE_CURLY) {
        syntax_blame(reader, token, token, "this '%s' has nothing to close",
                     token_spelling(token->kind));
        syntax_fail_with_fix(reader,
                             "Take it out, or look for a missing opening bracket before it.");
    }
    if (token->kind == T_NUMBER && token[1].kind == T_NAME && token->end == token[1].start) {
        syntax_blame(reader, token, token + 1, "a name cannot start with a digit");
        syntax_fail_with_fix(reader, "Put the digits at the end, as in player1.");
    }
    syntax_blame(reader, token, token,
                 "a new instruction would start here, but none starts with '%s'",
                 syntax_token_text(reader, token).text);
    syntax_fail_with_fix(reader, "Take it out, or look for something missing just before it.");
}

/* Whether the next token is laid out as being inside the brackets. */
static bool looks_inside(const Reader *reader, const Token *opener)
{
    const Token *token = reader->token;
    if (token->kind == T_EOF || !token->starts_line)
        return token->kind != T_EOF;
    if (syntax_indent_of(reader, token) > syntax_indent_of(reader, opener))
        return true;
    int depth = 1; /* with no indentation to go by, whether they ever close */
    for (; depth > 0 && token->kind != T_EOF; token++)
        depth += (token->kind == opener->kind) - (token->kind == opener->kind + 1);
    return depth == 0;
}

static _Noreturn void fail_unclosed_bracket(Reader *reader, const Token *opener, TokenKind closer)
{
    const Token *token = reader->token;
    if (closer == T_CLOSE_CURLY && (token->kind == T_ASSIGN || token->kind == T_COLON)) {
        syntax_blame(reader, token - 1, token, "a table's field cannot be named like this");
        syntax_fail_with_fix(reader,
                             "Write {name = 1}, or for any other key {[\"a key\"] = 1}. If this is "
                             "a new item, put a comma before it.");
    }
    spot_equals(reader, false);
    bool is_list = closer == T_CLOSE_CURLY ||
                   (closer == T_CLOSE_ROUND && opener > (const Token *)reader->tree->tokens.data &&
                    (opener[-1].kind == T_NAME || opener[-1].kind == T_FUNCTION));
    if (is_list && starts_value(token) && looks_inside(reader, opener)) {
        syntax_blame(reader, token - 1, token - 1, "a comma is missing after '%s'",
                     syntax_token_text(reader, token - 1).text);
        if (token[-1].kind == T_STRING && closer == T_CLOSE_ROUND)
            syntax_fail_with_fix(reader,
                                 "Put ',' between two values, or '..' to join them into one text.");
        syntax_fail_with_fix(reader, "Put ',' between %s.",
                             closer == T_CLOSE_CURLY
                                 ? "the items of a table, even at the end of a line"
                                 : "the values in brackets");
    }
    syntax_blame(reader, opener, opener, "this '%s' is never closed", token_spelling(opener->kind));
    syntax_fail_with_fix(reader, "A '%s' may be missing after '%s' on %s.", token_spelling(closer),
                         syntax_token_text(reader, token - 1).text,
                         syntax_token_line(reader, token - 1).text);
}

void syntax_fail_unclosed(Reader *reader, const Token *opener, TokenKind closer)
{
    const Token *token = reader->token;
    if (closer != T_END && closer != T_UNTIL) {
        syntax_spot_slip(reader);
        fail_unclosed_bracket(reader, opener, closer);
    }
    bool lined_up =
        token->kind != T_EOF && syntax_indent_of(reader, token) >= syntax_indent_of(reader, opener);
    if (lined_up && token->kind == T_END) {
        syntax_blame(reader, token, token, "a 'repeat' closes with 'until', not with 'end'");
        syntax_fail_with_fix(reader, "Say when it should stop, as in: until x > 10");
    }
    if (lined_up && opener->kind == T_IF && token->kind != T_UNTIL &&
        syntax_indent_of(reader, token) == syntax_indent_of(reader, opener)) {
        syntax_blame(reader, token, token, "this 'if' has already had its 'else'");
        syntax_fail_with_fix(reader, "An 'else' comes last, after every 'elseif'.");
    }
    if (lined_up && token->starts_line &&
        syntax_indent_of(reader, token) > syntax_indent_of(reader, opener))
        syntax_fail_extra_end(reader);
    syntax_fail_missing_end(reader, opener);
}

void syntax_fail_not_statement(Reader *reader, const Node *expression)
{
    const Token *token = reader->token;
    Phrase text = phrase_excerpt(reader->tree->source, expression->start, expression->end);
    const Token whole = {.start = expression->start, .end = expression->end};
    if (strncmp(reader->text + expression->end, "--", 2) == 0) {
        const Token signs = {.start = expression->end, .end = expression->end + 2};
        syntax_blame(reader, &signs, &signs,
                     "in Lua '--' starts a comment, and takes nothing away");
        syntax_fail_with_fix(reader, "To take one away, write: %s -= 1", text.text);
    }
    syntax_spot_slip(reader);
    spot_equals(reader, true);
    if (token->kind >= T_PLUS && token->kind <= T_CONCAT && !token->starts_line) {
        Phrase sign = syntax_token_text(reader, token);
        syntax_blame(reader, token, token, "this works out a value, but does not keep it anywhere");
        syntax_fail_with_fix(reader, "To change %s, write '%s=' with no space inside it.",
                             text.text, sign.text);
    }
    syntax_blame(reader, &whole, &whole, "'%s' on its own does nothing", text.text);
    if (token->kind == T_NAME && !token->starts_line && token[1].kind == T_ASSIGN)
        syntax_fail_with_fix(reader, "A name cannot have a space in it. Write %s_%s instead.",
                             text.text, syntax_token_text(reader, token).text);
    syntax_fail_with_fix(reader, "To call it, write %s(). To give it a value, write %s = ...",
                         text.text, text.text);
}

void syntax_fail_not_target(Reader *reader, const Node *target)
{
    const Token whole = {.start = target->start, .end = target->end};
    syntax_spot_open_function(reader);
    syntax_blame(reader, &whole, &whole, "only a name or a field can be given a value");
    if (reader->token->kind == T_COMMA)
        syntax_fail_with_fix(reader,
                             "If it is an instruction of its own, take out the comma after it.");
    syntax_fail_with_fix(reader, "To pick an item of a table, use square brackets: list[1] = 5");
}

void syntax_fail_after_return(Reader *reader)
{
    const Token *token = reader->after_return;
    syntax_blame(reader, token, token,
                 "this can never run, because the 'return' before it leaves first");
    syntax_fail_with_fix(reader,
                         "'return' must come last in its block. Move it, or put it in an 'if'.");
}

void *syntax_require_memory(Reader *reader, void *allocated)
{
    if (!allocated)
        syntax_fail_at(reader, 0, 0, "out of memory");
    return allocated;
}
