#include "course/sprite_search.h"

#include "base/base.h"
#include "base/layout.h"
#include "kabe_debug.h"

enum { LAST_PLACE = KABE_WIDTH - 8 };

typedef struct {
    uint8_t screen[KABE_WIDTH * KABE_HEIGHT];
    /* The sprite's opaque pixels, with their places on the screen as it is and flipped. */
    int count;
    uint8_t colours[64];
    int offsets[2][64];
} SpriteSearch;

static void prepare(SpriteSearch *search, Kabe *kabe, int sprite)
{
    const uint8_t *memory = kabe_debug_memory(kabe);
    for (int i = 0; i < KABE_WIDTH * KABE_HEIGHT; i++)
        search->screen[i] = memory[MEM_SCREEN + i / 2] >> i % 2 * 4 & 15;
    search->count = 0;
    for (int i = 0; i < 64; i++) {
        int x = i % 8, y = i / 8;
        int colour = kabe_debug_sprite_pixel(kabe, sprite % 16 * 8 + x, sprite / 16 * 8 + y);
        if (colour == 0)
            continue;
        search->colours[search->count] = (uint8_t)colour;
        search->offsets[0][search->count] = y * KABE_WIDTH + x;
        search->offsets[1][search->count++] = y * KABE_WIDTH + 7 - x;
    }
}

/* Stops counting once there are more than `allowed`. */
static int count_misses(const SpriteSearch *search, Sighting place, int allowed)
{
    const uint8_t *corner = search->screen + place.y * KABE_WIDTH + place.x;
    int misses = 0;
    for (int i = 0; i < search->count && misses <= allowed; i++)
        misses += corner[search->offsets[place.flipped][i]] != search->colours[i];
    return misses;
}

/* Unflipped first: a symmetrical sprite also matches flipped, perhaps a little to one side. */
static bool find_within(const SpriteSearch *search, int allowed, Sighting *found)
{
    for (int flipped = 0; flipped < 2 && search->count > 0; flipped++) {
        for (int y = 0; y <= LAST_PLACE; y++) {
            for (int x = 0; x <= LAST_PLACE; x++) {
                Sighting place = {x, y, flipped};
                if (count_misses(search, place, allowed) <= allowed) {
                    *found = place;
                    return true;
                }
            }
        }
    }
    return false;
}

bool sprite_find_best(Kabe *kabe, int sprite, Sighting *found)
{
    SpriteSearch search;
    prepare(&search, kabe, sprite);
    if (find_within(&search, 0, found))
        return true;
    bool any = false;
    for (int allowed = search.count / 5; allowed > 0 && find_within(&search, allowed, found);) {
        allowed = count_misses(&search, *found, allowed) - 1;
        any = true;
    }
    return any;
}
