/* SDL's events as the studio's. */
#ifndef KABE_EVENTS_H
#define KABE_EVENTS_H

#include "ports/sdl/sdl.h"
#include "ui/screen.h"

/* Returns whether the studio should get `out`, whose x and y are still in the window's points. It
 * also opens and closes controllers as they come and go. */
bool events_translate(const SDL_Event *event, UiEvent *out);

#endif
