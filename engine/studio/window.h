/* The window as screens know it, on any port: its input, its title, and where things lie in it. */
#ifndef KABE_WINDOW_H
#define KABE_WINDOW_H

#include "base/buffer.h"
#include "studio/controls.h"
#include "studio/studio_frame.h"

/* Start from {0}. */
typedef struct {
    Controls controls;
    Pointer pointer;
    int16_t mouse_x, mouse_y; /* as the cart's last frame had it */
    Buffer title;
    const KabeMessage *error; /* see StudioFrame */
    Canvas canvas;
    int width, height; /* in pixels */
    StudioLayer picture, tools;
    bool toggles_full_screen;
    bool has_own_code_editor;              /* see StudioOptions */
    void (*during_slow_frame)(void *port); /* see StudioOptions */
    void *port;
} Window;

/* For the studio */

/* Turns a port's event into a screen's. Returns whether the screen should get it. */
bool window_event(Window *window, UiEvent *event);
/* Lets go of all keys, so that the one that opened a screen is not also pressed in it. */
void window_begin_screen(Window *window);
/* Fills in all of the frame but its sound. */
void window_draw(Window *window, Screen *screen, int width, int height, StudioFrame *out);
void window_free(Window *window);

/* For screens */

void window_set_title(Window *window, const char *title);
/* For a tick that takes long: has the port hand over waiting events and show the screen. */
void window_refresh(const Window *window);
/* What is held for the next frame. A tap between two frames counts as held for one. */
void window_take_input(Window *window, KabeInput *input);
/* The same, with the mouse and the keyboard only for a cart that reads them. */
void window_take_cart_input(Window *window, const Kabe *kabe, KabeInput *input);
/* A cart that uses the mouse draws its own pointer, except in its pause menu. */
Pointer window_pointer_for_cart(const Kabe *kabe);

/* A game is shown under the screen's canvas, wherever that is transparent, at the window's own
 * resolution. These are for a screen's draw(). */

/* Chooses the largest sharp picture that fits in this part of the canvas, and returns how many
 * of the window's pixels each of the console's is wide. */
int window_place_picture(Window *window, Rect within);
/* Shows a square picture of any resolution there, without copying it. With `alone`, the canvas is
 * not shown. */
void window_show_picture(Window *window, const Colour *pixels, int size, bool alone);
/* The mouse in the console's pixels. */
void window_picture_mouse(const Window *window, int *x, int *y);

#endif
