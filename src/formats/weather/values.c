/* The wind in one row: a speed and a direction, u and v, or NOAA's packed field. */
#include "formats/weather/reading.h"

#include "base/error.h"
#include "base/vector.h"
#include "formats/file/number.h"
#include "formats/table/amount.h"
#include "formats/table/words.h"

#include <assert.h>
#include <string.h>

#define MAX_SPEED 150.0 /* m/s */
#define LIGHT_WIND 3.1  /* m/s. A METAR may give VRB up to 6 knots. */
#define MISSING_MARKS                                                                              \
    "na|n/a|n.a.|#n/a|#nv|<na>|nan|-nan|null|none|nil|missing|m|mm|x|?|nd|no data|\\n|k.a.|"       \
    "mq|–|—"
#define CALM_MARKS "calm|clm|c|windstille"
#define VARIABLE_MARKS "vrb|var|variable|v"
#define POINTS "n|nne|ne|ene|e|ese|se|sse|s|ssw|sw|wsw|w|wnw|nw|nnw"

burgh_status burgh_wind_refuse(const burgh_wind_reading *reading, const char *what,
                               const char *cell, const char *fault, burgh_error *error) {
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                      "%s:%u: the wind's %s is \"%.40s\", %s. Correct it, or set wind.missing to "
                      "it if it marks a missing value.",
                      reading->name, reading->row.line, what, cell, fault);
}

/* Returns what follows the number, or NULL if there is none. */
static const char *scan(burgh_wind_reading *reading, const char *cell, double *number) {
    const char *rest = burgh_amount_scan(cell, reading->settings.decimal, number);
    if (rest == NULL) {
        return NULL;
    }
    reading->saw_decimal_comma |= memchr(cell, ',', (size_t)(rest - cell)) != NULL;
    return reading->format->marks_suspects && strcmp(rest, "s") == 0 ? "" : rest;
}

bool burgh_wind_is_marked_missing(burgh_wind_reading *reading, const char *cell) {
    const char *own = reading->settings.missing;
    double own_number = 0, number = 0;
    return cell[strspn(cell, "-*./")] == '\0' || burgh_is_one_of(cell, MISSING_MARKS) ||
           strcmp(cell, own) == 0 ||
           (burgh_number_parse(own, &own_number) && scan(reading, cell, &number) != NULL &&
            number == own_number);
}

bool burgh_wind_is_rejected(burgh_wind_reading *reading, burgh_wind_column meaning) {
    const char *cell = burgh_wind_cell(reading, meaning), *flags = reading->format->rejected_flags;
    return flags != NULL && strpbrk(cell, flags) != NULL &&
           (cell[1] == '\0' || !burgh_wind_is_marked_missing(reading, cell));
}

/* 999, 999.9, 9999, 99999.9 and so on, with either sign. */
static bool is_all_nines(double number) {
    for (int32_t nines = 999; nines < 100000000; nines = nines * 10 + 9) {
        if (floor(fabs(number)) == nines) {
            return true;
        }
    }
    return false;
}

static double metres_per_second(burgh_speed_unit unit, double value) {
    static const struct {
        double metres, seconds;
    } units[] = {[BURGH_SPEED_UNIT_METRES_PER_SECOND] = {1, 1},
                 [BURGH_SPEED_UNIT_KILOMETRES_PER_HOUR] = {1, 3.6},
                 [BURGH_SPEED_UNIT_KNOTS] = {1852, 3600},
                 [BURGH_SPEED_UNIT_MILES_PER_HOUR] = {0.44704, 1},
                 [BURGH_SPEED_UNIT_DECIMETRES_PER_SECOND] = {1, 10}};
    assert(unit != BURGH_SPEED_UNIT_AUTOMATIC && unit < BURGH_COUNT(units));
    return value * units[unit].metres / units[unit].seconds;
}

static bool is_missing_speed(double number, burgh_speed_unit unit, bool may_be_negative) {
    bool ninety_nine = fabs(number) == 99 || fabs(number) == 99.9 || fabs(number) == 99.99;
    if (is_all_nines(number) || (ninety_nine && unit == BURGH_SPEED_UNIT_METRES_PER_SECOND)) {
        return true;
    }
    return !may_be_negative && number < 0 && (ninety_nine || number == -9 || number == -9.9);
}

/* A speed or one of u and v, in m/s. NaN if it is missing. */
static burgh_status read_speed(burgh_wind_reading *reading, burgh_wind_column meaning,
                               double *speed, burgh_error *error) {
    const char *cell = burgh_wind_cell(reading, meaning);
    const char *what = meaning == BURGH_COLUMN_SPEED ? "speed"
                       : meaning == BURGH_COLUMN_U   ? "u"
                                                     : "v";
    *speed = burgh_is_one_of(cell, CALM_MARKS) ? 0 : NAN;
    if (*speed == 0 || burgh_wind_is_marked_missing(reading, cell)) {
        return BURGH_OK;
    }
    double number = 0;
    const char *rest = scan(reading, cell, &number);
    if (rest == NULL ||
        (rest[0] != '\0' && (strpbrk(rest, ".,") == rest ||
                             burgh_speed_unit_in(rest) == BURGH_SPEED_UNIT_AUTOMATIC))) {
        return burgh_wind_refuse(reading, what, cell, "which is not a number", error);
    }
    const char *own_unit = rest[0] != '\0' ? rest : burgh_wind_cell(reading, BURGH_COLUMN_UNIT);
    burgh_speed_unit unit =
        reading->settings.unit == BURGH_SPEED_UNIT_AUTOMATIC && own_unit[0] != '\0'
            ? burgh_speed_unit_in(own_unit)
            : BURGH_SPEED_UNIT_AUTOMATIC;
    if (unit == BURGH_SPEED_UNIT_OTHER) {
        return burgh_wind_refuse(reading, what, cell,
                                 "in a unit other than m/s, km/h, knots or mph", error);
    }
    if (unit != BURGH_SPEED_UNIT_AUTOMATIC && reading->unit_origin == NULL) {
        reading->unit = unit;
        reading->unit_origin = "from the rows";
    }
    unit = unit != BURGH_SPEED_UNIT_AUTOMATIC ? unit : reading->unit;
    if (is_missing_speed(number, unit, meaning != BURGH_COLUMN_SPEED)) {
        return BURGH_OK;
    }
    *speed = metres_per_second(unit, number);
    if (fabs(*speed) > MAX_SPEED) {
        return burgh_wind_refuse(reading, what, cell, "which is over 150 m/s (is wind.unit right?)",
                                 error);
    }
    return *speed < 0 && meaning == BURGH_COLUMN_SPEED
               ? burgh_wind_refuse(reading, what, cell, "which is negative", error)
               : BURGH_OK;
}

/* "NNE", "n-n-e" or "North-northeast", in degrees, or -1. */
static double compass_point(const char *cell) {
    static const char *const winds[] = {"north", "east", "south", "west"};
    char letters[4];
    size_t count = 0;
    for (cell += strspn(cell, " -."); *cell != '\0' && count < sizeof letters;
         cell += strspn(cell, " -.")) {
        size_t length = 1;
        for (size_t wind = 0; wind < BURGH_COUNT(winds); wind++) {
            size_t whole = strnlen(cell, strlen(winds[wind]));
            length = burgh_is_listed(cell, whole, winds[wind]) ? whole : length;
        }
        letters[count++] = *cell;
        cell += length;
    }
    int point = burgh_place_in_list(letters, count, POINTS);
    return point >= 0 ? point * 22.5 : -1;
}

static burgh_status read_direction(burgh_wind_reading *reading, double *from, bool *is_variable,
                                   burgh_error *error) {
    enum { VARIABLE = 990 };
    const char *cell = burgh_wind_cell(reading, BURGH_COLUMN_DIRECTION);
    *from = NAN;
    *is_variable = burgh_is_one_of(cell, VARIABLE_MARKS "|" CALM_MARKS);
    if (*is_variable || burgh_wind_is_marked_missing(reading, cell)) {
        return BURGH_OK;
    }
    double number = 0;
    const char *rest = scan(reading, cell, &number);
    if (rest != NULL && burgh_is_one_of(rest, "|°|º|deg|degrees|°t")) {
        if (reading->direction_counts_points) {
            return burgh_wind_refuse(
                reading, "direction", cell,
                "which counts compass points (use degrees, or names such as NNE)", error);
        }
        number *= reading->direction_scale;
        *is_variable = number == VARIABLE || (number == 0 && reading->format->zero_is_variable);
        if (*is_variable || is_all_nines(number / reading->direction_scale)) {
            return BURGH_OK;
        }
    } else if ((number = compass_point(cell)) < 0) {
        return burgh_wind_refuse(
            reading, "direction", cell,
            "which is neither degrees nor an English compass point such as NNE", error);
    }
    if (number < -180 || number > 360.5) {
        return burgh_wind_refuse(reading, "direction", cell, "which is outside 0 to 360 degrees",
                                 error);
    }
    *from = number;
    return BURGH_OK;
}

static burgh_status read_speed_and_direction(burgh_wind_reading *reading, double *speed,
                                             double *from, bool *is_variable, burgh_error *error) {
    if (burgh_wind_is_rejected(reading, BURGH_COLUMN_SPEED_QUALITY)) {
        return BURGH_OK;
    }
    BURGH_TRY(read_speed(reading, BURGH_COLUMN_SPEED, speed, error));
    char type = burgh_wind_cell(reading, BURGH_COLUMN_WIND_TYPE)[0];
    if (isnan(*speed) &&
        (type == 'C' ||
         burgh_is_one_of(burgh_wind_cell(reading, BURGH_COLUMN_DIRECTION), CALM_MARKS))) {
        *speed = 0;
    }
    if (!(*speed > 0) || burgh_wind_is_rejected(reading, BURGH_COLUMN_DIRECTION_QUALITY)) {
        return BURGH_OK;
    }
    BURGH_TRY(read_direction(reading, from, is_variable, error));
    *is_variable |=
        isnan(*from) &&
        (type == 'V' || (reading->format->light_blank_is_variable && *speed <= LIGHT_WIND));
    return BURGH_OK;
}

static burgh_status read_components(burgh_wind_reading *reading, double *speed, double *from,
                                    burgh_error *error) {
    double east = 0, north = 0;
    BURGH_TRY(read_speed(reading, BURGH_COLUMN_U, &east, error));
    BURGH_TRY(read_speed(reading, BURGH_COLUMN_V, &north, error));
    *speed = sqrt(east * east + north * north);
    if (*speed > MAX_SPEED) {
        return burgh_wind_refuse(reading, "u", burgh_wind_cell(reading, BURGH_COLUMN_U),
                                 "which with v makes over 150 m/s", error);
    }
    if (*speed > 0) {
        *from = fmod(burgh_arctangent(-east, -north) * 180 / BURGH_PI + 360, 360);
    }
    return BURGH_OK;
}

/* "270,1,N,0046,1": the direction, its quality, the type, tenths of m/s, and their quality. */
static burgh_status read_packed(burgh_wind_reading *reading, double *speed, double *from,
                                bool *is_variable, burgh_error *error) {
    const char *erroneous = reading->format->rejected_flags;
    assert(erroneous != NULL);
    const char *cell = burgh_wind_cell(reading, BURGH_COLUMN_PACKED);
    double degrees = 0, tenths = 0;
    if (burgh_wind_is_marked_missing(reading, cell)) {
        return BURGH_OK;
    }
    if (strlen(cell) != 14 || burgh_number_scan(cell, 3, '.', &degrees) != 3 || cell[3] != ',' ||
        burgh_number_scan(cell + 8, 4, '.', &tenths) != 4 || tenths < 0 || degrees < 0) {
        return burgh_wind_refuse(reading, "WND", cell, "which is not of the form 270,1,N,0046,1",
                                 error);
    }
    if (cell[6] == 'C') {
        *speed = 0;
    } else if (tenths / 10 <= MAX_SPEED && strchr(erroneous, cell[13]) == NULL) {
        *speed = tenths / 10;
    }
    *from = degrees <= 360 && strchr(erroneous, cell[4]) == NULL ? degrees : NAN;
    *is_variable = cell[6] == 'V' && degrees > 360 && *speed > 0;
    return BURGH_OK;
}

burgh_status burgh_wind_read_values(burgh_wind_reading *reading, burgh_wind_row *row,
                                    burgh_error *error) {
    double speed = NAN, from = NAN;
    if (reading->columns.at[BURGH_COLUMN_PACKED] != BURGH_NO_COLUMN) {
        BURGH_TRY(read_packed(reading, &speed, &from, &row->is_variable, error));
    } else if (reading->columns.at[BURGH_COLUMN_SPEED] != BURGH_NO_COLUMN) {
        BURGH_TRY(read_speed_and_direction(reading, &speed, &from, &row->is_variable, error));
    } else {
        BURGH_TRY(read_components(reading, &speed, &from, error));
    }
    row->speed = (float)speed;
    row->from = speed == 0 ? 0 : (float)from;
    return BURGH_OK;
}
