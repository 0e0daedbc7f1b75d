/* Shots of a run, kept within a fixed budget. Pictures are drawn from them afterwards, when it is
 * known how far the agents roamed and how thick the air became. */
#ifndef BURGH_REPORT_OBSERVE_FRAMES_H
#define BURGH_REPORT_OBSERVE_FRAMES_H

#include "report/air_grid.h"
#include "report/observe/agent_list.h"

/* Kinds past the last share it. */
enum { BURGH_MAX_KINDS = 8 };

typedef struct burgh_mark {
    uint64_t key; /* The agent's id. */
    burgh_vector3 position, velocity;
    float radius;
    uint16_t kind;
    int8_t facing[2]; /* A vehicle's. */
} burgh_mark;

typedef struct burgh_shot {
    uint64_t tick;
    double seconds;
    burgh_mark *marks; /* By key. Of a great crowd, a sample that stays the same between shots. */
    uint32_t count;
    uint32_t totals[BURGH_MAX_KINDS]; /* With those that have no mark. */
    burgh_air_grid air;               /* The first layer, if it is kept and not clean. */
} burgh_shot;

typedef struct burgh_frames {
    BURGH_ARRAY(burgh_shot) shots;
    uint32_t most_shots;
    uint32_t most_marks; /* In one shot. */
    uint64_t interval;   /* Ticks between shots. It doubles whenever all are used. */
    bool keeps_air;
    uint32_t kind_count;
    char kinds[BURGH_MAX_KINDS][BURGH_NAME_SIZE];
} burgh_frames;

/* Room for at least 2 shots, which will span `ticks`. */
burgh_frames burgh_frames_make(uint32_t most_shots, uint64_t ticks, bool keeps_air);
void burgh_frames_release(burgh_frames *frames);

/* The number of a kind of agent, which picks its colour. A new name takes the next. */
uint32_t burgh_frames_kind(burgh_frames *frames, const char *name);

/* The ticks from now until the next shot is due. There must be a shot. */
uint64_t burgh_frames_wait(const burgh_frames *frames, const burgh_world *world);

/* Takes a shot, unless the last is of this tick. */
burgh_status burgh_frames_capture(burgh_frames *frames, burgh_world *world,
                                  burgh_agent_list *agent_list, burgh_error *error);

/* The same agent in the shot before, which must exist. NULL if it was not there, or has leapt. */
const burgh_mark *burgh_mark_before(const burgh_shot *shot, const burgh_mark *mark);

static inline burgh_point2 burgh_mark_place(const burgh_mark *mark) {
    return (burgh_point2){mark->position.x, mark->position.y};
}

#endif
