/* What an editor asks about code. Every function takes code that is half typed, keeps nothing
 * between calls, and counts in bytes of UTF-8 from the start of the text that it was given.
 *
 * For errors and hints, see console/review.h. */
#ifndef KABE_SERVICES_H
#define KABE_SERVICES_H

#include "lang/call_doc.h"

typedef struct {
    Dialect dialect;
    const CallDoc *calls; /* `call_docs`, from script/api/call_table.h */
} CodeLanguage;

/* One line at a time */

typedef enum {
    CODE_PLAIN, /* spaces, and the author's own names */
    CODE_KEYWORD,
    CODE_CONSTANT, /* true, false, nil and the glyphs that stand for numbers */
    CODE_NUMBER,
    CODE_STRING,
    CODE_COMMENT,
    CODE_BUILT_IN,
    CODE_FUNCTION, /* one of the author's names, where it is called or defined */
    CODE_SIGN,
    CODE_DIRECTIVE, /* an #include line */
    CODE_WRONG,     /* a character that cannot be part of code */
    CODE_KINDS
} CodeKind;

/* All that a line needs to know of those before it. A file starts with 0. After an edit, colour on
 * until a line ends in the state that it ended in before. */
typedef uint32_t CodeState;

/* Writes a CodeKind to `kinds` for each byte of the line, which has no newline, and returns the
 * next line's state. `kinds` may be NULL, which is quicker. */
CodeState code_colour_line(CodeLanguage language, CodeState state, Span line, uint8_t *kinds);

typedef struct {
    bool closes; /* it starts with `end`, `else`, `}` or the like, so it stands one step out */
    bool opens;  /* it leaves a block or a bracket open, so the next line stands one step in */
} CodeIndent;

CodeIndent code_indent_line(CodeLanguage language, CodeState state, Span line);

/* A whole cart */

/* For a .p8 file, the text is its code alone, with a `-->8` line between tabs. */
typedef struct {
    const char *path; /* as the host reads it */
    Span text;
} CodeFile;

typedef struct {
    CodeLanguage language;
    const CodeFile *files; /* the main one first */
    int file_count;
} CodeCart;

typedef struct {
    int file; /* an index into the cart's files */
    uint32_t offset;
} CodeCursor;

typedef struct {
    int file;
    uint32_t start, end;
} CodeRange;

typedef enum {
    CHOICE_LOCAL,
    CHOICE_GLOBAL,
    CHOICE_FIELD,
    CHOICE_FUNCTION, /* one of the author's */
    CHOICE_BUILT_IN,
    CHOICE_KEYWORD
} CodeChoiceKind;

typedef struct {
    CodeChoiceKind kind;
    char name[64];
    char detail[160];    /* a function's signature, or empty */
    const char *summary; /* of a built-in or a keyword, or else ""; it lasts for ever */
} CodeChoice;

/* Writes the best `most` names that could stand at the cursor, best first, and returns how many.
 * Each starts with what is typed before the cursor, in either case, and takes the place of
 * `replaced`. A comment, a string and a new name get none. */
int code_complete(const CodeCart *cart, CodeCursor cursor, CodeRange *replaced, CodeChoice *choices,
                  int most);

typedef struct {
    CodeRange name;      /* the word that this is about */
    char signature[256]; /* `circ(x, y, [radius], [colour])`, or a name alone */
    /* The current argument counts from 0, and is -1 outside a call. Its parameter is this part of
     * the signature, which is empty if there is no such parameter. */
    int argument;
    uint32_t parameter_start, parameter_end;
    char summary[1024];  /* for one of the author's names, the comment above its definition */
    const char *example; /* or ""; it lasts for ever */
} CodeHelp;

/* For the innermost call whose brackets the cursor is in. False if it is in none that is known. */
bool code_signature(const CodeCart *cart, CodeCursor cursor, CodeHelp *help);
/* For the name or keyword that the cursor is in or beside. */
bool code_help(const CodeCart *cart, CodeCursor cursor, CodeHelp *help);
/* Where the name at the cursor is defined or first given a value. On a `require` or an #include,
 * it is the start of that file. */
bool code_definition(const CodeCart *cart, CodeCursor cursor, CodeRange *found);

#endif
