#include "play/scrub.h"

static void copy_input(Recording *to, const Recording *from, int first, int last)
{
    for (int frame = first; frame <= last; frame++) {
        KabeInput input = recording_input(from, frame);
        const KabeDate *date = recording_date(from, frame);
        recording_put(to, frame, &input);
        if (date)
            recording_add_date(to, frame, *date);
    }
}

void scrub_to(Scrub *scrub, Timeline *timeline, int frame)
{
    Recording *played = &timeline->session.played;
    int present = timeline->session.frame;
    if (scrub->ahead.frames == 0)
        copy_input(&scrub->ahead, played, max_int(history_start(&timeline->history), 1),
                   played->frames);
    recording_truncate(played, present);
    if (frame < present)
        timeline_rewind(timeline, present - frame);
    else
        copy_input(played, &scrub->ahead, present + 1, min_int(frame, scrub->ahead.frames));
}

int scrub_end(const Scrub *scrub, const Timeline *timeline)
{
    return max_int(scrub->ahead.frames, timeline->session.played.frames);
}

void scrub_forget(Scrub *scrub)
{
    recording_free(&scrub->ahead);
}
