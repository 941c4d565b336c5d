#include "base/date.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, FIRST_YEAR = 1970, LAST_YEAR = 9999 };

/* The days from the start of 1970 to the first of a month. Counting the year from March puts the
 * leap day at its end. */
static int64_t days_before(int year, int month)
{
    enum { DAYS_TO_1970 = 719468 };
    int64_t years = year - (month < 3);
    int months = (month + 9) % 12;
    return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 -
           DAYS_TO_1970;
}

KabeDate date_clamp(KabeDate date)
{
    int64_t last = days_before(LAST_YEAR, 12) * DAY;
    date.seconds = date.seconds < 0 ? 0 : date.seconds > last ? last : date.seconds;
    date.zone = clamp_int(date.zone, MINUTE - DAY, DAY - MINUTE) / MINUTE * MINUTE;
    return date;
}

void date_split(int64_t seconds, int fields[DATE_FIELDS])
{
    assert(seconds > -DAY);
    int64_t days = (seconds + DAY) / DAY - 1;
    int time = (int)(seconds - days * DAY);
    int year = FIRST_YEAR + (int)(days / 365), month = 12;
    while (days_before(year, 1) > days)
        year--;
    while (days_before(year, month) > days)
        month--;
    const int found[DATE_FIELDS] = {year,
                                    month,
                                    (int)(days - days_before(year, month)) + 1,
                                    time / HOUR,
                                    time / MINUTE % 60,
                                    time % MINUTE};
    memcpy(fields, found, sizeof found);
}

void date_format(KabeDate date, char text[DATE_TEXT_SIZE])
{
    int local[DATE_FIELDS];
    date = date_clamp(date);
    date_split(date.seconds + date.zone, local);
    snprintf(text, DATE_TEXT_SIZE, "%04d-%02d-%02dT%02d:%02d:%02d%c%02d:%02d", local[DATE_YEAR],
             local[DATE_MONTH], local[DATE_DAY], local[DATE_HOUR], local[DATE_MINUTE],
             local[DATE_SECOND], date.zone < 0 ? '-' : '+', abs(date.zone) / HOUR,
             abs(date.zone) / MINUTE % 60);
}

/* Takes one of the marks, unless there are none, and then so many digits. Otherwise it takes
 * nothing and returns false. */
static bool take_field(const char **text, const char *marks, int digits, int *value)
{
    const char *at = *text;
    if (*marks && (!*at || !strchr(marks, *at++)))
        return false;
    if (strspn(at, "0123456789") != (size_t)digits)
        return false;
    *value = (int)strtol(at, NULL, 10);
    *text = at + digits;
    return true;
}

static bool parse_zone(const char *text, int *zone)
{
    int sign = *text == '-' ? -1 : 1, hours = 0, minutes = 0;
    if (*text == 'Z' || *text == 'z')
        text++;
    else if (take_field(&text, "+-", 2, &hours))
        take_field(&text, ":", 2, &minutes);
    *zone = sign * (hours * HOUR + minutes * MINUTE);
    return !*text && hours < 24 && minutes < 60;
}

bool date_parse(const char *text, KabeDate *date)
{
    static const char *const marks[DATE_FIELDS] = {"", "-", "-", "Tt", ":", ":"};
    int given[DATE_FIELDS] = {0}, count = 0, zone;
    while (count < DATE_FIELDS && take_field(&text, marks[count], count ? 2 : 4, &given[count]))
        count++;
    if (count <= DATE_DAY || !parse_zone(text, &zone))
        return false;
    int64_t days = days_before(given[DATE_YEAR], given[DATE_MONTH]) + given[DATE_DAY] - 1;
    int time = given[DATE_HOUR] * HOUR + given[DATE_MINUTE] * MINUTE + given[DATE_SECOND];
    *date = date_clamp((KabeDate){days * DAY + time - zone, zone});
    /* A date that does not exist, such as 30 February, comes back as another. */
    int found[DATE_FIELDS];
    date_split(date->seconds + zone, found);
    return memcmp(found, given, sizeof found) == 0;
}
