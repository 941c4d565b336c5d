#include "scratch.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shellapi.h>
#include <stdio.h>

static char folder[MAX_PATH + 64]; /* SHFileOperation() wants a second zero byte after it. */

int scratch_enter(void **state)
{
    (void)state;
    /* It lies in the current folder, because the project's paths have no drive of their own. */
    char here[MAX_PATH];
    GetCurrentDirectoryA(sizeof here, here);
    snprintf(folder, sizeof folder - 1, "%s\\kabe-test-%lu", here, GetCurrentProcessId());
    return !CreateDirectoryA(folder, NULL) || !SetCurrentDirectoryA(folder) ||
           !SetEnvironmentVariableA("APPDATA", folder);
}

int scratch_leave(void **state)
{
    (void)state;
    SHFILEOPSTRUCTA removal = {.wFunc = FO_DELETE, .pFrom = folder, .fFlags = FOF_NO_UI};
    return !SetCurrentDirectoryA("..") || SHFileOperationA(&removal);
}
