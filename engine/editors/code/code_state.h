/* What the parts of the code editor share. */
#ifndef KABE_CODE_STATE_H
#define KABE_CODE_STATE_H

#include "console/review.h"
#include "editors/code/sources.h"
#include "editors/edit_context.h"
#include "ui/fine_lettering.h"

enum { MOST_NOTES = 32, MOST_CHOICES = 40, MOST_JUMPS = 32 };

/* The code's own canvas, which has the window's resolution. */
typedef struct {
    Canvas canvas;
    FineFont font;
    int zoom;   /* what the author has added to the font's width */
    int scale;  /* its pixels to one of the screen's canvas */
    Rect place; /* on the screen's canvas */
    int corner; /* the side of the square there that the game takes from the strip, or 0 */
    /* The rest are in its own pixels. */
    Rect gutter, text, scroll_bar, strip, choices;
    int rows; /* whole lines in view */
} Sheet;

/* What the language services last said. */
typedef struct {
    ReviewNote notes[MOST_NOTES];
    int note_count;
    unsigned review_due, help_due; /* ticks; 0 when nothing is due */
    unsigned review_ticks;         /* how long the last review took */
    KabeMessage game_error;        /* the last that the game had; its line is 0 for none */
    uint64_t game_error_revision;  /* of the sources, when it came */
    CodeChoice choices[MOST_CHOICES];
    int choice_count, chosen, first_choice;
    bool has_chosen; /* The author moved in the list, so Enter takes the choice too. */
    CodeRange replaced;
    CodeHelp help;
    bool has_help, shows_example;
    int pointed; /* the start of the word under the mouse, or -1 */
} Assist;

typedef enum { BAR_CLOSED, BAR_FIND, BAR_REPLACE, BAR_LINE, BAR_CONDITION, BAR_NEW_FILE } BarKind;
typedef enum { FIELD_FIND, FIELD_REPLACE, FIELD_OTHER, FIELD_COUNT } FieldKind;

/* The row in which the author types what is not code. */
typedef struct {
    BarKind kind;
    TextBuffer fields[FIELD_COUNT];
    TextBuffer *focus; /* NULL while the keys go to the code */
    int matches, match;
} CodeBar;

typedef enum { SCROLL_STAYS, SCROLL_TO_CURSOR, SCROLL_TO_CENTRE } Scrolling;

typedef struct {
    EditContext *context;
    Sources *sources;
    EditStage *stage;
    int file;
    Scrolling scrolling; /* for the next picture */
    int goal_x;          /* where Up and Down keep the cursor, or -1 */
    bool is_typing;      /* The last key put in a character. */
    bool used_shortcut;  /* Any text that the last key also makes is not wanted. */
    bool is_dragging, hides_side;
    char composing[128]; /* what an input method has not yet handed over */
    unsigned clicked_at;
    int clicks, clicked_offset;
    CodeCursor jumps[MOST_JUMPS]; /* where the author came from */
    int jump_count;
    Sheet sheet;
    Assist assist;
    CodeBar bar;
} CodeEditor;

static inline SourceFile *code_file(const CodeEditor *editor)
{
    return editor->sources->files[editor->file];
}

static inline TextBuffer *code_text(const CodeEditor *editor)
{
    return &code_file(editor)->text;
}

/* The cursor's line, counted in the text from 0. */
static inline int code_line(const CodeEditor *editor)
{
    return text_buffer_line_at(code_text(editor), code_text(editor)->cursor);
}

static inline Colour code_severity_colour(KabeSeverity severity)
{
    return severity == KABE_ERROR     ? THEME_ERROR
           : severity == KABE_WARNING ? THEME_WARNING
                                      : THEME_INFO;
}

/* Says that the cursor has moved or the text has changed. */
void code_touch(CodeEditor *editor, Scrolling scrolling);
/* Selects a part of a file and shows it. code_go_back() returns. */
void code_go_to(CodeEditor *editor, CodeRange range);
/* The line is the file's own, from 1. */
void code_go_to_line(CodeEditor *editor, int file, int line);
void code_go_back(CodeEditor *editor);

/* Lines count from 0 here. */
const Breakpoint *code_breakpoint(const CodeEditor *editor, int line);
void code_set_breakpoint(CodeEditor *editor, int line, const char *condition);
void code_toggle_breakpoint(CodeEditor *editor, int line);
/* A TextBuffer.on_change that keeps breakpoints and notes with their code. */
void code_follow_change(void *user, const TextBuffer *text, const TextChange *change);

#endif
