#include "studio/player.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "editors/cart_editors.h"
#include "kabe_debug.h"
#include "project/own_carts.h"
#include "studio/debug_view.h"
#include "studio/player_view.h"
#include "ui/terminal.h"

/* In seconds. */
#define SAVE_SETTLES 0.02  /* An editor may write a file in several steps. */
#define REPLAY_SLICE 0.1   /* A replay stops this often to look at the keys. */
#define REWIND_REPEATS 0.3 /* A shorter press goes back one frame. */
#define REWIND_HURRIES 2.0

/* The error screen and the list of keys need a square of this side. */
enum { TOOLS_SIDE = 320 };

typedef struct {
    Screen screen;
    PlayerOptions options;
    Window *window;
    Timeline timeline;
    char cart[PATH_SIZE], dropped[PATH_SIZE];
    bool has_changed; /* A file was last seen to change at `changed_at`. */
    double changed_at;
    Buffer to_copy; /* what the cart offers for the clipboard */

    CartEditors *editors;        /* from the first visit to the editors */
    PlayerRequest after_editors; /* what to do if they end with SCREEN_QUIT */
    EditStage stage;             /* the game, as the code editor shows it */
    bool is_on_stage;            /* The tick under way is the code editor's. */
    unsigned stage_ticks;
    int unplayed_frames; /* the last ones, which ran beside the code with nobody at the keys */

    PlayerKeys keys;
    Notices notices;
    Prompt prompt;
    DebugPanel debug;
    PlayerView view;
} Player;

/* What the cart says */

static void set_title(Player *player, const char *name)
{
    char title[160];
    snprintf(title, sizeof title, "%.100s - Kabe (F1 for keys)", name);
    window_set_title(player->window, title);
}

static void on_command(void *user, const char *name, const char *argument)
{
    Player *player = user;
    if (!strcmp(name, "set_title"))
        set_title(player, argument);
    /* Only the user may replace what is in the clipboard. */
    if (!strcmp(name, "set_clipboard") && strcmp(argument, buffer_text(&player->to_copy)) != 0) {
        buffer_truncate(&player->to_copy, 0);
        buffer_puts(&player->to_copy, argument);
        notices_flash(&player->notices, "The cart has text for you: Ctrl+C copies it");
    }
}

static void on_notice(void *user, const KabeMessage *message)
{
    notices_add_card(&((Player *)user)->notices, message);
}

static void on_print(void *user, const char *text, size_t size)
{
    prompt_add(&((Player *)user)->prompt, PROMPT_PRINTED, text, size);
}

/* Loading */

static void watch_files(Player *player)
{
    if (cart_files_changed(&player->timeline.session.files)) {
        player->has_changed = true;
        player->changed_at = platform_now();
    } else if (player->has_changed && platform_now() > player->changed_at + SAVE_SETTLES) {
        player->has_changed = false;
        player->keys.requests |= player->keys.replays_on_save ? REQUEST_REPLAY : REQUEST_RESTART;
    }
}

static bool on_slow_frame(void *user)
{
    Player *player = user;
    player->view.in_slow_frame = true;
    window_refresh(player->window);
    player->view.in_slow_frame = false;
    watch_files(player);
    return !(player->keys.requests & REQUESTS_THAT_STOP_A_FRAME);
}

static void load(Player *player, bool replays)
{
    debugger_cancel(&player->debug.debugger);
    /* A replay ends where the author stopped playing, however long the typing took. */
    Recording *played = &player->timeline.session.played;
    if (player->unplayed_frames > 0)
        recording_truncate(played, max_int(played->frames - player->unplayed_frames, 0));
    player->unplayed_frames = 0;
    player->notices.card_count = 0;
    player->keys.steps = 0;
    player->timeline.rom = player->editors ? cart_editors_rom(player->editors) : NULL;
    if (replays) {
        timeline_replay(&player->timeline);
    } else {
        timeline_restart(&player->timeline);
        player->keys.paused = player->keys.shows_prompt = false;
    }
    if (player->options.panel)
        player->options.panel->loaded(player->options.panel);
}

static void choose(Player *player, const char *cart)
{
    session_choose(&player->timeline.session, cart);
    snprintf(player->cart, sizeof player->cart, "%s", cart);
    set_title(player, player->timeline.session.captures.cart_name);
}

static void open_cart(Player *player, const char *cart)
{
    debugger_cancel(&player->debug.debugger);
    cart_editors_lend_code(NULL, &player->timeline.session.files);
    cart_editors_close(player->editors);
    player->editors = NULL;
    player->stage.breakpoints = (Breakpoints){.revision = player->stage.breakpoints.revision + 1};
    choose(player, cart);
    recording_free(&player->timeline.session.played);
    recording_free(&player->timeline.abandoned);
    load(player, false);
}

/* The editors, and leaving the cart */

static bool open_editors(Player *player, PlayerRequest after_quit)
{
    KabeMessage error;
    EditStage *stage = player->window->has_own_code_editor ? NULL : &player->stage;
    bool is_first_visit = !player->editors;
    if (is_first_visit && !(player->editors = cart_editors_open(player->cart, stage, &error))) {
        terminal_message(&error);
        notices_add_card(&player->notices, &error);
        return false;
    }
    bool is_copy = strcmp(player->cart, cart_editors_cart(player->editors)) != 0;
    player->keys.requests |= is_copy ? REQUEST_REPLAY : 0;
    choose(player, cart_editors_cart(player->editors));
    cart_editors_lend_code(player->editors, &player->timeline.session.files);
    if (is_first_visit && stage && !player->options.panel)
        own_carts_remember(RECENT_CART, player->cart);
    if (is_first_visit && (player->options.codes || player->options.panel))
        cart_editors_show_code(player->editors, NULL, 0);
    cart_editors_enter(player->editors, player->timeline.session.kabe);
    player->screen.opened = cart_editors_screen(player->editors);
    player->after_editors = after_quit;
    return true;
}

/* An error leads to its place in the code, and so does a card if the author asks. */
static void edit(Player *player, bool wants_code)
{
    const Session *session = &player->timeline.session;
    if (!open_editors(player, REQUEST_QUIT))
        return;
    if (session_has_error(session))
        cart_editors_show_code(player->editors, session->error.file, session->error.line);
    else if (player->stage.stopped_line)
        cart_editors_show_code(player->editors, player->stage.stopped_file,
                               player->stage.stopped_line);
    else if (wants_code && player->notices.card_count > 0)
        cart_editors_show_code(player->editors, player->notices.cards[0].file,
                               player->notices.cards[0].line);
    else if (wants_code)
        cart_editors_show_code(player->editors, NULL, 0);
}

static void leave_cart(Player *player, PlayerRequest request)
{
    if (request == REQUEST_OPEN_DROPPED)
        open_cart(player, player->dropped);
    else
        player->screen.outcome = request == REQUEST_LEAVE ? SCREEN_LEAVE : SCREEN_QUIT;
}

/* If there is unsaved work, the editors first ask what is to become of it. */
static void ask_to_leave_cart(Player *player, PlayerRequest request)
{
    if (player->editors && cart_editors_are_unsaved(player->editors) &&
        open_editors(player, request))
        player->screen.opened->event(player->screen.opened, &(UiEvent){.type = UI_QUIT});
    else
        leave_cart(player, request);
}

static void on_editors_ended(Screen *screen, ScreenOutcome outcome)
{
    Player *player = (Player *)screen;
    player->keys.is_rewinding = false;
    player->keys.requests &= ~(REQUEST_RESTART | REQUEST_REPLAY);
    if (outcome == SCREEN_QUIT)
        leave_cart(player, player->after_editors);
    else
        load(player, true);
}

/* Requests */

static void report_capture(Player *player, const char *path, const char *why)
{
    if (why)
        notices_flash(&player->notices, "Cannot write %s: %s", path, why);
    else
        notices_flash(&player->notices, "Saved %s", path);
    terminal_printf(STREAM_ERROR, "kabe: %s\n", player->notices.flash);
}

static void evaluate(Player *player)
{
    char code[PROMPT_LINE_SIZE], *shown;
    while (prompt_take(&player->prompt, code)) {
        KabeMessage error;
        if (!debugger_evaluate(&player->debug.debugger, code, &shown, &error))
            prompt_add_error(&player->prompt, &error);
        else if (shown && *shown)
            prompt_add(&player->prompt, PROMPT_VALUE, shown, strlen(shown));
        free(shown);
    }
}

static void serve_small_requests(Player *player)
{
    Session *session = &player->timeline.session;
    char path[PLATFORM_PATH_SIZE];
    if (player_keys_take(&player->keys, REQUEST_SCREENSHOT))
        report_capture(player, path, captures_screenshot(&session->captures, session->kabe, path));
    if (player_keys_take(&player->keys, REQUEST_CLIP))
        report_capture(player, path, captures_clip(&session->captures, path));
    if (player->keys.shows_prompt)
        timeline_prepare_prompt(&player->timeline);
    if (!player->timeline.is_retracing && player_keys_take(&player->keys, REQUEST_EVALUATE))
        evaluate(player);
    prompt_complete(&player->prompt, &player->debug.debugger);
    if (player_keys_take(&player->keys, REQUEST_COPY) && player->to_copy.size > 0) {
        platform_copy(player->to_copy.data);
        notices_flash(&player->notices, "Copied");
    }
}

static bool is_on_top(const Player *player)
{
    return player->screen.outcome == SCREEN_STAY && !player->screen.opened;
}

/* A request stays waiting once the player is about to give way to another screen. */
static bool take_request(Player *player, PlayerRequest request)
{
    return is_on_top(player) && player_keys_take(&player->keys, request);
}

static void serve_requests(Player *player)
{
    if (player->keys.requests)
        debugger_cancel(&player->debug.debugger);
    serve_small_requests(player);
    if (take_request(player, REQUEST_EDIT))
        edit(player, player_keys_take(&player->keys, REQUEST_CODE));
    if (take_request(player, REQUEST_OPEN_DROPPED))
        ask_to_leave_cart(player, REQUEST_OPEN_DROPPED);
    if (take_request(player, REQUEST_RESTART)) {
        load(player, false);
        notices_flash(&player->notices, "Restarted · F6 replays your input");
    }
    if (take_request(player, REQUEST_REPLAY)) {
        load(player, true);
        notices_flash(&player->notices, "Replayed %d frames · F5 restarts",
                      player->timeline.session.played.frames);
    }
    if (take_request(player, REQUEST_QUIT))
        ask_to_leave_cart(player, REQUEST_QUIT);
    if (take_request(player, REQUEST_LEAVE))
        ask_to_leave_cart(player, REQUEST_LEAVE);
}

/* Frames */

static KabeInput next_input(Player *player)
{
    const Session *session = &player->timeline.session;
    KabeInput input;
    window_take_cart_input(player->window, session->kabe, &input);
    const RunOptions *options = session->options;
    if (options->input && (session->frame < session->script.frames || options->frames))
        return recording_input(&session->script, session->frame + 1);
    if (player->is_on_stage ? !player->stage.has_keys : player->keys.shows_prompt)
        input = (KabeInput){0};
    if (player_keys_take(&player->keys, REQUEST_MENU))
        input.buttons[0] |= KABE_PAUSE;
    return input;
}

static void advance(Player *player)
{
    Session *session = &player->timeline.session;
    KabeInput input = next_input(player);
    int frame = session->frame;
    if (!timeline_step(&player->timeline, &input))
        return;
    bool is_unplayed = player->is_on_stage && !player->stage.has_keys;
    player->unplayed_frames = is_unplayed ? player->unplayed_frames + session->frame - frame : 0;
    player->screen.samples = kabe_samples(session->kabe, &player->screen.sample_count);
    if (session->status == KABE_QUIT && !player->options.panel && !player->is_on_stage)
        player->keys.requests |= player->options.can_leave ? REQUEST_LEAVE : REQUEST_QUIT;
}

static void step_back(Player *player)
{
    debugger_cancel(&player->debug.debugger);
    if (!timeline_rewind(&player->timeline, -player->keys.steps))
        notices_flash(&player->notices, "The history goes no further back");
    player->keys.steps = 0;
}

static void move_in_time(Player *player)
{
    Timeline *timeline = &player->timeline;
    PlayerKeys *keys = &player->keys;
    double held = keys->is_rewinding ? platform_now() - keys->rewinding_since : 0;
    if (held > REWIND_REPEATS)
        keys->steps -= held > REWIND_HURRIES ? 4 : 1;
    if (keys->steps < 0) {
        step_back(player);
    } else if (timeline_is_replaying(timeline)) {
        timeline_catch_up(timeline, REPLAY_SLICE);
        controls_drop(&player->window->controls);
    } else if (keys->steps > 0 || !(keys->paused || keys->shows_help)) {
        keys->steps -= keys->steps > 0;
        advance(player);
    } else {
        controls_drop(&player->window->controls);
    }
}

/* Returns whether the debugger has a new line to show. */
static bool play_and_debug(Player *player)
{
    if (debug_panel_tick(&player->debug))
        controls_drop(&player->window->controls);
    else
        move_in_time(player);
    return debug_panel_look(&player->debug);
}

/* The game beside the code */

static void tick_on_stage(EditStage *stage, Screen *editors)
{
    Player *player = stage->user;
    const Session *session = &player->timeline.session;
    watch_files(player);
    bool replays = player_keys_take(&player->keys, REQUEST_REPLAY);
    if (player_keys_take(&player->keys, REQUEST_RESTART) || replays) {
        player->has_changed = false;
        load(player, replays);
    }
    if (player->options.panel)
        player->options.panel->tick(player->options.panel);
    player->screen.sample_count = 0;
    player->is_on_stage = true;
    bool is_due = player->stage_ticks++ % 2 == 0 || kabe_frame_rate(session->kabe) == 60;
    if (is_due && play_and_debug(player))
        cart_editors_show_code(player->editors, stage->stopped_file, stage->stopped_line);
    player->is_on_stage = false;
    const Panel *lesson = player->options.panel;
    stage->panel_width = player->debug.is_open ? DEBUG_PANEL_WIDTH : lesson ? lesson->width : 0;
    /* A tune that looped for as long as the author typed would soon be unwelcome. */
    editors->samples = player->screen.samples;
    editors->sample_count = stage->has_keys ? player->screen.sample_count : 0;
    stage->error = session_has_error(session) ? &session->error : NULL;
    stage->is_paused = player->keys.paused;
}

static void draw_on_stage(EditStage *stage, Canvas *canvas, Rect area)
{
    player_view_draw_small(&((Player *)stage->user)->view, canvas, area);
}

static void work_panel_on_stage(EditStage *stage, Ui *ui, Rect area)
{
    Player *player = stage->user;
    Panel *panel = player->options.panel;
    if (player->debug.is_open)
        debug_view_panel(&player->debug, ui, area);
    else if (panel && ui->drawing)
        panel->draw(panel, ui->canvas, area);
}

static bool on_stage_event(EditStage *stage, const UiEvent *event)
{
    Player *player = stage->user;
    Panel *panel = player->options.panel;
    if (debug_panel_event(&player->debug, event, false))
        return true;
    if (!panel || player->debug.is_open || !panel->event(panel, event))
        return false;
    stage->wants_window = panel->is_beside_code = panel->leave;
    return true;
}

static void on_stage_request(EditStage *stage, StageRequest request)
{
    PlayerKeys *keys = &((Player *)stage->user)->keys;
    if (request == STAGE_PAUSE)
        keys->paused = !keys->paused;
    else
        keys->requests |=
            request == STAGE_RELOAD && keys->replays_on_save ? REQUEST_REPLAY : REQUEST_RESTART;
}

/* The screen */

static void on_tick(Screen *screen)
{
    Player *player = (Player *)screen;
    const Session *session = &player->timeline.session;
    Panel *panel = player->options.panel;
    if (panel && panel->leave) {
        panel->leave = false;
        player->keys.requests |= REQUEST_LEAVE;
    }
    watch_files(player);
    /* A step back must not be lost to a request that came in the same tick. */
    if (player->keys.steps < 0 && player->keys.requests)
        step_back(player);
    serve_requests(player);
    notices_expire_card(&player->notices);
    if (panel)
        panel->tick(panel);
    if (!is_on_top(player))
        return;
    profile_switch(&player->timeline.profile, session->kabe, player->keys.shows_overlay);
    play_and_debug(player);
    bool is_wide = panel || player->debug.is_open;
    screen->min_width = is_wide ? WIDE_WIDTH : TOOLS_SIDE;
    screen->min_height = is_wide ? WIDE_HEIGHT : TOOLS_SIDE;
    screen->rate = kabe_frame_rate(session->kabe) == 60 ? 60 : 30;
    if (session->options->frames && session->frame >= session->options->frames)
        screen->outcome = SCREEN_QUIT;
}

/* The editors show the cart's walls, which its first frame defines. */
static void start_in_editors(Screen *screen)
{
    Player *player = (Player *)screen;
    screen->tick = on_tick;
    timeline_step(&player->timeline, &(KabeInput){0});
    edit(player, false);
    if (!screen->opened)
        screen->outcome = SCREEN_LEAVE;
}

static void on_event(Screen *screen, const UiEvent *event)
{
    Player *player = (Player *)screen;
    Panel *panel = player->options.panel;
    bool has_arrows = !player->keys.shows_prompt && !player->keys.shows_help;
    if (debug_panel_event(&player->debug, event, has_arrows) ||
        (panel && !player->debug.is_open && panel->event(panel, event)))
        return;
    player_view_point(&player->view, event);
    if (player->keys.shows_prompt && prompt_event(&player->prompt, event))
        player->keys.requests |= REQUEST_EVALUATE;
    player_keys_event(&player->keys, &player->notices, event);
    if (event->type == UI_DROP && !panel) {
        snprintf(player->dropped, sizeof player->dropped, "%s", event->text);
        player->keys.requests |= REQUEST_OPEN_DROPPED;
    }
}

static void on_draw(Screen *screen, Canvas *canvas)
{
    Player *player = (Player *)screen;
    const Session *session = &player->timeline.session;
    KabeCartState cart = kabe_debug_cart_state(session->kabe);
    screen->reads_text = player->keys.shows_prompt ||
                         (player->debug.is_open && player->keys.paused) || cart.reads_typing;
    screen->keeps_awake = session->status == KABE_RUNNING && !player->keys.paused &&
                          !cart.in_menu && !player->options.panel;
    player_view_draw(&player->view, canvas);
}

Screen *player_open(Window *window, const PlayerOptions *options)
{
    Player *player = calloc(1, sizeof *player);
    if (!player)
        return NULL;
    player->screen = (Screen){.event = on_event,
                              .tick = options->edits ? start_in_editors : on_tick,
                              .draw = on_draw,
                              .resume = on_editors_ended,
                              .min_width = options->panel ? WIDE_WIDTH : TOOLS_SIDE,
                              .min_height = options->panel ? WIDE_HEIGHT : TOOLS_SIDE,
                              .rate = 30};
    player->options = *options;
    player->window = window;
    player->keys.can_leave = options->can_leave;
    player->view = (PlayerView){.window = window,
                                .timeline = &player->timeline,
                                .keys = &player->keys,
                                .notices = &player->notices,
                                .prompt = &player->prompt,
                                .debug = &player->debug,
                                .panel = options->panel};
    Session *session = &player->timeline.session;
    player->stage = (EditStage){.user = player,
                                .tick = tick_on_stage,
                                .draw = draw_on_stage,
                                .request = on_stage_request,
                                .event = on_stage_event,
                                .work_panel = work_panel_on_stage,
                                .panel_width = options->panel ? options->panel->width : 0,
                                .panel_is_tall = true,
                                .files = &session->files,
                                .saves_to_play = options->panel};
    SessionObserver observer = {player, on_notice, on_print, on_command, on_slow_frame};
    if (session_open(session, &player->options.run, &observer)) {
        kabe_debug_trace_collision(session->kabe, true);
        debug_panel_open(&player->debug, &player->timeline, &player->keys, &player->stage);
        open_cart(player, options->run.cart);
    } else {
        player->screen.outcome = SCREEN_LEAVE;
    }
    return &player->screen;
}

int player_close(Screen *screen)
{
    Player *player = (Player *)screen;
    debug_panel_close(&player->debug);
    int status = timeline_close(&player->timeline);
    /* Editing a cart that fails is no failure, so only whether the editors opened counts. */
    if (player->options.edits)
        status = player->after_editors ? 0 : EXIT_CART;
    cart_editors_close(player->editors);
    prompt_free(&player->prompt);
    buffer_free(&player->to_copy);
    player_view_free(&player->view);
    free(player);
    return status;
}
