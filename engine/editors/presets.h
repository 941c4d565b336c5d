/* Sounds to start from. */
#ifndef KABE_PRESETS_H
#define KABE_PRESETS_H

#include "machine/sound_data.h"

enum { PRESET_COUNT = 8 };

const char *preset_name(int preset);
/* Fills a sound. Variation 0 is the preset itself; each other is a little different. */
void preset_make(uint8_t *sfx, int preset, int variation);

#endif
