/* Queues each frame's samples on the sound device, if there is one. */
#ifndef KABE_SPEAKER_H
#define KABE_SPEAKER_H

#include "base/base.h"

typedef struct {
    uint32_t device; /* 0 for none */
    double queued;   /* samples waiting, smoothed over a second or so */
    bool has_subsystem;
    double retry_at; /* the earliest time to look for another device */
} Speaker;

void speaker_open(Speaker *speaker);
void speaker_play(Speaker *speaker, const int16_t *samples, size_t count);
void speaker_close(Speaker *speaker);

#endif
