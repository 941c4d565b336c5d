/* Running a line of the author's code inside a stopped cart. */
#include <string.h>

#include "base/charset.h"
#include "script/errors/report.h"
#include "script/vm/chunk.h"

enum { FUNCTIONS_SEARCHED = 2000 };

/* Variables that are no globals */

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

/* A top-level local lives on as an upvalue of the functions that use it. Pushes one of those and
 * returns the upvalue's number, or returns 0. */
static int find_upvalue(lua_State *L, const char *name)
{
    lua_newtable(L);
    int list = lua_gettop(L);
    lua_pushglobaltable(L);
    for (lua_pushnil(L); lua_next(L, -2);)
        add_function(L, list);
    for (int i = 1; i <= FUNCTIONS_SEARCHED && lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        const char *found;
        for (int n = 1; is_cart_function(L) && (found = lua_getupvalue(L, -1, n)); n++) {
            add_function(L, list);
            if (strcmp(found, name) == 0)
                return n;
        }
        lua_pop(L, 1);
    }
    return 0;
}

/* The number of the innermost local of that name where the cart stopped, or 0. */
static int find_local(lua_State *cart, const char *name, lua_Debug *call)
{
    int match = 0;
    for (int level = 0; !match && level < 64 && lua_getstack(cart, level, call); level++) {
        lua_getinfo(cart, "Sl", call);
        if (!site_of_call(script_of(cart), call).chunk || !lua_checkstack(cart, 1))
            continue;
        const char *found;
        for (int n = 1; (found = lua_getlocal(cart, call, n)); n++) {
            match = strcmp(found, name) == 0 ? n : match;
            lua_pop(cart, 1);
        }
    }
    return match;
}

/* __index with two arguments, and __newindex with three. */
static int reach_variable(lua_State *L)
{
    bool assign = lua_gettop(L) == 3;
    const char *name = luaL_checkstring(L, 2);
    lua_State *cart = script_of(L)->cart;
    lua_Debug call;
    int local = find_local(cart, name, &call);
    int upvalue = local ? 0 : find_upvalue(L, name);
    if (!local && !upvalue)
        lua_pushglobaltable(L);
    if (assign)
        lua_pushvalue(L, 3);
    if (local && assign) {
        lua_xmove(L, cart, 1);
        lua_setlocal(cart, &call, local);
    } else if (local) {
        lua_getlocal(cart, &call, local);
        lua_xmove(cart, L, 1);
    } else if (upvalue) {
        assign ? lua_setupvalue(L, -2, upvalue) : lua_getupvalue(L, -1, upvalue);
    } else {
        assign ? lua_setfield(L, -2, name) : (void)lua_getfield(L, -1, name);
    }
    return !assign;
}

/* Makes the function on top of the stack see all of the cart's variables. */
static void give_variables(lua_State *L)
{
    const char *name;
    for (int n = 1; (name = lua_getupvalue(L, -1, n)); n++) {
        lua_pop(L, 1);
        if (strcmp(name, "_ENV") != 0)
            continue;
        lua_newtable(L);
        lua_newtable(L);
        lua_pushcfunction(L, reach_variable);
        lua_setfield(L, -2, "__index");
        lua_pushcfunction(L, reach_variable);
        lua_setfield(L, -2, "__newindex");
        lua_setmetatable(L, -2);
        lua_setupvalue(L, -2, n);
    }
}

/* Evaluating */

typedef struct {
    const char *code;
    KabeEval result;
    Buffer *shown;
    KabeMessage *error;
} Evaluation;

static bool load_line(lua_State *L, const char *prefix, const Evaluation *evaluation)
{
    Source source = {0};
    source_mark(&source, "prompt", 0);
    buffer_printf(&source.text, "%s\n%s\n", prefix, evaluation->code);
    bool loaded = chunk_load(L, &source, "prompt", evaluation->error);
    source_free(&source);
    return loaded;
}

static void run_line(lua_State *L, Evaluation *evaluation, bool expression)
{
    lua_State *thread = lua_newthread(L);
    script_load_runtime(L, "show.lua");
    lua_pushvalue(L, -3);
    lua_pushcfunction(L, call_tostr);
    lua_pushcfunction(L, call_pairs);
    lua_pushcfunction(L, call_type);
    lua_pushcfunction(L, call_pack);
    lua_xmove(L, thread, 6);
    int results, outcome = thread_resume(thread, NULL, 5, &results);
    if (outcome == LUA_YIELD) {
        message_fail(evaluation->error, "prompt", 1, "the prompt cannot wait for another frame");
    } else if (outcome != LUA_OK) {
        report_describe(thread, outcome, evaluation->error);
    } else {
        size_t size = 0;
        const char *text = expression ? lua_tolstring(thread, -1, &size) : "";
        if (is_pico8(L))
            p8scii_to_utf8(evaluation->shown, text, size);
        else
            buffer_append(evaluation->shown, text, size);
        evaluation->result = expression ? KABE_EVAL_EXPRESSION : KABE_EVAL_STATEMENT;
    }
}

static int evaluate_protected(lua_State *L)
{
    Evaluation *evaluation = lua_touserdata(L, 1);
    bool expression = load_line(L, "return", evaluation);
    if (expression || load_line(L, "", evaluation)) {
        give_variables(L);
        run_line(L, evaluation, expression);
    }
    return 0;
}

KabeEval script_eval(Script *script, const char *code, Buffer *shown, KabeMessage *error)
{
    lua_State *L = script->main;
    Evaluation evaluation = {code, KABE_EVAL_FAILED, shown, error};
    message_fail(error, "prompt", 0, script->cart ? "out of memory" : "no cart is running");
    if (!script->cart)
        return KABE_EVAL_FAILED;
    KabeStatus status = script->status;
    script->status = KABE_RUNNING;
    lua_pushcfunction(L, evaluate_protected);
    lua_pushlightuserdata(L, &evaluation);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK)
        lua_pop(L, 1);
    script->status = status;
    return evaluation.result;
}
