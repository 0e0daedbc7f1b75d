/* Shots of a run, kept within a fixed budget. */
#include "report/observe/frames.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/text.h"
#include "base/vector.h"

#include <assert.h>
#include <string.h>

/* Over all frames: 80 MB of marks and 64 MB of air. */
enum { MOST_MARKS = 2000000, MOST_CELLS = 16000000 };

burgh_frames burgh_frames_make(uint32_t most_shots, uint64_t ticks, bool keeps_air) {
    return (burgh_frames){.most_shots = most_shots,
                          .most_marks = MOST_MARKS / most_shots,
                          .interval = ticks > 0 ? (ticks - 1) / (most_shots - 1) + 1 : 1,
                          .keeps_air = keeps_air};
}

static void release_shot(const burgh_shot *shot) {
    burgh_release(NULL, shot->marks);
    burgh_release(NULL, shot->air.values);
}

void burgh_frames_release(burgh_frames *frames) {
    for (uint32_t index = 0; index < frames->shots.count; index++) {
        release_shot(&frames->shots.items[index]);
    }
    BURGH_ARRAY_FREE(NULL, &frames->shots);
}

uint64_t burgh_frames_wait(const burgh_frames *frames, const burgh_world *world) {
    assert(frames->shots.count > 0);
    return frames->interval -
           (burgh_world_tick(world) - frames->shots.items[0].tick) % frames->interval;
}

static void drop_every_other_shot(burgh_frames *frames) {
    for (uint32_t index = 0; index < frames->shots.count; index++) {
        if (index % 2 == 1) {
            release_shot(&frames->shots.items[index]);
        } else {
            frames->shots.items[index / 2] = frames->shots.items[index];
        }
    }
    frames->shots.count = (frames->shots.count + 1) / 2;
    frames->interval = BURGH_MIN(frames->interval, UINT64_MAX / 2) * 2;
}

uint32_t burgh_frames_kind(burgh_frames *frames, const char *name) {
    for (uint32_t kind = 0; kind < frames->kind_count; kind++) {
        if (strcmp(frames->kinds[kind], name) == 0) {
            return kind;
        }
    }
    bool is_full = frames->kind_count == BURGH_MAX_KINDS;
    frames->kind_count += !is_full;
    burgh_text_copy(frames->kinds[frames->kind_count - 1], BURGH_NAME_SIZE,
                    is_full ? "others" : name);
    return frames->kind_count - 1;
}

/* Multiples of the golden ratio spread evenly, so any share of ids is a fair sample. */
static bool is_sampled(uint64_t id, uint32_t wanted, uint32_t total) {
    return (id * 0x9E3779B97F4A7C15U >> 32) * total >> 32 < wanted;
}

static burgh_status mark_agents(burgh_frames *frames, const burgh_agent_list *agent_list,
                                burgh_shot *shot, burgh_error *error) {
    uint32_t room = BURGH_MIN(agent_list->count, frames->most_marks);
    shot->marks = burgh_allocate(NULL, room + 1, sizeof *shot->marks);
    if (shot->marks == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t index = 0; index < agent_list->count; index++) {
        const burgh_listed_agent *agent = &agent_list->items[index];
        uint32_t kind = burgh_frames_kind(frames, agent->kind);
        burgh_vector3 position = burgh_point3_offset((burgh_point3){0, 0, 0}, agent->position);
        shot->totals[kind]++;
        if (shot->count < room && is_sampled(agent->id, room, agent_list->count) &&
            isfinite(position.x + position.y + position.z)) {
            shot->marks[shot->count++] = (burgh_mark){
                agent->id,
                position,
                agent->velocity,
                agent->radius,
                (uint16_t)kind,
                {(int8_t)(INT8_MAX * agent->facing.x), (int8_t)(INT8_MAX * agent->facing.y)}};
        }
    }
    return BURGH_OK;
}

static burgh_status keep_air(const burgh_frames *frames, const burgh_world *world, burgh_shot *shot,
                             burgh_error *error) {
    if (!frames->keeps_air || burgh_air_layer_count(world) == 0) {
        return BURGH_OK;
    }
    uint32_t most_cells = (uint32_t)sqrt((double)MOST_CELLS / frames->most_shots);
    BURGH_TRY(burgh_air_grid_read_coarse(world, 0, most_cells, &shot->air, error));
    if (burgh_air_grid_extreme(&shot->air) == 0) {
        burgh_release(NULL, shot->air.values);
        shot->air.values = NULL;
    }
    return BURGH_OK;
}

burgh_status burgh_frames_capture(burgh_frames *frames, burgh_world *world,
                                  burgh_agent_list *agent_list, burgh_error *error) {
    burgh_shot shot = {.tick = burgh_world_tick(world)};
    shot.seconds = (double)shot.tick * burgh_world_tick_seconds(world);
    if (frames->shots.count > 0 && frames->shots.items[frames->shots.count - 1].tick == shot.tick) {
        return BURGH_OK;
    }
    if (frames->shots.count == frames->most_shots) {
        drop_every_other_shot(frames);
    }
    BURGH_TRY(burgh_agent_list_fill(world, agent_list, error));
    BURGH_TRY(mark_agents(frames, agent_list, &shot, error));
    burgh_status status = keep_air(frames, world, &shot, error);
    if (status == BURGH_OK && !BURGH_ARRAY_PUSH(NULL, &frames->shots, shot)) {
        status = BURGH_FAIL_MEMORY(error);
    }
    if (status != BURGH_OK) {
        release_shot(&shot);
    }
    return status;
}

const burgh_mark *burgh_mark_before(const burgh_shot *shot, const burgh_mark *mark) {
    const burgh_shot *before = shot - 1;
    uint32_t low = 0, high = before->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (before->marks[middle].key < mark->key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == before->count || before->marks[low].key != mark->key) {
        return NULL;
    }
    const burgh_mark *earlier = &before->marks[low];
    double speed = burgh_vector3_length(mark->velocity) + burgh_vector3_length(earlier->velocity);
    double moved = burgh_vector3_length(burgh_vector3_subtract(mark->position, earlier->position));
    return moved <= (speed + 2) * (shot->seconds - before->seconds) ? earlier : NULL;
}
