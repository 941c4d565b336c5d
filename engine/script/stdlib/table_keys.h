/* The order of a table's keys, which is the same in every run: whole numbers from 1 up, then the
 * other numbers, booleans, strings, and objects by age. It does not depend on what else the table
 * holds, so deleting keys during a walk cannot change it. */
#ifndef KABE_TABLE_KEYS_H
#define KABE_TABLE_KEYS_H

#include "script/vm/state.h"

/* What decides a key's place in the order. It points into a string, which must stay alive. */
typedef struct {
    uint8_t rank;
    bool is_float;
    uint32_t size_or_birth;
    union {
        lua_Integer whole;
        double number;
        const char *text;
        uintptr_t address;
    };
} TableKey;

TableKey table_key_at(lua_State *L, int index);
/* Negative if `a` comes first, positive if `b` does, and 0 for the same key. */
int table_key_compare(const TableKey *a, const TableKey *b);

/* Whether the value at the index is a whole number from 1 to `last`. */
static inline bool table_key_is_within(lua_State *L, int index, lua_Integer last)
{
    return lua_isinteger(L, index) &&
           (lua_Unsigned)lua_tointeger(L, index) - 1 < (lua_Unsigned)last;
}

/* Pushes the table's keys in order, as a list, leaving out 1 to `done`. Returns its length. */
int table_keys_push_sorted(lua_State *L, int table, lua_Integer done);

#endif
