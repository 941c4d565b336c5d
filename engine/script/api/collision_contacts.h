/* What boxmove(), boxshove(), boxshoot() and ballmove() share: reading the box that moves, writing
 * it back, and telling the cart what it met. */
#ifndef KABE_COLLISION_CONTACTS_H
#define KABE_COLLISION_CONTACTS_H

#include "script/api/collision_lists.h"

enum { MOST_MAP_CELLS = 1 << 15 };

/* The contacts are kept on the stack, above all else. There they make no garbage, outlast a yield,
 * and stay as they are when a callback changes the lists. */
typedef struct {
    BoxCall call;
    CartBox box;
    Mover mover;
    double bounce;
    CartObstacles obstacles;
    int callback;                     /* its stack index, or 0 */
    int first_thing;                  /* the stack index of the call's result */
    int first_contact, contact_count; /* the first is a stack index too, or 0 while there is none */
    bool has_met_thing;
    unsigned pushed_axes; /* bit 1 << axis: it ends flush with a movable, though not blocked */
    bool has_crossed;
    uint8_t crossed[MOST_MAP_CELLS / 8]; /* one bit a trigger tile, once `has_crossed` */
} CartMove;

/* `callback` is the last argument's index. A function in the place before it counts as that. */
void cart_move_start(CartMove *move, lua_State *L, const char *name, int callback);
/* Reads the box and the solids, and with `steps` the box's `nudge` and `step`. */
void cart_move_read(CartMove *move, const char *noun, bool steps, int solids);

/* Stops or turns `dx` and `dy`, where they were blocked. */
void cart_move_write_speed(const CartMove *move, const MoveResult *result);
void cart_move_write_axis_speed(const CartMove *move, int axis, double speed);
/* `return cart_move_finish(...)` writes the place and the sides, and calls the callback. */
int cart_move_finish(CartMove *move, const MoveResult *result);

/* A ContactListener whose `user` is the CollisionTrace. */
void box_trace_contact(void *trace, const Contact *contact);

#endif
