#include "machine/surface.h"
#include "script/api/draw_args.h"

enum { MOST_PEEKS = 32767 };

static inline unsigned arg_address(lua_State *L, int index)
{
    int is_whole;
    lua_Integer whole = lua_tointegerx(L, index, &is_whole);
    return is_whole ? (uint16_t)whole : (uint32_t)arg_bits(L, index) >> 16;
}

/* A number of 1 or 2 bytes is whole; one of 4 has its fraction too. */
static inline int fraction_bits(int size)
{
    return size == 4 ? 0 : 16;
}

static inline int push_peek(lua_State *L, unsigned address, int size)
{
    return push_fix(L, (Fix)(ram_read(machine_of(L), address, size) << fraction_bits(size)));
}

SPECIALISED int peek_numbers(lua_State *L, int size)
{
    forced_note_unseen_call(L);
    unsigned address = arg_address(L, 1);
    if (!is_given(L, 2, lua_gettop(L)))
        return push_peek(L, address, size);
    int count = clamp_int(arg_int_fast(L, 2), 0, MOST_PEEKS);
    luaL_checkstack(L, count, "too many values to peek");
    for (int i = 0; i < count; i++)
        push_peek(L, address + i * size, size);
    return count;
}

SPECIALISED int poke_numbers(lua_State *L, int size, lua_CFunction call)
{
    unsigned address = arg_address(L, 1);
    int last = max_int(lua_gettop(L), 2);
    if (forced_before_writing(L, address, (last - 1) * size))
        return forced_frames_retry(L, call);
    for (int i = 2; i <= last; i++, address += size)
        ram_write(machine_of(L), address, (uint32_t)arg_bits(L, i) >> fraction_bits(size), size);
    return 0;
}

int call_peek(lua_State *L)
{
    return peek_numbers(L, 1);
}

int call_peek2(lua_State *L)
{
    return peek_numbers(L, 2);
}

int call_peek4(lua_State *L)
{
    return peek_numbers(L, 4);
}

int call_poke(lua_State *L)
{
    return poke_numbers(L, 1, call_poke);
}

int call_poke2(lua_State *L)
{
    return poke_numbers(L, 2, call_poke2);
}

int call_poke4(lua_State *L)
{
    return poke_numbers(L, 4, call_poke4);
}

/* A .lua cart can name a length that 16.16 cannot, such as all of upper memory. */
static int arg_length(lua_State *L, int index)
{
    double length = context_of(L)->dialect == DIALECT_PICO8 ? 0 : lua_tonumber(L, index);
    return length >= MEM_SIZE   ? MEM_SIZE
           : length > INT16_MAX ? (int)length
                                : arg_int_fast(L, index);
}

int call_memcpy(lua_State *L)
{
    unsigned to = arg_address(L, 1);
    int length = arg_length(L, 3);
    if (forced_before_writing(L, to, length))
        return forced_frames_retry(L, call_memcpy);
    ram_copy(machine_of(L), to, arg_address(L, 2), length);
    return 0;
}

int call_memset(lua_State *L)
{
    unsigned to = arg_address(L, 1);
    int length = arg_length(L, 3);
    if (forced_before_writing(L, to, length))
        return forced_frames_retry(L, call_memset);
    ram_fill(machine_of(L), to, fix_to_int(arg_bits(L, 2)), length);
    return 0;
}
