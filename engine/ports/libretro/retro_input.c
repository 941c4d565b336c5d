#include "ports/libretro/retro_input.h"

#include <stdlib.h>

#include "ports/libretro/frontend.h"

enum { FINE = 256, STICK_PRESS = 16000, STICK_REST = 6000, TILT_FOR_A_STEP = 64 };

/* As on the desktop, the bottom and top buttons are O, and those at the sides are X. */
static const struct {
    unsigned id;
    uint8_t button, click;
    const char *name;
} pad[] = {
    {RETRO_DEVICE_ID_JOYPAD_LEFT, KABE_LEFT, 0, "Left"},
    {RETRO_DEVICE_ID_JOYPAD_RIGHT, KABE_RIGHT, 0, "Right"},
    {RETRO_DEVICE_ID_JOYPAD_UP, KABE_UP, 0, "Up"},
    {RETRO_DEVICE_ID_JOYPAD_DOWN, KABE_DOWN, 0, "Down"},
    {RETRO_DEVICE_ID_JOYPAD_B, KABE_O, 0, "O"},
    {RETRO_DEVICE_ID_JOYPAD_X, KABE_O, 0, "O"},
    {RETRO_DEVICE_ID_JOYPAD_A, KABE_X, 0, "X"},
    {RETRO_DEVICE_ID_JOYPAD_Y, KABE_X, 0, "X"},
    {RETRO_DEVICE_ID_JOYPAD_START, KABE_PAUSE, 0, "Pause menu"},
    {RETRO_DEVICE_ID_JOYPAD_L, 0, 1, "Left click"},
    {RETRO_DEVICE_ID_JOYPAD_R, 0, 2, "Right click"},
};

void retro_input_describe(void)
{
    static struct retro_input_descriptor names[KABE_PLAYERS * COUNT_OF(pad) + 1];
    struct retro_input_descriptor *next = names;
    for (unsigned player = 0; player < KABE_PLAYERS; player++)
        for (size_t i = 0; i < COUNT_OF(pad); i++)
            *next++ = (struct retro_input_descriptor){player, RETRO_DEVICE_JOYPAD, 0, pad[i].id,
                                                      pad[i].name};
    frontend.environment(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, names);
}

static void read_pad(KabeInput *input, unsigned player)
{
    for (size_t i = 0; i < COUNT_OF(pad); i++)
        if (frontend.input(player, RETRO_DEVICE_JOYPAD, 0, pad[i].id)) {
            input->buttons[pad[i].button == KABE_PAUSE ? 0 : player] |= pad[i].button;
            input->mouse_buttons |= pad[i].click;
        }
    for (unsigned axis = 0; axis < 2; axis++) {
        int tilt =
            frontend.input(player, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT, axis);
        if (abs(tilt) > STICK_PRESS)
            input->buttons[player] |= (axis ? KABE_UP : KABE_LEFT) << (tilt > 0);
    }
}

static int mouse(unsigned id)
{
    return frontend.input(0, RETRO_DEVICE_MOUSE, 0, id);
}

static int16_t pointer(unsigned id)
{
    return frontend.input(0, RETRO_DEVICE_POINTER, 0, id);
}

/* A frontend gives the very centre, or the least number, for a pointer that is off the picture. */
static bool follow_pointer(RetroInput *input)
{
    int16_t x = pointer(RETRO_DEVICE_ID_POINTER_X), y = pointer(RETRO_DEVICE_ID_POINTER_Y);
    if ((!x && !y) || x == INT16_MIN || y == INT16_MIN)
        return false;
    if (x == input->pointer[0] && y == input->pointer[1])
        return false;
    input->pointer[0] = x;
    input->pointer[1] = y;
    for (int axis = 0; axis < 2; axis++)
        input->mouse[axis] = (input->pointer[axis] - INT16_MIN) * KABE_WIDTH / (0x10000 / FINE);
    return true;
}

/* The right stick stands in for the mouse that a handheld lacks. */
static void follow_movement(RetroInput *input, unsigned axis, bool is_locked)
{
    int tilt = frontend.input(0, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_RIGHT, axis);
    int place = input->mouse[axis] + FINE * mouse(RETRO_DEVICE_ID_MOUSE_X + axis) +
                (abs(tilt) > STICK_REST ? tilt / TILT_FOR_A_STEP : 0);
    /* A locked pointer has no edges. It wraps as the console's 16 bits do. */
    input->mouse[axis] =
        is_locked ? place & (0x10000 * FINE - 1) : clamp_int(place, 0, KABE_WIDTH * FINE - 1);
}

static void read_mouse(RetroInput *input, bool is_locked)
{
    if (is_locked || !follow_pointer(input))
        for (unsigned axis = 0; axis < 2; axis++)
            follow_movement(input, axis, is_locked);
    KabeInput *gathered = &input->gathered;
    gathered->mouse_x = (int16_t)(input->mouse[0] / FINE);
    gathered->mouse_y = (int16_t)(input->mouse[1] / FINE);
    gathered->mouse_buttons |=
        (mouse(RETRO_DEVICE_ID_MOUSE_LEFT) || pointer(RETRO_DEVICE_ID_POINTER_PRESSED)) |
        !!mouse(RETRO_DEVICE_ID_MOUSE_RIGHT) << 1 | !!mouse(RETRO_DEVICE_ID_MOUSE_MIDDLE) << 2;
    gathered->wheel +=
        !!mouse(RETRO_DEVICE_ID_MOUSE_WHEELUP) - !!mouse(RETRO_DEVICE_ID_MOUSE_WHEELDOWN);
}

void retro_input_read(RetroInput *input, bool locks_pointer)
{
    frontend.poll();
    for (unsigned player = 0; player < KABE_PLAYERS; player++)
        read_pad(&input->gathered, player);
    read_mouse(input, locks_pointer);
}

KabeInput retro_input_take(RetroInput *input)
{
    KabeInput taken = input->gathered;
    input->gathered = (KabeInput){0};
    return taken;
}
