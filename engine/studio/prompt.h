/* The prompt's line, its earlier lines and its log. The caller does the evaluating. */
#ifndef KABE_PROMPT_H
#define KABE_PROMPT_H

#include "base/buffer.h"
#include "play/debugger.h"
#include "ui/lettering.h"
#include "ui/screen.h"

enum { PROMPT_LINE_SIZE = 256, PROMPT_REMEMBERS = 32, PROMPT_FIELD_HEIGHT = LINE_HEIGHT + 6 };

typedef enum { PROMPT_ASKED = 1, PROMPT_VALUE, PROMPT_PRINTED, PROMPT_ERROR } PromptEntry;

/* Start from {0}. */
typedef struct {
    char line[PROMPT_LINE_SIZE];
    size_t cursor;
    char entered[PROMPT_REMEMBERS][PROMPT_LINE_SIZE]; /* a ring */
    int entered_count, taken_count;
    int recalled; /* how many lines back the line came from */
    Buffer log;   /* each entry is its kind, its text and a zero byte */
    int scroll;   /* in pixels, up from the end */
    bool wants_completion;
    char choices[256]; /* the names that Tab could not choose between */
} Prompt;

/* Returns whether a line was entered. */
bool prompt_event(Prompt *prompt, const UiEvent *event);
/* Gives the oldest entered line that is not yet evaluated, and logs it. */
bool prompt_take(Prompt *prompt, char code[PROMPT_LINE_SIZE]);
/* Completes the word at the cursor, if Tab was pressed. */
void prompt_complete(Prompt *prompt, Debugger *debugger);
void prompt_add(Prompt *prompt, PromptEntry kind, const char *text, size_t size);
void prompt_add_error(Prompt *prompt, const KabeMessage *error);
void prompt_draw(Prompt *prompt, Canvas *canvas, Rect area);
/* The line alone, with Tab's choices above it. */
void prompt_draw_line(const Prompt *prompt, Canvas *canvas, Rect field);
void prompt_free(Prompt *prompt);

#endif
