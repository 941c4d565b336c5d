#include "platform/platform.h"
#include "ports/sdl/sdl.h"

void platform_copy(const char *text)
{
    sdl.SetClipboardText(text);
}

void platform_paste(Buffer *out)
{
    char *text = sdl.GetClipboardText ? sdl.GetClipboardText() : NULL;
    buffer_puts(out, text ? text : "");
    if (text)
        sdl.free(text);
}
