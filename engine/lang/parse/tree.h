/* A cart's code as a tree, with every name tied to its variable. */
#ifndef KABE_TREE_H
#define KABE_TREE_H

#include "base/arena.h"
#include "lang/lang.h"
#include "lang/optimise/facts.h"
#include "lang/parse/token.h"

enum {
    CHILD_LISTS = 3,
    MAX_NESTING = 100,
    MAX_CHAIN = 1000, /* a+b+c... and a.b.c... deepen the tree without nesting the text */
    MAX_HEIGHT = MAX_CHAIN + 4 * MAX_NESTING
};

/* Beside each kind are the fields of Node that it uses. A plural is a list, linked by `next`. */
typedef enum {
    N_NIL,
    N_TRUE,
    N_FALSE,
    N_NUMBER, /* number */
    N_STRING, /* string */
    N_VARARG,
    N_NAME,     /* variable */
    N_FIELD,    /* object, name */
    N_INDEX,    /* object, key */
    N_CALL,     /* callee, arguments; op is T_QUESTION for the ? form */
    N_METHOD,   /* object, name, arguments */
    N_FUNCTION, /* parameters, body; op is T_DOTS if it takes ... */
    N_TABLE,    /* items, each an expression or an N_PAIR */
    N_PAIR,     /* pair_key or else name, value */
    N_PAREN,    /* operand */
    N_UNARY,    /* op, operand, which is also the lhs of an operation that has no rhs */
    N_BINARY,   /* lhs, op, rhs */
    N_CONCAT,   /* parts */

    N_BLOCK,          /* statements; as a statement itself, do ... end */
    N_LOCAL,          /* targets, values */
    N_LOCAL_FUNCTION, /* targets, values: one of each */
    N_ASSIGN,         /* targets, values; op is T_FUNCTION for `function name()` */
    N_COMPOUND,       /* lhs, op, rhs */
    N_IF,             /* clauses */
    N_CLAUSE,         /* cond (NULL for else), body */
    N_WHILE,          /* cond, body */
    N_REPEAT,         /* repeat_body, until */
    N_FOR,            /* targets (one), bounds (two or three), body */
    N_FOR_IN,         /* targets, values, body */
    N_RETURN,         /* values */
    N_BREAK,
    N_GOTO, /* name */
    N_LABEL /* name */
} NodeKind;

struct Variable {
    Name *name;
    bool is_global;
    bool assigned;         /* something other than its declaration assigns it */
    bool assigned_in_call; /* a function inside the declaring one assigns it */
    bool is_given_value;   /* = or `function` assigns it; += does not count */
    bool was_hinted;       /* a hint has named it already */
    int readings;          /* how often it is named other than to be given a value */
    struct Node *function; /* the function that declares a local */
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
    int line;            /* the line of the mark */
    bool is_short;       /* an if, clause or while in its one-line form */
    bool in_local_env;   /* it names a global where a local _ENV is in scope */
    uint16_t height;
    /* The names in one union share a place, so that any node can be walked as three lists. */
    union {
        struct Node *children[CHILD_LISTS]; /* in the order of the source */
        struct {
            union {
                struct Node *lhs, *operand, *parts, *object, *callee, *parameters, *items,
                    *pair_key, *statements, *targets, *clauses, *cond, *repeat_body;
            };
            union {
                struct Node *rhs, *key, *arguments, *value, *values, *bounds, *until;
            };
            struct Node *body;
        };
    };
    struct Node *next;
    union {
        Name *name;
        Variable *variable; /* N_NAME */
        Fix number;         /* in PICO-8's dialect */
        const Text *string; /* in PICO-8's dialect */
        int most_locals;    /* N_FUNCTION: the most locals in scope at once */
    };
    NodePlan plan;
} Node;

typedef struct Tree {
    const Source *source;
    Dialect dialect;
    Arena arena;
    Buffer tokens;       /* of Token, ending in T_EOF */
    Node *main;          /* an N_FUNCTION */
    Variable *globals;   /* every global that is named, last seen first */
    bool uses_env;       /* it names _ENV, so a global may be reached in other ways */
    Overloads overloads; /* set by the analysis */
    bool is_debugged;    /* likewise */
    bool owns_globals;   /* likewise: nothing but a name in this code can assign a global */
    int most_depth;
    uint32_t deepest; /* the offset at which it is nested that deep */
    Name **buckets;
    size_t bucket_count;
} Tree;

/* Call tree_free() afterwards, whether or not it succeeds. */
bool tree_parse(Tree *tree, const Source *source, Dialect dialect, KabeMessage *error);
void tree_free(Tree *tree);
/* Returns NULL if the code has no such name. */
Name *tree_find_name(const Tree *tree, const char *text, size_t size);
/* Finds the name or adds it. Returns NULL when memory runs out. */
Name *tree_name(Tree *tree, const char *text, size_t size);

/* The number of tokens by PICO-8's rules. */
int token_count_for_pico8(const Tree *tree);

/* Calls `visit` for each child of the node, in the order of the source. */
static inline void node_each_child(Node *node, void (*visit)(Node *child, void *user), void *user)
{
    for (int i = 0; i < CHILD_LISTS; i++)
        for (Node *child = node->children[i]; child; child = child->next)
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
