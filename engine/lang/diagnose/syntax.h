/* What the files that word syntax errors share. Each `spot` function fails with a message if it
 * knows the mistake, and otherwise returns. */
#ifndef KABE_SYNTAX_H
#define KABE_SYNTAX_H

#include "lang/diagnose/spelling.h"
#include "lang/parse/parser.h"

/* syntax_error.c */

/* Sets the error's text, and marks from the first token to the last. */
PRINTF_LIKE(4, 5)
void syntax_blame(Parser *parser, const Token *first, const Token *last, const char *format, ...);
/* Sets the error's fix, and jumps to `failed`. */
PRINTF_LIKE(2, 3) _Noreturn void syntax_fail_with_fix(Parser *parser, const char *format, ...);

Phrase syntax_token_text(const Parser *parser, const Token *token);
/* Returns "line 5" for the token, with its file if the error is in another. */
Phrase syntax_token_line(const Parser *parser, const Token *token);
/* Returns the token before this one. Before the first there is a T_EOF that is not in the source.
 */
const Token *syntax_token_before(const Parser *parser, const Token *token);
const Token *syntax_first_on_line(const Parser *parser, const Token *token);

/* syntax_slips.c: habits from other languages, and misspelt keywords, at or before the next token.
 */
void syntax_spot_slip(Parser *parser);

/* The lexer has stopped in what was meant as a comment, after a '//' or a '#'. */
void syntax_spot_comment_so_far(Parser *parser);

/* syntax_habits.c: whole phrases of other languages, round the next token or another. */
void syntax_spot_habit(Parser *parser);
void syntax_spot_habit_near(Parser *parser, const Token *near);

/* syntax_keyboards.c: the character at parser->at is from an East Asian keyboard. */
void syntax_spot_keyboard(Parser *parser);

/* syntax_blocks.c */

/* How far the token's line is indented. */
int syntax_indent_of(const Parser *parser, const Token *token);
/* The block that `opener` began is still open at the next token. */
_Noreturn void syntax_fail_missing_end(Parser *parser, const Token *opener);
/* The next token is at the start or the end of C's `do ... while`. */
void syntax_spot_do_while(Parser *parser);
/* The next token makes no sense in a function that, by its indentation, is already over. */
void syntax_spot_open_function(Parser *parser);
/* The next token closes or continues a block, and none is open. */
_Noreturn void syntax_fail_extra_end(Parser *parser);

#endif
