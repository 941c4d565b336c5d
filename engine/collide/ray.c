/* A ray is swept as the smallest box there is, lying just ahead of the point. */
#include "collide/surroundings.h"

static Hitbox speck_at(const Coord point[2], const int towards[2])
{
    Coord x = point[AXIS_X] - (towards[AXIS_X] < 0), y = point[AXIS_Y] - (towards[AXIS_Y] < 0);
    return (Hitbox){{x, y}, {x + 1, y + 1}};
}

/* A ray that starts on a face and points into it gets that face's normal. */
static bool hits_at_start(const Surroundings *around, const Coord from[2], const bool moves[2],
                          const int towards[2], RayHit *hit)
{
    Hitbox speck = speck_at(from, towards);
    for (int axis = AXIS_Y; axis >= AXIS_X; axis--) {
        Hitbox behind = speck;
        hitbox_shift(&behind, axis, -towards[axis]);
        Side side = side_towards(axis, towards[axis]);
        if (moves[axis] && !surroundings_overlaps(around, &behind) &&
            surroundings_blocks(around, &behind, side)) {
            surroundings_contacts(around, &behind, side, contact_keep_first, &hit->contact);
            hit->normal[axis] = -towards[axis];
            return true;
        }
    }
    return surroundings_first_overlap(around, &speck, &hit->contact);
}

typedef struct {
    Surroundings around;
    const Coord *to;
    bool moves[2];
} RayCast;

/* From a point on the ray to its end, on the side of it that `towards` gives. */
static bool cast(const RayCast *ray, const Coord from[2], const int towards[2], RayHit *hit)
{
    const Surroundings *around = &ray->around;
    const Coord *to = ray->to;
    const Coord move[2] = {to[AXIS_X] - from[AXIS_X], to[AXIS_Y] - from[AXIS_Y]};
    *hit = (RayHit){.point = {from[AXIS_X], from[AXIS_Y]}};
    if (hits_at_start(around, from, ray->moves, towards, hit))
        return true;
    Hitbox speck = speck_at(from, towards);
    Sweep sweep;
    if (!surroundings_sweep(around, &speck, move, &sweep))
        return false;
    int axis = sweep.blocked[AXIS_Y] ? AXIS_Y : AXIS_X;
    Coord distance = coord_abs(sweep.moved[axis]) + 1;
    hit->point[axis] += towards[axis] * distance;
    hit->point[!axis] += coord_scale(move[!axis], distance, coord_abs(move[axis]), NULL);
    hit->normal[axis] = -towards[axis];
    hit->contact = (Contact){0};
    surroundings_contacts(around, &sweep.probe[axis], side_towards(axis, move[axis]),
                          contact_keep_first, &hit->contact);
    return true;
}

/* A level or upright ray may run along an edge. It hits where both sides of it are solid: it is
 * stopped by a seam, and not by a surface that it only touches. */
static bool cast_straight(const RayCast *ray, const Coord from[2], int axis, RayHit *hit)
{
    int after[2] = {1, 1}, before[2] = {-1, -1};
    after[axis] = before[axis] = ray->to[axis] < from[axis] ? -1 : 1;
    Coord point[2] = {from[AXIS_X], from[AXIS_Y]};
    RayHit other;
    /* Each side in turn skips to its next solid stretch, until they agree. */
    while (cast(ray, point, after, hit)) {
        if (!cast(ray, hit->point, before, &other))
            return false;
        if (other.point[axis] == hit->point[axis]) {
            if (other.normal[axis] || hit->point[axis] != from[axis])
                hit->normal[axis] = -after[axis];
            return true;
        }
        point[axis] = other.point[axis];
    }
    return false;
}

bool collide_ray(const Obstacles *obstacles, const Coord from[2], const Coord to[2], RayHit *hit)
{
    RayCast ray = {.to = to, .moves = {from[AXIS_X] != to[AXIS_X], from[AXIS_Y] != to[AXIS_Y]}};
    surroundings_init(&ray.around, obstacles, false);
    if (!ray.moves[AXIS_X] || !ray.moves[AXIS_Y])
        return cast_straight(&ray, from, ray.moves[AXIS_Y] ? AXIS_Y : AXIS_X, hit);
    const int towards[2] = {to[AXIS_X] < from[AXIS_X] ? -1 : 1, to[AXIS_Y] < from[AXIS_Y] ? -1 : 1};
    return cast(&ray, from, towards, hit);
}
