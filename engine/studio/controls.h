/* Turns a port's events into a cart's input, and into events for a screen. */
#ifndef KABE_CONTROLS_H
#define KABE_CONTROLS_H

#include "kabe.h"
#include "ui/screen.h"

/* A key or a button. Frames see its changes one at a time, so that they miss none. */
typedef struct {
    bool down;
    uint8_t unseen_changes;
} Switch;

enum { KEY_COUNT = 256, PAD_SWITCHES = PAD_BUTTONS + 4 };

typedef struct {
    bool connected;
    int id;
    Switch switches[PAD_SWITCHES]; /* the buttons, then the stick's left, right, up and down */
} Pad;

/* Start from {0}. */
typedef struct {
    Switch keys[KEY_COUNT], clicks[3];
    bool is_shortcut[KEY_COUNT]; /* it went down with Ctrl, and so presses no button */
    Pad pads[KABE_PLAYERS];
    int mouse_x, mouse_y;        /* in the window's pixels */
    int moved_x, moved_y, wheel; /* since the last frame */
    char typed[256];
    bool ctrl, shift;
} Controls;

/* Notes the event, and makes it the one for a screen, all but its x and y. Returns whether the
 * screen should get it. */
bool controls_event(Controls *controls, UiEvent *event);
/* Fills in all but the mouse's position. */
void controls_take(Controls *controls, KabeInput *input);
/* Forgets what no frame took. */
void controls_drop(Controls *controls);
/* Also lets go of everything, until it is pressed again. */
void controls_release(Controls *controls);

#endif
