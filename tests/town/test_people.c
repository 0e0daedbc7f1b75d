/* A game's hold on single people: posts, households, limits, events and edits from systems. */
#include "scene.h"

#include "ecs/herd.h"
#include "support/test_allocator.h"

#include <stdlib.h>
#include <string.h>

static burgh_entity add_place(burgh_world *world, uint64_t id, burgh_building_use use, double x,
                              uint32_t limit) {
    const burgh_point2 corners[] = {{x, -16}, {x + 10, -16}, {x + 10, -6}, {x, -6}};
    burgh_entity building;
    assert_ok(burgh_building_add(world,
                                 BURGH_DEF(burgh_building_def, .id = id, .use = use,
                                           .points = corners, .point_count = 4, .levels = 1,
                                           .residents = limit, .jobs = limit),
                                 &building, &error));
    assert_ok(burgh_town_commit(world, &error));
    return building;
}

static uint32_t count_of(const burgh_world *world, burgh_entity building, burgh_tie tie) {
    return burgh_building_people(world, building, tie, NULL, 0);
}

static uint64_t counter(const burgh_world *world, const char *name) {
    return burgh_counter_get(world, burgh_counter_find(world, name));
}

static void add_family(burgh_world *world, uint64_t id, uint64_t home, uint32_t residents,
                       burgh_entity *records) {
    assert_ok(burgh_household_add(
        world, BURGH_DEF(burgh_household_def, .id = id, .home = home, .resident_count = residents),
        records, &error));
}

static void workers_fill_the_jobs_and_the_rest_stay_home_until_there_are_more(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    burgh_daily_life_settings life = scene_usual_life();
    life.worker_share = 1;
    life.pupil_share = life.retired_share = 0;
    life.job_area = 20;
    scene_set_life(world, &life);
    burgh_entity small = add_place(world, 3, BURGH_USE_WORK, 20, 3);
    burgh_entity by_area = add_place(world, 4, BURGH_USE_WORK, 40, 0);
    assert_int_equal(burgh_building_limit(world, by_area, BURGH_TIE_WORKS), 100 / 20);
    add_family(world, 1, 1, 20, NULL);
    assert_ok(burgh_town_leave_to_host(world, 0, &error));
    assert_ok(burgh_town_start_at(world, 6, &error));
    scene_step(world, 4 * TICKS_PER_HOUR);
    assert_int_equal(count_of(world, small, BURGH_TIE_WORKS), 3);
    assert_int_equal(count_of(world, by_area, BURGH_TIE_INSIDE), 5);
    assert_int_equal(count_of(world, burgh_building_find(world, 1), BURGH_TIE_INSIDE), 12);
    assert_int_equal(scene_summary(world).without_work, 12);
    assert_int_equal(counter(world, "warning.found_work_or_school_full"), 12);

    burgh_entity large = add_place(world, 5, BURGH_USE_WORK, 60, 50);
    scene_step(world, 3 * TICKS_PER_HOUR / 2);
    assert_int_equal(count_of(world, large, BURGH_TIE_INSIDE), 12);
    assert_int_equal(scene_summary(world).without_work, 0);

    burgh_entity worker;
    burgh_building_people(world, large, BURGH_TIE_WORKS, &worker, 1);
    burgh_resident_settings settings = scene_settings_of(world, worker);
    settings.workplace = small;
    assert_fails(burgh_resident_configure(world, worker, &settings, &error), BURGH_ERROR_LIMIT,
                 "building 3 takes 3 workers and has 3");
    assert_same_entity(scene_settings_of(world, worker).workplace, large);
    burgh_world_destroy(world);
}

static void keep_notice(void *context, const char *message) {
    burgh_error_format(context, "%s", message);
}

static void no_way_of_moving_in_overfills_a_home(void **state) {
    (void)state;
    burgh_world *world;
    burgh_error notice = {{0}};
    assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .log = {keep_notice, &notice}), &world,
                                 &error));
    assert_ok(burgh_town_install(world, &error));
    scene_street(world, 1, 0, POINTS({-20, 0}, {120, 0}));
    burgh_entity small = add_place(world, 1, BURGH_USE_HOME, 0, 2);
    burgh_entity large = add_place(world, 2, BURGH_USE_HOME, 20, 9);
    assert_ok(burgh_town_populate(world, BURGH_DEF(burgh_population_def, .residents = 15), &error));
    assert_contains(notice.message, "4 residents were left out");
    assert_int_equal(count_of(world, small, BURGH_TIE_LIVES), 2);
    assert_int_equal(count_of(world, large, BURGH_TIE_LIVES), 9);

    uint64_t household;
    burgh_building_households(world, 1, &household, 1);
    assert_fails(
        burgh_household_add(world, BURGH_DEF(burgh_household_def, .home = 2), NULL, &error),
        BURGH_ERROR_LIMIT, "takes 9 residents");
    assert_fails(burgh_household_move(world, household, 2, &error), BURGH_ERROR_LIMIT, "no room");
    assert_fails(burgh_household_member_add(world, household, NULL, NULL, &error),
                 BURGH_ERROR_LIMIT, "no room");
    assert_ok(burgh_household_member_add(world, household, "cat", NULL, &error));

    burgh_entity spare = add_place(world, 3, BURGH_USE_HOME, 100, 2);
    assert_ok(burgh_building_remove(world, 1, &error));
    assert_ok(burgh_town_commit(world, &error));
    assert_int_equal(count_of(world, spare, BURGH_TIE_LIVES), 2);
    assert_ok(burgh_building_remove(world, 3, &error));
    assert_ok(burgh_town_commit(world, &error));
    assert_int_equal(scene_summary(world).residents, 9);
    assert_true(counter(world, "warning.households_left_with_no_home") > 0);
    burgh_world_destroy(world);
}

static void a_home_whose_last_resident_is_destroyed_can_be_filled_again(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    assert_ok(burgh_entity_destroy(world, scene_resident(world, 1), &error));
    scene_resident(world, 2);
    assert_ok(burgh_town_populate(world, NULL, &error));
    /* Two storeys of 100 square metres, at 40 each. */
    assert_int_equal(count_of(world, burgh_building_find(world, 1), BURGH_TIE_LIVES), 5);
    assert_int_equal(count_of(world, burgh_building_find(world, 2), BURGH_TIE_LIVES), 1);
    assert_fails(burgh_household_remove(world, 1, &error), BURGH_ERROR_NOT_FOUND, "household 1");
    burgh_world_destroy(world);
}

static void a_pupil_of_an_older_save_keeps_its_school_and_takes_no_job(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    burgh_entity school = add_place(world, 3, BURGH_USE_SCHOOL, 20, 0),
                 pupil = scene_resident(world, 1);
    burgh_resident_settings settings = scene_settings_of(world, pupil);
    settings.occupation = BURGH_OCCUPATION_PUPIL;
    settings.workplace = school;
    assert_ok(burgh_resident_configure(world, pupil, &settings, &error));
    /* Release 1.0 had no such component, and kept a school where it kept a workplace. */
    assert_ok(burgh_entity_remove(world, pupil, burgh_component_find(world, "TownSchool"), &error));
    assert_ok(burgh_town_leave_to_host(world, 0, &error));
    for (int look = 0; look < 2; look++) {
        assert_same_entity(scene_settings_of(world, pupil).school, school);
        assert_int_equal(count_of(world, school, BURGH_TIE_LEARNS), 1);
        assert_int_equal(count_of(world, school, BURGH_TIE_WORKS), 0);
        scene_step(world, look == 0 ? 10 * TICKS_PER_HOUR : 0);
    }
    assert_same_entity(scene_link(world, pupil, "CurrentBuilding"), school);
    burgh_world_destroy(world);
}

static burgh_town_event next_event(burgh_world *world, burgh_town_thing thing,
                                   burgh_town_change change) {
    burgh_event_copy copy;
    assert_true(burgh_events_next(world, &copy));
    burgh_town_event event = *(const burgh_town_event *)copy.data;
    assert_int_equal(event.thing, thing);
    assert_int_equal(event.change, change);
    return event;
}

static burgh_component add_number(burgh_world *world, const char *name) {
    static const burgh_field field = {.name = "value", .type = BURGH_TYPE_UINT32, .size = 4};
    burgh_component number;
    assert_ok(burgh_component_register(
        world, BURGH_DEF(burgh_component_def, .name = name, .layout = {4, 1, &field, NULL}),
        &number, &error));
    return number;
}

static void new_things_get_the_hosts_components_and_all_that_happens_is_told(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    burgh_component money = add_number(world, "Money");
    const char *const prefabs[] = {BURGH_RESIDENT_PREFAB, BURGH_PET_PREFAB, BURGH_HOUSEHOLD_PREFAB,
                                   BURGH_BUILDING_PREFAB};
    for (uint32_t thing = 0; thing < 4; thing++) {
        assert_ok(burgh_prefab_create(world, prefabs[thing],
                                      &(burgh_value){money, &(uint32_t){100 + thing}}, 1, NULL,
                                      &error));
    }
    assert_ok(burgh_town_events_switch(world, true, &error));
    assert_ok(burgh_events_subscribe(world, burgh_component_find(world, "TownEvent"), &error));
    burgh_entity flat = add_place(world, 3, BURGH_USE_HOME, 20, 0), child;
    scene_resident(world, 1);
    assert_ok(burgh_household_member_add(world, 1, "dog", NULL, &error));
    assert_ok(burgh_household_member_add(world, 1, NULL, &child, &error));
    const burgh_town_thing came[] = {BURGH_TOWN_BUILDING, BURGH_TOWN_HOUSEHOLD, BURGH_TOWN_RESIDENT,
                                     BURGH_TOWN_PET, BURGH_TOWN_RESIDENT};
    for (uint32_t i = 0; i < BURGH_COUNT(came); i++) {
        burgh_entity entity = next_event(world, came[i], BURGH_TOWN_CAME).entity;
        assert_int_equal(*(const uint32_t *)scene_get(world, entity, "Money"), 100 + came[i]);
    }

    burgh_resident_settings grown = scene_settings_of(world, child);
    grown.home = flat;
    assert_ok(burgh_resident_configure(world, child, &grown, &error));
    uint64_t founded = next_event(world, BURGH_TOWN_HOUSEHOLD, BURGH_TOWN_CAME).id;
    burgh_town_event moved = next_event(world, BURGH_TOWN_RESIDENT, BURGH_TOWN_MOVED);
    assert_same_entity(moved.from, burgh_building_find(world, 1));
    assert_same_entity(moved.to, flat);
    assert_int_equal(scene_settings_of(world, child).household, founded);

    assert_ok(burgh_building_remove(world, 3, &error));
    assert_ok(burgh_town_commit(world, &error));
    assert_int_equal(next_event(world, BURGH_TOWN_BUILDING, BURGH_TOWN_WENT).id, 3);
    assert_same_entity(next_event(world, BURGH_TOWN_HOUSEHOLD, BURGH_TOWN_MOVED).from, flat);
    next_event(world, BURGH_TOWN_RESIDENT, BURGH_TOWN_MOVED);

    burgh_entity members[2];
    assert_int_equal(burgh_household_members(world, 1, members, 2), 2);
    assert_ok(burgh_household_member_remove(world, members[0], &error));
    assert_same_entity(next_event(world, BURGH_TOWN_RESIDENT, BURGH_TOWN_WENT).entity, members[0]);
    assert_int_equal(next_event(world, BURGH_TOWN_HOUSEHOLD, BURGH_TOWN_WENT).id, 1);
    assert_same_entity(next_event(world, BURGH_TOWN_PET, BURGH_TOWN_WENT).entity, members[1]);
    assert_false(burgh_events_next(world, &(burgh_event_copy){0}));
    assert_int_equal(scene_summary(world).pets, 0);
    burgh_world_destroy(world);
}

static void a_dog_that_is_added_is_walked_by_whoever_is_left(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    burgh_entity family[2], dog;
    add_family(world, 1, 1, 2, family);
    assert_ok(burgh_household_member_add(world, 1, "dog", &dog, &error));
    assert_ok(burgh_household_member_remove(world, family[0], &error));
    assert_ok(burgh_town_leave_to_host(world, 0, &error));
    assert_ok(burgh_town_start_at(world, 5, &error));
    while (!scene_has(world, dog, "CurrentTransport")) {
        assert_true(burgh_town_hour(world) < 9);
        scene_step(world, 64);
    }
    assert_true(scene_has(world, family[1], "CurrentTransport"));
    burgh_world_destroy(world);
}

/* ---- Edits from a system: every tick, each of four lots asks for the building 10 + tick + lot. */

typedef struct lots {
    burgh_component lot, order;
} lots;

static void order_buildings(burgh_job *job, void *context) {
    const lots *ids = context;
    const uint32_t *numbers = burgh_job_read(job, ids->lot);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        uint32_t id = 10 + 3 * (uint32_t)burgh_world_tick(burgh_job_world(job)) + numbers[row];
        burgh_commands_create(burgh_job_commands(job, row), BURGH_NO_ENTITY,
                              &(burgh_value){ids->order, &id}, 1);
    }
}

static burgh_status put_up_building(burgh_world *world, burgh_entity entity, const void *request,
                                    void *context, burgh_error *error) {
    (void)entity;
    (void)context;
    uint32_t id = *(const uint32_t *)request;
    double x = (id - 10) * 12.0;
    return burgh_building_add(world,
                              BURGH_DEF(burgh_building_def, .id = id, .point_count = 3,
                                        .points = (burgh_point2[]){{x, -6}, {x + 9, -6}, {x, -16}}),
                              NULL, error);
}

static void edits_from_a_system_are_made_in_order_and_a_bad_one_fails_the_step(void **state) {
    (void)state;
    burgh_world *world = scene_two_houses();
    lots ids = {add_number(world, "Lot"), add_number(world, "Order")};
    assert_ok(burgh_entity_create_many(world, BURGH_NO_ENTITY,
                                       &(burgh_value){ids.lot, (uint32_t[]){0, 1, 2, 3}}, 1, 4,
                                       NULL, &error));
    assert_ok(burgh_system_register(
        world,
        BURGH_DEF(burgh_system_def, .name = "order", .function = order_buildings, .context = &ids,
                  .rows_per_job = 1, .terms = &(burgh_term){ids.lot, BURGH_READ}, .term_count = 1),
        NULL, &error));
    assert_ok(burgh_town_edits_register(world, ids.order, put_up_building, NULL, &error));
    uint32_t entities = burgh_world_entity_count(world);
    scene_step(world, 1);
    assert_fails(burgh_world_step(world, 5, &error), BURGH_ERROR_ALREADY_EXISTS, "building 13");
    assert_int_equal(burgh_world_tick(world), 2);
    burgh_building_def def = {.struct_size = sizeof def};
    for (uint32_t index = 0; index < 7; index++) {
        assert_true(burgh_building_at(world, 2 + index, &def, NULL));
        assert_int_equal(def.id, 10 + index);
        assert_non_null(def.door);
    }
    assert_int_equal(burgh_world_entity_count(world), entities + 7);
    burgh_world_destroy(world);
}

/* ---- All of it at once ---- */

typedef struct roll_call {
    const burgh_world *world;
    burgh_entity building, records[4][512];
    uint32_t counts[4];
} roll_call;

static void call_roll(const burgh_inhabitant *one, void *context) {
    roll_call *roll = context;
    burgh_resident_settings settings = scene_settings_of(roll->world, one->record);
    const burgh_entity tied[] = {one->occupation != BURGH_OCCUPATION_PET ? one->home
                                                                         : BURGH_NO_ENTITY,
                                 settings.workplace, settings.school, one->building};
    for (uint32_t tie = 0; tie < 4; tie++) {
        if (burgh_entity_equal(tied[tie], roll->building)) {
            roll->records[tie][roll->counts[tie]++] = one->record;
        }
    }
}

static int by_index(const void *left, const void *right) {
    return (int)((const burgh_entity *)left)->index - (int)((const burgh_entity *)right)->index;
}

/* Against a look at everyone, and with room for only a few of the answer too. */
static void assert_people_are_known(const burgh_world *world, burgh_entity building) {
    roll_call roll = {.world = world, .building = building};
    assert_ok(burgh_inhabitants_each(world, call_roll, &roll, &error));
    for (burgh_tie tie = 0; burgh_entity_alive(world, building) && tie < 4; tie++) {
        burgh_entity found[512];
        uint32_t count = roll.counts[tie];
        qsort(roll.records[tie], count, sizeof *found, by_index);
        for (uint32_t room = count / 3; room <= count; room += count / 3 + 1) {
            assert_int_equal(burgh_building_people(world, building, tie, found, room), count);
            assert_memory_equal(found, roll.records[tie], room * sizeof *found);
        }
        assert_true(count <= burgh_building_limit(world, building, tie));
    }
}

static burgh_world *lively_town(const burgh_world_def *def) {
    burgh_world *world;
    assert_ok(burgh_world_create(def, &world, &error));
    assert_ok(burgh_town_install(world, &error));
    return world;
}

static void fill_lively_town(burgh_world *world, uint32_t residents) {
    burgh_daily_life_settings life = scene_usual_life();
    life.resident_area = life.job_area = life.pupil_area = 30;
    life.moves_per_year = 1000;
    scene_set_life(world, &life);
    scene_grid_town(world, 3);
    assert_ok(burgh_town_events_switch(world, true, &error));
    assert_ok(burgh_town_populate(world, BURGH_DEF(burgh_population_def, .residents = residents),
                                  &error));
    assert_ok(burgh_town_start_at(world, 7.8, &error));
}

/* Any of these may be refused, which is part of the game. */
static burgh_status meddle(burgh_world *world, burgh_random *random) {
    uint64_t id = 1 + burgh_random_below(random, 36);
    burgh_entity place = burgh_building_find(world, 1 + burgh_random_below(random, 36)),
                 record = {0, 0};
    burgh_building_people(world, burgh_building_find(world, id), BURGH_TIE_LIVES, &record, 1);
    burgh_resident_settings settings = {.struct_size = sizeof settings};
    (void)burgh_resident_settings_get(world, record, &settings);
    const burgh_trip_leg legs[] = {
        {place, 20, BURGH_LEG_OUTSIDE, 0}, {settings.home, 20, 0, 0}, {place, 0, 0, 0}};
    switch (burgh_random_below(random, 10)) {
    case 0:
        return burgh_household_member_add(world, settings.household, id % 2 ? "dog" : NULL, NULL,
                                          NULL);
    case 1:
        return burgh_household_member_remove(world, record, NULL);
    case 2:
        return burgh_trip_plan(world, record, legs, 3, NULL);
    case 3:
        return burgh_trip_pause(world, record, 30, NULL);
    case 4:
        (void)(id % 4 == 0 && burgh_building_remove(world, id, NULL) == BURGH_OK);
        return burgh_town_commit(world, NULL);
    case 5:
        return burgh_routine_define(
            world,
            BURGH_DEF(burgh_routine_def, .name = "late", .occupations = 9, .activity_count = 1,
                      .activities =
                          &(burgh_activity){(uint32_t)id % 7, .start = 8, .hours = 1, .spread = 1}),
            NULL);
    case 6:
        settings.home = place;
        break;
    case 7:
        settings.household = 1000000001 + id;
        break;
    default:
        settings.occupation = (burgh_occupation)(id % 4);
        *(id % 3 == 0 ? &settings.school : &settings.workplace) = place;
        settings.taken_over = id % 5 == 0;
    }
    return burgh_resident_configure(world, record, &settings, NULL);
}

static void
a_meddled_town_knows_its_people_and_is_the_same_saved_replayed_or_threaded(void **state) {
    (void)state;
    burgh_world *plain = lively_town(BURGH_DEF(burgh_world_def, .flags = BURGH_WORLD_CHECKED));
    burgh_world *other =
        lively_town(BURGH_DEF(burgh_world_def, .thread_count = 3, .max_chunk_rows = 8));
    fill_lively_town(plain, 300);
    fill_lively_town(other, 300);
    assert_ok(burgh_recording_start(plain, 64, &error));
    burgh_random random = burgh_random_stream(1, 0, 0);
    uint32_t done = 0, turns = burgh_test_is_slow_build() ? 60 : 300;
    for (uint32_t turn = 0; turn < turns; turn++) {
        burgh_random same = random;
        burgh_status status = meddle(plain, &random);
        assert_int_equal(meddle(other, &same), status);
        done += status == BURGH_OK;
        scene_step(plain, 37);
        scene_step(other, 37);
        assert_int_equal(burgh_world_hash(other), burgh_world_hash(plain));
        assert_people_are_known(plain, burgh_building_find(plain, 1 + turn % 12));
        if (turn % 7 == 0) {
            saved_bytes save = save_of(other);
            assert_ok(burgh_world_load(other, save.bytes, save.size, &error));
            free(save.bytes);
        }
    }
    assert_true(done > turns / 3);
    assert_true(scene_summary(plain).without_work > 0);
    assert_true(scene_summary(plain).trips_finished > 10);

    size_t size;
    assert_ok(burgh_recording_write(plain, NULL, 0, &size, &error));
    void *log = malloc(size);
    assert_ok(burgh_recording_write(plain, log, size, &size, &error));
    burgh_replay *replay;
    assert_ok(burgh_replay_create(other, log, size, &replay, &error));
    assert_ok(burgh_replay_step(replay, UINT64_MAX, &error));
    burgh_replay_destroy(replay);
    free(log);
    burgh_world_destroy(plain);
    burgh_world_destroy(other);
}

static void any_allocation_may_fail_while_a_town_is_meddled_with(void **state) {
    (void)state;
    burgh_test_memory memory = {0};
    burgh_world *world =
        lively_town(BURGH_DEF(burgh_world_def, .allocator = burgh_test_allocator(&memory)));
    fill_lively_town(world, 120);
    burgh_random random = burgh_random_stream(2, 0, 0);
    uint32_t refused = 0;
    for (uint32_t turn = 0; turn < 200; turn++) {
        /* A fork has no spare memory and no index, so the calls have to ask for both. */
        burgh_world *fork;
        assert_ok(burgh_world_fork(world, NULL, &fork, &error));
        burgh_world_destroy(world);
        world = fork;
        memory.fail_at = memory.calls + 1 + turn % 13;
        (void)meddle(world, &random);
        (void)burgh_world_step(world, 16, NULL);
        refused += memory.calls >= memory.fail_at;
        memory.fail_at = 0;
        assert_ok(burgh_town_commit(world, &error));
        assert_people_are_known(world, burgh_building_find(world, 1 + turn % 12));
    }
    assert_true(refused > 100);
    burgh_world_destroy(world);
    assert_int_equal(memory.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_fill_the_jobs_and_the_rest_stay_home_until_there_are_more),
        cmocka_unit_test(no_way_of_moving_in_overfills_a_home),
        cmocka_unit_test(a_home_whose_last_resident_is_destroyed_can_be_filled_again),
        cmocka_unit_test(a_pupil_of_an_older_save_keeps_its_school_and_takes_no_job),
        cmocka_unit_test(new_things_get_the_hosts_components_and_all_that_happens_is_told),
        cmocka_unit_test(a_dog_that_is_added_is_walked_by_whoever_is_left),
        cmocka_unit_test(edits_from_a_system_are_made_in_order_and_a_bad_one_fails_the_step),
        cmocka_unit_test(
            a_meddled_town_knows_its_people_and_is_the_same_saved_replayed_or_threaded),
        cmocka_unit_test(any_allocation_may_fail_while_a_town_is_meddled_with)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
