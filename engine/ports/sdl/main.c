#include "cli/cli.h"
#include "ports/sdl/desktop.h"
#include "ports/system.h"

static const char *run_window(const StudioOptions *options, int *status)
{
    return desktop_run(studio_open, options, status);
}

int main(int argc, char **argv)
{
    argv = system_begin(&argc, argv);
    return system_end(cli_main(argc, argv, run_window));
}
