/* Moving a paused timeline both ways, as a slider does. Rewinding alone forgets the input of the
 * frames that it undoes, so this keeps a copy until the game goes on. */
#ifndef KABE_SCRUB_H
#define KABE_SCRUB_H

#include "play/timeline.h"

/* Start from {0}. */
typedef struct {
    Recording ahead;
} Scrub;

/* Frames after the present one are then left to timeline_catch_up(). */
void scrub_to(Scrub *scrub, Timeline *timeline, int frame);
/* The last frame that scrub_to() can reach. */
int scrub_end(const Scrub *scrub, const Timeline *timeline);
/* Call it before a new frame is played, and after a load. */
void scrub_forget(Scrub *scrub);

#endif
