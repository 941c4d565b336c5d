/* Replacements for those functions of Lua's library that could outrun the timeout, or that would
 * make one run differ from the next. Each adds to the library table on top of the stack. */
#ifndef KABE_LIBRARY_H
#define KABE_LIBRARY_H

#include "script/vm/state.h"

/* string.find, match, gmatch and gsub */
void stdlib_replace_string_searches(lua_State *L);
/* string.format and rep */
void stdlib_replace_string_builders(lua_State *L);
/* table.concat, insert, remove, move and sort */
void stdlib_replace_table_functions(lua_State *L);
/* pcall and xpcall */
void stdlib_add_protected_calls(lua_State *L);
/* math.pow, atan2, cosh, sinh, tanh, frexp, ldexp and log10 */
void stdlib_add_old_math(lua_State *L);

/* Puts `guard` in the place of a function of that table, with the original as its upvalue. */
static inline void guard_function(lua_State *L, const char *name, lua_CFunction guard)
{
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, guard, 1);
    lua_setfield(L, -2, name);
}

/* For a guard whose original has no upvalues. Sharing one call keeps its name in errors. */
static inline int run_original(lua_State *L)
{
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

#endif
