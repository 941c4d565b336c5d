#include "studio/game_screen.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "kabe_debug.h"
#include "play/bundle.h"
#include "play/session.h"
#include "studio/notices.h"
#include "ui/message_view.h"

/* The error screen needs a square of this side. */
enum { MESSAGE_SIDE = 320, GAP = 6 };

typedef struct {
    Screen screen;
    Window *window;
    RunOptions options;
    Session session;
    Notices notices;
    bool has_said_it_cannot_save;
    bool wants_menu, wants_restart, wants_to_quit;
    Buffer to_copy; /* what the cart offers for the clipboard */
    Colour pixels[KABE_WIDTH * KABE_HEIGHT];
} GameScreen;

static void on_command(void *user, const char *name, const char *argument)
{
    GameScreen *game = user;
    if (!strcmp(name, "set_title"))
        window_set_title(game->window, argument);
    if (!strcmp(name, "set_clipboard")) {
        buffer_truncate(&game->to_copy, 0);
        buffer_puts(&game->to_copy, argument);
    }
}

/* Hints are for the author. A player needs to know only that progress is being lost. */
static void on_notice(void *user, const KabeMessage *message)
{
    GameScreen *game = user;
    if (game->has_said_it_cannot_save || !text_starts_with(message->text, "could not save"))
        return;
    game->has_said_it_cannot_save = true;
    notices_add_card(&game->notices, message);
}

static bool on_slow_frame(void *user)
{
    GameScreen *game = user;
    window_refresh(game->window);
    return !game->wants_to_quit;
}

static void restart(GameScreen *game)
{
    const Bundle *bundle = game->options.bundle;
    window_set_title(game->window, bundle ? bundle->title : game->session.captures.cart_name);
    controls_release(&game->window->controls);
    game->wants_restart = game->wants_menu = false;
    session_restart(&game->session);
}

static KabeInput next_input(GameScreen *game)
{
    const Session *session = &game->session;
    KabeInput input;
    window_take_cart_input(game->window, session->kabe, &input);
    if (game->options.input && (session->frame < session->script.frames || game->options.frames))
        return recording_input(&session->script, session->frame + 1);
    input.buttons[0] |= game->wants_menu ? KABE_PAUSE : 0;
    game->wants_menu = false;
    return input;
}

static void on_tick(Screen *screen)
{
    GameScreen *game = (GameScreen *)screen;
    Session *session = &game->session;
    if (game->wants_restart)
        restart(game);
    notices_expire_card(&game->notices);
    if (!session_has_error(session)) {
        KabeInput input = next_input(game);
        session_step(session, &input);
        screen->samples = kabe_samples(session->kabe, &screen->sample_count);
        screen->rate = kabe_frame_rate(session->kabe) == 60 ? 60 : 30;
    }
    int frames = game->options.frames;
    if (game->wants_to_quit || session->status == KABE_QUIT ||
        (frames && (session->frame >= frames || session_has_error(session))))
        screen->outcome = SCREEN_QUIT;
}

static void on_event(Screen *screen, const UiEvent *event)
{
    GameScreen *game = (GameScreen *)screen;
    bool pressed = event->type == UI_KEY_DOWN && !event->repeat;
    game->wants_to_quit |= event->type == UI_QUIT;
    game->wants_menu |= pressed && event->key == KEY_ESCAPE;
    if (session_has_error(&game->session))
        game->wants_restart |= (pressed && event->key == KEY_ENTER) ||
                               (event->type == UI_PAD && event->button == KABE_PAUSE);
    if (pressed && event->ctrl && event->key == 'c' && game->to_copy.size > 0)
        platform_copy(game->to_copy.data);
}

static void on_draw(Screen *screen, Canvas *canvas)
{
    GameScreen *game = (GameScreen *)screen;
    const Session *session = &game->session;
    Window *window = game->window;
    bool failed = session_has_error(session), alone = !failed && game->notices.card_count == 0;
    window->pointer = window_pointer_for_cart(session->kabe);
    window->error = failed ? &session->error : NULL;
    kabe_pixels(session->kabe, game->pixels);
    Rect room = canvas_bounds(canvas);
    if (!failed && !alone)
        room.h -= message_view_card_height(&game->notices.cards[0], room.w - 2 * GAP) + 2 * GAP;
    window_place_picture(window, room);
    window_show_picture(window, game->pixels, KABE_WIDTH, alone);
    if (alone)
        return;
    canvas_fill(canvas, canvas_bounds(canvas), COLOUR_CLEAR);
    if (failed)
        message_view_full(canvas, canvas_bounds(canvas), &session->error,
                          "The game has stopped. Enter starts it again.");
    else
        message_view_card(canvas, rect_inset(canvas_bounds(canvas), GAP), &game->notices.cards[0],
                          0);
}

Screen *game_screen_open(Window *window, const RunOptions *options)
{
    GameScreen *game = calloc(1, sizeof *game);
    if (!game)
        return NULL;
    game->screen = (Screen){.event = on_event,
                            .tick = on_tick,
                            .draw = on_draw,
                            .min_width = MESSAGE_SIDE,
                            .min_height = MESSAGE_SIDE,
                            .rate = 30};
    game->window = window;
    game->options = *options;
    SessionObserver observer = {
        .user = game, .notice = on_notice, .command = on_command, .slow_frame = on_slow_frame};
    if (session_open(&game->session, &game->options, &observer))
        restart(game);
    else
        game->screen.outcome = SCREEN_LEAVE;
    return &game->screen;
}

int game_screen_close(Screen *screen)
{
    GameScreen *game = (GameScreen *)screen;
    int status = session_close(&game->session);
    buffer_free(&game->to_copy);
    free(game);
    return status;
}
