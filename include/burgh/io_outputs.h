/* What a run writes: its map, grids, tables and report, a trace and an animation. They are part of
 * burgh::io.
 *
 *     burgh_observer_open(world, BURGH_DEF(burgh_observer_def, .ticks = ticks,
 *                                          .animation = "run.webp"), &observer, &error);
 *     burgh_observer_step(observer, ticks, &error);
 *     burgh_observer_finish(observer, &error);
 *     burgh_outputs_write(world, BURGH_DEF(burgh_outputs_def, .observer = observer), "out",
 * &error); burgh_observer_destroy(observer);
 *
 * Looking never changes a world's state, though it registers queries, so no call here is for jobs.
 * Each file is replaced whole or not at all, and one that cannot be written gives SYSTEM. */
#ifndef BURGH_IO_OUTPUTS_H
#define BURGH_IO_OUTPUTS_H

#include <burgh/ecs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- While the world runs ---- */

typedef struct burgh_observer burgh_observer;

typedef struct burgh_observer_def {
    uint32_t struct_size;
    uint32_t frames;       /**< The most that the animation has: 2 to 2000. Default 240. */
    uint64_t ticks;        /**< How long the run will be. Frames are spread over it. */
    const char *trace;     /**< Optional: a CSV file, with a row a tick for each moving agent. */
    const char *animation; /**< Optional: a WebP file. */
    const char *title;     /**< Optional: heads the frames. Default: the town's name. */
    uint32_t width;        /**< Of a frame: 320 to 2048 pixels. Default 960. */
    uint32_t reserved;
} burgh_observer_def;

/** Starts watching a world, which must outlive the observer. Even with no file to write, it notes
 * where agents go in a world with no town, for the map. Its memory does not grow with the run. */
BURGH_API burgh_status burgh_observer_open(burgh_world *world, const burgh_observer_def *def,
                                           burgh_observer **observer, burgh_error *error);

/** Steps the world as burgh_world_step does, and looks at it between ticks where it needs to. */
BURGH_API burgh_status burgh_observer_step(burgh_observer *observer, uint64_t ticks,
                                           burgh_error *error);

/** Puts the trace and the animation in place, also after fewer ticks than were announced. */
BURGH_API burgh_status burgh_observer_finish(burgh_observer *observer, burgh_error *error);

/** Files that were not finished are left as they were before the run. NULL is ignored. */
BURGH_API void burgh_observer_destroy(burgh_observer *observer);

/* ---- After the run ---- */

typedef struct burgh_outputs_def {
    uint32_t struct_size;
    uint32_t width;                 /**< Of the map: 320 to 8192 pixels. Default 1600. */
    const char *title;              /**< Optional. Default: the town's name. */
    const char *summary;            /**< Optional: the JSON of burgh_run_summarise. */
    const burgh_observer *observer; /**< Optional: gives the map the agents' trails. */
} burgh_outputs_def;

/** Makes a folder and writes into it all that applies to the world: map.png, report.html,
 * summary.json if it is given, the grids of each air layer, and the tables of exposure and of
 * monitors. `def` may be NULL. After a failure the folder may hold some of them. */
BURGH_API burgh_status burgh_outputs_write(burgh_world *world, const burgh_outputs_def *def,
                                           const char *folder, burgh_error *error);

/** Writes only the map, as a PNG file, with one layer of air. Fails with NOT_FOUND for a layer
 * other than 0 that the world lacks. */
BURGH_API burgh_status burgh_picture_write(burgh_world *world, const burgh_outputs_def *def,
                                           uint32_t layer, const char *path, burgh_error *error);

#ifdef __cplusplus
}
#endif
#endif
