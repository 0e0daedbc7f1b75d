/* Registering queries, and keeping their lists of archetypes. */
#include "ecs/world.h"

burgh_query_entry *burgh_query_entry_of(const burgh_world *world, burgh_query query) {
    return query - 1 < world->queries.count ? world->queries.items[query - 1] : NULL;
}

burgh_status burgh_require_query(const burgh_world *world, burgh_query query, burgh_error *error) {
    if (burgh_query_entry_of(world, query) == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "%u is not a query of this world.",
                          query);
    }
    return BURGH_OK;
}

bool burgh_query_accepts(const burgh_world *world, const burgh_query_entry *query,
                         const burgh_archetype *archetype) {
    bool wants_prefabs = false;
    bool wants_any = false;
    bool has_any = false;
    for (uint32_t index = 0; index < query->term_count; index++) {
        burgh_term term = query->terms[index];
        bool has = burgh_archetype_has(archetype, term.id);
        wants_prefabs |= term.id == BURGH_PREFAB;
        if ((term.flags & BURGH_WITHOUT) != 0) {
            if (has && !burgh_is_switchable(world, term.id)) {
                return false;
            }
        } else if ((term.flags & BURGH_ANY) != 0) {
            wants_any = true;
            has_any |= has;
        } else if (!has && (term.flags & BURGH_OPTIONAL) == 0) {
            return false;
        }
    }
    return wants_any == has_any && (wants_prefabs || !burgh_archetype_has(archetype, BURGH_PREFAB));
}

burgh_status burgh_queries_add_archetype(burgh_world *world, burgh_archetype *archetype,
                                         burgh_error *error) {
    for (uint32_t index = 0; index < world->queries.count; index++) {
        burgh_query_entry *query = world->queries.items[index];
        if (!BURGH_ARRAY_RESERVE(&world->def.allocator, &query->archetypes,
                                 query->archetypes.count + 1)) {
            return BURGH_FAIL_MEMORY(error);
        }
    }
    for (uint32_t index = 0; index < world->queries.count; index++) {
        burgh_query_entry *query = world->queries.items[index];
        if (burgh_query_accepts(world, query, archetype)) {
            burgh_archetype_insert(world, query->archetypes.items, &query->archetypes.count,
                                   archetype);
        }
    }
    return BURGH_OK;
}

static burgh_status check_term(const burgh_world *world, burgh_term term, burgh_error *error) {
    if (term.flags >= BURGH_LOOKUP) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a query cannot have a term with the flags %u. Lookups, singletons and "
                          "resources are terms of a system.",
                          term.flags);
    }
    BURGH_TRY(burgh_require_component(world, term.id, error));
    if ((term.flags & BURGH_WITHOUT) != 0 && term.flags != BURGH_WITHOUT) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the term for %s joins BURGH_WITHOUT with another flag.",
                          world->component_names.texts[term.id]);
    }
    return BURGH_OK;
}

static burgh_query find_query(const burgh_world *world, const burgh_term *terms, uint32_t count) {
    for (uint32_t index = 0; index < world->queries.count; index++) {
        const burgh_query_entry *query = world->queries.items[index];
        if (query->term_count == count &&
            (count == 0 || memcmp(query->terms, terms, count * sizeof *terms) == 0)) {
            return index + 1;
        }
    }
    return 0;
}

static bool fill_query(burgh_world *world, burgh_query_entry *query, const burgh_term *terms,
                       uint32_t term_count) {
    query->term_count = term_count;
    for (uint32_t index = 0; index < term_count; index++) {
        burgh_term term = query->terms[index] = terms[index];
        bool required = (term.flags & (BURGH_OPTIONAL | BURGH_WITHOUT | BURGH_ANY)) == 0;
        query->has_switchable_terms |= burgh_is_switchable(world, term.id);
        query->has_changed_terms |= (term.flags & BURGH_CHANGED) != 0;
        query->requires_event |= term.id == BURGH_EVENT && required;
    }
    /* An event may arrive before a run of its reader, and be due to be seen only in the next. */
    query->has_changed_terms &= !query->requires_event;
    for (uint32_t place = 0; place < world->store.listed.count; place++) {
        burgh_archetype *archetype = world->store.listed.items[place];
        if (burgh_query_accepts(world, query, archetype) &&
            !BURGH_ARRAY_PUSH(&world->def.allocator, &query->archetypes, archetype)) {
            return false;
        }
    }
    return true;
}

static void free_query(const burgh_allocator *allocator, burgh_query_entry *query) {
    if (query != NULL) {
        BURGH_ARRAY_FREE(allocator, &query->archetypes);
        burgh_release(allocator, query);
    }
}

burgh_status burgh_query_register(burgh_world *world, const burgh_term *terms, uint32_t term_count,
                                  burgh_query *query, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_TRY(burgh_require_argument(query != NULL, __func__, "query", error));
    if (term_count > BURGH_MAX_TERMS || (terms == NULL && term_count > 0)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a query takes an array of up to %d terms.", BURGH_MAX_TERMS);
    }
    for (uint32_t index = 0; index < term_count; index++) {
        BURGH_TRY(check_term(world, terms[index], error));
    }
    burgh_query found = find_query(world, terms, term_count);
    if (found == 0) {
        const burgh_allocator *allocator = &world->def.allocator;
        burgh_query_entry *made =
            burgh_allocate_zeroed(allocator, 1, sizeof *made + term_count * sizeof *terms);
        if (made == NULL || !fill_query(world, made, terms, term_count) ||
            !BURGH_ARRAY_PUSH(allocator, &world->queries, made)) {
            free_query(allocator, made);
            return BURGH_FAIL_MEMORY(error);
        }
        found = world->queries.count;
    }
    *query = found;
    return BURGH_OK;
}

void burgh_queries_destroy(burgh_world *world) {
    for (uint32_t index = 0; index < world->queries.count; index++) {
        free_query(&world->def.allocator, world->queries.items[index]);
    }
    BURGH_ARRAY_FREE(&world->def.allocator, &world->queries);
}

uint32_t burgh_query_count(const burgh_world *world, burgh_query query) {
    burgh_row_walk walk = {.query = world != NULL ? burgh_query_entry_of(world, query) : NULL};
    return walk.query != NULL ? burgh_count_rows(&world->store, &walk) : 0;
}
