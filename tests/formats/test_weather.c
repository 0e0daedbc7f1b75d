/* The providers' formats, the weather beside the wind, and series of concentrations. */
#include "scratch.h"

#include "formats/weather/reading.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SETTINGS(...) BURGH_DEF(burgh_wind_file_def, __VA_ARGS__)
#define NAMES "time,speed (m/s),direction\n"
#define OPEN_METEO                                                                                 \
    "latitude,longitude,elevation,utc_offset_seconds,timezone\n37.8,-122.3,4,-25200,GMT-7\n\n"
#define AERMET_TITLE "  29.967N  95.350W  UA_ID: 3937  SF_ID: 722430  OS_ID:  VERSION: 24142\n"
#define AERMET_ROW                                                                                 \
    "7 15 197 13 150.0 0.4 1.8 0.007 1400. 600. -38.5 0.15 0.7 0.2 5.00 270.0 6.1 293.15 2.0"
#define GHCNH_NAMES                                                                                \
    "STATION|DATE|temperature|temperature_Quality_Code|wind_direction|wind_direction_Measurement_" \
    "Code|"                                                                                        \
    "wind_direction_Quality_Code|wind_speed|wind_speed_Quality_Code|sky_cover_1|sky_cover_2\n"
#define LCD_NAMES                                                                                  \
    "STATION,DATE,REPORT_TYPE,HourlyDryBulbTemperature,HourlySkyConditions,HourlyWindDirection,"   \
    "HourlyWindSpeed\n"
#define POWER(clock)                                                                               \
    "Dates (month/day/year): 07/15/2020 through 07/15/2020 in " clock "\n-END HEADER-\n"           \
    "YEAR,MO,DY,HR,T2M,WS10M,WD10M\n2020,7,15,13,20,5,270\n"

static burgh_status parse(scratch *place, const char *text, const char *series,
                          const burgh_wind_file_def *settings, burgh_wind_file **file,
                          burgh_error *error) {
    place->warnings[0] = '\0';
    return burgh_series_parse("w.csv", text, strlen(text), series, settings, &place->log, file,
                              error);
}

static burgh_wind_file *read_text(scratch *place, const char *text,
                                  const burgh_wind_file_def *settings) {
    burgh_wind_file *file = NULL;
    assert_ok(parse(place, text, NULL, settings, &file, &error));
    return file;
}

static bool is_about(double found, double wanted) {
    return isnan(wanted) ? isnan(found) : fabs(found - wanted) < 0.006;
}

static float condition(const burgh_wind_file *file, uint32_t row, burgh_wind_column meaning) {
    return file->conditions != NULL ? BURGH_CONDITION(&file->conditions[row], meaning) : NAN;
}

/* Each has one row, of 5 m/s from the west at 20 °C. */
static void each_provider_has_its_own_units_clock_and_place(void **state) {
    const struct {
        const char *format;
        double zone, latitude, cloud, radiation;
        const char *text;
    } cases[] = {
        {"EPW", -6, 41.98, 0.4, 500,
         "LOCATION,Here,,,,1,41.98,-87.92,-6.0,201\nDATA PERIODS,1,1,Data,Sunday,7/15,7/15\n"
         "2020,7,15,13,0,?,20,9,9,9,9,9,9,500,9,9,9,9,9,9,270,5,4,3\n"},
        {"TMY3", -5, 36.1, 0.4, 500,
         "723170,\"HERE\",NC,-5.0,36.100,-79.950,273\nDate (MM/DD/YYYY),Time (HH:MM),GHI (W/m^2),"
         "TotCld (tenths),Dry-bulb (C),Wdir (degrees),Wspd (m/s),Wspd source\n"
         "07/15/1988,13:00,500,4,20,270,5,A\n"},
        {"AERMET", NAN, 29.967, 0.4, NAN,
         AERMET_TITLE "2020 " AERMET_ROW " 0 0.00 70. 999. 4 NAD-SFC NoSubs\n" AERMET_TITLE},
        {"AERMET", NAN, -33.9, NAN, NAN,
         " 33.900S 151.200E UA_ID:00001 SF_ID:00002 OS_ID: VERSION:06341\n20 " AERMET_ROW "\n"},
        {"NOAA ISD", 0, 48.7, 0.875, NAN,
         "DATE,LATITUDE,WND,TMP,GA1,GA2,GF1\n2020-07-15T13:00:00,48.7,\"270,1,N,0050,1\",\"+0200,"
         "1\","
         "\"02,1,+00800,1,99,9\",\"07,1,+02000,1,99,9\",\"99,99,9,02,1\"\n"},
        {"NOAA ISD-Lite", 0, NAN, 0.5, NAN,
         "2020 07 15 13   200   100 10130   270    50     4 -9999 -9999\n"},
        {"NOAA GHCNh", 0, NAN, 0.75, NAN,
         GHCNH_NAMES "USW1|2020-07-15T13:00:00|20.0|5|270|N-Normal|5|5.0|5|FEW:02;|BKN:07;\n"},
        {"NOAA LCD 1", NAN, NAN, 1, NAN,
         LCD_NAMES "72530094846,2020-07-15T13:00:00,FM-15,68s,SCT:04 20 OVC:08 70,270s,11.185s\n"
                   "72530094846,2020-07-15T23:59:00,SOD  ,,,,\n"},
        {"NOAA LCD 2", NAN, NAN, 0, NAN,
         LCD_NAMES "USW00094846,2020-07-15T13:00:00,FM-15,20.0,CLR:00,270,5.0\n"},
        {"NOAA NDBC", 0, NAN, NAN, NAN,
         "#YY MM DD hh mm WDIR WSPD GST ATMP\n#yr mo dy hr mn degT m/s m/s degC\n"
         "2020 07 15 13 00 270 5.0 9.0 20.0\n"},
        {"METAR", 0, 41.9, 0.75, NAN,
         "station,valid,lat,tmpf,drct,sknt,skyc1,skyc2\nORD,2020-07-15 "
         "13:00,41.9,68,270,9.719,FEW,BKN\n"},
        {"METAR", 0, NAN, 0, NAN,
         "No errors\n1 results\nobservation_time,temp_c,wind_dir_degrees,wind_speed_kt,sky_cover\n"
         "2020-07-15T13:00:00Z,20,270,9.719,CAVOK\n"},
        {"Meteostat", 0, NAN, NAN, NAN, "2020-07-15,13,20.0,9.0,50,0.0,,270,18.0,,1013.0,,\n"},
        {"Meteostat", 0, NAN, 0.5, NAN,
         "year,month,day,hour,temp,wdir,wspd,wspd_source,cldc\n2020,7,15,13,20,270,18,metar,4\n"},
        {"Meteostat", 0, NAN, NAN, NAN,
         "time,temp,dwpt,wdir,wspd\n2020-07-15 13:00:00,20,9,270,18\n"},
        {"ERA5", 0, 51.25, 0.3, 500,
         "valid_time,u10,v10,t2m,tcc,ssrd,latitude\n2020-07-15 "
         "13:00:00,5,0,293.15,0.3,1800000,51.25\n"},
        {"Open-Meteo", -7, 37.8, 0.3, 500,
         OPEN_METEO "time,temperature_2m (°F),cloud_cover (%),shortwave_radiation (W/m²),"
                    "wind_speed_10m (kn),wind_direction_10m (°)\n1594843200,68,30,500,9.719,270\n"},
        {"KNMI", 0, NAN, 1, 500,
         "# STN,YYYYMMDD,HH,DD,FF,T,Q,N\n260,20200715,13,270,50,200,180,9\n"},
        {"DWD", 0, NAN, NAN, NAN,
         "STATIONS_ID;MESS_DATUM;F;D;TT_TU;V_N\n1;2020071513;5.0;270;20.0;-1\n"},
        {"SMHI", 0, 59.3, NAN, NAN,
         "Latitud (decimalgrader);Longitud (decimalgrader)\n59.3;18.1\n\n"
         "Datum;Tid (UTC);Vindriktning;Kvalitet;Vindhastighet;Kvalitet;Lufttemperatur\n"
         "2020-07-15;13:00:00;270.0;G;5.0;G;20\n"},
        {"Météo-France", 0, 48.8, 0.5, 500,
         "NUM_POSTE;LAT;AAAAMMJJHH;FF;QFF;DD;FF2;DD2;T;TD;T10;T20;N;GLO;DIR;DIR2\n"
         "75114001;48.8;2020071513;5.0;1;270;3;260;20.0;9;18;17;4;180;90;91\n"},
        {"Météo-France SYNOP", 0, NAN, 0.1, NAN,
         "numer_sta;date;dd;ff;t;td;u;n;\n07149;20200715130000;270;5.000000;293.15;mq;80;10;\n"},
        {"MeteoSwiss", 0, NAN, NAN, 500,
         "station_abbr;reference_timestamp;tre200h0;gre000h0;fkl010h1;dkl010h0;fkl010h0;fu3010h0\n"
         "GVE;15.07.2020 13:00;20;500;9;270;5;18\n"},
        {"Met Éireann", 0, NAN, 0.5, NAN,
         "Latitude:53.428  ,Longitude: -6.241\n\nwdsp:  -  Mean Wind Speed (knot)\n\n"
         "date,ind,temp,ind,wdsp,ind,wddir,clamt\n15-jul-2020 13:00,0,20,2,9.719,2,270,4\n"},
        {"Met Office MIDAS", 0, NAN, 0.5, NAN,
         "data\nob_time,met_domain_name,wind_speed_unit_id,wind_direction,wind_speed,cld_ttl_amt_"
         "id,"
         "air_temperature\n2020-07-15 13:00:00,SYNOP,4,270,9.719,4,20\nend data\n"},
        {"ECCC", NAN, NAN, NAN, NAN,
         "CLIMATE_IDENTIFIER,UTC_DATE,LOCAL_DATE,TEMP,WIND_DIRECTION,WIND_SPEED\n"
         "6158731,2020-07-15T18:00:00,2020-07-15 13:00:00,20,27,18\n"},
        {"NASA POWER", 0, NAN, NAN, NAN, POWER("UTC")},
        {"NASA POWER", NAN, NAN, NAN, NAN, POWER("LST")},
        {"PVGIS", 0, NAN, NAN, 500, "time(UTC),T2m,G(h),WS10m,WD10m\n20200715:1300,20,500,5,270\n"},
        {"table", 0, NAN, NAN, NAN,
         "Year,m,d,Time,Time zone,Average temperature,ws,wd\n2020,7,15,13:00,UTC,20,5,270\n"},
        {"table", 0, NAN, NAN, NAN,
         "dt,dt_iso,temp,wind_speed,wind_deg\n1594818000,2020-07-15 13:00:00 +0000 "
         "UTC,293.15,5,270\n"},
        {"table", 1, NAN, NAN, NAN,
         "# All times are UTC+1\ntime,temp,ws,wd\n2020-07-15 13:00,20,5,270\n"},
        {"table", NAN, NAN, NAN, NAN,
         "# Made at 09:00 UTC\nTIMESTAMP,AirTC_Avg,WS_ms_S_WVT,WindDir_D1_WVT,WindDir_SD1_WVT\n"
         "2020-07-15 13:00:00,20,5,270,12\n"},
        {"table", -5, NAN, 0.25, NAN,
         "\"Date Time, GMT-05:00\",T,cloud (oktas),ws,wd\n2020-07-15 13:00,20,2,5,270\n"},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_wind_file *file = read_text(*state, cases[index].text, NULL);
        bool is_right =
            strcmp(file->summary.format, cases[index].format) == 0 && file->summary.records == 1 &&
            strstr(file->summary.first, "07-15 13:00") != NULL &&
            is_about(file->samples->speed, 5) && is_about(file->samples->from, 270) &&
            is_about(file->station.zone, cases[index].zone) &&
            is_about(file->station.latitude, cases[index].latitude) &&
            is_about(condition(file, 0, BURGH_COLUMN_TEMPERATURE), 293.15) &&
            is_about(condition(file, 0, BURGH_COLUMN_CLOUD), cases[index].cloud) &&
            is_about(condition(file, 0, BURGH_COLUMN_RADIATION), cases[index].radiation);
        if (!is_right) {
            print_error("%s%s\n%s", cases[index].text, file->summary.format, file->summary.choices);
        }
        assert_true(is_right);
        burgh_wind_file_destroy(file);
    }
}

/* By their values alone, these would be degrees Celsius, oktas and metres. */
static void the_conditions_take_the_unit_in_a_cell_or_a_name(void **state) {
    burgh_wind_file *file = read_text(
        *state,
        "time,temp,cloud,mixing height (ft),ws,wd\n01:00,,,9999,5,W\n02:00,32 °F,5 %,1000,5,W\n",
        NULL);
    assert_near(condition(file, 1, BURGH_COLUMN_TEMPERATURE), 273.15, 1e-3);
    assert_near(condition(file, 1, BURGH_COLUMN_CLOUD), 0.05, 1e-6);
    assert_true(isnan(condition(file, 0, BURGH_COLUMN_MIXING_HEIGHT)));
    assert_near(condition(file, 1, BURGH_COLUMN_MIXING_HEIGHT), 304.8, 1e-3);
    burgh_wind_file_destroy(file);
}

static void aermet_gives_the_boundary_layer_unless_it_is_withheld(void **state) {
    const char *text = AERMET_TITLE "96 " AERMET_ROW "\n"
                                    "96 7 15 197 14 -999.0 -9.000 -9.000 -9.000 -999. -999. "
                                    "-99999.0 0.15 0.7 0.2 999. 999. -9.0 999.0 -9.0\n";
    const double wanted[] = {0.4, -38.5, 1.8, 1400, 600, 0.007, 0.15, 0.7, 0.2};
    for (int is_withheld = 0; is_withheld < 2; is_withheld++) {
        burgh_wind_file *file = read_text(*state, text, SETTINGS(.derive_stability = is_withheld));
        for (int index = 0; index < (int)BURGH_COUNT(wanted); index++) {
            burgh_wind_column meaning = BURGH_COLUMN_FRICTION_VELOCITY + index;
            bool is_ground = meaning >= BURGH_COLUMN_ROUGHNESS;
            assert_true(is_about(condition(file, 0, meaning),
                                 is_withheld && !is_ground ? NAN : wanted[index]));
            assert_true(is_about(condition(file, 1, meaning), is_ground ? wanted[index] : NAN));
        }
        assert_true(file->summary.missing == 1 && is_about(file->summary.height, 6.1));
        assert_near(file->station.longitude, -95.35, 1e-9);
        burgh_wind_file_destroy(file);
    }
}

/* After 4 m/s from the south, the second row has 2 m/s. */
static void a_variable_wind_keeps_its_speed_and_a_rejected_one_is_missing(void **state) {
#define GHCNH(wind)                                                                                \
    GHCNH_NAMES "A|2020-07-15T01:00|9|1|180|N|1|4|1||\nA|2020-07-15T02:00|9|1|" wind "||\n"
    const struct {
        bool is_variable;
        const char *text;
    } cases[] = {
        {true, NAMES "01:00,4,180\n02:00,2,VRB\n"},
        {true, NAMES "01:00,4,180\n02:00,2,990\n"},
        {true, "time,WND\n01:00,\"180,1,N,0040,1\"\n02:00,\"999,9,V,0020,1\"\n"},
        {true, "time,wind_dir_degrees,wind_speed_kt\n01:00,180,7.7754\n02:00,0,3.8877\n"},
        {true, "valid,drct,sknt\n01:00,180,7.7754\n02:00,M,3.8877\n"},
        {true, GHCNH("999|V-Variable|9|2|1")},
        {false, GHCNH("270|N|1|2|3")},
        {false, GHCNH("270|N|1|2|s")},
        {false, GHCNH("270|N|7|2|1")},
        {false, "time,WND\n01:00,\"180,1,N,0040,1\"\n02:00,\"999,9,9,0020,1\"\n"},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_wind_file *file = read_text(*state, cases[index].text, NULL);
        assert_int_equal(file->summary.variable, cases[index].is_variable);
        assert_int_equal(file->summary.missing, !cases[index].is_variable);
        assert_near(file->summary.mean_speed, cases[index].is_variable ? 3 : 4, 1e-4);
        assert_near(file->summary.mean_from, 180, 1e-4);
        burgh_wind_file_destroy(file);
    }
}

static void directions_that_cannot_be_right_are_named(void **state) {
    scratch *place = *state;
    const struct {
        int first, step, count;
        const char *decimals, *warning;
    } cases[] = {{0, 1, 16, "", "compass sectors"},
                 {1, 1, 36, "", "tens of degrees"},
                 {0, 1, 6, ".25", "radians"},
                 {180, 0, 1, "", "may have been stuck"},
                 {0, 10, 36, "", NULL}};
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        char text[4096] = "hour,speed (m/s),direction\n";
        for (int hour = 0; hour < 96; hour++) {
            size_t used = strlen(text);
            snprintf(text + used, sizeof text - used, "%d,%d,%d%s\n", hour, 1 + hour % 5,
                     cases[index].first + cases[index].step * (hour % cases[index].count),
                     cases[index].decimals);
        }
        burgh_wind_file_destroy(read_text(place, text, NULL));
        assert_true(cases[index].warning != NULL
                        ? strstr(place->warnings, cases[index].warning) != NULL
                        : place->warnings[0] == '\0');
    }
    burgh_wind_file *file = NULL;
    assert_fails(parse(place, NAMES "01:00,0,\n02:00,6,\n", NULL, NULL, &file, &error),
                 BURGH_ERROR_BAD_DATA, "wind.direction_column");
}

/* Each holds 5 m/s at 23:00 on 15 July 2020, and 3 m/s an hour later. */
static void the_wind_is_found_however_its_table_is_laid_out(void **state) {
#define HOURLY "time,wind_speed_10m (m/s),wind_direction_10m (°)\n"
#define ROWS "2020-07-15T23:00,5,270\n2020-07-16T00:00,3,270\n"
    const struct {
        const char *text;
        const burgh_wind_file_def *settings;
    } cases[] = {
        {OPEN_METEO HOURLY ROWS "\ntime,temperature_2m_max (°C),rain_sum (mm)\n2020-07-15,27,1\n",
         NULL},
        {OPEN_METEO HOURLY ROWS
         "\ntime,wind_speed_10m_mean (m/s),wind_direction_10m_dominant (°)\n2020-07-15,9,1\n",
         NULL},
        {OPEN_METEO "time,is_day (),wind_speed_10m (m/s),wind_direction_10m "
                    "(°)\n2020-07-15T09:15,1,9,9\n\n" HOURLY ROWS,
         NULL},
        {NAMES ROWS "\ndate,rain,snow\n2020-07-15,27,1\n", NULL},
        {"stamped,ws,wd\n" ROWS, NULL},
        {"when,T,ws,wd\n2020-07-15 23:00,20,5,270\n2020-07-16 00:00,20,3,270\n", NULL},
        {"Päivä;Klo;ws;wd\n15.07.2020;23:00;5;270\n16.07.2020;00:00;3;270\n", NULL},
        {"date,Klo,sunset,ws,wd\n2020-07-15,23:00,21:10,5,270\n2020-07-16,00:00,21:09,3,270\n",
         NULL},
        {ROWS, SETTINGS(.time_column = "1", .speed_column = "2", .direction_column = "3")},
        {"15.07.2020 23:00;5,0;270,0\n16.07.2020 00:00;3,0;270,0\n",
         SETTINGS(.speed_column = "2", .direction_column = "3")},
        {"270 5 23 15 7 2020\n270 3 0 16 7 2020\n",
         SETTINGS(.time_column = "6,5,4,3", .speed_column = "2", .direction_column = "1")},
        {"site,time,ws,wd\nA,2020-07-15 23:00,9,9\nB,2020-07-15 23:00,5,270\nB,2020-07-16 "
         "00:00,3,270\n",
         SETTINGS(.rows = "site=b")},
        {"```csv\n" NAMES ROWS "```\n", NULL},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_wind_file *file = read_text(*state, cases[index].text, cases[index].settings);
        assert_string_equal(file->summary.first, "2020-07-15 23:00");
        assert_string_equal(file->summary.last, "2020-07-15 24:00");
        assert_true(file->summary.records == 2 && file->summary.mean_speed == 4);
        burgh_wind_file_destroy(file);
    }
    burgh_wind_file *file = NULL;
    assert_fails(parse(*state, NAMES ROWS, NULL, SETTINGS(.rows = "direction=1"), &file, &error),
                 BURGH_ERROR_BAD_DATA, "picks none of the 2 rows");
}

static void only_a_record_in_utc_is_moved_and_a_set_shift_wins(void **state) {
    scratch *place = *state;
    const char *utc = NAMES "2020-07-15T12:00Z,5,270\n";
    const struct {
        const char *text;
        double time_shift;
        const char *first;
    } cases[] = {{utc, 0, "2020-07-15 04:00"},
                 {utc, 2, "2020-07-15 14:00"},
                 {NAMES "2020-07-15T12:00,5,270\n", 0, "2020-07-15 12:00"},
                 {NAMES "2020-07-15T12:00-07:00,5,270\n", 0, "2020-07-15 12:00"}};
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        burgh_wind_file *file =
            read_text(place, cases[index].text,
                      SETTINGS(.utc_shift = -8, .time_shift = cases[index].time_shift));
        assert_string_equal(file->summary.first, cases[index].first);
        assert_int_equal(strstr(place->warnings, "moved by -8 hours") != NULL, index == 0);
        burgh_wind_file_destroy(file);
    }
}

/* Standard time, by the tz database. */
static void towns_off_their_meridian_get_their_own_zone(void **state) {
    (void)state;
    const double towns[][3] = {
        {-3.70, 40.42, 1},     /* Madrid */
        {-9.14, 38.72, 0},     /* Lisbon */
        {22.27, 60.45, 2},     /* Turku */
        {23.16, 53.13, 1},     /* Białystok */
        {21.73, 38.25, 2},     /* Patras */
        {30.31, 59.94, 3},     /* St Petersburg */
        {28.98, 41.01, 3},     /* Istanbul */
        {3.38, 6.52, 1},       /* Lagos */
        {18.42, -33.92, 2},    /* Cape Town */
        {-86.16, 39.77, -5},   /* Indianapolis */
        {-114.07, 51.05, -7},  /* Calgary */
        {-99.13, 19.43, -6},   /* Mexico City */
        {-70.67, -33.45, -4},  /* Santiago */
        {138.60, -34.93, 9.5}, /* Adelaide */
    };
    for (size_t index = 0; index < BURGH_COUNT(towns); index++) {
        const double *town = towns[index];
        assert_near(burgh_time_zone_at((burgh_geographic){town[0], town[1]}), town[2], 0);
    }
}

static void radiation_that_is_summed_through_the_day_is_parted_again(void **state) {
    char text[4096] = "valid_time,u10,v10,ssrd\n";
    for (int hour = 1, sum = 0; hour <= 48; hour++) {
        size_t used = strlen(text);
        sum = (hour % 24 == 1 ? 0 : sum) + (hour % 24 > 6 && hour % 24 < 19 ? 360000 : 0);
        snprintf(text + used, sizeof text - used, "2020-07-%02d %02d:00,5,0,%d\n", 15 + hour / 24,
                 hour % 24, sum);
    }
    burgh_wind_file *file = read_text(*state, text, NULL);
    assert_near(condition(file, 35, BURGH_COLUMN_RADIATION), 100, 0.01);
    assert_near(condition(file, 45, BURGH_COLUMN_RADIATION), 0, 0.01);
    burgh_wind_file_destroy(file);
}

/* Each gives 20 µg/m³ from 01:00 to 02:00, and has no value for the hour after. */
static void a_series_gives_the_mean_of_each_hour(void **state) {
    const char *const texts[] = {
        "time,background\n2020-07-15 00:00,10\n2020-07-15 01:00,20\n2020-07-15 02:00,-999\n",
        "date,ws,wd,o3,NO2 (µg/m³)\n2020-07-15 00:00,1,2,3,4\n2020-07-15 01:00,1,2,3,20\n",
        ("Site: Here\nDate,time,Nitrogen dioxide,status,unit\n15/07/2020,02:00,20,R,ugm-3\n"
         "15/07/2020,03:00,No data,,\n15/07/2020,24:00,9,R,ugm-3\n"),
        "time,no2 (g/m³)\n2020-07-15 01:00,2e-5\n",
        "time,no2,unit\n2020-07-15 01:00,20,μg/m3\n",
        "time,no2 (?g/m3)\n2020-07-15 01:00,20\n",
        "Beginn;CO (mg/m3)\n15.07.2020 01:00;0,015\n15.07.2020 01:30;0,025\n",
    };
    burgh_wind_file *file = NULL;
    for (size_t index = 0; index < BURGH_COUNT(texts); index++) {
        float hours[24];
        assert_ok(parse(*state, texts[index], "no2", NULL, &file, &error));
        assert_int_equal(file->summary.days, 1);
        assert_true(burgh_series_hours(file, hours) >= 22);
        assert_true(is_about(hours[1], 20) && isnan(hours[2]));
        burgh_wind_file_destroy(file);
    }
    const char *const faults[][2] = {
        {"time,a,b\n01:00,1,2\n", "background_file.column"},
        {"a,b\n1,2\n", "background_file.time_column"},
        {"time,no2 (ppb)\n01:00,9\n", "w.csv:2: the concentration is \"9\", which is in parts"},
        {"time,no2\n01:00,high\n", "not a number"}};
    for (size_t index = 0; index < BURGH_COUNT(faults); index++) {
        assert_fails(parse(*state, faults[index][0], "no2", NULL, &file, &error),
                     BURGH_ERROR_BAD_DATA, faults[index][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_provider_has_its_own_units_clock_and_place),
        cmocka_unit_test(the_conditions_take_the_unit_in_a_cell_or_a_name),
        cmocka_unit_test(aermet_gives_the_boundary_layer_unless_it_is_withheld),
        cmocka_unit_test(a_variable_wind_keeps_its_speed_and_a_rejected_one_is_missing),
        cmocka_unit_test(directions_that_cannot_be_right_are_named),
        cmocka_unit_test(the_wind_is_found_however_its_table_is_laid_out),
        cmocka_unit_test(only_a_record_in_utc_is_moved_and_a_set_shift_wins),
        cmocka_unit_test(towns_off_their_meridian_get_their_own_zone),
        cmocka_unit_test(radiation_that_is_summed_through_the_day_is_parted_again),
        cmocka_unit_test(a_series_gives_the_mean_of_each_hour),
    };
    return cmocka_run_group_tests(tests, scratch_set_up, scratch_tear_down);
}
