/* The frontend's pads, mouse and touch screen as a cart's input. */
#ifndef KABE_RETRO_INPUT_H
#define KABE_RETRO_INPUT_H

#include "kabe.h"

/* Plain data, which a state holds. Start from {0}. */
typedef struct {
    KabeInput gathered; /* all that was down at any reading since the cart's last frame */
    int16_t pointer[2]; /* where the frontend last said that it was */
    int mouse[2];       /* in 256ths of a pixel, for the stick's sake */
} RetroInput;

/* Names the buttons in the frontend's menus. */
void retro_input_describe(void);
/* Reads the devices. Call it for each of the frontend's frames. */
void retro_input_read(RetroInput *input, bool locks_pointer);
/* Gives what was read since the last call, so that a cart at 30 frames a second misses no tap. */
KabeInput retro_input_take(RetroInput *input);

#endif
