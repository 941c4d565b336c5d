#include "ui/message_view.h"

#include <stdio.h>
#include <string.h>

#include "base/paths.h"
#include "ui/lettering.h"
#include "ui/theme.h"

enum { MARGIN = 12, GAP = 8, WIDEST = 480 };

static const struct {
    const char *name;
    Colour colour;
} severities[] = {{"Error", THEME_ERROR}, {"Warning", THEME_WARNING}, {"Hint", THEME_INFO}};

/* Drops folders from the front until it fits, since the end of a path says the most. */
static void draw_place(Canvas *canvas, int x, int y, int width, const KabeMessage *message)
{
    char line[24] = "";
    if (message->line > 0)
        snprintf(line, sizeof line, ", line %d", message->line);
    width -= letter_width(line);
    const char *file = message->file;
    while (letter_literal_width(file) > width && file != path_name(file))
        file = strchr(file, '/') + 1;
    x = letter_literal_fitted(canvas, x, y, width, THEME_DIM, file);
    letter_text(canvas, x, y, THEME_TEXT, line);
}

/* Scrolled sideways, if need be, to show the mark. Returns the height. */
static int draw_excerpt(Canvas *canvas, Rect room, const KabeMessage *message)
{
    Rect well = {room.x, room.y, room.w, LINE_HEIGHT + 14};
    int y = well.y + 6;
    canvas_round(canvas, well, THEME_WELL);
    int left = letter_printf(canvas, well.x + 6, y, THEME_FAINT, "%d", message->line) + 5;
    canvas_fill(canvas, (Rect){left, well.y, 1, well.h}, THEME_PANEL);
    Rect code = {left + 6, well.y, well.x + well.w - left - 10, well.h};

    const char *text = message->excerpt;
    int indent = letter_offset(text, (int)strspn(text, " \t"));
    int from = letter_offset(text, message->column - 1);
    int to = letter_offset(text, message->column - 1 + max_int(message->width, 1));
    int scroll = message->column < 1 ? indent : clamp_int(to + 36 - code.w, indent, from);
    Rect before = canvas_clip(canvas, code);
    int x = code.x - scroll;
    letter_literal(canvas, x, y, THEME_TEXT, text);
    if (message->column > 0) {
        canvas_clip(canvas, (Rect){x + from, well.y, to - from, well.h});
        letter_literal(canvas, x, y, THEME_ERROR, text);
        for (int at = from; at < to; at++)
            canvas_plot(canvas, x + at, y + LINE_HEIGHT + (at % 4 == 3 ? 1 : at % 4), THEME_ERROR);
    }
    canvas->clip = before;
    return well.h;
}

static int draw_fix(Canvas *canvas, Rect room, const char *fix)
{
    int indent = 2 * LETTER_WIDTH;
    letter_text(canvas, room.x, room.y, THEME_GOOD, "→");
    return letter_wrapped(canvas, room.x + indent, room.y, room.w - indent, THEME_GOOD, fix);
}

static void draw_calls(Canvas *canvas, Rect room, const char *calls)
{
    if (room.h < 2 * LINE_HEIGHT)
        return;
    letter_text(canvas, room.x, room.y, THEME_FAINT, "The calls that led here, the last first");
    for (int y = LINE_HEIGHT + 2; *calls && y + LINE_HEIGHT <= room.h; y += LINE_HEIGHT) {
        char call[256];
        size_t size = strcspn(calls, "\n");
        snprintf(call, sizeof call, "%.*s", (int)size, calls);
        letter_fitted(canvas, room.x + GAP, room.y + y, room.w - GAP, THEME_DIM, call);
        calls += size + (calls[size] == '\n');
    }
}

static void advance(Rect *room, int height)
{
    room->y += height + GAP;
    room->h -= height + GAP;
}

void message_view_full(Canvas *canvas, Rect area, const KabeMessage *message, const char *advice)
{
    Rect before = canvas_clip(canvas, area);
    Colour colour = severities[message->severity].colour;
    canvas_fill(canvas, area, THEME_BACKDROP);
    canvas_fill(canvas, (Rect){area.x, area.y, area.w, 3}, colour);
    Rect room = rect_centred(area, min_int(area.w - 2 * MARGIN, WIDEST), area.h - 2 * MARGIN);
    int x = letter_large(canvas, room.x, room.y, colour, severities[message->severity].name) + GAP;
    draw_place(canvas, x, room.y + 9, room.x + room.w - x, message);
    advance(&room, 2 * LINE_HEIGHT - 2);
    advance(&room, letter_wrapped(canvas, room.x, room.y, room.w, THEME_TEXT, message->text));
    if (message->excerpt[0])
        advance(&room, draw_excerpt(canvas, room, message));
    if (message->fix[0])
        advance(&room, draw_fix(canvas, room, message->fix));
    room.h -= LINE_HEIGHT;
    if (room.h >= 0)
        letter_fitted(canvas, room.x, room.y + room.h + GAP / 2, room.w, THEME_DIM, advice);
    advance(&room, 0);
    if (message->calls[0])
        draw_calls(canvas, room, message->calls);
    canvas->clip = before;
}

/* Returns the height. A NULL canvas only measures. */
static int draw_card_body(Canvas *canvas, Rect room, const KabeMessage *message)
{
    int height = letter_wrapped(canvas, room.x, room.y, room.w, THEME_TEXT, message->text);
    room.y += height;
    return height + (message->fix[0] ? draw_fix(canvas, room, message->fix) : 0);
}

int message_view_card_height(const KabeMessage *message, int width)
{
    return draw_card_body(NULL, (Rect){.w = min_int(width, WIDEST) - 2 * GAP}, message) +
           LINE_HEIGHT + 14;
}

void message_view_card(Canvas *canvas, Rect area, const KabeMessage *message, int waiting)
{
    Colour colour = severities[message->severity].colour;
    Rect card = rect_centred(area, min_int(area.w, WIDEST), 0);
    Rect room = {card.x + GAP + 2, 0, card.w - 2 * GAP, 0};
    card.h = message_view_card_height(message, area.w);
    card.y = area.y + area.h - card.h;
    canvas_round(canvas, rect_inset(card, -1), THEME_HOVER);
    canvas_round(canvas, card, THEME_PANEL);
    canvas_fill(canvas, (Rect){card.x, card.y, 3, card.h}, colour);

    char more[24] = "";
    if (waiting > 0)
        snprintf(more, sizeof more, "%d more", waiting);
    int y = card.y + 5, right = room.x + room.w + 4 - letter_keycap(NULL, 0, 0, "Esc", more);
    int x = letter_text(canvas, room.x, y, colour, severities[message->severity].name) + GAP;
    draw_place(canvas, x, y, right - x - GAP, message);
    letter_keycap(canvas, right, y, "Esc", more);
    room.y = y + LINE_HEIGHT + 4;
    draw_card_body(canvas, room, message);
}
