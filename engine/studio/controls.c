#include "studio/controls.h"

#include <string.h>

enum {
    MOST_UNSEEN = 4,
    STICK = PAD_BUTTONS,
    STICK_PRESS = 16000, /* a stick at the threshold must not flutter */
    STICK_RELEASE = 12000
};

/* USB HID codes name places on the keyboard, so these are the same keys in every layout. */
#define AT_LETTER(letter) ((letter) - 'A' + 4)
enum {
    AT_RETURN = 40,
    AT_TAB = 43,
    AT_RIGHT = 79,
    AT_LEFT,
    AT_DOWN,
    AT_UP,
    AT_KP_ENTER = 88,
    AT_LSHIFT = 225
};

static const struct {
    uint8_t player, button, keys[4];
} key_buttons[] = {
    {0, KABE_LEFT, {AT_LEFT}},
    {0, KABE_RIGHT, {AT_RIGHT}},
    {0, KABE_UP, {AT_UP}},
    {0, KABE_DOWN, {AT_DOWN}},
    {0, KABE_O, {AT_LETTER('Z'), AT_LETTER('C'), AT_LETTER('N')}},
    {0, KABE_X, {AT_LETTER('X'), AT_LETTER('V'), AT_LETTER('M')}},
    {0, KABE_PAUSE, {AT_RETURN, AT_KP_ENTER, AT_LETTER('P')}},
    {1, KABE_LEFT, {AT_LETTER('S')}},
    {1, KABE_RIGHT, {AT_LETTER('F')}},
    {1, KABE_UP, {AT_LETTER('E')}},
    {1, KABE_DOWN, {AT_LETTER('D')}},
    {1, KABE_O, {AT_LSHIFT, AT_TAB, AT_LETTER('W')}},
    {1, KABE_X, {AT_LETTER('Q'), AT_LETTER('A')}},
};

static const uint8_t pad_buttons[PAD_SWITCHES] = {
    [PAD_A] = KABE_O,         [PAD_Y] = KABE_O,         [PAD_B] = KABE_X,
    [PAD_X] = KABE_X,         [PAD_START] = KABE_PAUSE, [PAD_LEFT] = KABE_LEFT,
    [PAD_RIGHT] = KABE_RIGHT, [PAD_UP] = KABE_UP,       [PAD_DOWN] = KABE_DOWN,
    [STICK] = KABE_LEFT,      [STICK + 1] = KABE_RIGHT, [STICK + 2] = KABE_UP,
    [STICK + 3] = KABE_DOWN,
};

static void switch_set(Switch *control, bool down)
{
    if (control->down == down)
        return;
    control->down = down;
    control->unseen_changes += control->unseen_changes < MOST_UNSEEN ? 1 : -1;
}

static bool switch_take(Switch *control)
{
    control->unseen_changes -= control->unseen_changes > 0;
    return control->down != control->unseen_changes % 2;
}

static void add_typed(Controls *controls, const char *text)
{
    size_t used = strlen(controls->typed), size = strlen(text) + 1;
    if (used + size <= sizeof controls->typed)
        memcpy(controls->typed + used, text, size);
}

/* A shortcut must work in a layout that lacks its letter, such as a Russian one. */
static int latin_key(const UiEvent *key)
{
    enum { FIRST_NOT_LATIN = 0x250 };
    static const char us_layout[] = "abcdefghijklmnopqrstuvwxyz1234567890\r\33\b\t -=[]\\\\;'`,./";
    unsigned place = (unsigned)key->position - AT_LETTER('A');
    bool is_named = key->key > 0 && (key->key < FIRST_NOT_LATIN || key->key >= KEY_LEFT);
    return is_named || place >= strlen(us_layout) ? key->key : us_layout[place];
}

static void on_key(Controls *controls, UiEvent *key)
{
    key->key = latin_key(key);
    bool down = key->type == UI_KEY_DOWN;
    controls->ctrl = key->ctrl;
    controls->shift = key->shift;
    if (key->key >= KEY_F1)
        return; /* The function keys are the studio's, not the cart's. */
    if ((unsigned)key->position < KEY_COUNT && !key->repeat) {
        switch_set(&controls->keys[key->position], down);
        if (down)
            controls->is_shortcut[key->position] = key->ctrl && key->key < KEY_LEFT;
    }
    if (down && (key->key == KEY_BACKSPACE || key->key == KEY_TAB || key->key == KEY_ENTER))
        add_typed(controls, (char[]){(char)key->key, 0});
}

static void on_mouse(Controls *controls, const UiEvent *event)
{
    controls->mouse_x = event->x;
    controls->mouse_y = event->y;
    controls->moved_x += event->moved_x;
    controls->moved_y += event->moved_y;
    for (size_t i = 0; event->type != UI_MOUSE_MOVE && i < COUNT_OF(controls->clicks); i++)
        if (event->button == 1 << i)
            switch_set(&controls->clicks[i], event->type == UI_MOUSE_DOWN);
}

static Pad *find_pad(Controls *controls, int id)
{
    for (int i = 0; i < KABE_PLAYERS; i++)
        if (controls->pads[i].connected && controls->pads[i].id == id)
            return &controls->pads[i];
    return NULL;
}

/* A controller belongs to the first player who has none. */
static void add_pad(Controls *controls, int id)
{
    for (int i = 0; i < KABE_PLAYERS && !find_pad(controls, id); i++)
        if (!controls->pads[i].connected)
            controls->pads[i] = (Pad){.connected = true, .id = id};
}

static bool set_pad_switch(Pad *pad, int index, bool down, UiEvent *out)
{
    bool pressed = down && !pad->switches[index].down;
    switch_set(&pad->switches[index], down);
    if (pressed && index == PAD_BACK)
        *out = (UiEvent){.type = UI_KEY_DOWN, .key = KEY_ESCAPE};
    else if (pressed)
        *out = (UiEvent){.type = UI_PAD, .button = pad_buttons[index]};
    return pressed;
}

static bool on_stick(Pad *pad, int axis, int tilt, UiEvent *out)
{
    bool pressed = false;
    for (int side = 0; side < 2; side++) {
        int index = STICK + 2 * axis + side;
        int threshold = pad->switches[index].down ? STICK_RELEASE : STICK_PRESS;
        pressed |= set_pad_switch(pad, index, (side ? tilt : -tilt) > threshold, out);
    }
    return pressed;
}

static bool on_pad(Controls *controls, UiEvent *event)
{
    Pad *pad = find_pad(controls, event->pad);
    if (!pad)
        return false;
    if (event->type == UI_PAD_REMOVED) {
        *pad = (Pad){0};
        return false;
    }
    if (event->type == UI_PAD_STICK)
        return (unsigned)event->button <= PAD_AXIS_Y &&
               on_stick(pad, event->button, event->tilt, event);
    return (unsigned)event->button < PAD_BUTTONS &&
           set_pad_switch(pad, event->button, event->type == UI_PAD_DOWN, event);
}

static bool note_event(Controls *controls, UiEvent *event)
{
    switch (event->type) {
    case UI_KEY_DOWN:
    case UI_KEY_UP: on_key(controls, event); return true;
    case UI_TEXT: add_typed(controls, event->text); return true;
    case UI_MOUSE_MOVE:
    case UI_MOUSE_DOWN:
    case UI_MOUSE_UP: on_mouse(controls, event); return true;
    case UI_WHEEL:
        controls->wheel = clamp_int(controls->wheel + event->wheel, INT8_MIN, INT8_MAX);
        return event->wheel != 0;
    case UI_PAD_ADDED: add_pad(controls, event->pad); return false;
    case UI_PAD_REMOVED:
    case UI_PAD_DOWN:
    case UI_PAD_UP:
    case UI_PAD_STICK: return on_pad(controls, event);
    case UI_FOCUS_LOST:
        controls->ctrl = controls->shift = false;
        controls_release(controls);
        return true;
    default: return true;
    }
}

bool controls_event(Controls *controls, UiEvent *event)
{
    bool matters = note_event(controls, event);
    event->ctrl = controls->ctrl;
    event->shift = controls->shift;
    event->buttons = 0;
    for (size_t i = 0; i < COUNT_OF(controls->clicks); i++)
        event->buttons |= controls->clicks[i].down << i;
    return matters;
}

static void take_typed(Controls *controls, KabeInput *input)
{
    size_t waiting = strlen(controls->typed);
    size_t size = waiting < sizeof input->typed ? waiting : sizeof input->typed - 1;
    while (size > 0 && (controls->typed[size] & 0xc0) == 0x80)
        size--; /* not half a character */
    memcpy(input->typed, controls->typed, size);
    memmove(controls->typed, controls->typed + size, waiting - size + 1);
}

void controls_take(Controls *controls, KabeInput *input)
{
    *input = (KabeInput){.wheel = (int8_t)controls->wheel};
    controls->wheel = controls->moved_x = controls->moved_y = 0;
    take_typed(controls, input);
    for (int key = 1; key < KEY_COUNT; key++)
        input->keys[key / 8] |= switch_take(&controls->keys[key]) << key % 8;
    for (size_t i = 0; i < COUNT_OF(key_buttons); i++)
        for (const uint8_t *key = key_buttons[i].keys; *key; key++)
            if (input->keys[*key / 8] >> *key % 8 & 1 && !controls->is_shortcut[*key])
                input->buttons[key_buttons[i].player] |= key_buttons[i].button;
    for (int player = 0; player < KABE_PLAYERS; player++)
        for (int i = 0; i < PAD_SWITCHES; i++)
            if (switch_take(&controls->pads[player].switches[i]))
                input->buttons[pad_buttons[i] == KABE_PAUSE ? 0 : player] |= pad_buttons[i];
    for (size_t i = 0; i < COUNT_OF(controls->clicks); i++)
        input->mouse_buttons |= switch_take(&controls->clicks[i]) << i;
}

static void settle(Switch *switches, size_t count, bool release)
{
    for (size_t i = 0; i < count; i++)
        switches[i] = (Switch){.down = switches[i].down && !release};
}

static void settle_all(Controls *controls, bool release)
{
    settle(controls->keys, KEY_COUNT, release);
    settle(controls->clicks, COUNT_OF(controls->clicks), release);
    for (int player = 0; player < KABE_PLAYERS; player++)
        settle(controls->pads[player].switches, PAD_SWITCHES, release);
    controls->wheel = controls->moved_x = controls->moved_y = 0;
    controls->typed[0] = 0;
}

void controls_drop(Controls *controls)
{
    settle_all(controls, false);
}

void controls_release(Controls *controls)
{
    settle_all(controls, true);
}
