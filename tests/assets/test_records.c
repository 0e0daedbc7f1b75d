/* Reflected records to and from JSON, and the errors that bad JSON gives. */
#include "support/check.h"

#include "assets/print.h"
#include "assets/schema.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct leg {
    float length;
    burgh_list toes;
} leg;

typedef struct animal {
    char name[8];
    burgh_list story, legs;
    double place[3];
    burgh_vector2 drift;
    uint64_t seed;
    int64_t debt;
    float weight;
    uint8_t gait, age;
    bool tame;
} animal;

static const leg usual_leg = {.length = 0.5F};
static const burgh_field leg_fields[] = {
    {BURGH_FIELD(leg, length, BURGH_TYPE_FLOAT)},
    {BURGH_FIELD(leg, toes, BURGH_TYPE_INT16), .flags = BURGH_FIELD_LIST},
};
static const burgh_layout leg_layout = {BURGH_LAYOUT(leg, leg_fields), .defaults = &usual_leg};
static const burgh_field drift_fields[] = {
    {BURGH_FIELD(burgh_vector2, x, BURGH_TYPE_FLOAT)},
    {BURGH_FIELD(burgh_vector2, y, BURGH_TYPE_FLOAT)},
};
static const burgh_layout drift_layout = {BURGH_LAYOUT(burgh_vector2, drift_fields)};
static const animal usual_animal = {.weight = 4, .place = {0, 0, 9}};
static const burgh_field animal_fields[] = {
    {BURGH_FIELD(animal, name, BURGH_TYPE_TEXT)},
    {BURGH_FIELD(animal, story, BURGH_TYPE_TEXT), .flags = BURGH_FIELD_LIST},
    {BURGH_FIELD(animal, legs, BURGH_TYPE_RECORD), .flags = BURGH_FIELD_LIST,
     .layout = &leg_layout},
    {BURGH_FIELD(animal, place, BURGH_TYPE_DOUBLE)},
    {BURGH_FIELD(animal, drift, BURGH_TYPE_RECORD), .layout = &drift_layout},
    {BURGH_FIELD(animal, seed, BURGH_TYPE_UINT64)},
    {BURGH_FIELD(animal, debt, BURGH_TYPE_INT64)},
    {BURGH_FIELD(animal, weight, BURGH_TYPE_FLOAT), .minimum = 0.0625, .maximum = 90, .unit = "kg",
     .description = "On the scales."},
    {BURGH_FIELD(animal, gait, BURGH_TYPE_UINT8), .choices = "walk|trot|gallop"},
    {BURGH_FIELD(animal, age, BURGH_TYPE_UINT8)},
    {BURGH_FIELD(animal, tame, BURGH_TYPE_BOOL)},
};
static const burgh_layout animal_layout = {BURGH_LAYOUT(animal, animal_fields),
                                           .defaults = &usual_animal};

static const char rex[] =
    "{\"name\": \"Rex\", \"story\": \"Found in Köln\", \"legs\": [{\"toes\": [1, -2]}, "
    "{\"length\": 0.25}], \"place\": [0.1, 2], \"drift\": [3, 4], \"weight\": 0.1, "
    "\"seed\": \"18446744073709551615\", \"debt\": -9007199254740993, \"gait\": \"gallop\", "
    "\"age\": 255, \"tame\": true}";

/* The group's state: it owns the records that are read. */
static int make_reader(void **state) {
    *state = calloc(1, sizeof(burgh_reader));
    return *state == NULL;
}

static int release_reader(void **state) {
    burgh_reader_release(*state);
    free(*state);
    return 0;
}

static burgh_status read_over(burgh_reader *reader, const char *text, animal *record,
                              burgh_error *error) {
    burgh_document document;
    burgh_status status =
        burgh_document_parse(&(burgh_json){.name = "zoo.json", .text = text}, &document, error);
    if (status == BURGH_OK) {
        burgh_node root = burgh_node_root(&document);
        status = burgh_record_read(reader, &root, &animal_layout, record, error);
    }
    burgh_document_release(&document);
    return status;
}

static burgh_status read_animal(burgh_reader *reader, const char *text, animal **record,
                                burgh_error *error) {
    *record = burgh_reader_record(reader, &animal_layout, NULL);
    return read_over(reader, text, *record, error);
}

static burgh_status write_animal(const animal *record, char **json, burgh_error *error) {
    return burgh_json_print(burgh_record_write(NULL, &animal_layout, record), json, error);
}

static void assert_is_rex(const animal *dog) {
    assert_string_equal(dog->name, "Rex");
    assert_int_equal(dog->story.count, 14);
    assert_memory_equal(dog->story.items, "Found in Köln", 14);
    const leg *legs = dog->legs.items;
    assert_int_equal(dog->legs.count, 2);
    assert_true(legs[0].length == 0.5F && legs[1].length == 0.25F);
    assert_int_equal(legs[0].toes.count, 2);
    assert_int_equal(((const int16_t *)legs[0].toes.items)[1], -2);
    assert_true(dog->place[0] == 0.1 && dog->place[1] == 2 && dog->place[2] == 9);
    assert_true(dog->drift.x == 3 && dog->drift.y == 4 && dog->weight == 0.1F);
    assert_true(dog->seed == UINT64_MAX && dog->debt == -INT64_C(9007199254740993));
    assert_true(dog->gait == 2 && dog->age == 255 && dog->tame);
}

static void every_kind_of_field_is_read_and_survives_a_round_trip(void **state) {
    animal *dog, *again;
    char *json;
    assert_ok(read_animal(*state, rex, &dog, &error));
    assert_is_rex(dog);
    assert_ok(write_animal(dog, &json, &error));
    assert_contains(json, "\"place\": [0.1, 2, 9],\n");
    assert_contains(json, "\"weight\": 0.1,\n");
    assert_contains(json, "\"gait\": \"gallop\"");
    assert_ok(read_animal(*state, json, &again, &error));
    assert_is_rex(again);
    burgh_json_release(json);
}

static void keys_that_are_left_out_keep_their_values(void **state) {
    animal cat = {.name = "Tom", .weight = 7, .age = 3};
    assert_ok(read_over(*state, "\xEF\xBB\xBF{\"age\": 4.0}\r\n", &cat, &error));
    assert_string_equal(cat.name, "Tom");
    assert_true(cat.weight == 7 && cat.age == 4);
}

static void any_finite_number_survives_a_round_trip_bit_for_bit(void **state) {
    burgh_random random = burgh_random_stream(1, 2, 3);
    for (int index = 0; index < 2000; index++) {
        animal written = usual_animal, *read;
        uint64_t bits[2] = {burgh_random_bits(&random), burgh_random_bits(&random)};
        memcpy(&written.place[0], &bits[0], sizeof(double));
        memcpy(&written.drift.x, &bits[1], sizeof(float));
        written.place[1] = -0.0;
        if (!isfinite(written.place[0]) || !isfinite(written.drift.x)) {
            continue;
        }
        char *json;
        assert_ok(write_animal(&written, &json, &error));
        assert_ok(read_animal(*state, json, &read, &error));
        assert_memory_equal(read->place, written.place, sizeof written.place);
        assert_memory_equal(&read->drift, &written.drift, sizeof written.drift);
        burgh_json_release(json);
    }
}

static void an_error_gives_the_file_the_place_the_path_and_the_cause(void **state) {
    static const char *const cases[][2] = {
        {"{\n  \"wieght\": 3}",
         "zoo.json:2:3: wieght: unknown key \"wieght\". Did you mean \"weight\"?"},
        {"{\"zzzzzz\": 3}", "of: name, story, legs, place"},
        {"{\"story\": \"ö]\\\"\", \"legs\": [{}, {\"toes\": [1,\n  \"two\"]}]}",
         "zoo.json:2:3: legs[1].toes[1]: expected a number, found the text \"two\"."},
        {"{\"name\": \"öö\", \"\\u0061ge\": 256}", "zoo.json:1:16: age: "},
        {"{\"age\": 1.5}", "1.5"},
        {"{\"weight\": 91}", "90 kg"},
        {"{\"gait\": \"galop\"}", "Did you mean \"gallop\"?"},
        {"{\"gait\": 1}", "expected one of walk|trot|gallop, found the number 1."},
        {"{\"tame\": 1}", "expected true or false"},
        {"{\"name\": \"Rumpelstiltskin\"}", "the text has 15 bytes. Shorten it to 7."},
        {"{\"name\": 5}", "expected text in quotes"},
        {"{\"place\": [1]}", "expected a list of 2 or 3, found a list of 1."},
        {"{\"place\": [1, 2, 3, 4]}", "found a list of 4."},
        {"{\"place\": [1, null]}", "place[1]: expected a number, found null or nothing."},
        {"{\"weight\": null}", "weight: expected a number, found null"},
        {"{\"drift\": [1, 2, 3]}", "expected a list of 2,"},
        {"{\"legs\": {}}", "expected a list in [ ], found an object."},
        {"{\"legs\": [null]}", "legs[0]: expected a value"},
        {"{\"seed\": -1}", "seed: "},
        {"{\"seed\": \"-1\"}", "a whole number of at most 64 bits"},
        {"{\"seed\": \"\"}", "a whole number of at most 64 bits"},
        {"{\"seed\": \"18446744073709551616\"}", "a whole number of at most 64 bits"},
        {"[1]", "zoo.json:1:1: expected an object in { }, found a list of 1."},
    };
    for (uint32_t index = 0; index < BURGH_COUNT(cases); index++) {
        animal *record;
        assert_fails(read_animal(*state, cases[index][0], &record, &error), BURGH_ERROR_BAD_DATA,
                     cases[index][1]);
    }
}

static void broken_json_gets_a_remedy(void **state) {
    static const char *const cases[][2] = {
        {"{\"age\": 1,\n}", "zoo.json:2:1: not valid JSON"},
        {"{\"age\": 1,}", "Remove the comma"},
        {"{\"place\": [1, 2,]}", "Remove the comma"},
        {"{\"age\": 1 // years\n}", "no comments"},
        {"{'age': 1}", "double quotes"},
        {"{age: 1}", "A key needs"},
        {"{“age”: 1}", "not curly"},
        {"{\"name\": \"C:\\maps\"}", "Write a path with /"},
        {"{\"age\": 1", "cut off"},
        {"{\"name\": \"Re", "cut off"},
        {"{\"age\": 1 \"tame\": true}", "A comma or a colon may be missing"},
        {"```json\n{}\n```", "backticks"},
        {"{\"tame\": True}", "in lower case"},
        {"{\xC2\xA0\"age\": 1}", "no-break space"},
        {"{\"age\": 1, \"age\": 2}", "Keep one of the two"},
        {"{\"seed\": 18446744073709551615}", "in quotes"},
    };
    for (uint32_t index = 0; index < BURGH_COUNT(cases); index++) {
        animal *record;
        assert_fails(read_animal(*state, cases[index][0], &record, &error), BURGH_ERROR_BAD_DATA,
                     cases[index][1]);
    }
}

static void the_schema_has_ranges_units_defaults_and_choices(void **state) {
    (void)state;
    char *json;
    assert_ok(burgh_schema_print(burgh_layout_schema(&animal_layout), NULL, &json, &error));
    assert_contains(json,
                    "\"minimum\": 0.0625,\n      \"maximum\": 90,\n      \"description\": \"On "
                    "the scales.\",\n      \"x-unit\": \"kg\",\n      \"default\": 4\n");
    assert_contains(
        json, "\"gait\": {\"enum\": [\"walk\", \"trot\", \"gallop\"], \"default\": \"walk\"}");
    assert_contains(json, "\"age\": {\"type\": \"integer\", \"minimum\": 0, \"maximum\": 255,");
    assert_contains(json, "\"name\": {\"type\": \"string\", \"maxLength\": 7}");
    assert_contains(json, "\"additionalProperties\": false\n}\n");
    burgh_json_release(json);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_field_is_read_and_survives_a_round_trip),
        cmocka_unit_test(keys_that_are_left_out_keep_their_values),
        cmocka_unit_test(any_finite_number_survives_a_round_trip_bit_for_bit),
        cmocka_unit_test(an_error_gives_the_file_the_place_the_path_and_the_cause),
        cmocka_unit_test(broken_json_gets_a_remedy),
        cmocka_unit_test(the_schema_has_ranges_units_defaults_and_choices),
    };
    return cmocka_run_group_tests(tests, make_reader, release_reader);
}
