#include "bench.h"

#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cart/cart.h"
#include "editors/map_picture.h"

static bool has_changed(EditStore *store)
{
    Bench *bench = (Bench *)store;
    bool changed = bench->changed;
    bench->changed = false;
    return changed;
}

static bool read_rom(EditStore *store, uint8_t rom[ROM_SIZE], KabeMessage *error)
{
    (void)error;
    memcpy(rom, ((Bench *)store)->disk, ROM_SIZE);
    return true;
}

static bool write_rom(EditStore *store, const uint8_t rom[ROM_SIZE], KabeMessage *error)
{
    Bench *bench = (Bench *)store;
    if (bench->full)
        return message_fail(error, store->name, 0, "the disk is full");
    memcpy(bench->disk, rom, ROM_SIZE);
    return true;
}

static const char *keep_draft(EditStore *store, const void *bytes, size_t size)
{
    Buffer *draft = &((Bench *)store)->draft;
    buffer_free(draft);
    if (size)
        buffer_append(draft, bytes, size);
    return NULL;
}

void bench_reopen(Bench *bench)
{
    KabeMessage error;
    editors_close(bench->editors);
    bench->editors = editors_open(&bench->store, &error);
    assert_non_null(bench->editors);
}

int bench_set_up(void **state)
{
    Bench *bench = *state = calloc(1, sizeof *bench);
    bench->store = (EditStore){"test.p8", has_changed, read_rom, write_rom, keep_draft};
    cart_blank_rom(bench->disk);
    bench_reopen(bench);
    return 0;
}

int bench_tear_down(void **state)
{
    Bench *bench = *state;
    editors_close(bench->editors);
    buffer_free(&bench->draft);
    free(bench);
    return 0;
}

void send_event(Editors *editors, UiEvent event)
{
    editors->screen.event(&editors->screen, &event);
}

void press(Editors *editors, int shortcut)
{
    int key = shortcut & (WITH_CTRL - 1);
    UiEvent event = {UI_KEY_DOWN, key, .position = key >= 'a' && key <= 'z' ? key - 'a' + 4 : 0,
                     .ctrl = shortcut & WITH_CTRL, .shift = shortcut & WITH_SHIFT};
    send_event(editors, event);
    event.type = UI_KEY_UP;
    send_event(editors, event);
}

void drag_with(Editors *editors, int button, Spot from, Spot to)
{
    send_event(editors, (UiEvent){UI_MOUSE_DOWN, .x = from.x, .y = from.y, .button = button,
                                  .buttons = button});
    send_event(editors, (UiEvent){UI_MOUSE_MOVE, .x = to.x, .y = to.y, .buttons = button});
    send_event(editors, (UiEvent){UI_MOUSE_UP, .x = to.x, .y = to.y, .button = button});
}

void drag(Editors *editors, Spot from, Spot to)
{
    drag_with(editors, MOUSE_LEFT, from, to);
}

void click(Editors *editors, Spot at)
{
    drag(editors, at, at);
}

void wait_ticks(Editors *editors, int ticks)
{
    for (int i = 0; i < ticks; i++)
        editors->screen.tick(&editors->screen);
}

Spot at_pixel(const Editors *editors, int x, int y)
{
    int zoom = 32 / editors->sprites.tiles;
    return (Spot){104 + x * zoom + zoom / 2, 41 + y * zoom + zoom / 2};
}

Spot at_cell(const Editors *editors, int x, int y)
{
    Spot origin = map_origin(&editors->map);
    int size = TILE_PIXELS * editors->map.zoom;
    return (Spot){origin.x + x * size + size / 2, origin.y + y * size + size / 2};
}
