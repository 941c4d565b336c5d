/* A table's keys, kept in order from one call of next() to another.
 *
 * Lua tells nobody when a table gains a key, so an indexed table gets a __newindex that does: in a
 * hidden metatable, or in its own metatable if it has one. Whatever gives one of the cart's tables
 * a key by a raw call must therefore call key_index_note() as well. Deleted keys need no notice. */
#ifndef KABE_KEY_INDEX_H
#define KABE_KEY_INDEX_H

#include "script/vm/state.h"

/* Says that so many keys were searched or sorted. When that has cost enough, the table gets an
 * index, unless it has a __newindex of its own or memory is short. */
void key_index_add_cost(lua_State *L, int table, int keys);
/* Says that the searches so far were in proportion to the work that the cart did. */
void key_index_clear_cost(lua_State *L, int table);

/* Pushes the table's index, or pushes nothing and returns false. */
bool key_index_push(lua_State *L, int table);
/* Pushes the key that follows the one at `key`, which may be nil, and its value. At the end it
 * pushes nil and returns false. */
bool key_index_push_pair_after_key(lua_State *L, int table, int index, int key);
/* The same for pairs(), which must not meet keys that are added on the way. A place remembers the
 * last key and how many keys the index had when the walk began, after the keys 1 to `done`. */
lua_Integer key_index_place_after_list(lua_State *L, int index, lua_Integer done);
bool key_index_push_pair_after_place(lua_State *L, int table, int index, lua_Integer *place);

/* Says that the table may have gained the key at this index, or some of these whole numbers. */
void key_index_note(lua_State *L, int table, int key);
void key_index_note_range(lua_State *L, int table, lua_Integer first, lua_Integer last);
/* For a table whose metatable is about to change. */
void key_index_forget(lua_State *L, int table);
/* Whether the value is the __newindex that an index needs, which walks leave out. */
bool key_index_is_hook(lua_State *L, int index);

#endif
