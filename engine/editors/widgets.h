/* The editors' controls. One function both draws a control and handles its input: the editors
 * call it once for each event, with an empty canvas, and once for each picture, with no event. Each
 * control is declared with its shortcut and its tip, so the tip always names the right keys. */
#ifndef KABE_WIDGETS_H
#define KABE_WIDGETS_H

#include "editors/icons.h"
#include "ui/lettering.h"
#include "ui/screen.h"
#include "ui/theme.h"

/* A shortcut is a key plus any of these. */
enum { WITH_CTRL = 1 << 24, WITH_SHIFT = 1 << 25, REPEATING = 1 << 26 };
enum { BUTTON_HEIGHT = 18, GAP = 6, KEYS_SIZE = 32, MOST_HINTS = 64 };

typedef struct {
    const char *label;
    Icon icon;
    int shortcut;
    const char *tip;
} Control;

typedef enum { BUTTON_PLAIN, BUTTON_CHOSEN, BUTTON_DISABLED } ButtonState;

typedef struct {
    const char *label;
    int less, more; /* shortcuts */
    int low, high;
    const char *tip;
    const char *name; /* for the list of keys */
} Stepper;

typedef struct {
    const char *text;
    char keys[KEYS_SIZE];
} KeyHint;

/* What the mouse is doing in an area. `dragged` includes the press. */
typedef struct {
    bool hovered, pressed, dragged, released;
    int button, wheel;
} Touch;

typedef struct {
    Canvas *canvas;
    bool drawing;
    const UiEvent *event; /* NULL while drawing, and once it is used */
    bool covered;         /* A question is open, so controls are drawn but do nothing. */
    bool ignores_keys;    /* Set this round controls whose shortcuts belong to another just now. */
    int x, y;             /* the mouse */
    Rect held;            /* the area in which the drag under way began; else empty */
    int held_button, held_x, held_value;
    KeyHint tip;               /* for the control under the mouse */
    KeyHint hints[MOST_HINTS]; /* every shortcut of this pass */
    int hint_count;
} Ui;

void ui_begin(Ui *ui, Canvas *canvas, const UiEvent *event);
void ui_end(Ui *ui);

/* Whether the shortcut was pressed. If so, the event is used. */
bool ui_key(Ui *ui, int shortcut);
/* Whether an arrow key was pressed, with those modifiers, and which way it points. */
bool ui_arrow(Ui *ui, int modifiers, int *dx, int *dy);
/* Lists keys that no button or stepper stands for. */
void ui_hint(Ui *ui, const char *keys, const char *text);
void ui_shortcut_name(int shortcut, char name[KEYS_SIZE]);

Touch ui_area(Ui *ui, Rect rect, const char *keys, const char *tip);
bool ui_button(Ui *ui, Rect rect, Control control, ButtonState state);
/* The width that a button needs for its label, which is longer in some languages. */
int ui_button_width(Control control, int least);
/* One of a row of buttons that the caller lists with a single ui_hint(). */
bool ui_choice(Ui *ui, Rect rect, Control control, bool chosen);
/* One of the numbered sounds or patterns, which Page Up and Page Down go through. */
bool ui_slot(Ui *ui, Rect rect, int number, bool chosen, bool used, const char *tip);
void ui_toggle(Ui *ui, Rect rect, Control control, bool *on);
/* Returns the value, changed by its arrows, its keys, the wheel, or a drag across it. */
int ui_stepper(Ui *ui, Rect rect, Stepper stepper, int value);

/* Layout: each cuts a piece, and then a gap, off one side of `rest`. */
Rect ui_cut_left(Rect *rest, int width, int gap);
Rect ui_cut_right(Rect *rest, int width, int gap);
Rect ui_cut_top(Rect *rest, int height, int gap);
Rect ui_cut_bottom(Rect *rest, int height, int gap);
/* One of `count` equal columns, with a gap between them. */
Rect ui_column(Rect row, int index, int count, int gap);

#endif
