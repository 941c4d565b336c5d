/* The timer, as SIGALRM on the thread that runs carts. */
#define _XOPEN_SOURCE 700

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

#include "platform/platform.h"

static pthread_t stepping_thread;
static bool (*on_tick)(void);
static sigjmp_buf escape;
static volatile sig_atomic_t can_escape;

static void on_alarm(int signal_number)
{
    int saved_errno = errno;
    if (!pthread_equal(pthread_self(), stepping_thread))
        pthread_kill(stepping_thread, signal_number);
    else if (on_tick() && can_escape)
        siglongjmp(escape, 1);
    errno = saved_errno;
}

bool platform_start_timer(bool (*tick)(void))
{
    on_tick = tick;
    stepping_thread = pthread_self();
    struct sigaction action = {.sa_handler = on_alarm, .sa_flags = SA_RESTART | SA_NODEFER};
    sigemptyset(&action.sa_mask);
    sigaction(SIGALRM, &action, NULL);
    sigset_t alarm_only; /* The parent process may have left the signal blocked. */
    sigemptyset(&alarm_only);
    sigaddset(&alarm_only, SIGALRM);
    pthread_sigmask(SIG_UNBLOCK, &alarm_only, NULL);
    struct timeval period = {.tv_usec = 1000000 / PLATFORM_TICKS_A_SECOND};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_interval = period, .it_value = period}, NULL);
    return true;
}

/* It makes no system call: SA_NODEFER leaves no signal mask to save and restore. */
bool platform_run_abandonable(void (*work)(void *user), void *user)
{
    if (sigsetjmp(escape, 0)) {
        can_escape = false;
        return false;
    }
    can_escape = true;
    work(user);
    can_escape = false;
    return true;
}
