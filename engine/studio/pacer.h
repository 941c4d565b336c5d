/* When to run each frame. Times are in seconds, from any start. */
#ifndef KABE_PACER_H
#define KABE_PACER_H

#include "base/base.h"

/* Start from {0}: the first frame is then due at once. */
typedef struct {
    double due; /* of the next frame */
} Pacer;

/* How many frames to run now: none if it is too early, several to catch up. A long stall is not
 * made up for. */
int pacer_frames(Pacer *pacer, double now, int rate);
/* Tells it how long showing a frame waited for a display of this refresh rate (0 if unknown). */
void pacer_shown(Pacer *pacer, double waited, int rate, int refresh_rate);

#endif
