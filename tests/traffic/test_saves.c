/* Traffic through saves, forks and threads, with damaged state, and when memory runs out. */
#include "traffic/rig.h"

#include "support/onlooker.h"
#include "support/test_allocator.h"
#include "traffic/traffic.h"

#include <stdlib.h>

static void make_busy(burgh_world *world, int cars) {
    static const burgh_point2 stops[] = {{50, 100}, {250, 100}, {300, 350}};
    add_grid(world, 5);
    add_road(world, AT(100, 200), AT(200, 200), ROAD(.flags = BURGH_ROAD_SIGNAL, .lanes = 2));
    add_street(world, AT(-200, 0), AT(0, 0), ROAD(.inflow = 50000, .outflow = 1));
    add_street(world, AT(400, 400), AT(600, 400), ROAD(.outflow = 1));
    assert_ok(burgh_bus_line_add(
        world, BURGH_DEF(burgh_bus_line_def, .stops = stops, .stop_count = 3, .headway = 60),
        &error));
    burgh_random random = burgh_random_stream(4, 5, 6);
    for (int car = 0; car < cars; car++) {
        burgh_vehicle_trip_def trip = {.kind = (burgh_vehicle_kind)(car % 5), .delay = car * 0.5};
        double *const numbers[] = {&trip.from.x, &trip.from.y, &trip.to.x, &trip.to.y};
        for (uint32_t index = 0; index < BURGH_COUNT(numbers); index++) {
            *numbers[index] = burgh_random_unit(&random) * 400;
        }
        send_on(world, trip);
    }
}

static burgh_status copy_by_save(const burgh_world *from, burgh_world *to, burgh_error *error) {
    size_t size;
    assert_int_equal(burgh_world_save(from, NULL, 0, &size, NULL), BURGH_OK);
    void *bytes = malloc(size);
    assert_int_equal(burgh_world_save(from, bytes, size, &size, NULL), BURGH_OK);
    burgh_status status = burgh_world_load(to, bytes, size, error);
    free(bytes);
    return status;
}

/* The copy loses its caches again and again, and so never has the landmarks that the original has.
 */
static void a_copy_made_at_any_tick_runs_as_the_original(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1), *copy = traffic_world(4);
    make_busy(world, 400);
    for (int round = 0; round < 40; round++) {
        if (round == 10 || round == 30) {
            assert_ok(burgh_traffic_road_remove(
                world, road_id(AT(round * 10.0, 100), AT(round * 10.0, 200)), &error));
        }
        assert_ok(copy_by_save(world, copy, &error));
        burgh_world *fork;
        assert_ok(burgh_world_fork(world, NULL, &fork, &error));
        run_seconds(world, 6.5);
        run_seconds(copy, 6.5);
        run_seconds(fork, 6.5);
        assert_int_equal(burgh_world_hash(copy), burgh_world_hash(world));
        assert_int_equal(burgh_world_hash(fork), burgh_world_hash(world));
        burgh_world_destroy(fork);
    }
    assert_true(burgh_traffic_of(world)->network.guides[BURGH_BY_MOTOR].known != 0);
    assert_true(totals_of(world).arrived > 200);
    burgh_world_destroy(world);
    burgh_world_destroy(copy);
}

/* A road between two near points of a grid of 20 m, so that some are short enough to join signals,
 * or one of the town's streets. It may ban a run of turns. */
static void edit_at_random(burgh_world *world, burgh_random *random) {
    burgh_point2 points[4] = {
        {burgh_random_below(random, 5) * 100.0, burgh_random_below(random, 5) * 100.0}};
    for (int index = 1; index < 4; index++) {
        double step =
            (burgh_random_below(random, 2) ? 100 : 20) * (burgh_random_below(random, 2) ? 1 : -1);
        bool is_east = burgh_random_below(random, 2);
        points[index] =
            AT(points[index - 1].x + step * is_east, points[index - 1].y + step * !is_east);
    }
    uint32_t choice = burgh_random_below(random, 8);
    const burgh_turn_ban ban = {{road_id(points[1], points[2]), road_id(points[2], points[3])},
                                1 + burgh_random_below(random, 2),
                                0};
    if (choice < 2) {
        (void)burgh_traffic_road_remove(world, road_id(points[0], points[1]), NULL);
        return;
    }
    add_road(world, points[0], points[1],
             ROAD(.flags = burgh_random_below(random, 2) ? BURGH_ROAD_SIGNAL : 0,
                  .speed_limit = (float)(5 + burgh_random_below(random, 25)),
                  .priority = burgh_random_below(random, 3), .closed = choice == 2 ? 1 : 0,
                  .bans = &ban, .ban_count = choice > 5));
    add_road(world, points[1], points[0], PLAIN);
    add_street(world, points[1], points[2], PLAIN);
}

static void a_network_that_is_mended_after_edits_drives_as_one_built_afresh(void **state) {
    (void)state;
    burgh_world *world = traffic_world(1), *copy = traffic_world(3);
    make_busy(world, 1000);
    burgh_random random = burgh_random_stream(7, 8, 9);
    uint32_t guided = 0;
    for (int round = 0; round < (burgh_test_is_slow_build() ? 20 : 100); round++) {
        for (int edit = round % 3; edit >= 0; edit--) {
            edit_at_random(world, &random);
        }
        assert_ok(copy_by_save(world, copy, &error));
        assert_int_equal(burgh_test_watch_vehicles(world, 10).overlaps, 0);
        run_seconds(copy, 5);
        assert_int_equal(burgh_world_hash(copy), burgh_world_hash(world));
        guided += burgh_traffic_of(world)->network.guides[BURGH_BY_MOTOR].known > 15;
    }
    assert_true(guided > 10);
    assert_true(burgh_traffic_of(world)->network.wear > 50);
    burgh_world_destroy(world);
    burgh_world_destroy(copy);
}

static void installing_changes_no_hash(void **state) {
    (void)state;
    burgh_world *with = traffic_world(1), *without;
    assert_ok(
        burgh_world_create(BURGH_DEF(burgh_world_def, .tick_seconds = 0.5), &without, &error));
    run_seconds(with, 10);
    run_seconds(without, 10);
    assert_int_equal(burgh_world_hash(with), burgh_world_hash(without));
    burgh_world_destroy(with);
    burgh_world_destroy(without);
}

static void damaged_queues_are_refused(void **state) {
    (void)state;
    for (int damage = 0; damage < 5; damage++) {
        burgh_world *world = traffic_world(1), *copy = traffic_world(1);
        make_busy(world, 40);
        run_seconds(world, 15);
        burgh_traffic *traffic = burgh_resource_edit(world, burgh_resource_find(world, "traffic"));
        burgh_drive_row *drive = traffic->drives.items;
        while (drive->stage != BURGH_DRIVE_DRIVING) {
            drive++;
        }
        uint32_t *const numbers[] = {&drive->behind, &drive->road, &drive->lane,
                                     (uint32_t *)drive->route.items + drive->step,
                                     &traffic->totals.under_way};
        *numbers[damage] = damage == 0 ? burgh_drive_number(traffic, drive) : 100000;
        assert_fails(copy_by_save(world, copy, &error), BURGH_ERROR_BAD_DATA, "do not agree");
        burgh_world_destroy(world);
        burgh_world_destroy(copy);
    }
}

static void no_trip_is_lost_when_memory_runs_out(void **state) {
    (void)state;
    for (long long fail_at = 1, calls = 1; fail_at <= calls; fail_at++) {
        burgh_test_memory memory = {0};
        burgh_world *world;
        assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .tick_seconds = 0.5,
                                               .allocator = burgh_test_allocator(&memory)),
                                     &world, &error));
        assert_ok(burgh_traffic_install(world, &error));
        add_grid(world, 3);
        for (int car = 0; car < 20; car++) {
            send_on(world, TRIP(.from = {car * 10.0, 0}, .to = {100, 190}));
        }
        long long before = memory.calls;
        memory.fail_at = before + fail_at;
        (void)burgh_world_step(world, 400, NULL);
        calls = memory.calls - before + 1;
        memory.fail_at = 0;
        run_seconds(world, 200);
        assert_int_equal(totals_of(world).arrived, 20);
        burgh_world_destroy(world);
        assert_int_equal(memory.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_made_at_any_tick_runs_as_the_original),
        cmocka_unit_test(a_network_that_is_mended_after_edits_drives_as_one_built_afresh),
        cmocka_unit_test(installing_changes_no_hash), cmocka_unit_test(damaged_queues_are_refused),
        cmocka_unit_test(no_trip_is_lost_when_memory_runs_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
