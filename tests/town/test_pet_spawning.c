/* The rule of pet spawning, row by row, with only that system installed. */
#include "scene.h"

#include <string.h>

typedef struct yard {
    burgh_world *world;
    burgh_entity home, park;
} yard;

static burgh_entity make(burgh_world *world) {
    burgh_entity entity;
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, NULL, 0, &entity, &error));
    return entity;
}

static yard make_yard(const burgh_world_def *def) {
    yard made;
    assert_ok(burgh_world_create(def, &made.world, &error));
    assert_ok(burgh_pets_install(made.world, &error));
    made.home = make(made.world);
    made.park = make(made.world);
    scene_set(made.world, made.home, "Transform", &(burgh_transform){{10, 20, 3}, {0, 0, 1, 0}});
    return made;
}

static int set_up(void **state) {
    static yard shared;
    shared =
        make_yard(BURGH_DEF(burgh_world_def, .flags = BURGH_WORLD_CHECKED | BURGH_WORLD_STRICT));
    *state = &shared;
    return 0;
}

static int tear_down(void **state) {
    burgh_world_destroy(((yard *)*state)->world);
    return 0;
}

static burgh_entity request(const yard *place) {
    burgh_entity record = make(place->world);
    scene_set(place->world, record, "HouseholdPet", NULL);
    scene_set(place->world, record, "CurrentBuilding", &place->home);
    scene_set(place->world, record, "Target", &place->park);
    return record;
}

static uint64_t counted(const yard *place, const char *counter) {
    return burgh_counter_get(place->world, burgh_counter_find(place->world, counter));
}

static const char *breed_of(const yard *place, burgh_entity record) {
    burgh_entity creature = scene_link(place->world, record, "CurrentTransport");
    return scene_get(place->world, scene_link(place->world, creature, "PrefabRef"), "Prefab");
}

static burgh_entity add_type(const yard *place, const char *type) {
    burgh_household_pet_data data = {.weight = 1};
    memcpy(data.type, type, strlen(type) + 1);
    const burgh_value value = {burgh_component_find(place->world, "HouseholdPetData"), &data};
    burgh_entity prefab;
    assert_ok(burgh_prefab_create(place->world, type, &value, 1, &prefab, &error));
    return prefab;
}

static burgh_entity add_ferret(const yard *place, const char *name, float weight) {
    const burgh_value values[] = {
        {burgh_component_find(place->world, "PetData"), &(burgh_pet_data){"ferret", weight}},
        {burgh_component_find(place->world, "AnimalData"), NULL}};
    burgh_entity prefab;
    assert_ok(burgh_prefab_create(place->world, name, values, 2, &prefab, &error));
    return prefab;
}

static void assert_refused(const yard *place, burgh_entity record) {
    assert_false(scene_has(place->world, record, "Target"));
    assert_false(scene_has(place->world, record, "CurrentTransport"));
    assert_int_equal(counted(place, "town.creatures_spawned"), 0);
}

static void a_record_in_no_building_only_loses_its_target(void **state) {
    const yard *place = *state;
    burgh_entity record = request(place);
    assert_ok(burgh_entity_remove(place->world, record,
                                  burgh_component_find(place->world, "CurrentBuilding"), &error));
    uint32_t entities = burgh_world_entity_count(place->world);
    scene_step(place->world, 1);
    assert_refused(place, record);
    assert_int_equal(burgh_world_entity_count(place->world), entities);
    assert_int_equal(counted(place, "warning.trip_requests_dropped"), 0);
}

static void a_record_in_a_building_gets_a_creature(void **state) {
    const yard *place = *state;
    burgh_world *world = place->world;
    burgh_entity record = request(place);
    scene_step(world, 1);

    burgh_entity creature = scene_link(world, record, "CurrentTransport");
    assert_false(scene_has(world, record, "CurrentBuilding"));
    assert_false(scene_has(world, record, "Target"));
    assert_same_entity(scene_link(world, creature, "Pet"), record);
    assert_same_entity(scene_link(world, creature, "Target"), place->park);
    assert_memory_equal(scene_get(world, creature, "Transform"),
                        scene_get(world, place->home, "Transform"), sizeof(burgh_transform));
    const burgh_trip_source *source = scene_get(world, creature, "TripSource");
    assert_same_entity(source->building, place->home);
    assert_int_equal(source->delay, 512);
    assert_true(scene_has(world, creature, "Unspawned"));
    assert_true(scene_has(world, creature, "AnimalCurrentLane"));
    assert_true(scene_has(world, creature, "PseudoRandomSeed"));
    const burgh_pet_data *breed =
        scene_get(world, scene_link(world, creature, "PrefabRef"), "PetData");
    assert_string_equal(breed->type, "dog");
    assert_int_equal(counted(place, "town.creatures_spawned"), 1);
}

static void a_type_with_no_breed_gets_no_creature(void **state) {
    const yard *place = *state;
    burgh_entity record = request(place), type = add_type(place, "ferret");
    scene_set(place->world, record, "PrefabRef", &type);
    add_ferret(place, "weightless", 0);
    scene_step(place->world, 1);
    assert_refused(place, record);
    assert_same_entity(scene_link(place->world, record, "CurrentBuilding"), place->home);
}

static void a_building_with_no_transform_gives_no_creature(void **state) {
    const yard *place = *state;
    burgh_entity record = request(place);
    scene_set(place->world, record, "CurrentBuilding", &place->park);
    scene_step(place->world, 1);
    assert_refused(place, record);
    assert_true(scene_has(place->world, record, "CurrentBuilding"));
}

static void a_dead_building_or_target_is_counted(void **state) {
    const yard *place = *state;
    burgh_entity homeless = request(place), aimless = request(place), gone = make(place->world);
    scene_set(place->world, homeless, "CurrentBuilding", &gone);
    scene_set(place->world, aimless, "Target", &gone);
    assert_ok(burgh_entity_destroy(place->world, gone, &error));
    scene_step(place->world, 1);
    assert_refused(place, homeless);
    assert_refused(place, aimless);
    assert_int_equal(counted(place, "warning.trip_requests_dropped"), 2);
}

/* Serves a request, then puts the record back indoors with another, just before the next update. */
static burgh_entity ask_twice(const yard *place, burgh_entity record) {
    scene_step(place->world, 16);
    scene_set(place->world, record, "CurrentBuilding", &place->home);
    scene_set(place->world, record, "Target", &place->park);
    return scene_link(place->world, record, "CurrentTransport");
}

static void a_living_creature_is_reset_and_not_doubled(void **state) {
    const yard *place = *state;
    burgh_world *world = place->world;
    assert_ok(burgh_events_subscribe(world, burgh_component_find(world, "ResetTrip"), &error));
    burgh_entity record = request(place), creature = ask_twice(place, record);
    scene_step(world, 1);

    burgh_event_copy event;
    assert_true(burgh_events_next(world, &event));
    const burgh_reset_trip reset = *(const burgh_reset_trip *)event.data;
    assert_same_entity(reset.creature, creature);
    assert_same_entity(reset.source, place->home);
    assert_same_entity(reset.target, place->park);
    assert_int_equal(reset.delay, 512);
    assert_false(burgh_events_next(world, &event));
    assert_false(scene_has(world, record, "CurrentBuilding"));
    assert_false(scene_has(world, record, "Target"));
    assert_same_entity(scene_link(world, record, "CurrentTransport"), creature);
    assert_int_equal(counted(place, "town.creatures_spawned"), 1);
}

static void assert_served_later(const yard *place, burgh_entity record) {
    scene_step(place->world, 1);
    assert_true(scene_has(place->world, record, "Target"));
    assert_true(scene_has(place->world, record, "CurrentBuilding"));
    assert_int_equal(counted(place, "town.creatures_spawned"), 1);
    scene_step(place->world, 16);
    assert_false(scene_has(place->world, record, "Target"));
    assert_true(
        burgh_entity_alive(place->world, scene_link(place->world, record, "CurrentTransport")));
    assert_int_equal(counted(place, "town.creatures_spawned"), 2);
}

static void a_deleted_creature_makes_the_request_wait(void **state) {
    const yard *place = *state;
    burgh_entity record = request(place);
    scene_set(place->world, ask_twice(place, record), "Deleted", NULL);
    assert_served_later(place, record);
}

static void a_pet_whose_creature_is_gone_waits_and_keeps_its_breed_and_seed(void **state) {
    const yard *place = *state;
    burgh_world *world = place->world;
    burgh_entity record = request(place), first = ask_twice(place, record);
    burgh_entity breed = scene_link(world, first, "PrefabRef");
    uint64_t seed = *(const uint64_t *)scene_get(world, first, "PseudoRandomSeed");
    assert_ok(burgh_entity_destroy(world, first, &error));
    assert_served_later(place, record);
    burgh_entity second = scene_link(world, record, "CurrentTransport");
    assert_same_entity(scene_link(world, second, "PrefabRef"), breed);
    assert_int_equal(*(const uint64_t *)scene_get(world, second, "PseudoRandomSeed"), seed);
}

static void requests_are_served_every_sixteenth_tick(void **state) {
    const yard *place = *state;
    scene_step(place->world, 1);
    burgh_entity record = request(place);
    scene_step(place->world, 15);
    assert_true(scene_has(place->world, record, "Target"));
    scene_step(place->world, 1);
    assert_false(scene_has(place->world, record, "Target"));
}

static void previews_and_deleted_records_do_not_wake_the_system(void **state) {
    const yard *place = *state;
    burgh_entity preview = request(place);
    scene_set(place->world, preview, "Temp", NULL);
    scene_set(place->world, request(place), "Deleted", NULL);
    scene_step(place->world, 40);
    assert_true(scene_has(place->world, preview, "Target"));
    burgh_timing timing;
    uint32_t index = 0;
    do {
        assert_true(burgh_timing_at(place->world, index++, &timing));
    } while (strcmp(timing.name, "town.spawn_pets") != 0);
    assert_int_equal(timing.runs, 0);
}

static void a_creature_never_outlives_its_record(void **state) {
    const yard *place = *state;
    burgh_entity destroyed = request(place), deleted = request(place);
    scene_step(place->world, 1);
    burgh_entity first = scene_link(place->world, destroyed, "CurrentTransport");
    burgh_entity second = scene_link(place->world, deleted, "CurrentTransport");
    assert_ok(burgh_entity_destroy(place->world, destroyed, &error));
    assert_false(burgh_entity_alive(place->world, first));
    scene_set(place->world, deleted, "Deleted", NULL);
    scene_step(place->world, 1);
    assert_false(burgh_entity_alive(place->world, deleted));
    assert_false(burgh_entity_alive(place->world, second));
}

static void a_creature_is_made_from_its_breeds_archetype(void **state) {
    const yard *place = *state;
    burgh_entity record = request(place), type = add_type(place, "ferret"), kit;
    burgh_entity breed = add_ferret(place, "sable", 1);
    const burgh_value level = {burgh_component_find(place->world, "Level"), &(int32_t){3}};
    assert_ok(burgh_prefab_create(place->world, "kit", &level, 1, &kit, &error));
    scene_set(place->world, breed, "ObjectData", &(burgh_object_data){"kit"});
    scene_set(place->world, record, "PrefabRef", &type);
    scene_step(place->world, 1);
    burgh_entity creature = scene_link(place->world, record, "CurrentTransport");
    assert_int_equal(*(const int32_t *)scene_get(place->world, creature, "Level"), 3);
    assert_string_equal(breed_of(place, record), "sable");
}

#define FERRETS 4000

/* Whether each of many ferrets is a sable, which has three times an albino's weight. */
static void draw_ferrets(const burgh_world_def *def, bool sable_first, bool *is_sable) {
    static burgh_entity records[FERRETS];
    yard place = make_yard(def);
    burgh_entity type = add_type(&place, "ferret");
    add_ferret(&place, sable_first ? "sable" : "albino", sable_first ? 3 : 1);
    add_ferret(&place, sable_first ? "albino" : "sable", sable_first ? 1 : 3);
    for (uint32_t i = 0; i < FERRETS; i++) {
        records[i] = request(&place);
        scene_set(place.world, records[i], "PrefabRef", &type);
    }
    scene_step(place.world, 1);
    for (uint32_t i = 0; i < FERRETS; i++) {
        is_sable[i] = strcmp(breed_of(&place, records[i]), "sable") == 0;
    }
    burgh_world_destroy(place.world);
}

static void breeds_are_drawn_by_weight_from_the_seed_and_the_record_alone(void **state) {
    (void)state;
    static bool first[FERRETS], second[FERRETS];
    draw_ferrets(BURGH_DEF(burgh_world_def, .seed = 5), true, first);
    uint32_t sables = 0;
    for (uint32_t i = 0; i < FERRETS; i++) {
        sables += first[i];
    }
    assert_between(sables, 2900, 3100);
    draw_ferrets(BURGH_DEF(burgh_world_def, .seed = 5, .thread_count = 3, .max_chunk_rows = 8),
                 false, second);
    assert_memory_equal(first, second, sizeof first);
    draw_ferrets(BURGH_DEF(burgh_world_def, .seed = 6), true, second);
    assert_memory_not_equal(first, second, sizeof first);
}

#define IN_A_YARD(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_YARD(a_record_in_no_building_only_loses_its_target),
        IN_A_YARD(a_record_in_a_building_gets_a_creature),
        IN_A_YARD(a_type_with_no_breed_gets_no_creature),
        IN_A_YARD(a_building_with_no_transform_gives_no_creature),
        IN_A_YARD(a_dead_building_or_target_is_counted),
        IN_A_YARD(a_living_creature_is_reset_and_not_doubled),
        IN_A_YARD(a_deleted_creature_makes_the_request_wait),
        IN_A_YARD(a_pet_whose_creature_is_gone_waits_and_keeps_its_breed_and_seed),
        IN_A_YARD(requests_are_served_every_sixteenth_tick),
        IN_A_YARD(previews_and_deleted_records_do_not_wake_the_system),
        IN_A_YARD(a_creature_never_outlives_its_record),
        IN_A_YARD(a_creature_is_made_from_its_breeds_archetype),
        cmocka_unit_test(breeds_are_drawn_by_weight_from_the_seed_and_the_record_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
