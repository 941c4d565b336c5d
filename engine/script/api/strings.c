#include <math.h>
#include <stdio.h>
#include <string.h>

#include "script/vm/state.h"

enum { AS_HEX = 1, AS_INTEGER = 2, ZERO_IF_BAD = 4 };

static int arg_flags(lua_State *L, int index)
{
    return lua_isboolean(L, index) ? lua_toboolean(L, index) : arg_int(L, index);
}

static int push_identity(lua_State *L)
{
    char text[48];
    snprintf(text, sizeof text, "0x%08x", script_object_birth(L, 1));
    bool named = luaL_getmetafield(L, 1, "__name") == LUA_TSTRING;
    lua_pushfstring(L, "%s: %s", named ? lua_tostring(L, -1) : luaL_typename(L, 1), text);
    return 1;
}

static bool is_plain_object(lua_State *L)
{
    return lua_type(L, 1) >= LUA_TTABLE && luaL_getmetafield(L, 1, "__tostring") == LUA_TNIL;
}

int call_tostr(lua_State *L)
{
    int flags = arg_flags(L, 2) & (AS_HEX | AS_INTEGER);
    if (flags && is_plain_object(L))
        return push_identity(L);
    if (!flags || lua_type(L, 1) != LUA_TNUMBER) {
        script_push_text(L, 1, NULL);
        return 1;
    }
    char text[FIX_TEXT_SIZE];
    Fix value = arg_bits(L, 1);
    if (flags == AS_HEX)
        snprintf(text, sizeof text, "0x%04x.%04x", (uint32_t)value >> 16, value & 0xffffU);
    else
        snprintf(text, sizeof text, flags & AS_HEX ? "0x%08x" : "%d", value);
    lua_pushstring(L, text);
    return 1;
}

/* This is Lua's tostring(), but it shows an object's serial number in place of its address. */
int call_tostring(lua_State *L)
{
    luaL_checkany(L, 1);
    if (is_plain_object(L))
        return push_identity(L);
    if (is_pico8(L) && !lua_isnil(L, 1))
        script_push_text(L, 1, NULL);
    else
        luaL_tolstring(L, 1, NULL);
    return 1;
}

/* Pushes the number that the text spells, if it does. */
static bool push_parsed(lua_State *L, const char *text, size_t size)
{
    Fix value;
    if (is_pico8(L))
        return fix_parse(text, size, &value) && push_fix(L, value);
    char copy[64];
    if (size >= sizeof copy || memchr(text, 0, size))
        return false;
    memcpy(copy, text, size);
    copy[size] = '\0';
    return lua_stringtonumber(L, copy) != 0;
}

/* As hexadecimal, a character that is no digit counts as 0; as decimal, it ends the number. */
static Fix parse_digits(const char *text, size_t size, int flags)
{
    bool hex = flags & AS_HEX, negative = !hex && size > 0 && text[0] == '-';
    uint32_t bits = 0;
    for (size_t i = negative; i < size; i++) {
        int digit = hex_value(text[i]);
        if (!hex && (digit < 0 || digit > 9))
            break;
        bits = bits * (hex ? 16 : 10) + (uint32_t)max_int(digit, 0);
    }
    bits = negative ? 0 - bits : bits;
    return flags & AS_INTEGER ? (Fix)bits : fix_from_int(bits);
}

int call_tonum(lua_State *L)
{
    int flags = arg_flags(L, 2);
    if (lua_isboolean(L, 1))
        return push_int(L, lua_toboolean(L, 1));
    if (lua_type(L, 1) == LUA_TNUMBER && !(flags & (AS_HEX | AS_INTEGER))) {
        lua_settop(L, 1);
        return 1;
    }
    if (lua_isstring(L, 1)) {
        size_t size;
        const char *text = arg_text(L, 1, &size);
        if (flags & (AS_HEX | AS_INTEGER))
            return push_fix(L, parse_digits(text, size, flags));
        if (push_parsed(L, text, size))
            return 1;
    }
    return flags & ZERO_IF_BAD ? push_int(L, 0) : 0;
}

int call_chr(lua_State *L)
{
    size_t count = (size_t)lua_gettop(L);
    luaL_Buffer buffer;
    char *text = luaL_buffinitsize(L, &buffer, count);
    for (size_t i = 0; i < count; i++)
        text[i] = (char)fix_to_int(arg_bits(L, (int)i + 1));
    luaL_pushresultsize(&buffer, count);
    return 1;
}

static int64_t opt_position(lua_State *L, int index, int64_t otherwise)
{
    if (lua_isnoneornil(L, index))
        return otherwise;
    if (is_pico8(L))
        return arg_int(L, index);
    return (int64_t)floor(fmin(fmax(lua_tonumber(L, index), -INT32_MAX), INT32_MAX));
}

int call_ord(lua_State *L)
{
    if (!lua_isstring(L, 1))
        return 0;
    size_t size;
    const char *text = arg_text(L, 1, &size);
    int64_t first = opt_position(L, 2, 1), count = opt_position(L, 3, 1);
    if (first < 1 || first > (int64_t)size || count < 1)
        return 0;
    if (count > (int64_t)size - first + 1)
        count = (int64_t)size - first + 1;
    luaL_checkstack(L, (int)count, "too many characters for ord");
    for (int64_t i = 0; i < count; i++)
        lua_pushinteger(L, (uint8_t)text[first - 1 + i]);
    return (int)count;
}

int call_sub(lua_State *L)
{
    if (!lua_isstring(L, 1))
        return 0;
    size_t length;
    const char *text = arg_text(L, 1, &length);
    int64_t size = (int64_t)length, first = opt_position(L, 2, 1);
    /* An end that is no number, such as true, asks for one character. */
    bool one = lua_toboolean(L, 3) && !arg_is_number(L, 3);
    int64_t last = one ? first : opt_position(L, 3, -1);
    first += first < 0 ? size + 1 : 0;
    last += last < 0 ? size + 1 : 0;
    first = first < 1 ? 1 : first;
    last = last > size ? size : last;
    if (first <= last)
        lua_pushlstring(L, text + first - 1, (size_t)(last - first + 1));
    else
        lua_pushliteral(L, "");
    return 1;
}

static void append_piece(lua_State *L, const char *text, size_t size, bool convert, int place)
{
    if (!convert || !push_parsed(L, text, size))
        lua_pushlstring(L, text, size);
    lua_rawseti(L, -2, place);
}

int call_split(lua_State *L)
{
    if (!lua_isstring(L, 1))
        return 0;
    size_t size, separator_size = 1;
    const char *text = arg_text(L, 1, &size), *end = text + size;
    bool by_count = lua_type(L, 2) == LUA_TNUMBER;
    const char *separator = ",";
    if (lua_type(L, 2) == LUA_TSTRING)
        separator = lua_tolstring(L, 2, &separator_size);
    bool convert = lua_isnoneornil(L, 3) || lua_toboolean(L, 3);
    size_t step = by_count ? (size_t)max_int(arg_int(L, 2), 1) : 1;
    int count = 0;
    lua_newtable(L);
    if (by_count || separator_size == 0) {
        for (size_t at = 0; at < size; at += step)
            append_piece(L, text + at, size - at < step ? size - at : step, convert, ++count);
        return 1;
    }
    for (const char *next; (next = memchr(text, *separator, (size_t)(end - text))); text = next + 1)
        append_piece(L, text, (size_t)(next - text), convert, ++count);
    append_piece(L, text, (size_t)(end - text), convert, ++count);
    return 1;
}
