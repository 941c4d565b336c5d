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

/* Gives the bits of the pixels that are not the transparent colour. */
static inline Words shown_bits(Words pixels, uint64_t key, uint64_t opaque)
{
    typedef uint8_t Bytes __attribute__((vector_size(16)));
    const uint64_t left = 0x0f0f0f0f0f0f0f0f, right = ~left;
    /* With no transparent colour, these have a bit that the halved bytes never have. */
    Words left_key = (Words){0} | (key & left) | opaque,
          right_key = (Words){0} | (key & right) | opaque;
    Words left_hidden = (Words)((Bytes)(pixels & left) == (Bytes)left_key);
    Words right_hidden = (Words)((Bytes)(pixels & right) == (Bytes)right_key);
    return ~((left_hidden & left) | (right_hidden & right));
}

static inline bool is_any(Words words)
{
    return words[0] | words[1];
}
#else
typedef uint64_t Words;
#define load_words load_word
#define store_words store_word
#define shown_bits(pixels, key, opaque) ((nonzero_pixels((pixels) ^ (key)) | (opaque)) * 15)
#define is_any(words) ((words) != 0)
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
        if (!is_any(covered))
            continue;
        UNROLLED
        for (ptrdiff_t line = first; line < end; line++) {
            uint8_t *to = screen + (y + line) * ROW_BYTES + byte;
            Words pixels = band_words(band->lines[line], byte, odd), old = load_words(to);
            store_words(to, old ^ ((old ^ pixels) & shown_bits(pixels, key, opaque) & covered));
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
    bool odd = row->tiles[0].x & 1;
    if (end - first < TILE)
        paint_band(blitter, band, first, end, row->y, odd);
    else if (odd)
        paint_band(blitter, band, 0, TILE, row->y, true);
    else
        paint_band(blitter, band, 0, TILE, row->y, false);
    blitter->machine->cycles += row->count * TILE * (end - first) / SPRITE_PIXELS_PER_CYCLE;
}

/* Gives a row's cells, from the map itself where they lie side by side in it. */
static const uint8_t *read_cells(const Machine *machine, MapShape shape, Pixel first, int count,
                                 uint8_t *space)
{
    int last = first.x + count - 1;
    if (map_holds(shape, first.x, first.y) && map_holds(shape, last, first.y) &&
        map_index(shape, last, first.y) - map_index(shape, first.x, first.y) == count - 1)
        return machine->ram + map_index(shape, first.x, first.y);
    for (int i = 0; i < count; i++)
        space[i] = (uint8_t)(map_holds(shape, first.x + i, first.y)
                                 ? machine->ram[map_index(shape, first.x + i, first.y)]
                                 : outside_value(machine, REG_OUTSIDE_MAP));
    return space;
}

SPECIALISED int choose_tiles(const Machine *machine, TileFilter filter, const uint8_t *sprites,
                             int width, int x, TileRow *row)
{
    size_t count = 0;
    for (int i = 0; i < width; i++, x += TILE) {
        row->tiles[count].x = x;
        row->tiles[count].sprite = sprites[i];
        count += tile_shows(machine, filter, sprites[i]);
    }
    return (int)count;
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
    cells = area_overlap(cells, visible);
    if (!draws_outside_map(machine))
        cells = area_overlap(cells, (Area){0, 0, shape.width, shape.height});
    if (area_is_empty(clip) || area_is_empty(cells))
        return;
    assert(cells.width <= MOST_TILES);
    Band band = {0};
    paint_span(band.clip, (RowBrush){UINT64_MAX, UINT64_MAX}, clip.x, clip.x + clip.width - 1);
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        TileRow row;
        uint8_t space[MOST_TILES];
        const uint8_t *sprites =
            read_cells(machine, shape, (Pixel){cells.x, y}, cells.width, space);
        int x = origin.x + cells.x * TILE;
        row.y = origin.y + y * TILE;
        row.count = layers ? choose_tiles(machine, filter, sprites, cells.width, x, &row)
                           : choose_tiles(machine, (TileFilter){filter.lowest, 0}, sprites,
                                          cells.width, x, &row);
        draw_tile_row(&blitter, &band, &row);
    }
}
