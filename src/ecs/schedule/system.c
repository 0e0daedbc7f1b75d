/* Registering systems and barriers, and what each system has declared. */
#include "ecs/world.h"

static uint32_t access_bit(burgh_term term) {
    return term.id + ((term.flags & BURGH_RESOURCE) != 0 ? BURGH_MAX_COMPONENTS + 1 : 0);
}

static bool has_bit(const uint64_t *words, uint32_t bit) {
    return (words[bit / 64] >> bit % 64 & 1) != 0;
}

bool burgh_system_writes(const burgh_system_entry *system, burgh_term term) {
    return has_bit(system->written, access_bit(term));
}

bool burgh_systems_conflict(const burgh_system_entry *left, const burgh_system_entry *right) {
    uint64_t shared = 0;
    for (uint32_t word = 0; word < BURGH_ACCESS_WORDS; word++) {
        shared |= (left->written[word] & right->touched[word]) |
                  (left->touched[word] & right->written[word]);
    }
    return shared != 0 || burgh_system_follows(left, right);
}

static const burgh_names *names_for(const burgh_world *world, burgh_term term) {
    return (term.flags & BURGH_RESOURCE) != 0 ? &world->resource_names : &world->component_names;
}

void burgh_check_declared(burgh_world *world, burgh_term term) {
    const burgh_system_entry *system = world->schedule.checked_system;
    bool writes = (term.flags & BURGH_WRITE) != 0;
    if (burgh_names_has(names_for(world, term), term.id) &&
        !has_bit(writes ? system->written : system->touched, access_bit(term))) {
        burgh_error error;
        burgh_error_format(&error, "it %s %s, but does not declare that in its terms.",
                           writes ? "writes" : "reads", names_for(world, term)->texts[term.id]);
        burgh_schedule_fail(world, system, 0, BURGH_ERROR_ACCESS, error.message);
    }
}

/* A query's own terms are checked when the query is registered. */
static bool flags_make_sense(burgh_term term) {
    uint32_t kind = term.flags & ~(uint32_t)(BURGH_WRITE | BURGH_OPTIONAL);
    return term.flags < BURGH_LOOKUP || kind == BURGH_LOOKUP || kind == BURGH_SINGLETON ||
           kind == BURGH_RESOURCE || kind == (BURGH_LOOKUP | BURGH_SINGLETON);
}

static burgh_status declare(burgh_world *world, burgh_system_entry *system, burgh_term term,
                            burgh_error *error) {
    const burgh_allocator *allocator = &world->def.allocator;
    bool is_resource = (term.flags & BURGH_RESOURCE) != 0;
    bool writes = (term.flags & BURGH_WRITE) != 0;
    if (!burgh_names_has(names_for(world, term), term.id)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "system \"%s\" has a term for %u, which is not a %s of this world.",
                          system->def.name, term.id, is_resource ? "resource" : "component");
    }
    if (!flags_make_sense(term)) {
        return BURGH_FAIL(
            error, BURGH_ERROR_INVALID_ARGUMENT,
            "system \"%s\" has a term for %s with flags that do not go together. A lookup, "
            "singleton or resource takes only BURGH_WRITE and BURGH_OPTIONAL.",
            system->def.name, names_for(world, term)->texts[term.id]);
    }
    if (writes && !is_resource && (term.id == BURGH_OWNER || term.id == BURGH_EVENT)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "system \"%s\" cannot write %s in place. Set it with a command.",
                          system->def.name, world->component_names.texts[term.id]);
    }
    bool is_required = (term.flags & (BURGH_SINGLETON | BURGH_OPTIONAL)) == BURGH_SINGLETON;
    if ((is_required && !BURGH_ARRAY_PUSH(allocator, &system->required_singletons, term.id)) ||
        (is_resource && writes && !burgh_system_writes(system, term) &&
         !BURGH_ARRAY_PUSH(allocator, &system->written_resources, term.id))) {
        return BURGH_FAIL_MEMORY(error);
    }
    uint32_t bit = access_bit(term);
    system->touched[bit / 64] |= (uint64_t)((term.flags & BURGH_WITHOUT) == 0) << bit % 64;
    system->written[bit / 64] |= (uint64_t)writes << bit % 64;
    return BURGH_OK;
}

static burgh_status declare_terms(burgh_world *world, burgh_system_entry *system,
                                  burgh_error *error) {
    burgh_term query_terms[BURGH_MAX_TERMS + 1];
    uint32_t count = 0;
    for (uint32_t index = 0; index < system->def.term_count; index++) {
        burgh_term term = system->def.terms[index];
        BURGH_TRY(declare(world, system, term, error));
        if ((term.flags & BURGH_SYSTEM_ONLY_FLAGS) == 0 && count <= BURGH_MAX_TERMS) {
            query_terms[count++] = term;
        }
    }
    if (count == 0) {
        return BURGH_OK;
    }
    BURGH_TRY(burgh_query_register(world, query_terms, count, &system->query_id, error));
    system->query = burgh_query_entry_of(world, system->query_id);
    system->reads_events = system->query->requires_event;
    if ((system->def.flags & BURGH_SYSTEM_STAGGERED) != 0 &&
        (system->reads_events || system->query->has_changed_terms)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "system \"%s\" is staggered, so it would miss events or changes.",
                          system->def.name);
    }
    if (system->def.flags == BURGH_SYSTEM_BETWEEN_TICKS &&
        (system->reads_events || system->query->has_changed_terms)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "system \"%s\" runs between ticks, so it can read neither events nor "
                          "changes. Ask it for work with plain entities.",
                          system->def.name);
    }
    return BURGH_OK;
}

static burgh_status check_timing(const char *name, uint32_t interval, uint32_t offset,
                                 burgh_error *error) {
    if (interval > 0 && offset >= interval) {
        return BURGH_FAIL(
            error, BURGH_ERROR_INVALID_ARGUMENT,
            "system \"%s\" has the offset %u, which must be below its interval of %u.", name,
            offset, interval);
    }
    return BURGH_OK;
}

void burgh_schedule_refresh(burgh_world *world) {
    burgh_schedule *schedule = &world->schedule;
    schedule->next_due = UINT64_MAX;
    for (uint32_t index = 0; index < schedule->systems.count; index++) {
        burgh_system_entry *system = schedule->systems.items[index];
        uint64_t interval = system->def.interval;
        system->next_due = interval > 0 ? world->tick : UINT64_MAX;
        if (interval > 0 && (system->def.flags & BURGH_SYSTEM_STAGGERED) == 0) {
            system->next_due += (system->def.offset + interval - world->tick % interval) % interval;
        }
        schedule->next_due = BURGH_MIN(schedule->next_due, system->next_due);
    }
}

static burgh_barrier *find_barrier(const burgh_schedule *schedule, const char *name) {
    for (uint32_t index = 0; index < schedule->barriers.count; index++) {
        if (strcmp(schedule->barriers.items[index]->timing.name, name) == 0) {
            return schedule->barriers.items[index];
        }
    }
    return NULL;
}

static burgh_status choose_barrier(const burgh_schedule *schedule, burgh_system_entry *system,
                                   burgh_error *error) {
    const burgh_system_def *def = &system->def;
    system->barrier = def->barrier != NULL ? find_barrier(schedule, def->barrier)
                                           : schedule->barriers.items[schedule->barriers.count - 1];
    if (system->barrier == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                          "system \"%s\" names the barrier \"%s\", which is not registered.",
                          def->name, def->barrier);
    }
    if (system->barrier->phase < def->phase) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "system \"%s\" runs after its barrier \"%s\".", def->name, def->barrier);
    }
    return BURGH_OK;
}

static bool keep_def(burgh_arena *arena, burgh_system_def *def) {
    def->terms = burgh_arena_copy(arena, def->terms, def->term_count * sizeof *def->terms);
    if (def->context_size > 0) {
        def->context = burgh_arena_copy(arena, def->context, def->context_size);
    }
    return def->terms != NULL && (def->context_size == 0 || def->context != NULL) &&
           burgh_arena_keep_text(arena, &def->name) && burgh_arena_keep_text(arena, &def->before) &&
           burgh_arena_keep_text(arena, &def->after) && burgh_arena_keep_text(arena, &def->barrier);
}

static burgh_status add_system(burgh_world *world, burgh_system_entry *system, burgh_error *error) {
    burgh_schedule *schedule = &world->schedule;
    const burgh_allocator *allocator = &world->def.allocator;
    uint32_t count = schedule->systems.count + 1;
    BURGH_TRY(choose_barrier(schedule, system, error));
    BURGH_TRY(declare_terms(world, system, error));
    if (!keep_def(&world->registry, &system->def) ||
        !BURGH_ARRAY_RESERVE(allocator, &schedule->order, count) ||
        !BURGH_ARRAY_RESERVE(allocator, &schedule->due, count) ||
        (system->def.flags == BURGH_SYSTEM_BETWEEN_TICKS &&
         !BURGH_ARRAY_RESERVE(allocator, &schedule->due_after_tick, count)) ||
        !BURGH_ARRAY_RESERVE(allocator, &schedule->waiting, count) ||
        !BURGH_ARRAY_PUSH(allocator, &schedule->systems, system)) {
        return BURGH_FAIL_MEMORY(error);
    }
    return burgh_schedule_place_newest(world, error);
}

static void free_system(const burgh_allocator *allocator, burgh_system_entry *system) {
    BURGH_ARRAY_FREE(allocator, &system->required_singletons);
    BURGH_ARRAY_FREE(allocator, &system->written_resources);
    burgh_release(allocator, system);
}

burgh_status burgh_system_register(burgh_world *world, const burgh_system_def *def,
                                   burgh_system *system, burgh_error *error) {
    burgh_system_def given = {0};
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_TRY(burgh_def_read(&given, sizeof given, def, "burgh_system_def", error));
    BURGH_TRY(
        burgh_names_check(&world->system_names, given.name, "system", BURGH_MAX_SYSTEMS, error));
    given.interval = given.interval != 0 ? given.interval : 1;
    BURGH_TRY(check_timing(given.name, given.interval, given.offset, error));
    if (given.function == NULL || (given.terms == NULL && given.term_count > 0) ||
        (given.context == NULL && given.context_size > 0)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "system \"%s\" lacks its function, terms or context.", given.name);
    }
    if (given.flags > (BURGH_SYSTEM_SERIAL | BURGH_SYSTEM_ONCE | BURGH_SYSTEM_STAGGERED) &&
        given.flags != BURGH_SYSTEM_BETWEEN_TICKS) {
        return BURGH_FAIL(
            error, BURGH_ERROR_INVALID_ARGUMENT,
            "system \"%s\" has flags that are not BURGH_SYSTEM_ flags, or that do not go together.",
            given.name);
    }
    burgh_system_entry *entry = burgh_allocate_zeroed(&world->def.allocator, 1, sizeof *entry);
    if (entry == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    entry->def = given;
    burgh_status status = add_system(world, entry, error);
    if (status != BURGH_OK) {
        free_system(&world->def.allocator, entry);
        return status;
    }
    entry->timing.name = entry->def.name;
    /* Until it has been timed, a system counts as large. */
    entry->nanoseconds_per_row = BURGH_SMALL_WORK_NANOSECONDS;
    burgh_system id = burgh_names_add(&world->system_names, entry->def.name);
    burgh_schedule_refresh(world);
    if (system != NULL) {
        *system = id;
    }
    return BURGH_OK;
}

burgh_system burgh_system_find(const burgh_world *world, const char *name) {
    return world != NULL ? burgh_names_find(&world->system_names, name) : 0;
}

static burgh_status require_system(burgh_world *world, const char *call, burgh_system system,
                                   burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, call, error));
    if (!burgh_names_has(&world->system_names, system)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "%u is not a system of this world.",
                          system);
    }
    return BURGH_OK;
}

burgh_status burgh_system_declare(burgh_world *world, burgh_system system, burgh_term term,
                                  burgh_error *error) {
    BURGH_TRY(require_system(world, __func__, system, error));
    if ((term.flags & BURGH_SYSTEM_ONLY_FLAGS) == 0) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "only a lookup, a singleton or a resource can be declared later.");
    }
    return declare(world, world->schedule.systems.items[system - 1], term, error);
}

burgh_status burgh_system_schedule(burgh_world *world, burgh_system system, uint32_t interval,
                                   uint32_t offset, burgh_error *error) {
    BURGH_TRY(require_system(world, __func__, system, error));
    burgh_system_def *def = &world->schedule.systems.items[system - 1]->def;
    BURGH_TRY(check_timing(def->name, interval, offset, error));
    def->interval = interval;
    def->offset = offset;
    burgh_schedule_refresh(world);
    return BURGH_OK;
}

static burgh_status add_barrier(burgh_world *world, const char *name, int64_t phase,
                                burgh_error *error) {
    burgh_schedule *schedule = &world->schedule;
    burgh_barrier *barrier = burgh_arena_allocate(&world->registry, 1, sizeof *barrier);
    if (barrier == NULL || !burgh_arena_keep_text(&world->registry, &name) ||
        !BURGH_ARRAY_PUSH(&world->def.allocator, &schedule->barriers, barrier)) {
        return BURGH_FAIL_MEMORY(error);
    }
    *barrier = (burgh_barrier){.timing.name = name, .phase = phase};
    burgh_barrier **place = &schedule->barriers.items[schedule->barriers.count - 1];
    for (; place > schedule->barriers.items; place--) {
        const burgh_barrier *earlier = place[-1];
        if (earlier->phase != phase ? earlier->phase < phase
                                    : strcmp(earlier->timing.name, name) < 0) {
            break;
        }
        place[0] = place[-1];
    }
    *place = barrier;
    return BURGH_OK;
}

burgh_status burgh_barrier_register(burgh_world *world, const char *name, int32_t phase,
                                    burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    if (name == NULL || name[0] == '\0') {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "a barrier needs a name.");
    }
    if (find_barrier(&world->schedule, name) != NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_ALREADY_EXISTS,
                          "there is already a barrier named \"%s\".", name);
    }
    return add_barrier(world, name, phase, error);
}

burgh_status burgh_schedule_create(burgh_world *world, burgh_error *error) {
    static const burgh_term deleted[] = {{BURGH_DELETED, BURGH_READ},
                                         {BURGH_PREFAB, BURGH_OPTIONAL}};
    burgh_schedule_refresh(world);
    BURGH_TRY(burgh_query_register(world, deleted, BURGH_COUNT(deleted),
                                   &world->schedule.deleted_query, error));
    return add_barrier(world, "end of tick", INT64_MAX, error);
}

void burgh_schedule_destroy(burgh_world *world) {
    burgh_schedule *schedule = &world->schedule;
    const burgh_allocator *allocator = &world->def.allocator;
    for (uint32_t index = 0; index < schedule->systems.count; index++) {
        free_system(allocator, schedule->systems.items[index]);
    }
    BURGH_ARRAY_FREE(allocator, &schedule->systems);
    BURGH_ARRAY_FREE(allocator, &schedule->order);
    BURGH_ARRAY_FREE(allocator, &schedule->due);
    BURGH_ARRAY_FREE(allocator, &schedule->due_after_tick);
    BURGH_ARRAY_FREE(allocator, &schedule->waiting);
    BURGH_ARRAY_FREE(allocator, &schedule->barriers);
    BURGH_ARRAY_FREE(allocator, &schedule->deleted);
}
