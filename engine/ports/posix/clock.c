#define _XOPEN_SOURCE 700

#include <time.h>

#include "platform/platform.h"
#include "ports/system.h"

double platform_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void system_sleep_until(double when)
{
    /* A signal ends a sleep early. */
    for (double left; (left = when - platform_now()) > 0;) {
        time_t seconds = (time_t)left;
        nanosleep(&(struct timespec){seconds, (long)((left - (double)seconds) * 1e9)}, NULL);
    }
}

uint32_t platform_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint32_t)now.tv_sec * 1000003U + (uint32_t)now.tv_nsec;
}

PlatformDate platform_date(void)
{
    time_t now = time(NULL);
    struct tm local = {0}, utc = {0};
    localtime_r(&now, &local);
    gmtime_r(&now, &utc);
    /* POSIX has no field for the zone. The two dates are at most a day apart. */
    int days =
        local.tm_year == utc.tm_year ? local.tm_yday - utc.tm_yday : local.tm_year - utc.tm_year;
    int minutes = (days * 24 + local.tm_hour - utc.tm_hour) * 60 + local.tm_min - utc.tm_min;
    return (PlatformDate){now, minutes * 60};
}
