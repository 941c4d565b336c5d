/* The live loop: what happens in each tick while a cart plays in the window. */
#include "studio/player.h"

#include <stdlib.h>
#include <string.h>

#include "console/console.h"
#include "ports/posix/clock.h"
#include "ui/terminal.h"

/* In seconds. */
#define FLASH_TIME 2.5
#define NOTICE_TIME 8.0
#define SAVE_SETTLES 0.02  /* an editor may write a file in several steps */
#define REPLAY_SLICE 0.1   /* between two looks at the keys */
#define REWIND_REPEATS 0.3 /* a shorter press goes back one frame */
#define REWIND_HURRIES 2.0

/* The error screen and the list of keys need a square of this side. */
enum { TOOLS_SIDE = 320 };

void player_flash(Player *player, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(player->flash, sizeof player->flash, format, arguments);
    va_end(arguments);
    player->flash_until = clock_now() + FLASH_TIME;
}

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
        player_flash(player, "The cart has text for you: Ctrl+C copies it");
    }
}

static void on_paste(void *user, Buffer *clipboard)
{
    Player *player = user;
    window_paste(player->window, clipboard);
}

static void on_notice(void *user, const KabeMessage *message)
{
    Player *player = user;
    if (player->notice_count == 0)
        player->notice_until = clock_now() + NOTICE_TIME;
    if (player->notice_count < NOTICES_WAITING)
        player->notices[player->notice_count++] = *message;
}

static void on_print(void *user, const char *text, size_t size)
{
    Player *player = user;
    prompt_add(&player->prompt, PROMPT_PRINTED, text, size);
}

static void expire_notice(Player *player)
{
    if (player->notice_count == 0 || clock_now() < player->notice_until)
        return;
    player->notice_count--;
    memmove(player->notices, player->notices + 1, player->notice_count * sizeof *player->notices);
    player->notice_until = clock_now() + NOTICE_TIME;
}

static void watch_files(Player *player)
{
    if (files_changed(&player->live.session.files)) {
        player->changed_at = clock_now();
    } else if (player->changed_at > 0 && clock_now() > player->changed_at + SAVE_SETTLES) {
        player->changed_at = 0;
        player->wishes |= player->replays_on_save ? WISH_REPLAY : WISH_RESTART;
    }
}

static const char *on_overdue(void *user)
{
    Player *player = user;
    player->in_slow_frame = true;
    window_refresh(player->window, &player->screen);
    player->in_slow_frame = false;
    watch_files(player);
    return player->wishes & WISHES_THAT_STOP_A_FRAME ? SESSION_INTERRUPTED : NULL;
}

static void load(Player *player, bool replays)
{
    player->notice_count = 0;
    player->steps = 0;
    trace_clear(&player->trace);
    player->live.rom = player->editing ? editing_rom(player->editing) : NULL;
    if (replays) {
        live_replay(&player->live);
    } else {
        live_restart(&player->live);
        player->paused = player->shows_prompt = false;
    }
    if (player->panel && player->panel->loaded)
        player->panel->loaded(player->panel);
}

static void choose(Player *player, const char *cart)
{
    session_choose(&player->live.session, cart);
    snprintf(player->cart, sizeof player->cart, "%s", cart);
    set_title(player, player->live.session.captures.cart_name);
}

static void open_cart(Player *player, const char *cart)
{
    if (player->editing)
        editing_close(player->editing);
    player->editing = NULL;
    choose(player, cart);
    recording_free(&player->live.session.played);
    recording_free(&player->live.abandoned);
    load(player, false);
}

static bool open_editors(Player *player)
{
    KabeMessage error;
    if (!player->editing && !(player->editing = editing_open(player->cart, &error))) {
        terminal_message(&error);
        on_notice(player, &error);
        return false;
    }
    choose(player, editing_cart(player->editing)); /* which may be a copy */
    editing_enter(player->editing, player->live.session.kabe);
    return true;
}

/* Returns SCREEN_QUIT if the user is done with the cart, or else goes on with it as edited. */
static ScreenOutcome run_editors(Player *player, bool to_quit)
{
    Screen *editors = editing_screen(player->editing);
    if (to_quit)
        editors->event(editors, &(UiEvent){.type = UI_QUIT});
    ScreenOutcome outcome = window_run(player->window, editors);
    player->rewinding_since = 0;
    if (outcome != SCREEN_QUIT)
        load(player, true);
    return outcome;
}

/* The editors ask what is to become of unsaved work. */
static bool may_close(Player *player)
{
    if (!player->editing || !editing_rom(player->editing) || !open_editors(player))
        return true;
    return run_editors(player, true) == SCREEN_QUIT;
}

static bool granted(Player *player, Wish wish)
{
    bool wished = player->wishes & wish;
    player->wishes &= ~wish;
    return wished;
}

static void report_capture(Player *player, const char *path, const char *why)
{
    if (why)
        player_flash(player, "Cannot write %s: %s", path, why);
    else
        player_flash(player, "Saved %s", path);
    terminal_printf(stderr, "kabe: %s\n", player->flash);
}

static void evaluate(Player *player)
{
    char code[PROMPT_LINE_SIZE];
    while (prompt_take(&player->prompt, code)) {
        Buffer shown = {0};
        KabeMessage error;
        if (!live_evaluate(&player->live, code, &shown, &error))
            prompt_add_error(&player->prompt, &error);
        else if (shown.size > 0)
            prompt_add(&player->prompt, PROMPT_VALUE, shown.data, shown.size);
        buffer_free(&shown);
    }
}

static void grant_wishes(Player *player)
{
    Session *session = &player->live.session;
    char path[PLATFORM_PATH_SIZE];
    if (granted(player, WISH_SCREENSHOT))
        report_capture(player, path, captures_screenshot(&session->captures, session->kabe, path));
    if (granted(player, WISH_CLIP))
        report_capture(player, path, captures_clip(&session->captures, path));
    if (granted(player, WISH_EVALUATE))
        evaluate(player);
    if (granted(player, WISH_EDIT) && open_editors(player))
        player->screen.outcome =
            run_editors(player, false) == SCREEN_QUIT ? SCREEN_QUIT : SCREEN_STAY;
    if (granted(player, WISH_OPEN) && may_close(player))
        open_cart(player, player->dropped);
    if (granted(player, WISH_RESTART)) {
        load(player, false);
        player_flash(player, "Restarted · F6 replays your input");
    }
    if (granted(player, WISH_REPLAY)) {
        load(player, true);
        player_flash(player, "Replayed %d frames · F5 restarts", session->played.frames);
    }
    if (player->panel && player->panel->leave) {
        player->panel->leave = false;
        player->wishes |= WISH_LEAVE;
    }
    if (granted(player, WISH_LEAVE) && may_close(player))
        player->screen.outcome = SCREEN_LEAVE;
    if (granted(player, WISH_QUIT) && may_close(player))
        player->screen.outcome = SCREEN_QUIT;
}

static KabeInput next_input(Player *player)
{
    enum { MODIFIERS = 224 / 8, CTRL = 0x99 }; /* any cart can be given a Ctrl+V */
    const Session *session = &player->live.session;
    const Machine *machine = &session->kabe->state.machine;
    KabeInput held, input = {0};
    window_take_input(player->window, &held);
    const RunOptions *options = session->options;
    if (options->input && (session->frame < session->script.frames || options->frames))
        return recording_input(&session->script, session->frame + 1);
    /* A recording should not hold what was typed at a cart that never asked. */
    bool wanted = input_wants_devices(&machine->input, machine->ram) || held.keys[MODIFIERS] & CTRL;
    if (wanted && !player->shows_prompt)
        input = held;
    else if (!player->shows_prompt)
        memcpy(input.buttons, held.buttons, sizeof input.buttons);
    if (granted(player, WISH_MENU))
        input.buttons[0] |= KABE_PAUSE;
    return input;
}

static void advance(Player *player)
{
    Session *session = &player->live.session;
    KabeInput input = next_input(player);
    if (!live_step(&player->live, &input))
        return;
    player->screen.samples = kabe_samples(session->kabe, &player->screen.sample_count);
    if (session->status == KABE_QUIT && !player->panel)
        player->wishes |= player->can_leave ? WISH_LEAVE : WISH_QUIT;
}

static void move_in_time(Player *player)
{
    Live *live = &player->live;
    double held = player->rewinding_since > 0 ? clock_now() - player->rewinding_since : 0;
    if (held > REWIND_REPEATS)
        player->steps -= held > REWIND_HURRIES ? 4 : 1;
    if (player->steps < 0) {
        if (!live_rewind(live, -player->steps))
            player_flash(player, "The history goes no further back");
        player->steps = 0;
    } else if (live_is_replaying(live)) {
        live_catch_up(live, REPLAY_SLICE);
        window_drop_input(player->window);
    } else if (player->steps > 0 || !(player->paused || player->shows_help)) {
        player->steps -= player->steps > 0;
        advance(player);
    } else {
        window_drop_input(player->window);
    }
}

static void player_tick(Screen *screen)
{
    Player *player = (Player *)screen;
    const Session *session = &player->live.session;
    watch_files(player);
    grant_wishes(player);
    expire_notice(player);
    if (player->panel && player->panel->tick)
        player->panel->tick(player->panel);
    if (screen->outcome != SCREEN_STAY)
        return;
    move_in_time(player);
    screen->rate = kabe_frame_rate(session->kabe) == 60 ? 60 : 30;
    if (session->options->frames && session->frame >= session->options->frames)
        screen->outcome = SCREEN_QUIT;
}

/* The editors show the cart's walls, which its first frame defines. */
static bool start_in_editors(Player *player)
{
    live_step(&player->live, &(KabeInput){0});
    if (!open_editors(player))
        return false;
    if (run_editors(player, false) == SCREEN_QUIT)
        player->screen.outcome = SCREEN_QUIT;
    return true;
}

Played play_in_window(Window *window, const RunOptions *options, Panel *panel, bool can_leave)
{
    Player *player = calloc(1, sizeof *player);
    if (!player)
        return (Played){SCREEN_QUIT, EXIT_CART};
    player->screen = (Screen){.event = player_event,
                              .tick = player_tick,
                              .draw = player_draw,
                              .min_width = panel ? WIDE_WIDTH : TOOLS_SIDE,
                              .min_height = panel ? WIDE_HEIGHT : TOOLS_SIDE,
                              .rate = 30};
    player->window = window;
    player->panel = panel;
    player->can_leave = can_leave;
    Observer observer = {player, on_notice, on_print, on_command, on_paste, on_overdue};
    Played played = {SCREEN_LEAVE, 0};
    bool started = session_open(&player->live.session, options, &observer);
    if (started) {
        player->live.session.trace = &player->trace;
        open_cart(player, options->cart);
        started = !options->edit || start_in_editors(player);
    }
    if (started)
        played.outcome = window_run(window, &player->screen);
    played.status = live_close(&player->live);
    if (options->edit)
        played.status = started ? 0 : EXIT_CART;
    if (player->editing)
        editing_close(player->editing);
    prompt_free(&player->prompt);
    buffer_free(&player->to_copy);
    canvas_free(&player->enlarged);
    free(player);
    return played;
}
