#include "script/api/bind.h"

#include <stdio.h>

#include "script/errors/report.h"
#include "script/vm/state.h"

/* Reads a number or a numeric string by the rules of the cart's kind. */
static inline bool to_double(lua_State *L, int index, double *value)
{
    int type = lua_type(L, index);
    if (type == LUA_TSTRING && is_pico8(L)) {
        size_t size;
        const char *text = lua_tolstring(L, index, &size);
        Fix parsed = 0;
        bool numeric = fix_parse(text, size, &parsed);
        *value = numeric ? fix_to_double(parsed) : 0;
        return numeric;
    }
    int numeric = 0;
    *value = type == LUA_TNUMBER || type == LUA_TSTRING ? lua_tonumberx(L, index, &numeric) : 0;
    return numeric;
}

bool arg_is_number(lua_State *L, int index)
{
    double value;
    return to_double(L, index, &value);
}

Fix arg_bits_slowly(lua_State *L, int index)
{
    double value;
    to_double(L, index, &value);
    return fix_from_double(value);
}

Fix arg_fix_slowly(lua_State *L, int index)
{
    double value;
    to_double(L, index, &value);
    if (!is_pico8(L) && (value >= 32768 || value < -32768))
        return value > 0 ? FIX_MAX : INT32_MIN;
    return fix_from_double(value);
}

uint32_t script_object_birth(lua_State *L, int index)
{
    lua_State *thread = lua_tothread(L, index);
    const void *block = thread ? lua_getextraspace(thread) : lua_topointer(L, index);
    return lua_isuserdata(L, index) ? 0 : heap_birth(script_of(L)->heap, block);
}

/* Whole numbers have no ".0" in either kind of cart. */
static void push_number_text(lua_State *L, int index)
{
    char text[32];
    if (is_pico8(L))
        fix_format(arg_bits(L, index), text);
    else if (lua_isinteger(L, index))
        snprintf(text, sizeof text, LUA_INTEGER_FMT, lua_tointeger(L, index));
    else
        snprintf(text, sizeof text, "%.14g", lua_tonumber(L, index) + 0.0);
    lua_pushstring(L, text);
}

const char *script_push_text(lua_State *L, int index, size_t *size)
{
    index = lua_absindex(L, index);
    switch (lua_type(L, index)) {
    case LUA_TNONE: lua_pushliteral(L, ""); break;
    case LUA_TSTRING: lua_pushvalue(L, index); break;
    case LUA_TNUMBER: push_number_text(L, index); break;
    case LUA_TBOOLEAN: lua_pushstring(L, lua_toboolean(L, index) ? "true" : "false"); break;
    default:
        if (!luaL_callmeta(L, index, "__tostring")) {
            lua_pushfstring(L, "[%s]", luaL_typename(L, index));
        } else if (lua_type(L, -1) == LUA_TNUMBER) {
            push_number_text(L, -1);
            lua_remove(L, -2);
        } else if (lua_type(L, -1) != LUA_TSTRING) {
            luaL_error(L, "__tostring must return a string");
        }
    }
    return lua_tolstring(L, -1, size);
}

const char *arg_text(lua_State *L, int index, size_t *size)
{
    int type = lua_type(L, index);
    if (type == LUA_TSTRING)
        return lua_tolstring(L, index, size);
    if (type == LUA_TNONE) {
        *size = 0;
        return "";
    }
    index = lua_absindex(L, index);
    const char *text = script_push_text(L, index, size);
    lua_replace(L, index);
    return text;
}

static bool is_first_notice(Script *script, const char *format)
{
    for (int i = 0; i < NOTICES_KEPT && script->noticed[i] != format; i++) {
        if (!script->noticed[i]) {
            script->noticed[i] = format;
            return true;
        }
    }
    return false;
}

void script_notice_once(lua_State *L, KabeSeverity severity, const char *fix, const char *format,
                        ...)
{
    const KabeHost *host = context_of(L)->host;
    if (!is_first_notice(script_of(L), format) || !host->notice)
        return;
    KabeMessage message = {.severity = severity};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    message_set_fix(&message, "%s", fix);
    report_locate(L, &message);
    message.calls[0] = '\0';
    host->notice(host->user, &message);
}
