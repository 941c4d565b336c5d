/* Judging a learner's cart by playing it. lessons/judging.lua is the other half: the judge itself
 * is a cart, in a second console. Nothing here needs a timer. */
#ifndef KABE_JUDGE_H
#define KABE_JUDGE_H

#include "course/syllabus.h"

enum { MOST_GOALS = 8 };

typedef enum {
    VERDICT_PENDING,
    VERDICT_PASSED,
    VERDICT_NOT_YET, /* a goal is not met */
    VERDICT_BROKEN   /* the cart, or the judge, does not run */
} Verdict;

/* In the texts, code is in backticks. */
typedef struct {
    char goals[MOST_GOALS][160];
    int goal_count;

    Verdict verdict;
    int goals_met;     /* they are tried in order, up to the first that is not */
    char problem[800]; /* what is still off */
} LessonReport;

typedef struct Judge Judge;

/* Starts judging the cart in a folder. The goals are in the report at once. The syllabus must
 * outlive the judge. NULL when memory runs out. */
Judge *judge_create(const Syllabus *syllabus, int lesson, const char *folder);
/* The same for files in memory, named from the cart's folder: "main.lua" and any others. The judge
 * takes them and empties the set. Sprites or a map that they lack are the lesson's own. */
Judge *judge_create_for(const Syllabus *syllabus, int lesson, FileSet *cart);
void judge_destroy(Judge *judge);
/* Works for about a hundredth of a second, or for one second if the cart hangs. Returns whether
 * there is a verdict. */
bool judge_step(Judge *judge);
const LessonReport *judge_report(const Judge *judge);
/* Takes all the steps, and destroys the judge, which may be NULL. */
LessonReport judge_finish(Judge *judge);

#endif
