#include "editors/code/text_field.h"

#include <string.h>

#include "editors/code/text_commands.h"
#include "editors/code/text_keys.h"
#include "ui/lettering.h"
#include "ui/theme.h"

enum { PADDING = 4 };

bool text_field_event(TextBuffer *field, const UiEvent *event)
{
    if (event->type == UI_TEXT)
        text_command_insert(field, (Span){event->text, strlen(event->text)});
    else if (event->type != UI_KEY_DOWN || !text_keys_edit(field, event))
        return false;
    int end = text_buffer_line_end(field, 0);
    if (end > TEXT_FIELD_LIMIT)
        for (end = TEXT_FIELD_LIMIT; end > 0 && (field->bytes.data[end] & 0xc0) == 0x80;)
            end--;
    text_buffer_replace(field, end, text_buffer_size(field), (Span){"", 0});
    return true;
}

static int width_before(const TextBuffer *field, int offset)
{
    return letter_bytes(NULL, 0, 0, 0, buffer_text(&field->bytes), offset);
}

Rect text_field_draw(const TextBuffer *field, Canvas *canvas, Rect box, const char *prompt,
                     const char *composing)
{
    const char *text = buffer_text(&field->bytes), *unfinished = composing ? composing : "";
    canvas_round(canvas, box, composing ? THEME_ACCENT : THEME_CONTROL);
    canvas_fill(canvas, rect_inset(box, 1), THEME_WELL);
    Rect clip = canvas_clip(canvas, rect_inset(box, 1));
    int reach = width_before(field, field->cursor) + letter_literal(NULL, 0, 0, 0, unfinished);
    int left = box.x + min_int(PADDING, box.w - PADDING - reach);
    int y = box.y + (box.h - LINE_HEIGHT) / 2, from = width_before(field, text_buffer_from(field));
    Rect selected = {left + from, y, width_before(field, text_buffer_to(field)) - from,
                     LINE_HEIGHT};
    Rect caret = {left + reach - 1, y, 1, LINE_HEIGHT};
    if (composing)
        canvas_fill(canvas, selected, THEME_HOVER);
    int x = letter_bytes(canvas, left, y, THEME_TEXT, text, field->cursor);
    x = letter_literal(canvas, x, y, THEME_ACCENT, unfinished);
    if (letter_literal(canvas, x, y, THEME_TEXT, text + field->cursor) == left)
        letter_text(canvas, left + 1, y, THEME_FAINT, prompt);
    if (composing)
        canvas_fill(canvas, caret, THEME_ACCENT);
    canvas->clip = clip;
    return caret;
}
