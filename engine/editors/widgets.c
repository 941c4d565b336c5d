#include "editors/widgets.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { KEY_BITS = WITH_CTRL - 1, STEPPER_ARROW = 12, PIXELS_A_STEP = 4 };
enum { LABEL_AFTER_ICON = ICON_SIZE + 9 };
enum { POSITION_1 = 30, POSITION_0 = 39 };

void ui_begin(Ui *ui, Canvas *canvas, const UiEvent *event)
{
    ui->canvas = canvas;
    ui->event = event;
    ui->drawing = !event;
    ui->tip = (KeyHint){0};
    ui->hint_count = 0;
    if (event) {
        ui->x = event->x;
        ui->y = event->y;
    }
}

/* A release ends the drag even if the area in which it began is no longer shown. */
void ui_end(Ui *ui)
{
    assert(!ui->ignores_keys);
    if (ui->event && !(ui->event->buttons & ui->held_button))
        ui->held = (Rect){0};
    ui->event = NULL;
}

static bool event_is(const Ui *ui, UiEventType type)
{
    return ui->event && !ui->covered && ui->event->type == type;
}

/* The digits go by position, as some layouts need Shift to type them. */
static int key_of(const UiEvent *event)
{
    if (event->position >= POSITION_1 && event->position <= POSITION_0)
        return '0' + (event->position - POSITION_1 + 1) % 10;
    return event->key;
}

bool ui_key(Ui *ui, int shortcut)
{
    if (ui->ignores_keys || !event_is(ui, UI_KEY_DOWN) || ui->held.w)
        return false;
    const UiEvent *event = ui->event;
    int pressed = key_of(event) | (event->ctrl ? WITH_CTRL : 0) | (event->shift ? WITH_SHIFT : 0);
    if (pressed != (shortcut & ~REPEATING) || (event->repeat && !(shortcut & REPEATING)))
        return false;
    ui->event = NULL;
    return true;
}

bool ui_arrow(Ui *ui, int modifiers, int *dx, int *dy)
{
    modifiers |= REPEATING;
    *dx = ui_key(ui, KEY_RIGHT | modifiers) ? 1 : -ui_key(ui, KEY_LEFT | modifiers);
    *dy = ui_key(ui, KEY_DOWN | modifiers) ? 1 : -ui_key(ui, KEY_UP | modifiers);
    return *dx || *dy;
}

static const char *special_key_name(int key)
{
    static const char *const names[] = {"←", "→", "↑", "↓", "Home", "End", "PgUp", "PgDn"};
    switch (key) {
    case ' ': return "Space";
    case KEY_TAB: return "Tab";
    case KEY_ENTER: return "Enter";
    case KEY_ESCAPE: return "Esc";
    case KEY_DELETE: return "Del";
    default: return key >= KEY_LEFT && key < KEY_F1 ? names[key - KEY_LEFT] : NULL;
    }
}

void ui_shortcut_name(int shortcut, char name[KEYS_SIZE])
{
    int key = shortcut & KEY_BITS;
    int used = snprintf(name, KEYS_SIZE, "%s%s", shortcut & WITH_CTRL ? "Ctrl+" : "",
                        shortcut & WITH_SHIFT ? "Shift+" : "");
    if (special_key_name(key))
        snprintf(name + used, KEYS_SIZE - used, "%s", special_key_name(key));
    else if (key >= KEY_F1)
        snprintf(name + used, KEYS_SIZE - used, "F%d", key - KEY_F1 + 1);
    else
        snprintf(name + used, KEYS_SIZE - used, "%c", toupper(key));
}

static void set_hint(KeyHint *hint, const char *keys, const char *text)
{
    hint->text = text;
    snprintf(hint->keys, sizeof hint->keys, "%s", keys);
}

void ui_hint(Ui *ui, const char *keys, const char *text)
{
    if (!ui->ignores_keys && ui->hint_count < MOST_HINTS)
        set_hint(&ui->hints[ui->hint_count++], keys, text);
}

Touch ui_area(Ui *ui, Rect rect, const char *keys, const char *tip)
{
    bool mine = ui->held.w && memcmp(&rect, &ui->held, sizeof rect) == 0;
    Touch touch = {.hovered = !ui->covered && (ui->held.w ? mine : rect_holds(rect, ui->x, ui->y))};
    if (!touch.hovered)
        return touch;
    set_hint(&ui->tip, keys, tip);
    if (!mine && event_is(ui, UI_MOUSE_DOWN)) {
        touch.pressed = touch.dragged = true;
        ui->held = rect;
        ui->held_button = ui->event->button;
        ui->held_x = ui->x;
    } else if (mine && ui->event && !(ui->event->buttons & ui->held_button)) {
        touch.released = true;
        ui->held = (Rect){0};
    } else if (mine) {
        touch.dragged = event_is(ui, UI_MOUSE_MOVE);
    } else if (event_is(ui, UI_WHEEL)) {
        touch.wheel = ui->event->wheel;
    }
    touch.button = ui->held_button;
    return touch;
}

static void draw_button(Canvas *canvas, Rect rect, Control control, ButtonState state, bool hovered)
{
    Colour face = hovered ? THEME_HOVER : THEME_CONTROL, ink = THEME_TEXT;
    if (state != BUTTON_PLAIN) {
        face = state == BUTTON_CHOSEN ? THEME_ACCENT : THEME_PANEL;
        ink = state == BUTTON_CHOSEN ? THEME_WELL : THEME_FAINT;
    }
    canvas_round(canvas, rect, face);
    if (control.icon == ICON_NONE) {
        letter_centred(canvas, rect, ink, control.label);
        return;
    }
    icon_draw(canvas, rect.x + 5, rect.y + (rect.h - ICON_SIZE) / 2, control.icon, ink);
    letter_text(canvas, rect.x + LABEL_AFTER_ICON, rect.y + (rect.h - 11) / 2, ink, control.label);
}

int ui_button_width(Control control, int least)
{
    int margins = control.icon == ICON_NONE ? 6 : LABEL_AFTER_ICON + 3;
    return max_int(least, letter_width(control.label) + margins);
}

static bool work_button(Ui *ui, Rect rect, Control control, ButtonState state, bool listed)
{
    char keys[KEYS_SIZE];
    ui_shortcut_name(control.shortcut, keys);
    if (listed)
        ui_hint(ui, keys, control.label);
    Touch touch = ui_area(ui, rect, keys, control.tip);
    if (ui->drawing)
        draw_button(ui->canvas, rect, control, state, touch.hovered);
    if (touch.pressed)
        ui->event = NULL;
    return state != BUTTON_DISABLED &&
           ((touch.pressed && touch.button == MOUSE_LEFT) || ui_key(ui, control.shortcut));
}

bool ui_button(Ui *ui, Rect rect, Control control, ButtonState state)
{
    return work_button(ui, rect, control, state, true);
}

bool ui_choice(Ui *ui, Rect rect, Control control, bool chosen)
{
    return work_button(ui, rect, control, chosen ? BUTTON_CHOSEN : BUTTON_PLAIN, false);
}

bool ui_slot(Ui *ui, Rect rect, int number, bool chosen, bool used, const char *tip)
{
    Touch touch = ui_area(ui, rect, "PgUp PgDn", tip);
    if (ui->drawing) {
        char label[16];
        snprintf(label, sizeof label, "%d", number);
        Colour face = touch.hovered ? THEME_FAINT : used ? THEME_HOVER : THEME_PANEL;
        Colour ink = used || touch.hovered ? THEME_TEXT : THEME_FAINT;
        canvas_round(ui->canvas, rect, chosen ? THEME_ACCENT : face);
        letter_centred(ui->canvas, rect, chosen ? THEME_WELL : ink, label);
    }
    return touch.pressed;
}

void ui_toggle(Ui *ui, Rect rect, Control control, bool *on)
{
    *on ^= ui_button(ui, rect, control, *on ? BUTTON_CHOSEN : BUTTON_PLAIN);
}

static bool stepper_arrow(Ui *ui, Rect rect, Icon icon, const char *keys, const char *tip)
{
    Touch touch = ui_area(ui, rect, keys, tip);
    canvas_round(ui->canvas, rect, touch.hovered ? THEME_HOVER : THEME_CONTROL);
    Rect place = rect_centred(rect, ICON_SIZE, ICON_SIZE);
    icon_draw(ui->canvas, place.x + (icon == ICON_LESS), place.y, icon, THEME_TEXT);
    return touch.pressed;
}

int ui_stepper(Ui *ui, Rect rect, Stepper stepper, int value)
{
    char less[KEYS_SIZE], more[KEYS_SIZE], keys[KEYS_SIZE], number[16];
    ui_shortcut_name(stepper.less, less);
    ui_shortcut_name(stepper.more & KEY_BITS, more);
    snprintf(keys, sizeof keys, "%s %s", less, more);
    ui_hint(ui, keys, stepper.name);

    Rect label = ui_cut_left(&rect, letter_width(stepper.label), 3);
    letter_centred(ui->canvas, label, THEME_DIM, stepper.label);
    canvas_round(ui->canvas, rect, THEME_WELL);
    int step =
        -stepper_arrow(ui, ui_cut_left(&rect, STEPPER_ARROW, 0), ICON_LESS, keys, stepper.tip);
    step += stepper_arrow(ui, ui_cut_right(&rect, STEPPER_ARROW, 0), ICON_MORE, keys, stepper.tip);
    step += ui_key(ui, stepper.more | REPEATING) - ui_key(ui, stepper.less | REPEATING);
    snprintf(number, sizeof number, "%d", value);
    letter_centred(ui->canvas, rect, THEME_TEXT, number);

    Touch touch = ui_area(ui, rect, keys, stepper.tip);
    if (touch.pressed)
        ui->held_value = value;
    if (touch.dragged)
        step = ui->held_value + (ui->x - ui->held_x) / PIXELS_A_STEP - value;
    step += touch.wheel;
    return step ? clamp_int(value + step, stepper.low, stepper.high) : value;
}

Rect ui_cut_left(Rect *rest, int width, int gap)
{
    Rect piece = {rest->x, rest->y, width, rest->h};
    rest->x += width + gap;
    rest->w -= width + gap;
    return piece;
}

Rect ui_cut_right(Rect *rest, int width, int gap)
{
    rest->w -= width + gap;
    return (Rect){rest->x + rest->w + gap, rest->y, width, rest->h};
}

Rect ui_cut_top(Rect *rest, int height, int gap)
{
    Rect piece = {rest->x, rest->y, rest->w, height};
    rest->y += height + gap;
    rest->h -= height + gap;
    return piece;
}

Rect ui_cut_bottom(Rect *rest, int height, int gap)
{
    rest->h -= height + gap;
    return (Rect){rest->x, rest->y + rest->h + gap, rest->w, height};
}

Rect ui_column(Rect row, int index, int count, int gap)
{
    assert(count > 0);
    int left = (row.w + gap) * index / count, right = (row.w + gap) * (index + 1) / count;
    return (Rect){row.x + left, row.y, right - left - gap, row.h};
}
