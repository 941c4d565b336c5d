#define _XOPEN_SOURCE 700

#include "scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[32];

int scratch_enter(void **state)
{
    (void)state;
    snprintf(folder, sizeof folder, "/tmp/kabe-test-XXXXXX");
    return !mkdtemp(folder) || chdir(folder) || setenv("XDG_DATA_HOME", folder, 1);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int scratch_leave(void **state)
{
    (void)state;
    return chdir("/") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
