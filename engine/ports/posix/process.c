#define _XOPEN_SOURCE 700

#include <signal.h>

#include "ports/system.h"

char **system_begin(int *argc, char **argv)
{
    (void)argc;
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size is then an error like a full disk. */
    return argv;
}

int system_end(int status)
{
    return status;
}

void system_use_slashes(char *path)
{
    (void)path;
}
