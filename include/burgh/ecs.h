/** @file
 * The entity store: worlds, reflected data, entities, queries, systems, commands and saves.
 *
 * A program makes a world, registers components and systems, creates entities, and steps:
 *
 *     burgh_world_create(NULL, &world, &error);
 *     burgh_component_register(world, &hunger_def, &hunger, &error);
 *     burgh_system_register(world, &grow_hungry_def, NULL, &error);
 *     burgh_entity_create(world, BURGH_NO_ENTITY, &(burgh_value){hunger, NULL}, 1, NULL, &error);
 *     burgh_world_step(world, 1000, &error);
 *
 * **State** is the clock and the seed, entities and free ids, singletons, counters, and the fields
 * of resources. It is what is hashed, saved and restored. Systems, their schedule and event
 * subscriptions are the **program**.
 *
 * **Threads.** One thread at a time calls into a world. While it steps, jobs on any thread may use
 * the `burgh_job_` and `burgh_commands_` calls, those that take a const world and do not say
 * otherwise, and those marked "also in jobs". Any other call from a job fails with ACCESS, or if it
 * has no status must not be made. Worlds share nothing with each other.
 *
 * **Pointers** to a component's value last until the world's next change of structure, barrier,
 * restore or load. Those to names and definitions last as long as the world.
 *
 * A call that is given an id that the world never gave out, or a flag that it does not know, fails
 * with INVALID_ARGUMENT. */
#ifndef BURGH_ECS_H
#define BURGH_ECS_H

#include <burgh/jobs.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @name Handles and limits
 * Ids are numbers that a world gives to what is registered with it, and 0 is none. A load, a
 * restore and a fork keep them. They follow the order of registration, so never store one in state.
 * @{ */

#define BURGH_TICKS_PER_DAY 262144  /**< At the default tick length. */
#define BURGH_MAX_COMPONENTS 1024   /**< Kinds of component in one world. */
#define BURGH_MAX_RESOURCES 256     /**< Resources in one world. */
#define BURGH_MAX_COUNTERS 256      /**< Counters in one world. */
#define BURGH_MAX_ENTITY_BYTES 4096 /**< All the components of one entity, not counting lists. */
#define BURGH_NAME_SIZE 64          /**< Bytes in a name, with its closing zero. */

/** One simulation: its state, its program and its threads. */
typedef struct burgh_world burgh_world;

typedef uint32_t burgh_component; /**< The id of a kind of component. */
typedef uint32_t burgh_resource;  /**< The id of a resource. */
typedef uint32_t burgh_counter;   /**< The id of a counter. */
typedef uint32_t burgh_query;     /**< The id of a query. */
typedef uint32_t burgh_system;    /**< The id of a system. */

/** The handle of an entity, which may be stored in state. All zero is no entity. A handle that has
 * gone stale is caught in every build. */
typedef struct burgh_entity {
    uint32_t index, generation;
} burgh_entity;

/** @def BURGH_NO_ENTITY
 * No entity, as a value. */
#ifdef __cplusplus
#define BURGH_NO_ENTITY (burgh_entity{0, 0})
#else
#define BURGH_NO_ENTITY ((burgh_entity){0, 0})
#endif

/** Whether two handles are the same. */
static inline bool burgh_entity_equal(burgh_entity left, burgh_entity right) {
    return left.index == right.index && left.generation == right.generation;
}

/** @} */
/** @name Worlds
 * @{ */

/** The flags of a world. */
enum {
    /** Runs one system at a time, and fails a step in which one touches what it did not declare. */
    BURGH_WORLD_CHECKED = 1,
    /** Fails a step in which a command names a dead entity. The tick is still completed. */
    BURGH_WORLD_STRICT = 2
};

/** How to make a world. Of these, only the seed and the tick's length affect results. */
typedef struct burgh_world_def {
    uint32_t struct_size;
    uint32_t thread_count; /**< With the caller's own: 1 to BURGH_MAX_THREADS. Default 1. */
    uint64_t seed;         /**< Of all its random streams. */
    double tick_seconds;   /**< 1e-6 to 86400. Default 86400 / BURGH_TICKS_PER_DAY. */
    uint32_t flags;        /**< BURGH_WORLD_ flags. */
    burgh_simd simd;
    uint32_t max_chunk_rows; /**< 8 to 4096, the default. */
    uint32_t reserved;
    burgh_allocator allocator; /**< Both hooks, or neither for the C library's. */
    burgh_task_system tasks;   /**< Default: threads of its own. */
    burgh_log log;
} burgh_world_def;

/** Makes an empty world. A NULL def takes every default. The contexts of its hooks must outlive the
 * world. Fails with UNSUPPORTED for a back end that this machine lacks, or SYSTEM if a thread
 * cannot start; `*world` is then NULL. */
BURGH_API burgh_status burgh_world_create(const burgh_world_def *def, burgh_world **world,
                                          burgh_error *error);

/** Frees a world and all that it holds. */
BURGH_API void burgh_world_destroy(burgh_world *world);

/** Runs `ticks` ticks. Fails with the status of a job or command that failed, ACCESS in a checked
 * world, STALE_HANDLE in a strict one, or LIMIT. The step then stops at the end of that tick. The
 * tick counts, its commands may be lost, and the world stays usable. */
BURGH_API burgh_status burgh_world_step(burgh_world *world, uint64_t ticks, burgh_error *error);

/** Turns a game loop's wall time into whole ticks. Zero it once, and keep it between frames. */
typedef struct burgh_driver {
    uint32_t max_ticks; /**< The most that one call runs; time beyond that is dropped. Default 8. */
    uint32_t ticks;     /**< Out: how many the last call ran. */
    double fraction;    /**< Out, and carried over: the part of a tick still owed, in [0, 1). */
} burgh_driver;

/** Runs the ticks that `seconds` more of simulated time call for. Fails as a step does. */
BURGH_API burgh_status burgh_world_advance(burgh_world *world, burgh_driver *driver, double seconds,
                                           burgh_error *error);

/** The number of finished ticks, which inside a job is the number of the running tick. */
BURGH_API uint64_t burgh_world_tick(const burgh_world *world);

/** The simulated seconds in one tick. */
BURGH_API double burgh_world_tick_seconds(const burgh_world *world);

/** The seed, for burgh_random_stream. */
BURGH_API uint64_t burgh_world_seed(const burgh_world *world);

/** Changes the seed, so that a loaded or forked world takes another course from here on. */
BURGH_API burgh_status burgh_world_reseed(burgh_world *world, uint64_t seed, burgh_error *error);

/** How many threads may run its jobs, the caller's included. */
BURGH_API uint32_t burgh_world_thread_count(const burgh_world *world);

/** The back end that it chose, which is never AUTOMATIC. */
BURGH_API burgh_simd burgh_world_simd(const burgh_world *world);

/** Its allocator, for burgh_allocate. Good for the world's life. */
BURGH_API const burgh_allocator *burgh_world_allocator(const burgh_world *world);

/** How many entities are alive, prefabs and events included. */
BURGH_API uint32_t burgh_world_entity_count(const burgh_world *world);

/** The guard for a call of your own that jobs may not make. Fails with ACCESS during a step or a
 * burgh_query_each, and with INVALID_ARGUMENT for a NULL world. The message names `call`. */
BURGH_API burgh_status burgh_world_require_idle(const burgh_world *world, const char *call,
                                                burgh_error *error);

/** Sends a message to the world's log. Not from jobs, whose order varies: they use counters. */
BURGH_API void burgh_world_notice(const burgh_world *world, const char *message);

/** A hash of all the state, the order of rows included. Within one release it is the same on any
 * platform, thread count and back end. Not from jobs. */
BURGH_API uint64_t burgh_world_hash(const burgh_world *world);

/** @} */
/** @name Reflection
 * One description of a struct drives hashing, saves, diffs, JSON and the studio's forms.
 * @{ */

/** The type of a field's items. Saves hold these numbers. */
typedef enum burgh_type {
    BURGH_TYPE_BOOL = 1,
    BURGH_TYPE_INT8 = 2,
    BURGH_TYPE_UINT8 = 3,
    BURGH_TYPE_INT16 = 4,
    BURGH_TYPE_UINT16 = 5,
    BURGH_TYPE_INT32 = 6,
    BURGH_TYPE_UINT32 = 7,
    BURGH_TYPE_INT64 = 8,
    BURGH_TYPE_UINT64 = 9,
    BURGH_TYPE_FLOAT = 10,
    BURGH_TYPE_DOUBLE = 11,
    BURGH_TYPE_ENTITY = 12, /**< A burgh_entity. */
    BURGH_TYPE_TEXT = 13,   /**< UTF-8: a char array closed by a zero, or a list with no zero. */
    BURGH_TYPE_RECORD = 14  /**< A struct, described by the field's `layout`. */
} burgh_type;

/** A variable-length array in a component or a resource. The world owns the items of the lists in
 * its state, and copies those of any value that you hand it. */
typedef struct burgh_list {
    void *items;
    uint32_t count;
    uint32_t capacity; /**< Kept by the world. 0 in a list that you fill in yourself. */
} burgh_list;

/** The flags of a field. */
enum {
    BURGH_FIELD_LIST = 1, /**< The member is a burgh_list of the field's type. */
    /** Came in a later version of the layout. The state hash leaves it out while it is at its
     * default, so worlds that do not use it keep their hashes, and older input logs replay. */
    BURGH_FIELD_ADDED = 4
};

/** The description of a struct. */
typedef struct burgh_layout burgh_layout;

/** The description of one member of a struct. Start it with BURGH_FIELD. */
typedef struct burgh_field {
    const char *name; /**< 1 to 63 bytes. Saves and JSON go by it. */
    burgh_type type;
    uint32_t offset;  /**< Bytes from the start of the struct. */
    uint32_t size;    /**< Bytes. A multiple of the type's size makes an array, such as a vector. */
    uint32_t flags;   /**< BURGH_FIELD_ flags. */
    double minimum;   /**< The range, ends included. Both 0 for any value. */
    double maximum;   /**< Input is held to the range. What jobs and the host write is not. */
    const char *unit; /**< Such as "m/s". Optional, as is all that follows. */
    const char *description;
    const char *alias;          /**< An earlier name, under which old saves hold the field. */
    const char *choices;        /**< Names for the integers 0, 1, 2...: "flat|terrain|flying". */
    const burgh_layout *layout; /**< For BURGH_TYPE_RECORD. */
    const void *reserved;
} burgh_field;

/** The description of a struct: up to 1024 fields, nested up to 16 deep. Start it with
 * BURGH_LAYOUT. */
struct burgh_layout {
    uint32_t size; /**< Bytes. 0 makes a tag. */
    uint32_t field_count;
    const burgh_field *fields;
    const void *defaults; /**< A whole struct, with empty lists. NULL for all zero. */
};

/** Starts a field: `{BURGH_FIELD(body, radius, BURGH_TYPE_FLOAT), .unit = "m"}`. */
#define BURGH_FIELD(record, member, field_type)                                                    \
    .name = #member, .type = (field_type), .offset = offsetof(record, member),                     \
    .size = sizeof(((record *)0)->member)

/** Starts a layout: `{BURGH_LAYOUT(body, body_fields), .defaults = &usual_body}`. */
#define BURGH_LAYOUT(record, field_array)                                                          \
    .size = sizeof(record), .field_count = BURGH_COUNT(field_array), .fields = (field_array)

/** The bytes in one item of a field: one number, char, handle or record. */
BURGH_API uint32_t burgh_field_item_size(const burgh_field *field);

/** The items of a field in `record`, whether it is a single value, an array or a list. `count`,
 * which may be NULL, gets how many there are: for a text, its bytes before the closing zero. */
BURGH_API const void *burgh_field_items(const burgh_field *field, const void *record,
                                        uint32_t *count);

/** Reads one item of a numeric or bool field. 0 for any other field. */
BURGH_API double burgh_field_get_number(const burgh_field *field, const void *item);

/** Writes one item. Fails with INVALID_ARGUMENT, naming the field, the value and the range, if
 * the number is not finite, is out of range, or does not fit the type. */
BURGH_API burgh_status burgh_field_set_number(const burgh_field *field, void *item, double number,
                                              burgh_error *error);

/** The field of that name, or NULL. */
BURGH_API const burgh_field *burgh_layout_find(const burgh_layout *layout, const char *name);

/** Checks every number in `record` as burgh_field_set_number does, that its texts end, and that its
 * lists have their items. Fails with INVALID_ARGUMENT. */
BURGH_API burgh_status burgh_layout_check(const burgh_layout *layout, const void *record,
                                          burgh_error *error);

/** Sets the length of a list that the world owns, with new items zeroed. Its items may move. Those
 * that are cut off must hold no lists: free those first. Resizing to 0 frees it. Also in jobs. */
BURGH_API burgh_status burgh_list_resize(const burgh_world *world, burgh_list *list,
                                         size_t item_size, uint32_t count, burgh_error *error);

/** @} */
/** @name Components
 * @{ */

/** The flags of a component. */
enum {
    /** Can be switched off per entity. Queries then treat it as absent, and nothing moves. */
    BURGH_COMPONENT_SWITCHABLE = 1,
    /** Defined by a data file, not by code. A program that loads a save is not expected to know it,
     * and takes it from the save with no notice. */
    BURGH_COMPONENT_FROM_DATA = 2
};

/** A kind of plain data that entities can have. With no layout it is a tag. */
typedef struct burgh_component_def {
    uint32_t struct_size;
    uint32_t flags;      /**< BURGH_COMPONENT_ flags, or 0. */
    const char *name;    /**< 1 to 63 bytes, CamelCase by custom. Saves go by it. */
    burgh_layout layout; /**< Bytes that no field covers are padding, and are not state. */
    const char *description;
    const char *alias; /**< An earlier name, under which old saves hold the component. */
} burgh_component_def;

/** Adds a kind of component. `component` may be NULL. Fails with ALREADY_EXISTS, LIMIT, or
 * INVALID_ARGUMENT for a layout that makes no sense. One that a load has already brought into the
 * world can be registered only under the same name and with the same layout. */
BURGH_API burgh_status burgh_component_register(burgh_world *world, const burgh_component_def *def,
                                                burgh_component *component, burgh_error *error);

/** The component of that name, or 0. */
BURGH_API burgh_component burgh_component_find(const burgh_world *world, const char *name);

/** The world's copy of a definition. Components count from 1, and past the last this is NULL. */
BURGH_API const burgh_component_def *burgh_component_describe(const burgh_world *world,
                                                              burgh_component component);

/** The components that every world has. Their names are Deleted, Temp, Event, Owner, Prefab,
 * PrefabRef, Transform and PseudoRandomSeed. */
enum {
    /** A tag. Once added it shows for one whole tick, at whose end the entity is destroyed. */
    BURGH_DELETED = 1,
    BURGH_TEMP = 2,  /**< A tag for a preview, which Burgh's systems leave alone. */
    BURGH_EVENT = 3, /**< A burgh_event. */
    /** A burgh_entity, on which this one depends: when it is Deleted or destroyed, so is this one.
     * An entity that is given a dead owner is destroyed at once. Jobs set it by command. */
    BURGH_OWNER = 4,
    BURGH_PREFAB = 5,            /**< A burgh_prefab. Queries skip prefabs unless they name this. */
    BURGH_PREFAB_REF = 6,        /**< A burgh_entity: the prefab that this one was made from. */
    BURGH_TRANSFORM = 7,         /**< A burgh_transform. */
    BURGH_PSEUDO_RANDOM_SEED = 8 /**< A uint64_t that keys the entity's random streams. */
};

/** Where an entity is, and which way it faces. */
typedef struct burgh_transform {
    burgh_point3 position;
    burgh_quaternion rotation;
} burgh_transform;

/** Makes an entity a template for others. */
typedef struct burgh_prefab {
    char name[BURGH_NAME_SIZE];
} burgh_prefab;

/** Makes an entity an event. A system whose query requires BURGH_EVENT sees each event exactly
 * once, whatever its interval, so long as burgh_system_schedule does not change that meanwhile. The
 * event is destroyed once every such system has been due. */
typedef struct burgh_event {
    uint64_t tick; /**< Set by the world: the first tick in which the event can be seen. */
} burgh_event;

/** @} */
/** @name Entities
 * The calls that change an entity take effect at once. They fail with STALE_HANDLE if it is dead,
 * and with LIMIT if it would pass 256 components or BURGH_MAX_ENTITY_BYTES, or the world is full.
 * If memory runs out only in marking dependants Deleted, or in copying an event for the host, the
 * call fails but the entity's own change stands.
 * @{ */

/** A component and its value. NULL data keeps the value already there, or else the default. */
typedef struct burgh_value {
    burgh_component component;
    const void *data;
} burgh_value;

/** Makes an entity with these values. `prefab` is BURGH_NO_ENTITY, or an entity to start as a copy
 * of, with PrefabRef set. The prefab's children are copied too, and handles among them lead to the
 * copies. `entity` may be NULL. */
BURGH_API burgh_status burgh_entity_create(burgh_world *world, burgh_entity prefab,
                                           const burgh_value *values, uint32_t value_count,
                                           burgh_entity *entity, burgh_error *error);

/** The same for `count` entities. Each column's data, and `entities`, is an array of `count`. */
BURGH_API burgh_status burgh_entity_create_many(burgh_world *world, burgh_entity prefab,
                                                const burgh_value *columns, uint32_t column_count,
                                                uint32_t count, burgh_entity *entities,
                                                burgh_error *error);

/** Destroys an entity and its dependants. To let systems see it go, set BURGH_DELETED instead. */
BURGH_API burgh_status burgh_entity_destroy(burgh_world *world, burgh_entity entity,
                                            burgh_error *error);

/** The same for `count` entities. If any handle is stale, none is destroyed. */
BURGH_API burgh_status burgh_entity_destroy_many(burgh_world *world, const burgh_entity *entities,
                                                 uint32_t count, burgh_error *error);

/** Sets a component, adding it if the entity lacks it. `data` is as in burgh_value. */
BURGH_API burgh_status burgh_entity_set(burgh_world *world, burgh_entity entity,
                                        burgh_component component, const void *data,
                                        burgh_error *error);

/** Removes a component. It is no error if the entity lacks it. */
BURGH_API burgh_status burgh_entity_remove(burgh_world *world, burgh_entity entity,
                                           burgh_component component, burgh_error *error);

/** Switches a component on or off. Fails with NOT_FOUND if the entity lacks it, or
 * INVALID_ARGUMENT if it is not switchable. */
BURGH_API burgh_status burgh_entity_switch(burgh_world *world, burgh_entity entity,
                                           burgh_component component, bool on, burgh_error *error);

/** Whether the handle is that of a living entity. One that is Deleted still lives. */
BURGH_API bool burgh_entity_alive(const burgh_world *world, burgh_entity entity);

/** Whether the entity is alive, and has the component switched on. A job need not declare it. */
BURGH_API bool burgh_entity_has(const burgh_world *world, burgh_entity entity,
                                burgh_component component);

/** A component's value, on or off. NULL if the entity is dead or lacks it. */
BURGH_API const void *burgh_entity_get(const burgh_world *world, burgh_entity entity,
                                       burgh_component component);

/** Copies one component of each entity into the array `values`, faster than a loop of gets. Stops
 * with STALE_HANDLE or NOT_FOUND at the first that has none. Lists still belong to the world. */
BURGH_API burgh_status burgh_entity_get_many(const burgh_world *world, const burgh_entity *entities,
                                             uint32_t count, burgh_component component,
                                             void *values, burgh_error *error);

/** An entity's components in the order of their names, and their `count`. NULL if it is dead. */
BURGH_API const burgh_component *burgh_entity_components(const burgh_world *world,
                                                         burgh_entity entity, uint32_t *count);

/** Makes a template with a name of up to 63 bytes. To give it a child, make another whose
 * BURGH_OWNER is this one; a child may have an empty name. `prefab` may be NULL. Fails with
 * ALREADY_EXISTS, or as burgh_entity_create does. */
BURGH_API burgh_status burgh_prefab_create(burgh_world *world, const char *name,
                                           const burgh_value *values, uint32_t value_count,
                                           burgh_entity *prefab, burgh_error *error);

/** The prefab of that name, or no entity. It looks through them all, so keep the handle. */
BURGH_API burgh_entity burgh_prefab_find(const burgh_world *world, const char *name);

/** @} */
/** @name Singletons, resources and counters
 * @{ */

/** Sets the world's one value of a component, which belongs to no entity. `data` is as in
 * burgh_value. */
BURGH_API burgh_status burgh_singleton_set(burgh_world *world, burgh_component component,
                                           const void *data, burgh_error *error);

/** Removes a singleton. It is no error if there is none. */
BURGH_API burgh_status burgh_singleton_remove(burgh_world *world, burgh_component component,
                                              burgh_error *error);

/** A singleton's value, until it is next set or removed. NULL while there is none. */
BURGH_API const void *burgh_singleton_get(const burgh_world *world, burgh_component component);

/** The flags of a resource. */
enum {
    /** Part of the program, not of the state: ids and function tables. It is never hashed, saved
     * or restored, and jobs read it with no declaration. A fork copies its bytes, so it must own no
     * memory, and can have neither lists nor a `release` hook. */
    BURGH_RESOURCE_SETUP = 1
};

/** A named struct for state outside components. Its fields are state, which the world hashes,
 * copies, saves and frees. Its other members are caches, which start as zero. */
typedef struct burgh_resource_def {
    uint32_t struct_size;
    uint32_t flags;   /**< BURGH_RESOURCE_SETUP or 0. */
    const char *name; /**< 1 to 63 bytes, such as "game.market". Saves go by it. */
    burgh_layout layout;
    /** Optional. Called with zeroed caches once a load, restore or fork has replaced the state, in
     * order of registration. It must check the fields, since a save can hold anything, and may
     * build caches and reschedule systems. It must not change state. An error undoes a load, unless
     * the new state lacks the resource: then the resource alone keeps the value that it had. */
    burgh_status (*rebuild)(burgh_world *world, void *resource, burgh_error *error);
    /** Optional. Frees the caches, which may be zero or half built. */
    void (*release)(const burgh_allocator *allocator, void *resource);
    const char *alias; /**< An earlier name, under which old saves hold the resource. */
} burgh_resource_def;

/** Makes the resource, with its layout's defaults. It stays at one address for the world's life.
 * `resource` may be NULL. Fails as burgh_component_register does, and with ALREADY_EXISTS once a
 * load has brought it into the world: register it before the load. */
BURGH_API burgh_status burgh_resource_register(burgh_world *world, const burgh_resource_def *def,
                                               burgh_resource *resource, burgh_error *error);

/** The resource of that name, or 0. One that only a save defined is not found. */
BURGH_API burgh_resource burgh_resource_find(const burgh_world *world, const char *name);

/** The world's copy of a definition. Resources count from 1, and past the last this is NULL. */
BURGH_API const burgh_resource_def *burgh_resource_describe(const burgh_world *world,
                                                            burgh_resource resource);

/** The resource for reading, or NULL for an unknown id. */
BURGH_API const void *burgh_resource_get(const burgh_world *world, burgh_resource resource);

/** The resource for writing, or NULL. Call it afresh before each change: that is how snapshots and
 * input logs learn of one. Also in jobs whose system declares the write. */
BURGH_API void *burgh_resource_edit(burgh_world *world, burgh_resource resource);

/** The resource for reading on a thread outside the schedule, such as a renderer's, while another
 * steps the world. It waits for the systems that are writing the resource, and holds off the next
 * until the unlock. It does not hold off the host's own edits, loads or restores. Lock only one at
 * a time, and never from a job. NULL for an unknown id. */
BURGH_API const void *burgh_resource_lock(burgh_world *world, burgh_resource resource);

/** Ends a burgh_resource_lock. */
BURGH_API void burgh_resource_unlock(burgh_world *world, burgh_resource resource);

/** Adds a named tally, to which any job may add with no declaration. Registering a name again gives
 * the same counter. `counter` may be NULL. Fails with LIMIT. Every world has "commands.skipped". */
BURGH_API burgh_status burgh_counter_register(burgh_world *world, const char *name,
                                              burgh_counter *counter, burgh_error *error);

/** The counter of that name, or 0. */
BURGH_API burgh_counter burgh_counter_find(const burgh_world *world, const char *name);

/** A counter's name. Counters count from 1, and past the last this is NULL. */
BURGH_API const char *burgh_counter_name(const burgh_world *world, burgh_counter counter);

/** Adds to a counter. Also in jobs. */
BURGH_API void burgh_counter_add(burgh_world *world, burgh_counter counter, uint64_t amount);

/** A counter's value. Not from jobs, since others may be adding to it. */
BURGH_API uint64_t burgh_counter_get(const burgh_world *world, burgh_counter counter);

/** @} */
/** @name Queries
 * @{ */

/** What a term asks of its component or resource. Combine them with `|`. WITHOUT stands alone, and
 * the last three go only with WRITE and OPTIONAL. */
enum {
    BURGH_READ = 0,     /**< Entities must have it. */
    BURGH_WRITE = 1,    /**< It is written as well as read. */
    BURGH_OPTIONAL = 2, /**< Entities, or for a singleton the world, may lack it. */
    BURGH_WITHOUT = 4,  /**< Entities must lack it. */
    BURGH_ANY = 8,      /**< Entities must have at least one of the terms marked so. */
    /** A system skips chunks in which no term marked so was written since its last run. It may
     * also be given rows that did not change, so its work must be safe to repeat. */
    BURGH_CHANGED = 16,
    BURGH_LOOKUP = 32,    /**< Systems only: used by handle or through another query. */
    BURGH_SINGLETON = 64, /**< Systems only: a singleton, without which it does not run. */
    BURGH_RESOURCE = 128  /**< Systems only: the id is a resource. */
};

/** One thing that a query asks for, or that a system touches. */
typedef struct burgh_term {
    uint32_t id;    /**< A component, or with BURGH_RESOURCE a resource. */
    uint32_t flags; /**< BURGH_READ, BURGH_WRITE and the rest. */
} burgh_term;

/** One call of a job function: a run of rows from one chunk, or a range of items. It lasts until
 * the function returns. */
typedef struct burgh_job burgh_job;

/** The work of a system or a loop. */
typedef void burgh_job_function(burgh_job *job, void *context);

/** Registers a query of up to 64 terms. The same terms give the same query, which lasts as long
 * as the world. It visits archetypes in the order of their components' names, then row by row. */
BURGH_API burgh_status burgh_query_register(burgh_world *world, const burgh_term *terms,
                                            uint32_t term_count, burgh_query *query,
                                            burgh_error *error);

/** How many entities match. */
BURGH_API uint32_t burgh_query_count(const burgh_world *world, burgh_query query);

/** Calls `function` in order, on this thread, for the entities that match. It counts as a job, and
 * may only read. Fails with ACCESS if it tries more, or with what it gives burgh_job_fail. */
BURGH_API burgh_status burgh_query_each(const burgh_world *world, burgh_query query,
                                        burgh_job_function *function, void *context,
                                        burgh_error *error);

/** @} */
/** @name Systems
 * @{ */

/** Phases run from low to high, and any number between or beyond these will do. */
enum {
    BURGH_PHASE_INPUT = -100,      /**< What comes from outside, such as the wind. */
    BURGH_PHASE_UPDATE = 0,        /**< Daily life, and most of a game's own rules. */
    BURGH_PHASE_ROUTE = 100,       /**< Paths are found. */
    BURGH_PHASE_STEER = 200,       /**< Agents choose their velocities. */
    BURGH_PHASE_MOVE = 300,        /**< Agents move. */
    BURGH_PHASE_ENVIRONMENT = 400, /**< The air is updated. */
    BURGH_PHASE_OBSERVE = 500      /**< What happened is counted. */
};

/** The flags of a system. */
enum {
    /** Rows are visited in order on one thread, so jobs may write resources and by handle. Without
     * this, the calls come in any order, even in a world with one thread. */
    BURGH_SYSTEM_SERIAL = 1,
    /** Called once with no rows, as a system with no query is, but only if something matches. */
    BURGH_SYSTEM_ONCE = 2,
    /** Runs in every tick on a share of its entities, so that each is visited once an interval:
     * when it has its turn, as in burgh_job_turn. It can read neither events nor BURGH_CHANGED
     * terms. */
    BURGH_SYSTEM_STAGGERED = 4,
    /** Called once with no rows, alone, when the tick is over and counted, and if it has a query
     * only if something then matches. It may read and change the state as the host does between
     * steps, through any layer, but neither step, load, restore nor register. Input logs leave out
     * what it does, since a replay runs it too. It takes no other flag, records no commands,
     * and can read neither events nor BURGH_CHANGED terms. */
    BURGH_SYSTEM_BETWEEN_TICKS = 16
};

/** Work that the world does as it steps. Systems are ordered by phase, then `before` and `after`,
 * then name. Those whose terms do not conflict may run at the same time, and one system's calls may
 * too. One with a query runs only when something matches it. */
typedef struct burgh_system_def {
    uint32_t struct_size;
    uint32_t flags;   /**< BURGH_SYSTEM_ flags. */
    const char *name; /**< 1 to 63 bytes. */
    burgh_job_function *function;
    void *context;           /**< Not state: nothing that changes in it may affect results. */
    const burgh_term *terms; /**< Its query, and all else that it reads and writes. */
    uint32_t term_count;
    uint32_t context_size; /**< Bytes of `context` to copy. With 0 the pointer itself is kept. */
    int32_t phase;         /**< Default BURGH_PHASE_UPDATE. */
    uint32_t interval;     /**< Ticks. It is due when `tick % interval == offset`. Default 1. */
    uint32_t offset;       /**< Ticks, below the interval. */
    uint32_t rows_per_job; /**< Splits chunks finer, for costly rows. Default: whole chunks. */
    const char *before;    /**< Names of systems in the same phase, separated by commas. */
    const char *after;     /**< Likewise. A name that is not registered is ignored. */
    const char *barrier;   /**< Where its commands play back. Default: the end of the tick. */
} burgh_system_def;

/** Adds a system. `system` may be NULL. Fails with ALREADY_EXISTS, LIMIT past 1024 systems,
 * NOT_FOUND for an unknown barrier, or INVALID_ARGUMENT, as when `before` and `after` form a
 * circle. */
BURGH_API burgh_status burgh_system_register(burgh_world *world, const burgh_system_def *def,
                                             burgh_system *system, burgh_error *error);

/** The system of that name, or 0. */
BURGH_API burgh_system burgh_system_find(const burgh_world *world, const char *name);

/** Adds a BURGH_LOOKUP, BURGH_SINGLETON or BURGH_RESOURCE term to a system. */
BURGH_API burgh_status burgh_system_declare(burgh_world *world, burgh_system system,
                                            burgh_term term, burgh_error *error);

/** Changes when a system is due, in ticks. An interval of 0 switches it off. The schedule is part
 * of the program, not of the state: if it follows from state, set it in a `rebuild` hook too.
 *
 * A system that reads events is given those of its last `interval` ticks, and has no memory of what
 * it saw. So its first run after a change may miss or repeat events that were already waiting.
 * Those made after the change are seen exactly once. */
BURGH_API burgh_status burgh_system_schedule(burgh_world *world, burgh_system system,
                                             uint32_t interval, uint32_t offset,
                                             burgh_error *error);

/** Adds a barrier after the systems of `phase`, which plays the commands of the systems that name
 * it. Fails with ALREADY_EXISTS. */
BURGH_API burgh_status burgh_barrier_register(burgh_world *world, const char *name, int32_t phase,
                                              burgh_error *error);

/** @} */
/** @name Inside a job
 * A job may touch only what its system's terms declare. A checked world holds it to that.
 * @{ */

/** The world that the job runs in. */
BURGH_API burgh_world *burgh_job_world(const burgh_job *job);

/** How many rows or items this call covers. How work is cut into calls must not affect results. */
BURGH_API uint32_t burgh_job_count(const burgh_job *job);

/** The place of this call's first row among all that the loop visits, or its first item. */
BURGH_API uint32_t burgh_job_first(const burgh_job *job);

/** A number below the world's thread count that no other running job has. For scratch only.
 * Under burgh_query_each it is always 0. */
BURGH_API uint32_t burgh_job_thread(const burgh_job *job);

/** The entity of a row, counted from the start of the call. No entity if there is no such row. */
BURGH_API burgh_entity burgh_job_entity(const burgh_job *job, uint32_t row);

/** Writes the entity of every row into an array of burgh_job_count, which is quicker than asking
 * for each. In a call over items it writes nothing. */
BURGH_API void burgh_job_entities(const burgh_job *job, burgh_entity *entities);

/** The rows of this call whose turn it is, rising, and their `count`, as scratch memory. Each
 * entity has one turn in every `turns` runs of the system. Which one follows from its handle alone,
 * so it keeps it whatever it gains or loses. This suits a system that would rather take a chunk's
 * share in one call than be BURGH_SYSTEM_STAGGERED. */
BURGH_API const uint32_t *burgh_job_turn(burgh_job *job, uint32_t turns, uint32_t *count);

/** A column of burgh_job_count values. NULL if these rows lack the component, or if it is a term
 * of the query and they have it switched off. A tag gives a pointer that is only good to test. */
BURGH_API const void *burgh_job_read(burgh_job *job, burgh_component component);

/** The same for writing, which marks the chunk as changed. */
BURGH_API void *burgh_job_write(burgh_job *job, burgh_component component);

/** Another entity's component for writing, or NULL if it is dead or lacks it. No other call that
 * could run at the same time may read or write that value. */
BURGH_API void *burgh_job_write_entity(burgh_job *job, burgh_entity entity,
                                       burgh_component component);

/** A singleton for writing, or NULL if there is none. For a serial system, or a single call. */
BURGH_API void *burgh_job_write_singleton(burgh_job *job, burgh_component component);

/** Memory that lasts until this call returns, aligned to 64 bytes and not cleared. If there is
 * none, this fails the step and returns NULL. */
BURGH_API void *burgh_job_scratch(burgh_job *job, size_t count, size_t item_size);

/** Makes the step return this error, with the system's name. `message` may be NULL. Of several
 * failures in a tick, the first in the order of systems and rows is reported. */
BURGH_API void burgh_job_fail(burgh_job *job, burgh_status status, const char *message);

/** Calls `function` on ranges of `grain` items (0 means 1) that cover 0 to `count`, and waits. In a
 * system that is called once they run in parallel, and elsewhere in order on this thread. */
BURGH_API void burgh_job_for(burgh_job *job, uint32_t count, uint32_t grain,
                             burgh_job_function *function, void *context);

/** The same over the chunks of a query, in runs of at most `grain` rows; 0 means whole chunks. */
BURGH_API void burgh_job_each(burgh_job *job, burgh_query query, uint32_t grain,
                              burgh_job_function *function, void *context);

/** @} */
/** @name Commands
 * Jobs change structure by recording commands. A barrier plays them back in the order of (system,
 * row, record). A command on a dead entity is skipped, and counted in "commands.skipped". A bad
 * argument or a lack of memory fails the step.
 * @{ */

/** Where one call of a job records its commands. It lasts until that call returns. */
typedef struct burgh_commands burgh_commands;

/** The recorder for what a row or item of this call wants. Ask again for each row. `row` must be
 * below burgh_job_count, except in a system that is called once. */
BURGH_API burgh_commands *burgh_job_commands(burgh_job *job, uint32_t row);

/** Records a burgh_entity_create. The handle is provisional: it is good only in later commands of
 * the same call, as their target or inside their values. */
BURGH_API burgh_entity burgh_commands_create(burgh_commands *commands, burgh_entity prefab,
                                             const burgh_value *values, uint32_t value_count);

/** Records a burgh_entity_destroy. */
BURGH_API void burgh_commands_destroy(burgh_commands *commands, burgh_entity entity);

/** Records a burgh_entity_set. */
BURGH_API void burgh_commands_set(burgh_commands *commands, burgh_entity entity,
                                  burgh_component component, const void *data);

/** Records a burgh_entity_remove. */
BURGH_API void burgh_commands_remove(burgh_commands *commands, burgh_entity entity,
                                     burgh_component component);

/** Records a burgh_entity_switch, which does nothing if the entity then lacks the component. */
BURGH_API void burgh_commands_switch(burgh_commands *commands, burgh_entity entity,
                                     burgh_component component, bool on);

/** Records a burgh_entity_create_many. `entities`, unless NULL, gets the provisional handles. */
BURGH_API void burgh_commands_create_many(burgh_commands *commands, burgh_entity prefab,
                                          const burgh_value *columns, uint32_t column_count,
                                          uint32_t count, burgh_entity *entities);

/** As burgh_commands_set for each in turn, but quicker. `values` holds `count`, or is NULL. */
BURGH_API void burgh_commands_set_many(burgh_commands *commands, const burgh_entity *entities,
                                       uint32_t count, burgh_component component,
                                       const void *values);

/** As burgh_commands_remove for each in turn, but quicker. */
BURGH_API void burgh_commands_remove_many(burgh_commands *commands, const burgh_entity *entities,
                                          uint32_t count, burgh_component component);

/** @} */
/** @name For the host's renderer and user interface
 * None of these changes the state.
 * @{ */

/** From now on, keeps a copy of this component of each new event. The copies pile up without limit
 * until burgh_events_next takes them. */
BURGH_API burgh_status burgh_events_subscribe(burgh_world *world, burgh_component component,
                                              burgh_error *error);

/** One component of an event, as it was when the event was made. */
typedef struct burgh_event_copy {
    uint64_t tick;    /**< The first tick in which systems could see it. */
    const void *data; /**< Good until the world is next stepped or changed. Its lists are empty. */
    burgh_component component;
    uint32_t size; /**< Bytes of data. */
} burgh_event_copy;

/** Takes the oldest copy that is waiting. False when there is none. A restore or a load neither
 * drops copies nor adds any, so ticks that run again after a rollback give their events again. */
BURGH_API bool burgh_events_next(burgh_world *world, burgh_event_copy *event);

/** A renderer's axes. East is +x in all of them. */
typedef enum burgh_axes {
    BURGH_AXES_Z_UP_RIGHT_HANDED = 0, /**< North +y: Burgh's own. */
    BURGH_AXES_Z_UP_LEFT_HANDED = 1,  /**< North -y. */
    BURGH_AXES_Y_UP_RIGHT_HANDED = 2, /**< North -z. */
    BURGH_AXES_Y_UP_LEFT_HANDED = 3   /**< North +z. */
} burgh_axes;

/** Where to draw an entity, in the def's axes. */
typedef struct burgh_pose {
    burgh_entity entity;
    burgh_entity prefab;    /**< Its PrefabRef, or no entity. */
    burgh_vector3 position; /**< Metres from the def's origin. */
    burgh_quaternion rotation;
} burgh_pose;

/** Which poses to read, and in what form. */
typedef struct burgh_poses_def {
    uint32_t struct_size;
    burgh_query query;
    /** From 0, before the last tick, to 1, after it. Pass the driver's `fraction`, or with no
     * driver 1: the default of 0 draws a tick late. */
    double fraction;
    burgh_point3 origin; /**< In Burgh's axes. Put it near the camera to keep floats precise. */
    burgh_axes axes;
    uint32_t stride; /**< Bytes from one pose to the next. Default sizeof(burgh_pose). */
} burgh_poses_def;

/** Writes the burgh_pose of each entity in the query that has a Transform, or that drives or rides
 * in traffic, up to `capacity`, and sets `count` to how many there are, which may be more. `poses`
 * may be NULL. From the first call on, steps remember the query's earlier poses; an entity with
 * none is drawn where it is. */
BURGH_API burgh_status burgh_poses_read(burgh_world *world, const burgh_poses_def *def, void *poses,
                                        uint32_t capacity, uint32_t *count, burgh_error *error);

/** Wall time spent in one system or barrier since the world was made. */
typedef struct burgh_timing {
    const char *name;
    uint64_t runs;
    uint64_t nanoseconds;
} burgh_timing;

/** The totals of the systems in their order, then of the barriers. False past the last. */
BURGH_API bool burgh_timing_at(const burgh_world *world, uint32_t index, burgh_timing *timing);

/** One run of a system or barrier. */
typedef struct burgh_span {
    const char *name;
    uint64_t tick;
    uint64_t start; /**< From burgh_clock_nanoseconds. */
    uint64_t end;   /**< Likewise. */
    uint32_t thread;
} burgh_span;

/** Hears of one run. It may call only what a job may. `span` lasts until it returns. */
typedef void burgh_span_function(const burgh_span *span, void *context);

/** Reports every run to `function`, on the thread that steps. NULL stops it. */
BURGH_API void burgh_world_trace(burgh_world *world, burgh_span_function *function, void *context);

/** @} */
/** @name Saves
 * The whole state as bytes that any platform and any later release can read. Nothing from here to
 * the end of this header is for jobs.
 * @{ */

#define BURGH_SAVE_FORMAT 1 /**< The format that is written, and the newest that is read. */

/** Writes the state, and sets `size` to its bytes. With NULL `bytes` it only sets the size. Fails
 * with LIMIT, and still sets the size, if that is more than `capacity`. It allocates nothing. */
BURGH_API burgh_status burgh_world_save(const burgh_world *world, void *bytes, size_t capacity,
                                        size_t *size, burgh_error *error);

/** Takes the next bytes of a save. A status other than BURGH_OK ends the saving. */
typedef burgh_status burgh_write_function(const void *bytes, size_t size, void *context,
                                          burgh_error *error);

/** Gives the bytes of burgh_world_save to `write` a piece at a time, so that they are never all in
 * memory. It allocates nothing. Fails as `write` does. */
BURGH_API burgh_status burgh_world_save_to(const burgh_world *world, burgh_write_function *write,
                                           void *context, burgh_error *error);

/** Replaces the state with a save's. Register and install everything first. Components, resources
 * and fields are matched by name or alias, and what the save lacks takes its default. Components
 * and resources that the world lacks are kept for the next save, with a notice to its log. Fails
 * with BAD_DATA, UNSUPPORTED for a newer format, LIMIT, or as a `rebuild` hook does. */
BURGH_API burgh_status burgh_world_load(burgh_world *world, const void *bytes, size_t size,
                                        burgh_error *error);

/** The parts of the state. */
typedef enum burgh_part_kind {
    BURGH_PART_NONE = 0,
    BURGH_PART_CLOCK = 1,    /**< The tick, its length and the seed. */
    BURGH_PART_ENTITIES = 2, /**< Which entities are alive, their order, and the free ids. */
    BURGH_PART_COMPONENT = 3,
    BURGH_PART_SINGLETON = 4,
    BURGH_PART_RESOURCE = 5,
    BURGH_PART_COUNTER = 6
} burgh_part_kind;

/** A component that is in use, a singleton, a resource, or a counter that is not 0. */
typedef struct burgh_save_part {
    const char *name;
    uint64_t count; /**< Entities that have the component, the counter's value, or else 1. */
    uint64_t bytes; /**< Of its values in the save. */
    burgh_part_kind kind;
} burgh_save_part;

/** Hears of one part of a save. `part` and its name last until it returns. */
typedef void burgh_save_part_function(const burgh_save_part *part, void *context);

/** What a save says of its world. */
typedef struct burgh_save_summary {
    uint32_t struct_size;
    uint32_t format; /**< From 1 to BURGH_SAVE_FORMAT. */
    uint32_t entity_count;
    uint32_t reserved;
    uint64_t seed;
    uint64_t tick;
    double tick_seconds;
    uint64_t state_hash; /**< As burgh_world_hash gave it. */
} burgh_save_summary;

/** Reads a save with no need of the program that wrote it, and calls `function` for each part, by
 * kind and then name. `allocator`, `function` and `summary` may be NULL. Fails as a load does. */
BURGH_API burgh_status burgh_save_summarise(const burgh_allocator *allocator, const void *bytes,
                                            size_t size, burgh_save_part_function *function,
                                            void *context, burgh_save_summary *summary,
                                            burgh_error *error);

/** The first difference between two states. */
typedef struct burgh_difference {
    burgh_part_kind kind;       /**< BURGH_PART_NONE if the states are the same. */
    burgh_entity entity;        /**< For ENTITIES and COMPONENT. */
    char name[BURGH_NAME_SIZE]; /**< Of the component, singleton, resource or counter. */
    char field[256];            /**< Such as "position[1]" or "layers[0].values[517]". */
    char left[128];             /**< The value in the left world, or a word such as "absent". */
    char right[128];            /**< The same in the right. */
    char message[1024];         /**< All of it for people to read, and any gap in the clocks. */
} burgh_difference;

/** Whether two states differ. It looks among the entities by index, then in singletons, resources
 * and counters by name, then in the order of rows and free ids, and last in the clock. Floats are
 * compared by their bits. `difference` may be NULL. To compare saves, load them first. */
BURGH_API bool burgh_world_diff(const burgh_world *left, const burgh_world *right,
                                burgh_difference *difference);

/** @} */
/** @name Snapshots and forks
 * @{ */

/** A copy of the state in memory, for rollback. It may outlive its world, but not the context of
 * that world's allocator. */
typedef struct burgh_snapshot burgh_snapshot;

/** Copies the state into `*snapshot`, or if that is NULL into a new one, which you own. One that is
 * used again allocates only when the world has outgrown it, and skips resources that were not
 * edited. If memory runs out it holds nothing, and can be used again. */
BURGH_API burgh_status burgh_snapshot_take(const burgh_world *world, burgh_snapshot **snapshot,
                                           burgh_error *error);

/** Puts the state back. Resources that were not edited since are neither copied nor rebuilt. The
 * world may be another with the same registrations, such as a fork. What it has registered since
 * is treated as a load treats what a save lacks. Fails with MISMATCH if it has other registrations,
 * or as a `rebuild` hook does. */
BURGH_API burgh_status burgh_snapshot_restore(burgh_world *world, const burgh_snapshot *snapshot,
                                              burgh_error *error);

/** As burgh_world_save_to would have done when the snapshot was taken. Any thread may call it,
 * whatever the world is doing, so long as the snapshot is not taken again or freed meanwhile. */
BURGH_API burgh_status burgh_snapshot_save_to(const burgh_snapshot *snapshot,
                                              burgh_write_function *write, void *context,
                                              burgh_error *error);

/** Frees a snapshot. */
BURGH_API void burgh_snapshot_destroy(burgh_snapshot *snapshot);

/** Makes a world, which you own, with the same state, registrations, systems and ids. A system's
 * context that was not copied is shared. `def` gives the threads, flags, memory and log, but not
 * the seed or tick length; NULL takes the original's. Fails as burgh_world_create or a `rebuild`
 * hook does; `*fork` is then NULL. */
BURGH_API burgh_status burgh_world_fork(const burgh_world *world, const burgh_world_def *def,
                                        burgh_world **fork, burgh_error *error);

/** @} */
/** @name Input logs
 * A log replays with the program and the release of Burgh that recorded it.
 * @{ */

/** Starts a log: the state as it is now, each change that the host then makes to it through any
 * layer, and the hash after every `hash_interval` ticks (0 means 1). Restoring a snapshot that was
 * taken along the way rewinds the log with the world. It replaces a log that is under way. Install
 * layers and register cell maps first, or the log may not replay. */
BURGH_API burgh_status burgh_recording_start(burgh_world *world, uint32_t hash_interval,
                                             burgh_error *error);

/** Writes the log so far, as burgh_world_save writes a save, and goes on recording. Fails with
 * LIMIT, NOT_FOUND if there is no log, or OUT_OF_MEMORY if a change could not be recorded. */
BURGH_API burgh_status burgh_recording_write(burgh_world *world, void *bytes, size_t capacity,
                                             size_t *size, burgh_error *error);

/** Drops the log, if there is one. */
BURGH_API void burgh_recording_stop(burgh_world *world);

/** A log that is being played into a world. */
typedef struct burgh_replay burgh_replay;

/** Loads a log's first state into a world that has the recording program's registrations and
 * systems. The world must outlive the replay. Fails as a load does; `*replay` is then NULL. */
BURGH_API burgh_status burgh_replay_create(burgh_world *world, const void *bytes, size_t size,
                                           burgh_replay **replay, burgh_error *error);

/** Runs up to `ticks` ticks with their inputs; UINT64_MAX runs to the end. At the first hash that
 * differs it fails with MISMATCH, and leaves the world at that tick. It also fails with BAD_DATA,
 * with NOT_FOUND if the world lacks what the log changes, or as a step or a recorded call does. */
BURGH_API burgh_status burgh_replay_step(burgh_replay *replay, uint64_t ticks, burgh_error *error);

/** Whether the whole log has been played. */
BURGH_API bool burgh_replay_finished(const burgh_replay *replay);

/** Frees a replay, and leaves its world as it is. */
BURGH_API void burgh_replay_destroy(burgh_replay *replay);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
