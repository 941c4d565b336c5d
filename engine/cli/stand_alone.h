/* The program that `kabe export` puts a game into. */
#ifndef KABE_STAND_ALONE_H
#define KABE_STAND_ALONE_H

#include "cli/cli.h"

/* As cli_main(). `licences` is the text that --licences prints. */
int stand_alone_main(int argc, char **argv, WindowRunner *run_window, const char *licences);

#endif
