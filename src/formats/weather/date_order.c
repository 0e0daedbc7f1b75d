/* Which number of a date is the day and which the month, from all the rows together. */
#include "formats/weather/reading.h"

#include "base/error.h"
#include "formats/table/words.h"

#include <math.h>
#include <string.h>

static bool is_single(unsigned orders) {
    return (orders & (orders - 1)) == 0;
}

static burgh_date_order first_of(unsigned orders) {
    return orders & BURGH_ORDER_BIT(BURGH_DATE_ORDER_DMY)   ? BURGH_DATE_ORDER_DMY
           : orders & BURGH_ORDER_BIT(BURGH_DATE_ORDER_MDY) ? BURGH_DATE_ORDER_MDY
                                                            : BURGH_DATE_ORDER_YMD;
}

/* The orders under which the record runs on across some midnight. Under a wrong one it leaps. */
static unsigned unbroken_orders(const burgh_wind_reading *reading, unsigned orders) {
    unsigned unbroken = 0;
    for (uint32_t index = 1; index < reading->rows.count; index++) {
        const burgh_stamp *before = &reading->rows.items[index - 1].stamp;
        const burgh_stamp *stamp = &reading->rows.items[index].stamp;
        bool new_day = memcmp(before->numbers, stamp->numbers, sizeof stamp->numbers) != 0;
        for (burgh_date_order order = BURGH_DATE_ORDER_YMD;
             new_day && order <= BURGH_DATE_ORDER_MDY; order++) {
            if ((orders & BURGH_ORDER_BIT(order)) &&
                fabs(burgh_stamp_moment(stamp, order) - burgh_stamp_moment(before, order)) <=
                    12 * BURGH_SECONDS_PER_HOUR) {
                unbroken |= BURGH_ORDER_BIT(order);
            }
        }
    }
    return unbroken;
}

static unsigned narrow(unsigned orders, unsigned likely) {
    return (orders & likely) != 0 ? orders & likely : orders;
}

static unsigned narrow_by_spelling(const burgh_wind_reading *reading, const burgh_stamp *stamp,
                                   unsigned orders) {
    burgh_words name = burgh_words_of(burgh_columns_name(&reading->columns, BURGH_COLUMN_TIME));
    if (burgh_words_have(&name, "mm dd yyyy|mm dd yy|m d y|mdy")) {
        orders = narrow(orders, BURGH_ORDER_BIT(BURGH_DATE_ORDER_MDY));
    }
    if (stamp->is_dotted || burgh_words_have(&name, "dd mm|d m y|dmy|tt mm")) {
        orders = narrow(orders, BURGH_ORDER_BIT(BURGH_DATE_ORDER_DMY));
    }
    return stamp->is_dashed ? orders : narrow(orders, ~BURGH_ORDER_BIT(BURGH_DATE_ORDER_YMD));
}

static burgh_status settle_doubt(const burgh_wind_reading *reading, const burgh_wind_row *first,
                                 unsigned orders, burgh_error *error) {
    const int16_t *numbers = first->stamp.numbers;
    bool one_day = true;
    for (uint32_t index = 0; index < reading->rows.count; index++) {
        one_day &=
            memcmp(reading->rows.items[index].stamp.numbers, numbers, 3 * sizeof *numbers) == 0;
    }
    bool year_last = !(orders & BURGH_ORDER_BIT(BURGH_DATE_ORDER_YMD));
    if (one_day && year_last && numbers[0] == numbers[1]) {
        return BURGH_OK;
    }
    burgh_error doubt;
    burgh_error_format(&doubt,
                       "%s:%u: the date %02d/%02d/%02d is ambiguous: nothing in the file shows "
                       "which number is the day and which the month. Set %s.date_order to %s.",
                       reading->name, first->line, numbers[0], numbers[1], numbers[2], reading->key,
                       year_last ? "dmy or mdy" : "ymd, dmy or mdy");
    /* The wind of a single day is the same whatever that day is called. */
    if (one_day && reading->settings.start[0] == '\0') {
        burgh_input_warn(reading->log, "%s", doubt.message);
        return BURGH_OK;
    }
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "%s", doubt.message);
}

burgh_status burgh_wind_settle_date_order(burgh_wind_reading *reading, burgh_error *error) {
    burgh_date_order wish = reading->settings.date_order;
    unsigned orders = wish != 0 ? BURGH_ORDER_BIT(wish) : ~0u;
    const burgh_wind_row *first = NULL;
    for (uint32_t index = 0; index < reading->rows.count; index++) {
        const burgh_wind_row *row = &reading->rows.items[index];
        first = first == NULL && !row->stamp.is_fixed ? row : first;
        orders &= row->stamp.orders;
        if (orders == 0) {
            return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                              "%s:%u: the date %02d/%02d/%02d does not fit %s. Write every date "
                              "in one order, and check %s.date_order.",
                              reading->name, row->line, row->stamp.numbers[0],
                              row->stamp.numbers[1], row->stamp.numbers[2],
                              wish != 0 ? "the order that is set" : "the order of those above it",
                              reading->key);
        }
    }
    if (first == NULL) {
        return BURGH_OK;
    }
    orders = narrow_by_spelling(reading, &first->stamp, orders);
    orders = is_single(orders) ? orders : narrow(orders, unbroken_orders(reading, orders));
    reading->date_order = first_of(orders);
    return is_single(orders) ? BURGH_OK : settle_doubt(reading, first, orders, error);
}
