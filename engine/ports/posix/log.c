#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/platform.h"

/* It flushes, so that a pipe gets each line when it is printed. */
void platform_log(Stream stream, const char *text, size_t size)
{
    FILE *file = stream == STREAM_OUT ? stdout : stderr;
    fwrite(text, 1, size, file);
    fflush(file);
}

bool platform_shows_colour(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && terminal && strcmp(terminal, "dumb") != 0 &&
           !getenv("NO_COLOR");
}
