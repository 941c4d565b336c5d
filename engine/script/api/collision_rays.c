/* boxray() and boxlook(). */
#include "script/api/collision_lists.h"

/* An absurdly long ray is cut, along its line, to the part that is within COORD_LIMIT. */
static void cut_ray(double from[2], double to[2])
{
    const double far = coord_to_number(COORD_LIMIT);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        for (int end = 0; end < 2; end++) {
            double *outer = end ? from : to, *inner = end ? to : from;
            double edge = copysign(far, outer[axis]), length = outer[axis] / 2 - inner[axis] / 2;
            double share = length != 0 ? (edge - inner[axis]) / 2 / length : 0;
            if (fabs(outer[axis]) <= far || share <= 0 || share > 1)
                continue;
            outer[!axis] = inner[!axis] + (outer[!axis] / 2 - inner[!axis] / 2) * share * 2;
            outer[axis] = edge;
        }
    }
}

/* The ends are x0, y0, x1 and y1. The solids are at `index`, but for the value at `skip`. */
static bool cast_ray(BoxCall *call, double ends[4], int index, int skip, CartObstacles *obstacles,
                     RayHit *hit)
{
    cut_ray(ends, ends + 2);
    const Coord from[2] = {coord_from_number(ends[0]), coord_from_number(ends[1])};
    const Coord to[2] = {coord_from_number(ends[2]), coord_from_number(ends[3])};
    call->has_remote_box = box_is_remote(&(Hitbox){{from[0], from[1]}, {from[0], from[1]}}) ||
                           box_is_remote(&(Hitbox){{to[0], to[1]}, {to[0], to[1]}});
    obstacles_read(call, index, skip, obstacles);
    bool found = collide_ray(&obstacles->obstacles, from, to, hit);
    box_give_back(call, &obstacles->memory);
    box_trace_line(call, TRACE_RAY, from, found ? hit->point : to);
    if (!found)
        lua_pushnil(call->L);
    return found;
}

static void push_point_and_normal(const BoxCall *call, const RayHit *hit)
{
    box_push_number(call, coord_to_number(hit->point[AXIS_X]));
    box_push_number(call, coord_to_number(hit->point[AXIS_Y]));
    lua_pushinteger(call->L, hit->normal[AXIS_X]);
    lua_pushinteger(call->L, hit->normal[AXIS_Y]);
}

int call_boxray(lua_State *L)
{
    static const char *const names[] = {"x0", "y0", "x1", "y1"};
    BoxCall call;
    box_call_start(&call, L, "boxray", 5);
    double ends[4];
    for (int i = 0; i < 4; i++)
        ends[i] = box_number_arg(&call, i + 1, names[i]);
    CartObstacles obstacles;
    RayHit hit;
    if (!cast_ray(&call, ends, 5, 0, &obstacles, &hit))
        return 1;
    push_point_and_normal(&call, &hit);
    obstacles_push_thing(&call, &obstacles, &hit.contact);
    return 5;
}

int call_boxlook(lua_State *L)
{
    BoxCall call;
    box_call_start(&call, L, "boxlook", 4);
    CartBox box;
    box_read_subject(&call, "box", false, &box);
    double ends[4];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        ends[axis] = box.place[axis] + box.offset[axis] + box.size[axis] / 2;
        ends[2 + axis] = box_number_arg(&call, 2 + axis, axis == AXIS_X ? "x" : "y");
    }
    CartObstacles obstacles;
    RayHit hit;
    if (!cast_ray(&call, ends, 4, 1, &obstacles, &hit))
        return 1;
    obstacles_push_thing(&call, &obstacles, &hit.contact);
    box_push_cell(L, &hit.contact);
    push_point_and_normal(&call, &hit);
    return 7;
}
