/* Prefabs and entities from JSON. */
#include "support/check.h"
#include "support/quoted.h"

#include <burgh/assets.h>
#include <burgh/town.h>
#include <jansson.h>
#include <string.h>

typedef struct collar {
    burgh_entity partner;
    burgh_list bells;
    float width;
} collar;

static const burgh_field collar_fields[] = {
    {BURGH_FIELD(collar, partner, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(collar, bells, BURGH_TYPE_UINT8), .flags = BURGH_FIELD_LIST},
    {BURGH_FIELD(collar, width, BURGH_TYPE_FLOAT), .maximum = 10},
};

static int make_world(void **state) {
    burgh_world *world;
    burgh_component component;
    assert_ok(burgh_world_create(NULL, &world, &error));
    assert_ok(burgh_component_register(world,
                                       BURGH_DEF(burgh_component_def, .name = "Collar",
                                                 .layout = {BURGH_LAYOUT(collar, collar_fields)}),
                                       &component, &error));
    *state = world;
    return 0;
}

static int destroy_world(void **state) {
    burgh_world_destroy(*state);
    return 0;
}

static burgh_status load(burgh_world *world, const char *text, burgh_error *error) {
    return burgh_assets_load(world, &(burgh_json){.name = "mod.json", .text = text}, error);
}

static const void *get(const burgh_world *world, burgh_entity entity, const char *component) {
    const void *value = burgh_entity_get(world, entity, burgh_component_find(world, component));
    assert_non_null(value);
    return value;
}

static const collar *collar_of(const burgh_world *world, burgh_entity entity) {
    return get(world, entity, "Collar");
}

static void a_prefab_with_a_child_and_two_grandchildren_makes_four_linked_entities(void **state) {
    burgh_world *world = *state;
    assert_ok(load(
        world,
        QUOTED({"prefabs": [
        {"name": "cart", "components": {"Collar": {"partner": "axle"}}, "children": [
            {"name": "axle", "components": {"Collar": {"partner": "left"}}, "children": [
                {"name": "left", "components": {"Collar": {"partner": "cart"}}}, {}]}]}]}),
                              &error));
    assert_int_equal(burgh_world_entity_count(world), 4);
    burgh_entity cart;
    assert_ok(burgh_entity_create(world, burgh_prefab_find(world, "cart"), NULL, 0, &cart, &error));
    assert_int_equal(burgh_world_entity_count(world), 8);
    burgh_entity axle = collar_of(world, cart)->partner;
    burgh_entity left = collar_of(world, axle)->partner;
    assert_same_entity(collar_of(world, left)->partner, cart);
    assert_same_entity(*(const burgh_entity *)get(world, left, "Owner"), axle);
    assert_false(burgh_entity_has(world, left, BURGH_PREFAB));
}

static void a_prefab_starts_from_its_base_and_changes_only_what_it_names(void **state) {
    burgh_world *world = *state;
    assert_ok(load(
        world,
        QUOTED({"tags": ["Tame", "Loud"], "prefabs": [
        {"name": "dog", "components": {"Collar": {"width": 2, "bells": [7, 8]}, "Tame": {}, "Loud": true}},
        {"name": "wolf", "base": "dog", "components": {"Collar": {"width": 3}, "Tame": null}}]}),
                                           &error));
    burgh_entity wolf = burgh_prefab_find(world, "wolf");
    assert_true(collar_of(world, wolf)->width == 3);
    assert_int_equal(collar_of(world, wolf)->bells.count, 2);
    assert_int_equal(((const uint8_t *)collar_of(world, wolf)->bells.items)[1], 8);
    assert_true(collar_of(world, burgh_prefab_find(world, "dog"))->width == 2);
    assert_true(burgh_entity_has(world, wolf, burgh_component_find(world, "Loud")));
    assert_false(burgh_entity_has(world, wolf, burgh_component_find(world, "Tame")));
}

static void an_entity_is_written_and_changed_as_json(void **state) {
    burgh_world *world = *state;
    burgh_entity entity;
    char *json;
    assert_ok(load(world, QUOTED({"prefabs": [{"name": "dog"}]}), &error));
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, NULL, 0, &entity, &error));
    burgh_json change = {.text = QUOTED({"Collar": {"partner": "dog", "bells": [1]}, "Temp": {}})};
    assert_ok(burgh_entity_from_json(world, entity, &change, &error));
    assert_ok(burgh_entity_to_json(world, entity, &json, &error));
    assert_string_equal(json, "{\"Collar\": {\"partner\": \"dog\", \"bells\": [1], \"width\": 0}, "
                              "\"Temp\": {}}\n");
    burgh_json_release(json);

    uint64_t hash = burgh_world_hash(world);
    change.text = QUOTED({"Temp": null, "Collar": {"width": 11}});
    assert_fails(burgh_entity_from_json(world, entity, &change, &error), BURGH_ERROR_BAD_DATA,
                 "Collar.width");
    assert_int_equal(burgh_world_hash(world), hash);

    change.text = QUOTED({"Collar": {"partner": null}});
    assert_ok(burgh_entity_from_json(world, entity, &change, &error));
    assert_same_entity(collar_of(world, entity)->partner, BURGH_NO_ENTITY);
    assert_int_equal(collar_of(world, entity)->bells.count, 1);

    assert_ok(burgh_entity_destroy(world, entity, &error));
    assert_fails(burgh_entity_to_json(world, entity, &json, &error), BURGH_ERROR_STALE_HANDLE, "");
}

static void a_faulty_file_is_named_and_leaves_no_entity_behind(void **state) {
    /* clang-format off */
    static const char *const cases[][2] = {
        {QUOTED({"prefab": []}), "Did you mean \"prefabs\"?"},
        {QUOTED({"prefabs": [{}]}), "prefabs[0]: the key \"name\" is missing"},
        {QUOTED({"prefabs": [{"name": "a"}, {"name": "a"}]}),
         "prefabs[1].name: the name \"a\" is taken"},
        {QUOTED({"prefabs": [{"name": "a", "children": [{"components": {"Colar": {}}}]}]}),
         "children[0].components.Colar: unknown component \"Colar\". Did you "
         "mean \"Collar\"?"},
        {QUOTED({"prefabs": [{"name": "a", "base": "b"}, {"name": "b"}]}), "listed before"},
        {QUOTED({"prefabs": [{"name": "a", "base": "a"}]}), "listed before"},
        {QUOTED({"prefabs": [{"name": "beagle"}], "entities": [{}, {"prefab": "beagel"}]}),
         "Did you mean \"beagle\"?"},
        {QUOTED({"entities": [{"components": {"Collar": {"partner": 3}}}]}),
         "the name of a prefab"},
        {QUOTED({"entities": [{"components": []}]}), "a key for each component"},
        {QUOTED({"tags": ["Collar"]}), "is a component already"},
    };
    /* clang-format on */
    for (uint32_t index = 0; index < BURGH_COUNT(cases); index++) {
        assert_fails(load(*state, cases[index][0], &error), BURGH_ERROR_BAD_DATA, cases[index][1]);
        assert_int_equal(burgh_world_entity_count(*state), 0);
    }
}

static void note_creature(burgh_job *job, void *creature) {
    *(burgh_entity *)creature = burgh_job_entity(job, 0);
}

static void a_file_adds_a_pet_type_and_a_breed_with_no_code(void **state) {
    burgh_world *world = *state;
    assert_ok(burgh_pets_install(world, &error));
    assert_ok(load(world,
                   QUOTED({
        "prefabs": [
            {"name": "ferret", "components": {"HouseholdPetData": {"type": "ferret"}}},
            {"name": "sable", "components": {"AnimalData": {"radius": 0.1, "pace": 2},
                                             "PetData": {"type": "ferret", "weight": 1}}}],
        "entities": [
            {"prefab": "ferret",
             "components": {"HouseholdPet": {}, "CurrentBuilding": "home", "Target": "park"}},
            {"name": "home", "components": {"Transform": {"position": [10, 20]}}},
            {"name": "park", "components": {"Transform": {}}}]}),
                                        &error));
    assert_ok(burgh_world_step(world, 16, &error));

    burgh_query pets;
    burgh_entity creature = {0};
    assert_ok(burgh_query_register(world, &(burgh_term){burgh_component_find(world, "Pet"), 0}, 1,
                                   &pets, &error));
    assert_int_equal(burgh_query_count(world, pets), 1);
    assert_ok(burgh_query_each(world, pets, note_creature, &creature, &error));
    assert_same_entity(*(const burgh_entity *)get(world, creature, "PrefabRef"),
                       burgh_prefab_find(world, "sable"));
    assert_true(((const burgh_transform *)get(world, creature, "Transform"))->position.y == 20);
}

static void the_schema_knows_the_worlds_own_components(void **state) {
    char *text;
    assert_ok(burgh_assets_schema(*state, &text, &error));
    json_t *schema = json_loads(text, 0, NULL), *own, *bells;
    const char *prefab;
    assert_int_equal(json_unpack(schema, "{s{s{s{ss}}} s{s{s{so}}}}", "properties", "prefabs",
                                 "items", "$ref", &prefab, "$defs", "components", "properties",
                                 "Collar", &own),
                     0);
    assert_string_equal(prefab, "#/$defs/prefab");
    bells = json_object_get(json_object_get(own, "properties"), "bells");
    assert_string_equal(json_string_value(json_object_get(bells, "type")), "array");

    /* Every reference leads somewhere, even though this world has no steering. */
    static const char start[] = "\"#/$defs/";
    for (char *name = strstr(text, start); name != NULL; name = strstr(name, start)) {
        name += strlen(start);
        size_t length = strcspn(name, "\"");
        name[length] = '\0';
        assert_non_null(json_object_get(json_object_get(schema, "$defs"), name));
        name += length + 1;
    }
    json_decref(schema);
    burgh_json_release(text);
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, make_world, destroy_world)

static void routines_name_their_days_places_and_occupations(void **state) {
    burgh_world *world = *state;
    const char *text = QUOTED({"routines" : [ {"name" : "nights", "occupations" : [ "worker", "none" ], "share" : 0.25,
        "activities" : [ {"place" : "work", "start" : 22, "hours" : 8, "days" : [ "monday", "weekends" ]} ]} ]});
    assert_fails(load(world, text, &error), BURGH_ERROR_BAD_DATA, "burgh_town_install");
    assert_ok(burgh_town_install(world, &error));
    assert_ok(load(world, text, &error));
    burgh_routine_def def = {.struct_size = sizeof def};
    assert_true(burgh_routine_at(world, 0, &def));
    assert_true(def.occupations == 3 && def.share == 0.25f && def.activity_count == 1);
    assert_int_equal(def.activities->place, BURGH_ACTIVITY_WORK);
    assert_int_equal(def.activities->days, 1 + 32 + 64);
    assert_true(def.activities->start == 22 && def.activities->hours == 8);
    assert_fails(load(
        world, QUOTED({"routines" : [ {"name" : "a", "activities" : [ {"place" : "wrok"} ]} ]}),
                                      &error),
                      BURGH_ERROR_BAD_DATA, "activities[0].place");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_prefab_with_a_child_and_two_grandchildren_makes_four_linked_entities),
        WORLD_TEST(a_prefab_starts_from_its_base_and_changes_only_what_it_names),
        WORLD_TEST(an_entity_is_written_and_changed_as_json),
        WORLD_TEST(a_faulty_file_is_named_and_leaves_no_entity_behind),
        WORLD_TEST(a_file_adds_a_pet_type_and_a_breed_with_no_code),
        WORLD_TEST(the_schema_knows_the_worlds_own_components),
        WORLD_TEST(routines_name_their_days_places_and_occupations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
