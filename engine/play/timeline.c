#include "play/timeline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "kabe_debug.h"
#include "platform/platform.h"
#include "play/timeout.h"

/* Rewinding plays some frames again, so slow ones are kept while there is room. */
#define SLOW_FRAME 0.01

enum { FRAMES_A_RANKING = 30 };

static void begin_history(Timeline *timeline)
{
    Session *session = &timeline->session;
    history_free(&timeline->history);
    timeline->furthest = timeline->stopping_frame = 0;
    timeline->is_retracing = timeline->was_edited = false;
    timeline->statements_done = 0;
    timeline->revision++;
    if (session->status == KABE_FAILED)
        return;
    if (timeline->rom)
        kabe_debug_set_rom(session->kabe, timeline->rom);
    history_note(&timeline->history, session->kabe, 0, true);
}

static void swap(Recording *a, Recording *b)
{
    Recording first = *a;
    *a = *b;
    *b = first;
}

static bool has_presses(const Recording *recording)
{
    for (size_t i = 0; i < recording_change_count(recording); i++) {
        const KabeInput *input = &recording_changes(recording)[i].input;
        if (input->buttons[0] || input->mouse_buttons || input->typed[0])
            return true;
    }
    return false;
}

void timeline_restart(Timeline *timeline)
{
    if (has_presses(&timeline->session.played))
        swap(&timeline->session.played, &timeline->abandoned);
    session_restart(&timeline->session);
    buffer_free(&timeline->statements);
    begin_history(timeline);
}

void timeline_replay(Timeline *timeline)
{
    if (!has_presses(&timeline->session.played) && has_presses(&timeline->abandoned))
        swap(&timeline->session.played, &timeline->abandoned);
    recording_free(&timeline->abandoned);
    int stopped_in = timeline->session.status == KABE_STOPPED ? timeline->session.frame : 0;
    session_reload(&timeline->session);
    buffer_free(&timeline->statements);
    begin_history(timeline);
    timeline->stopping_frame = stopped_in;
}

static bool can_step(const Session *session)
{
    return session->status == KABE_RUNNING || session->status == KABE_ENDED;
}

bool timeline_is_replaying(const Timeline *timeline)
{
    return timeline->session.frame < timeline->session.played.frames &&
           can_step(&timeline->session);
}

static void finish_frame(Timeline *timeline, double began)
{
    const Session *session = &timeline->session;
    timeline->frame_cost = platform_now() - began;
    timeline->furthest = session->frame;
    timeline->revision++;
    bool worth_keeping =
        timeline->frame_cost > SLOW_FRAME && history_bytes(&timeline->history) < HISTORY_BYTES / 8;
    if (!can_step(session))
        return;
    history_note(&timeline->history, session->kabe, session->frame,
                 session->read_a_file || worth_keeping || timeline->was_edited);
    timeline->was_edited = false;
}

/* Evaluating */

void timeline_run_aside(Timeline *timeline, double seconds, void (*work)(void *user), void *user)
{
    Session *session = &timeline->session;
    if (!timeout_run(session->kabe, seconds, work, user)) {
        session->error = *kabe_error(session->kabe);
        session->status = KABE_FAILED;
        timeline->revision++;
    }
}

typedef struct {
    Kabe *kabe;
    int level;
    const char *code;
    char **shown;
    KabeMessage *error;
    KabeEval result;
} TimelineEvaluation;

static void evaluate(void *user)
{
    TimelineEvaluation *job = user;
    job->result = kabe_debug_eval_in(job->kabe, job->level, job->code, job->shown, job->error);
}

static KabeEval run_line(Timeline *timeline, TimelineEvaluation job)
{
    Session *session = &timeline->session;
    unsigned revision = timeline->revision;
    *job.shown = NULL;
    timeline_run_aside(timeline, session->options->timeout, evaluate, &job);
    if (revision != timeline->revision)
        *job.error = session->error;
    if (job.result == KABE_EVAL_STATEMENT && can_step(session))
        history_note(&timeline->history, session->kabe, session->frame, true);
    timeline->was_edited |= job.result == KABE_EVAL_STATEMENT && session->status == KABE_STOPPED;
    return job.result;
}

/* A cart that did not load, or that met the timeout, would only do so again. */
static bool is_worth_retracing(const Timeline *timeline)
{
    const Session *session = &timeline->session;
    double timeout = session->options->timeout;
    return session->status != KABE_FAILED ||
           (session->frame > 0 && (timeout <= 0 || timeline->frame_cost < timeout));
}

void timeline_prepare_prompt(Timeline *timeline)
{
    Session *session = &timeline->session;
    kabe_debug_allow_assignments(session->kabe, true);
    if (kabe_debug_cart_state(session->kabe).takes_assignments || !is_worth_retracing(timeline))
        return;
    bool is_retracing = timeline->is_retracing || !timeline_is_replaying(timeline);
    session_reload_quietly(session);
    begin_history(timeline);
    timeline->is_retracing = is_retracing && timeline_is_replaying(timeline);
}

bool timeline_evaluate_in(Timeline *timeline, int level, const char *code, char **shown,
                          KabeMessage *error)
{
    Session *session = &timeline->session;
    timeline_prepare_prompt(timeline);
    if (timeline->is_retracing)
        timeline_catch_up(timeline, HUGE_VAL);
    KabeEval result = run_line(
        timeline, (TimelineEvaluation){session->kabe, level, code, shown, error, KABE_EVAL_FAILED});
    if (result == KABE_EVAL_STATEMENT && can_step(session) && !timeline->has_debugger) {
        buffer_append(&timeline->statements, &session->frame, sizeof session->frame);
        buffer_append(&timeline->statements, code, strlen(code) + 1);
        timeline->statements_done = timeline->statements.size;
    }
    return result != KABE_EVAL_FAILED;
}

bool timeline_evaluate(Timeline *timeline, const char *code, char **shown, KabeMessage *error)
{
    return timeline_evaluate_in(timeline, 0, code, shown, error);
}

/* Gives the code of the statement at `*at` and moves past it, unless it came after this frame. */
static const char *take_statement(const Buffer *statements, size_t *at, int last_frame)
{
    int frame;
    if (statements->failed || *at >= statements->size)
        return NULL;
    memcpy(&frame, statements->data + *at, sizeof frame);
    if (frame > last_frame)
        return NULL;
    const char *code = statements->data + *at + sizeof frame;
    *at += sizeof frame + strlen(code) + 1;
    return code;
}

static void repeat_statements(Timeline *timeline)
{
    Session *session = &timeline->session;
    const char *code;
    while ((
        code = take_statement(&timeline->statements, &timeline->statements_done, session->frame))) {
        char *shown;
        KabeMessage error;
        session->pass = PASS_RETRACE;
        run_line(timeline, (TimelineEvaluation){session->kabe, 0, code, &shown, &error, 0});
        session->pass = PASS_LIVE;
        free(shown);
    }
}

/* Moving */

void timeline_catch_up(Timeline *timeline, double seconds)
{
    Session *session = &timeline->session;
    double now = platform_now(), deadline = now + seconds;
    while (timeline_is_replaying(timeline) && now < deadline) {
        session->stops_in_any_pass = session->frame + 1 == timeline->stopping_frame;
        session_step_again(session, timeline->is_retracing ? PASS_RETRACE : PASS_REPLAY);
        session->stops_in_any_pass = false;
        finish_frame(timeline, now);
        repeat_statements(timeline);
        now = platform_now();
    }
    if (!timeline_is_replaying(timeline)) {
        timeline->is_retracing = false;
        timeline->stopping_frame = 0;
    }
}

bool timeline_step(Timeline *timeline, const KabeInput *input)
{
    Session *session = &timeline->session;
    double began = platform_now();
    if (session->status == KABE_STOPPED)
        session_go_on(session, PASS_LIVE);
    else if (can_step(session))
        session_step(session, input);
    else
        return false;
    finish_frame(timeline, began);
    if (session->status == KABE_RUNNING)
        profile_note_frame(&timeline->profile, session->kabe);
    if (timeline->profile.summed >= (timeline->profile.functions.count ? FRAMES_A_RANKING : 1))
        profile_rank(&timeline->profile, session->kabe);
    return true;
}

/* Restores the last kept state at or before a frame. The input after it is kept. */
static bool restore(Timeline *timeline, int frame)
{
    Session *session = &timeline->session;
    int restored = history_restore(&timeline->history, session->kabe, frame);
    if (restored < 0)
        return false;
    session->frame = restored;
    session->status = kabe_status(session->kabe);
    timeline->was_edited = false;
    timeline->revision++;
    size_t kept = 0;
    while (take_statement(&timeline->statements, &kept, restored))
        continue;
    buffer_truncate(&timeline->statements, kept);
    timeline->statements_done = kept;
    return true;
}

static void retrace_to(Session *session, int frame)
{
    while (session->frame < frame && can_step(session))
        session_step_again(session, PASS_RETRACE);
}

bool timeline_rewind(Timeline *timeline, int frames)
{
    Session *session = &timeline->session;
    int start = history_start(&timeline->history);
    int target = max_int(session->frame - frames, start);
    if (start < 0 || target >= session->frame)
        return false;
    /* The target frame is played again where that is safe, so that the overlay has its marks. */
    bool retraces = target > start && history_can_retrace(&timeline->history, target);
    if (!restore(timeline, target - retraces))
        return false;
    retrace_to(session, target);
    recording_truncate(&session->played, session->frame);
    return true;
}

void timeline_stop_at(Timeline *timeline, int frame, int64_t position)
{
    Session *session = &timeline->session;
    if (session->status == KABE_STOPPED && session->frame == frame) {
        kabe_debug_run_to(session->kabe, position);
        session_go_on(session, PASS_RETRACE);
    } else if (restore(timeline, frame - 1)) {
        retrace_to(session, frame - 1);
        kabe_debug_run_to(session->kabe, position);
        session_step_again(session, PASS_RETRACE);
        recording_truncate(&session->played, session->frame);
    }
    timeline->revision++;
}

void timeline_attach_debugger(Timeline *timeline)
{
    Session *session = &timeline->session;
    KabeCartState cart = kabe_debug_cart_state(session->kabe);
    int frame = session->frame;
    bool was_replaying = timeline_is_replaying(timeline);
    if (timeline->has_debugger || !kabe_debug_attach(session->kabe, KABE_DEBUGGER_ON))
        return;
    timeline->has_debugger = true;
    if (cart.can_be_debugged && !cart.wants_debugger)
        return;
    if (!cart.can_be_debugged || !restore(timeline, frame - 1)) {
        session_reload_quietly(session);
        begin_history(timeline);
        repeat_statements(timeline);
    }
    timeline->is_retracing = !was_replaying;
    timeline->stopping_frame = cart.wants_debugger ? frame : 0;
}

int timeline_close(Timeline *timeline)
{
    history_free(&timeline->history);
    recording_free(&timeline->abandoned);
    buffer_free(&timeline->statements);
    return session_close(&timeline->session);
}
