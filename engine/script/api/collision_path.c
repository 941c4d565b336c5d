/* wallpath(), and the last few maps that it made. */
#include "collide/path.h"
#include "script/api/collision_lists.h"

enum { ARG_X = 2, ARG_Y, ARG_SOLIDS };

static int map_slot(int number)
{
    return FIELD_COUNT + SPARE_PATH_MAPS + number + 1;
}

/* Maps take the slots in turn, but very large ones all share the first. */
static int choose_slot(const BoxCall *call, size_t size)
{
    int *next = &call->state->next_path_map;
    *next = size > 1 << 21 ? 0 : (*next + 1) % PATH_MAPS_KEPT;
    return map_slot(*next);
}

static PathMap *make_map(const BoxCall *call, const Walker *walker)
{
    lua_State *L = call->L;
    BoxMemory memory;
    PathLines lines =
        path_lines_find(walker, box_borrow(call, SPARE_BODIES, path_lines_memory(walker), &memory));
    size_t size = path_map_memory(walker, &lines);
    if (size == 0)
        box_fail(call,
                 "the walls and solids have too many different edges (%d across times %d down, "
                 "and the limit is %d)",
                 lines.count[AXIS_X], lines.count[AXIS_Y], MOST_PATH_PLACES);
    int slot = choose_slot(call, size);
    if (lua_getiuservalue(L, call->names, slot) != LUA_TUSERDATA || lua_rawlen(L, -1) < size)
        lua_newuserdatauv(L, size + size / 8, 0);
    PathMap *map = path_map_make(walker, &lines, lua_touserdata(L, -1));
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, call->names, slot);
    box_give_back(call, &memory);
    return map;
}

/* Pushes the map, and perhaps more. */
static PathMap *find_map(const BoxCall *call, const Walker *walker)
{
    for (int i = 0; i < PATH_MAPS_KEPT; i++, lua_pop(call->L, 1)) {
        lua_getiuservalue(call->L, call->names, map_slot(i));
        PathMap *map = lua_touserdata(call->L, -1);
        if (map && path_map_serves(map, walker))
            return map;
    }
    return make_map(call, walker);
}

typedef struct {
    const BoxCall *call;
    const CartBox *box;
    Coord last[2]; /* the middle of the box at the point before, for the overlay */
    int count;
} PointList;

static void add_point(PointList *list, const Coord corner[2], const double point[2])
{
    lua_State *L = list->call->L;
    Coord middle[2];
    lua_createtable(L, 0, 2);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        box_write_number(list->call, -3, FIELD_X + axis, point[axis]);
        middle[axis] = corner[axis] + hitbox_size(&list->box->box, axis) / 2;
    }
    lua_rawseti(L, -2, ++list->count);
    box_trace_line(list->call, TRACE_PATH, list->last, middle);
    list->last[AXIS_X] = middle[AXIS_X];
    list->last[AXIS_Y] = middle[AXIS_Y];
}

static Coord offset_of(const CartBox *box, int axis)
{
    return box->box.low[axis] - coord_from_number(box->place[axis]);
}

static void add_turn(void *user, const Coord corner[2])
{
    PointList *list = user;
    double point[2];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        point[axis] = coord_to_number(corner[axis] - offset_of(list->box, axis));
    add_point(list, corner, point);
}

int call_wallpath(lua_State *L)
{
    BoxCall call;
    box_call_start(&call, L, "wallpath", ARG_SOLIDS);
    CartBox box;
    CartObstacles obstacles;
    box_read_subject(&call, "box", false, &box);
    box_trace(&call, TRACE_BOX, &box.box);
    const double end[2] = {box_number_arg(&call, ARG_X, "x"), box_number_arg(&call, ARG_Y, "y")};
    Walker walker = {.obstacles = &obstacles.obstacles,
                     .drop = box_switch(&call, &box, FIELD_DROP)};
    PointList list = {.call = &call, .box = &box};
    Coord start[2], goal[2];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        walker.size[axis] = coord_max(hitbox_size(&box.box, axis), 1);
        start[axis] = box.box.low[axis];
        goal[axis] = coord_from_number(end[axis]) + offset_of(&box, axis);
        list.last[axis] = start[axis] + walker.size[axis] / 2;
        if (coord_max(coord_abs(start[axis]), coord_abs(goal[axis])) >= COORD_LIMIT / 2)
            box_fail_remote(&call, "the path");
    }
    obstacles_read(&call, ARG_SOLIDS, 1, &obstacles);

    PathKind kind = path_begin(&walker, start, goal);
    PathMap *map = kind == PATH_NEEDS_MAP ? find_map(&call, &walker) : NULL;
    lua_createtable(L, map ? 8 : 1, 0);
    if (kind == PATH_STRAIGHT || (map && path_find(map, &walker, start, goal, add_turn, &list)))
        add_point(&list, goal, end);
    else
        lua_pushnil(L);
    box_give_back(&call, &obstacles.memory);
    return 1;
}
