/* Reads households, their members and a building's people back. */
#include "base/error.h"
#include "ecs/backlinks.h"
#include "town/life/life.h"
#include "town/trips/trips.h"

/* Keeps the lowest of the ids or handles that it is offered, since they come in no fixed order. */
typedef struct answer {
    const burgh_world *world;
    const burgh_town_ids *ids;
    burgh_tie tie;
    burgh_compare_function *compare;
    char *items;
    uint32_t capacity, count;
} answer;

enum { ITEM_SIZE = sizeof(uint64_t) };
_Static_assert(sizeof(burgh_entity) == ITEM_SIZE, "an answer holds either");

static uint32_t put_in_order(const answer *found) {
    burgh_sort(found->items, BURGH_MIN(found->count, found->capacity), ITEM_SIZE, found->compare,
               NULL);
    return found->count;
}

static void offer(answer *found, const void *item) {
    size_t place = BURGH_MIN(found->count, found->capacity);
    if (found->count == found->capacity) {
        (void)put_in_order(found);
    }
    for (; found->count >= found->capacity && place > 0 &&
           found->compare(item, found->items + (place - 1) * ITEM_SIZE, NULL) < 0;
         place--) {
        if (place < found->capacity) {
            memcpy(found->items + place * ITEM_SIZE, found->items + (place - 1) * ITEM_SIZE,
                   ITEM_SIZE);
        }
    }
    if (place < found->capacity) {
        memcpy(found->items + place * ITEM_SIZE, item, ITEM_SIZE);
    }
    found->count++;
}

static bool is_in_play(const burgh_world *world, burgh_entity entity) {
    return !burgh_entity_has(world, entity, BURGH_DELETED) &&
           !burgh_entity_has(world, entity, BURGH_TEMP) &&
           !burgh_entity_has(world, entity, BURGH_PREFAB);
}

static int by_id(const void *left, const void *right, void *context) {
    (void)context;
    return BURGH_COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

static void offer_household(burgh_entity entity, void *context) {
    answer *found = context;
    const burgh_household *household =
        burgh_entity_get(found->world, entity, found->ids->household);
    if (is_in_play(found->world, entity)) {
        offer(found, &household->id);
    }
}

uint32_t burgh_building_households(const burgh_world *world, uint64_t id, uint64_t *households,
                                   uint32_t capacity) {
    const burgh_town_ids *ids = burgh_town_find(world);
    const burgh_town_map *map = ids != NULL ? burgh_resource_get(world, ids->map) : NULL;
    const burgh_building_row *home =
        map != NULL ? burgh_id_table_find(&map->buildings, sizeof *home, id) : NULL;
    if (home == NULL) {
        return 0;
    }
    answer found = {
        world, ids, BURGH_TIE_LIVES, by_id, (char *)households, households != NULL ? capacity : 0,
        0};
    burgh_backlinks_prepare(world, ids->household);
    (void)burgh_backlinks_each(world, ids->household, home->entity, offer_household, &found);
    return put_in_order(&found);
}

static void offer_record(burgh_entity record, void *context) {
    answer *found = context;
    if (is_in_play(found->world, record) &&
        (found->tie != BURGH_TIE_LIVES ||
         burgh_entity_has(found->world, record, found->ids->pets.household_member))) {
        offer(found, &record);
    }
}

static void offer_members(burgh_entity household, void *context) {
    (void)burgh_dependants_each(((const answer *)context)->world, household, offer_record, context);
}

/* Routine may hold a school, in a pupil from an older save. */
static void offer_by_routine(burgh_entity record, void *context) {
    answer *found = context;
    if (burgh_post_is_old_school(found->world, found->ids, record) ==
        (found->tie == BURGH_TIE_LEARNS)) {
        offer_record(record, found);
    }
}

uint32_t burgh_residents_of(const burgh_world *world, const burgh_town_ids *ids,
                            burgh_entity home) {
    answer found = {
        .world = world, .ids = ids, .tie = BURGH_TIE_LIVES, .compare = burgh_entity_order};
    (void)burgh_backlinks_each(world, ids->household, home, offer_members, &found);
    return found.count;
}

uint32_t burgh_building_people(const burgh_world *world, burgh_entity building, burgh_tie tie,
                               burgh_entity *records, uint32_t capacity) {
    const burgh_town_ids *ids = burgh_town_find(world);
    if (ids == NULL || !burgh_entity_alive(world, building)) {
        return 0;
    }
    answer found = {
        world, ids, tie, burgh_entity_order, (char *)records, records != NULL ? capacity : 0, 0};
    const struct {
        bool applies;
        burgh_component link;
        burgh_backlink_function *offer;
    } links[] = {
        {tie == BURGH_TIE_LIVES, ids->household, offer_members},
        {tie == BURGH_TIE_WORKS || tie == BURGH_TIE_LEARNS, ids->routine, offer_by_routine},
        {tie == BURGH_TIE_LEARNS, ids->school, offer_record},
        {tie == BURGH_TIE_INSIDE, ids->pets.current_building, offer_record}};
    for (uint32_t index = 0; index < BURGH_COUNT(links); index++) {
        if (links[index].applies) {
            burgh_backlinks_prepare(world, links[index].link);
            (void)burgh_backlinks_each(world, links[index].link, building, links[index].offer,
                                       &found);
        }
    }
    return put_in_order(&found);
}

uint32_t burgh_household_members(const burgh_world *world, uint64_t household,
                                 burgh_entity *records, uint32_t capacity) {
    const burgh_town_ids *ids = burgh_town_find(world);
    burgh_entity entity;
    if (ids == NULL || burgh_household_require(world, ids, household, &entity, NULL) != BURGH_OK) {
        return 0;
    }
    burgh_members members = burgh_members_of(world, ids, entity);
    if (records != NULL) {
        memcpy(records, members.records, BURGH_MIN(members.count, capacity) * sizeof *records);
    }
    return members.count;
}

typedef struct inhabitant_visitor {
    const burgh_town_ids *ids;
    burgh_inhabitant_function *function;
    void *context;
} inhabitant_visitor;

static void visit_rows(burgh_job *job, void *context) {
    const inhabitant_visitor *visitor = context;
    const burgh_town_ids *ids = visitor->ids;
    const burgh_world *world = burgh_job_world(job);
    const burgh_traits *traits = burgh_job_read(job, ids->traits);
    const burgh_entity *owners = burgh_job_read(job, BURGH_OWNER);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_inhabitant one = {.record = burgh_job_entity(job, row),
                                .occupation = (burgh_occupation)traits[row].occupation,
                                .member = traits[row].member};
        const burgh_household *household = burgh_entity_get(world, owners[row], ids->household);
        if (household != NULL) {
            const burgh_building_link *home =
                burgh_entity_get(world, household->home, ids->building);
            one.household_id = household->id;
            one.home = household->home;
            one.home_id = home != NULL ? home->id : 0;
        }
        one.building = burgh_linked(world, one.record, ids->pets.current_building);
        if (!burgh_is_entity(one.building)) {
            one.creature = burgh_linked(world, one.record, ids->pets.current_transport);
        }
        const burgh_transform place =
            burgh_place_or_ride(world, burgh_is_entity(one.building) ? one.building : one.creature);
        one.position = burgh_ground_point(&place);
        visitor->function(&one, visitor->context);
    }
}

burgh_status burgh_inhabitants_each(const burgh_world *world, burgh_inhabitant_function *function,
                                    void *context, burgh_error *error) {
    inhabitant_visitor visitor = {.function = function, .context = context};
    BURGH_TRY(burgh_town_require(world, &visitor.ids, error));
    BURGH_TRY(burgh_require_argument(function != NULL, __func__, "function", error));
    return burgh_query_each(world, visitor.ids->inhabitants, visit_rows, &visitor, error);
}
