/* Dates and times of day, in the spellings that people and programs write. */
#include "formats/weather/stamp.h"

#include "formats/file/number.h"
#include "formats/table/words.h"

#include <math.h>
#include <string.h>
#include <time.h>

/* ---- The calendar ---- */

_Static_assert(sizeof(time_t) == 8, "dates run from the year 1 to 9999");

/* Days are taken at noon, where a time zone that counts leap seconds cannot move them. */
#define NOON (BURGH_SECONDS_PER_DAY / 2)

int32_t burgh_date_days(burgh_date date) {
    struct tm noon = {
        .tm_year = date.year - 1900, .tm_mon = date.month - 1, .tm_mday = date.day, .tm_hour = 12};
    return (int32_t)floor((double)timegm(&noon) / BURGH_SECONDS_PER_DAY);
}

burgh_date burgh_date_from_days(int32_t days) {
    struct tm noon = {0};
    gmtime_r(&(time_t){(time_t)(days * BURGH_SECONDS_PER_DAY + NOON)}, &noon);
    return (burgh_date){noon.tm_year + 1900, noon.tm_mon + 1, noon.tm_mday};
}

static bool is_real(burgh_date date) {
    return date.year >= 1 && date.year <= 9999 && date.month >= 1 && date.month <= 12 &&
           date.day >= 1 &&
           (date.day <= 28 || burgh_date_from_days(burgh_date_days(date)).day == date.day);
}

static int full_year(int year) {
    return year >= 100 || year < 0 ? year : year + (year < 50 ? 2000 : 1900);
}

burgh_date burgh_stamp_date(const burgh_stamp *stamp, burgh_date_order order) {
    const int16_t *numbers = stamp->numbers;
    if (stamp->is_fixed || order == BURGH_DATE_ORDER_YMD) {
        return (burgh_date){full_year(numbers[0]), numbers[1], numbers[2]};
    }
    bool day_first = order == BURGH_DATE_ORDER_DMY;
    return (burgh_date){full_year(numbers[2]), numbers[day_first], numbers[!day_first]};
}

double burgh_stamp_moment(const burgh_stamp *stamp, burgh_date_order order) {
    return burgh_date_days(burgh_stamp_date(stamp, order)) * BURGH_SECONDS_PER_DAY + stamp->seconds;
}

bool burgh_stamp_set_date(burgh_stamp *stamp, burgh_date date) {
    date.year = full_year(date.year);
    if (!is_real(date)) {
        return false;
    }
    stamp->numbers[0] = (int16_t)date.year;
    stamp->numbers[1] = (int16_t)date.month;
    stamp->numbers[2] = (int16_t)date.day;
    stamp->is_fixed = true;
    stamp->orders = BURGH_ORDER_BIT(BURGH_DATE_ORDER_YMD) | BURGH_ORDER_BIT(BURGH_DATE_ORDER_DMY) |
                    BURGH_ORDER_BIT(BURGH_DATE_ORDER_MDY);
    return true;
}

bool burgh_stamp_set_moment(burgh_stamp *stamp, double seconds) {
    double days = floor(seconds / BURGH_SECONDS_PER_DAY);
    stamp->seconds = seconds - days * BURGH_SECONDS_PER_DAY;
    stamp->has_clock = true;
    return days > -7e5 && days < 3e6 &&
           burgh_stamp_set_date(stamp, burgh_date_from_days((int32_t)days));
}

int burgh_month_named(const char *text, size_t length) {
    static const char *const names[] = {"jan|january|januar",
                                        "feb|february|februar",
                                        "mar|march|mrz|märz|mär",
                                        "apr|april",
                                        "may|mai",
                                        "jun|june|juni",
                                        "jul|july|juli",
                                        "aug|august",
                                        "sep|sept|september",
                                        "oct|october|okt|oktober",
                                        "nov|november",
                                        "dec|december|dez|dezember"};
    for (int month = 0; month < 12; month++) {
        if (burgh_is_listed(text, length, names[month])) {
            return month + 1;
        }
    }
    return 0;
}

/* ---- Spellings ---- */

#define WEEKDAYS                                                                                   \
    "mon|tue|tues|wed|thu|thur|thurs|fri|sat|sun|monday|tuesday|wednesday|thursday|friday|"        \
    "saturday|sunday"

static int take_digits(const char **text, size_t count) {
    int number = 0;
    for (; count > 0; count--) {
        number = number * 10 + (*(*text)++ - '0');
    }
    return number;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (burgh_is_letter(text[length]) || (text[length] == '\xC3' && text[length + 1] != '\0')) {
        length += text[length] == '\xC3' ? 2 : 1;
    }
    return length;
}

static bool take_word(const char **text, const char *list) {
    const char *word = *text + strspn(*text, " ");
    size_t length = word_length(word);
    bool listed = length > 0 && burgh_is_listed(word, length, list);
    *text = listed ? word + length : *text;
    return listed;
}

/* "Z", "UTC", "+01:00", "-0500", "GMT+1" or "+0000 UTC". */
static bool take_zone(const char **text, burgh_stamp *stamp) {
    stamp->has_zone |= take_word(text, "z|utc|gmt");
    const char *sign = *text + strspn(*text, " ");
    if (*sign != '+' && *sign != '-') {
        return true;
    }
    *text = sign + 1;
    size_t digits = strspn(*text, BURGH_DIGITS);
    if (digits == 0 || digits == 3 || digits > 4) {
        return false;
    }
    int minutes = 60 * take_digits(text, digits == 1 ? 1 : 2);
    *text += **text == ':';
    minutes += strspn(*text, BURGH_DIGITS) == 2 ? take_digits(text, 2) : 0;
    stamp->zone = (int16_t)(*sign == '-' ? -minutes : minutes);
    stamp->has_zone = true;
    (void)take_word(text, "utc|gmt");
    return minutes <= 15 * 60;
}

/* "7", "07:30", "7.30", "7h30", "0730", "07:30:15.5". */
static bool take_clock_numbers(const char **text, int *hour, double *seconds) {
    size_t digits = strspn(*text, BURGH_DIGITS);
    if (digits == 0 || digits > 6) {
        return false;
    }
    *hour = take_digits(text, 2 - digits % 2);
    for (int scale = 60; scale > 0; scale /= 60) {
        bool marked = **text != '\0' && strchr(":.h", **text) != NULL;
        if (strspn(*text + marked, BURGH_DIGITS) < 2) {
            return true;
        }
        *text += marked;
        int part = take_digits(text, 2);
        if (part > 59 + (scale == 1)) {
            return false;
        }
        *seconds += scale * part;
    }
    double fraction = 0;
    if (**text == '.' || **text == ',') {
        *text += burgh_number_scan(*text, 1 + strspn(*text + 1, BURGH_DIGITS), **text, &fraction);
    }
    *seconds += fraction;
    return true;
}

static bool parse_clock(const char *text, burgh_stamp *stamp) {
    int hour = 0;
    double seconds = 0;
    if (stamp->has_clock || !take_clock_numbers(&text, &hour, &seconds)) {
        return false;
    }
    text += strncmp(text, "\xE2\x80\xAF", 3) == 0 ? 3 : 0; /* Newer systems put this before "PM". */
    bool morning = take_word(&text, "am|a"), afternoon = !morning && take_word(&text, "pm|p");
    if (morning || afternoon) {
        if (hour > 12) {
            return false;
        }
        hour = hour % 12 + (afternoon ? 12 : 0);
        text += burgh_is_listed(text, strnlen(text, 3), ".m.") ? 3 : 0;
    }
    take_word(&text, "h|hrs|uhr");
    stamp->seconds = hour * 3600 + seconds;
    stamp->has_clock = true;
    if (!take_zone(&text, stamp)) {
        return false;
    }
    size_t zone_name = word_length(text += strspn(text, " "));
    bool named_zone = zone_name >= 3 && zone_name <= 4 && strchr("TZ", text[zone_name - 1]) != NULL;
    return text[named_zone ? zone_name : 0] == '\0' && stamp->seconds <= BURGH_SECONDS_PER_DAY;
}

typedef struct date_parts {
    int numbers[3];
    size_t digits[3];
    int count;
    int month;      /* If it was named. */
    char separator; /* The one after the first number. */
} date_parts;

static bool take_date_parts(const char **text, date_parts *parts) {
    take_word(text, WEEKDAYS);
    while (parts->count + (parts->month > 0) < 3) {
        *text += strspn(*text, " ,./-_");
        size_t digits = strspn(*text, BURGH_DIGITS), letters = word_length(*text);
        if (digits == 1 || digits == 2 || digits == 4) {
            parts->digits[parts->count] = digits;
            parts->numbers[parts->count++] = take_digits(text, digits);
            parts->separator = parts->count == 1 ? **text : parts->separator;
            take_word(text, "st|nd|rd|th");
        } else if (parts->month == 0 && (parts->month = burgh_month_named(*text, letters)) > 0) {
            *text += letters;
        } else {
            return false;
        }
    }
    /* In "07/15 01:00" the third number is the hour, and the year is missing. */
    return **text != ':' || parts->digits[0] > 2 || parts->digits[parts->count - 1] > 2;
}

static bool set_date_parts(const date_parts *parts, burgh_stamp *stamp) {
    const int *numbers = parts->numbers;
    bool year_first = parts->digits[0] > 2;
    if (parts->month > 0) {
        return burgh_stamp_set_date(
            stamp, (burgh_date){numbers[!year_first], parts->month, numbers[year_first]});
    }
    if (year_first) {
        return burgh_stamp_set_date(stamp, (burgh_date){numbers[0], numbers[1], numbers[2]});
    }
    for (int index = 0; index < 3; index++) {
        stamp->numbers[index] = (int16_t)numbers[index];
    }
    for (burgh_date_order order = BURGH_DATE_ORDER_YMD; order <= BURGH_DATE_ORDER_MDY; order++) {
        stamp->orders |= is_real(burgh_stamp_date(stamp, order)) ? BURGH_ORDER_BIT(order) : 0;
    }
    stamp->is_dotted = parts->separator == '.';
    stamp->is_dashed = parts->separator == '-';
    return stamp->orders != 0;
}

/* "20200715", with or without the time of day straight after it. */
static bool take_packed_date(const char **text, burgh_stamp *stamp) {
    burgh_date date;
    date.year = take_digits(text, 4);
    date.month = take_digits(text, 2);
    date.day = take_digits(text, 2);
    return date.year >= 1900 && date.year < 2200 && burgh_stamp_set_date(stamp, date);
}

bool burgh_stamp_parse(const char *text, burgh_stamp *stamp) {
    text += text[0] == '\''; /* A spreadsheet's way to keep a cell as text. */
    size_t digits = strspn(text, BURGH_DIGITS);
    burgh_stamp clock = *stamp;
    bool may_be_clock = stamp->orders != 0 || text[digits] == ':' || strpbrk(text, "./-") == NULL;
    if (digits < 8 && may_be_clock && parse_clock(text, &clock)) {
        *stamp = clock;
        return true;
    }
    date_parts parts = {0};
    if (stamp->orders != 0 ||
        !(digits >= 8 ? digits % 2 == 0 && take_packed_date(&text, stamp)
                      : take_date_parts(&text, &parts) && set_date_parts(&parts, stamp))) {
        return false;
    }
    text += strspn(text, " ,.Tt_:-");
    take_word(&text, "at");
    return *text == '\0' || parse_clock(text + strspn(text, " "), stamp);
}
