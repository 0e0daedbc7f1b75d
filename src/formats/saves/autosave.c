/* Numbered autosaves. No file is ever renamed or overwritten, and old ones go only once the new one
   is on the disk, so a crash at any point leaves at least as many good saves as there were. */
#include <burgh/io.h>

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "assets/arguments.h"
#include "base/error.h"
#include "base/text.h"
#include "formats/file/paths.h"

enum { USUAL_KEEP = 3, MOST_DIGITS = 18 };

typedef struct series {
    char folder[PATH_MAX]; /* With its closing slash, or empty. */
    char prefix[PATH_MAX]; /* Such as "town.auto-". */
    const char *extension;
} series;

static void name_series(const char *path, series *files) {
    const char *name = burgh_name_in_path(path);
    const char *dot = strrchr(name, '.');
    bool has_extension = dot != NULL && dot != name;
    int stem_length = (int)(has_extension ? (size_t)(dot - name) : strlen(name));
    files->extension = has_extension ? dot : ".burgh";
    (void)snprintf(files->folder, PATH_MAX, "%.*s", (int)(name - path), path);
    (void)snprintf(files->prefix, PATH_MAX, "%.*s.auto-", stem_length, name);
}

static bool path_of(const series *files, unsigned long long number, char *path) {
    return snprintf(path, PATH_MAX, "%s%s%llu%s", files->folder, files->prefix, number,
                    files->extension) < PATH_MAX;
}

/* 0 unless the name is exactly one that this file would write. */
static unsigned long long number_of(const series *files, const char *name) {
    size_t length = strlen(files->prefix);
    if (strncmp(name, files->prefix, length) != 0 || name[length] == '0') {
        return 0;
    }
    const char *digits = name + length;
    size_t count = strspn(digits, "0123456789");
    bool fits = count <= MOST_DIGITS && strcmp(digits + count, files->extension) == 0;
    return fits ? strtoull(digits, NULL, 10) : 0;
}

/* Removes those numbered up to `last_unwanted`, and returns the highest number. */
static unsigned long long remove_old(const series *files, unsigned long long last_unwanted) {
    DIR *folder = opendir(files->folder[0] != '\0' ? files->folder : ".");
    if (folder == NULL) {
        return 0;
    }
    unsigned long long highest = 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        unsigned long long number = number_of(files, entry->d_name);
        highest = number > highest ? number : highest;
        char path[PATH_MAX];
        if (number > 0 && number <= last_unwanted && path_of(files, number, path)) {
            /* One that cannot be removed does no harm. */
            (void)unlink(path);
        }
    }
    closedir(folder);
    return highest;
}

/* Of the world, or if that is NULL of the snapshot. */
static burgh_status autosave(const burgh_world *world, const burgh_snapshot *snapshot,
                             const char *path, uint32_t keep, char *written, size_t written_size,
                             burgh_error *error) {
    series files;
    char next[PATH_MAX];
    if (path == NULL || path[0] == '\0' || strlen(path) >= PATH_MAX) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "The name for autosaves is empty or too long.");
    }
    name_series(path, &files);
    unsigned long long number = remove_old(&files, 0) + 1;
    if (!path_of(&files, number, next)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "The name for autosaves is too long.");
    }
    BURGH_TRY(world != NULL ? burgh_save_file_write(world, next, error)
                            : burgh_snapshot_file_write(snapshot, next, error));
    keep = keep != 0 ? keep : USUAL_KEEP;
    (void)remove_old(&files, number > keep ? number - keep : 0);
    if (written != NULL && written_size > 0) {
        (void)burgh_text_copy(written, written_size, next);
    }
    return BURGH_OK;
}

burgh_status burgh_save_file_autosave(const burgh_world *world, const char *path, uint32_t keep,
                                      char *written, size_t written_size, burgh_error *error) {
    BURGH_NEED(world);
    return autosave(world, NULL, path, keep, written, written_size, error);
}

burgh_status burgh_snapshot_file_autosave(const burgh_snapshot *snapshot, const char *path,
                                          uint32_t keep, char *written, size_t written_size,
                                          burgh_error *error) {
    BURGH_NEED(snapshot);
    return autosave(NULL, snapshot, path, keep, written, written_size, error);
}
