#include "script/stdlib/key_index.h"

#include <assert.h>

#include "script/stdlib/key_tree.h"

/* A table of at least SMALLEST_INDEXED keys gets an index when searches have passed over
 * FREE_KEYS keys, and FREE_SEARCHES times its own number of keys. */
enum { SMALLEST_INDEXED = 64, FREE_KEYS = 100000, FREE_SEARCHES = 8, INDEX_DUE = 1 << 30 };

/* The user values of an index. KEYS holds each node's key under the node's number. Its values are
 * weak, so that the index keeps no object alive; Lua never clears strings from a weak table. */
enum { INDEX_KEYS = 1, INDEX_HOOK, INDEX_VALUES = INDEX_HOOK };

enum { LUA_VALUE_SIZE = 16 };

typedef struct {
    KeyTree tree;
    uint32_t finalisers_run; /* when it was made */
    KeyNode nodes[];
} KeyIndex;

/* The addresses of these are keys of the registry. RECORDS holds, for each large table that has
 * been searched, either its index or the cost so far. */
static const char RECORDS, HIDDEN_METATABLE;

static int push_record(lua_State *L, int table)
{
    script_push_weak_registry_table(L, &RECORDS);
    lua_pushvalue(L, table);
    int type = lua_rawget(L, -2);
    lua_remove(L, -2);
    return type;
}

/* Pops the record. */
static void set_record(lua_State *L, int table)
{
    script_push_weak_registry_table(L, &RECORDS);
    lua_pushvalue(L, table);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

static void set_cost(lua_State *L, int table, lua_Integer cost)
{
    lua_pushinteger(L, cost);
    set_record(L, table);
}

/* The hook */

static bool has_hidden_metatable(lua_State *L, int table)
{
    if (!script_of(L)->has_key_indexes || !lua_getmetatable(L, table))
        return false;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &HIDDEN_METATABLE);
    bool is_hidden = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_hidden;
}

/* Of all values, only NaN differs from itself. */
static bool can_be_key(lua_State *L, int index)
{
    return !lua_isnil(L, index) && lua_rawequal(L, index, index);
}

int call_rawset(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checkany(L, 2);
    luaL_checkany(L, 3);
    lua_settop(L, 3);
    if (script_of(L)->has_key_indexes && can_be_key(L, 2) && !lua_isnil(L, 3))
        key_index_note(L, 1, 2);
    lua_rawset(L, 1);
    return 1;
}

/* It raises these errors itself, since Lua gives them a line only when Lua code caused them. */
static int on_new_key(lua_State *L)
{
    if (!can_be_key(L, 2))
        return luaL_error(L, "table index is %s", lua_isnil(L, 2) ? "nil" : "NaN");
    return call_rawset(L);
}

bool key_index_is_hook(lua_State *L, int index)
{
    return script_of(L)->has_key_indexes && lua_tocfunction(L, index) == on_new_key;
}

/* Pushes the __newindex of the table, or nil. */
static void push_newindex(lua_State *L, int table)
{
    if (luaL_getmetafield(L, table, "__newindex") == LUA_TNIL)
        lua_pushnil(L);
}

static void push_hidden_metatable(lua_State *L)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &HIDDEN_METATABLE) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &HIDDEN_METATABLE);
}

/* Each hook is a closure of its own, so that an index can tell when its hook was taken out of a
 * shared metatable and another was put in. */
static void give_hook(lua_State *L, int table)
{
    int metatable = lua_gettop(L) + 1;
    script_of(L)->has_key_indexes = true;
    if (!lua_getmetatable(L, table)) {
        push_hidden_metatable(L);
        lua_pushvalue(L, -1);
        lua_setmetatable(L, table);
    }
    lua_pushliteral(L, "__newindex");
    if (lua_rawget(L, metatable) == LUA_TNIL) {
        lua_pushliteral(L, "__newindex");
        key_index_note(L, metatable, lua_gettop(L));
        lua_pushnil(L);
        lua_pushcclosure(L, on_new_key, 1);
        lua_rawset(L, metatable);
    }
    lua_settop(L, metatable - 1);
}

static void drop_index(lua_State *L, int table, lua_Integer cost)
{
    set_cost(L, table, cost);
    if (has_hidden_metatable(L, table)) {
        lua_pushnil(L);
        lua_setmetatable(L, table);
    }
}

/* Making an index */

static uint32_t capacity_for(int keys)
{
    return (uint32_t)(keys + keys / 4 + SMALLEST_INDEXED);
}

static bool can_be_indexed(lua_State *L, int table, int keys)
{
    push_newindex(L, table);
    bool has_own_newindex = !lua_isnil(L, -1) && !key_index_is_hook(L, -1);
    lua_pop(L, 1);
    size_t bytes = capacity_for(keys) * (sizeof(KeyNode) + LUA_VALUE_SIZE);
    return !has_own_newindex && bytes < heap_room(script_of(L)->heap) / 4 * 3;
}

/* The index is on top of the stack. Returns false if it is full. */
static bool add_key(lua_State *L, int key)
{
    KeyIndex *index = lua_touserdata(L, -1);
    uint32_t node = key_tree_add(&index->tree, table_key_at(L, key));
    if (node) {
        lua_getiuservalue(L, -1, INDEX_KEYS);
        lua_pushvalue(L, key);
        lua_rawseti(L, -2, node);
        lua_pop(L, 1);
    }
    return node;
}

static KeyIndex *push_empty_index(lua_State *L, uint32_t capacity)
{
    KeyIndex *index =
        lua_newuserdatauv(L, sizeof *index + (capacity + 1) * sizeof(KeyNode), INDEX_VALUES);
    index->tree = (KeyTree){.nodes = index->nodes, .capacity = capacity};
    lua_createtable(L, (int)capacity, 0);
    script_make_weak(L, "v");
    lua_setiuservalue(L, -2, INDEX_KEYS);
    return index;
}

static int count_keys(lua_State *L, int table)
{
    int count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        count++;
    return count;
}

/* Any allocation may run a finaliser, which may change the table. So all of them come before the
 * keys are read, and the hook comes last of them. */
static void make_index(lua_State *L, int table)
{
    int top = lua_gettop(L), index = top + 1, key = top + 2;
    KeyIndex *made = push_empty_index(L, capacity_for(count_keys(L, table)));
    give_hook(L, table);
    made->finalisers_run = script_of(L)->finalisers_run;
    push_newindex(L, table);
    bool is_whole = key_index_is_hook(L, -1);
    lua_setiuservalue(L, index, INDEX_HOOK);
    for (lua_pushnil(L); is_whole && lua_next(L, table); lua_pop(L, 1)) {
        lua_copy(L, index, -1);
        is_whole = add_key(L, key);
    }
    lua_settop(L, index);
    if (is_whole)
        set_record(L, table);
    lua_settop(L, top);
}

void key_index_add_cost(lua_State *L, int table, int keys)
{
    if (keys < SMALLEST_INDEXED)
        return;
    push_record(L, table);
    lua_Integer cost = lua_tointeger(L, -1) + keys;
    lua_pop(L, 1);
    set_cost(L, table, cost);
    if (cost > FREE_KEYS + (lua_Integer)keys * FREE_SEARCHES && can_be_indexed(L, table, keys))
        make_index(L, table);
}

void key_index_clear_cost(lua_State *L, int table)
{
    if (push_record(L, table) == LUA_TNUMBER)
        set_cost(L, table, 0);
    lua_pop(L, 1);
}

/* Using an index */

/* A finaliser can bring back an object that has left the index but is still a weak key. */
static bool is_up_to_date(lua_State *L, int table, const KeyIndex *index)
{
    int top = lua_gettop(L);
    lua_getiuservalue(L, top, INDEX_HOOK);
    push_newindex(L, table);
    bool is_current =
        lua_rawequal(L, -1, -2) && (index->finalisers_run == script_of(L)->finalisers_run ||
                                    luaL_getmetafield(L, table, "__mode") == LUA_TNIL);
    lua_settop(L, top);
    return is_current;
}

static bool push_index(lua_State *L, int table)
{
    if (!script_of(L)->has_key_indexes)
        return false;
    if (push_record(L, table) == LUA_TUSERDATA)
        return true;
    lua_pop(L, 1);
    return false;
}

bool key_index_push(lua_State *L, int table)
{
    if (!push_index(L, table))
        return false;
    if (is_up_to_date(L, table, lua_touserdata(L, -1)))
        return true;
    lua_pop(L, 1);
    drop_index(L, table, INDEX_DUE);
    return false;
}

/* Pushes the first pair after the key among the nodes up to `newest`, and returns its node. Nodes
 * whose keys have left the table are removed on the way. At the end it pushes nil and returns 0. */
static uint32_t push_pair_after(lua_State *L, int table, int index, const TableKey *key,
                                uint32_t newest)
{
    KeyTree *tree = &((KeyIndex *)lua_touserdata(L, index))->tree;
    lua_getiuservalue(L, index, INDEX_KEYS);
    for (uint32_t node; (node = key_tree_after(tree, key)) != 0; key = &tree->nodes[node].key) {
        lua_rawgeti(L, -1, node);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) == LUA_TNIL)
            key_tree_remove(tree, node);
        else if (node <= newest && !key_index_is_hook(L, -1))
            return node;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 0;
}

bool key_index_push_pair_after_key(lua_State *L, int table, int index, int key)
{
    TableKey given = table_key_at(L, key);
    if (push_pair_after(L, table, index, lua_isnil(L, key) ? NULL : &given, UINT32_MAX))
        return true;
    if (lua_isnil(L, key))
        drop_index(L, table, 0); /* The table is empty, and the index holds its old strings. */
    return false;
}

/* A place has the newest node in its high half. Its low half is the last node, or before the first
 * step the length of the list part, with this bit set. */
#define IN_LIST_PART 0x80000000U

lua_Integer key_index_place_after_list(lua_State *L, int index, lua_Integer done)
{
    assert(done >= 0 && done < IN_LIST_PART);
    const KeyIndex *of_table = lua_touserdata(L, index);
    return (lua_Integer)of_table->tree.count << 32 | IN_LIST_PART | done;
}

bool key_index_push_pair_after_place(lua_State *L, int table, int index, lua_Integer *place)
{
    const KeyIndex *of_table = lua_touserdata(L, index);
    uint32_t newest = (uint32_t)(*place >> 32), last = (uint32_t)*place;
    lua_pushinteger(L, last & ~IN_LIST_PART);
    TableKey key = last & IN_LIST_PART ? table_key_at(L, -1) : of_table->nodes[last].key;
    last = push_pair_after(L, table, index, last == IN_LIST_PART ? NULL : &key, newest);
    *place = (lua_Integer)newest << 32 | last;
    return last;
}

/* Changes that the hook does not see */

/* A full index is dropped, and the next search makes a new one without the deleted keys. */
void key_index_note(lua_State *L, int table, int key)
{
    if (!push_index(L, table))
        return;
    if (!add_key(L, key))
        drop_index(L, table, INDEX_DUE);
    lua_pop(L, 1);
}

void key_index_note_range(lua_State *L, int table, lua_Integer first, lua_Integer last)
{
    /* It stops when the index is dropped, which bounds the work for a very long range. */
    for (lua_Integer key = first; key <= last && push_index(L, table); key++) {
        lua_pushinteger(L, key);
        key_index_note(L, table, lua_gettop(L));
        lua_pop(L, 2);
    }
}

void key_index_forget(lua_State *L, int table)
{
    if (push_index(L, table)) {
        lua_pop(L, 1);
        drop_index(L, table, 0);
    }
}

int call_getmetatable(lua_State *L)
{
    luaL_checkany(L, 1);
    if (has_hidden_metatable(L, 1) || !lua_getmetatable(L, 1))
        lua_pushnil(L);
    else
        luaL_getmetafield(L, 1, "__metatable");
    return 1;
}
