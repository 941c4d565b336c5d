/* The timer, as a thread. kabe_interrupt() must not run beside the cart, so each tick first halts
 * the thread that runs carts, just as a signal would. */
#include "ports/windows/win32.h"

extern const char __ImageBase[], etext[]; /* The linker puts the program's own code between them. */

static HANDLE stepping_thread;
static bool (*on_tick)(void);
/* GCC's own jump is used because the library's would walk a stack that was stopped anywhere. */
static void *escape[5];
static volatile bool can_escape;

static void leave_work(void)
{
    __builtin_longjmp(escape, 1);
}

/* Code of the system's may hold a lock, so the jump waits for a tick that finds the program's. */
static void send_out_of_work(CONTEXT *halted)
{
    enum { ALIGNMENT = 16, RETURN_ADDRESS = 8, SPARE = 256 };
    if (halted->Rip < (uintptr_t)__ImageBase || halted->Rip >= (uintptr_t)etext)
        return;
    halted->Rsp = (halted->Rsp - SPARE) / ALIGNMENT * ALIGNMENT - RETURN_ADDRESS;
    halted->Rip = (uintptr_t)leave_work;
    SetThreadContext(stepping_thread, halted);
}

static DWORD WINAPI keep_ticking(void *unused)
{
    (void)unused;
    while (Sleep(1000 / PLATFORM_TICKS_A_SECOND), SuspendThread(stepping_thread) != (DWORD)-1) {
        /* The thread is sure to have halted only once its registers have been read. */
        CONTEXT halted = {.ContextFlags = CONTEXT_CONTROL};
        if (GetThreadContext(stepping_thread, &halted) && on_tick() && can_escape)
            send_out_of_work(&halted);
        ResumeThread(stepping_thread);
    }
    return 0;
}

bool platform_start_timer(bool (*tick)(void))
{
    on_tick = tick;
    stepping_thread = OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT | THREAD_SET_CONTEXT,
                                 FALSE, GetCurrentThreadId());
    HANDLE ticker = stepping_thread ? CreateThread(NULL, 0, keep_ticking, NULL, 0, NULL) : NULL;
    if (!ticker)
        return false;
    SetThreadPriority(ticker, THREAD_PRIORITY_HIGHEST); /* The cart waits while it is at work. */
    CloseHandle(ticker);
    return true;
}

bool platform_run_abandonable(void (*work)(void *user), void *user)
{
    if (__builtin_setjmp(escape)) {
        can_escape = false;
        return false;
    }
    can_escape = true;
    work(user);
    can_escape = false;
    return true;
}
