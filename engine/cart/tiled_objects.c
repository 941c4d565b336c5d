/* A layer of objects, as the fields that mapobjects() gives. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cart/map_objects.h"
#include "cart/tiled_layers.h"

enum { MOST_FIELD_BYTES = 4 << 20 };

typedef struct {
    TiledReader *reader;
    const XmlElement *own, *pattern; /* The second is its template's object, or NULL. */
    uint32_t number;                 /* of its tile, with the flips; 0 if it has none */
    TiledTile tile;
    const char *name, *type;
    double x, y, w, h;
} MapObject;

static void put(const MapObject *object, MapField field)
{
    TiledReader *reader = object->reader;
    if (reader->objects.size > MOST_FIELD_BYTES)
        tiled_fail(reader, object->own, "Use fewer objects or properties.",
                   "the map's objects take more than 4 MiB");
    else
        map_field_put(&reader->objects, field);
}

static void put_number(const MapObject *object, const char *name, double number)
{
    put(object, (MapField){MAP_FIELD_NUMBER, name, .number = number});
}

static void put_text(const MapObject *object, const char *name, const char *text)
{
    put(object, (MapField){MAP_FIELD_TEXT, name, .text = text});
}

static void put_flag_if(const MapObject *object, const char *name, bool is_set)
{
    if (is_set)
        put(object, (MapField){MAP_FIELD_FLAG, name, .number = 1});
}

/* An object takes from its template whatever it does not say itself. */
static const XmlElement *holder_of(const MapObject *object, const char *attribute)
{
    return *xml_text(object->own, attribute) ? object->own : object->pattern;
}

static double number_of(const MapObject *object, const char *attribute)
{
    return tiled_number(object->reader, holder_of(object, attribute), attribute);
}

static const XmlElement *child_of(const MapObject *object, const char *name)
{
    const XmlElement *own = xml_child(object->own, name);
    return own ? own : xml_child(object->pattern, name);
}

/* Tiled 1.9 alone calls it "class". */
static const char *type_of(const MapObject *object)
{
    enum { SOURCES = 3 };
    const XmlElement *sources[SOURCES] = {object->own, object->pattern, object->tile.about};
    for (size_t i = 0; i < SOURCES; i++) {
        const char *type = xml_text(sources[i], *xml_text(sources[i], "type") ? "type" : "class");
        if (*type)
            return type;
    }
    return "";
}

/* Properties */

static void put_properties(const MapObject *object, const XmlElement *owner, bool of_object);

static void put_property(const MapObject *object, const XmlElement *property)
{
    const char *name = xml_text(property, "name"), *type = xml_text(property, "type");
    const char *value = *xml_text(property, "value") ? xml_text(property, "value") : property->text;
    if (!strcmp(type, "int") || !strcmp(type, "float") || !strcmp(type, "object")) {
        put_number(object, name, tiled_number(object->reader, property, "value"));
    } else if (!strcmp(type, "bool")) {
        put(object, (MapField){MAP_FIELD_FLAG, name, .number = !strcmp(value, "true")});
    } else if (!strcmp(type, "class") || !strcmp(type, "list")) {
        put(object, (MapField){MAP_FIELD_TABLE, .name = name});
        put_properties(object, property, false);
        put(object, (MapField){.kind = MAP_FIELD_END});
    } else {
        put_text(object, name, value);
    }
}

static bool would_hide_a_field(const MapObject *object, const char *name)
{
    return (name[0] && !name[1] && strchr("xywh", name[0])) ||
           (!strcmp(name, "name") && *object->name) || (!strcmp(name, "type") && *object->type);
}

static void put_properties(const MapObject *object, const XmlElement *owner, bool of_object)
{
    const XmlElement *list = xml_child(owner, "item") ? owner : xml_child(owner, "properties");
    for (const XmlElement *property = list ? list->children : NULL;
         property && !object->reader->failed; property = property->next) {
        const char *name = xml_text(property, "name");
        if (of_object && would_hide_a_field(object, name))
            tiled_fail(object->reader, property, "Give the property another name in Tiled.",
                       "the property '%s' would hide the object's own %s", name, name);
        put_property(object, property);
    }
}

/* Shapes */

static void place_tile_object(MapObject *object)
{
    const char *anchor = xml_text(object->tile.tileset, "objectalignment");
    if (!*anchor || !strcmp(anchor, "unspecified"))
        anchor = "bottomleft";
    object->w = object->w > 0 ? object->w : TILED_TILE;
    object->h = object->h > 0 ? object->h : TILED_TILE;
    object->x -= object->w * (strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 1 : 0.5);
    object->y -= object->h * (strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 1 : 0.5);
    put_number(object, "sprite", object->tile.sprite);
    put_flag_if(object, "flip_x", object->number & TILED_FLIP_X);
    put_flag_if(object, "flip_y", object->number & TILED_FLIP_Y);
}

static bool take_point(const char **text, double point[2])
{
    return tiled_take_number(text, &point[0]) && **text == ',' &&
           (++*text, tiled_take_number(text, &point[1]));
}

/* The object's box becomes the one round its points. */
static void put_points(MapObject *object, const XmlElement *shape)
{
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY}, point[2];
    const char *text = xml_text(shape, "points");
    put(object, (MapField){MAP_FIELD_TABLE, .name = "points"});
    do {
        if (!take_point(&text, point)) {
            tiled_fail(object->reader, shape, "Save the map again from Tiled.",
                       "these points are damaged");
            return;
        }
        put(object, (MapField){.kind = MAP_FIELD_TABLE});
        for (int axis = 0; axis < 2; axis++) {
            point[axis] += axis ? object->y : object->x;
            low[axis] = fmin(low[axis], point[axis]);
            high[axis] = fmax(high[axis], point[axis]);
            put_number(object, axis ? "y" : "x", point[axis]);
        }
        put(object, (MapField){.kind = MAP_FIELD_END});
    } while (*(text += strspn(text, " ")));
    put(object, (MapField){.kind = MAP_FIELD_END});
    object->x = low[0];
    object->y = low[1];
    object->w = high[0] - low[0];
    object->h = high[1] - low[1];
}

static void put_shape(MapObject *object)
{
    const XmlElement *polygon = child_of(object, "polygon"), *text = child_of(object, "text");
    const XmlElement *points = polygon ? polygon : child_of(object, "polyline");
    if (fmod(number_of(object, "rotation"), 360) != 0 && !child_of(object, "point"))
        tiled_fail(object->reader, object->own, "Set its Rotation to 0 in Tiled.",
                   "object %.20s is rotated, which a box cannot be", xml_text(object->own, "id"));
    if (object->number)
        place_tile_object(object);
    else if (points)
        put_points(object, points);
    if (text)
        put_text(object, "text", text->text);
    put_number(object, "x", object->x);
    put_number(object, "y", object->y);
    put_number(object, "w", object->w);
    put_number(object, "h", object->h);
}

/* Objects */

/* A template numbers its tile by its own tileset, not by the map's. */
static void find_tile(MapObject *object, Tilesets *of_map, const XmlElement *template_file)
{
    TiledReader *reader = object->reader;
    double number = number_of(object, "gid");
    object->number = number > 0 && number <= UINT32_MAX ? (uint32_t)number : 0;
    bool is_own = holder_of(object, "gid") == object->own;
    Tilesets *tilesets = is_own || !object->number ? of_map : malloc(sizeof *tilesets);
    if (!tilesets)
        tiled_fail(reader, object->own, "", "there is not enough memory to read this file");
    else if (tilesets != of_map)
        tiled_list_tilesets(reader, template_file, tilesets);
    if (tilesets && object->number)
        object->tile =
            tiled_find_tile(reader, tilesets, object->number & ~TILED_FLIPS, object->own);
    if (tilesets != of_map)
        free(tilesets);
}

static void put_object(TiledReader *reader, Tilesets *tilesets, TiledLayer layer,
                       const XmlElement *own)
{
    const XmlElement *template_file =
        *xml_text(own, "template") ? tiled_open(reader, own, "template", "template") : NULL;
    MapObject object = {reader, own, .pattern = xml_child(template_file, "object")};
    find_tile(&object, tilesets, template_file);
    object.name = xml_text(holder_of(&object, "name"), "name");
    object.type = type_of(&object);
    object.x = layer.x + number_of(&object, "x");
    object.y = layer.y + number_of(&object, "y");
    object.w = number_of(&object, "width");
    object.h = number_of(&object, "height");
    put(&object, (MapField){.kind = MAP_FIELD_TABLE});
    put_text(&object, "name", object.name);
    put_text(&object, "type", object.type);
    put_text(&object, "layer", xml_text(layer.element, "name"));
    put_number(&object, "id", number_of(&object, "id"));
    put_shape(&object);
    put_properties(&object, object.tile.about, true);
    put_properties(&object, object.pattern, true);
    put_properties(&object, own, true);
    put(&object, (MapField){.kind = MAP_FIELD_END});
}

void tiled_read_objects(TiledReader *reader, Tilesets *tilesets, TiledLayer layer)
{
    for (const XmlElement *own = layer.element->children; own && !reader->failed; own = own->next)
        if (xml_is(own, "object"))
            put_object(reader, tilesets, layer, own);
}
