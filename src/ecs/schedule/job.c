/* What a job function can ask of its call. */
#include "ecs/schedule/job.h"

#include "ecs/indices.h"
#include "ecs/world.h"

burgh_world *burgh_job_world(const burgh_job *job) {
    return job != NULL ? job->world : NULL;
}

uint32_t burgh_job_count(const burgh_job *job) {
    return job != NULL ? job->count : 0;
}

uint32_t burgh_job_first(const burgh_job *job) {
    return job != NULL ? job->first : 0;
}

uint32_t burgh_job_thread(const burgh_job *job) {
    return job != NULL ? job->thread : 0;
}

burgh_entity burgh_job_entity(const burgh_job *job, uint32_t row) {
    if (job == NULL || job->chunk == NULL || row >= job->count) {
        return BURGH_NO_ENTITY;
    }
    return burgh_store_entity(&job->world->store,
                              burgh_chunk_indices(job->chunk)[job->begin + row]);
}

const uint32_t *burgh_job_entity_indices(const burgh_job *job) {
    return burgh_chunk_indices(job->chunk) + job->begin;
}

burgh_entity burgh_entity_at_index(const burgh_world *world, uint32_t index) {
    return burgh_store_entity(&world->store, index);
}

void burgh_job_entities(const burgh_job *job, burgh_entity *entities) {
    if (job == NULL || job->chunk == NULL || entities == NULL) {
        return;
    }
    const burgh_locator *locators = job->world->store.locators.items;
    const uint32_t *indices = burgh_chunk_indices(job->chunk) + job->begin;
    for (uint32_t row = 0, count = job->count; row < count; row++) {
        entities[row] = (burgh_entity){indices[row], locators[indices[row]].generation};
    }
}

const uint32_t *burgh_job_turn(burgh_job *job, uint32_t turns, uint32_t *count) {
    uint32_t *rows = job != NULL && job->chunk != NULL && count != NULL
                         ? burgh_job_scratch(job, job->count, sizeof *rows)
                         : NULL;
    if (rows != NULL) {
        uint32_t interval = job->system != NULL ? job->system->def.interval : 1;
        burgh_turn_test turn = burgh_turn_of_run(job->world->tick / interval, BURGH_MAX(turns, 1));
        *count = burgh_list_turn(
            &turn, (burgh_row_span){job->chunk, job->begin, job->begin + job->count}, rows);
    } else if (count != NULL) {
        *count = 0;
    }
    return rows;
}

void burgh_job_fail(burgh_job *job, burgh_status status, const char *message) {
    if (job == NULL) {
        return;
    }
    message = message != NULL ? message : burgh_status_name(status);
    if (job->system != NULL) {
        burgh_schedule_fail(job->world, job->system, job->first, status, message);
    } else if (job->failure->status == BURGH_OK) {
        job->failure->status = BURGH_FAIL(&job->failure->error, status, "%s", message);
    }
}

static bool is_term(const burgh_query_entry *query, burgh_component component) {
    for (uint32_t index = 0; index < query->term_count; index++) {
        if (query->terms[index].id == component) {
            return true;
        }
    }
    return false;
}

static const burgh_column *column_in_use(const burgh_job *job, burgh_component component) {
    const burgh_column *column = job != NULL && job->chunk != NULL
                                     ? burgh_column_of(job->chunk->archetype, component)
                                     : NULL;
    bool off = column != NULL && burgh_is_off(job->chunk, column, job->begin);
    return off && is_term(job->query, component) ? NULL : column;
}

static bool may_write(burgh_job *job, burgh_component component) {
    if (job == NULL) {
        return false;
    }
    burgh_check_access(job->world, component, BURGH_WRITE);
    if (job->system == NULL) {
        burgh_job_fail(job, BURGH_ERROR_ACCESS,
                       "burgh_query_each, and a loop between ticks, may only read.");
    }
    return job->system != NULL;
}

const void *burgh_job_read(burgh_job *job, burgh_component component) {
    const burgh_column *column = column_in_use(job, component);
    if (column == NULL) {
        return NULL;
    }
    if (column->size > 0) {
        burgh_check_access(job->world, component, BURGH_READ);
    }
    return burgh_cell(job->chunk, column, job->begin);
}

void *burgh_job_write(burgh_job *job, burgh_component component) {
    const burgh_column *column = column_in_use(job, component);
    if (column == NULL || !may_write(job, component)) {
        return NULL;
    }
    /* Calls on other threads may share the chunk, and each store would take the line from them. */
    if (atomic_load_explicit(burgh_column_version(job->chunk, column), memory_order_relaxed) !=
        job->system->version) {
        burgh_mark_written(job->chunk, column, job->system->version);
    }
    burgh_backlinks_forget(job->world, component);
    return burgh_cell(job->chunk, column, job->begin);
}

void *burgh_job_write_entity(burgh_job *job, burgh_entity entity, burgh_component component) {
    if (!may_write(job, component) || !burgh_store_alive(&job->world->store, entity)) {
        return NULL;
    }
    burgh_slot slot = burgh_slot_of(&job->world->store, entity.index, component);
    if (slot.column != NULL) {
        burgh_mark_written(slot.chunk, slot.column, job->system->version);
        burgh_backlinks_forget(job->world, component);
    }
    return burgh_slot_value(slot);
}

void *burgh_job_write_singleton(burgh_job *job, burgh_component component) {
    return may_write(job, component) ? (void *)burgh_singleton_get(job->world, component) : NULL;
}

void *burgh_job_scratch(burgh_job *job, size_t count, size_t item_size) {
    if (job == NULL) {
        return NULL;
    }
    void *memory = burgh_arena_allocate(job->scratch, count, item_size);
    if (memory == NULL) {
        burgh_job_fail(job, BURGH_ERROR_OUT_OF_MEMORY, "out of memory for scratch");
    }
    return memory;
}

static BURGH_NEVER_INLINE void open_commands(burgh_job *job) {
    if (job->system == NULL) {
        burgh_job_fail(job, BURGH_ERROR_ACCESS,
                       "burgh_query_each may not record commands, nor may a system between ticks.");
        job->commands = (burgh_commands){.world = job->world, .failed = true};
    } else {
        job->commands = burgh_commands_open(job->world, job->system, job->thread, job->pass);
    }
}

/* Its commands would mingle with another call's, in an order that depends on the threads. */
static BURGH_NEVER_INLINE burgh_commands *refuse_row(burgh_job *job, uint32_t row) {
    burgh_error error;
    burgh_error_format(&error,
                       "it asked for the commands of row %u in a call of %u rows. Count rows from "
                       "the start of the call.",
                       row, job->count);
    burgh_job_fail(job, BURGH_ERROR_INVALID_ARGUMENT, error.message);
    return &job->commands;
}

burgh_commands *burgh_job_commands(burgh_job *job, uint32_t row) {
    if (job == NULL) {
        return NULL;
    }
    /* Rows of a loop inside a parallel job would clash with other jobs', so they all count as the
       row that the outer job last asked for. */
    bool is_nested = job->parent != NULL;
    while (job->parent != NULL) {
        job = job->parent;
    }
    burgh_commands *commands = &job->commands;
    if (commands->world == NULL) {
        open_commands(job);
        commands->row = job->first;
    }
    if (!is_nested) {
        if (row >= job->count && !job->is_alone) {
            return refuse_row(job, row);
        }
        uint32_t wanted = job->first + row;
        commands->shuffled |= wanted < commands->row;
        commands->row = wanted;
    }
    return commands;
}
