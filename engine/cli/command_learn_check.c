/* `kabe learn --check`: one table for a class. Every cart is judged afresh, and no folder changes.
 */
#include <string.h>

#include "cli/commands.h"
#include "course/course.h"
#include "ui/terminal.h"

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

/* The lesson whose own folder this is, or -1. */
static int lesson_in(const char *folder)
{
    char resolved[PLATFORM_PATH_SIZE], name[LESSON_NAME_SIZE];
    for (int lesson = 0; lesson < lesson_count(); lesson++) {
        lesson_name(lesson, name);
        if (platform_resolve(folder, resolved) && strcmp(path_name(resolved), name) == 0)
            return lesson;
    }
    return -1;
}

/* Prints a row, and adds what is off in the first lesson that does not pass to `notes`. */
static void check_folder(const char *folder, const char *course, int width, Buffer *notes)
{
    static const char *const marks[] = {
        [VERDICT_PASSED] = "ok", [VERDICT_NOT_YET] = "-", [VERDICT_BROKEN] = "err"};
    Buffer row = {0};
    int only = course_is_in(course) ? -1 : lesson_in(course), passed = 0;
    bool noted = false;
    buffer_printf(&row, "%s%*s", folder, width - count_characters(folder), "");
    for (int lesson = 0; lesson < lesson_count(); lesson++) {
        char path[PATH_SIZE], name[LESSON_NAME_SIZE];
        bool named = only < 0 ? course_path(course, lesson, "main.lua", path)
                              : lesson == only && path_join(path, course, "main.lua");
        if (!named || platform_kind(path) == ENTRY_MISSING) {
            buffer_printf(&row, " %3s", "?");
            continue;
        }
        LessonReport report = judge_run(lesson, path);
        buffer_printf(&row, " %3s", marks[report.verdict]);
        passed += report.verdict == VERDICT_PASSED;
        if (report.verdict != VERDICT_PASSED && !noted) {
            lesson_name(lesson, name);
            buffer_printf(notes, "%s, %s: %s\n", folder, name, report.problem);
            noted = true;
        }
    }
    terminal_printf(STREAM_OUT, "%s  %3d/%d\n", buffer_text(&row), passed, lesson_count());
    buffer_free(&row);
}

int command_learn_check(int count, const char *const *folders)
{
    int width = (int)strlen("Folder"), status = 0;
    for (int i = 0; i < count; i++)
        width = max_int(width, count_characters(folders[i]));
    terminal_printf(STREAM_OUT, "%-*s", width, "Folder");
    for (int lesson = 0; lesson < lesson_count(); lesson++)
        terminal_printf(STREAM_OUT, " %3d", lesson + 1);
    terminal_printf(STREAM_OUT, "  Passed\n");

    Buffer notes = {0};
    for (int i = 0; i < count; i++) {
        char inner[PATH_SIZE];
        bool holds_course = !course_is_in(folders[i]) &&
                            path_join(inner, folders[i], COURSE_FOLDER) && course_is_in(inner);
        const char *course = holds_course ? inner : folders[i];
        bool exists = platform_kind(course) == ENTRY_FOLDER;
        if (exists && (course_is_in(course) || lesson_in(course) >= 0)) {
            check_folder(folders[i], course, width, &notes);
        } else {
            terminal_printf(STREAM_ERROR, "%s: %s\n", folders[i],
                            exists ? "this folder holds no lessons"
                                   : "there is no folder of this name");
            status = EXIT_CART;
        }
    }
    terminal_printf(STREAM_OUT, "\nok passes   - not yet   err does not run   ? is missing\n%s%s",
                    notes.size ? "\n" : "", buffer_text(&notes));
    buffer_free(&notes);
    return status;
}
