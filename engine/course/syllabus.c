#include "course/syllabus.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/paths.h"
#include "platform/platform.h"

#define DIGITS "0123456789"

/* Reading */

/* "9-a" comes before "10-b", and "01-draw" before "01a-words". */
static int compare_lessons(const void *first, const void *second)
{
    const char *a = ((const Lesson *)first)->name, *b = ((const Lesson *)second)->name;
    unsigned long one = strtoul(a, NULL, 10), other = strtoul(b, NULL, 10);
    return one != other ? (one < other ? -1 : 1) : strcmp(a, b);
}

/* The number comes from the folder's name, so a lesson keeps it when others are put before it. */
static void number_lesson(Lesson *lesson, int place)
{
    const char *name = lesson->name;
    size_t digits = strspn(name, DIGITS), zeros = strspn(name, "0");
    bool has_letter = name[digits] >= 'a' && name[digits] <= 'z' && strchr("-_ ", name[digits + 1]);
    zeros -= zeros == digits && digits > 0;
    if (digits > 0 && digits - zeros < 4)
        snprintf(lesson->number, sizeof lesson->number, "%.*s", (int)(digits - zeros + has_letter),
                 name + zeros);
    else
        snprintf(lesson->number, sizeof lesson->number, "%d", place + 1);
}

static void arrange(Syllabus *syllabus)
{
    qsort(syllabus->lessons, (size_t)syllabus->lesson_count, sizeof(Lesson), compare_lessons);
    for (int i = 0; i < syllabus->lesson_count; i++) {
        Lesson *lesson = &syllabus->lessons[i];
        number_lesson(lesson, i);
        if (i == 0 || lesson->opens_chapter.size > 0)
            syllabus->chapters[syllabus->chapter_count++] =
                (Chapter){buffer_text(&lesson->opens_chapter), i, 0};
        lesson->chapter = syllabus->chapter_count - 1;
        syllabus->chapters[lesson->chapter].count++;
    }
}

static const EmbeddedFile *own_file(const Syllabus *syllabus, const char *folder, const char *name)
{
    char path[PATH_SIZE];
    return path_join(path, folder, name) ? embedded_find(file_set_table(&syllabus->files), path)
                                         : NULL;
}

/* `home` is the folder that holds the lessons, for messages. */
static bool add_lesson(Syllabus *syllabus, const char *home, const EmbeddedFile *file,
                       KabeMessage *error)
{
    char path[PATH_SIZE] = "";
    path_join(path, home, file->path);
    if (syllabus->lesson_count == MOST_LESSONS)
        return message_fail(error, home, 0, "a course has at most %d lessons", MOST_LESSONS);
    Lesson *lesson = &syllabus->lessons[syllabus->lesson_count++];
    if (!path_parent(lesson->name, sizeof lesson->name, file->path))
        return message_fail(error, path, 0, "the name of this lesson's folder is too long");
    for (const char *const *name = (const char *[]){"main.lua", "judge.lua", NULL}; *name; name++)
        if (!own_file(syllabus, lesson->name, *name))
            return message_fail(error, path, 0, "this lesson has no %s beside it", *name);
    return lesson_parse(lesson, path, file_content(file), error);
}

static bool read_lessons(Syllabus *syllabus, const char *home, KabeMessage *error)
{
    if (syllabus->files.failed)
        return message_fail(error, home, 0, "there is not enough memory");
    for (const EmbeddedFile *file = file_set_table(&syllabus->files); file->path; file++) {
        const char *slash = strchr(file->path, '/');
        if (slash && strcmp(slash + 1, LESSON_FILE) == 0 &&
            !add_lesson(syllabus, home, file, error))
            return false;
    }
    arrange(syllabus);
    if (syllabus->lesson_count > 0)
        return true;
    message_fail(error, home, 0, "there is no lesson here, as no folder has a " LESSON_FILE);
    message_set_fix(error, "Start one with: kabe learn --new FOLDER");
    return false;
}

/* Takes the files, which were `read` unless there is an error already. */
static Syllabus *make(FileSet *files, bool read, const char *home, KabeMessage *error)
{
    Syllabus *syllabus = read ? calloc(1, sizeof *syllabus) : NULL;
    if (!syllabus) {
        if (read)
            message_fail(error, home, 0, "there is not enough memory");
        file_set_free(files);
        return NULL;
    }
    syllabus->files = *files;
    if (read_lessons(syllabus, home, error))
        return syllabus;
    syllabus_close(syllabus);
    return NULL;
}

static bool is_one_lesson(const char *folder)
{
    char path[PATH_SIZE];
    return path_join(path, folder, LESSON_FILE) && platform_kind(path) == ENTRY_FILE;
}

static Syllabus *open_folder(const char *folder, KabeMessage *error)
{
    char resolved[PLATFORM_PATH_SIZE], home[PATH_SIZE] = "";
    FileSet files = {0};
    if (!is_one_lesson(folder) || !platform_resolve(folder, resolved))
        return make(&files, file_set_read_folder(&files, folder, "", NULL, error), folder, error);
    path_parent(home, sizeof home, resolved);
    return make(&files, file_set_read_folder(&files, folder, path_name(resolved), NULL, error),
                home, error);
}

Syllabus *syllabus_unpack(const char *name, Span zip, KabeMessage *error)
{
    FileSet files = {0};
    const char *why = archive_is_zip(zip)
                          ? file_set_unzip(&files, zip, "", NULL)
                          : "a course is a folder, or the zip that Kabe makes of one";
    return make(&files, !why || message_fail(error, name, 0, "%s", why), name, error);
}

Syllabus *syllabus_open(const char *path, KabeMessage *error)
{
    if (!path) {
        FileSet files = {0};
        file_set_copy(&files, lesson_files, "", "");
        return make(&files, true, "lessons", error);
    }
    if (platform_kind(path) == ENTRY_FOLDER)
        return open_folder(path, error);
    Buffer zip = {0};
    const char *why = platform_read(path, &zip);
    if (why)
        message_fail(error, path, 0, "cannot read this course: %s", why);
    Syllabus *syllabus = why ? NULL : syllabus_unpack(path, span_of(&zip), error);
    buffer_free(&zip);
    return syllabus;
}

void syllabus_close(Syllabus *syllabus)
{
    if (!syllabus)
        return;
    for (int i = 0; i < syllabus->lesson_count; i++)
        lesson_free(&syllabus->lessons[i]);
    file_set_free(&syllabus->files);
    free(syllabus);
}

bool syllabus_is_in(const char *folder)
{
    char path[PATH_SIZE];
    Listing listing;
    bool found = is_one_lesson(folder);
    platform_list(folder, &listing);
    for (size_t i = 0; !found && i < listing.count; i++)
        found = path_join(path, folder, listing.names[i]) && is_one_lesson(path);
    listing_free(&listing);
    return found;
}

/* A lesson's files */

static bool is_an_answer(const char *name)
{
    return file_path_within(name, "solution") || file_path_within(name, "right") ||
           file_path_within(name, "wrong");
}

/* Only lessons, and what they share, go out. Whatever else a teacher keeps there stays private. */
void syllabus_pack(const Syllabus *syllabus, Buffer *out)
{
    FileSet given = {0};
    for (const EmbeddedFile *file = file_set_table(&syllabus->files); file->path; file++) {
        const char *name = NULL;
        for (int i = 0; !name && i < syllabus->lesson_count; i++)
            name = file_path_within(file->path, syllabus->lessons[i].name);
        bool is_shared = !strchr(file->path, '/') &&
                         (path_ends_with(file->path, ".lua") || path_ends_with(file->path, ".p8"));
        if (name ? !is_an_answer(name) : is_shared)
            file_set_add(&given, "", file->path, file_content(file));
    }
    archive_write(out, file_set_table(&given));
    out->failed |= given.failed;
    file_set_free(&given);
}

int syllabus_find(const Syllabus *syllabus, const char *name)
{
    for (int i = 0; i < syllabus->lesson_count; i++)
        if (strcmp(name, syllabus->lessons[i].name) == 0)
            return i;
    name += *name == '+';
    while (name[0] == '0' && name[1])
        name++;
    for (int i = 0; i < syllabus->lesson_count; i++)
        if (span_is((Span){name, strlen(name)}, syllabus->lessons[i].number))
            return i;
    return -1;
}

const EmbeddedFile *syllabus_file(const Syllabus *syllabus, int lesson, const char *name)
{
    const EmbeddedFile *file = own_file(syllabus, syllabus->lessons[lesson].name, name);
    file = file ? file : own_file(syllabus, "", name);
    return file ? file : embedded_find(lesson_files, name);
}

static void add_if_missing(FileSet *cart, const char *name, const EmbeddedFile *file)
{
    if (!embedded_find(file_set_table(cart), name))
        file_set_add(cart, "", name, file_content(file));
}

void syllabus_starter(const Syllabus *syllabus, int lesson, FileSet *cart)
{
    for (const EmbeddedFile *file = file_set_table(&syllabus->files); file->path; file++) {
        const char *name = file_path_within(file->path, syllabus->lessons[lesson].name);
        if (name && !is_an_answer(name) && strcmp(name, LESSON_FILE) != 0 &&
            strcmp(name, "judge.lua") != 0)
            add_if_missing(cart, name, file);
    }
    add_if_missing(cart, "assets.p8", syllabus_file(syllabus, lesson, "assets.p8"));
}

bool syllabus_solution(const Syllabus *syllabus, int lesson, FileSet *cart)
{
    char folder[PATH_SIZE];
    size_t before = cart->count;
    path_join(folder, syllabus->lessons[lesson].name, "solution");
    file_set_copy(cart, file_set_table(&syllabus->files), folder, "");
    bool has_one = cart->count > before;
    syllabus_starter(syllabus, lesson, cart);
    return has_one;
}
