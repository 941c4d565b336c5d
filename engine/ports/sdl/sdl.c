#include "ports/sdl/sdl.h"

#include <dlfcn.h>
#include <string.h>

#include "base/base.h"

Sdl sdl;

const char *sdl_load(void)
{
#define SDL_ROW(name) {"SDL_" #name, offsetof(Sdl, name)},
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {SDL_FUNCTIONS(SDL_ROW)};

    void *library = dlopen(KABE_SDL_NAME, RTLD_NOW);
    if (!library)
        library = dlopen(KABE_SDL_FOLDER "/" KABE_SDL_NAME, RTLD_NOW);
    if (!library)
        return dlerror();
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *function = dlsym(library, functions[i].name);
        if (!function)
            return dlerror();
        memcpy((char *)&sdl + functions[i].offset, &function, sizeof function);
    }
    return NULL;
}
