/* A session that can go back in time: restart, replay and rewind. It needs no window. */
#ifndef KABE_TIMELINE_H
#define KABE_TIMELINE_H

#include "play/history.h"
#include "play/session.h"

typedef struct {
    Session session;
    History history;
    Recording abandoned; /* the last run with any input, in case it is wanted after a restart */
    const uint8_t *rom;  /* the editors' unsaved work, to use in place of the cart's, or NULL */
    double frame_cost;   /* how long the last frame took, in seconds */
    int furthest;        /* the frame at which the rewinding began */
} Timeline;

/* Start from {0}, then session_open() and timeline_restart(). */
void timeline_restart(Timeline *timeline);
/* Reads the cart again, for timeline_catch_up() to give it the input so far. */
void timeline_replay(Timeline *timeline);
bool timeline_is_replaying(const Timeline *timeline);
/* Replays for about this long at most. */
void timeline_catch_up(Timeline *timeline, double seconds);

/* False if the cart has failed or quit, so that no frame ran. */
bool timeline_step(Timeline *timeline, const KabeInput *input);
/* Goes back, as far as the history allows. Returns whether it moved. */
bool timeline_rewind(Timeline *timeline, int frames);
/* kabe_debug_eval() under the frame timeout. False if it failed. */
bool timeline_evaluate(Timeline *timeline, const char *code, char **shown, KabeMessage *error);
/* Returns the exit status. */
int timeline_close(Timeline *timeline);

#endif
