#include "collide/level_walls.h"

#include <string.h>

static bool have_same_cells(const WallSettings *a, const WallSettings *b)
{
    return memcmp(a->first_cell, b->first_cell, sizeof a->first_cell) == 0 &&
           memcmp(a->cell_count, b->cell_count, sizeof a->cell_count) == 0;
}

void level_walls_note(LevelWalls *levels, const WallSettings *settings)
{
    int replaced = 0;
    while (replaced < levels->count && !have_same_cells(&levels->settings[replaced], settings))
        replaced++;
    if (replaced == LEVEL_WALLS_KEPT)
        replaced--;
    else if (replaced == levels->count)
        levels->count++;
    memmove(levels->settings + 1, levels->settings, (size_t)replaced * sizeof *settings);
    levels->settings[0] = *settings;
}

static bool holds(const WallSettings *settings, const int cell[2])
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int along = cell[axis] - settings->first_cell[axis], count = settings->cell_count[axis];
        if (along < 0 || (count >= 0 && along >= count))
            return false;
    }
    return true;
}

/* Fenced levels are taken to lie side by side, all of one size. Others need no edges. */
static WallSettings guess_level(WallSettings like, const int cell[2])
{
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int size = like.cell_count[axis], along = cell[axis] - like.first_cell[axis];
        bool is_fenced = like.solid_outside && size > 0;
        int first = is_fenced ? cell[axis] - (along % size + size) % size : 0;
        like.first_cell[axis] = first < 0 ? 0 : first;
        like.cell_count[axis] = is_fenced ? size + (first < 0 ? first : 0) : -1;
    }
    return like;
}

WallSettings level_walls_at(const LevelWalls *levels, int x, int y)
{
    const int cell[] = {x, y};
    int level = 0;
    while (level < levels->count && !holds(&levels->settings[level], cell))
        level++;
    WallSettings found = level < levels->count ? levels->settings[level]
                         : levels->count       ? guess_level(levels->settings[0], cell)
                                               : walls_default_settings;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        found.origin[axis] = (Coord)found.first_cell[axis] * COORD_CELL;
    return found;
}
