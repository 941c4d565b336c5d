#include "play/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/date.h"
#include "base/message.h"
#include "base/text.h"
#include "kabe_debug.h"
#include "platform/platform.h"
#include "play/bundle.h"
#include "play/demos.h"
#include "play/stray_maps.h"
#include "play/timeout.h"
#include "ui/terminal.h"

/* Saved data. A run notes what each file held when it was first read, and a replay works on a copy
 * of that, so that it gives the same frames and leaves the player's own saves alone. */

static bool uses_copy_of_saves(const Session *session)
{
    return session->script.has_saves || session->pass != PASS_LIVE;
}

static void set_saved(SavedFile **files, const char *path, const void *bytes, size_t size,
                      bool exists)
{
    SavedFile *file = saved_add(files, path);
    if (!file)
        return;
    file->exists = exists;
    buffer_truncate(&file->bytes, 0);
    buffer_append(&file->bytes, bytes, size);
}

static KabeRead read_copy(const SavedFile *saved, KabeFile *file)
{
    if (!saved || !saved->exists)
        return KABE_READ_MISSING;
    Buffer copy = {0};
    buffer_append(&copy, saved->bytes.data, saved->bytes.size);
    *file = (KabeFile){.bytes = copy.data, .size = copy.size, .why = "memory ran out"};
    return copy.failed ? KABE_READ_FAILED : KABE_READ_OK;
}

/* The console asks for the clipboard as a data file, so that a recording keeps it too. */
static KabeRead read_outside(Session *session, const char *path, KabeFile *file)
{
    if (session->script.has_saves)
        return read_copy(saved_find(session->script.saves, path), file);
    if (!text_starts_with(path, KABE_PASTED_PREFIX))
        return cart_files_read(&session->files, KABE_FILE_DATA, path, file);
    Buffer clipboard = {0};
    if (!session->options->headless && !session->options->input)
        platform_paste(&clipboard);
    *file = (KabeFile){.bytes = clipboard.data, .size = clipboard.size};
    return clipboard.data ? KABE_READ_OK : KABE_READ_MISSING;
}

static KabeRead read_saved(Session *session, const char *path, KabeFile *file)
{
    SavedFile *at_start = saved_find(session->played.saves, path);
    SavedFile *changed = saved_find(session->replayed_saves, path);
    if (uses_copy_of_saves(session) && (changed || at_start))
        return read_copy(changed ? changed : at_start, file);
    KabeRead result = read_outside(session, path, file);
    bool exists = result == KABE_READ_OK;
    if (!at_start && (exists || !session->options->headless))
        set_saved(&session->played.saves, path, file->bytes, exists ? file->size : 0, exists);
    return result;
}

static KabeRead on_read(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    Session *session = user;
    session->read_a_file = true;
    return use == KABE_FILE_DATA ? read_saved(session, path, file)
                                 : cart_files_read(&session->files, use, path, file);
}

/* The other files that a cart writes are logs, which it cannot read back. */
static bool is_saved_data(const char *path)
{
    return text_starts_with(path, KABE_CARTDATA_PREFIX) ||
           text_starts_with(path, KABE_CSTORE_PREFIX);
}

static const char *on_write(void *user, const char *path, const void *bytes, size_t size,
                            bool append)
{
    Session *session = user;
    if (is_saved_data(path) && uses_copy_of_saves(session)) {
        set_saved(&session->replayed_saves, path, bytes, size, true);
        return NULL;
    }
    if (session->pass == PASS_RETRACE)
        return NULL;
    session->captures.written += is_saved_data(path) ? 0 : size;
    timeout_pause();
    const char *why = cart_files_write(&session->files, path, bytes, size, append);
    timeout_resume();
    return why;
}

static void on_print(void *user, const char *text, size_t size)
{
    Session *session = user;
    if (session->pass == PASS_RETRACE)
        return;
    timeout_pause();
    terminal_line(STREAM_OUT, text, size);
    timeout_resume();
    if (session->observer.print)
        session->observer.print(session->observer.user, text, size);
}

static void on_notice(void *user, const KabeMessage *message)
{
    Session *session = user;
    if (session->pass == PASS_RETRACE)
        return;
    terminal_message(message);
    if (session->observer.notice)
        session->observer.notice(session->observer.user, message);
}

static void on_command(void *user, const char *name, const char *argument)
{
    Session *session = user;
    if (session->observer.command)
        session->observer.command(session->observer.user, name, argument);
    KabeMessage message;
    if (session->pass == PASS_LIVE &&
        captures_command(&session->captures, session->kabe, name, argument, &message))
        on_notice(session, &message);
}

static const char *on_overdue(void *user)
{
    Session *session = user;
    const char *reason = timeout_overdue(NULL);
    if (reason || !session->observer.slow_frame || !timeout_take_tick())
        return reason;
    timeout_pause(); /* A hidden window can be slow to draw. */
    if (!session->observer.slow_frame(session->observer.user))
        kabe_cancel(session->kabe);
    timeout_resume();
    return NULL;
}

bool session_has_error(const Session *session)
{
    return session->status == KABE_FAILED;
}

static bool fail(Session *session, const KabeMessage *error)
{
    session->error = *error;
    session->status = KABE_FAILED;
    if (session->pass != PASS_RETRACE)
        terminal_message(error);
    return false;
}

static bool read_script(Session *session, const char *path, KabeMessage *error)
{
    Buffer text = {0};
    const char *why = platform_read(path, &text);
    bool read = why ? message_fail(error, path, 0, "cannot read the input file: %s", why)
                    : recording_parse(&session->script, path, buffer_text(&text), text.size, error);
    buffer_free(&text);
    return read;
}

/* Without a window, a run is the same each time unless a seed says otherwise. */
static uint32_t choose_seed(const Session *session)
{
    if (session->options->has_seed)
        return session->options->seed;
    if (session->script.has_seed)
        return session->script.seed;
    return session->options->headless || session->options->input ? 0 : platform_seed();
}

static bool choose_bundle(Session *session, const Bundle *bundle)
{
    cart_files_mount(&session->files, "", bundle->files);
    session->files.game_id = bundle->id;
    snprintf(session->path, sizeof session->path, "%s", bundle->cart);
    captures_name(&session->captures, bundle->id);
    return true;
}

bool session_open(Session *session, const RunOptions *options, const SessionObserver *observer)
{
    *session =
        (Session){.options = options, .observer = observer ? *observer : (SessionObserver){0}};
    KabeMessage error;
    for (int i = 0; i < MOST_ALLOWED && options->allowed[i]; i++)
        cart_files_allow(&session->files, options->allowed[i]);
    if (options->input && !read_script(session, options->input, &error))
        return fail(session, &error);
    if (!captures_open(&session->captures, options, &error))
        return fail(session, &error);
    session->kabe = timeout_create_console(
        &(KabeHost){session, on_read, on_write, on_print, on_notice, on_command, on_overdue});
    if (!session->kabe) {
        message_fail(&error, "", 0, "there is not enough memory for a console");
        return fail(session, &error);
    }
    return options->bundle ? choose_bundle(session, options->bundle)
                           : session_choose(session, options->cart);
}

bool session_choose(Session *session, const char *cart)
{
    KabeMessage error;
    cart_files_mount(&session->files, NULL, NULL);
    if (!demo_resolve(&session->files, cart, session->path)) {
        message_fail(&error, session->path, 0, "the path is too long");
        return fail(session, &error);
    }
    captures_name(&session->captures, session->path);
    return true;
}

bool session_restart(Session *session)
{
    recording_free(&session->played);
    session->played.seed = choose_seed(session);
    return session_reload(session);
}

static bool reload(Session *session, Pass pass)
{
    session->pass = pass;
    session->frame = 0;
    session->status = KABE_RUNNING;
    bool loaded = kabe_load(session->kabe, session->path, session->played.seed);
    saved_free(&session->replayed_saves);
    if (loaded && !session->options->bundle)
        stray_maps_warn(session->path, &(KabeHost){.user = session, .notice = on_notice});
    session->pass = PASS_LIVE;
    return loaded || fail(session, kabe_error(session->kabe));
}

bool session_reload(Session *session)
{
    return reload(session, PASS_LIVE);
}

bool session_reload_quietly(Session *session)
{
    return reload(session, PASS_RETRACE);
}

/* The debugger and the profiler must not make a frame fail that would have ended in time. */
static double time_limit(const Session *session)
{
    enum { SLOWING = 10 };
    return session->options->timeout *
           (kabe_debug_cart_state(session->kabe).is_followed ? SLOWING : 1);
}

static void step_console(Session *session, const KabeInput *input, Pass pass)
{
    session->pass = pass;
    kabe_debug_suspend(session->kabe, pass != PASS_LIVE && !session->stops_in_any_pass);
    session->status = timeout_step(session->kabe, input, time_limit(session));
    session->played.needs_dates |= kabe_debug_cart_state(session->kabe).reads_date;
    if (session->status == KABE_FAILED)
        fail(session, kabe_error(session->kabe));
    session->pass = PASS_LIVE;
}

static void run_frame(Session *session, const KabeInput *input, Pass pass)
{
    session->frame++;
    session->ran = true;
    session->read_a_file = false;
    const KabeDate *date = recording_date(&session->played, session->frame);
    if (date)
        kabe_set_date(session->kabe, *date);
    step_console(session, input, pass);
}

/* A run with an input file must be repeatable, and so must a headless one that is not recorded. */
static bool follows_real_date(const RunOptions *options)
{
    return options->date_choice == DATE_NOW ||
           (options->date_choice == DATE_USUAL && !options->input &&
            (!options->headless || options->record));
}

/* The console's date runs on with the frames. In a window it is set again when a pause or a slow
 * frame has left it behind. */
static void note_real_date(Session *session, int frame)
{
    if (frame > 1 && session->options->headless)
        return;
    PlatformDate real = platform_date();
    KabeDate now = date_clamp((KabeDate){real.seconds, real.zone});
    KabeDate shown = kabe_debug_cart_state(session->kabe).date;
    if (frame == 1 || llabs(now.seconds - shown.seconds) > 1 || now.zone != shown.zone)
        recording_add_date(&session->played, frame, now);
}

static void note_date(Session *session, int frame)
{
    const RunOptions *options = session->options;
    const KabeDate *date = recording_date(&session->script, frame);
    if (options->date_choice == DATE_GIVEN)
        date = frame == 1 ? &options->date : NULL;
    if (follows_real_date(options))
        note_real_date(session, frame);
    else if (date)
        recording_add_date(&session->played, frame, *date);
}

static void end_live_frame(Session *session)
{
    if (session->status == KABE_STOPPED || kabe_debug_cart_state(session->kabe).wants_debugger)
        return;
    if (session->options->saves_at_once)
        kabe_debug_save_now(session->kabe);
    captures_frame(&session->captures, session->kabe);
}

void session_step(Session *session, const KabeInput *input)
{
    recording_truncate(&session->played, session->frame);
    note_date(session, session->frame + 1);
    if (session->options->record || !session->options->headless)
        recording_put(&session->played, session->frame + 1, input);
    run_frame(session, input, PASS_LIVE);
    end_live_frame(session);
}

void session_go_on(Session *session, Pass pass)
{
    step_console(session, NULL, pass);
    if (pass == PASS_LIVE)
        end_live_frame(session);
}

void session_step_again(Session *session, Pass pass)
{
    KabeInput input = recording_input(&session->played, session->frame + 1);
    run_frame(session, &input, pass);
}

int session_close(Session *session)
{
    bool written =
        !session->ran || captures_write(&session->captures, session->kabe, &session->played);
    if (session->kabe)
        kabe_destroy(session->kabe);
    captures_free(&session->captures);
    recording_free(&session->script);
    recording_free(&session->played);
    saved_free(&session->replayed_saves);
    cart_files_free(&session->files);
    return written && !session_has_error(session) ? 0 : EXIT_CART;
}
