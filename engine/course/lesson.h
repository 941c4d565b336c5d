/* A lesson's words, as its lesson.md gives them. docs/teaching.md describes that file. */
#ifndef KABE_LESSON_H
#define KABE_LESSON_H

#include "base/span.h"
#include "kabe.h"

#define LESSON_FILE "lesson.md"

enum { LESSON_NAME_SIZE = 64, MOST_HINTS = 4 };

/* In the texts, each paragraph is one line, and an empty line stands between paragraphs. Code is in
 * backticks, or on lines that start with two spaces. */
typedef struct {
    char name[LESSON_NAME_SIZE]; /* of its folder, such as "01a-words" */
    char number[12];             /* as the learner sees it, such as "1a" */
    int chapter;
    Buffer title, opens_chapter; /* the second is empty but in a chapter's first lesson */
    Buffer idea, task, after;    /* the explanation with its example; what to do; what comes next */
    Buffer hints[MOST_HINTS];    /* the last is the answer */
    int hint_count;
    Buffer exports; /* the name of the lesson whose game this one asks to have exported */
} Lesson;

/* Fills in the texts. Call lesson_free() either way. */
bool lesson_parse(Lesson *lesson, const char *path, Span file, KabeMessage *error);
void lesson_free(Lesson *lesson);

#endif
