/* The strip beside a lesson's cart: its idea, its task and goals, what is still off, and hints. */
#ifndef KABE_LESSON_VIEW_H
#define KABE_LESSON_VIEW_H

#include "course/course.h"
#include "ui/screen.h"

enum { LESSON_VIEW_WIDTH = 280 };
enum { PAGE_IDEA, PAGE_TASK, PAGE_FIRST_HINT };
enum { WANTS_LIST = -1 };

typedef struct {
    const Course *course;
    int lesson;
    const char *file; /* for the learner to edit */
    LessonReport report;
    bool judging; /* the report is of an earlier save */
    int page;
    int wanted; /* the lesson to go to, or WANTS_LIST; it starts as `lesson` */
    bool wants_export;

    int scroll, mouse_x, mouse_y;
    int more;  /* how far the button would scroll, to show the rest of the page */
    Rect area; /* where it was last drawn */
} LessonView;

void lesson_view_draw(LessonView *view, Canvas *canvas, Rect area);
void lesson_view_turn_to(LessonView *view, int page);
/* Returns whether it used the event. */
bool lesson_view_event(LessonView *view, const UiEvent *event);

#endif
