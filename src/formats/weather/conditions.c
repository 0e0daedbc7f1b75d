/* The weather beside the wind: temperature, cloud, radiation and the state of the boundary layer.
 * A cell that cannot be right counts as missing, since a run can do without any of these. */
#include "formats/weather/reading.h"

#include "formats/features/keys.h"
#include "formats/table/amount.h"
#include "formats/table/words.h"

#include <math.h>
#include <string.h>

#define OKTAS 8.0f

/* What each can be, in SI units. The providers' marks for a missing value all lie outside. */
static const struct {
    float least, most;
} ranges[BURGH_COLUMN_COUNT] = {
    [BURGH_COLUMN_MAST] = {0.1f, 1000},
    [BURGH_COLUMN_TEMPERATURE] = {183, 335},
    [BURGH_COLUMN_CLOUD] = {0, 1},
    [BURGH_COLUMN_RADIATION] = {0, 1500},
    [BURGH_COLUMN_FRICTION_VELOCITY] = {0, 8.99f},
    [BURGH_COLUMN_OBUKHOV_LENGTH] = {-90000, 90000},
    [BURGH_COLUMN_CONVECTIVE_VELOCITY] = {0, 8.99f},
    [BURGH_COLUMN_MIXING_HEIGHT] = {0, 9000},
    [BURGH_COLUMN_MECHANICAL_HEIGHT] = {0, 9000},
    [BURGH_COLUMN_LID_GRADIENT] = {0, 1},
    [BURGH_COLUMN_ROUGHNESS] = {1e-6f, 8},
    [BURGH_COLUMN_BOWEN_RATIO] = {-8, 20},
    [BURGH_COLUMN_ALBEDO] = {0, 1},
};

/* ---- Columns and units ---- */

void burgh_conditions_find(burgh_wind_reading *reading) {
    const burgh_wind_format *format = reading->format;
    burgh_columns *columns = &reading->columns;
    bool has_layers =
        format->cloud_layers != NULL && !burgh_columns_have(columns, BURGH_COLUMN_CLOUD);
    for (uint32_t column = 0; has_layers && column < columns->names.count &&
                              reading->cloud_layer_count < BURGH_WIND_MAX_CLOUD_LAYERS;
         column++) {
        const char *name = columns->names.items[column];
        if (burgh_is_one_of(name, format->cloud_layers)) {
            reading->cloud_layers[reading->cloud_layer_count++] = (int)column;
            columns->at[BURGH_COLUMN_CLOUD] = reading->cloud_layers[0];
        }
    }
    burgh_columns_choose(columns, BURGH_COLUMN_SPEED_QUALITY, BURGH_COLUMN_COUNT - 1);
}

/* The place from 1 of the first list that has one of the text's words, or else `otherwise`. */
static uint32_t unit_in(const char *text, const char *const *lists, uint32_t count,
                        uint32_t otherwise) {
    burgh_words words = burgh_words_of(text);
    for (uint32_t index = 0; index < count; index++) {
        if (burgh_words_have(&words, lists[index])) {
            return index + 1;
        }
    }
    return otherwise;
}

static void note_unit(burgh_wind_reading *reading, int meaning, const char *text) {
    static const char *const degrees[] = {"k|kelvin", "c|degc|celsius|tmpc|hourlydrybulbtempc",
                                          "f|degf|fahrenheit|tmpf"};
    static const char *const covers[] = {"fraction|0 1", "okta|oktas|eighths", "tenths",
                                         "percent|pct"};
    static const char *const energies[] = {"w|wh", "kw|kwh", "j cm", "j", "kj", "mj"};
    static const double watts[] = {1, 1000, 1e4 / 3600, 1 / 3600.0, 1e3 / 3600, 1e6 / 3600};
    if (meaning == BURGH_COLUMN_TEMPERATURE) {
        reading->temperature_unit =
            unit_in(text, degrees, BURGH_COUNT(degrees), reading->temperature_unit);
    } else if (meaning == BURGH_COLUMN_CLOUD) {
        reading->cloud_unit = strchr(text, '%') != NULL
                                  ? BURGH_CLOUD_UNIT_PERCENT
                                  : unit_in(text, covers, BURGH_COUNT(covers), reading->cloud_unit);
    } else if (meaning == BURGH_COLUMN_RADIATION) {
        uint32_t energy = unit_in(text, energies, BURGH_COUNT(energies), 0);
        reading->radiation_scale = energy > 0 ? watts[energy - 1] : reading->radiation_scale;
    } else if (meaning == BURGH_COLUMN_MIXING_HEIGHT && burgh_unit_is_in(BURGH_LENGTH, text)) {
        reading->mixing_scale = burgh_unit_of(BURGH_LENGTH, text, "", 0, 0).scale;
    }
}

void burgh_conditions_note_units(burgh_wind_reading *reading, const burgh_table_row *row) {
    for (int meaning = BURGH_COLUMN_TEMPERATURE; meaning <= BURGH_COLUMN_MIXING_HEIGHT; meaning++) {
        note_unit(reading, meaning, burgh_table_cell(row, reading->columns.at[meaning]));
    }
}

/* ---- One row ---- */

/* In ISD a number is followed by a comma and its quality: "+0234,1". */
static float read_number(burgh_wind_reading *reading, int meaning, const char *cell) {
    const burgh_wind_format *format = reading->format;
    double number = 0;
    const char *rest = burgh_amount_scan(
        cell, format->has_packed_wind ? BURGH_DECIMAL_POINT : BURGH_DECIMAL_AUTOMATIC, &number);
    if (rest == NULL || fabs(number) > 1e9 || burgh_wind_is_marked_missing(reading, cell)) {
        return NAN;
    }
    if (rest[0] != '\0' && !format->has_packed_wind) {
        note_unit(reading, meaning, rest);
    }
    bool is_rejected = format->has_packed_wind && strlen(rest) == 2 &&
                       strchr(format->rejected_flags, rest[1]) != NULL;
    return is_rejected ? NAN : (float)number;
}

/* In oktas, from a METAR's words, each at the middle of its range, or from a number. */
static float read_layer(burgh_wind_reading *reading, const char *cell) {
    static const struct {
        const char *words;
        float oktas;
    } covers[] = {
        {"ovc|ovx|vv", 8}, {"bkn", 6}, {"sct", 3.5f}, {"few", 1.5f}, {"clr|skc|nsc|ncd|cavok", 0}};
    burgh_words words = burgh_words_of(cell);
    for (size_t index = 0; index < BURGH_COUNT(covers); index++) {
        if (burgh_words_have(&words, covers[index].words)) {
            return covers[index].oktas;
        }
    }
    float oktas = read_number(reading, BURGH_COLUMN_CLOUD, cell);
    return oktas <= OKTAS + 1 ? oktas : NAN;
}

bool burgh_conditions_read(burgh_wind_reading *reading) {
    burgh_conditions read;
    bool has_any = false;
    for (int meaning = BURGH_FIRST_CONDITION; meaning < BURGH_COLUMN_COUNT; meaning++) {
        bool is_there = burgh_columns_have(&reading->columns, meaning);
        BURGH_CONDITION(&read, meaning) =
            is_there ? read_number(reading, meaning, burgh_wind_cell(reading, meaning)) : NAN;
        has_any |= is_there;
    }
    if (burgh_wind_is_rejected(reading, BURGH_COLUMN_TEMPERATURE_QUALITY)) {
        BURGH_CONDITION(&read, BURGH_COLUMN_TEMPERATURE) = NAN;
    }
    float *cloud = &BURGH_CONDITION(&read, BURGH_COLUMN_CLOUD);
    for (uint32_t layer = 0; layer < reading->cloud_layer_count; layer++) {
        const char *cell = burgh_table_cell(&reading->row, reading->cloud_layers[layer]);
        *cloud = fmaxf(layer > 0 ? *cloud : NAN, read_layer(reading, cell));
    }
    return !has_any || BURGH_ARRAY_PUSH(NULL, &reading->conditions, read);
}

/* ---- All the rows ---- */

/* The highest value, of those that are no mark for a missing one. */
static float highest(const burgh_wind_reading *reading, int meaning) {
    float most = -INFINITY;
    for (uint32_t index = 0; index < reading->conditions.count; index++) {
        float value = BURGH_CONDITION(&reading->conditions.items[index], meaning);
        most = value < 999 && floorf(value) != 99 ? fmaxf(most, value) : most;
    }
    return most;
}

static uint32_t first_of(uint32_t set, uint32_t named, uint32_t usual) {
    return set != 0 ? set : named != 0 ? named : usual;
}

static void settle_units(burgh_wind_reading *reading) {
    const burgh_wind_format *format = reading->format;
    reading->temperature_unit = first_of(reading->settings.temperature_unit,
                                         reading->temperature_unit, format->temperature_unit);
    if (reading->temperature_unit == BURGH_TEMPERATURE_UNIT_AUTOMATIC) {
        float most = highest(reading, BURGH_COLUMN_TEMPERATURE);
        reading->temperature_is_guessed = most < 180;
        reading->temperature_unit = most >= 180 ? BURGH_TEMPERATURE_UNIT_KELVIN
                                    : most > 57 ? BURGH_TEMPERATURE_UNIT_FAHRENHEIT
                                                : BURGH_TEMPERATURE_UNIT_CELSIUS;
    }
    reading->cloud_unit =
        reading->cloud_layer_count > 0
            ? BURGH_CLOUD_UNIT_OKTAS
            : first_of(reading->settings.cloud_unit, reading->cloud_unit, format->cloud_unit);
    if (reading->cloud_unit == BURGH_CLOUD_UNIT_AUTOMATIC) {
        float most = highest(reading, BURGH_COLUMN_CLOUD);
        reading->cloud_is_guessed = true;
        reading->cloud_unit = most <= 1    ? BURGH_CLOUD_UNIT_FRACTION
                              : most <= 9  ? BURGH_CLOUD_UNIT_OKTAS
                              : most <= 10 ? BURGH_CLOUD_UNIT_TENTHS
                                           : BURGH_CLOUD_UNIT_PERCENT;
    }
    if (reading->radiation_scale == 0) {
        reading->radiation_scale = format->radiation_scale > 0 ? format->radiation_scale : 1;
    }
}

static void convert(const burgh_wind_reading *reading, burgh_conditions *row) {
    static const float wholes[] = {0, 1, OKTAS, 10, 100};
    float *temperature = &BURGH_CONDITION(row, BURGH_COLUMN_TEMPERATURE);
    float *cloud = &BURGH_CONDITION(row, BURGH_COLUMN_CLOUD);
    float *radiation = &BURGH_CONDITION(row, BURGH_COLUMN_RADIATION);
    double degrees = *temperature / (reading->format->has_tenths_of_degrees ? 10.0 : 1.0);
    if (reading->temperature_unit == BURGH_TEMPERATURE_UNIT_FAHRENHEIT) {
        degrees = (degrees - 32) / 1.8;
    }
    *temperature = (float)(degrees + (reading->temperature_unit != BURGH_TEMPERATURE_UNIT_KELVIN) *
                                         BURGH_FREEZING);
    /* Nine oktas is a sky that fog hides. */
    bool is_hidden = reading->cloud_unit == BURGH_CLOUD_UNIT_OKTAS && *cloud == OKTAS + 1;
    *cloud = is_hidden ? 1 : *cloud / wholes[reading->cloud_unit];
    float *mixed = &BURGH_CONDITION(row, BURGH_COLUMN_MIXING_HEIGHT);
    if (reading->mixing_scale > 0 && *mixed != 9999) {
        *mixed = (float)(*mixed * reading->mixing_scale);
    }
    /* A pyranometer reads a little below zero at night. */
    *radiation =
        *radiation < 0 && *radiation > -9 ? 0 : (float)(*radiation * reading->radiation_scale);
}

/* ERA5-Land sums the sun's energy from each midnight, so its values fall only once a day. */
static void undo_daily_sums(burgh_conditions *rows, uint32_t count) {
    uint32_t falls = 0, rises = 0;
    for (uint32_t index = 1; index < count; index++) {
        float step = BURGH_CONDITION(&rows[index], BURGH_COLUMN_RADIATION) -
                     BURGH_CONDITION(&rows[index - 1], BURGH_COLUMN_RADIATION);
        falls += step < -1;
        rises += step > 1;
    }
    for (uint32_t index = count - 1; count >= 24 && rises > 3 * falls && index > 0; index--) {
        float *sum = &BURGH_CONDITION(&rows[index], BURGH_COLUMN_RADIATION);
        float step = *sum - BURGH_CONDITION(&rows[index - 1], BURGH_COLUMN_RADIATION);
        *sum = step < -1 ? *sum : fmaxf(step, 0);
    }
}

bool burgh_conditions_settle(burgh_wind_reading *reading, burgh_wind_file *file) {
    uint32_t count = reading->conditions.count;
    if (count == 0) {
        return true;
    }
    file->conditions = burgh_allocate(NULL, count, sizeof *file->conditions);
    if (file->conditions == NULL) {
        return false;
    }
    settle_units(reading);
    for (uint32_t index = 0; index < count; index++) {
        file->conditions[index] = reading->conditions.items[reading->rows.items[index].place];
        convert(reading, &file->conditions[index]);
    }
    if (reading->radiation_scale < 1e-3) {
        undo_daily_sums(file->conditions, count);
    }
    for (uint32_t index = 0; index < count; index++) {
        for (int meaning = BURGH_FIRST_CONDITION; meaning < BURGH_COLUMN_COUNT; meaning++) {
            float *value = &BURGH_CONDITION(&file->conditions[index], meaning);
            bool is_sound = *value >= ranges[meaning].least && *value <= ranges[meaning].most;
            is_sound &= !reading->settings.derive_stability ||
                        meaning < BURGH_COLUMN_FRICTION_VELOCITY ||
                        meaning > BURGH_COLUMN_LID_GRADIENT;
            *value = is_sound ? *value : NAN;
            reading->known[meaning - BURGH_FIRST_CONDITION] += is_sound;
        }
    }
    return true;
}
