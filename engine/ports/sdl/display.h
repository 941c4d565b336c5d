/* The window's pixels: a game's picture, and over it the canvas of a screen. */
#ifndef KABE_DISPLAY_H
#define KABE_DISPLAY_H

#include "ports/sdl/sdl.h"
#include "ports/sdl/window.h"

typedef struct {
    SDL_Texture *texture;
    Canvas copy; /* of what the texture holds */
    SDL_Rect place;
    bool visible;
} Layer;

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    Canvas canvas;
    Layer picture, tools;
    int width, height; /* in pixels, which may be smaller than the window's points */
    int fitted_width;  /* the last min_width that the window was grown for */
    bool stale;        /* the window must be painted again */
} Display;

/* Returns NULL, or why it failed. Call display_close() either way. */
const char *display_open(Display *display, int scale, bool wide);
void display_close(Display *display);
void display_toggle_full_screen(Display *display);
/* 0 if it is unknown. */
int display_refresh_rate(const Display *display);

/* Draws the screen, and shows it if anything changed. Returns how long it waited to. */
double display_show(Display *display, Screen *screen);
int display_place_picture(Display *display, Rect within);
void display_set_picture(Display *display, const Colour *pixels, int size, bool alone);
/* Turns a point of the window into one of a layer that is `width` by `height`. */
void display_locate(const Display *display, const Layer *layer, int width, int height, int *x,
                    int *y);

#endif
