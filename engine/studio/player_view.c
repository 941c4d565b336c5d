#include "studio/player_view.h"

#include "play/timeout.h"
#include "studio/debug_view.h"
#include "studio/overlay.h"
#include "studio/profile_view.h"
#include "ui/key_list.h"
#include "ui/lettering.h"
#include "ui/message_view.h"
#include "ui/theme.h"

enum { BAR_HEIGHT = 34, LEAST_SIDE = 200, FINEST_OVERLAY = 8 };

static const KeyHelp key_help[] = {
    {NULL, "Play"},
    {"← → ↑ ↓", "Move            (player 2: S F E D)"},
    {"Z  X", "Buttons O and X (player 2: Tab Q)"},
    {"Enter", "The game's pause menu"},
    {"Esc", "Close this, or leave the game"},
    {NULL, "Make: saving a file reloads the cart"},
    {"F2", "Edit code, sprites, map and sound"},
    {"Ctrl+E", "Edit the code, where a hint points"},
    {"F3", "Show collision, and what takes time"},
    {"F4", "Ask the cart something, in Lua"},
    {"F5", "Restart, now and on each save"},
    {"F6", "Replay my input, now and on each save"},
    {"F7", "Step back; hold it to rewind"},
    {"F8", "Pause, or go on"},
    {"F9", "Step one frame"},
    {"Ctrl+I", "Debug: steps, variables and watches"},
    {"F10", "Save a screenshot"},
    {"F11", "Full screen"},
    {"F12", "Save the last 8 seconds as a GIF"},
    {"Ctrl+Q", "Quit"},
};

static void draw_timeline(const Timeline *timeline, Canvas *canvas, Rect track)
{
    int start = max_int(history_start(&timeline->history), 0), end = timeline->furthest;
    if (timeline_is_replaying(timeline))
        end = timeline->session.played.frames;
    int64_t reached = end > start
                          ? (int64_t)track.w * (timeline->session.frame - start) / (end - start)
                          : track.w;
    canvas_fill(canvas, track, THEME_CONTROL);
    track.w = clamp_int((int)reached, 0, track.w);
    canvas_fill(canvas, track, THEME_ACCENT);
}

static const char *state_of(const PlayerView *view)
{
    if (timeline_is_replaying(view->timeline))
        return "▶▶ Replaying";
    if (view->keys->is_rewinding)
        return "◀◀ Rewinding";
    return view->keys->paused ? "‖ Paused" : "▶ Playing";
}

static void draw_bar(const PlayerView *view, Canvas *canvas, Rect bar)
{
    const Timeline *timeline = view->timeline;
    canvas_fill(canvas, bar, THEME_BACKDROP);
    draw_timeline(timeline, canvas, (Rect){bar.x, bar.y, bar.w, 2});
    int x = letter_text(canvas, bar.x + GAP, bar.y + 4, THEME_ACCENT, state_of(view));
    x = letter_printf(canvas, x, bar.y + 4, THEME_TEXT, "  frame %d", timeline->session.frame);
    if (!timeline_is_replaying(timeline) && timeline->furthest > timeline->session.frame)
        letter_printf(canvas, x, bar.y + 4, THEME_DIM, "  %.1f s back",
                      (double)(timeline->furthest - timeline->session.frame) /
                          kabe_frame_rate(timeline->session.kabe));
    x = letter_keycap(canvas, bar.x + GAP, bar.y + 19, "F7", "back");
    x = letter_keycap(canvas, x, bar.y + 19, "F8", view->keys->paused ? "go on" : "pause");
    x = letter_keycap(canvas, x, bar.y + 19, "F9", "step");
    x = letter_keycap(canvas, x, bar.y + 19, "F4", "prompt");
    if (letter_keycap(NULL, x, 0, "Ctrl+I", "debug") <= bar.x + bar.w + GAP)
        letter_keycap(canvas, x, bar.y + 19, "Ctrl+I", "debug");
}

static void draw_error(const PlayerView *view, Canvas *canvas, Rect area)
{
    const Timeline *timeline = view->timeline;
    Rect bar = ui_cut_bottom(&area, KEYCAP_HEIGHT + 2 * GAP, 0);
    message_view_full(canvas, area, &timeline->session.error,
                      "Save a fix, and the cart runs again.");
    canvas_fill(canvas, bar, THEME_PANEL);
    int x = bar.x + GAP, y = bar.y + GAP + 1;
    if (!view->window->has_own_code_editor)
        x = letter_keycap(canvas, x, y, "F2", "fix it");
    if (history_start(&timeline->history) >= 0) {
        x = letter_keycap(canvas, x, y, "F7", "rewind");
        x = letter_keycap(canvas, x, y, "F4", "prompt");
    }
    x = letter_keycap(canvas, x, y, "F5", "restart");
    if (!view->debug->is_open &&
        letter_keycap(NULL, x, 0, "Ctrl+I", "debug") <= bar.x + bar.w + GAP)
        letter_keycap(canvas, x, y, "Ctrl+I", "debug");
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

static bool is_flashing(const PlayerView *view)
{
    return notices_are_flashing(view->notices) && !session_has_error(&view->timeline->session);
}

static bool is_stuck(const PlayerView *view)
{
    return view->in_slow_frame && timeout_seconds() >= 1;
}

static bool has_bar(const PlayerView *view)
{
    return view->keys->paused || timeline_is_replaying(view->timeline);
}

/* In the middle of a frame, the cart's Lua state is not ours to look into. */
static bool has_overlay(const PlayerView *view)
{
    const Session *session = &view->timeline->session;
    return view->keys->shows_overlay && !view->in_slow_frame && session->frame > 0;
}

static bool shows_tools(const PlayerView *view)
{
    return view->panel || view->debug->is_open || view->keys->shows_help ||
           view->keys->shows_overlay || view->keys->shows_prompt || view->notices->card_count > 0 ||
           has_bar(view) || is_flashing(view) || is_stuck(view) ||
           session_has_error(&view->timeline->session);
}

/* Parts that are not shown are empty. */
typedef struct {
    Rect stage; /* all but the panels */
    Rect game, panel, prompt, bar, overlay, profile, card, debugger, code;
} Layout;

static bool has_failed(const PlayerView *view)
{
    return session_has_error(&view->timeline->session);
}

static Rect take_card(const PlayerView *view, Rect *area)
{
    if (view->notices->card_count == 0 || has_failed(view))
        return (Rect){0};
    int height = message_view_card_height(&view->notices->cards[0], area->w - 2 * GAP) + 2 * GAP;
    return ui_cut_bottom(area, min_int(height, area->h / 2), 0);
}

static Rect take_overlay(const PlayerView *view, Rect *area)
{
    bool is_shown = view->keys->shows_overlay && !has_failed(view);
    return is_shown ? ui_cut_top(area, OVERLAY_HEIGHT, 0) : (Rect){0};
}

/* A wide window has room for these beside the game, and a square one below it. */
static void lay_out_beside_game(const PlayerView *view, Layout *layout, Rect *area)
{
    bool has_prompt = view->keys->shows_prompt;
    bool has_profile = view->keys->shows_overlay && !has_failed(view);
    bool is_wide = area->w - area->h >= LEAST_SIDE;
    if (is_wide && (has_prompt || has_profile)) {
        Rect side = ui_cut_right(area, min_int(area->w - area->h, area->w / 2), 0);
        layout->card = side.h > LEAST_SIDE ? take_card(view, &side) : (Rect){0};
        if (has_profile && (!has_prompt || side.h > LEAST_SIDE))
            layout->profile = ui_cut_top(&side, has_prompt ? PROFILE_STRIP_HEIGHT : side.h, 0);
        layout->prompt = side;
    }
    if (!has_failed(view) && !view->debug->is_open &&
        (view->keys->paused || view->keys->shows_overlay))
        layout->bar = ui_cut_bottom(area, BAR_HEIGHT, 0);
    if (!is_wide && has_prompt)
        layout->prompt =
            ui_cut_bottom(area, layout->stage.h * (has_failed(view) ? 40 : 48) / 100, 0);
    else if (!is_wide && has_profile)
        layout->profile = ui_cut_bottom(area, PROFILE_STRIP_HEIGHT, 0);
}

/* The tools take their room from the game, so as to hide none of it. */
static Layout lay_out(const PlayerView *view, Rect area)
{
    Layout layout = {0};
    if (view->debug->is_open)
        layout.debugger = ui_cut_right(&area, DEBUG_PANEL_WIDTH, 0);
    else if (view->panel)
        layout.panel = ui_cut_right(&area, view->panel->width, 0);
    layout.stage = area;
    if (view->debug->is_open) {
        layout.code = ui_cut_bottom(&area, area.h * (has_failed(view) ? 35 : 45) / 100, 0);
        /* The game alone is too narrow here for the overlay's writing. */
        layout.overlay = take_overlay(view, &area);
    }
    lay_out_beside_game(view, &layout, &area);
    if (!layout.card.h)
        layout.card = take_card(view, layout.code.h     ? &layout.code
                                      : layout.prompt.h ? &layout.prompt
                                                        : &area);
    if (!view->debug->is_open)
        layout.overlay = take_overlay(view, &area);
    layout.game = area;
    return layout;
}

/* The profiler's figure leaves out the time that measuring takes. */
static double frame_cost(const Timeline *timeline)
{
    return timeline->profile.noted ? profile_seconds(profile_frame(&timeline->profile, 0))
                                   : timeline->frame_cost;
}

static void draw_round_game(PlayerView *view, Canvas *canvas, const Layout *layout)
{
    Rect game = layout->game;
    if (has_overlay(view)) {
        int x, y;
        window_picture_mouse(view->window, &x, &y);
        Rect before = canvas_clip(canvas, layout->overlay);
        overlay_explain(canvas, layout->overlay, view->timeline->session.kabe, x, y,
                        frame_cost(view->timeline));
        canvas->clip = before;
    }
    if (layout->profile.h > 0)
        profile_view_draw(&view->timeline->profile, canvas, layout->profile);
    if (layout->bar.h > 0)
        draw_bar(view, canvas, layout->bar);
    else if (timeline_is_replaying(view->timeline) && !view->debug->is_open)
        draw_bar(view, canvas, ui_cut_bottom(&game, BAR_HEIGHT, 0));
    if (layout->card.h > 0) {
        Rect before = canvas_clip(canvas, layout->card), room = rect_inset(layout->card, GAP);
        room.h = message_view_card_height(&view->notices->cards[0], room.w);
        canvas_fill(canvas, layout->card, THEME_BACKDROP);
        message_view_card(canvas, room, &view->notices->cards[0], view->notices->card_count - 1);
        canvas->clip = before;
    }
    if (is_stuck(view))
        draw_flash(canvas, game, "This frame has not ended yet…");
    else if (is_flashing(view))
        draw_flash(canvas, game, view->notices->flash);
}

static void work_debugger(PlayerView *view, Canvas *canvas, const UiEvent *event)
{
    Layout layout = lay_out(view, view->bounds);
    ui_begin(&view->ui, canvas, event);
    debug_view_code(view->debug, &view->ui, layout.code);
    debug_view_panel(view->debug, &view->ui, layout.debugger);
    ui_end(&view->ui);
}

void player_view_point(PlayerView *view, const UiEvent *event)
{
    if (view->debug->is_open && event->type >= UI_MOUSE_MOVE && event->type <= UI_WHEEL)
        work_debugger(view, &(Canvas){0}, event);
}

static void show_picture(PlayerView *view, int zoom, bool alone)
{
    Kabe *kabe = view->timeline->session.kabe;
    Colour *pixels = view->pixels;
    kabe_pixels(kabe, pixels);
    Canvas *enlarged = &view->enlarged;
    zoom = min_int(zoom, FINEST_OVERLAY);
    if (!has_overlay(view) || !canvas_resize(enlarged, KABE_WIDTH * zoom, KABE_HEIGHT * zoom)) {
        window_show_picture(view->window, pixels, KABE_WIDTH, alone);
        return;
    }
    int x, y;
    window_picture_mouse(view->window, &x, &y);
    canvas_blit(enlarged, 0, 0, pixels, KABE_WIDTH, KABE_HEIGHT, zoom);
    overlay_mark(enlarged, kabe, x, y);
    window_show_picture(view->window, enlarged->pixels, enlarged->width, alone);
}

/* Any pause gives the real pointer back. */
static Pointer pointer_for(const PlayerView *view)
{
    if (view->keys->paused || view->keys->shows_help || view->keys->shows_overlay || view->panel ||
        view->debug->is_open || is_stuck(view) || view->timeline->session.status != KABE_RUNNING)
        return POINTER_SHOWN;
    return window_pointer_for_cart(view->timeline->session.kabe);
}

void player_view_draw(PlayerView *view, Canvas *canvas)
{
    view->bounds = canvas_bounds(canvas);
    Layout layout = lay_out(view, view->bounds);
    bool alone = !shows_tools(view);
    view->window->pointer = pointer_for(view);
    show_picture(view, window_place_picture(view->window, layout.game), alone);
    if (alone)
        return;
    canvas_fill(canvas, canvas_bounds(canvas), COLOUR_CLEAR);
    if (session_has_error(&view->timeline->session))
        draw_error(view, canvas, layout.game);
    else
        draw_round_game(view, canvas, &layout);
    if (view->keys->shows_prompt)
        prompt_draw(view->prompt, canvas, layout.prompt);
    if (view->debug->is_open)
        work_debugger(view, canvas, NULL);
    else if (view->panel)
        view->panel->draw(view->panel, canvas, layout.panel);
    canvas->clip = canvas_bounds(canvas);
    if (view->keys->shows_help)
        key_list_draw(canvas, layout.stage, key_help, COUNT_OF(key_help));
}

void player_view_draw_small(PlayerView *view, Canvas *canvas, Rect area)
{
    canvas_fill(canvas, area, COLOUR_CLEAR);
    show_picture(view, window_place_picture(view->window, area), false);
}

void player_view_free(PlayerView *view)
{
    canvas_free(&view->enlarged);
}
