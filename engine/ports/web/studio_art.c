/* The sprite, map, sound and music editors in the browser studio. They save each change at once.
 * The page has its own tabs and its own Undo, so their top bar is cut off. */
#include <string.h>

#include "editors/cart_store.h"
#include "ports/web/studio_reply.h"

static struct {
    Screen screen;
    CartStore store;
    Editors *editors;
    Canvas whole;
    KabeMessage error;
} art;

/* The page says where to go next, so the editors never end. */
static Screen *inner_screen(void)
{
    Screen *inner = editors_screen(art.editors);
    inner->outcome = SCREEN_STAY;
    return inner;
}

static void on_event(Screen *screen, const UiEvent *event)
{
    (void)screen;
    Screen *inner = inner_screen();
    UiEvent moved = *event;
    moved.y += EDITORS_BAR_HEIGHT;
    inner->event(inner, &moved);
    editors_save_quietly(art.editors);
}

static void on_tick(Screen *screen)
{
    Screen *inner = inner_screen();
    inner->tick(inner);
    screen->samples = inner->samples;
    screen->sample_count = inner->sample_count;
}

static void on_draw(Screen *screen, Canvas *canvas)
{
    (void)screen;
    Screen *inner = inner_screen();
    if (!canvas_resize(&art.whole, canvas->width, canvas->height + EDITORS_BAR_HEIGHT))
        return;
    inner->draw(inner, &art.whole);
    memcpy(canvas->pixels, art.whole.pixels + (size_t)canvas->width * EDITORS_BAR_HEIGHT,
           sizeof(Colour) * canvas->width * canvas->height);
}

static int close_screen(Screen *screen)
{
    (void)screen;
    editors_close(art.editors);
    cart_store_close(&art.store);
    canvas_free(&art.whole);
    art.editors = NULL;
    return 0;
}

static Screen *open_screen(Window *window, const RunOptions *options)
{
    (void)window;
    art.screen = (Screen){.event = on_event,
                          .tick = on_tick,
                          .draw = on_draw,
                          .min_width = WIDE_WIDTH,
                          .min_height = WIDE_HEIGHT - EDITORS_BAR_HEIGHT,
                          .rate = EDITOR_RATE};
    cart_store_open(&art.store, options->cart);
    art.editors = editors_open(&art.store.store, &art.error);
    if (!art.editors)
        close_screen(&art.screen);
    return art.editors ? &art.screen : NULL;
}

static Studio *open_studio(const StudioOptions *options)
{
    return studio_open_screen(options, open_screen, close_screen);
}

STUDIO_CALL(art_open, const char *cart)
{
    bool opened = web_open(open_studio, (StudioOptions){.run = run_options_default(cart)});
    reply_begin();
    if (!opened)
        reply_message("error", &art.error);
    return reply_end();
}

/* `levels` is from studio_play_walls(). */
STUDIO_CALL(art_enter, const LevelWalls *levels)
{
    if (art.editors) {
        editors_context(art.editors)->levels = *levels;
        editors_enter(art.editors, &levels->settings[0]);
    }
    return reply_nothing();
}

STUDIO_CALL(art_status, void)
{
    if (!art.editors)
        return reply_nothing();
    const EditContext *context = editors_context(art.editors);
    reply_begin();
    reply_number("tab", context->place.tab);
    reply_flag("canUndo", document_can_undo(&context->document));
    reply_flag("canRedo", document_can_redo(&context->document));
    reply_flag("isAsking", editors_question(art.editors) != QUESTION_NONE);
    return reply_end();
}
