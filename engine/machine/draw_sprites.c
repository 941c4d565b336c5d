/* Sprites, stretched or not. */
#include "machine/blitter.h"

#include <assert.h>
#include <stdlib.h>

/* Along one axis of a stretched sprite, the screen's pixels from `first` to before `end` each show
 * a pixel of the sheet. It is the one under the pixel's centre, with the scale cut to 16.16. */
typedef struct {
    int first, end;
    uint8_t sources[PICTURE_SIDE]; /* by position on the screen */
} StretchedAxis;

static void take_samples(StretchedAxis *samples, int source, int source_size, int target, int size,
                         int first, int count, bool flip)
{
    assert(size > 0 && first >= 0 && first + count <= PICTURE_SIDE);
    int64_t ratio = (int64_t)source_size * FIX_ONE / size;
    int64_t index = flip ? target + size - 1 - first : first - target;
    int64_t twice = (2 * index + 1) * ratio, step = flip ? -2 * ratio : 2 * ratio;
    samples->first = samples->end = first;
    for (int at = first; at < first + count; at++, twice += step) {
        int64_t sample = source + (twice >> 17);
        if (sample >= 0 && sample < PICTURE_SIDE) {
            samples->sources[at] = (uint8_t)sample;
            samples->end = at + 1;
        } else if (samples->first == samples->end) {
            samples->first = samples->end = at + 1;
        }
    }
}

static void stretch_by_pixel(const Blitter *blitter, const StretchedAxis *columns,
                             const StretchedAxis *rows)
{
    const uint8_t *palette = blitter->machine->ram + REG_DRAW_PALETTE;
    for (int y = rows->first; y < rows->end; y++)
        for (int x = columns->first; x < columns->end; x++) {
            int colour = get_nibble(blitter->sheet, columns->sources[x], rows->sources[y]);
            paint_sprite_entry(blitter->machine, &blitter->surface, x, y, palette[colour]);
        }
}

/* Draws the columns from `left` to before `end`, which share a word of the screen. */
SPECIALISED void stretch_strip(const Blitter *blitter, Shading shading,
                               const StretchedAxis *columns, const StretchedAxis *rows,
                               unsigned left, unsigned end)
{
    uint8_t *to = blitter->surface.screen + left / WORD_PIXELS * 8;
    unsigned shift = left % WORD_PIXELS * 4;
    RowBrush stroke = {0};
    for (int y = rows->first, last_y = rows->end, gathered = -1; y < last_y; y++) {
        if (rows->sources[y] != gathered) {
            gathered = rows->sources[y];
            uint64_t pixels = 0;
            for (unsigned x = end; x-- > left;)
                pixels = pixels << 4 | get_nibble(blitter->sheet, columns->sources[x], gathered);
            stroke = shade(blitter, shading, pixels, end - left);
            stroke =
                (RowBrush){stroke.colours << shift, stroke.bits << shift & pixels_until(end - 1)};
        }
        blend_word(to + y * ROW_BYTES, stroke.colours, stroke.bits);
    }
}

void draw_stretched_sprite(const Blitter *blitter, Area source, Area target, Area shown,
                           bool flip_x, bool flip_y)
{
    StretchedAxis columns, rows;
    take_samples(&columns, source.x, source.width, target.x, target.width, shown.x, shown.width,
                 flip_x);
    take_samples(&rows, source.y, source.height, target.y, target.height, shown.y, shown.height,
                 flip_y);
    if (blitter->shading == SHADE_BY_PIXEL) {
        stretch_by_pixel(blitter, &columns, &rows);
        return;
    }
    for (int left = columns.first, end; left < columns.end; left = end) {
        end = min_int((left | (WORD_PIXELS - 1)) + 1, columns.end);
        if (blitter->shading == SHADE_KEYED)
            stretch_strip(blitter, SHADE_KEYED, &columns, &rows, left, end);
        else
            stretch_strip(blitter, SHADE_PALETTE, &columns, &rows, left, end);
    }
}

void draw_sprite(Machine *machine, Area source, Area target, bool flip_x, bool flip_y)
{
    if (area_is_empty(source))
        return;
    Blitter blitter = blitter_of(machine);
    Area upright = {target.x + min_int(target.width, 0), target.y + min_int(target.height, 0),
                    abs(target.width), abs(target.height)};
    blit(&blitter, source, area_on_screen(&blitter.surface, upright), flip_x != (target.width < 0),
         flip_y != (target.height < 0));
}
