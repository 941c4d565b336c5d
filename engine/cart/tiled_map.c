/* map.tmx, as the Tiled map editor saves it. */
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "cart/cart_assets.h"
#include "cart/tiled_layers.h"

typedef struct {
    TiledReader reader;
    Tilesets tilesets;
} TiledMap;

static void read_tile_layer(TiledMap *map, TiledLayer layer)
{
    const XmlElement *element = layer.element;
    if (!layer.is_hidden)
        tiled_read_tiles(&map->reader, &map->tilesets, layer);
    else
        message_warn(map->reader.host, element->file, element->line,
                     "the layer '%.99s' is hidden in Tiled, so its tiles are left out",
                     xml_text(element, "name"));
}

/* Layers come in the order in which they are drawn, so the top one is last. */
static void read_group(TiledMap *map, TiledLayer group)
{
    TiledReader *reader = &map->reader;
    for (const XmlElement *child = group.element->children; child && !reader->failed;
         child = child->next) {
        TiledLayer layer = {child, group.x + tiled_number(reader, child, "offsetx"),
                            group.y + tiled_number(reader, child, "offsety"),
                            group.is_hidden || !strcmp(xml_text(child, "visible"), "0")};
        if (xml_is(child, "group"))
            read_group(map, layer);
        else if (xml_is(child, "objectgroup"))
            tiled_read_objects(reader, &map->tilesets, layer);
        else if (xml_is(child, "layer"))
            read_tile_layer(map, layer);
        else if (xml_is(child, "imagelayer") && !layer.is_hidden)
            message_warn(
                reader->host, child->file, child->line,
                "the layer '%.99s' is a picture, so it is left out; draw it with tiles or sprites",
                xml_text(child, "name"));
    }
}

static void read_map(TiledMap *map, const XmlElement *root)
{
    static const char start_again[] =
        "In Tiled, make an orthogonal map with tiles of 8 by 8 pixels.";
    TiledReader *reader = &map->reader;
    const char *orientation = xml_text(root, "orientation");
    if (!xml_is(root, "map"))
        tiled_fail(reader, root, start_again, "this is not a Tiled map, but a <%.40s>", root->name);
    else if (*orientation && strcmp(orientation, "orthogonal") != 0)
        tiled_fail(reader, root, start_again, "this map is %.40s, and Kabe's cells are squares",
                   orientation);
    else if (tiled_number(reader, root, "tilewidth") != TILED_TILE ||
             tiled_number(reader, root, "tileheight") != TILED_TILE)
        tiled_fail(reader, root, start_again,
                   "this map's tiles are %.9s by %.9s pixels, not 8 by 8",
                   xml_text(root, "tilewidth"), xml_text(root, "tileheight"));
    reader->is_infinite = !strcmp(xml_text(root, "infinite"), "1");
    tiled_list_tilesets(reader, root, &map->tilesets);
    read_group(map, (TiledLayer){.element = root});
}

/* In the shared memory only filled cells count, as in a map.csv. Returns whether any replaced a
 * part of a sprite. */
static bool put_tiles(uint8_t rom[ROM_SIZE], const TiledReader *reader)
{
    bool overwrites = false;
    for (int y = 0; y < MAP_ROWS; y++) {
        for (int x = 0; x < MAP_COLUMNS; x++) {
            uint8_t *cell = rom + cart_map_address(x, y), tile = reader->tiles[y][x];
            overwrites |= y >= MAP_OWN_ROWS && tile && *cell && *cell != tile;
            if (y < MAP_OWN_ROWS || tile)
                *cell = tile;
        }
    }
    return overwrites;
}

static void take_tiles(Cart *cart, const TiledReader *reader, const char *name)
{
    cart->has_tiled_tiles = true;
    memcpy(cart->under_tiles, cart->rom + MEM_SHARED, sizeof cart->under_tiles);
    if (put_tiles(cart->rom, reader))
        message_warn(reader->host, name, 0,
                     "rows below the 32nd share memory with sprites 128 to 255, and this map "
                     "overwrites some");
}

static void compare_with_csv(const Cart *cart, const TiledReader *reader, const char *name)
{
    static const uint8_t no_tiles[MAP_ROWS][MAP_COLUMNS];
    uint8_t rom[ROM_SIZE];
    memcpy(rom, cart->rom, ROM_SIZE);
    put_tiles(rom, reader);
    if (memcmp(rom, cart->rom, ROM_SIZE) != 0 &&
        memcmp(reader->tiles, no_tiles, sizeof no_tiles) != 0)
        message_warn(reader->host, name, 0,
                     "the cart's tiles come from map.csv, and this map has others; to use these, "
                     "delete map.csv");
}

static const XmlElement *parse(TiledReader *reader, const char *name, Span file)
{
    if (!span_starts(span_trim(file), "{"))
        return xml_read(&reader->arena, name, file, reader->error);
    message_fail(reader->error, name, 0,
                 "this map is in Tiled's JSON form, which Kabe does not read");
    message_set_fix(reader->error,
                    "In Tiled, choose Save As, and the type \"Tiled map files (*.tmx)\".");
    return NULL;
}

bool tiled_map_read(Cart *cart, const KabeHost *host, const char *name, Span file,
                    KabeMessage *error)
{
    TiledMap *map = calloc(1, sizeof *map);
    if (!map)
        return message_fail(error, name, 0, "there is not enough memory to read this file");
    TiledReader *reader = &map->reader;
    reader->host = host;
    reader->error = error;
    const XmlElement *root = parse(reader, name, file);
    if (root)
        read_map(map, root);
    if (root && reader->objects.failed)
        tiled_fail(reader, root, "", "there is not enough memory to read this file");
    bool done = root && !reader->failed;
    if (done && cart->has_map_csv)
        compare_with_csv(cart, reader, name);
    else if (done)
        take_tiles(cart, reader, name);
    if (done)
        cart->objects = reader->objects;
    else
        buffer_free(&reader->objects);
    arena_free(&reader->arena);
    free(map);
    return done;
}
