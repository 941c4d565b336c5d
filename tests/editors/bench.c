#include "bench.h"

#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "cart/cart.h"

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

static const char *write_draft(EditStore *store, const void *bytes, size_t size)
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
    bench->store = (EditStore){"test.p8", has_changed, read_rom, write_rom, write_draft, false};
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
    editors_screen(editors)->event(editors_screen(editors), &event);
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
        editors_screen(editors)->tick(editors_screen(editors));
}

const char *detail_at(Editors *editors, Spot at)
{
    Canvas empty = {0};
    Screen *screen = editors_screen(editors);
    send_event(editors, (UiEvent){UI_MOUSE_MOVE, .x = at.x, .y = at.y});
    screen->draw(screen, &empty);
    return editors_context(editors)->detail;
}

Spot at_pixel(int x, int y)
{
    return (Spot){120 + x * 32, 57 + y * 32};
}

static Spot cell_at(Editors *editors, Spot at)
{
    const char *detail = text_after_prefix(detail_at(editors, at), "mget(");
    assert_non_null(detail);
    char *comma;
    int x = (int)strtol(detail, &comma, 10);
    return (Spot){x, (int)strtol(comma + 1, NULL, 10)};
}

/* Moves in steps to the first pixel of the next cell. */
static Spot next_cell(Editors *editors, Spot at, Spot step)
{
    Spot start = cell_at(editors, at), cell = start;
    while (cell.x == start.x && cell.y == start.y) {
        at = (Spot){at.x + step.x, at.y + step.y};
        cell = cell_at(editors, at);
    }
    return at;
}

Spot at_cell(Editors *editors, int x, int y)
{
    const Spot inside = {200, 100}, right = {1, 0}, down = {0, 1};
    Spot corner = next_cell(editors, next_cell(editors, inside, right), down);
    Spot cell = cell_at(editors, corner);
    int size = next_cell(editors, corner, right).x - corner.x;
    return (Spot){corner.x + (x - cell.x) * size + size / 2,
                  corner.y + (y - cell.y) * size + size / 2};
}
