#include "course/course.h"

#include <string.h>

#include "base/message.h"
#include "project/export.h"
#include "project/scaffold.h"
#include "ui/terminal.h"

bool course_path(const Course *course, int lesson, const char *file, char path[PATH_SIZE])
{
    const char *name = course->syllabus->lessons[lesson].name;
    char within[PATH_SIZE];
    if (!file)
        return path_join(path, course->folder, name);
    return path_join(within, course->folder, name) && path_join(path, within, file);
}

static bool is_given_out(const char *folder, char lessons[PATH_SIZE])
{
    return path_join(lessons, folder, COURSE_LESSONS_FILE) && platform_kind(lessons) == ENTRY_FILE;
}

bool course_is_in(const char *folder)
{
    char name[PATH_SIZE], path[PATH_SIZE];
    for (const EmbeddedFile *file = lesson_files; file->path; file++)
        if (strcmp(path_name(file->path), LESSON_FILE) == 0 &&
            path_parent(name, sizeof name, file->path) && path_join(path, folder, name) &&
            platform_kind(path) == ENTRY_FOLDER)
            return true;
    return is_given_out(folder, path);
}

bool course_give_out(const Syllabus *syllabus, const char *folder, KabeMessage *error)
{
    char path[PATH_SIZE];
    if (!is_given_out(folder, path) && !scaffold_claim(folder, error))
        return false;
    Buffer zip = {0};
    syllabus_pack(syllabus, &zip);
    const char *why = !path_join(path, folder, COURSE_LESSONS_FILE) ? "the path is too long"
                      : zip.failed                                  ? "there is not enough memory"
                                   : platform_write(path, zip.data, zip.size);
    buffer_free(&zip);
    return !why || message_fail(error, folder, 0, "cannot write the lessons here: %s", why);
}

Syllabus *course_syllabus(const char *folder, KabeMessage *error)
{
    char path[PATH_SIZE];
    return syllabus_open(is_given_out(folder, path) ? path : NULL, error);
}

static bool copy_lesson(const Course *course, int lesson, KabeMessage *error)
{
    char folder[PATH_SIZE];
    if (!course_path(course, lesson, "assets.p8", folder))
        return message_fail(error, course->folder, 0, "the path is too long");
    course_path(course, lesson, NULL, folder);
    FileSet cart = {0};
    syllabus_starter(course->syllabus, lesson, &cart);
    bool done = scaffold_copy(file_set_table(&cart), "", folder, error);
    file_set_free(&cart);
    return done;
}

static bool read_progress(Course *course, KabeMessage *error)
{
    char path[PATH_SIZE];
    path_join(path, course->folder, PROGRESS_FILE);
    if (platform_kind(path) == ENTRY_MISSING)
        return true;
    Buffer bytes = {0};
    const char *why = platform_read(path, &bytes);
    bool good =
        why ? message_fail(error, path, 0, "cannot read this file: %s", why)
            : progress_parse(&course->progress, path, buffer_text(&bytes), bytes.size, error);
    buffer_free(&bytes);
    return good;
}

bool course_open(Course *course, const char *folder, KabeMessage *error)
{
    *course = (Course){.folder = folder};
    /* Another Kabe may start to fill the folder between the first look and the claim. */
    if (!course_is_in(folder) && !scaffold_claim(folder, error) && !course_is_in(folder))
        return false;
    course->syllabus = course_syllabus(folder, error);
    if (!course->syllabus)
        return false;
    for (int lesson = 0; lesson < course->syllabus->lesson_count; lesson++)
        if (!copy_lesson(course, lesson, error))
            return false;
    return scaffold_editor_help(folder, error) && read_progress(course, error);
}

void course_close(Course *course)
{
    progress_free(&course->progress);
    syllabus_close(course->syllabus);
    course->syllabus = NULL;
}

Judge *course_judge(const Course *course, int lesson)
{
    char folder[PATH_SIZE];
    course_path(course, lesson, NULL, folder);
    return judge_create(course->syllabus, lesson, folder);
}

bool course_has_passed(const Course *course, int lesson)
{
    return progress_has(&course->progress, course->syllabus->lessons[lesson].name);
}

int course_count_passed(const Course *course)
{
    int count = 0;
    for (int lesson = 0; lesson < course->syllabus->lesson_count; lesson++)
        count += course_has_passed(course, lesson);
    return count;
}

/* Another Kabe may have added to the file, and one that cannot be read is not written over. */
static void merge_and_save_progress(Course *course)
{
    char path[PATH_SIZE];
    KabeMessage error;
    if (!read_progress(course, &error)) {
        terminal_message(&error);
        return;
    }
    Buffer text = {0};
    progress_format(&course->progress, &text);
    path_join(path, course->folder, PROGRESS_FILE);
    const char *why = text.failed ? "out of memory" : platform_write(path, text.data, text.size);
    if (why)
        terminal_say(STREAM_ERROR, "%s: cannot save your progress: %s\n", path, why);
    buffer_free(&text);
}

void course_note_pass(Course *course, int lesson)
{
    if (course_has_passed(course, lesson))
        return;
    char lock_path[PATH_SIZE];
    PlatformLock *lock;
    progress_add(&course->progress, course->syllabus->lessons[lesson].name);
    path_join(lock_path, course->folder, ".progress.lock");
    platform_lock(lock_path, true, &lock);
    merge_and_save_progress(course);
    platform_unlock(lock);
}

int course_first_unfinished(Course *course)
{
    const Syllabus *syllabus = course->syllabus;
    for (int lesson = 0; lesson < syllabus->lesson_count; lesson++) {
        if (course_has_passed(course, lesson))
            continue;
        if (judge_finish(course_judge(course, lesson)).verdict != VERDICT_PASSED)
            return lesson;
        course_note_pass(course, lesson);
        terminal_say(STREAM_ERROR, "Lesson %s passes.\n", syllabus->lessons[lesson].number);
    }
    return syllabus->lesson_count - 1;
}

bool course_export_path(const Course *course, int lesson, char path[PATH_SIZE])
{
    return course_path(course, lesson, "game.html", path);
}

bool course_export(const Course *course, int lesson, KabeMessage *error)
{
    char cart[PATH_SIZE], page[PATH_SIZE];
    const char *name = buffer_text(&course->syllabus->lessons[lesson].exports);
    int game = syllabus_find(course->syllabus, name);
    if (game < 0)
        return message_fail(error, course->folder, 0, "there is no lesson '%s' to export", name);
    course_path(course, game, NULL, cart);
    course_export_path(course, lesson, page);
    CartFiles files = {0};
    bool done = export_game(&(BundleRequest){.cart = cart, .files = &files}, export_format_of(page),
                            page, error);
    cart_files_free(&files);
    if (done)
        platform_hand_over(page);
    return done;
}
