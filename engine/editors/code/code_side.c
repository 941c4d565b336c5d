#include <stdio.h>

#include "editors/code/code_assist.h"
#include "editors/code/code_parts.h"

enum { ROW_HEIGHT = 16, FRAME = 1 };

/* The side of a sharp picture of about this size, on the screen's canvas. */
static int picture_side(const CodeEditor *editor, int about)
{
    int scale = max_int(editor->context->screen->magnification, 1);
    return (max_int(about * scale / KABE_WIDTH, 1) * KABE_WIDTH + scale - 1) / scale;
}

static void work_picture(CodeEditor *editor, Rect box)
{
    EditStage *stage = editor->stage;
    Ui *ui = &editor->context->ui;
    if (ui_area(ui, box, "Ctrl+P", "Play here. Esc gives the keys back to the code").pressed)
        stage->has_keys = true;
    canvas_fill(ui->canvas, box, stage->has_keys ? THEME_ACCENT : THEME_HOVER);
    box = rect_inset(box, FRAME);
    if (ui->drawing)
        stage->draw(stage, ui->canvas, box);
    if (stage->error) {
        Rect band = ui_cut_bottom(&box, ROW_HEIGHT, 0);
        canvas_fill(ui->canvas, band, THEME_ERROR);
        letter_centred(ui->canvas, band, THEME_WELL, "Stopped");
    }
}

static void work_buttons(CodeEditor *editor, Rect row)
{
    static const Control play = {"Play here", ICON_NONE, WITH_CTRL | 'p',
                                 "Give the keys to the game. Esc gives them back"},
                         restart = {"Restart", ICON_NONE, WITH_CTRL | 'r',
                                    "Run the code as it stands, saved or not"},
                         pause = {"‖", ICON_NONE, WITH_CTRL | WITH_SHIFT | 'p',
                                  "Pause the game, or let it go on"};
    EditStage *stage = editor->stage;
    Ui *ui = &editor->context->ui;
    ui_hint(ui, "Ctrl+Shift+P", "Pause");
    if (ui_choice(ui, ui_cut_right(&row, ROW_HEIGHT, 1), pause, stage->is_paused))
        stage->request(stage, STAGE_PAUSE);
    if (ui_button(ui, ui_cut_right(&row, row.w * 4 / 9, 1), restart, BUTTON_PLAIN))
        stage->request(stage, STAGE_RESTART);
    ui_toggle(ui, row, play, &stage->has_keys);
}

static void work_note(CodeEditor *editor, Rect *area, const ReviewNote *note)
{
    Ui *ui = &editor->context->ui;
    const KabeMessage *message = &note->message;
    Colour colour = code_severity_colour(message->severity);
    int height = LINE_HEIGHT + letter_wrapped(NULL, 0, 0, area->w - 10, 0, message->text) + 5;
    Rect card = ui_cut_top(area, min_int(height, area->h), 2);
    Touch touch = ui_area(ui, card, "Ctrl+E", "Go to this place in the code");
    if (touch.pressed)
        code_assist_go_to_note(editor, note);
    canvas_round(ui->canvas, card, touch.hovered ? THEME_CONTROL : THEME_PANEL);
    canvas_fill(ui->canvas, (Rect){card.x, card.y, 2, card.h}, colour);
    char place[PATH_SIZE + 16];
    int line = message->line;
    if (note->place.file >= 0) {
        const SourceFile *file = editor->sources->files[note->place.file];
        line = file->first_line + text_buffer_line_at(&file->text, (int)note->place.start);
    }
    snprintf(place, sizeof place, "%s:%d", path_name(message->file), line);
    Rect clip = canvas_clip(ui->canvas, card);
    letter_literal_fitted(ui->canvas, card.x + 6, card.y + 2, card.w - 10, colour, place);
    letter_wrapped(ui->canvas, card.x + 6, card.y + 2 + LINE_HEIGHT, card.w - 10, THEME_DIM,
                   message->text);
    ui->canvas->clip = clip;
}

static void work_notes(CodeEditor *editor, Rect area)
{
    const Assist *assist = &editor->assist;
    const KabeMessage *error = editor->stage->error;
    Canvas *canvas = editor->context->ui.canvas;
    for (int i = 0; i < assist->note_count && area.h > 2 * LINE_HEIGHT; i++)
        work_note(editor, &area, &assist->notes[i]);
    if (assist->note_count)
        return;
    Rect clip = canvas_clip(canvas, area);
    if (error)
        letter_wrapped(canvas, area.x + 2, area.y + 2, area.w - 4, THEME_DIM, error->text);
    else
        letter_text(canvas, area.x + 2, area.y + 2, assist->review_due ? THEME_FAINT : THEME_GOOD,
                    "✓ No problems seen");
    canvas->clip = clip;
}

void code_side_work(CodeEditor *editor, Rect *area)
{
    EditStage *stage = editor->stage;
    Ui *ui = &editor->context->ui;
    editor->sheet.corner = 0;
    if (stage->panel_width && stage->panel_is_tall) {
        stage->work_panel(stage, ui, ui_cut_right(area, stage->panel_width, GAP));
        if (!editor->hides_side)
            editor->sheet.corner = picture_side(editor, area->h *
                                                            (stage->has_keys       ? 6
                                                             : stage->stopped_line ? 5
                                                                                   : 3) /
                                                            10) +
                                   2 * FRAME;
    }
    bool has_panel = stage->panel_width && !stage->panel_is_tall;
    if (!has_panel && (editor->hides_side || stage->panel_width)) {
        stage->has_keys &= !editor->hides_side;
        work_buttons(editor, (Rect){-WIDE_WIDTH, -WIDE_HEIGHT, 0, 0}); /* for their keys alone */
        return;
    }
    int side =
        picture_side(editor, has_panel ? area->h * 5 / 12 : min_int(area->h * 5 / 8, area->w / 3));
    Rect column = ui_cut_right(area, max_int(side + 2 * FRAME, stage->panel_width), GAP);
    work_buttons(editor, ui_cut_top(&column, ROW_HEIGHT - 2, 2));
    Rect picture = ui_cut_top(&column, side + 2 * FRAME, 4);
    work_picture(editor, rect_centred(picture, picture.h, picture.h));
    if (has_panel)
        stage->work_panel(stage, ui, column);
    else
        work_notes(editor, column);
}

void code_side_work_corner(CodeEditor *editor)
{
    Rect place = editor->sheet.place;
    int side = editor->sheet.corner;
    if (side)
        work_picture(editor,
                     (Rect){place.x + place.w - side, place.y + place.h - side, side, side});
}
