/* Distances spread from the goal over the map's grid. The path follows them down from the start,
 * and is then pulled straight wherever a real sweep finds the way clear. */
#include "collide/path.h"

#include <assert.h>
#include <string.h>

#include "collide/surroundings.h"

static Hitbox box_at(const Walker *walker, const Coord place[2])
{
    return hitbox_moved(&(Hitbox){{0, 0}, {walker->size[AXIS_X], walker->size[AXIS_Y]}}, place);
}

/* Both ends are within any fence. The walls and the solids are swept apart, since together every
 * solid would be asked at every line of the map. */
static bool can_walk(const Surroundings *around, const Walker *walker, const Coord from[2],
                     const Coord to[2])
{
    const Coord move[2] = {to[AXIS_X] - from[AXIS_X], to[AXIS_Y] - from[AXIS_Y]};
    Hitbox box = box_at(walker, from);
    Surroundings part;
    Sweep sweep;
    surroundings_init(&part, &(Obstacles){NULL, around->solids, around->solid_count}, around->drop);
    if (part.count > 0 && surroundings_sweep(&part, &box, move, &sweep))
        return false;
    part.walls = around->walls;
    part.count = part.solid_count = 0;
    return !surroundings_sweep(&part, &box, move, &sweep);
}

PathKind path_begin(const Walker *walker, Coord start[2], const Coord goal[2])
{
    Surroundings around;
    surroundings_init(&around, walker->obstacles, walker->drop);
    Hitbox first = box_at(walker, start), last = box_at(walker, goal);
    Coord way[2];
    if (surroundings_overlaps(&around, &last) || !surroundings_way_out(&around, &first, way))
        return PATH_NONE;
    start[AXIS_X] += way[AXIS_X];
    start[AXIS_Y] += way[AXIS_Y];
    return can_walk(&around, walker, start, goal) ? PATH_STRAIGHT : PATH_NEEDS_MAP;
}

/* Flooding */

/* Nothing lies between a free box and this place of the grid. */
static int place_near(const PathMap *map, const Coord place[2])
{
    int column = max_int(path_line_before(&map->lines, AXIS_X, place[AXIS_X]), 0);
    int row = max_int(path_line_before(&map->lines, AXIS_Y, place[AXIS_Y]), 0);
    return row * map->lines.count[AXIS_X] + column;
}

static inline void reach(PathFlood *flood, int place, uint32_t distance)
{
    flood->distance[place] = distance;
    flood->next[place] = flood->buckets[distance % PATH_BUCKETS];
    flood->buckets[distance % PATH_BUCKETS] = place;
    flood->waiting++;
}

static PathFlood *flood_from(PathMap *map, int goal)
{
    for (int i = 0; i < map->flood_count; i++)
        if (map->floods[i].goal == goal)
            return &map->floods[i];
    PathFlood *flood = &map->floods[map->next_flood];
    map->next_flood = (map->next_flood + 1) % map->flood_count;
    size_t places = (size_t)map->lines.count[AXIS_X] * map->lines.count[AXIS_Y];
    memset(flood->distance, 0, places * sizeof *flood->distance);
    memset(flood->buckets, -1, sizeof flood->buckets);
    flood->goal = goal;
    flood->level = 1;
    flood->waiting = 0;
    reach(flood, goal, 1);
    return flood;
}

/* A place keeps the first distance that it is given, which is near enough to the least. */
static void spread_from(const PathMap *map, PathFlood *flood, int place)
{
    int columns = map->lines.count[AXIS_X], column = place % columns, row = place / columns;
    const uint8_t *ways = map->ways, *widths = map->lengths[AXIS_X],
                  *heights = map->lengths[AXIS_Y];
    const uint32_t *distance = flood->distance, level = flood->level;
    if (ways[place] >> SIDE_LEFT & 1 && !distance[place - 1])
        reach(flood, place - 1, level + widths[column - 1]);
    if (ways[place] >> SIDE_RIGHT & 1 && !distance[place + 1])
        reach(flood, place + 1, level + widths[column]);
    if (ways[place] >> SIDE_UP & 1 && !distance[place - columns] &&
        ways[place - columns] >> SIDE_DOWN & 1)
        reach(flood, place - columns, level + heights[row - 1]);
    if (row + 1 < map->lines.count[AXIS_Y] && ways[place + columns] >> SIDE_UP & 1 &&
        !distance[place + columns])
        reach(flood, place + columns, level + heights[row]);
}

static bool spread_to(const PathMap *map, PathFlood *flood, int start)
{
    while (flood->waiting > 0 &&
           (!flood->distance[start] || flood->level < flood->distance[start])) {
        int *bucket = &flood->buckets[flood->level % PATH_BUCKETS];
        for (; *bucket >= 0; *bucket = flood->next[*bucket], flood->waiting--)
            spread_from(map, flood, *bucket);
        flood->level++;
    }
    return flood->distance[start] != 0;
}

/* Following */

/* Of ways that are equally short, it takes the one on the axis with further to go. That keeps the
 * path near the straight line, along which it can then be pulled. */
static Side best_way(const PathMap *map, const PathFlood *flood, const int at[2], const int goal[2])
{
    int columns = map->lines.count[AXIS_X], place = at[AXIS_Y] * columns + at[AXIS_X];
    const int strides[SIDE_COUNT] = {-1, 1, -columns, columns};
    Coord to_go[2];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        to_go[axis] = coord_abs(map->lines.at[axis][goal[axis]] - map->lines.at[axis][at[axis]]);
    uint32_t least = UINT32_MAX;
    Side best = SIDE_COUNT;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (!(map->ways[place] >> side & 1))
            continue;
        int axis = side_axis(side);
        uint32_t rest = flood->distance[place + strides[side]];
        uint32_t cost = 2 * (rest + map->lengths[axis][at[axis] - (side_sign(side) < 0)]) +
                        (to_go[axis] < to_go[!axis]);
        if (rest != 0 && rest < flood->distance[place] && cost < least) {
            least = cost;
            best = side;
        }
    }
    assert(best != SIDE_COUNT);
    return best;
}

/* Lists the first place, each one at which the way turns, and the last. Returns how many. */
static int list_turns(PathMap *map, const PathFlood *flood, int start)
{
    int columns = map->lines.count[AXIS_X], count = 0, at[2] = {start % columns, start / columns};
    const int goal[2] = {flood->goal % columns, flood->goal / columns};
    for (Side last = SIDE_COUNT; at[AXIS_X] != goal[AXIS_X] || at[AXIS_Y] != goal[AXIS_Y];) {
        Side side = best_way(map, flood, at, goal);
        if (side != last)
            map->turns[count++] = at[AXIS_Y] * columns + at[AXIS_X];
        at[side_axis(side)] += side_sign(side);
        last = side;
    }
    map->turns[count++] = flood->goal;
    return count;
}

/* Pulling straight */

typedef struct {
    const PathMap *map;
    const Walker *walker;
    Surroundings around;
    const Coord *goal; /* it comes after the last turn */
    int turn_count;
} Pulling;

static void place_of_turn(const Pulling *pulling, int turn, Coord place[2])
{
    const PathLines *lines = &pulling->map->lines;
    if (turn == pulling->turn_count) {
        memcpy(place, pulling->goal, 2 * sizeof *place);
        return;
    }
    place[AXIS_X] = lines->at[AXIS_X][pulling->map->turns[turn] % lines->count[AXIS_X]];
    place[AXIS_Y] = lines->at[AXIS_Y][pulling->map->turns[turn] / lines->count[AXIS_X]];
}

/* The turn `seen` can be walked to. This looks for a later one, in strides that double until one
 * fails, and then halve. */
static int last_turn_in_sight(const Pulling *pulling, const Coord from[2], int seen)
{
    int hidden = pulling->turn_count + 1;
    for (int stride = 1; seen + 1 < hidden; stride *= 2) {
        int turn = hidden > pulling->turn_count ? min_int(seen + stride, pulling->turn_count)
                                                : (seen + hidden) / 2;
        Coord place[2];
        place_of_turn(pulling, turn, place);
        if (can_walk(&pulling->around, pulling->walker, from, place))
            seen = turn;
        else
            hidden = turn;
        stride = min_int(stride, MOST_PATH_PLACES);
    }
    return seen;
}

bool path_find(PathMap *map, const Walker *walker, const Coord start[2], const Coord goal[2],
               TurnListener *listener, void *user)
{
    int first = place_near(map, start);
    PathFlood *flood = flood_from(map, place_near(map, goal));
    if (!spread_to(map, flood, first))
        return false;
    Pulling pulling = {
        .map = map, .walker = walker, .goal = goal, .turn_count = list_turns(map, flood, first)};
    surroundings_init(&pulling.around, walker->obstacles, walker->drop);
    Coord at[2] = {start[AXIS_X], start[AXIS_Y]};
    for (int turn = 0; (turn = last_turn_in_sight(&pulling, at, turn)) < pulling.turn_count;
         turn++) {
        place_of_turn(&pulling, turn, at);
        listener(user, at);
    }
    return true;
}
