/* The order of systems: by phase, then as they declare, then by name. */
#include "ecs/world.h"

static bool lists_name(const char *names, const char *name) {
    size_t length = strlen(name);
    while (names != NULL && *names != '\0') {
        names += strspn(names, ", ");
        size_t listed = strcspn(names, ",");
        size_t trimmed = listed;
        while (trimmed > 0 && names[trimmed - 1] == ' ') {
            trimmed--;
        }
        if (trimmed == length && memcmp(names, name, length) == 0) {
            return true;
        }
        names += listed;
    }
    return false;
}

bool burgh_system_follows(const burgh_system_entry *earlier, const burgh_system_entry *later) {
    return (earlier->def.before != NULL && lists_name(earlier->def.before, later->def.name)) ||
           (later->def.after != NULL && lists_name(later->def.after, earlier->def.name));
}

static bool goes_first(const burgh_system_entry *left, const burgh_system_entry *right) {
    return left->def.phase != right->def.phase ? left->def.phase < right->def.phase
                                               : strcmp(left->def.name, right->def.name) < 0;
}

static burgh_status count_predecessors(const burgh_schedule *schedule, uint32_t *waiting,
                                       burgh_error *error) {
    burgh_system_entry *const *systems = schedule->systems.items;
    for (uint32_t later = 0; later < schedule->systems.count; later++) {
        waiting[later] = 0;
        for (uint32_t earlier = 0; earlier < schedule->systems.count; earlier++) {
            if (!burgh_system_follows(systems[earlier], systems[later])) {
                continue;
            }
            if (systems[earlier]->def.phase > systems[later]->def.phase) {
                return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                                  "system \"%s\" cannot run before \"%s\": its phase is later.",
                                  systems[earlier]->def.name, systems[later]->def.name);
            }
            waiting[later]++;
        }
    }
    return BURGH_OK;
}

burgh_status burgh_schedule_sort(burgh_world *world, burgh_error *error) {
    burgh_schedule *schedule = &world->schedule;
    burgh_system_entry *const *systems = schedule->systems.items;
    uint32_t count = schedule->systems.count;
    uint32_t *waiting = schedule->waiting.items;
    BURGH_TRY(count_predecessors(schedule, waiting, error));
    for (schedule->order.count = 0; schedule->order.count < count; schedule->order.count++) {
        uint32_t next = count;
        for (uint32_t index = 0; index < count; index++) {
            if (waiting[index] == 0 &&
                (next == count || goes_first(systems[index], systems[next]))) {
                next = index;
            }
        }
        if (next == count) {
            return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                              "with system \"%s\", `before` and `after` would form a circle.",
                              systems[count - 1]->def.name);
        }
        waiting[next] = UINT32_MAX;
        for (uint32_t later = 0; later < count; later++) {
            waiting[later] -= burgh_system_follows(systems[next], systems[later]);
        }
        systems[next]->rank = schedule->order.count;
        schedule->order.items[schedule->order.count] = systems[next];
    }
    return BURGH_OK;
}
