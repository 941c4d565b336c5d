/* What the compiler knows of PICO-8's built-in functions. */
#ifndef KABE_BUILTINS_H
#define KABE_BUILTINS_H

#include "lang/parse/tree.h"

enum {
    IS_LOCAL = 1,    /* PICO-8 keeps it in a local, so it is there whatever _ENV is */
    IS_PURE = 2,     /* it changes nothing, and calls no metamethod */
    WRAPS_INPUT = 4, /* it wraps the numbers that it is given */
};

typedef enum {
    GIVES_ANYTHING,
    GIVES_NUMBER,
    GIVES_WHOLE,
    GIVES_BYTE,
    GIVES_PEEKED,
    GIVES_UNIT,
    GIVES_SIGN,
    GIVES_ROOT,
    GIVES_SIZE,
    GIVES_LEAST,
    GIVES_MOST,
    GIVES_MIDDLE,
    GIVES_RANDOM,
    GIVES_STRING,
    GIVES_LIST_ITERATOR,
    GIVES_KEY_ITERATOR
} Gives;

typedef struct Builtin {
    const char *name;
    int traits;
    Gives gives;
    TokenKind op; /* the operator that does the same to numbers, or T_EOF */
} Builtin;

const Builtin *builtin_named(const char *name);
/* The built-in that a call is sure to reach, or NULL. */
const Builtin *builtin_called(const Node *call);
/* Returns what is known of a call's result. The arguments must be analysed already. */
Facts builtin_result(const Builtin *builtin, const Node *arguments);

#endif
