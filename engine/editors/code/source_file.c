#include "editors/code/source_file.h"

#include <stdio.h>
#include <string.h>

#include "base/message.h"
#include "cart/p8_text.h"
#include "platform/platform.h"

/* A file taken apart. Start from {0}. */
typedef struct {
    Buffer bytes;
    Buffer text; /* in UTF-8, and with LF for a lone CR */
    bool has_lone_cr;
    Span code; /* within the text */
} Parts;

static void parts_free(Parts *parts)
{
    buffer_free(&parts->bytes);
    buffer_free(&parts->text);
}

static void change_bytes(Buffer *text, char from, char to)
{
    /* The LF that an editor may have added at the very end is left alone. */
    for (size_t i = 0; i < text->size; i++)
        if (text->data[i] == from && (from == '\r' || i + 1 < text->size))
            text->data[i] = to;
}

/* The newline before the next section is no part of the code, so that it cannot be erased. */
static Span code_within(Span text)
{
    int line;
    Span code = p8_recognise(text) ? p8_code(text, &line) : text_body(text);
    bool is_followed = code.at + code.size < text.at + text.size && code.at > text.at;
    for (const char *end = "\n\r"; is_followed && *end; end++)
        code.size -= code.size && code.at[code.size - 1] == *end;
    return code;
}

static bool read_parts(const char *path, Parts *parts, KabeMessage *error)
{
    const char *why =
        platform_kind(path) == ENTRY_MISSING ? NULL : platform_read(path, &parts->bytes);
    if (why)
        return message_fail(error, path, 0, "cannot read this file: %s", why);
    if (parts->bytes.size > TEXT_FILE_LIMIT)
        return message_fail(error, path, 0, "this file has %zu bytes, and the limit is 4 MiB",
                            parts->bytes.size);
    text_decode(span_of(&parts->bytes), &parts->text);
    parts->has_lone_cr = text_has_lone_cr(span_of(&parts->text));
    if (parts->has_lone_cr)
        change_bytes(&parts->text, '\r', '\n');
    parts->code = code_within(span_of(&parts->text));
    if (parts->text.failed)
        return message_fail(error, path, 0, "not enough memory to read this file");
    return !text_is_binary(parts->code) || p8_recognise(span_of(&parts->text)) ||
           message_fail(error, path, 0, "this is not a text file");
}

static bool same_bytes(Span a, Span b)
{
    return a.size == b.size && memcmp(a.at, b.at, a.size) == 0;
}

static void note_disk(SourceFile *file, const Parts *parts)
{
    buffer_truncate(&file->disk, 0);
    buffer_append(&file->disk, parts->code.at, parts->code.size);
    file->text.newline = text_newline(span_of(&parts->text));
    file->first_line = 1;
    for (const char *at = buffer_text(&parts->text); at < parts->code.at; at++)
        file->first_line += *at == '\n';
}

bool source_file_open(SourceFile *file, const char *path, CodeLanguage language, KabeMessage *error)
{
    *file = (SourceFile){.stamp = platform_stamp(path)};
    snprintf(file->path, sizeof file->path, "%s", path);
    Parts parts = {0};
    bool done = read_parts(path, &parts, error) &&
                (text_buffer_open(&file->text, parts.code, language) ||
                 message_fail(error, path, 0, "not enough memory to read this file"));
    if (done)
        note_disk(file, &parts);
    parts_free(&parts);
    return done;
}

void source_file_close(SourceFile *file)
{
    text_buffer_free(&file->text);
    buffer_free(&file->disk);
}

bool source_file_is_unsaved(const SourceFile *file)
{
    return !same_bytes(span_of(&file->text.bytes), span_of(&file->disk));
}

bool source_file_merge(SourceFile *file, KabeMessage *error)
{
    file->stamp = platform_stamp(file->path);
    /* Some editors remove a file on their way to saving it. */
    if (!file->stamp)
        return true;
    Parts parts = {0};
    bool done = read_parts(file->path, &parts, error);
    bool changed = done && !same_bytes(parts.code, span_of(&file->disk));
    if (changed && !source_file_is_unsaved(file))
        text_buffer_become(&file->text, parts.code);
    if (done)
        note_disk(file, &parts);
    file->disputed = (file->disputed || changed) && source_file_is_unsaved(file);
    parts_free(&parts);
    return done;
}

void source_file_settle(SourceFile *file, bool keep_mine)
{
    if (!keep_mine)
        text_buffer_become(&file->text, span_of(&file->disk));
    file->disputed = false;
}

/* Returns where the code starts in `out`. */
static size_t join_parts(const SourceFile *file, const Parts *parts, Buffer *out)
{
    Span all = span_of(&parts->text), code = span_of(&file->text.bytes);
    Span before = {all.at, (size_t)(parts->code.at - all.at)};
    Span after = span_after(all, before.size + parts->code.size);
    buffer_append(out, before.at, before.size);
    if (code.size && before.size && before.at[before.size - 1] != '\n')
        buffer_puts(out, file->text.newline);
    size_t start = out->size;
    buffer_append(out, code.at, code.size);
    if (code.size && before.size && after.size && !strchr("\r\n", *after.at))
        buffer_puts(out, file->text.newline);
    buffer_append(out, after.at, after.size);
    return start;
}

/* A line of code can look like the heading of a section, or like a Markdown fence. */
static bool reads_back(const SourceFile *file, Span joined, size_t start, KabeMessage *error)
{
    Span code = code_within(joined);
    if (code.at == joined.at + start && code.size >= file->text.bytes.size)
        return true;
    int kept = code.at == joined.at + start ? (int)code.size + 2 : 0;
    return message_fail(error, file->path,
                        file->first_line + text_buffer_line_at(&file->text, kept),
                        "the code has a line that would be read as the start of another part of "
                        "the file, such as __gfx__ or ```");
}

bool source_file_compose(const SourceFile *file, Buffer *out, KabeMessage *error)
{
    Parts parts = {0};
    Buffer joined = {0};
    bool done = read_parts(file->path, &parts, error);
    if (done && file->first_line > 1 && !parts.bytes.size)
        done = message_fail(
            error, file->path, 0,
            "this file is missing or empty now, and its code alone is not the whole cart");
    if (done) {
        size_t start = join_parts(file, &parts, &joined);
        done = joined.failed || reads_back(file, span_of(&joined), start, error);
    }
    if (parts.has_lone_cr) {
        bool ended_in_cr = parts.bytes.data[parts.bytes.size - 1] != '\n';
        change_bytes(&joined, '\n', '\r');
        if (ended_in_cr && joined.size && joined.data[joined.size - 1] == '\n')
            joined.data[joined.size - 1] = '\r';
    }
    done = done && text_replace(span_of(&parts.bytes), span_of(&joined), file->path, out, error);
    if (done && (joined.failed || out->failed))
        done = message_fail(error, file->path, 0, "not enough memory to write this file");
    if (done && out->size > TEXT_FILE_LIMIT)
        done = message_fail(error, file->path, 0, "this file would be over the limit of 4 MiB");
    buffer_free(&joined);
    parts_free(&parts);
    return done;
}

bool source_file_save(SourceFile *file, KabeMessage *error)
{
    if (!source_file_is_unsaved(file))
        return true;
    Buffer bytes = {0};
    bool done = source_file_compose(file, &bytes, error);
    const char *why = done ? platform_write(file->path, buffer_text(&bytes), bytes.size) : NULL;
    buffer_free(&bytes);
    if (why)
        return message_fail(error, file->path, 0, "cannot write this file: %s", why);
    return done && source_file_merge(file, error);
}
