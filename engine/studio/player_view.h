/* Lays out and draws the game, and the tools round it and over it. */
#ifndef KABE_PLAYER_VIEW_H
#define KABE_PLAYER_VIEW_H

#include "play/timeline.h"
#include "studio/debug_panel.h"
#include "studio/panel.h"
#include "studio/player_keys.h"
#include "studio/prompt.h"
#include "studio/window.h"

/* Point it at what it is to show, and leave the rest at 0. */
typedef struct {
    Window *window;
    const Timeline *timeline;
    const PlayerKeys *keys;
    const Notices *notices;
    Prompt *prompt;
    DebugPanel *debug;
    Panel *panel; /* may be NULL */
    bool in_slow_frame;

    Colour pixels[KABE_WIDTH * KABE_HEIGHT];
    Canvas enlarged; /* the picture with the overlay on it */
    Ui ui;           /* of the debugger */
    Rect bounds;
} PlayerView;

void player_view_draw(PlayerView *view, Canvas *canvas);
/* Gives the debugger's controls an event of the mouse. */
void player_view_point(PlayerView *view, const UiEvent *event);
/* Shows the picture alone in a part of another screen. */
void player_view_draw_small(PlayerView *view, Canvas *canvas, Rect area);
void player_view_free(PlayerView *view);

#endif
