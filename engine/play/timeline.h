/* A session that can go back in time: restart, replay and rewind. It needs no window. */
#ifndef KABE_TIMELINE_H
#define KABE_TIMELINE_H

#include "play/history.h"
#include "play/profile.h"
#include "play/session.h"

typedef struct {
    Session session;
    History history;
    Recording abandoned; /* the last run with any input, in case it is wanted after a restart */
    const uint8_t *rom;  /* the editors' unsaved work, to use in place of the cart's, or NULL */
    double frame_cost;   /* how long the last frame took, in seconds */
    int furthest;        /* the frame at which the rewinding began */
    unsigned revision;   /* goes up whenever the cart moves in time */
    Profile profile;     /* off unless its user switches it on */

    bool has_debugger;
    bool was_edited;    /* at a stop in this frame */
    bool is_retracing;  /* The replay under way is of the same code, so it says nothing. */
    int stopping_frame; /* the one frame of a replay that the debugger may stop, or 0 */
    Buffer statements;  /* from the prompt: each a frame's number, its code and a zero byte */
    size_t statements_done;
} Timeline;

/* Start from {0}, then session_open() and timeline_restart(). */
void timeline_restart(Timeline *timeline);
/* Reads the cart again, for timeline_catch_up() to give it the input so far. */
void timeline_replay(Timeline *timeline);
bool timeline_is_replaying(const Timeline *timeline);
/* Replays for about this long at most. */
void timeline_catch_up(Timeline *timeline, double seconds);

/* False if the cart has failed or quit, so that no frame ran. From a stop, it goes on with the same
 * frame and ignores the input. */
bool timeline_step(Timeline *timeline, const KabeInput *input);
/* Goes back, as far as the history allows. Returns whether it moved. */
bool timeline_rewind(Timeline *timeline, int frames);
/* A .p8 cart is at first compiled for speed, which leaves the prompt nothing to assign. This has it
 * compiled for the prompt from now on. The timeline may then be replaying, to where it was. */
void timeline_prepare_prompt(Timeline *timeline);
/* kabe_debug_eval() under the frame timeout, after all of that. False if it failed. */
bool timeline_evaluate(Timeline *timeline, const char *code, char **shown, KabeMessage *error);
bool timeline_evaluate_in(Timeline *timeline, int level, const char *code, char **shown,
                          KabeMessage *error);
/* Runs other work on the console, such as watches, for at most so many seconds. */
void timeline_run_aside(Timeline *timeline, double seconds, void (*work)(void *user), void *user);

/* Turns the console's debugger on, for good. Where the cart must be compiled again for it, or
 * breakpoint() has cut a frame short, the timeline is then replaying, to where it was. */
void timeline_attach_debugger(Timeline *timeline);
/* Goes back to a position in this frame or an earlier one, and stops there. */
void timeline_stop_at(Timeline *timeline, int frame, int64_t position);

/* Returns the exit status. */
int timeline_close(Timeline *timeline);

#endif
