/* The compiler: a cart's code in, Lua 5.4 out. */
#ifndef KABE_LANG_H
#define KABE_LANG_H

#include "base/source.h"

/* Every name that the compiler adds to a cart's code starts with this. */
#define LANG_PREFIX "_k_"
/* A name that Lua would not accept is written as this, and then its bytes in hexadecimal. */
#define LANG_HEX_NAME_PREFIX LANG_PREFIX "x"
/* This local holds the list of a loop over all() that is written in line. */
#define LANG_LIST_NAME LANG_PREFIX "list"

struct Tree;

typedef struct {
    Dialect dialect;
    /* Other code may assign this code's globals, so nothing may be deduced about their values. */
    bool open_globals;
    /* Other code may assign any local, and the lines that end a block are marked. */
    bool is_debugged;
    /* The code runs inside a cart whose own code it cannot see, as a line at the prompt does. */
    bool is_fragment;
    /* If this is not NULL, it is called with the tree before anything is rewritten. */
    void (*inspect)(const struct Tree *tree, void *user);
    void *user;
} LangOptions;

/* A stretch of the source text. */
typedef struct {
    uint32_t offset, size;
} SourceRange;

/* Set in the size of a compiled line's range, where the line holds only what follows a block. Lua
 * would count such a jump or return as part of the block's last statement, even if that is skipped.
 */
#define LANG_AFTER_BLOCK 0x80000000u

/* The compiler's output. Initialise it to {0}. */
typedef struct {
    /* For PICO-8's dialect, this chunk takes the table of operators and returns the cart's main
     * function. */
    Buffer lua;
    /* A SourceRange for each line of `lua`. Empty when the lines are the source's own. */
    Buffer line_sources;
    uint32_t deepest; /* where the source is most deeply nested */
} Compiled;

bool lang_compile(const Source *source, LangOptions options, Compiled *out, KabeMessage *error);
void lang_compiled_free(Compiled *compiled);

#endif
