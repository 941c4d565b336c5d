#include "editors/code/text_keys.h"

#include "base/charset.h"
#include "editors/code/text_commands.h"
#include "editors/code/text_motion.h"
#include "platform/platform.h"

void text_keys_move(TextBuffer *text, int offset, bool extends)
{
    text_buffer_select(text, extends ? text->anchor : offset, offset);
    text_buffer_end_step(text);
}

void text_keys_as_utf8(const TextBuffer *text, Span part, Buffer *out)
{
    while (part.size) {
        int32_t code;
        size_t size = utf8_decode(part.at, part.size, &code);
        if (code >= 0)
            buffer_append(out, part.at, size);
        else if (text->language.dialect == DIALECT_PICO8)
            buffer_puts(out, p8scii_spelling((uint8_t)*part.at));
        else
            text_decode_windows_1252(*part.at, out);
        part = span_after(part, size);
    }
}

static int beside_cursor(const TextBuffer *text, const UiEvent *key, int direction)
{
    return (key->ctrl ? text_motion_word : text_motion_character)(text, text->cursor, direction);
}

static void move_sideways(TextBuffer *text, const UiEvent *key, int direction)
{
    if (text->anchor != text->cursor && !key->shift && !key->ctrl)
        text_keys_move(text, direction < 0 ? text_buffer_from(text) : text_buffer_to(text), false);
    else
        text_keys_move(text, beside_cursor(text, key, direction), key->shift);
}

/* Home goes to the line's code, and from there to its very start. */
static int home_of(const TextBuffer *text, int line)
{
    int start = text_buffer_line_start(text, line);
    int code = start + (int)text_buffer_indent(text, line).size;
    return text->cursor == code ? start : code;
}

/* With no selection, the line is taken. */
static void copy(TextBuffer *text, int line, bool cuts)
{
    int from = text_buffer_from(text), to = text_buffer_to(text);
    if (from == to) {
        from = text_buffer_line_start(text, line);
        to = text_buffer_line_start(text, line + 1);
    }
    Buffer copied = {0};
    text_keys_as_utf8(text, text_buffer_span(text, from, to), &copied);
    if (copied.size && !copied.failed) {
        platform_copy(copied.data);
        if (cuts)
            text_buffer_replace(text, from, to, (Span){"", 0});
    }
    buffer_free(&copied);
}

static void paste(TextBuffer *text)
{
    Buffer pasted = {0};
    platform_paste(&pasted);
    if (pasted.size)
        text_command_insert(text, span_of(&pasted));
    buffer_free(&pasted);
}

static bool use_shortcut(TextBuffer *text, int key, int line)
{
    text_buffer_end_step(text);
    switch (key) {
    case 'a': text_buffer_select(text, 0, text_buffer_size(text)); break;
    case 'c':
    case 'x': copy(text, line, key == 'x'); break;
    case 'v': paste(text); break;
    default: return false;
    }
    text_buffer_end_step(text);
    return true;
}

bool text_keys_edit(TextBuffer *text, const UiEvent *key)
{
    int line = text_buffer_line_at(text, text->cursor);
    switch (key->key) {
    case KEY_LEFT: move_sideways(text, key, -1); break;
    case KEY_RIGHT: move_sideways(text, key, 1); break;
    case KEY_HOME: text_keys_move(text, key->ctrl ? 0 : home_of(text, line), key->shift); break;
    case KEY_END:
        text_keys_move(text, key->ctrl ? text_buffer_size(text) : text_buffer_line_end(text, line),
                       key->shift);
        break;
    case KEY_BACKSPACE: text_command_erase(text, beside_cursor(text, key, -1)); break;
    case KEY_DELETE: text_command_erase(text, beside_cursor(text, key, 1)); break;
    default: return key->ctrl && key->key && use_shortcut(text, key->key, line);
    }
    return true;
}
