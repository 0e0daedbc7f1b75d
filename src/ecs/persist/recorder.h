/* The input log, as the rest of the layer sees it. While a world has a recorder, each call that
   changes state is handed here to be noted. The recorder is taken off the world while it makes the
   call for real, so nothing that follows from the call, jobs included, is noted again. */
#ifndef BURGH_ECS_PERSIST_RECORDER_H
#define BURGH_ECS_PERSIST_RECORDER_H

#include <burgh/ecs.h>

typedef struct burgh_recorder burgh_recorder;

/* The entries of a log. The numbers are part of the format. */
typedef enum burgh_entry_kind {
    BURGH_ENTRY_STATE = 1,
    BURGH_ENTRY_HASH = 2,
    BURGH_ENTRY_DEFINITION = 3,
    BURGH_ENTRY_RESOURCES = 4,
    BURGH_ENTRY_COUNTER = 5,
    BURGH_ENTRY_SEED = 6,
    BURGH_ENTRY_CREATE = 7,
    BURGH_ENTRY_DESTROY = 8,
    BURGH_ENTRY_SET = 9,
    BURGH_ENTRY_REMOVE = 10,
    BURGH_ENTRY_SWITCH_ON = 11,
    BURGH_ENTRY_SWITCH_OFF = 12,
    BURGH_ENTRY_SET_SINGLETON = 13,
    BURGH_ENTRY_REMOVE_SINGLETON = 14
} burgh_entry_kind;

/* A call of one of the kinds from CREATE on, whose components are known to be registered. */
typedef struct burgh_host_call {
    burgh_entry_kind kind;
    burgh_entity entity; /* The target, or the prefab. */
    const burgh_value *values;
    uint32_t value_count;
    uint32_t count; /* Of entities. */
    const burgh_entity *destroyed;
    burgh_entity *created;
} burgh_host_call;

/* A place in the log that a snapshot can rewind to. All zero is none. */
typedef struct burgh_log_mark {
    uint64_t serial;
    uint32_t index;
} burgh_log_mark;

burgh_status burgh_host_call_make(burgh_world *world, const burgh_host_call *call,
                                  burgh_error *error);

/* These need a recorder. */
burgh_status burgh_recorder_call(burgh_world *world, const burgh_host_call *call,
                                 burgh_error *error);
burgh_status burgh_recorder_call_on(burgh_world *world, burgh_entry_kind kind, burgh_entity entity,
                                    burgh_value value, burgh_error *error);
burgh_status burgh_recorder_step(burgh_world *world, uint64_t ticks, burgh_error *error);
void burgh_recorder_edit(burgh_world *world, burgh_resource resource);
void burgh_recorder_count(burgh_world *world, burgh_counter counter, uint64_t amount);
void burgh_recorder_reseed(burgh_world *world);

/* These do nothing without one. */
burgh_log_mark burgh_recorder_mark(burgh_world *world);

/* The state was replaced. Rewinds to the mark if the log still has it, or else notes all of it. */
void burgh_recorder_jump(burgh_world *world, uint64_t tick_before, burgh_log_mark mark);

#endif
