#include "cart/tiled_tilesets.h"

#include <string.h>

enum { SHEET_COLUMNS = SHEET_SIDE / TILED_TILE };

static const char use_the_sheet[] =
    "Make one tileset from sprites.png, with tiles of 8 by 8 and no margin or spacing.";

void tiled_list_tilesets(TiledReader *reader, const XmlElement *root, Tilesets *tilesets)
{
    tilesets->count = 0;
    for (const XmlElement *child = root->children; child && !reader->failed; child = child->next) {
        if (xml_is(child, "tileset") && tilesets->count == TILED_MOST_TILESETS)
            tiled_fail(reader, child, use_the_sheet, "a map may have %d tilesets",
                       TILED_MOST_TILESETS);
        else if (xml_is(child, "tileset"))
            tilesets->sets[tilesets->count++] =
                (Tileset){child, .first_number = tiled_number(reader, child, "firstgid")};
    }
}

/* The console has one sheet of sprites, so tiles from two pictures cannot both be right. */
static void check_picture(TiledReader *reader, const XmlElement *image)
{
    const char *picture = path_name(xml_text(image, "source"));
    if (reader->picture && strcmp(reader->picture, picture) != 0)
        tiled_fail(reader, image, use_the_sheet,
                   "the map has tiles from two pictures, %.99s and %.99s", reader->picture,
                   picture);
    reader->picture = picture;
}

static int count_columns(TiledReader *reader, const XmlElement *tileset)
{
    const XmlElement *image = xml_child(tileset, "image");
    double columns = tiled_number(reader, tileset, "columns");
    if (columns == 0)
        columns = tiled_number(reader, image, "width") / TILED_TILE;
    if (!image)
        tiled_fail(reader, tileset, use_the_sheet, "this tileset is a collection of pictures");
    else if (tiled_number(reader, tileset, "tilewidth") != TILED_TILE ||
             tiled_number(reader, tileset, "tileheight") != TILED_TILE)
        tiled_fail(reader, tileset, use_the_sheet, "this tileset's tiles are not 8 by 8 pixels");
    else if (tiled_number(reader, tileset, "margin") != 0 ||
             tiled_number(reader, tileset, "spacing") != 0)
        tiled_fail(reader, tileset, use_the_sheet,
                   "this tileset has gaps between or round its tiles");
    else if (columns > SHEET_COLUMNS)
        tiled_fail(reader, tileset, use_the_sheet,
                   "this tileset's picture is more than 128 pixels wide");
    else
        check_picture(reader, image);
    return reader->failed || columns < 1 ? SHEET_COLUMNS : (int)columns;
}

static void open_tileset(TiledReader *reader, Tileset *set)
{
    bool is_external = *xml_text(set->reference, "source");
    set->element =
        is_external ? tiled_open(reader, set->reference, "source", "tileset") : set->reference;
    if (!set->element)
        return;
    set->columns = count_columns(reader, set->element);
    for (const XmlElement *tile = set->element->children; tile; tile = tile->next) {
        double id = xml_is(tile, "tile") ? tiled_number(reader, tile, "id") : -1;
        if (id >= 0 && id < 256)
            set->tiles[(int)id] = tile;
    }
}

TiledTile tiled_find_tile(TiledReader *reader, Tilesets *tilesets, uint32_t number,
                          const XmlElement *user)
{
    Tileset *set = NULL;
    for (Tileset *other = tilesets->sets; other < tilesets->sets + tilesets->count; other++)
        if (other->first_number <= number && (!set || other->first_number > set->first_number))
            set = other;
    if (!set)
        tiled_fail(reader, user, use_the_sheet, "tile %lu is in none of the tilesets",
                   (unsigned long)number);
    else if (!set->element)
        open_tileset(reader, set);
    if (!set || reader->failed)
        return (TiledTile){0};
    double id = number - set->first_number;
    if (id >= set->columns * SHEET_COLUMNS) {
        tiled_fail(reader, user, use_the_sheet,
                   "tile %.0f of the tileset lies below the 128 pixels of the sprite sheet", id);
        return (TiledTile){0};
    }
    /* A picture that is narrower than the sheet numbers its tiles otherwise. */
    int sprite = (int)id / set->columns * SHEET_COLUMNS + (int)id % set->columns;
    return (TiledTile){sprite, set->element, set->tiles[(int)id]};
}
