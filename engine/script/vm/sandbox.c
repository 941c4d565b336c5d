/* A cart's globals: the table of calls, the glyph constants, and an allow-list from Lua. */
#include <lualib.h>
#include <string.h>

#include "base/charset.h"
#include "lang/diagnose/tree_search.h"
#include "script/vm/state.h"

enum { FOR_PICO8 = 1 << DIALECT_PICO8, FOR_LUA = 1 << DIALECT_LUA, FOR_BOTH = FOR_PICO8 | FOR_LUA };

static const struct {
    const char *name;
    lua_CFunction function;
    int carts;
} calls[] = {
#define CALL(name, function, carts, parameters, results, summary, example) {#name, function, carts},
#define CALL_ELSEWHERE(name, carts, parameters, results, summary, example) {#name, NULL, carts},
#define GROUP(title)
#include "script/api/calls.def"
};

static void open_glyphs(lua_State *L)
{
    for (int glyph = FIRST_GLYPH; glyph <= LAST_GLYPH; glyph++) {
        push_fix(L, glyph_value(glyph));
        lua_setglobal(L, (const char[]){(char)glyph, '\0'});
    }
}

/* Lua's base library is opened aside, and a call with no function of its own is taken from it. */
static void open_calls(lua_State *L)
{
    luaopen_base(L);
    lua_createtable(L, 0, 2 * COUNT_OF(calls));
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        if (!(calls[i].carts & 1 << context_of(L)->dialect) || calls[i].function == call_breakpoint)
            continue;
        if (calls[i].function)
            lua_pushcfunction(L, calls[i].function);
        else
            lua_getfield(L, -2, calls[i].name);
        lua_setfield(L, -2, calls[i].name);
    }
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_setfield(L, LUA_REGISTRYINDEX, "base");
}

/* A new state's globals are still empty. */
static void probe_tables(lua_State *L)
{
    lua_pushboolean(L, true);
    lua_setfield(L, LUA_REGISTRYINDEX, "base");
    lua_pushglobaltable(L);
    script_of(L)->hash_part = hash_part_probe(script_of(L)->heap, lua_topointer(L, -1),
                                              lua_topointer(L, LUA_REGISTRYINDEX));
    lua_pop(L, 1);
}

void sandbox_open(lua_State *L, uint32_t seed)
{
    probe_tables(L);
    open_calls(L);
    script_load_runtime(L, "lists.lua");
    lua_call(L, 0, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, "skip_holes");
    random_seed(machine_of(L), (Fix)(seed << 16 | seed >> 16)); /* as srand(seed) would */
    if (is_pico8(L)) {
        open_glyphs(L);
        operators_open_strings(L);
        operators_open_numbers(L);
    } else {
        stdlib_open(L, seed);
    }
}

static bool is_call_of(const Node *node, void *variable)
{
    return node->kind == N_CALL && node->callee->kind == N_NAME &&
           node->callee->variable == variable;
}

bool sandbox_is_breakpoint_called(const Tree *tree)
{
    Variable *global = tree_global_named(tree, "breakpoint");
    return global && !global->assigned && tree_find(tree->main, is_call_of, global);
}

void sandbox_offer_breakpoint(lua_State *L)
{
    lua_pushglobaltable(L);
    lua_pushliteral(L, "breakpoint");
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pushliteral(L, "breakpoint");
        lua_pushcfunction(L, call_breakpoint);
        lua_rawset(L, -4);
    }
    lua_pop(L, 2);
}

/* Release 0.1.0 lacked these, so a cart may count on such a name starting as nil. */
static const char *const later_calls[] = {"ballhit",  "ballmove", "boxhits",  "boxlook",
                                          "boxshoot", "boxshove", "mapboxes", "mapobjects",
                                          "wallnew",  "wallpath"};

uint32_t sandbox_find_taken_calls(const Tree *tree)
{
    uint32_t taken = 0;
    for (size_t i = 0; i < COUNT_OF(later_calls); i++)
        taken |= (uint32_t)tree_takes_global(tree, later_calls[i]) << i;
    return taken;
}

static lua_CFunction function_of_call(const char *name)
{
    size_t i = 0;
    while (strcmp(calls[i].name, name) != 0)
        i++;
    return calls[i].function;
}

void sandbox_withdraw_calls(lua_State *L, uint32_t taken)
{
    lua_pushglobaltable(L);
    for (int i = 0; taken >> i; i++, lua_pop(L, 1)) {
        lua_pushstring(L, later_calls[i]);
        lua_rawget(L, -2);
        if (taken >> i & 1 && lua_tocfunction(L, -1) == function_of_call(later_calls[i])) {
            lua_pushstring(L, later_calls[i]);
            lua_pushnil(L);
            lua_rawset(L, -4);
        }
    }
    lua_pop(L, 1);
}
