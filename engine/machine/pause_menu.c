#include "machine/pause_menu.h"

#include <assert.h>

#include "base/palette.h"
#include "machine/font.h"

enum { BLACK = 0, DARK_BLUE = 1, GREY = 6, WHITE = 7, ARROW = 23, ROW_HEIGHT = 9, MARGIN = 3 };
enum { LEAST_WIDTH = MENU_LABEL_LETTERS * FONT_WIDTH, LABEL_INDENT = 9 };

void pause_menu_label(PauseMenu *menu, int row, const char *label, size_t size, bool utf8)
{
    assert(row >= 0 && row < MENU_ROWS);
    uint8_t *letters = menu->rows[row].label;
    int count = 0;
    for (size_t at = 0; at < size && count < MENU_LABEL_LETTERS;) {
        FontLetter letter = {.character = (uint8_t)label[at]};
        at += utf8 ? font_read_letter(label + at, size - at, false, &letter) : 1;
        if (letter.character >= 16)
            letters[count++] = letter.character;
        else if (letter.shape)
            letters[count++] = '?';
        else if (letter.character == '\f' || letter.character == '\2')
            at++; /* The colour that follows the code is dropped with it. */
        if (letter.follower && count < MENU_LABEL_LETTERS)
            letters[count++] = letter.follower;
    }
    letters[count] = 0;
    menu->rows[row].exists = true;
}

void pause_menu_move(PauseMenu *menu, int direction)
{
    assert(direction == 1 || direction == -1);
    do
        menu->selected = (menu->selected + MENU_ROWS + direction) % MENU_ROWS;
    while (menu->selected != MENU_CONTINUE && !menu->rows[menu->selected].exists);
}

static void fill(uint32_t *pixels, Area area, int colour)
{
    area = area_overlap(area, WHOLE_SCREEN);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            pixels[y * KABE_WIDTH + x] = palette_rgb[colour];
}

/* Returns the x at which the label ends. If `pixels` is NULL, it only measures. */
static int write_label(uint32_t *pixels, const uint8_t *label, int x, int y, int colour)
{
    for (; *label; x += *label++ < FIRST_WIDE_CHARACTER ? FONT_WIDTH : FONT_WIDE_WIDTH)
        for (int bit = 0; pixels && bit < 64; bit++)
            if (font_shapes[*label] >> bit & 1)
                fill(pixels, (Area){x + bit % 8, y + bit / 8, 1, 1}, colour);
    return x;
}

static Area grown(Area area, int by)
{
    return (Area){area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

static Area list_area(const PauseMenu *menu)
{
    Area list = {.width = LEAST_WIDTH};
    for (const MenuRow *row = menu->rows; row < menu->rows + MENU_ROWS; row++)
        if (row->exists) {
            list.width = max_int(list.width, write_label(NULL, row->label, 0, 0, 0));
            list.height += ROW_HEIGHT;
        }
    list.width += LABEL_INDENT + 2;
    list.x = max_int((KABE_WIDTH - list.width) / 2, 0);
    list.y = (KABE_HEIGHT - list.height) / 2;
    return list;
}

Area pause_menu_area(const PauseMenu *menu)
{
    return grown(list_area(menu), MARGIN + 1);
}

void pause_menu_draw(const PauseMenu *menu, uint32_t pixels[KABE_WIDTH * KABE_HEIGHT])
{
    if (!menu->open)
        return;
    Area list = list_area(menu);
    fill(pixels, pause_menu_area(menu), BLACK);
    fill(pixels, grown(list, MARGIN), WHITE);
    fill(pixels, grown(list, MARGIN - 1), BLACK);
    for (int i = 0, y = list.y; i < MENU_ROWS; y += menu->rows[i++].exists ? ROW_HEIGHT : 0) {
        if (!menu->rows[i].exists)
            continue;
        bool selected = i == menu->selected;
        if (selected) {
            fill(pixels, (Area){list.x, y, list.width, ROW_HEIGHT}, DARK_BLUE);
            write_label(pixels, (const uint8_t[]){ARROW, 0}, list.x + 3, y + 2, WHITE);
        }
        write_label(pixels, menu->rows[i].label, list.x + LABEL_INDENT, y + 2,
                    selected ? WHITE : GREY);
    }
}
