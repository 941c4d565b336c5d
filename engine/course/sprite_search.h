/* Finds a sprite on the screen by its pixels, facing either way, however it was drawn. */
#ifndef KABE_SPRITE_SEARCH_H
#define KABE_SPRITE_SEARCH_H

#include "kabe.h"

typedef struct {
    int x, y;
    bool flipped;
} Sighting;

/* The place where most of it shows, if that is four fifths or more. */
bool sprite_find_best(Kabe *kabe, int sprite, Sighting *found);

#endif
