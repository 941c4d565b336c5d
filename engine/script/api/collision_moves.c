/* The calls that move a box, or say how far it could go. */
#include "script/api/collision_lists.h"

static void trace_contact(void *trace, const Contact *contact)
{
    trace_add(trace,
              &(TraceMark){.kind = TRACE_CONTACT, .side = contact->side, .box = contact->box});
}

int call_wallcheck(lua_State *L)
{
    BoxCall call = box_call(L, "wallcheck", 6);
    CartBox box = {0};
    box.place[AXIS_X] = box_number_arg(&call, 1, "x");
    box.place[AXIS_Y] = box_number_arg(&call, 2, "y");
    double dx = box_number_arg(&call, 3, "dx"), dy = box_number_arg(&call, 4, "dy");
    box.size[AXIS_X] = box_size_arg(&call, 5, "w", 8);
    box.size[AXIS_Y] = box_size_arg(&call, 6, "h", 8);
    box_measure(&box);
    box.speed[AXIS_X] = dx;
    box.speed[AXIS_Y] = dy;
    box_measure_move(&box);

    Walls walls;
    box_walls(&call, &walls);
    if (!walls_are_defined(&walls))
        script_notice_once(
            L, KABE_HINT,
            "Give the wall's sprite flag 0, or name its tile, as in wallset{tiles={3}}.",
            "wallcheck lets everything through, because no tile is a wall");
    Mover mover = {.box = box.box,
                   .move = {box.move[AXIS_X], box.move[AXIS_Y]},
                   .listener = call.trace ? trace_contact : NULL,
                   .user = call.trace};
    Hitbox end = collide_slide(&(Obstacles){.walls = &walls}, &mover).box;
    box_trace_move(&call, &box.box, &end);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double allowed = box_end_place(&box, &end, axis) - box.place[axis];
        if (end.low[axis] == box.box.low[axis])
            allowed = 0;
        box_push_number(&call, box_went_freely(&box, &end, axis) ? box.speed[axis] : allowed);
    }
    return 2;
}

int call_boxpush(lua_State *L)
{
    BoxCall call = box_call(L, "boxpush", 2);
    CartBox box;
    CartObstacles obstacles;
    box_read_subject(&call, "box", false, &box);
    bool drop = box_switch(&call, &box, FIELD_DROP);
    obstacles_read(&call, 2, 1, &obstacles);
    Hitbox end = box.box;
    bool is_out = collide_push_out(&obstacles.obstacles, &end, drop);
    box_give_back(&call, &obstacles.memory);
    box_trace_move(&call, &box.box, &end);
    box_write_place(&call, &box, &end);
    lua_pushboolean(L, is_out);
    return 1;
}

/* boxmove() keeps its contacts on the stack, above its arguments and the borrowed memory. There
 * they make no garbage, outlast a yield, and stay as they are when a callback changes the lists. */
enum { MOVE_CALLBACK = 3, FIRST_CONTACT = 6, CONTACT_VALUES = 4 };

typedef struct {
    const BoxCall *call;
    const CartObstacles *obstacles;
    bool has_callback;
    int count;
} ContactStack;

static void push_contact(void *user, const Contact *contact)
{
    static const char *const side_names[SIDE_COUNT] = {"l", "r", "u", "d"};
    ContactStack *contacts = user;
    lua_State *L = contacts->call->L;
    if (contacts->call->trace)
        trace_contact(contacts->call->trace, contact);
    if (contacts->has_callback)
        luaL_checkstack(L, 4 * CONTACT_VALUES, "boxmove met too many things at once");
    if (contacts->count++ == 0 || contacts->has_callback)
        obstacles_push_thing(contacts->call, contacts->obstacles, contact);
    if (!contacts->has_callback)
        return;
    lua_pushstring(L, side_names[contact->side]);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (contact->solid == CONTACT_WALL)
            push_int(L, contact->wall.cell[axis]);
        else
            lua_pushnil(L);
    }
}

static int report_contacts(lua_State *L, int status, lua_KContext next)
{
    (void)status;
    while (next < lua_gettop(L)) {
        lua_pushvalue(L, MOVE_CALLBACK);
        for (int i = 0; i < CONTACT_VALUES; i++)
            lua_pushvalue(L, (int)next++);
        lua_callk(L, CONTACT_VALUES, 0, next, report_contacts);
    }
    lua_settop(L, FIRST_CONTACT);
    return 1;
}

static void write_move(const BoxCall *call, const CartBox *box, const MoveResult *result,
                       double bounce)
{
    box_write_place(call, box, &result->box);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (!result->stopped[axis] && result->bounces[axis] == 0)
            continue;
        double speed = box->speed[axis];
        for (int i = 0; i < result->bounces[axis]; i++)
            speed *= -bounce;
        /* A bounce above 1 must not run off the end of the cart's numbers. */
        const double fastest = call->pico8 ? INT16_MAX : coord_to_number(COORD_LIMIT);
        speed = speed > fastest ? fastest : speed < -fastest ? -fastest : speed;
        box_write_number(call, box->index, FIELD_DX + axis, result->stopped[axis] ? 0 : speed);
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        box_push_name(call, FIELD_HITL + side);
        lua_pushboolean(call->L, result->sides >> side & 1);
        lua_settable(call->L, box->index);
    }
}

int call_boxmove(lua_State *L)
{
    CartBox box;
    CartObstacles obstacles;
    /* boxmove(o, fn) can mean only one thing. */
    if (lua_gettop(L) == 2 && lua_isfunction(L, 2)) {
        lua_pushnil(L);
        lua_insert(L, 2);
    }
    BoxCall call = box_call(L, "boxmove", MOVE_CALLBACK);
    box_read_subject(&call, "box", true, &box);
    ContactStack contacts = {&call, &obstacles, lua_toboolean(L, MOVE_CALLBACK), 0};
    if (contacts.has_callback)
        box_function_arg(&call, MOVE_CALLBACK);
    double bounce = box_option(&call, &box, FIELD_BOUNCE);
    Mover mover = {.box = box.box,
                   .move = {box.move[AXIS_X], box.move[AXIS_Y]},
                   .bounce = coord_from_number(bounce),
                   .nudge = coord_from_number(box_option(&call, &box, FIELD_NUDGE)),
                   .step = coord_from_number(box_option(&call, &box, FIELD_STEP)),
                   .drop = box_switch(&call, &box, FIELD_DROP),
                   .listener = push_contact,
                   .user = &contacts};
    obstacles_read(&call, 2, 1, &obstacles);
    MoveResult result = collide_move(&obstacles.obstacles, &mover);
    box_give_back(&call, &obstacles.memory);
    box_trace_move(&call, &box.box, &result.box);
    write_move(&call, &box, &result, bounce);
    if (contacts.has_callback)
        return report_contacts(L, LUA_OK, FIRST_CONTACT);
    if (contacts.count == 0)
        lua_pushnil(L);
    return 1;
}
