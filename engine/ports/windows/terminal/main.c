/* kabe.com. A terminal neither waits for a program with a window nor learns its exit status, but
 * it takes the word `kabe` to mean this one first, which runs kabe.exe and does both. */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdio.h>
#include <wchar.h>

/* Ctrl+C reaches kabe.exe too, and this ends when that does. */
static BOOL WINAPI on_break(DWORD kind)
{
    (void)kind;
    return TRUE;
}

/* If this is killed, kabe.exe ends too, but not a browser that it has opened. */
static void tie_to_this_process(HANDLE child)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits))
        AssignProcessToJobObject(job, child);
}

int main(void)
{
    static wchar_t path[32768];
    DWORD size = GetModuleFileNameW(NULL, path, ARRAYSIZE(path));
    if (size > 3)
        wcscpy(path + size - 3, L"exe");
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    SetConsoleCtrlHandler(on_break, TRUE);
    if (!CreateProcessW(path, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        fputs("kabe: cannot start kabe.exe, which must lie beside kabe.com\n", stderr);
        return 1;
    }
    tie_to_this_process(child.hProcess);
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
