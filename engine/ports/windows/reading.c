/* Looking at files and folders on Windows. */
#include "ports/windows/win32.h"

#include <string.h>
#include <wchar.h>

#include "base/hash.h"

static DWORD find_attributes(const char *path, DWORD *attributes)
{
    wchar_t wide[WIN32_PATH_SIZE];
    DWORD error = win32_literal_path(path, wide);
    if (!error && (*attributes = GetFileAttributesW(wide)) == INVALID_FILE_ATTRIBUTES)
        error = GetLastError();
    return error;
}

EntryKind platform_kind(const char *path)
{
    DWORD attributes = 0, error = find_attributes(path, &attributes);
    if (error == ERROR_BAD_DEVICE || error == ERROR_ACCESS_DENIED ||
        error == ERROR_SHARING_VIOLATION)
        return ENTRY_SPECIAL;
    if (error)
        return ENTRY_MISSING;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? ENTRY_FOLDER : ENTRY_FILE;
}

bool platform_is_marked_hidden(const char *path)
{
    DWORD attributes = 0;
    return !find_attributes(path, &attributes) && attributes & FILE_ATTRIBUTE_HIDDEN;
}

uint64_t platform_stamp(const char *path)
{
    HANDLE file;
    if (win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, &file))
        return 0;
    BY_HANDLE_FILE_INFORMATION status = {0};
    FILE_BASIC_INFO times = {0};
    GetFileInformationByHandle(file, &status);
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
    const int64_t parts[] = {status.nFileIndexLow, status.nFileSizeLow,
                             times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart};
    return hash_fnv64(parts, sizeof parts) | 1;
}

static DWORD read_all(HANDLE file, Buffer *out)
{
    LARGE_INTEGER size;
    if (GetFileSizeEx(file, &size) && size.QuadPart > PLATFORM_READ_LIMIT)
        return ERROR_FILE_TOO_LARGE;
    for (size_t total = 0; total <= PLATFORM_READ_LIMIT;) {
        char block[65536];
        DWORD count;
        if (!ReadFile(file, block, sizeof block, &count, NULL))
            return GetLastError();
        if (count == 0)
            return out->failed ? ERROR_NOT_ENOUGH_MEMORY : 0;
        buffer_append(out, block, count);
        total += count;
    }
    return ERROR_FILE_TOO_LARGE;
}

const char *platform_read(const char *path, Buffer *out)
{
    if (platform_kind(path) == ENTRY_FOLDER)
        return win32_describe(WIN32_IS_A_FOLDER);
    HANDLE file;
    DWORD error = win32_open(path, GENERIC_READ, OPEN_EXISTING, &file);
    /* An editor shuts others out while it saves. */
    for (int attempt = 0; error == ERROR_SHARING_VIOLATION && attempt < WIN32_RETRIES; attempt++) {
        Sleep(WIN32_RETRY_MILLISECONDS);
        error = win32_open(path, GENERIC_READ, OPEN_EXISTING, &file);
    }
    if (!error) {
        error = read_all(file, out);
        CloseHandle(file);
    }
    return win32_describe(error);
}

static void add_name(Buffer *names, const WIN32_FIND_DATAW *entry)
{
    if (entry->cFileName[0] == '.' || entry->dwFileAttributes & FILE_ATTRIBUTE_HIDDEN)
        return;
    Buffer name = {0};
    win32_append_utf8(&name, entry->cFileName);
    names->failed |= name.failed;
    buffer_append(names, &name.data, sizeof name.data);
    if (names->failed)
        buffer_free(&name);
}

const char *platform_list(const char *folder, Listing *listing)
{
    *listing = (Listing){0};
    wchar_t pattern[WIN32_PATH_SIZE];
    DWORD error = win32_literal_path(*folder ? folder : ".", pattern);
    if (error)
        return win32_describe(error);
    wcscat(pattern, pattern[wcslen(pattern) - 1] == '\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return win32_describe(GetLastError());
    Buffer names = {0};
    do
        add_name(&names, &entry);
    while (FindNextFileW(search, &entry));
    FindClose(search);
    *listing = listing_sorted(&names);
    return win32_describe(names.failed ? ERROR_NOT_ENOUGH_MEMORY : 0);
}
