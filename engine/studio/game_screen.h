/* The screen on which a finished game plays, with no tools and no keys but the game's own. */
#ifndef KABE_GAME_SCREEN_H
#define KABE_GAME_SCREEN_H

#include "play/run_options.h"
#include "studio/window.h"

/* NULL when memory runs out. If the run cannot start, it says why and its outcome is set. */
Screen *game_screen_open(Window *window, const RunOptions *options);
/* Returns the program's exit status, were it to end here. */
int game_screen_close(Screen *screen);

#endif
