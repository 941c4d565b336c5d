#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cart/code_text.h"
#include "cart/host_file.h"
#include "cart/p8_text.h"

enum { INCLUDE_DEPTH = 100, INCLUDE_COUNT = 1000, INCLUDE_BYTES = 16 << 20, ALL_TABS = -1 };

typedef struct {
    Source *code;
    const KabeHost *host;
    Dialect dialect;
    const char *cart_path;
    KabeMessage *error;
    int count;
    size_t bytes;
} IncludeJob;

/* A file whose lines are being appended. */
typedef struct OpenFile {
    const struct OpenFile *includer;
    char name[PATH_SIZE]; /* from the cart's folder */
    char path[PATH_SIZE];
    int tab, line, depth;
} OpenFile;

static bool append_lines(IncludeJob *job, OpenFile *file, Span text);

/* Whether the line is a directive. `#include` alone, or before an operator, is a length. */
static bool find_directive(Span line, Span *name)
{
    line = span_trim(line);
    if (!span_starts(line, "#include") || !span_space(span_after(line, 8)))
        return false;
    *name = span_after(line, 8);
    for (size_t i = 0; i < name->size; i++)
        if (span_starts(span_after(*name, i), " --") || span_starts(span_after(*name, i), " //"))
            name->size = i;
    *name = span_trim(*name);
    if (!name->size || strchr("+-*%^=<>&|,;)]}", name->at[0]))
        return false;
    if (name->size > 2 && name->at[0] == '"' && name->at[name->size - 1] == '"')
        *name = (Span){name->at + 1, name->size - 2};
    return true;
}

static int take_tab(Span *name)
{
    size_t digits = name->size > 3 && name->at[name->size - 3] == ':' ? 2 : 1;
    if (name->size < digits + 2 || name->at[name->size - digits - 1] != ':')
        return ALL_TABS;
    int last = hex_value(name->at[name->size - 1]);
    int tens = digits == 2 ? hex_value(name->at[name->size - 2]) : 0;
    if (last < 0 || tens < 0)
        return ALL_TABS;
    name->size -= digits + 1;
    return tens * 10 + last;
}

/* Narrows `text` to the file's tab, and moves the file's line to its start. */
static bool select_tab(OpenFile *file, Span *text)
{
    if (file->tab == ALL_TABS)
        return true;
    int tab = 0;
    Span rest = *text;
    for (Span line; span_take_line(&rest, &line, false);) {
        file->line += tab < file->tab;
        if (!span_is(span_trim(line), "-->8"))
            continue;
        if (tab++ == file->tab) {
            text->size = (size_t)(line.at - text->at);
            return true;
        }
        *text = rest;
    }
    return tab == file->tab;
}

static KabeRead read_relative(IncludeJob *job, OpenFile *file, const char *neighbour,
                              const char *name, KabeFile *content)
{
    char joined[PATH_SIZE];
    if (path_beside(joined, neighbour, name) && path_tidy(file->name, joined) &&
        path_beside(file->path, job->cart_path, file->name))
        return file->path[0] ? host_read(job->host, KABE_FILE_INCLUDE, file->path, content)
                             : KABE_READ_FOLDER; /* An empty name means the current folder. */
    snprintf(content->why, sizeof content->why, "the path is too long");
    return KABE_READ_FAILED;
}

static bool is_cycle(const OpenFile *file)
{
    for (const OpenFile *outer = file->includer; outer; outer = outer->includer)
        if (outer->tab == file->tab && strcmp(outer->name, file->name) == 0)
            return true;
    return false;
}

/* Reads the file. Returns NULL, or why it cannot be included. */
static const char *open_include(IncludeJob *job, OpenFile *file, const char *name,
                                KabeFile *content)
{
    KabeRead result = read_relative(job, file, file->includer->name, name, content);
    if (result == KABE_READ_MISSING && strchr(file->includer->name, '/'))
        result = read_relative(job, file, "", name, content);
    if (result == KABE_READ_MISSING)
        return "there is no such file";
    if (result != KABE_READ_OK)
        return result == KABE_READ_FOLDER ? "it is a folder" : content->why;
    if (is_cycle(file))
        return "it is already being included, so this would be a cycle";
    if (file->depth > INCLUDE_DEPTH)
        return "includes are nested more than 100 levels deep";
    if (content->size > TEXT_FILE_LIMIT)
        return "it is over the limit of 4 MiB for a source file";
    job->bytes += content->size;
    if (++job->count > INCLUDE_COUNT || job->bytes > INCLUDE_BYTES)
        return "the limit for a cart is 1000 includes and 16 MiB in all";
    return NULL;
}

/* Narrows the file's text to the code wanted. Returns NULL, or why it cannot be included. */
static const char *find_code(OpenFile *file, Span *text)
{
    if (p8_recognise(*text))
        *text = p8_code(*text, &file->line);
    else if (text_is_binary(*text))
        return "it is not a text file";
    return select_tab(file, text) ? NULL : "it has no such tab (the first is 0)";
}

static bool include(IncludeJob *job, const OpenFile *includer, Span written)
{
    Span bare = written;
    OpenFile file = {includer, .tab = take_tab(&bare), .line = 1, .depth = includer->depth + 1};
    char name[PATH_SIZE + 1];
    snprintf(name, sizeof name, "%.*s", (int)bare.size, bare.at);

    KabeFile content = {0};
    Buffer text = {0};
    const char *why = open_include(job, &file, name, &content);
    bool done = !why && text_read(span_of_file(&content), file.path, &text, job->error);
    free(content.bytes);
    Span code = span_of(&text);
    if (done)
        why = find_code(&file, &code);
    if (why)
        done = message_fail(job->error, includer->path, includer->line, "cannot include %.*s: %s",
                            min_int((int)written.size, 200), written.at, why);
    done = done && append_lines(job, &file, code);
    buffer_free(&text);
    return done;
}

static bool append_lines(IncludeJob *job, OpenFile *file, Span text)
{
    CodeScanner scanner = {0};
    source_mark(job->code, file->path, file->line);
    for (Span line, name; span_take_line(&text, &line, false); file->line++) {
        if (scanner.within != IN_CODE || !find_directive(line, &name)) {
            code_scan_line(&scanner, line, job->dialect, &job->code->text);
        } else if (include(job, file, name)) {
            source_mark(job->code, file->path, file->line + 1);
        } else {
            return false;
        }
    }
    return true;
}

bool code_append(Source *code, const KabeHost *host, Dialect dialect, const char *path, int line,
                 Span text, KabeMessage *error)
{
    IncludeJob job = {code, host, dialect, path, .error = error};
    OpenFile file = {.tab = ALL_TABS, .line = line};
    snprintf(file.name, sizeof file.name, "%s", path_name(path));
    snprintf(file.path, sizeof file.path, "%s", path);
    if (!append_lines(&job, &file, text))
        return false;
    bool failed = code->text.failed || code->origins.failed;
    return !failed || message_fail(error, path, 0, "not enough memory to read this cart");
}
