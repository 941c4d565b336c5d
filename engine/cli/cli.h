/* The `kabe` program, on any port that has a command line. */
#ifndef KABE_CLI_H
#define KABE_CLI_H

#include "studio/studio.h"

/* Runs the studio in a window until it ends, and sets the exit status. Returns NULL, or why there
 * can be no window. */
typedef const char *WindowRunner(const StudioOptions *options, int *status);

/* The arguments are UTF-8. Returns the exit status. */
int cli_main(int argc, char **argv, WindowRunner *run_window);

#endif
