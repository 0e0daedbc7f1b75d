/* One entity as the inspector shows it: its components by reflection, and where its links lead. */
#include "assets/record.h"
#include "base/error.h"
#include "studio/requests/requests.h"
#include "town/uses.h"

#include <burgh/steer.h>
#include <burgh/town.h>
#include <burgh/traffic.h>

#include <math.h>
#include <string.h>

enum { MAX_ITEMS = 24, MAX_RELATIVES = 30 };

static bool has(const burgh_world *world, burgh_entity entity, const char *component) {
    return burgh_entity_has(world, entity, burgh_component_find(world, component));
}

static const char *building_noun(const burgh_world *world, burgh_entity entity) {
    burgh_building_def building = {.struct_size = sizeof building};
    if (!burgh_building_describe(world, entity, &building)) {
        return "Building";
    }
    return building.name[0] != '\0' ? building.name : burgh_use_names_of(building.use).one;
}

static const char *noun_of(const burgh_world *world, burgh_entity entity) {
    if (has(world, entity, BURGH_BUILDING_COMPONENT)) {
        return building_noun(world, entity);
    }
    if (has(world, entity, BURGH_HOUSEHOLD_COMPONENT)) {
        return "Household";
    }
    if (has(world, entity, BURGH_HOUSEHOLD_MEMBER_COMPONENT) ||
        has(world, entity, BURGH_PERSON_COMPONENT)) {
        return has(world, entity, BURGH_PERSON_COMPONENT) ? "Walker" : "Resident";
    }
    static const char *const kinds[] = {"Car", "Van", "Lorry", "Bus", "Bicycle"};
    const burgh_vehicle *vehicle =
        burgh_entity_get(world, entity, burgh_component_find(world, BURGH_VEHICLE_COMPONENT));
    if (vehicle != NULL && vehicle->kind < BURGH_COUNT(kinds)) {
        return kinds[vehicle->kind];
    }
    const burgh_entity *origin = burgh_entity_get(world, entity, BURGH_PREFAB_REF);
    const burgh_prefab *prefab =
        burgh_entity_get(world, origin != NULL ? *origin : entity, BURGH_PREFAB);
    return prefab != NULL && prefab->name[0] != '\0' ? prefab->name : "Entity";
}

json_t *burgh_json_link(const burgh_world *world, burgh_entity entity) {
    if (!burgh_entity_alive(world, entity)) {
        return json_null();
    }
    return json_pack("{s[II] so}", "entity", (json_int_t)entity.index,
                     (json_int_t)entity.generation, "label",
                     burgh_json_label(noun_of(world, entity)));
}

burgh_entity burgh_body_of(const burgh_world *world, burgh_entity entity) {
    const burgh_entity *creature = burgh_entity_get(
        world, entity, burgh_component_find(world, BURGH_CURRENT_TRANSPORT_COMPONENT));
    return creature != NULL && burgh_entity_alive(world, *creature) ? *creature : entity;
}

/* Whether a number is at the end of its type, where it stands for "none" or "never". */
static bool is_sentinel(const burgh_field *field, const void *item) {
    double number = burgh_field_get_number(field, item);
    switch (field->type) {
    case BURGH_TYPE_UINT32:
        return number == UINT32_MAX;
    case BURGH_TYPE_UINT64:
        return *(const uint64_t *)item == UINT64_MAX;
    case BURGH_TYPE_FLOAT:
    case BURGH_TYPE_DOUBLE:
        return fabs(number) >= 1e30;
    default:
        return false;
    }
}

static json_t *rows_of(const burgh_world *world, const burgh_layout *layout, const void *record);

/* Entities become links and records become rows. All else is as in an asset file. */
static json_t *item_of(const burgh_world *world, const burgh_field *field, const void *item) {
    if (field->type == BURGH_TYPE_ENTITY) {
        return burgh_json_link(world, *(const burgh_entity *)item);
    }
    if (field->type == BURGH_TYPE_RECORD && !burgh_layout_is_vector(field->layout)) {
        return json_pack("{so}", "rows", rows_of(world, field->layout, item));
    }
    if (is_sentinel(field, item)) {
        return json_null();
    }
    const burgh_steering_def *asset =
        field->type == BURGH_TYPE_UINT32 && strcmp(field->name, "asset") == 0
            ? burgh_steering_describe(world, *(const uint32_t *)item)
            : NULL;
    if (asset != NULL) {
        return burgh_json_label(asset->name);
    }
    burgh_field single = *field;
    single.offset = 0;
    single.flags = 0;
    single.size = burgh_field_item_size(field);
    return burgh_field_write(world, &single, item);
}

static json_t *value_of(const burgh_world *world, const burgh_field *field, const void *record) {
    uint32_t count;
    const char *items = burgh_field_items(field, record, &count);
    if (field->type == BURGH_TYPE_TEXT) {
        return burgh_field_write(world, field, record);
    }
    if (count == 1 && (field->flags & BURGH_FIELD_LIST) == 0) {
        return item_of(world, field, items);
    }
    json_t *list = json_array();
    for (size_t index = 0; index < count && index < MAX_ITEMS; index++) {
        list = burgh_json_append(
            list, item_of(world, field, items + index * burgh_field_item_size(field)));
    }
    return count > MAX_ITEMS ? burgh_json_append(list, json_sprintf("%u more", count - MAX_ITEMS))
                             : list;
}

static json_t *rows_of(const burgh_world *world, const burgh_layout *layout, const void *record) {
    json_t *rows = json_array();
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const burgh_field *field = &layout->fields[index];
        rows = burgh_json_append(rows,
                                 json_pack("{so so so so}", "name", burgh_json_label(field->name),
                                           "unit", burgh_json_label(field->unit), "description",
                                           burgh_json_label(field->description), "value",
                                           value_of(world, field, record)));
    }
    return rows;
}

static json_t *components_of(const burgh_world *world, burgh_entity entity) {
    uint32_t count = 0;
    const burgh_component *components = burgh_entity_components(world, entity, &count);
    json_t *list = json_array();
    for (uint32_t index = 0; index < count; index++) {
        const burgh_component_def *def = burgh_component_describe(world, components[index]);
        const void *value = burgh_entity_get(world, entity, components[index]);
        list = burgh_json_append(list,
                                 json_pack("{so so sb so}", "name", burgh_json_label(def->name),
                                           "description", burgh_json_label(def->description), "on",
                                           burgh_entity_has(world, entity, components[index]),
                                           "rows", rows_of(world, &def->layout, value)));
    }
    return list;
}

burgh_status burgh_answer_inspect(burgh_studio *studio, burgh_request *request,
                                  burgh_error *error) {
    const burgh_world *world = studio->world;
    burgh_entity entity;
    BURGH_TRY(burgh_question_entity(world, request, "entity", &entity, error));
    burgh_answer_set(request, "label", burgh_json_label(noun_of(world, entity)));
    burgh_answer_set(request, "components", components_of(world, entity));
    burgh_answer_set(request, "position", burgh_json_position(world, burgh_body_of(world, entity)));
    burgh_resident_settings resident = {.struct_size = sizeof resident};
    if (burgh_resident_settings_get(world, entity, &resident) && resident.routine[0] != '\0') {
        burgh_answer_set(request, "routine", burgh_json_label(resident.routine));
    }
    uint32_t layer;
    BURGH_TRY(burgh_question_layer(request, &layer, error));
    burgh_exposure exposure;
    if (burgh_exposure_get(world, entity, layer, &exposure, NULL) == BURGH_OK) {
        burgh_answer_set(request, "exposure", burgh_json_number(exposure.mean));
    }
    return BURGH_OK;
}

/* Links that no component holds, such as those from a household to its members. */
typedef struct relative_search {
    const burgh_world *world;
    burgh_entity subject;
    burgh_inhabitant found; /* The inhabitant that is the subject, or whose creature is. */
    burgh_entity household;
    json_t *relatives;
    json_t *counts; /* By role, with those that are not listed. */
} relative_search;

static burgh_entity household_of(const burgh_world *world, const burgh_inhabitant *inhabitant) {
    bool is_pet = inhabitant->occupation == BURGH_OCCUPATION_PET;
    const burgh_entity *household =
        burgh_entity_get(world, inhabitant->record,
                         burgh_component_find(world, is_pet ? BURGH_HOUSEHOLD_PET_COMPONENT
                                                            : BURGH_HOUSEHOLD_MEMBER_COMPONENT));
    return household != NULL ? *household : BURGH_NO_ENTITY;
}

static void relate(relative_search *search, const char *role, burgh_entity entity) {
    if (!burgh_entity_alive(search->world, entity) || burgh_entity_equal(entity, search->subject)) {
        return;
    }
    json_int_t count = json_integer_value(json_object_get(search->counts, role)) + 1;
    search->counts = burgh_json_with(search->counts, role, json_integer(count));
    if (count <= MAX_RELATIVES) {
        json_t *link = burgh_json_link(search->world, entity);
        search->relatives =
            burgh_json_append(search->relatives, burgh_json_with(link, "role", json_string(role)));
    }
}

static void find_subject(const burgh_inhabitant *inhabitant, void *context) {
    relative_search *search = context;
    if (burgh_entity_equal(inhabitant->record, search->subject) ||
        burgh_entity_equal(inhabitant->creature, search->subject)) {
        search->found = *inhabitant;
        search->household = household_of(search->world, inhabitant);
    }
}

static void find_relatives(const burgh_inhabitant *inhabitant, void *context) {
    relative_search *search = context;
    if (burgh_entity_equal(inhabitant->record, search->found.record)) {
        return;
    }
    bool is_pet = inhabitant->occupation == BURGH_OCCUPATION_PET;
    if (burgh_entity_equal(household_of(search->world, inhabitant), search->household)) {
        const char *person = search->found.occupation == BURGH_OCCUPATION_PET ? "Owners" : "People";
        relate(search, is_pet ? "Pets" : person, inhabitant->record);
    } else if (burgh_entity_equal(inhabitant->home, search->subject)) {
        relate(search, is_pet ? "Pets" : "Residents", inhabitant->record);
    } else if (burgh_entity_equal(inhabitant->building, search->subject)) {
        relate(search, "Visitors", inhabitant->record);
    }
}

burgh_status burgh_answer_relatives(burgh_studio *studio, burgh_request *request,
                                    burgh_error *error) {
    const burgh_world *world = studio->world;
    relative_search search = {.world = world};
    BURGH_TRY(burgh_question_entity(world, request, "entity", &search.subject, error));
    search.household = search.subject;
    search.relatives = json_array();
    search.counts = json_object();
    /* Where there is no town these fail, and nothing has relatives. */
    (void)burgh_inhabitants_each(world, find_subject, &search, NULL);
    (void)burgh_inhabitants_each(world, find_relatives, &search, NULL);
    if (burgh_entity_alive(world, search.found.record)) {
        relate(&search, "Household", search.household);
        relate(&search, "Home", search.found.home);
        relate(&search, "Indoors at", search.found.building);
        relate(&search, "On the street as", search.found.creature);
    }
    burgh_answer_set(request, "relatives", search.relatives);
    burgh_answer_set(request, "counts", search.counts);
    burgh_answer_set(request, "traveller", burgh_json_link(world, search.found.record));
    return BURGH_OK;
}
