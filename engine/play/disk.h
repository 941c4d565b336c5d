/* Small jobs on files, made of what platform.h offers. */
#ifndef KABE_DISK_H
#define KABE_DISK_H

#include "platform/platform.h"

/* Makes the folder that is to hold this file. Returns NULL, or why it failed. */
const char *disk_make_parent(const char *path);
bool disk_is_same_file(const char *a, const char *b);
/* A cart's resolved path, which for a main.lua is its folder's. Its last part names the cart. */
void disk_cart_home(const char *cart, char home[PLATFORM_PATH_SIZE]);

#endif
