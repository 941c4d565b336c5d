#include "course/judge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/layout.h"
#include "base/paths.h"
#include "base/text.h"
#include "course/sprite_search.h"
#include "kabe_debug.h"
#include "play/cart_files.h"
#include "play/timeout.h"

/* Where in the judge's memory the answers go. judging.lua has the same numbers. */
enum { ANSWER = 0x8000, LEARNERS_MAP = 0xc000, MOST_STEPS = 200 };

/* In seconds. Judging a lesson usually takes a twentieth of one. */
enum { FRAME_TIMEOUT = 2, WHOLE_TIMEOUT = 15 };
enum { JUDGE_HEAP_MEBIBYTES = 8 };

struct Judge {
    Kabe *script, *learner;
    char path[PATH_SIZE];
    CartFiles files;
    double seconds; /* The learner's cart has run for this long. */
    int steps;
    LessonReport report;
};

/* Lessons */

static const EmbeddedFile *find_judge(int lesson)
{
    for (const EmbeddedFile *file = lesson_files; file->path; file++)
        if (strcmp(path_name(file->path), "judge.lua") == 0 && lesson-- == 0)
            return file;
    return NULL;
}

int lesson_count(void)
{
    int count = 0;
    while (count < MOST_LESSONS && find_judge(count))
        count++;
    return count;
}

void lesson_name(int lesson, char name[LESSON_NAME_SIZE])
{
    const char *path = find_judge(lesson)->path;
    snprintf(name, LESSON_NAME_SIZE, "%.*s", (int)strcspn(path, "/"), path);
}

/* A lesson's own file, or else the one that all lessons share. */
static KabeRead read_lesson_file(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    (void)user;
    const EmbeddedFile *found = embedded_find(lesson_files, path);
    if (!found)
        found = embedded_find(lesson_files, path_name(path));
    if (!found || use == KABE_FILE_DATA)
        return KABE_READ_MISSING;
    file->bytes = malloc(found->size + 1);
    if (!file->bytes)
        return KABE_READ_FAILED;
    memcpy(file->bytes, found->bytes, found->size);
    file->size = found->size;
    return KABE_READ_OK;
}

/* The judge's requests */

static void report_failure(Judge *judge, const Kabe *kabe)
{
    const KabeMessage *error = kabe_error(kabe);
    LessonReport *report = &judge->report;
    report->verdict = VERDICT_BROKEN;
    if (!error)
        snprintf(report->problem, sizeof report->problem,
                 "it runs too slowly to be played through");
    else if (error->line > 0)
        snprintf(report->problem, sizeof report->problem, "%s:%d: %s%s%s", path_name(error->file),
                 error->line, error->text, error->fix[0] ? ". " : "", error->fix);
    else
        snprintf(report->problem, sizeof report->problem, "%s: %s", path_name(error->file),
                 error->text);
}

static void restart_learner(Judge *judge, uint8_t *ram)
{
    ram[ANSWER] = kabe_load(judge->learner, judge->path, 1);
    if (ram[ANSWER])
        memcpy(ram + LEARNERS_MAP, kabe_debug_rom(judge->learner) + MEM_MAP, MEM_FLAGS - MEM_MAP);
    else
        report_failure(judge, judge->learner);
}

/* A cart that is too slow fails here while its console has no error. */
static KabeStatus timed_step(Judge *judge, const KabeInput *input)
{
    double start = platform_now();
    KabeStatus status = timeout_step(judge->learner, input, FRAME_TIMEOUT);
    judge->seconds += platform_now() - start;
    return judge->seconds > WHOLE_TIMEOUT ? KABE_FAILED : status;
}

/* Plays a thirtieth of a second, whatever the cart's own frame rate. */
static void step_learner(Judge *judge, int buttons, uint8_t *ram)
{
    KabeInput input = {.buttons = {(uint8_t)buttons}};
    KabeStatus status = timed_step(judge, &input);
    if (status == KABE_RUNNING && kabe_frame_rate(judge->learner) == 60)
        status = timed_step(judge, &input);
    ram[ANSWER] = status != KABE_FAILED;
    if (status == KABE_FAILED)
        report_failure(judge, judge->learner);
    memcpy(ram + MEM_SCREEN, kabe_debug_memory(judge->learner) + MEM_SCREEN,
           MEM_UPPER - MEM_SCREEN);
}

static void find_sprite(const Judge *judge, int sprite, bool every, uint8_t *ram)
{
    Sighting found[UINT8_MAX];
    int count = every ? sprite_find_all(judge->learner, sprite, found, COUNT_OF(found))
                      : sprite_find_best(judge->learner, sprite, found);
    uint8_t *out = ram + ANSWER;
    *out++ = (uint8_t)count;
    for (int i = 0; i < count; i++) {
        *out++ = (uint8_t)found[i].x;
        *out++ = (uint8_t)found[i].y;
        *out++ = found[i].flipped;
    }
}

static void take_text(LessonReport *report, const char *request)
{
    const char *text;
    if ((text = text_after_prefix(request, "title "))) {
        snprintf(report->title, sizeof report->title, "%s", text);
    } else if ((text = text_after_prefix(request, "task "))) {
        snprintf(report->task, sizeof report->task, "%s", text);
    } else if ((text = text_after_prefix(request, "after "))) {
        snprintf(report->after, sizeof report->after, "%s", text);
    } else if ((text = text_after_prefix(request, "hint ")) && report->hint_count < MOST_HINTS) {
        snprintf(report->hints[report->hint_count++], sizeof *report->hints, "%s", text);
    } else if ((text = text_after_prefix(request, "goal ")) && report->goal_count < MOST_GOALS) {
        snprintf(report->goals[report->goal_count++], sizeof *report->goals, "%s", text);
    } else if ((text = text_after_prefix(request, "off "))) {
        snprintf(report->problem, sizeof report->problem, "%s", text);
        report->verdict = VERDICT_NOT_YET;
    } else if (text_starts_with(request, "met") && ++report->goals_met == report->goal_count) {
        report->verdict = VERDICT_PASSED;
    }
}

static void on_request(void *user, const char *text, size_t size)
{
    Judge *judge = user;
    uint8_t *ram = kabe_debug_memory(judge->script);
    char request[1024];
    const char *rest;
    snprintf(request, sizeof request, "%.*s", (int)size, text);
    if (text_starts_with(request, "restart"))
        restart_learner(judge, ram);
    else if ((rest = text_after_prefix(request, "step ")))
        step_learner(judge, (int)strtol(rest, NULL, 10), ram);
    else if ((rest = text_after_prefix(request, "all ")) ||
             (rest = text_after_prefix(request, "best ")))
        find_sprite(judge, (int)strtol(rest, NULL, 10), request[0] == 'a', ram);
    else
        take_text(&judge->report, request);
}

/* Judging */

Judge *judge_create(int lesson, const char *path)
{
    Judge *judge = calloc(1, sizeof *judge);
    if (!judge)
        return NULL;
    /* The cart is only watched: it says nothing and saves nothing. */
    judge->learner = timeout_create_console(&(KabeHost){
        .user = &judge->files, .read = cart_files_read_without_saves, .overdue = timeout_overdue});
    judge->script =
        kabe_create_with(&(KabeHost){.user = judge, .read = read_lesson_file, .print = on_request},
                         &(KabeOptions){.heap_mebibytes = JUDGE_HEAP_MEBIBYTES});
    if (!judge->learner || !judge->script) {
        judge_destroy(judge);
        return NULL;
    }
    snprintf(judge->path, sizeof judge->path, "%s", path);
    if (kabe_load(judge->script, find_judge(lesson)->path, 1))
        judge_step(judge);
    else
        report_failure(judge, judge->script);
    return judge;
}

void judge_destroy(Judge *judge)
{
    if (!judge)
        return;
    kabe_destroy(judge->learner);
    kabe_destroy(judge->script);
    cart_files_free(&judge->files);
    free(judge);
}

bool judge_step(Judge *judge)
{
    LessonReport *report = &judge->report;
    if (report->verdict != VERDICT_PENDING)
        return true;
    if (kabe_step(judge->script, NULL) == KABE_FAILED) {
        report_failure(judge, judge->script);
    } else if (++judge->steps == MOST_STEPS && report->verdict == VERDICT_PENDING) {
        report->verdict = VERDICT_NOT_YET;
        snprintf(report->problem, sizeof report->problem,
                 "I played for a long time, and it never settled.");
    }
    return report->verdict != VERDICT_PENDING;
}

const LessonReport *judge_report(const Judge *judge)
{
    return &judge->report;
}

LessonReport judge_run(int lesson, const char *path)
{
    Judge *judge = judge_create(lesson, path);
    if (!judge)
        return (LessonReport){.verdict = VERDICT_BROKEN, .problem = "there is not enough memory"};
    while (!judge_step(judge))
        continue;
    LessonReport report = judge->report;
    judge_destroy(judge);
    return report;
}
