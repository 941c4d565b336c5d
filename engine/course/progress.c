#include "course/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/plain_text.h"

/* If the line starts with the word and a space, takes those off. */
static bool take_word(Span *line, const char *word)
{
    Span rest = span_after(*line, strlen(word));
    if (!span_starts(*line, word) || span_space(rest) == 0)
        return false;
    *line = span_trim(rest);
    return true;
}

static bool read_line(Progress *progress, Span line, const char *name, int number,
                      KabeMessage *error)
{
    char value[128];
    bool is_heading = take_word(&line, "kabe");
    if (!take_word(&line, is_heading ? "course" : "passed")) {
        message_fail(error, name, number, "this line is not part of a record of lessons");
        message_set_fix(error, "Write it like \"passed 01-draw\", or delete it.");
        return false;
    }
    snprintf(value, sizeof value, "%.*s", (int)line.size, line.at);
    long version = strtol(value, NULL, 10);
    if (!is_heading)
        progress_add(progress, value);
    else if (version < 1)
        return message_fail(error, name, number, "the version should be a number from 1 up");
    else if (version > PROGRESS_VERSION)
        return message_fail(error, name, number, "this is of version %ld, from a newer Kabe",
                            version);
    return true;
}

bool progress_parse(Progress *progress, const char *name, const void *bytes, size_t size,
                    KabeMessage *error)
{
    Buffer text = {0};
    bool good = text_read((Span){bytes, size}, name, &text, error);
    Span rest = span_of(&text), line;
    for (int number = 1; good && span_take_line(&rest, &line, false); number++) {
        line = span_trim(line);
        if (line.size > 0 && line.at[0] != '#')
            good = read_line(progress, line, name, number, error);
    }
    buffer_free(&text);
    return good;
}

void progress_format(const Progress *progress, Buffer *out)
{
    const Buffer *passed = &progress->passed;
    buffer_printf(out, "kabe course %d\n", PROGRESS_VERSION);
    for (size_t at = 0; at < passed->size; at += strlen(passed->data + at) + 1)
        buffer_printf(out, "passed %s\n", passed->data + at);
}

bool progress_has(const Progress *progress, const char *lesson)
{
    const Buffer *passed = &progress->passed;
    for (size_t at = 0; at < passed->size; at += strlen(passed->data + at) + 1)
        if (span_is((Span){lesson, strlen(lesson)}, passed->data + at))
            return true;
    return false;
}

void progress_add(Progress *progress, const char *lesson)
{
    if (progress_has(progress, lesson))
        return;
    for (const char *c = lesson; *c; c++)
        buffer_put(&progress->passed, *c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    buffer_put(&progress->passed, '\0');
}

void progress_free(Progress *progress)
{
    buffer_free(&progress->passed);
}
