#include "studio/course_screen.h"

#include <stdlib.h>

#include "course/course.h"
#include "studio/lesson_view.h"
#include "studio/player.h"
#include "ui/terminal.h"

typedef struct {
    Panel panel;
    Course *course;
    LessonView view;
    Judge *judge; /* while the view is judging */
    char folder[PATH_SIZE], cart[PATH_SIZE];
} LessonPanel;

/* It is never on top, so it has nothing to draw. */
typedef struct {
    Screen screen;
    Window *window;
    Course course;
    bool is_open;
    LessonPanel lesson;
    Screen *player;
} CourseScreen;

/* The panel */

static void stop_judging(LessonPanel *self)
{
    judge_destroy(self->judge);
    self->judge = NULL;
    self->view.judging = false;
}

static void on_loaded(Panel *panel)
{
    LessonPanel *self = (LessonPanel *)panel;
    stop_judging(self);
    self->judge = judge_create(self->view.lesson, self->cart);
    self->view.judging = self->judge;
    if (self->judge && self->view.report.goal_count == 0)
        self->view.report = *judge_report(self->judge);
}

static void on_tick(Panel *panel)
{
    LessonPanel *self = (LessonPanel *)panel;
    LessonView *view = &self->view;
    if (!self->judge || !judge_step(self->judge))
        return;
    view->report = *judge_report(self->judge);
    stop_judging(self);
    if (view->report.verdict == VERDICT_PASSED) {
        view->passed[view->lesson] = true;
        view->hint = 0;
        course_note_pass(self->course, view->lesson);
    }
}

static void on_draw(Panel *panel, Canvas *canvas, Rect area)
{
    lesson_view_draw(&((LessonPanel *)panel)->view, canvas, area);
}

static bool on_event(Panel *panel, const UiEvent *event)
{
    LessonView *view = &((LessonPanel *)panel)->view;
    bool used = lesson_view_event(view, event);
    panel->leave |= used && view->wanted != view->lesson;
    return used;
}

/* From lesson to lesson */

static void open_lesson(CourseScreen *self, int number)
{
    LessonPanel *lesson = &self->lesson;
    *lesson = (LessonPanel){.panel = {.width = LESSON_VIEW_WIDTH,
                                      .draw = on_draw,
                                      .event = on_event,
                                      .loaded = on_loaded,
                                      .tick = on_tick},
                            .course = &self->course,
                            .view = {.lesson = number,
                                     .lesson_count = lesson_count(),
                                     .wanted = number,
                                     .file = lesson->cart}};
    course_path(self->course.folder, number, NULL, lesson->folder);
    course_path(self->course.folder, number, "main.lua", lesson->cart);
    for (int i = 0; i < lesson_count(); i++)
        lesson->view.passed[i] = course_has_passed(&self->course, i);
    terminal_printf(STREAM_ERROR, "Lesson %d: edit %s\n", number + 1, lesson->cart);
    PlayerOptions options = {.run = run_options_default(lesson->folder), .panel = &lesson->panel};
    self->screen.opened = self->player = player_open(self->window, &options);
    if (!self->player)
        self->screen.outcome = SCREEN_QUIT;
}

static void close_lesson(CourseScreen *self)
{
    if (self->player)
        player_close(self->player);
    self->player = NULL;
    stop_judging(&self->lesson);
}

static void on_lesson_ended(Screen *screen, ScreenOutcome outcome)
{
    CourseScreen *self = (CourseScreen *)screen;
    const LessonView *view = &self->lesson.view;
    close_lesson(self);
    if (outcome == SCREEN_LEAVE && view->wanted != view->lesson)
        open_lesson(self, view->wanted);
    else
        screen->outcome = SCREEN_QUIT;
}

Screen *course_screen_open(Window *window, const char *folder, int lesson)
{
    CourseScreen *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    KabeMessage error;
    self->screen.resume = on_lesson_ended;
    self->window = window;
    self->is_open = course_open(&self->course, folder, &error);
    if (self->is_open) {
        open_lesson(self, lesson >= 0 ? lesson : course_first_unfinished(&self->course));
    } else {
        terminal_message(&error);
        self->screen.outcome = SCREEN_QUIT;
    }
    return &self->screen;
}

int course_screen_close(Screen *screen)
{
    CourseScreen *self = (CourseScreen *)screen;
    int status = self->is_open ? 0 : EXIT_CART;
    close_lesson(self);
    course_close(&self->course);
    free(self);
    return status;
}
