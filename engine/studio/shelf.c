#include "studio/shelf.h"

#include <stdio.h>

#include "base/palette.h"
#include "ui/languages.h"
#include "ui/lettering.h"
#include "ui/theme.h"

enum {
    SIDE_WIDTH = 196,
    MARGIN = 12,
    CELL_WIDTH = KABE_WIDTH + 12,
    CELL_HEIGHT = KABE_HEIGHT + 36,
    HEADER = 24
};

static const struct {
    int key;
    const char *key_name, *label;
    Colour face;
} buttons[] = {{'n', "N", "New", THEME_ACCENT}, {'l', "L", "Learn", THEME_GOOD}};

static Rect button_rect(int index)
{
    int width = (SIDE_WIDTH - 2 * MARGIN - 4) / 2;
    return (Rect){MARGIN + index * (width + 4), 78, width, 24};
}

static Rect language_rect(const Shelf *shelf)
{
    enum { WIDTH = 132 };
    return (Rect){shelf->grid.x + shelf->grid.w - WIDTH, shelf->grid.y - LINE_HEIGHT - 3, WIDTH,
                  KEYCAP_HEIGHT};
}

static void select_item(Shelf *shelf, int index)
{
    shelf->selected = clamp_int(index, 0, max_int(shelf->count - 1, 0));
}

static void pick(Shelf *shelf, ShelfAction action, const char *cart)
{
    snprintf(shelf->picked, sizeof shelf->picked, "%s", cart);
    shelf->on_pick(shelf, action, shelf->picked);
}

static void pick_selected(Shelf *shelf, ShelfAction action)
{
    if (shelf->count > 0)
        pick(shelf, action, shelf->items[shelf->selected].cart);
}

static void move_rows(Shelf *shelf, int rows)
{
    int last_row = (shelf->count - 1) / shelf->columns, row = shelf->selected / shelf->columns;
    select_item(shelf,
                shelf->selected + (clamp_int(row + rows, 0, last_row) - row) * shelf->columns);
}

static void on_key(Shelf *shelf, int key)
{
    switch (key) {
    case KEY_LEFT: select_item(shelf, shelf->selected - 1); break;
    case KEY_RIGHT: select_item(shelf, shelf->selected + 1); break;
    case KEY_UP: move_rows(shelf, -1); break;
    case KEY_DOWN: move_rows(shelf, 1); break;
    case KEY_PAGE_UP: move_rows(shelf, -shelf->rows); break;
    case KEY_PAGE_DOWN: move_rows(shelf, shelf->rows); break;
    case KEY_HOME: select_item(shelf, 0); break;
    case KEY_END: select_item(shelf, shelf->count); break;
    case KEY_ENTER:
    case ' ': pick_selected(shelf, SHELF_PLAY); break;
    case KEY_EDITORS: pick_selected(shelf, SHELF_EDIT); break;
    case 'n': pick(shelf, SHELF_NEW, ""); break;
    case 'l': pick(shelf, SHELF_LEARN, ""); break;
    default: break;
    }
}

static int key_for_button(int button)
{
    switch (button) {
    case KABE_LEFT: return KEY_LEFT;
    case KABE_RIGHT: return KEY_RIGHT;
    case KABE_UP: return KEY_UP;
    case KABE_DOWN: return KEY_DOWN;
    default: return button ? KEY_ENTER : 0;
    }
}

static bool point_at(Shelf *shelf, int x, int y)
{
    int row = shelf->top_row + (y - shelf->grid.y) / CELL_HEIGHT;
    int index = row * shelf->columns + (x - shelf->grid.x) / CELL_WIDTH;
    if (!rect_holds(shelf->grid, x, y) || index >= shelf->count)
        return false;
    shelf->selected = index;
    return true;
}

static void shelf_event(Screen *screen, const UiEvent *event)
{
    enum { POSITION_X = 27, POSITION_Z = 29 }; /* the game's two buttons */
    Shelf *shelf = (Shelf *)screen;
    bool is_button = event->position == POSITION_X || event->position == POSITION_Z;
    shelf->mouse_x = event->x;
    shelf->mouse_y = event->y;
    switch (event->type) {
    case UI_KEY_DOWN: on_key(shelf, is_button ? KEY_ENTER : event->key); break;
    case UI_PAD: on_key(shelf, key_for_button(event->button)); break;
    case UI_WHEEL: move_rows(shelf, -event->wheel); break;
    case UI_MOUSE_MOVE: point_at(shelf, event->x, event->y); break;
    case UI_MOUSE_DOWN:
        if (event->button == MOUSE_LEFT && point_at(shelf, event->x, event->y))
            pick_selected(shelf, SHELF_PLAY);
        for (int i = 0; i < (int)COUNT_OF(buttons); i++)
            if (event->button == MOUSE_LEFT && rect_holds(button_rect(i), event->x, event->y))
                on_key(shelf, buttons[i].key);
        if (event->button == MOUSE_LEFT && rect_holds(language_rect(shelf), event->x, event->y))
            language_choose_next();
        break;
    case UI_DROP: pick(shelf, SHELF_PLAY, event->text); break;
    case UI_QUIT: screen->outcome = SCREEN_QUIT; break;
    default: break;
    }
}

/* Draws Kabe's name in letters made of bricks. */
static void draw_logo(Canvas *canvas, int x, int y)
{
    enum { BRICK_WIDTH = 9, BRICK_HEIGHT = 7 };
    static const char rows[][20] = {"#  #  ##  ###  ####", "# #  #  # #  # #   ",
                                    "##   #### ###  ### ", "# #  #  # #  # #   ",
                                    "#  # #  # ###  ####"};
    static const uint8_t shades[][2] = {{10, 9}, {9, 25}, {25, 4}, {8, 24}, {24, 2}};
    for (size_t row = 0; row < COUNT_OF(rows); row++)
        for (int column = 0; rows[row][column]; column++) {
            if (rows[row][column] != '#')
                continue;
            Rect brick = {x + column * BRICK_WIDTH, y + (int)row * BRICK_HEIGHT, BRICK_WIDTH - 1,
                          BRICK_HEIGHT - 1};
            canvas_fill(canvas, brick, palette_rgb[shades[row][1]]);
            brick.h--;
            canvas_fill(canvas, brick, palette_rgb[shades[row][0]]);
        }
}

static void draw_selection(const ShelfItem *item, Canvas *canvas, int y)
{
    int width = SIDE_WIDTH - 2 * MARGIN;
    if (2 * letter_literal_width(item->name) <= width)
        letter_literal_large(canvas, MARGIN, y, THEME_TEXT, item->name);
    else
        letter_literal_fitted(canvas, MARGIN, y + 9, width, THEME_TEXT, item->name);
    y += 2 * LINE_HEIGHT + 4;
    y += letter_wrapped(canvas, MARGIN, y, width, THEME_DIM, item->about) + MARGIN;
    letter_wrapped(canvas, MARGIN, y, width, THEME_FAINT,
                   item->bundled ? "F2 makes a copy that is yours to change." : item->home);
}

static void draw_buttons(const Shelf *shelf, Canvas *canvas)
{
    for (int i = 0; i < (int)COUNT_OF(buttons); i++) {
        Rect rect = button_rect(i);
        bool hovered = rect_holds(rect, shelf->mouse_x, shelf->mouse_y);
        canvas_round(canvas, (Rect){rect.x, rect.y + 2, rect.w, rect.h}, THEME_WELL);
        canvas_round(canvas, rect, colour_blend(buttons[i].face, THEME_TEXT, hovered ? 90 : 0));
        int x = letter_keycap(canvas, rect.x + 6, rect.y + 6, buttons[i].key_name, "");
        letter_centred(canvas, (Rect){x, rect.y, rect.x + rect.w - x - 6, rect.h}, THEME_WELL,
                       buttons[i].label);
    }
}

static void draw_side(const Shelf *shelf, Canvas *canvas)
{
    static const char *const keys[][2] = {{"← → ↑ ↓", "choose"},   {"Enter", "play"},
                                          {"F2", "edit"},          {"Esc", "come back here"},
                                          {"F1", "a game's keys"}, {"Ctrl+Q", "quit"}};
    canvas_fill(canvas, (Rect){0, 0, SIDE_WIDTH, canvas->height}, THEME_PANEL);
    draw_logo(canvas, MARGIN + 1, 18);
    letter_centred(canvas, (Rect){0, 58, SIDE_WIDTH, LINE_HEIGHT}, THEME_DIM, "a fantasy console");
    draw_buttons(shelf, canvas);
    int y = canvas->height - MARGIN - (int)COUNT_OF(keys) * 16;
    Rect clip = canvas_clip(canvas, (Rect){0, 0, SIDE_WIDTH, y});
    if (shelf->count > 0)
        draw_selection(&shelf->items[shelf->selected], canvas, 112);
    canvas->clip = clip;
    for (size_t i = 0; i < COUNT_OF(keys); i++, y += 16) {
        letter_keycap(canvas, MARGIN, y + 4, keys[i][0], "");
        letter_text(canvas, MARGIN + 58, y + 4, THEME_DIM, keys[i][1]);
    }
}

static void draw_item(const ShelfItem *item, Canvas *canvas, int x, int y, bool selected)
{
    Rect card = {x + 2, y + 4, KABE_WIDTH + 8, KABE_HEIGHT + 26};
    Rect picture = {card.x + 4, card.y + 4, KABE_WIDTH, KABE_HEIGHT};
    canvas_round(canvas, (Rect){card.x, card.y + 2, card.w, card.h}, THEME_WELL);
    canvas_round(canvas, card, selected ? THEME_ACCENT : THEME_CONTROL);
    if (item->picture) {
        canvas_blit(canvas, picture.x, picture.y, item->picture, KABE_WIDTH, KABE_HEIGHT, 1);
    } else {
        canvas_fill(canvas, picture, THEME_WELL);
        letter_centred(canvas, picture, THEME_FAINT, "no picture");
    }
    letter_literal_centred(canvas, (Rect){picture.x, picture.y + KABE_HEIGHT, KABE_WIDTH, 22},
                           selected ? THEME_WELL : THEME_TEXT, item->name);
}

static void draw_header(const Shelf *shelf, Canvas *canvas)
{
    int own = 0;
    for (int i = 0; i < shelf->count; i++)
        own += !shelf->items[i].bundled;
    bool in_own = shelf->count > 0 && !shelf->items[shelf->selected].bundled;
    int x = shelf->grid.x + 2, y = shelf->grid.y - LINE_HEIGHT - 2;
    if (shelf->problem) {
        letter_text(canvas, x, y, THEME_ERROR, shelf->problem);
        return;
    }
    x = letter_text(canvas, x, y, in_own ? THEME_FAINT : THEME_ACCENT, "Bundled games") + 18;
    if (own <= 0) {
        letter_text(canvas, x, y, THEME_FAINT, "Drop a cart here to play it");
        return;
    }
    Colour ink = in_own ? THEME_ACCENT : THEME_DIM;
    x = letter_printf(canvas, x, y, ink, "Yours: %d", own);
    if (!shelf_shows(shelf, shelf->count - 1))
        letter_text(canvas, x, y, ink, " ↓");
}

static void draw_language(const Shelf *shelf, Canvas *canvas)
{
    Rect rect = language_rect(shelf);
    int x = letter_keycap(canvas, rect.x, rect.y + 1, "Ctrl+Shift+L", "");
    letter_literal(canvas, x, rect.y + 1,
                   rect_holds(rect, shelf->mouse_x, shelf->mouse_y) ? THEME_ACCENT : THEME_TEXT,
                   language_in_use()->own_name);
}

static void draw_scroll_bar(const Shelf *shelf, Canvas *canvas)
{
    int all_rows = (shelf->count + shelf->columns - 1) / shelf->columns;
    if (all_rows <= shelf->rows)
        return;
    Rect track = {canvas->width - 7, shelf->grid.y + 4, 3, shelf->grid.h - 10};
    canvas_fill(canvas, track, THEME_PANEL);
    track.y += track.h * shelf->top_row / all_rows;
    track.h = max_int(track.h * shelf->rows / all_rows, 4);
    canvas_fill(canvas, track, THEME_FAINT);
}

static void shelf_draw(Screen *screen, Canvas *canvas)
{
    Shelf *shelf = (Shelf *)screen;
    Rect room = {SIDE_WIDTH, HEADER, canvas->width - SIDE_WIDTH, canvas->height - HEADER};
    shelf->columns = (room.w - MARGIN) / CELL_WIDTH;
    shelf->rows = room.h / CELL_HEIGHT;
    shelf->grid = rect_centred(room, shelf->columns * CELL_WIDTH, shelf->rows * CELL_HEIGHT);
    int row = shelf->selected / shelf->columns;
    shelf->top_row = clamp_int(shelf->top_row, row - shelf->rows + 1, row);

    canvas_fill(canvas, canvas_bounds(canvas), THEME_BACKDROP);
    draw_side(shelf, canvas);
    draw_header(shelf, canvas);
    if (!shelf->problem)
        draw_language(shelf, canvas);
    draw_scroll_bar(shelf, canvas);
    for (int i = shelf->top_row * shelf->columns; shelf_shows(shelf, i); i++)
        draw_item(&shelf->items[i], canvas, shelf->grid.x + i % shelf->columns * CELL_WIDTH,
                  shelf->grid.y + (i / shelf->columns - shelf->top_row) * CELL_HEIGHT,
                  i == shelf->selected);
}

bool shelf_shows(const Shelf *shelf, int index)
{
    int row = index / shelf->columns - shelf->top_row;
    return index < shelf->count && row >= 0 && row < shelf->rows;
}

void shelf_init(Shelf *shelf, ShelfItem *items, int count, ShelfPick *on_pick)
{
    *shelf = (Shelf){.screen = {.event = shelf_event,
                                .draw = shelf_draw,
                                .min_width = WIDE_WIDTH,
                                .min_height = WIDE_HEIGHT,
                                .rate = 30},
                     .on_pick = on_pick,
                     .items = items,
                     .count = count,
                     .columns = 3,
                     .rows = 2};
}
