#include "play/change_search.h"

#include <string.h>

#include "platform/platform.h"

static void finish(ChangeSearch *search, Timeline *timeline, SearchState state)
{
    Session *session = &timeline->session;
    kabe_debug_track(session->kabe, NULL);
    history_cursor_close(&search->cursor);
    session->frame = search->present;
    session->status = kabe_status(session->kabe);
    if (session->status == search->present_status)
        session->error = search->present_error;
    search->state = state;
    if (state == SEARCH_FOUND)
        timeline_stop_at(timeline, search->frame, search->change.position);
}

static void note_frame(ChangeSearch *search, const Session *session)
{
    KabeChange change = kabe_debug_change(session->kabe);
    if (change.position) {
        search->change = change;
        search->frame = session->frame;
    }
}

/* Restores the latest kept state from before this frame, which is where the stretch will end. */
static void begin_stretch(ChangeSearch *search, Timeline *timeline, int end)
{
    Session *session = &timeline->session;
    search->frame = search->stretch_end = end;
    int start = history_cursor_restore(&search->cursor, &timeline->history, session->kabe, end - 1);
    if (start < 0) {
        finish(search, timeline, SEARCH_UNCHANGED);
        return;
    }
    session->frame = start;
    session->status = kabe_status(session->kabe);
}

/* A value that playing does not lead to was put there between two frames. */
static void end_stretch(ChangeSearch *search, Timeline *timeline)
{
    if (strcmp(kabe_debug_change(timeline->session.kabe).after, search->value) != 0) {
        search->frame = search->stretch_end;
        finish(search, timeline, SEARCH_BY_HAND);
    } else if (search->change.position) {
        finish(search, timeline, SEARCH_FOUND);
    } else {
        begin_stretch(search, timeline, search->cursor.state.frame);
    }
}

void change_search_begin(ChangeSearch *search, Timeline *timeline, const KabeSlot *slot)
{
    Session *session = &timeline->session;
    *search = (ChangeSearch){.present = session->frame,
                             .present_status = session->status,
                             .present_error = session->error};
    if (!kabe_debug_track(session->kabe, slot))
        return;
    search->state = SEARCH_RUNNING;
    memcpy(search->value, kabe_debug_change(session->kabe).after, sizeof search->value);
    bool is_stopped = session->status == KABE_STOPPED;
    if (is_stopped) {
        session_go_on(session, PASS_RETRACE);
        note_frame(search, session);
    }
    if (search->change.position)
        finish(search, timeline, search->change.is_by_hand ? SEARCH_BY_HAND : SEARCH_FOUND);
    else
        begin_stretch(search, timeline, session->frame - is_stopped);
}

void change_search_continue(ChangeSearch *search, Timeline *timeline, double seconds)
{
    Session *session = &timeline->session;
    double deadline = platform_now() + seconds;
    while (search->state == SEARCH_RUNNING && platform_now() < deadline) {
        session_step_again(session, PASS_RETRACE);
        note_frame(search, session);
        if (session->status == KABE_INTERRUPTED)
            change_search_cancel(search, timeline);
        else if (session->frame == search->stretch_end)
            end_stretch(search, timeline);
    }
}

void change_search_cancel(ChangeSearch *search, Timeline *timeline)
{
    if (search->state == SEARCH_RUNNING)
        finish(search, timeline, SEARCH_IDLE);
}
