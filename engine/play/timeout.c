#define _XOPEN_SOURCE 700

#include "play/timeout.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>

#include "base/message.h"
#include "console/console.h"

enum { TICKS_A_SECOND = 20, STUCK_TICKS = 2 * TICKS_A_SECOND };

static pthread_t stepping_thread;
static sigjmp_buf escape;
static Kabe *volatile watched;
static volatile double limit;
static volatile sig_atomic_t ticks, unanswered_ticks;
static volatile sig_atomic_t waiting_ticks; /* 0 unless excused */

static bool is_over_limit(void)
{
    return limit > 0 && watchdog_seconds() >= limit;
}

static void count_tick(Kabe *kabe)
{
    if (waiting_ticks && waiting_ticks++ > 1)
        return;
    /* The first tick may come just after a frame began; only the second shows it to be slow. */
    if (ticks++ > 0)
        kabe_interrupt(kabe);
    if (unanswered_ticks++ > STUCK_TICKS && is_over_limit() && !waiting_ticks)
        siglongjmp(escape, 1);
}

static void on_tick(int signal_number)
{
    int saved_errno = errno;
    if (!pthread_equal(pthread_self(), stepping_thread))
        pthread_kill(stepping_thread, signal_number);
    else if (watched)
        count_tick(watched);
    errno = saved_errno;
}

static void start_timer(void)
{
    stepping_thread = pthread_self();
    struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_NODEFER};
    sigemptyset(&action.sa_mask);
    sigaction(SIGALRM, &action, NULL);
    sigset_t alarm_only; /* the parent process may have left it blocked */
    sigemptyset(&alarm_only);
    sigaddset(&alarm_only, SIGALRM);
    pthread_sigmask(SIG_UNBLOCK, &alarm_only, NULL);
    struct timeval period = {.tv_usec = 1000000 / TICKS_A_SECOND};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_interval = period, .it_value = period}, NULL);
}

/* Lua owns nothing outside the console's heap, so starting afresh loses nothing. */
static void abandon(Kabe *kabe)
{
    KabeMessage error;
    message_fail(&error, kabe->state.path, 0, "%s", watchdog_verdict());
    message_set_fix(&error, "It was stuck inside Lua itself, as when freeing a very long chain of "
                            "weak keys, so the line is not known.");
    kabe_load_bytes(kabe, "stopped.lua", "return", 6, 0);
    kabe->state.error = error;
    kabe->state.status = KABE_FAILED;
}

bool watchdog_run(Kabe *kabe, double timeout, void (*work)(void *user), void *user)
{
    static bool started;
    if (!started)
        start_timer();
    started = true;
    limit = timeout;
    ticks = unanswered_ticks = 0;
    if (sigsetjmp(escape, 0)) {
        watched = NULL;
        abandon(kabe);
        return false;
    }
    watched = kabe;
    work(user);
    watched = NULL;
    return true;
}

static void step(void *input)
{
    kabe_step(watched, input);
}

KabeStatus watchdog_step(Kabe *kabe, const KabeInput *input, double timeout)
{
    watchdog_run(kabe, timeout, step, (void *)input);
    return kabe->state.status;
}

const char *watchdog_verdict(void)
{
    static char reason[128];
    unanswered_ticks = 0;
    if (!is_over_limit())
        return NULL;
    snprintf(reason, sizeof reason,
             "this frame has taken more than %g second%s (--timeout changes the limit)", limit,
             limit == 1 ? "" : "s");
    return reason;
}

double watchdog_seconds(void)
{
    return ticks > 1 ? (double)(ticks - 1) / TICKS_A_SECOND : 0;
}

void watchdog_excuse(bool waiting)
{
    waiting_ticks = waiting;
}
