#include "play/timeline.h"

#include <string.h>

#include "console/console.h"
#include "play/timeout.h"
#include "ports/posix/clock.h"

/* Rewinding plays some frames again, so slow ones are kept while there is room. */
#define SLOW_FRAME 0.01

static void begin_history(Live *live)
{
    Session *session = &live->session;
    history_free(&live->history);
    live->furthest = 0;
    if (session->status == KABE_FAILED)
        return;
    if (live->rom) {
        memcpy(session->kabe->state.rom, live->rom, ROM_SIZE);
        memcpy(session->kabe->state.machine.ram, live->rom, ROM_SIZE);
    }
    history_note(&live->history, session->kabe, 0, true);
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

void live_restart(Live *live)
{
    if (has_presses(&live->session.played))
        swap(&live->session.played, &live->abandoned);
    live->session.kabe->open_globals = true;
    session_restart(&live->session);
    begin_history(live);
}

void live_replay(Live *live)
{
    if (!has_presses(&live->session.played) && has_presses(&live->abandoned))
        swap(&live->session.played, &live->abandoned);
    recording_free(&live->abandoned);
    session_reload(&live->session);
    begin_history(live);
}

static bool can_step(const Session *session)
{
    return session->status == KABE_RUNNING || session->status == KABE_ENDED;
}

bool live_is_replaying(const Live *live)
{
    return live->session.frame < live->session.played.frames && can_step(&live->session);
}

static void finish_frame(Live *live, double began)
{
    const Session *session = &live->session;
    live->frame_cost = clock_now() - began;
    live->furthest = session->frame;
    bool worth_keeping =
        live->frame_cost > SLOW_FRAME && history_bytes(&live->history) < HISTORY_BYTES / 8;
    if (can_step(session))
        history_note(&live->history, session->kabe, session->frame,
                     session->read_a_file || worth_keeping);
}

void live_catch_up(Live *live, double seconds)
{
    double now = clock_now(), deadline = now + seconds;
    while (live_is_replaying(live) && now < deadline) {
        session_step_again(&live->session, PASS_REPLAY);
        finish_frame(live, now);
        now = clock_now();
    }
}

bool live_step(Live *live, const KabeInput *input)
{
    if (!can_step(&live->session))
        return false;
    double began = clock_now();
    session_step(&live->session, input);
    finish_frame(live, began);
    return true;
}

bool live_rewind(Live *live, int frames)
{
    Session *session = &live->session;
    int start = history_start(&live->history);
    int target = max_int(session->frame - frames, start);
    if (start < 0 || target >= session->frame)
        return false;
    /* From a frame before, where that is the same, so that the overlay has the target's marks. */
    bool retraces = session->trace && target > start && history_can_retrace(&live->history, target);
    int restored = history_restore(&live->history, session->kabe, target - retraces);
    if (restored < 0)
        return false;
    session->frame = restored;
    if (session->trace)
        trace_clear(session->trace);
    session->status = session->kabe->state.status;
    while (session->frame < target && can_step(session))
        session_step_again(session, PASS_RETRACE);
    recording_truncate(&session->played, session->frame);
    return true;
}

typedef struct {
    Kabe *kabe;
    const char *code;
    Buffer *shown;
    KabeMessage *error;
    EvalResult result;
} Question;

static void ask(void *user)
{
    Question *question = user;
    question->result =
        console_eval(question->kabe, question->code, question->shown, question->error);
}

bool live_evaluate(Live *live, const char *code, Buffer *shown, KabeMessage *error)
{
    Session *session = &live->session;
    Question question = {session->kabe, code, shown, error, EVAL_FAILED};
    if (!watchdog_run(session->kabe, session->options->timeout, ask, &question)) {
        session->error = *error = *kabe_error(session->kabe);
        session->status = KABE_FAILED;
    }
    if (question.result == EVAL_STATEMENT && can_step(session))
        history_note(&live->history, session->kabe, session->frame, true);
    return question.result != EVAL_FAILED;
}

int live_close(Live *live)
{
    history_free(&live->history);
    recording_free(&live->abandoned);
    return session_close(&live->session);
}
