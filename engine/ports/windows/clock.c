#include "ports/windows/win32.h"

#include <math.h>
#include <time.h>

#include "ports/system.h"

static int64_t counter(void)
{
    LARGE_INTEGER count;
    QueryPerformanceCounter(&count);
    return count.QuadPart;
}

double platform_now(void)
{
    LARGE_INTEGER frequency;
    QueryPerformanceFrequency(&frequency);
    return (double)counter() / (double)frequency.QuadPart;
}

/* SDL has asked Windows to keep time to the millisecond. */
void system_sleep_until(double when)
{
    for (double left; (left = when - platform_now()) > 0;)
        Sleep((DWORD)ceil(left * 1000));
}

uint32_t platform_seed(void)
{
    return (uint32_t)time(NULL) * 1000003U + (uint32_t)counter();
}

PlatformDate platform_date(void)
{
    TIME_ZONE_INFORMATION zone = {0};
    bool is_summer = GetTimeZoneInformation(&zone) == TIME_ZONE_ID_DAYLIGHT;
    LONG minutes_behind = zone.Bias + (is_summer ? zone.DaylightBias : zone.StandardBias);
    return (PlatformDate){time(NULL), -60 * minutes_behind};
}
