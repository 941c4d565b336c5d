#include "course/course.h"

#include <string.h>

#include "base/message.h"
#include "platform/platform.h"
#include "project/scaffold.h"
#include "ui/terminal.h"

bool course_path(const char *folder, int lesson, const char *file, char path[PATH_SIZE])
{
    char name[LESSON_NAME_SIZE], within[PATH_SIZE];
    lesson_name(lesson, name);
    if (!file)
        return path_join(path, folder, name);
    return path_join(within, folder, name) && path_join(path, within, file);
}

bool course_is_in(const char *folder)
{
    char path[PATH_SIZE];
    for (int lesson = 0; lesson < lesson_count(); lesson++)
        if (course_path(folder, lesson, NULL, path) && platform_kind(path) == ENTRY_FOLDER)
            return true;
    return false;
}

/* The learner gets no copy of the judge. All lessons share one file of sprites. */
static bool copy_lesson(const char *course_folder, int lesson, KabeMessage *error)
{
    static const char *const files[] = {"main.lua", "map.csv", "assets.p8"};
    char folder[PATH_SIZE], source[PATH_SIZE];
    if (!course_path(course_folder, lesson, "assets.p8", folder))
        return message_fail(error, course_folder, 0, "the path is too long");
    course_path(course_folder, lesson, NULL, folder);
    const char *why = platform_make_folder(folder);
    if (why)
        return message_fail(error, folder, 0, "cannot make this folder: %s", why);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        course_path("", lesson, files[i], source);
        const EmbeddedFile *file = embedded_find(lesson_files, source);
        file = file ? file : embedded_find(lesson_files, files[i]);
        if (file && !scaffold_write(folder, files[i], file->bytes, file->size, error))
            return false;
    }
    return true;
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
    for (int lesson = 0; lesson < lesson_count(); lesson++)
        if (!copy_lesson(folder, lesson, error))
            return false;
    return scaffold_editor_help(folder, error) && read_progress(course, error);
}

void course_close(Course *course)
{
    progress_free(&course->progress);
}

bool course_has_passed(const Course *course, int lesson)
{
    char name[LESSON_NAME_SIZE];
    lesson_name(lesson, name);
    return progress_has(&course->progress, name);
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
        terminal_printf(STREAM_ERROR, "%s: cannot save your progress: %s\n", path, why);
    buffer_free(&text);
}

void course_note_pass(Course *course, int lesson)
{
    if (course_has_passed(course, lesson))
        return;
    char name[LESSON_NAME_SIZE], lock_path[PATH_SIZE];
    PlatformLock *lock;
    lesson_name(lesson, name);
    progress_add(&course->progress, name);
    path_join(lock_path, course->folder, ".progress.lock");
    platform_lock(lock_path, true, &lock);
    merge_and_save_progress(course);
    platform_unlock(lock);
}

int course_first_unfinished(Course *course)
{
    char cart[PATH_SIZE];
    for (int lesson = 0; lesson < lesson_count(); lesson++) {
        if (course_has_passed(course, lesson))
            continue;
        course_path(course->folder, lesson, "main.lua", cart);
        if (judge_run(lesson, cart).verdict != VERDICT_PASSED)
            return lesson;
        course_note_pass(course, lesson);
        terminal_printf(STREAM_ERROR, "Lesson %d passes.\n", lesson + 1);
    }
    return lesson_count() - 1;
}
