#include "ports/sdl/desktop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/platform.h"
#include "ports/sdl/events.h"
#include "ports/sdl/pads.h"
#include "ports/system.h"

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
    sdl.SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl.SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    sdl.SetHint("SDL_IME_SHOW_UI", "1"); /* On Windows, SDL would hide an IME's list of words. */
    int saved = system_begin_quiet();
    bool started = sdl.Init(SDL_INIT_VIDEO) == 0;
    system_end_quiet(saved);
    if (started && !is_unseen())
        return NULL;
    sdl.Quit();
    return "there is no display";
}

static void during_slow_frame(void *desktop)
{
    desktop_turn(desktop);
}

static void close_devices(Desktop *desktop)
{
    speaker_close(&desktop->speaker);
    display_close(&desktop->display);
    sdl.Quit();
}

static const char *open_studio(Desktop *desktop, StudioOpener *open, StudioOptions options)
{
    sdl.InitSubSystem(SDL_INIT_GAMECONTROLLER);
    speaker_open(&desktop->speaker);
    options.during_slow_frame = during_slow_frame;
    options.port = desktop;
    desktop->studio = open(&options);
    return desktop->studio ? NULL : "there is not enough memory";
}

const char *desktop_open(Desktop *desktop, StudioOpener *open, const StudioOptions *options)
{
    static char kept[256]; /* SDL frees its own message when it quits. */
    *desktop = (Desktop){0};
    const char *why = start_sdl();
    if (why)
        return why;
    bool is_wide = options->mode != STUDIO_PLAY && options->mode != STUDIO_GAME;
    why = display_open(&desktop->display, options->run.scale, is_wide);
    if (!why && !(why = open_studio(desktop, open, *options)))
        return NULL;
    snprintf(kept, sizeof kept, "%s", why);
    close_devices(desktop);
    return kept;
}

static void pass_on_events(Desktop *desktop)
{
    for (SDL_Event event; sdl.PollEvent(&event);) {
        UiEvent translated;
        desktop->display.stale |= event.type == SDL_WINDOWEVENT;
        if (events_translate(&event, &translated)) {
            display_to_pixels(&desktop->display, &translated.x, &translated.y);
            studio_event(desktop->studio, &translated);
        }
        pads_pass_on(desktop->studio, &event);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
            sdl.free(event.drop.file);
    }
}

bool desktop_turn(Desktop *desktop)
{
    Display *display = &desktop->display;
    StudioFrame frame;
    display_measure(display);
    pass_on_events(desktop);
    if (!studio_frame(desktop->studio, platform_now(), display->width, display->height, &frame))
        return false;
    speaker_play(&desktop->speaker, frame.samples, frame.sample_count);
    double waited = display_show(display, &frame);
    studio_shown(desktop->studio, waited, display_refresh_rate(display));
    return true;
}

int desktop_close(Desktop *desktop)
{
    int status = studio_close(desktop->studio);
    close_devices(desktop);
    return status;
}

const char *desktop_run(StudioOpener *open, const StudioOptions *options, int *status)
{
    Desktop desktop;
    const char *why = desktop_open(&desktop, open, options);
    if (why)
        return why;
    while (desktop_turn(&desktop))
        system_sleep_until(studio_due(desktop.studio));
    *status = desktop_close(&desktop);
    return NULL;
}
