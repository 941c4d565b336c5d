#include <ctype.h>
#include <string.h>

#include "platform/platform.h"
#include "ports/sdl/sdl.h"

const char *platform_browse(const char *path)
{
    const char *why = sdl_load();
    if (why)
        return why;
    Buffer address = {0};
    buffer_puts(&address, path[0] == '/' ? "file://" : "file:///");
    for (const uint8_t *at = (const uint8_t *)path; *at; at++)
        buffer_printf(&address,
                      (*at < 128 && isalnum(*at)) || strchr("/:._-", *at) ? "%c" : "%%%02X", *at);
    why = sdl.OpenURL(buffer_text(&address)) == 0 ? NULL : sdl.GetError();
    buffer_free(&address);
    return why;
}
