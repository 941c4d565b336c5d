/* The engine against the oracle, in seeded random scenes. */
#include <stdlib.h>

#include "collide/box_tree.h"
#include "oracle.h"

static Room room;

static void assert_same_box(Hitbox got, Hitbox wanted, int scene)
{
    for (int axis = 0; axis < 2; axis++)
        if (got.low[axis] != wanted.low[axis] || got.high[axis] != wanted.high[axis])
            fail_msg("scene %d, axis %d: got %f, wanted %f", scene, axis, got.low[axis] / 65536.0,
                     wanted.low[axis] / 65536.0);
}

/* A box that starts free, in a new room. */
static Mover free_mover(Dice *dice)
{
    Mover mover = {0};
    do {
        room_shuffle(&room, dice);
        mover.box = room_box(&room, dice);
    } while (oracle_overlaps(&room, mover.box));
    int reach = dice_between(dice, 0, 9) == 0 ? 1000 : dice_between(dice, 4, 40);
    for (int axis = 0; axis < 2; axis++)
        mover.move[axis] = dice_between(dice, 0, 5) ? room_length(&room, dice, -reach, reach) : 0;
    if (dice_between(dice, 0, 3) == 0) /* diagonals meet corners exactly */
        mover.move[1] = dice_between(dice, 0, 1) ? mover.move[0] : -mover.move[0];
    mover.drop = dice_between(dice, 0, 7) == 0;
    return mover;
}

static void note_side(void *sides, const Contact *contact)
{
    *(unsigned *)sides |= 1U << contact->side;
}

/* Ending where the oracle does means: never in a solid, never through one, flush against what
 * stopped it, and stopped by nothing else. */
static void a_move_ends_where_the_oracle_says(void **state)
{
    (void)state;
    Dice dice = {1};
    int blocked_scenes = 0;
    for (int scene = 0; scene < 120000; scene++) {
        unsigned contacts = 0, wanted_contacts = 0;
        bool blocked[2];
        Mover mover = free_mover(&dice);
        mover.listener = note_side;
        mover.user = &contacts;
        MoveResult result = collide_move(&room.obstacles, &mover);
        assert_same_box(result.box, oracle_move(&room, mover.box, mover.move, mover.drop, blocked),
                        scene);
        assert_false(oracle_overlaps(&room, result.box));
        for (int axis = 0; axis < 2; axis++) {
            assert_int_equal(result.stopped[axis], blocked[axis]);
            wanted_contacts |= (unsigned)blocked[axis] << (axis * 2 + (mover.move[axis] > 0));
        }
        assert_int_equal(contacts, wanted_contacts);
        for (Side side = 0; side < SIDE_COUNT; side++)
            assert_int_equal(result.sides >> side & 1,
                             oracle_against(&room, result.box, side, mover.drop));
        blocked_scenes += blocked[0] || blocked[1];
    }
    assert_in_range(blocked_scenes, 25000, 90000);
}

static void bouncing_nudging_and_stepping_never_end_in_a_solid(void **state)
{
    (void)state;
    Dice dice = {2};
    for (int scene = 0; scene < 30000; scene++) {
        Mover mover = free_mover(&dice);
        mover.bounce = dice_between(&dice, 0, 1) * dice_between(&dice, 1, 5) * COORD_PIXEL / 4;
        mover.nudge = dice_between(&dice, 0, 1) * room_length(&room, &dice, 0, 6);
        mover.step = dice_between(&dice, 0, 1) * room_length(&room, &dice, 0, 6);
        Hitbox end = collide_move(&room.obstacles, &mover).box;
        assert_false(oracle_overlaps(&room, end));
        assert_int_equal(end.high[0] - end.low[0], mover.box.high[0] - mover.box.low[0]);
    }
}

static Hitbox shifted(Hitbox box, int64_t x, int64_t y)
{
    return (Hitbox){{box.low[0] + x, box.low[1] + y}, {box.high[0] + x, box.high[1] + y}};
}

/* A shorter way is allowed only if it is diagonal, since that may cut another solid's corner. */
static void pushing_out_ends_free_by_the_shortest_way(void **state)
{
    (void)state;
    Dice dice = {3};
    for (int scene = 0; scene < 3000;) {
        room_shuffle(&room, &dice);
        Hitbox start = room_box(&room, &dice), end = start;
        if (room.grid < COORD_PIXEL || !oracle_overlaps(&room, start))
            continue;
        scene++;
        bool is_out = collide_push_out(&room.obstacles, &end, true);
        int64_t x = end.low[0] - start.low[0], y = end.low[1] - start.low[1];
        assert_int_equal(is_out, !oracle_overlaps(&room, end));
        assert_true(is_out || (x == 0 && y == 0));
        for (int axis = 0; axis < 2; axis++) {
            int64_t size = start.high[axis] - start.low[axis];
            assert_true(llabs(axis ? y : x) <= size);
            for (int64_t way = -size; way <= size; way += COORD_PIXEL)
                if (!is_out || way * way < x * x + y * y)
                    assert_true(oracle_overlaps(&room, shifted(start, way * !axis, way * axis)));
        }
    }
}

/* Whichever way leads only through what it is already in. */
static void a_stuck_box_can_walk_out(void **state)
{
    (void)state;
    Dice dice = {4};
    for (int scene = 0; scene < 3000;) {
        room_shuffle(&room, &dice);
        Mover mover = {.box = room_box(&room, &dice), .drop = true};
        Side side = (Side)dice_between(&dice, 0, SIDE_COUNT - 1);
        int64_t way[2] = {0, 0};
        way[side_axis(side)] = side_sign(side) * 30 * COORD_PIXEL;
        bool blocked[2];
        Hitbox end = oracle_move(&room, mover.box, way, true, blocked);
        if (blocked[0] || blocked[1] || oracle_overlaps(&room, end) ||
            collide_push_out(&room.obstacles, &mover.box, true))
            continue;
        scene++;
        mover.move[side_axis(side)] = side_sign(side) * COORD_PIXEL;
        for (int frame = 0; frame < 30 && oracle_overlaps(&room, mover.box); frame++)
            mover.box = collide_move(&room.obstacles, &mover).box;
        assert_false(oracle_overlaps(&room, mover.box));
    }
}

/* Off the grid, so that it grazes nothing, a ray stops where a speck does. */
static void a_ray_stops_at_the_first_thing_on_it(void **state)
{
    (void)state;
    Dice dice = {5};
    for (int scene = 0; scene < 20000; scene++) {
        Mover mover = free_mover(&dice);
        const Coord from[2] = {mover.box.low[0] + 4001, mover.box.low[1] + 9001};
        const Coord to[2] = {from[0] + mover.move[0], from[1] + mover.move[1]};
        Hitbox speck = {{from[0], from[1]}, {from[0] + 1, from[1] + 1}};
        if (room.grid == 1)
            continue;
        bool blocked[2];
        Hitbox end = oracle_move(&room, speck, mover.move, false, blocked);
        RayHit hit;
        assert_int_equal(collide_ray(&room.obstacles, from, to, &hit), blocked[0] || blocked[1]);
        if (blocked[0] || blocked[1]) {
            int axis = hit.normal[1] != 0;
            assert_true(blocked[axis]);
            assert_int_equal(hit.normal[axis], mover.move[axis] > 0 ? -1 : 1);
            assert_int_equal(hit.point[axis],
                             mover.move[axis] > 0 ? end.high[axis] : end.low[axis]);
        }
    }
}

static void the_tree_agrees_with_testing_every_pair(void **state)
{
    (void)state;
    enum { MOST = 150 };
    static Hitbox boxes[MOST];
    static BoxTreeItem items[MOST];
    static BoxTreeNode nodes[2 * MOST];
    Dice dice = {6};
    for (int scene = 0; scene < 1000; scene++) {
        int count = dice_between(&dice, 0, MOST), found[MOST];
        int spread[2] = {dice_between(&dice, 0, 200), dice_between(&dice, 0, 200)};
        for (int i = 0; i < count; i++) {
            for (int axis = 0; axis < 2; axis++) {
                boxes[i].low[axis] = dice_between(&dice, -spread[axis], spread[axis]);
                boxes[i].high[axis] = boxes[i].low[axis] + dice_between(&dice, 1, i % 9 ? 12 : 300);
            }
            items[i] = (BoxTreeItem){boxes[i], i};
        }
        BoxTree tree = box_tree_build(items, count, nodes);
        for (int i = 0; i < count; i++) {
            const Hitbox *a = &boxes[i];
            int found_count = box_tree_find(&tree, a, i + 1, found), seen = 0;
            for (const Hitbox *b = a + 1; b < boxes + count; b++)
                if (a->low[0] < b->high[0] && b->low[0] < a->high[0] && a->low[1] < b->high[1] &&
                    b->low[1] < a->high[1])
                    assert_true(seen < found_count && found[seen++] == b - boxes);
            assert_int_equal(seen, found_count);
        }
    }
}

static void wide_arithmetic_is_exact(void **state)
{
    (void)state;
    __extension__ typedef __int128 Big;
    Dice dice = {7};
    for (int i = 0; i < 100000; i++) {
        Coord n[4];
        for (int j = 0; j < 4; j++) {
            uint64_t bits = dice_bits(&dice);
            n[j] = 1 + (Coord)((bits << 32 | dice_bits(&dice)) >> dice_between(&dice, 6, 63));
        }
        Big left = (Big)n[0] * n[1], right = (Big)n[2] * n[3];
        assert_int_equal(coord_compare_products(n[0], n[1], n[2], n[3]),
                         (left > right) - (left < right));
        bool exact;
        Coord scaled = coord_scale(-n[0], n[1], n[2], &exact);
        if (left / n[2] <= 4 * COORD_LIMIT)
            assert_true(scaled == -left / n[2] && exact == (left % n[2] == 0));
        else
            assert_true(scaled == -4 * COORD_LIMIT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_ends_where_the_oracle_says),
        cmocka_unit_test(bouncing_nudging_and_stepping_never_end_in_a_solid),
        cmocka_unit_test(pushing_out_ends_free_by_the_shortest_way),
        cmocka_unit_test(a_stuck_box_can_walk_out),
        cmocka_unit_test(a_ray_stops_at_the_first_thing_on_it),
        cmocka_unit_test(the_tree_agrees_with_testing_every_pair),
        cmocka_unit_test(wide_arithmetic_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
