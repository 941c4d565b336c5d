#include <stdio.h>
#include <string.h>

#include "base/charset.h"
#include "editors/code/code_input.h"
#include "editors/code/code_parts.h"
#include "editors/code/text_commands.h"
#include "editors/dialog.h"

enum { LETTERS = 26, CELL = 20, FIRST_SYMBOL = 16, SYMBOLS = 16 };
enum { GLYPH_COUNT = 256 - FIRST_GLYPH + SYMBOLS, GLYPH_ROWS = (GLYPH_COUNT - 1) / LETTERS + 1 };

static void put_glyph(CodeEditor *editor, const char *spelling)
{
    if (editor->bar.focus)
        text_command_insert(editor->bar.focus, (Span){spelling, strlen(spelling)});
    else
        code_input_type(editor, spelling);
    editor->assist.choice_count = 0;
}

/* The first row is what PICO-8 types for Shift and a letter. */
bool code_glyphs_ask(CodeEditor *editor)
{
    Ui *ui = &editor->context->ui;
    Rect box =
        dialog_open_box(editor->context, LETTERS * CELL + 2 * DIALOG_PADDING,
                        GLYPH_ROWS * CELL + LINE_HEIGHT, "Press a letter, or click a character");
    ui_cut_top(&box, LINE_HEIGHT, 0);
    for (int i = 0; i < GLYPH_COUNT; i++) {
        int character =
            FIRST_GLYPH + i < 256 ? FIRST_GLYPH + i : FIRST_GLYPH + i - 256 + FIRST_SYMBOL;
        Rect cell = {box.x + i % LETTERS * CELL, box.y + i / LETTERS * CELL, CELL - 1, CELL - 1};
        char key[] = {i < LETTERS ? 'A' + i : 0, 0};
        Touch touch = ui_area(ui, cell, *key ? key : "Click", "Put this character in the code");
        letter_centred(ui->canvas, (Rect){cell.x, cell.y - LINE_HEIGHT, cell.w, LINE_HEIGHT},
                       THEME_DIM, key);
        canvas_round(ui->canvas, cell, touch.hovered ? THEME_HOVER : THEME_CONTROL);
        letter_centred(ui->canvas, cell, THEME_TEXT, p8scii_spelling(character));
        if (touch.pressed ||
            (*key && (ui_key(ui, 'a' + i) || ui_key(ui, WITH_SHIFT | ('a' + i))))) {
            put_glyph(editor, p8scii_spelling(character));
            editor->used_shortcut = true;
            return true;
        }
    }
    return ui_key(ui, KEY_ESCAPE) || (ui->event && ui->event->type == UI_MOUSE_DOWN);
}
