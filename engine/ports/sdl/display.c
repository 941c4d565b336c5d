#include "ports/sdl/display.h"

#include <math.h>
#include <string.h>

#include "ports/posix/clock.h"

static SDL_Rect desktop_of(SDL_Window *window)
{
    SDL_Rect desktop;
    int index = window ? max_int(sdl.GetWindowDisplayIndex(window), 0) : 0;
    return sdl.GetDisplayUsableBounds(index, &desktop) == 0 ? desktop : (SDL_Rect){0, 0, 1280, 720};
}

/* Grows a window's size to hold a canvas at a scale that suits its height and the desktop. */
static void make_room(int *width, int *height, int min_width, int min_height, SDL_Rect desktop)
{
    int fits = min_int(desktop.w / min_width, desktop.h / min_height);
    int scale = max_int(min_int(fits, *height * 4 / 3 / min_height), 1);
    *width = max_int(*width, min_width * scale);
    *height = max_int(*height, min_height * scale);
}

const char *display_open(Display *display, int scale, bool wide)
{
    SDL_Rect desktop = desktop_of(NULL);
    int suitable = max_int(min_int(desktop.w, desktop.h * 3 / 4) / KABE_HEIGHT, 3);
    if (suitable < 5 && desktop.h >= 5 * KABE_HEIGHT + 40)
        suitable = 5;
    int width = KABE_WIDTH * (scale ? scale : suitable), height = width;
    if (wide)
        make_room(&width, &height, WIDE_WIDTH, WIDE_HEIGHT, desktop);
    display->window =
        sdl.CreateWindow("Kabe", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!display->window)
        return sdl.GetError();
    sdl.SetWindowMinimumSize(display->window, KABE_WIDTH, KABE_HEIGHT);
    display->renderer = sdl.CreateRenderer(display->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!display->renderer)
        display->renderer = sdl.CreateRenderer(display->window, -1, SDL_RENDERER_SOFTWARE);
    return display->renderer ? NULL : sdl.GetError();
}

void display_close(Display *display)
{
    canvas_free(&display->canvas);
    canvas_free(&display->picture.copy);
    canvas_free(&display->tools.copy);
    if (display->renderer)
        sdl.DestroyRenderer(display->renderer);
    if (display->window)
        sdl.DestroyWindow(display->window);
}

void display_toggle_full_screen(Display *display)
{
    bool full = sdl.GetWindowFlags(display->window) & SDL_WINDOW_FULLSCREEN;
    sdl.SetWindowFullscreen(display->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

int display_refresh_rate(const Display *display)
{
    SDL_DisplayMode mode;
    int index = sdl.GetWindowDisplayIndex(display->window);
    return index >= 0 && sdl.GetCurrentDisplayMode(index, &mode) == 0 ? mode.refresh_rate : 0;
}

/* Once for each kind of screen, so that the user has the last word on the window's size. */
static void grow_for(Display *display, const Screen *screen)
{
    if (screen->min_width <= display->fitted_width ||
        sdl.GetWindowFlags(display->window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED))
        return;
    display->fitted_width = screen->min_width;
    SDL_Rect now, desktop = desktop_of(display->window);
    sdl.GetWindowSize(display->window, &now.w, &now.h);
    sdl.GetWindowPosition(display->window, &now.x, &now.y);
    int width = max_int(now.w, screen->min_width), height = max_int(now.h, screen->min_height);
    if (screen->min_width >= WIDE_WIDTH)
        make_room(&width, &height, screen->min_width, screen->min_height, desktop);
    if (width == now.w && height == now.h)
        return;
    sdl.SetWindowSize(display->window, width, height);
    sdl.SetWindowPosition(display->window,
                          max_int(min_int(now.x, desktop.x + desktop.w - width), desktop.x),
                          max_int(min_int(now.y, desktop.y + desktop.h - height), desktop.y));
}

static bool lay_out(Display *display, const Screen *screen)
{
    sdl.GetRendererOutputSize(display->renderer, &display->width, &display->height);
    int scale = max_int(
        min_int(display->width / screen->min_width, display->height / screen->min_height), 1);
    int width = max_int((display->width + scale - 1) / scale, screen->min_width);
    int height = max_int((display->height + scale - 1) / scale, screen->min_height);
    /* The canvas is squeezed only into a window that is too small for it. */
    display->tools.place = (SDL_Rect){0, 0, scale > 1 ? width * scale : max_int(display->width, 1),
                                      scale > 1 ? height * scale : max_int(display->height, 1)};
    return canvas_resize(&display->canvas, width, height);
}

int display_place_picture(Display *display, Rect within)
{
    const SDL_Rect *all = &display->tools.place;
    const Canvas *canvas = &display->canvas;
    Rect room = {within.x * all->w / canvas->width, within.y * all->h / canvas->height,
                 within.w * all->w / canvas->width, within.h * all->h / canvas->height};
    room = rect_overlap(room, (Rect){0, 0, display->width, display->height});
    int zoom = max_int(min_int(room.w / KABE_WIDTH, room.h / KABE_HEIGHT), 1);
    Rect place = rect_centred(room, KABE_WIDTH * zoom, KABE_HEIGHT * zoom);
    SDL_Rect placed = {place.x, place.y, place.w, place.h};
    display->stale |= memcmp(&placed, &display->picture.place, sizeof placed) != 0;
    display->picture.place = placed;
    return zoom;
}

static void upload(Display *display, Layer *layer, const Colour *pixels, int width, int height)
{
    size_t size = (size_t)width * height * sizeof *pixels;
    if (layer->texture && layer->copy.width == width && layer->copy.height == height) {
        if (!memcmp(layer->copy.pixels, pixels, size))
            return;
    } else {
        if (layer->texture)
            sdl.DestroyTexture(layer->texture);
        bool blended = layer == &display->tools;
        layer->texture =
            canvas_resize(&layer->copy, width, height)
                ? sdl.CreateTexture(display->renderer,
                                    blended ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888,
                                    SDL_TEXTUREACCESS_STREAMING, width, height)
                : NULL;
        if (!layer->texture)
            return;
        sdl.SetTextureBlendMode(layer->texture, blended ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    }
    /* The canvas holds transparency where SDL wants opacity. */
    for (int i = 0; i < width * height; i++)
        layer->copy.pixels[i] = pixels[i] ^ COLOUR_CLEAR;
    sdl.UpdateTexture(layer->texture, NULL, layer->copy.pixels, width * (int)sizeof *pixels);
    memcpy(layer->copy.pixels, pixels, size);
    display->stale = true;
}

void display_set_picture(Display *display, const Colour *pixels, int size, bool alone)
{
    upload(display, &display->picture, pixels, size, size);
    display->picture.visible = true;
    display->tools.visible = !alone;
}

static void paint(const Display *display, const Layer *layer)
{
    if (layer->visible && layer->texture)
        sdl.RenderCopy(display->renderer, layer->texture, NULL, &layer->place);
}

double display_show(Display *display, Screen *screen)
{
    if (!lay_out(display, screen))
        return 0;
    bool had_picture = display->picture.visible, had_tools = display->tools.visible;
    display->picture.visible = false;
    display->tools.visible = true;
    Canvas *canvas = &display->canvas;
    screen->draw(screen, canvas);
    if (display->tools.visible) {
        upload(display, &display->tools, canvas->pixels, canvas->width, canvas->height);
        grow_for(display, screen);
    }
    display->stale |=
        had_picture != display->picture.visible || had_tools != display->tools.visible;
    if (!display->stale)
        return 0;
    display->stale = false;
    sdl.SetRenderDrawColor(display->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    sdl.RenderClear(display->renderer);
    paint(display, &display->picture);
    paint(display, &display->tools);
    double before = clock_now();
    sdl.RenderPresent(display->renderer);
    return clock_now() - before;
}

void display_locate(const Display *display, const Layer *layer, int width, int height, int *x,
                    int *y)
{
    int points_across, points_down;
    sdl.GetWindowSize(display->window, &points_across, &points_down);
    double pixel_x = (double)*x * display->width / max_int(points_across, 1);
    double pixel_y = (double)*y * display->height / max_int(points_down, 1);
    *x = (int)floor((pixel_x - layer->place.x) * width / max_int(layer->place.w, 1));
    *y = (int)floor((pixel_y - layer->place.y) * height / max_int(layer->place.h, 1));
}
