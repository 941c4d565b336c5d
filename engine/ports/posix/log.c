#include <stdio.h>

#include "platform/platform.h"

/* It flushes, so that a pipe gets each line when it is printed. */
void platform_log(Stream stream, const char *text, size_t size)
{
    FILE *file = stream == STREAM_OUT ? stdout : stderr;
    fwrite(text, 1, size, file);
    fflush(file);
}
