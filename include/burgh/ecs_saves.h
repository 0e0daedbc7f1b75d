/* A world's state as a whole: saves, snapshots, forks, diffs and input logs.
 *
 * State is the clock and the seed, entities and free ids, singletons, counters, and the fields of
 * resources. Systems, their schedule and subscriptions are the program. None of this is for jobs.
 */
#ifndef BURGH_ECS_SAVES_H
#define BURGH_ECS_SAVES_H

#include <burgh/ecs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Saves ---- */

#define BURGH_SAVE_FORMAT 1 /**< The format that is written, and the newest that is read. */

/** Writes the state, and sets `size` to its bytes. With NULL `bytes` it only sets the size. Fails
 * with LIMIT if that is more than `capacity`. It allocates nothing. */
BURGH_API burgh_status burgh_world_save(const burgh_world *world, void *bytes, size_t capacity,
                                        size_t *size, burgh_error *error);

/** Replaces the state with a save's. Register and install everything first. Components, resources
 * and fields are matched by name or alias, and what the save lacks takes its default. Components
 * and resources that the world lacks are kept for the next save, with a notice to its log.
 * Fails with BAD_DATA, UNSUPPORTED for a newer format, or as a `rebuild` hook does. */
BURGH_API burgh_status burgh_world_load(burgh_world *world, const void *bytes, size_t size,
                                        burgh_error *error);

/** Changes the seed, so that a loaded world takes another course from here on. */
BURGH_API burgh_status burgh_world_reseed(burgh_world *world, uint64_t seed, burgh_error *error);

typedef enum burgh_part_kind {
    BURGH_PART_NONE = 0,
    BURGH_PART_CLOCK = 1,    /**< The tick, its length and the seed. */
    BURGH_PART_ENTITIES = 2, /**< Which entities are alive, their order, and the free ids. */
    BURGH_PART_COMPONENT = 3,
    BURGH_PART_SINGLETON = 4,
    BURGH_PART_RESOURCE = 5,
    BURGH_PART_COUNTER = 6
} burgh_part_kind;

/** A component that is in use, a singleton, a resource or a counter. */
typedef struct burgh_save_part {
    const char *name;
    uint64_t count; /**< Entities that have the component, the counter's value, or else 1. */
    uint64_t bytes; /**< Of its values in the save. */
    burgh_part_kind kind;
} burgh_save_part;
typedef void burgh_save_part_function(const burgh_save_part *part, void *context);

typedef struct burgh_save_summary {
    uint32_t format;
    uint32_t entity_count;
    uint64_t seed;
    uint64_t tick;
    double tick_seconds;
    uint64_t state_hash;
} burgh_save_summary;

/** Reads a save with no need of the program that wrote it, and calls `function`, which may be NULL,
 * for each part, by kind and then name. `allocator` may be NULL. Fails as a load does. */
BURGH_API burgh_status burgh_save_describe(const burgh_allocator *allocator, const void *bytes,
                                           size_t size, burgh_save_part_function *function,
                                           void *context, burgh_save_summary *summary,
                                           burgh_error *error);

/* ---- Diffs ---- */

typedef struct burgh_difference {
    burgh_part_kind kind;       /**< BURGH_PART_NONE if the states are the same. */
    burgh_entity entity;        /**< For ENTITIES and COMPONENT. */
    char name[BURGH_NAME_SIZE]; /**< Of the component, singleton, resource or counter. */
    char field[256];            /**< Such as "position[1]" or "layers[0].values[517]". */
    char left[128], right[128]; /**< The two values, or a word such as "absent". */
    char message[1024];         /**< All of it for people to read, and any gap in the clocks. */
} burgh_difference;

/** Finds the first difference in state: among the entities by index, then in singletons, resources
 * and counters by name, then in the order of rows and free ids, and last in the clock. Floats are
 * compared by their bits. To compare saves, load each into an empty world. True if they differ. */
BURGH_API bool burgh_world_diff(const burgh_world *left, const burgh_world *right,
                                burgh_difference *difference);

/* ---- Snapshots and forks ---- */

/** A copy of the state in memory, for rollback. It may outlive its world. */
typedef struct burgh_snapshot burgh_snapshot;

/** Copies the state into `*snapshot`, or into a new one if that is NULL. A snapshot that is used
 * again allocates only when the world has outgrown it, and skips resources that were not edited.
 * After a failure it holds nothing, and can be used again. */
BURGH_API burgh_status burgh_snapshot_take(const burgh_world *world, burgh_snapshot **snapshot,
                                           burgh_error *error);

/** Puts the state back. Resources that were not edited since are neither copied nor rebuilt. The
 * world may be another with the same registrations, such as a fork; if not, this is a MISMATCH. */
BURGH_API burgh_status burgh_snapshot_restore(burgh_world *world, const burgh_snapshot *snapshot,
                                              burgh_error *error);

/** NULL is ignored. */
BURGH_API void burgh_snapshot_destroy(burgh_snapshot *snapshot);

/** Makes a world with the same state, registrations, systems and ids. A system's context that was
 * not copied is shared. `def` gives the threads, flags, memory and log, but not the seed or tick
 * length; NULL takes the original's. On failure `*fork` is NULL. */
BURGH_API burgh_status burgh_world_fork(const burgh_world *world, const burgh_world_def *def,
                                        burgh_world **fork, burgh_error *error);

/* ---- Input logs ---- */

/** Starts a log: the state as it is now, each change that the host then makes to it through any
 * layer, and the hash after every `hash_interval` ticks (0 means 1). Restoring a snapshot that was
 * taken along the way rewinds the log with the world. It replaces a log that is under way. */
BURGH_API burgh_status burgh_recording_start(burgh_world *world, uint32_t hash_interval,
                                             burgh_error *error);

/** Writes the log so far, as burgh_world_save writes a save, and goes on recording. Fails with
 * NOT_FOUND if there is none, or OUT_OF_MEMORY if a change could not be recorded. */
BURGH_API burgh_status burgh_recording_write(burgh_world *world, void *bytes, size_t capacity,
                                             size_t *size, burgh_error *error);

/** Drops the log, if there is one. */
BURGH_API void burgh_recording_stop(burgh_world *world);

typedef struct burgh_replay burgh_replay;

/** Loads a log's first state into a world that has the recording program's registrations and
 * systems. The world must outlive the replay. Fails as a load does; `*replay` is then NULL. */
BURGH_API burgh_status burgh_replay_create(burgh_world *world, const void *bytes, size_t size,
                                           burgh_replay **replay, burgh_error *error);

/** Runs up to `ticks` ticks with their inputs; UINT64_MAX runs to the end. At the first hash that
 * differs it fails with MISMATCH, and leaves the world at that tick. */
BURGH_API burgh_status burgh_replay_step(burgh_replay *replay, uint64_t ticks, burgh_error *error);
BURGH_API bool burgh_replay_finished(const burgh_replay *replay);

/** NULL is ignored. */
BURGH_API void burgh_replay_destroy(burgh_replay *replay);

#ifdef __cplusplus
}
#endif
#endif
