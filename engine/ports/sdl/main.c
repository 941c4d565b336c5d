#include "cli/cli.h"
#include "ports/sdl/desktop.h"
#include "ports/system.h"

int main(int argc, char **argv)
{
    argv = system_begin(&argc, argv);
    return system_end(cli_main(argc, argv, desktop_run));
}
