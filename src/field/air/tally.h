/* The statistics of the air at one place, in memory that does not grow with the run. */
#ifndef BURGH_FIELD_AIR_TALLY_H
#define BURGH_FIELD_AIR_TALLY_H

#include <burgh/field.h>

/* Sixteen to each doubling, so they reach down to a 64th of the peak. */
#define BURGH_TALLY_BINS 96

/* The means of hours, or of days. */
typedef struct burgh_air_periods {
    double number;        /* Of the one that is open, from the first midnight. */
    double dose, seconds; /* In that one. */
    double peak;
    uint32_t count, over;
    float highest[BURGH_AIR_HIGHEST_KEPT];
    uint16_t bins[BURGH_TALLY_BINS]; /* The first holds the peak, and the last all that is lower. */
} burgh_air_periods;

/* A concentration, and the time for which it stands, in seconds from the first midnight. */
typedef struct burgh_air_spell {
    double from, to;
    double value;
    float groups[BURGH_MAX_SOURCE_GROUPS];
} burgh_air_spell;

typedef struct burgh_air_tally {
    burgh_air_spell spell; /* The last, which is counted only once it is known how long it stood. */
    double dose, seconds;
    double group_doses[BURGH_MAX_SOURCE_GROUPS];
    burgh_air_periods hours, days;
} burgh_air_tally;

extern const burgh_layout burgh_air_tally_reflection;

/* Ends the last spell where this one begins, unless it has ended already. */
void burgh_air_tally_begin(burgh_air_tally *tally, const burgh_air_settings *settings,
                           const burgh_air_spell *spell);

burgh_air_place_summary burgh_air_tally_summary(const burgh_air_tally *tally,
                                                const burgh_air_settings *settings, double now);

#endif
