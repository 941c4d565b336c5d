#include "play/disk.h"

#include <stdio.h>
#include <string.h>

#include "base/paths.h"

const char *disk_make_parent(const char *path)
{
    char folder[PLATFORM_PATH_SIZE];
    if (!path_parent(folder, sizeof folder, path))
        return "the path is too long";
    return *folder ? platform_make_folder(folder) : NULL;
}

bool disk_is_same_file(const char *a, const char *b)
{
    char first[PLATFORM_PATH_SIZE], second[PLATFORM_PATH_SIZE];
    return platform_resolve(a, first) && platform_resolve(b, second) && !strcmp(first, second);
}

void disk_cart_home(const char *cart, char home[PLATFORM_PATH_SIZE])
{
    if (!platform_resolve(cart, home))
        snprintf(home, PLATFORM_PATH_SIZE, "%s", cart);
    if (path_ends_with(home, "/main.lua"))
        *strrchr(home, '/') = 0;
}
