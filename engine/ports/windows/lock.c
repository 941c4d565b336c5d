/* A lock is a file that nobody else may open, and that Windows removes when it is closed. */
#include "ports/windows/win32.h"

bool platform_lock(const char *path, bool waits, PlatformLock **lock)
{
    *lock = NULL;
    wchar_t wide[WIN32_PATH_SIZE];
    if (win32_literal_path(path, wide))
        return true;
    for (int denials = 0; denials < WIN32_RETRIES; Sleep(WIN32_RETRY_MILLISECONDS)) {
        HANDLE file = CreateFileW(wide, GENERIC_WRITE | DELETE, 0, NULL, OPEN_ALWAYS,
                                  FILE_FLAG_DELETE_ON_CLOSE, NULL);
        if (file != INVALID_HANDLE_VALUE) {
            *lock = file;
            return true;
        }
        /* Access is also denied for a moment while the last holder's file goes away. */
        if (GetLastError() == ERROR_ACCESS_DENIED)
            denials++;
        else if (GetLastError() != ERROR_SHARING_VIOLATION)
            return true;
        else if (!waits)
            return false;
    }
    return true;
}

void platform_unlock(PlatformLock *lock)
{
    if (lock)
        CloseHandle(lock);
}
