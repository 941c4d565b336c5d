#include "ports/sdl/display.h"

#include <math.h>
#include <string.h>

#include "kabe.h"
#include "platform/platform.h"
#include "ui/screen.h"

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

/* A function key may open something to type in. SDL makes text of keys as it reads them, so what is
 * typed before the next frame would be lost. That frame turns text off again if it is not wanted.
 */
static int expect_text(void *user, SDL_Event *event)
{
    Display *display = user;
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : 0;
    if (key >= SDLK_F1 && key <= SDLK_F12 && !display->reads_text) {
        display->reads_text = true;
        sdl.StartTextInput();
    }
    return 0;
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
    sdl.StopTextInput();
    sdl.AddEventWatch(expect_text, display);
    sdl.SetWindowMinimumSize(display->window, KABE_WIDTH, KABE_HEIGHT);
    display->renderer = sdl.CreateRenderer(display->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!display->renderer)
        display->renderer = sdl.CreateRenderer(display->window, -1, SDL_RENDERER_SOFTWARE);
    return display->renderer ? NULL : sdl.GetError();
}

void display_close(Display *display)
{
    sdl.DelEventWatch(expect_text, display);
    buffer_free(&display->title);
    canvas_free(&display->picture.copy);
    canvas_free(&display->fine.copy);
    canvas_free(&display->tools.copy);
    if (display->renderer)
        sdl.DestroyRenderer(display->renderer);
    if (display->window)
        sdl.DestroyWindow(display->window);
}

static void toggle_full_screen(Display *display)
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

/* The window grows only once for each kind of screen, so that the user has the last word. */
static void grow_for(Display *display, const StudioFrame *frame)
{
    if (frame->min_width <= display->fitted_width ||
        sdl.GetWindowFlags(display->window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED))
        return;
    display->fitted_width = frame->min_width;
    SDL_Rect now, desktop = desktop_of(display->window);
    sdl.GetWindowSize(display->window, &now.w, &now.h);
    sdl.GetWindowPosition(display->window, &now.x, &now.y);
    int width = max_int(now.w, frame->min_width), height = max_int(now.h, frame->min_height);
    if (frame->min_width >= WIDE_WIDTH)
        make_room(&width, &height, frame->min_width, frame->min_height, desktop);
    if (width == now.w && height == now.h)
        return;
    sdl.SetWindowSize(display->window, width, height);
    sdl.SetWindowPosition(display->window,
                          max_int(min_int(now.x, desktop.x + desktop.w - width), desktop.x),
                          max_int(min_int(now.y, desktop.y + desktop.h - height), desktop.y));
}

static void upload(Display *display, DisplayLayer *layer, const Colour *pixels, int width,
                   int height)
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

static void update_layer(Display *display, DisplayLayer *layer, const StudioLayer *wanted)
{
    Rect place = wanted->pixels ? wanted->place : (Rect){0};
    display->stale |= memcmp(&place, &layer->place, sizeof place) != 0;
    layer->place = place;
    if (wanted->pixels)
        upload(display, layer, wanted->pixels, wanted->width, wanted->height);
}

static void paint(const Display *display, const DisplayLayer *layer)
{
    SDL_Rect place = {layer->place.x, layer->place.y, layer->place.w, layer->place.h};
    if (place.w > 0 && layer->texture)
        sdl.RenderCopy(display->renderer, layer->texture, NULL, &place);
}

/* An input method opens its list beside this place, which it wants in the window's points. */
static void place_input_method(Display *display, Rect caret)
{
    if (!memcmp(&caret, &display->caret, sizeof caret))
        return;
    display->caret = caret;
    int points, pixels = max_int(display->width, 1);
    sdl.GetWindowSize(display->window, &points, NULL);
    SDL_Rect place = {caret.x * points / pixels, caret.y * points / pixels, 1,
                      caret.h * points / pixels};
    sdl.SetTextInputRect(&place);
}

static void update_window(Display *display, const StudioFrame *frame)
{
    if (strcmp(frame->title, buffer_text(&display->title)) != 0) {
        buffer_truncate(&display->title, 0);
        buffer_puts(&display->title, frame->title);
        sdl.SetWindowTitle(display->window, frame->title);
    }
    if (frame->pointer != display->pointer) {
        display->pointer = frame->pointer;
        sdl.SetRelativeMouseMode(frame->pointer == POINTER_LOCKED ? SDL_TRUE : SDL_FALSE);
        sdl.ShowCursor(frame->pointer == POINTER_SHOWN);
    }
    if (frame->reads_text != display->reads_text)
        (frame->reads_text ? sdl.StartTextInput : sdl.StopTextInput)();
    display->reads_text = frame->reads_text;
    place_input_method(display, frame->caret);
    if (frame->keeps_awake != display->keeps_awake)
        (frame->keeps_awake ? sdl.DisableScreenSaver : sdl.EnableScreenSaver)();
    display->keeps_awake = frame->keeps_awake;
    if (frame->toggles_full_screen)
        toggle_full_screen(display);
    if (frame->tools.pixels)
        grow_for(display, frame);
}

double display_show(Display *display, const StudioFrame *frame)
{
    update_layer(display, &display->picture, &frame->picture);
    update_layer(display, &display->fine, &frame->fine);
    update_layer(display, &display->tools, &frame->tools);
    update_window(display, frame);
    if (!display->stale)
        return 0;
    display->stale = false;
    sdl.SetRenderDrawColor(display->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    sdl.RenderClear(display->renderer);
    paint(display, &display->fine);
    paint(display, &display->picture);
    paint(display, &display->tools);
    double before = platform_now();
    sdl.RenderPresent(display->renderer);
    return platform_now() - before;
}

void display_measure(Display *display)
{
    sdl.GetRendererOutputSize(display->renderer, &display->width, &display->height);
}

void display_to_pixels(const Display *display, int *x, int *y)
{
    int points_across, points_down;
    sdl.GetWindowSize(display->window, &points_across, &points_down);
    *x = (int)floor((double)*x * display->width / max_int(points_across, 1));
    *y = (int)floor((double)*y * display->height / max_int(points_down, 1));
}
