/* The state that the lexer and the parser share. */
#ifndef KABE_PARSER_H
#define KABE_PARSER_H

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
    Variable *locals; /* the newest local in scope */
    int local_count;  /* how many locals of this function are in scope */
    Name *env;
} Parser;

/* diagnose/syntax_*.c: each of these sets the error and jumps to `failed`. */

PRINTF_LIKE(4, 5)
_Noreturn void syntax_fail_at(Parser *parser, uint32_t start, uint32_t end, const char *format,
                              ...);
/* The next token is not what the grammar needs, which `wanted` says in words. */
_Noreturn void syntax_fail_expected(Parser *parser, const char *wanted);
_Noreturn void syntax_fail_no_name(Parser *parser);
_Noreturn void syntax_fail_no_value(Parser *parser);
_Noreturn void syntax_fail_no_statement(Parser *parser);
/* For `then`, `do`, and the comma in a `for`. */
_Noreturn void syntax_fail_no_keyword(Parser *parser, TokenKind keyword);
_Noreturn void syntax_fail_not_target(Parser *parser, const Node *target);
_Noreturn void syntax_fail_after_return(Parser *parser);
/* The next token does not close what `opener` began. */
_Noreturn void syntax_fail_unclosed(Parser *parser, const Token *opener, TokenKind closer);
/* An expression stands where a statement should. */
_Noreturn void syntax_fail_not_statement(Parser *parser, const Node *expression);
/* No token starts with the character at parser->at. */
_Noreturn void syntax_fail_character(Parser *parser);
/* What lies from `start` to parser->at begins like a number, but is none. */
_Noreturn void syntax_fail_number(Parser *parser, uint32_t start);
/* The string that opens at `start` has reached the end of its line. */
_Noreturn void syntax_fail_open_string(Parser *parser, uint32_t start);
/* Returns the pointer, or fails with "out of memory" if it is NULL. */
void *syntax_require_memory(Parser *parser, void *allocated);

/* lexer.c and lexer_string.c */

void lex_all(Parser *parser);
/* The number of = in the long bracket that opens at parser->at, or -1. */
int lex_long_bracket_level(const Parser *parser);
/* Moves past a long string or comment, and returns what is inside. */
Text lex_long_bracket(Parser *parser, int level, const char *what);
Text lex_string(Parser *parser);

/* parser.c */

Node *parser_new_node(Parser *parser, NodeKind kind, const Token *first);
/* Ends the node at the last token taken. */
Node *parser_finish_node(Parser *parser, Node *node);
/* Adds one to the operations in a row, and fails at the node if there are too many. */
void parser_count_link(Parser *parser, const Node *node, int *links);
void parser_mark_node(Node *node, const Token *token);
bool parser_accept(Parser *parser, TokenKind kind);
void parser_expect(Parser *parser, TokenKind kind);
void parser_expect_closing(Parser *parser, const Token *opener, TokenKind closer);
Name *parser_expect_name(Parser *parser);
bool parser_at_one_line_end(const Parser *parser);
void parser_enter_level(Parser *parser);
/* A use of the name, tied to the local in scope or else to the global. */
Node *parser_name_node(Parser *parser, Name *name, const Token *token);
/* A new local, which is not in scope until parser_declare_locals(). */
Node *parser_local_node(Parser *parser, Name *name, const Token *token);
void parser_declare_locals(Parser *parser, Node *names);
void parser_close_scope(Parser *parser, Variable *outer);

/* parse_expression.c and parse_statement.c */

Node *parse_expression(Parser *parser);
Node *parse_expressions(Parser *parser);
Node *parse_suffixed(Parser *parser);
Node *parse_short_print(Parser *parser);
Node *parse_function_body(Parser *parser, const Token *opener, bool is_method);
Node *parse_block(Parser *parser);

#endif
