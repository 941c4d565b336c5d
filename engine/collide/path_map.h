/* Where a box of one size can go, as a grid of places and the ways between them. */
#ifndef KABE_PATH_MAP_H
#define KABE_PATH_MAP_H

#include "collide/collide.h"

/* Who is to walk, and among what. */
typedef struct {
    const Obstacles *obstacles;
    Coord size[2]; /* neither is 0 */
    bool drop;
} Walker;

/* The places of the box's low corner that the grid has on each axis, in rising order. */
typedef struct {
    Coord *at[2];
    int count[2];
} PathLines;

enum { MOST_PATH_PLACES = 1 << 20, PATH_FLOODS = 4, PATH_BUCKETS = 16 };

/* How far the places are from one goal. It spreads only as far as it has been asked to. */
typedef struct {
    int goal;           /* a place, or -1 */
    uint32_t level;     /* all nearer places have their distance */
    uint32_t *distance; /* 0 for a place not yet reached */
    int *next;          /* links the places that wait in one bucket */
    int buckets[PATH_BUCKETS], waiting;
} PathFlood;

/* Place number `row * count[AXIS_X] + column` has the bit 1 << side if the way there is open. */
typedef struct {
    PathLines lines;
    uint8_t *ways;
    uint8_t *lengths[2]; /* from each line to the next, roughly, in pixels */
    PathFlood floods[PATH_FLOODS];
    int flood_count, next_flood;
    int *turns; /* room for one search */
    /* A copy of all that it was made from. */
    uint8_t *source;
    size_t source_size;
} PathMap;

/* A map is made in two steps, as its size depends on its lines. It keeps no pointer to them. */
size_t path_lines_memory(const Walker *walker);
PathLines path_lines_find(const Walker *walker, void *memory);
/* 0 if the map would have more than MOST_PATH_PLACES places. */
size_t path_map_memory(const Walker *walker, const PathLines *lines);
PathMap *path_map_make(const Walker *walker, const PathLines *lines, void *memory);
/* Whether making the map afresh would give the same one. */
bool path_map_serves(const PathMap *map, const Walker *walker);

/* The last line at or before `place`, or -1. */
int path_line_before(const PathLines *lines, int axis, Coord place);

#endif
