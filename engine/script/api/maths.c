#include <math.h>

#include "script/vm/state.h"

/* In a .lua cart these calls keep Lua's range and precision. */
static inline double arg_double(lua_State *L, int index)
{
    int is_number;
    double value = lua_tonumberx(L, index, &is_number), steps = value * FIX_ONE;
    if (!is_pico8(L) || (is_number && fabs(value) < 32768 && steps == (Fix)steps))
        return value;
    return fix_to_double(arg_fix_slowly(L, index));
}

static int push_double(lua_State *L, double value)
{
    lua_Integer whole;
    if (lua_numbertointeger(value, &whole) && (double)whole == value)
        lua_pushinteger(L, whole);
    else
        lua_pushnumber(L, value);
    return 1;
}

int call_flr(lua_State *L)
{
    if (is_pico8(L))
        return push_fix(L, fix_floor(arg_fix(L, 1)));
    return push_double(L, floor(lua_tonumber(L, 1)));
}

int call_ceil(lua_State *L)
{
    if (is_pico8(L))
        return push_fix(L, fix_floor(fix_add(arg_fix(L, 1), FIX_ONE - 1)));
    return push_double(L, ceil(lua_tonumber(L, 1)));
}

int call_abs(lua_State *L)
{
    if (is_pico8(L))
        return push_fix(L, fix_abs(arg_fix(L, 1)));
    return push_double(L, fabs(lua_tonumber(L, 1)));
}

int call_sqrt(lua_State *L)
{
    if (is_pico8(L))
        return push_fix(L, fix_sqrt(arg_fix(L, 1)));
    return push_double(L, sqrt(fmax(lua_tonumber(L, 1), 0)));
}

int call_sgn(lua_State *L)
{
    return push_double(L, arg_double(L, 1) < 0 ? -1 : 1);
}

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

static double greater(double a, double b)
{
    return a > b ? a : b;
}

int call_min(lua_State *L)
{
    return push_double(L, lesser(arg_double(L, 1), arg_double(L, 2)));
}

int call_max(lua_State *L)
{
    return push_double(L, greater(arg_double(L, 1), arg_double(L, 2)));
}

int call_mid(lua_State *L)
{
    double a = arg_double(L, 1), b = arg_double(L, 2), c = arg_double(L, 3);
    return push_double(L, greater(lesser(a, b), lesser(greater(a, b), c)));
}

int call_sin(lua_State *L)
{
    return push_fix(L, fix_sin(arg_bits(L, 1)));
}

int call_cos(lua_State *L)
{
    return push_fix(L, fix_cos(arg_bits(L, 1)));
}

int call_atan2(lua_State *L)
{
    double dx = arg_double(L, 1), dy = arg_double(L, 2);
    double reach = greater(fabs(dx), fabs(dy));
    double scale = reach > 32767 && !is_pico8(L) ? 32767 / reach : 1;
    return push_fix(L, fix_atan2(fix_from_double(dx * scale), fix_from_double(dy * scale)));
}

/* The generator's state is two words of memory, which carts peek and poke to save it. */
static uint32_t read_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void write_word(uint8_t *bytes, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

static uint32_t next_random(Machine *machine)
{
    uint8_t *state = machine->ram + MEM_RANDOM;
    uint32_t high = read_word(state), low = read_word(state + 4);
    high = (high << 16 | high >> 16) + low;
    write_word(state, high);
    write_word(state + 4, low + high);
    return high;
}

void random_seed(Machine *machine, Fix seed)
{
    uint32_t low = seed & FIX_MAX ? (uint32_t)(seed & FIX_MAX) : 0xdeadbeef;
    write_word(machine->ram + MEM_RANDOM, low ^ 0xbead29ba);
    write_word(machine->ram + MEM_RANDOM + 4, low);
    for (int i = 0; i < 32; i++)
        next_random(machine);
}

int call_srand(lua_State *L)
{
    random_seed(machine_of(L), arg_bits(L, 1));
    return 0;
}

static int random_item(lua_State *L)
{
    lua_Unsigned count = lua_rawlen(L, 1);
    if (count == 0)
        lua_pushnil(L);
    else
        lua_rawgeti(L, 1, (lua_Integer)((next_random(machine_of(L)) >> 8) % count) + 1);
    return 1;
}

int call_rnd(lua_State *L)
{
    forced_note_unseen_call(L);
    int type = lua_type(L, 1);
    if (type == LUA_TTABLE)
        return random_item(L);
    double limit = type == LUA_TNONE ? 1 : arg_double(L, 1);
    if (!is_pico8(L) && (limit < 0 || limit >= 32768))
        return push_double(L, limit * next_random(machine_of(L)) * 0x1p-32);
    uint32_t range = (uint32_t)fix_from_double(limit);
    return push_fix(L, range ? (Fix)(next_random(machine_of(L)) % range) : 0);
}

int call_band(lua_State *L)
{
    return push_fix(L, arg_bits(L, 1) & arg_bits(L, 2));
}

int call_bor(lua_State *L)
{
    return push_fix(L, arg_bits(L, 1) | arg_bits(L, 2));
}

int call_bxor(lua_State *L)
{
    return push_fix(L, arg_bits(L, 1) ^ arg_bits(L, 2));
}

int call_bnot(lua_State *L)
{
    return push_fix(L, ~arg_bits(L, 1));
}

int call_shl(lua_State *L)
{
    return push_fix(L, fix_shl(arg_bits(L, 1), arg_fix(L, 2)));
}

int call_shr(lua_State *L)
{
    return push_fix(L, fix_shr(arg_bits(L, 1), arg_fix(L, 2)));
}

int call_lshr(lua_State *L)
{
    return push_fix(L, fix_lshr(arg_bits(L, 1), arg_fix(L, 2)));
}

int call_rotl(lua_State *L)
{
    return push_fix(L, fix_rotl(arg_bits(L, 1), arg_fix(L, 2)));
}

int call_rotr(lua_State *L)
{
    return push_fix(L, fix_rotr(arg_bits(L, 1), arg_fix(L, 2)));
}
