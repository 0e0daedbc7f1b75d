/* Days as data, taking a resident over, and that nothing but its own day says when it sets out. */
#include "scene.h"

#include <burgh/field.h>

#include <string.h>

enum { SHOP = 1, OFFICE = 7, PARK = 10, HOME = 2 };

typedef struct week {
    burgh_world *world;
    burgh_entity record;
} week;

/* One worker, whose workplace is the office. */
static week prepare(void) {
    week life = {scene_create(), {0, 0}};
    scene_grid_town(life.world, 2);
    assert_ok(burgh_town_leave_to_host(life.world, 0, &error));
    burgh_daily_life_settings settled = scene_usual_life();
    settled.moves_per_year = 0;
    scene_set_life(life.world, &settled);
    life.record = scene_resident(life.world, HOME);
    burgh_resident_settings worker = scene_settings_of(life.world, life.record);
    worker.occupation = BURGH_OCCUPATION_WORKER;
    worker.workplace = burgh_building_find(life.world, OFFICE);
    assert_ok(burgh_resident_configure(life.world, life.record, &worker, &error));
    return life;
}

static void assert_is_in(const week *life, double hour, uint64_t building) {
    scene_step(life->world, (uint64_t)((hour - burgh_town_hour(life->world)) * TICKS_PER_HOUR));
    const burgh_entity found = scene_link(life->world, life->record, "CurrentBuilding");
    assert_same_entity(found, burgh_building_find(life->world, building));
}

static const burgh_activity night_shift[] = {
    {BURGH_ACTIVITY_WORK, BURGH_ON_MONDAY | BURGH_ON_TUESDAY, .start = 22, .hours = 8},
    {BURGH_ACTIVITY_SHOP, BURGH_ON_TUESDAY, .start = 2, .hours = 1},
    {BURGH_ACTIVITY_PARK, BURGH_ON_WEDNESDAY, .start = 14, .hours = 2}};

static void define(burgh_world *world, const char *name, uint32_t occupations, float share,
                   const burgh_activity *activities, uint32_t count) {
    assert_ok(burgh_routine_define(world,
                                   BURGH_DEF(burgh_routine_def, .name = name,
                                             .occupations = occupations, .share = share,
                                             .activities = activities, .activity_count = count),
                                   &error));
}

static void a_shift_runs_over_midnight_on_its_weekdays_and_goes_on_after_a_break(void **state) {
    (void)state;
    week life = prepare();
    define(life.world, "nights", 1 << BURGH_OCCUPATION_WORKER, 0, night_shift, 3);
    assert_is_in(&life, 3, HOME); /* Sunday had no shift. */
    assert_is_in(&life, 12, HOME);
    assert_is_in(&life, 22.5, OFFICE);
    assert_is_in(&life, 24 + 1.9, OFFICE);
    assert_is_in(&life, 24 + 2.5, SHOP);
    assert_is_in(&life, 24 + 3.5, OFFICE);
    assert_is_in(&life, 24 + 6.5, HOME);
    assert_is_in(&life, 48 + 2.5, OFFICE);
    assert_is_in(&life, 48 + 15, PARK);
    assert_is_in(&life, 48 + 23, HOME);
    burgh_world_destroy(life.world);
}

static void the_first_day_is_the_weathers(void **state) {
    (void)state;
    week life = prepare();
    define(life.world, "nights", 1 << BURGH_OCCUPATION_WORKER, 0, night_shift, 3);
    burgh_weather_settings weather;
    burgh_weather_settings_init(&weather, sizeof weather);
    weather.weekday = 3;
    assert_ok(burgh_weather_configure(life.world, &weather, &error));
    assert_ok(burgh_town_start_at(life.world, 3, &error));
    assert_is_in(&life, 3.1, OFFICE); /* Since Tuesday evening. */
    assert_is_in(&life, 15, PARK);
    burgh_world_destroy(life.world);
}

static void a_routine_of_its_own_comes_first_and_can_be_taken_away(void **state) {
    (void)state;
    week life = prepare();
    burgh_resident_settings worker = scene_settings_of(life.world, life.record);
    strcpy(worker.routine, "idler");
    assert_fails(burgh_resident_configure(life.world, life.record, &worker, &error),
                 BURGH_ERROR_NOT_FOUND, "idler");
    define(life.world, "idler", 0, 0,
           &(burgh_activity){BURGH_ACTIVITY_PARK, .start = 9, .hours = 9}, 1);
    assert_is_in(&life, 10, OFFICE);
    assert_ok(burgh_resident_configure(life.world, life.record, &worker, &error));
    assert_string_equal(scene_settings_of(life.world, life.record).routine, "idler");
    assert_is_in(&life, 10.5, PARK);
    worker.routine[0] = '\0';
    assert_ok(burgh_resident_configure(life.world, life.record, &worker, &error));
    assert_is_in(&life, 11, OFFICE);
    burgh_world_destroy(life.world);
}

static void one_who_is_taken_over_stays_put_and_catches_up_when_handed_back(void **state) {
    (void)state;
    week life = prepare();
    burgh_resident_settings worker = scene_settings_of(life.world, life.record);
    worker.taken_over = true;
    assert_ok(burgh_resident_configure(life.world, life.record, &worker, &error));
    assert_is_in(&life, 11, HOME);
    assert_ok(
        burgh_trip_request(life.world, life.record, burgh_building_find(life.world, SHOP), &error));
    assert_is_in(&life, 13, SHOP);
    worker.taken_over = false;
    assert_ok(burgh_resident_configure(life.world, life.record, &worker, &error));
    assert_is_in(&life, 13.5, OFFICE);
    assert_is_in(&life, 22, HOME);
    burgh_world_destroy(life.world);
}

static burgh_world *town_of_workers(uint32_t residents) {
    burgh_world *world = scene_create();
    scene_grid_town(world, 2);
    burgh_daily_life_settings life = scene_usual_life();
    life.worker_share = 1;
    life.pupil_share = life.retired_share = life.pet_share = 0;
    scene_set_life(world, &life);
    assert_ok(burgh_town_leave_to_host(world, 0, &error));
    assert_ok(burgh_town_populate(world, BURGH_DEF(burgh_population_def, .residents = residents),
                                  &error));
    return world;
}

static double inside(const burgh_world *world, uint64_t building) {
    return burgh_building_people(world, burgh_building_find(world, building), BURGH_TIE_INSIDE,
                                 NULL, 0);
}

static void shares_chances_and_spreads_divide_an_occupation(void **state) {
    (void)state;
    burgh_world *world = town_of_workers(4000);
    const uint32_t workers = 1 << BURGH_OCCUPATION_WORKER;
    define(world, "strollers", workers, 0,
           &(burgh_activity){BURGH_ACTIVITY_PARK, .start = 10, .hours = 8, .spread = 1}, 1);
    define(world, "shoppers", workers, 0.25f,
           &(burgh_activity){BURGH_ACTIVITY_SHOP, .start = 6, .hours = 12, .chance = 0.5f}, 1);
    assert_ok(burgh_town_start_at(world, 10, &error));
    assert_near(inside(world, SHOP), 500, 70);
    assert_near(inside(world, PARK), 1500, 100);
    assert_ok(burgh_town_start_at(world, 11, &error));
    assert_near(inside(world, PARK), 0.84 * 3000, 100);

    burgh_routine_def def = {.struct_size = sizeof def};
    assert_true(burgh_routine_at(world, 1, &def));
    def.name = "more shoppers";
    def.share = 0.8f;
    assert_fails(burgh_routine_define(world, &def, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "more than all");
    def.share = 0.1f;
    def.activities = &(burgh_activity){.start = 25, .hours = 1};
    assert_fails(burgh_routine_define(world, &def, &error), BURGH_ERROR_INVALID_ARGUMENT, "start");
    assert_false(burgh_routine_at(world, 2, &def));
    burgh_world_destroy(world);
}

enum { CROWD = 300 };

typedef struct tagging {
    burgh_entity records[CROWD];
    uint32_t count;
} tagging;

static void note_record(const burgh_inhabitant *inhabitant, void *context) {
    tagging *all = context;
    all->records[all->count++] = inhabitant->record;
}

/* Writes the tick at which each entity, by its index, first stepped out. */
static void note_departures(bool tags, uint64_t *ticks) {
    burgh_world *world = town_of_workers(CROWD);
    burgh_component inert;
    assert_ok(burgh_component_register(world, BURGH_DEF(burgh_component_def, .name = "Inert"),
                                       &inert, &error));
    tagging all = {.count = 0};
    assert_ok(burgh_inhabitants_each(world, note_record, &all, &error));
    for (uint32_t i = 0; tags && i < CROWD; i += 3) {
        assert_ok(burgh_entity_set(world, all.records[i], inert, NULL, &error));
    }
    assert_ok(burgh_events_subscribe(world, burgh_component_find(world, "TripEvent"), &error));
    assert_ok(burgh_town_start_at(world, 6.5, &error));
    scene_step(world, 3 * TICKS_PER_HOUR);
    uint32_t began = 0;
    for (burgh_event_copy copy; burgh_events_next(world, &copy);) {
        const burgh_trip_event *event = copy.data;
        if (event->outcome == BURGH_TRIP_BEGAN) {
            assert_true(event->record.index < 2 * CROWD);
            ticks[event->record.index] = copy.tick;
            began++;
        }
    }
    assert_int_equal(began, CROWD);
    burgh_world_destroy(world);
}

static void an_inert_tag_on_every_third_resident_changes_no_departure(void **state) {
    (void)state;
    uint64_t plain[2 * CROWD] = {0}, tagged[2 * CROWD] = {0};
    note_departures(false, plain);
    note_departures(true, tagged);
    assert_memory_equal(plain, tagged, sizeof plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shift_runs_over_midnight_on_its_weekdays_and_goes_on_after_a_break),
        cmocka_unit_test(the_first_day_is_the_weathers),
        cmocka_unit_test(a_routine_of_its_own_comes_first_and_can_be_taken_away),
        cmocka_unit_test(one_who_is_taken_over_stays_put_and_catches_up_when_handed_back),
        cmocka_unit_test(shares_chances_and_spreads_divide_an_occupation),
        cmocka_unit_test(an_inert_tag_on_every_third_resident_changes_no_departure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
