/* The compiler: a cart's code in, Lua 5.4 out. */
#ifndef KABE_LANG_H
#define KABE_LANG_H

#include "base/source.h"

/* Every name that the compiler adds to a cart's code starts with this. */
#define LANG_PREFIX "_k_"

struct Tree;

typedef struct {
    Dialect dialect;
    /* Other code may assign this code's globals, so nothing may be deduced about their values. */
    bool open_globals;
    /* It runs inside a cart that it knows nothing of, as a line at the prompt does. */
    bool is_fragment;
    /* If not NULL, sees the tree as its author wrote it. */
    void (*inspect)(const struct Tree *tree, void *user);
    void *user;
} LangOptions;

/* A stretch of the source text. */
typedef struct {
    uint32_t offset, size;
} SourceRange;

/* Start from {0}. */
typedef struct {
    /* For PICO-8's dialect, a chunk that takes the table of operators and returns the cart's. */
    Buffer lua;
    /* A SourceRange for each line of `lua`. Empty when the lines are the source's own. */
    Buffer line_sources;
    uint32_t deepest; /* where the source is most deeply nested */
} Compiled;

bool lang_compile(const Source *source, LangOptions options, Compiled *out, KabeMessage *error);
void lang_compiled_free(Compiled *compiled);

#endif
