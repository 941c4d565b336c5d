/* Paths in seeded random scenes, against a search of every pixel. */
#include <stdlib.h>
#include <string.h>

#include "collide/path.h"
#include "oracle.h"

enum { MARGIN = 24, SPAN = 72 + 2 * MARGIN, MOST_TURNS = 200 };

static Room room;

typedef struct {
    Coord points[MOST_TURNS][2];
    int count;
} Path;

static void add_point(void *user, const Coord place[2])
{
    Path *path = user;
    assert_true(path->count < MOST_TURNS);
    memcpy(path->points[path->count++], place, sizeof path->points[0]);
}

static PathMap *new_map(const Walker *walker)
{
    void *memory = malloc(path_lines_memory(walker));
    PathLines lines = path_lines_find(walker, memory);
    PathMap *map = path_map_make(walker, &lines, malloc(path_map_memory(walker, &lines)));
    free(memory);
    return map;
}

static Path find(PathMap *map, const Walker *walker, const Hitbox *from, const Hitbox *to)
{
    Path path = {0};
    Coord start[2] = {from->low[0], from->low[1]};
    PathKind kind = path_begin(walker, start, to->low);
    if (kind == PATH_STRAIGHT ||
        (kind == PATH_NEEDS_MAP && path_find(map, walker, start, to->low, add_point, &path)))
        add_point(&path, to->low);
    return path;
}

static Hitbox placed(const Walker *walker, Coord x, Coord y)
{
    return (Hitbox){{x, y}, {x + walker->size[0], y + walker->size[1]}};
}

/* Marks each pixel that the box can get to by steps of one. */
static void walk_everywhere(const Walker *walker, const Hitbox *from, bool reached[SPAN][SPAN])
{
    static int queue[SPAN * SPAN][2];
    int count = 1;
    memset(reached, 0, SPAN * sizeof *reached);
    for (int axis = 0; axis < 2; axis++)
        queue[0][axis] = (int)(from->low[axis] / COORD_PIXEL) + MARGIN;
    reached[queue[0][1]][queue[0][0]] = true;
    for (int i = 0; i < count; i++) {
        Hitbox box = placed(walker, (Coord)(queue[i][0] - MARGIN) * COORD_PIXEL,
                            (Coord)(queue[i][1] - MARGIN) * COORD_PIXEL);
        for (Side side = 0; side < SIDE_COUNT; side++) {
            int next[2] = {queue[i][0], queue[i][1]}, axis = side_axis(side);
            next[axis] += side_sign(side);
            if (next[axis] < 0 || next[axis] >= SPAN || reached[next[1]][next[0]] ||
                oracle_against(&room, box, side, walker->drop))
                continue;
            reached[next[1]][next[0]] = true;
            memcpy(queue[count++], next, sizeof next);
        }
    }
}

static void check_walk(const Walker *walker, Hitbox box, const Path *path)
{
    for (int i = 0; i < path->count; i++) {
        const Coord move[2] = {path->points[i][0] - box.low[0], path->points[i][1] - box.low[1]};
        bool blocked[2];
        box = oracle_move(&room, box, move, walker->drop, blocked);
        assert_false(blocked[0] || blocked[1]);
    }
}

static void a_path_can_be_walked_and_is_found_whenever_there_is_one(void **state)
{
    (void)state;
    static bool reached[SPAN][SPAN];
    Dice dice = {31};
    int bends = 0, refusals = 0;
    for (int scene = 0; scene < 2000; scene++) {
        room_shuffle(&room, &dice);
        Hitbox from = room_box(&room, &dice);
        Walker walker = {
            &room.obstacles, {hitbox_size(&from, 0), hitbox_size(&from, 1)}, scene % 4 == 0};
        if (oracle_overlaps(&room, from))
            continue;
        bool is_whole = room.grid >= COORD_PIXEL;
        if (is_whole)
            walk_everywhere(&walker, &from, reached);
        PathMap *map = new_map(&walker);
        for (int i = 0; i < 30; i++) {
            Hitbox to = room_box(&room, &dice);
            to = placed(&walker, to.low[0], to.low[1]);
            Path path = find(map, &walker, &from, &to);
            check_walk(&walker, from, &path);
            if (is_whole &&
                (path.count > 0) !=
                    reached[to.low[1] / COORD_PIXEL + MARGIN][to.low[0] / COORD_PIXEL + MARGIN])
                fail_msg("scene %d, goal %d: %d points", scene, i, path.count);
            bends += path.count > 1;
            refusals += path.count == 0 && !oracle_overlaps(&room, to);
        }
        free(map);
    }
    assert_in_range(bends, 1000, INT32_MAX);
    assert_in_range(refusals, 30, INT32_MAX);
}

static void what_a_map_remembers_changes_no_path(void **state)
{
    (void)state;
    Dice dice = {32};
    for (int scene = 0; scene < 300; scene++) {
        room_shuffle(&room, &dice);
        Hitbox to = room_box(&room, &dice);
        Walker walker = {&room.obstacles, {hitbox_size(&to, 0), hitbox_size(&to, 1)}, false};
        PathMap *used = new_map(&walker);
        for (int i = 0; i < 10; i++) {
            Hitbox from = room_box(&room, &dice);
            PathMap *fresh = new_map(&walker);
            Path one = find(used, &walker, &from, &to), other = find(fresh, &walker, &from, &to);
            assert_int_equal(one.count, other.count);
            assert_memory_equal(one.points, other.points, sizeof one.points);
            free(fresh);
        }
        assert_true(path_map_serves(used, &walker));
        room.cells[dice_between(&dice, 0, 63)] ^= 2;
        assert_false(path_map_serves(used, &walker));
        free(used);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_can_be_walked_and_is_found_whenever_there_is_one),
        cmocka_unit_test(what_a_map_remembers_changes_no_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
