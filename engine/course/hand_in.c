#include "course/hand_in.h"

#include <stdio.h>
#include <string.h>

#include "base/charset.h"
#include "base/message.h"
#include "base/plain_text.h"

enum { LONGEST_NAME = 120 }; /* bytes */

/* Appends the name on one line, cut between characters if it is very long. */
static void put_name(Buffer *out, Span name, const char *refused)
{
    name = span_trim(name);
    for (size_t at = 0, used; at < name.size && at < LONGEST_NAME; at += used) {
        int32_t code;
        used = utf8_decode(name.at + at, name.size - at, &code);
        bool is_refused = code < ' ' || (code < 128 && strchr(refused, code));
        buffer_append(out, is_refused ? "_" : name.at + at, is_refused ? 1 : used);
    }
}

static void add_if_present(FileSet *files, const char *folder, const char *name)
{
    char path[PATH_SIZE];
    Buffer content = {0};
    if (path_join(path, folder, name) && !platform_read(path, &content))
        file_set_add(files, "", name, span_of(&content));
    buffer_free(&content);
}

bool hand_in_pack(const Course *course, const char *pupil, Buffer *out, KabeMessage *error)
{
    FileSet files = {0};
    Buffer about = {0};
    buffer_puts(&about, "kabe hand-in 1\nname ");
    put_name(&about, (Span){pupil, strlen(pupil)}, "");
    buffer_put(&about, '\n');
    file_set_add(&files, "", PUPIL_FILE, span_of(&about));
    add_if_present(&files, course->folder, PROGRESS_FILE);
    add_if_present(&files, course->folder, COURSE_LESSONS_FILE);
    bool done = true;
    for (int lesson = 0; done && lesson < course->syllabus->lesson_count; lesson++) {
        char folder[PATH_SIZE];
        course_path(course, lesson, NULL, folder);
        done = platform_kind(folder) != ENTRY_FOLDER ||
               file_set_read_folder(&files, folder, path_name(folder), NULL, error);
    }
    if (done && files.bytes > ZIP_BYTE_LIMIT)
        done =
            message_fail(error, course->folder, 0,
                         "the lessons' folders hold more than %d MiB, which is too much to hand in",
                         ZIP_BYTE_LIMIT >> 20);
    if (done)
        archive_write(out, file_set_table(&files));
    if (done && (out->failed || files.failed || about.failed))
        done = message_fail(error, course->folder, 0, "there is not enough memory");
    buffer_free(&about);
    file_set_free(&files);
    return done;
}

void hand_in_file_name(const char *pupil, char name[PATH_SIZE])
{
    Buffer plain = {0};
    put_name(&plain, (Span){pupil, strlen(pupil)}, "/\\:*?\"<>|");
    const char *stem = buffer_text(&plain) + strspn(buffer_text(&plain), ".-");
    snprintf(name, PATH_SIZE, "%s.kabe.zip", *stem ? stem : "work");
    buffer_free(&plain);
}

bool hand_in_save(const Course *course, const char *pupil, const char *folder, char path[PATH_SIZE],
                  KabeMessage *error)
{
    char name[PATH_SIZE];
    Buffer zip = {0};
    hand_in_file_name(pupil, name);
    bool done = hand_in_pack(course, pupil, &zip, error);
    const char *why = !done                           ? NULL
                      : path_join(path, folder, name) ? platform_write(path, zip.data, zip.size)
                                                      : "the path is too long";
    buffer_free(&zip);
    if (why)
        return message_fail(error, name, 0, "cannot write this file: %s", why);
    if (done)
        platform_hand_over(path);
    return done;
}

void hand_in_read_name(Span file, Buffer *name)
{
    Buffer text = {0};
    KabeMessage unused;
    text_read(file, PUPIL_FILE, &text, &unused);
    Span rest = span_of(&text), line;
    while (name->size == 0 && span_take_line(&rest, &line, false))
        if (span_starts(span_trim(line), "name "))
            put_name(name, span_after(span_trim(line), strlen("name ")), "");
    buffer_free(&text);
}
