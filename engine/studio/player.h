/* The screen on which a cart plays, with the tools for making it. */
#ifndef KABE_PLAYER_H
#define KABE_PLAYER_H

#include "play/run_options.h"
#include "studio/panel.h"
#include "studio/window.h"

typedef struct {
    RunOptions run;
    Panel *panel;   /* may be NULL */
    bool edits;     /* It starts in the editors. */
    bool codes;     /* The editors start at the code. */
    bool can_leave; /* Escape ends it with SCREEN_LEAVE. */
} PlayerOptions;

/* NULL when memory runs out. If the run cannot start, it says why and its outcome is set. */
Screen *player_open(Window *window, const PlayerOptions *options);
/* Returns the program's exit status, were it to end here. */
int player_close(Screen *screen);

#endif
