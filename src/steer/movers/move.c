/* The system "steer.move": limits each agent's velocity, then takes its step, along any wall that
   it meets, over the ground, and round the seam of a wrapping world. */
#include <math.h>

#include "base/bits.h"
#include "spatial/walls.h"
#include "steer/assets/asset.h"

enum { ROWS_PER_JOB = 1024, MOST_WAITING = 2 * BURGH_BATCH_SIZE };

typedef struct chunk_rows {
    const burgh_assets *assets;
    const burgh_walls *walls; /* NULL if there have never been any. */
    const burgh_ground *ground;
    const burgh_steering *steering;
    const burgh_list *overrides;
    const burgh_level *levels;
    const burgh_vector3 *desired;
    const burgh_body *bodies;
    burgh_vector3 *velocities;
    burgh_transform *transforms;
    double seconds;
    burgh_simd simd;
    bool avoiding;

    /* The rows that may meet a wall wait, so that their walls can be fetched together. */
    uint32_t waiting_count;
    uint32_t *waiting;
    burgh_wall_spot *spots;
} chunk_rows;

/* Rows that are next to each other and all have a mover, though not always the same one. */
typedef struct stretch {
    burgh_motion motion;
    uint32_t first;
    const burgh_mover *movers[BURGH_BATCH_SIZE]; /* Only the first, if they share their limits. */
    burgh_mover overridden[BURGH_BATCH_SIZE];
    uint64_t colliding;       /* A bit for each. */
    bool minds_ground, wraps; /* Whether any of them does. */
} stretch;

static const burgh_mover *mover_in(const stretch *run, uint32_t row) {
    return run->movers[run->motion.shares_limits ? 0 : row];
}

static void step_freely(burgh_point3 *position, burgh_vector3 velocity, double seconds) {
    position->x += velocity.x * seconds;
    position->y += velocity.y * seconds;
    position->z += velocity.z * seconds;
}

/* A body that meets a wall keeps only the velocity that it was able to use. */
static void step_with_care(const chunk_rows *rows, uint32_t row, int32_t level) {
    burgh_vector3 *velocity = &rows->velocities[row];
    burgh_point3 *position = &rows->transforms[row].position;
    burgh_vector3 step = burgh_step_of(*velocity, rows->seconds);
    burgh_slide slide = {*position, {step.x, step.y}, rows->bodies[row].radius, level};
    if (!isfinite(step.x) || !isfinite(step.y)) {
        slide.step = (burgh_vector2){0, 0};
    } else if (step.x != 0 || step.y != 0) {
        burgh_walls_slide_one(rows->walls, &slide);
    }
    *position = slide.position;
    position->z += velocity->z * rows->seconds;
    if (slide.step.x != step.x || slide.step.y != step.y) {
        velocity->x = (float)(slide.step.x / rows->seconds);
        velocity->y = (float)(slide.step.y / rows->seconds);
    }
}

static void step_those_waiting(chunk_rows *rows) {
    burgh_walls_prefetch(rows->walls, rows->spots, rows->waiting_count);
    for (uint32_t place = 0; place < rows->waiting_count; place++) {
        step_with_care(rows, rows->waiting[place], rows->spots[place].level);
    }
    rows->waiting_count = 0;
}

static void step_along_walls(chunk_rows *rows, const stretch *run) {
    uint64_t left = BURGH_WIDE_PICK(rows->simd, burgh_motion_step)(&run->motion, rows->walls,
                                                                   rows->seconds, ~run->colliding);
    for (; left != 0; left &= left - 1) {
        uint32_t row = run->first + burgh_lowest_bit(left);
        burgh_point3 *position = &rows->transforms[row].position;
        if ((run->colliding >> burgh_lowest_bit(left) & 1) == 0) {
            step_freely(position, rows->velocities[row], rows->seconds);
            continue;
        }
        if (rows->velocities[row].x == 0 && rows->velocities[row].y == 0) {
            position->z += rows->velocities[row].z * rows->seconds;
            continue;
        }
        rows->waiting[rows->waiting_count] = row;
        rows->spots[rows->waiting_count++] =
            (burgh_wall_spot){(float)position->x, (float)position->y,
                              rows->levels != NULL ? rows->levels[row].level : 0};
    }
    if (run->wraps || run->minds_ground || rows->waiting_count + BURGH_BATCH_SIZE > MOST_WAITING) {
        step_those_waiting(rows);
    }
}

/* From the low side of the box up to, but never on, the high side. */
static double wrapped(double place, double centre, double size) {
    double low = centre - size / 2;
    double high = centre + size / 2;
    if (size > 0 && (place < low || place >= high)) {
        place -= floor((place - low) / size) * size;
        /* A place a hair from the seam can round onto it, or over it. */
        return place < low || place >= high ? low : place;
    }
    return place;
}

static void wrap_round(const stretch *run) {
    for (uint32_t row = 0; row < run->motion.count; row++) {
        const burgh_wrap *wrap = &mover_in(run, row)->wrap;
        burgh_point3 *position = &run->motion.transforms[row].position;
        *position = (burgh_point3){wrapped(position->x, wrap->centre.x, wrap->size.x),
                                   wrapped(position->y, wrap->centre.y, wrap->size.y),
                                   wrapped(position->z, wrap->centre.z, wrap->size.z)};
    }
}

/* A world that wraps in z has no ground for those who fly. */
static bool minds_ground(const burgh_mover *mover) {
    return mover->way == BURGH_MOVES_OVER_TERRAIN ||
           (mover->way == BURGH_MOVES_FLYING && mover->wrap.size.z == 0);
}

static void stay_above_ground(const chunk_rows *rows, const stretch *run) {
    const burgh_motion *motion = &run->motion;
    burgh_point3 places[BURGH_BATCH_SIZE];
    float heights[BURGH_BATCH_SIZE];
    for (uint32_t row = 0; row < BURGH_BATCH_SIZE; row++) {
        places[row] = motion->transforms[BURGH_MIN(row, motion->count - 1)].position;
    }
    burgh_ground_sample(rows->ground, places, motion->count, heights, NULL);
    for (uint32_t row = 0; row < motion->count; row++) {
        const burgh_mover *mover = mover_in(run, row);
        double lowest = (double)heights[row] + mover->clearance;
        if (mover->way == BURGH_MOVES_OVER_TERRAIN ||
            (minds_ground(mover) && places[row].z < lowest)) {
            motion->transforms[row].position.z = lowest;
            motion->velocities[row].z = BURGH_MAX(motion->velocities[row].z, 0);
        }
    }
}

static void move_stretch(chunk_rows *rows, const stretch *run) {
    const burgh_motion *motion = &run->motion;
    if (run->colliding != 0 && rows->walls != NULL) {
        step_along_walls(rows, run);
    } else {
        BURGH_WIDE_PICK(rows->simd, burgh_motion_limit)(motion);
        for (uint32_t row = 0; row < motion->count; row++) {
            step_freely(&motion->transforms[row].position, motion->velocities[row], rows->seconds);
        }
    }
    if (run->wraps) {
        wrap_round(run);
    }
    if (run->minds_ground) {
        stay_above_ground(rows, run);
    }
}

static const burgh_mover *mover_of(const chunk_rows *rows, uint32_t row, burgh_mover *own) {
    const burgh_asset *asset = burgh_assets_find(rows->assets, rows->steering[row].asset);
    if (asset == NULL || asset->mover.way == BURGH_MOVES_NOT) {
        return NULL;
    }
    burgh_parameter_block block;
    if (rows->overrides == NULL ||
        burgh_part_values_for(asset->mover_part, &rows->overrides[row], &block) != &block) {
        return &asset->mover;
    }
    *own = burgh_mover_make(asset->mover.way, (const void *)&block, rows->seconds);
    return own;
}

/* Of the rows from `first`, up to `most`: how many are sure to have the first one's mover. */
static uint32_t count_alike(const chunk_rows *rows, uint32_t first, uint32_t most) {
    const burgh_steering *steering = rows->steering + first;
    if (rows->overrides != NULL) {
        return 1;
    }
    if (memcmp(steering, steering + 1, (most - 1) * sizeof *steering) == 0) {
        return most;
    }
    uint32_t count = 1;
    while (steering[count].asset == steering[0].asset) {
        count++;
    }
    return count;
}

/* Takes rows from `first` until the stretch is full or one has no mover. */
static void gather_stretch(const chunk_rows *rows, uint32_t first, uint32_t most, stretch *run) {
    burgh_motion *motion = &run->motion;
    run->minds_ground = run->wraps = motion->shares_limits = false;
    run->colliding = 0;
    uint32_t count = 0;
    while (count < most) {
        const burgh_mover *mover = mover_of(rows, first + count, &run->overridden[count]);
        if (mover == NULL) {
            break;
        }
        uint32_t alike = count_alike(rows, first + count, most - count);
        run->colliding |= mover->collides ? UINT64_MAX >> (BURGH_BATCH_SIZE - alike) << count : 0;
        run->minds_ground |= minds_ground(mover);
        run->wraps |= mover->wraps;
        motion->shares_limits = alike == most;
        /* Lanes past the last row need limits too. */
        size_t end = motion->shares_limits ? 1 : burgh_round_up(count + alike, BURGH_WIDE_LANES);
        for (size_t row = count; row < end; row++) {
            run->movers[row] = mover;
            motion->limits[row] = &mover->limits;
        }
        count += alike;
    }
    run->first = first;
    motion->count = count;
    motion->obeys = rows->avoiding;
    motion->desired = rows->desired + first;
    motion->bodies = rows->bodies + first;
    motion->velocities = rows->velocities + first;
    motion->transforms = rows->transforms + first;
}

BURGH_INLINE void prefetch_stretch(const chunk_rows *rows, uint32_t first, uint32_t count) {
    burgh_prefetch_bytes(rows->transforms + first, count * sizeof *rows->transforms);
    burgh_prefetch_bytes(rows->desired + first, count * sizeof *rows->desired);
    burgh_prefetch_bytes(rows->velocities + first, count * sizeof *rows->velocities);
    burgh_prefetch_bytes(rows->bodies + first, count * sizeof *rows->bodies);
    burgh_prefetch_bytes(rows->steering + first, count * sizeof *rows->steering);
}

static void move(burgh_job *job, void *context) {
    const burgh_world *world = burgh_job_world(job);
    const burgh_steer_setup *setup = burgh_resource_get(world, *(const burgh_resource *)context);
    const burgh_walls *walls = burgh_resource_get(world, setup->walls);
    uint32_t waiting[MOST_WAITING];
    burgh_wall_spot spots[MOST_WAITING];
    chunk_rows rows = {.waiting = waiting,
                       .spots = spots,
                       .assets = burgh_resource_get(world, setup->assets),
                       .walls = burgh_walls_revision(walls) > 0 ? walls : NULL,
                       .ground = burgh_resource_get(world, setup->ground),
                       .steering = burgh_job_read(job, setup->steering),
                       .overrides = burgh_job_read(job, setup->overrides),
                       .levels = burgh_job_read(job, setup->level),
                       .desired = burgh_job_read(job, setup->desired_velocity),
                       .bodies = burgh_job_read(job, setup->body),
                       .velocities = burgh_job_write(job, setup->velocity),
                       .transforms = burgh_job_write(job, BURGH_TRANSFORM),
                       .seconds = burgh_world_tick_seconds(world),
                       .simd = burgh_world_simd(world),
                       .avoiding =
                           burgh_entity_has(world, burgh_job_entity(job, 0), setup->avoidance)};
    uint32_t count = burgh_job_count(job);
    for (uint32_t first = 0; first < count;) {
        stretch run;
        uint32_t ahead = BURGH_MIN(first + BURGH_BATCH_SIZE, count);
        prefetch_stretch(&rows, ahead, BURGH_MIN(count - ahead, BURGH_BATCH_SIZE));
        gather_stretch(&rows, first, BURGH_MIN(count - first, BURGH_BATCH_SIZE), &run);
        if (run.motion.count > 0) {
            move_stretch(&rows, &run);
        }
        first += BURGH_MAX(run.motion.count, 1);
    }
    step_those_waiting(&rows);
}

burgh_status burgh_steer_add_move(burgh_world *world, burgh_steer_setup *setup,
                                  burgh_error *error) {
    const burgh_system_def def = {
        .name = "steer.move",
        .function = move,
        .phase = BURGH_PHASE_MOVE,
        .rows_per_job = ROWS_PER_JOB,
        BURGH_TERMS({setup->steering, BURGH_READ}, {setup->body, BURGH_READ},
                    {setup->desired_velocity, BURGH_READ}, {setup->velocity, BURGH_WRITE},
                    {BURGH_TRANSFORM, BURGH_WRITE}, {setup->level, BURGH_OPTIONAL},
                    {setup->overrides, BURGH_OPTIONAL}, BURGH_IN_PLAY,
                    {setup->unspawned, BURGH_WITHOUT}, {setup->self, BURGH_RESOURCE},
                    {setup->assets, BURGH_RESOURCE}, {setup->walls, BURGH_RESOURCE},
                    {setup->ground, BURGH_RESOURCE})};
    return burgh_install_systems(world, &def, 1, &setup->self, sizeof setup->self, error);
}
