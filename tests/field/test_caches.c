/* The air's caches never affect a result, and state that makes no sense is refused after a load. */
#include "air_fixture.h"
#include "field/air/source.h"

static void *resource_named(burgh_world *world, const char *name) {
    return burgh_resource_edit(world, burgh_resource_find(world, name));
}

/* What a load does once it has replaced the state. */
static burgh_status rebuild(burgh_world *world, const char *name) {
    const burgh_resource_def *def =
        burgh_resource_describe(world, burgh_resource_find(world, name));
    if (def->release != NULL) {
        def->release(burgh_world_allocator(world), resource_named(world, name));
    }
    return def->rebuild(world, resource_named(world, name), NULL);
}

static void toggle_source(burgh_world *world, uint64_t id, burgh_random *random) {
    static const float hourly[BURGH_HOURS_PER_DAY] = {1, 0, 3, 2, [9] = 1, [15] = 5};
    if (burgh_air_source_remove(world, id, NULL) == BURGH_OK) {
        return;
    }
    burgh_point2 points[3];
    for (uint32_t index = 0; index < 3; index++) {
        points[index].x = 900 * burgh_random_normal(random);
        points[index].y = 900 * burgh_random_normal(random);
    }
    uint32_t shape = burgh_random_below(random, 3);
    assert_ok(burgh_air_source_add(
        world,
        BURGH_DEF(burgh_air_source_def, .id = id, .shape = shape, .points = points,
                  .point_count = shape + 1, .layer = id % 2, .grams_per_second = 1,
                  .height = id == 4 ? 30 : 0, .hourly = id % 3 == 0 ? hourly : NULL),
        &error));
}

static void change_at_random(burgh_world *world, burgh_random random) {
    uint32_t choice = burgh_random_below(&random, 12);
    uint32_t number = burgh_random_below(&random, 7);
    burgh_air_settings settings = {.struct_size = sizeof settings};
    (void)burgh_air_settings_get(world, number % 2, &settings);
    if (choice < 3) {
        toggle_source(world, number, &random);
    } else if (choice == 3) {
        (void)burgh_air_source_move(world, number, (burgh_point2){100.0 * number, 0}, NULL);
    } else if (choice == 4) {
        air_set_wind(world, 0.2 * number, 50.0 * number);
    } else if (choice == 5) {
        settings.cells = 20 + burgh_random_below(&random, 2);
        settings.advection = 300.0 * (1 + burgh_random_below(&random, 2));
        settings.half_life = 9000.0 * burgh_random_below(&random, 2);
        assert_ok(burgh_air_configure(world, number % 2, &settings, &error));
    }
}

/* Two layers, with an update at every tick of 700 s. */
static burgh_world *two_layer_world(void) {
    burgh_air_settings settings = air_every_tick(20, 3);
    burgh_world *world =
        air_world(BURGH_DEF(burgh_world_def, .tick_seconds = 700, .flags = BURGH_WORLD_CHECKED),
                  4000, settings);
    settings.name[0] = 'b';
    assert_ok(burgh_air_configure(world, 1, &settings, &error));
    return world;
}

static void world_that_rebuilds_at_every_tick_keeps_step_with_one_that_never_does(void **state) {
    (void)state;
    burgh_world *warm = two_layer_world();
    burgh_world *cold = two_layer_world();
    for (uint32_t tick = 0; tick < 2000; tick++) {
        change_at_random(warm, burgh_random_stream(1, 2, tick));
        change_at_random(cold, burgh_random_stream(1, 2, tick));
        assert_int_equal(rebuild(cold, "air.sources"), BURGH_OK);
        assert_int_equal(rebuild(cold, "air.layers"), BURGH_OK);
        assert_ok(burgh_world_step(warm, 1, &error));
        assert_ok(burgh_world_step(cold, 1, &error));
        assert_int_equal(burgh_world_hash(warm), burgh_world_hash(cold));
    }
    burgh_world_destroy(warm);
    burgh_world_destroy(cold);
}

/* The value is put back, so that the next check starts from sound state. */
static void assert_refused(burgh_world *world, const char *name, uint32_t *member, uint32_t value) {
    uint32_t sound = *member;
    *member = value;
    assert_int_equal(rebuild(world, name), BURGH_ERROR_BAD_DATA);
    *member = sound;
    assert_int_equal(rebuild(world, name), BURGH_OK);
}

static void loaded_sizes_and_indices_are_checked(void **state) {
    (void)state;
    burgh_world *world = two_layer_world();
    air_add_chimney(world, 1, (burgh_point2){0, 0}, 1, 0);
    burgh_air *air = resource_named(world, "air.layers");
    burgh_air_layer *layer = burgh_air_layer_at(air, 1);
    assert_refused(world, "air.layers", &air->layers.count, 17);
    assert_refused(world, "air.layers", &layer->settings.cells, 21);
    assert_refused(world, "air.layers", &layer->settings.spread, 40);
    assert_refused(world, "air.layers", &layer->peaks.count, 3);
    assert_refused(world, "air.layers", &layer->saturated.count, 3);
    burgh_air_sources *all = resource_named(world, "air.sources");
    burgh_air_source *source = all->sources.rows.items;
    assert_refused(world, "air.sources", &source->layer, 16);
    assert_refused(world, "air.sources", &source->shape, 3);
    assert_refused(world, "air.sources", &source->points.count, 0);
    assert_refused(world, "air.sources", &source->hourly.count, 5);
    burgh_cell_store *wind = resource_named(world, "wind");
    assert_refused(world, "wind", &wind->cells, 65);
    assert_refused(world, "wind.weather", &wind->channels, 1);
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(world_that_rebuilds_at_every_tick_keeps_step_with_one_that_never_does),
        cmocka_unit_test(loaded_sizes_and_indices_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
