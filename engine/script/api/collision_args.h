/* Between a cart's tables and the geometry of engine/collide. */
#ifndef KABE_COLLISION_ARGS_H
#define KABE_COLLISION_ARGS_H

#include "collide/collide.h"
#include "collide/collide_trace.h"
#include "script/api/bind.h"

/* The collision call under way. */
typedef struct {
    lua_State *L;
    const char *name;
    bool pico8;
    CollisionTrace *trace;
    WallSettings *settings;
    int names; /* the stack index of the userdata that holds the fields' names */
} BoxCall;

/* Leaves this many arguments on the stack, and one value of its own above them. */
BoxCall box_call(lua_State *L, const char *name, int arguments);

/* Pairs are in the order of the axes, and the last four in that of the sides. */
typedef enum {
    FIELD_X,
    FIELD_Y,
    FIELD_W,
    FIELD_H,
    FIELD_DX,
    FIELD_DY,
    FIELD_OX,
    FIELD_OY,
    FIELD_BOUNCE,
    FIELD_NUDGE,
    FIELD_STEP,
    FIELD_DROP,
    FIELD_ONEWAY,
    FIELD_SPR,
    FIELD_FLIPX,
    FIELD_FLIPY,
    FIELD_HITL,
    FIELD_HITR,
    FIELD_HITU,
    FIELD_HITD,
    FIELD_COUNT
} BoxField;

/* Reading and writing fields is most of a move's cost, and a name that is already a Lua string
 * saves a third of that. */
static inline void box_push_name(const BoxCall *call, BoxField field)
{
    lua_getiuservalue(call->L, call->names, (int)field + 1);
}

/* Raises "name: ...". The format is lua_pushfstring()'s. */
_Noreturn void box_fail(const BoxCall *call, const char *format, ...);

/* Numbers */

/* To the nearest unit, held within COORD_LIMIT. */
static inline Coord coord_from_number(double value)
{
    double scaled = value * COORD_PIXEL + 0.5;
    if (!(scaled > -(double)COORD_LIMIT && scaled < (double)COORD_LIMIT))
        return value < 0 ? -COORD_LIMIT : COORD_LIMIT;
    Coord whole = (Coord)scaled;
    return whole - ((double)whole > scaled);
}

static inline double coord_to_number(Coord value)
{
    return (double)value / COORD_PIXEL;
}

double box_number_arg(const BoxCall *call, int index, const char *name);
/* A width or a height. */
double box_size_arg(const BoxCall *call, int index, const char *name, double otherwise);
/* The value at `index` as a whole number from `low` to `high`. */
int box_whole_arg(const BoxCall *call, int index, const char *name, int low, int high);
void box_function_arg(const BoxCall *call, int index);
/* Whole values become Lua integers, and in a .p8 cart every value is one of its numbers. */
void box_push_number(const BoxCall *call, double value);

/* Boxes */

/* How a message names a box: "the lift", or "solid" and its place in a list. */
typedef struct {
    const char *noun;
    lua_Integer place;
} BoxName;

/* A cart's box, with the numbers as the cart has them beside their rounded geometry. */
typedef struct {
    int index; /* on the stack */
    BoxName name;
    double place[2], offset[2], size[2], speed[2];
    Hitbox box;
    Coord move[2];
} CartBox;

/* Reads the place, size and offset of the box at an absolute index. */
void box_read(const BoxCall *call, int index, BoxName name, CartBox *box);
/* Works out `box` from the numbers. */
void box_measure(CartBox *box);
/* Adds dx and dy. */
void box_read_speed(const BoxCall *call, CartBox *box);
/* Works out `move` from the place and the speed. */
void box_measure_move(CartBox *box);
double box_required_field(const BoxCall *call, const CartBox *box, BoxField field);
/* bounce, nudge or step: 0 where it is missing, or is a method of that name. */
double box_option(const BoxCall *call, const CartBox *box, BoxField field);
bool box_switch(const BoxCall *call, const CartBox *box, BoxField field);

/* Whether the geometry ends on this axis just where the move would take it. */
static inline bool box_went_freely(const CartBox *box, const Hitbox *end, int axis)
{
    return end->low[axis] == box->box.low[axis] + box->move[axis];
}

/* The cart's x or y for that end. An axis that went freely keeps the cart's own precision. */
double box_end_place(const CartBox *box, const Hitbox *end, int axis);
void box_write_number(const BoxCall *call, int index, BoxField field, double value);
void box_write_place(const BoxCall *call, const CartBox *box, const Hitbox *end);

/* Lists. Wherever one is expected, a single box or nil will do. */

typedef struct {
    int index; /* on the stack */
    const char *noun;
    int count;
    bool single;
} BoxList;

BoxList box_list(const BoxCall *call, int index, const char *argument, const char *noun);
/* Pushes an item, counting from 0. */
void box_list_push(const BoxCall *call, const BoxList *list, int item);
/* Pushes and reads an item. False for a hole, and for the value at `skip` unless that is 0. */
bool box_list_read(const BoxCall *call, const BoxList *list, int item, int skip, CartBox *box);

/* Walls and solids */

/* The map under the cart's wallset{}. */
void box_walls(const BoxCall *call, Walls *walls);

typedef struct {
    Obstacles obstacles;
    BoxList list;
    Solid *solids;
    int spare; /* the stack index of the memory borrowed for a long list */
    Solid few[32];
    Walls walls;
} CartObstacles;

/* The walls, and the solids at `index` but for the value at `skip`. Pushes one value. */
void obstacles_read(const BoxCall *call, int index, int skip, CartObstacles *out);
/* Leaves the borrowed memory for the next call, so that moves make no garbage. */
void obstacles_release(const BoxCall *call, const CartObstacles *obstacles);
/* Pushes the solid or the tile number. */
void obstacles_push_thing(const BoxCall *call, const CartObstacles *obstacles,
                          const Contact *contact);

static inline void box_trace(const BoxCall *call, TraceKind kind, const Hitbox *box)
{
    if (call->trace)
        trace_add(call->trace, &(TraceMark){.kind = kind, .box = *box});
}

#endif
