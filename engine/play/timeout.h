/* The limit on how long a cart's frame may take. The port's timer interrupts a slow frame; where
 * there is none, the console polls. One piece of work is timed at a time, on one thread. */
#ifndef KABE_TIMEOUT_H
#define KABE_TIMEOUT_H

#include "kabe.h"

/* Makes a console that can be timed on this port. Its host needs an overdue(). */
Kabe *timeout_create_console(const KabeHost *host);

/* Runs work on the console, for at most `limit` seconds, or with no limit for 0. Lua's collector
 * heeds no interrupt, so work that is stuck in it well past the limit is abandoned where the port
 * can do that. This then returns false, and the console has failed. */
bool timeout_run(Kabe *kabe, double limit, void (*work)(void *user), void *user);
/* kabe_step() in that way. */
KabeStatus timeout_step(Kabe *kabe, const KabeInput *input, double limit);

/* A KabeHost.overdue: NULL, or why the frame must stop. */
const char *timeout_overdue(void *user);
/* For a port without a command line: that reason no longer names --timeout. */
void timeout_omit_option(void);
/* For an overdue() with more to do: whether a tick has passed since this was last true. */
bool timeout_take_tick(void);
/* How long the work has run, to within a tick. */
double timeout_seconds(void);
/* Put these round what may block. Waiting for a pipe or a disk is not the cart's fault, and counts
 * as one tick at most. */
void timeout_pause(void);
void timeout_resume(void);

#endif
