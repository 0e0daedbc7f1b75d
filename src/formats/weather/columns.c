/* Which columns of a table hold the time and the weather, judged by their names. */
#include "formats/weather/columns.h"

#include "formats/table/words.h"

#include <stdio.h>
#include <string.h>

/* Words that mark a column as being about the wind, but not the wind itself. */
#define LOOK_ALIKES                                                                                \
    "gust|gusts|gusting|windgust|max|maximum|minimum|peak|hi|high|std|stdev|stddev|sd|sigma|dev|"  \
    "deviation|variance|error|source|uncert|uncertainty|flag|quality|qc|code|status|type|chill|"   \
    "unit|units|vertical|wave|waves|swell|ocean|sunrise|sunset|zone|offset"

/* Words that may stand beside the one that gives a column its meaning. */
#define PLAIN_WORDS                                                                                \
    "wind|mean|avg|ave|average|hourly|at|in|of|from|to|the|true|component|m|s|ms|mps|km|kmh|kph|"  \
    "kmph|h|hr|kn|kt|kts|knot|knots|mph|per|ft|deg|degree|degrees|rad|radians|agl|min|utc|gmt|"    \
    "local|lst|iso|obs|observation|stamp|and|yyyy|yy|mm|dd|hh|ss|wvt"

static int fit(const burgh_meaning *meaning, const char *name);

#define NAMED_BY(member) BURGH_NAMED_BY(burgh_wind_file_def, member)
#define WIND .fit = fit, .height = BURGH_STANDARD_MAST
#define TIME                                                                                       \
    .fit = fit,                                                                                    \
    .specific_words = "datetime|timestamp|datum|zeitstempel|uhrzeit|yyyymmdd|yyyymmddhh|"          \
                      "aaaammjjhh|fecha",                                                          \
    .general_words =                                                                               \
        "time|date|valid|zeit|dt|t|epoch|unix|seconds|minutes|hours|heure|hora|tid|hhmm|elapsed"

/* Any specific word gives the meaning. A general one does so beside "wind", or among plain words.
 * "MM" after a year is the month, and after the hour the minute. */
static const burgh_meaning meanings[BURGH_COLUMN_COUNT] = {
    [BURGH_COLUMN_SPEED] =
        {WIND, NAMED_BY(speed_column),
         .specific_words = "windspeed|hourlywindspeed|windspd|wspd|wspeed|windgeschwindigkeit|"
                           "windsnelheid|sknt|sped|vitesse|velocidad|vindhastighet|vindhastighed|"
                           "wdsp|fkl 010 h 0|fkl 010 z 0",
         .general_words = "speed|spd|velocity|vel|ws|wsp|f|ff|geschwindigkeit"},
    [BURGH_COLUMN_DIRECTION] =
        {WIND, NAMED_BY(direction_column),
         .specific_words = "winddirection|hourlywinddirection|winddir|wdir|windrichtung|"
                           "windrichting|drct|dirección|direccion|vindriktning|vindretning|wddir|"
                           "dkl 010 h 0|dkl 010 z 0",
         .general_words = "direction|dir|bearing|wd|d|dd|richtung|from|deg|"
                          "degrees"},
    [BURGH_COLUMN_U] = {WIND, NAMED_BY(u_column), .specific_words = "uwnd|uwind|ugrd|uas",
                        .general_words = "u|eastward|zonal"},
    [BURGH_COLUMN_V] = {WIND, NAMED_BY(v_column), .specific_words = "vwnd|vwind|vgrd|vas",
                        .general_words = "v|northward|meridional"},
    [BURGH_COLUMN_PACKED] = {.names = "wnd"},
    [BURGH_COLUMN_TIME] = {TIME, NAMED_BY(time_column)},
    [BURGH_COLUMN_SECOND_TIME] = {TIME},
    [BURGH_COLUMN_YEAR] = {.names = "year|yr|yy|yyyy|jahr"},
    [BURGH_COLUMN_MONTH] = {.names = "month|mo|mon|monat", .names_after = "mm|m"},
    [BURGH_COLUMN_DAY] = {.names = "day|dy|tag", .names_after = "dd|d"},
    [BURGH_COLUMN_HOUR] = {.names = "hour|hr|hh|stunde|hour utc|hour local"},
    [BURGH_COLUMN_MINUTE] = {.names = "minute|min|mn|mi", .names_after = "mm|minutes|mins"},
    [BURGH_COLUMN_SECOND] = {.names_after = "ss|sec|second|seconds"},
    [BURGH_COLUMN_HALF_DAY] = {.names = "am pm|ampm|meridiem"},
    [BURGH_COLUMN_DAY_OF_YEAR] = {.names = "doy|day of year|julian day|jday|yday"},
    [BURGH_COLUMN_STATION] = {.names =
                                  "station|station id|stations id|stn|site|site id|location id|"
                                  "station abbr|num poste|numer sta|climate id|climate identifier"},
    [BURGH_COLUMN_UNIT] = {.names = "unit|units|speed unit|speed units|wind speed unit|"
                                    "wind speed units"},
    [BURGH_COLUMN_SPEED_QUALITY] = {.names = "wind speed quality code"},
    [BURGH_COLUMN_DIRECTION_QUALITY] = {.names = "wind direction quality code"},
    [BURGH_COLUMN_TEMPERATURE_QUALITY] = {.names = "temperature quality code"},
    [BURGH_COLUMN_WIND_TYPE] = {.names = "wind direction measurement code|wind type code"},
    [BURGH_COLUMN_REPORT_TYPE] = {.names = "report type|reporttpye"},
    [BURGH_COLUMN_LATITUDE] = {.names = "latitude|lat|latitud"},
    [BURGH_COLUMN_LONGITUDE] = {.names = "longitude|lon|lng|long|longitud"},
    [BURGH_COLUMN_ZONE] = {.names = "time zone"},
    [BURGH_COLUMN_ZONE_SECONDS] = {.names = "utc offset seconds"},
    [BURGH_COLUMN_MAST] = {.names = "mast height|wind height|anemometer height|mäthöjd"},
    [BURGH_COLUMN_TEMPERATURE] =
        {NAMED_BY(temperature_column), .is_ranked = true,
         .names = "temperature 2 m|t 2 m|2 m temperature|air temperature|air temp|"
                  "temperature|temp|average temperature|mean temperature|air temp set 1|air tc "
                  "avg|dry bulb|dry bulb temperature|"
                  "hourly dry bulb temperature|hourlydrybulbtempc|tmp|tmpc|tmpf|atmp|tt tu|"
                  "tt 10|temperatur|lufttemperatur|tair|ta|t",
         .units = "c|k|f|degc|degf|celsius|kelvin|fahrenheit"},
    [BURGH_COLUMN_CLOUD] =
        {NAMED_BY(cloud_column), .is_ranked = true,
         .names = "total cloud cover|total sky cover|tot cld|tcc|cldc|cloud cover|"
                  "cloudcover|cloud amount|cloud amt|clouds all|cloudiness|cloud|clouds|v n|"
                  "bedeckungsgrad|bedeckung",
         .units = "percent|pct|oktas|okta|eighths|tenths|fraction"},
    [BURGH_COLUMN_RADIATION] =
        {NAMED_BY(radiation_column), .is_ranked = true,
         .names = "ghi|global horizontal irradiance|shortwave radiation|ssrd|"
                  "global radiation|solar radiation|solarradiation|allsky sfc sw dwn|"
                  "globalstrahlung|fg lberg|radiation"},
    [BURGH_COLUMN_FRICTION_VELOCITY] = {NAMED_BY(friction_velocity_column),
                                        .names = "friction velocity|ustar|u star|zust"},
    [BURGH_COLUMN_OBUKHOV_LENGTH] = {NAMED_BY(obukhov_length_column),
                                     .names = "obukhov length|monin obukhov length|mo length"},
    [BURGH_COLUMN_CONVECTIVE_VELOCITY] = {NAMED_BY(convective_velocity_column),
                                          .names = "convective velocity|wstar|w star"},
    [BURGH_COLUMN_MIXING_HEIGHT] = {NAMED_BY(mixing_height_column),
                                    .names = "mixing height|boundary layer height|blh|pblh"},
    [BURGH_COLUMN_ROUGHNESS] = {.names = "roughness|roughness length|z 0"},
};

static burgh_speed_unit unit_in(const burgh_words *words) {
    static const struct {
        const char *phrases;
        burgh_speed_unit unit;
    } units[] = {
        {"0 1 m s|1 10 m s|dm s", BURGH_SPEED_UNIT_DECIMETRES_PER_SECOND},
        {"0 1 km|0 1 kmh|0 1 kn|0 1 kt|0 1 kts|0 1 knots|0 1 mph|1 10 knots|s x 10|h x 10|knots x "
         "10|s x 100|0 01 m",
         BURGH_SPEED_UNIT_OTHER},
        {"km h|km hr|km hour|kmh|kph|kmph|km per h|km per hour|kilometres per hour|kilometers per "
         "hour",
         BURGH_SPEED_UNIT_KILOMETRES_PER_HOUR},
        {"kn|kt|kts|knot|knots|knoten|sknt|nautical", BURGH_SPEED_UNIT_KNOTS},
        {"mph|mp h|mi h|mi hr|miles|sped", BURGH_SPEED_UNIT_MILES_PER_HOUR},
        {"bft|beaufort|ft s|ft sec|fps|feet per|ft per|cm s|cm sec|ft min|m min|km s|km day",
         BURGH_SPEED_UNIT_OTHER},
        {"m s|m sec|ms|mps|m per s|metres per second|meters per second|metres second|meters "
         "second|metre per second|meter per second",
         BURGH_SPEED_UNIT_METRES_PER_SECOND},
    };
    burgh_speed_unit unit = BURGH_SPEED_UNIT_AUTOMATIC;
    for (size_t index = 0; unit == BURGH_SPEED_UNIT_AUTOMATIC && index < BURGH_COUNT(units);
         index++) {
        unit = burgh_words_have(words, units[index].phrases) ? units[index].unit : unit;
    }
    if (!burgh_words_have(words, "tenth|tenths")) {
        return unit;
    }
    bool is_metric =
        unit == BURGH_SPEED_UNIT_AUTOMATIC || unit == BURGH_SPEED_UNIT_METRES_PER_SECOND;
    return is_metric ? BURGH_SPEED_UNIT_DECIMETRES_PER_SECOND : BURGH_SPEED_UNIT_OTHER;
}

burgh_speed_unit burgh_speed_unit_in(const char *text) {
    burgh_words words = burgh_words_of(text);
    return unit_in(&words);
}

static int fit(const burgh_meaning *meaning, const char *name) {
    if (name[strspn(name, "0123456789+-.,:/ ")] == '\0') {
        return 0;
    }
    burgh_words all = burgh_words_of(name), words = burgh_words_before_brackets(name);
    bool is_wind = meaning->height > 0, says_wind = burgh_words_have(&words, "wind");
    bool specific = burgh_words_have(&words, meaning->specific_words);
    bool general = burgh_words_have(&words, meaning->general_words);
    bool bare_wind = meaning == &meanings[BURGH_COLUMN_SPEED] && says_wind &&
                     burgh_words_other_than(&words, PLAIN_WORDS) == 0 &&
                     !burgh_words_have(&all, "from|to|deg|degree|degrees|rad|radians");
    bool least = burgh_words_have(&all, "min") &&
                 !burgh_words_have(&all, "1 min|2 min|5 min|10 min|15 min|30 min|60 min");
    if (!(specific || general || bare_wind) || burgh_words_have(&all, LOOK_ALIKES) ||
        (is_wind && least) || (!is_wind && says_wind)) {
        return 0;
    }
    int other_words = (int)(burgh_words_other_than(&words, PLAIN_WORDS) +
                            burgh_words_other_than(&words, meaning->general_words)) -
                      (int)burgh_words_other_than(&words, "") - specific;
    other_words = other_words > 0 ? other_words : 0;
    if (!specific && !says_wind && other_words > (burgh_words_have(&words, "time|date") ? 1 : 0)) {
        return 0;
    }
    bool tidy = !is_wind || unit_in(&all) == BURGH_SPEED_UNIT_METRES_PER_SECOND ||
                burgh_words_have(&all, "deg|degree|degrees") || strstr(name, "°") != NULL;
    bool terse = burgh_words_are(&words, "t|dt|f|d|ff|dd|from|deg|degrees");
    return 1000 + 16 * (is_wind && (specific || says_wind) && !(bare_wind && !general)) -
           4 * other_words - 2 * terse + tidy;
}

static bool is_set(const burgh_columns *columns, int first) {
    return burgh_columns_wanted(columns, first)[0] != '\0' ||
           burgh_columns_wanted(columns, first + 1)[0] != '\0';
}

/* The second of a pair is taken at the height of the first. */
static void choose_pair(burgh_columns *columns, int first, double height) {
    columns->height = height > 0 ? height : BURGH_STANDARD_MAST;
    burgh_columns_choose(columns, first, first);
    double named = burgh_column_height(burgh_columns_name(columns, first));
    columns->height = named > 0 ? named : columns->height;
    burgh_columns_choose(columns, first + 1, first + 1);
}

/* A setting such as "1,2" names a date and a time of day, and "1,2,3,4" a year, a month and so on.
 * If one of them is not there, none counts. */
static bool name_time_columns(burgh_columns *columns) {
    enum { MOST = BURGH_COLUMN_SECOND - BURGH_COLUMN_YEAR + 1 };
    int found[MOST], count = 0;
    const char *list = burgh_columns_wanted(columns, BURGH_COLUMN_TIME);
    if (strchr(list, ',') == NULL || burgh_columns_have(columns, BURGH_COLUMN_TIME)) {
        return false;
    }
    for (; *list != '\0'; list += strspn(list, ", ")) {
        char name[BURGH_NAME_SIZE];
        size_t length = strcspn(list, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        list += length;
        if (count == MOST ||
            (found[count++] = burgh_column_named(columns->names, name)) == BURGH_NO_COLUMN) {
            return false;
        }
    }
    memcpy(&columns->at[count <= 2 ? BURGH_COLUMN_TIME : BURGH_COLUMN_YEAR], found,
           (size_t)count * sizeof *found);
    return true;
}

burgh_columns burgh_wind_columns_find(burgh_column_names names,
                                      const burgh_wind_file_def *settings) {
    burgh_columns columns = burgh_columns_start(meanings, BURGH_COLUMN_COUNT, settings, names);
    if (!name_time_columns(&columns)) {
        burgh_columns_choose(&columns, BURGH_COLUMN_YEAR, BURGH_COLUMN_DAY_OF_YEAR);
        burgh_columns_choose(&columns, BURGH_COLUMN_TIME, BURGH_COLUMN_SECOND_TIME);
    }
    burgh_columns_choose(&columns, BURGH_COLUMN_STATION, BURGH_COLUMN_UNIT);
    burgh_columns_choose(&columns, BURGH_COLUMN_PACKED, BURGH_COLUMN_PACKED);
    /* Or else "friction velocity" and "u star" could pass for the wind. */
    burgh_columns_choose(&columns, BURGH_COLUMN_FRICTION_VELOCITY,
                         BURGH_COLUMN_CONVECTIVE_VELOCITY);
    bool wants_parts = is_set(&columns, BURGH_COLUMN_U);
    bool wants_speed = is_set(&columns, BURGH_COLUMN_SPEED);
    if (!wants_parts) {
        choose_pair(&columns, BURGH_COLUMN_SPEED, settings->height);
    }
    bool has_speed = burgh_columns_have_pair(&columns, BURGH_COLUMN_SPEED);
    if (!has_speed && (wants_parts || !wants_speed)) {
        choose_pair(&columns, BURGH_COLUMN_U, settings->height);
    }
    bool has_parts = burgh_columns_have_pair(&columns, BURGH_COLUMN_U);
    if (wants_parts || wants_speed || has_speed || has_parts) {
        columns.at[BURGH_COLUMN_PACKED] = BURGH_NO_COLUMN;
    }
    if (has_parts) {
        columns.at[BURGH_COLUMN_SPEED] = columns.at[BURGH_COLUMN_DIRECTION] = BURGH_NO_COLUMN;
    }
    return columns;
}

bool burgh_wind_columns_have_wind(const burgh_columns *columns) {
    return burgh_columns_have_pair(columns, BURGH_COLUMN_SPEED) ||
           burgh_columns_have_pair(columns, BURGH_COLUMN_U) ||
           burgh_columns_have(columns, BURGH_COLUMN_PACKED);
}

bool burgh_wind_columns_have_time(const burgh_columns *columns) {
    return burgh_columns_have(columns, BURGH_COLUMN_TIME) ||
           burgh_columns_have(columns, BURGH_COLUMN_HOUR) ||
           burgh_columns_have(columns, BURGH_COLUMN_MINUTE) ||
           (burgh_columns_have(columns, BURGH_COLUMN_DAY) &&
            burgh_columns_have_pair(columns, BURGH_COLUMN_YEAR) &&
            is_set(columns, BURGH_COLUMN_TIME));
}

bool burgh_wind_is_look_alike(const char *name) {
    burgh_words words = burgh_words_of(name);
    return burgh_words_have(&words, LOOK_ALIKES);
}

bool burgh_wind_is_header(const burgh_table_row *row, const burgh_wind_file_def *settings) {
    burgh_columns columns = burgh_wind_columns_find(burgh_table_names(row), settings);
    return burgh_wind_columns_have_wind(&columns) && burgh_wind_columns_have_time(&columns);
}

burgh_wind_column burgh_wind_speed_column(const burgh_columns *columns) {
    return burgh_columns_have(columns, BURGH_COLUMN_PACKED)  ? BURGH_COLUMN_PACKED
           : burgh_columns_have(columns, BURGH_COLUMN_SPEED) ? BURGH_COLUMN_SPEED
                                                             : BURGH_COLUMN_U;
}
