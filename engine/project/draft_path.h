#ifndef KABE_DRAFT_PATH_H
#define KABE_DRAFT_PATH_H

#include "platform/platform.h"

/* Where the editors keep a cart's unsaved work; empty if the user has no data folder. */
void draft_path_of(const char *cart, char path[PLATFORM_PATH_SIZE]);

#endif
