#include "course/answers.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/paths.h"
#include "base/plain_text.h"

enum { MOST_LINES = 400 };

bool answers_may_use(const char *name)
{
    static const char *const endings[] = {".lua", ".txt", ".p8",   ".csv", ".png",
                                          ".zip", ".md",  ".html", ".tmx"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (path_ends_with(name, endings[i]))
            return true;
    return false;
}

/* Names */

static bool is_code(const char *name)
{
    return path_ends_with(name, ".lua") || path_ends_with(name, ".lua.txt") ||
           span_is((Span){name, strlen(name)}, "main.txt");
}

/* That includes "main.lua.txt" and "main (2).lua". */
static bool is_main(const char *name)
{
    return is_code(name) && span_starts((Span){name, strlen(name)}, "main") &&
           !isalpha((unsigned char)name[4]);
}

static bool holds_word(Span text, const char *word)
{
    size_t size = strlen(word);
    for (size_t at = 0; at + size <= text.size; at++) {
        size_t same = 0;
        while (same < size &&
               tolower((unsigned char)text.at[at + same]) == tolower((unsigned char)word[same]))
            same++;
        if (same == size && (at == 0 || !isalnum((unsigned char)text.at[at - 1])))
            return true;
    }
    return false;
}

/* The lesson with the longest name that stands in the text, as in "Copy of 03-sprites"; or -1. */
static int lesson_named(const Syllabus *syllabus, Span text)
{
    int best = -1;
    for (int i = 0; i < syllabus->lesson_count; i++)
        if (holds_word(text, syllabus->lessons[i].name) &&
            (best < 0 || strlen(syllabus->lessons[i].name) > strlen(syllabus->lessons[best].name)))
            best = i;
    return best;
}

/* The lesson that a name such as "Lesson 3" gives, or -1. */
static int lesson_numbered(const Syllabus *syllabus, Span name)
{
    char number[LESSON_NAME_SIZE];
    Span rest = span_after(name, strlen("lesson"));
    snprintf(number, sizeof number, "%.*s", (int)rest.size, rest.at);
    return span_starts(name, "lesson") ? syllabus_find(syllabus, number + strspn(number, " -_"))
                                       : -1;
}

/* How many bytes of the path's first `size` name the folder that holds that part. */
static size_t parent_size(const char *path, size_t size)
{
    while (size > 0 && path[size - 1] != '/')
        size--;
    return size - (size > 0);
}

/* The files in a folder stand together in a sorted set. This gives the first. */
static const EmbeddedFile *first_beside(const FileSet *files, const EmbeddedFile *file, size_t size)
{
    const EmbeddedFile *first = file;
    while (first > file_set_table(files) && strncmp(first[-1].path, file->path, size + 1) == 0)
        first--;
    return first;
}

/* Resemblance */

typedef struct {
    uint32_t lines[MOST_LINES]; /* hashes, without spaces or comments */
    uint32_t heading;           /* of a first line such as "-- Lesson 3:", or 0 */
    int count;
} Fingerprint;

static void add_line(Fingerprint *print, Span line)
{
    char bare[200];
    size_t size = 0;
    for (; line.size > 0 && size < sizeof bare && !span_starts(line, "--");
         line = span_after(line, 1))
        if (!isspace((unsigned char)line.at[0]))
            bare[size++] = line.at[0];
    uint32_t hash = hash_fnv32(bare, size);
    for (int i = 0; i < print->count; i++)
        if (print->lines[i] == hash)
            return;
    if (size > strlen("end") && print->count < MOST_LINES)
        print->lines[print->count++] = hash;
}

static void take_fingerprint(Fingerprint *print, const EmbeddedFile *file)
{
    Buffer text = {0};
    KabeMessage unused;
    text_read(file_content(file), file->path, &text, &unused);
    Span rest = span_trim(span_of(&text)), line;
    size_t heading = strcspn(rest.at, ":\n");
    print->heading =
        span_starts(rest, "--") && rest.at[heading] == ':' ? hash_fnv32(rest.at, heading) : 0;
    print->count = 0;
    while (span_take_line(&rest, &line, false))
        add_line(print, line);
    buffer_free(&text);
}

/* From 0 to 1 by the lines that they share, and 1 more for the same heading. */
static double resemblance(const Fingerprint *a, const Fingerprint *b)
{
    int shared = 0;
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            shared += a->lines[i] == b->lines[j];
    return 2.0 * shared / max_int(a->count + b->count, 1) +
           (a->heading && a->heading == b->heading);
}

/* A lesson's solution is often the next one's starter, so the solution counts for more. */
static int lesson_resembled(const Syllabus *syllabus, const EmbeddedFile *code)
{
    Fingerprint answer, model;
    take_fingerprint(&answer, code);
    int best = syllabus->lesson_count == 1 ? 0 : -1;
    double most = 0.45;
    for (int i = 0; i < syllabus->lesson_count; i++) {
        const EmbeddedFile *solution = syllabus_file(syllabus, i, "solution/main.lua");
        take_fingerprint(&model, solution ? solution : syllabus_file(syllabus, i, "main.lua"));
        double score = resemblance(&answer, &model);
        best = score > most ? i : best;
        most = score > most ? score : most;
    }
    return best;
}

/* Finding */

typedef struct {
    bool has_main, is_authors;
} FolderFacts;

static FolderFacts look_beside(const FileSet *files, const EmbeddedFile *file, size_t folder)
{
    FolderFacts facts = {0};
    for (const EmbeddedFile *other = first_beside(files, file, folder);
         other->path && strncmp(other->path, file->path, folder + 1) == 0; other++) {
        const char *name = other->path + folder + 1;
        facts.has_main |= !strchr(name, '/') && is_main(name);
        facts.is_authors |= strcmp(name, LESSON_FILE) == 0;
    }
    return facts;
}

/* Code beside or below a main.lua is a module, and an author's lesson is nobody's answer. */
static bool is_answer(const FileSet *files, const EmbeddedFile *file)
{
    const char *name = path_name(file->path);
    if (!is_code(name))
        return false;
    size_t folder = parent_size(file->path, strlen(file->path));
    for (int level = 0; level < 3 && folder > 0; level++) {
        FolderFacts facts = look_beside(files, file, folder);
        if (facts.is_authors || (facts.has_main && !is_main(name)))
            return false;
        folder = parent_size(file->path, folder);
    }
    return true;
}

/* A lesson's own name makes the folder above the pupil's. With more in the name, such as
 * "ada 03-sprites", or none of it, the folder or the file stands for a pupil. */
static Answer identify(const Syllabus *syllabus, const EmbeddedFile *file, int otherwise)
{
    const char *path = file->path, *name = path_name(path);
    size_t end = strlen(path), folder = parent_size(path, end), above = parent_size(path, folder);
    size_t start = above + (above > 0);
    Span stem = {name,
                 strlen(name) - strlen(path_ends_with(name, ".lua.txt") ? ".lua.txt" : ".lua")};
    Span folder_name = {path + start, folder - start};
    int by_file = lesson_named(syllabus, stem), by_folder = lesson_named(syllabus, folder_name);
    if (by_file >= 0)
        return (Answer){file, by_file,
                        stem.size == strlen(syllabus->lessons[by_file].name) ? folder : end};
    if (by_folder < 0 && is_main(name) && lesson_numbered(syllabus, folder_name) >= 0)
        return (Answer){file, lesson_numbered(syllabus, folder_name), above};
    if (by_folder >= 0) {
        bool is_exact = folder_name.size == strlen(syllabus->lessons[by_folder].name);
        return (Answer){file, by_folder, !is_exact ? folder : is_main(name) ? above : end};
    }
    return (Answer){file, otherwise >= 0 ? otherwise : lesson_resembled(syllabus, file),
                    is_main(name) ? folder : end};
}

/* A renamed lesson among others that kept their names belongs to the same pupil. */
static void join_neighbours(Answer *answers, size_t count, Answer *answer)
{
    const char *path = answer->code->path;
    size_t above = parent_size(path, answer->owner);
    if (answer->owner < parent_size(path, strlen(path)))
        return;
    for (size_t i = 0; i < count; i++) {
        const char *other = answers[i].code->path;
        if (answers[i].owner == above && strncmp(other, path, above + 1) == 0 &&
            above < parent_size(other, strlen(other))) {
            answer->owner = above;
            return;
        }
    }
}

void answers_find(const Syllabus *syllabus, const FileSet *files, int lesson, Buffer *answers)
{
    for (const EmbeddedFile *file = file_set_table(files); file->path; file++) {
        Answer answer = is_answer(files, file) ? identify(syllabus, file, lesson) : (Answer){0};
        if (answer.code)
            buffer_append(answers, &answer, sizeof answer);
    }
    Answer *found = (Answer *)(void *)answers->data;
    size_t count = answers->size / sizeof *found;
    for (size_t i = 0; i < count; i++)
        join_neighbours(found, count, &found[i]);
}

void answers_cart(const FileSet *files, const Answer *answer, FileSet *cart)
{
    const EmbeddedFile *code = answer->code;
    size_t folder = parent_size(code->path, strlen(code->path));
    bool is_alone = !is_main(path_name(code->path));
    file_set_add(cart, "", "main.lua", file_content(code));
    for (const EmbeddedFile *file = first_beside(files, code, folder);
         file->path && strncmp(file->path, code->path, folder + 1) == 0; file++) {
        const char *name = file->path + folder + 1;
        if (!is_main(name) && !(is_alone && (strchr(name, '/') || is_code(name))))
            file_set_add(cart, "", name, file_content(file));
    }
}
