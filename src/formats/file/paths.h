/* Questions about paths. */
#ifndef BURGH_FORMATS_FILE_PATHS_H
#define BURGH_FORMATS_FILE_PATHS_H

#include <burgh/base.h>

#include <limits.h>

/* What follows the last slash. NULL for NULL. */
const char *burgh_name_in_path(const char *path);

/* Cuts off the last name, and returns the folder that is left: "." if there is none. */
const char *burgh_path_cut_to_folder(char *path);

/* Where a file would be written, also through symbolic links to what is not there yet. False, with
 * errno set, if the way is too long or goes round. */
bool burgh_path_follow(const char *path, char target[PATH_MAX]);

/* A pipe can be read only once, and opening it again would wait for a writer that never comes. */
bool burgh_is_pipe(const char *path);

/* Fails as writing the file would, but leaves it as it is. NULL is ignored. */
burgh_status burgh_check_writable(const char *path, burgh_error *error);

#endif
