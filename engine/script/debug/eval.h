/* Running a line of the author's code inside a stopped cart. */
#ifndef KABE_EVAL_H
#define KABE_EVAL_H

#include "script/debug/scope.h"

/* Calls a function on the main thread, with `job` as a light userdata, as no part of any frame.
 * This may be done between frames, in a stopped one, and from the hook. False if it raised. */
bool eval_aside(Script *script, lua_CFunction function, void *job);
/* For such a function: pushes the first value of an expression, or returns false. */
bool eval_push(lua_State *L, const CallScope *scope, const char *expression, KabeMessage *error);
/* Whether an expression is true in the innermost call. False if it fails. */
bool eval_condition(Script *script, const char *condition, bool *holds, KabeMessage *error);

#endif
