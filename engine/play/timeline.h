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
} Live;

/* Start from {0}, then session_open() and live_restart(). */
void live_restart(Live *live);
/* Reads the cart again, for live_catch_up() to give it the input so far. */
void live_replay(Live *live);
bool live_is_replaying(const Live *live);
/* Replays for about this long at most. */
void live_catch_up(Live *live, double seconds);

/* False if the cart has failed or quit, so that no frame ran. */
bool live_step(Live *live, const KabeInput *input);
/* Goes back, as far as the history allows. Returns whether it moved. */
bool live_rewind(Live *live, int frames);
/* Evaluates Lua in the cart, under the frame timeout, and appends the values to `shown`. */
bool live_evaluate(Live *live, const char *code, Buffer *shown, KabeMessage *error);
/* Returns the exit status. */
int live_close(Live *live);

#endif
