#include "course/lesson.h"

#include <string.h>

#include "base/message.h"
#include "base/plain_text.h"

typedef struct {
    Lesson *lesson;
    Buffer *section;  /* the text that is being read */
    Buffer paragraph; /* its lines so far */
    bool in_fence, in_code;
} LessonReader;

static void start_block(Buffer *section)
{
    if (section->size > 0)
        buffer_puts(section, "\n\n");
}

static void end_paragraph(LessonReader *reader)
{
    if (reader->paragraph.size > 0) {
        start_block(reader->section);
        buffer_puts(reader->section, buffer_text(&reader->paragraph));
    }
    buffer_truncate(&reader->paragraph, 0);
}

static void add_code(LessonReader *reader, Span line)
{
    end_paragraph(reader);
    if (reader->in_code)
        buffer_put(reader->section, '\n');
    else
        start_block(reader->section);
    reader->in_code = true;
    buffer_puts(reader->section, "  ");
    for (size_t i = 0; i < line.size; i++)
        buffer_append(reader->section, line.at[i] == '\t' ? "  " : line.at + i,
                      line.at[i] == '\t' ? 2 : 1);
}

/* If the line starts with the label, the rest of it becomes the field. */
static bool take_field(Span line, const char *label, Buffer *field)
{
    if (!span_starts(line, label) || field->size > 0)
        return false;
    line = span_trim(span_after(line, strlen(label)));
    buffer_append(field, line.at, line.size);
    return true;
}

/* Returns NULL, or what is wrong with the heading. */
static const char *start_section(LessonReader *reader, Span heading)
{
    Lesson *lesson = reader->lesson;
    if (span_is(heading, "task"))
        reader->section = &lesson->task;
    else if (span_is(heading, "afterwards"))
        reader->section = &lesson->after;
    else if (!span_starts(heading, "hint") && !span_is(heading, "answer"))
        return "the headings are Task, Hint, Answer and Afterwards";
    else if (lesson->hint_count == MOST_HINTS)
        return "a lesson has at most four hints, counting the answer";
    else
        reader->section = &lesson->hints[lesson->hint_count++];
    return NULL;
}

static const char *read_line(LessonReader *reader, Span line)
{
    Lesson *lesson = reader->lesson;
    Span words = span_trim(line);
    bool is_indented = words.size > 0 && reader->paragraph.size == 0 &&
                       (span_starts(line, "    ") || span_starts(line, "\t"));
    if (span_starts(words, "```")) {
        reader->in_fence = !reader->in_fence;
        return NULL;
    }
    if (reader->in_fence || is_indented) {
        add_code(reader, reader->in_fence ? line : span_after(line, line.at[0] == '\t' ? 1 : 4));
        return NULL;
    }
    reader->in_code = false;
    if (words.size == 0 || span_starts(words, "## ")) {
        end_paragraph(reader);
        return words.size == 0 ? NULL : start_section(reader, span_trim(span_after(words, 3)));
    }
    bool at_top = lesson->idea.size == 0 && reader->paragraph.size == 0;
    if (at_top && (take_field(words, "# ", &lesson->title) ||
                   take_field(words, "chapter:", &lesson->opens_chapter) ||
                   take_field(words, "export:", &lesson->exports)))
        return NULL;
    if (reader->paragraph.size > 0)
        buffer_put(&reader->paragraph, ' ');
    buffer_append(&reader->paragraph, words.at, words.size);
    return NULL;
}

bool lesson_parse(Lesson *lesson, const char *path, Span file, KabeMessage *error)
{
    LessonReader reader = {.lesson = lesson, .section = &lesson->idea};
    Buffer text = {0};
    bool good = text_read(file, path, &text, error);
    Span rest = span_of(&text), line;
    for (int number = 1; good && span_take_line(&rest, &line, false); number++) {
        const char *wrong = read_line(&reader, line);
        good = !wrong || message_fail(error, path, number, "%s", wrong);
    }
    end_paragraph(&reader);
    buffer_free(&reader.paragraph);
    buffer_free(&text);
    if (good && lesson->title.size == 0)
        return message_fail(error, path, 1, "a lesson starts with its title, such as \"# Draw\"");
    if (good && reader.in_fence)
        return message_fail(error, path, 0, "a ``` opens some code, and none closes it");
    if (good && lesson->task.size == 0)
        return message_fail(error, path, 0, "there is no task: write one under \"## Task\"");
    return good;
}

void lesson_free(Lesson *lesson)
{
    buffer_free(&lesson->title);
    buffer_free(&lesson->opens_chapter);
    buffer_free(&lesson->idea);
    buffer_free(&lesson->task);
    buffer_free(&lesson->after);
    buffer_free(&lesson->exports);
    for (int i = 0; i < MOST_HINTS; i++)
        buffer_free(&lesson->hints[i]);
}
