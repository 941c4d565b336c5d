/* On Windows SDL is linked in, so that the program needs no DLL beside it. */
#include <string.h>

#include "base/base.h"
#include "ports/sdl/sdl.h"
#include "ports/system.h"

const char *system_find_sdl_function(const char *name, void **function)
{
#define LINKED_ROW(name) {"SDL_" #name, (void (*)(void))SDL_##name},
    static const struct {
        const char *name;
        void (*function)(void);
    } linked[] = {SDL_FUNCTIONS(LINKED_ROW)};

    for (size_t i = 0; i < COUNT_OF(linked); i++)
        if (strcmp(linked[i].name, name) == 0) {
            memcpy(function, &linked[i].function, sizeof *function);
            return NULL;
        }
    return "this program was built without a part of SDL";
}
