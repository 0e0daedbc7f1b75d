/* Small towns built by hand, and ways to watch what happens in them. */
#include "scene.h"

#include <math.h>

burgh_world *scene_create(void) {
    burgh_world *world;
    assert_ok(burgh_world_create(
        BURGH_DEF(burgh_world_def, .seed = 1, .flags = BURGH_WORLD_CHECKED | BURGH_WORLD_STRICT),
        &world, &error));
    assert_ok(burgh_town_install(world, &error));
    assert_ok(burgh_town_leave_to_host(world, BURGH_TOWN_DAILY_LIFE, &error));
    return world;
}

burgh_world *scene_two_houses(void) {
    burgh_world *world = scene_create();
    scene_street(world, 1, 0, POINTS({-20, 0}, {120, 0}));
    scene_box(world, 1, BURGH_USE_HOME, -5, 6, 5, 16);
    scene_box(world, 2, BURGH_USE_HOME, 95, 6, 105, 16);
    assert_ok(burgh_town_commit(world, &error));
    return world;
}

void scene_grid_town(burgh_world *world, uint32_t blocks) {
    const burgh_building_use firsts[] = {BURGH_USE_SHOP, BURGH_USE_SCHOOL, BURGH_USE_WORK,
                                         BURGH_USE_PARK};
    double half = blocks * 30.0;
    for (uint32_t i = 0; i <= blocks; i++) {
        scene_street(world, 2 * i, 0, POINTS({-half, i * 60 - half}, {half, i * 60 - half}));
        scene_street(world, 2 * i + 1, 0, POINTS({i * 60 - half, -half}, {i * 60 - half, half}));
    }
    for (uint32_t i = 0; i < 4 * blocks * blocks; i++) {
        uint32_t column = i % (2 * blocks), row = i / (2 * blocks);
        double west = column * 30 + 7 - half, south = row * 30 + 7 - half;
        burgh_building_use use = i % 3 == 0 && i / 3 < 4 ? firsts[i / 3] : BURGH_USE_HOME;
        scene_box(world, i + 1, use, west, south, west + 16, south + 16);
    }
    assert_ok(burgh_town_commit(world, &error));
}

void scene_street(burgh_world *world, uint64_t id, int32_t level, const burgh_point2 *points,
                  uint32_t count) {
    assert_ok(burgh_town_street_add(world,
                                    BURGH_DEF(burgh_town_street_def, .id = id, .level = level,
                                              .points = points, .point_count = count),
                                    &error));
}

burgh_entity scene_box(burgh_world *world, uint64_t id, burgh_building_use use, double west,
                       double south, double east, double north) {
    const burgh_point2 corners[] = {{west, south}, {east, south}, {east, north}, {west, north}};
    burgh_entity building;
    assert_ok(burgh_building_add(
        world,
        BURGH_DEF(burgh_building_def, .id = id, .use = use, .points = corners, .point_count = 4),
        &building, &error));
    return building;
}

burgh_entity scene_resident(burgh_world *world, uint64_t home) {
    burgh_entity record;
    assert_ok(burgh_household_add(world, BURGH_DEF(burgh_household_def, .id = home, .home = home),
                                  &record, &error));
    return record;
}

burgh_resident_settings scene_settings_of(const burgh_world *world, burgh_entity record) {
    burgh_resident_settings settings = {.struct_size = sizeof settings};
    assert_true(burgh_resident_settings_get(world, record, &settings));
    return settings;
}

burgh_entity scene_marker(burgh_world *world, double x, double y) {
    const burgh_value place = {BURGH_TRANSFORM, &(burgh_transform){{x, y, 0}, {0, 0, 0, 1}}};
    burgh_entity marker;
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, &place, 1, &marker, &error));
    return marker;
}

void scene_step(burgh_world *world, uint64_t ticks) {
    assert_ok(burgh_world_step(world, ticks, &error));
}

burgh_daily_life_settings scene_usual_life(void) {
    burgh_daily_life_settings life;
    burgh_daily_life_settings_init(&life, sizeof life);
    return life;
}

void scene_set_life(burgh_world *world, const burgh_daily_life_settings *life) {
    assert_ok(burgh_daily_life_configure(world, life, &error));
}

burgh_town_summary scene_summary(const burgh_world *world) {
    burgh_town_summary summary = {.struct_size = sizeof summary};
    assert_ok(burgh_town_summarise(world, &summary, &error));
    return summary;
}

const void *scene_get(const burgh_world *world, burgh_entity entity, const char *component) {
    const void *value = burgh_entity_get(world, entity, burgh_component_find(world, component));
    assert_non_null(value);
    return value;
}

bool scene_has(const burgh_world *world, burgh_entity entity, const char *component) {
    burgh_component id = burgh_component_find(world, component);
    assert_true(id != 0);
    return burgh_entity_has(world, entity, id);
}

void scene_set(burgh_world *world, burgh_entity entity, const char *component, const void *data) {
    assert_ok(
        burgh_entity_set(world, entity, burgh_component_find(world, component), data, &error));
}

burgh_entity scene_link(const burgh_world *world, burgh_entity entity, const char *component) {
    return scene_has(world, entity, component)
               ? *(const burgh_entity *)scene_get(world, entity, component)
               : BURGH_NO_ENTITY;
}

burgh_point2 scene_position(const burgh_world *world, burgh_entity entity) {
    const burgh_transform *transform = scene_get(world, entity, "Transform");
    return (burgh_point2){transform->position.x, transform->position.y};
}

const burgh_point2 *scene_door(const burgh_world *world, uint64_t id) {
    burgh_building_def building = {.struct_size = sizeof building};
    uint32_t index = 0;
    do {
        assert_true(burgh_building_at(world, index++, &building, NULL));
    } while (building.id != id);
    return building.door;
}

/* By the angle that the rings sweep round the point, which is not how the town tells. */
static bool is_within(const burgh_building_def *building, burgh_point2 point) {
    const burgh_point2 *ring = building->points;
    bool within = false;
    for (uint32_t index = 0; index < building->ring_count; ring += building->ring_sizes[index++]) {
        double swept = 0;
        for (uint32_t i = 0, size = building->ring_sizes[index]; i < size; i++) {
            burgh_point2 from = {ring[i].x - point.x, ring[i].y - point.y};
            burgh_point2 to = {ring[(i + 1) % size].x - point.x, ring[(i + 1) % size].y - point.y};
            swept += atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
        }
        within ^= fabs(swept) > 4;
    }
    return within;
}

bool scene_is_indoors(const burgh_world *world, burgh_point2 point) {
    burgh_building_def building = {.struct_size = sizeof building};
    for (uint32_t i = 0; burgh_building_at(world, i, &building, NULL); i++) {
        if (building.use != BURGH_USE_PARK && is_within(&building, point)) {
            return true;
        }
    }
    return false;
}

burgh_entity scene_set_out(burgh_world *world, burgh_entity record, uint64_t building) {
    assert_ok(burgh_trip_request(world, record, burgh_building_find(world, building), &error));
    scene_step(world, 16);
    burgh_entity creature = scene_link(world, record, "CurrentTransport");
    while (scene_has(world, creature, "Unspawned")) {
        scene_step(world, 1);
    }
    assert_true(burgh_entity_alive(world, creature));
    return creature;
}

scene_walk scene_follow(burgh_world *world, burgh_entity record) {
    burgh_entity creature = scene_link(world, record, "CurrentTransport");
    burgh_point2 last = scene_position(world, creature);
    scene_walk walk = {.low = last, .high = last};
    for (uint32_t tick = 0; !scene_has(world, record, "CurrentBuilding"); tick++) {
        assert_true(tick < TICKS_PER_HOUR);
        burgh_point2 here = scene_position(world, creature);
        int32_t level = *(const int32_t *)scene_get(world, creature, "Level");
        walk.metres += hypot(here.x - last.x, here.y - last.y);
        walk.low = (burgh_point2){fmin(walk.low.x, here.x), fmin(walk.low.y, here.y)};
        walk.high = (burgh_point2){fmax(walk.high.x, here.x), fmax(walk.high.y, here.y)};
        walk.ticks_indoors += scene_is_indoors(world, here);
        walk.lowest_level = level < walk.lowest_level ? level : walk.lowest_level;
        walk.highest_level = level > walk.highest_level ? level : walk.highest_level;
        last = here;
        scene_step(world, 1);
    }
    walk.ended_in = scene_link(world, record, "CurrentBuilding");
    return walk;
}

scene_walk scene_trip(burgh_world *world, burgh_entity record, uint64_t building) {
    assert_ok(burgh_town_commit(world, &error));
    scene_set_out(world, record, building);
    return scene_follow(world, record);
}

typedef struct roll {
    const burgh_world *world;
    uint32_t count, misplaced;
} roll;

static void check_place(const burgh_inhabitant *inhabitant, void *context) {
    roll *all = context;
    burgh_entity building = scene_link(all->world, inhabitant->record, "CurrentBuilding");
    burgh_entity creature = scene_link(all->world, inhabitant->record, "CurrentTransport");
    burgh_entity owner = scene_link(
        all->world, creature, inhabitant->occupation == BURGH_OCCUPATION_PET ? "Pet" : "Person");
    bool is_in = burgh_entity_alive(all->world, building);
    bool is_out = burgh_entity_alive(all->world, owner) && owner.index == inhabitant->record.index;
    all->count++;
    all->misplaced += is_in == is_out || !burgh_entity_alive(all->world, inhabitant->home);
}

void scene_assert_everyone_is_somewhere(const burgh_world *world) {
    roll all = {.world = world};
    burgh_town_summary summary = scene_summary(world);
    assert_ok(burgh_inhabitants_each(world, check_place, &all, &error));
    assert_int_equal(all.count, summary.residents + summary.pets);
    assert_int_equal(all.misplaced, 0);
}
