/* Atomic and durable files, and the folders that hold them. */
#include "formats/file/output.h"

#include "base/error.h"
#include "formats/file/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { TEMPORARY_ATTEMPTS = 10000, ABANDONED_SECONDS = 60 };

struct burgh_output {
    FILE *stream;
    int failure;              /* The errno of the first write that failed. */
    char name[PATH_MAX];      /* As the caller gave it. */
    char target[PATH_MAX];    /* With links followed. Empty when it is written directly. */
    char temporary[PATH_MAX]; /* Empty while that file has no name. */
    char buffer[1 << 16];
};

static const char *remedy_for(int cause) {
    switch (cause) {
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return " Free some space, or write to another disk.";
    case EPIPE:
        return " What was reading it has stopped.";
    case ENOENT:
        return " Make its folder first.";
    case EISDIR:
        return " Name a file.";
    case EACCES:
    case EROFS:
        return " Choose a folder that you may write to.";
    default:
        return "";
    }
}

burgh_status burgh_not_written(const char *path, int cause, burgh_error *error) {
    return BURGH_FAIL(error, BURGH_ERROR_SYSTEM, "%s: the file cannot be written: %s.%s", path,
                      strerror(cause), remedy_for(cause));
}

/* Gives a name to the open file `unnamed`, or with -1 makes a file. Returns its descriptor, or -1.
 */
static int name_temporary(burgh_output *output, int unnamed) {
    char source[32];
    snprintf(source, sizeof source, "/proc/self/fd/%d", unnamed);
    int folder_length = (int)(burgh_name_in_path(output->target) - output->target);
    int descriptor = -1;
    for (int attempt = 0; attempt < TEMPORARY_ATTEMPTS; attempt++) {
        if (snprintf(output->temporary, PATH_MAX, "%.*s.burgh-%ld-%d.tmp", folder_length,
                     output->target, (long)getpid(), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        if (unnamed < 0) {
            descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        } else if (linkat(AT_FDCWD, source, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) == 0) {
            descriptor = unnamed;
        }
        if (descriptor >= 0 || errno != EEXIST) {
            break;
        }
    }
    if (descriptor < 0) {
        output->temporary[0] = '\0';
    }
    return descriptor;
}

/* A writer keeps its file locked. One with no lock and no recent write is what a kill has left. */
void burgh_folder_remove_abandoned(const char *path) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        int file = fnmatch(".burgh-[0-9]*-[0-9]*.tmp", entry->d_name, 0) == 0
                       ? openat(dirfd(folder), entry->d_name,
                                O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
                       : -1;
        if (file < 0) {
            continue;
        }
        struct stat facts;
        if (fstat(file, &facts) == 0 && time(NULL) - facts.st_mtime > ABANDONED_SECONDS &&
            flock(file, LOCK_EX | LOCK_NB) == 0) {
            (void)unlinkat(dirfd(folder), entry->d_name, 0);
        }
        close(file);
    }
    closedir(folder);
}

/* NFS, for one, has no files without names. */
static int open_temporary(burgh_output *output) {
    char path[PATH_MAX];
    const char *folder = burgh_path_cut_to_folder(memcpy(path, output->target, PATH_MAX));
#ifdef O_TMPFILE
    int unnamed = access("/proc/self/fd", X_OK) == 0
                      ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
                      : -1;
    if (unnamed >= 0) {
        return unnamed;
    }
#endif
    burgh_folder_remove_abandoned(folder);
    int descriptor = name_temporary(output, -1);
    if (descriptor >= 0) {
        (void)flock(descriptor, LOCK_EX | LOCK_NB);
    }
    return descriptor;
}

/* The open descriptor that a path such as /dev/stdout names, or -1. */
static int descriptor_named(const char *path) {
    static const char folder[] = "/dev/fd/";
    if (strncmp(path, folder, strlen(folder)) == 0) {
        const char *digits = path + strlen(folder);
        size_t count = strspn(digits, "0123456789");
        return count > 0 && count < 8 && digits[count] == '\0' ? (int)strtol(digits, NULL, 10) : -1;
    }
    return strcmp(path, "/dev/stdout") == 0   ? STDOUT_FILENO
           : strcmp(path, "/dev/stderr") == 0 ? STDERR_FILENO
                                              : -1;
}

static int open_descriptor(burgh_output *output) {
    /* It may lead to a file that the shell is appending to, which must not be replaced. */
    int given = descriptor_named(output->name);
    if (given >= 0) {
        return fcntl(given, F_DUPFD_CLOEXEC, 0);
    }
    struct stat old;
    bool exists = stat(output->name, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return open(output->name, O_WRONLY | O_CLOEXEC);
    }
    if (!burgh_path_follow(output->name, output->target)) {
        return -1;
    }
    int descriptor = open_temporary(output);
    if (descriptor >= 0 && exists) {
        /* Some file systems have no modes, and the file is worth having even so. */
        (void)fchmod(descriptor, old.st_mode & 0777);
    }
    return descriptor;
}

burgh_status burgh_output_open(const char *path, burgh_output **output, burgh_error *error) {
    *output = NULL;
    if (path == NULL || path[0] == '\0' || strlen(path) >= PATH_MAX) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "The name of a file to write is empty or too long.");
    }
    burgh_output *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_OUT_OF_MEMORY,
                          "%s: there is not enough memory to write it.", path);
    }
    memcpy(made->name, path, strlen(path) + 1);
    int descriptor = open_descriptor(made);
    made->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (made->stream == NULL) {
        int cause = errno;
        if (descriptor >= 0) {
            close(descriptor);
        }
        burgh_output_abandon(made);
        return burgh_not_written(path, cause, error);
    }
    setvbuf(made->stream, made->buffer, _IOFBF, sizeof made->buffer);
    *output = made;
    return BURGH_OK;
}

static void note(burgh_output *output, bool succeeded) {
    if (!succeeded && output->failure == 0) {
        output->failure = errno != 0 ? errno : EIO;
    }
}

void burgh_output_write(burgh_output *output, const void *bytes, size_t size) {
    if (output->failure == 0 && size > 0) {
        note(output, fwrite(bytes, 1, size, output->stream) == size);
    }
}

void burgh_output_text(burgh_output *output, const char *text) {
    burgh_output_write(output, text, strlen(text));
}

void burgh_output_print(burgh_output *output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note(output, vfprintf(output->stream, format, arguments) >= 0);
    va_end(arguments);
}

bool burgh_output_failed(const burgh_output *output) {
    return output->failure != 0;
}

/* A new name outlasts a power cut only once its folder is on the disk. Not every file system can
 * promise that, and the file is in place either way. */
static void flush_folder(char *path) {
    int descriptor = open(burgh_path_cut_to_folder(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        (void)fsync(descriptor);
        close(descriptor);
    }
}

burgh_status burgh_output_commit(burgh_output *output, burgh_error *error) {
    bool replaces = output->target[0] != '\0';
    note(output, fflush(output->stream) == 0);
    note(output, !replaces || fsync(fileno(output->stream)) == 0 || errno == EINVAL);
    if (replaces && output->failure == 0 && output->temporary[0] == '\0') {
        note(output, name_temporary(output, fileno(output->stream)) >= 0);
    }
    note(output, fclose(output->stream) == 0);
    output->stream = NULL;
    if (replaces && output->failure == 0) {
        note(output, rename(output->temporary, output->target) == 0);
    }
    burgh_status status = BURGH_OK;
    if (output->failure != 0) {
        status = burgh_not_written(output->name, output->failure, error);
    } else if (replaces) {
        output->temporary[0] = '\0';
        flush_folder(output->target);
    }
    burgh_output_abandon(output);
    return status;
}

void burgh_output_abandon(burgh_output *output) {
    if (output == NULL) {
        return;
    }
    if (output->stream != NULL) {
        fclose(output->stream);
    }
    if (output->temporary[0] != '\0') {
        unlink(output->temporary);
    }
    free(output);
}

burgh_status burgh_output_finish(burgh_output *output, burgh_status status, burgh_error *error) {
    if (status == BURGH_OK) {
        return burgh_output_commit(output, error);
    }
    burgh_output_abandon(output);
    return status;
}

burgh_status burgh_output_save(const char *path, const void *bytes, size_t size,
                               burgh_error *error) {
    burgh_output *output = NULL;
    BURGH_TRY(burgh_output_open(path, &output, error));
    burgh_output_write(output, bytes, size);
    return burgh_output_commit(output, error);
}

static burgh_status make_one_folder(const char *path, burgh_error *error) {
    struct stat facts;
    int cause = mkdir(path, 0777) == 0 ? 0 : errno;
    if (cause == 0) {
        char made[PATH_MAX];
        flush_folder(memcpy(made, path, strlen(path) + 1));
    }
    if (cause == 0 || (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode))) {
        return BURGH_OK;
    }
    if (cause == EEXIST) {
        return BURGH_FAIL(error, BURGH_ERROR_SYSTEM,
                          "%s: this is a file, but a folder is needed. Choose another name.", path);
    }
    return BURGH_FAIL(error, BURGH_ERROR_SYSTEM, "%s: the folder cannot be made: %s.", path,
                      strerror(cause));
}

burgh_status burgh_folder_make(const char *path, burgh_error *error) {
    char part[PATH_MAX];
    if (path == NULL || path[0] == '\0' || strlen(path) >= sizeof part) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "The name of a folder to make is empty or too long.");
    }
    memcpy(part, path, strlen(path) + 1);
    for (char *slash = strchr(part + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        BURGH_TRY(make_one_folder(part, error));
        *slash = '/';
    }
    return make_one_folder(part, error);
}
