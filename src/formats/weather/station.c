/* What a weather file says of its station: its place, its clock and the height of its mast. */
#include "formats/weather/reading.h"

#include "formats/table/amount.h"
#include "formats/table/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* AERMET writes a place as "29.967N" and "95.350W". */
static void take_number(const char *cell, double scale, double least, double most, double *fact) {
    double number = 0;
    const char *rest = burgh_amount_scan(cell, BURGH_DECIMAL_AUTOMATIC, &number);
    int side = rest != NULL ? burgh_place_in_list(rest, strlen(rest), "|n|e|s|w") : -1;
    number *= side >= 3 ? -scale : scale;
    if (isnan(*fact) && side >= 0 && number >= least && number <= most) {
        *fact = number;
    }
}

/* The zone in a name such as "Tid (UTC)" or "Date Time, GMT-05:00", or NaN. */
static double zone_in_name(const char *name) {
    burgh_words words = burgh_words_of(name);
    if (!burgh_words_have(&words, "utc|gmt|zulu")) {
        return NAN;
    }
    const char *sign = strpbrk(name, "+-");
    while (sign != NULL && !(sign - name >= 3 && burgh_is_listed(sign - 3, 3, "utc|gmt"))) {
        sign = strpbrk(sign + 1, "+-");
    }
    if (sign == NULL) {
        return 0;
    }
    char clock[16];
    burgh_stamp stamp = {0};
    snprintf(clock, sizeof clock, "0:00%.*s", (int)strspn(sign, "+-0123456789:"), sign);
    return burgh_stamp_parse(clock, &stamp) ? stamp.zone / 60.0 : NAN;
}

static void take_row(burgh_station *station, const burgh_table_row *row, const int *at) {
    take_number(burgh_table_cell(row, at[BURGH_COLUMN_LATITUDE]), 1, -90, 90, &station->latitude);
    take_number(burgh_table_cell(row, at[BURGH_COLUMN_LONGITUDE]), 1, -180, 360,
                &station->longitude);
    const char *zone = burgh_table_cell(row, at[BURGH_COLUMN_ZONE]);
    take_number(zone, 1, -12, 14, &station->zone);
    station->zone = isnan(station->zone) ? zone_in_name(zone) : station->zone;
    take_number(burgh_table_cell(row, at[BURGH_COLUMN_ZONE_SECONDS]), 1 / 3600.0, -12, 14,
                &station->zone);
    station->zone = fabs(remainder(station->zone, 0.25)) < 1e-6 ? station->zone : NAN;
    take_number(burgh_table_cell(row, at[BURGH_COLUMN_MAST]), 1, 0.1, 1000, &station->mast);
}

static bool next_title(const burgh_wind_reading *reading, burgh_table *table,
                       burgh_table_row *row) {
    table->width = 0;
    return burgh_table_next(table, row, NULL) == BURGH_OK && row->count > 0 &&
           row->line <= reading->header.line && row->line <= BURGH_TABLE_MAX_TITLE_LINES;
}

/* A line of names, with their values in the next. With several places in the file, the rows that
 * are picked have theirs here too. */
static void take_title_tables(burgh_wind_reading *reading, burgh_table table) {
    burgh_table_row row;
    while (next_title(reading, &table, &row) && row.line < reading->header.line) {
        burgh_column_names names = burgh_table_names(&row);
        burgh_columns columns =
            burgh_columns_start(reading->columns.meanings, BURGH_COLUMN_COUNT, NULL, names);
        burgh_columns_choose(&columns, BURGH_COLUMN_LATITUDE, BURGH_COLUMN_MAST);
        burgh_row_picker picker;
        if (burgh_row_picker_make("", reading->settings.rows, names, &picker, NULL) != BURGH_OK) {
            picker.count = 0;
        }
        for (burgh_table below = table;
             next_title(reading, &below, &row) && row.line < reading->header.line;) {
            if (burgh_table_row_has_number(&row) &&
                burgh_row_picker_keeps(&picker, row.cells, row.count)) {
                take_row(&reading->station, &row, columns.at);
                break;
            }
        }
    }
}

static void take_titles(burgh_wind_reading *reading) {
    burgh_table table = reading->table;
    burgh_table_go_to(&table, 1);
    if (!burgh_wind_has_titles(reading->format)) {
        take_title_tables(reading, table);
        return;
    }
    int at[BURGH_COLUMN_COUNT];
    for (int meaning = 0; meaning < BURGH_COLUMN_COUNT; meaning++) {
        at[meaning] = reading->format->title_cells[meaning] - 1;
    }
    burgh_table_row row;
    if (next_title(reading, &table, &row)) {
        take_row(&reading->station, &row, at);
    }
}

/* The zone in a title such as "All times are in UTC", or NaN. "Made at 12:00 UTC" says nothing of
 * the rows. */
static double zone_in_titles(const burgh_wind_reading *reading) {
    const char *line = reading->text;
    double zone = NAN;
    for (uint32_t number = 1; number < reading->header.line && isnan(zone); number++) {
        char title[160];
        size_t length = strcspn(line, "\n");
        snprintf(title, sizeof title, "%.*s", (int)length, line);
        burgh_words words = burgh_words_of(title);
        if (burgh_words_have(&words, "times|timestamps|time zone|timezone|all data") &&
            !burgh_words_have(&words, "local|lst|offset|not")) {
            zone = zone_in_name(title);
        }
        line += length + 1;
    }
    return zone;
}

void burgh_wind_find_station(burgh_wind_reading *reading) {
    burgh_station *station = &reading->station;
    const burgh_columns *columns = &reading->columns;
    double named =
        burgh_column_height(burgh_columns_name(columns, burgh_wind_speed_column(columns)));
    *station = (burgh_station){NAN, NAN, NAN, named > 0 && named <= 1000 ? named : NAN};
    for (int meaning = BURGH_COLUMN_TIME; meaning <= BURGH_COLUMN_HOUR && isnan(station->zone);
         meaning++) {
        station->zone = zone_in_name(burgh_columns_name(columns, meaning));
    }
    if (isnan(station->zone) && reading->format->is_in_utc) {
        station->zone = 0;
    }
    take_titles(reading);
    take_row(station, &reading->row, columns->at);
    station->zone = isnan(station->zone) ? zone_in_titles(reading) : station->zone;
    station->longitude -= station->longitude > 180 ? 360 : 0;
}
