#include "studio/prompt.h"

#include <stdio.h>
#include <string.h>

#include "ui/lettering.h"
#include "ui/theme.h"
#include "ui/words.h"

enum { LOG_SIZE = 32 << 10, ENTRY_SIZE = 8 << 10, MARGIN = 6, INDENT = 2 * LETTER_WIDTH };

static const char welcome[] = "Type a name to see its value, or change it, as in player.x = 10. "
                              "Tab completes a name, and ↑ brings back a line.";

static size_t step_cursor(const Prompt *prompt, int direction)
{
    size_t at = prompt->cursor;
    if (direction < 0 ? at == 0 : !prompt->line[at])
        return at;
    do
        at += direction;
    while (at > 0 && (prompt->line[at] & 0xc0) == 0x80);
    return at;
}

static void replace(Prompt *prompt, size_t from, size_t to, const char *text)
{
    size_t size = strlen(text), tail = strlen(prompt->line + to) + 1;
    if (from + size + tail > sizeof prompt->line)
        return;
    memmove(prompt->line + from + size, prompt->line + to, tail);
    memmove(prompt->line + from, text, size);
    prompt->cursor = from + size;
}

static void recall(Prompt *prompt, int back)
{
    if (back < 0 || back > min_int(prompt->entered_count, PROMPT_REMEMBERS))
        return;
    prompt->recalled = back;
    replace(prompt, 0, strlen(prompt->line),
            back ? prompt->entered[(prompt->entered_count - back) % PROMPT_REMEMBERS] : "");
}

static bool enter(Prompt *prompt)
{
    if (!prompt->line[strspn(prompt->line, " ")])
        return false;
    memcpy(prompt->entered[prompt->entered_count++ % PROMPT_REMEMBERS], prompt->line,
           sizeof prompt->line);
    recall(prompt, 0);
    prompt->scroll = 0;
    return true;
}

static bool on_key(Prompt *prompt, int key)
{
    prompt->choices[0] = '\0';
    switch (key) {
    case KEY_TAB: prompt->wants_completion = true; break;
    case KEY_ENTER: return enter(prompt);
    case KEY_LEFT: prompt->cursor = step_cursor(prompt, -1); break;
    case KEY_RIGHT: prompt->cursor = step_cursor(prompt, 1); break;
    case KEY_HOME: prompt->cursor = 0; break;
    case KEY_END: prompt->cursor = strlen(prompt->line); break;
    case KEY_BACKSPACE: replace(prompt, step_cursor(prompt, -1), prompt->cursor, ""); break;
    case KEY_DELETE: replace(prompt, prompt->cursor, step_cursor(prompt, 1), ""); break;
    case KEY_UP: recall(prompt, prompt->recalled + 1); break;
    case KEY_DOWN: recall(prompt, prompt->recalled - 1); break;
    case KEY_PAGE_UP: prompt->scroll += 6 * LINE_HEIGHT; break;
    case KEY_PAGE_DOWN: prompt->scroll -= 6 * LINE_HEIGHT; break;
    default: break;
    }
    return false;
}

bool prompt_event(Prompt *prompt, const UiEvent *event)
{
    if (event->type == UI_TEXT)
        replace(prompt, prompt->cursor, prompt->cursor, event->text);
    if (event->type == UI_WHEEL)
        prompt->scroll += event->wheel * 2 * LINE_HEIGHT;
    return event->type == UI_KEY_DOWN && on_key(prompt, event->key);
}

bool prompt_take(Prompt *prompt, char code[PROMPT_LINE_SIZE])
{
    if (prompt->taken_count == prompt->entered_count)
        return false;
    memcpy(code, prompt->entered[prompt->taken_count++ % PROMPT_REMEMBERS], PROMPT_LINE_SIZE);
    prompt_add(prompt, PROMPT_ASKED, code, strlen(code));
    return true;
}

void prompt_complete(Prompt *prompt, Debugger *debugger)
{
    if (!prompt->wants_completion)
        return;
    prompt->wants_completion = false;
    Completions found;
    debugger_complete(debugger, prompt->line, prompt->cursor, &found);
    if (found.count > 0)
        replace(prompt, prompt->cursor - found.typed, prompt->cursor, found.shared);
    size_t size = 0, room = sizeof prompt->choices - COMPLETION_SIZE - sizeof " …";
    for (int i = 0; found.count > 1 && i < found.count && size < room; i++) {
        bool is_cut = size + strlen(found.names[i]) + 2 >= room && i + 1 < found.count;
        size += (size_t)snprintf(prompt->choices + size, sizeof prompt->choices - size, "%s %s",
                                 found.names[i], is_cut ? "…" : " ");
    }
}

static void forget_older_half(Buffer *log)
{
    size_t cut = 0;
    while (cut < log->size / 2)
        cut += strlen(log->data + cut) + 1;
    memmove(log->data, log->data + cut, log->size - cut);
    buffer_truncate(log, log->size - cut);
}

void prompt_add(Prompt *prompt, PromptEntry kind, const char *text, size_t size)
{
    if (prompt->log.failed)
        buffer_free(&prompt->log);
    if (prompt->log.size > LOG_SIZE)
        forget_older_half(&prompt->log);
    buffer_printf(&prompt->log, "%c%.*s%s", kind, size < ENTRY_SIZE ? (int)size : ENTRY_SIZE, text,
                  size > ENTRY_SIZE ? "…" : "");
    buffer_put(&prompt->log, 0);
}

void prompt_add_error(Prompt *prompt, const KabeMessage *error)
{
    Buffer text = {0};
    if (error->line > 0 && strcmp(error->file, "prompt") != 0)
        buffer_printf(&text, "%s:%d: ", error->file, error->line);
    buffer_printf(&text, "%s\n%s", error->text, error->fix);
    prompt_add(prompt, PROMPT_ERROR, buffer_text(&text), text.size);
    buffer_free(&text);
}

/* Returns the height. A NULL canvas only measures. */
static int draw_log(const Prompt *prompt, Canvas *canvas, int x, int y, int width)
{
    static const Colour colours[] = {[PROMPT_ASKED] = THEME_TEXT,
                                     [PROMPT_VALUE] = THEME_GOOD,
                                     [PROMPT_PRINTED] = THEME_DIM,
                                     [PROMPT_ERROR] = THEME_ERROR};
    int height = letter_wrapped(canvas, x, y, width, THEME_FAINT, welcome) + MARGIN;
    for (size_t at = 0; at < prompt->log.size; at += strlen(prompt->log.data + at) + 1) {
        PromptEntry kind = (PromptEntry)prompt->log.data[at];
        if (kind == PROMPT_ASKED)
            letter_text(canvas, x, y + height, THEME_FAINT, ">");
        const char *text = prompt->log.data + at + 1;
        height +=
            letter_literal_wrapped(canvas, x + INDENT, y + height, width - INDENT, colours[kind],
                                   kind == PROMPT_ERROR ? words_for(text) : text);
    }
    return height;
}

static int choices_height(const Prompt *prompt, int width)
{
    return prompt->choices[0] ? letter_literal_wrapped(NULL, 0, 0, width, 0, prompt->choices) + 4
                              : 0;
}

static void draw_choices(const Prompt *prompt, Canvas *canvas, Rect field)
{
    int width = field.w - 2 * MARGIN;
    int height = choices_height(prompt, width);
    canvas_fill(canvas, (Rect){field.x, field.y - height, field.w, height}, THEME_CONTROL);
    letter_literal_wrapped(canvas, field.x + MARGIN, field.y - height + 2, width, THEME_INFO,
                           prompt->choices);
}

void prompt_draw_line(const Prompt *prompt, Canvas *canvas, Rect field)
{
    if (prompt->choices[0])
        draw_choices(prompt, canvas, field);
    canvas_fill(canvas, field, THEME_PANEL);
    int y = field.y + 3;
    letter_text(canvas, field.x + MARGIN, y, THEME_ACCENT, ">");
    Rect room = {field.x + MARGIN + INDENT - 1, field.y, field.w - 2 * MARGIN - INDENT, field.h};
    Rect before = canvas_clip(canvas, room);
    int cursor = letter_bytes(NULL, 0, 0, 0, prompt->line, prompt->cursor);
    int x = room.x + 1 - max_int(cursor + LETTER_WIDTH - room.w, 0);
    letter_literal(canvas, x, y, THEME_TEXT, prompt->line);
    canvas_fill(canvas, (Rect){x + cursor - 1, y, 1, LINE_HEIGHT}, THEME_ACCENT);
    canvas->clip = before;
}

void prompt_draw(Prompt *prompt, Canvas *canvas, Rect area)
{
    Rect before = canvas->clip;
    Rect field = {area.x, area.y + area.h - PROMPT_FIELD_HEIGHT, area.w, PROMPT_FIELD_HEIGHT};
    Rect room = {area.x + MARGIN, area.y + 2, area.w - 2 * MARGIN, area.h - field.h - 4};
    room.h -= choices_height(prompt, room.w);
    canvas_fill(canvas, area, THEME_WELL);
    canvas_fill(canvas, (Rect){area.x, area.y, area.w, 1}, THEME_HOVER);
    int hidden = draw_log(prompt, NULL, 0, 0, room.w) - room.h;
    prompt->scroll = clamp_int(prompt->scroll, 0, max_int(hidden, 0));
    canvas_clip(canvas, room);
    draw_log(prompt, canvas, room.x, room.y - hidden + prompt->scroll, room.w);
    canvas->clip = before;
    canvas_clip(canvas, area);
    prompt_draw_line(prompt, canvas, field);
    canvas->clip = before;
}

void prompt_free(Prompt *prompt)
{
    buffer_free(&prompt->log);
}
