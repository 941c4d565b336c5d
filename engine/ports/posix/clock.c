#define _XOPEN_SOURCE 700

#include "ports/posix/clock.h"

#include <time.h>

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void clock_sleep_until(double when)
{
    /* A signal ends a sleep early. */
    for (double left; (left = when - clock_now()) > 0;) {
        time_t seconds = (time_t)left;
        nanosleep(&(struct timespec){seconds, (long)((left - (double)seconds) * 1e9)}, NULL);
    }
}

uint32_t clock_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint32_t)now.tv_sec * 1000003U + (uint32_t)now.tv_nsec;
}
