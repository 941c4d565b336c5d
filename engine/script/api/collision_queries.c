/* The calls that ask what is where, and move nothing. */
#include <math.h>
#include <string.h>

#include "collide/box_tree.h"
#include "machine/registers.h"
#include "script/api/cart_walls.h"
#include "script/api/collision_lists.h"

static int hit_in_map(const BoxCall *call, const Hitbox *area, const WallQuery *query)
{
    Walls walls;
    WallCell cell;
    box_walls(call, &walls);
    if (!walls_find(&walls, area, query, &cell)) {
        lua_pushnil(call->L);
        return 1;
    }
    box_trace(call, TRACE_OVERLAP, &cell.part);
    lua_pushinteger(call->L, cell.tile);
    push_int(call->L, cell.cell[AXIS_X]);
    push_int(call->L, cell.cell[AXIS_Y]);
    return 3;
}

int call_boxhit(lua_State *L)
{
    bool against_walls = lua_isnone(L, 2);
    BoxCall call = box_call(L, "boxhit", 3);
    CartBox box, other;
    box_read_subject(&call, "box", false, &box);
    box_trace(&call, TRACE_BOX, &box.box);
    Hitbox area = lua_toboolean(L, 3) ? hitbox_grown(&box.box, 1) : box.box;
    if (against_walls)
        return hit_in_map(&call, &area, &(WallQuery){.kind = FIND_SOLID_OR_ONEWAY});
    if (lua_isnumber(L, 2)) {
        int flag = box_whole_arg(&call, 2, "the sprite flag", 0, 7);
        return hit_in_map(&call, &area, &(WallQuery){.kind = FIND_FLAG, .value = flag});
    }
    BoxList list = box_list(&call, 2, "what to hit", "other box");
    for (int i = 0; i < list.count; i++, lua_pop(L, 1)) {
        if (!box_list_read(&call, &list, i, 1, &other))
            continue;
        bool hit = hitbox_overlaps(&area, &other.box);
        box_trace(&call, hit ? TRACE_OVERLAP : TRACE_SOLID, &other.box);
        if (hit)
            return 1;
    }
    lua_pushnil(L);
    return 1;
}

int call_boxcolor(lua_State *L)
{
    BoxCall call = box_call(L, "boxcolor", 2);
    CartBox box;
    Walls walls;
    box_read_subject(&call, "box", false, &box);
    box_trace(&call, TRACE_BOX, &box.box);
    WallQuery query = {.kind = FIND_COLOR, .value = box_whole_arg(&call, 2, "color", 0, 15)};
    box_walls(&call, &walls);
    lua_pushboolean(L, walls_visit(&walls, &box.box, &query, NULL, NULL));
    return 1;
}

/* It is as many tiles wide and high as it takes to hold its hit box. */
static PlacedSprite read_sprite(BoxCall *call, int index, const char *noun)
{
    CartBox box;
    box_read(call, index, (BoxName){noun, 0}, &box);
    call->has_remote_box = box_is_remote(&box.box);
    double number = floor(box_required_field(call, &box, FIELD_SPR));
    PlacedSprite sprite = {
        .number = number >= 0 && number < 256 ? (int)number : -1,
        .flip = {box_switch(call, &box, FIELD_FLIPX), box_switch(call, &box, FIELD_FLIPY)}};
    Hitbox drawn;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Coord reach = coord_from_number(box.offset[axis] + box.size[axis]);
        sprite.size[axis] = 8 * (int)coord_clamp((reach + COORD_CELL - 1) / COORD_CELL, 1, 16);
        drawn.low[axis] = coord_from_number(floor(box.place[axis]));
        drawn.high[axis] = drawn.low[axis] + (Coord)sprite.size[axis] * COORD_PIXEL;
        sprite.place[axis] = drawn.low[axis] >> COORD_SHIFT;
    }
    box_trace(call, TRACE_BOX, &drawn);
    return sprite;
}

int call_sprhit(lua_State *L)
{
    enum { TRANSPARENT = 0xf0 };
    BoxCall call = box_call(L, "sprhit", 2);
    PlacedSprite a = read_sprite(&call, 1, "first box");
    PlacedSprite b = read_sprite(&call, 2, "second box");
    const Machine *machine = machine_of(L);
    unsigned opaque = 0;
    for (int color = 0; color < 16; color++)
        opaque |= (unsigned)!(machine->ram[REG_DRAW_PALETTE + color] & TRANSPARENT) << color;
    lua_pushboolean(L, collide_sprites(machine_map_view(machine).sprites, opaque, &a, &b));
    return 1;
}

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

int call_boxray(lua_State *L)
{
    static const char *const names[] = {"x0", "y0", "x1", "y1"};
    BoxCall call = box_call(L, "boxray", 5);
    double ends[4];
    for (int i = 0; i < 4; i++)
        ends[i] = box_number_arg(&call, i + 1, names[i]);
    cut_ray(ends, ends + 2);
    const Coord from[2] = {coord_from_number(ends[0]), coord_from_number(ends[1])};
    const Coord to[2] = {coord_from_number(ends[2]), coord_from_number(ends[3])};
    CartObstacles obstacles;
    RayHit hit;
    call.has_remote_box = box_is_remote(&(Hitbox){{from[0], from[1]}, {from[0], from[1]}}) ||
                          box_is_remote(&(Hitbox){{to[0], to[1]}, {to[0], to[1]}});
    obstacles_read(&call, 5, 0, &obstacles);
    bool found = collide_ray(&obstacles.obstacles, from, to, &hit);
    box_give_back(&call, &obstacles.memory);
    const Coord *end = found ? hit.point : to;
    trace_add(call.trace, &(TraceMark){.kind = TRACE_RAY,
                                       .box = {{from[0], from[1]}, {from[0], from[1]}},
                                       .move = {end[0] - from[0], end[1] - from[1]}});
    if (!found) {
        lua_pushnil(L);
        return 1;
    }
    box_push_number(&call, coord_to_number(hit.point[AXIS_X]));
    box_push_number(&call, coord_to_number(hit.point[AXIS_Y]));
    lua_pushinteger(L, hit.normal[AXIS_X]);
    lua_pushinteger(L, hit.normal[AXIS_Y]);
    obstacles_push_thing(&call, &obstacles, &hit.contact);
    return 5;
}

/* boxpairs() works from copies of its lists, and keeps its place in a userdata, so that the
 * callback may change the lists or yield. */
enum { PAIRS_CALLBACK = 3, PAIRS_STATE = 5, FIRST_COPY, SECOND_COPY };

typedef struct {
    BoxTree tree;
    BoxTreeItem *firsts;
    int first_count, next_first;
    int *partners;
    int partner_count, next_partner;
    bool one_list;
} PairSearch;

/* Pushes a copy of the list, and returns how many of its items are boxes that cover anything. */
static int copy_list(BoxCall *call, const BoxList *list, BoxTreeItem *items)
{
    lua_State *L = call->L;
    int count = 0;
    lua_createtable(L, list->count, 0);
    for (int i = 0; i < list->count; i++) {
        CartBox box;
        if (box_list_read(call, list, i, 0, &box) && !hitbox_is_empty(&box.box)) {
            items[count++] = (BoxTreeItem){box.box, i + 1};
            box_trace(call, TRACE_BOX, &box.box);
            call->has_remote_box |= box_is_remote(&box.box);
        }
        lua_rawseti(L, -2, i + 1);
    }
    return count;
}

static int report_pairs(lua_State *L, int status, lua_KContext unused)
{
    (void)status;
    (void)unused;
    PairSearch *pairs = lua_touserdata(L, PAIRS_STATE);
    for (;;) {
        while (pairs->next_partner == pairs->partner_count) {
            if (pairs->next_first == pairs->first_count)
                return 0;
            if (pairs->next_first % 256 == 0)
                script_poll_overdue(L);
            const BoxTreeItem *first = &pairs->firsts[pairs->next_first++];
            int lowest = pairs->one_list ? first->index + 1 : 0;
            pairs->partner_count =
                box_tree_find(&pairs->tree, &first->box, lowest, pairs->partners);
            pairs->next_partner = 0;
        }
        lua_pushvalue(L, PAIRS_CALLBACK);
        lua_rawgeti(L, FIRST_COPY, pairs->firsts[pairs->next_first - 1].index);
        lua_rawgeti(L, SECOND_COPY, pairs->partners[pairs->next_partner++]);
        if (lua_rawequal(L, -1, -2))
            lua_pop(L, 3);
        else
            lua_callk(L, 2, 0, 0, report_pairs);
    }
}

int call_boxpairs(lua_State *L)
{
    if (lua_gettop(L) == 2) {
        lua_pushvalue(L, 1);
        lua_insert(L, 2);
    }
    BoxCall call = box_call(L, "boxpairs", PAIRS_CALLBACK);
    box_function_arg(&call, PAIRS_CALLBACK);
    BoxList firsts = box_list(&call, 1, "the list", "box");
    BoxList seconds = box_list(&call, 2, "the other list", "other box");
    size_t item_count = (size_t)firsts.count + seconds.count;
    size_t node_count = 2 * (size_t)seconds.count;
    PairSearch *pairs =
        lua_newuserdatauv(L,
                          sizeof(PairSearch) + item_count * sizeof(BoxTreeItem) +
                              node_count * sizeof(BoxTreeNode) + seconds.count * sizeof(int),
                          0);
    *pairs = (PairSearch){.firsts = (BoxTreeItem *)(pairs + 1), .one_list = lua_rawequal(L, 1, 2)};
    BoxTreeItem *items = pairs->firsts + firsts.count;
    BoxTreeNode *nodes = (BoxTreeNode *)(items + seconds.count);
    pairs->partners = (int *)(nodes + node_count);

    int count = pairs->first_count = copy_list(&call, &firsts, pairs->firsts);
    if (pairs->one_list) {
        count = min_int(count, seconds.count);
        memcpy(items, pairs->firsts, count * sizeof *items);
        lua_pushvalue(L, FIRST_COPY);
    } else {
        count = copy_list(&call, &seconds, items);
    }
    pairs->tree = box_tree_build(items, count, nodes);
    return report_pairs(L, LUA_OK, 0);
}
