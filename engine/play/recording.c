#include "play/recording.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

size_t recording_change_count(const Recording *recording)
{
    return recording->changes.size / sizeof(InputChange);
}

const InputChange *recording_changes(const Recording *recording)
{
    return (const InputChange *)(const void *)recording->changes.data;
}

static size_t changes_up_to(const Recording *recording, int frame)
{
    size_t low = 0, high = recording_change_count(recording);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (recording_changes(recording)[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

KabeInput recording_input(const Recording *recording, int frame)
{
    size_t count = changes_up_to(recording, frame);
    if (count == 0)
        return (KabeInput){0};
    InputChange change = recording_changes(recording)[count - 1];
    if (change.frame < frame) {
        change.input.wheel = 0;
        memset(change.input.typed, 0, sizeof change.input.typed);
    }
    return change.input;
}

size_t recording_date_count(const Recording *recording)
{
    return recording->dates.size / sizeof(DateChange);
}

const DateChange *recording_dates(const Recording *recording)
{
    return (const DateChange *)(const void *)recording->dates.data;
}

static int compare_frames(const void *frame, const void *change)
{
    return *(const int *)frame - ((const DateChange *)change)->frame;
}

const KabeDate *recording_date(const Recording *recording, int frame)
{
    size_t count = recording_date_count(recording);
    const DateChange *found =
        count ? bsearch(&frame, recording_dates(recording), count, sizeof *found, compare_frames)
              : NULL;
    return found ? &found->date : NULL;
}

void recording_add_date(Recording *recording, int frame, KabeDate date)
{
    assert(!recording->dates.size ||
           recording_dates(recording)[recording_date_count(recording) - 1].frame < frame);
    buffer_append(&recording->dates, &(DateChange){frame, date}, sizeof(DateChange));
}

static void truncate_input(Recording *recording, int frames)
{
    buffer_truncate(&recording->changes, changes_up_to(recording, frames) * sizeof(InputChange));
}

void recording_truncate(Recording *recording, int frames)
{
    size_t dates = recording_date_count(recording);
    while (dates > 0 && recording_dates(recording)[dates - 1].frame > frames)
        dates--;
    buffer_truncate(&recording->dates, dates * sizeof(DateChange));
    truncate_input(recording, frames);
    recording->frames = frames;
}

static bool same_input(const KabeInput *a, const KabeInput *b)
{
    return !memcmp(a->buttons, b->buttons, sizeof a->buttons) && a->mouse_x == b->mouse_x &&
           a->mouse_y == b->mouse_y && a->mouse_buttons == b->mouse_buttons &&
           a->wheel == b->wheel && !memcmp(a->keys, b->keys, sizeof a->keys) &&
           !strncmp(a->typed, b->typed, sizeof a->typed);
}

void recording_put(Recording *recording, int frame, const KabeInput *input)
{
    truncate_input(recording, frame - 1);
    KabeInput implied = recording_input(recording, frame);
    if (!same_input(&implied, input))
        buffer_append(&recording->changes, &(InputChange){frame, *input}, sizeof(InputChange));
    recording->frames = frame;
}

void recording_free(Recording *recording)
{
    buffer_free(&recording->changes);
    buffer_free(&recording->dates);
    saved_free(&recording->saves);
    *recording = (Recording){0};
}

SavedFile *saved_find(SavedFile *files, const char *path)
{
    while (files && strcmp(files->path, path) != 0)
        files = files->next;
    return files;
}

SavedFile *saved_add(SavedFile **files, const char *path)
{
    while (*files && strcmp((*files)->path, path) != 0)
        files = &(*files)->next;
    size_t size = strlen(path) + 1;
    if (!*files && (*files = calloc(1, sizeof **files + size)))
        memcpy((*files)->path, path, size);
    return *files;
}

void saved_free(SavedFile **files)
{
    while (*files) {
        SavedFile *file = *files;
        *files = file->next;
        buffer_free(&file->bytes);
        free(file);
    }
}
