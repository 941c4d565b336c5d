/* What the files of the Windows port share: Windows' header, its text, its paths and its errors. */
#ifndef KABE_WIN32_H
#define KABE_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "platform/platform.h"

enum { WIN32_PATH_SIZE = PLATFORM_PATH_SIZE + 16 };
enum { WIN32_IS_A_FOLDER = 336 }; /* ERROR_DIRECTORY_NOT_SUPPORTED, which MinGW lacks */
/* Virus scanners, indexers and editors hold files for a moment, so some calls are tried again. */
enum { WIN32_RETRIES = 20, WIN32_RETRY_MILLISECONDS = 15 };

/* Appends the text as UTF-8. */
void win32_append_utf8(Buffer *out, const wchar_t *text);
/* A path as Windows gave it, in the form of platform.h. False if it does not fit. */
bool win32_plain_path(const wchar_t *wide, char path[PLATFORM_PATH_SIZE]);

/* The whole path in the form that Windows takes literally, at any length. Returns 0 or an error:
 * ERROR_BAD_DEVICE for a name such as CON, and ERROR_INVALID_NAME for one that Windows would read
 * as something other than it says, such as `name:stream` or `name.`. */
DWORD win32_literal_path(const char *path, wchar_t wide[WIN32_PATH_SIZE]);

/* Opens a file or a folder, and lets others write and replace it meanwhile. Returns 0 or an
 * error. */
DWORD win32_open(const char *path, DWORD access, DWORD creation, HANDLE *file);
/* NULL for 0. */
const char *win32_describe(DWORD error);

#endif
