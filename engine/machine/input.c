#include "machine/input.h"

#include <assert.h>
#include <string.h>

#include "base/charset.h"

enum { MEM_DEVICES = 0x5f2d, MEM_REPEAT_DELAY = 0x5f5c, MEM_REPEAT_INTERVAL = 0x5f5d };
enum { DEVICES_ON = 1, MOUSE_AS_BUTTONS = 2, POINTER_LOCK = 4 };
enum { USUAL_DELAY = 15, USUAL_INTERVAL = 4, NEVER_REPEAT = 255 };
enum { FIRST_ACTION = 4, PAUSE_BUTTON = 6 }; /* Buttons 0 to 3 are the directions. */

static void queue_typed(Input *input, const KabeInput *now)
{
    const char *end = memchr(now->typed, 0, sizeof now->typed);
    size_t size = end ? (size_t)(end - now->typed) : sizeof now->typed;
    size_t queued = strlen(input->queue);
    if (queued + size >= sizeof input->queue)
        return;
    memcpy(input->queue + queued, now->typed, size);
    input->queue[queued + size] = 0;
}

void input_begin_frame(Input *input, uint8_t ram[MEM_SIZE], const KabeInput *now, int frame_rate)
{
    assert(frame_rate == 30 || frame_rate == 60);
    input->mouse_dx = (int16_t)(now->mouse_x - input->now.mouse_x);
    input->mouse_dy = (int16_t)(now->mouse_y - input->now.mouse_y);
    input->now = *now;
    input->frame_rate = frame_rate;
    queue_typed(input, now);
    for (int player = 0; player < KABE_PLAYERS; player++) {
        int held = now->buttons[player] & ((1 << BUTTON_COUNT) - 1);
        if (player == 0 && ram[MEM_DEVICES] & MOUSE_AS_BUTTONS)
            held |= (now->mouse_buttons & 7) * KABE_O;
        input->ignored[player] &= held;
        held &= ~input->ignored[player];
        ram[MEM_BUTTONS + player] = held;
        uint32_t *held_for = input->held_for[player];
        for (int button = 0; button < BUTTON_COUNT; button++)
            held_for[button] = held >> button & 1 ? held_for[button] + 1 : 0;
    }
}

int input_pressed(const Input *input, const uint8_t ram[MEM_SIZE], int player)
{
    assert(player >= 0 && player < KABE_PLAYERS);
    /* The poked delays count frames at 30 a second, whatever the cart's rate. */
    uint32_t scale = input->frame_rate == 60 ? 2 : 1;
    uint32_t delay = scale * (ram[MEM_REPEAT_DELAY] ? ram[MEM_REPEAT_DELAY] : USUAL_DELAY);
    uint32_t interval =
        scale * (ram[MEM_REPEAT_INTERVAL] ? ram[MEM_REPEAT_INTERVAL] : USUAL_INTERVAL);
    int pressed = 0;
    for (int button = 0; button < BUTTON_COUNT; button++) {
        uint32_t frames = input->held_for[player][button];
        bool repeats = ram[MEM_REPEAT_DELAY] != NEVER_REPEAT && 1 << button != KABE_PAUSE;
        if (frames == 1 || (repeats && frames > delay && (frames - 1 - delay) % interval == 0))
            pressed |= 1 << button;
    }
    return pressed;
}

void input_carry_presses(Input *input, const uint8_t ram[MEM_SIZE], bool carry)
{
    for (int player = 0; player < KABE_PLAYERS; player++) {
        int pressed = carry ? input->carried[player] | input_pressed(input, ram, player) : 0;
        input->carried[player] = pressed & ~(input->asked[player] | KABE_PAUSE);
        input->asked[player] = 0;
    }
}

void input_ignore_presses(Input *input, uint8_t ram[MEM_SIZE])
{
    for (int player = 0; player < KABE_PLAYERS; player++)
        for (int button = FIRST_ACTION; button < BUTTON_COUNT; button++) {
            if (input->held_for[player][button])
                input->ignored[player] |= 1 << button;
            input->held_for[player][button] = 0;
            ram[MEM_BUTTONS + player] &= ~(1 << button);
        }
}

bool input_holds_pause(const Input *input)
{
    for (int player = 0; player < KABE_PLAYERS; player++)
        if (input->held_for[player][PAUSE_BUTTON] > (uint32_t)input->frame_rate / 2)
            return true;
    return false;
}

void input_forget_typing(Input *input)
{
    input->queue[0] = '\0';
}

int32_t input_next_typed(Input *input)
{
    size_t size = strlen(input->queue);
    if (size == 0)
        return 0;
    int32_t code;
    size_t used = utf8_decode(input->queue, size, &code);
    memmove(input->queue, input->queue + used, size - used + 1);
    return code < 0 ? '?' : code;
}

bool input_locks_pointer(const uint8_t ram[MEM_SIZE])
{
    return ram[MEM_DEVICES] & DEVICES_ON && ram[MEM_DEVICES] & POINTER_LOCK;
}

bool input_wants_devices(const Input *input, const uint8_t ram[MEM_SIZE])
{
    return input->devices_read || ram[MEM_DEVICES] & (DEVICES_ON | MOUSE_AS_BUTTONS);
}
