/* What the SDL port needs of the system under it, beyond platform.h. */
#ifndef KABE_SYSTEM_H
#define KABE_SYSTEM_H

#include "base/buffer.h"

/* Readies the process, and returns its arguments in UTF-8, with `/` in their paths. */
char **system_begin(int *argc, char **argv);
/* Returns the exit status, once the user has had a chance to see why it is not 0. */
int system_end(int status);

/* Gives a path of the system's the `/` that platform.h wants. */
void system_use_slashes(char *path);
/* Appends what SDL_OpenURL() takes for the file at this absolute path. */
void system_address_of(Buffer *out, const char *path);

/* `when` is in the time of platform_now(). */
void system_sleep_until(double when);

/* Between these two, what system libraries print to stderr is hidden, such as ALSA's page about a
 * missing sound card. The first returns what the second needs. */
int system_begin_quiet(void);
void system_end_quiet(int saved);

/* Finds a function of SDL's shared library by name. Returns NULL, or why it cannot. */
const char *system_find_sdl_function(const char *name, void **function);

#endif
