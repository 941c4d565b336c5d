#include "studio/lesson_view.h"

#include <string.h>

#include "base/text.h"
#include "ui/lettering.h"
#include "ui/theme.h"
#include "ui/words.h"

enum { MARGIN = 10, GAP = 6, TAB_HEIGHT = 14, HEAD_HEIGHT = 84, BUTTON_HEIGHT = 18 };
enum { TAB_WIDTH = 26, LIST_WIDTH = 72 };
enum { BUTTON_BACK, BUTTON_MORE, BUTTON_NEXT, BUTTON_LIST, BUTTON_COUNT };

static const int button_keys[BUTTON_COUNT] = {'b', 'h', 'n', 'l'};

static const Lesson *lesson_of(const LessonView *view)
{
    return &view->course->syllabus->lessons[view->lesson];
}

static const Chapter *chapter_of(const LessonView *view)
{
    return &view->course->syllabus->chapters[lesson_of(view)->chapter];
}

static int page_count(const LessonView *view)
{
    return PAGE_FIRST_HINT + lesson_of(view)->hint_count;
}

/* In the last lesson, the button that would lead on does the exporting. */
static bool offers_export(const LessonView *view)
{
    return lesson_of(view)->exports.size > 0 &&
           (view->report.verdict != VERDICT_PASSED ||
            view->lesson + 1 == view->course->syllabus->lesson_count);
}

/* Layout */

static Rect share_of_row(Rect row, int index, int count)
{
    int left = (row.w + 2) * index / count;
    return (Rect){row.x + left, row.y, (row.w + 2) * (index + 1) / count - left - 2, row.h};
}

static Rect row_at(const LessonView *view, int y, int height)
{
    return (Rect){view->area.x + MARGIN, view->area.y + y, view->area.w - 2 * MARGIN, height};
}

static Rect tab_rect(const LessonView *view, int index)
{
    Rect row = row_at(view, 8, TAB_HEIGHT);
    row.w = min_int(row.w - LIST_WIDTH - GAP, chapter_of(view)->count * TAB_WIDTH);
    return share_of_row(row, index, chapter_of(view)->count);
}

static Rect page_rect(const LessonView *view, int page)
{
    return share_of_row(row_at(view, HEAD_HEIGHT - TAB_HEIGHT - 2, TAB_HEIGHT), page,
                        max_int(page_count(view), 5));
}

static Rect button_rect(const LessonView *view, int button)
{
    if (button != BUTTON_LIST)
        return share_of_row(row_at(view, view->area.h - BUTTON_HEIGHT - 8, BUTTON_HEIGHT), button,
                            BUTTON_LIST);
    Rect row = row_at(view, 8, TAB_HEIGHT);
    return (Rect){row.x + row.w - LIST_WIDTH, row.y, LIST_WIDTH, row.h};
}

/* Prose. With a NULL canvas, these only measure. Each returns the y below what it wrote. */

/* Takes out the backticks, and gives each byte that is left a flag that says whether it is code. */
static void find_code(Span paragraph, Buffer *plain, Buffer *is_code)
{
    bool in_code = false;
    for (size_t i = 0; i < paragraph.size; i++) {
        in_code ^= paragraph.at[i] == '`';
        if (paragraph.at[i] != '`') {
            buffer_put(plain, paragraph.at[i]);
            buffer_put(is_code, (char)in_code);
        }
    }
}

static int write_paragraph(Canvas *canvas, Rect column, Colour colour, Span paragraph)
{
    Buffer plain = {0}, is_code = {0};
    find_code(paragraph, &plain, &is_code);
    for (size_t at = 0; at < plain.size && !is_code.failed; column.y += LINE_HEIGHT) {
        size_t end = at + letter_break(plain.data + at, column.w);
        for (int x = column.x; at < end;) {
            size_t run = 1;
            while (at + run < end && is_code.data[at + run] == is_code.data[at])
                run++;
            x = letter_bytes(canvas, x, column.y, is_code.data[at] ? THEME_INFO : colour,
                             plain.data + at, run);
            at += run;
        }
        at += plain.data[at] == ' ';
    }
    buffer_free(&plain);
    buffer_free(&is_code);
    return column.y;
}

static int write_prose(Canvas *canvas, Rect column, Colour colour, const char *text)
{
    while (*text) {
        size_t size = strcspn(text, "\n");
        if (size == 0) {
            column.y += GAP;
        } else if (!text_starts_with(text, "  ")) {
            column.y = write_paragraph(canvas, column, colour, (Span){text, size});
        } else {
            if (canvas) {
                canvas_fill(canvas, (Rect){column.x, column.y, column.w, LINE_HEIGHT}, THEME_WELL);
                letter_bytes(canvas, column.x + 3, column.y, THEME_INFO, text + 2, size - 2);
            }
            column.y += LINE_HEIGHT;
        }
        text += size + (text[size] == '\n');
    }
    return column.y;
}

/* Parts */

static const char *page_name(const LessonView *view, int page)
{
    static const char *const names[] = {"Idea", "Task", "Hint 1", "Hint 2", "Hint 3"};
    return page >= PAGE_FIRST_HINT && page + 1 == page_count(view) ? "Answer" : names[page];
}

static void draw_tabs(const LessonView *view, Canvas *canvas)
{
    const Chapter *chapter = chapter_of(view);
    for (int i = 0; i < chapter->count; i++) {
        Rect tab = tab_rect(view, i);
        bool hover = rect_holds(tab, view->mouse_x, view->mouse_y);
        bool lit = course_has_passed(view->course, chapter->first + i);
        canvas_round(canvas, tab, lit ? THEME_GOOD : hover ? THEME_HOVER : THEME_CONTROL);
        letter_centred(canvas, tab, lit ? THEME_WELL : THEME_DIM,
                       view->course->syllabus->lessons[chapter->first + i].number);
        if (chapter->first + i == view->lesson)
            canvas_fill(canvas, (Rect){tab.x, tab.y + tab.h + 1, tab.w, 2}, THEME_ACCENT);
    }
    canvas_fill(canvas, row_at(view, HEAD_HEIGHT - 2, 1), THEME_CONTROL);
    for (int page = 0; page < page_count(view); page++) {
        Rect tab = page_rect(view, page);
        bool hover = rect_holds(tab, view->mouse_x, view->mouse_y);
        letter_centred(canvas, tab, page == view->page || hover ? THEME_TEXT : THEME_FAINT,
                       page_name(view, page));
        if (page == view->page)
            canvas_fill(canvas, (Rect){tab.x, tab.y + tab.h - 1, tab.w, 2}, THEME_ACCENT);
    }
}

static void draw_head(const LessonView *view, Canvas *canvas)
{
    int x = view->area.x + MARGIN, y = view->area.y + 29;
    draw_tabs(view, canvas);
    const char *title = buffer_text(&lesson_of(view)->title);
    if (2 * letter_width(title) <= view->area.w - 2 * MARGIN)
        letter_large(canvas, x, y, THEME_TEXT, title);
    else
        letter_fitted(canvas, x, y + 8, view->area.w - 2 * MARGIN, THEME_TEXT, title);
    /* The end of a long path says more than its start. */
    int room = view->area.w - 2 * MARGIN - letter_width("F2 edits") - LETTER_WIDTH;
    const char *file = view->file;
    while (letter_width(file) > room && strchr(file, '/'))
        file = strchr(file, '/') + 1;
    x = letter_text(canvas, x, y + 25, THEME_DIM, "F2 edits") + LETTER_WIDTH;
    letter_literal_fitted(canvas, x, y + 25, room, THEME_ACCENT, file);
}

static int draw_goals(const LessonReport *report, Canvas *canvas, Rect column)
{
    for (int i = 0; i < report->goal_count; i++, column.y++) {
        bool met = i < report->goals_met, current = i == report->goals_met;
        Rect box = {column.x, column.y + 1, 9, 9};
        if (met)
            letter_text(canvas, box.x + 2, column.y, THEME_GOOD, "✓");
        else
            canvas_frame(canvas, box, current ? THEME_WARNING : THEME_FAINT);
        Colour colour = met ? THEME_GOOD : current ? THEME_TEXT : THEME_DIM;
        column.y = write_prose(canvas, (Rect){column.x + 15, column.y, column.w - 15, 0}, colour,
                               words_for_prose(report->goals[i]));
    }
    return column.y;
}

/* It stands at the foot of the column, so that it never scrolls away. Returns its top. */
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
    const char *text = report->verdict == VERDICT_PASSED
                           ? words_for_prose(buffer_text(&lesson_of(view)->after))
                           : words_for(report->problem);
    Rect inner = {column.x + 9, 4 + LINE_HEIGHT, column.w - 13, 0};
    int bottom = column.y + column.h;
    column.y = bottom - write_prose(NULL, inner, 0, text) - 4;
    inner.y += column.y;
    canvas_fill(canvas, (Rect){column.x, column.y, column.w, bottom - column.y}, THEME_BACKDROP);
    canvas_fill(canvas, (Rect){column.x, column.y, 3, bottom - column.y}, looks[verdict].colour);
    letter_text(canvas, inner.x, column.y + 3, looks[verdict].colour,
                view->judging ? "Playing your cart…" : looks[verdict].heading);
    write_prose(canvas, inner, view->judging ? THEME_FAINT : THEME_TEXT, text);
    return column.y;
}

static void draw_body(LessonView *view, Canvas *canvas, Rect body)
{
    const Lesson *lesson = lesson_of(view);
    Rect column = {body.x + MARGIN, body.y, body.w - 2 * MARGIN, body.h};
    const Buffer *page = view->page == PAGE_IDEA   ? &lesson->idea
                         : view->page == PAGE_TASK ? &lesson->task
                                                   : &lesson->hints[view->page - PAGE_FIRST_HINT];
    const char *text = words_for_prose(buffer_text(page));
    /* A long hint takes the verdict's room. */
    bool leaves_room = write_prose(NULL, column, 0, text) < body.y + body.h * 2 / 3;
    if (view->page == PAGE_TASK || (view->page != PAGE_IDEA && leaves_room))
        body.h = draw_verdict(view, canvas, column) - 3 - body.y;
    Rect before = canvas_clip(canvas, body);
    column.y = body.y - view->scroll;
    column.y = write_prose(canvas, column, THEME_TEXT, text);
    if (view->page == PAGE_TASK) {
        column.y += GAP + 2;
        column.y = draw_goals(&view->report, canvas, column);
    }
    int height = column.y + view->scroll - body.y;
    view->scroll = clamp_int(view->scroll, 0, max_int(height - body.h, 0));
    view->more = clamp_int(height - body.h - view->scroll, 0, max_int(body.h - LINE_HEIGHT, 0));
    if (height > body.h && body.h > 0)
        canvas_fill(canvas,
                    (Rect){body.x + body.w - 4, body.y + view->scroll * body.h / height, 2,
                           body.h * body.h / height},
                    THEME_FAINT);
    canvas->clip = before;
}

static bool is_enabled(const LessonView *view, int button)
{
    if (button == BUTTON_NEXT)
        return offers_export(view) || view->lesson + 1 < view->course->syllabus->lesson_count;
    return button != BUTTON_BACK || view->lesson > 0;
}

/* After the answer comes the task again. */
static int next_page(const LessonView *view)
{
    if (view->page + 1 < page_count(view))
        return view->page + 1;
    return view->page == PAGE_TASK ? PAGE_IDEA : PAGE_TASK;
}

static const char *button_label(const LessonView *view, int button)
{
    static const char *const pages[] = {"Idea Ctrl+H", "Task Ctrl+H", "Hint Ctrl+H"};
    int page = next_page(view);
    switch (button) {
    case BUTTON_BACK: return "Back Ctrl+B";
    case BUTTON_NEXT: return offers_export(view) ? "Export Ctrl+N" : "Next Ctrl+N";
    case BUTTON_LIST: return "All Ctrl+L";
    default:
        if (view->more > 0)
            return "More Ctrl+H";
        return page >= PAGE_FIRST_HINT && page + 1 == page_count(view)
                   ? "Answer Ctrl+H"
                   : pages[min_int(page, PAGE_FIRST_HINT)];
    }
}

static int urged_button(const LessonView *view)
{
    bool has_passed = view->report.verdict == VERDICT_PASSED;
    if (view->page == PAGE_IDEA && !has_passed)
        return BUTTON_MORE;
    if (has_passed && view->lesson + 1 == view->course->syllabus->lesson_count)
        return BUTTON_LIST;
    return has_passed || offers_export(view) ? BUTTON_NEXT : -1;
}

static void draw_buttons(const LessonView *view, Canvas *canvas)
{
    for (int i = 0; i < BUTTON_COUNT; i++) {
        Rect rect = button_rect(view, i);
        bool enabled = is_enabled(view, i), urged = i == urged_button(view);
        bool hover = enabled && rect_holds(rect, view->mouse_x, view->mouse_y);
        Colour lit = view->report.verdict == VERDICT_PASSED ? THEME_GOOD : THEME_ACCENT;
        canvas_round(canvas, rect, urged ? lit : hover ? THEME_HOVER : THEME_CONTROL);
        letter_centred(canvas, rect,
                       urged     ? THEME_WELL
                       : enabled ? THEME_TEXT
                                 : THEME_FAINT,
                       button_label(view, i));
    }
}

void lesson_view_draw(LessonView *view, Canvas *canvas, Rect area)
{
    view->area = area;
    canvas_fill(canvas, area, THEME_PANEL);
    draw_head(view, canvas);
    int top = area.y + HEAD_HEIGHT + 4;
    draw_body(view, canvas, (Rect){area.x, top, area.w, button_rect(view, 0).y - 5 - top});
    draw_buttons(view, canvas);
}

/* Events */

void lesson_view_turn_to(LessonView *view, int page)
{
    view->page = page;
    view->scroll = view->more = 0;
}

static void press(LessonView *view, int button)
{
    if (!is_enabled(view, button))
        return;
    if (button == BUTTON_MORE && view->more > 0)
        view->scroll += view->more;
    else if (button == BUTTON_MORE)
        lesson_view_turn_to(view, next_page(view));
    else if (button == BUTTON_LIST)
        view->wanted = WANTS_LIST;
    else if (button == BUTTON_NEXT && offers_export(view))
        view->wants_export = true;
    else
        view->wanted = view->lesson + (button == BUTTON_NEXT ? 1 : -1);
}

static void click_tabs(LessonView *view, int x, int y)
{
    for (int i = 0; i < chapter_of(view)->count; i++)
        if (rect_holds(tab_rect(view, i), x, y))
            view->wanted = chapter_of(view)->first + i;
    for (int page = 0; page < page_count(view); page++)
        if (rect_holds(page_rect(view, page), x, y))
            lesson_view_turn_to(view, page);
}

bool lesson_view_event(LessonView *view, const UiEvent *event)
{
    view->mouse_x = event->x;
    view->mouse_y = event->y;
    bool click = event->type == UI_MOUSE_DOWN && event->button == MOUSE_LEFT;
    bool shortcut = event->type == UI_KEY_DOWN && event->ctrl && !event->shift && !event->repeat;
    for (int i = 0; i < BUTTON_COUNT; i++) {
        if ((shortcut && event->key == button_keys[i]) ||
            (click && rect_holds(button_rect(view, i), event->x, event->y))) {
            press(view, i);
            return true;
        }
    }
    if (!rect_holds(view->area, event->x, event->y))
        return false;
    if (click)
        click_tabs(view, event->x, event->y);
    if (event->type == UI_WHEEL)
        view->scroll = max_int(view->scroll - event->wheel * LINE_HEIGHT, 0);
    return click || event->type == UI_WHEEL;
}
