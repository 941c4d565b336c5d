#include <stdio.h>
#include <string.h>

#include "script/stdlib/library.h"

/* Lua's would count to the end even with nothing to copy. */
static int string_rep(lua_State *L)
{
    size_t size, separator_size;
    luaL_checklstring(L, 1, &size);
    lua_Integer count = luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &separator_size);
    if ((double)(size + separator_size) * (double)count >
        2.0 * (double)heap_limit(script_of(L)->heap)) {
        lua_pushliteral(L, "not enough memory"); /* these words make it a memory error */
        return lua_error(L);
    }
    if (size + separator_size > 0)
        return run_original(L);
    lua_pushliteral(L, "");
    return 1;
}

/* What %p shows in place of an address: an object's age, or a hash of a string. */
static void replace_with_identity(lua_State *L, int index)
{
    uint32_t identity = script_object_birth(L, index);
    if (lua_type(L, index) == LUA_TSTRING) {
        size_t size;
        const char *bytes = lua_tolstring(L, index, &size);
        for (identity = 5381; size > 0; size--)
            identity = identity * 33 + (uint8_t)*bytes++;
        script_poll_overdue(L);
    }
    char text[16];
    snprintf(text, sizeof text, "0x%08x", identity);
    lua_pushstring(L, lua_topointer(L, index) ? text : "(null)");
    lua_replace(L, index);
}

static void replace_with_text(lua_State *L, int index)
{
    lua_pushcfunction(L, call_tostring);
    lua_pushvalue(L, index);
    lua_call(L, 1, 1);
    lua_replace(L, index);
}

/* Turns each argument that Lua would show by its address into text first. */
static int string_format(lua_State *L)
{
    size_t size;
    const char *format = luaL_checklstring(L, 1, &size), *end = format + size;
    const int top = lua_gettop(L);
    char *changed = NULL; /* a copy of the format, with %s for %p */
    int index = 1;
    for (const char *at = format; at < end && index < top; at++) {
        if (*at != '%' || *++at == '%')
            continue;
        const char *options = at;
        at += strspn(at, "-+ #.0123456789");
        index++;
        if (*at == 's' && lua_type(L, index) >= LUA_TTABLE) {
            replace_with_text(L, index);
        } else if (*at == 'p' && !memchr(options, '.', (size_t)(at - options))) {
            replace_with_identity(L, index);
            changed = changed ? changed : memcpy(lua_newuserdatauv(L, size, 0), format, size);
            changed[at - format] = 's';
        }
    }
    if (changed) {
        lua_pushlstring(L, changed, size);
        lua_replace(L, 1);
        lua_settop(L, top);
    }
    return run_original(L);
}

void stdlib_replace_string_builders(lua_State *L)
{
    guard_function(L, "rep", string_rep);
    guard_function(L, "format", string_format);
}
