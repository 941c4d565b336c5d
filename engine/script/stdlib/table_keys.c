#include "script/stdlib/table_keys.h"

#include <stdlib.h>
#include <string.h>

enum { RANK_LIST, RANK_NUMBER, RANK_BOOLEAN, RANK_STRING, RANK_OBJECT };
enum { KEYS_ON_STACK = 32 };

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static TableKey number_key_at(lua_State *L, int index)
{
    int is_whole;
    lua_Integer whole = lua_tointegerx(L, index, &is_whole);
    if (is_whole)
        return (TableKey){.rank = whole >= 1 ? RANK_LIST : RANK_NUMBER, .whole = whole};
    return (TableKey){.rank = RANK_NUMBER, .is_float = true, .number = lua_tonumber(L, index)};
}

TableKey table_key_at(lua_State *L, int index)
{
    switch (lua_type(L, index)) {
    case LUA_TNUMBER: return number_key_at(L, index);
    case LUA_TBOOLEAN: return (TableKey){.rank = RANK_BOOLEAN, .whole = lua_toboolean(L, index)};
    case LUA_TSTRING: {
        size_t size;
        const char *text = lua_tolstring(L, index, &size);
        return (TableKey){.rank = RANK_STRING, .size_or_birth = (uint32_t)size, .text = text};
    }
    default:
        /* Built-in functions have no age, but keep their order in the program. */
        return (TableKey){.rank = RANK_OBJECT,
                          .size_or_birth = script_object_birth(L, index),
                          .address = (uintptr_t)lua_topointer(L, index)};
    }
}

static double as_double(const TableKey *key)
{
    return key->is_float ? key->number : (double)key->whole;
}

int table_key_compare(const TableKey *a, const TableKey *b)
{
    if (a->rank != b->rank)
        return COMPARE(a->rank, b->rank);
    if (a->rank == RANK_STRING) {
        int order =
            memcmp(a->text, b->text,
                   a->size_or_birth < b->size_or_birth ? a->size_or_birth : b->size_or_birth);
        return order ? order : COMPARE(a->size_or_birth, b->size_or_birth);
    }
    if (a->rank == RANK_OBJECT)
        return a->size_or_birth != b->size_or_birth ? COMPARE(a->size_or_birth, b->size_or_birth)
                                                    : COMPARE(a->address, b->address);
    if (a->is_float || b->is_float)
        return COMPARE(as_double(a), as_double(b));
    return COMPARE(a->whole, b->whole);
}

typedef struct {
    TableKey key; /* This comes first, so that compare_sorted() can cast to it. */
    int slot;     /* where in the list the key itself is */
} SortedKey;

static int compare_sorted(const void *a, const void *b)
{
    return table_key_compare(a, b);
}

/* Moves the list on top of the stack into the order of `keys`, one cycle of moves at a time. */
static void permute(lua_State *L, SortedKey *keys, int count)
{
    for (int start = 1; start <= count; start++) {
        if (keys[start - 1].slot == start)
            continue;
        lua_rawgeti(L, -1, start);
        int to = start;
        for (int from; (from = keys[to - 1].slot) != start; to = from) {
            lua_rawgeti(L, -2, from);
            lua_rawseti(L, -3, to);
            keys[to - 1].slot = to;
        }
        lua_rawseti(L, -2, to);
        keys[to - 1].slot = to;
    }
}

int table_keys_push_sorted(lua_State *L, int table, lua_Integer done)
{
    int count = 0;
    lua_createtable(L, 8, 0);
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        if (!table_key_is_within(L, -1, done)) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, -3, ++count);
        }
    }
    SortedKey few[KEYS_ON_STACK];
    SortedKey *keys = count > KEYS_ON_STACK ? malloc((size_t)count * sizeof *keys) : few;
    if (!keys)
        return script_raise_no_host_memory(L);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, -1, i + 1);
        keys[i] = (SortedKey){table_key_at(L, -1), i + 1};
        lua_pop(L, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_sorted);
    permute(L, keys, count);
    if (keys != few)
        free(keys);
    return count;
}
