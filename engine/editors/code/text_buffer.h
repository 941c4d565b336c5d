/* Text while it is edited: its lines, its selection and its history. Places are byte offsets.
 *
 * It holds the file's own bytes, with any CR before an LF and any byte that is not UTF-8, so what
 * the author does not touch cannot change. */
#ifndef KABE_TEXT_BUFFER_H
#define KABE_TEXT_BUFFER_H

#include "lang/services/services.h"

typedef struct {
    int at, removed, added;               /* bytes */
    int line, lines_removed, lines_added; /* Lines count from 0. */
    bool starts_in_indent, ends_in_indent;
} TextChange;

typedef struct TextBuffer TextBuffer;
struct TextBuffer {
    Buffer bytes;
    int cursor, anchor; /* The selection lies between them. */
    CodeLanguage language;
    const char *newline;
    uint32_t revision; /* goes up with each change */
    bool refused;      /* A change was too large. The caller clears this. */
    void (*on_change)(void *user, const TextBuffer *text, const TextChange *change); /* or NULL */
    void *user;

    /* Only text_buffer.c uses these. */
    Buffer lines, edits, log;
    int lines_scanned, edits_done;
    bool in_step;
};

/* False when memory runs out. Call text_buffer_free() either way. */
bool text_buffer_open(TextBuffer *text, Span bytes, CodeLanguage language);
void text_buffer_free(TextBuffer *text);

int text_buffer_size(const TextBuffer *text);
Span text_buffer_span(const TextBuffer *text, int from, int to);
int text_buffer_line_count(const TextBuffer *text);
int text_buffer_line_at(const TextBuffer *text, int offset);
/* A line past the last starts at the end of the text. */
int text_buffer_line_start(const TextBuffer *text, int line);
/* These leave out the line's ending. */
int text_buffer_line_end(const TextBuffer *text, int line);
Span text_buffer_line(const TextBuffer *text, int line);
/* The spaces and tabs that start the line. */
Span text_buffer_indent(const TextBuffer *text, int line);
/* The state in which the line starts, for the language services. */
CodeState text_buffer_state(TextBuffer *text, int line);

int text_buffer_from(const TextBuffer *text);
int text_buffer_to(const TextBuffer *text);
Span text_buffer_selected(const TextBuffer *text);
void text_buffer_select(TextBuffer *text, int anchor, int cursor);

/* `with` must not lie in the buffer. The selection keeps to the text that it was on. Past
 * TEXT_FILE_LIMIT, or without memory, this changes nothing, sets `refused` and returns false. */
bool text_buffer_replace(TextBuffer *text, int from, int to, Span with);
/* Replaces just the part that differs. */
bool text_buffer_become(TextBuffer *text, Span bytes);
/* Changes are one step of the history until this is called. */
void text_buffer_end_step(TextBuffer *text);
/* The direction is -1 for undo and 1 for redo. */
bool text_buffer_can_step(const TextBuffer *text, int direction);
void text_buffer_step(TextBuffer *text, int direction);

/* Where a place is after the change. */
int text_change_move(const TextChange *change, int offset);
/* Where a line's code is after the change, or -1 if it is gone. */
int text_change_move_line(const TextChange *change, int line);

#endif
