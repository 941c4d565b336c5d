/* A layer of tiles, in each of the ways that Tiled stores one. */
#define ZLIB_CONST
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "cart/tiled_layers.h"

enum { MOST_CELLS = 1 << 22, CELL_SIZE = 4 };

static const char save_again[] = "Save the map again from Tiled.";

/* The whole of a layer, or one chunk of an infinite map's. */
typedef struct {
    const XmlElement *element; /* that holds its cells */
    double x, y;               /* in cells */
    size_t width, height;
} TileBlock;

static void put_cell(Buffer *cells, double number)
{
    for (int i = 0; i < CELL_SIZE; i++)
        buffer_put(cells, (uint8_t)((uint32_t)number >> 8 * i));
}

static bool is_tile_number(double number)
{
    return number >= 0 && number <= UINT32_MAX && number == floor(number);
}

static bool decode_csv(const char *text, Buffer *cells)
{
    while (*(text += strspn(text, " \t\n"))) {
        double number;
        if (!tiled_take_number(&text, &number) || !is_tile_number(number))
            return false;
        put_cell(cells, number);
        text += strspn(text, " \t\n");
        text += *text == ',';
    }
    return true;
}

static bool decode_elements(TiledReader *reader, const XmlElement *block, Buffer *cells)
{
    for (const XmlElement *tile = block->children; tile; tile = tile->next) {
        double number = tiled_number(reader, tile, "gid");
        if (!is_tile_number(number))
            return false;
        put_cell(cells, number);
    }
    return true;
}

static bool decode_base64(const char *text, Buffer *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (uint32_t held = 0, bits = 0; *(text += strspn(text, " \t\n=")); text++) {
        const char *digit = strchr(digits, *text);
        if (!digit)
            return false;
        held = held << 6 | (uint32_t)(digit - digits);
        if ((bits += 6) >= 8)
            buffer_put(bytes, (uint8_t)(held >> (bits -= 8)));
    }
    return true;
}

/* It makes no more than `size` bytes, however many the stream holds. */
static bool decode_packed(const char *text, size_t size, Buffer *cells)
{
    enum { ZLIB_OR_GZIP = 15 + 32 };
    Buffer packed = {0};
    bool done = decode_base64(text, &packed);
    z_stream stream = {.next_in = (const Bytef *)packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = buffer_extend(cells, size),
                       .avail_out = (uInt)size};
    done = done && stream.next_out && inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK &&
           inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    buffer_free(&packed);
    return done;
}

/* Gives each cell as four bytes, lowest first. */
static void decode(TiledReader *reader, const XmlElement *data, const TileBlock *block,
                   Buffer *cells)
{
    const char *encoding = xml_text(data, "encoding"), *packing = xml_text(data, "compression");
    const char *text = block->element->text;
    size_t size = block->width * block->height * CELL_SIZE;
    bool is_base64 = !strcmp(encoding, "base64"), done = false;
    if (is_base64 && (!strcmp(packing, "zlib") || !strcmp(packing, "gzip")))
        done = decode_packed(text, size, cells);
    else if (is_base64 && !*packing)
        done = decode_base64(text, cells);
    else if (!strcmp(encoding, "csv"))
        done = decode_csv(text, cells);
    else if (!*encoding)
        done = decode_elements(reader, block->element, cells);
    else
        tiled_fail(reader, data, "In Tiled's Map Properties, set Tile Layer Format to CSV.",
                   "Kabe cannot read tiles that are stored as %.20s",
                   is_base64 ? packing : encoding);
    if (cells->failed)
        tiled_fail(reader, data, "", "there is not enough memory to read this file");
    if (!done || cells->size != size)
        tiled_fail(reader, block->element, save_again,
                   "these tiles are damaged: there should be %d by %d numbers", (int)block->width,
                   (int)block->height);
}

typedef struct {
    TiledReader *reader;
    Tilesets *tilesets;
    const XmlElement *layer;
} TileLayer;

static void place_tile(const TileLayer *self, const XmlElement *at, double x, double y,
                       uint32_t number)
{
    TiledReader *reader = self->reader;
    const char *name = xml_text(self->layer, "name");
    if (number & TILED_FLIPS)
        tiled_fail(reader, at, "Draw the flipped picture as a sprite of its own, and use that.",
                   "the tile at %.0f, %.0f in the layer '%.99s' is flipped or turned, which the "
                   "map cannot hold",
                   x, y, name);
    else if (x < 0 || y < 0 || x >= MAP_COLUMNS || y >= MAP_ROWS)
        tiled_fail(reader, at, "Keep the tiles between 0, 0 and 127, 63.",
                   "the tile at %.0f, %.0f in the layer '%.99s' lies beyond the map's 128x64 cells",
                   x, y, name);
    else
        reader->tiles[(int)y][(int)x] =
            (uint8_t)tiled_find_tile(reader, self->tilesets, number, at).sprite;
}

static void place_block(const TileLayer *self, const TileBlock *block, const uint8_t *cell)
{
    for (size_t y = 0; y < block->height; y++) {
        for (size_t x = 0; x < block->width && !self->reader->failed; x++, cell += CELL_SIZE) {
            uint32_t number = cell[0] | cell[1] << 8 | cell[2] << 16 | (uint32_t)cell[3] << 24;
            if (number & ~TILED_FLIPS)
                place_tile(self, block->element, block->x + (double)x, block->y + (double)y,
                           number);
        }
    }
}

/* `sized` is the element that has the block's width and height. */
static void read_block(const TileLayer *self, const XmlElement *sized, TileBlock block)
{
    TiledReader *reader = self->reader;
    double width = tiled_number(reader, sized, "width"),
           height = tiled_number(reader, sized, "height");
    if (width < 1 || height < 1)
        tiled_fail(reader, sized, save_again, "these tiles have no width or no height");
    else if (width * height > (double)(MOST_CELLS - reader->cells_read))
        tiled_fail(reader, sized, "Use Map > Resize Map in Tiled to make it 128 by 64 at most.",
                   "the layers have more than 4,194,304 cells in all");
    if (reader->failed)
        return;
    block.width = (size_t)width;
    block.height = (size_t)height;
    reader->cells_read += block.width * block.height;
    Buffer cells = {0};
    decode(reader, xml_child(self->layer, "data"), &block, &cells);
    if (!reader->failed)
        place_block(self, &block, (const uint8_t *)cells.data);
    buffer_free(&cells);
}

void tiled_read_tiles(TiledReader *reader, Tilesets *tilesets, TiledLayer layer)
{
    TileLayer self = {reader, tilesets, layer.element};
    const XmlElement *data = xml_child(layer.element, "data"), *chunk = xml_child(data, "chunk");
    double x = layer.x / TILED_TILE, y = layer.y / TILED_TILE;
    if (x != floor(x) || y != floor(y))
        tiled_fail(reader, layer.element, "Set the layer's offset to 0, or to a multiple of 8.",
                   "the layer '%.99s' is offset by part of a cell",
                   xml_text(layer.element, "name"));
    /* An infinite map's empty layer has no cells at all. */
    bool is_empty = !data || (reader->is_infinite && !chunk);
    if (!is_empty && !chunk)
        read_block(&self, layer.element, (TileBlock){data, .x = x, .y = y});
    for (; chunk && !reader->failed; chunk = chunk->next)
        read_block(&self, chunk,
                   (TileBlock){chunk, .x = x + tiled_number(reader, chunk, "x"),
                               .y = y + tiled_number(reader, chunk, "y")});
}
