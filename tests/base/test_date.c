#include <time.h>

#include "base/date.h"
#include "testing.h"

static void the_calendar_agrees_with_the_c_library(void **state)
{
    (void)state;
    for (time_t seconds = 0; seconds < INT32_MAX - 86400; seconds += 86400 - 7) {
        const struct tm *utc = gmtime(&seconds);
        const int wanted[DATE_FIELDS] = {utc->tm_year + 1900, utc->tm_mon + 1, utc->tm_mday,
                                         utc->tm_hour,        utc->tm_min,     utc->tm_sec};
        int fields[DATE_FIELDS];
        date_split(seconds, fields);
        assert_memory_equal(fields, wanted, sizeof wanted);
    }
}

static void dates_are_read_and_written(void **state)
{
    (void)state;
    static const struct {
        const char *given, *written;
        int64_t seconds;
    } cases[] = {
        {"1970-01-02", "1970-01-02T00:00:00+00:00", 86400},
        {"1969-12-31T20:00-04", "1969-12-31T20:00:00-04:00", 0},
        {"2000-02-29t05:30:07+05:30", "2000-02-29T05:30:07+05:30", 951782407},
        {"2100-03-01T00:00:00Z", "2100-03-01T00:00:00+00:00", 4107542400},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        KabeDate date;
        char text[DATE_TEXT_SIZE];
        assert_true(date_parse(cases[i].given, &date));
        assert_int_equal(date.seconds, cases[i].seconds);
        date_format(date, text);
        assert_string_equal(text, cases[i].written);
    }
}

static void what_is_no_date_is_refused(void **state)
{
    (void)state;
    static const char *const cases[] = {"",
                                        "2026",
                                        "2026-03",
                                        "14/03/2026",
                                        "2100-02-29",
                                        "2026-13-01",
                                        "2026-00-00",
                                        "0000-01-01",
                                        "2026-03-14T24:00",
                                        "2026-03-14T",
                                        "2026-03-14+24:00",
                                        "2026-03-140"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (date_parse(cases[i], &(KabeDate){0}))
            fail_msg("\"%s\" was taken for a date", cases[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_calendar_agrees_with_the_c_library),
        cmocka_unit_test(dates_are_read_and_written),
        cmocka_unit_test(what_is_no_date_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
