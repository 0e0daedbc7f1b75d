/* Questions about paths. */
#include "formats/file/paths.h"

#include "base/error.h"
#include "formats/file/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

const char *burgh_name_in_path(const char *path) {
    const char *slash = path != NULL ? strrchr(path, '/') : NULL;
    return slash != NULL ? slash + 1 : path;
}

const char *burgh_path_cut_to_folder(char *path) {
    path[burgh_name_in_path(path) - path] = '\0';
    return path[0] != '\0' ? path : ".";
}

bool burgh_path_follow(const char *path, char target[PATH_MAX]) {
    char link[PATH_MAX];
    size_t kept = 0;
    for (int links = 0; links < MOST_LINKS; links++) {
        if ((size_t)snprintf(target + kept, PATH_MAX - kept, "%s", path) >= PATH_MAX - kept) {
            errno = ENAMETOOLONG;
            return false;
        }
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) {
            return true;
        }
        link[length] = '\0';
        path = link;
        kept = link[0] == '/' ? 0 : (size_t)(burgh_name_in_path(target) - target);
    }
    errno = ELOOP;
    return false;
}

bool burgh_is_pipe(const char *path) {
    struct stat about;
    return path != NULL && stat(path, &about) == 0 && S_ISFIFO(about.st_mode);
}

burgh_status burgh_check_writable(const char *path, burgh_error *error) {
    /* Opening and closing a named pipe would tell its reader that nothing more is to come. */
    if (path == NULL || burgh_is_pipe(path)) {
        return BURGH_OK;
    }
    burgh_output *output;
    BURGH_TRY(burgh_output_open(path, &output, error));
    burgh_output_abandon(output);
    return BURGH_OK;
}
