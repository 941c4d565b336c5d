/* The arguments and the output of a program that opens no console of its own. */
#include "ports/windows/win32.h"

#include <string.h>

#include "ports/system.h"

static bool was_double_clicked;
static Buffer unseen_error; /* the last that there was nowhere to print */

static HANDLE handle_of(Stream stream)
{
    HANDLE handle = GetStdHandle(stream == STREAM_OUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    return handle && GetFileType(handle) != FILE_TYPE_UNKNOWN ? handle : NULL;
}

/* Joins the terminal that started the program, but keeps what was sent to a file or a pipe. */
static void join_terminal(void)
{
    HANDLE out = handle_of(STREAM_OUT), error = handle_of(STREAM_ERROR);
    if (!AttachConsole(ATTACH_PARENT_PROCESS))
        return;
    HANDLE console = CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                                 FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    SetStdHandle(STD_OUTPUT_HANDLE, out ? out : console);
    SetStdHandle(STD_ERROR_HANDLE, error ? error : console);
}

/* In a game's title, and in the operator that `kabe help` explains, a backslash is itself. */
static bool is_text(const wchar_t *word, const wchar_t *before)
{
    return !wcscmp(before, L"help") || !wcscmp(before, L"--title") ||
           wcsstr(word, L"--title=") == word;
}

/* The C library's own reader of arguments. A terminal here leaves `*.p8` for it to expand. */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expands, int *mode);

char **system_begin(int *argc, char **argv)
{
    SetErrorMode(SEM_FAILCRITICALERRORS); /* A drive without a disk must not bring up a box. */
    join_terminal();
    was_double_clicked = *argc == 1;
    int count = 0, mode = 0;
    wchar_t **wide = NULL, **environment;
    __wgetmainargs(&count, &wide, &environment, true, &mode);
    char **words = wide ? calloc((size_t)count + 1, sizeof *words) : NULL;
    if (!words)
        return argv;
    for (int i = 0; i < count; i++) {
        char word[PLATFORM_PATH_SIZE];
        bool is_path = !is_text(wide[i], i ? wide[i - 1] : L"") && win32_plain_path(wide[i], word);
        Buffer text = {0};
        if (is_path)
            buffer_puts(&text, word);
        else
            win32_append_utf8(&text, wide[i]);
        words[i] = text.data ? text.data : calloc(1, 1);
    }
    *argc = count;
    return words;
}

/* The caller frees the result. */
static wchar_t *widen(const char *text, size_t size, int *length)
{
    wchar_t *wide = calloc(size + 1, sizeof *wide);
    *length = wide ? MultiByteToWideChar(CP_UTF8, 0, text, (int)size, wide, (int)size) : 0;
    return wide;
}

int system_end(int status)
{
    if (status && was_double_clicked && unseen_error.size) {
        int length;
        wchar_t *text = widen(unseen_error.data, unseen_error.size, &length);
        MessageBoxW(NULL, text, L"Kabe", MB_OK | MB_ICONERROR);
        free(text);
    }
    return status;
}

/* A console takes UTF-16. A file or a pipe gets the same bytes as on any other system. */
void platform_log(Stream stream, const char *text, size_t size)
{
    HANDLE handle = handle_of(stream);
    DWORD mode, written;
    if (!handle && stream == STREAM_ERROR) {
        buffer_truncate(&unseen_error, 0);
        buffer_append(&unseen_error, text, size);
    } else if (handle && GetConsoleMode(handle, &mode)) {
        int length;
        wchar_t *wide = widen(text, size, &length);
        WriteConsoleW(handle, wide, (DWORD)length, &written, NULL);
        free(wide);
    } else if (handle) {
        WriteFile(handle, text, (DWORD)size, &written, NULL);
    }
}

bool platform_shows_colour(void)
{
    HANDLE handle = handle_of(STREAM_OUT);
    DWORD mode;
    return handle && !getenv("NO_COLOR") && GetConsoleMode(handle, &mode) &&
           SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Windows' libraries print nothing. */
int system_begin_quiet(void)
{
    return 0;
}

void system_end_quiet(int saved)
{
    (void)saved;
}

const char *platform_language(void)
{
    static char code[9];
    LCID locale = MAKELCID(GetUserDefaultUILanguage(), SORT_DEFAULT);
    return GetLocaleInfoA(locale, LOCALE_SISO639LANGNAME, code, sizeof code) ? code : "";
}
