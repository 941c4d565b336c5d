/* The screen on which a cart plays: private to player*.c. */
#ifndef KABE_PLAYER_H
#define KABE_PLAYER_H

#include "editors/cart_editors.h"
#include "play/timeline.h"
#include "studio/panel.h"
#include "studio/prompt.h"

/* Events can come in the middle of a slow frame, so what touches the cart waits for the tick. */
typedef enum {
    WISH_RESTART = 1,
    WISH_REPLAY = 2,
    WISH_OPEN = 4, /* the cart in `dropped` */
    WISH_EDIT = 8,
    WISH_LEAVE = 16,
    WISH_QUIT = 32,
    WISH_EVALUATE = 64,
    WISH_MENU = 128,
    WISH_SCREENSHOT = 256,
    WISH_CLIP = 512,

    WISHES_THAT_STOP_A_FRAME =
        WISH_RESTART | WISH_REPLAY | WISH_OPEN | WISH_EDIT | WISH_LEAVE | WISH_QUIT
} Wish;

enum { NOTICES_WAITING = 8 };

typedef struct {
    Screen screen;
    Window *window;
    Panel *panel;
    bool can_leave;
    Live live;
    Editing *editing; /* from the first visit to the editors */
    char cart[PATH_SIZE], dropped[PATH_SIZE];

    unsigned wishes;
    int steps; /* asked for by key: forwards, or backwards if negative */
    bool paused, shows_help, shows_overlay, shows_prompt, replays_on_save, in_slow_frame;
    double rewinding_since; /* 0 when the key is up */
    double changed_at;      /* when a file was last seen to change, or 0 */

    Prompt prompt;
    char flash[160];
    double flash_until;
    KabeMessage notices[NOTICES_WAITING];
    int notice_count;
    double notice_until;
    Buffer to_copy; /* what the cart offers for the clipboard */
    CollisionTrace trace;
    Canvas enlarged; /* the picture with the overlay on it */
} Player;

void player_event(Screen *screen, const UiEvent *event);
void player_draw(Screen *screen, Canvas *canvas);
/* Shows a line for a moment. */
PRINTF_LIKE(2, 3) void player_flash(Player *player, const char *format, ...);

#endif
