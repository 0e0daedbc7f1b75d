/* Whole days: who goes where and when, that nobody is lost, and that nothing grows. */
#include "scene.h"

#include "support/test_allocator.h"

#include <burgh/town.h>

#include <math.h>

static burgh_world *living_town(const burgh_world_def *def, const burgh_daily_life_settings *life,
                                uint32_t residents) {
    burgh_world *world;
    assert_ok(burgh_world_create(def, &world, &error));
    assert_ok(burgh_town_install(world, &error));
    scene_set_life(world, life);
    scene_grid_town(world, 3);
    assert_ok(burgh_town_populate(world, BURGH_DEF(burgh_population_def, .residents = residents),
                                  &error));
    return world;
}

typedef struct tally {
    const burgh_world *world;
    uint32_t by_occupation[BURGH_OCCUPATION_PET + 1];
    uint32_t at_home, in_school;
} tally;

static void count_one(const burgh_inhabitant *inhabitant, void *context) {
    tally *all = context;
    all->by_occupation[inhabitant->occupation]++;
    all->at_home += inhabitant->building.index == inhabitant->home.index;
    all->in_school += inhabitant->occupation == BURGH_OCCUPATION_PUPIL &&
                      inhabitant->building.index == burgh_building_find(all->world, 4).index;
}

static tally count_all(const burgh_world *world) {
    tally all = {.world = world};
    assert_ok(burgh_inhabitants_each(world, count_one, &all, &error));
    return all;
}

static void shares_and_hours_are_data(void **state) {
    (void)state;
    burgh_daily_life_settings life = scene_usual_life();
    life.worker_share = 0.1f;
    life.pupil_share = 0.6f;
    life.retired_share = 0.3f;
    life.pet_share = 0;
    life.school_start = 13;
    burgh_world *world = living_town(NULL, &life, 4000);
    tally all = count_all(world);
    assert_near(all.by_occupation[BURGH_OCCUPATION_WORKER], 400, 70);
    assert_near(all.by_occupation[BURGH_OCCUPATION_PUPIL], 2400, 110);
    assert_int_equal(all.by_occupation[BURGH_OCCUPATION_PET], 0);
    assert_near(4000.0 / scene_summary(world).households, 2.2, 0.12);
    assert_ok(burgh_town_start_at(world, 11, &error));
    assert_int_equal(count_all(world).in_school, 0);
    assert_ok(burgh_town_start_at(world, 15, &error));
    assert_int_equal(count_all(world).in_school, all.by_occupation[BURGH_OCCUPATION_PUPIL]);
    assert_near(scene_summary(world).hour, 15, 1e-9);
    burgh_world_destroy(world);
}

static void a_day_has_two_trips_each_and_a_rush_hour(void **state) {
    (void)state;
    if (burgh_test_is_slow_build()) {
        skip();
    }
    burgh_world *world;

    assert_ok(burgh_world_create(NULL, &world, &error));
    assert_ok(burgh_town_generate(world, NULL, &error));
    assert_ok(
        burgh_town_populate(world, BURGH_DEF(burgh_population_def, .residents = 1000), &error));
    uint32_t most_walking = 0;
    for (uint32_t part = 1; part <= 256; part++) {
        scene_step(world, BURGH_TICKS_PER_DAY / 256);
        burgh_town_summary summary = scene_summary(world);
        assert_true(summary.hour > 5 || summary.trips_started == 0);
        most_walking =
            summary.residents_walking > most_walking ? summary.residents_walking : most_walking;
        scene_assert_everyone_is_somewhere(world);
    }
    burgh_town_summary summary = scene_summary(world);
    assert_between(most_walking, 50, 200);
    assert_between((double)summary.trips_finished, 2000 + summary.pets, 5000);
    assert_int_equal(summary.trips_finished, summary.trips_started);
    assert_int_equal(summary.trips_stuck, 0);
    assert_int_equal(count_all(world).at_home, summary.residents + summary.pets);
    burgh_world_destroy(world);
}

static double gap_between(const burgh_world *world, burgh_entity one, burgh_entity other) {
    burgh_point2 first = scene_position(world, one), second = scene_position(world, other);
    return hypot(first.x - second.x, first.y - second.y);
}

static void dogs_walk_beside_their_owner_and_cats_stay_near_home(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    scene_grid_town(world, 8);
    burgh_entity records[4], home = burgh_building_find(world, 120);
    assert_ok(burgh_household_add(world,
                                  BURGH_DEF(burgh_household_def, .home = 120, .pet_count = 3,
                                            .pets = (const char *[]){"dog", "cat", "dog"}),
                                  records, &error));
    assert_ok(burgh_town_leave_to_host(world, 0, &error));
    assert_ok(burgh_town_start_at(world, 5, &error));
    double furthest[4] = {0};
    while (scene_summary(world).hour < 11) {
        scene_step(world, 32);
        burgh_entity owner = scene_link(world, records[0], "CurrentTransport");
        for (uint32_t pet = 1; pet < 4; pet++) {
            burgh_entity creature = scene_link(world, records[pet], "CurrentTransport");
            burgh_entity anchor = pet == 2 ? home : owner;
            if (burgh_entity_alive(world, creature) && burgh_entity_alive(world, anchor)) {
                furthest[pet] = fmax(furthest[pet], gap_between(world, creature, anchor));
            }
        }
    }
    assert_between(furthest[1], 0.3, 3);
    assert_between(furthest[3], 0.3, 3);
    assert_between(furthest[2], 15, 110);
    assert_same_entity(scene_link(world, records[1], "CurrentBuilding"), home);
    burgh_world_destroy(world);
}

/* As a load does. */
static void rebuild_caches(burgh_world *world, const char *name) {
    burgh_resource resource = burgh_resource_find(world, name);
    const burgh_resource_def *def = burgh_resource_describe(world, resource);
    def->release(burgh_world_allocator(world), burgh_resource_edit(world, resource));
    assert_ok(def->rebuild(world, burgh_resource_edit(world, resource), &error));
}

static uint64_t hash_of_a_morning(const burgh_world_def *def) {
    burgh_daily_life_settings life = scene_usual_life();
    life.moves_per_year = 1000;
    life.clean_way_share = 0.5f;
    burgh_world *world = living_town(def, &life, 600);
    assert_ok(
        burgh_chimney_add(world, BURGH_DEF(burgh_chimney_def, .grams_per_second = 1), &error));
    assert_ok(burgh_town_start_at(world, 7.5, &error));
    assert_ok(burgh_town_start_air(world, &error));
    scene_step(world, burgh_test_is_slow_build() ? 1000 : 3000);
    if (def->flags & BURGH_WORLD_CHECKED) {
        rebuild_caches(world, "town.map");
        rebuild_caches(world, "town.households");
    }
    assert_ok(burgh_building_remove(world, 7, &error));
    assert_ok(burgh_town_street_remove(world, 2, &error));
    assert_ok(burgh_town_commit(world, &error));
    scene_step(world, 600);
    scene_assert_everyone_is_somewhere(world);
    assert_true(scene_summary(world).trips_finished > 10);
    uint64_t hash = burgh_world_hash(world);
    burgh_world_destroy(world);
    return hash;
}

static void a_morning_is_the_same_on_any_threads_chunks_and_back_end(void **state) {
    (void)state;
    uint64_t hash = hash_of_a_morning(BURGH_DEF(burgh_world_def, .flags = BURGH_WORLD_CHECKED));
    assert_int_equal(
        hash_of_a_morning(BURGH_DEF(burgh_world_def, .thread_count = 3, .max_chunk_rows = 8)),
        hash);
    assert_int_equal(
        hash_of_a_morning(BURGH_DEF(burgh_world_def, .thread_count = 8, .simd = BURGH_SIMD_SCALAR)),
        hash);
    assert_int_not_equal(hash_of_a_morning(BURGH_DEF(burgh_world_def, .seed = 2)), hash);
}

/* Removes the thing with a drawn id, or if there is none, puts one down anywhere at all. */
static void edit_at_random(burgh_world *world, burgh_random *random) {
    uint32_t id = burgh_random_below(random, 40), kind = burgh_random_below(random, 3);
    double places[4];
    for (uint32_t i = 0; i < BURGH_COUNT(places); i++) {
        places[i] = 180 * burgh_random_unit(random) - 90;
    }
    if (kind == 0 && burgh_town_street_remove(world, id, NULL) != BURGH_OK) {
        scene_street(world, id, id % 5 == 0,
                     POINTS({places[0], places[1]}, {places[2], places[3]}));
    } else if (kind == 1 && burgh_building_remove(world, id, NULL) != BURGH_OK) {
        scene_box(world, id, (burgh_building_use)(id % 8), places[0], places[1], places[0] + 14,
                  places[1] + 9);
    } else if (kind == 2) {
        (void)burgh_household_move(world, 1000000001 + burgh_random_below(random, 200), id, NULL);
    }
    assert_ok(burgh_town_commit(world, &error));
}

static void nobody_is_lost_whatever_a_player_builds_or_removes(void **state) {
    (void)state;
    burgh_daily_life_settings life = scene_usual_life();
    life.pet_share = 0.5f;
    for (uint64_t seed = 1; seed <= (burgh_test_is_slow_build() ? 1 : 3); seed++) {
        burgh_world *world =
            living_town(BURGH_DEF(burgh_world_def, .seed = seed,
                                  .flags = BURGH_WORLD_CHECKED | BURGH_WORLD_STRICT),
                        &life, 500);
        assert_ok(burgh_town_start_at(world, 7.5, &error));
        assert_ok(burgh_town_start_air(world, &error));
        scene_step(world, 1); /* So that no check falls between a move and its ResetTrip. */
        burgh_random random = burgh_random_stream(seed, 0, 0);
        for (uint32_t edit = 0; edit < 120; edit++) {
            edit_at_random(world, &random);
            scene_step(world, 64);
            scene_assert_everyone_is_somewhere(world);
        }
        assert_ok(burgh_town_leave_to_host(world, BURGH_TOWN_DAILY_LIFE, &error));
        scene_step(world, 20 * TICKS_PER_MINUTE);
        burgh_town_summary summary = scene_summary(world);
        assert_int_equal(summary.residents, 500);
        assert_int_equal(summary.trips_under_way, 0);
        assert_int_equal(summary.trips_stuck, 0);
        assert_true(summary.trips_finished > summary.trips_started / 2);
        burgh_world_destroy(world);
    }
}

static void thirty_days_with_moves_of_house_leave_nothing_behind(void **state) {
    (void)state;
    burgh_test_memory memory = {0};
    burgh_daily_life_settings life = scene_usual_life();
    life.moves_per_year = 200;
    life.pet_share = 0.5f;
    /* Longer ticks make the month cheaper, and change nothing about what could be left behind. */
    burgh_world *world = living_town(
        BURGH_DEF(burgh_world_def, .allocator = burgh_test_allocator(&memory), .tick_seconds = 1),
        &life, 30);
    uint32_t entities = burgh_world_entity_count(world);
    uint32_t days = burgh_test_is_slow_build() ? 6 : 30;
    scene_step(world, 3 * 3600 + 4 * 86400);
    long long bytes = memory.bytes;
    for (uint32_t day = 4; day < days; day++) {
        scene_step(world, 86400);
        assert_int_equal(burgh_world_entity_count(world), entities);
        scene_assert_everyone_is_somewhere(world);
    }
    assert_near((double)memory.bytes, (double)bytes, 0.02 * (double)bytes);
    assert_true(scene_summary(world).trips_finished > 2 * 30 * days);
    assert_int_equal(scene_summary(world).trips_stuck, 0);
    burgh_world_destroy(world);
}

static void settings_are_checked_and_an_older_program_keeps_those_it_lacks(void **state) {
    (void)state;
    burgh_world *world = scene_create();
    burgh_daily_life_settings life = scene_usual_life();
    life.walking_speed = 0;
    assert_fails(burgh_daily_life_configure(world, &life, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "walking_speed");
    life.walking_speed = 2;
    scene_set_life(world, &life);

    burgh_daily_life_settings older = {.struct_size =
                                           offsetof(burgh_daily_life_settings, pupil_share)};
    assert_true(burgh_daily_life_settings_get(world, &older));
    assert_true(older.worker_share == 0.5f && older.pupil_share == 0);
    older.worker_share = 0.25f;
    scene_set_life(world, &older);
    assert_true(burgh_daily_life_settings_get(world, &life));
    assert_true(life.worker_share == 0.25f && life.walking_speed == 2);

    assert_ok(burgh_town_start_at(world, 7.5, &error));
    scene_step(world, BURGH_TICKS_PER_DAY);
    assert_near(burgh_town_hour(world), 31.5, 1e-9);
    burgh_world_destroy(world);
}

static void keep_notice(void *context, const char *message) {
    burgh_error_format(context, "%s", message);
}

static void ticks_too_long_for_a_day_draw_a_warning(void **state) {
    (void)state;
    const burgh_daily_life_settings life = scene_usual_life();
    burgh_error notice = {{0}};
    burgh_world_destroy(living_town(
        BURGH_DEF(burgh_world_def, .tick_seconds = 4, .log = {keep_notice, &notice}), &life, 20));
    assert_string_equal(notice.message, "");
    /* 512 ticks of 30 s are 256 minutes. */
    burgh_world_destroy(living_town(
        BURGH_DEF(burgh_world_def, .tick_seconds = 30, .log = {keep_notice, &notice}), &life, 20));
    assert_contains(notice.message, "256 minutes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_too_long_for_a_day_draw_a_warning),
        cmocka_unit_test(shares_and_hours_are_data),
        cmocka_unit_test(a_day_has_two_trips_each_and_a_rush_hour),
        cmocka_unit_test(dogs_walk_beside_their_owner_and_cats_stay_near_home),
        cmocka_unit_test(a_morning_is_the_same_on_any_threads_chunks_and_back_end),
        cmocka_unit_test(nobody_is_lost_whatever_a_player_builds_or_removes),
        cmocka_unit_test(thirty_days_with_moves_of_house_leave_nothing_behind),
        cmocka_unit_test(settings_are_checked_and_an_older_program_keeps_those_it_lacks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
