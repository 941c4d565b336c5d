/* The state that the lexer and the parser share. */
#ifndef KABE_READER_H
#define KABE_READER_H

#include <setjmp.h>

#include "lang/parse/tree.h"

typedef struct {
    Tree *tree;
    const char *text; /* ends in a zero byte, and may hold others */
    uint32_t size;
    bool pico8;
    KabeMessage *error;
    jmp_buf failed;

    uint32_t at;
    int line;
    Buffer scratch;

    const Token *token; /* the next one; token[-1] is the last one taken */
    int depth;
    bool one_line; /* in a one-line if or while, which the line's end closes */
    bool in_table;
    const Token *after_return; /* the first statement found to follow a return */
    Node *function;
    Variable *locals; /* the last one in scope */
    int local_count;  /* in scope in this function */
    Name *env;
} Reader;

/* syntax_*.c: each of these sets the error and leaves by `failed`. */

PRINTF_LIKE(4, 5)
_Noreturn void syntax_fail_at(Reader *reader, uint32_t start, uint32_t end, const char *format,
                              ...);
/* The next token is not what the grammar needs, which `wanted` says in words. */
_Noreturn void syntax_fail_expected(Reader *reader, const char *wanted);
_Noreturn void syntax_fail_no_name(Reader *reader);
_Noreturn void syntax_fail_no_value(Reader *reader);
_Noreturn void syntax_fail_no_statement(Reader *reader);
/* For `then`, `do`, and the comma in a `for`. */
_Noreturn void syntax_fail_no_keyword(Reader *reader, TokenKind keyword);
_Noreturn void syntax_fail_not_target(Reader *reader, const Node *target);
_Noreturn void syntax_fail_after_return(Reader *reader);
/* The next token does not close what `opener` began. */
_Noreturn void syntax_fail_unclosed(Reader *reader, const Token *opener, TokenKind closer);
/* An expression stands where a statement should. */
_Noreturn void syntax_fail_not_statement(Reader *reader, const Node *expression);
/* No token starts with the character at reader->at. */
_Noreturn void syntax_fail_character(Reader *reader);
/* The string that opens at `start` has reached the end of its line. */
_Noreturn void syntax_fail_open_string(Reader *reader, uint32_t start);
/* Passes on a pointer, unless it is NULL for want of memory. */
void *syntax_require_memory(Reader *reader, void *allocated);

/* lexer.c and lexer_string.c */

void lex_all(Reader *reader);
/* The number of = in the long bracket that opens at reader->at, or -1. */
int lex_long_bracket_level(const Reader *reader);
/* Moves past a long string or comment, and returns what is inside. */
Text lex_long_bracket(Reader *reader, int level, const char *what);
Text lex_string(Reader *reader);

/* parser.c */

Node *parser_new_node(Reader *reader, NodeKind kind, const Token *first);
/* Ends the node at the last token taken. */
Node *parser_finish_node(Reader *reader, Node *node);
void parser_mark_node(Node *node, const Token *token);
bool parser_accept(Reader *reader, TokenKind kind);
void parser_expect(Reader *reader, TokenKind kind);
void parser_expect_closing(Reader *reader, const Token *opener, TokenKind closer);
Name *parser_expect_name(Reader *reader);
bool parser_at_one_line_end(const Reader *reader);
void parser_enter_level(Reader *reader);
/* A use of the name, tied to the local in scope or else to the global. */
Node *parser_name_node(Reader *reader, Name *name, const Token *token);
/* A new local, which is not in scope until parser_declare_locals(). */
Node *parser_local_node(Reader *reader, Name *name, const Token *token);
void parser_declare_locals(Reader *reader, Node *names);
void parser_close_scope(Reader *reader, Variable *outer);

/* parse_expression.c and parse_statement.c */

Node *parse_expression(Reader *reader);
Node *parse_expressions(Reader *reader);
Node *parse_suffixed(Reader *reader);
Node *parse_short_print(Reader *reader);
Node *parse_function_body(Reader *reader, const Token *opener, bool is_method);
Node *parse_block(Reader *reader);

#endif
