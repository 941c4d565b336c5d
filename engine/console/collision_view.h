/* A cart's collision, seen from outside. Nothing here changes the cart's state. */
#ifndef KABE_COLLISION_VIEW_H
#define KABE_COLLISION_VIEW_H

#include "collide/collide_trace.h"
#include "kabe.h"
#include "script/api/cart_walls.h"

/* Makes the collision calls add to the trace; NULL stops them. trace_clear() it before a step. */
void collision_set_trace(Kabe *kabe, CollisionTrace *trace);
/* A copy of the cart's last wallset{}, or the defaults. */
WallSettings collision_settings(Kabe *kabe);
/* The cart's walls as they are now, for walls_at(). They last until its next step. */
void collision_walls(Kabe *kabe, Walls *walls);

#endif
