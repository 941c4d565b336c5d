#include "script/debug/scope.h"

#include <string.h>

#include "base/text.h"
#include "script/errors/call_frame.h"
#include "script/vm/kept_globals.h"

enum { FUNCTIONS_SEARCHED = 2000, LEVELS_SEARCHED = 64, MOST_LEVELS = 1000 };

/* Calls */

static bool find_on_thread(lua_State *thread, int first, int *left, CallScope *scope)
{
    *scope = (CallScope){.thread = thread, .level = first};
    for (; scope->level < MOST_LEVELS && lua_getstack(thread, scope->level, &scope->call);
         scope->level++) {
        lua_getinfo(thread, "Sl", &scope->call);
        if (site_of_call(script_of(thread), &scope->call).chunk && (*left)-- == 0)
            return lua_checkstack(thread, 2);
    }
    return false;
}

CallScope scope_at(Script *script, int level)
{
    CallScope scope;
    int count = script_resumed_count(script);
    for (int i = count - 1; level >= 0 && i >= 0; i--)
        if (find_on_thread(script->resumed[i], i == count - 1 && script->is_returning, &level,
                           &scope))
            return scope;
    bool is_found =
        count == 0 && level >= 0 && script->cart && find_on_thread(script->cart, 0, &level, &scope);
    return is_found ? scope : (CallScope){0};
}

int scope_depth_of(lua_State *thread)
{
    lua_Debug call;
    int low = 0, high = 4;
    for (; lua_getstack(thread, high, &call); high *= 2)
        low = high;
    while (low < high) {
        int middle = (low + high) / 2;
        if (lua_getstack(thread, middle, &call))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Names */

static bool is_named(const char *compiled, const char *name)
{
    if (text_starts_with(compiled, LANG_HEX_NAME_PREFIX))
        return strcmp(call_frame_authors_name(compiled).text, name) == 0;
    return strcmp(compiled, name) == 0;
}

/* Adds the function on top of the stack to the list at `list`, unless it is there. Pops it. */
static void add_function(lua_State *L, int list)
{
    lua_pushvalue(L, -1);
    bool is_new = lua_rawget(L, list) == LUA_TNIL && lua_isfunction(L, -2);
    lua_pop(L, 1);
    if (is_new) {
        lua_pushvalue(L, -1);
        lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
        lua_pushboolean(L, true);
        lua_rawset(L, list);
    } else {
        lua_pop(L, 1);
    }
}

static bool is_cart_function(lua_State *L)
{
    lua_Debug about;
    lua_pushvalue(L, -1);
    lua_getinfo(L, ">S", &about);
    about.currentline = about.linedefined;
    return site_of_call(script_of(L), &about).chunk != NULL;
}

int scope_find_kept_local(lua_State *L, bool (*test)(lua_State *L, int upvalue, void *user),
                          void *user)
{
    lua_newtable(L);
    int list = lua_gettop(L);
    kept_globals_push_holder(L);
    add_function(L, list);
    lua_pushglobaltable(L);
    for (lua_pushnil(L); lua_next(L, -2);)
        add_function(L, list);
    for (int i = 1; i <= FUNCTIONS_SEARCHED && lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        for (int n = 1; is_cart_function(L) && lua_getupvalue(L, -1, n); n++) {
            add_function(L, list);
            if (test(L, n, user))
                return n;
        }
        lua_pop(L, 1);
    }
    return 0;
}

static bool is_upvalue_named(lua_State *L, int upvalue, void *name)
{
    bool matches = is_named(lua_getupvalue(L, -1, upvalue), name);
    lua_pop(L, 1);
    return matches;
}

static bool bind_local(lua_State *L, const CallScope *scope, const char *name,
                       ScopeBinding *binding)
{
    *binding = (ScopeBinding){BOUND_LOCAL, *scope, 0};
    const char *found;
    for (int n = 1; (found = lua_getlocal(scope->thread, &scope->call, n)); n++) {
        binding->index = is_named(found, name) ? n : binding->index;
        lua_pop(scope->thread, 1);
    }
    if (binding->index)
        lua_pushnil(L);
    return binding->index;
}

/* Looks in the function on top of the stack, and pops it if it has no such upvalue. */
static bool bind_upvalue_of(lua_State *L, const char *name, ScopeBinding *binding)
{
    const char *found;
    for (int n = 1; (found = lua_getupvalue(L, -1, n)); n++) {
        lua_pop(L, 1);
        if (is_named(found, name)) {
            *binding = (ScopeBinding){.kind = BOUND_UPVALUE, .index = n};
            return true;
        }
    }
    lua_pop(L, 1);
    return false;
}

static bool bind_upvalue(lua_State *L, const CallScope *scope, const char *name,
                         ScopeBinding *binding)
{
    lua_Debug call = scope->call;
    lua_getinfo(scope->thread, "f", &call);
    lua_xmove(scope->thread, L, 1);
    return bind_upvalue_of(L, name, binding);
}

static bool bind_in_call(lua_State *L, const CallScope *scope, const char *name,
                         ScopeBinding *binding)
{
    return scope->thread &&
           (bind_local(L, scope, name, binding) || bind_upvalue(L, scope, name, binding));
}

/* A call with an _ENV of its own looks there for its globals. */
static void push_globals(lua_State *L, const CallScope *scope)
{
    ScopeBinding binding;
    if (bind_in_call(L, scope, "_ENV", &binding)) {
        scope_push_bound(L, &binding);
        lua_remove(L, -2);
    } else {
        lua_pushglobaltable(L);
    }
}

static bool is_carts_global(lua_State *L, const CallScope *scope, const char *name)
{
    push_globals(L, scope);
    lua_pushstring(L, name);
    bool is_carts = call_frame_peek_field(L) > LUA_TNIL && !lua_iscfunction(L, -1);
    lua_pop(L, 1);
    return is_carts;
}

/* A name that the call cannot see may be a local of the code that called it. */
static bool bind_in_callers(lua_State *L, CallScope scope, const char *name, ScopeBinding *binding)
{
    for (int i = 0, left = 0; scope.thread && i < LEVELS_SEARCHED; i++, left = 0) {
        if (!find_on_thread(scope.thread, scope.level + 1, &left, &scope))
            return false;
        if (bind_local(L, &scope, name, binding))
            return true;
    }
    return false;
}

static bool bind_top_level_local(lua_State *L, const char *name, ScopeBinding *binding)
{
    int result = lua_gettop(L) + 1;
    *binding = (ScopeBinding){.kind = BOUND_UPVALUE,
                              .index = scope_find_kept_local(L, is_upvalue_named, (void *)name)};
    lua_copy(L, -1, result);
    lua_settop(L, result - !binding->index);
    return binding->index;
}

bool scope_bind(lua_State *L, const CallScope *scope, const char *name, bool quickly,
                ScopeBinding *binding)
{
    if (bind_in_call(L, scope, name, binding))
        return true;
    kept_globals_push_holder(L);
    if (bind_upvalue_of(L, name, binding))
        return true;
    bool is_global = scope->thread && is_carts_global(L, scope, name);
    if (!is_global && !quickly &&
        (bind_in_callers(L, *scope, name, binding) || bind_top_level_local(L, name, binding)))
        return true;
    *binding = (ScopeBinding){.kind = BOUND_FIELD};
    push_globals(L, scope);
    return is_global || !quickly;
}

void scope_push_bound(lua_State *L, const ScopeBinding *binding)
{
    if (binding->kind == BOUND_UPVALUE) {
        lua_getupvalue(L, -1, binding->index);
        return;
    }
    lua_getlocal(binding->scope.thread, &binding->scope.call, binding->index);
    lua_xmove(binding->scope.thread, L, 1);
}

/* Code that runs in a scope */

static int read_variable(lua_State *L)
{
    const char *name = luaL_checkstring(L, 2);
    ScopeBinding binding;
    scope_bind(L, lua_touserdata(L, lua_upvalueindex(1)), name, false, &binding);
    if (binding.kind == BOUND_FIELD)
        lua_getfield(L, -1, name);
    else
        scope_push_bound(L, &binding);
    return 1;
}

static int assign_variable(lua_State *L)
{
    const char *name = luaL_checkstring(L, 2);
    ScopeBinding binding;
    scope_bind(L, lua_touserdata(L, lua_upvalueindex(1)), name, false, &binding);
    lua_pushvalue(L, 3);
    if (binding.kind == BOUND_FIELD) {
        lua_setfield(L, -2, name);
    } else if (binding.kind == BOUND_UPVALUE) {
        lua_setupvalue(L, -2, binding.index);
    } else {
        lua_xmove(L, binding.scope.thread, 1);
        lua_setlocal(binding.scope.thread, &binding.scope.call, binding.index);
    }
    return 0;
}

CallScope *scope_give_to_function(lua_State *L, const CallScope *scope)
{
    static const luaL_Reg metamethods[] = {
        {"__index", read_variable}, {"__newindex", assign_variable}, {NULL, NULL}};
    int function = lua_gettop(L);
    CallScope *copy = lua_newuserdatauv(L, sizeof *copy, 0);
    *copy = *scope;
    lua_newtable(L);
    lua_newtable(L);
    lua_pushvalue(L, function + 1);
    luaL_setfuncs(L, metamethods, 1);
    lua_setmetatable(L, -2);
    const char *name;
    for (int n = 1; (name = lua_getupvalue(L, function, n)); n++) {
        lua_pop(L, 1);
        if (strcmp(name, "_ENV") == 0) {
            lua_pushvalue(L, -1);
            lua_setupvalue(L, function, n);
        }
    }
    lua_pop(L, 1);
    lua_insert(L, function);
    return copy;
}
