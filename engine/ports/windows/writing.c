/* Changing files and folders on Windows. */
#include "ports/windows/win32.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "base/paths.h"

#define TEMPORARY_PREFIX L".kabe-"

enum { TEMPORARY_PATH_SIZE = WIN32_PATH_SIZE + MAX_PATH };

static DWORD write_all(HANDLE file, const char *bytes, size_t size)
{
    for (DWORD count; size; bytes += count, size -= count)
        if (!WriteFile(file, bytes, size < 1 << 24 ? (DWORD)size : 1 << 24, &count, NULL))
            return GetLastError();
    return 0;
}

static bool has_ended(DWORD process_number)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, process_number);
    if (!process)
        return GetLastError() == ERROR_INVALID_PARAMETER;
    bool ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
    CloseHandle(process);
    return ended;
}

/* Removes what a killed Kabe left. `path` holds a folder, up to `name`. Windows itself refuses to
 * remove a file that a Kabe on another computer is still writing. */
static void sweep(wchar_t *path, wchar_t *name)
{
    wcscpy(name, TEMPORARY_PREFIX L"*.tmp");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(path, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        const wchar_t *numbers = entry.cFileName + wcslen(TEMPORARY_PREFIX);
        DWORD writer = wcstoul(numbers, NULL, 10);
        wcscpy(name, entry.cFileName);
        if (writer && !wcscmp(numbers + wcsspn(numbers, L"0123456789-"), L".tmp") &&
            has_ended(writer))
            DeleteFileW(path);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

static DWORD open_temporary(const wchar_t *target, wchar_t path[TEMPORARY_PATH_SIZE], HANDLE *file)
{
    wchar_t *name = wcsrchr(wcscpy(path, target), '\\') + 1;
    sweep(path, name);
    DWORD error = ERROR_FILE_EXISTS;
    for (int attempt = 0; attempt < 100 && error == ERROR_FILE_EXISTS; attempt++) {
        swprintf(name, MAX_PATH, TEMPORARY_PREFIX L"%lu-%d.tmp", GetCurrentProcessId(), attempt);
        *file = CreateFileW(path, GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        error = *file == INVALID_HANDLE_VALUE ? GetLastError() : 0;
    }
    return error;
}

static DWORD move_into_place(const wchar_t *temporary, const wchar_t *target)
{
    for (int attempt = 0;; attempt++) {
        if (MoveFileExW(temporary, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return 0;
        DWORD error = GetLastError();
        if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)
            return error;
        if (attempt == WIN32_RETRIES)
            return ERROR_SHARING_VIOLATION;
        Sleep(WIN32_RETRY_MILLISECONDS);
    }
}

static DWORD replace(const wchar_t *target, const void *bytes, size_t size)
{
    wchar_t temporary[TEMPORARY_PATH_SIZE];
    HANDLE file;
    DWORD error = open_temporary(target, temporary, &file);
    if (error)
        return error;
    error = write_all(file, bytes, size);
    if (!error && !FlushFileBuffers(file))
        error = GetLastError();
    CloseHandle(file);
    if (!error)
        error = move_into_place(temporary, target);
    if (error)
        DeleteFileW(temporary);
    return error;
}

/* A link stays, and the file that it leads to is replaced. */
static DWORD find_target(const char *path, wchar_t target[WIN32_PATH_SIZE])
{
    DWORD error = win32_literal_path(path, target);
    DWORD attributes = error ? INVALID_FILE_ATTRIBUTES : GetFileAttributesW(target);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return error;
    if (attributes & FILE_ATTRIBUTE_DIRECTORY)
        return WIN32_IS_A_FOLDER;
    if (attributes & FILE_ATTRIBUTE_READONLY)
        return ERROR_ACCESS_DENIED;
    char resolved[PLATFORM_PATH_SIZE];
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT && platform_resolve(path, resolved))
        return win32_literal_path(resolved, target);
    return 0;
}

const char *platform_write(const char *path, const void *bytes, size_t size)
{
    if (_stricmp(path, "nul") == 0)
        return NULL;
    wchar_t target[WIN32_PATH_SIZE];
    DWORD error = find_target(path, target);
    return win32_describe(error ? error : replace(target, bytes, size));
}

const char *platform_append(const char *path, const void *bytes, size_t size)
{
    HANDLE file;
    DWORD error = win32_open(path, GENERIC_WRITE, OPEN_ALWAYS, &file);
    if (error)
        return win32_describe(error);
    LARGE_INTEGER end;
    if (!SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = 0}, &end, FILE_END))
        error = GetLastError();
    else if ((error = write_all(file, bytes, size)) &&
             SetFilePointerEx(file, end, NULL, FILE_BEGIN))
        SetEndOfFile(file);
    CloseHandle(file);
    return win32_describe(error);
}

static DWORD make_one_folder(const char *path)
{
    wchar_t wide[WIN32_PATH_SIZE];
    DWORD error = win32_literal_path(path, wide);
    return error || CreateDirectoryW(wide, NULL) ? error : GetLastError();
}

const char *platform_make_folder(const char *path)
{
    if (platform_kind(path) == ENTRY_FOLDER)
        return NULL;
    char parent[PLATFORM_PATH_SIZE];
    DWORD error = make_one_folder(path);
    if (error == ERROR_PATH_NOT_FOUND && path_parent(parent, sizeof parent, path) && *parent) {
        const char *why = platform_make_folder(parent);
        if (why)
            return why;
        error = make_one_folder(path);
    }
    if (error != ERROR_ALREADY_EXISTS)
        return win32_describe(error);
    return platform_kind(path) == ENTRY_FOLDER ? NULL : "a file stands where a folder is needed";
}

const char *platform_make_runnable(const char *path)
{
    (void)path;
    return NULL;
}

const char *platform_remove(const char *path)
{
    wchar_t wide[WIN32_PATH_SIZE];
    DWORD error = win32_literal_path(path, wide);
    if (!error && !(platform_kind(path) == ENTRY_FOLDER ? RemoveDirectoryW : DeleteFileW)(wide))
        error = GetLastError();
    return win32_describe(error);
}

/* The user can reach every file here already. */
void platform_hand_over(const char *path)
{
    (void)path;
}
