/* The overlay's profile: a graph of the last frames' times, and the dearest functions and lines. */
#ifndef KABE_PROFILE_VIEW_H
#define KABE_PROFILE_VIEW_H

#include "play/profile.h"
#include "ui/canvas.h"

enum { PROFILE_STRIP_HEIGHT = 64 };

/* An area of that height gets the graph beside the lists; a taller one gets it above them. */
void profile_view_draw(const Profile *profile, Canvas *canvas, Rect area);

#endif
