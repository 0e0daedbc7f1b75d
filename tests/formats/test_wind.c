/* Wind records in every format and spelling. */
#include "scratch.h"

#include "formats/weather/reading.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SETTINGS(...) BURGH_DEF(burgh_wind_file_def, __VA_ARGS__)
#define NAMES "time,speed (m/s),direction\n"
#define EPW_HEADER                                                                                 \
    "LOCATION,Here,,,,0,0,0,0,0\nCOMMENTS 1,a \"note\nDATA PERIODS,1,1,Data,Sunday,1/1,1/2\n"
#define EPW_ROW(time, wind) time ",?,0,0,0,0,0,0,0,0,0,0,0,0,0,0," wind ",0\n"

static burgh_wind_file *read_text(scratch *place, const char *text,
                                  const burgh_wind_file_def *settings) {
    burgh_wind_file *file = NULL;
    burgh_error error;
    if (burgh_wind_file_read(scratch_text(place, "wind.csv", text), settings, &place->log, &file,
                             &error) != BURGH_OK) {
        print_error("%s\n%s\n", text, error.message);
    }
    assert_non_null(file);
    return file;
}

static void assert_refused(scratch *place, const char *text, const char *message) {
    burgh_wind_file *file = NULL;
    assert_fails(
        burgh_wind_file_read(scratch_text(place, "wind.csv", text), NULL, NULL, &file, &error),
        BURGH_ERROR_BAD_DATA, message);
}

/* 5 m/s from the west at 23:00, and an hour later 10 m/s from the north. */
static void assert_usual(scratch *place, const char *text, const burgh_wind_file_def *settings,
                         const char *first) {
    burgh_wind_file *file = read_text(place, text, settings);
    const burgh_wind_sample *samples = file->samples;
    bool usual = file->summary.records == 2 && samples[0].seconds == 82800 &&
                 samples[1].seconds == 86400 && fabsf(samples[0].speed - 5) < 1e-3f &&
                 fabsf(samples[1].speed - 10) < 1e-3f && fabsf(samples[0].from - 270) < 1e-2f &&
                 fabsf(samples[1].from) < 1e-2f && strcmp(file->summary.first, first) == 0;
    if (!usual) {
        print_error("%s\n%s%s\n", text, file->summary.choices, file->summary.first);
    }
    assert_true(usual);
    burgh_wind_file_destroy(file);
}

static void every_spelling_of_a_time_gives_the_same_record(void **state) {
    const char *const times[][2] = {
        {"2020-07-15T23:00", "2020-07-16T00:00"},
        {"2020-07-15 23:00:00.000", "2020-07-15 24:00:00"},
        {"2020-07-15T23:00:00Z", "2020-07-16T00:00:00+00:00"},
        {"2020-07-15 23:00+02:00", "2020-07-15 23:00+01:00"},
        {"2020/7/15 23:00", "2020/7/16"},
        {"15.07.2020 23:00", "16.07.2020 00:00"},
        {"15/07/2020 23h00", "16/07/2020 0h00"},
        {"7/15/20 11:00 PM", "7/16/20 12:00 AM"},
        {"15-Jul-20 23:00", "16-JUL-20 00:00"},
        {"\"Wed, July 15th, 2020 11 p.m.\"", "Thu 16 July 2020 12am"},
        {"2020071523", "2020071600"},
        {"2020071523.0", "\"2,020,071,600\""},
        {"202007152300", "202007160000"},
        {"20200715:2300", "20200716T000000"},
        {"1594854000", "1594857600"},
        {"1594854000000", "1594857600000"},
        {"44027.95833", "44028"},
    };
    for (size_t index = 0; index < BURGH_COUNT(times); index++) {
        char text[256];
        snprintf(text, sizeof text, NAMES "%s,5,270\n%s,10,360\n", times[index][0],
                 times[index][1]);
        assert_usual(*state, text, NULL, "2020-07-15 23:00");
    }
}

static void every_name_and_unit_gives_the_same_record(void **state) {
    const char *const columns[][3] = {
        {"ws,wd", "5,270", "10,0"},
        {"WindDirection,WindSpeed", "W,5", "north,10"},
        {"Wind Speed (km/h),Wind Dir", "18,270°", "36,360"},
        {"speed (km/hour),direction", "18,270", "36,0"},
        {"wind_speed_kt,wind_deg", "9.7192,270", "19.4384,0"},
        {"wind_speed_10m (mp/h),wind_direction_10m (°)", "11.1847,270", "22.3694,0"},
        {"speed (nautical miles per hour),direction (clockwise to north)", "9.7192,270",
         "19.4384,0"},
        {"speed (m/s in tenths),direction", "50,270", "100,0"},
        {"station,speed,direction", "NEUSS,5,270", "Neuss.,10,0"},
        {"drct,sknt", "270,9.7192", "0,19.4384"},
        {"wdir,wspd,wpgt", "270,18,40", "0,36,50"},
        {"Wind Dir (10s deg),Wind Dir Flag,Wind Spd (km/h)", "27,,18", "36,,36"},
        {"speed,direction", "18 km/h,W", "10 m/s,N"},
        {"speed,unit,direction", "18,km/h,270", "36,km/h,0"},
        {"speed,direction", "5,-90", "10,0"},
        {"speed,direction (rad)", "5,4.71239", "10,0"},
        {"wind_speed,wind_to_direction", "5,90", "10,180"},
        {"Wind (m/s),Direction", "5,270", "10,0"},
        {"Windgeschwindigkeit [m/s],Windrichtung [°]", "\"5,0\",270", "\"10,0\",0"},
        {"u10,v10,u100,v100", "5,0,9,9", "0,-10,9,9"},
        {"10m_u_component_of_wind,10m_v_component_of_wind", "5,0", "0,-10"},
        {"ws_80m,wd_80m,ws_2m,wd_2m,ws_12m,wd_12m", "9,9,1,1,5,270", "9,9,1,1,10,0"},
        {"gust speed,max wind speed,wave direction,wind speed,wind direction", "9,9,9,5,270",
         "9,9,9,10,0"},
        {"speed_kmh,speed_ms,direction", "18,5,270", "36,10,0"},
        {"WND", "\"270,1,N,0050,1\"", "\"360,1,N,0100,1\""},
    };
    for (size_t index = 0; index < BURGH_COUNT(columns); index++) {
        char text[512];
        snprintf(text, sizeof text, "Timestamp,%s\n2020-07-15 23:00,%s\n2020-07-16 00:00,%s\n",
                 columns[index][0], columns[index][1], columns[index][2]);
        assert_usual(*state, text, NULL, "2020-07-15 23:00");
    }
}

static void every_layout_gives_the_same_record(void **state) {
    const char *const texts[] = {
        "sep=;\r\nDatum;Uhrzeit;Speed;Direction;;\r\n15.07.2020;23:00;5,0;270;;\r\n;;;;;\r\n"
        "16.07.2020;00:00;10,0;0;;\r\nMittelwert;;7,5;;;\r\n",
        "Wind speed, direction, time\nA \"title\n\nTime\tDate\tSpeed\tDirection\n\t\tkm/h\tdeg\n"
        "23:00\t2020-07-15\t18\t270\n00:00\t2020-07-16\t36\t0\nSource: a mast\n",
        "Speeds in km/h\ndate|hour|speed|dir\n2020-07-15|23|18|270\n2020-07-15|24|36|0",
        "#YY  MM DD hh mm WDIR WSPD GST\n#yr  mo dy hr mn degT m/s  m/s\n"
        "2020 07 15 23 00  270  5.0 9.0\n2020 07 16 00 00  360 10.0 99.0\n",
        "#time,speed,direction\n#UTC,km/h,deg\n2020-07-15 23:00,18,270\n2020-07-16 00:00,36,0\n",
        "date,time,ff,dd\n2020-07-15 00:00:00,23:00,5,270\n2020-07-16 00:00:00,00:00,10,0\n",
        "date,hour,ff,dd\n2020-07-15 00:00:00,23,5,270\n2020-07-15 00:00:00,24,10,0\n",
        "time,hour,ff,dd\n2020-07-15 23:00,1,5,270\n2020-07-16 00:00,2,10,0\n",
        "date,time,ff,dd\n2020-07-15,1899-12-30 23:00,5,270\n2020-07-16,1899-12-30 00:00,10,0\n",
        "date,time,AM/PM,ff,dd\n2020-07-15,11:00,PM,5,270\n2020-07-16,12:00,AM,10,0\n",
        "YEAR,MO,DY,HR,T2M,WS10M,WD10M\n2020,7,15,23,12.25,5,270\n2020,7,16,0,11.31,10,0\n",
        "date,hour,T (°C),ff,dd\n2020-07-15,23,12,5,270\n2020-07-16,0,11,10,0\n",
        "date,t,ff,dd\n2020-07-15,23:00,5,270\n2020-07-16,00:00,10,0\n",
        "time(UTC),T2m,WS10m,WD10m\n20200715:2300,2,5,270\n20200716:0000,2,10,0\n\n"
        "WD10m: wind direction (0 = N, 90 = E)\n",
        "year,doy,hour,ff,dd\n2020,197,23,5,270\n2020,198,0,10,0\n",
        "year,day,time,ff,dd\n2020,197,2300,5,270\n2020,197,2400,10,0\n",
        "year,doy,month,day,hour,ff,dd\n2020,197,7,15,23,5,270\n2020,198,7,16,0,10,0\n",
        "year,month,day,hour,ff,dd\n2020,Jul,15,2300,5,270\n2020,7,16,0,10,0\n",
        NAMES "2020-07-16 00:00,10,0\n" NAMES "# newest first\n2020-07-15 23:00,5,270\n",
        "STATIONS_ID;MESS_DATUM;QN_3;   F;   D;eor\n 1;2020071523; 1; 5.0; 270;eor\n"
        " 1;2020071600; 1; 10.0; 360;eor\n",
        EPW_HEADER EPW_ROW("2020,7,15,23,60", "270,5") EPW_ROW("2020,7,15,24,0", "360,10"),
    };
    for (size_t index = 0; index < BURGH_COUNT(texts); index++) {
        assert_usual(*state, texts[index], NULL, "2020-07-15 23:00");
    }
}

static void times_with_no_date_count_from_the_first_midnight(void **state) {
    scratch *place = *state;
    assert_usual(place, NAMES "23:00,5,270\n00:00,10,0\n", NULL, "day 1 23:00");
    assert_usual(place, "hour,speed,direction\n23,5,270\n24,10,0\n", NULL, "day 1 23:00");
    assert_usual(place, "time (s),u,v\n82800,5,0\n86400,0,-10\n", NULL, "day 1 23:00");
    assert_usual(place, NAMES "23,5,270\n24,10,0\n", NULL, "day 1 23:00");
    assert_contains(place->warnings, "taken to be hours. If they are not, set wind.time_unit");
}

static void a_typical_year_ignores_the_years_of_its_months(void **state) {
    assert_usual(*state,
                 EPW_HEADER EPW_ROW("1999,1,31,23,0", "270,5") EPW_ROW("1984,2,1,0,0", "0,10"),
                 NULL, "01-31 23:00");
    assert_usual(*state, NAMES "2019-12-31 23:00,5,270\n2020-01-01 00:00,10,0\n", NULL,
                 "2019-12-31 23:00");
}

static void settings_override_each_guess(void **state) {
    const char *text = "a b c\nwhen;A;B\n1;2;3\nwhen;A;B\n03/04/2020 21:00;18;270\n"
                       "03/04/2020 22:00;36;0\n";
    assert_usual(*state, text,
                 SETTINGS(.header_line = 4, .separator = BURGH_SEPARATOR_SEMICOLON,
                          .date_order = BURGH_DATE_ORDER_MDY,
                          .unit = BURGH_SPEED_UNIT_KILOMETRES_PER_HOUR, .time_shift = 2,
                          .time_column = "when", .speed_column = "a", .direction_column = "3"),
                 "2020-03-04 23:00");
    assert_usual(*state, "t,ws10,wd10,ws100,wd100\n1380,1,1,5,270\n1440,1,1,10,0\n",
                 SETTINGS(.height = 80, .time_unit = BURGH_TIME_UNIT_MINUTES), "day 1 23:00");
    assert_usual(*state, "time,speed,dir,E,N\n23:00,1,1,5,0\n24:00,1,1,0,-10\n",
                 SETTINGS(.u_column = "E", .v_column = "N"), "day 1 23:00");
}

static void marks_are_missing_and_calms_are_not(void **state) {
    const char *const missing[] = {"-999,90", "999,90", "NA,90", ",90",     "99.9,90",
                                   "5,999",   "5,",     "-7,90", "#N/A,90", "5,-99"};
    const char *const calm[] = {"0,999", "0,", "0.0,rubbish", "calm,", ",CALM", "0,-999"};
    for (size_t index = 0; index < BURGH_COUNT(missing) + BURGH_COUNT(calm); index++) {
        bool is_calm = index >= BURGH_COUNT(missing);
        char text[256];
        snprintf(text, sizeof text, NAMES "01:00,4,270\n02:00,%s\n",
                 is_calm ? calm[index - BURGH_COUNT(missing)] : missing[index]);
        burgh_wind_file *file = read_text(*state, text, SETTINGS(.missing = "-7"));
        assert_int_equal(file->summary.records, 2);
        assert_int_equal(file->summary.missing, !is_calm);
        assert_near(file->summary.mean_speed, is_calm ? 2 : 4, 1e-6);
        assert_near(file->summary.mean_from, 270, 1e-6);
        burgh_wind_file_destroy(file);
    }
}

static void noaa_marks_calms_and_bad_values_in_its_packed_column(void **state) {
    (void)state;
    burgh_wind_file *file = NULL;
    assert_ok(burgh_wind_file_read(SEED("wind/isd.csv"), NULL, NULL, &file, &error));
    assert_string_equal(file->summary.format, "NOAA ISD");
    assert_true(file->summary.records == 5 && file->summary.missing == 2);
    assert_int_equal(file->summary.variable, 1);
    assert_near(file->summary.mean_speed, (4.6 + 0 + 1.5) / 3, 1e-6);
    burgh_wind_file_destroy(file);
}

static void an_ambiguous_date_is_settled_by_the_rows_or_refused(void **state) {
    scratch *place = *state;
    assert_usual(place, NAMES "01/02/2020 23:00,5,270\n02/02/2020 00:00,10,0\n", NULL,
                 "2020-02-01 23:00");
    assert_usual(place, NAMES "01/02/2020 23:00,5,270\n01/03/2020 00:00,10,0\n", NULL,
                 "2020-01-02 23:00");
    assert_refused(place, NAMES "01/02/2020,5,270\n01/03/2020,10,0\n",
                   "wind.csv:2: the date 01/02/2020 is ambiguous");
    assert_refused(place, NAMES "13/02/2020,5,270\n02/14/2020,10,0\n", "wind.csv:3: the date");
}

static void a_faulty_record_is_refused_with_its_line_and_remedy(void **state) {
    const char *const cases[][2] = {
        {NAMES, "no rows"},
        {NAMES "01:00,5,270\n02:00,5", "wind.csv:3: the file is cut off"},
        {NAMES "01:00,5,5,270\n", "wind.csv:2: the row has 4 cells"},
        {NAMES "01:00,\"5,270\n02:00,5,270\n", "wind.csv:2: a quotation mark"},
        {NAMES "01:00,fast,270\n", "wind.csv:2: the wind's speed is \"fast\""},
        {NAMES "01:00,1.2.3,270\n", "not a number"},
        {NAMES "01:00,-3,270\n", "negative"},
        {NAMES "01:00,500,270\n", "over 150 m/s"},
        {NAMES "01:00,5,400\n", "outside 0 to 360"},
        {NAMES "01:00,5,270\n02:00,5,-1\n", "wind.csv:3: the wind's direction is \"-1\""},
        {NAMES "01:00,5,NO\n", "English compass point"},
        {NAMES "01:00,NA,270\n", "missing in all 1 rows"},
        {NAMES "2021-02-29 01:00,5,270\n", "\"2021-02-29 01:00\" is not a real date"},
        {NAMES "07/15 01:00,5,270\n", "not a real date"},
        {NAMES "01:00,5,270\n,6,270\n", "wind.csv:3:"},
        {NAMES "01:00,5,270\nsoon,6,270\n", "wind.csv:3:"},
        {NAMES "2020-07-15,5,270\n2020-07-15,6,270\n2020-07-15,7,270\n", "has the time of line"},
        {NAMES "01:00,5,270\ntime,direction,speed\n02:00,270,5\n", "a second table"},
        {"station,time,ws,wd\nA,01:00,5,270\nB,02:00,5,270\n", "the station changes"},
        {"time,speed (Beaufort),direction\n01:00,5,270\n", "wind.unit"},
        {"time,speed,speed,direction\n01:00,5,6,270\n", "Set wind.speed_column"},
        {"time,speed,pressure\n01:00,5,1000\n", "wind.direction_column"},
        {"speed,direction\n5,270\n", "wind.time_column"},
        {"LOCATION,Here,,,,0,0,0,0,0\nDESIGN", "cut off"},
        {EPW_HEADER "2020,7,15,23,0,?,0,0", "wind.csv:4:"},
        {"<osm version='0.6'/>", "this is an OpenStreetMap file"},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        assert_refused(*state, cases[index][0], cases[index][1]);
    }
    burgh_wind_file *file = NULL;
    assert_fails(burgh_wind_file_read(scratch_sparse(*state, "x", 1, BURGH_WIND_MAX_BYTES + 1),
                                      NULL, NULL, &file, &error),
                 BURGH_ERROR_LIMIT, "256 MB");
}

static void a_guess_that_could_be_wrong_is_never_silent(void **state) {
    scratch *place = *state;
    burgh_wind_file *file =
        read_text(place, "time,speed,dir\n2020-07-15,5,270\n2020-07-25,5,270\n", NULL);
    assert_contains(place->warnings, "taken to be in m/s");
    assert_contains(place->warnings, "a gap of 240 hours");
    assert_contains(file->summary.choices, "speed: column 2 \"speed\"\n");
    assert_contains(file->summary.choices, "unit: m/s, assumed\n");
    burgh_wind_file_destroy(file);
}

static void the_start_date_chooses_the_wind_at_tick_0(void **state) {
    scratch *place = *state;
    const char *text = NAMES "2020-07-15,5,270\n2020-07-16,10,0\n2020-07-17,2,90\n";
    const burgh_wind_file_def *starts[] = {SETTINGS(.start = "2020-07-16"),
                                           SETTINGS(.start = "07-16")};
    for (size_t index = 0; index < BURGH_COUNT(starts); index++) {
        burgh_wind_file *file = read_text(place, text, starts[index]);
        burgh_world *world = NULL;
        assert_ok(burgh_world_create(NULL, &world, &error));
        assert_ok(burgh_air_install(world, &error));
        assert_ok(burgh_wind_file_apply(file, world, &error));
        assert_near(burgh_wind_velocity(world, 0).y, -10, 1e-5);
        char date[32];
        burgh_wind_file_date(file, 1, date);
        assert_string_equal(date, "2020-07-16");
        burgh_world_destroy(world);
        burgh_wind_file_destroy(file);
    }
    burgh_wind_file *file = NULL;
    assert_fails(
        burgh_wind_file_read(place->path, SETTINGS(.start = "2019-07-16"), NULL, &file, &error),
        BURGH_ERROR_INVALID_ARGUMENT, "outside the record, from 2020-07-15");
}

static void real_records_give_their_known_figures(void **state) {
    (void)state;
    const struct {
        const char *name, *format;
        uint32_t records, missing, days;
        double speed, from;
    } cases[] = {
        {"wind/chicago.epw", "EPW", 8760, 0, 365, 4.560, 245.0},
        {"wind/greensboro-tmy3.csv", "TMY3", 8760, 0, 365, 3.054, 268.5},
        {"wind/minnesota-open-meteo.csv", "Open-Meteo", 8808, 0, 367, 5.053, 262.8},
        {"wind/houston-1996.sfc", "AERMET", 8784, 337, 366, 3.369, 134.8},
        {"wind/dwd-02667.txt", "DWD", 13200, 4, 550, 3.564, 184.4},
    };
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        char path[512];
        burgh_test_data_path(path, sizeof path, cases[index].name);
        burgh_wind_file *file = NULL;
        assert_ok(burgh_wind_file_read(path, NULL, NULL, &file, &error));
        const burgh_wind_file_info *summary = burgh_wind_file_describe(file);
        assert_string_equal(summary->format, cases[index].format);
        assert_int_equal(summary->records, cases[index].records);
        assert_int_equal(summary->missing, cases[index].missing);
        assert_int_equal(summary->days, cases[index].days);
        assert_near(summary->mean_speed, cases[index].speed, 0.0005);
        assert_near(summary->mean_from, cases[index].from, 0.05);
        burgh_wind_file_destroy(file);
    }
}

static void counts_of_days_and_of_seconds_are_not_ignored(void **state) {
    burgh_wind_file *file =
        read_text(*state, "day,hour,ws,wd\n1,6,5,270\n2,7,6,270\n4,8,7,270\n", NULL);
    assert_string_equal(file->summary.last, "day 4 08:00");
    burgh_wind_file_destroy(file);
    assert_usual(*state, "day,hour,ws,wd\n1,23,5,270\n2,24,10,0\n", NULL, "day 1 23:00");
    file = read_text(*state, "hour,minute,second,ws,wd\n1,0,0,5,270\n1,0,30,6,270\n", NULL);
    assert_true(file->samples[1].seconds == 3630);
    burgh_wind_file_destroy(file);
    assert_refused(*state, "year,doy,hour,ws,wd\n2021,366,0,5,270\n", "not a real date");
}

/* Two rows of 15 July 2020, whose times of day are plain numbers. */
static void assert_day_numbers(scratch *place, const char *text, burgh_time_unit unit,
                               const char *first, const char *last) {
    burgh_wind_file *file = read_text(place, text, SETTINGS(.time_unit = unit));
    assert_memory_equal(file->summary.first, "2020-07-15 ", 11);
    assert_string_equal(file->summary.first + 11, first);
    assert_string_equal(file->summary.last + 11, last);
    burgh_wind_file_destroy(file);
}

#define DATED(name, first, last)                                                                   \
    "date;" name ";ws;wd\n2020-07-15;" first ";5;270\n2020-07-15;" last ";6;270\n"

static void numbers_beside_a_date_are_read_by_what_the_column_shows(void **state) {
    const char *const cases[][3] = {
        {DATED("time", "0.25", "0.75"), "06:00", "18:00"},
        {DATED("time", "0", "0,041666667"), "00:00", "01:00"},
        {DATED("time", "13.25", "13.75"), "13:15", "13:45"},
        {DATED("time", "13.00", "13.30"), "13:00", "13:30"},
        {DATED("hour", "13", "13.5"), "13:00", "13:30"},
        {DATED("time (hh.mm)", "0.25", "0.5"), "00:25", "00:50"},
        {DATED("time (min)", "10", "100"), "00:10", "01:40"},
        {DATED("time", "10", "2300"), "00:10", "23:00"},
        {DATED("hour", "20", "2300"), "00:20", "23:00"},
        {DATED("hour;minutes", "13;0", "14;10"), "13:00", "14:10"},
        {"time,date,ws,wd\n0.25,44027,5,270\n0.5,44027,6,270\n", "06:00", "12:00"},
        {"year,month,day,time,ws,wd\n2020,7,15,0.25,5,270\n2020,7,15,0.75,6,270\n", "06:00",
         "18:00"},
        {"time,hours,ws,wd\n2020-07-15 00:00,0.00,5,270\n2020-07-15 00:15,0.25,6,270\n", "00:00",
         "00:15"},
    };
    scratch *place = *state;
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        assert_day_numbers(place, cases[index][0], BURGH_TIME_UNIT_AUTOMATIC, cases[index][1],
                           cases[index][2]);
    }
    assert_day_numbers(place, cases[0][0], BURGH_TIME_UNIT_AUTOMATIC, cases[0][1], cases[0][2]);
    assert_contains(place->warnings, "taken to be fractions of a day");
}

static void an_ambiguous_number_beside_a_date_needs_its_unit(void **state) {
    const char *text = DATED("time", "0.25", "0.50");
    assert_refused(*state, text, "wind.csv:2: the time 0.25 in \"time\" is ambiguous");
    assert_refused(*state, text, "Set wind.time_unit to days, hours or clock");
    assert_day_numbers(*state, text, BURGH_TIME_UNIT_DAYS, "06:00", "12:00");
    assert_day_numbers(*state, text, BURGH_TIME_UNIT_HOURS, "00:15", "00:30");
    assert_day_numbers(*state, text, BURGH_TIME_UNIT_CLOCK, "00:25", "00:50");
    assert_refused(*state, DATED("hour", "0.25", "0.75"), "days, hours or clock");
    assert_refused(*state, DATED("hour", "13.00", "13.30"), "to hours or clock");
    assert_refused(*state, DATED("time", "13.00", "13.50"), "to hours or clock");
    assert_day_numbers(*state, "date,time,ws,wd\n44027,13.3,5,270\n44027,14,6,270\n",
                       BURGH_TIME_UNIT_CLOCK, "13:30", "14:00");
    assert_usual(*state, NAMES "23.00,5,270\n0.00,10,0\n",
                 SETTINGS(.time_unit = BURGH_TIME_UNIT_CLOCK), "day 1 23:00");
}

static void a_scaled_or_foreign_unit_is_refused(void **state) {
    const char *const units[] = {"0.1 knots", "tenths of knots", "m/s x 10", "ft/sec"};
    for (size_t index = 0; index < BURGH_COUNT(units); index++) {
        char text[128];
        snprintf(text, sizeof text, "time,speed (%s),direction\n2020-07-15 23:00,50,270\n",
                 units[index]);
        assert_refused(*state, text, "set wind.unit");
    }
    assert_refused(*state, "time,speed,direction (16 points)\n2020-07-15 23:00,5,12\n",
                   "counts compass points");
}

static void a_column_can_be_named_in_any_script(void **state) {
    assert_usual(
        *state,
        "Время,Направление (°),Скорость (м/с)\n2020-07-15 23:00,270,5\n2020-07-16 00:00,0,10\n",
        SETTINGS(.time_column = "Время", .speed_column = "Скорость",
                 .direction_column = "Направление"),
        "2020-07-15 23:00");
}

static void a_clock_in_utc_is_pointed_out(void **state) {
    const char *text = NAMES "2020-07-15T23:00Z,5,270\n";
    burgh_wind_file *file = read_text(*state, text, NULL);
    assert_contains(file->summary.choices, "clock: UTC");
    burgh_wind_file_destroy(file);
    file = read_text(*state, text, SETTINGS(.time_shift = 2));
    assert_null(strstr(file->summary.choices, "clock:"));
    burgh_wind_file_destroy(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_time_gives_the_same_record),
        cmocka_unit_test(every_name_and_unit_gives_the_same_record),
        cmocka_unit_test(every_layout_gives_the_same_record),
        cmocka_unit_test(times_with_no_date_count_from_the_first_midnight),
        cmocka_unit_test(a_typical_year_ignores_the_years_of_its_months),
        cmocka_unit_test(settings_override_each_guess),
        cmocka_unit_test(marks_are_missing_and_calms_are_not),
        cmocka_unit_test(noaa_marks_calms_and_bad_values_in_its_packed_column),
        cmocka_unit_test(an_ambiguous_date_is_settled_by_the_rows_or_refused),
        cmocka_unit_test(a_faulty_record_is_refused_with_its_line_and_remedy),
        cmocka_unit_test(a_guess_that_could_be_wrong_is_never_silent),
        cmocka_unit_test(the_start_date_chooses_the_wind_at_tick_0),
        cmocka_unit_test(real_records_give_their_known_figures),
        cmocka_unit_test(counts_of_days_and_of_seconds_are_not_ignored),
        cmocka_unit_test(numbers_beside_a_date_are_read_by_what_the_column_shows),
        cmocka_unit_test(an_ambiguous_number_beside_a_date_needs_its_unit),
        cmocka_unit_test(a_scaled_or_foreign_unit_is_refused),
        cmocka_unit_test(a_column_can_be_named_in_any_script),
        cmocka_unit_test(a_clock_in_utc_is_pointed_out),
    };
    return cmocka_run_group_tests(tests, scratch_set_up, scratch_tear_down);
}
