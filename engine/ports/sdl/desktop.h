/* The studio in an SDL window. */
#ifndef KABE_DESKTOP_H
#define KABE_DESKTOP_H

#include "ports/sdl/display.h"
#include "ports/sdl/speaker.h"
#include "studio/studio.h"

typedef struct {
    Studio *studio;
    Display display;
    Speaker speaker;
} Desktop;

/* studio_open(), or studio_open_game() in a program that is linked without the tools. */
typedef Studio *StudioOpener(const StudioOptions *options);

/* Returns NULL, or why there can be no window. Only after NULL is desktop_close() needed. */
const char *desktop_open(Desktop *desktop, StudioOpener *open, const StudioOptions *options);
/* One turn of the loop, without the wait before it. False once the studio has ended. */
bool desktop_turn(Desktop *desktop);
/* Returns the exit status. */
int desktop_close(Desktop *desktop);
/* All three, as a WindowRunner. */
const char *desktop_run(StudioOpener *open, const StudioOptions *options, int *status);

#endif
