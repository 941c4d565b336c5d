#include <dlfcn.h>
#include <stddef.h>

#include "ports/system.h"

const char *system_find_sdl_function(const char *name, void **function)
{
    static void *library;
    if (!library)
        library = dlopen(KABE_SDL_NAME, RTLD_NOW);
    if (!library)
        library = dlopen(KABE_SDL_FOLDER "/" KABE_SDL_NAME, RTLD_NOW);
    *function = library ? dlsym(library, name) : NULL;
    return *function ? NULL : dlerror();
}
