#include "studio/window.h"

#include <math.h>
#include <string.h>

#include "kabe_debug.h"
#include "ui/terminal.h"

/* Where the mouse is on a picture of `width` by `height` that fills `place`. */
static void locate_mouse(const Window *window, Rect place, int width, int height, int *x, int *y)
{
    *x = (int)floor((double)(window->controls.mouse_x - place.x) * width / max_int(place.w, 1));
    *y = (int)floor((double)(window->controls.mouse_y - place.y) * height / max_int(place.h, 1));
}

bool window_event(Window *window, UiEvent *event)
{
    if (!controls_event(&window->controls, event))
        return false;
    bool pressed = event->type == UI_KEY_DOWN && !event->repeat;
    if (pressed && event->key == KEY_F11) {
        window->toggles_full_screen = !window->toggles_full_screen;
        return false;
    }
    if (pressed && event->ctrl && event->key == 'q')
        event->type = UI_QUIT;
    const Canvas *canvas = &window->canvas;
    locate_mouse(window, window->tools.place, canvas->width, canvas->height, &event->x, &event->y);
    return true;
}

void window_begin_screen(Window *window)
{
    controls_release(&window->controls);
    window->pointer = POINTER_SHOWN;
}

static bool lay_out_canvas(Window *window, Screen *screen)
{
    int scale =
        max_int(min_int(window->width / screen->min_width, window->height / screen->min_height), 1);
    int width = max_int((window->width + scale - 1) / scale, screen->min_width);
    int height = max_int((window->height + scale - 1) / scale, screen->min_height);
    if (!canvas_resize(&window->canvas, width, height))
        return false;
    /* The canvas is squeezed only into a window that is too small for it. */
    Rect place = {0, 0, scale > 1 ? width * scale : max_int(window->width, 1),
                  scale > 1 ? height * scale : max_int(window->height, 1)};
    window->tools = (StudioLayer){window->canvas.pixels, width, height, place};
    screen->magnification = scale;
    return true;
}

/* Where a part of the canvas lies in the window. */
static Rect in_window(const Window *window, Rect part)
{
    const Rect *all = &window->tools.place;
    int width = max_int(window->canvas.width, 1), height = max_int(window->canvas.height, 1);
    return (Rect){part.x * all->w / width, part.y * all->h / height, part.w * all->w / width,
                  part.h * all->h / height};
}

void window_draw(Window *window, Screen *screen, int width, int height, StudioFrame *out)
{
    window->width = width;
    window->height = height;
    window->picture.pixels = window->tools.pixels = NULL;
    screen->fine = NULL;
    if (lay_out_canvas(window, screen))
        screen->draw(screen, &window->canvas);
    if (screen->fine)
        out->fine = (StudioLayer){screen->fine->pixels, screen->fine->width, screen->fine->height,
                                  in_window(window, screen->fine_place)};
    out->caret = in_window(window, screen->caret);
    out->picture = window->picture;
    out->tools = window->tools;
    out->min_width = screen->min_width;
    out->min_height = screen->min_height;
    out->reads_text = screen->reads_text;
    out->keeps_awake = screen->keeps_awake;
    out->title = buffer_text(&window->title);
    out->error = window->error;
    out->pointer = window->pointer;
    out->toggles_full_screen = window->toggles_full_screen;
    window->toggles_full_screen = false;
}

void window_free(Window *window)
{
    buffer_free(&window->title);
    canvas_free(&window->canvas);
}

void window_set_title(Window *window, const char *title)
{
    buffer_truncate(&window->title, 0);
    terminal_clean(&window->title, title, strcspn(title, "\n"));
}

void window_refresh(const Window *window)
{
    if (window->during_slow_frame)
        window->during_slow_frame(window->port);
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

void window_take_cart_input(Window *window, const Kabe *kabe, KabeInput *input)
{
    enum { MODIFIERS = 224 / 8, CTRL = 0x99 }; /* Any cart can be given a Ctrl+V. */
    KabeInput held;
    window_take_input(window, &held);
    /* A recording should not hold what was typed at a cart that never asked. */
    bool wanted = kabe_debug_cart_state(kabe).wants_devices || held.keys[MODIFIERS] & CTRL;
    *input = wanted ? held : (KabeInput){0};
    memcpy(input->buttons, held.buttons, sizeof input->buttons);
}

Pointer window_pointer_for_cart(const Kabe *kabe)
{
    KabeCartState cart = kabe_debug_cart_state(kabe);
    if (kabe_status(kabe) != KABE_RUNNING || cart.in_menu)
        return POINTER_SHOWN;
    if (cart.locks_pointer)
        return POINTER_LOCKED;
    return cart.wants_devices ? POINTER_HIDDEN : POINTER_SHOWN;
}

int window_place_picture(Window *window, Rect within)
{
    Rect room =
        rect_overlap(in_window(window, within), (Rect){0, 0, window->width, window->height});
    int zoom = max_int(min_int(room.w / KABE_WIDTH, room.h / KABE_HEIGHT), 1);
    window->picture.place = rect_centred(room, KABE_WIDTH * zoom, KABE_HEIGHT * zoom);
    return zoom;
}

void window_show_picture(Window *window, const Colour *pixels, int size, bool alone)
{
    window->picture = (StudioLayer){pixels, size, size, window->picture.place};
    if (alone)
        window->tools.pixels = NULL;
}

void window_picture_mouse(const Window *window, int *x, int *y)
{
    locate_mouse(window, window->picture.place, KABE_WIDTH, KABE_HEIGHT, x, y);
}
