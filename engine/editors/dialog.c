#include "editors/dialog.h"

#include <stdio.h>

#include "ui/words.h"

enum { BOX_WIDTH = 400, PADDING = DIALOG_PADDING };

Rect dialog_open_box(EditContext *context, int width, int height, const char *title)
{
    Canvas *canvas = context->ui.canvas;
    Rect box = rect_centred(context->bounds, width, height + LINE_HEIGHT + 3 * PADDING - 4);
    canvas_tint(canvas, context->bounds, THEME_WELL, 170);
    canvas_round(canvas, rect_inset(box, -1), THEME_HOVER);
    canvas_round(canvas, box, THEME_PANEL);
    box = rect_inset(box, PADDING);
    letter_fitted(canvas, box.x, box.y, box.w, THEME_ACCENT, title);
    ui_cut_top(&box, LINE_HEIGHT, PADDING - 4);
    return box;
}

int dialog_ask(EditContext *context, const char *title, const char *text, const Control *answers,
               int count)
{
    Ui *ui = &context->ui;
    int height = letter_wrapped(NULL, 0, 0, BOX_WIDTH - 2 * PADDING, 0, text);
    Rect box = dialog_open_box(context, BOX_WIDTH, height + PADDING + BUTTON_HEIGHT + 2, title);
    letter_wrapped(ui->canvas, box.x, box.y, box.w, THEME_TEXT, text);
    Rect row = ui_cut_bottom(&box, BUTTON_HEIGHT + 2, 0);
    int answer = DIALOG_NO_ANSWER;
    for (int i = count - 1; i >= 0; i--) {
        char keys[KEYS_SIZE], label[64];
        ui_shortcut_name(answers[i].shortcut, keys);
        snprintf(label, sizeof label, "%s (%s)", words_for(answers[i].label), keys);
        Control control = answers[i];
        control.label = label;
        if (ui_choice(ui, ui_cut_right(&row, letter_width(label) + 14, GAP), control,
                      control.shortcut == KEY_ENTER))
            answer = i;
    }
    return answer;
}

bool dialog_list_keys(EditContext *context)
{
    enum { COLUMNS = 3, ROW = KEYCAP_HEIGHT + 3 };
    Ui *ui = &context->ui;
    int rows = (ui->hint_count + COLUMNS - 1) / COLUMNS;
    Rect box =
        dialog_open_box(context, WIDE_WIDTH - 2 * PADDING, rows * ROW, "Keys in this editor");
    for (int i = 0; i < ui->hint_count; i++)
        letter_keycap(ui->canvas, ui_column(box, i / rows, COLUMNS, 0).x, box.y + i % rows * ROW,
                      ui->hints[i].keys, ui->hints[i].text);
    const UiEvent *event = ui->event;
    return event &&
           (event->type == UI_MOUSE_DOWN || (event->type == UI_KEY_DOWN && !event->repeat));
}
