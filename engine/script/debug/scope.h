/* The calls of a stopped cart, and the variables that each can see. */
#ifndef KABE_SCOPE_H
#define KABE_SCOPE_H

#include "script/vm/chunk.h"

typedef struct {
    lua_State *thread; /* NULL for no call, which sees the globals and the top-level locals */
    lua_Debug call;    /* with "Sl" filled in */
    int level;         /* on that thread */
} CallScope;

/* Counts only the cart's own calls, from the innermost out through the coroutines that run. */
CallScope scope_at(Script *script, int level);
/* How many calls the thread's stack has. */
int scope_depth_of(lua_State *thread);

typedef enum { BOUND_LOCAL, BOUND_UPVALUE, BOUND_FIELD } BindingKind;

typedef struct {
    BindingKind kind;
    CallScope scope; /* of a local */
    int index;       /* of a local or an upvalue */
} ScopeBinding;

/* Finds what a name means. Pushes what holds it: nil for a local, a function for an upvalue, or
 * the table of globals. With `quickly` it allocates no table, and returns false where it would have
 * to search the cart's functions for a top-level local. */
bool scope_bind(lua_State *L, const CallScope *scope, const char *name, bool quickly,
                ScopeBinding *binding);
/* A top-level local lives on as an upvalue of the functions that use it. This tests each upvalue
 * that the global functions lead to, with its function on top of the stack. It returns the number
 * of the first that passes, and leaves the function there, or returns 0. */
int scope_find_kept_local(lua_State *L, bool (*test)(lua_State *L, int upvalue, void *user),
                          void *user);
/* Pushes the value of a local or an upvalue, whose holder is on top of the stack. */
void scope_push_bound(lua_State *L, const ScopeBinding *binding);
/* Makes the function on top of the stack see the scope's variables. It uses the copy that
 * this puts below it and returns, whose thread must be set to NULL before the cart goes on. */
CallScope *scope_give_to_function(lua_State *L, const CallScope *scope);

#endif
