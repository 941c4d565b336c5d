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

/* As in gettext, LANGUAGE counts only if the locale is not C. */
const char *platform_language(void)
{
    static const char *const names[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    const char *locale = NULL, *preferred = getenv("LANGUAGE");
    for (size_t i = 0; i < COUNT_OF(names) && !(locale && *locale); i++)
        locale = getenv(names[i]);
    if (!locale || !*locale || locale[0] == 'C' || strcmp(locale, "POSIX") == 0)
        return "";
    return preferred && *preferred ? preferred : locale;
}
