/* After a commit, the creatures whose paths pass near a change look for their way again. The commit
 * only notes where it was. Those who stand there look at once, and the rest over a few ticks.
 * The system runs only while there is an entity with TownReview. */
#include "town/trips/trips.h"

#include "base/error.h"

#define REVIEW_TICKS 16
#define MOST_CHANGES 128

/* Metres from a change within which a path is laid afresh: more than any lane is wide. */
#define PATH_MARGIN 8

typedef struct recent_change {
    burgh_extent box; /* With the margin. */
    uint64_t tick;
} recent_change;

/* The resource "town.recent_changes". */
typedef struct recent_changes {
    burgh_list changes;
} recent_changes;

static const burgh_field change_fields[] = {
    {BURGH_FIELD(recent_change, box, BURGH_TYPE_DOUBLE), .unit = "m"},
    {BURGH_FIELD(recent_change, tick, BURGH_TYPE_UINT64)}};
static const burgh_layout change_layout = {BURGH_LAYOUT(recent_change, change_fields)};
static const burgh_field changes_fields[] = {
    {BURGH_FIELD(recent_changes, changes, BURGH_TYPE_RECORD), .flags = BURGH_FIELD_LIST,
     .layout = &change_layout}};

burgh_status burgh_recent_changes_register(burgh_world *world, burgh_town_ids *ids,
                                           burgh_error *error) {
    return burgh_install_resource(
        world,
        BURGH_DEF(burgh_resource_def, .name = "town.recent_changes",
                  .layout = {BURGH_LAYOUT(recent_changes, changes_fields)}),
        &ids->changes, error);
}

static bool is_under_review(const recent_change *change, uint64_t tick) {
    return tick - change->tick < REVIEW_TICKS;
}

/* Joins one that covers it, or the last if there is no room. */
static void add_change(recent_change *changes, uint32_t *count, recent_change added) {
    uint32_t place = 0;
    while (place < *count && !(burgh_extent_holds(changes[place].box, added.box.low) &&
                               burgh_extent_holds(changes[place].box, added.box.high))) {
        place++;
    }
    place = BURGH_MIN(place, MOST_CHANGES - 1);
    if (place < *count) {
        added.box = burgh_extent_join(added.box, changes[place].box);
    }
    changes[place] = added;
    *count = BURGH_MAX(*count, place + 1);
}

burgh_status burgh_paths_note_changes(burgh_world *world, const burgh_town_ids *ids,
                                      const burgh_list *boxes, burgh_error *error) {
    if (boxes->count == 0 || burgh_query_count(world, ids->travellers) == 0) {
        return BURGH_OK;
    }
    burgh_list *list = &((recent_changes *)burgh_resource_edit(world, ids->changes))->changes;
    uint64_t tick = burgh_world_tick(world);
    recent_change changes[MOST_CHANGES];
    uint32_t count = 0;
    for (uint32_t index = 0; index < list->count && count < MOST_CHANGES; index++) {
        changes[count] = ((const recent_change *)list->items)[index];
        count += is_under_review(&changes[count], tick);
    }
    for (uint32_t index = 0; index < boxes->count; index++) {
        burgh_extent box = ((const burgh_extent *)boxes->items)[index];
        add_change(changes, &count, (recent_change){burgh_extent_grow(box, PATH_MARGIN), tick});
    }
    BURGH_TRY(burgh_list_fill(world, list, changes, sizeof *changes, count, error));
    return burgh_query_count(world, ids->reviews) > 0
               ? BURGH_OK
               : burgh_entity_create(world, BURGH_NO_ENTITY, &(burgh_value){ids->review, NULL}, 1,
                                     NULL, error);
}

typedef struct review {
    const burgh_town_ids *ids;
    burgh_extent boxes[MOST_CHANGES], all;
    uint32_t count;
    bool is_fresh;
} review;

static bool meets_change(const review *work, burgh_extent box) {
    for (uint32_t index = 0; burgh_extents_meet(work->all, box) && index < work->count; index++) {
        if (burgh_extents_meet(work->boxes[index], box)) {
            return true;
        }
    }
    return false;
}

static bool passes_change(const review *work, burgh_point2 from, const burgh_path *path) {
    for (uint32_t index = path->next; index < path->waypoints.count; index++) {
        burgh_point2 to = burgh_waypoint_point(path, index);
        if (meets_change(work, burgh_extent_between(from, to))) {
            return true;
        }
        from = to;
    }
    return false;
}

static void review_rows(burgh_job *job, void *context) {
    const review *work = context;
    const burgh_transform *transforms = burgh_job_read(job, BURGH_TRANSFORM);
    const burgh_path *paths = burgh_job_read(job, work->ids->path);
    const burgh_entity *records = burgh_job_read(job, BURGH_OWNER);
    uint64_t tick = burgh_world_tick(burgh_job_world(job));
    /* One that rides has no place, and no path to review. */
    for (uint32_t row = 0, count = transforms != NULL ? burgh_job_count(job) : 0; row < count;
         row++) {
        bool has_turn = (tick + (records != NULL ? records[row].index : 0)) % REVIEW_TICKS == 0;
        if (!has_turn && !work->is_fresh) {
            continue;
        }
        burgh_point2 here = burgh_ground_point(&transforms[row]);
        if ((has_turn || meets_change(work, (burgh_extent){here, here})) &&
            passes_change(work, here, &paths[row])) {
            burgh_commands_set(burgh_job_commands(job, row), burgh_job_entity(job, row),
                               work->ids->unrouted, NULL);
        }
    }
}

static void end_review(burgh_job *job, void *context) {
    (void)context;
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        burgh_commands_destroy(burgh_job_commands(job, row), burgh_job_entity(job, row));
    }
}

static void review_paths(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    const burgh_list *list =
        &((const recent_changes *)burgh_resource_get(world, ids->changes))->changes;
    const recent_change *changes = list->items;
    review work;
    work.ids = ids;
    work.all = BURGH_EMPTY_EXTENT;
    work.count = 0;
    work.is_fresh = false;
    for (uint32_t index = 0; index < BURGH_MIN(list->count, MOST_CHANGES); index++) {
        if (is_under_review(&changes[index], burgh_world_tick(world))) {
            work.boxes[work.count++] = changes[index].box;
            work.all = burgh_extent_join(work.all, changes[index].box);
            work.is_fresh |= changes[index].tick == burgh_world_tick(world);
        }
    }
    if (work.count > 0) {
        burgh_job_each(job, ids->travellers, 0, review_rows, &work);
    } else {
        burgh_job_each(job, ids->reviews, 0, end_review, NULL);
    }
}

burgh_status burgh_review_register(burgh_world *world, const burgh_town_ids *ids,
                                   burgh_error *error) {
    const burgh_system_def system = {
        .name = "town.review_paths",
        .function = review_paths,
        .flags = BURGH_SYSTEM_ONCE,
        BURGH_TERMS({ids->review, BURGH_READ}, {ids->path, BURGH_LOOKUP},
                    {BURGH_OWNER, BURGH_LOOKUP}, {BURGH_TRANSFORM, BURGH_LOOKUP},
                    {ids->changes, BURGH_RESOURCE})};
    return burgh_install_systems(world, &system, 1, ids, sizeof *ids, error);
}
