#include <stdlib.h>
#include <string.h>

#include "script/debug/peek.h"
#include "script/debug/tools.h"

/* Breakpoints */

struct PlacedBreakpoint {
    Buffer file, condition;
    int line;
    Expression parsed;
    bool is_parsed;
    const CodeMap *map; /* with `statement`, where it was found to be */
    int statement;
};

void stepper_free(FrameStepper *stepper)
{
    for (int i = 0; i < stepper->breakpoint_count; i++) {
        buffer_free(&stepper->breakpoints[i].file);
        buffer_free(&stepper->breakpoints[i].condition);
        expression_free(&stepper->breakpoints[i].parsed);
    }
    free(stepper->breakpoints);
    stepper->breakpoints = NULL;
    stepper->breakpoint_count = 0;
}

bool stepper_set_breakpoints(Tools *tools, const KabeBreakpoint *breakpoints, int count)
{
    FrameStepper *stepper = &tools->stepper;
    stepper_free(stepper);
    for (CodeMap *map = tools->maps; map; map = map->next)
        map->knows_breakpoints = false;
    if (count <= 0)
        return true;
    stepper->breakpoints = calloc((size_t)count, sizeof *stepper->breakpoints);
    bool is_whole = stepper->breakpoints;
    for (int i = 0; is_whole && i < count; i++) {
        PlacedBreakpoint *copy = &stepper->breakpoints[stepper->breakpoint_count++];
        const char *condition = breakpoints[i].condition ? breakpoints[i].condition : "";
        copy->line = breakpoints[i].line;
        buffer_puts(&copy->file, breakpoints[i].file);
        buffer_puts(&copy->condition, condition + strspn(condition, " \t"));
        is_whole = !copy->file.failed && !copy->condition.failed;
    }
    return is_whole;
}

static void place_breakpoints(Tools *tools, CodeMap *map)
{
    map->knows_breakpoints = true;
    for (int line = 1; line <= map->line_count; line++)
        map->lines[line].has_breakpoint = false;
    for (int i = 0; i < tools->stepper.breakpoint_count; i++) {
        PlacedBreakpoint *breakpoint = &tools->stepper.breakpoints[i];
        int line =
            code_map_find(map, tools->cart_path, buffer_text(&breakpoint->file), breakpoint->line);
        if (line || breakpoint->map == map) {
            breakpoint->map = map;
            breakpoint->statement = line ? code_map_stopping_line(map, line) : 0;
            breakpoint->is_parsed = false;
            map->lines[breakpoint->statement].has_breakpoint = true;
        }
    }
}

/* Most conditions only compare variables, and need no snapshot round them. */
static bool test_condition(lua_State *L, PlacedBreakpoint *breakpoint, bool *holds,
                           KabeMessage *error)
{
    Script *script = script_of(L);
    const char *condition = buffer_text(&breakpoint->condition);
    if (!breakpoint->is_parsed) {
        expression_free(&breakpoint->parsed);
        expression_parse(&breakpoint->parsed, condition, script->context.dialect);
        breakpoint->is_parsed = true;
    }
    CallScope scope = scope_at(script, 0);
    bool is_known = peek_quickly(L, &scope, &breakpoint->parsed);
    *holds = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return is_known ||
           tools_of(L)->stepper.host->test(script->context.console, condition, holds, error);
}

static void stop(lua_State *L, KabeStopReason reason, const KabeMessage *problem)
{
    FrameStepper *stepper = &tools_of(L)->stepper;
    stepper->goal = (StepGoal){0};
    stepper->host->stop(context_of(L)->console, reason, problem);
}

static void stop_at_breakpoint(lua_State *L, CodeSpot spot, int statement)
{
    Tools *tools = tools_of(L);
    if (!spot.map->knows_breakpoints)
        place_breakpoints(tools, spot.map);
    const MapLine *line = &spot.map->lines[statement];
    if (!line->has_breakpoint || (line->is_header && line->has_inner && spot.function != statement))
        return;
    for (int i = 0; i < tools->stepper.breakpoint_count; i++) {
        PlacedBreakpoint *breakpoint = &tools->stepper.breakpoints[i];
        if (breakpoint->map != spot.map || breakpoint->statement != statement)
            continue;
        KabeMessage error;
        bool holds = true;
        bool fails = breakpoint->condition.size && !test_condition(L, breakpoint, &holds, &error);
        if (fails || holds) {
            stop(L, fails ? KABE_STOP_BAD_CONDITION : KABE_STOP_BREAKPOINT, fails ? &error : NULL);
            return;
        }
    }
}

int call_breakpoint(lua_State *L)
{
    Script *script = script_of(L);
    Tools *tools = tools_of(L);
    if (!tools || tools->aside || tools->tracker.slot.kind || !script->forced.frame.is_running)
        return 0;
    FrameStepper *stepper = &tools->stepper;
    if (stepper->follows) {
        stepper->was_called = true;
    } else if (stepper->is_on) {
        stepper->host->follow(script->context.console);
    } else if (stepper->waits) {
        stepper->was_asked_for = true;
        script_cancel(script);
    }
    script_poll_overdue(L);
    return 0;
}

/* Steps */

static bool is_deeper_than(lua_State *L, int depth)
{
    lua_Debug call;
    return lua_getstack(L, depth, &call);
}

static bool is_goal_reached(lua_State *L, const StepGoal *goal, bool is_return)
{
    if (goal->move == KABE_GO_ON || goal->move == KABE_STEP_INTO)
        return goal->move == KABE_STEP_INTO && !is_return;
    if (L != goal->thread)
        return false;
    if (goal->move == KABE_STEP_OVER)
        return !is_return && !is_deeper_than(L, goal->depth);
    return !is_deeper_than(L, goal->depth - 1 + is_return);
}

static bool has_cart_caller(lua_State *L)
{
    for (int level = 1; is_deeper_than(L, level); level++)
        if (tools_spot(L, level).map)
            return true;
    return false;
}

/* The function that is being stepped through returns, or gives way to a tail call. */
static void on_goal_function_left(lua_State *L, StepGoal *goal, bool is_tail_call)
{
    if (is_tail_call) {
        goal->move = KABE_STEP_OUT;
    } else if (!has_cart_caller(L)) {
        /* Nothing of the cart's called _update, so the step goes on to whatever runs next. */
        goal->move = KABE_STEP_INTO;
    } else if (goal->move == KABE_STEP_OVER && tools_spot(L, 1).map) {
        goal->depth--;
    }
}

static void note_leaving(lua_State *L, StepGoal *goal, bool is_tail_call)
{
    bool is_stepping = goal->move == KABE_STEP_OVER || goal->move == KABE_STEP_OUT;
    if (is_stepping && L == goal->thread && !is_deeper_than(L, goal->depth))
        on_goal_function_left(L, goal, is_tail_call);
}

void stepper_on_thread_left(lua_State *thread, bool has_ended)
{
    StepGoal *goal = &tools_of(thread)->stepper.goal;
    if (thread == goal->thread && goal->move != KABE_GO_ON &&
        (has_ended || goal->move == KABE_STEP_OUT))
        goal->move = KABE_STEP_INTO;
}

/* Positions */

static void consider_stopping(lua_State *L, CodeSpot spot, int statement)
{
    FrameStepper *stepper = &tools_of(L)->stepper;
    bool is_return = statement == 0, was_called = stepper->was_called;
    stepper->was_called = false;
    if (stepper->position == stepper->stop_at)
        stop(L, KABE_STOP_POSITION, NULL);
    else if (stepper->position == stepper->resume_at)
        stepper->goal = (StepGoal){stepper->next_move, L, scope_depth_of(L) - is_return};
    else if (stepper->stop_at || stepper->position < stepper->resume_at ||
             tools_of(L)->tracker.slot.kind)
        return;
    else if (was_called)
        stop(L, KABE_STOP_CALL, NULL);
    else if (is_goal_reached(L, &stepper->goal, is_return))
        stop(L, KABE_STOP_STEP, NULL);
    else if (!is_return)
        stop_at_breakpoint(L, spot, statement);
}

/* `statement` is 0 for a return. */
static void reach_position(lua_State *L, CodeSpot spot, int statement)
{
    Script *script = script_of(L);
    Tools *tools = tools_of(L);
    FrameStepper *stepper = &tools->stepper;
    script->is_returning = statement == 0;
    if (tools->tracker.slot.kind)
        tracker_look(L, stepper->position, false);
    stepper->position++;
    bool was_edited = stepper->position <= stepper->last_edit &&
                      stepper->host->edit(script->context.console, stepper->position);
    if (was_edited && tools->tracker.slot.kind)
        tracker_look(L, stepper->position, true);
    consider_stopping(L, spot, statement);
    script->is_returning = false;
}

static void remember_spot(FrameStepper *stepper, CodeSpot spot, int statement)
{
    stepper->previous = spot;
    stepper->previous_statement = statement;
    stepper->has_left_block = false;
}

/* Lua reports every line of a statement that has several, and each turn of a loop on one line. */
static void on_line(lua_State *L, lua_Debug *event)
{
    Tools *tools = tools_of(L);
    FrameStepper *stepper = &tools->stepper;
    lua_getinfo(L, "S", event);
    CodeSpot spot = code_map_spot(&tools->maps, script_of(L), event);
    int statement = spot.map ? code_map_statement(spot) : 0;
    if (!statement) {
        stepper->has_left_block |= spot.is_after_block;
        return;
    }
    bool is_same = spot.map == stepper->previous.map && statement == stepper->previous_statement;
    bool has_turned = spot.compiled_line == stepper->previous.compiled_line ||
                      (stepper->has_left_block && spot.map->lines[statement].has_loop);
    remember_spot(stepper, spot, statement);
    if (!is_same || has_turned)
        reach_position(L, spot, statement);
}

static void on_return(lua_State *L)
{
    FrameStepper *stepper = &tools_of(L)->stepper;
    note_leaving(L, &stepper->goal, false);
    CodeSpot caller = tools_spot(L, 1);
    remember_spot(stepper, caller, caller.map ? code_map_statement(caller) : 0);
    if (caller.map)
        reach_position(L, caller, 0);
}

void stepper_on_event(lua_State *L, lua_Debug *event)
{
    FrameStepper *stepper = &tools_of(L)->stepper;
    if (event->event == LUA_HOOKLINE) {
        on_line(L, event);
    } else if (event->event == LUA_HOOKRET) {
        on_return(L);
    } else {
        remember_spot(stepper, (CodeSpot){0}, 0);
        if (event->event == LUA_HOOKTAILCALL)
            note_leaving(L, &stepper->goal, true);
    }
}

bool stepper_is_retracing(const Tools *tools)
{
    return tools->stepper.resume_at || tools->stepper.stop_at || tools->tracker.slot.kind;
}

void stepper_begin_frame(Script *script)
{
    Tools *tools = script->context.tools;
    FrameStepper *stepper = &tools->stepper;
    stepper->position = 0;
    stepper->was_called = stepper->was_asked_for = false;
    remember_spot(stepper, (CodeSpot){0}, 0);
    if (tools->tracker.slot.kind)
        tracker_begin_frame(script);
}
