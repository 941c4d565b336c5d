/* Each drawing call, with random arguments and a random draw state, against the oracle. */
#include <stdlib.h>

#include "machine/print.h"
#include "machine/ram.h"
#include "oracle.h"
#include "testing.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size)
#endif

typedef struct {
    Machine fast, slow;
    Dice dice;
    Pixel camera;
} Trial;

typedef void Step(Trial *trial);

static int between(Trial *trial, int low, int high)
{
    return dice_between(&trial->dice, low, high);
}

static bool one_in(Trial *trial, int chances)
{
    return between(trial, 1, chances) == 1;
}

static void scramble(Trial *trial, int address, int size, int mask)
{
    for (int i = 0; i < size; i++)
        trial->fast.ram[address + i] = dice_bits(&trial->dice) & mask;
}

/* Each setting is mostly at its default, since the fast paths are for those. */
static void randomise_state(Trial *trial)
{
    static const uint8_t pages[] = {0x00, 0x60, 0x80, 0xa0, 0xe0, 0x33};
    static const struct {
        int address, size, mask, chances;
    } settings[] = {{REG_PEN, 1, 0xff, 1},
                    {REG_DRAW_PALETTE, 16, 0x1f, 3},
                    {REG_DRAW_PALETTE, 2, 0x8f, 6},
                    {REG_CLIP, 2, 0x3f, 4},
                    {REG_CLIP + 2, 2, 0xff, 4},
                    {REG_PATTERN, 2, 0xff, 3},
                    {REG_PATTERN_MODE, 1, 0xff, 4},
                    {REG_SECOND_PALETTE, 16, 0xff, 2},
                    {REG_PLANES, 1, 0xff, 6},
                    {REG_OPTIONS, 1, OPTION_DRAW_TILE_ZERO | OPTION_OUTSIDE_VALUES, 2},
                    {REG_TLINE_LOOP, 4, 0x1f, 3},
                    {REG_MAP_PAGE, 2, 0xff, 5}};
    Machine *machine = &trial->fast;
    machine_reset_state(machine);
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (one_in(trial, settings[i].chances))
            scramble(trial, settings[i].address, settings[i].size, settings[i].mask);
    for (int turns = between(trial, -2, 2); turns > 0; turns--) {
        draw_set_transparent(machine, 0, false);
        draw_set_transparent(machine, between(trial, 0, 15), !one_in(trial, 4));
    }
    for (int reg = REG_SHEET_PAGE; reg <= REG_SCREEN_PAGE; reg++)
        if (one_in(trial, 8))
            machine->ram[reg] = pages[between(trial, 0, COUNT_OF(pages) - 1)];
    int far = one_in(trial, 2) ? 0 : 30000;
    trial->camera.x = between(trial, -far, far);
    trial->camera.y = between(trial, -far, far);
    draw_set_camera(machine, trial->camera);
}

static void run_trials(Step *step, int count)
{
    Trial *trial = calloc(1, sizeof *trial);
    assert_non_null(trial);
    trial->dice.state = 1;
    /* Catches a word that runs off the end of memory into the rest of the machine. */
    ASAN_POISON_MEMORY_REGION(&trial->fast.input, sizeof trial->fast.input);
    int changed = 0;
    for (int i = 0; i < count; i++) {
        if (i % 50 == 0)
            scramble(trial, 0, MEM_SIZE, i % 100 ? 0xff : 0x33);
        randomise_state(trial);
        memcpy(trial->slow.ram, trial->fast.ram, MEM_SIZE);
        trial->slow.tline_precision = trial->fast.tline_precision;
        uint8_t before[PICTURE_BYTES], *screen = trial->fast.ram + screen_address(&trial->fast);
        memcpy(before, screen, sizeof before);
        step(trial);
        memcpy(trial->slow.ram + MEM_DRAW_STATE, trial->fast.ram + MEM_DRAW_STATE, 0x80);
        if (memcmp(trial->slow.ram, trial->fast.ram, MEM_SIZE) != 0)
            fail_msg("trial %d differs from the oracle", i);
        changed += memcmp(before, screen, sizeof before) != 0;
    }
    assert_true(changed > count / 10);
    free(trial);
}

static Pixel any_pixel(Trial *trial)
{
    int beyond = one_in(trial, 10) ? 2000 : 20;
    int x = between(trial, -beyond, 127 + beyond), y = between(trial, -beyond, 127 + beyond);
    return (Pixel){trial->camera.x + x, trial->camera.y + y};
}

static int any_size(Trial *trial)
{
    return between(trial, -2, one_in(trial, 2) ? 20 : one_in(trial, 4) ? 4000 : 140);
}

/* Either of two corners is near the screen. */
static Area any_area(Trial *trial)
{
    Pixel at = any_pixel(trial);
    int width = any_size(trial), height = any_size(trial), back = between(trial, 0, 7);
    return (Area){at.x - width * back / 7, at.y - height * back / 7, width, height};
}

static ShapePart any_part(Trial *trial)
{
    return (ShapePart)between(trial, SHAPE_OUTLINE, SHAPE_OUTSIDE);
}

static void rectangle(Trial *trial)
{
    Area area = any_area(trial);
    ShapePart part = any_part(trial);
    draw_rectangle(&trial->fast, area, part);
    oracle_rectangle(&trial->slow, area, part);
}

static void pixel(Trial *trial)
{
    Pixel at = any_pixel(trial);
    draw_pixel(&trial->fast, at.x, at.y);
    oracle_line(&trial->slow, at, at);
}

static void circle(Trial *trial)
{
    Area area = any_area(trial);
    ShapePart part = any_part(trial);
    int radius = area.width / 2;
    draw_circle(&trial->fast, (Pixel){area.x + radius, area.y + radius}, fix_from_int(radius),
                part);
    area.width = area.height = 2 * radius + 1;
    oracle_rounded(&trial->slow, area, radius, radius, part);
}

static void oval(Trial *trial)
{
    Area area = any_area(trial);
    ShapePart part = any_part(trial);
    draw_oval(&trial->fast, area, part);
    oracle_rounded(&trial->slow, area, (area.width - 1) / 2, (area.height - 1) / 2, part);
}

static void rounded_rectangle(Trial *trial)
{
    Area area = any_area(trial);
    ShapePart part = any_part(trial);
    int radius = between(trial, 1, 30);
    draw_rounded_rectangle(&trial->fast, area, radius, part);
    radius = clamp_int((min_int(area.width, area.height) - 1) / 2, 0, radius + 1);
    oracle_rounded(&trial->slow, area, radius, radius, part);
}

static Pixel any_end(Trial *trial, Pixel from)
{
    Pixel to = any_pixel(trial);
    int kind = between(trial, 0, 3);
    return (Pixel){kind == 0 ? from.x : to.x, kind == 1 ? from.y : to.y};
}

static void line(Trial *trial)
{
    Pixel from = any_pixel(trial), to = any_end(trial, from);
    draw_line(&trial->fast, from, to);
    oracle_line(&trial->slow, from, to);
}

static int any_layers(Trial *trial)
{
    return one_in(trial, 3) ? between(trial, 0, 255) : 0;
}

/* With the sheet or the map under the screen, the order of drawing would show. */
static bool draws_over_its_source(const Trial *trial)
{
    int screen = screen_address(&trial->fast);
    return screen == sheet_address(&trial->fast) || screen == MEM_SPRITES;
}

/* This is not part of randomise_state(), because text reads the same byte as a size. */
static void choose_outside_tile(Trial *trial)
{
    trial->fast.ram[REG_OUTSIDE_MAP] = trial->slow.ram[REG_OUTSIDE_MAP] = between(trial, 0, 255);
}

static void textured_line(Trial *trial)
{
    if (draws_over_its_source(trial))
        return;
    Pixel from = any_pixel(trial), to = any_end(trial, from);
    Texture texture = {.layers = any_layers(trial)};
    texture.x = between(trial, -9 * FIX_ONE, 140 * FIX_ONE);
    texture.y = between(trial, -9 * FIX_ONE, 70 * FIX_ONE);
    texture.step_x = between(trial, -FIX_ONE / 2, FIX_ONE / 2);
    texture.step_y = between(trial, -FIX_ONE / 2, FIX_ONE / 2);
    if (one_in(trial, 4))
        trial->fast.tline_precision = trial->slow.tline_precision = between(trial, 0, 31);
    choose_outside_tile(trial);
    draw_textured_line(&trial->fast, from, to, &texture);
    oracle_textured_line(&trial->slow, from, to, &texture);
}

static void sprite(Trial *trial)
{
    Area target = any_area(trial), source = target;
    source.x = between(trial, -4, 120);
    source.y = between(trial, -4, 120);
    if (one_in(trial, 3)) {
        source = (Area){source.x & ~7, source.y & ~7, 8, 8};
        target.width = target.height = source.width = source.height = 8 * between(trial, 1, 3);
    } else if (one_in(trial, 2)) {
        source.width = any_size(trial);
        source.height = any_size(trial);
        target.width *= one_in(trial, 4) ? -1 : 1;
    }
    bool flip_x = one_in(trial, 3), flip_y = one_in(trial, 3);
    draw_sprite(&trial->fast, source, target, flip_x, flip_y);
    oracle_sprite(&trial->slow, source, target, flip_x, flip_y);
}

static void map(Trial *trial)
{
    if (draws_over_its_source(trial))
        return;
    Area cells = any_area(trial);
    cells.x = between(trial, -9, 130);
    cells.y = between(trial, -9, 66);
    Pixel at = any_pixel(trial);
    at = (Pixel){at.x - 60, at.y - 60};
    int layers = any_layers(trial);
    choose_outside_tile(trial);
    draw_map(&trial->fast, cells, at, layers);
    oracle_map(&trial->slow, cells, at, layers);
}

static void text(Trial *trial)
{
    uint8_t characters[24];
    int size = between(trial, 0, sizeof characters);
    for (int i = 0; i < size; i++)
        characters[i] = between(trial, 16, one_in(trial, 4) ? 255 : 127);
    Pixel at = any_pixel(trial);
    Printer printer;
    print_begin(&trial->fast, &printer, &at, false);
    assert_true(print_some(&trial->fast, &printer, (const char *)characters, size));
    oracle_text(&trial->slow, characters, size, at);
}

static void copy(Trial *trial)
{
    /* Clear of the registers, and of two addresses that are mapped to one byte. */
    trial->fast.ram[REG_SHEET_PAGE] = trial->slow.ram[REG_SHEET_PAGE] = 0x60;
    trial->fast.ram[REG_SCREEN_PAGE] = trial->slow.ram[REG_SCREEN_PAGE] = 0;
    int size = between(trial, -1, 0x5000), to = between(trial, 0x6000, 0x15f00 - max_int(size, 0));
    int from = to + between(trial, -0x5000, 0x5000);
    uint8_t bytes[0x5000];
    for (int i = 0; i < size; i++)
        bytes[i] = ram_peek(&trial->slow, from + i);
    for (int i = 0; i < size; i++)
        ram_poke(&trial->slow, to + i, bytes[i]);
    ram_copy(&trial->fast, to, from, size);
}

#define PROPERTY(step, count)                                                                      \
    static void step##_agrees(void **state)                                                        \
    {                                                                                              \
        (void)state;                                                                               \
        run_trials(step, count);                                                                   \
    }

PROPERTY(pixel, 1000)
PROPERTY(rectangle, 500)
PROPERTY(circle, 700)
PROPERTY(oval, 700)
PROPERTY(rounded_rectangle, 300)
PROPERTY(line, 2000)
PROPERTY(textured_line, 3000)
PROPERTY(sprite, 3000)
PROPERTY(map, 800)
PROPERTY(text, 2000)
PROPERTY(copy, 300)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixel_agrees),
        cmocka_unit_test(rectangle_agrees),
        cmocka_unit_test(circle_agrees),
        cmocka_unit_test(oval_agrees),
        cmocka_unit_test(rounded_rectangle_agrees),
        cmocka_unit_test(line_agrees),
        cmocka_unit_test(textured_line_agrees),
        cmocka_unit_test(sprite_agrees),
        cmocka_unit_test(map_agrees),
        cmocka_unit_test(text_agrees),
        cmocka_unit_test(copy_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
