/* Between the paths of platform.h and those of Windows. */
#include "ports/windows/win32.h"

#include <ctype.h>
#include <shlobj.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "base/span.h"
#include "base/text.h"
#include "ports/system.h"

#define LITERAL L"\\\\?\\"
#define LITERAL_SHARE LITERAL L"UNC\\"

enum { LITERAL_SIZE = COUNT_OF(LITERAL) - 1, SHARE_SIZE = COUNT_OF(LITERAL_SHARE) - 1 };

static size_t drive_size(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':' ? 2 : 0;
}

/* These are devices in every folder, and with any ending. */
static bool names_a_device(Span name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    static const char *const numbers[] = {"0", "1", "2", "3", "4", "5", "6",
                                          "7", "8", "9", "¹", "²", "³"};
    const char *dot = memchr(name.at, '.', name.size);
    Span stem = {name.at, dot ? (size_t)(dot - name.at) : name.size};
    while (stem.size && stem.at[stem.size - 1] == ' ')
        stem.size--;
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (span_is(stem, devices[i]))
            return true;
    Span port = {stem.at, stem.size > 3 ? 3 : 0};
    for (size_t i = 0; i < COUNT_OF(numbers) && (span_is(port, "com") || span_is(port, "lpt")); i++)
        if (span_is(span_after(stem, 3), numbers[i]))
            return true;
    return false;
}

static DWORD check_name(Span name)
{
    if (!name.size || span_is(name, ".") || span_is(name, ".."))
        return 0;
    if (names_a_device(name))
        return ERROR_BAD_DEVICE;
    bool is_plain =
        strcspn(name.at, ":*?\"<>|") >= name.size && !strchr(". ", name.at[name.size - 1]);
    return is_plain ? 0 : ERROR_INVALID_NAME;
}

static bool is_in_data_folder(const char *path)
{
    char folder[PLATFORM_PATH_SIZE];
    return platform_data_folder(folder) && text_starts_with(path, folder) &&
           path[strlen(folder)] == '/';
}

/* Carts choose the names of their saved data, and cartdata("aux") must work here too. In the data
 * folder, such a name therefore stands between two tildes. */
static DWORD check_names(const char *path, Buffer *checked)
{
    if (text_starts_with(path, "//./"))
        return ERROR_BAD_DEVICE;
    buffer_append(checked, path, drive_size(path));
    for (const char *at = path + drive_size(path); *at;) {
        Span name = {at, strcspn(at, "/\\")};
        DWORD error = check_name(name);
        if (error && !is_in_data_folder(path))
            return error;
        if (memchr(name.at, ':', name.size))
            return ERROR_INVALID_NAME;
        const char *tilde = error ? "~" : "";
        at += name.size;
        buffer_printf(checked, "%s%.*s%s%s", tilde, (int)name.size, name.at, tilde,
                      *at ? "\\" : "");
        at += *at != '\0';
    }
    return checked->failed ? ERROR_NOT_ENOUGH_MEMORY : 0;
}

static DWORD make_literal(const char *path, wchar_t wide[WIN32_PATH_SIZE])
{
    wchar_t given[PLATFORM_PATH_SIZE], full[PLATFORM_PATH_SIZE];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, given, COUNT_OF(given)))
        return ERROR_FILENAME_EXCED_RANGE;
    DWORD size = GetFullPathNameW(given, COUNT_OF(full), full, NULL);
    if (!size || size >= COUNT_OF(full))
        return size ? ERROR_FILENAME_EXCED_RANGE : ERROR_PATH_NOT_FOUND;
    bool is_shared = full[0] == '\\' && full[1] == '\\';
    wcscpy(wide, is_shared ? LITERAL_SHARE : LITERAL);
    wcscat(wide, full + (is_shared ? 2 : 0));
    return 0;
}

DWORD win32_literal_path(const char *path, wchar_t wide[WIN32_PATH_SIZE])
{
    Buffer checked = {0};
    DWORD error = check_names(path, &checked);
    if (!error)
        error = make_literal(buffer_text(&checked), wide);
    buffer_free(&checked);
    return error;
}

void system_use_slashes(char *path)
{
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
}

/* Windows opens a plain path, in which no letter needs escaping. */
void system_address_of(Buffer *out, const char *path)
{
    for (; *path; path++)
        buffer_put(out, *path == '/' ? '\\' : *path);
}

bool win32_plain_path(const wchar_t *wide, char path[PLATFORM_PATH_SIZE])
{
    size_t start = 0;
    if (wcsncmp(wide, LITERAL_SHARE, SHARE_SIZE) == 0) {
        wide += SHARE_SIZE - 1;
        path[start++] = '/';
    } else if (wcsncmp(wide, LITERAL, LITERAL_SIZE) == 0) {
        wide += LITERAL_SIZE;
    }
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path + start, PLATFORM_PATH_SIZE - 1, NULL,
                             NULL))
        return false;
    system_use_slashes(path);
    return true;
}

/* The one name of something that exists: past links, in its own letter case, and not shortened. */
static bool find_true_path(const char *path, char real[PLATFORM_PATH_SIZE])
{
    HANDLE file;
    if (win32_open(path, 0, OPEN_EXISTING, &file))
        return false;
    wchar_t wide[WIN32_PATH_SIZE];
    DWORD size = GetFinalPathNameByHandleW(file, wide, COUNT_OF(wide), FILE_NAME_NORMALIZED);
    CloseHandle(file);
    /* The drivers of some RAM disks and cloud folders cannot tell. */
    if (size >= COUNT_OF(wide) || (!size && win32_literal_path(path, wide)))
        return false;
    wchar_t spelled[WIN32_PATH_SIZE];
    size = GetLongPathNameW(wide, spelled, COUNT_OF(spelled));
    return win32_plain_path(size && size < COUNT_OF(spelled) ? spelled : wide, real);
}

bool platform_resolve(const char *path, char resolved[PLATFORM_PATH_SIZE])
{
    char head[PLATFORM_PATH_SIZE], real[PLATFORM_PATH_SIZE];
    size_t size = strlen(path), root = drive_size(path);
    if (size >= sizeof head)
        return false;
    memcpy(head, path, size + 1);
    while (!find_true_path(size ? head : ".", real)) {
        if (size <= root + (path[root] == '/'))
            return snprintf(resolved, PLATFORM_PATH_SIZE, "%s", path) >
                   0; /* There is no such drive. */
        while (--size > root && head[size - 1] != '/')
            continue;
        head[size] = '\0';
    }
    size_t end = strlen(real);
    if (real[end - 1] == '/' && (path[size] || end > sizeof "C:"))
        real[end - 1] = '\0';
    return snprintf(resolved, PLATFORM_PATH_SIZE, "%s%s%s", real, path[size] ? "/" : "",
                    path + size) < PLATFORM_PATH_SIZE;
}

bool platform_data_folder(char folder[PLATFORM_PATH_SIZE])
{
    wchar_t wide[MAX_PATH];
    char roaming[PLATFORM_PATH_SIZE];
    DWORD size = GetEnvironmentVariableW(L"APPDATA", wide, COUNT_OF(wide));
    if ((!size || size >= COUNT_OF(wide)) && SHGetFolderPathW(NULL, CSIDL_APPDATA, NULL, 0, wide))
        return false;
    return win32_plain_path(wide, roaming) &&
           snprintf(folder, PLATFORM_PATH_SIZE, "%s/kabe", roaming) < PLATFORM_PATH_SIZE;
}

bool platform_program_path(char path[PLATFORM_PATH_SIZE])
{
    wchar_t wide[WIN32_PATH_SIZE];
    char started_as[PLATFORM_PATH_SIZE];
    DWORD size = GetModuleFileNameW(NULL, wide, COUNT_OF(wide));
    return size && size < COUNT_OF(wide) && win32_plain_path(wide, started_as) &&
           platform_resolve(started_as, path);
}
