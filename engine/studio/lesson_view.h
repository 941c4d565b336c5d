/* The strip beside a lesson's cart: its task, its goals, what is still off, and hints. */
#ifndef KABE_LESSON_VIEW_H
#define KABE_LESSON_VIEW_H

#include "course/judge.h"
#include "ui/screen.h"

enum { LESSON_VIEW_WIDTH = 280 };

typedef struct {
    int lesson, lesson_count;
    bool passed[MOST_LESSONS];
    const char *file; /* for the learner to edit */
    LessonReport report;
    bool judging; /* the report is of an earlier save */
    int hint;     /* the one that shows in place of the task, from 1, or 0 */
    int wanted;   /* the lesson to go to; it starts as `lesson` */

    int scroll, mouse_x, mouse_y;
    Rect area; /* where it was last drawn */
} LessonView;

void lesson_view_draw(LessonView *view, Canvas *canvas, Rect area);
/* Returns whether it used the event. */
bool lesson_view_event(LessonView *view, const UiEvent *event);

#endif
