/* Shoves, shots and trigger tiles, in seeded random scenes. */
#include <stdlib.h>
#include <string.h>

#include "collide/shove.h"
#include "oracle.h"

enum { MOST_CRATES = 10 };

static Room room;

/* Box 0 is the pusher. */
typedef struct {
    Hitbox boxes[1 + MOST_CRATES];
    int count;
} Crowd;

static int find_overlap(const Crowd *crowd, const Hitbox *box, int except)
{
    for (int i = 0; i < crowd->count; i++)
        if (i != except && hitbox_overlaps(&crowd->boxes[i], box))
            return i;
    return -1;
}

static Crowd free_crowd(Dice *dice)
{
    Crowd crowd = {0};
    while (crowd.count < 2) {
        room_shuffle(&room, dice);
        crowd.count = 0;
        for (int i = 0; i < 30 && crowd.count <= MOST_CRATES; i++) {
            Hitbox box = room_box(&room, dice);
            if (!oracle_overlaps(&room, box) && find_overlap(&crowd, &box, -1) < 0)
                crowd.boxes[crowd.count++] = box;
        }
    }
    return crowd;
}

static Crowd shoved(const Crowd *crowd, Mover pusher, bool in_reverse)
{
    Movable movables[MOST_CRATES];
    int count = crowd->count - 1;
    for (int i = 0; i < count; i++)
        movables[i] = (Movable){.body.box = crowd->boxes[in_reverse ? count - i : 1 + i],
                                .drop = pusher.drop,
                                .walls = &room.settings};
    pusher.box = crowd->boxes[0];
    void *memory = malloc(collide_shove_memory(count, room.obstacles.solid_count));
    Crowd after = {.count = crowd->count};
    after.boxes[0] =
        collide_shove(&(ShoveJob){&pusher, movables, count, &room.obstacles, memory}).box;
    for (int i = 0; i < count; i++)
        after.boxes[in_reverse ? count - i : 1 + i] = movables[i].body.box;
    free(memory);
    return after;
}

/* Moves one box by a step of the grid, and then all that it overlaps. */
static bool push_by_hand(Crowd *crowd, int index, const Coord step[2])
{
    crowd->boxes[index] = hitbox_moved(&crowd->boxes[index], step);
    for (int other; (other = find_overlap(crowd, &crowd->boxes[index], index)) >= 0;)
        if (!push_by_hand(crowd, other, step))
            return false;
    return !oracle_overlaps(&room, crowd->boxes[index]);
}

static void a_straight_shove_is_the_same_as_many_small_ones(void **state)
{
    (void)state;
    Dice dice = {11};
    int chains = 0;
    for (int scene = 0; scene < 6000; scene++) {
        Crowd crowd = free_crowd(&dice), wanted = crowd;
        if (room.grid < COORD_PIXEL)
            continue;
        int axis = dice_between(&dice, 0, 1), steps = dice_between(&dice, 1, 50), moved = 0;
        Coord step[2] = {0, 0};
        step[axis] = dice_between(&dice, 0, 1) ? room.grid : -room.grid;
        if (room.settings.pixel_flags)
            step[axis] = step[axis] / room.grid * COORD_PIXEL;
        Crowd next = wanted;
        for (int i = 0; i < steps && push_by_hand(&next, 0, step); i++)
            wanted = next;
        Mover pusher = {.move = {step[0] * steps, step[1] * steps}, .drop = true};
        Crowd got = shoved(&crowd, pusher, scene % 2);
        for (int i = 0; i < crowd.count; i++) {
            if (memcmp(&got.boxes[i], &wanted.boxes[i], sizeof(Hitbox)) != 0)
                fail_msg("scene %d, box %d", scene, i);
            moved += got.boxes[i].low[axis] != crowd.boxes[i].low[axis];
        }
        chains += moved > 2;
    }
    assert_true(chains > 100);
}

static void no_shove_ends_in_anything_or_depends_on_the_order(void **state)
{
    (void)state;
    Dice dice = {12};
    for (int scene = 0; scene < 12000; scene++) {
        Crowd crowd = free_crowd(&dice);
        int reach = scene % 10 ? 30 : 3000;
        Mover pusher = {.move = {room_length(&room, &dice, -reach, reach),
                                 room_length(&room, &dice, -reach, reach)},
                        .bounce = scene % 7 ? 0 : COORD_PIXEL,
                        .step = scene % 3 ? 0 : room_length(&room, &dice, 0, 4)};
        Crowd got = shoved(&crowd, pusher, false), reversed = shoved(&crowd, pusher, true);
        for (int i = 0; i < crowd.count; i++) {
            assert_false(oracle_overlaps(&room, got.boxes[i]));
            assert_int_equal(find_overlap(&got, &got.boxes[i], i), -1);
            if (pusher.step == 0 && memcmp(&got.boxes[i], &reversed.boxes[i], sizeof(Hitbox)) != 0)
                fail_msg("scene %d, box %d", scene, i);
        }
    }
}

static Mover any_mover(Dice *dice)
{
    room_shuffle(&room, dice);
    Mover mover = {.box = room_box(&room, dice)};
    for (int axis = 0; axis < 2; axis++)
        mover.move[axis] = dice_between(dice, 0, 4) ? room_length(&room, dice, -60, 60) : 0;
    return mover;
}

static void count_contact(void *count, const Contact *contact)
{
    (void)contact;
    ++*(int *)count;
}

static void a_shot_stops_in_or_against_the_first_thing(void **state)
{
    (void)state;
    Dice dice = {13};
    for (int scene = 0; scene < 20000; scene++) {
        int contacts = 0;
        bool blocked[2];
        Mover shot = any_mover(&dice);
        shot.listener = count_contact;
        shot.user = &contacts;
        MoveResult result = collide_shoot(&room.obstacles, &shot);
        const Coord gone[2] = {result.box.low[0] - shot.box.low[0],
                               result.box.low[1] - shot.box.low[1]};
        if (oracle_overlaps(&room, shot.box)) {
            assert_true(contacts == 1 && gone[0] == 0 && gone[1] == 0);
            continue;
        }
        Hitbox slid = oracle_move(&room, shot.box, shot.move, false, blocked);
        assert_int_equal(contacts, blocked[0] || blocked[1]);
        assert_false(oracle_overlaps(&room, result.box));
        int axis = result.sides >> SIDE_UP != 0;
        assert_int_equal(result.box.low[axis], slid.low[axis]);
        assert_true(llabs(gone[0] * shot.move[1] - gone[1] * shot.move[0]) <= 60 * COORD_PIXEL);
    }
}

/* When, as a share of the move, the box starts to overlap the cell; 2 if it never does. */
static double time_of_entering(const Mover *mover, const Hitbox *cell)
{
    double from = 0, to = 1;
    for (int axis = 0; axis < 2; axis++) {
        double move = (double)mover->move[axis];
        double low = (double)(cell->low[axis] - mover->box.high[axis]);
        double high = (double)(cell->high[axis] - mover->box.low[axis]);
        if (move == 0 && (low >= 0 || high <= 0))
            return 2;
        if (move == 0)
            continue;
        double first = (move > 0 ? low : high) / move, last = (move > 0 ? high : low) / move;
        from = first > from ? first : from;
        to = last < to ? last : to;
    }
    return from < to ? from : 2;
}

typedef struct {
    const Mover *mover;
    bool seen[8][8];
    double latest;
} Entering;

static bool note_entered(void *user, const WallCell *cell)
{
    Entering *entering = user;
    const int *first = room.settings.first_cell;
    int column = cell->cell[0] - first[0], row = cell->cell[1] - first[1];
    Hitbox whole = walls_cell(&room.walls, column, row).part;
    double time = time_of_entering(entering->mover, &whole);
    if (!entering->seen[row][column]) {
        assert_true(time >= entering->latest && time < 1);
        entering->latest = time;
    }
    entering->seen[row][column] = true;
    return false;
}

static void every_cell_that_is_crossed_comes_in_order(void **state)
{
    (void)state;
    Dice dice = {14};
    uint8_t tiles[32];
    memset(tiles, 0xff, sizeof tiles);
    const WallQuery any = {.kind = FIND_TILES, .tiles = tiles};
    for (int scene = 0; scene < 20000; scene++) {
        Mover mover = any_mover(&dice);
        Entering entering = {.mover = &mover};
        walls_visit(&room.walls, &mover.box, &any, note_entered, &entering);
        walls_visit_entered(&room.walls, &mover.box, mover.move, &any, note_entered, &entering);
        for (int i = 0; i < ROOM_CELLS * ROOM_CELLS; i++) {
            WallCell cell = walls_cell(&room.walls, i % ROOM_CELLS, i / ROOM_CELLS);
            assert_int_equal(entering.seen[i / ROOM_CELLS][i % ROOM_CELLS],
                             cell.tile != 0 && time_of_entering(&mover, &cell.part) < 1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_shove_is_the_same_as_many_small_ones),
        cmocka_unit_test(no_shove_ends_in_anything_or_depends_on_the_order),
        cmocka_unit_test(a_shot_stops_in_or_against_the_first_thing),
        cmocka_unit_test(every_cell_that_is_crossed_comes_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
