/* Matching the names of columns to a table of meanings. */
#include "scratch.h"

#include "formats/table/picker.h"

typedef struct settings {
    char heat_column[16];
} settings;

enum { HOUR, MINUTE, NAME, HEAT, MEANING_COUNT };

static int fit_heat(const burgh_meaning *meaning, const char *name) {
    (void)meaning;
    return name[0] == 't';
}

static const burgh_meaning meanings[MEANING_COUNT] = {
    [HOUR] = {.names = "hour|th"},
    [MINUTE] = {.names_after = "mm"},
    [NAME] = {.names = "name|id", .is_ranked = true},
    [HEAT] = {BURGH_NAMED_BY(settings, heat_column), .fit = fit_heat, .height = 2},
};

static burgh_columns match(settings given, double height) {
    static const char *const names[] = {"mm", "th", "mm", "id", "Name", "t_80m", "temp (K)", "t2m"};
    burgh_columns columns = burgh_columns_start(
        meanings, MEANING_COUNT, &given, (burgh_column_names){names, BURGH_COUNT(names), true});
    columns.height = height;
    burgh_columns_choose(&columns, 0, MEANING_COUNT - 1);
    columns.settings = NULL;
    return columns;
}

static void a_name_counts_by_its_rank_and_its_neighbour(void **state) {
    (void)state;
    burgh_columns columns = match((settings){""}, 2);
    assert_int_equal(columns.at[HOUR], 1);
    assert_int_equal(columns.at[MINUTE], 2);
    assert_string_equal(burgh_columns_name(&columns, NAME), "Name");
}

static void the_nearest_height_wins_and_a_tie_is_a_doubt(void **state) {
    (void)state;
    burgh_columns high = match((settings){""}, 60), low = match((settings){""}, 2);
    assert_true(high.at[HEAT] == 5 && high.rival[HEAT] == BURGH_NO_COLUMN);
    assert_true(low.at[HEAT] == 6 && low.rival[HEAT] == 7);
}

static void a_setting_names_a_column_or_gives_its_number(void **state) {
    (void)state;
    assert_int_equal(match((settings){"TEMP"}, 60).at[HEAT], 6);
    assert_int_equal(match((settings){"4"}, 2).at[HEAT], 3);
    assert_int_equal(match((settings){"9"}, 2).at[HEAT], BURGH_NO_COLUMN);
}

static void rows_are_picked_by_the_values_of_columns(void **state) {
    (void)state;
    const burgh_column_names names = {(const char *[]){"Year", "kind", "rate"}, 3, true};
    burgh_row_picker picker;
    burgh_error error;
    assert_int_equal(
        burgh_row_picker_make("rows", "year = 2020; 2=mill | Works", names, &picker, &error),
        BURGH_OK);
    assert_true(burgh_row_picker_keeps(&picker, (const char *[]){"2020.0", "works"}, 2));
    assert_false(burgh_row_picker_keeps(&picker, (const char *[]){"2021", "mill"}, 2));
    assert_false(burgh_row_picker_keeps(&picker, (const char *[]){"2020", "millpond"}, 2));
    assert_false(burgh_row_picker_keeps(&picker, (const char *[]){"2020"}, 1));
    assert_int_equal(burgh_row_picker_make("rows", "2020", names, &picker, &error),
                     BURGH_ERROR_INVALID_ARGUMENT);
    assert_int_equal(burgh_row_picker_make("rows", "day=1", names, &picker, &error),
                     BURGH_ERROR_NOT_FOUND);
    assert_string_equal(error.message, "rows names \"day\", but no such column is among: "
                                       "\"Year\", \"kind\", \"rate\".");
}

static void the_columns_without_a_meaning_are_listed(void **state) {
    (void)state;
    burgh_columns columns = match((settings){""}, 2);
    char text[64];
    assert_int_equal(burgh_columns_passed_over(&columns, NULL, text, sizeof text), 4);
    assert_string_equal(text, "\"mm\", \"id\", \"t_80m\", \"t2m\"");
    assert_int_equal(burgh_columns_passed_over(&columns, NULL, text, 36), 4);
    assert_string_equal(text, "\"mm\", \"id\" and 2 more");
}

static void only_a_length_in_a_name_is_a_height(void **state) {
    (void)state;
    const struct {
        const char *name;
        double metres;
    } cases[] = {
        {"u10", 10},         {"ws_10m (m/s)", 10}, {"speed at 0.5 m", 0.5},     {"WG 2,5m", 2.5},
        {"ws_200cm", 2},     {"ws_100ft", 30.48},  {"10 min mean at 30 m", 30}, {"ws_24hr", 0},
        {"FF (0.1 m/s)", 0}, {"ws (m s-1)", 0},    {"wind_speed_set_2", 0}};
    for (size_t index = 0; index < BURGH_COUNT(cases); index++) {
        assert_near(burgh_column_height(cases[index].name), cases[index].metres, 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_counts_by_its_rank_and_its_neighbour),
        cmocka_unit_test(the_nearest_height_wins_and_a_tie_is_a_doubt),
        cmocka_unit_test(only_a_length_in_a_name_is_a_height),
        cmocka_unit_test(a_setting_names_a_column_or_gives_its_number),
        cmocka_unit_test(rows_are_picked_by_the_values_of_columns),
        cmocka_unit_test(the_columns_without_a_meaning_are_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
