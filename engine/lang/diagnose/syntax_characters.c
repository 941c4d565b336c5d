/* Characters that cannot be part of code. */
#include <string.h>

#include "base/charset.h"
#include "lang/diagnose/syntax.h"

/* Word processors and web pages put these characters in place of plain ones. */
static const char *plain_sign_for(int32_t code)
{
    switch (code) {
    case 0x2010:
    case 0x2011:
    case 0x2012:
    case 0x2013:
    case 0x2212: return "'-'";
    case 0x2014: return "'--'";
    case 0x2260: return "'~='";
    case 0x2264: return "'<='";
    case 0x2265: return "'>='";
    case 0x00d7: return "'*'";
    case 0x00f7: return "'/'";
    case 0x2026: return "'...'";
    default: return NULL;
    }
}

static bool is_curly_quote(int32_t code)
{
    return (code >= 0x2018 && code <= 0x201f) || code == 0xab || code == 0xbb || code == 0xb4;
}

void syntax_fail_character(Parser *parser)
{
    int32_t code;
    const char *at = parser->text + parser->at;
    int size = (int)utf8_decode(at, parser->size - parser->at, &code);
    const Token sign = {.start = parser->at, .end = parser->at + (uint32_t)size};
    syntax_spot_comment_so_far(parser);
    syntax_spot_keyboard(parser);
    if (code <= ' ' || code == 127 || code == 0xa0 || (code >= 0x2000 && code <= 0x200f) ||
        code == 0xfeff || code == 0x3000) {
        syntax_blame(parser, &sign, &sign, "there is an invisible character here (number %d)",
                     code < 0 ? (uint8_t)*at : code);
        syntax_fail_with_fix(parser, "Delete it, or type this line again.");
    }
    if (code == '!') {
        syntax_blame(parser, &sign, &sign, "Lua has no '!' on its own");
        syntax_fail_with_fix(parser, "Write 'not' instead, as in: if not done then");
    }
    if (code == '`') {
        syntax_blame(parser, &sign, &sign, "Lua has no text between backticks");
        syntax_fail_with_fix(parser, "Use straight quotes, and join values on with two dots: "
                                     "\"score \" .. score");
    }
    if (is_curly_quote(code)) {
        syntax_blame(parser, &sign, &sign,
                     code > 0x2000 ? "%.*s is a curly quote, and code needs straight ones"
                                   : "%.*s is a fancy quote, and code needs straight ones",
                     size, at);
        syntax_fail_with_fix(parser, "Type \" at both ends instead. Web pages often swap them.");
    }
    syntax_blame(parser, &sign, &sign, "'%.*s' cannot be part of code", size, at);
    if (code >= 0x2190 && code <= 0x2193) /* the four arrows */
        syntax_fail_with_fix(
            parser, "Use 0 for left, 1 for right, 2 for up, 3 for down, 4 for O or 5 for X.");
    if (plain_sign_for(code))
        syntax_fail_with_fix(parser, "Type %s instead. Web pages often swap them.",
                             plain_sign_for(code));
    syntax_fail_with_fix(parser,
                         "A name is made of a to z, digits and _. Text goes between quotes.");
}

void syntax_fail_number(Parser *parser, uint32_t start)
{
    const Token whole = {.start = start, .end = parser->at};
    int digits = (int)strspn(parser->text + start, "0123456789.");
    syntax_spot_comment_so_far(parser);
    syntax_blame(parser, &whole, &whole, "'%.*s' is not a number",
                 min_int((int)(whole.end - start), 30), parser->text + start);
    if (start + (uint32_t)digits + 1 == whole.end && parser->text[whole.end - 1] == 'f')
        syntax_fail_with_fix(parser, "A number has no 'f' after it in Lua. Write: %.*s", digits,
                             parser->text + start);
    longjmp(parser->failed, 1);
}

void syntax_fail_open_string(Parser *parser, uint32_t start)
{
    const Token string = {.start = start, .end = parser->at};
    syntax_spot_comment_so_far(parser);
    for (parser->at = start; parser->at < string.end;) {
        int32_t code;
        size_t size = utf8_decode(parser->text + parser->at, string.end - parser->at, &code);
        if (code == 0x201c || code == 0x201d || (code == 0x2019 && parser->text[start] == '\'') ||
            (code > 0x7f && charset_plain_form(code) == parser->text[start]) || code == 0x300d)
            syntax_fail_character(parser);
        parser->at += (uint32_t)size;
    }
    syntax_blame(parser, &string, &string, "this string has no closing %c", parser->text[start]);
    syntax_fail_with_fix(parser,
                         "End it with %c on the same line. For a new line inside it, write \\n.",
                         parser->text[start]);
}
