#include "ports/sdl/window.h"

#include <stdlib.h>
#include <string.h>

#include "ports/posix/clock.h"
#include "ports/posix/quiet.h"
#include "ports/sdl/display.h"
#include "ports/sdl/speaker.h"
#include "studio/controls.h"
#include "studio/pacer.h"
#include "ui/terminal.h"

struct Window {
    Display display;
    Controls controls;
    Speaker speaker;
    Pointer pointer;
    int16_t mouse_x, mouse_y; /* as the last frame had it */
};

/* Without a display, SDL falls back on drivers that show nothing. */
static bool is_unseen(void)
{
    const char *driver = sdl.GetCurrentVideoDriver(), *asked_for = getenv("SDL_VIDEODRIVER");
    bool shows_nothing =
        !strcmp(driver, "offscreen") || !strcmp(driver, "dummy") || !strcmp(driver, "evdev");
    return shows_nothing && !(asked_for && !strcmp(asked_for, driver));
}

static const char *start_sdl(void)
{
    const char *why = sdl_load();
    if (why)
        return why;
    sdl.SetHint("SDL_APP_NAME", "Kabe");
    sdl.SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
    sdl.SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    sdl.SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    int saved = quiet_begin();
    bool started = sdl.Init(SDL_INIT_VIDEO) == 0;
    quiet_end(saved);
    if (started && !is_unseen())
        return NULL;
    sdl.Quit();
    return "there is no display";
}

static void explain_no_window(const char *why, const char *cart)
{
    const char *quote = strpbrk(cart, " ()&;") ? "\"" : "";
    terminal_printf(stderr,
                    "kabe: cannot open a window: %s\n"
                    "  To run a cart without one, and get a picture of it:\n"
                    "  kabe run %s%s%s --headless --frames 60 --screenshot picture.png\n",
                    why, quote, cart, quote);
}

Window *window_open(int scale, bool wide, const char *cart)
{
    const char *why = start_sdl();
    if (why) {
        explain_no_window(why, cart);
        return NULL;
    }
    Window *window = calloc(1, sizeof *window);
    why = window ? display_open(&window->display, scale, wide) : "there is not enough memory";
    if (why) {
        explain_no_window(why, cart);
        window_close(window);
        return NULL;
    }
    sdl.InitSubSystem(SDL_INIT_GAMECONTROLLER);
    int saved = quiet_begin();
    speaker_open(&window->speaker);
    quiet_end(saved);
    return window;
}

void window_close(Window *window)
{
    if (window) {
        speaker_close(&window->speaker);
        display_close(&window->display);
    }
    free(window);
    sdl.Quit();
}

void window_set_title(Window *window, const char *title)
{
    Buffer clean = {0};
    terminal_clean(&clean, title, strcspn(title, "\n"));
    sdl.SetWindowTitle(window->display.window, buffer_text(&clean));
    buffer_free(&clean);
}

static void note_devices(Window *window, const SDL_Event *event)
{
    if (event->type == SDL_WINDOWEVENT) {
        window->display.stale = true;
    } else if (event->type == SDL_CONTROLLERDEVICEADDED) {
        if (sdl.GameControllerOpen(event->cdevice.which))
            controls_connect(&window->controls,
                             sdl.JoystickGetDeviceInstanceID(event->cdevice.which));
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        sdl.GameControllerClose(sdl.GameControllerFromInstanceID(event->cdevice.which));
    }
}

static void deliver(Window *window, Screen *screen, UiEvent *event)
{
    Display *display = &window->display;
    bool pressed = event->type == UI_KEY_DOWN && !event->repeat;
    if (pressed && event->key == KEY_F11) {
        display_toggle_full_screen(display);
        return;
    }
    if (pressed && event->ctrl && event->key == 'q')
        event->type = UI_QUIT;
    event->x = window->controls.mouse_x;
    event->y = window->controls.mouse_y;
    display_locate(display, &display->tools, display->canvas.width, display->canvas.height,
                   &event->x, &event->y);
    screen->event(screen, event);
}

static void pump(Window *window, Screen *screen)
{
    SDL_Event event;
    while (screen->outcome == SCREEN_STAY && sdl.PollEvent(&event)) {
        UiEvent translated;
        note_devices(window, &event);
        if (controls_event(&window->controls, &event, &translated))
            deliver(window, screen, &translated);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
            sdl.free(event.drop.file);
    }
}

static void tick(Window *window, Screen *screen)
{
    screen->sample_count = 0;
    if (screen->tick)
        screen->tick(screen);
    speaker_play(&window->speaker, screen->samples, screen->sample_count);
}

ScreenOutcome window_run(Window *window, Screen *screen)
{
    /* The key that opened this screen is not also pressed in it. */
    controls_release(&window->controls);
    window_set_pointer(window, POINTER_SHOWN);
    Pacer pacer = {.due = clock_now()};
    while (screen->outcome == SCREEN_STAY) {
        clock_sleep_until(pacer.due);
        pump(window, screen);
        int frames = pacer_frames(&pacer, clock_now(), screen->rate);
        for (; frames > 0 && screen->outcome == SCREEN_STAY; frames--) {
            double began = clock_now();
            tick(window, screen);
            if (clock_now() - began > 1.0 / screen->rate)
                break; /* frames this slow would never catch up */
        }
        if (screen->outcome != SCREEN_STAY)
            break;
        double waited = display_show(&window->display, screen);
        pacer_shown(&pacer, waited, screen->rate, display_refresh_rate(&window->display));
    }
    controls_release(&window->controls);
    window_set_pointer(window, POINTER_SHOWN);
    ScreenOutcome outcome = screen->outcome;
    screen->outcome = SCREEN_STAY;
    return outcome;
}

void window_refresh(Window *window, Screen *screen)
{
    pump(window, screen);
    display_show(&window->display, screen);
}

void window_take_input(Window *window, KabeInput *input)
{
    int x = window->mouse_x + window->controls.moved_x;
    int y = window->mouse_y + window->controls.moved_y;
    if (window->pointer != POINTER_LOCKED)
        window_picture_mouse(window, &x, &y);
    controls_take(&window->controls, input);
    input->mouse_x = window->mouse_x = (int16_t)x;
    input->mouse_y = window->mouse_y = (int16_t)y;
}

void window_drop_input(Window *window)
{
    controls_drop(&window->controls);
}

int window_place_picture(Window *window, Rect within)
{
    return display_place_picture(&window->display, within);
}

void window_show_picture(Window *window, const Colour *pixels, int size, bool alone)
{
    display_set_picture(&window->display, pixels, size, alone);
}

void window_picture_mouse(const Window *window, int *x, int *y)
{
    *x = window->controls.mouse_x;
    *y = window->controls.mouse_y;
    display_locate(&window->display, &window->display.picture, KABE_WIDTH, KABE_HEIGHT, x, y);
}

void window_copy(Window *window, const char *text)
{
    (void)window;
    sdl.SetClipboardText(text);
}

void window_paste(Window *window, Buffer *out)
{
    (void)window;
    char *text = sdl.GetClipboardText();
    buffer_puts(out, text ? text : "");
    sdl.free(text);
}

void window_set_pointer(Window *window, Pointer pointer)
{
    if (pointer == window->pointer)
        return;
    window->pointer = pointer;
    sdl.SetRelativeMouseMode(pointer == POINTER_LOCKED ? SDL_TRUE : SDL_FALSE);
    sdl.ShowCursor(pointer == POINTER_SHOWN);
}
