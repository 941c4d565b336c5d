/* Runs a cart's code, and interrupts it when it takes long, so that its host's overdue() is called.
 * There is one timer for the process, and it serves one thread. A timeout of 0 is no limit. */
#ifndef KABE_TIMEOUT_H
#define KABE_TIMEOUT_H

#include "kabe.h"

/* Lua's collector heeds no interrupt. Work that is stuck like that, well past the timeout, is
 * abandoned: this then returns false, and the console is emptied and has failed. */
bool watchdog_run(Kabe *kabe, double timeout, void (*work)(void *user), void *user);
/* kabe_step() in that way. It makes no system call, but for the first. */
KabeStatus watchdog_step(Kabe *kabe, const KabeInput *input, double timeout);

/* For overdue(): NULL, or why the frame must stop. */
const char *watchdog_verdict(void);
/* How long the work has run, to within a twentieth of a second. */
double watchdog_seconds(void);
/* Put it round what may block: waiting for a pipe or a disk is not the cart's fault, and counts
 * as a twentieth of a second at most. */
void watchdog_excuse(bool waiting);

#endif
