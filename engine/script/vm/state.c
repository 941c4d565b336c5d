/* Making, starting and copying a script. */
#include "script/vm/state.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "script/debug/tools.h"
#include "script/errors/report.h"
#include "script/vm/chunk.h"

extern const EmbeddedFile runtime_files[];

typedef struct {
    const Source *code;
    uint32_t seed;
} Start;

Script *script_create(size_t heap_limit, bool polls)
{
    Script *script = calloc(1, sizeof *script);
    if (!script)
        return NULL;
    script->heap = heap_create(heap_limit);
    script->polls_host = polls;
    script->context.frame_rate = 30;
    script->status = KABE_ENDED;
    if (script->heap)
        return script;
    free(script);
    return NULL;
}

/* The Lua state owns nothing outside the heap, so it is never closed. */
void script_destroy(Script *script)
{
    if (script)
        free(script->heap);
    free(script);
}

Context *script_context(Script *script)
{
    return &script->context;
}

void script_load_runtime(lua_State *L, const char *file)
{
    const EmbeddedFile *found = embedded_find(runtime_files, file);
    if (luaL_loadbufferx(L, found->bytes, found->size, "=" RUNTIME_CHUNK, "t") != LUA_OK)
        lua_error(L);
}

void script_make_weak(lua_State *L, const char *mode)
{
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

void script_push_weak_registry_table(lua_State *L, const void *key)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    lua_newtable(L);
    script_make_weak(L, "k");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

static int start_protected(lua_State *L)
{
    const Start *start = lua_touserdata(L, 1);
    sandbox_open(L, start->seed);
    if (!chunk_load(L, start->code, NULL, &script_of(L)->stop))
        return script_raise_stop(L);
    scheduler_start(L);
    return 0;
}

bool script_start(Script *script, const Source *code, uint32_t seed, bool open_globals,
                  KabeMessage *error)
{
    *script = (Script){
        .context = script->context, .heap = script->heap, .polls_host = script->polls_host};
    Tools *tools = script->context.tools;
    script->is_debugged = tools && tools->stepper.is_on;
    script->open_globals = open_globals || script->is_debugged;
    if (tools)
        code_maps_unmatch(tools->maps);
    script->context.frame_rate = 30;
    script->context.frame = 0;
    script->context.time = 0;
    script->context.levels.count = 0;
    script->context.menu = (PauseMenu){0};
    heap_clear(script->heap);
    lua_State *L = script->main = lua_newstate(heap_allocate, script->heap);
    assert(L); /* The smallest heap has room for an empty state. */
    *(Script **)lua_getextraspace(L) = script;

    lua_gc(L, LUA_GCSTOP); /* Almost nothing that is made while starting is garbage. */
    lua_pushcfunction(L, start_protected);
    lua_pushlightuserdata(L, &(Start){code, seed});
    int outcome = lua_pcall(L, 1, 0, 0);
    lua_gc(L, LUA_GCRESTART);
    lua_gc(L, LUA_GCGEN, 0, 0); /* Most of what a game makes dies within its frame. */
    if (outcome == LUA_OK)
        return true;
    report_describe(L, outcome, error);
    script->status = KABE_FAILED;
    return false;
}

/* This walks the registry, since looking the name up would add a string to the heap. */
void *script_userdata(Script *script, const char *name)
{
    lua_State *L = script->main;
    if (!L)
        return NULL;
    void *found = NULL;
    for (lua_pushnil(L); lua_next(L, LUA_REGISTRYINDEX); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING && strcmp(lua_tostring(L, -2), name) == 0)
            found = lua_touserdata(L, -1);
    return found;
}

static int keep_protected(lua_State *L)
{
    const Span *given = lua_touserdata(L, 2);
    KeptBytes *kept = lua_newuserdatauv(L, sizeof *kept + given->size, 0);
    kept->size = given->size;
    memcpy(kept->bytes, given->at, given->size);
    lua_setfield(L, LUA_REGISTRYINDEX, *(const char **)lua_touserdata(L, 1));
    return 0;
}

bool script_keep(Script *script, const char *name, Span bytes)
{
    lua_State *L = script->main;
    lua_pushcfunction(L, keep_protected);
    lua_pushlightuserdata(L, &name);
    lua_pushlightuserdata(L, &bytes);
    return lua_pcall(L, 2, 0, 0) == LUA_OK;
}

uintptr_t script_heap_address(const Script *script)
{
    return (uintptr_t)script->heap;
}

size_t script_snapshot_size(const Script *script)
{
    return sizeof *script + heap_extent(script->heap);
}

void script_snapshot(const Script *script, void *bytes)
{
    memcpy(bytes, script, sizeof *script);
    memcpy((char *)bytes + sizeof *script, script->heap, heap_extent(script->heap));
}

void script_restore(Script *script, const void *bytes, size_t size)
{
    assert(size > sizeof *script);
    /* These belong to the tools that watch the cart, so a restore leaves them in place. */
    Tools *tools = script->context.tools;
    void *trace = script->context.collision_trace;
    memcpy(script, bytes, sizeof *script);
    memcpy(script->heap, (const char *)bytes + sizeof *script, size - sizeof *script);
    script->context.collision_trace = trace;
    script->context.tools = tools;
    if (tools && !script->running)
        code_maps_unmatch(tools->maps);
}

void script_leave_stopped(Script *script)
{
    thread_set_running(script, NULL);
}
