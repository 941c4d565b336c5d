#include "script/vm/kept_globals.h"

#include <string.h>

#include "base/text.h"

static const char HOLDER; /* Its address is a key of the registry. */

int kept_globals_register(lua_State *L)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &HOLDER) == LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &HOLDER);
    }
    return 0;
}

void kept_globals_push_holder(lua_State *L)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &HOLDER);
}

const char *kept_globals_find_misnomer(lua_State *L, const char *error)
{
    const char *word = strstr(error, "upvalue '"), *found = NULL, *name;
    kept_globals_push_holder(L);
    for (int n = 1; word && (name = lua_getupvalue(L, -1, n)); n++, lua_pop(L, 1)) {
        const char *rest = text_after_prefix(word + strlen("upvalue '"), name);
        found = rest && *rest == '\'' ? word : found;
    }
    lua_pop(L, 1);
    return found;
}

void kept_globals_publish(lua_State *L)
{
    lua_pushglobaltable(L);
    kept_globals_push_holder(L);
    const char *name;
    for (int n = 1; (name = lua_getupvalue(L, -1, n)); n++)
        lua_setfield(L, -3, name);
    lua_pop(L, 2);
}
