#include "base/embedded.h"
#include "cli/stand_alone.h"
#include "ports/sdl/desktop.h"
#include "ports/system.h"

extern const EmbeddedFile licence_files[];

int main(int argc, char **argv)
{
    argv = system_begin(&argc, argv);
    return system_end(stand_alone_main(argc, argv, desktop_run, licence_files[0].bytes));
}
