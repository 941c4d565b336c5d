#include "play/timeline.h"

#include "kabe_debug.h"
#include "platform/platform.h"
#include "play/timeout.h"

/* Rewinding plays some frames again, so slow ones are kept while there is room. */
#define SLOW_FRAME 0.01

static void begin_history(Timeline *timeline)
{
    Session *session = &timeline->session;
    history_free(&timeline->history);
    timeline->furthest = 0;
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
    kabe_debug_allow_assignments(timeline->session.kabe, true);
    session_restart(&timeline->session);
    begin_history(timeline);
}

void timeline_replay(Timeline *timeline)
{
    if (!has_presses(&timeline->session.played) && has_presses(&timeline->abandoned))
        swap(&timeline->session.played, &timeline->abandoned);
    recording_free(&timeline->abandoned);
    session_reload(&timeline->session);
    begin_history(timeline);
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
    bool worth_keeping =
        timeline->frame_cost > SLOW_FRAME && history_bytes(&timeline->history) < HISTORY_BYTES / 8;
    if (can_step(session))
        history_note(&timeline->history, session->kabe, session->frame,
                     session->read_a_file || worth_keeping);
}

void timeline_catch_up(Timeline *timeline, double seconds)
{
    double now = platform_now(), deadline = now + seconds;
    while (timeline_is_replaying(timeline) && now < deadline) {
        session_step_again(&timeline->session, PASS_REPLAY);
        finish_frame(timeline, now);
        now = platform_now();
    }
}

bool timeline_step(Timeline *timeline, const KabeInput *input)
{
    if (!can_step(&timeline->session))
        return false;
    double began = platform_now();
    session_step(&timeline->session, input);
    finish_frame(timeline, began);
    return true;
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
    int restored = history_restore(&timeline->history, session->kabe, target - retraces);
    if (restored < 0)
        return false;
    session->frame = restored;
    session->status = kabe_status(session->kabe);
    while (session->frame < target && can_step(session))
        session_step_again(session, PASS_RETRACE);
    recording_truncate(&session->played, session->frame);
    return true;
}

typedef struct {
    Kabe *kabe;
    const char *code;
    char **shown;
    KabeMessage *error;
    KabeEval result;
} TimelineEvaluation;

static void evaluate(void *user)
{
    TimelineEvaluation *evaluation = user;
    evaluation->result =
        kabe_debug_eval(evaluation->kabe, evaluation->code, evaluation->shown, evaluation->error);
}

bool timeline_evaluate(Timeline *timeline, const char *code, char **shown, KabeMessage *error)
{
    Session *session = &timeline->session;
    *shown = NULL;
    TimelineEvaluation evaluation = {session->kabe, code, shown, error, KABE_EVAL_FAILED};
    if (!timeout_run(session->kabe, session->options->timeout, evaluate, &evaluation)) {
        session->error = *error = *kabe_error(session->kabe);
        session->status = KABE_FAILED;
    }
    if (evaluation.result == KABE_EVAL_STATEMENT && can_step(session))
        history_note(&timeline->history, session->kabe, session->frame, true);
    return evaluation.result != KABE_EVAL_FAILED;
}

int timeline_close(Timeline *timeline)
{
    history_free(&timeline->history);
    recording_free(&timeline->abandoned);
    return session_close(&timeline->session);
}
