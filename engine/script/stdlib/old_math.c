/* The math functions that Lua 5.3 deprecated and that libraries still call. Whether a build of Lua
 * 5.4 has them is a choice of whoever built it, so Kabe has its own. */
#include <limits.h>
#include <math.h>

#include "script/stdlib/library.h"

static int push_float(lua_State *L, double value)
{
    lua_pushnumber(L, value);
    return 1;
}

static int math_cosh(lua_State *L)
{
    return push_float(L, cosh(luaL_checknumber(L, 1)));
}

static int math_sinh(lua_State *L)
{
    return push_float(L, sinh(luaL_checknumber(L, 1)));
}

static int math_tanh(lua_State *L)
{
    return push_float(L, tanh(luaL_checknumber(L, 1)));
}

static int math_log10(lua_State *L)
{
    return push_float(L, log10(luaL_checknumber(L, 1)));
}

static int math_pow(lua_State *L)
{
    double base = luaL_checknumber(L, 1);
    return push_float(L, pow(base, luaL_checknumber(L, 2)));
}

static int math_atan2(lua_State *L)
{
    double y = luaL_checknumber(L, 1);
    return push_float(L, atan2(y, luaL_optnumber(L, 2, 1)));
}

static int math_frexp(lua_State *L)
{
    int exponent;
    lua_pushnumber(L, frexp(luaL_checknumber(L, 1), &exponent));
    lua_pushinteger(L, exponent);
    return 2;
}

static int math_ldexp(lua_State *L)
{
    double fraction = luaL_checknumber(L, 1);
    lua_Integer exponent = luaL_checkinteger(L, 2);
    exponent = exponent < INT_MIN ? INT_MIN : exponent;
    return push_float(L, ldexp(fraction, exponent > INT_MAX ? INT_MAX : (int)exponent));
}

void stdlib_add_old_math(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"atan2", math_atan2}, {"cosh", math_cosh},   {"frexp", math_frexp},
        {"ldexp", math_ldexp}, {"log10", math_log10}, {"pow", math_pow},
        {"sinh", math_sinh},   {"tanh", math_tanh},   {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
