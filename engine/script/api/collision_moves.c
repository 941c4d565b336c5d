/* The calls that move a box, or say how far it could go. */
#include "collide/ball.h"
#include "script/api/collision_contacts.h"

int call_wallcheck(lua_State *L)
{
    BoxCall call;
    box_call_start(&call, L, "wallcheck", 6);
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
                   .listener = call.trace ? box_trace_contact : NULL,
                   .user = call.trace};
    Hitbox end = collide_slide(&(Obstacles){.walls = &walls}, &mover).box;
    box_trace_move(&call, &box, &end);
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
    BoxCall call;
    box_call_start(&call, L, "boxpush", 2);
    CartBox box;
    CartObstacles obstacles;
    box_read_subject(&call, "box", false, &box);
    bool drop = box_switch(&call, &box, FIELD_DROP);
    obstacles_read(&call, 2, 1, &obstacles);
    Hitbox end = box.box;
    bool is_out = collide_push_out(&obstacles.obstacles, &end, drop);
    box_give_back(&call, &obstacles.memory);
    box_trace_move(&call, &box, &end);
    box_write_place(&call, &box, &end);
    lua_pushboolean(L, is_out);
    return 1;
}

enum { ARG_SOLIDS = 2, ARG_CALLBACK };

int call_boxmove(lua_State *L)
{
    CartMove move;
    cart_move_start(&move, L, "boxmove", ARG_CALLBACK);
    cart_move_read(&move, "box", true, ARG_SOLIDS);
    MoveResult result = collide_move(&move.obstacles.obstacles, &move.mover);
    cart_move_write_speed(&move, &result);
    return cart_move_finish(&move, &result);
}

int call_boxshoot(lua_State *L)
{
    CartMove move;
    cart_move_start(&move, L, "boxshoot", ARG_CALLBACK);
    cart_move_read(&move, "shot", false, ARG_SOLIDS);
    MoveResult result = collide_shoot(&move.obstacles.obstacles, &move.mover);
    return cart_move_finish(&move, &result);
}

int call_ballmove(lua_State *L)
{
    CartMove move;
    cart_move_start(&move, L, "ballmove", ARG_CALLBACK);
    move.call.has_balls = true;
    cart_move_read(&move, "ball", false, ARG_SOLIDS);
    BallResult result = collide_ball(&move.obstacles.obstacles, &move.mover);
    if (result.turned)
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
            cart_move_write_axis_speed(&move, axis, coord_to_number(result.speed[axis]));
    else
        cart_move_write_speed(&move, &result.move);
    return cart_move_finish(&move, &result.move);
}
