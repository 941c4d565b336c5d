#include "course/marking.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "course/answers.h"
#include "course/hand_in.h"

/* A class's zip of pupils' zips of handed-in files is three deep. */
enum { DEEPEST_ZIP = 3 };

/* Code to judge. Its files lie in one of the arrivals. */
typedef struct {
    Answer answer;
    size_t arrival, row;
} Job;

struct Marking {
    const Syllabus *syllabus;
    int lesson;
    Buffer arrivals, rows, jobs; /* of FileSet, PupilMarks and Job */
    size_t jobs_done;
    Judge *judge;
    Buffer refusals;
};

#define ITEMS(type, buffer) ((type *)(void *)(buffer).data)
#define ITEM_COUNT(type, buffer) ((buffer).size / sizeof(type))

/* What the teacher gave, and where it lies among the files that were read for it. */
typedef struct {
    const char *given;
    char top[PATH_SIZE];
    FileSet files;
    bool is_one_file; /* the others were read only because they lie beside it */
} Arrival;

/* Appends the first `size` bytes of a path among the files, as the teacher would write it. */
static void put_source(Buffer *out, const Arrival *arrival, const char *path, size_t size)
{
    size_t top = strlen(arrival->top), given = strlen(arrival->given);
    while (given > 1 && arrival->given[given - 1] == '/')
        given--;
    buffer_append(out, arrival->given, given);
    if (size > top)
        buffer_append(out, path + top, size - top);
}

static void refuse(Marking *marking, const Arrival *arrival, const char *path, const char *why)
{
    put_source(&marking->refusals, arrival, path, strlen(path));
    buffer_printf(&marking->refusals, ": %s\n", why);
}

/* Zips */

static bool is_packed_work(const EmbeddedFile *file)
{
    return (archive_is_zip(file_content(file)) || path_ends_with(file->path, ".zip")) &&
           strcmp(path_name(file->path), COURSE_LESSONS_FILE) != 0;
}

/* Puts the files of each zip from `first` on in a folder of the zip's name. */
static void unzip_all(Marking *marking, Arrival *arrival, size_t first, ArchiveRoom *room,
                      int depth)
{
    FileSet *files = &arrival->files;
    for (size_t i = first, end = files->count; i < end; i++) {
        EmbeddedFile zip = file_set_table(files)[i];
        if (!is_packed_work(&zip))
            continue;
        ArchiveRoom own = {ZIP_BYTE_LIMIT, FILE_COUNT_LIMIT};
        ArchiveRoom *used = room ? room : &own;
        size_t before = files->count;
        const char *why = depth == DEEPEST_ZIP ? "this zip lies inside too many others"
                          : files->bytes > FOLDER_BYTE_LIMIT
                              ? "there is too much before this zip: mark it by itself"
                              : file_set_unzip(files, file_content(&zip), zip.path, used);
        if (why)
            refuse(marking, arrival, zip.path, why);
        else
            unzip_all(marking, arrival, before, used, depth + 1);
    }
}

/* Rows */

static const EmbeddedFile *owners_file(const Arrival *arrival, const Answer *answer,
                                       const char *name)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%.*s/%s", (int)answer->owner, answer->code->path, name);
    return embedded_find(file_set_table(&arrival->files), path);
}

static void add_row(Marking *marking, const Arrival *arrival, const Answer *answer)
{
    static const char usual[] = "/" COURSE_FOLDER;
    PupilMarks row = {.stuck_at = -1};
    const char *path = answer->code->path;
    size_t size = answer->owner, tail = strlen(usual);
    size -= size > tail && strncmp(path + size - tail, usual, tail) == 0 ? tail : 0;
    put_source(&row.source, arrival, path, size);
    const EmbeddedFile *pupil = owners_file(arrival, answer, PUPIL_FILE);
    if (pupil)
        hand_in_read_name(file_content(pupil), &row.name);
    if (row.name.size == 0)
        buffer_puts(&row.name, buffer_text(&row.source));
    buffer_append(&marking->rows, &row, sizeof row);
}

/* The row of an earlier job, from `first` on, with the same owner; or else a new one. */
static size_t row_for(Marking *marking, const Arrival *arrival, size_t first, const Answer *answer)
{
    for (size_t i = ITEM_COUNT(Job, marking->jobs); i > first; i--) {
        const Job *job = &ITEMS(Job, marking->jobs)[i - 1];
        if (job->answer.owner == answer->owner &&
            strncmp(job->answer.code->path, answer->code->path, answer->owner) == 0)
            return job->row;
    }
    add_row(marking, arrival, answer);
    return ITEM_COUNT(PupilMarks, marking->rows) - 1;
}

static bool is_of_another_course(const Marking *marking, const Arrival *arrival,
                                 const Answer *answer)
{
    char folder[PATH_SIZE], path[PATH_SIZE];
    path_parent(folder, sizeof folder, answer->code->path);
    return syllabus_find(marking->syllabus, path_name(folder)) < 0 &&
           path_beside(path, folder, COURSE_LESSONS_FILE) &&
           embedded_find(file_set_table(&arrival->files), path);
}

static void add_jobs(Marking *marking, const Arrival *arrival, const Buffer *answers)
{
    size_t first = ITEM_COUNT(Job, marking->jobs);
    for (size_t i = 0; i < ITEM_COUNT(Answer, *answers); i++) {
        const Answer *answer = &ITEMS(Answer, *answers)[i];
        const char *path = answer->code->path;
        if (arrival->is_one_file && strcmp(path, arrival->top) != 0)
            continue;
        if (answer->owner >= strlen(path) - strlen(path_name(path)) - 1 &&
            is_of_another_course(marking, arrival, answer)) {
            refuse(marking, arrival, path,
                   "this is of a teacher's own course: add --course FOLDER");
        } else if (answer->lesson < 0) {
            refuse(marking, arrival, path, "its lesson is not known: add --lesson N");
        } else {
            Job job = {*answer, ITEM_COUNT(FileSet, marking->arrivals),
                       row_for(marking, arrival, first, answer)};
            if (!marking->rows.failed)
                buffer_append(&marking->jobs, &job, sizeof job);
        }
    }
}

static void add_arrival(Marking *marking, Arrival *arrival, const char *if_empty)
{
    size_t jobs = marking->jobs.size, refusals = marking->refusals.size;
    Buffer answers = {0};
    unzip_all(marking, arrival, 0, NULL, 0);
    file_set_sort(&arrival->files);
    answers_find(marking->syllabus, &arrival->files, marking->lesson, &answers);
    add_jobs(marking, arrival, &answers);
    buffer_append(&marking->arrivals, &arrival->files, sizeof arrival->files);
    if (arrival->files.failed || answers.failed || marking->arrivals.failed ||
        marking->jobs.failed) {
        buffer_truncate(&marking->jobs, jobs);
        refuse(marking, arrival, "", "there is not enough memory");
    } else if (marking->jobs.size == jobs && marking->refusals.size == refusals) {
        refuse(marking, arrival, "", if_empty);
    }
    buffer_free(&answers);
}

/* Arrivals. The two last parts of a path are kept, because they may name the lesson. */

static void name_top(Arrival *arrival, const char *path)
{
    const char *start = path_name(path);
    for (start -= start > path; start > path && start[-1] != '/';)
        start--;
    snprintf(arrival->top, sizeof arrival->top, "top/%.400s", start + (*start == '/'));
}

static void add_file(Marking *marking, Arrival *arrival, Span content)
{
    file_set_add(&arrival->files, "", arrival->top, content);
    arrival->is_one_file = !archive_is_zip(content);
    add_arrival(marking, arrival,
                arrival->is_one_file ? "this is not a handed-in file, a zip or a file of Lua"
                                     : "this zip holds no lessons");
}

void marking_add_file(Marking *marking, const char *name, Span content)
{
    Arrival arrival = {.given = name};
    name_top(&arrival, name);
    add_file(marking, &arrival, content);
}

void marking_add_folder(Marking *marking, const char *name, const EmbeddedFile *files)
{
    Arrival arrival = {.given = name};
    name_top(&arrival, name);
    file_set_copy(&arrival.files, files, "", arrival.top);
    add_arrival(marking, &arrival, "this folder holds no lessons");
}

/* Code that is named by itself may use the pictures and the map beside it. */
static void read_companions(Arrival *arrival)
{
    static const char *const names[] = {"assets.p8", "sprites.png", "map.csv"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char path[PATH_SIZE], to[PATH_SIZE];
        Buffer content = {0};
        if (path_beside(path, arrival->given, names[i]) &&
            path_beside(to, arrival->top, names[i]) && !platform_read(path, &content))
            file_set_add(&arrival->files, "", to, span_of(&content));
        buffer_free(&content);
    }
}

static void add_from_disk(Marking *marking, Arrival *arrival)
{
    Buffer content = {0};
    const char *why = platform_read(arrival->given, &content);
    if (why) {
        refuse(marking, arrival, "", why);
    } else {
        if (!archive_is_zip(span_of(&content)))
            read_companions(arrival);
        add_file(marking, arrival, span_of(&content));
    }
    buffer_free(&content);
}

void marking_add_path(Marking *marking, const char *path)
{
    char resolved[PLATFORM_PATH_SIZE];
    Arrival arrival = {.given = path};
    KabeMessage error;
    EntryKind kind = platform_kind(path);
    name_top(&arrival, platform_resolve(path, resolved) ? resolved : path);
    if (kind == ENTRY_FILE) {
        add_from_disk(marking, &arrival);
    } else if (kind != ENTRY_FOLDER) {
        refuse(marking, &arrival, "", "there is no folder of this name, and no file");
    } else if (file_set_read_folder(&arrival.files, path, arrival.top, answers_may_use, &error)) {
        add_arrival(marking, &arrival, "this folder holds no lessons");
    } else {
        buffer_printf(&marking->refusals, "%s: %s\n", error.file, error.text);
        file_set_free(&arrival.files);
    }
}

/* Marking */

/* Of two answers to a lesson, such as main.lua and main.lua.txt, the better one counts. */
static void note_verdict(PupilMarks *row, int lesson, const LessonReport *report)
{
    Verdict *verdict = &row->verdicts[lesson];
    if (*verdict != VERDICT_PENDING && *verdict <= report->verdict)
        return;
    *verdict = report->verdict;
    row->passed += *verdict == VERDICT_PASSED;
    if (row->stuck_at == lesson)
        row->stuck_at = -1;
    if (*verdict != VERDICT_PASSED && (row->stuck_at < 0 || lesson < row->stuck_at)) {
        row->stuck_at = lesson;
        buffer_truncate(&row->problem, 0);
        buffer_puts(&row->problem, report->problem);
    }
}

bool marking_step(Marking *marking)
{
    if (marking->jobs_done == ITEM_COUNT(Job, marking->jobs))
        return true;
    const Job *job = &ITEMS(Job, marking->jobs)[marking->jobs_done];
    if (!marking->judge) {
        FileSet cart = {0};
        answers_cart(&ITEMS(FileSet, marking->arrivals)[job->arrival], &job->answer, &cart);
        marking->judge = judge_create_for(marking->syllabus, job->answer.lesson, &cart);
    }
    if (marking->judge && !judge_step(marking->judge))
        return false;
    LessonReport report = judge_finish(marking->judge);
    marking->judge = NULL;
    note_verdict(&ITEMS(PupilMarks, marking->rows)[job->row], job->answer.lesson, &report);
    return ++marking->jobs_done == ITEM_COUNT(Job, marking->jobs);
}

double marking_share_done(const Marking *marking)
{
    size_t count = ITEM_COUNT(Job, marking->jobs);
    return count > 0 ? (double)marking->jobs_done / (double)count : 1;
}

Marking *marking_create(const Syllabus *syllabus, int lesson)
{
    Marking *marking = calloc(1, sizeof *marking);
    if (marking)
        *marking = (Marking){.syllabus = syllabus, .lesson = lesson};
    return marking;
}

void marking_destroy(Marking *marking)
{
    if (!marking)
        return;
    judge_destroy(marking->judge);
    for (size_t i = 0; i < ITEM_COUNT(FileSet, marking->arrivals); i++)
        file_set_free(&ITEMS(FileSet, marking->arrivals)[i]);
    for (size_t i = 0; i < ITEM_COUNT(PupilMarks, marking->rows); i++) {
        PupilMarks *row = &ITEMS(PupilMarks, marking->rows)[i];
        buffer_free(&row->name);
        buffer_free(&row->source);
        buffer_free(&row->problem);
    }
    buffer_free(&marking->arrivals);
    buffer_free(&marking->rows);
    buffer_free(&marking->jobs);
    buffer_free(&marking->refusals);
    free(marking);
}

const Syllabus *marking_syllabus(const Marking *marking)
{
    return marking->syllabus;
}

const PupilMarks *marking_rows(const Marking *marking, int *count)
{
    *count = (int)ITEM_COUNT(PupilMarks, marking->rows);
    return ITEMS(PupilMarks, marking->rows);
}

const char *marking_refusals(const Marking *marking)
{
    return buffer_text(&marking->refusals);
}
