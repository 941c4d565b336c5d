#define _XOPEN_SOURCE 700

#include <ctype.h>
#include <signal.h>
#include <string.h>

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

void system_address_of(Buffer *out, const char *path)
{
    buffer_puts(out, "file://");
    for (const uint8_t *at = (const uint8_t *)path; *at; at++)
        buffer_printf(out, (*at < 128 && isalnum(*at)) || strchr("/:._-", *at) ? "%c" : "%%%02X",
                      *at);
}
