/* The globals that compiled .p8 code keeps in upvalues, and so not in the table of globals. */
#ifndef KABE_KEPT_GLOBALS_H
#define KABE_KEPT_GLOBALS_H

#include "script/api/bind.h"

/* Each chunk calls this with a function whose upvalues are those globals. Only the first has any.
 */
int kept_globals_register(lua_State *L);

/* Pushes that function, or nil if there is none. It allocates nothing. */
void kept_globals_push_holder(lua_State *L);
/* Copies their present values into the table of globals, for a tool that is about to look there.
 * The cart never reads those copies. */
void kept_globals_publish(lua_State *L);
/* Where Lua's error calls one of them an upvalue, this gives the place of that word, or else NULL.
 * It needs room for two values on the stack. */
const char *kept_globals_find_misnomer(lua_State *L, const char *error);

#endif
