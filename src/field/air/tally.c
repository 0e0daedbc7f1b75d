/* The statistics of the air at one place, in memory that does not grow with the run. */
#include "field/air/tally.h"

#include "base/bits.h"
#include "field/weather/weather.h"

#include <math.h>

/* A float's bits from here up are its exponent and four bits of its fraction. */
enum { BIN_SHIFT = 19 };

#define TIME(record, member)                                                                       \
    { BURGH_FIELD(record, member, BURGH_TYPE_DOUBLE), .maximum = 1e24, .unit = "s" }

static const burgh_field periods_fields[] = {
    {BURGH_FIELD(burgh_air_periods, number, BURGH_TYPE_DOUBLE)},
    {BURGH_FIELD(burgh_air_periods, dose, BURGH_TYPE_DOUBLE)},
    TIME(burgh_air_periods, seconds),
    {BURGH_FIELD(burgh_air_periods, peak, BURGH_TYPE_DOUBLE), .unit = "µg/m³"},
    {BURGH_FIELD(burgh_air_periods, count, BURGH_TYPE_UINT32)},
    {BURGH_FIELD(burgh_air_periods, over, BURGH_TYPE_UINT32)},
    {BURGH_FIELD(burgh_air_periods, highest, BURGH_TYPE_FLOAT), .unit = "µg/m³"},
    {BURGH_FIELD(burgh_air_periods, bins, BURGH_TYPE_UINT16)}};
static const burgh_layout periods_layout = {BURGH_LAYOUT(burgh_air_periods, periods_fields)};

static const burgh_field spell_fields[] = {
    TIME(burgh_air_spell, from),
    TIME(burgh_air_spell, to),
    {BURGH_FIELD(burgh_air_spell, value, BURGH_TYPE_DOUBLE), .unit = "µg/m³"},
    {BURGH_FIELD(burgh_air_spell, groups, BURGH_TYPE_FLOAT), .unit = "µg/m³"}};
static const burgh_layout spell_layout = {BURGH_LAYOUT(burgh_air_spell, spell_fields)};

static const burgh_field tally_fields[] = {
    {BURGH_FIELD(burgh_air_tally, spell, BURGH_TYPE_RECORD), .layout = &spell_layout},
    {BURGH_FIELD(burgh_air_tally, dose, BURGH_TYPE_DOUBLE)},
    TIME(burgh_air_tally, seconds),
    {BURGH_FIELD(burgh_air_tally, group_doses, BURGH_TYPE_DOUBLE)},
    {BURGH_FIELD(burgh_air_tally, hours, BURGH_TYPE_RECORD), .layout = &periods_layout},
    {BURGH_FIELD(burgh_air_tally, days, BURGH_TYPE_RECORD), .layout = &periods_layout}};
const burgh_layout burgh_air_tally_reflection = {BURGH_LAYOUT(burgh_air_tally, tally_fields)};

static uint32_t bin_of(double value) {
    return value > 0.0 ? burgh_float_bits((float)BURGH_MIN(value, 1e38)) >> BIN_SHIFT : 0;
}

static void count_in(uint16_t *bins, uint32_t place, uint32_t amount) {
    uint16_t *bin = &bins[BURGH_MIN(place, BURGH_TALLY_BINS - 1)];
    *bin = (uint16_t)BURGH_MIN(*bin + amount, UINT16_MAX);
}

static void close_period(burgh_air_periods *periods, double limit) {
    if (!(periods->seconds > 0.0)) {
        return;
    }
    double mean = periods->dose / periods->seconds;
    if (mean > periods->peak) {
        uint32_t rise = bin_of(mean) - bin_of(periods->peak);
        for (uint32_t place = BURGH_TALLY_BINS - 1; rise > 0 && place-- > 0;) {
            count_in(periods->bins, place + rise, periods->bins[place]);
            periods->bins[place] = 0;
        }
        periods->peak = mean;
    }
    count_in(periods->bins, bin_of(periods->peak) - bin_of(mean), 1);
    float value = (float)BURGH_MIN(mean, 1e38);
    for (uint32_t place = BURGH_AIR_HIGHEST_KEPT; place-- > 0 && value > periods->highest[place];) {
        bool goes_higher = place > 0 && value > periods->highest[place - 1];
        periods->highest[place] = goes_higher ? periods->highest[place - 1] : value;
    }
    periods->count++;
    periods->over += limit > 0.0 && mean > limit;
    periods->dose = periods->seconds = 0.0;
}

static void add_to_periods(burgh_air_periods *periods, double length, double limit, double value,
                           double from, double to) {
    /* No update is longer than this, so a damaged save cannot make the loop endless. */
    double first = floor(from / length);
    for (int step = 0; step < 1 << 16 && (first + step) * length < to; step++) {
        double number = first + step;
        double seconds = BURGH_MIN(to, (number + 1.0) * length) - BURGH_MAX(from, number * length);
        /* Ticks seldom end exactly on the hour, and a sliver of rounding must not begin one. */
        if (seconds > 1e-9 * (to - from)) {
            if (number != periods->number) {
                close_period(periods, limit);
                periods->number = number;
            }
            periods->dose += value * seconds;
            periods->seconds += seconds;
        }
    }
}

static void settle(burgh_air_tally *tally, const burgh_air_settings *settings, double now) {
    const burgh_air_spell *spell = &tally->spell;
    double to = BURGH_MIN(spell->to, now), seconds = to - spell->from;
    if (!(seconds > 0.0)) {
        return;
    }
    tally->dose += spell->value * seconds;
    tally->seconds += seconds;
    for (uint32_t group = 0; group < BURGH_MAX_SOURCE_GROUPS; group++) {
        tally->group_doses[group] += spell->groups[group] * seconds;
    }
    add_to_periods(&tally->hours, BURGH_SECONDS_PER_HOUR, settings->hour_limit, spell->value,
                   spell->from, to);
    add_to_periods(&tally->days, BURGH_SECONDS_PER_DAY, settings->day_limit, spell->value,
                   spell->from, to);
}

void burgh_air_tally_begin(burgh_air_tally *tally, const burgh_air_settings *settings,
                           const burgh_air_spell *spell) {
    settle(tally, settings, spell->from);
    tally->spell = *spell;
}

static double percentile(const burgh_air_periods *periods, uint32_t thousandths) {
    uint32_t rank = (uint32_t)((uint64_t)periods->count * (1000 - thousandths) / 1000) + 1;
    uint32_t top = bin_of(periods->peak);
    if (rank <= BURGH_AIR_HIGHEST_KEPT) {
        return rank == 1 ? periods->peak : periods->highest[rank - 1];
    }
    for (uint32_t place = 0, above = 0; place + 1 < BURGH_TALLY_BINS && place < top; place++) {
        above += periods->bins[place];
        if (above >= rank) {
            double middle = burgh_float_from_bits((2 * (top - place) + 1) << (BIN_SHIFT - 1));
            return BURGH_MIN(middle, periods->peak);
        }
    }
    return 0.0;
}

/* The last period counts once half of it has passed, or while there is no other. */
static void close_last(burgh_air_periods *periods, double length, double limit, double now) {
    if (periods->count == 0 || now >= (periods->number + 0.5) * length) {
        close_period(periods, limit);
    }
}

burgh_air_place_summary burgh_air_tally_summary(const burgh_air_tally *tally,
                                                const burgh_air_settings *settings, double now) {
    burgh_air_tally all = *tally;
    settle(&all, settings, now);
    close_last(&all.hours, BURGH_SECONDS_PER_HOUR, settings->hour_limit, now);
    close_last(&all.days, BURGH_SECONDS_PER_DAY, settings->day_limit, now);
    double seconds = all.seconds > 0.0 ? all.seconds : 1.0;
    burgh_air_place_summary summary = {.hours = all.hours.count,
                                       .days = all.days.count,
                                       .mean = all.dose / seconds,
                                       .peak = all.hours.peak,
                                       .p99_8 = percentile(&all.hours, 998),
                                       .daily_peak = all.days.peak,
                                       .daily_p90_4 = percentile(&all.days, 904),
                                       .hours_over = all.hours.over,
                                       .days_over = all.days.over};
    for (uint32_t group = 0; group < BURGH_MAX_SOURCE_GROUPS; group++) {
        summary.groups[group] = all.group_doses[group] / seconds;
    }
    memcpy(summary.highest_hours, all.hours.highest, sizeof summary.highest_hours);
    memcpy(summary.highest_days, all.days.highest, sizeof summary.highest_days);
    return summary;
}
