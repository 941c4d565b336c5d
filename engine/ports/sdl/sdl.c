#include "ports/sdl/sdl.h"

#include <string.h>

#include "base/base.h"
#include "ports/system.h"

Sdl sdl;

const char *sdl_load(void)
{
#define SDL_ROW(name) {"SDL_" #name, offsetof(Sdl, name)},
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {SDL_FUNCTIONS(SDL_ROW)};

    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *function;
        const char *why = system_find_sdl_function(functions[i].name, &function);
        if (why)
            return why;
        memcpy((char *)&sdl + functions[i].offset, &function, sizeof function);
    }
    return NULL;
}
