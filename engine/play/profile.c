#include "play/profile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/platform.h"

enum { MOST_IN_TABLE = 4096 };

void profile_switch(Profile *profile, Kabe *kabe, bool on)
{
    if (on != profile->is_on)
        *profile = (Profile){.is_on = kabe_debug_profile(kabe, on ? platform_now : NULL) && on};
}

void profile_note_frame(Profile *profile, const Kabe *kabe)
{
    if (!profile->is_on)
        return;
    KabeFrameTime time = kabe_debug_frame_time(kabe);
    profile->recent[profile->noted++ % PROFILE_FRAMES] = time;
    profile->sum.update += time.update;
    profile->sum.draw += time.draw;
    profile->sum.other += time.other;
    profile->summed++;
}

KabeFrameTime profile_frame(const Profile *profile, int back)
{
    if (back >= min_int(profile->noted, PROFILE_FRAMES))
        return (KabeFrameTime){0};
    return profile->recent[(profile->noted - 1 - back) % PROFILE_FRAMES];
}

double profile_seconds(KabeFrameTime time)
{
    return time.update + time.draw + time.other;
}

static double share_of(const Profile *profile, double seconds)
{
    double all = profile_seconds(profile->sum);
    return all > seconds ? seconds / all : all > 0;
}

static void rank(const Profile *profile, Kabe *kabe, KabeCostKind kind, ProfileList *list)
{
    KabeCost costs[PROFILE_ROWS];
    list->count = kabe_debug_dearest(kabe, kind, costs, PROFILE_ROWS);
    for (int i = 0; i < list->count; i++) {
        ProfileRow *row = &list->rows[i];
        size_t size = strlen(costs[i].function);
        const char *name = kind == KABE_COST_OF_LINES
                               ? kabe_debug_line(kabe, costs[i].file, costs[i].line, &size)
                               : costs[i].function;
        size_t indent = name ? strspn(name, " \t") : 0;
        snprintf(row->name, sizeof row->name, "%.*s", (int)(size - indent),
                 name ? name + indent : "");
        snprintf(row->place, sizeof row->place, "%.80s:%d", path_name(costs[i].file),
                 costs[i].line);
        row->seconds = costs[i].own / profile->summed;
        row->share = share_of(profile, costs[i].own);
    }
}

void profile_rank(Profile *profile, Kabe *kabe)
{
    if (profile->summed == 0)
        return;
    rank(profile, kabe, KABE_COST_OF_FUNCTIONS, &profile->functions);
    rank(profile, kabe, KABE_COST_OF_LINES, &profile->lines);
    kabe_debug_profile(kabe, platform_now);
    profile->sum = (KabeFrameTime){0};
    profile->summed = 0;
}

static void format_row(const Profile *profile, const KabeCost *cost, int name_width, Buffer *out)
{
    buffer_printf(out, "%10.2f %6.1f%% %10.2f %10llu  %-*s  %s:%d", cost->own * 1000,
                  share_of(profile, cost->own) * 100, cost->total * 1000,
                  (unsigned long long)cost->calls, name_width, cost->function,
                  path_name(cost->file), cost->line);
    if (cost->dearest_line)
        buffer_printf(out, ", most on line %d", cost->dearest_line);
    buffer_put(out, '\n');
}

void profile_format(const Profile *profile, const Kabe *kabe, Buffer *out)
{
    KabeCost *costs = malloc(MOST_IN_TABLE * sizeof *costs);
    int count = costs ? kabe_debug_dearest(kabe, KABE_COST_OF_FUNCTIONS, costs, MOST_IN_TABLE) : 0;
    int name_width = (int)strlen("function");
    for (int i = 0; i < count; i++)
        name_width = clamp_int((int)strlen(costs[i].function), name_width, 32);
    buffer_printf(out, "%10s %7s %10s %10s  %-*s  %s\n", "own ms", "share", "total ms", "calls",
                  name_width, "function", "place");
    for (int i = 0; i < count; i++)
        format_row(profile, &costs[i], name_width, out);
    free(costs);
    double to_average = 1000.0 / max_int(profile->summed, 1);
    buffer_printf(out, "Frames: %d. Average: %.3f ms updating, %.3f ms drawing, %.3f ms other.\n",
                  profile->summed, profile->sum.update * to_average, profile->sum.draw * to_average,
                  profile->sum.other * to_average);
}
