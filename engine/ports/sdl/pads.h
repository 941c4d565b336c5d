/* Game controllers and joysticks, which are opened as they are plugged in. */
#ifndef KABE_PADS_H
#define KABE_PADS_H

#include "ports/sdl/sdl.h"
#include "studio/studio.h"

/* Does nothing if the event is not a pad's. */
void pads_pass_on(Studio *studio, const SDL_Event *event);

#endif
