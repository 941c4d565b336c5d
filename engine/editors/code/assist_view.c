#include "editors/code/assist_view.h"

#include <string.h>

#include "editors/code/code_assist.h"
#include "editors/code/code_rows.h"
#include "editors/code/code_sheet.h"
#include "ui/words.h"

enum { CHOICES_SHOWN = 8, WIDEST_CHOICE = 48 };

/* Adds a paragraph, and takes its room from the area. */
static void paragraph(Sheet *sheet, Rect *area, Colour ink, const char *text)
{
    ui_cut_top(area,
               fine_wrapped(&sheet->font, &sheet->canvas, area->x, area->y, area->w, ink, text), 0);
}

static void draw_help(Sheet *sheet, Rect area, const CodeHelp *help, bool shows_example)
{
    FineFont *font = &sheet->font;
    const char *signature = help->signature;
    size_t start = help->parameter_start, end = help->parameter_end;
    int x = fine_span(font, &sheet->canvas, area.x, area.y, THEME_INFO, (Span){signature, start});
    x = fine_span(font, &sheet->canvas, x, area.y, THEME_ACCENT,
                  (Span){signature + start, end - start});
    x = fine_literal(font, &sheet->canvas, x, area.y, THEME_INFO, signature + end);
    const char *more = shows_example ? "Ctrl+U: less" : "Ctrl+U: example";
    int right = area.x + area.w - fine_text(font, NULL, 0, 0, 0, more);
    if (*help->example && right > x + font->width)
        fine_text(font, &sheet->canvas, right, area.y, THEME_FAINT, more);
    ui_cut_top(&area, font->height, 0);
    paragraph(sheet, &area, THEME_DIM, help->summary);
    ui_cut_top(&area, font->height / 2, 0);
    if (shows_example)
        paragraph(sheet, &area, THEME_TEXT, help->example);
}

static void draw_strip(CodeEditor *editor)
{
    Sheet *sheet = &editor->sheet;
    const Assist *assist = &editor->assist;
    int letter = sheet->font.width;
    Rect area = {letter, sheet->strip.y + letter / 2,
                 sheet->strip.w - sheet->corner * sheet->scale - 2 * letter,
                 sheet->strip.h - letter};
    bool points = assist->pointed >= 0;
    const ReviewNote *note =
        code_assist_note(editor, points ? text_buffer_line_at(code_text(editor), assist->pointed)
                                        : code_line(editor));
    canvas_fill(&sheet->canvas, sheet->strip, THEME_PANEL);
    Rect clip = canvas_clip(&sheet->canvas, area);
    if (assist->choice_count) {
        const CodeChoice *choice = &assist->choices[assist->chosen];
        paragraph(sheet, &area, THEME_INFO, *choice->detail ? choice->detail : choice->name);
        paragraph(sheet, &area, THEME_DIM, choice->summary);
        paragraph(sheet, &area, THEME_FAINT, words_for("Tab takes this name."));
    } else if (note && !(assist->has_help && (editor->is_typing || assist->shows_example))) {
        paragraph(sheet, &area, code_severity_colour(note->message.severity),
                  words_for(note->message.text));
        paragraph(sheet, &area, THEME_TEXT, words_for(note->message.fix));
    } else if (assist->has_help) {
        draw_help(sheet, area, &assist->help, assist->shows_example);
    } else {
        paragraph(
            sheet, &area, THEME_FAINT,
            words_for("Point at a name to read about it.\nCtrl+S saves the code and runs it."));
    }
    sheet->canvas.clip = clip;
}

static const char *label_of(const CodeChoice *choice)
{
    return strncmp(choice->detail, choice->name, strlen(choice->name)) == 0 ? choice->detail
                                                                            : choice->name;
}

static void draw_choice(Sheet *sheet, Rect row, const CodeChoice *choice, bool chosen)
{
    static const Colour inks[] = {
        [CHOICE_LOCAL] = THEME_TEXT,    [CHOICE_GLOBAL] = THEME_TEXT,
        [CHOICE_FIELD] = THEME_TEXT,    [CHOICE_FUNCTION] = CODE_INK_FUNCTION,
        [CHOICE_BUILT_IN] = THEME_INFO, [CHOICE_KEYWORD] = CODE_INK_KEYWORD};
    if (chosen)
        canvas_fill(&sheet->canvas, row, THEME_HOVER);
    int x = fine_literal(&sheet->font, &sheet->canvas, row.x + sheet->font.width, row.y,
                         inks[choice->kind], choice->name);
    fine_literal(&sheet->font, &sheet->canvas, x, row.y, chosen ? THEME_DIM : THEME_FAINT,
                 label_of(choice) + strlen(choice->name));
}

static void draw_choices(CodeEditor *editor)
{
    Sheet *sheet = &editor->sheet;
    Assist *assist = &editor->assist;
    FineFont *font = &sheet->font;
    int shown = min_int(min_int(assist->choice_count, CHOICES_SHOWN), max_int(sheet->rows / 2, 1));
    int width = 0;
    assist->first_choice =
        clamp_int(assist->first_choice, assist->chosen - shown + 1, assist->chosen);
    for (int i = 0; i < assist->choice_count; i++)
        width = max_int(width, fine_literal(font, NULL, 0, 0, 0, label_of(&assist->choices[i])));
    width = min_int(width, WIDEST_CHOICE * font->width) + 2 * font->width;
    Rect word = code_rows_caret(editor, (int)assist->replaced.start);
    Rect box = {max_int(min_int(word.x + word.w - font->width, sheet->scroll_bar.x - width), 1),
                word.y + word.h + 2, width, shown * font->height};
    if (box.y + box.h > sheet->strip.y)
        box.y = word.y - box.h - 2;
    sheet->choices = box;
    canvas_round(&sheet->canvas, rect_inset(box, -1), THEME_HOVER);
    canvas_fill(&sheet->canvas, box, THEME_PANEL);
    Rect clip = canvas_clip(&sheet->canvas, box);
    for (int i = assist->first_choice; i < assist->first_choice + shown; i++)
        draw_choice(sheet, ui_cut_top(&box, font->height, 0), &assist->choices[i],
                    i == assist->chosen);
    sheet->canvas.clip = clip;
}

void assist_view_draw(CodeEditor *editor)
{
    draw_strip(editor);
    editor->sheet.choices = (Rect){0};
    if (editor->assist.choice_count)
        draw_choices(editor);
}
