#include "studio/studio.h"

#include <stdlib.h>

#include "platform/platform.h"
#include "studio/game_screen.h"
#include "studio/opening.h"
#include "studio/pacer.h"
#include "studio/screen_stack.h"
#include "studio/window.h"

struct Studio {
    Window window;
    ScreenStack stack;
    Screen *first;
    int (*close_first)(Screen *first);
    void (*change_language)(void); /* NULL in a game, which is linked without the translations */
    Pacer pacer;
    Buffer samples;
    bool in_tick;
};

/* Returns whether another screen is on top. */
static bool change_screens(Studio *studio)
{
    if (!screen_stack_settle(&studio->stack))
        return false;
    window_begin_screen(&studio->window);
    studio->pacer = (Pacer){0};
    return true;
}

Studio *studio_create(const StudioOptions *options)
{
    Studio *studio = calloc(1, sizeof *studio);
    if (studio)
        studio->window = (Window){.during_slow_frame = options->during_slow_frame,
                                  .has_own_code_editor = options->has_own_code_editor,
                                  .port = options->port};
    return studio;
}

Window *studio_window(Studio *studio)
{
    return &studio->window;
}

Studio *studio_begin(Studio *studio, Screen *first, int (*close)(Screen *first),
                     void (*change_language)(void))
{
    if (!first) {
        free(studio);
        return NULL;
    }
    studio->first = first;
    studio->close_first = close;
    studio->change_language = change_language;
    screen_stack_push(&studio->stack, first);
    change_screens(studio);
    return studio;
}

Studio *studio_open_screen(const StudioOptions *options,
                           Screen *(*open)(Window *window, const RunOptions *options),
                           int (*close)(Screen *screen))
{
    Studio *studio = studio_create(options);
    return studio ? studio_begin(studio, open(&studio->window, &options->run), close, NULL) : NULL;
}

Studio *studio_open_game(const StudioOptions *options)
{
    return studio_open_screen(options, game_screen_open, game_screen_close);
}

void studio_event(Studio *studio, const UiEvent *event)
{
    Screen *top = screen_stack_top(&studio->stack);
    UiEvent for_screen = *event;
    bool asks_for_language =
        event->type == UI_KEY_DOWN && event->ctrl && event->shift && event->key == 'l';
    if (asks_for_language && studio->change_language)
        studio->change_language();
    else if (top && window_event(&studio->window, &for_screen))
        top->event(top, &for_screen);
    if (!studio->in_tick)
        change_screens(studio);
}

static void tick(Studio *studio, Screen *screen)
{
    screen->sample_count = 0;
    studio->in_tick = true;
    if (screen->tick)
        screen->tick(screen);
    studio->in_tick = false;
    buffer_append(&studio->samples, screen->samples, screen->sample_count * sizeof(int16_t));
}

static void run_due_ticks(Studio *studio, double now)
{
    Screen *top = screen_stack_top(&studio->stack);
    int ticks = top ? pacer_frames(&studio->pacer, now, top->rate) : 0;
    while (ticks-- > 0) {
        double began = platform_now();
        tick(studio, top);
        if (change_screens(studio)) {
            /* A new screen gets a tick before it is first drawn. */
            top = screen_stack_top(&studio->stack);
            ticks = top ? pacer_frames(&studio->pacer, now, top->rate) : 0;
        } else if (platform_now() - began > 1.0 / top->rate) {
            return; /* Frames this slow would never catch up. */
        }
    }
}

bool studio_frame(Studio *studio, double now, int width, int height, StudioFrame *out)
{
    *out = (StudioFrame){0};
    if (!studio->in_tick) {
        buffer_truncate(&studio->samples, 0);
        run_due_ticks(studio, now);
        out->samples = (const int16_t *)(void *)studio->samples.data;
        out->sample_count = studio->samples.size / sizeof(int16_t);
    }
    Screen *top = screen_stack_top(&studio->stack);
    if (top)
        window_draw(&studio->window, top, width, height, out);
    return top;
}

double studio_due(const Studio *studio)
{
    return studio->pacer.due;
}

void studio_shown(Studio *studio, double waited, int refresh_rate)
{
    const Screen *top = screen_stack_top(&studio->stack);
    if (top && !studio->in_tick)
        pacer_shown(&studio->pacer, waited, top->rate, refresh_rate);
}

int studio_close(Studio *studio)
{
    int status = studio->close_first(studio->first);
    window_free(&studio->window);
    buffer_free(&studio->samples);
    free(studio);
    return status;
}
