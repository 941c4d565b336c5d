#include "course/judge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/layout.h"
#include "base/paths.h"
#include "base/text.h"
#include "course/drawings.h"
#include "course/sprite_search.h"
#include "play/cart_files.h"
#include "play/mounted_files.h"
#include "play/timeout.h"

/* A reply goes here in the judge's memory, after two bytes that give its size. */
enum { REPLY = MEM_UPPER, LONGEST_REPLY = 0x7ff0 };
/* Parts the fields of a request. */
enum { SEPARATOR = '\x1f' };
/* In seconds. Judging a lesson usually takes a hundredth of one. */
enum { FRAME_TIMEOUT = 1, WHOLE_TIMEOUT = 10 };
enum { JUDGE_HEAP_MEBIBYTES = 8, MOST_FRAMES = 40000 };
#define STEP_SECONDS 0.008

struct Judge {
    const Syllabus *syllabus;
    int lesson;
    Kabe *script, *learner;
    char folder[PATH_SIZE]; /* "" for a cart in memory */
    FileSet cart;
    CartFiles files;
    Drawings drawings;
    double seconds, step_began; /* spent in earlier steps; when this one began */
    int frames;
    LessonReport report;
};

/* Files */

static KabeRead read_lesson_file(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    const Judge *judge = user;
    const EmbeddedFile *found = syllabus_file(judge->syllabus, judge->lesson, path);
    if (!found || use == KABE_FILE_DATA)
        return KABE_READ_MISSING;
    return mounted_files_read((EmbeddedFile[]){{path, found->bytes, found->size}, {0}}, path, file);
}

/* The cart is only watched: it says nothing, saves nothing, and finds nothing saved. */
static KabeRead read_learners_file(void *user, KabeFileUse use, const char *path, KabeFile *file)
{
    Judge *judge = user;
    KabeRead result = cart_files_read_without_saves(&judge->files, use, path, file);
    const char *name = path_name(path);
    if (result == KABE_READ_MISSING && (!strcmp(name, "assets.p8") || !strcmp(name, "map.csv")))
        return read_lesson_file(judge, use, name, file);
    return result;
}

/* Verdicts */

static void give_verdict(Judge *judge, Verdict verdict, const char *problem)
{
    if (judge->report.verdict != VERDICT_PENDING)
        return;
    judge->report.verdict = verdict;
    snprintf(judge->report.problem, sizeof judge->report.problem, "%s", problem);
}

static void report_failure(Judge *judge, const Kabe *kabe)
{
    const KabeMessage *error = kabe_error(kabe);
    Buffer text = {0};
    buffer_puts(&text, path_name(error->file));
    if (error->line > 0)
        buffer_printf(&text, ":%d", error->line);
    buffer_printf(&text, ": %s%s%s", error->text, error->fix[0] ? ". " : "", error->fix);
    give_verdict(judge, VERDICT_BROKEN, buffer_text(&text));
    buffer_free(&text);
}

static Span field_of(const char *fields, int number)
{
    for (; number > 0 && strchr(fields, SEPARATOR); number--)
        fields = strchr(fields, SEPARATOR) + 1;
    return (Span){fields, number > 0 ? 0 : strcspn(fields, (char[]){SEPARATOR, 0})};
}

/* The first field is a whole sentence, in which {1} stands for the next field, and so on. */
static void report_problem(Judge *judge, const char *fields)
{
    Buffer sentence = {0}, text = {0};
    buffer_append(&sentence, fields, field_of(fields, 0).size);
    for (const char *at = buffer_text(&sentence); *at; at++) {
        bool is_blank = at[0] == '{' && at[1] >= '1' && at[1] <= '9' && at[2] == '}';
        Span part = is_blank ? field_of(fields, at[1] - '0') : (Span){at, 1};
        buffer_append(&text, part.at, part.size);
        at += is_blank ? 2 : 0;
    }
    give_verdict(judge, VERDICT_NOT_YET, buffer_text(&text));
    buffer_free(&sentence);
    buffer_free(&text);
}

static bool is_out_of_time(const Judge *judge)
{
    return judge->seconds + platform_now() - judge->step_began > WHOLE_TIMEOUT;
}

static const char *learner_overdue(void *user)
{
    return timeout_overdue(user)
               ? "one frame takes more than a second, as a loop that never ends does"
               : NULL;
}

static const char *script_overdue(void *judge)
{
    return is_out_of_time(judge) ? "the judge takes too long, as a loop that never ends does"
                                 : NULL;
}

/* The judge's requests. Each gets what follows its name, and appends its reply. */

static void on_restart(Judge *judge, const char *seed, Buffer *reply)
{
    char path[PATH_SIZE] = "";
    path_join(path, judge->folder, "main.lua");
    drawings_forget(&judge->drawings);
    if (kabe_load(judge->learner, path, (uint32_t)strtoul(seed, NULL, 10)))
        buffer_puts(reply, "ok");
    else
        report_failure(judge, judge->learner);
}

static void on_lend_map(Judge *judge, const char *nothing, Buffer *reply)
{
    (void)nothing;
    (void)reply;
    uint8_t rom[KABE_ROM_SIZE];
    memcpy(rom, kabe_debug_rom(judge->learner), sizeof rom);
    memcpy(rom + MEM_MAP, kabe_debug_memory(judge->script) + MEM_MAP, MEM_FLAGS - MEM_MAP);
    kabe_debug_set_rom(judge->learner, rom);
}

static KabeStatus step_learner(Judge *judge, const KabeInput *input)
{
    drawings_begin_step(&judge->drawings);
    return timeout_step(judge->learner, input, FRAME_TIMEOUT);
}

/* Plays a thirtieth of a second, whatever the cart's own frame rate. */
static void on_step(Judge *judge, const char *buttons, Buffer *reply)
{
    KabeInput input = {.buttons = {(uint8_t)strtol(buttons, NULL, 10)}};
    KabeStatus status = step_learner(judge, &input);
    if (status == KABE_RUNNING && kabe_frame_rate(judge->learner) == 60)
        status = step_learner(judge, &input);
    memcpy(kabe_debug_memory(judge->script) + MEM_SCREEN,
           kabe_debug_memory(judge->learner) + MEM_SCREEN, MEM_UPPER - MEM_SCREEN);
    if (status == KABE_FAILED)
        report_failure(judge, judge->learner);
    else if (is_out_of_time(judge))
        give_verdict(judge, VERDICT_BROKEN, "The cart runs too slowly to be played through.");
    else if (++judge->frames > MOST_FRAMES)
        give_verdict(judge, VERDICT_NOT_YET, "I played for a long time, and it never settled.");
    else if (platform_now() - judge->step_began < STEP_SECONDS)
        buffer_puts(reply, "ok");
}

static void on_drawn(Judge *judge, const char *names, Buffer *reply)
{
    drawings_list(&judge->drawings, names, reply);
}

static void on_sprite(Judge *judge, const char *sprite, Buffer *reply)
{
    drawings_list_sprite(&judge->drawings, (int)strtol(sprite, NULL, 10) & 255, reply);
}

static void on_search(Judge *judge, const char *sprite, Buffer *reply)
{
    Sighting found;
    int number = (int)strtol(sprite, NULL, 10) & 255;
    if (sprite_find_best(judge->learner, number, &found))
        buffer_printf(reply, "spr %d %d 8 8 %d 1 %d 0 \n", found.x, found.y, number, found.flipped);
}

static void on_sounds(Judge *judge, const char *nothing, Buffer *reply)
{
    (void)nothing;
    buffer_puts(reply, buffer_text(&judge->drawings.sounds));
    buffer_truncate(&judge->drawings.sounds, 0);
}

static void on_picture(Judge *judge, const char *nothing, Buffer *reply)
{
    (void)nothing;
    const uint8_t *screen = kabe_debug_memory(judge->learner) + MEM_SCREEN;
    buffer_printf(reply, "%x", (unsigned)hash_fnv32(screen, MEM_UPPER - MEM_SCREEN));
}

static void on_peek(Judge *judge, const char *range, Buffer *reply)
{
    char *rest;
    size_t address = strtoul(range, &rest, 10), size = strtoul(rest, NULL, 10);
    if (address < MEM_SIZE && size <= MEM_SIZE - address)
        buffer_append(reply, kabe_debug_memory(judge->learner) + address, size);
}

typedef struct {
    Kabe *kabe;
    const char *code;
    Buffer *reply;
} JudgeQuestion;

static void ask_learner(void *user)
{
    const JudgeQuestion *question = user;
    char *shown;
    KabeMessage error;
    bool failed =
        kabe_debug_eval(question->kabe, question->code, &shown, &error) == KABE_EVAL_FAILED;
    buffer_printf(question->reply, "%c%s", failed ? '!' : '=',
                  failed  ? error.text
                  : shown ? shown
                          : "");
    free(shown);
}

static void on_eval(Judge *judge, const char *code, Buffer *reply)
{
    timeout_run(judge->learner, FRAME_TIMEOUT, ask_learner,
                &(JudgeQuestion){judge->learner, code, reply});
}

static void on_file(Judge *judge, const char *name, Buffer *reply)
{
    char path[PATH_SIZE];
    KabeFile file = {0};
    if (path_join(path, judge->folder, name) &&
        read_learners_file(judge, KABE_FILE_BESIDE, path, &file) == KABE_READ_OK)
        buffer_append(reply, file.bytes, file.size < LONGEST_REPLY ? file.size : LONGEST_REPLY);
    free(file.bytes);
}

static void take_statement(Judge *judge, const char *request)
{
    LessonReport *report = &judge->report;
    const char *text;
    if ((text = text_after_prefix(request, "goal ")) && report->goal_count == MOST_GOALS)
        give_verdict(judge, VERDICT_BROKEN, "judge.lua: a lesson has at most eight goals");
    else if (text)
        snprintf(report->goals[report->goal_count++], sizeof *report->goals, "%s", text);
    else if ((text = text_after_prefix(request, "off ")))
        report_problem(judge, text);
    else if (strcmp(request, "met") == 0 && ++report->goals_met == report->goal_count)
        give_verdict(judge, VERDICT_PASSED, "");
}

static void on_request(void *user, const char *text, size_t size)
{
    static const struct {
        const char *name;
        void (*serve)(Judge *, const char *, Buffer *);
    } requests[] = {{"step ", on_step},       {"sprite ", on_sprite},    {"drawn ", on_drawn},
                    {"restart ", on_restart}, {"lend map", on_lend_map}, {"search ", on_search},
                    {"sounds", on_sounds},    {"picture", on_picture},   {"peek ", on_peek},
                    {"eval ", on_eval},       {"file ", on_file}};
    Judge *judge = user;
    Buffer request = {0}, reply = {0};
    buffer_append(&request, text, size);
    if (judge->report.verdict == VERDICT_PENDING) {
        const char *rest = NULL;
        for (size_t i = 0; !rest && i < COUNT_OF(requests); i++)
            if ((rest = text_after_prefix(buffer_text(&request), requests[i].name)))
                requests[i].serve(judge, rest, &reply);
        if (!rest)
            take_statement(judge, buffer_text(&request));
    }
    uint8_t *to = kabe_debug_memory(judge->script) + REPLY;
    size = reply.size < LONGEST_REPLY ? reply.size : LONGEST_REPLY;
    to[0] = (uint8_t)size;
    to[1] = (uint8_t)(size >> 8);
    memcpy(to + 2, buffer_text(&reply), size);
    buffer_free(&request);
    buffer_free(&reply);
}

/* Judging */

/* The learner's frames are timed inside the judge's, so the judge's console polls. */
static Judge *begin(Judge *judge, const Syllabus *syllabus, int lesson)
{
    judge->syllabus = syllabus;
    judge->lesson = lesson;
    judge->learner = timeout_create_console(
        &(KabeHost){.user = judge, .read = read_learners_file, .overdue = learner_overdue});
    judge->script =
        kabe_create_with(&(KabeHost){.user = judge,
                                     .read = read_lesson_file,
                                     .print = on_request,
                                     .overdue = script_overdue},
                         &(KabeOptions){.heap_mebibytes = JUDGE_HEAP_MEBIBYTES, .polls = true});
    if (!judge->learner || !judge->script || judge->cart.failed) {
        judge_destroy(judge);
        return NULL;
    }
    drawings_watch(&judge->drawings, judge->learner);
    if (kabe_load(judge->script, "judge.lua", 1))
        judge_step(judge);
    else
        report_failure(judge, judge->script);
    return judge;
}

Judge *judge_create(const Syllabus *syllabus, int lesson, const char *folder)
{
    Judge *judge = calloc(1, sizeof *judge);
    if (!judge)
        return NULL;
    snprintf(judge->folder, sizeof judge->folder, "%s", folder);
    return begin(judge, syllabus, lesson);
}

Judge *judge_create_for(const Syllabus *syllabus, int lesson, FileSet *cart)
{
    Judge *judge = calloc(1, sizeof *judge);
    if (!judge) {
        file_set_free(cart);
        return NULL;
    }
    judge->cart = *cart;
    *cart = (FileSet){0};
    cart_files_mount(&judge->files, "", file_set_table(&judge->cart));
    return begin(judge, syllabus, lesson);
}

void judge_destroy(Judge *judge)
{
    if (!judge)
        return;
    kabe_destroy(judge->learner);
    kabe_destroy(judge->script);
    drawings_free(&judge->drawings);
    cart_files_free(&judge->files);
    file_set_free(&judge->cart);
    free(judge);
}

bool judge_step(Judge *judge)
{
    if (judge->report.verdict != VERDICT_PENDING)
        return true;
    judge->step_began = platform_now();
    KabeStatus status = kabe_step(judge->script, NULL);
    if (status == KABE_FAILED)
        report_failure(judge, judge->script);
    else if (status != KABE_RUNNING || judge->report.goal_count == 0)
        give_verdict(judge, VERDICT_BROKEN,
                     "judge.lua: it has no goal; write one with judge.goal()");
    else if (++judge->frames > MOST_FRAMES)
        give_verdict(judge, VERDICT_NOT_YET, "I played for a long time, and it never settled.");
    judge->seconds += platform_now() - judge->step_began;
    return judge->report.verdict != VERDICT_PENDING;
}

const LessonReport *judge_report(const Judge *judge)
{
    return &judge->report;
}

LessonReport judge_finish(Judge *judge)
{
    if (!judge)
        return (LessonReport){.verdict = VERDICT_BROKEN, .problem = "There is not enough memory."};
    while (!judge_step(judge))
        continue;
    LessonReport report = judge->report;
    judge_destroy(judge);
    return report;
}
