#include "script/api/collision_contacts.h"

#include <assert.h>
#include <string.h>

enum { CONTACT_VALUES = 4 };

void box_trace_contact(void *trace, const Contact *contact)
{
    TraceKind kind = contact->side == SIDE_INSIDE ? TRACE_OVERLAP : TRACE_CONTACT;
    trace_add(trace,
              &(TraceMark){.kind = kind, .side = contact->side % SIDE_COUNT, .box = contact->box});
}

static void push_contact(CartMove *move, const Contact *contact)
{
    static const char *const side_names[] = {"l", "r", "u", "d", [SIDE_INSIDE] = "in"};
    lua_State *L = move->call.L;
    if (!lua_checkstack(L, 4 * CONTACT_VALUES))
        box_fail(&move->call, "it met too many things at once");
    obstacles_push_thing(&move->call, &move->obstacles, contact);
    if (move->contact_count++ == 0)
        move->first_contact = lua_gettop(L);
    lua_pushstring(L, side_names[contact->side]);
    box_push_cell(L, contact);
}

static void note_contact(void *user, const Contact *contact)
{
    CartMove *move = user;
    if (move->call.trace)
        box_trace_contact(move->call.trace, contact);
    if (!move->has_met_thing) {
        obstacles_push_thing(&move->call, &move->obstacles, contact);
        lua_replace(move->call.L, move->first_thing);
        move->has_met_thing = true;
    }
    if (contact->solid != CONTACT_WALL && contact->solid < move->obstacles.movables.count)
        move->pushed_axes |= 1U << side_axis(contact->side);
    if (move->callback)
        push_contact(move, contact);
}

/* Triggers */

static bool note_trigger(void *user, const WallCell *cell)
{
    CartMove *move = user;
    int number = cell->cell[AXIS_Y] * move->obstacles.walls.map.width + cell->cell[AXIS_X];
    assert(number < MOST_MAP_CELLS);
    if (!move->has_crossed)
        memset(move->crossed, 0, sizeof move->crossed);
    move->has_crossed = true;
    if (move->crossed[number / 8] >> number % 8 & 1)
        return false;
    move->crossed[number / 8] |= 1 << number % 8;
    const int *first = move->call.settings->first_cell;
    WallCell whole = walls_cell(&move->obstacles.walls, cell->cell[AXIS_X] - first[AXIS_X],
                                cell->cell[AXIS_Y] - first[AXIS_Y]);
    box_trace(&move->call, TRACE_OVERLAP, &whole.part);
    push_contact(move, &(Contact){.solid = CONTACT_WALL, .wall = *cell, .side = SIDE_INSIDE});
    return false;
}

static void note_leg(void *user, const Hitbox *from, const Coord leg[2])
{
    CartMove *move = user;
    WallQuery triggers = {.kind = FIND_FLAGS, .value = move->call.settings->trigger_flags};
    if (leg[AXIS_X] || leg[AXIS_Y])
        walls_visit_entered(&move->obstacles.walls, from, leg, &triggers, note_trigger, move);
    else
        walls_visit(&move->obstacles.walls, from, &triggers, note_trigger, move);
}

/* Reading */

void cart_move_start(CartMove *move, lua_State *L, const char *name, int callback)
{
    if (lua_gettop(L) == callback - 1 && lua_isfunction(L, -1)) {
        lua_pushnil(L);
        lua_insert(L, -2);
    }
    box_call_start(&move->call, L, name, callback);
    move->callback = lua_toboolean(L, callback) ? callback : 0;
    lua_pushnil(L);
    move->first_thing = callback + 2;
    move->first_contact = move->contact_count = 0;
    move->has_met_thing = move->has_crossed = false;
    move->pushed_axes = 0;
}

void cart_move_read(CartMove *move, const char *noun, bool steps, int solids)
{
    BoxCall *call = &move->call;
    CartBox *box = &move->box;
    box_read_subject(call, noun, true, box);
    if (move->callback)
        box_function_arg(call, move->callback);
    Mover *mover = &move->mover;
    move->bounce = box_take_option(call, box, FIELD_BOUNCE);
    mover->box = box->box;
    mover->move[AXIS_X] = box->move[AXIS_X];
    mover->move[AXIS_Y] = box->move[AXIS_Y];
    mover->bounce = coord_from_number(move->bounce);
    mover->nudge = steps ? coord_from_number(box_take_option(call, box, FIELD_NUDGE)) : 0;
    mover->step = steps ? coord_from_number(box_take_option(call, box, FIELD_STEP)) : 0;
    mover->drop = box_take_switch(call, box, FIELD_DROP);
    lua_settop(call->L, move->first_thing);
    mover->listener = note_contact;
    mover->leg_listener = move->callback && call->settings->trigger_flags ? note_leg : NULL;
    mover->way_maker = NULL;
    mover->user = move;
    obstacles_read(call, solids, 1, &move->obstacles);
}

/* Writing */

/* A bounce above 1 must not run off the end of the cart's numbers. */
void cart_move_write_axis_speed(const CartMove *move, int axis, double speed)
{
    const double fastest = move->call.pico8 ? INT16_MAX : coord_to_number(COORD_LIMIT);
    speed = speed > fastest ? fastest : speed < -fastest ? -fastest : speed;
    box_write_number(&move->call, move->box.index, FIELD_DX + axis, speed);
}

void cart_move_write_speed(const CartMove *move, const MoveResult *result)
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (!result->stopped[axis] && result->bounces[axis] == 0)
            continue;
        double speed = move->box.speed[axis];
        for (int i = 0; i < result->bounces[axis]; i++)
            speed *= -move->bounce;
        cart_move_write_axis_speed(move, axis, result->stopped[axis] ? 0 : speed);
    }
}

enum { KEPT_CALLBACK = 1, KEPT_RESULT };

static int report_contacts(lua_State *L, int status, lua_KContext next)
{
    (void)status;
    while (next < lua_gettop(L)) {
        lua_pushvalue(L, KEPT_CALLBACK);
        for (int i = 0; i < CONTACT_VALUES; i++)
            lua_pushvalue(L, (int)next++);
        lua_callk(L, CONTACT_VALUES, 0, next, report_contacts);
    }
    lua_settop(L, KEPT_RESULT);
    return 1;
}

int cart_move_finish(CartMove *move, const MoveResult *result)
{
    const BoxCall *call = &move->call;
    lua_State *L = call->L;
    box_give_back(call, &move->obstacles.memory);
    box_trace_move(call, &move->box, &result->box);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double place = box_end_place(&move->box, &result->box, axis);
        if (move->pushed_axes >> axis & 1)
            place = coord_to_number(coord_from_number(place));
        box_write_number(call, move->box.index, FIELD_X + axis, place);
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        box_push_name(call, FIELD_HITL + side);
        lua_pushboolean(L, result->sides >> side & 1);
        lua_settable(L, move->box.index);
    }
    if (move->contact_count == 0) {
        lua_settop(L, move->first_thing);
        return 1;
    }
    lua_copy(L, move->callback, KEPT_CALLBACK);
    lua_copy(L, move->first_thing, KEPT_RESULT);
    return report_contacts(L, LUA_OK, move->first_contact);
}
