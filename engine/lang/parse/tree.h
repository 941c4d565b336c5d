/* A cart's code as a tree, with every name tied to its variable. */
#ifndef KABE_TREE_H
#define KABE_TREE_H

#include "base/arena.h"
#include "lang/lang.h"
#include "lang/optimise/facts.h"
#include "lang/parse/token.h"

enum {
    CHILD_LISTS = 3, /* a, b and c */
    MAX_NESTING = 100,
    MAX_CHAIN = 1000 /* a+b+c... and a.b.c... deepen the tree without nesting the text */
};

/* Beside each kind, what its children a, b and c are. A plural is a list, linked by `next`. */
typedef enum {
    N_NIL,
    N_TRUE,
    N_FALSE,
    N_NUMBER,
    N_STRING,
    N_VARARG,
    N_NAME,
    N_FIELD,    /* table; and `name` */
    N_INDEX,    /* table, key */
    N_CALL,     /* function, arguments; op is T_QUESTION for the ? form */
    N_METHOD,   /* object, arguments; and `name` */
    N_FUNCTION, /* parameters, block; op is T_DOTS if it takes ... */
    N_TABLE,    /* items, each an expression or an N_PAIR */
    N_PAIR,     /* key, value; with no key, `name` */
    N_PAREN,    /* inside */
    N_UNARY,    /* operand */
    N_BINARY,   /* left, right */
    N_CONCAT,   /* parts */

    N_BLOCK,          /* statements; as a statement itself, do ... end */
    N_LOCAL,          /* names, values */
    N_LOCAL_FUNCTION, /* name, function */
    N_ASSIGN,         /* targets, values; op is T_FUNCTION for `function name()` */
    N_COMPOUND,       /* target, value */
    N_IF,             /* clauses */
    N_CLAUSE,         /* condition (none for else), block */
    N_WHILE,          /* condition, block */
    N_REPEAT,         /* block, condition */
    N_FOR,            /* name, two or three bounds, block */
    N_FOR_IN,         /* names, values, block */
    N_RETURN,         /* values */
    N_BREAK,
    N_GOTO, /* `name` */
    N_LABEL /* `name` */
} NodeKind;

struct Variable {
    Name *name;
    bool is_global;
    bool assigned;         /* other than by its declaration */
    bool assigned_in_call; /* by a function inside the one that declares it */
    bool is_given_value;   /* by = or `function`, which unlike += need no value before */
    bool is_reviewed;      /* for hints, which are given once */
    int readings;          /* how often it is named other than to be given a value */
    struct Node *function; /* that declares a local */
    Variable *shadowed;    /* the local of the same name that it hides */
    Variable *previous;    /* the local before it in scope, or the global seen before it */
    uint32_t first_use;    /* an offset in the source */
    VariableFacts known;
};

typedef struct Node {
    NodeKind kind;
    TokenKind op;
    uint32_t start, end; /* offsets in the source */
    SourceRange mark;    /* its operator, field name or keyword; otherwise its first token */
    int line;            /* of the mark */
    bool is_short;       /* an if, clause or while in its one-line form */
    bool in_local_env;   /* a global's name, where a local _ENV is in scope */
    uint16_t height;
    struct Node *a, *b, *c, *next;
    union {
        Name *name;
        Variable *variable; /* N_NAME */
        Fix number;         /* in PICO-8's dialect */
        const Text *string; /* in PICO-8's dialect */
        int most_locals;    /* N_FUNCTION: in scope at once */
    };
    NodePlan plan;
} Node;

typedef struct Tree {
    const Source *source;
    Dialect dialect;
    Arena arena;
    Buffer tokens;     /* of Token, ending in T_EOF */
    Node *main;        /* an N_FUNCTION */
    Variable *globals; /* every one named, last seen first */
    bool uses_env;     /* it names _ENV, so a global may be reached in other ways */
    int most_depth;
    uint32_t deepest; /* the offset at which it is nested that deep */
    Name **buckets;
    size_t bucket_count;
} Tree;

/* Call tree_free() either way. */
bool tree_parse(Tree *tree, const Source *source, Dialect dialect, KabeMessage *error);
void tree_free(Tree *tree);
/* NULL if the code has no such name. */
Name *tree_find_name(const Tree *tree, const char *text, size_t size);
/* Adds it if need be. NULL when memory runs out. */
Name *tree_name(Tree *tree, const char *text, size_t size);

/* The number of tokens by PICO-8's rules. */
int token_count_for_pico8(const Tree *tree);

/* Calls `visit` for each child of the node, in the order of the source. */
static inline void node_each_child(Node *node, void (*visit)(Node *child, void *user), void *user)
{
    for (Node *child = node->a; child; child = child->next)
        visit(child, user);
    for (Node *child = node->b; child; child = child->next)
        visit(child, user);
    for (Node *child = node->c; child; child = child->next)
        visit(child, user);
}

int node_count(const Node *list);
/* Whether it may give several values: a call or `...`. */
bool node_is_multiple(const Node *node);
bool node_has_label(const Node *block);

/* Makes the node a copy of the other, in its own place in a list. */
void node_replace(Node *node, const Node *other);
/* Makes the node a use of the variable, at its own place in a list and in the source. */
void node_become_name(Node *node, Variable *variable);
/* The statement `local NAME=value`, with a copy of the value's node, for a block of that function.
 * NULL when memory runs out. */
Node *tree_new_local(Tree *tree, Node *function, const char *spelling, const Node *value);

#endif
