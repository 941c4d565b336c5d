#include "platform/platform.h"
#include "ports/sdl/sdl.h"
#include "ports/system.h"

const char *platform_browse(const char *path)
{
    const char *why = sdl_load();
    if (why)
        return why;
    Buffer address = {0};
    system_address_of(&address, path);
    why = sdl.OpenURL(buffer_text(&address)) == 0 ? NULL : sdl.GetError();
    buffer_free(&address);
    return why;
}
