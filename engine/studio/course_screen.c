#include "studio/course_screen.h"

#include <stdio.h>
#include <stdlib.h>

#include "course/course.h"
#include "studio/lesson_list.h"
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
    bool is_open, can_leave;
    LessonPanel lesson;
    LessonList list;
    Screen *player; /* NULL while the list is on top */
} CourseScreen;

/* The panel */

static void stop_judging(LessonPanel *self)
{
    judge_destroy(self->judge);
    self->judge = NULL;
    self->view.judging = false;
}

/* After the first save, the learner has read the idea and wants the verdict. */
static void on_loaded(Panel *panel)
{
    LessonPanel *self = (LessonPanel *)panel;
    LessonView *view = &self->view;
    if (view->page == PAGE_IDEA && view->report.goal_count > 0)
        lesson_view_turn_to(view, PAGE_TASK);
    stop_judging(self);
    self->judge = course_judge(self->course, view->lesson);
    view->judging = self->judge;
    if (self->judge && view->report.goal_count == 0)
        view->report = *judge_report(self->judge);
}

static void export_for_lesson(LessonPanel *self)
{
    LessonView *view = &self->view;
    KabeMessage error;
    view->wants_export = false;
    lesson_view_turn_to(view, PAGE_TASK);
    if (course_export(self->course, view->lesson, &error)) {
        on_loaded(&self->panel);
        return;
    }
    terminal_message(&error);
    stop_judging(self);
    view->report.verdict = VERDICT_NOT_YET;
    snprintf(view->report.problem, sizeof view->report.problem, "%s%s%s", error.text,
             error.fix[0] ? ". " : "", error.fix);
}

static void on_tick(Panel *panel)
{
    LessonPanel *self = (LessonPanel *)panel;
    LessonView *view = &self->view;
    if (view->wants_export)
        export_for_lesson(self);
    if (!self->judge || !judge_step(self->judge))
        return;
    view->report = *judge_report(self->judge);
    stop_judging(self);
    if (view->report.verdict == VERDICT_PASSED) {
        if (view->page != PAGE_IDEA)
            lesson_view_turn_to(view, PAGE_TASK);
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
    bool was_coding = lesson->panel.is_beside_code;
    *lesson = (LessonPanel){
        .panel = {.width = LESSON_VIEW_WIDTH,
                  .draw = on_draw,
                  .event = on_event,
                  .loaded = on_loaded,
                  .tick = on_tick},
        .course = &self->course,
        .view = {
            .course = &self->course, .lesson = number, .wanted = number, .file = lesson->cart}};
    const Lesson *about = &self->course.syllabus->lessons[number];
    lesson->view.page = about->idea.size > 0 ? PAGE_IDEA : PAGE_TASK;
    course_path(&self->course, number, NULL, lesson->folder);
    course_path(&self->course, number, "main.lua", lesson->cart);
    terminal_say(STREAM_ERROR, "Lesson %s: edit %s\n", about->number, lesson->cart);
    PlayerOptions options = {.run = run_options_default(lesson->folder),
                             .panel = &lesson->panel,
                             .edits = was_coding,
                             .can_leave = self->can_leave};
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

static void on_resume(Screen *screen, ScreenOutcome outcome)
{
    CourseScreen *self = (CourseScreen *)screen;
    const LessonView *view = &self->lesson.view;
    bool was_list = !self->player;
    close_lesson(self);
    if (outcome != SCREEN_LEAVE || (!was_list && view->wanted == view->lesson))
        screen->outcome = outcome;
    else if (!was_list && view->wanted == WANTS_LIST)
        screen->opened = lesson_list_open(&self->list, &self->course, view->lesson);
    else
        open_lesson(self, was_list ? self->list.chosen : view->wanted);
}

Screen *course_screen_open(Window *window, const char *folder, int lesson, bool can_leave)
{
    CourseScreen *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    KabeMessage error;
    self->screen.resume = on_resume;
    self->window = window;
    self->can_leave = can_leave;
    self->is_open = course_open(&self->course, folder, &error);
    if (self->is_open) {
        bool exists = lesson >= 0 && lesson < self->course.syllabus->lesson_count;
        open_lesson(self, exists ? lesson : course_first_unfinished(&self->course));
    } else {
        terminal_message(&error);
        self->screen.outcome = SCREEN_LEAVE;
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
