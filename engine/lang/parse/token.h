/* The tokens of both dialects. */
#ifndef KABE_TOKEN_H
#define KABE_TOKEN_H

#include "base/fix.h"

// clang-format off
#define KEYWORDS(X)                                                                                \
    X(AND, "and") X(BREAK, "break") X(DO, "do") X(ELSE, "else") X(ELSEIF, "elseif") X(END, "end")  \
    X(FALSE, "false") X(FOR, "for") X(FUNCTION, "function") X(GOTO, "goto") X(IF, "if")            \
    X(IN, "in") X(LOCAL, "local") X(NIL, "nil") X(NOT, "not") X(OR, "or") X(REPEAT, "repeat")      \
    X(RETURN, "return") X(THEN, "then") X(TRUE, "true") X(UNTIL, "until") X(WHILE, "while")

/* From PLUS to CONCAT, each also has a form that assigns, such as +=. */
#define SYMBOLS(X)                                                                                 \
    X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(BACKSLASH, "\\") X(PERCENT, "%")       \
    X(CARET, "^") X(AMPERSAND, "&") X(BAR, "|") X(XOR, "^^") X(SHL, "<<") X(SHR, ">>")             \
    X(LSHR, ">>>") X(ROTL, "<<>") X(ROTR, ">><") X(CONCAT, "..")                                   \
    X(EQUAL, "==") X(UNEQUAL, "~=") X(LESS, "<") X(AT_MOST, "<=") X(GREATER, ">")                  \
    X(AT_LEAST, ">=") X(TILDE, "~") X(HASH, "#") X(AT, "@") X(DOLLAR, "$") X(QUESTION, "?")        \
    X(ASSIGN, "=") X(OPEN_ROUND, "(") X(CLOSE_ROUND, ")") X(OPEN_SQUARE, "[")                      \
    X(CLOSE_SQUARE, "]") X(OPEN_CURLY, "{") X(CLOSE_CURLY, "}") X(COMMA, ",") X(SEMICOLON, ";")    \
    X(COLON, ":") X(LABEL_MARK, "::") X(DOT, ".") X(DOTS, "...")

typedef enum {
    T_EOF, T_NAME, T_NUMBER, T_STRING,
    T_COMPOUND, /* an operator and = */
#define TOKEN_KIND(name, text) T_##name,
    KEYWORDS(TOKEN_KIND) SYMBOLS(TOKEN_KIND)
#undef TOKEN_KIND
} TokenKind;
// clang-format on

typedef struct {
    const char *bytes;
    size_t size;
} Text;

typedef struct Variable Variable;

/* There is one for each spelling, so names compare by address. */
typedef struct Name {
    const char *text;  /* P8SCII, ending in a zero byte */
    TokenKind kind;    /* T_NAME, or the keyword */
    bool names_method; /* some `function a:name()` defines it */
    Variable *global;  /* NULL if it is never used as one */
    Variable *local;   /* while parsing: the innermost one in scope */
    int labels;        /* while emitting: how many enclosing blocks have this label */
    struct Name *next_in_bucket;
} Name;

typedef struct {
    TokenKind kind;
    uint32_t start, end; /* offsets in the source */
    int line;            /* in the whole source, from 1 */
    bool starts_line;
    int reach; /* for an opener that is closed: the distance to its closer, in tokens */
    union {
        Name *name;
        Fix number;          /* in PICO-8's dialect */
        Text string;         /* in PICO-8's dialect: its value, in P8SCII */
        TokenKind operation; /* of T_COMPOUND */
    };
} Token;

/* For a keyword or a symbol. */
const char *token_spelling(TokenKind kind);

#endif
