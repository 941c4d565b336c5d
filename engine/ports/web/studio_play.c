#include "ports/web/studio_play.h"

#include <string.h>

#include "collide/level_walls.h"
#include "kabe_debug.h"
#include "ports/web/studio_reply.h"
#include "studio/overlay.h"

#define REPLAY_SLICE 0.05 /* A replay stops this often, in seconds, to hear from the page. */

enum { FINEST_OVERLAY = 4 };

WebGame web_game;

static Session *const session = &web_game.timeline.session;

/* What the cart says */

static void on_notice(void *user, const KabeMessage *message)
{
    WebGame *game = user;
    if (game->notice_count < MOST_WAITING_NOTICES)
        game->notices[game->notice_count++] = *message;
}

static void on_command(void *user, const char *name, const char *argument)
{
    WebGame *game = user;
    if (strcmp(name, "set_clipboard") != 0)
        return;
    buffer_truncate(&game->to_copy, 0);
    buffer_puts(&game->to_copy, argument);
}

static bool on_slow_frame(void *user)
{
    WebGame *game = user;
    game->in_slow_frame = true;
    window_refresh(game->window);
    game->in_slow_frame = false;
    return true;
}

/* The screen */

static void on_event(Screen *screen, const UiEvent *event)
{
    const WebGame *game = (WebGame *)screen;
    if (event->type == UI_KEY_DOWN && event->ctrl && event->key == 'c' && game->to_copy.size > 0)
        platform_copy(game->to_copy.data);
}

static void advance(WebGame *game)
{
    KabeInput input;
    window_take_cart_input(game->window, session->kabe, &input);
    if (!timeline_step(&game->timeline, &input))
        return;
    scrub_forget(&game->scrub);
    game->screen.samples = kabe_samples(session->kabe, &game->screen.sample_count);
}

static void move_in_time(WebGame *game)
{
    bool is_replaying = timeline_is_replaying(&game->timeline);
    if (is_replaying)
        timeline_catch_up(&game->timeline, REPLAY_SLICE);
    if (is_replaying || (game->is_paused && game->steps == 0)) {
        controls_drop(&game->window->controls);
    } else {
        game->steps -= game->steps > 0;
        advance(game);
    }
}

/* Returns whether the debugger is searching the history, during which the game must stand still. */
static bool tick_debugger(WebGame *game)
{
    bool is_searching = debugger_tick(&game->debugger, REPLAY_SLICE);
    if (game->stops_seen != game->debugger.stops) {
        game->stops_seen = game->debugger.stops;
        game->is_paused = true;
        game->steps = 0;
    }
    return is_searching;
}

static void on_tick(Screen *screen)
{
    WebGame *game = (WebGame *)screen;
    if (!tick_debugger(game)) {
        move_in_time(game);
        tick_debugger(game);
    }
    screen->rate = kabe_frame_rate(session->kabe) == 60 ? 60 : 30;
}

/* In the middle of a frame, the cart's Lua state is not ours to look into. */
static bool has_overlay(const WebGame *game)
{
    return game->shows_overlay && !game->in_slow_frame && session->frame > 0;
}

static void on_draw(Screen *screen, Canvas *canvas)
{
    WebGame *game = (WebGame *)screen;
    Window *window = game->window;
    Canvas *enlarged = &game->enlarged;
    bool is_live = !game->is_paused && !game->shows_overlay;
    window->pointer = is_live ? window_pointer_for_cart(session->kabe) : POINTER_SHOWN;
    kabe_pixels(session->kabe, game->pixels);
    int zoom = min_int(window_place_picture(window, canvas_bounds(canvas)), FINEST_OVERLAY);
    window_show_picture(window, game->pixels, KABE_WIDTH, true);
    if (!has_overlay(game) || !canvas_resize(enlarged, KABE_WIDTH * zoom, KABE_HEIGHT * zoom))
        return;
    int x, y;
    window_picture_mouse(window, &x, &y);
    canvas_blit(enlarged, 0, 0, game->pixels, KABE_WIDTH, KABE_HEIGHT, zoom);
    overlay_mark(enlarged, session->kabe, x, y);
    window_show_picture(window, enlarged->pixels, enlarged->width, true);
}

static int close_screen(Screen *screen)
{
    WebGame *game = (WebGame *)screen;
    debugger_close(&game->debugger);
    scrub_forget(&game->scrub);
    buffer_free(&game->to_copy);
    canvas_free(&game->enlarged);
    return timeline_close(&game->timeline);
}

static Screen *open_screen(Window *window, const RunOptions *options)
{
    WebGame *game = memset(&web_game, 0, sizeof web_game);
    game->screen = (Screen){.event = on_event,
                            .tick = on_tick,
                            .draw = on_draw,
                            .min_width = KABE_WIDTH,
                            .min_height = KABE_HEIGHT,
                            .rate = 30};
    game->window = window;
    game->options = *options;
    SessionObserver observer = {
        .user = game, .notice = on_notice, .command = on_command, .slow_frame = on_slow_frame};
    if (!session_open(session, &game->options, &observer))
        return NULL;
    kabe_debug_trace_collision(session->kabe, true);
    debugger_open(&game->debugger, &game->timeline);
    timeline_restart(&game->timeline);
    return &game->screen;
}

static Studio *open_studio(const StudioOptions *options)
{
    return studio_open_screen(options, open_screen, close_screen);
}

/* What the page asks */

/* In a game that is only played, breakpoint() does nothing. */
STUDIO_CALL(play_open, const char *cart, bool has_tools)
{
    if (!web_open(open_studio, (StudioOptions){.run = run_options_default(cart)}))
        return NULL;
    if (!has_tools)
        kabe_debug_attach(session->kabe, KABE_DEBUGGER_OFF);
    return reply_nothing();
}

/* Restarts the cart, and then gives it the input of so many frames again. */
STUDIO_CALL(play_load, int replayed_frames)
{
    bool replays = replayed_frames > 0;
    debugger_cancel(&web_game.debugger);
    if (replays)
        recording_truncate(&session->played, min_int(replayed_frames, session->played.frames));
    scrub_forget(&web_game.scrub);
    web_game.steps = web_game.notice_count = 0;
    web_game.is_paused &= replays;
    if (replays)
        timeline_replay(&web_game.timeline);
    else
        timeline_restart(&web_game.timeline);
    return reply_nothing();
}

STUDIO_CALL(play_pause, bool is_paused)
{
    if (!is_paused)
        debugger_move(&web_game.debugger, KABE_GO_ON);
    web_game.is_paused = is_paused;
    return reply_nothing();
}

STUDIO_CALL(play_step, void)
{
    debugger_move(&web_game.debugger, KABE_GO_ON);
    web_game.is_paused = true;
    web_game.steps++;
    return reply_nothing();
}

STUDIO_CALL(play_seek, int frame)
{
    web_game.is_paused = true;
    debugger_cancel(&web_game.debugger);
    scrub_to(&web_game.scrub, &web_game.timeline, frame);
    return reply_nothing();
}

STUDIO_CALL(play_overlay, bool is_shown)
{
    web_game.shows_overlay = is_shown;
    return reply_nothing();
}

/* A screenshot, or the last seconds as a GIF. */
STUDIO_CALL(play_capture, bool is_clip, int scale)
{
    static Buffer file;
    buffer_free(&file);
    if (is_clip)
        clip_gif(&session->captures.clip, scale, &file);
    else
        media_png(&file, web_game.pixels, scale);
    reply_begin();
    reply_bytes("bytes", file.data, file.size);
    return file.failed ? NULL : reply_end();
}

STUDIO_CALL(play_walls, void)
{
    static LevelWalls levels;
    levels = *kabe_debug_level_walls(session->kabe);
    level_walls_note(&levels, kabe_debug_wall_settings(session->kabe));
    reply_begin();
    reply_bytes("bytes", &levels, sizeof levels);
    return reply_end();
}

static void reply_pointed(void)
{
    int x, y, camera[2];
    window_picture_mouse(web_game.window, &x, &y);
    if (!rect_holds((Rect){0, 0, KABE_WIDTH, KABE_HEIGHT}, x, y))
        return;
    kabe_debug_camera(session->kabe, camera);
    KabeCell cell = kabe_debug_cell_at(session->kabe, x + camera[0], y + camera[1]);
    reply_object("pointed");
    reply_number("x", x + camera[0]);
    reply_number("y", y + camera[1]);
    reply_number("column", cell.cell[0]);
    reply_number("row", cell.cell[1]);
    reply_number("tile", cell.tile);
    reply_number("flags", cell.flags);
    reply_close();
}

/* Each notice is given once. */
STUDIO_CALL(play_status, void)
{
    const Timeline *timeline = &web_game.timeline;
    reply_begin();
    reply_number("frame", session->frame);
    reply_number("start", max_int(history_start(&timeline->history), 0));
    reply_number("end", scrub_end(&web_game.scrub, timeline));
    reply_number("rate", web_game.screen.rate);
    reply_flag("isPaused", web_game.is_paused);
    reply_flag("isReplaying", timeline_is_replaying(timeline));
    reply_flag("isStopped", debugger_is_stopped(&web_game.debugger));
    reply_flag("hasQuit", session->status == KABE_QUIT);
    if (session_has_error(session))
        reply_message("error", &session->error);
    if (has_overlay(&web_game))
        reply_pointed();
    reply_list("notices");
    for (int i = 0; i < web_game.notice_count; i++)
        reply_message(NULL, &web_game.notices[i]);
    web_game.notice_count = 0;
    return reply_end();
}
