/* Times the cart's functions and lines, by the host's clock. The sums are kept in the code maps. */
#ifndef KABE_PROFILER_H
#define KABE_PROFILER_H

#include "script/debug/code_map.h"

typedef struct {
    double (*now)(void); /* NULL while it is off */
    double reading_cost; /* how long reading the clock takes */
    bool is_timing;      /* this frame */
    double left_hook_at;
    /* Time that no function, no line and no sample of the stack has been charged with yet. */
    double for_function, for_line, for_stack;
    uint64_t samples;
    CodeSpot last;
    KabeFrameTime frame;
} Profiler;

void profiler_start(Profiler *profiler, double (*now)(void));
void profiler_begin_frame(Profiler *profiler, bool counts);
void profiler_end_frame(Script *script);
/* The time from the first of these to the second is not the cart's. */
void profiler_on_event(lua_State *L, lua_Debug *event);
void profiler_leave_hook(Profiler *profiler);

/* See kabe_debug_dearest(). */
int profiler_list(const CodeMap *maps, KabeCostKind kind, KabeCost *costs, int most);
void profiler_clear(CodeMap *maps);

#endif
