#include "ui/key_list.h"

#include "ui/lettering.h"
#include "ui/theme.h"

enum { ROW_HEIGHT = KEYCAP_HEIGHT + 1, MARGIN = 8, KEY_COLUMN = 58 };

void key_list_draw(Canvas *canvas, Rect area, const KeyHelp *rows, size_t count)
{
    int width = 0;
    for (size_t i = 0; i < count; i++)
        width = max_int(width, letter_width(rows[i].meaning) + (rows[i].key ? KEY_COLUMN : 0));
    Rect card = rect_centred(area, width + 2 * MARGIN, (int)count * ROW_HEIGHT + 2 * MARGIN);
    canvas_tint(canvas, area, THEME_WELL, 170);
    canvas_round(canvas, rect_inset(card, -1), THEME_HOVER);
    canvas_round(canvas, card, THEME_PANEL);
    for (size_t i = 0; i < count; i++) {
        int x = card.x + MARGIN, y = card.y + MARGIN + (int)i * ROW_HEIGHT;
        if (rows[i].key) {
            letter_keycap(canvas, x + KEY_COLUMN - 14 - letter_width(rows[i].key), y, rows[i].key,
                          "");
            letter_text(canvas, x + KEY_COLUMN, y, THEME_TEXT, rows[i].meaning);
        } else {
            int end = letter_text(canvas, x, y + 1, THEME_ACCENT, rows[i].meaning) + 4;
            canvas_fill(canvas, (Rect){end, y + 7, x + width - end, 1}, THEME_CONTROL);
        }
    }
}
