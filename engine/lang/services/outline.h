/* The names of a cart and where each can be seen, found without parsing it. */
#ifndef KABE_OUTLINE_H
#define KABE_OUTLINE_H

#include "lang/services/scan.h"

typedef enum {
    ROLE_NONE,
    ROLE_VARIABLE, /* a use of a local or a global */
    ROLE_LOCAL,    /* the declaration of a local, a parameter or a loop's variable */
    ROLE_FIELD
} WordRole;

/* A token. Those that it refers to are given by their index, and 0 is none. */
typedef struct {
    Span text;
    TokenKind token;
    WordRole role;
    int file, line;
    bool is_set;    /* a name that is given a value here */
    bool has_table; /* that value is written as a table */
    int owner;      /* of a field: the name of its table; of `self`: likewise */
    int parameters; /* if the value is a function: its opening bracket */
    int opener;     /* the innermost bracket or block that is still open after this word */
    int locals, locals_after; /* the newest local in scope at this word, and after it */
    int previous; /* of a local: the one before it in scope; of an opener: the one round it */
} Word;

typedef struct {
    const CodeCart *cart;
    CodeCursor cursor;
    Buffer storage;
    Word *words; /* each file has a T_EOF before it and after it */
    int count;
    int at;            /* the last word that starts before the cursor */
    bool in_prose;     /* the cursor is in a comment, a string or an #include line */
    bool has_includes; /* so the files share their top-level locals */
} Outline;

/* False if the cursor is in no file, or memory runs out. Call outline_free() either way. */
bool outline_read(Outline *outline, const CodeCart *cart, CodeCursor cursor);
void outline_free(Outline *outline);

CodeRange outline_range(const Outline *outline, int word);
/* The name, keyword or string that the cursor is in or beside, or 0. */
int outline_word_at_cursor(const Outline *outline);

/* Start from a word's `locals` and 0. */
typedef struct {
    int local, file_end;
} LocalWalk;

/* Gives each local in scope, innermost first, and then 0. */
int outline_next_local(const Outline *outline, LocalWalk *walk);
/* Whether a local of the word's name is in scope there, in its own file. */
bool outline_is_local(const Outline *outline, const Word *word);
/* The name of the table that this name stands for: its own, or for `self` the method's table. */
Span outline_table_name(const Outline *outline, int word);
/* The word that defines this name, or 0. */
int outline_definition(const Outline *outline, int word);
/* The built-in that this name means if the cart does not define it, or NULL. */
const CallDoc *outline_built_in(const Outline *outline, int word);
/* Appends `name(a, b)` for a word that has parameters. */
void outline_signature(const Outline *outline, int word, Buffer *out);

/* outline_scopes.c: gives each word its role and its scope. */
void outline_find_scopes(Outline *outline);

bool outline_same_text(Span a, Span b);
/* Copies as many whole characters as fit. */
void outline_copy_text(char *to, size_t capacity, const Buffer *text);

#endif
