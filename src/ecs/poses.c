/* Interpolated poses for a renderer. */
#include "base/vector.h"
#include "ecs/schedule/job.h"
#include "ecs/world.h"

#include <assert.h>

burgh_status burgh_pose_source_add(burgh_world *world, burgh_pose_source source,
                                   burgh_error *error) {
    for (uint32_t index = 0; index < world->poses.sources.count; index++) {
        if (world->poses.sources.items[index].component == source.component) {
            return BURGH_OK;
        }
    }
    return BURGH_ARRAY_PUSH(&world->def.allocator, &world->poses.sources, source)
               ? BURGH_OK
               : BURGH_FAIL_MEMORY(error);
}

const burgh_transform *burgh_job_poses(burgh_job *job) {
    assert(job->failure != NULL);
    const burgh_pose_history *history = &job->world->poses;
    const burgh_transform *stored = burgh_job_read(job, BURGH_TRANSFORM);
    for (uint32_t index = 0; index < history->sources.count; index++) {
        const burgh_pose_source *source = &history->sources.items[index];
        if (burgh_job_read(job, source->component) == NULL) {
            continue;
        }
        burgh_transform *poses = burgh_job_scratch(job, job->count, sizeof *poses);
        if (poses != NULL) {
            for (uint32_t row = 0; row < job->count; row++) {
                poses[row] = stored != NULL ? stored[row] : (burgh_transform){.rotation.w = 1};
            }
            source->function(job, poses);
        }
        return job->failure->status == BURGH_OK ? poses : NULL;
    }
    return stored;
}

bool burgh_entity_pose(const burgh_world *world, burgh_entity entity, burgh_transform *pose) {
    if (!burgh_entity_alive(world, entity)) {
        return false;
    }
    burgh_slot slot = burgh_slot_of(&world->store, entity.index, BURGH_TRANSFORM);
    burgh_arena scratch = {.allocator = &world->def.allocator};
    burgh_failure failure = {.status = BURGH_OK};
    static const burgh_query_entry no_terms;
    burgh_job job = {.world = (burgh_world *)world,
                     .query = &no_terms,
                     .chunk = slot.chunk,
                     .begin = slot.row,
                     .count = 1,
                     .scratch = &scratch,
                     .failure = &failure};
    const burgh_transform *found = burgh_job_poses(&job);
    *pose = found != NULL ? *found : *pose;
    burgh_arena_free(&scratch);
    return found != NULL;
}

static void capture_rows(burgh_job *job, void *context) {
    burgh_pose_history *history = context;
    const burgh_transform *transforms = burgh_job_poses(job);
    for (uint32_t row = 0; transforms != NULL && row < job->count; row++) {
        burgh_entity entity = burgh_job_entity(job, row);
        history->earlier.items[entity.index] =
            (burgh_earlier_pose){transforms[row], entity.generation, history->capture};
    }
}

void burgh_poses_capture(burgh_world *world) {
    burgh_pose_history *history = &world->poses;
    uint32_t known = history->earlier.count;
    uint32_t needed = BURGH_MAX(known, world->store.locators.count);
    history->capture++;
    history->tick = world->tick;
    if (!BURGH_ARRAY_RESIZE(&world->def.allocator, &history->earlier, needed)) {
        return;
    }
    memset(history->earlier.items + known, 0, (needed - known) * sizeof(burgh_earlier_pose));
    for (uint32_t index = 0; index < history->queries.count; index++) {
        (void)burgh_query_each(world, history->queries.items[index], capture_rows, history, NULL);
    }
}

/* A normalised straight blend, the short way round. Over one tick it is as good as an arc. */
static burgh_quaternion blend_rotations(burgh_quaternion from, burgh_quaternion to, float share) {
    float agreement = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    float rest = agreement < 0 ? share - 1 : 1 - share;
    burgh_quaternion sum = {from.x * rest + to.x * share, from.y * rest + to.y * share,
                            from.z * rest + to.z * share, from.w * rest + to.w * share};
    float length = sqrtf(sum.x * sum.x + sum.y * sum.y + sum.z * sum.z + sum.w * sum.w);
    return length > 0
               ? (burgh_quaternion){sum.x / length, sum.y / length, sum.z / length, sum.w / length}
               : to;
}

static burgh_transform blend(const burgh_transform *from, const burgh_transform *to, double share) {
    burgh_point3 start = from->position;
    burgh_point3 end = to->position;
    return (burgh_transform){{start.x + (end.x - start.x) * share,
                              start.y + (end.y - start.y) * share,
                              start.z + (end.z - start.z) * share},
                             blend_rotations(from->rotation, to->rotation, (float)share)};
}

static burgh_vector3 in_axes(burgh_vector3 vector, burgh_axes axes) {
    switch (axes) {
    case BURGH_AXES_Z_UP_LEFT_HANDED:
        return (burgh_vector3){vector.x, -vector.y, vector.z};
    case BURGH_AXES_Y_UP_RIGHT_HANDED:
        return (burgh_vector3){vector.x, vector.z, -vector.y};
    case BURGH_AXES_Y_UP_LEFT_HANDED:
        return (burgh_vector3){vector.x, vector.z, vector.y};
    default:
        return vector;
    }
}

/* A mirror reverses the sense of a turn as well as moving its axis. */
static burgh_quaternion rotation_in_axes(burgh_quaternion rotation, burgh_axes axes) {
    bool mirrored = axes == BURGH_AXES_Z_UP_LEFT_HANDED || axes == BURGH_AXES_Y_UP_LEFT_HANDED;
    burgh_vector3 axis = in_axes((burgh_vector3){rotation.x, rotation.y, rotation.z}, axes);
    axis = burgh_vector3_scale(axis, mirrored ? -1 : 1);
    return (burgh_quaternion){axis.x, axis.y, axis.z, rotation.w};
}

typedef struct pose_reader {
    burgh_poses_def def;
    unsigned char *poses;
    uint32_t capacity, count;
} pose_reader;

static const burgh_transform *earlier_transform(const burgh_world *world, burgh_entity entity) {
    const burgh_pose_history *history = &world->poses;
    if (history->tick + 1 != world->tick || entity.index >= history->earlier.count) {
        return NULL;
    }
    const burgh_earlier_pose *pose = &history->earlier.items[entity.index];
    bool current = pose->generation == entity.generation && pose->capture == history->capture;
    return current ? &pose->transform : NULL;
}

void burgh_poses_note_move(burgh_world *world, burgh_entity entity, const burgh_transform *to) {
    /* A host that moves its bodies itself, a little in each tick, still wants them blended. */
    enum { FASTEST_METRES_A_SECOND = 100 };
    const burgh_transform *from = earlier_transform(world, entity);
    if (from != NULL && burgh_vector3_length(burgh_point3_offset(from->position, to->position)) >
                            FASTEST_METRES_A_SECOND * world->def.tick_seconds) {
        world->poses.earlier.items[entity.index].generation = 0;
    }
}

static void read_rows(burgh_job *job, void *context) {
    pose_reader *reader = context;
    const burgh_poses_def *def = &reader->def;
    const burgh_transform *transforms = burgh_job_poses(job);
    const burgh_entity *prefabs = burgh_job_read(job, BURGH_PREFAB_REF);
    for (uint32_t row = 0; transforms != NULL && row < job->count; row++, reader->count++) {
        if (reader->count >= reader->capacity) {
            continue;
        }
        burgh_entity entity = burgh_job_entity(job, row);
        const burgh_transform *earlier = earlier_transform(burgh_job_world(job), entity);
        burgh_transform now =
            earlier != NULL ? blend(earlier, &transforms[row], def->fraction) : transforms[row];
        burgh_pose pose = {entity, prefabs != NULL ? prefabs[row] : BURGH_NO_ENTITY,
                           in_axes(burgh_point3_offset(def->origin, now.position), def->axes),
                           rotation_in_axes(now.rotation, def->axes)};
        memcpy(reader->poses + (size_t)reader->count * def->stride, &pose, sizeof pose);
    }
}

static bool track(burgh_world *world, burgh_query query) {
    for (uint32_t index = 0; index < world->poses.queries.count; index++) {
        if (world->poses.queries.items[index] == query) {
            return true;
        }
    }
    return BURGH_ARRAY_PUSH(&world->def.allocator, &world->poses.queries, query);
}

burgh_status burgh_poses_read(burgh_world *world, const burgh_poses_def *def, void *poses,
                              uint32_t capacity, uint32_t *count, burgh_error *error) {
    pose_reader reader = {.poses = poses, .capacity = poses != NULL ? capacity : 0};
    burgh_poses_def *given = &reader.def;
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_TRY(burgh_require_argument(count != NULL, __func__, "count", error));
    BURGH_TRY(burgh_def_read(given, sizeof *given, def, "burgh_poses_def", error));
    BURGH_TRY(burgh_require_query(world, given->query, error));
    given->stride = given->stride != 0 ? given->stride : sizeof(burgh_pose);
    if (given->stride < sizeof(burgh_pose) || !(given->fraction >= 0 && given->fraction <= 1) ||
        (uint32_t)given->axes > BURGH_AXES_Y_UP_LEFT_HANDED) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "poses need a stride of at least %u bytes, a fraction from 0 to 1, and "
                          "axes from burgh_axes.",
                          (uint32_t)sizeof(burgh_pose));
    }
    if (!track(world, given->query)) {
        return BURGH_FAIL_MEMORY(error);
    }
    BURGH_TRY(burgh_query_each(world, given->query, read_rows, &reader, error));
    *count = reader.count;
    return BURGH_OK;
}
