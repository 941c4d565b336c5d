/* What the files that word syntax errors share. Each `spot` function fails with a message if it
 * knows the mistake, and otherwise returns. */
#ifndef KABE_SYNTAX_H
#define KABE_SYNTAX_H

#include "lang/diagnose/spelling.h"
#include "lang/parse/reader.h"

/* syntax_error.c */

/* Sets the error's text, and marks from the first token to the last. */
PRINTF_LIKE(4, 5)
void syntax_blame(Reader *reader, const Token *first, const Token *last, const char *format, ...);
/* Sets the error's fix, and leaves by `failed`. */
PRINTF_LIKE(2, 3) _Noreturn void syntax_fail_with_fix(Reader *reader, const char *format, ...);

Phrase syntax_token_text(const Reader *reader, const Token *token);
/* "line 5", as seen from the place of the error. */
Phrase syntax_token_line(const Reader *reader, const Token *token);
/* The token before, or for the very first one a T_EOF that is not in the source. */
const Token *syntax_token_before(const Reader *reader, const Token *token);
const Token *syntax_first_on_line(const Reader *reader, const Token *token);

/* syntax_slips.c: habits from other languages, and misspelt keywords, at or before the next token.
 */
void syntax_spot_slip(Reader *reader);

/* syntax_blocks.c */

/* How far the token's line is indented. */
int syntax_indent_of(const Reader *reader, const Token *token);
/* The block that `opener` began is still open at the next token. */
_Noreturn void syntax_fail_missing_end(Reader *reader, const Token *opener);
/* The next token makes no sense in a function that, by its indentation, is already over. */
void syntax_spot_open_function(Reader *reader);
/* The next token closes or continues a block, and none is open. */
_Noreturn void syntax_fail_extra_end(Reader *reader);

#endif
