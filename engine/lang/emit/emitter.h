/* What the parts of the .p8 emitter share. */
#ifndef KABE_EMITTER_H
#define KABE_EMITTER_H

#include <string.h>

#include "lang/emit/emit.h"
#include "lang/optimise/analysis.h"

/* How tightly Lua binds what is being written. */
typedef enum {
    BINDS_ANY,
    BINDS_OR,
    BINDS_AND,
    BINDS_COMPARISON,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_CONCAT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_UNARY,
    BINDS_LITERAL,
    BINDS_PREFIX /* may be indexed or called as it stands */
} Binding;

enum { LUA_MAX_LOCALS = 200, MAX_TEMPORARIES = 24 };

/* The locals that one function needs beyond the author's. */
typedef struct {
    const Node *node;
    int temporaries, most_temporaries;
    bool uses_high, uses_low, uses_operands;
    bool tests_floats; /* Lua compares a float sooner with a float, and an integer with an integer.
                        */
} FunctionLocals;

typedef struct {
    const Tree *tree;
    Compiled *out;
    int line; /* the source line being written, or 0 after emit_site_of() */
    int depth, expression_depth;
    FunctionLocals frame;
} Emitter;

/* writer.c */

/* This is in line so that the size of a literal is known. */
static inline void emit_text(Emitter *emitter, const char *text)
{
    size_t size = strlen(text);
    char *added = size ? buffer_extend(&emitter->out->lua, size) : NULL;
    if (added)
        memcpy(added, text, size); // NOLINT(bugprone-not-null-terminated-result)
}

void emit_number(Emitter *emitter, double value);
void emit_string(Emitter *emitter, Text text);
/* Writes the name of one of the compiler's own locals, or of the one for an end of the range. */
void emit_temporary(Emitter *emitter, int number);
void emit_limit(Emitter *emitter, bool is_high);
/* Starts a new line if the node is on another one than the last. */
void emit_line_of(Emitter *emitter, const Node *node);
/* Starts a new line that stands for just this node's operator. */
void emit_site_of(Emitter *emitter, const Node *node);
/* Starts a new line that is marked with LANG_AFTER_BLOCK. */
void emit_line_after_block(Emitter *emitter);
/* Whether Lua accepts the name, and it cannot clash with one that the compiler adds. */
bool emit_is_lua_name(const Name *name);
/* Writes the name of a local or a label, or a unique stand-in if Lua would not accept it. */
void emit_name(Emitter *emitter, const Name *name);
/* Writes .name, or ["name"] if Lua would not accept the name. */
void emit_field(Emitter *emitter, const Name *name);

/* emit_expression.c */

/* Writes the expression, in brackets if it binds less tightly than `needed`. With `raw`, a number
 * need not be wrapped. */
void emit_expression(Emitter *emitter, Node *node, Binding needed, bool raw);
void emit_list(Emitter *emitter, Node *list, bool raw);
/* Writes an argument so that it gives exactly one value, even if it is the last. */
void emit_single(Emitter *emitter, Node *node, bool raw);

/* Writes a field or an item. `may_change` says whether what follows can assign a global. */
void emit_indexing(Emitter *emitter, Node *node, bool may_change);

/* Whether the node is a local that Lua would read only when an operator uses it, and that a call
 * may change before then. */
bool emit_is_read_late(const Emitter *emitter, const Node *node);

/* emit_arithmetic.c */

Binding emit_operation_binding(const Node *node);
/* Writes the operation without wrapping its result. */
void emit_operation(Emitter *emitter, Node *node);
/* Writes it with Lua's own operator, whatever its form. */
void emit_native(Emitter *emitter, Node *node);
/* Whether the operator's left side must be read after its right side, which may change it. Lua does
 * that for a local, and so does PICO-8. */
bool emit_reads_lhs_last(const Emitter *emitter, const Node *node);
/* The name in operators_push() of the function for the node's operator. */
const char *emit_helper_name(const Node *node);

/* emit_chain.c */

/* `wraps` says whether the node's result is about to be wrapped in place. */
bool chain_needs_flattening(const Emitter *emitter, const Node *node, bool wraps);
/* Writes a*b/c as chain(a*b)(div,c)(), whose result is wrapped. */
void chain_emit_operators(Emitter *emitter, Node *node);
bool chain_is_long_concat(const Node *node);
/* Writes a chain of .. with its parts gathered in a table. */
void chain_emit_concat(Emitter *emitter, Node *node);

/* hoist.c: an operation that needs a test after it is cheapest as a statement of its own. */

/* Before a statement: writes those parts of its expressions that may be worked out early. `seen`
 * is the effect of what the statement evaluates before this list, and is brought up to date. */
void hoist_list(Emitter *emitter, Node *list, Effect *seen);
/* Writes `name=value`, or `local name=value`, if the value needs a test and can have it there. */
bool hoist_into(Emitter *emitter, const Node *name, Node *value, bool declares);
/* Once a function's body is written, inserts the locals that it needed and the closing bracket at
 * this offset, after the parameters. */
void hoist_declare_locals(Emitter *emitter, size_t at);

/* kept_globals.c: declares more locals in a chunk that has so many already. */
void kept_globals_emit(Emitter *emitter, Tree *tree, int chunk_locals);

/* emit_statement.c */

/* Writes a function from its parameters to its `end`. */
void emit_function(Emitter *emitter, Node *function);

#endif
