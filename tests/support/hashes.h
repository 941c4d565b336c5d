/* The rows of tests/sameness/hashes.txt, which every port must show and play. */
#ifndef KABE_HASHES_H
#define KABE_HASHES_H

#include "base/base.h"

typedef struct {
    char cart[512], input[512]; /* whole paths */
    int frames;
    unsigned long picture, sound;
} HashRow;

void hashes_add_picture(HashRow *row, const uint32_t *pixels);
void hashes_add_sound(HashRow *row, const int16_t *samples, size_t count);
/* Has each row played, prints those that come out otherwise, and then fails the test. */
void hashes_check(void (*play_row)(HashRow *row));

#endif
