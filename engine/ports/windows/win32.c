#include "ports/windows/win32.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>

void win32_append_utf8(Buffer *out, const wchar_t *text)
{
    int length = (int)wcslen(text);
    int size = WideCharToMultiByte(CP_UTF8, 0, text, length, NULL, 0, NULL, NULL);
    char *to = buffer_extend(out, (size_t)size);
    if (to)
        WideCharToMultiByte(CP_UTF8, 0, text, length, to, size, NULL, NULL);
}

DWORD win32_open(const char *path, DWORD access, DWORD creation, HANDLE *file)
{
    wchar_t wide[WIN32_PATH_SIZE];
    DWORD error = win32_literal_path(path, wide);
    if (error)
        return error;
    *file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                        creation, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *file == INVALID_HANDLE_VALUE ? GetLastError() : 0;
}

static const char *in_windows_words(DWORD error)
{
    static char text[256];
    wchar_t wide[80] = L"";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, error, 0, wide,
                   COUNT_OF(wide), NULL);
    wide[wcscspn(wide, L".\r\n")] = 0;
    if (!wide[0] || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL))
        snprintf(text, sizeof text, "Windows gave error %lu", error);
    return text;
}

const char *win32_describe(DWORD error)
{
    switch (error) {
    case 0: return NULL;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return "there is no such file or folder";
    case ERROR_ACCESS_DENIED: return "permission is denied";
    case WIN32_IS_A_FOLDER: return "it is a folder";
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return "the disk is full";
    case ERROR_SHARING_VIOLATION: return "another program has it open";
    case ERROR_NOT_ENOUGH_MEMORY: return "there is not enough memory";
    case ERROR_FILENAME_EXCED_RANGE: return "the path is too long";
    case ERROR_FILE_TOO_LARGE: return PLATFORM_OVER_READ_LIMIT;
    case ERROR_BAD_DEVICE: return "Windows keeps that name for a device";
    case ERROR_INVALID_NAME:
        return "on Windows a name cannot hold any of : * ? \" < > | or end in a dot or a space";
    default: return in_windows_words(error);
    }
}
