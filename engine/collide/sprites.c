#include "collide/collide.h"

static bool is_opaque(const uint8_t *sheet, unsigned opaque, const PlacedSprite *sprite, Coord x,
                      Coord y)
{
    int pixel[2] = {(int)(x - sprite->place[AXIS_X]), (int)(y - sprite->place[AXIS_Y])};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (sprite->flip[axis])
            pixel[axis] = sprite->size[axis] - 1 - pixel[axis];
    int sheet_x = sprite->number % 16 * 8 + pixel[AXIS_X];
    int sheet_y = sprite->number / 16 * 8 + pixel[AXIS_Y];
    return sheet_x < 128 && sheet_y < 128 && opaque >> sheet_color(sheet, sheet_x, sheet_y) & 1;
}

bool collide_sprites(const uint8_t *sheet, unsigned opaque, const PlacedSprite *a,
                     const PlacedSprite *b)
{
    if (a->number < 0 || a->number > 255 || b->number < 0 || b->number > 255)
        return false;
    Coord low[2], high[2];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        low[axis] = coord_max(a->place[axis], b->place[axis]);
        high[axis] = coord_min(a->place[axis] + a->size[axis], b->place[axis] + b->size[axis]);
    }
    for (Coord y = low[AXIS_Y]; y < high[AXIS_Y]; y++)
        for (Coord x = low[AXIS_X]; x < high[AXIS_X]; x++)
            if (is_opaque(sheet, opaque, a, x, y) && is_opaque(sheet, opaque, b, x, y))
                return true;
    return false;
}
