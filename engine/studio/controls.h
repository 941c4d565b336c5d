/* Turns SDL's events into a cart's input, and into events for a screen. */
#ifndef KABE_CONTROLS_H
#define KABE_CONTROLS_H

#include "kabe.h"
#include "ports/sdl/sdl.h"
#include "ui/screen.h"

/* A key or a button. Frames see its changes one at a time, so that they miss none. */
typedef struct {
    bool down;
    uint8_t unseen_changes;
} Switch;

enum { KEY_COUNT = 256, PAD_SWITCHES = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1 + 4 };

typedef struct {
    bool connected;
    SDL_JoystickID id;
    Switch switches[PAD_SWITCHES]; /* SDL's buttons, then the stick's left, right, up and down */
} Pad;

/* Start from {0}. */
typedef struct {
    Switch keys[KEY_COUNT], clicks[3];
    bool is_shortcut[KEY_COUNT]; /* it went down with Ctrl, and so presses no button */
    Pad pads[KABE_PLAYERS];
    int mouse_x, mouse_y;        /* in the window's points */
    int moved_x, moved_y, wheel; /* since the last frame */
    char typed[256];
    bool ctrl, shift;
} Controls;

/* Returns whether the screen should get `out`, whose x and y are left to the caller. */
bool controls_event(Controls *controls, const SDL_Event *event, UiEvent *out);
/* The first free place is the controller's player. */
void controls_connect(Controls *controls, SDL_JoystickID id);
/* Fills in all but the mouse's position. */
void controls_take(Controls *controls, KabeInput *input);
/* Forgets what no frame took. */
void controls_drop(Controls *controls);
/* Also lets go of everything, until it is pressed again. */
void controls_release(Controls *controls);

#endif
