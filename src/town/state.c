/* Describes the town's components and small resources to the world, and looks things up in them. */
#include "town/state.h"

#include "base/array.h"
#include "base/error.h"
#include "ecs/install.h"
#include "town/uses.h"

static const burgh_field building_fields[] = {
    {BURGH_FIELD(burgh_building_link, id, BURGH_TYPE_UINT64), .description = "The host's id"},
    {BURGH_FIELD(burgh_building_link, row, BURGH_TYPE_UINT32),
     .description = "Its place in the town's map"},
    {BURGH_FIELD(burgh_building_link, use, BURGH_TYPE_UINT32), .choices = BURGH_USE_CHOICES}};

static const burgh_field household_fields[] = {
    {BURGH_FIELD(burgh_household, id, BURGH_TYPE_UINT64), .description = "The host's id"},
    {BURGH_FIELD(burgh_household, home, BURGH_TYPE_ENTITY)}};

static const burgh_field traits_fields[] = {
    {BURGH_FIELD(burgh_traits, next_dog, BURGH_TYPE_ENTITY),
     .description = "The next pet on the same walk"},
    {BURGH_FIELD(burgh_traits, occupation, BURGH_TYPE_UINT8), .maximum = BURGH_OCCUPATION_PET,
     .choices = "none|worker|pupil|retired|pet"},
    {BURGH_FIELD(burgh_traits, habit, BURGH_TYPE_UINT8), .maximum = BURGH_PET_ROAMS,
     .choices = "stays_home|is_walked|roams"},
    {BURGH_FIELD(burgh_traits, member, BURGH_TYPE_UINT8),
     .description = "Its number in its household"},
    {BURGH_FIELD(burgh_traits, kept_posts, BURGH_TYPE_UINT8), .flags = BURGH_FIELD_ADDED,
     .description = "2 if the host chose its workplace, plus 4 if it chose its school"}};

static const burgh_field routine_fields[] = {
    {BURGH_FIELD(burgh_routine, due, BURGH_TYPE_DOUBLE), .unit = "h",
     .description = "When its day next moves on, from the first midnight"},
    {BURGH_FIELD(burgh_routine, workplace, BURGH_TYPE_ENTITY),
     .description = "Or the school of a pupil with no TownSchool"}};

static const burgh_field own_routine_fields[] = {{.name = "id",
                                                  .type = BURGH_TYPE_UINT64,
                                                  .size = sizeof(uint64_t),
                                                  .description = "The hash of the routine's name"}};

static const burgh_field town_event_fields[] = {
    {BURGH_FIELD(burgh_town_event, entity, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_town_event, from, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_town_event, to, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_town_event, id, BURGH_TYPE_UINT64)},
    {BURGH_FIELD(burgh_town_event, thing, BURGH_TYPE_UINT32),
     .choices = "resident|pet|household|building"},
    {BURGH_FIELD(burgh_town_event, change, BURGH_TYPE_UINT32), .choices = "came|went|moved"}};

static const burgh_field shelter_fields[] = {
    {BURGH_FIELD(burgh_shelter, place, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_shelter, position, BURGH_TYPE_DOUBLE), .unit = "m"}};

static const burgh_field leg_fields[] = {
    {BURGH_FIELD(burgh_trip_leg, target, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_trip_leg, stay, BURGH_TYPE_FLOAT), .unit = "s",
     .maximum = BURGH_TRIP_FOREVER},
    {BURGH_FIELD(burgh_trip_leg, flags, BURGH_TYPE_UINT32), .maximum = BURGH_LEG_OUTSIDE}};
static const burgh_layout leg_layout = {BURGH_LAYOUT(burgh_trip_leg, leg_fields)};

static const burgh_field plan_fields[] = {
    {BURGH_FIELD(burgh_trip_plan_state, legs, BURGH_TYPE_RECORD), .flags = BURGH_FIELD_LIST,
     .layout = &leg_layout},
    {BURGH_FIELD(burgh_trip_plan_state, until, BURGH_TYPE_UINT64), .unit = "tick",
     .description = "When its stay ends"},
    {BURGH_FIELD(burgh_trip_plan_state, begun, BURGH_TYPE_UINT32), .description = "Legs so far"},
    {BURGH_FIELD(burgh_trip_plan_state, stage, BURGH_TYPE_UINT32), .maximum = BURGH_WAITING,
     .choices = "staying|going|waiting"}};

static const burgh_field pause_fields[] = {
    {BURGH_FIELD(burgh_pause, until, BURGH_TYPE_UINT64), .unit = "tick"},
    {BURGH_FIELD(burgh_pause, speed, BURGH_TYPE_FLOAT), .unit = "m/s",
     .description = "At which it will go on"}};

static const burgh_field passage_fields[] = {
    {BURGH_FIELD(burgh_passage, direction, BURGH_TYPE_FLOAT)},
    {BURGH_FIELD(burgh_passage, ahead, BURGH_TYPE_DOUBLE), .unit = "m",
     .description = "Before it looks at its path again"},
    {BURGH_FIELD(burgh_passage, hindrance, BURGH_TYPE_FLOAT), .maximum = 1,
     .description = "The share of its speed that the crowd takes"}};

static const burgh_field stroll_fields[] = {
    {BURGH_FIELD(burgh_stroll, via, BURGH_TYPE_ENTITY), .description = "Where it turns round"},
    {BURGH_FIELD(burgh_stroll, leader, BURGH_TYPE_ENTITY), .description = "Whom it walks beside"}};

static const burgh_field trip_fields[] = {
    {BURGH_FIELD(burgh_trip, source, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_trip, goal, BURGH_TYPE_ENTITY), .description = "Where its path leads"},
    {BURGH_FIELD(burgh_trip, streets, BURGH_TYPE_UINT32), .flags = BURGH_FIELD_LIST,
     .description = "The street that leads to each waypoint"},
    {BURGH_FIELD(burgh_trip, began, BURGH_TYPE_UINT64), .unit = "tick"},
    {BURGH_FIELD(burgh_trip, free_seconds, BURGH_TYPE_FLOAT), .unit = "s",
     .description = "How long it would take with nobody in the way"},
    {BURGH_FIELD(burgh_trip, pace, BURGH_TYPE_FLOAT), .unit = "m/s"},
    {BURGH_FIELD(burgh_trip, closest, BURGH_TYPE_FLOAT), .unit = "m",
     .description = "The least distance so far to the next waypoint"},
    {BURGH_FIELD(burgh_trip, stalled, BURGH_TYPE_FLOAT), .unit = "s",
     .description = "The time since it got closer"},
    {BURGH_FIELD(burgh_trip, heading_for, BURGH_TYPE_UINT32)},
    {BURGH_FIELD(burgh_trip, outcome, BURGH_TYPE_UINT32), .maximum = BURGH_TRIP_ABANDONED,
     .choices = "under_way|arrived|unreachable|abandoned"},
    {BURGH_FIELD(burgh_trip, seen_at, BURGH_TYPE_FLOAT), .flags = BURGH_FIELD_ADDED, .unit = "m",
     .description = "Where it stood when last watched"},
    {BURGH_FIELD(burgh_trip, walled, BURGH_TYPE_BOOL), .flags = BURGH_FIELD_ADDED,
     .description = "A wall stands across its path"}};

static const burgh_field trip_event_fields[] = {
    {BURGH_FIELD(burgh_trip_event, record, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_trip_event, creature, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_trip_event, building, BURGH_TYPE_ENTITY)},
    {BURGH_FIELD(burgh_trip_event, outcome, BURGH_TYPE_UINT32),
     .choices = "began|arrived|unreachable|abandoned|waiting"}};

static const burgh_field dose_fields[] = {
    {BURGH_FIELD(burgh_dose, until, BURGH_TYPE_UINT64), .unit = "tick"},
    {BURGH_FIELD(burgh_dose, ticks, BURGH_TYPE_UINT64), .unit = "ticks"},
    {BURGH_FIELD(burgh_dose, dose, BURGH_TYPE_DOUBLE), .unit = "µg/m³ × ticks",
     .description = "For the first two layers of air"},
    {BURGH_FIELD(burgh_dose, ticks_above, BURGH_TYPE_UINT32), .unit = "ticks",
     .description = "Above each layer's threshold"}};

static const burgh_field further_dose_fields[] = {
    {BURGH_FIELD(burgh_further_dose, dose, BURGH_TYPE_DOUBLE), .unit = "µg/m³ × ticks"},
    {BURGH_FIELD(burgh_further_dose, ticks_above, BURGH_TYPE_UINT32), .unit = "ticks"}};

static const burgh_field settings_fields[] = {
    {BURGH_FIELD(burgh_town_settings, start_hour, BURGH_TYPE_DOUBLE), .unit = "h", .maximum = 24},
    {BURGH_FIELD(burgh_town_settings, thresholds, BURGH_TYPE_DOUBLE), .unit = "µg/m³"},
    {BURGH_FIELD(burgh_town_settings, fitted_air_size, BURGH_TYPE_DOUBLE), .unit = "m"},
    {BURGH_FIELD(burgh_town_settings, air_since, BURGH_TYPE_UINT64), .unit = "tick"},
    {BURGH_FIELD(burgh_town_settings, host_parts, BURGH_TYPE_UINT32)},
    {BURGH_FIELD(burgh_town_settings, air_started, BURGH_TYPE_BOOL)},
    {BURGH_FIELD(burgh_town_settings, announces, BURGH_TYPE_BOOL), .flags = BURGH_FIELD_ADDED}};
static const burgh_town_settings usual_settings = {
    .thresholds = {25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25}};
static const burgh_layout settings_layout = {BURGH_LAYOUT(burgh_town_settings, settings_fields),
                                             .defaults = &usual_settings};

static const burgh_field footfall_fields[] = {
    {BURGH_FIELD(burgh_footfall_counts, trips, BURGH_TYPE_UINT32), .flags = BURGH_FIELD_LIST}};

static burgh_status rebuild_settings(burgh_world *world, void *resource, burgh_error *error) {
    return burgh_layout_check(&settings_layout, resource, error) == BURGH_OK
               ? burgh_town_schedule(world, resource, error)
               : BURGH_ERROR_BAD_DATA;
}

burgh_status burgh_town_register_state(burgh_world *world, burgh_town_ids *ids,
                                       burgh_error *error) {
    const burgh_component_row rows[] = {
        {&ids->building, BURGH_BUILDING_COMPONENT, "A building or a park of the town's map",
         .layout = {BURGH_LAYOUT(burgh_building_link, building_fields)}},
        {&ids->household, BURGH_HOUSEHOLD_COMPONENT, "Residents and pets who share a home",
         .layout = {BURGH_LAYOUT(burgh_household, household_fields)}},
        {&ids->moving, "MovingHouse", "A household whose members have yet to follow it",
         .link = "old_home"},
        {&ids->traits, "Inhabitant", "A resident or a pet of the town",
         .layout = {BURGH_LAYOUT(burgh_traits, traits_fields)}},
        {&ids->routine, "Routine", "Where a record has got to in its day",
         .layout = {BURGH_LAYOUT(burgh_routine, routine_fields)}},
        {&ids->stroll, "Stroll", "Makes a record's trip home from home a round trip",
         .layout = {BURGH_LAYOUT(burgh_stroll, stroll_fields)}},
        {&ids->dose, "Exposure", "What it has had of the air",
         .layout = {BURGH_LAYOUT(burgh_dose, dose_fields)}},
        {&ids->further_dose, "FurtherExposure", "The same for the third layer and those after it",
         .layout = {BURGH_LAYOUT(burgh_further_dose, further_dose_fields)}},
        {&ids->daily_life, "DailyLife", "How a town lives",
         .layout = *burgh_daily_life_settings_layout()},
        {&ids->trip, "Trip", "A creature's trip, from when it steps out",
         .layout = {BURGH_LAYOUT(burgh_trip, trip_fields)}},
        {&ids->unrouted, "Unrouted", "A creature that needs a path", .layout = {0}},
        {&ids->leash, "Leash", "The creature that a pet keeps beside", .link = "leader"},
        {&ids->trip_event, BURGH_TRIP_EVENT_COMPONENT, "An event: a trip began, arrived or failed",
         .layout = {BURGH_LAYOUT(burgh_trip_event, trip_event_fields)}},
        /* These bear a prefix, since a program may have had the plain names before they came. */
        {&ids->school, "TownSchool", "Where a resident goes to school", .link = "school"},
        {&ids->own_routine, "TownOwnRoutine", "A routine in place of its occupation's",
         .layout = {BURGH_LAYOUT(uint64_t, own_routine_fields)}},
        {&ids->taken_over, BURGH_TAKEN_OVER_COMPONENT, "A record whose day is left to the host",
         .layout = {0}},
        {&ids->applicant, "TownApplicant", "A resident who needs a workplace or a school now",
         .layout = {0}},
        {&ids->no_work, BURGH_NO_WORK_COMPONENT, "A resident who found every workplace full",
         .layout = {0}},
        {&ids->no_school, BURGH_NO_SCHOOL_COMPONENT, "A resident who found every school full",
         .layout = {0}},
        {&ids->house_hunt, "TownHouseHunt", "A household that will move if there is room",
         .link = "home"},
        {&ids->town_event, BURGH_TOWN_EVENT_COMPONENT, "An event: something came, went or moved",
         .layout = {BURGH_LAYOUT(burgh_town_event, town_event_fields)}},
        {&ids->shelter, "TownShelter", "Where the host's entity that a record is in stands",
         .layout = {BURGH_LAYOUT(burgh_shelter, shelter_fields)}},
        {&ids->passage, "TownPassage", "A creature that keeps to its route, and is not steered",
         .layout = {BURGH_LAYOUT(burgh_passage, passage_fields)}},
        {&ids->review, "TownReview", "Exists while paths are looked over after an edit",
         .layout = {0}},
        {&ids->plan, "TownTripPlan", "The legs that a record has been sent on",
         .layout = {BURGH_LAYOUT(burgh_trip_plan_state, plan_fields)}},
        {&ids->pause, "TownTripPause", "A creature that stands still for a while",
         .layout = {BURGH_LAYOUT(burgh_pause, pause_fields)}}};
    BURGH_TRY(burgh_install_components(world, rows, BURGH_COUNT(rows), error));
    BURGH_TRY(
        burgh_install_resource(world,
                               BURGH_DEF(burgh_resource_def, .name = "town.settings",
                                         .layout = settings_layout, .rebuild = rebuild_settings),
                               &ids->settings, error));
    return burgh_install_resource(
        world,
        BURGH_DEF(burgh_resource_def, .name = "town.footfall",
                  .layout = {BURGH_LAYOUT(burgh_footfall_counts, footfall_fields)}),
        &ids->footfall, error);
}

const burgh_town_ids *burgh_town_find(const burgh_world *world) {
    return burgh_resource_get(world, burgh_resource_find(world, "town.setup"));
}

burgh_status burgh_town_require(const burgh_world *world, const burgh_town_ids **ids,
                                burgh_error *error) {
    *ids = burgh_town_find(world);
    if (world == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "the world is NULL.");
    }
    return *ids != NULL ? BURGH_OK
                        : BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                                     "this world has no town. Call burgh_town_install first.");
}

burgh_status burgh_town_require_idle(burgh_world *world, const burgh_town_ids **ids,
                                     burgh_error *error) {
    BURGH_TRY(burgh_town_require(world, ids, error));
    return burgh_world_require_idle(world, "what changes a town", error);
}

double burgh_town_clock(const burgh_world *world, const burgh_town_ids *ids) {
    const burgh_town_settings *settings = burgh_resource_get(world, ids->settings);
    return settings->start_hour +
           (double)burgh_world_tick(world) * burgh_world_tick_seconds(world) / 3600;
}

double burgh_town_hour(const burgh_world *world) {
    const burgh_town_ids *ids = burgh_town_find(world);
    return ids != NULL ? burgh_town_clock(world, ids) : 0;
}

burgh_entity burgh_town_home_of(const burgh_world *world, const burgh_town_ids *ids,
                                burgh_entity record) {
    const burgh_household *household =
        burgh_entity_get(world, burgh_linked(world, record, BURGH_OWNER), ids->household);
    return household != NULL ? household->home : BURGH_NO_ENTITY;
}

static void list_entities(burgh_job *job, void *context) {
    burgh_job_entities(job, (burgh_entity *)context + burgh_job_first(job));
}

burgh_status burgh_town_list(const burgh_world *world, burgh_query query,
                             burgh_entity_array *entities, burgh_error *error) {
    uint32_t count = burgh_query_count(world, query);
    if (!BURGH_ARRAY_RESIZE(burgh_world_allocator(world), entities, count)) {
        return BURGH_FAIL_MEMORY(error);
    }
    return burgh_query_each(world, query, list_entities, entities->items, error);
}

int burgh_entity_order(const void *left, const void *right, void *context) {
    (void)context;
    return BURGH_COMPARE(((const burgh_entity *)left)->index, ((const burgh_entity *)right)->index);
}

burgh_status burgh_town_for_each(burgh_world *world, const burgh_town_ids *ids, burgh_query query,
                                 burgh_entity_function *function, burgh_error *error) {
    burgh_entity_array entities = {0};
    burgh_status status = burgh_town_list(world, query, &entities, error);
    for (uint32_t index = 0; index < entities.count && status == BURGH_OK; index++) {
        if (burgh_entity_alive(world, entities.items[index])) {
            status = function(world, ids, entities.items[index], error);
        }
    }
    BURGH_ARRAY_FREE(burgh_world_allocator(world), &entities);
    return status;
}
