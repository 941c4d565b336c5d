/* A class's marks as a table for a terminal, and as CSV. */
#include <string.h>

#include "course/marking.h"
#include "ui/terminal.h"
#include "ui/words.h"

/* Appends the text with every control character made visible or a space. */
static void put_on_one_line(Buffer *out, const char *text)
{
    size_t start = out->size;
    terminal_clean(out, text, strlen(text));
    for (size_t i = start; i < out->size; i++)
        if (out->data[i] == '\n' || out->data[i] == '\t')
            out->data[i] = ' ';
}

/* The table */

/* Two pupils of one name are told apart by their files. */
static void put_label(Buffer *out, const PupilMarks *rows, int count, const PupilMarks *row)
{
    const char *name = buffer_text(&row->name), *source = buffer_text(&row->source);
    put_on_one_line(out, name);
    for (int i = 0; i < count && strcmp(name, source) != 0; i++) {
        if (&rows[i] != row && strcmp(buffer_text(&rows[i].name), name) == 0) {
            buffer_puts(out, " (");
            put_on_one_line(out, source);
            buffer_put(out, ')');
            return;
        }
    }
}

static int label_width(const PupilMarks *rows, int count, const PupilMarks *row)
{
    Buffer label = {0};
    put_label(&label, rows, count, row);
    int width = terminal_width(buffer_text(&label));
    buffer_free(&label);
    return width;
}

static void put_problems(const Syllabus *syllabus, const PupilMarks *rows, int count, Buffer *out)
{
    const char *gap = "\n";
    for (const PupilMarks *row = rows; row < rows + count; row++) {
        if (row->stuck_at < 0)
            continue;
        buffer_puts(out, gap);
        put_label(out, rows, count, row);
        buffer_printf(out, ", %s: ", syllabus->lessons[row->stuck_at].name);
        put_on_one_line(out, words_for(buffer_text(&row->problem)));
        buffer_put(out, '\n');
        gap = "";
    }
}

void marking_table(const Marking *marking, Buffer *out)
{
    static const char *const marks[] = {[VERDICT_PENDING] = "?",
                                        [VERDICT_PASSED] = "ok",
                                        [VERDICT_NOT_YET] = "-",
                                        [VERDICT_BROKEN] = "err"};
    const Syllabus *syllabus = marking_syllabus(marking);
    const char *heading = words_for("Folder");
    int count, width = terminal_width(heading);
    const PupilMarks *rows = marking_rows(marking, &count);
    for (int i = 0; i < count; i++)
        width = max_int(width, label_width(rows, count, &rows[i]));
    buffer_printf(out, "%s%*s", heading, width - terminal_width(heading), "");
    for (int lesson = 0; lesson < syllabus->lesson_count; lesson++)
        buffer_printf(out, " %3s", syllabus->lessons[lesson].number);
    buffer_puts(out, words_for("  Passed\n"));
    for (int i = 0; i < count; i++) {
        put_label(out, rows, count, &rows[i]);
        buffer_printf(out, "%*s", width - label_width(rows, count, &rows[i]), "");
        for (int lesson = 0; lesson < syllabus->lesson_count; lesson++)
            buffer_printf(out, " %3s", marks[rows[i].verdicts[lesson]]);
        buffer_printf(out, "  %3d/%d\n", rows[i].passed, syllabus->lesson_count);
    }
    buffer_puts(out, words_for("\nok passes   - not yet   err does not run   ? is missing\n"));
    if (count > 0)
        put_problems(syllabus, rows, count, out);
}

/* CSV */

/* Japanese spreadsheets also take the full-width signs. */
static bool starts_formula(Span text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text = span_trim(text);
    while (span_starts(text, "\""))
        text = span_trim(span_after(text, 1));
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (span_starts(text, signs[i]))
            return true;
    return false;
}

/* An apostrophe keeps text from being a formula. Where spreadsheets split at semicolons, a cell may
 * also start after one. */
static void put_cell(Buffer *out, const char *text, const char *ending)
{
    Buffer clean = {0};
    put_on_one_line(&clean, text);
    buffer_put(out, '"');
    for (size_t i = 0; i < clean.size; i++) {
        if ((i == 0 || clean.data[i - 1] == ';') && starts_formula(span_after(span_of(&clean), i)))
            buffer_put(out, '\'');
        buffer_append(out, clean.data[i] == '"' ? "\"\"" : clean.data + i,
                      clean.data[i] == '"' ? 2 : 1);
    }
    buffer_printf(out, "\"%s", ending);
    buffer_free(&clean);
}

void marking_csv(const Marking *marking, Buffer *out)
{
    static const char *const marks[] = {[VERDICT_PENDING] = "missing",
                                        [VERDICT_PASSED] = "ok",
                                        [VERDICT_NOT_YET] = "not yet",
                                        [VERDICT_BROKEN] = "err"};
    const Syllabus *syllabus = marking_syllabus(marking);
    int count;
    const PupilMarks *rows = marking_rows(marking, &count);
    buffer_puts(out, "\xef\xbb\xbfPupil,");
    for (int lesson = 0; lesson < syllabus->lesson_count; lesson++)
        put_cell(out, syllabus->lessons[lesson].name, ",");
    buffer_puts(out, "Passed,File,Stuck at,Problem\n");
    for (int i = 0; i < count; i++) {
        const PupilMarks *row = &rows[i];
        bool is_stuck = row->stuck_at >= 0;
        put_cell(out, buffer_text(&row->name), ",");
        for (int lesson = 0; lesson < syllabus->lesson_count; lesson++)
            buffer_printf(out, "%s,", marks[row->verdicts[lesson]]);
        buffer_printf(out, "%d,", row->passed);
        put_cell(out, buffer_text(&row->source), ",");
        put_cell(out, is_stuck ? syllabus->lessons[row->stuck_at].name : "", ",");
        put_cell(out, is_stuck ? words_for(buffer_text(&row->problem)) : "", "\n");
    }
}
