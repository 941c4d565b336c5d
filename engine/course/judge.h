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

/* Stands for kabe_step(), so that the host can limit the time. It gets the host's `user`. Failing
 * a console that has no error means that the cart is too slow. */
typedef KabeStatus LearnerStep(void *user, Kabe *kabe, const KabeInput *input);

/* Starts judging the cart at `path`, which is read through `host`. The lesson's texts are in the
 * report at once. NULL when memory runs out. */
Judge *judge_create(int lesson, const char *path, const KabeHost *host, LearnerStep *step);
void judge_destroy(Judge *judge);
/* Plays about a second of the cart, if the verdict is still pending. */
void judge_step(Judge *judge);
const LessonReport *judge_report(const Judge *judge);

#endif
