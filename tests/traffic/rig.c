/* Small road networks for the tests, and a log of what becomes of the trips on them. */
#include "traffic/rig.h"

burgh_world *traffic_world(uint32_t threads) {
    burgh_world *world;
    assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .thread_count = threads,
                                           .tick_seconds = 0.5, .flags = BURGH_WORLD_CHECKED),
                                 &world, &error));
    assert_ok(burgh_traffic_install(world, &error));
    assert_ok(burgh_events_subscribe(
        world, burgh_component_find(world, BURGH_VEHICLE_EVENT_COMPONENT), &error));
    return world;
}

static uint64_t junction_id(burgh_point2 point) {
    return (uint64_t)(point.x + 30000) << 16 | (uint64_t)(point.y + 30000);
}

uint64_t road_id(burgh_point2 from, burgh_point2 to) {
    return junction_id(from) << 32 | junction_id(to);
}

uint64_t add_road(burgh_world *world, burgh_point2 from, burgh_point2 to,
                  burgh_traffic_road_def def) {
    const burgh_point2 points[] = {from, to};
    def.struct_size = sizeof def;
    def.id = road_id(from, to);
    def.from = junction_id(from);
    def.to = junction_id(to);
    def.points = points;
    def.point_count = 2;
    def.speed_limit = def.speed_limit > 0 ? def.speed_limit : 10;
    assert_ok(burgh_traffic_road_define(world, &def, &error));
    return def.id;
}

void add_street(burgh_world *world, burgh_point2 from, burgh_point2 to,
                burgh_traffic_road_def def) {
    def.flags |= BURGH_ROAD_TWO_WAY;
    add_road(world, from, to, def);
    add_road(world, to, from, def);
}

void add_grid(burgh_world *world, int size) {
    for (int line = 0; line < size; line++) {
        for (int step = 1; step < size; step++) {
            double across = line * 100.0, along = step * 100.0;
            add_street(world, AT(along - 100, across), AT(along, across), PLAIN);
            add_street(world, AT(across, along - 100), AT(across, along), PLAIN);
        }
    }
}

burgh_entity send_on(burgh_world *world, burgh_vehicle_trip_def def) {
    burgh_entity vehicle;
    def.struct_size = sizeof def;
    assert_ok(burgh_vehicle_send(world, &def, &vehicle, &error));
    return vehicle;
}

void run_seconds(burgh_world *world, double seconds) {
    assert_ok(burgh_world_step(world, (uint64_t)(seconds * 2), &error));
}

burgh_traffic_road_summary counts_of(const burgh_world *world, uint64_t road) {
    burgh_traffic_road_summary counts = {.struct_size = sizeof counts};
    assert_true(burgh_traffic_road_find(world, road, NULL, &counts));
    return counts;
}

burgh_traffic_summary totals_of(const burgh_world *world) {
    burgh_traffic_summary totals = {.struct_size = sizeof totals};
    assert_ok(burgh_traffic_summarise(world, &totals, &error));
    return totals;
}

burgh_point2 place_of(const burgh_world *world, burgh_entity entity) {
    const burgh_transform *transform = burgh_entity_get(world, entity, BURGH_TRANSFORM);
    assert_non_null(transform);
    return AT(transform->position.x, transform->position.y);
}

burgh_vehicle_event next_event(burgh_world *world) {
    burgh_event_copy copy;
    assert_true(burgh_events_next(world, &copy));
    return *(const burgh_vehicle_event *)copy.data;
}
