/* Dates of the Gregorian calendar. C's own functions for them share static state or depend on the
 * machine's time zone. */
#ifndef KABE_DATE_H
#define KABE_DATE_H

#include "base/base.h"
#include "kabe.h"

enum { DATE_YEAR, DATE_MONTH, DATE_DAY, DATE_HOUR, DATE_MINUTE, DATE_SECOND, DATE_FIELDS };
enum { DATE_TEXT_SIZE = 32 };

/* The nearest date from 1970 to 9999 whose zone is whole minutes, and less than a day. */
KabeDate date_clamp(KabeDate date);
/* Splits the seconds since 1970 began. Months and days count from 1. */
void date_split(int64_t seconds, int fields[DATE_FIELDS]);

/* The text is the local time and the zone, as in 2026-03-14T15:09:26+01:00. */
void date_format(KabeDate date, char text[DATE_TEXT_SIZE]);
/* Also takes Z for the zone, and a date that stops before its zone, its seconds or its time. */
bool date_parse(const char *text, KabeDate *date);

#endif
