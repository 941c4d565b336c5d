#include "studio/lesson_view.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "ui/lettering.h"
#include "ui/theme.h"

enum { MARGIN = 10, GAP = 6, TAB_HEIGHT = 14, HEAD_HEIGHT = 70, BUTTON_HEIGHT = 18 };
enum { BUTTON_BACK, BUTTON_HINT, BUTTON_NEXT, BUTTON_COUNT };

static const struct {
    int key;
    const char *label;
} buttons[BUTTON_COUNT] = {{'b', "Back Ctrl+B"}, {'h', "Hint Ctrl+H"}, {'n', "Next Ctrl+N"}};

/* Layout */

static Rect share_of_row(Rect area, int index, int count, int y, int height)
{
    int width = area.w - 2 * MARGIN + 2, left = width * index / count;
    return (Rect){area.x + MARGIN + left, y, width * (index + 1) / count - left - 2, height};
}

static Rect tab_rect(const LessonView *view, int lesson)
{
    return share_of_row(view->area, lesson, view->lesson_count, view->area.y + 8, TAB_HEIGHT);
}

static Rect button_rect(const LessonView *view, int button)
{
    int y = view->area.y + view->area.h - BUTTON_HEIGHT - 8;
    return share_of_row(view->area, button, BUTTON_COUNT, y, BUTTON_HEIGHT);
}

/* Prose. With a NULL canvas, these only measure. Each returns the y below what it wrote. */

static int write_paragraph(Canvas *canvas, Rect column, Colour colour, const char *text,
                           size_t size)
{
    int x = 0, y = column.y;
    bool in_code = false;
    for (size_t at = 0; at < size; at++) {
        size_t length = strcspn(text + at, " \n"), letters = 0;
        for (size_t i = at; i < at + length; i++)
            letters += text[i] != '`' && (text[i] & 0xc0) != 0x80;
        if (x > 0 && x + (int)letters * LETTER_WIDTH > column.w) {
            x = 0;
            y += LINE_HEIGHT;
        }
        for (size_t end = at + length, from = at; from <= end; from++) {
            size_t run = strcspn(text + from, "` \n");
            if (canvas)
                x = letter_bytes(canvas, column.x + x, y, in_code ? THEME_INFO : colour,
                                 text + from, run) -
                    column.x;
            else
                x += (int)run * LETTER_WIDTH;
            from += run;
            in_code ^= text[from] == '`';
        }
        x += LETTER_WIDTH;
        at += length;
    }
    return y + LINE_HEIGHT;
}

static int write_prose(Canvas *canvas, Rect column, Colour colour, const char *text)
{
    while (*text) {
        size_t size = strcspn(text, "\n");
        if (size == 0) {
            column.y += GAP;
        } else if (!text_starts_with(text, "  ")) {
            column.y = write_paragraph(canvas, column, colour, text, size);
        } else {
            if (canvas) {
                canvas_fill(canvas, (Rect){column.x, column.y, column.w, LINE_HEIGHT}, THEME_WELL);
                letter_bytes(canvas, column.x + GAP, column.y, THEME_INFO, text + 2, size - 2);
            }
            column.y += LINE_HEIGHT;
        }
        text += size + (text[size] == '\n');
    }
    return column.y;
}

/* Parts */

static void draw_head(const LessonView *view, Canvas *canvas)
{
    for (int i = 0; i < view->lesson_count; i++) {
        Rect tab = tab_rect(view, i);
        bool hover = rect_holds(tab, view->mouse_x, view->mouse_y), lit = view->passed[i];
        char number[16];
        snprintf(number, sizeof number, "%d", i + 1);
        canvas_round(canvas, tab, lit ? THEME_GOOD : hover ? THEME_HOVER : THEME_CONTROL);
        letter_centred(canvas, tab, lit ? THEME_WELL : THEME_DIM, number);
        if (i == view->lesson)
            canvas_fill(canvas, (Rect){tab.x, tab.y + tab.h + 1, tab.w, 2}, THEME_ACCENT);
    }
    int x = view->area.x + MARGIN, y = view->area.y + 29;
    letter_large(canvas, x, y, THEME_TEXT, view->report.title);
    /* The end of a long path says more than its start. */
    int room = view->area.w - 2 * MARGIN - letter_width("Edit ");
    const char *file = view->file;
    while (letter_width(file) > room && strchr(file, '/'))
        file = strchr(file, '/') + 1;
    x = letter_text(canvas, x, y + 25, THEME_DIM, "Edit ");
    letter_fitted(canvas, x, y + 25, room, THEME_ACCENT, file);
}

static int draw_goals(const LessonReport *report, Canvas *canvas, Rect column)
{
    for (int i = 0; i < report->goal_count; i++, column.y += LINE_HEIGHT + 1) {
        bool met = i < report->goals_met, current = i == report->goals_met;
        Rect box = {column.x, column.y + 1, 9, 9};
        if (met)
            letter_text(canvas, box.x + 2, column.y, THEME_GOOD, "✓");
        else
            canvas_frame(canvas, box, current ? THEME_WARNING : THEME_FAINT);
        letter_text(canvas, column.x + 15, column.y,
                    met       ? THEME_GOOD
                    : current ? THEME_TEXT
                              : THEME_DIM,
                    report->goals[i]);
    }
    return column.y;
}

static int draw_verdict(const LessonView *view, Canvas *canvas, Rect column)
{
    static const struct {
        const char *heading;
        Colour colour;
    } looks[] = {[VERDICT_PENDING] = {"", THEME_DIM},
                 [VERDICT_PASSED] = {"Well done!", THEME_GOOD},
                 [VERDICT_NOT_YET] = {"Not yet", THEME_WARNING},
                 [VERDICT_BROKEN] = {"The cart stopped", THEME_ERROR}};
    const LessonReport *report = &view->report;
    Verdict verdict = view->judging ? VERDICT_PENDING : report->verdict;
    const char *text = report->verdict == VERDICT_PASSED ? report->after : report->problem;
    Rect inner = {column.x + 9, column.y + 4 + LINE_HEIGHT, column.w - 13, 0};
    int bottom = write_prose(NULL, inner, 0, text) + 4;
    canvas_fill(canvas, (Rect){column.x, column.y, column.w, bottom - column.y}, THEME_BACKDROP);
    canvas_fill(canvas, (Rect){column.x, column.y, 3, bottom - column.y}, looks[verdict].colour);
    letter_text(canvas, inner.x, column.y + 3, looks[verdict].colour,
                view->judging ? "Playing your cart…" : looks[verdict].heading);
    write_prose(canvas, inner, view->judging ? THEME_FAINT : THEME_TEXT, text);
    return bottom;
}

static void draw_body(LessonView *view, Canvas *canvas, Rect body)
{
    const LessonReport *report = &view->report;
    Rect before = canvas_clip(canvas, body), column = rect_inset(body, MARGIN);
    column.y = body.y - view->scroll;
    if (view->hint > 0) {
        letter_printf(canvas, column.x, column.y, THEME_ACCENT, "Hint %d of %d", view->hint,
                      report->hint_count);
        column.y += LINE_HEIGHT + 2;
    }
    const char *text = view->hint > 0 ? report->hints[view->hint - 1] : report->task;
    column.y = write_prose(canvas, column, THEME_TEXT, text) + GAP + 2;
    column.y = draw_goals(report, canvas, column) + GAP;
    int height = draw_verdict(view, canvas, column) + view->scroll - body.y;
    view->scroll = clamp_int(view->scroll, 0, max_int(height - body.h, 0));
    if (height > body.h)
        canvas_fill(canvas,
                    (Rect){body.x + body.w - 4, body.y + view->scroll * body.h / height, 2,
                           body.h * body.h / height},
                    THEME_FAINT);
    canvas->clip = before;
}

static bool is_enabled(const LessonView *view, int button)
{
    if (button == BUTTON_HINT)
        return view->report.hint_count > 0;
    return button == BUTTON_BACK ? view->lesson > 0 : view->lesson + 1 < view->lesson_count;
}

static void draw_buttons(const LessonView *view, Canvas *canvas)
{
    for (int i = 0; i < BUTTON_COUNT; i++) {
        Rect rect = button_rect(view, i);
        bool enabled = is_enabled(view, i);
        bool urged = enabled && i == BUTTON_NEXT && view->report.verdict == VERDICT_PASSED;
        bool hover = enabled && rect_holds(rect, view->mouse_x, view->mouse_y);
        bool to_task = i == BUTTON_HINT && view->hint > 0 && view->hint == view->report.hint_count;
        canvas_round(canvas, rect, urged ? THEME_GOOD : hover ? THEME_HOVER : THEME_CONTROL);
        letter_centred(canvas, rect,
                       urged     ? THEME_WELL
                       : enabled ? THEME_TEXT
                                 : THEME_FAINT,
                       to_task ? "Task Ctrl+H" : buttons[i].label);
    }
}

void lesson_view_draw(LessonView *view, Canvas *canvas, Rect area)
{
    view->area = area;
    canvas_fill(canvas, area, THEME_PANEL);
    draw_head(view, canvas);
    int top = area.y + HEAD_HEIGHT + 2;
    draw_body(view, canvas, (Rect){area.x, top, area.w, button_rect(view, 0).y - 4 - top});
    draw_buttons(view, canvas);
}

/* Events */

static void press(LessonView *view, int button)
{
    if (!is_enabled(view, button))
        return;
    view->scroll = 0;
    if (button == BUTTON_HINT)
        view->hint = (view->hint + 1) % (view->report.hint_count + 1);
    else
        view->wanted = view->lesson + (button == BUTTON_NEXT ? 1 : -1);
}

bool lesson_view_event(LessonView *view, const UiEvent *event)
{
    view->mouse_x = event->x;
    view->mouse_y = event->y;
    bool click = event->type == UI_MOUSE_DOWN && event->button == MOUSE_LEFT;
    bool shortcut = event->type == UI_KEY_DOWN && event->ctrl && !event->repeat;
    for (int i = 0; i < BUTTON_COUNT; i++) {
        if ((shortcut && event->key == buttons[i].key) ||
            (click && rect_holds(button_rect(view, i), event->x, event->y))) {
            press(view, i);
            return true;
        }
    }
    if (!rect_holds(view->area, event->x, event->y))
        return false;
    for (int i = 0; click && i < view->lesson_count; i++)
        if (rect_holds(tab_rect(view, i), event->x, event->y))
            view->wanted = i;
    if (event->type == UI_WHEEL)
        view->scroll = max_int(view->scroll - event->wheel * LINE_HEIGHT, 0);
    return click || event->type == UI_WHEEL;
}
