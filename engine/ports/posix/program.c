#include "platform/platform.h"

#ifdef __APPLE__
#include <mach-o/dyld.h>

bool platform_program_path(char path[PLATFORM_PATH_SIZE])
{
    char started_as[PLATFORM_PATH_SIZE];
    uint32_t size = sizeof started_as;
    return _NSGetExecutablePath(started_as, &size) == 0 && platform_resolve(started_as, path);
}
#else
bool platform_program_path(char path[PLATFORM_PATH_SIZE])
{
    return platform_resolve("/proc/self/exe", path);
}
#endif
