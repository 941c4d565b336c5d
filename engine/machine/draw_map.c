/* The map, a row of tiles at a time. */
#include "machine/blitter.h"

#include <assert.h>

enum { TILE = 8, TILE_BYTES = TILE / 2, MOST_TILES = KABE_WIDTH / TILE + 1, FEW_TILES = 3 };

/* The tiles to draw in one row of the map. */
typedef struct {
    int y, count;
    struct {
        int x, sprite;
    } tiles[MOST_TILES + 1];
} TileRow;

static void draw_tiles_singly(const Blitter *blitter, const TileRow *row)
{
    for (int i = 0; i < row->count; i++) {
        int sprite = row->tiles[i].sprite;
        blit(blitter, (Area){sprite % 16 * TILE, sprite / 16 * TILE, TILE, TILE},
             (Area){row->tiles[i].x, row->y, TILE, TILE}, false, false);
    }
}

/* Words is two words wide if the compiler has vector types, and one word wide if not. */
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
typedef uint64_t Words __attribute__((vector_size(16)));

static inline Words load_words(const uint8_t *bytes)
{
    Words words;
    memcpy(&words, bytes, sizeof words);
    return words;
}

static inline void store_words(uint8_t *bytes, Words words)
{
    memcpy(bytes, &words, sizeof words);
}
#else
typedef uint64_t Words;
#define load_words load_word
#define store_words store_word
#endif

/* A row of tiles is first laid side by side in whole bytes, with room for a tile to hang over
 * either edge, and then goes to the screen in long runs. */
enum { BAND_BYTES = ROW_BYTES + 4 * TILE_BYTES };

typedef struct {
    uint8_t lines[TILE][BAND_BYTES];
    uint8_t laid[BAND_BYTES]; /* the bits where there is a tile */
    uint8_t clip[ROW_BYTES];  /* the bits of a row of the screen that may change */
} Band;

static void lay_tiles(Band *band, const uint8_t *sheet, const TileRow *row)
{
    memset(band->laid, 0, sizeof band->laid);
    for (int i = 0, count = row->count; i < count; i++) {
        size_t sprite = row->tiles[i].sprite, at = (size_t)(row->tiles[i].x + TILE) / 2;
        const uint8_t *from = sheet + sprite / 16 * TILE * ROW_BYTES + sprite % 16 * TILE_BYTES;
        memset(band->laid + at, 0xff, TILE_BYTES);
        UNROLLED
        for (size_t y = 0; y < TILE; y++)
            memcpy(band->lines[y] + at, from + y * ROW_BYTES, TILE_BYTES);
    }
}

/* Gives the pixels of a band's line that belong at this byte of the screen's row. `odd` moves them
 * one pixel to the right.
 */
SPECIALISED Words band_words(const uint8_t *line, size_t byte, bool odd)
{
    const uint8_t *at = line + TILE_BYTES + byte;
    return odd ? load_words(at - 1) >> 4 | load_words(at) << 4 : load_words(at);
}

SPECIALISED void paint_band(const Blitter *blitter, const Band *band, int first, int end, int y,
                            bool odd)
{
    uint64_t key = blitter->key, opaque = blitter->opaque;
    uint8_t *screen = blitter->surface.screen;
    for (size_t byte = 0; byte < ROW_BYTES; byte += sizeof(Words)) {
        Words covered = band_words(band->laid, byte, odd) & load_words(band->clip + byte);
        for (ptrdiff_t line = first; line < end; line++) {
            uint8_t *to = screen + (y + line) * ROW_BYTES + byte;
            Words pixels = band_words(band->lines[line], byte, odd), old = load_words(to);
            Words ones = pixels ^ key; /* This is nonzero_pixels() for vectors. */
            ones |= ones >> 2;
            ones = ((ones | ones >> 1) & EACH_NIBBLE) | opaque;
            store_words(to, old ^ ((old ^ pixels) & ((ones << 4) - ones) & covered));
        }
    }
}

static void draw_tile_row(const Blitter *blitter, Band *band, const TileRow *row)
{
    if (row->count <= FEW_TILES || blitter->shading != SHADE_KEYED) {
        draw_tiles_singly(blitter, row);
        return;
    }
    Area clip = blitter->surface.clip;
    int first = max_int(clip.y - row->y, 0), end = min_int(clip.y + clip.height - row->y, TILE);
    lay_tiles(band, blitter->sheet, row);
    if (row->tiles[0].x & 1)
        paint_band(blitter, band, first, end, row->y, true);
    else
        paint_band(blitter, band, first, end, row->y, false);
    blitter->machine->cycles += row->count * TILE * (end - first) / SPRITE_PIXELS_PER_CYCLE;
}

void draw_map(Machine *machine, Area cells, Pixel at, int layers)
{
    Blitter blitter = blitter_of(machine);
    MapShape shape = map_shape(machine);
    TileFilter filter = tile_filter(machine, layers);
    Area clip = blitter.surface.clip;
    Pixel origin =
        pixel_on_screen(&blitter.surface, (Pixel){at.x - cells.x * TILE, at.y - cells.y * TILE});
    Area visible = area_between((clip.x - origin.x) >> 3, (clip.y - origin.y) >> 3,
                                (clip.x + clip.width - 1 - origin.x) >> 3,
                                (clip.y + clip.height - 1 - origin.y) >> 3);
    int outside = outside_value(machine, REG_OUTSIDE_MAP);
    bool draws_outside = draws_outside_map(machine);
    cells = area_overlap(cells, visible);
    if (!draws_outside)
        cells = area_overlap(cells, (Area){0, 0, shape.width, shape.height});
    if (area_is_empty(clip) || area_is_empty(cells))
        return;
    assert(cells.width <= MOST_TILES);
    Band band = {0};
    paint_span(band.clip, (RowBrush){UINT64_MAX, UINT64_MAX}, clip.x, clip.x + clip.width - 1);
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        TileRow row;
        int count = 0;
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            bool is_outside = draws_outside && !map_holds(shape, x, y);
            int sprite = is_outside ? outside : machine->ram[map_index(shape, x, y)];
            row.tiles[count].x = origin.x + x * TILE;
            row.tiles[count].sprite = sprite;
            count += tile_shows(machine, filter, sprite);
        }
        row.y = origin.y + y * TILE;
        row.count = count;
        draw_tile_row(&blitter, &band, &row);
    }
}
