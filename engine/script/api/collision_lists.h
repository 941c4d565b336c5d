/* A cart's lists of boxes, and the memory that the collision calls read them into. */
#ifndef KABE_COLLISION_LISTS_H
#define KABE_COLLISION_LISTS_H

#include "script/api/collision_args.h"

/* Lists. Wherever one is expected, a single box, a list of lists or nil will do. */

typedef struct {
    int index; /* on the stack */
    const char *noun;
    int count;
    bool single;
} BoxList;

/* A list that holds lists gives way, on the stack, to one of all their boxes. */
BoxList box_list(const BoxCall *call, int index, const char *argument, const char *noun);
/* Pushes an item, counting from 0. */
void box_list_push(const BoxCall *call, const BoxList *list, int item);
/* Pushes and reads an item. False for a hole, and for the value at `skip` unless that is 0. */
bool box_list_read(const BoxCall *call, const BoxList *list, int item, int skip, CartBox *box);

/* Tells which of a list's tables another table is, without going through them all. */
typedef struct {
    struct IdentitySlot {
        const void *table;
        int item;
    } * slots;
    size_t size;
} BoxIdentities;

size_t box_identities_memory(int count);
BoxIdentities box_identities_start(void *memory, int count);
/* For the table on top of the stack, returns its item, or else -1. Then it is noted as `item`,
 * unless that is negative. */
int box_identify(lua_State *L, BoxIdentities *identities, int item);

/* Memory for one call. It goes back afterwards, so that moves make no garbage. */
typedef struct {
    int index; /* on the stack, or 0 if `small` was enough */
    SpareSlot slot;
    Coord small[256];
} BoxMemory;

/* Pushes one value. */
void *box_borrow(const BoxCall *call, SpareSlot slot, size_t size, BoxMemory *memory);
void box_give_back(const BoxCall *call, const BoxMemory *memory);

/* Tiles as boxes */

/* Pushes a list with a box for each cell that has such pixels under the area, or anywhere if that
 * is NULL. Unless `fill` is negative, that tile takes their place on the map. */
void box_push_tiles(const BoxCall *call, const Hitbox *area, const WallQuery *query, int fill);

/* Walls and solids */

typedef struct {
    Obstacles obstacles;
    Solid *solids;
    BoxList list;
    BoxList movables; /* for boxshove(), whose contacts count these before the solids */
    BoxMemory memory;
    Walls walls;
} CartObstacles;

/* The walls, and the solids at `index` but for the value at `skip`. Pushes one value. */
void obstacles_read(const BoxCall *call, int index, int skip, CartObstacles *out);
/* Pushes the solid or the tile number. */
void obstacles_push_thing(const BoxCall *call, const CartObstacles *obstacles,
                          const Contact *contact);
/* Pushes the cell's two numbers, or two nils for a solid. */
void box_push_cell(lua_State *L, const Contact *contact);

#endif
