/* What a console keeps for the debugger and the profiler. */
#ifndef KABE_DEBUGGING_H
#define KABE_DEBUGGING_H

#include "console/console.h"
#include "console/journal.h"
#include "script/debug/tools.h"

typedef struct Debugging {
    Tools tools;
    KabeDebugger mode;
    bool is_suspended;
    /* Snapshots: of the frame's start, of its stop, from before a condition or a look, and from
     * before kabe_debug_track(). */
    Buffer start, frozen, undo, present;
    KabeInput input;          /* of the frame */
    Journal journal, silence; /* round a frame, and round a look at the cart's values */
    Buffer edits;             /* each an Edit, then its code and a zero byte */
    bool has_stopped, must_follow;
    KabeStop stop;
} Debugging;

/* Makes it at its first use. NULL when memory runs out. */
Debugging *debugging_of(Kabe *kabe);

#endif
