/* What the calls in this folder use to reach the machine and to convert their arguments. */
#ifndef KABE_BIND_H
#define KABE_BIND_H

#include <lauxlib.h>
#include <lua.h>

#include "base/message.h"
#include "script/context.h"

#define CALL(name, function, carts, parameters, results, summary, example)                         \
    int function(lua_State *L);
#define CALL_ELSEWHERE(name, carts, parameters, results, summary, example)
#define GROUP(title)
#include "script/api/calls.def"
#undef CALL
#undef CALL_ELSEWHERE
#undef GROUP

static inline Context *context_of(lua_State *L)
{
    return *(Context **)lua_getextraspace(L);
}

static inline Machine *machine_of(lua_State *L)
{
    return context_of(L)->machine;
}

/* Arguments. As on PICO-8, a numeric string counts as its number and anything else as 0. */

Fix arg_bits_slowly(lua_State *L, int index);
Fix arg_fix_slowly(lua_State *L, int index);

/* This is the fast path for a number that 16.16 holds exactly. It is also right for a string that
 * Lua converts to such a number, as PICO-8 would read the same value. */
static inline bool is_exact_fix(lua_State *L, int index, Fix *value)
{
    int is_number;
    double scaled = lua_tonumberx(L, index, &is_number) * FIX_ONE;
    if (!is_number || !(scaled >= -0x1p31 && scaled < 0x1p31))
        return false;
    *value = (Fix)scaled;
    return *value == scaled;
}

/* Reads a pattern of bits, such as an address or a mask. Out of range, it wraps. */
static inline Fix arg_bits(lua_State *L, int index)
{
    Fix value;
    return is_exact_fix(L, index, &value) ? value : arg_bits_slowly(L, index);
}

/* Reads a quantity, such as a position. Out of range, it wraps in a .p8 cart, whose compiler counts
 * on that, and saturates in a .lua cart. */
static inline Fix arg_fix(lua_State *L, int index)
{
    Fix value;
    return is_exact_fix(L, index, &value) ? value : arg_fix_slowly(L, index);
}

/* Reads a quantity and rounds it down. */
static inline int arg_int(lua_State *L, int index)
{
    return fix_to_int(arg_fix(L, index));
}

/* These give `otherwise` for an argument that is left out or nil. */
static inline int opt_int(lua_State *L, int index, int otherwise)
{
    return lua_isnoneornil(L, index) ? otherwise : arg_int(L, index);
}

/* Gives any value as tostr() writes it: P8SCII in a .p8 cart, UTF-8 in a .lua cart. The text takes
 * the argument's place on the stack; one that was left out gives "". */
const char *arg_text(lua_State *L, int index, size_t *size);

/* Whether the argument is a number or a numeric string. */
bool arg_is_number(lua_State *L, int index);

/* Results. Each returns 1, for `return push_fix(...)`. */

/* Whole values become Lua integers. */
static inline int push_fix(lua_State *L, Fix value)
{
    if (value & 0xffff)
        lua_pushnumber(L, fix_to_double(value));
    else
        lua_pushinteger(L, fix_to_int(value));
    return 1;
}

/* Wraps to 16 bits in a .p8 cart. */
static inline int push_int(lua_State *L, int64_t value)
{
    lua_pushinteger(L, context_of(L)->dialect == DIALECT_PICO8 ? (int16_t)value : value);
    return 1;
}

/* Control */

/* Frees a buffer that could not grow, and raises an error. Otherwise it does nothing. */
static inline void require_whole(lua_State *L, Buffer *buffer)
{
    if (!buffer->failed)
        return;
    buffer_free(buffer);
    luaL_error(L, "the computer has run out of memory");
}

/* `return scheduler_end_frame(...)` does what flip() does, and calls `resume` (or NULL) in the next
 * frame. */
int scheduler_end_frame(lua_State *L, lua_KContext context, lua_KFunction resume);
/* `return script_end_cart(...)` stops the cart for good, with KABE_ENDED or KABE_QUIT. */
int script_end_cart(lua_State *L, KabeStatus status);
/* Collects the garbage, unless this frame has done so very often, and gives the bytes in use. */
size_t script_collect_and_count(lua_State *L);
/* A long loop in C must call this now and then. It raises an error if the host wants the frame
 * stopped. */
void script_poll_overdue(lua_State *L);
/* Tells the author about the cart's current line, once a run for each format. `fix` may be "". */
PRINTF_LIKE(4, 5)
void script_notice_once(lua_State *L, KabeSeverity severity, const char *fix, const char *format,
                        ...);

#endif
