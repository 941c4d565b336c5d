#include "course/authoring.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "course/judge.h"
#include "platform/platform.h"
#include "project/scaffold.h"

extern const EmbeddedFile lesson_template[];

static long highest_number_in(const char *folder)
{
    Listing listing;
    long highest = 0;
    platform_list(folder, &listing);
    for (size_t i = 0; i < listing.count; i++) {
        long number = strtol(listing.names[i], NULL, 10);
        highest = number > highest && number < 1000 ? number : highest;
    }
    listing_free(&listing);
    return highest;
}

bool authoring_add_lesson(const char *folder, char lesson[PATH_SIZE], KabeMessage *error)
{
    char name[LESSON_NAME_SIZE];
    if (path_join(lesson, folder, LESSON_FILE) && platform_kind(lesson) == ENTRY_FILE)
        return message_fail(error, folder, 0, "this is a lesson already: name the folder above it");
    if (!syllabus_is_in(folder) && !scaffold_claim(folder, error))
        return false;
    snprintf(name, sizeof name, "%02ld-lesson", highest_number_in(folder) + 1);
    if (!path_join(lesson, folder, name))
        return message_fail(error, folder, 0, "the path is too long");
    const EmbeddedFile *assets = embedded_find(lesson_files, "assets.p8");
    return scaffold_copy(lesson_template, "", lesson, error) &&
           scaffold_write(lesson, "assets.p8", assets->bytes, assets->size, error);
}

static bool expect(const Syllabus *syllabus, int lesson, const char *what, FileSet *cart,
                   bool should_pass, Buffer *out)
{
    LessonReport report = judge_finish(judge_create_for(syllabus, lesson, cart));
    bool passes = report.verdict == VERDICT_PASSED;
    bool judge_fails = report.verdict == VERDICT_BROKEN && strncmp(report.problem, "judg", 4) == 0;
    bool good = passes == should_pass && !judge_fails;
    buffer_printf(out, "%s %s: %s ", good ? "ok   " : "WRONG", syllabus->lessons[lesson].name,
                  what);
    if (passes)
        buffer_puts(out, good ? "passes\n" : "passes, and should not\n");
    else
        buffer_printf(out, "fails: %s\n", report.problem);
    return good;
}

static bool verify_samples(const Syllabus *syllabus, int lesson, Buffer *out)
{
    bool good = true;
    for (const EmbeddedFile *file = file_set_table(&syllabus->files); file->path; file++) {
        const char *name = file_path_within(file->path, syllabus->lessons[lesson].name);
        bool is_right = name && file_path_within(name, "right");
        if (!name || !(is_right || file_path_within(name, "wrong")) ||
            !path_ends_with(name, ".lua"))
            continue;
        FileSet cart = {0};
        file_set_add(&cart, "", "main.lua", file_content(file));
        syllabus_solution(syllabus, lesson, &cart);
        good &= expect(syllabus, lesson, name, &cart, is_right, out);
    }
    return good;
}

bool authoring_verify(const Syllabus *syllabus, int lesson, Buffer *out)
{
    const Lesson *about = &syllabus->lessons[lesson];
    FileSet cart = {0};
    syllabus_starter(syllabus, lesson, &cart);
    bool good = expect(syllabus, lesson, "the starter", &cart, false, out);
    if (syllabus_solution(syllabus, lesson, &cart)) {
        good &= expect(syllabus, lesson, "the solution", &cart, true, out);
    } else if (syllabus_find(syllabus, buffer_text(&about->exports)) >= 0) {
        buffer_printf(out, "ok    %s: it is solved by exporting, which is not tried\n",
                      about->name);
    } else {
        buffer_printf(out, "WRONG %s: there is no solution/main.lua\n", about->name);
        good = false;
    }
    file_set_free(&cart);
    return verify_samples(syllabus, lesson, out) && good;
}

bool authoring_write_answers(const Syllabus *syllabus, const char *folder, KabeMessage *error)
{
    bool done = scaffold_claim(folder, error);
    for (int lesson = 0; done && lesson < syllabus->lesson_count; lesson++) {
        char path[PATH_SIZE];
        FileSet cart = {0};
        syllabus_solution(syllabus, lesson, &cart);
        done = path_join(path, folder, syllabus->lessons[lesson].name)
                   ? scaffold_copy(file_set_table(&cart), "", path, error)
                   : message_fail(error, folder, 0, "the path is too long");
        file_set_free(&cart);
    }
    return done;
}
