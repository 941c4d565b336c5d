/* The one window, with its keyboard, mouse, controllers and sound. */
#ifndef KABE_WINDOW_H
#define KABE_WINDOW_H

#include "base/buffer.h"
#include "kabe.h"
#include "ui/screen.h"

typedef struct Window Window;

/* Opens a square window at this scale (0: what suits the display), or one for WIDE_WIDTH. With no
 * display it says so, names `cart` in the headless command, and returns NULL. */
Window *window_open(int scale, bool wide, const char *cart);
void window_close(Window *window);
void window_set_title(Window *window, const char *title);

/* Runs the screen until its outcome is not SCREEN_STAY, and returns that. A screen's tick() may
 * run another screen. */
ScreenOutcome window_run(Window *window, Screen *screen);

/* For a tick that takes long: hands waiting events to the screen, and draws it. */
void window_refresh(Window *window, Screen *screen);

/* What is held for the next frame. A tap between two frames counts as held for one. */
void window_take_input(Window *window, KabeInput *input);
/* Forgets taps and typing that no frame took. */
void window_drop_input(Window *window);
/* The system's clipboard. */
void window_copy(Window *window, const char *text);
void window_paste(Window *window, Buffer *out);

/* A game is shown under the screen's canvas, wherever that is transparent, at the window's own
 * resolution. These are for a screen's draw(). */

/* Chooses the largest sharp picture that fits in this part of the canvas, and returns how many
 * of the window's pixels each of the console's is wide. */
int window_place_picture(Window *window, Rect within);
/* Shows a square picture of any resolution there. With `alone`, the canvas is not shown. */
void window_show_picture(Window *window, const Colour *pixels, int size, bool alone);
/* The mouse in the console's pixels. */
void window_picture_mouse(const Window *window, int *x, int *y);

/* A locked pointer cannot leave the window, and the input's mouse then adds up its movements. */
typedef enum { POINTER_SHOWN, POINTER_HIDDEN, POINTER_LOCKED } Pointer;

void window_set_pointer(Window *window, Pointer pointer);

#endif
