#include "oracle.h"

#include <math.h>
#include <stdlib.h>

#include "machine/font.h"
#include "machine/ram.h"

static Pixel camera_of(const Machine *machine)
{
    return (Pixel){(int16_t)ram_read(machine, 0x5f28, 2), (int16_t)ram_read(machine, 0x5f2a, 2)};
}

/* Takes a pair of colours, and the position before the camera moves it. */
static void plot(Machine *machine, int x, int y, int colours, bool patterned)
{
    const uint8_t *ram = machine->ram;
    x -= camera_of(machine).x;
    y -= camera_of(machine).y;
    if (x < ram[0x5f20] || y < ram[0x5f21] || x >= ram[0x5f22] || y >= ram[0x5f23] || x > 127 ||
        y > 127)
        return;
    bool second = patterned && (ram_read(machine, 0x5f31, 2) >> (15 - x % 4 - y % 4 * 4) & 1);
    if (second && (ram[0x5f33] & 1))
        return;
    int colour = (second ? colours >> 4 : colours) & 15, shift = x % 2 * 4;
    int write = ram[0x5f5e] & 15, read = ram[0x5f5e] >> 4, address = 0x6000 + y * 64 + x / 2;
    ram_poke(machine, address,
             (ram_peek(machine, address) & ~(write << shift)) | (colour & read & write) << shift);
}

static void plot_pen(Machine *machine, int x, int y)
{
    const uint8_t *ram = machine->ram;
    int first = ram[0x5f00 + ram[0x5f25] % 16] % 16, second = ram[0x5f00 + ram[0x5f25] / 16] % 16;
    plot(machine, x, y, ram[0x5f33] & 4 ? ram[0x5f60 + first] : first + 16 * second, true);
}

static void plot_sheet(Machine *machine, int x, int y, int64_t u, int64_t v)
{
    if (u < 0 || v < 0 || u > 127 || v > 127)
        return;
    const uint8_t *ram = machine->ram;
    int entry = ram[0x5f00 + (ram_peek(machine, v * 64 + u / 2) >> u % 2 * 4 & 15)];
    if (entry < 16)
        plot(machine, x, y, ram[0x5f33] & 2 ? ram[0x5f60 + entry] : entry, ram[0x5f33] & 2);
}

static void plot_map(Machine *machine, int x, int y, int u, int v, int layers)
{
    bool outside = u < 0 || v < 0 || !map_holds(map_shape(machine), u / 8, v / 8);
    if (outside && !(machine->ram[0x5f36] & 16))
        return;
    int tile = outside ? machine->ram[0x5f5a] : map_get(machine, u / 8, v / 8);
    if ((tile || (machine->ram[0x5f36] & 8)) && (!layers || (flags_get(machine, tile) & layers)))
        plot_sheet(machine, x, y, tile % 16 * 8 + (u & 7), tile / 16 * 8 + (v & 7));
}

static bool within(Area area, int x, int y)
{
    return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

/* Where a quarter of an ellipse is on one axis, at a pixel of the other. */
static long ellipse_at(int at, int radius, int other_radius)
{
    double share = radius ? (double)at / radius : 0;
    return lround(other_radius * sqrt(1 - share * share));
}

static bool in_rounded(Area area, int radius_x, int radius_y, int x, int y)
{
    if (!within(area, x, y))
        return false;
    int across = max_int(0, radius_x - min_int(x - area.x, area.x + area.width - 1 - x));
    int down = max_int(0, radius_y - min_int(y - area.y, area.y + area.height - 1 - y));
    return across <= ellipse_at(down, radius_y, radius_x) ||
           down <= ellipse_at(across, radius_x, radius_y);
}

void oracle_rounded(Machine *machine, Area area, int radius_x, int radius_y, ShapePart part)
{
    Pixel camera = camera_of(machine);
    for (int y = camera.y; y < camera.y + 128; y++)
        for (int x = camera.x; x < camera.x + 128; x++) {
            bool inside = in_rounded(area, radius_x, radius_y, x, y);
            if (inside && part == SHAPE_OUTLINE)
                inside = !in_rounded(area, radius_x, radius_y, x - 1, y) ||
                         !in_rounded(area, radius_x, radius_y, x + 1, y) ||
                         !in_rounded(area, radius_x, radius_y, x, y - 1) ||
                         !in_rounded(area, radius_x, radius_y, x, y + 1);
            if (inside != (part == SHAPE_OUTSIDE))
                plot_pen(machine, x, y);
        }
}

void oracle_rectangle(Machine *machine, Area area, ShapePart part)
{
    oracle_rounded(machine, area, 0, 0, part);
}

static int steps_between(Pixel from, Pixel to)
{
    return max_int(abs(to.x - from.x), abs(to.y - from.y));
}

static int along(int from, int to, int step, int steps)
{
    double slope = steps ? trunc((to - from) * 65536.0 / steps) / 65536 : 0;
    return (int)floor(from + slope * step + 0.5);
}

void oracle_line(Machine *machine, Pixel from, Pixel to)
{
    int steps = steps_between(from, to);
    bool backwards = abs(to.x - from.x) == steps ? to.x < from.x : to.y < from.y;
    Pixel a = backwards ? to : from, b = backwards ? from : to;
    for (int i = 0; i <= steps; i++)
        plot_pen(machine, along(a.x, b.x, i, steps), along(a.y, b.y, i, steps));
}

static int texel(const Machine *machine, int axis, Fix start, Fix step, int steps)
{
    int pixel = fix_wrap(start + (int64_t)step * steps) >> machine->tline_precision;
    int cell = pixel >> 3 & (uint8_t)(machine->ram[0x5f38 + axis] - 1);
    return (cell + machine->ram[0x5f3a + axis]) * 8 + (pixel & 7);
}

void oracle_textured_line(Machine *machine, Pixel from, Pixel to, const Texture *texture)
{
    int steps = steps_between(from, to);
    for (int i = 0; i <= steps; i++)
        plot_map(machine, along(from.x, to.x, i, steps), along(from.y, to.y, i, steps),
                 texel(machine, 0, texture->x, texture->step_x, i),
                 texel(machine, 1, texture->y, texture->step_y, i), texture->layers);
}

static int64_t sample(int source, int source_size, int size, int index, bool flip)
{
    double ratio = floor(source_size * 65536.0 / size) / 65536;
    return source + (int64_t)floor(((flip ? size - 1 - index : index) + 0.5) * ratio);
}

void oracle_sprite(Machine *machine, Area source, Area target, bool flip_x, bool flip_y)
{
    if (source.width <= 0 || source.height <= 0)
        return;
    Area area = {min_int(target.x, target.x + target.width),
                 min_int(target.y, target.y + target.height), abs(target.width),
                 abs(target.height)};
    flip_x ^= target.width < 0;
    flip_y ^= target.height < 0;
    Pixel camera = camera_of(machine);
    for (int y = camera.y; y < camera.y + 128; y++)
        for (int x = camera.x; x < camera.x + 128; x++)
            if (within(area, x, y))
                plot_sheet(machine, x, y,
                           sample(source.x, source.width, area.width, x - area.x, flip_x),
                           sample(source.y, source.height, area.height, y - area.y, flip_y));
}

void oracle_map(Machine *machine, Area cells, Pixel at, int layers)
{
    Pixel camera = camera_of(machine);
    for (int y = camera.y; y < camera.y + 128; y++)
        for (int x = camera.x; x < camera.x + 128; x++)
            if (within((Area){at.x, at.y, cells.width * 8, cells.height * 8}, x, y))
                plot_map(machine, x, y, cells.x * 8 + x - at.x, cells.y * 8 + y - at.y, layers);
}

void oracle_text(Machine *machine, const uint8_t *text, int size, Pixel at)
{
    int colour = machine->ram[0x5f00 + machine->ram[0x5f25] % 16] % 16;
    for (int i = 0; i < size; at.x += text[i++] < 128 ? 4 : 8)
        for (int bit = 0; bit < 64; bit++)
            if (font_shapes[text[i]] >> bit & 1)
                plot(machine, at.x + bit % 8, at.y + bit / 8, colour, false);
}
