/* The game in the browser studio. Its screen is the picture alone: the page has the tools. */
#ifndef KABE_STUDIO_PLAY_H
#define KABE_STUDIO_PLAY_H

#include "play/debugger.h"
#include "play/scrub.h"
#include "studio/window.h"

enum { MOST_WAITING_NOTICES = 8 };

typedef struct {
    Screen screen;
    Window *window;
    RunOptions options;
    Timeline timeline;
    Scrub scrub;
    Debugger debugger;
    unsigned stops_seen;
    bool is_paused, shows_overlay, in_slow_frame;
    int steps;
    KabeMessage notices[MOST_WAITING_NOTICES];
    int notice_count;
    Buffer to_copy; /* what the cart offers for the clipboard */
    Colour pixels[KABE_WIDTH * KABE_HEIGHT];
    Canvas enlarged; /* the picture with the overlay on it */
} WebGame;

/* A worker plays one game. The page calls studio_play_open() before anything else. */
extern WebGame web_game;

#endif
