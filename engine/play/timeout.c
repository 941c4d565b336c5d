#include "play/timeout.h"

#include <assert.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

#include "kabe_debug.h"
#include "platform/platform.h"

#define TICK (1.0 / PLATFORM_TICKS_A_SECOND)

enum { STUCK_TICKS = 2 * PLATFORM_TICKS_A_SECOND };

static bool has_timer, is_fixed;
static volatile double time_limit;

/* With a timer, the time is counted in its ticks, so that timing a frame reads no clock. */
static Kabe *_Atomic timed;
static atomic_int ticks, unanswered_ticks;
static atomic_int paused_ticks; /* 0 unless paused */

/* Without one, it is read from the clock. */
static double started_at, paused_at, next_tick;

double timeout_seconds(void)
{
    if (!has_timer)
        return platform_now() - started_at;
    return ticks > 1 ? (double)(ticks - 1) / PLATFORM_TICKS_A_SECOND : 0;
}

static bool is_over_limit(void)
{
    return time_limit > 0 && timeout_seconds() >= time_limit;
}

/* Returns whether the work is stuck. */
static bool on_tick(void)
{
    Kabe *kabe = timed;
    if (!kabe || (paused_ticks && paused_ticks++ > 1))
        return false;
    /* The first tick may come just after a frame began; only the second shows it to be slow. */
    if (ticks++ > 0)
        kabe_interrupt(kabe);
    return unanswered_ticks++ > STUCK_TICKS && is_over_limit() && !paused_ticks;
}

Kabe *timeout_create_console(const KabeHost *host)
{
    assert(host->overdue);
    if (!has_timer)
        has_timer = platform_start_timer(on_tick);
    return kabe_create_with(host, &(KabeOptions){.polls = !has_timer});
}

bool timeout_run(Kabe *kabe, double limit, void (*work)(void *user), void *user)
{
    assert(!timed);
    time_limit = limit;
    ticks = unanswered_ticks = 0;
    started_at = has_timer ? 0 : platform_now();
    next_tick = 2 * TICK;
    timed = kabe;
    bool finished = platform_run_abandonable(work, user);
    timed = NULL;
    if (!finished)
        kabe_debug_abandon(kabe, timeout_overdue(NULL));
    return finished;
}

static void step(void *input)
{
    kabe_step(timed, input);
}

KabeStatus timeout_step(Kabe *kabe, const KabeInput *input, double limit)
{
    timeout_run(kabe, limit, step, (void *)input);
    return kabe_status(kabe);
}

const char *timeout_overdue(void *user)
{
    static char reason[128];
    (void)user;
    unanswered_ticks = 0;
    if (!is_over_limit())
        return NULL;
    char limit[32] = "1 second";
    if (time_limit != 1)
        snprintf(limit, sizeof limit, "%g seconds", time_limit);
    if (is_fixed)
        snprintf(reason, sizeof reason, "this frame has taken more than %s", limit);
    else
        snprintf(reason, sizeof reason,
                 "this frame has taken more than %s (--timeout changes the limit)", limit);
    return reason;
}

void timeout_omit_option(void)
{
    is_fixed = true;
}

bool timeout_take_tick(void)
{
    if (has_timer)
        return true; /* Only a tick makes the console call overdue(). */
    double seconds = timeout_seconds();
    if (seconds < next_tick)
        return false;
    next_tick = seconds + TICK;
    return true;
}

void timeout_pause(void)
{
    paused_ticks = 1;
    paused_at = has_timer ? 0 : platform_now();
}

void timeout_resume(void)
{
    paused_ticks = 0;
    if (!has_timer)
        started_at += fmax(platform_now() - paused_at - TICK, 0);
}
