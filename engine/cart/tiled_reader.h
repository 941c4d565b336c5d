/* What the files that read a Tiled map share: the first error, numbers, and further files. */
#ifndef KABE_TILED_READER_H
#define KABE_TILED_READER_H

#include "cart/cart.h"
#include "cart/xml_tree.h"

enum { TILED_TILE = 8, TILED_MOST_FILES = 256 };

/* The highest bits of a tile's number in Tiled. */
#define TILED_FLIP_X 0x80000000U
#define TILED_FLIP_Y 0x40000000U
#define TILED_FLIPS 0xf0000000U

typedef struct {
    const KabeHost *host;
    KabeMessage *error;
    bool failed; /* After the first error, everything returns at once with some harmless value. */
    Arena arena;
    const XmlElement *files[TILED_MOST_FILES]; /* the roots of those read so far */
    int file_count;
    size_t bytes_read, cells_read;
    bool is_infinite;
    const char *picture; /* the image of the tileset that is in use, or NULL */
    uint8_t tiles[MAP_ROWS][MAP_COLUMNS];
    Buffer objects;
} TiledReader;

/* What a layer takes from the groups that it lies in, and from its own attributes. */
typedef struct {
    const XmlElement *element;
    double x, y; /* its offset, in pixels */
    bool is_hidden;
} TiledLayer;

/* `fix` says what to do about it. */
PRINTF_LIKE(4, 5)
void tiled_fail(TiledReader *reader, const XmlElement *at, const char *fix, const char *format,
                ...);
/* Takes a decimal number off the text, whatever the locale. False if it does not start with one. */
bool tiled_take_number(const char **text, double *number);
/* 0 if the element lacks the attribute. */
double tiled_number(TiledReader *reader, const XmlElement *element, const char *attribute);
/* The root, which must be called `root_name`, of the file that this attribute names; or NULL. */
const XmlElement *tiled_open(TiledReader *reader, const XmlElement *from, const char *attribute,
                             const char *root_name);

#endif
