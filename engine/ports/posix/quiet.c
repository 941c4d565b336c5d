#define _XOPEN_SOURCE 700

#include <fcntl.h>
#include <unistd.h>

#include "ports/system.h"

int system_begin_quiet(void)
{
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere < 0)
        return -1;
    int saved = dup(STDERR_FILENO);
    if (saved >= 0)
        dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    return saved;
}

void system_end_quiet(int saved)
{
    if (saved < 0)
        return;
    dup2(saved, STDERR_FILENO);
    close(saved);
}
