#include "cli/cli.h"
#include "ports/sdl/desktop.h"

int main(int argc, char **argv)
{
    return cli_main(argc, argv, desktop_run);
}
