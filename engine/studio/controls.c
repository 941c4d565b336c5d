#include "studio/controls.h"

#include <string.h>

enum {
    MOST_UNSEEN = 4,
    STICK = PAD_SWITCHES - 4,
    STICK_PRESS = 16000, /* a stick at the threshold must not flutter */
    STICK_RELEASE = 12000
};

/* Scancodes name places on the keyboard, so these are the same keys in every layout. */
static const struct {
    uint8_t player, button, keys[4];
} key_buttons[] = {
    {0, KABE_LEFT, {SDL_SCANCODE_LEFT}},
    {0, KABE_RIGHT, {SDL_SCANCODE_RIGHT}},
    {0, KABE_UP, {SDL_SCANCODE_UP}},
    {0, KABE_DOWN, {SDL_SCANCODE_DOWN}},
    {0, KABE_O, {SDL_SCANCODE_Z, SDL_SCANCODE_C, SDL_SCANCODE_N}},
    {0, KABE_X, {SDL_SCANCODE_X, SDL_SCANCODE_V, SDL_SCANCODE_M}},
    {0, KABE_PAUSE, {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER, SDL_SCANCODE_P}},
    {1, KABE_LEFT, {SDL_SCANCODE_S}},
    {1, KABE_RIGHT, {SDL_SCANCODE_F}},
    {1, KABE_UP, {SDL_SCANCODE_E}},
    {1, KABE_DOWN, {SDL_SCANCODE_D}},
    {1, KABE_O, {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_TAB, SDL_SCANCODE_W}},
    {1, KABE_X, {SDL_SCANCODE_Q, SDL_SCANCODE_A}},
};

static const uint8_t pad_buttons[PAD_SWITCHES] = {
    [SDL_CONTROLLER_BUTTON_A] = KABE_O,
    [SDL_CONTROLLER_BUTTON_Y] = KABE_O,
    [SDL_CONTROLLER_BUTTON_B] = KABE_X,
    [SDL_CONTROLLER_BUTTON_X] = KABE_X,
    [SDL_CONTROLLER_BUTTON_START] = KABE_PAUSE,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = KABE_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = KABE_RIGHT,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = KABE_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = KABE_DOWN,
    [STICK] = KABE_LEFT,
    [STICK + 1] = KABE_RIGHT,
    [STICK + 2] = KABE_UP,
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

static void type(Controls *controls, const char *text)
{
    size_t used = strlen(controls->typed), size = strlen(text) + 1;
    if (used + size <= sizeof controls->typed)
        memcpy(controls->typed + used, text, size);
}

static int key_name(SDL_Keycode code)
{
    switch (code) {
    case SDLK_LEFT: return KEY_LEFT;
    case SDLK_RIGHT: return KEY_RIGHT;
    case SDLK_UP: return KEY_UP;
    case SDLK_DOWN: return KEY_DOWN;
    case SDLK_HOME: return KEY_HOME;
    case SDLK_END: return KEY_END;
    case SDLK_PAGEUP: return KEY_PAGE_UP;
    case SDLK_PAGEDOWN: return KEY_PAGE_DOWN;
    case SDLK_KP_ENTER: return KEY_ENTER;
    default: break;
    }
    if (code >= SDLK_F1 && code <= SDLK_F12)
        return KEY_F1 + code - SDLK_F1;
    return code & SDLK_SCANCODE_MASK ? 0 : code;
}

static bool on_key(Controls *controls, const SDL_KeyboardEvent *key, UiEvent *out)
{
    bool down = key->type == SDL_KEYDOWN;
    int modifiers = key->keysym.mod;
    /* Windows reports AltGr, which types characters, as Ctrl and Alt. */
    controls->ctrl = modifiers & (KMOD_CTRL | KMOD_GUI) && !(modifiers & KMOD_RALT);
    controls->shift = modifiers & KMOD_SHIFT;
    out->type = down ? UI_KEY_DOWN : UI_KEY_UP;
    out->key = key_name(key->keysym.sym);
    out->position = key->keysym.scancode;
    out->repeat = key->repeat;
    if (out->key >= KEY_F1)
        return true; /* these are not for the cart */
    if (out->position < KEY_COUNT && !key->repeat)
        switch_set(&controls->keys[out->position], down);
    if (out->position < KEY_COUNT && down && !key->repeat)
        controls->is_shortcut[out->position] = controls->ctrl && out->key < KEY_LEFT;
    if (down && (out->key == KEY_BACKSPACE || out->key == KEY_TAB || out->key == KEY_ENTER))
        type(controls, (char[]){(char)out->key, 0});
    return true;
}

static bool on_click(Controls *controls, const SDL_MouseButtonEvent *click, UiEvent *out)
{
    static const int places[] = {
        [SDL_BUTTON_LEFT] = 0, [SDL_BUTTON_RIGHT] = 1, [SDL_BUTTON_MIDDLE] = 2};
    if (click->button >= COUNT_OF(places))
        return false;
    bool down = click->type == SDL_MOUSEBUTTONDOWN;
    controls->mouse_x = click->x;
    controls->mouse_y = click->y;
    switch_set(&controls->clicks[places[click->button]], down);
    out->type = down ? UI_MOUSE_DOWN : UI_MOUSE_UP;
    out->button = 1 << places[click->button];
    return true;
}

static Pad *find_pad(Controls *controls, SDL_JoystickID id)
{
    for (int i = 0; i < KABE_PLAYERS; i++)
        if (controls->pads[i].connected && controls->pads[i].id == id)
            return &controls->pads[i];
    return NULL;
}

void controls_connect(Controls *controls, SDL_JoystickID id)
{
    for (int i = 0; i < KABE_PLAYERS && !find_pad(controls, id); i++)
        if (!controls->pads[i].connected)
            controls->pads[i] = (Pad){.connected = true, .id = id};
}

static bool set_pad_switch(Pad *pad, int index, bool down, UiEvent *out)
{
    bool pressed = down && !pad->switches[index].down;
    switch_set(&pad->switches[index], down);
    if (pressed && index == SDL_CONTROLLER_BUTTON_BACK)
        *out = (UiEvent){.type = UI_KEY_DOWN, .key = KEY_ESCAPE};
    else if (pressed)
        *out = (UiEvent){.type = UI_PAD, .button = pad_buttons[index]};
    return pressed;
}

static bool on_pad_button(Controls *controls, const SDL_ControllerButtonEvent *event, UiEvent *out)
{
    Pad *pad = find_pad(controls, event->which);
    return pad && event->button < STICK &&
           set_pad_switch(pad, event->button, event->type == SDL_CONTROLLERBUTTONDOWN, out);
}

static bool on_stick(Controls *controls, const SDL_ControllerAxisEvent *event, UiEvent *out)
{
    Pad *pad = find_pad(controls, event->which);
    if (!pad || event->axis > SDL_CONTROLLER_AXIS_LEFTY)
        return false;
    bool pressed = false;
    for (int side = 0; side < 2; side++) {
        int index = STICK + 2 * event->axis + side, tilt = side ? event->value : -event->value;
        int threshold = pad->switches[index].down ? STICK_RELEASE : STICK_PRESS;
        pressed |= set_pad_switch(pad, index, tilt > threshold, out);
    }
    return pressed;
}

static bool translate(Controls *controls, const SDL_Event *event, UiEvent *out)
{
    Pad *pad;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return on_key(controls, &event->key, out);
    case SDL_TEXTINPUT:
        type(controls, event->text.text);
        *out = (UiEvent){.type = UI_TEXT, .text = event->text.text};
        return true;
    case SDL_MOUSEMOTION:
        controls->mouse_x = event->motion.x;
        controls->mouse_y = event->motion.y;
        controls->moved_x += event->motion.xrel;
        controls->moved_y += event->motion.yrel;
        out->type = UI_MOUSE_MOVE;
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return on_click(controls, &event->button, out);
    case SDL_MOUSEWHEEL:
        controls->wheel = clamp_int(controls->wheel + event->wheel.y, INT8_MIN, INT8_MAX);
        *out = (UiEvent){.type = UI_WHEEL, .wheel = event->wheel.y};
        return out->wheel != 0;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: return on_pad_button(controls, &event->cbutton, out);
    case SDL_CONTROLLERAXISMOTION: return on_stick(controls, &event->caxis, out);
    case SDL_CONTROLLERDEVICEREMOVED:
        if ((pad = find_pad(controls, event->cdevice.which)))
            *pad = (Pad){0};
        return false;
    case SDL_DROPFILE: *out = (UiEvent){.type = UI_DROP, .text = event->drop.file}; return true;
    case SDL_QUIT: out->type = UI_QUIT; return true;
    default: return false;
    }
}

bool controls_event(Controls *controls, const SDL_Event *event, UiEvent *out)
{
    *out = (UiEvent){0};
    bool matters = translate(controls, event, out);
    out->ctrl = controls->ctrl;
    out->shift = controls->shift;
    for (size_t i = 0; i < COUNT_OF(controls->clicks); i++)
        out->buttons |= controls->clicks[i].down << i;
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
