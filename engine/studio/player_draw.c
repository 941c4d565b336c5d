/* Lays out the game and the tools round it and over it. */
#include <stdio.h>

#include "console/console.h"
#include "play/timeout.h"
#include "ports/posix/clock.h"
#include "studio/overlay.h"
#include "studio/player.h"
#include "ui/key_list.h"
#include "ui/lettering.h"
#include "ui/message_view.h"
#include "ui/theme.h"

enum { BAR_HEIGHT = 34, LEAST_SIDE_PROMPT = 200, GAP = 6, FINEST_OVERLAY = 8 };

static const KeyHelp keys[] = {
    {NULL, "Play"},
    {"← → ↑ ↓", "Move            (player 2: S F E D)"},
    {"Z  X", "Buttons O and X (player 2: Tab Q)"},
    {"Enter", "The game's pause menu"},
    {"Esc", "Close this, or leave the game"},
    {NULL, "Make: saving a file reloads the cart"},
    {"F2", "Edit sprites, map and sound"},
    {"F3", "Show walls, boxes and contacts"},
    {"F4", "Ask the cart something, in Lua"},
    {"F5", "Restart, now and on each save"},
    {"F6", "Replay my input, now and on each save"},
    {"F7", "Step back; hold it to rewind"},
    {"F8", "Pause, or go on"},
    {"F9", "Step one frame"},
    {NULL, "Show"},
    {"F10", "Save a screenshot"},
    {"F11", "Full screen"},
    {"F12", "Save the last 8 seconds as a GIF"},
    {"Ctrl+Q", "Quit"},
};

static Rect take_right(Rect *area, int width)
{
    area->w -= width;
    return (Rect){area->x + area->w, area->y, width, area->h};
}

static Rect take_bottom(Rect *area, int height)
{
    area->h -= height;
    return (Rect){area->x, area->y + area->h, area->w, height};
}

static void draw_timeline(const Live *live, Canvas *canvas, Rect track)
{
    int start = max_int(history_start(&live->history), 0), end = live->furthest;
    if (live_is_replaying(live))
        end = live->session.played.frames;
    int64_t reached =
        end > start ? (int64_t)track.w * (live->session.frame - start) / (end - start) : track.w;
    canvas_fill(canvas, track, THEME_CONTROL);
    track.w = clamp_int((int)reached, 0, track.w);
    canvas_fill(canvas, track, THEME_ACCENT);
}

static const char *state_of(const Player *player)
{
    if (live_is_replaying(&player->live))
        return "▶▶ Replaying";
    if (player->rewinding_since > 0)
        return "◀◀ Rewinding";
    return player->paused ? "‖ Paused" : "▶ Playing";
}

static void draw_bar(const Player *player, Canvas *canvas, Rect bar)
{
    const Live *live = &player->live;
    canvas_fill(canvas, bar, THEME_BACKDROP);
    draw_timeline(live, canvas, (Rect){bar.x, bar.y, bar.w, 2});
    int x = letter_text(canvas, bar.x + GAP, bar.y + 4, THEME_ACCENT, state_of(player));
    x = letter_printf(canvas, x, bar.y + 4, THEME_TEXT, "  frame %d", live->session.frame);
    if (!live_is_replaying(live) && live->furthest > live->session.frame)
        letter_printf(canvas, x, bar.y + 4, THEME_DIM, "  %.1f s back",
                      (double)(live->furthest - live->session.frame) / player->screen.rate);
    x = letter_keycap(canvas, bar.x + GAP, bar.y + 19, "F7", "back");
    x = letter_keycap(canvas, x, bar.y + 19, "F8", player->paused ? "go on" : "pause");
    x = letter_keycap(canvas, x, bar.y + 19, "F9", "step");
    letter_keycap(canvas, x, bar.y + 19, "F4", "prompt");
}

static void draw_error(const Player *player, Canvas *canvas, Rect area)
{
    const Live *live = &player->live;
    Rect bar = take_bottom(&area, KEYCAP_HEIGHT + 2 * GAP);
    message_view_full(canvas, area, &live->session.error, "Save a fix, and the cart runs again.");
    canvas_fill(canvas, bar, THEME_PANEL);
    int x = bar.x + GAP, y = bar.y + GAP + 1;
    if (history_start(&live->history) >= 0) {
        x = letter_keycap(canvas, x, y, "F7", "rewind");
        x = letter_keycap(canvas, x, y, "F4", "prompt");
    }
    x = letter_keycap(canvas, x, y, "F5", "restart");
    letter_keycap(canvas, x, y, "F1", "keys");
}

static void draw_flash(Canvas *canvas, Rect area, const char *text)
{
    int width = min_int(letter_width(text), area.w - 4 * GAP);
    int height = letter_wrapped(NULL, 0, 0, width, 0, text) + GAP;
    Rect pill = rect_centred(area, width + 2 * GAP, height);
    pill.y = area.y + GAP;
    canvas_round(canvas, rect_inset(pill, -1), THEME_HOVER);
    canvas_round(canvas, pill, THEME_PANEL);
    letter_wrapped(canvas, pill.x + GAP, pill.y + GAP / 2, width, THEME_TEXT, text);
}

static bool is_flashing(const Player *player)
{
    return clock_now() < player->flash_until && !session_has_error(&player->live.session);
}

static bool is_stuck(const Player *player)
{
    return player->in_slow_frame && watchdog_seconds() >= 1;
}

static bool has_bar(const Player *player)
{
    return player->paused || live_is_replaying(&player->live);
}

/* In the middle of a frame, the cart's Lua state is not ours to look into. */
static bool has_overlay(const Player *player)
{
    const Session *session = &player->live.session;
    return player->shows_overlay && !player->in_slow_frame && session->frame > 0;
}

static bool shows_tools(const Player *player)
{
    return player->panel || player->shows_help || player->shows_overlay || player->shows_prompt ||
           player->notice_count > 0 || has_bar(player) || is_flashing(player) || is_stuck(player) ||
           session_has_error(&player->live.session);
}

/* Parts that are not shown are empty. */
typedef struct {
    Rect stage; /* all but the panel, and a prompt at the side */
    Rect game, panel, prompt, bar, overlay;
} Layout;

/* The tools take their room from the game, so as to hide none of it. */
static Layout lay_out(const Player *player, Rect area)
{
    Layout layout = {.panel = take_right(&area, player->panel ? player->panel->width : 0)};
    bool failed = session_has_error(&player->live.session);
    bool side_prompt = player->shows_prompt && area.w - area.h >= LEAST_SIDE_PROMPT;
    if (side_prompt)
        layout.prompt = take_right(&area, min_int(area.w - area.h, area.w / 2));
    layout.stage = area;
    if (!failed && (player->paused || player->shows_overlay))
        layout.bar = take_bottom(&area, BAR_HEIGHT);
    if (player->shows_prompt && !side_prompt)
        layout.prompt = take_bottom(&area, layout.stage.h * (failed ? 40 : 48) / 100);
    if (!failed && player->shows_overlay) {
        layout.overlay = (Rect){area.x, area.y, area.w, OVERLAY_HEIGHT};
        area.y += OVERLAY_HEIGHT;
        area.h -= OVERLAY_HEIGHT;
    }
    layout.game = area;
    return layout;
}

static void draw_round_game(Player *player, Canvas *canvas, const Layout *layout)
{
    Rect game = layout->game;
    if (has_overlay(player)) {
        int x, y;
        window_picture_mouse(player->window, &x, &y);
        overlay_explain(canvas, layout->overlay, player->live.session.kabe, &player->trace, x, y,
                        player->live.frame_cost);
    }
    if (layout->bar.h > 0)
        draw_bar(player, canvas, layout->bar);
    else if (live_is_replaying(&player->live))
        draw_bar(player, canvas, take_bottom(&game, BAR_HEIGHT));
    if (player->notice_count > 0)
        message_view_card(canvas, rect_inset(game, GAP), &player->notices[0],
                          player->notice_count - 1);
    if (is_stuck(player))
        draw_flash(canvas, game, "This frame has not ended yet…");
    else if (is_flashing(player))
        draw_flash(canvas, game, player->flash);
}

static void show_picture(Player *player, int zoom, bool alone)
{
    Kabe *kabe = player->live.session.kabe;
    Colour pixels[KABE_WIDTH * KABE_HEIGHT];
    kabe_pixels(kabe, pixels);
    Canvas *enlarged = &player->enlarged;
    zoom = min_int(zoom, FINEST_OVERLAY);
    if (!has_overlay(player) || !canvas_resize(enlarged, KABE_WIDTH * zoom, KABE_HEIGHT * zoom)) {
        window_show_picture(player->window, pixels, KABE_WIDTH, alone);
        return;
    }
    int x, y;
    window_picture_mouse(player->window, &x, &y);
    canvas_blit(enlarged, 0, 0, pixels, KABE_WIDTH, KABE_HEIGHT, zoom);
    overlay_mark(enlarged, kabe, &player->trace, x, y);
    window_show_picture(player->window, enlarged->pixels, enlarged->width, alone);
}

/* A cart that uses the mouse draws its own pointer. Any pause gives the real one back. */
static Pointer pointer_for(const Player *player)
{
    const Kabe *kabe = player->live.session.kabe;
    const Machine *machine = &kabe->state.machine;
    if (player->paused || player->shows_help || player->shows_overlay || player->panel ||
        is_stuck(player) || player->live.session.status != KABE_RUNNING ||
        script_context(kabe->script)->menu.open)
        return POINTER_SHOWN;
    if (input_locks_pointer(machine->ram))
        return POINTER_LOCKED;
    return input_wants_devices(&machine->input, machine->ram) ? POINTER_HIDDEN : POINTER_SHOWN;
}

void player_draw(Screen *screen, Canvas *canvas)
{
    Player *player = (Player *)screen;
    Layout layout = lay_out(player, canvas_bounds(canvas));
    bool alone = !shows_tools(player);
    window_set_pointer(player->window, pointer_for(player));
    show_picture(player, window_place_picture(player->window, layout.game), alone);
    if (alone)
        return;
    canvas_fill(canvas, canvas_bounds(canvas), COLOUR_CLEAR);
    if (session_has_error(&player->live.session))
        draw_error(player, canvas, layout.game);
    else
        draw_round_game(player, canvas, &layout);
    if (player->shows_prompt)
        prompt_draw(&player->prompt, canvas, layout.prompt);
    if (player->panel)
        player->panel->draw(player->panel, canvas, layout.panel);
    canvas->clip = canvas_bounds(canvas);
    if (player->shows_help)
        key_list_draw(canvas, layout.stage, keys, COUNT_OF(keys));
}
