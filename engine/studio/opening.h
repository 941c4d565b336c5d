/* The steps of opening a studio. studio_open() takes them in a file of its own, so that a
 * stand-alone game is linked without the tools. */
#ifndef KABE_OPENING_H
#define KABE_OPENING_H

#include "studio/studio.h"
#include "studio/window.h"

/* NULL when memory runs out. */
Studio *studio_create(const StudioOptions *options);
Window *studio_window(Studio *studio);
/* If `first` is NULL, this frees the studio and returns NULL. `change_language` may be NULL. */
Studio *studio_begin(Studio *studio, Screen *first, int (*close)(Screen *first),
                     void (*change_language)(void));

#endif
