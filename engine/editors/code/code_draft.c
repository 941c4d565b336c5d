#include "editors/code/code_draft.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

#define SIGNATURE "kabe code draft "
#define HEADER SIGNATURE "1\n"
#define ENDING "end\n"

typedef struct {
    uint32_t check;
    Span name, text;
} DraftRecord;

static uint32_t check_disk(const SourceFile *file)
{
    return hash_fnv32(buffer_text(&file->disk), file->disk.size);
}

void code_draft_write(const Sources *sources, Buffer *out)
{
    buffer_puts(out, HEADER);
    for (int i = 0; i < sources->count; i++) {
        const SourceFile *file = sources->files[i];
        if (!source_file_is_unsaved(file))
            continue;
        buffer_printf(out, "%08x %08x %s\n", file->disputed ? 0 : (unsigned)check_disk(file),
                      (unsigned)file->text.bytes.size, sources_name(sources, i));
        buffer_append(out, buffer_text(&file->text.bytes), file->text.bytes.size);
        buffer_put(out, '\n');
    }
    buffer_puts(out, ENDING);
}

static bool take_number(Span *line, uint32_t *number)
{
    enum { DIGITS = 8 };
    *number = 0;
    for (size_t i = 0; i < DIGITS; i++) {
        if (line->size <= DIGITS || hex_value(line->at[i]) < 0)
            return false;
        *number = *number << 4 | (uint32_t)hex_value(line->at[i]);
    }
    *line = span_after(*line, DIGITS + 1);
    return true;
}

/* Leaves `rest` as it is unless a whole record starts it. */
static bool take_record(Span *rest, DraftRecord *record)
{
    Span after = *rest;
    uint32_t size;
    if (!span_take_line(&after, &record->name, false) ||
        !take_number(&record->name, &record->check) || !take_number(&record->name, &size) ||
        size >= after.size || record->name.size >= PATH_SIZE)
        return false;
    record->text = (Span){after.at, size};
    *rest = span_after(after, (size_t)size + 1);
    return true;
}

static SourceFile *file_of(Sources *sources, const DraftRecord *record)
{
    char name[PATH_SIZE], path[PATH_SIZE];
    KabeMessage ignored;
    snprintf(name, sizeof name, "%.*s", (int)record->name.size, record->name.at);
    int index = path_beside(path, sources->files[0]->path, name)
                    ? sources_add(sources, path, true, &ignored)
                    : -1;
    return index < 0 ? NULL : sources->files[index];
}

const char *code_draft_check(Sources *sources, Span draft, bool *differs)
{
    *differs = false;
    if (!span_starts(draft, HEADER))
        return span_starts(draft, SIGNATURE) ? "a later version of Kabe wrote it"
                                             : "it is not a draft";
    Span rest = span_after(draft, strlen(HEADER));
    for (DraftRecord record; take_record(&rest, &record);) {
        const SourceFile *file = file_of(sources, &record);
        if (!file)
            return "one of its files cannot be opened";
        *differs |= record.text.size != file->disk.size ||
                    memcmp(record.text.at, buffer_text(&file->disk), file->disk.size) != 0;
    }
    return span_is(rest, ENDING) ? NULL : "it is damaged";
}

void code_draft_restore(Sources *sources, Span draft)
{
    Span rest = span_after(draft, strlen(HEADER));
    for (DraftRecord record; take_record(&rest, &record);) {
        SourceFile *file = file_of(sources, &record);
        if (file && text_buffer_become(&file->text, record.text))
            file->disputed = record.check != check_disk(file);
    }
}
