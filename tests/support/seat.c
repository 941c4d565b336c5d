#include "seat.h"

#include <string.h>

#include "play/disk.h"
#include "ui/languages.h"
#include "ui/lettering.h"

static Buffer last_file;

static void show_frame(Seat *seat)
{
    seat->has_ended =
        !studio_frame(seat->studio, null_system.now, WIDE_WIDTH, WIDE_HEIGHT, &seat->frame);
    for (size_t i = 0; i < seat->frame.sample_count; i++)
        seat->loud_samples += seat->frame.samples[i] != 0;
}

static void during_slow_frame(void *port)
{
    Seat *seat = port;
    if (seat->while_slow.key)
        studio_event(seat->studio, &seat->while_slow);
    seat->while_slow.key = 0;
    show_frame(seat);
}

void seat_open(Seat *seat, StudioOptions options)
{
    options.during_slow_frame = during_slow_frame;
    options.port = seat;
    *seat = (Seat){0};
    null_system.now += 1;
    seat->studio = studio_open(&options);
    assert_non_null(seat->studio);
    show_frame(seat);
}

void seat_play(Seat *seat, StudioMode mode, const char *cart)
{
    seat_open(seat, (StudioOptions){.mode = mode, .run = run_options_default(cart)});
}

int seat_close(Seat *seat)
{
    return studio_close(seat->studio);
}

void seat_wait(Seat *seat, int ticks)
{
    while (ticks-- > 0 && !seat->has_ended) {
        if (null_system.now < studio_due(seat->studio))
            null_system.now = studio_due(seat->studio);
        show_frame(seat);
    }
}

void seat_send(Seat *seat, UiEvent event)
{
    studio_event(seat->studio, &event);
    seat_wait(seat, 2);
}

/* The USB HID code of the keys that carts have a use for. */
static int position_of(int key)
{
    switch (key) {
    case KEY_ENTER: return 40;
    case KEY_RIGHT: return 79;
    case KEY_LEFT: return 80;
    case KEY_DOWN: return 81;
    case KEY_UP: return 82;
    default: return key >= 'a' && key <= 'z' ? key - 'a' + 4 : 0;
    }
}

void seat_press(Seat *seat, int key)
{
    UiEvent event = {.type = UI_KEY_DOWN,
                     .key = key & (SEAT_CTRL - 1),
                     .ctrl = key & SEAT_CTRL,
                     .shift = key & SEAT_SHIFT};
    event.position = position_of(event.key);
    studio_event(seat->studio, &event);
    event.type = UI_KEY_UP;
    event.ctrl = event.shift = false;
    seat_send(seat, event);
}

void seat_click(Seat *seat, int x, int y)
{
    seat_send(seat, (UiEvent){.type = UI_MOUSE_MOVE, .x = x, .y = y});
    seat_send(seat, (UiEvent){.type = UI_MOUSE_DOWN, .button = MOUSE_LEFT, .x = x, .y = y});
    seat_send(seat, (UiEvent){.type = UI_MOUSE_UP, .button = MOUSE_LEFT, .x = x, .y = y});
}

void seat_type(Seat *seat, const char *text)
{
    assert_true(seat->frame.reads_text);
    seat_send(seat, (UiEvent){.type = UI_TEXT, .text = text});
}

/* Whether the pixels that `wanted` inks, and no others, have one colour. */
static bool matches(const Canvas *wanted, int first_inked, const Colour *at, int stride)
{
    Colour ink = at[first_inked / wanted->width * stride + first_inked % wanted->width];
    for (int y = first_inked / wanted->width; y < wanted->height; y++)
        for (int x = 0; x < wanted->width; x++)
            if ((at[y * stride + x] == ink) != (wanted->pixels[y * wanted->width + x] != 0))
                return false;
    return true;
}

static bool layer_reads(const StudioLayer *tools, const char *text)
{
    Canvas wanted = {0};
    assert_true(canvas_resize(&wanted, letter_literal_width(text), LINE_HEIGHT));
    canvas_fill(&wanted, wanted.clip, 0);
    letter_literal(&wanted, 0, 0, 1, text);
    int first_inked = 0;
    while (!wanted.pixels[first_inked])
        first_inked++;
    bool found = false;
    for (int y = 0; tools->pixels && y + wanted.height <= tools->height; y++)
        for (int x = 0; !found && x + wanted.width <= tools->width; x++)
            found =
                matches(&wanted, first_inked, &tools->pixels[y * tools->width + x], tools->width);
    canvas_free(&wanted);
    return found;
}

bool seat_reads(const Seat *seat, const char *text)
{
    return layer_reads(&seat->frame.tools, text) || layer_reads(&seat->frame.fine, text);
}

uint32_t seat_game_pixel(const Seat *seat, int x, int y)
{
    const StudioLayer *picture = &seat->frame.picture;
    assert_non_null(picture->pixels);
    int zoom = picture->width / KABE_WIDTH;
    return picture->pixels[(size_t)(y * picture->width + x) * zoom] & 0xffffff;
}

void seat_put_file(const char *path, const char *text)
{
    assert_null(disk_make_parent(path));
    assert_null(platform_write(path, text, strlen(text)));
}

const char *seat_file(const char *path)
{
    buffer_free(&last_file);
    platform_read(path, &last_file);
    return buffer_text(&last_file);
}

const char *seat_log(Stream stream)
{
    return buffer_text(&null_system.log[stream]);
}

int seat_reset(void **state)
{
    (void)state;
    buffer_free(&last_file);
    null_reset();
    language_use(NULL);
    return 0;
}
