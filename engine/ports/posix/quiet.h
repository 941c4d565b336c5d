/* Hides what system libraries print to stderr, such as ALSA's page about a missing sound card. */
#ifndef KABE_QUIET_H
#define KABE_QUIET_H

/* Returns what quiet_end() needs. */
int quiet_begin(void);
void quiet_end(int saved);

#endif
