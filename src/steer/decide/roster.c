/* Takes the roster from the world's chunks, and builds the neighbour indexes over it. */
#include "steer/decide/roster.h"

#include "base/error.h"

static void count_span(burgh_job *job, void *context) {
    burgh_roster *roster = context;
    burgh_roster_span span = {.first = roster->row_count, .count = burgh_job_count(job)};
    roster->row_count += span.count;
    roster->incomplete |=
        !BURGH_ARRAY_PUSH(burgh_world_allocator(roster->world), &roster->spans, span);
}

static uint32_t span_starting_at(const burgh_roster *roster, uint32_t row) {
    uint32_t low = 0;
    for (uint32_t count = roster->spans.count; count > 1; count -= count / 2) {
        low += roster->spans.items[low + count / 2].first <= row ? count / 2 : 0;
    }
    return low;
}

static uint16_t ready_asset(const burgh_roster *roster, burgh_roster_span *span, uint32_t id) {
    uint32_t place = burgh_assets_place(roster->assets, id);
    if (place == roster->assets->entries.count) {
        return BURGH_UNSTEERED;
    }
    if ((roster->assets->entries.items[place].asset->required_columns & ~span->columns) != 0) {
        span->lacking = true;
        return BURGH_UNSTEERED;
    }
    return (uint16_t)place;
}

static void note_assets(burgh_roster *roster, burgh_roster_span *span,
                        const burgh_steering *steering) {
    uint32_t differences = 0;
    for (uint32_t row = 0; row < span->count; row++) {
        differences |= steering[row].asset ^ steering[0].asset;
    }
    uint16_t asset = ready_asset(roster, span, steering[0].asset);
    span->asset = differences == 0 ? asset : BURGH_MIXED;
    for (uint32_t row = 0; differences != 0 && row < span->count; row++) {
        if (row > 0 && steering[row].asset != steering[row - 1].asset) {
            asset = ready_asset(roster, span, steering[row].asset);
        }
        roster->row_assets.items[span->first + row] = asset;
    }
}

static void fill_span(burgh_job *job, void *context) {
    burgh_roster *roster = context;
    const burgh_column_table *table = &roster->assets->columns;
    uint32_t place = span_starting_at(roster, burgh_job_first(job));
    burgh_roster_span *span = &roster->spans.items[place];
    const burgh_steering *steering = burgh_job_read(job, table->components[BURGH_COLUMN_STEERING]);
    uint64_t written = roster->writable && steering != NULL ? table->written : 0;
    for (uint32_t column = 0; column < table->count; column++) {
        char *values = (written >> column & 1) != 0
                           ? burgh_job_write(job, table->components[column])
                           : (char *)burgh_job_read(job, table->components[column]);
        roster->columns.items[(size_t)column * roster->spans.count + place] = values;
        span->columns |= (uint64_t)(values != NULL) << column;
    }
    burgh_job_entities(job, roster->entities.items + span->first);
    span->asset = BURGH_UNSTEERED;
    if (steering != NULL) {
        note_assets(roster, span, steering);
    }
}

burgh_status burgh_roster_take(burgh_roster *roster, const burgh_world *world, burgh_job *job,
                               const burgh_steer_setup *setup, burgh_error *error) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    roster->world = world;
    roster->assets = burgh_resource_get(world, setup->assets);
    roster->writable = job != NULL;
    roster->incomplete = false;
    roster->row_count = roster->spans.count = roster->indexes_built = 0;
    if (roster->assets->columns.count < BURGH_FIXED_COLUMNS) {
        return BURGH_OK;
    }
    BURGH_TRY(burgh_query_each(world, setup->roster, count_span, roster, error));
    if (roster->incomplete ||
        !BURGH_ARRAY_RESERVE(allocator, &roster->columns,
                             (size_t)roster->spans.count * roster->assets->columns.count) ||
        !BURGH_ARRAY_RESERVE(allocator, &roster->entities, roster->row_count) ||
        !BURGH_ARRAY_RESERVE(allocator, &roster->row_assets, roster->row_count)) {
        return BURGH_FAIL_MEMORY(error);
    }
    if (job == NULL) {
        return burgh_query_each(world, setup->roster, fill_span, roster, error);
    }
    burgh_job_each(job, setup->roster, 0, fill_span, roster);
    return BURGH_OK;
}

void burgh_roster_release(const burgh_allocator *allocator, burgh_roster *roster) {
    for (uint32_t place = 0; place < roster->indexes.count; place++) {
        burgh_neighbours_destroy(roster->indexes.items[place].index);
        BURGH_ARRAY_FREE(allocator, &roster->indexes.items[place].spans);
    }
    BURGH_ARRAY_FREE(allocator, &roster->indexes);
    BURGH_ARRAY_FREE(allocator, &roster->spans);
    BURGH_ARRAY_FREE(allocator, &roster->columns);
    BURGH_ARRAY_FREE(allocator, &roster->entities);
    BURGH_ARRAY_FREE(allocator, &roster->row_assets);
}

static bool same_point(burgh_point3 left, burgh_point3 right) {
    return left.x == right.x && left.y == right.y && left.z == right.z;
}

static bool serves(const burgh_shared_index *shared, const burgh_neighbour_group *group,
                   const burgh_wrap *wrap) {
    return shared->tag_column == group->tag_column && shared->def.flags == group->flags &&
           shared->def.distance == group->distance &&
           same_point(shared->def.wrap.centre, wrap->centre) &&
           same_point(shared->def.wrap.size, wrap->size);
}

static burgh_body_span body_span(const burgh_roster *roster, uint32_t place, uint32_t tag_column) {
    const burgh_roster_span *span = &roster->spans.items[place];
    uint32_t id = place * BURGH_SPAN_ROWS;
    return (burgh_body_span){.transforms = burgh_roster_value(roster, BURGH_COLUMN_TRANSFORM, id),
                             .velocities = burgh_roster_value(roster, BURGH_COLUMN_VELOCITY, id),
                             .bodies = burgh_roster_value(roster, BURGH_COLUMN_BODY, id),
                             .levels = burgh_roster_value(roster, BURGH_COLUMN_LEVEL, id),
                             .count = burgh_span_is_seen(span, BURGH_NO_COLUMN) ? span->count : 0,
                             .hidden = !burgh_span_is_seen(span, tag_column)};
}

static burgh_status build_index(burgh_roster *roster, burgh_job *job,
                                const burgh_neighbour_group *group, const burgh_wrap *wrap,
                                burgh_error *error) {
    const burgh_allocator *allocator = burgh_world_allocator(roster->world);
    if (roster->indexes_built == roster->indexes.count &&
        !BURGH_ARRAY_PUSH(allocator, &roster->indexes, (burgh_shared_index){0})) {
        return BURGH_FAIL_MEMORY(error);
    }
    burgh_shared_index *shared = &roster->indexes.items[roster->indexes_built];
    if (!BURGH_ARRAY_RESERVE(allocator, &shared->spans, roster->spans.count)) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t place = 0; place < roster->spans.count; place++) {
        shared->spans.items[place] = body_span(roster, place, group->tag_column);
    }
    shared->tag_column = group->tag_column;
    shared->def = (burgh_neighbours_def){group->flags, group->distance, roster->spans.count,
                                         shared->spans.items, *wrap};
    BURGH_TRY(burgh_neighbours_build(roster->world, job, &shared->def, &shared->index, error));
    roster->indexes_built++;
    return BURGH_OK;
}

burgh_status burgh_roster_index(burgh_roster *roster, burgh_job *job, const burgh_asset *asset,
                                const burgh_neighbours **indexes, burgh_error *error) {
    for (uint32_t number = 0; number < BURGH_MAX_GROUPS; number++) {
        const burgh_neighbour_group *group = &asset->neighbour_groups[number];
        indexes[number] = NULL;
        if (!group->used) {
            continue;
        }
        uint32_t place = 0;
        while (place < roster->indexes_built &&
               !serves(&roster->indexes.items[place], group, &asset->mover.wrap)) {
            place++;
        }
        if (place == roster->indexes_built) {
            BURGH_TRY(build_index(roster, job, group, &asset->mover.wrap, error));
        }
        indexes[number] = roster->indexes.items[place].index;
    }
    return BURGH_OK;
}
