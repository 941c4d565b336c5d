#include "machine/pause_menu.h"

#include "base/palette.h"
#include "machine/draw.h"
#include "machine/font.h"

enum { BLACK = 0, DARK_BLUE = 1, GREY = 6, WHITE = 7, ARROW = 23, ROW_HEIGHT = 9, MARGIN = 3 };
enum { LEAST_WIDTH = MENU_LABEL_LETTERS * FONT_WIDTH, LABEL_INDENT = 9 };

void pause_menu_label(PauseMenu *menu, int row, const char *label, size_t size, bool utf8)
{
    uint8_t *letters = menu->rows[row].label;
    int count = 0;
    for (size_t at = 0; at < size && count < MENU_LABEL_LETTERS;) {
        FontLetter letter = {.character = (uint8_t)label[at]};
        at += utf8 ? font_read_letter(label + at, size - at, &letter) : 1;
        if (letter.character >= 16)
            letters[count++] = letter.character;
        else if (letter.shape)
            letters[count++] = '?';
        else if (letter.character == '\f' || letter.character == '\2')
            at++; /* its colour */
        if (letter.follower && count < MENU_LABEL_LETTERS)
            letters[count++] = letter.follower;
    }
    letters[count] = 0;
    menu->rows[row].exists = true;
}

void pause_menu_move(PauseMenu *menu, int direction)
{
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

/* Returns where it ends. With NULL pixels it only measures. */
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

void pause_menu_draw(const PauseMenu *menu, uint32_t pixels[KABE_WIDTH * KABE_HEIGHT])
{
    if (!menu->open)
        return;
    Area list = {.width = LEAST_WIDTH};
    for (const MenuRow *row = menu->rows; row < menu->rows + MENU_ROWS; row++)
        if (row->exists) {
            list.width = max_int(list.width, write_label(NULL, row->label, 0, 0, 0));
            list.height += ROW_HEIGHT;
        }
    list.width += LABEL_INDENT + 2;
    list.x = max_int((KABE_WIDTH - list.width) / 2, 0);
    list.y = (KABE_HEIGHT - list.height) / 2;
    fill(pixels, grown(list, MARGIN + 1), BLACK);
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
