/* Balls in seeded random scenes, against distances in floating point. */
#include <math.h>

#include "collide/ball.h"
#include "oracle.h"

static Room room;

/* Some of the room's solids become balls. They are the last of its blocks. */
static void round_some_solids(Dice *dice)
{
    int count = room.obstacles.solid_count;
    for (int i = 0; i < count; i++) {
        Hitbox *box = &room.solids[i].box;
        Block *block = &room.blocks[room.block_count - count + i];
        room.solids[i].round = dice_between(dice, 0, 1);
        if (!room.solids[i].round)
            continue;
        Coord size = (hitbox_size(box, 0) + 1) / 2 * 2;
        block->right = box->high[0] = box->low[0] + size;
        block->bottom = box->high[1] = box->low[1] + size;
    }
}

/* In units, from the ball's rim after a share of a move to the nearest of the first `count` blocks.
 */
static double gap_after(const Hitbox *ball, const Coord move[2], double share, int count)
{
    double radius = (double)hitbox_size(ball, 0) / 2, least = INFINITY;
    double x = (double)ball->low[0] + radius + (double)move[0] * share;
    double y = (double)ball->low[1] + radius + (double)move[1] * share;
    for (int i = 0; i < count; i++) {
        const Block *block = &room.blocks[i];
        int solid = i - (room.block_count - room.obstacles.solid_count);
        double inset =
            solid >= 0 && room.solids[solid].round ? (double)(block->right - block->left) / 2 : 0;
        double across = fmax(0, fmax((double)block->left - x, x - (double)block->right) + inset);
        double down = fmax(0, fmax((double)block->top - y, y - (double)block->bottom) + inset);
        if (!block->oneway)
            least = fmin(least, sqrt(across * across + down * down) - inset - radius);
    }
    return least;
}

static double gap_of(const Hitbox *ball)
{
    return gap_after(ball, (const Coord[2]){0, 0}, 0, room.block_count);
}

static Mover any_ball(Dice *dice)
{
    room_shuffle(&room, dice);
    round_some_solids(dice);
    Mover mover = {.box = room_box(&room, dice)};
    Coord size = 2 * (room.grid + room_length(&room, dice, 0, 5));
    int reach = dice_between(dice, 0, 9) ? 30 : 400;
    for (int axis = 0; axis < 2; axis++) {
        mover.box.high[axis] = mover.box.low[axis] + size;
        mover.move[axis] = dice_between(dice, 0, 5) ? room_length(&room, dice, -reach, reach) : 0;
    }
    return mover;
}

static void a_ball_overlaps_what_is_nearer_than_its_radius(void **state)
{
    (void)state;
    Dice dice = {21};
    for (int scene = 0; scene < 20000; scene++) {
        Hitbox ball = any_ball(&dice).box;
        WallCell cell;
        bool hit = ball_find_wall(&room.walls, &ball, &(WallQuery){.kind = FIND_SOLID}, &cell) ||
                   walls_find_outside(&room.walls, &ball,
                                      &(WallQuery){.kind = FIND_SOLID_OR_ONEWAY}, &cell);
        for (int i = 0; i < room.obstacles.solid_count; i++)
            hit |= !room.solids[i].oneway && ball_overlaps(&ball, &room.solids[i]);
        assert_int_equal(hit, gap_of(&ball) < 0);
    }
}

static void check_leg(void *scene, const Hitbox *from, const Coord move[2])
{
    for (int i = 0; i <= 8; i++)
        if (gap_after(from, move, i / 8.0, room.block_count) < -16)
            fail_msg("scene %d: the ball went through something", *(int *)scene);
}

static void a_ball_passes_through_nothing_and_gains_no_speed(void **state)
{
    (void)state;
    Dice dice = {22};
    int turned = 0;
    for (int scene = 0; scene < 12000; scene++) {
        Mover mover = any_ball(&dice);
        if (gap_of(&mover.box) < 0)
            continue;
        mover.bounce = scene % 3 * COORD_PIXEL / 2;
        mover.leg_listener = check_leg;
        mover.user = &scene;
        BallResult result = collide_ball(&room.obstacles, &mover);
        double before = hypot((double)mover.move[0], (double)mover.move[1]);
        double after = hypot((double)result.speed[0], (double)result.speed[1]);
        assert_true(gap_of(&result.move.box) >= 0);
        assert_true(after <= before + 64);
        if (mover.bounce == COORD_PIXEL)
            assert_true(after >= before * 0.999);
        turned += result.turned;
    }
    assert_true(turned > 1000);
}

/* Only a slope's smoothing may hold a ball off, and that lies within a pixel of what is drawn. */
static void a_ball_is_stopped_only_by_what_it_touches(void **state)
{
    (void)state;
    Dice dice = {23};
    for (int scene = 0; scene < 8000; scene++) {
        Mover mover = any_ball(&dice);
        mover.drop = true;
        double least = INFINITY;
        for (int i = 0; i <= 64; i++)
            least = fmin(least, gap_after(&mover.box, mover.move, i / 64.0, room.block_count));
        double doubt = hypot((double)mover.move[0], (double)mover.move[1]) / 64;
        if (least < doubt + (room.settings.pixel_flags ? COORD_PIXEL : 0))
            continue;
        Hitbox end = collide_ball(&room.obstacles, &mover).move.box;
        for (int axis = 0; axis < 2; axis++)
            assert_int_equal(end.low[axis], mover.box.low[axis] + mover.move[axis]);
    }
}

static void a_ball_is_pushed_out_or_left_where_it_is(void **state)
{
    (void)state;
    Dice dice = {24};
    int freed = 0;
    for (int scene = 0; scene < 8000; scene++) {
        Mover mover = {.box = any_ball(&dice).box};
        Hitbox end = collide_ball(&room.obstacles, &mover).move.box;
        bool moved = end.low[0] != mover.box.low[0] || end.low[1] != mover.box.low[1];
        assert_true(!moved || (gap_of(&mover.box) < 0 && gap_of(&end) >= 0));
        freed += moved;
    }
    assert_true(freed > 1000);
}

/* A slope across the whole room, rising `rise` in every `run`, whose normal it sets. */
static void draw_slope(int run, int rise, int flips, double normal[2])
{
    room = (Room){.settings = {.pixel_flags = 1, .cell_count = {8, 8}}};
    for (int i = 0; i < 64 * 64; i++) {
        int x = i % 64, y = i / 64, tile = 1 + y / 8 * 8 + x / 8;
        int across = (flips & 1 ? 63 - x : x) - 32, down = (flips & 2 ? 63 - y : y) - 32;
        room.cells[tile - 1] = (uint8_t)tile;
        room.flags[tile] = 1;
        if (across * rise + down * run >= 0)
            room.sprites[(tile / 16 * 8 + y % 8) * 64 + tile % 16 * 4 + x % 8 / 2] |= 1
                                                                                      << x % 2 * 4;
    }
    walls_init(&room.walls, &(MapView){room.cells, room.cells, 64, 8, 8, room.sprites, room.flags},
               &room.settings);
    room.obstacles = (Obstacles){.walls = &room.walls};
    normal[0] = (flips & 1 ? rise : -rise) / hypot(run, rise);
    normal[1] = (flips & 2 ? run : -run) / hypot(run, rise);
}

static void a_ball_bounces_and_slides_by_a_slopes_true_normal(void **state)
{
    (void)state;
    static const int slopes[][2] = {{1, 1}, {2, 1}, {3, 1}, {4, 1}, {8, 1}, {1, 2}, {1, 4}};
    Dice dice = {25};
    for (int scene = 0; scene < 4000; scene++) {
        static double normal[2];
        if (scene % 100 == 0)
            draw_slope(slopes[scene / 100 % 7][0], slopes[scene / 100 % 7][1], scene / 700 % 4,
                       normal);
        Coord radius = dice_between(&dice, COORD_PIXEL / 4, 5 * COORD_PIXEL);
        double along = dice_between(&dice, -1000, 1000) / 100.0, inward = 0;
        Mover mover = {.bounce = scene % 2 * COORD_PIXEL};
        for (int axis = 0; axis < 2; axis++) {
            double aside = (axis ? -1 : 1) * normal[!axis];
            Coord centre = (Coord)((32 + normal[axis] * 8) * COORD_PIXEL);
            mover.box.low[axis] = centre - radius;
            mover.box.high[axis] = centre + radius;
            mover.move[axis] = (Coord)((aside * along - normal[axis] * 12) * COORD_PIXEL);
            inward += (double)mover.move[axis] * normal[axis];
        }
        BallResult result = collide_ball(&room.obstacles, &mover);
        for (int axis = 0; axis < 2; axis++) {
            double wanted = (double)mover.move[axis] - (1 + scene % 2) * inward * normal[axis];
            if (fabs((double)result.speed[axis] - wanted) > 16)
                fail_msg("scene %d: got %f, wanted %f", scene, (double)result.speed[axis], wanted);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_overlaps_what_is_nearer_than_its_radius),
        cmocka_unit_test(a_ball_passes_through_nothing_and_gains_no_speed),
        cmocka_unit_test(a_ball_is_stopped_only_by_what_it_touches),
        cmocka_unit_test(a_ball_is_pushed_out_or_left_where_it_is),
        cmocka_unit_test(a_ball_bounces_and_slides_by_a_slopes_true_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
