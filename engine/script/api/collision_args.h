/* Between a cart's tables and the geometry of engine/collide. */
#ifndef KABE_COLLISION_ARGS_H
#define KABE_COLLISION_ARGS_H

#include <math.h>

#include "collide/collide.h"
#include "collide/collide_trace.h"
#include "script/api/bind.h"

/* What the calls keep from one to the next. */
typedef struct {
    WallSettings settings; /* from wallset{}; this comes first, for the tools */
    bool has_own_walls;    /* wallnew{} has been called, so a box's `walls` may mean something */
    int next_path_map;
} CollisionState;

/* The collision call under way. */
typedef struct {
    lua_State *L;
    const char *name;
    bool pico8;
    CollisionTrace *trace;
    CollisionState *state;
    const WallSettings *settings; /* those that count for the box that the call is about */
    int names;                    /* the stack index of the userdata that holds the fields' names */
    bool has_remote_box;          /* one box lies so far out that its geometry is not exact */
    bool has_balls;               /* a table with `r` is a ball */
    WallSettings own_walls;
} BoxCall;

/* Leaves this many arguments on the stack, and one value of its own above them. */
void box_call_start(BoxCall *call, lua_State *L, const char *name, int arguments);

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
    FIELD_R,
    FIELD_WALLS,
    FIELD_HITL,
    FIELD_HITR,
    FIELD_HITU,
    FIELD_HITD,
    FIELD_COUNT
} BoxField;

/* The blocks of memory that are kept with the CollisionState, after the names. */
enum { PATH_MAPS_KEPT = 4 };
typedef enum {
    SPARE_SOLIDS,
    SPARE_BODIES,
    SPARE_PATH_MAPS,
    SPARE_COUNT = SPARE_PATH_MAPS + PATH_MAPS_KEPT
} SpareSlot;

/* Reading and writing fields is most of a move's cost, and a name that is already a Lua string
 * saves a third of that. */
static inline void box_push_name(const BoxCall *call, BoxField field)
{
    lua_getiuservalue(call->L, call->names, (int)field + 1);
}

/* Raises "name: ...". The format is lua_pushfstring()'s. */
_Noreturn void box_fail(const BoxCall *call, const char *format, ...);

/* What a value is, in words for a message. It may push one value. */
const char *box_describe(lua_State *L, int index);

/* Numbers */

/* To the nearest unit, held within COORD_LIMIT. */
static inline Coord coord_from_number(double value)
{
    if (value == 0)
        return 0;
    double scaled = value * COORD_PIXEL;
    if (!(fabs(scaled) < 0x1p52)) { /* It is whole already, and adding a half would round it. */
        if (fabs(scaled) < (double)COORD_LIMIT)
            return (Coord)scaled;
        return value < 0 ? -COORD_LIMIT : COORD_LIMIT;
    }
    scaled += 0.5;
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
    int index;     /* on the stack */
    bool is_plain; /* it has no metatable */
    BoxName name;
    double place[2], offset[2], size[2], speed[2];
    Hitbox box;
    Coord move[2];
    bool round; /* a ball, whose offset and size are those of its square */
} CartBox;

/* Reads the place, size and offset of the box at an absolute index. */
void box_read(const BoxCall *call, int index, BoxName name, CartBox *box);
/* Whether the box lies well past the stated limit. One such box meets nothing, so it may fly on,
 * but once a call has noted one, box_read() refuses another. */
static inline bool box_is_remote(const Hitbox *box)
{
    return coord_max(coord_max(box->low[AXIS_X], box->low[AXIS_Y]),
                     -coord_min(box->high[AXIS_X], box->high[AXIS_Y])) >= COORD_LIMIT / 2;
}

/* Reads the box that is the first argument, and with `moves` its dx and dy. */
void box_read_subject(BoxCall *call, const char *noun, bool moves, CartBox *box);
_Noreturn void box_fail_remote(const BoxCall *call, const char *what);
/* Works out `box` from the numbers. */
void box_measure(CartBox *box);
/* Works out `move` from the place and the speed. */
void box_measure_move(CartBox *box);
double box_required_field(const BoxCall *call, const CartBox *box, BoxField field);

/* The functions that take a field leave its value on the stack, so that several are popped at once.
 * Each has a quick way for a field that is missing, as most are. */

static inline int box_take_field(const BoxCall *call, const CartBox *box, BoxField field)
{
    box_push_name(call, field);
    return box->is_plain ? lua_rawget(call->L, box->index) : lua_gettable(call->L, box->index);
}

/* For the value on top of the stack, which is not nil. */
double box_option_value(const BoxCall *call, const CartBox *box, BoxField field, int type);

/* bounce, nudge or step: 0 where it is missing, or is a method of that name. */
static inline double box_take_option(const BoxCall *call, const CartBox *box, BoxField field)
{
    int type = box_take_field(call, box, field);
    return type == LUA_TNIL ? 0 : box_option_value(call, box, field, type);
}

static inline bool box_take_switch(const BoxCall *call, const CartBox *box, BoxField field)
{
    int type = box_take_field(call, box, field);
    return type != LUA_TNIL && type != LUA_TFUNCTION && lua_toboolean(call->L, -1);
}

static inline bool box_switch(const BoxCall *call, const CartBox *box, BoxField field)
{
    bool on = box_take_switch(call, box, field);
    lua_pop(call->L, 1);
    return on;
}

/* Whether the geometry ends on this axis just where the move would take it. */
static inline bool box_went_freely(const CartBox *box, const Hitbox *end, int axis)
{
    return end->low[axis] == box->box.low[axis] + box->move[axis];
}

/* The cart's x or y for that end. An axis that went freely keeps the cart's own precision. */
double box_end_place(const CartBox *box, const Hitbox *end, int axis);
void box_write_number(const BoxCall *call, int index, BoxField field, double value);
void box_write_place(const BoxCall *call, const CartBox *box, const Hitbox *end);

/* The map under the call's settings. */
void box_walls(const BoxCall *call, Walls *walls);
/* The settings that count for one box: wallset's, or its own, which are then put in `own`. */
const WallSettings *box_wall_settings(const BoxCall *call, const CartBox *box, WallSettings *own);
/* Sets one bit for each number in the list at `index`, or for the one number there. */
void box_bits_arg(const BoxCall *call, int index, const char *name, int most, uint8_t *bits);

static inline void box_trace(const BoxCall *call, TraceKind kind, const Hitbox *box)
{
    if (call->trace)
        trace_add(call->trace, &(TraceMark){.kind = kind, .box = *box});
}

static inline void box_trace_shape(const BoxCall *call, TraceKind kind, const CartBox *box)
{
    if (call->trace)
        trace_add(call->trace, &(TraceMark){.kind = kind, .round = box->round, .box = box->box});
}

/* Shows the overlay a move from where the box was read to another place. */
static inline void box_trace_move(const BoxCall *call, const CartBox *box, const Hitbox *end)
{
    if (call->trace)
        trace_add(call->trace, &(TraceMark){.kind = TRACE_SWEEP,
                                            .round = box->round,
                                            .box = box->box,
                                            .move = {end->low[AXIS_X] - box->box.low[AXIS_X],
                                                     end->low[AXIS_Y] - box->box.low[AXIS_Y]}});
}

/* A ray, or a stretch of a path. */
static inline void box_trace_line(const BoxCall *call, TraceKind kind, const Coord from[2],
                                  const Coord to[2])
{
    trace_add(call->trace, &(TraceMark){.kind = kind,
                                        .box = {{from[0], from[1]}, {from[0], from[1]}},
                                        .move = {to[0] - from[0], to[1] - from[1]}});
}

#endif
