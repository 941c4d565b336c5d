/* What the user's keys mean while a cart plays. */
#ifndef KABE_PLAYER_KEYS_H
#define KABE_PLAYER_KEYS_H

#include "studio/notices.h"
#include "ui/screen.h"

/* Keys can come in the middle of a slow frame, so what touches the cart waits for the next tick. */
typedef enum {
    REQUEST_RESTART = 1,
    REQUEST_REPLAY = 2,
    REQUEST_OPEN_DROPPED = 4,
    REQUEST_EDIT = 8,
    REQUEST_LEAVE = 16,
    REQUEST_QUIT = 32,
    REQUEST_EVALUATE = 64,
    REQUEST_MENU = 128,
    REQUEST_SCREENSHOT = 256,
    REQUEST_CLIP = 512,
    REQUEST_COPY = 1024,
    REQUEST_CODE = 1 << 20, /* with REQUEST_EDIT: go to the code that the card is about */

    REQUESTS_THAT_STOP_A_FRAME = REQUEST_RESTART | REQUEST_REPLAY | REQUEST_OPEN_DROPPED |
                                 REQUEST_EDIT | REQUEST_LEAVE | REQUEST_QUIT
} PlayerRequest;

/* What the keys have switched on and asked for. */
typedef struct {
    bool can_leave; /* Escape leaves the game */
    bool paused, shows_help, shows_overlay, shows_prompt, replays_on_save;
    unsigned requests;
    int steps; /* forwards, or backwards if negative */
    bool is_rewinding;
    double rewinding_since;
} PlayerKeys;

void player_keys_event(PlayerKeys *keys, Notices *notices, const UiEvent *event);
/* Whether this was requested. It then no longer is. */
bool player_keys_take(PlayerKeys *keys, PlayerRequest request);

#endif
