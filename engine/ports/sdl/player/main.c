#include "base/embedded.h"
#include "cli/stand_alone.h"
#include "ports/sdl/desktop.h"
#include "ports/system.h"

extern const EmbeddedFile licence_files[];
/* This keeps the bundled games out of a program that has its own. */
const EmbeddedFile bundled_carts[] = {{0}};

static const char *run_window(const StudioOptions *options, int *status)
{
    return desktop_run(studio_open_game, options, status);
}

int main(int argc, char **argv)
{
    argv = system_begin(&argc, argv);
    return system_end(stand_alone_main(argc, argv, run_window, licence_files[0].bytes));
}
