/* Recorded commands. Each thread writes to pages of its own, in segments that remember which system
   and rows they came from, so the barrier can put them in order whoever ran what. */
#ifndef BURGH_ECS_COMMANDS_H
#define BURGH_ECS_COMMANDS_H

#include "ecs/schedule/schedule.h"

/* A provisional handle's generation has this bit and the tag of its call. Its index counts the
   entities that its thread has asked for. */
#define BURGH_PROVISIONAL 0x80000000U

typedef enum burgh_operation {
    BURGH_OPERATION_RECIPE,
    BURGH_OPERATION_CREATE,
    BURGH_OPERATION_DESTROY,
    BURGH_OPERATION_DESTROYED, /* From planning: the one DESTROY that takes its entity. */
    BURGH_OPERATION_SET,
    BURGH_OPERATION_ADD, /* From planning: a SET whose component is new, where that matters. */
    BURGH_OPERATION_REMOVE,
    BURGH_OPERATION_SWITCH_ON,
    BURGH_OPERATION_SWITCH_OFF,
    /* For plain components only: a column of entities, and then a column of their data. */
    BURGH_OPERATION_SET_MANY,
    BURGH_OPERATION_REMOVE_MANY
} burgh_operation;

_Static_assert(BURGH_OPERATION_REMOVE_MANY < 16 && BURGH_MAX_COMPONENTS < 1 << 12,
               "an operation and a component share a command's code");

/* A SET is followed by its data, if it has any, padded to 8 bytes. */
typedef struct burgh_command {
    uint16_t code; /* The operation in the low 4 bits, and above them the component. */
    uint16_t size; /* Bytes, with all that follows. */
    uint32_t row;
    burgh_entity entity; /* The target, or the prefab. */
} burgh_command;

/* The bytes that each entity adds to a command for many, from which their number follows. */
static inline size_t burgh_room_per_edit(size_t data_size) {
    return sizeof(burgh_entity) + burgh_round_up(data_size, 8);
}

static inline burgh_operation burgh_command_operation(const burgh_command *command) {
    return (burgh_operation)(command->code & 15);
}

static inline uint32_t burgh_command_component(const burgh_command *command) {
    return command->code >> 4;
}

/* Each command's place depends on the last one's size, so a cache miss would stall the walk. */
static inline void burgh_prefetch_commands(const void *place) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie past the page. */
    BURGH_PREFETCH((const char *)((uintptr_t)place + 2048));
}

static inline burgh_command *burgh_command_next(burgh_command *command) {
    burgh_prefetch_commands(command);
    return (burgh_command *)((unsigned char *)command + command->size);
}

/* Nothing reads through a creation's data in order, so nothing else asks for what follows it. */
BURGH_INLINE void burgh_prefetch_past_creation(const burgh_command *command) {
    for (size_t offset = BURGH_MAX(command->size, 2048) - 2048U; offset < command->size;
         offset += 64) {
        burgh_prefetch_commands((const char *)command + offset);
    }
}

typedef struct burgh_ingredient {
    const burgh_shape *shape;
    uint16_t component;
    bool has_data;
    uint32_t offset; /* Of its data within that of one entity. */
} burgh_ingredient;

/* The components that creations give. A job tends to make many alike, and they share one. */
typedef struct burgh_recipe {
    burgh_command command;
    uint32_t count;
    uint32_t data_size; /* For each entity. */
    bool has_lists;
    uint16_t planned_from, planned_to; /* The archetype that it last led from, and to. */
    burgh_ingredient ingredients[];
} burgh_recipe;

/* Followed by a column of data for each of its recipe's ingredients. */
typedef struct burgh_creation {
    _Alignas(8) burgh_command command;
    uint32_t serial; /* The index of its first provisional handle. */
    uint16_t count;
    uint16_t inherited; /* Set by planning: the archetype that they have before the recipe. */
    burgh_recipe *recipe;
} burgh_creation;

static inline char *burgh_creation_data(burgh_creation *creation,
                                        const burgh_ingredient *ingredient, size_t index) {
    return (char *)(creation + 1) + (size_t)ingredient->offset * creation->count +
           index * ingredient->shape->layout.size;
}

/* Commands from one call that lie together in one page. */
typedef struct burgh_command_segment {
    struct burgh_command_segment *next;
    burgh_system_entry *system; /* NULL for the host. */
    burgh_command *begin, *end;
    uint32_t pass;
    uint32_t row; /* Of its first command. */
    uint32_t serial;
    uint32_t tag;
    uint32_t thread;
    bool shuffled;       /* The call did not record its rows in order. */
    bool names_the_dead; /* Set by planning. */
} burgh_command_segment;

typedef struct burgh_command_stream {
    unsigned char *cursor, *page_end;
    burgh_command_segment *segments; /* Not yet played, newest first. */
    uint32_t call_count;
    uint32_t created_count;
    burgh_entity *created; /* By provisional index, during a playback. */
} burgh_command_stream;

struct burgh_commands {
    burgh_world *world;
    burgh_command_stream *stream;
    burgh_system_entry *system;
    unsigned char *cursor, *limit; /* Equal while no segment is open. */
    burgh_recipe *recipe;          /* Of its last creation. */
    uint32_t row;
    uint32_t pass;
    uint32_t tag;
    uint32_t thread;
    uint32_t segment_count;
    bool shuffled;
    bool failed;
};

typedef struct burgh_playback {
    BURGH_ARRAY(void *) slabs;
    BURGH_ARRAY(unsigned char *) pages;
    uint32_t pages_in_use;
    BURGH_ARRAY(burgh_command_segment) segments; /* Of the barrier being played, in order. */
    BURGH_ARRAY(burgh_entity) created;
    /* In a strict world, the tick's first skipped command. It becomes a failure only once the tick
       is over, since a failure would cancel the commands of later barriers. */
    const burgh_system_entry *skipped_by;
    burgh_error skipped;
} burgh_playback;

/* ---- commands.c ---- */

burgh_commands burgh_commands_open(burgh_world *world, burgh_system_entry *system, uint32_t thread,
                                   uint32_t pass);

/* Ends the open segment. More commands may follow. */
void burgh_commands_close(burgh_commands *commands);
burgh_status burgh_require_values(const burgh_world *world, const burgh_value *values,
                                  uint32_t count, burgh_error *error);

/* Frees the lists in commands that will not be played. */
void burgh_command_discard(burgh_world *world, burgh_command *command);
void burgh_segment_discard(burgh_world *world, const burgh_command_segment *segment);

static inline burgh_commands burgh_host_commands(burgh_world *world) {
    return burgh_commands_open(world, NULL, 0, 0);
}

/* ---- segments.c ---- */

bool burgh_playback_has_commands(const burgh_world *world);

/* Moves a barrier's segments, or with NULL the host's, to the playback, in order. If memory runs
   out, it discards them and returns false. */
bool burgh_playback_collect(burgh_world *world, const burgh_barrier *barrier);

/* Once all commands have been played: takes back every page, and reports a strict skip. */
void burgh_playback_reset(burgh_world *world);
void burgh_playback_destroy(burgh_world *world);

/* ---- playback.c ---- */

/* Plays a barrier's commands. After a failure in this tick it discards them instead, since half of
   what a job meant to do could be worse than none. Returns whether they took effect. */
bool burgh_playback_run(burgh_world *world, const burgh_barrier *barrier);

/* Plays the host's commands now. `created` gets the entities that they made, unless it is NULL. */
burgh_status burgh_host_commands_play(burgh_commands *commands, burgh_entity *created,
                                      burgh_error *error);

#endif
