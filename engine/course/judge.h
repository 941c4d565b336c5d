/* The course's lessons, and judging a learner's cart by playing it. lessons/judging.lua is the
 * other half: the judge itself is a cart, in a second console. */
#ifndef KABE_JUDGE_H
#define KABE_JUDGE_H

#include "base/buffer.h"
#include "base/embedded.h"
#include "kabe.h"

/* The lessons/ folder. */
extern const EmbeddedFile lesson_files[];

enum { LESSON_NAME_SIZE = 32, MOST_LESSONS = 32, MOST_HINTS = 4, MOST_GOALS = 6 };

int lesson_count(void);
/* The name of a lesson's folder, such as "01-draw". Lessons count from 0. */
void lesson_name(int lesson, char name[LESSON_NAME_SIZE]);

typedef enum {
    VERDICT_PENDING,
    VERDICT_PASSED,
    VERDICT_NOT_YET, /* a goal is not met */
    VERDICT_BROKEN   /* the cart does not run */
} Verdict;

/* In the texts, code is in backticks, or on a line that starts with two spaces. */
typedef struct {
    char title[64], task[512], after[256];
    char hints[MOST_HINTS][512];
    char goals[MOST_GOALS][64];
    int hint_count, goal_count;

    Verdict verdict;
    int goals_met;     /* they are tried in order, up to the first that is not */
    char problem[640]; /* what is still off */
} LessonReport;

typedef struct Judge Judge;

/* Starts judging the cart at `path`. The lesson's texts are in the report at once. NULL when memory
 * runs out. */
Judge *judge_create(int lesson, const char *path);
void judge_destroy(Judge *judge);
/* Plays about a second of the cart, if the verdict is still pending. Returns whether there is one.
 */
bool judge_step(Judge *judge);
const LessonReport *judge_report(const Judge *judge);
/* Judges a cart from start to verdict. */
LessonReport judge_run(int lesson, const char *path);

#endif
