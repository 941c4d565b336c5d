/* Running a cart, in the window or without one. */
#ifndef KABE_PANEL_H
#define KABE_PANEL_H

#include "play/run_options.h"
#include "ports/sdl/window.h"

/* A strip beside the running game, such as a lesson's task. Only draw() is required. */
typedef struct Panel Panel;
struct Panel {
    int width; /* on a canvas of at least WIDE_WIDTH by WIDE_HEIGHT */
    void (*draw)(Panel *panel, Canvas *canvas, Rect area);
    /* Sees each event first, and returns whether it used it. */
    bool (*event)(Panel *panel, const UiEvent *event);
    /* Called many times a second, never in the middle of a frame. */
    void (*tick)(Panel *panel);
    /* The cart was read, at the start or after a save, whether or not it compiled. */
    void (*loaded)(Panel *panel);
    bool leave; /* asks play_in_window() to return SCREEN_LEAVE; the player clears it */
};

typedef struct {
    ScreenOutcome outcome;
    int status; /* the program's exit status, were it to end here */
} Played;

/* The whole live loop. The panel may be NULL. With `can_leave`, Escape gives SCREEN_LEAVE. */
Played play_in_window(Window *window, const RunOptions *options, Panel *panel, bool can_leave);
/* These return the exit status. The first opens and closes a window, unless told not to. */
int play_cart(const RunOptions *options);
int play_headless(const RunOptions *options);

#endif
