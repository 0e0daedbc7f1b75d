/* Carries a plan out through the town's builder, while the world runs. A plant's chimney has the id
 * of its building. */
#include "tools.h"

burgh_building_use use_of(tool builder) {
    static const burgh_building_use uses[TOOL_COUNT] = {[TOOL_HOME] = BURGH_USE_HOME,
                                                        [TOOL_OFFICE] = BURGH_USE_WORK,
                                                        [TOOL_SHOP] = BURGH_USE_SHOP,
                                                        [TOOL_PARK] = BURGH_USE_PARK,
                                                        [TOOL_PLANT] = BURGH_USE_INDUSTRY};
    return uses[builder];
}

burgh_point2 chimney_of(quad plant) {
    return quad_point(plant, 0.82, 0.62);
}

static burgh_status lay_street(town *place, const plan *work, burgh_error *error) {
    return burgh_town_street_add(place->world,
                                 BURGH_DEF(burgh_town_street_def, .id = town_take_id(place),
                                           .points = work->ends, .point_count = 2,
                                           .width = STREET_WIDTH, .speed_limit = SPEED_LIMIT),
                                 error);
}

static burgh_status build(town *place, const plan *work, burgh_error *error) {
    uint64_t id = town_take_id(place);
    burgh_point2 door = quad_point(work->ground, 0.5, 0);
    TRY(burgh_building_add(place->world,
                           BURGH_DEF(burgh_building_def, .id = id, .use = use_of(work->tool),
                                     .points = work->ground.corners, .point_count = 4,
                                     .door = &door, .levels = FIRST_LEVELS),
                           NULL, error));
    if (work->tool != TOOL_PLANT) {
        return BURGH_OK;
    }
    return burgh_chimney_add(place->world,
                             BURGH_DEF(burgh_chimney_def, .id = id, .height = 4,
                                       .position = chimney_of(work->ground),
                                       .grams_per_second = 1.5),
                             error);
}

/* The building keeps its people. A home's new rooms are let at once, and jobs as people look. */
static burgh_status add_storey(town *place, uint64_t id, burgh_error *error) {
    burgh_world *world = place->world;
    burgh_entity entity = burgh_building_find(world, id);
    burgh_building_def building = {.struct_size = sizeof building};
    burgh_building_describe(world, entity, &building);
    building.levels++;
    TRY(burgh_building_change(world, &building, error));
    uint32_t limit =
        building.door != NULL ? burgh_building_limit(world, entity, BURGH_TIE_LIVES) : 0;
    for (uint32_t count = burgh_building_people(world, entity, BURGH_TIE_LIVES, NULL, 0);
         count + 2 <= limit; count += 2) {
        TRY(burgh_household_add(world,
                                BURGH_DEF(burgh_household_def, .id = town_take_id(place),
                                          .home = id, .resident_count = 2),
                                NULL, error));
    }
    return BURGH_OK;
}

/* Its households move to homes with room, or leave town. */
static burgh_status bulldoze(burgh_world *world, uint64_t id, burgh_error *error) {
    if (!burgh_entity_alive(world, burgh_building_find(world, id))) {
        return burgh_town_street_remove(world, id, error);
    }
    TRY(burgh_building_remove(world, id, error));
    burgh_chimney_def chimney = {.struct_size = sizeof chimney};
    return burgh_chimney_find(world, id, &chimney) ? burgh_chimney_remove(world, id, error)
                                                   : BURGH_OK;
}

burgh_status carry_out(town *place, const plan *work, burgh_error *error) {
    if (work->obstacle != NULL) {
        return BURGH_OK;
    }
    if (work->tool == TOOL_STREET) {
        TRY(lay_street(place, work, error));
    } else if (work->tool == TOOL_UPGRADE) {
        TRY(add_storey(place, work->subject, error));
    } else if (work->tool == TOOL_BULLDOZER) {
        TRY(bulldoze(place->world, work->subject, error));
    } else {
        TRY(build(place, work, error));
    }
    /* This commits the edit, and then fills each empty home that has a way to the streets. */
    return burgh_town_populate(place->world, NULL, error);
}
