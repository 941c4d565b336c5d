/* The studio that a page drives, one turn for each refresh of its display. */
#include <math.h>

#include "play/timeout.h"
#include "ports/web/web.h"

static struct {
    Studio *studio;
    double now;
    int width, height;
} web;

static void show_layer(const StudioLayer *layer, bool is_tools)
{
    if (layer->pixels)
        page_layer(is_tools, layer->pixels, layer->width, layer->height, layer->place.x,
                   layer->place.y, layer->place.w, layer->place.h);
}

static void show(const StudioFrame *frame)
{
    const KabeMessage *error = frame->error;
    show_layer(&frame->picture, false);
    show_layer(&frame->tools, true);
    if (error)
        page_error(error->file, error->line, error->text, error->fix, error->excerpt, error->column,
                   error->width, error->calls);
    page_frame(frame->samples, frame->sample_count, frame->title, (int)frame->pointer,
               frame->toggles_full_screen, frame->reads_text, studio_due(web.studio));
}

/* No event can reach a busy worker, so this only shows the unfinished picture. */
static void during_slow_frame(void *port)
{
    (void)port;
    StudioFrame frame;
    if (web.studio && studio_frame(web.studio, web.now, web.width, web.height, &frame))
        show(&frame);
}

bool web_open(Studio *(*open)(const StudioOptions *), StudioOptions options)
{
    web_close();
    timeout_omit_option();
    options.during_slow_frame = during_slow_frame;
    /* A tab may be closed with no warning. */
    options.run.saves_at_once = true;
    web.studio = open(&options);
    return web.studio;
}

Studio *web_studio(void)
{
    return web.studio;
}

void web_event(int type, int key, int position, bool repeat, bool ctrl, bool shift, int x, int y,
               int button, int wheel, const char *text, int moved_x, int moved_y, int pad, int tilt)
{
    if (web.studio)
        studio_event(web.studio, &(UiEvent){.type = (UiEventType)type,
                                            .key = key,
                                            .position = position,
                                            .repeat = repeat,
                                            .ctrl = ctrl,
                                            .shift = shift,
                                            .x = x,
                                            .y = y,
                                            .button = button,
                                            .wheel = wheel,
                                            .text = text,
                                            .moved_x = moved_x,
                                            .moved_y = moved_y,
                                            .pad = pad,
                                            .tilt = tilt});
}

bool web_turn(double now, int width, int height, int refresh_rate)
{
    if (!web.studio)
        return false;
    web.now = now;
    web.width = width;
    web.height = height;
    double due = studio_due(web.studio);
    StudioFrame frame;
    if (!studio_frame(web.studio, now, width, height, &frame))
        return false;
    /* Here the wait for the display comes before the tick. The pacer heeds none under 1 ms. */
    if (due > 0 && now >= due)
        studio_shown(web.studio, fmax(now - due, 0.001), refresh_rate);
    show(&frame);
    return true;
}

int web_close(void)
{
    Studio *studio = web.studio;
    web.studio = NULL;
    return studio ? studio_close(studio) : 0;
}
