/* What the host has asked for when something comes, goes or moves: its components, and events. */
#include "town/announce.h"

#include "base/error.h"

burgh_templates burgh_templates_find(const burgh_world *world) {
    return (burgh_templates){
        {[BURGH_TOWN_RESIDENT] = burgh_prefab_find(world, BURGH_RESIDENT_PREFAB),
         [BURGH_TOWN_PET] = burgh_prefab_find(world, BURGH_PET_PREFAB),
         [BURGH_TOWN_HOUSEHOLD] = burgh_prefab_find(world, BURGH_HOUSEHOLD_PREFAB)}};
}

burgh_status burgh_town_tell(burgh_world *world, const burgh_town_ids *ids, burgh_town_event event,
                             burgh_error *error) {
    const burgh_town_settings *settings = burgh_resource_get(world, ids->settings);
    const burgh_value values[] = {{BURGH_EVENT, NULL}, {ids->town_event, &event}};
    return settings->announces ? burgh_entity_create(world, BURGH_NO_ENTITY, values,
                                                     BURGH_COUNT(values), NULL, error)
                               : BURGH_OK;
}

burgh_status burgh_town_admit(burgh_world *world, const burgh_town_ids *ids,
                              const burgh_templates *templates, burgh_town_event event,
                              burgh_error *error) {
    burgh_entity prefab = templates->prefabs[event.thing];
    uint32_t count = 0;
    const burgh_component *components = burgh_entity_components(world, prefab, &count);
    for (uint32_t index = 0; components != NULL && index < count; index++) {
        burgh_component component = components[index];
        if (component != BURGH_PREFAB && component != BURGH_OWNER &&
            !burgh_entity_has(world, event.entity, component)) {
            BURGH_TRY(burgh_entity_set(world, event.entity, component,
                                       burgh_entity_get(world, prefab, component), error));
            if (!burgh_entity_has(world, prefab, component)) {
                BURGH_TRY(burgh_entity_switch(world, event.entity, component, false, error));
            }
        }
    }
    event.change = BURGH_TOWN_CAME;
    return burgh_town_tell(world, ids, event, error);
}

burgh_status burgh_building_welcome(burgh_world *world, const burgh_town_ids *ids,
                                    burgh_entity building, uint64_t id, burgh_error *error) {
    const burgh_templates templates = {
        {[BURGH_TOWN_BUILDING] = burgh_prefab_find(world, BURGH_BUILDING_PREFAB)}};
    const burgh_town_event event = {.entity = building, .id = id, .thing = BURGH_TOWN_BUILDING};
    return burgh_town_admit(world, ids, &templates, event, error);
}

burgh_status burgh_building_farewell(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_entity building, uint64_t id, burgh_error *error) {
    const burgh_town_event event = {
        .entity = building, .id = id, .thing = BURGH_TOWN_BUILDING, .change = BURGH_TOWN_WENT};
    return burgh_town_tell(world, ids, event, error);
}

burgh_status burgh_town_events_switch(burgh_world *world, bool on, burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(burgh_town_require_idle(world, &ids, error));
    ((burgh_town_settings *)burgh_resource_edit(world, ids->settings))->announces = on;
    return BURGH_OK;
}
