#include "base/timestamp.h"

static bool has_form(abp_span text)
{
    static const char form[] = "0000-00-00T00:00:00Z";
    if (text.size != sizeof form - 1)
        return false;
#pragma GCC unroll 20
    for (size_t i = 0; i < sizeof form - 1; i++)
        if (form[i] == '0' ? !abp_is_digit(text.data[i]) : text.data[i] != form[i])
            return false;
    return true;
}

static int64_t two_digits(const char *text)
{
    return (text[0] - '0') * 10 + (text[1] - '0');
}

/* Counted from the year 0000, which is a leap year. A month of 13 is the end of the year. */
static int64_t days_before(int64_t year, int64_t month)
{
    static const int before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    int64_t years = year + (month > 2);
    int64_t leap_days = (years + 3) / 4 - (years + 99) / 100 + (years + 399) / 400;
    return year * 365 + before[month - 1] + leap_days;
}

bool abp_timestamp_parse(abp_span text, int64_t *seconds)
{
    if (!has_form(text))
        return false;
    int64_t year = two_digits(text.data) * 100 + two_digits(text.data + 2);
    int64_t month = two_digits(text.data + 5);
    int64_t day = two_digits(text.data + 8);
    int64_t hour = two_digits(text.data + 11);
    int64_t minute = two_digits(text.data + 14);
    int64_t second = two_digits(text.data + 17);
    if (month < 1 || month > 12 || day < 1 || hour > 23 || minute > 59 || second > 59)
        return false;
    int64_t days = days_before(year, month) + day - 1;
    if (days >= days_before(year, month + 1))
        return false;
    *seconds = (((days - days_before(1970, 1)) * 24 + hour) * 60 + minute) * 60 + second;
    return true;
}

const char *abp_timestamp_text(abp_arena *arena, int64_t seconds)
{
    enum { DAY = 86400 };
    int64_t days = (seconds - ABP_EARLIEST_TIME) / DAY;
    int rest = (int)((seconds - ABP_EARLIEST_TIME) % DAY);
    int year = (int)(days / 366);
    int month = 1;
    while (days_before(year + 1, 1) <= days)
        year++;
    while (days_before(year, month + 1) <= days)
        month++;
    return abp_format(arena, "%04d-%02d-%02dT%02d:%02d:%02dZ", year, month,
                      (int)(days - days_before(year, month)) + 1, rest / 3600, rest / 60 % 60,
                      rest % 60);
}
