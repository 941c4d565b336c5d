/* Running a cart at full speed, with no window and no sound device. */
#ifndef KABE_HEADLESS_H
#define KABE_HEADLESS_H

#include "play/run_options.h"

/* Returns the exit status. */
int headless_run(const RunOptions *options);

#endif
