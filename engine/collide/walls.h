/* The map as collision sees it. */
#ifndef KABE_WALLS_H
#define KABE_WALLS_H

#include "collide/hitbox.h"

/* Where the map and its art lie in memory. Nothing is copied, so changes count at once. */
typedef struct {
    const uint8_t *cells;      /* row by row */
    const uint8_t *more_cells; /* the cells from number `split` on */
    int split;
    int width, height;
    const uint8_t *sprites; /* 128x128 pixels, two a byte, the left one in the low half */
    const uint8_t *flags;   /* one byte a tile */
} MapView;

/* What wallset{} says. */
typedef struct WallSettings {
    uint8_t wall_flags, oneway_flags, pixel_flags, trigger_flags; /* as masks of sprite flags */
    uint8_t tiles[32];                                            /* one bit a tile, lowest first */
    uint16_t colors;                                              /* one bit a colour */
    int first_cell[2];                                            /* mapx, mapy */
    int cell_count[2]; /* w, h; negative for the rest of the map */
    Coord origin[2];   /* x, y */
    bool solid_outside;
} WallSettings;

/* Bit 8 * y + x stands for a tile's pixel x, y. */
typedef uint64_t TileMask;

/* A map and its settings, for one call: it remembers the art that it has read. */
typedef struct {
    MapView map;
    const WallSettings *settings;
    int cell_count[2];
    Hitbox area; /* of those cells, in the world */
    int grain;   /* walls begin and end at multiples of 1 << grain from the origin */
    uint8_t known[32];
    struct {
        TileMask opaque, colored;
    } art[256];
} Walls;

extern const WallSettings walls_default_settings;

/* The settings must outlive the walls. */
void walls_init(Walls *walls, const MapView *map, const WallSettings *settings);
/* Looks at the same map under other settings. */
void walls_use(Walls *walls, const WallSettings *settings);
/* False if no tile could be a wall, whatever the map held. */
bool walls_are_defined(const Walls *walls);

typedef enum { WALL_NONE, WALL_SOLID, WALL_ONEWAY } WallKind;

/* What is at one pixel of the world. */
WallKind walls_at(Walls *walls, int x, int y);

/* Which pixels of the map a search is for. */
typedef struct {
    enum {
        FIND_SOLID,
        FIND_SOLID_OR_ONEWAY,
        FIND_FACES,        /* those that stop a box whose `side` leads */
        FIND_ONEWAY_SLOPE, /* those of a one-way tile that counts by its pixels */
        FIND_FLAGS,        /* all of a tile that has a flag of the mask `value` */
        FIND_TILES,        /* all of a tile that is one of `tiles` */
        FIND_COLOR         /* those of the colour `value` */
    } kind;
    int value;
    const uint8_t *tiles; /* one bit a tile, lowest first */
    Side side;
    bool drop;       /* one-way tiles have no face */
    bool open_seams; /* there is no face where two walls meet */
} WallQuery;

typedef struct {
    int tile;
    int cell[2]; /* in the map, as for mget() */
    Hitbox part; /* the bounds of the pixels found, in the world */
} WallCell;

/* Returns true to end the search. */
typedef bool WallVisitor(void *user, const WallCell *cell);

/* Visits, row by row, each cell with such a pixel under `area`. Returns whether the search was
 * ended, which without a visitor is at the first. What lies outside the cells is not visited. */
bool walls_visit(Walls *walls, const Hitbox *area, const WallQuery *query, WallVisitor *visit,
                 void *user);
/* Whether any wall's tile lies under the area, whatever its shape. It is quicker than a search. */
bool walls_lie_near(const Walls *walls, const Hitbox *area);
/* The first such cell. For FIND_SOLID_OR_ONEWAY, a solid outside counts, as tile 0. */
bool walls_find(Walls *walls, const Hitbox *area, const WallQuery *query, WallCell *found);
/* The part of that search which is about the outside. */
bool walls_find_outside(const Walls *walls, const Hitbox *area, const WallQuery *query,
                        WallCell *found);
/* A solid outside is reported as tile 0. This gives its cell, for an area that reaches there. */
WallCell walls_outside_cell(const Walls *walls, const Hitbox *area);

/* Visits the cells that a box enters on a straight move, in the order in which it does. */
void walls_visit_entered(Walls *walls, const Hitbox *box, const Coord move[2],
                         const WallQuery *query, WallVisitor *visit, void *user);

/* Shapes. A column and a row count from the walls' own corner. */

#define WHOLE_TILE (~(TileMask)0)

typedef struct {
    TileMask solid, oneway;
} TileShape;

/* There is no shape outside the cells. */
TileShape walls_shape(Walls *walls, int column, int row);
/* The cell, with all of it as its part. It must be one of the walls' cells. */
WallCell walls_cell(const Walls *walls, int column, int row);
/* The first and last column and row under an area; false if there are none. */
bool walls_cells_under(const Walls *walls, const Hitbox *area, int first[2], int last[2]);

/* The pixels whose neighbour towards `side` is set, where `next` is the tile on that side. */
static inline TileMask tile_neighbours(TileMask mask, TileMask next, Side side)
{
    const TileMask left = 0x0101010101010101, right = left << 7;
    switch (side) {
    case SIDE_RIGHT: return (mask & ~left) >> 1 | (next & left) << 7;
    case SIDE_LEFT: return (mask & ~right) << 1 | (next & right) >> 7;
    case SIDE_DOWN: return mask >> 8 | next << 56;
    default: return mask << 8 | next >> 56;
    }
}

/* The number of the lowest pixel in a mask that is not empty: a count of the bits below it. */
static inline int tile_first_pixel(TileMask mask)
{
    TileMask bits = (mask & (~mask + 1)) - 1;
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static inline int sheet_color(const uint8_t *sprites, int x, int y)
{
    return sprites[y * 64 + x / 2] >> (x & 1) * 4 & 15;
}

#endif
