/* The whole studio, as a port sees it: the launcher, the player, the editors and the course.
 *
 * The port owns the loop. It passes on events, calls studio_frame() at studio_due() or as often as
 * it likes, and shows and plays the result. Nothing here waits. */
#ifndef KABE_STUDIO_H
#define KABE_STUDIO_H

#include "play/run_options.h"
#include "studio/studio_frame.h"
#include "studio/window.h"

typedef struct Studio Studio;

/* STUDIO_GAME plays a cart as its players get it, with no tools and no keys for them. */
typedef enum { STUDIO_LAUNCHER, STUDIO_PLAY, STUDIO_EDIT, STUDIO_LEARN, STUDIO_GAME } StudioMode;

/* Its strings must outlive the studio. */
typedef struct {
    StudioMode mode;
    RunOptions run;     /* for playing and editing */
    const char *course; /* the folder, for learning */
    int lesson;         /* from 0, or -1 for the first that is unfinished */
    /* The port has an editor for code, so the editors leave out theirs. */
    bool has_own_code_editor;

    /* A cart's frame cannot be left and taken up again. While one is slow, this is called a few
     * times a second from inside studio_frame(), to take one more turn of the port's loop. In that
     * turn studio_frame() only draws. It may be NULL. */
    void (*during_slow_frame)(void *port);
    void *port;
} StudioOptions;

/* NULL when memory runs out. What else goes wrong is printed, and ends the studio at once. */
Studio *studio_open(const StudioOptions *options);
/* The same for STUDIO_GAME alone. A program that calls only this can be linked without the tools.
 */
Studio *studio_open_game(const StudioOptions *options);
/* The same for a first screen of the port's own, where the port has tools of its own round it. */
Studio *studio_open_screen(const StudioOptions *options,
                           Screen *(*open)(Window *window, const RunOptions *options),
                           int (*close)(Screen *screen));
void studio_event(Studio *studio, const UiEvent *event);
/* Runs the ticks that are due at `now`, a time from platform_now(), and draws for a window of this
 * many pixels. Returns false, and draws nothing, once the last screen has ended. */
bool studio_frame(Studio *studio, double now, int width, int height, StudioFrame *out);
/* When the next tick is due. */
double studio_due(const Studio *studio);
/* Optional: says how long showing a frame waited for a display of this rate (0 if unknown), so that
 * frames can keep in step with it. */
void studio_shown(Studio *studio, double waited, int refresh_rate);
/* May be called at any time between frames; unsaved work stays in its draft. Returns the program's
 * exit status. */
int studio_close(Studio *studio);

#endif
