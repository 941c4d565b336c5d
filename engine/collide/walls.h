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
    uint8_t wall_flags, oneway_flags, pixel_flags; /* as masks of sprite flags */
    uint8_t tiles[32];                             /* one bit a tile, lowest first */
    uint16_t colors;                               /* one bit a colour */
    int first_cell[2];                             /* mapx, mapy */
    int cell_count[2];                             /* w, h; negative for the rest of the map */
    Coord origin[2];                               /* x, y */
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
        FIND_FACES, /* those that stop a box whose `side` leads */
        FIND_FLAG,  /* all of a tile that has the flag `value` */
        FIND_COLOR  /* those of the colour `value` */
    } kind;
    int value;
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
/* The first such cell. For FIND_SOLID_OR_ONEWAY, a solid outside counts, as tile 0. */
bool walls_find(Walls *walls, const Hitbox *area, const WallQuery *query, WallCell *found);
/* A solid outside is reported as tile 0. This gives its cell, for an area that reaches there. */
WallCell walls_outside_cell(const Walls *walls, const Hitbox *area);

static inline int sheet_color(const uint8_t *sprites, int x, int y)
{
    return sprites[y * 64 + x / 2] >> (x & 1) * 4 & 15;
}

#endif
