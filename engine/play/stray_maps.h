/* Files from the Tiled map editor that lie beside a cart and that Kabe does not read. */
#ifndef KABE_STRAY_MAPS_H
#define KABE_STRAY_MAPS_H

#include "kabe.h"

/* Sends the host's notice() a warning that says what to do with the first such file. */
void stray_maps_warn(const char *cart, const KabeHost *host);

#endif
