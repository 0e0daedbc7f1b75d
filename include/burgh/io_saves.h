/* Saves and input logs as files: compressed with zstd, and written so that a crash or a full disk
 * leaves the earlier file whole. Every message names the file. This is part of burgh::io. */
#ifndef BURGH_IO_SAVES_H
#define BURGH_IO_SAVES_H

#include <burgh/ecs_saves.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Fails with SYSTEM, or LIMIT for a state of more than 16 GiB. */
BURGH_API burgh_status burgh_save_file_write(const burgh_world *world, const char *path,
                                             burgh_error *error);

/** burgh_world_load from a file, compressed or not. */
BURGH_API burgh_status burgh_save_file_load(burgh_world *world, const char *path,
                                            burgh_error *error);

/** For the path "town.burgh", writes "town.auto-N.burgh", where N is one more than the highest
 * there is. Once that is on the disk, it removes all but the newest `keep` (0 means 3). `written`
 * gets the new path, and may be NULL. */
BURGH_API burgh_status burgh_save_file_autosave(const burgh_world *world, const char *path,
                                                uint32_t keep, char *written, size_t written_size,
                                                burgh_error *error);

/** burgh_save_describe for a file. */
BURGH_API burgh_status burgh_save_file_describe(const char *path,
                                                burgh_save_part_function *function, void *context,
                                                burgh_save_summary *summary, burgh_error *error);

/** burgh_world_diff for two files. A difference is no failure: look at its kind. */
BURGH_API burgh_status burgh_save_file_diff(const char *left_path, const char *right_path,
                                            burgh_difference *difference, burgh_error *error);

/** burgh_recording_write to a file. */
BURGH_API burgh_status burgh_recording_file_write(burgh_world *world, const char *path,
                                                  burgh_error *error);

/** burgh_replay_create from a file. */
BURGH_API burgh_status burgh_replay_file_open(burgh_world *world, const char *path,
                                              burgh_replay **replay, burgh_error *error);

#ifdef __cplusplus
}
#endif
#endif
