#include "base/source.h"

#include <stdio.h>
#include <string.h>

/* In `origins`, each of these is followed by a file name and its zero byte. */
typedef struct {
    size_t offset;
    int line;
    int name_size;
} Origin;

enum { EXCERPT_BEFORE = 70, EXCERPT_CHARACTERS = 110 };

void source_mark(Source *source, const char *file, int line)
{
    Origin origin = {source->text.size, line, (int)strlen(file) + 1};
    buffer_append(&source->origins, &origin, sizeof origin);
    buffer_append(&source->origins, file, (size_t)origin.name_size);
}

Place source_walk_to(const Source *source, SourceWalk *walk, size_t offset)
{
    if (!walk->place.file)
        walk->place = (Place){"", 1};
    while (!source->origins.failed && walk->origin < source->origins.size) {
        Origin origin;
        const char *at = source->origins.data + walk->origin;
        memcpy(&origin, at, sizeof origin);
        if (origin.offset > offset)
            break;
        walk->place = (Place){at + sizeof origin, origin.line};
        walk->offset = origin.offset;
        walk->origin += sizeof origin + (size_t)origin.name_size;
    }
    size_t end = offset < source->text.size ? offset : source->text.size;
    while (walk->offset < end) {
        const char *text = source->text.data;
        const char *found = memchr(text + walk->offset, '\n', end - walk->offset);
        walk->place.line += found != NULL;
        walk->offset = found ? (size_t)(found - text) + 1 : end;
    }
    return walk->place;
}

Place source_place(const Source *source, size_t offset)
{
    return source_walk_to(source, &(SourceWalk){0}, offset);
}

size_t source_line_offset(const Source *source, int line)
{
    size_t offset = 0;
    for (; line > 1 && offset < source->text.size; offset++)
        line -= source->text.data[offset] == '\n';
    return offset;
}

static bool starts_character(char byte)
{
    return (byte & 0xc0) != 0x80;
}

/* The start of the line without its indentation, or a little before `offset` on a long line. */
static size_t excerpt_start(const char *text, size_t offset)
{
    size_t start = offset;
    for (int kept = 0; start > 0 && text[start - 1] != '\n' && kept < EXCERPT_BEFORE;)
        kept += starts_character(text[--start]);
    return start + strspn(text + start, " \t");
}

void source_point(const Source *source, size_t offset, size_t size, KabeMessage *message)
{
    const char *text = buffer_text(&source->text);
    if (offset > source->text.size)
        offset = source->text.size;
    Place place = source_place(source, offset);
    snprintf(message->file, sizeof message->file, "%s", place.file);
    message->line = place.line;
    message->column = message->width = 0;

    size_t copied = 0;
    int characters = 0;
    for (size_t at = excerpt_start(text, offset); copied + 1 < sizeof message->excerpt; at++) {
        if (starts_character(text[at]) && ++characters > EXCERPT_CHARACTERS)
            break;
        if (starts_character(text[at]) && at >= offset && at - offset < size && !message->width++)
            message->column = characters;
        if (text[at] == '\n' || text[at] == '\0')
            break;
        message->excerpt[copied++] = (unsigned char)text[at] < ' ' ? ' ' : text[at];
    }
    message->excerpt[copied] = '\0';
}

bool source_copy(Source *to, const Source *from)
{
    *to = (Source){0};
    buffer_append(&to->text, from->text.data, from->text.size);
    buffer_append(&to->origins, from->origins.data, from->origins.size);
    return !to->text.failed && !to->origins.failed;
}

void source_free(Source *source)
{
    buffer_free(&source->text);
    buffer_free(&source->origins);
}
