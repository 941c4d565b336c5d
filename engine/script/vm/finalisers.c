/* Lua runs __gc with hooks off, where no timeout could stop it. So Lua never learns that a table
 * has one. A stand-in, which lives just as long as the table, is finalised instead, and runs the
 * table's __gc on a thread of its own. */
#include "script/stdlib/key_index.h"

/* The registry keeps the stand-ins under this address, weakly keyed by their tables. Their
 * metatable is at index 1. */
static const char STAND_INS;

static int call_finaliser(lua_State *L)
{
    if (luaL_getmetafield(L, 1, "__gc") != LUA_TNIL) {
        lua_insert(L, 1);
        lua_call(L, 1, 0);
    }
    return 0;
}

static int finalise_stand_in(lua_State *L)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &STAND_INS);
    lua_getiuservalue(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_pushnil(L);
    lua_rawset(L, 2); /* The finaliser may set the metatable again, to be run once more. */
    script_of(L)->finalisers_run++;
    if (script_of(L)->status == KABE_RUNNING && !thread_call_aside(L, call_finaliser) &&
        script_of(L)->status == KABE_RUNNING)
        script_notice_once(L, KABE_WARNING, "", "a __gc function failed: %s",
                           lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1)
                                                          : "no reason given");
    return 0;
}

static void push_stand_ins(lua_State *L)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &STAND_INS) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    lua_newtable(L);
    script_make_weak(L, "k");
    lua_newtable(L);
    lua_pushcfunction(L, finalise_stand_in);
    lua_setfield(L, -2, "__gc");
    lua_rawseti(L, -2, 1);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &STAND_INS);
}

static void give_stand_in(lua_State *L, int table)
{
    push_stand_ins(L);
    int stand_ins = lua_gettop(L);
    lua_pushvalue(L, table);
    if (lua_rawget(L, stand_ins) != LUA_TNIL)
        return;
    lua_pushvalue(L, table);
    lua_newuserdatauv(L, 0, 1);
    lua_pushvalue(L, table);
    lua_setiuservalue(L, -2, 1);
    lua_rawgeti(L, stand_ins, 1);
    lua_setmetatable(L, -2);
    lua_rawset(L, stand_ins);
}

void finaliser_set_metatable(lua_State *L)
{
    int metatable = lua_gettop(L), table = metatable - 1, finaliser = metatable + 1;
    key_index_forget(L, table);
    lua_pushliteral(L, "__gc");
    if (!lua_istable(L, metatable) || lua_rawget(L, metatable) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_setmetatable(L, table);
        return;
    }
    lua_pushliteral(L, "__gc");
    lua_pushvalue(L, -1);
    lua_pushnil(L);
    lua_rawset(L, metatable);
    lua_pushvalue(L, metatable);
    lua_setmetatable(L, table);
    lua_pushvalue(L, finaliser);
    lua_rawset(L, metatable);
    give_stand_in(L, table);
    lua_settop(L, table);
}
