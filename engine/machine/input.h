/* Buttons, mouse and keyboard as a cart sees them. */
#ifndef KABE_INPUT_H
#define KABE_INPUT_H

#include "base/base.h"
#include "base/layout.h"
#include "kabe.h"

enum { BUTTON_COUNT = 7, INPUT_QUEUE_SIZE = 64 };

typedef struct {
    KabeInput now;
    /* This counts frames, including the current one. */
    uint32_t held_for[KABE_PLAYERS][BUTTON_COUNT];
    uint8_t ignored[KABE_PLAYERS]; /* These count as up until they are let go. */
    uint8_t asked[KABE_PLAYERS];   /* The cart has asked about these buttons in this frame. */
    uint8_t carried[KABE_PLAYERS]; /* These were pressed in an earlier frame, unnoticed. */
    int frame_rate;
    int mouse_dx, mouse_dy;
    char queue[INPUT_QUEUE_SIZE]; /* This UTF-8 was typed and has not been read yet. */
    bool devices_read;            /* the cart has asked about the mouse or the keyboard */
    bool typing_read;             /* it has asked for typed text */
} Input;

/* Takes the input for the frame that is about to run. */
void input_begin_frame(Input *input, uint8_t ram[MEM_SIZE], const KabeInput *now, int frame_rate);
/* Gives the buttons that went down in this frame or repeat in it, as btnp() sees them. */
int input_pressed(const Input *input, const uint8_t ram[MEM_SIZE], int player);
/* Ends a frame. With `carry`, a press that the cart has not asked about lasts into the next one. */
void input_carry_presses(Input *input, const uint8_t ram[MEM_SIZE], bool carry);
/* Ignores O, X and pause until they are pressed again, so that the press that closes the menu does
 * not also reach the game. */
void input_ignore_presses(Input *input, uint8_t ram[MEM_SIZE]);
/* Whether a player has held the pause button for half a second. */
bool input_holds_pause(const Input *input);
void input_forget_typing(Input *input);
/* Takes the oldest character typed, as a Unicode code, or gives 0. */
int32_t input_next_typed(Input *input);
/* Whether the cart has any use for the mouse and the keyboard. */
bool input_wants_devices(const Input *input, const uint8_t ram[MEM_SIZE]);
bool input_locks_pointer(const uint8_t ram[MEM_SIZE]);

#endif
