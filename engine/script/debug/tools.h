/* The debugger and the profiler, as Lua's hook sees them. A console has no Tools, and so no hook
 * of theirs, until one of the two is first used. They lie outside the heap and its snapshots. */
#ifndef KABE_TOOLS_H
#define KABE_TOOLS_H

#include "script/debug/profiler.h"
#include "script/debug/stepper.h"

typedef struct Tools {
    CodeMap *maps;
    const char *cart_path;
    int mask;  /* the events that this frame is followed by, or 0 */
    int aside; /* While this is not 0, what runs is no part of the frame. */
    FrameStepper stepper;
    Tracker tracker;
    Profiler profiler;
} Tools;

static inline Tools *tools_of(lua_State *L)
{
    return context_of(L)->tools;
}

/* By 1 to begin, and by -1 to end. */
static inline void tools_step_aside(Script *script, int by)
{
    if (script->context.tools)
        script->context.tools->aside += by;
}

/* Put these round each run of a frame. */
void tools_begin_frame(Script *script, bool may_profile);
void tools_end_frame(Script *script);
void tools_on_event(lua_State *L, lua_Debug *event);
/* The spot of the call at this level of a thread's stack. */
CodeSpot tools_spot(lua_State *thread, int level);
/* The map that holds a line of a file, among the cart's chunks, and the line in it. */
CodeMap *tools_find_line(Script *script, const char *file, int *line);
/* The map of one of the cart's chunks, from the main one at 0, or NULL. */
const CodeMap *tools_map_at(Script *script, int index);
void tools_forget_cart(Tools *tools);
void tools_free(Tools *tools);

#endif
