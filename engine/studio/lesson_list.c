#include "studio/lesson_list.h"

#include <stdio.h>
#include <string.h>

#include "course/hand_in.h"
#include "ui/lettering.h"
#include "ui/theme.h"

enum { MARGIN = 16, TOP = 44, FOOT_HEIGHT = 48, COLUMNS = 3, ROW_HEIGHT = 13, CHAPTER_GAP = 6 };

/* Layout */

/* Lessons run down the columns, and a chapter that would be cut starts a new one. */
static void place_lesson(const LessonList *list, int wanted, int *column, int *y)
{
    const Syllabus *syllabus = list->course->syllabus;
    int bottom = list->height - FOOT_HEIGHT - 2;
    *column = 0;
    *y = TOP - ROW_HEIGHT;
    for (int i = 0; i <= wanted; i++) {
        const Chapter *chapter = &syllabus->chapters[syllabus->lessons[i].chapter];
        bool is_first = chapter->first == i;
        *y += ROW_HEIGHT + (is_first ? ROW_HEIGHT + (i > 0) * CHAPTER_GAP : 0);
        if (i > 0 && *y + ROW_HEIGHT * (is_first ? chapter->count : 1) > bottom) {
            ++*column;
            *y = TOP + ROW_HEIGHT;
        }
    }
}

/* Only the three columns round the chosen lesson are on the screen. */
static Rect lesson_rect(const LessonList *list, int lesson)
{
    int column, y, shown, width = (list->width - MARGIN) / COLUMNS;
    place_lesson(list, list->chosen, &shown, &y);
    place_lesson(list, lesson, &column, &y);
    column -= shown / COLUMNS * COLUMNS;
    return (Rect){MARGIN + column * width, y, width - MARGIN, ROW_HEIGHT};
}

static Rect name_rect(const LessonList *list)
{
    return (Rect){MARGIN + 66, list->height - FOOT_HEIGHT + 8, 220, 18};
}

static Rect button_rect(const LessonList *list)
{
    Rect name = name_rect(list);
    return (Rect){name.x + name.w + 6, name.y, 76, name.h};
}

/* Drawing */

static void draw_lesson(const LessonList *list, Canvas *canvas, int number)
{
    const Lesson *lesson = &list->course->syllabus->lessons[number];
    const Chapter *chapter = &list->course->syllabus->chapters[lesson->chapter];
    Rect row = lesson_rect(list, number);
    bool passed = course_has_passed(list->course, number);
    if (chapter->first == number)
        letter_fitted(canvas, row.x, row.y - ROW_HEIGHT, row.w, THEME_ACCENT, chapter->title);
    if (number == list->chosen && !list->is_naming)
        canvas_round(canvas, row, THEME_HOVER);
    else if (rect_holds(row, list->mouse_x, list->mouse_y))
        canvas_round(canvas, row, THEME_PANEL);
    letter_text(canvas, row.x + 4, row.y, THEME_DIM, lesson->number);
    letter_fitted(canvas, row.x + 28, row.y, row.w - 42, passed ? THEME_GOOD : THEME_TEXT,
                  buffer_text(&lesson->title));
    if (passed)
        letter_text(canvas, row.x + row.w - 11, row.y, THEME_GOOD, "✓");
}

static void draw_foot(const LessonList *list, Canvas *canvas)
{
    Rect name = name_rect(list), button = button_rect(list);
    canvas_fill(canvas, (Rect){0, list->height - FOOT_HEIGHT, list->width, FOOT_HEIGHT},
                THEME_PANEL);
    letter_text(canvas, MARGIN, name.y + 3, THEME_DIM, "Your name");
    canvas_fill(canvas, name, THEME_WELL);
    canvas_frame(canvas, name, list->is_naming ? THEME_ACCENT : THEME_HOVER);
    int x =
        letter_literal_fitted(canvas, name.x + 4, name.y + 3, name.w - 10, THEME_TEXT, list->pupil);
    if (list->is_naming)
        canvas_fill(canvas, (Rect){x, name.y + 3, 1, LINE_HEIGHT}, THEME_ACCENT);
    bool hover = rect_holds(button, list->mouse_x, list->mouse_y);
    canvas_round(canvas, button, hover ? THEME_HOVER : THEME_CONTROL);
    letter_centred(canvas, button, THEME_TEXT, "Hand in");
    x = letter_keycap(canvas, button.x + button.w + 20, name.y + 2, "Tab",
                      list->is_naming ? "lessons" : "name");
    letter_keycap(canvas, x, name.y + 2, "Enter", list->is_naming ? "hand in" : "open");
    Colour colour = list->note_is_error ? THEME_ERROR : THEME_GOOD;
    letter_fitted(canvas, MARGIN, name.y + name.h + 5, list->width - 2 * MARGIN,
                  list->note[0] ? colour : THEME_FAINT,
                  list->note[0] ? list->note
                                : "Hand in puts all your work in one file for your teacher.");
}

static void on_draw(Screen *screen, Canvas *canvas)
{
    LessonList *list = (LessonList *)screen;
    int count = list->course->syllabus->lesson_count, passed = course_count_passed(list->course);
    list->width = canvas->width;
    list->height = canvas->height;
    screen->reads_text = list->is_naming;
    canvas_fill(canvas, canvas_bounds(canvas), THEME_BACKDROP);
    letter_large(canvas, MARGIN, 10, THEME_TEXT, "Lessons");
    Rect bar = {list->width - MARGIN - 120, 20, 120, 6};
    char score[48];
    snprintf(score, sizeof score, "%d of %d passed", passed, count);
    letter_text(canvas, bar.x - letter_width(score) - 8, 17, THEME_DIM, score);
    canvas_fill(canvas, bar, THEME_CONTROL);
    canvas_fill(canvas, (Rect){bar.x, bar.y, bar.w * passed / count, bar.h}, THEME_GOOD);
    for (int i = 0; i < count; i++)
        draw_lesson(list, canvas, i);
    draw_foot(list, canvas);
}

/* Events */

/* The file goes beside the course's folder, so that it is no part of the next one. */
static void hand_in(LessonList *list)
{
    char home[PLATFORM_PATH_SIZE] = "", folder[PATH_SIZE] = "", path[PATH_SIZE];
    KabeMessage error;
    platform_resolve(list->course->folder, home);
    path_parent(folder, sizeof folder, home);
    list->is_naming = list->note_is_error = true;
    if (span_trim((Span){list->pupil, strlen(list->pupil)}).size == 0) {
        snprintf(list->note, sizeof list->note, "Type your name first.");
    } else if (hand_in_save(list->course, list->pupil, folder, path, &error)) {
        snprintf(list->note, sizeof list->note, "Give this file to your teacher: %s", path);
        list->note_is_error = false;
    } else {
        snprintf(list->note, sizeof list->note, "%s", error.text);
    }
}

static void edit_name(LessonList *list, const UiEvent *event)
{
    size_t size = strlen(list->pupil);
    if (event->type == UI_TEXT && size + strlen(event->text) < sizeof list->pupil)
        memcpy(list->pupil + size, event->text, strlen(event->text) + 1);
    if (event->type != UI_KEY_DOWN || event->key != KEY_BACKSPACE)
        return;
    while (size > 0 && (list->pupil[--size] & 0xc0) == 0x80)
        continue;
    list->pupil[size] = '\0';
}

static void on_key(LessonList *list, int key)
{
    const Syllabus *syllabus = list->course->syllabus;
    int chapter = syllabus->lessons[list->chosen].chapter + (key == KEY_RIGHT) - (key == KEY_LEFT);
    if (key == KEY_TAB)
        list->is_naming = !list->is_naming;
    else if (key == KEY_ENTER && list->is_naming)
        hand_in(list);
    else if (key == KEY_ENTER || key == KEY_ESCAPE)
        list->screen.outcome = SCREEN_LEAVE;
    else if (key == KEY_LEFT || key == KEY_RIGHT)
        list->chosen = syllabus->chapters[clamp_int(chapter, 0, syllabus->chapter_count - 1)].first;
    else
        list->chosen = clamp_int(list->chosen + (key == KEY_DOWN) - (key == KEY_UP), 0,
                                 syllabus->lesson_count - 1);
}

static void on_click(LessonList *list, int x, int y)
{
    list->is_naming = rect_holds(name_rect(list), x, y);
    if (rect_holds(button_rect(list), x, y))
        hand_in(list);
    for (int i = 0; i < list->course->syllabus->lesson_count; i++) {
        if (rect_holds(lesson_rect(list, i), x, y)) {
            list->chosen = i;
            list->screen.outcome = SCREEN_LEAVE;
            return;
        }
    }
}

static void on_event(Screen *screen, const UiEvent *event)
{
    LessonList *list = (LessonList *)screen;
    bool is_key = event->type == UI_KEY_DOWN;
    list->mouse_x = event->x;
    list->mouse_y = event->y;
    if (list->is_naming)
        edit_name(list, event);
    if (event->type == UI_QUIT || (is_key && event->ctrl && event->key == 'q'))
        screen->outcome = SCREEN_QUIT;
    else if (is_key)
        on_key(list, event->ctrl && !event->shift && !event->repeat && event->key == 'l'
                         ? KEY_ESCAPE
                         : event->key);
    else if (event->type == UI_WHEEL && event->wheel != 0)
        on_key(list, event->wheel > 0 ? KEY_LEFT : KEY_RIGHT);
    else if (event->type == UI_MOUSE_DOWN && event->button == MOUSE_LEFT)
        on_click(list, event->x, event->y);
}

Screen *lesson_list_open(LessonList *list, const Course *course, int lesson)
{
    list->screen = (Screen){.event = on_event,
                            .draw = on_draw,
                            .min_width = WIDE_WIDTH,
                            .min_height = WIDE_HEIGHT,
                            .rate = 30};
    list->course = course;
    list->chosen = lesson;
    list->width = WIDE_WIDTH;
    list->height = WIDE_HEIGHT;
    list->is_naming = false;
    list->note[0] = '\0';
    return &list->screen;
}
