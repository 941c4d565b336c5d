/* The calls that ask what is where, and move nothing. */
#include <math.h>
#include <string.h>

#include "collide/ball.h"
#include "collide/box_tree.h"
#include "machine/registers.h"
#include "script/api/cart_walls.h"
#include "script/api/collision_lists.h"

/* What boxhit(), ballhit() and boxhits() ask. */
typedef struct {
    BoxCall call;
    Hitbox area;
    bool in_map;
    WallQuery query; /* for the map */
    BoxList list;    /* or else */
} HitQuestion;

static void read_question(HitQuestion *question, lua_State *L, const char *name, bool round)
{
    BoxCall *call = &question->call;
    CartBox box;
    bool against_walls = lua_isnone(L, 2);
    box_call_start(call, L, name, 3);
    call->has_balls = round;
    box_read_subject(call, round ? "ball" : "box", false, &box);
    box_trace_shape(call, TRACE_BOX, &box);
    question->area = lua_toboolean(L, 3) ? hitbox_grown(&box.box, 1) : box.box;
    question->in_map = against_walls || lua_isnumber(L, 2);
    if (against_walls)
        question->query = (WallQuery){.kind = FIND_SOLID_OR_ONEWAY};
    else if (question->in_map)
        question->query = (WallQuery){
            .kind = FIND_FLAGS, .value = 1 << box_whole_arg(call, 2, "the sprite flag", 0, 7)};
    else
        question->list = box_list(call, 2, "what to hit", "other box");
}

static int hit_in_map(const HitQuestion *question)
{
    const BoxCall *call = &question->call;
    Walls walls;
    WallCell cell;
    box_walls(call, &walls);
    if (!(call->has_balls ? ball_find_wall : walls_find)(&walls, &question->area, &question->query,
                                                         &cell)) {
        lua_pushnil(call->L);
        return 1;
    }
    box_trace(call, TRACE_OVERLAP, &cell.part);
    lua_pushinteger(call->L, cell.tile);
    push_int(call->L, cell.cell[AXIS_X]);
    push_int(call->L, cell.cell[AXIS_Y]);
    return 3;
}

/* Pushes the first box that is hit, from `*item` on, and moves past it. False if there is none. */
static bool push_next_hit(const HitQuestion *question, int *item)
{
    const BoxCall *call = &question->call;
    for (CartBox other; *item < question->list.count; lua_pop(call->L, 1)) {
        if (!box_list_read(call, &question->list, (*item)++, 1, &other))
            continue;
        bool hit = call->has_balls ? ball_overlaps(&question->area,
                                                   &(Solid){.box = other.box, .round = other.round})
                                   : hitbox_overlaps(&question->area, &other.box);
        box_trace_shape(call, hit ? TRACE_OVERLAP : TRACE_SOLID, &other);
        if (hit)
            return true;
    }
    return false;
}

static int first_hit(lua_State *L, const char *name, bool round)
{
    HitQuestion question;
    int item = 0;
    read_question(&question, L, name, round);
    if (question.in_map)
        return hit_in_map(&question);
    if (!push_next_hit(&question, &item))
        lua_pushnil(L);
    return 1;
}

int call_boxhit(lua_State *L)
{
    return first_hit(L, "boxhit", false);
}

int call_ballhit(lua_State *L)
{
    return first_hit(L, "ballhit", true);
}

int call_boxhits(lua_State *L)
{
    HitQuestion question;
    read_question(&question, L, "boxhits", false);
    if (question.in_map) {
        box_push_tiles(&question.call, &question.area, &question.query, -1);
        return 1;
    }
    lua_newtable(L);
    for (int item = 0, count = 0; push_next_hit(&question, &item);)
        lua_rawseti(L, -2, ++count);
    return 1;
}

int call_boxcolor(lua_State *L)
{
    BoxCall call;
    box_call_start(&call, L, "boxcolor", 2);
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
    BoxCall call;
    box_call_start(&call, L, "sprhit", 2);
    PlacedSprite a = read_sprite(&call, 1, "first box");
    PlacedSprite b = read_sprite(&call, 2, "second box");
    const Machine *machine = machine_of(L);
    unsigned opaque = 0;
    for (int color = 0; color < 16; color++)
        opaque |= (unsigned)!(machine->ram[REG_DRAW_PALETTE + color] & TRANSPARENT) << color;
    lua_pushboolean(L, collide_sprites(machine_map_view(machine).sprites, opaque, &a, &b));
    return 1;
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
    BoxCall call;
    box_call_start(&call, L, "boxpairs", PAIRS_CALLBACK);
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
