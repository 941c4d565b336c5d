/* A function is charged for the time between one call or return and the next. A line is charged
 * for the built-ins that it calls, and for Lua's own work when a count of instructions ends on it,
 * since a hook on every line would cost more than most lines do. */
#include <math.h>
#include <string.h>

#include "script/debug/tools.h"

/* In seconds. */
#define STACK_SAMPLE_SPACING 50e-6

enum { LEVELS_SEARCHED = 200, CLOCK_TRIALS = 64 };

void profiler_start(Profiler *profiler, double (*now)(void))
{
    *profiler = (Profiler){.now = now, .samples = profiler->samples};
    double least = INFINITY;
    for (int i = 0; now && i < CLOCK_TRIALS; i++) {
        double first = now();
        least = fmin(least, now() - first);
    }
    profiler->reading_cost = least;
}

void profiler_begin_frame(Profiler *profiler, bool counts)
{
    profiler->is_timing = profiler->now && counts;
    if (!profiler->is_timing)
        return;
    profiler->frame = (KabeFrameTime){0};
    profiler->last = (CodeSpot){0};
    profiler->for_function = 0;
    profiler_leave_hook(profiler);
}

void profiler_leave_hook(Profiler *profiler)
{
    profiler->left_hook_at = profiler->now();
}

static double take_time(Profiler *profiler, FramePhase phase)
{
    double seconds = fmax(profiler->now() - profiler->left_hook_at - profiler->reading_cost, 0);
    KabeFrameTime *frame = &profiler->frame;
    *(phase == PHASE_DRAW     ? &frame->draw
      : phase == PHASE_UPDATE ? &frame->update
                              : &frame->other) += seconds;
    return seconds;
}

void profiler_end_frame(Script *script)
{
    Profiler *profiler = &script->context.tools->profiler;
    if (profiler->is_timing)
        take_time(profiler, script->phase);
    profiler->is_timing = false;
}

/* foreach() and its like count as part of the function that called them. */
static CodeSpot nearest_spot(lua_State *L, int level)
{
    CodeSpot spot = {0};
    for (int end = level + 4; !spot.map && level < end; level++)
        spot = tools_spot(L, level);
    return spot;
}

/* A function that is on the stack twice is charged once. */
static void sample_stack(const Script *script, Profiler *profiler, int skipped)
{
    profiler->samples++;
    lua_Debug call;
    for (int i = script_resumed_count(script) - 1; i >= 0; i--, skipped = 0) {
        lua_State *thread = script->resumed[i];
        for (int level = skipped; level < LEVELS_SEARCHED && lua_getstack(thread, level, &call);
             level++) {
            CodeSpot spot = tools_spot(thread, level);
            LineCosts *costs = spot.map ? &spot.map->lines[spot.function].costs : NULL;
            if (costs && costs->last_sample != profiler->samples) {
                costs->last_sample = profiler->samples;
                costs->total += profiler->for_stack;
            }
        }
    }
    profiler->for_stack = 0;
}

static void charge_function(lua_State *L, Profiler *profiler, CodeSpot spot, int skipped)
{
    if (spot.map) {
        spot.map->lines[spot.function].costs.own += profiler->for_function;
        profiler->for_stack += profiler->for_function;
    }
    profiler->for_function = 0;
    profiler->last = spot;
    if (profiler->for_stack >= STACK_SAMPLE_SPACING)
        sample_stack(script_of(L), profiler, skipped);
}

static void charge_line(CodeSpot spot, double seconds)
{
    if (!spot.map)
        return;
    MapLine *lines = spot.map->lines;
    int *dearest = &lines[spot.function].costs.dearest_line;
    lines[spot.line].costs.here += seconds;
    if (lines[spot.line].costs.here > lines[*dearest].costs.here)
        *dearest = spot.line;
}

static void on_call(lua_State *L, Profiler *profiler, bool is_tail_call)
{
    CodeSpot callee = tools_spot(L, 0);
    if (!callee.map)
        return;
    callee.map->lines[callee.function].costs.calls++;
    charge_function(L, profiler, is_tail_call ? profiler->last : nearest_spot(L, 1), 1);
    profiler->last = callee;
}

static void on_return(lua_State *L, Profiler *profiler, double seconds, lua_Debug *event)
{
    lua_getinfo(L, "l", event);
    bool is_built_in = event->currentline < 0;
    CodeSpot spot = nearest_spot(L, is_built_in);
    if (is_built_in) {
        profiler->for_line -= seconds;
        charge_line(spot, seconds);
    }
    charge_function(L, profiler, spot, 0);
    if (!is_built_in)
        profiler->last = nearest_spot(L, 1);
}

static void on_count(lua_State *L, Profiler *profiler)
{
    CodeSpot spot = nearest_spot(L, 0);
    charge_line(spot, profiler->for_line);
    profiler->for_line = 0;
    charge_function(L, profiler, spot, 0);
}

void profiler_on_event(lua_State *L, lua_Debug *event)
{
    Profiler *profiler = &tools_of(L)->profiler;
    double seconds = take_time(profiler, script_of(L)->phase);
    profiler->for_function += seconds;
    profiler->for_line += seconds;
    switch (event->event) {
    case LUA_HOOKCALL:
    case LUA_HOOKTAILCALL: on_call(L, profiler, event->event == LUA_HOOKTAILCALL); break;
    case LUA_HOOKRET: on_return(L, profiler, seconds, event); break;
    case LUA_HOOKCOUNT: on_count(L, profiler); break;
    default: break;
    }
}

static KabeCost cost_of(const CodeMap *map, int line, KabeCostKind kind)
{
    const MapLine *here = &map->lines[line];
    LineCosts costs = here->costs;
    KabeCost cost = {.file = here->place.file, .line = here->place.line};
    cost.function = code_map_function_name(map, kind == KABE_COST_OF_LINES ? here->function : line);
    cost.own = kind == KABE_COST_OF_LINES ? costs.here : costs.own;
    if (kind == KABE_COST_OF_FUNCTIONS) {
        cost.total = fmax(costs.total, costs.own);
        cost.calls = costs.calls;
        cost.dearest_line = costs.dearest_line ? map->lines[costs.dearest_line].place.line : 0;
    }
    return cost;
}

int profiler_list(const CodeMap *maps, KabeCostKind kind, KabeCost *costs, int most)
{
    int count = 0;
    for (const CodeMap *map = maps; map; map = map->next) {
        for (int line = 0; line <= map->line_count; line++) {
            KabeCost cost = cost_of(map, line, kind);
            if (cost.own <= 0 && cost.calls == 0)
                continue;
            int at = count;
            for (; at > 0 && costs[at - 1].own < cost.own; at--)
                if (at < most)
                    costs[at] = costs[at - 1];
            if (at < most)
                costs[at] = cost;
            count = min_int(count + 1, most);
        }
    }
    return count;
}

void profiler_clear(CodeMap *maps)
{
    for (CodeMap *map = maps; map; map = map->next)
        for (int line = 0; line <= map->line_count; line++)
            map->lines[line].costs = (LineCosts){0};
}
