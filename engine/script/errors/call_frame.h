/* One call on a failed thread's stack, beside the tree of its code, so that the values of the
 * author's expressions can be looked at. Looking runs none of the cart's code. */
#ifndef KABE_CALL_FRAME_H
#define KABE_CALL_FRAME_H

#include "lang/diagnose/tree_search.h"
#include "script/vm/chunk.h"

typedef struct {
    lua_State *L; /* where values are pushed; never the failed thread */
    lua_State *thread;
    lua_Debug call;
    int level;
    Site site;
    uint32_t line_start, line_end; /* of the line that Lua names */
    int peeks_left;                /* a budget, since no timeout covers this work */
    Tree tree;
} CallFrame;

/* Opens the innermost call of the cart's own code at or outside `level`. The frame must start as
 * {0}, and its tree needs tree_free() whether or not this succeeds. */
bool call_frame_open(CallFrame *frame, lua_State *L, lua_State *thread, int level);

/* Visits the nodes of the statements on the frame's line, each after its operands. */
void call_frame_each_node(CallFrame *frame, void (*visit)(const Node *node, void *user),
                          void *user);
bool call_frame_is_on_line(CallFrame *frame, const Node *node);

/* Pushes what the expression gives now and returns its type; or, if that cannot be known without
 * running code, pushes nil and returns LUA_TNONE. */
int call_frame_peek(CallFrame *frame, const Node *node);
/* Returns what call_frame_peek() does, but pushes nothing. */
int call_frame_type(CallFrame *frame, const Node *node);
/* Replaces an object and a key with the field, inherited or not. Returns as call_frame_peek() does.
 */
int call_frame_peek_field(lua_State *L);

/* The author's name for what Lua calls a variable. Empty if it is one of the compiler's own. */
Phrase call_frame_authors_name(const char *name);

#endif
