/* PICO-8's operators as functions, for where the compiler has no cheaper exact form. */
#include <string.h>

#include "script/vm/kept_globals.h"
#include "script/vm/state.h"

static int finish_metamethod(lua_State *L, int outcome, lua_KContext context)
{
    (void)L, (void)outcome, (void)context;
    return 1;
}

static bool push_metamethod(lua_State *L, int index, const char *event)
{
    return lua_istable(L, index) && luaL_getmetafield(L, index, event) != LUA_TNIL;
}

/* The wording is Lua's, with the side in place of a name: the line tells which operation. */
static int bad_operand(lua_State *L, const char *action, int index, int position)
{
    return luaL_error(L, "attempt to %s a %s value (operand %d)", action, luaL_typename(L, index),
                      position);
}

static int apply_slowly(lua_State *L, Fix (*operation)(Fix, Fix), const char *event)
{
    lua_settop(L, 2);
    if (arg_is_number(L, 1) && arg_is_number(L, 2))
        return push_fix(L, operation(arg_bits(L, 1), arg_bits(L, 2)));
    if (!push_metamethod(L, 1, event) && !push_metamethod(L, 2, event)) {
        int culprit = arg_is_number(L, 1) ? 2 : 1;
        return bad_operand(L, "perform arithmetic on", culprit, culprit);
    }
    lua_insert(L, 1);
    lua_callk(L, 2, 1, 0, finish_metamethod);
    return 1;
}

static Fix fix_not(Fix a, Fix same)
{
    return ~(a & same);
}

#define OPERATORS(X)                                                                               \
    X(add, fix_add, "__add")                                                                       \
    X(sub, fix_sub, "__sub")                                                                       \
    X(mul, fix_mul, "__mul")                                                                       \
    X(div, fix_div, "__div")                                                                       \
    X(idiv, fix_floor_div, "__idiv")                                                               \
    X(mod, fix_mod, "__mod")                                                                       \
    X(pow, fix_pow, "__pow")                                                                       \
    X(band, fix_and, "__and")                                                                      \
    X(bor, fix_or, "__or")                                                                         \
    X(bxor, fix_xor, "__xor")                                                                      \
    X(bnot, fix_not, "__not")                                                                      \
    X(shl, fix_shl, "__shl")                                                                       \
    X(shr, fix_shr, "__shr")                                                                       \
    X(lshr, fix_lshr, "__lshr")                                                                    \
    X(rotl, fix_rotl, "__rotl")                                                                    \
    X(rotr, fix_rotr, "__rotr")

#define DEFINE_OPERATOR(name, operation, event)                                                    \
    static int operator_##name(lua_State *L)                                                       \
    {                                                                                              \
        Fix a, b;                                                                                  \
        return is_exact_fix(L, 1, &a) && is_exact_fix(L, 2, &b)                                    \
                   ? push_fix(L, operation(a, b))                                                  \
                   : apply_slowly(L, operation, event);                                            \
    }
OPERATORS(DEFINE_OPERATOR)

static int operator_complement(lua_State *L)
{
    lua_pushvalue(L, 1);
    return operator_bnot(L);
}

/* Brings a number into range, and leaves alone what a metamethod may have returned. */
static int operator_wrap(lua_State *L)
{
    double value = lua_tonumberx(L, 1, NULL);
    if ((value >= -32768 && value < 32768) || lua_type(L, 1) != LUA_TNUMBER)
        return 1;
    return push_fix(L, fix_from_double(value));
}

/* Takes a result and its two operands. If they are numbers it is at or past an end of the range, so
 * it is worked out again. Anything else came from a metamethod, and is returned. */
static int redo(lua_State *L, Fix (*operation)(Fix, Fix))
{
    if (lua_type(L, 1) == LUA_TNUMBER && !lua_istable(L, 2) && !lua_istable(L, 3))
        return push_fix(L, operation(arg_bits(L, 2), arg_bits(L, 3)));
    lua_settop(L, 1);
    return 1;
}

static int operator_remul(lua_State *L)
{
    return redo(L, fix_mul);
}

static int operator_rediv(lua_State *L)
{
    return redo(L, fix_div);
}

/* Lua refuses a step of 0. PICO-8 takes it as going down, and never arriving. */
static int operator_step(lua_State *L)
{
    if (!arg_is_number(L, 1))
        return luaL_error(L, "'for' step must be a number");
    Fix step = arg_bits(L, 1);
    if (step)
        return push_fix(L, step);
    lua_pushnumber(L, -0x1p-1000);
    return 1;
}

/* Returns its two arguments the other way round. */
static int operator_swap(lua_State *L)
{
    lua_insert(L, 1);
    return 2;
}

static int finish_link(lua_State *L, int outcome, lua_KContext context)
{
    (void)outcome, (void)context;
    lua_replace(L, lua_upvalueindex(1));
    lua_pushvalue(L, lua_upvalueindex(2));
    return 1;
}

/* Applies an operator and its right operand to the value so far, and returns itself. With no
 * arguments it returns that value. Its upvalues are the value and itself. */
static int apply_link(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    if (lua_gettop(L) == 1)
        return 1;
    lua_insert(L, 2);
    lua_callk(L, 2, 1, 0, finish_link);
    return finish_link(L, LUA_OK, 0);
}

/* Starts a long chain of operators: chain(a)(mul, b)(add, c)() is a*b+c. */
static int operator_chain(lua_State *L)
{
    lua_settop(L, 2);
    lua_pushcclosure(L, apply_link, 2);
    lua_pushvalue(L, 1);
    lua_setupvalue(L, 1, 2);
    return 1;
}

/* Joins the top two values. A metamethod is called from here, because in Debian's Lua 5.4.4
 * lua_concat() loses the top of the stack if the metamethod makes it grow. */
static void join_last_two(lua_State *L)
{
    int right = lua_gettop(L), left = right - 1;
    if (lua_isstring(L, left) && lua_isstring(L, right)) {
        size_t size;
        arg_text(L, left, &size);
        arg_text(L, right, &size);
        lua_concat(L, 2);
    } else if (push_metamethod(L, left, "__concat") || push_metamethod(L, right, "__concat")) {
        lua_insert(L, left);
        lua_call(L, 2, 1);
    } else {
        int culprit = lua_isstring(L, left) ? right : left;
        bad_operand(L, "concatenate", culprit, culprit);
    }
}

/* A whole chain of `..`, with numbers written PICO-8's way. */
static int operator_join(lua_State *L)
{
    int count = lua_gettop(L);
    bool has_numbers = false;
    for (int i = 1; i <= count; i++) {
        int type = lua_type(L, i);
        if (type != LUA_TSTRING && type != LUA_TNUMBER) {
            while (lua_gettop(L) > 1)
                join_last_two(L);
            return 1;
        }
        has_numbers |= type == LUA_TNUMBER;
    }
    for (int i = 1; has_numbers && i <= count; i++) {
        size_t size;
        arg_text(L, i, &size);
    }
    lua_concat(L, count);
    return 1;
}

void operators_push(lua_State *L)
{
#define LIST_OPERATOR(name, operation, event) {#name, operator_##name},
    static const luaL_Reg operators[] = {
        OPERATORS(LIST_OPERATOR){"complement", operator_complement},
        {"wrap", operator_wrap},
        {"step", operator_step},
        {"join", operator_join},
        {"remul", operator_remul},
        {"rediv", operator_rediv},
        {"swap", operator_swap},
        {"chain", operator_chain},
        {"keep", kept_globals_register},
        {"unpack", call_unpack},
        {"peek", call_peek},
        {"peek2", call_peek2},
        {"peek4", call_peek4},
        {NULL, NULL},
    };
    static const luaL_Reg walkers[] = {
        {"keys", key_order_walk}, {"more", key_order_walk_more}, {NULL, NULL}};
    luaL_newlib(L, operators);
    lua_newtable(L);
    luaL_setfuncs(L, walkers, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, "skip_holes");
    lua_setfield(L, -2, "skip");
}

/* A numeric string stands for its number in Lua's plain operation, since the compiled code round
 * it does the rounding and wrapping. Upvalues: the operation and its event. */
static int string_arithmetic(lua_State *L)
{
    for (int i = 1; i <= 2 && !lua_istable(L, 2); i++) {
        if (lua_type(L, i) == LUA_TSTRING && arg_is_number(L, i)) {
            push_fix(L, arg_bits(L, i));
            lua_replace(L, i);
        }
    }
    if (lua_type(L, 1) == LUA_TNUMBER && lua_type(L, 2) == LUA_TNUMBER) {
        lua_arith(L, (int)lua_tointeger(L, lua_upvalueindex(1)));
        return 1;
    }
    if (!push_metamethod(L, 2, lua_tostring(L, lua_upvalueindex(2))))
        return luaL_error(L, "attempt to perform arithmetic on a %s value",
                          luaL_typename(L, arg_is_number(L, 1) ? 2 : 1));
    lua_insert(L, 1);
    lua_call(L, 2, 1);
    return 1;
}

/* text[n] is its nth character, counting from the end if n is negative. */
static int string_index(lua_State *L)
{
    size_t size;
    const char *text = lua_tolstring(L, 1, &size);
    if (!text || lua_type(L, 2) != LUA_TNUMBER)
        return 0;
    ptrdiff_t place = arg_int(L, 2);
    place += place < 0 ? (ptrdiff_t)size : -1;
    if (place < 0 || (size_t)place >= size)
        return 0;
    lua_pushlstring(L, text + place, 1);
    return 1;
}

static int finish_negated(lua_State *L, int outcome, lua_KContext context)
{
    (void)outcome, (void)context;
    lua_pushboolean(L, !lua_toboolean(L, -1));
    return 1;
}

/* The __le of numbers, which Lua calls only if the other side is not one. Compiled code tests a
 * result with 32768<=result, and this makes that true, not an error, for whatever a metamethod
 * returns. No number of the cart's is 32768, so its own comparisons go as in Lua. */
static int number_at_most(lua_State *L)
{
    if (lua_tonumber(L, 1) == 32768 && lua_type(L, 1) == LUA_TNUMBER) {
        lua_pushboolean(L, true);
        return 1;
    }
    if (push_metamethod(L, 2, "__le")) {
        lua_insert(L, 1);
        lua_callk(L, 2, 1, 0, finish_metamethod);
        return 1;
    }
    if (!push_metamethod(L, 2, "__lt") && !push_metamethod(L, 1, "__lt"))
        return luaL_error(L, "attempt to compare %s with %s", luaL_typename(L, 1),
                          luaL_typename(L, 2));
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 1);
    lua_callk(L, 2, 1, 0, finish_negated);
    return finish_negated(L, LUA_OK, 0);
}

/* This getmetatable() hides the metatables of numbers and strings, which PICO-8 does not have. */
static int get_metatable_of_table(lua_State *L)
{
    if (lua_istable(L, 1))
        return call_getmetatable(L);
    lua_pushnil(L);
    return 1;
}

void operators_open_numbers(lua_State *L)
{
    lua_pushinteger(L, 0);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, number_at_most);
    lua_setfield(L, -2, "__le");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
    lua_register(L, "getmetatable", get_metatable_of_table);
}

void operators_open_strings(lua_State *L)
{
    static const struct {
        const char *event;
        int operation;
    } events[] = {
        {"__add", LUA_OPADD}, {"__sub", LUA_OPSUB},   {"__mul", LUA_OPMUL}, {"__div", LUA_OPDIV},
        {"__mod", LUA_OPMOD}, {"__idiv", LUA_OPIDIV}, {"__unm", LUA_OPUNM},
    };
    lua_pushliteral(L, "");
    lua_createtable(L, 0, COUNT_OF(events) + 2);
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        lua_pushinteger(L, events[i].operation);
        lua_pushstring(L, events[i].event);
        lua_pushcclosure(L, string_arithmetic, 2);
        lua_setfield(L, -2, events[i].event);
    }
    lua_pushcfunction(L, string_index);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}
