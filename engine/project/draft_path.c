#include "project/draft_path.h"

#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/paths.h"

/* The name is a hash of the code's real path, so a cart has one draft however it was named. */
void draft_path_of(const char *cart, char path[PLATFORM_PATH_SIZE])
{
    char code[PATH_SIZE], real[PLATFORM_PATH_SIZE], folder[PLATFORM_PATH_SIZE];
    bool is_folder = platform_kind(cart) == ENTRY_FOLDER && path_join(code, cart, "main.lua");
    *path = 0;
    if (platform_resolve(is_folder ? code : cart, real) && platform_data_folder(folder))
        snprintf(path, PLATFORM_PATH_SIZE, "%s/drafts/%016llx.draft", folder,
                 (unsigned long long)hash_fnv64(real, strlen(real)));
}
