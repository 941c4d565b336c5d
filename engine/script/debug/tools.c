#include "script/debug/tools.h"

void tools_begin_frame(Script *script, bool may_profile)
{
    Tools *tools = script->context.tools;
    stepper_begin_frame(script);
    profiler_begin_frame(&tools->profiler, may_profile && !stepper_is_retracing(tools));
    tools->mask = tools->stepper.follows ? LUA_MASKCALL | LUA_MASKRET | LUA_MASKLINE : 0;
    if (tools->profiler.is_timing)
        tools->mask |= LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT;
}

void tools_end_frame(Script *script)
{
    Tools *tools = script->context.tools;
    tools->mask = 0;
    profiler_end_frame(script);
    if (tools->tracker.slot.kind)
        tracker_look_between_frames(script);
}

void tools_on_event(lua_State *L, lua_Debug *event)
{
    Tools *tools = tools_of(L);
    if (tools->aside)
        return;
    if (tools->profiler.is_timing)
        profiler_on_event(L, event);
    if (tools->stepper.follows && event->event != LUA_HOOKCOUNT)
        stepper_on_event(L, event);
    if (tools->profiler.is_timing)
        profiler_leave_hook(&tools->profiler);
}

CodeSpot tools_spot(lua_State *thread, int level)
{
    lua_Debug call;
    if (!lua_getstack(thread, level, &call) || !lua_getinfo(thread, "Sl", &call))
        return (CodeSpot){0};
    return code_map_spot(&tools_of(thread)->maps, script_of(thread), &call);
}

CodeMap *tools_find_line(Script *script, const char *file, int *line)
{
    Tools *tools = script->context.tools;
    for (const Chunk *chunk = script->chunks; chunk; chunk = chunk->next) {
        CodeMap *map = code_map_of(&tools->maps, chunk, script->context.dialect);
        int found = map ? code_map_find(map, tools->cart_path, file, *line) : 0;
        if (found) {
            *line = found;
            return map;
        }
    }
    return NULL;
}

/* The list of chunks starts with the newest. */
const CodeMap *tools_map_at(Script *script, int index)
{
    CodeMap **maps = &script->context.tools->maps;
    int count = 0;
    for (const Chunk *chunk = script->chunks; chunk; chunk = chunk->next)
        count += code_map_of(maps, chunk, script->context.dialect) != NULL;
    for (const Chunk *chunk = script->chunks; chunk; chunk = chunk->next) {
        const CodeMap *map = code_map_of(maps, chunk, script->context.dialect);
        if (map && --count == index)
            return map;
    }
    return NULL;
}

void tools_forget_cart(Tools *tools)
{
    code_maps_free(&tools->maps);
    tools->tracker = (Tracker){0};
    tools->mask = tools->aside = 0;
    tools->stepper.was_asked_for = false;
}

void tools_free(Tools *tools)
{
    stepper_free(&tools->stepper);
    code_maps_free(&tools->maps);
}
