/* The window, and showing the studio's frames in it. */
#ifndef KABE_DISPLAY_H
#define KABE_DISPLAY_H

#include "base/buffer.h"
#include "ports/sdl/sdl.h"
#include "studio/studio_frame.h"

typedef struct {
    SDL_Texture *texture;
    Canvas copy; /* of what the texture holds */
    Rect place;  /* empty while it is hidden */
} DisplayLayer;

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    DisplayLayer picture, fine, tools;
    Rect caret;
    int width, height; /* in pixels, which may be smaller than the window's points */
    int fitted_width;  /* the last min_width that the window was grown for */
    bool stale;        /* The window must be painted again. */
    Buffer title;
    Pointer pointer;
    bool reads_text, keeps_awake;
} Display;

/* Opens a square window at this scale (0 for what suits the desktop), or a wide one. Returns NULL,
 * or why it failed. Call display_close() either way. */
const char *display_open(Display *display, int scale, bool wide);
void display_close(Display *display);
/* Brings `width` and `height` up to date. */
void display_measure(Display *display);
/* 0 if it is unknown. */
int display_refresh_rate(const Display *display);
/* Turns a position in the window's points into one in its pixels. */
void display_to_pixels(const Display *display, int *x, int *y);
/* Paints the frame if anything has changed. Returns how long it waited for the display. */
double display_show(Display *display, const StudioFrame *frame);

#endif
