/* Worlds, streets and walls for the tests of this layer. */
#include "scenes.h"

#include "support/test_allocator.h"

#include <burgh/spatial.h>

burgh_world *scene_world(uint32_t thread_count) {
    burgh_world *world = NULL;
    assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .thread_count = thread_count,
                                           .tick_seconds = 0.1,
                                           .flags = thread_count == 1 ? BURGH_WORLD_CHECKED : 0),
                                 &world, &error));
    return world;
}

burgh_street scene_street(burgh_world *world, const burgh_point2 *points, uint32_t count) {
    burgh_street street = 0;
    assert_ok(burgh_street_add(world,
                               BURGH_DEF(burgh_street_def, .points = points, .point_count = count),
                               &street, &error));
    return street;
}

void scene_wall(burgh_world *world, uint64_t id, const burgh_point2 *points, uint32_t count) {
    assert_ok(burgh_wall_add(
        world, BURGH_DEF(burgh_wall_def, .id = id, .points = points, .point_count = count),
        &error));
}

static burgh_point2 lattice_point(uint32_t column, uint32_t row, bool rough, uint64_t seed) {
    burgh_random random = burgh_random_stream(seed, column, row);
    burgh_point2 point = {column * 100.0 - 730, row * 100.0 - 410};
    if (rough) {
        point.x += 60 * burgh_random_unit(&random);
        point.y += 60 * burgh_random_unit(&random);
    }
    return point;
}

static void add_rough_street(burgh_world *world, burgh_point2 from, burgh_point2 to,
                             burgh_point2 far, burgh_random *random) {
    uint32_t kind = burgh_random_below(random, 100);
    burgh_point2 bend = {(from.x + to.x) / 2 + 20, (from.y + to.y) / 2 - 15};
    if (kind < 55) {
        scene_street(world, POINTS(from, to));
    }
    if (kind >= 50 && kind < 72) {
        scene_street(world, POINTS(to, bend, from));
    }
    if (kind == 98) {
        scene_street(world, POINTS(from, bend, {bend.x - 30, bend.y + 9}, from));
    }
    if (kind == 99) {
        scene_street(world, POINTS(from, far));
    }
}

void scene_lattice(burgh_world *world, uint32_t side, bool rough, uint64_t seed) {
    burgh_random random = burgh_random_stream(seed, 1000, 1000);
    for (uint32_t index = 0; index < 2 * side * side; index++) {
        uint32_t column = index / 2 % side;
        uint32_t row = index / 2 / side;
        uint32_t east = index % 2;
        burgh_point2 from = lattice_point(column, row, rough, seed);
        burgh_point2 to = lattice_point(column + east, row + 1 - east, rough, seed);
        if (rough) {
            add_rough_street(world, from, to, lattice_point(column + 4, row + 3, rough, seed),
                             &random);
        } else {
            scene_street(world, POINTS(from, to));
        }
    }
}

burgh_place scene_any_place(const burgh_world *world, burgh_random *random) {
    burgh_streets_summary summary = {.struct_size = sizeof summary};
    assert_ok(burgh_streets_summarise(world, &summary, &error));
    burgh_street_info info;
    burgh_street street = 0;
    while (!burgh_street_describe(world, street, &info) || (info.flags & BURGH_STREET_CLOSED)) {
        street = 1 + burgh_random_below(random, summary.last_street);
    }
    uint32_t kind = burgh_random_below(random, 8);
    return (burgh_place){street,
                         info.length * (kind < 2 ? (float)kind : (float)burgh_random_unit(random))};
}

burgh_point2 scene_position(const burgh_world *world, burgh_entity entity) {
    const burgh_transform *transform = burgh_entity_get(world, entity, BURGH_TRANSFORM);
    assert_non_null(transform);
    return (burgh_point2){transform->position.x, transform->position.y};
}

void scene_refuse_each_allocation(burgh_status (*work)(burgh_world *world, burgh_error *error)) {
    bool was_refused = true;
    for (long long refused = 1; was_refused; refused++) {
        burgh_test_memory memory = {0};
        burgh_world *world = NULL;
        assert_ok(burgh_world_create(
            BURGH_DEF(burgh_world_def, .allocator = burgh_test_allocator(&memory)), &world,
            &error));
        memory.fail_at = memory.calls + refused;
        burgh_status status = work(world, NULL);
        was_refused = memory.calls >= memory.fail_at;
        memory.fail_at = 0;
        if (status != BURGH_OK) {
            assert_int_equal(status, BURGH_ERROR_OUT_OF_MEMORY);
            assert_ok(work(world, &error));
        }
        burgh_world_destroy(world);
        assert_int_equal(memory.blocks, 0);
    }
}
