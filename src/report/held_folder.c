/* A folder that one run at a time writes into, and the list of what Burgh wrote there. */
#include "report/held_folder.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/file/input.h"
#include "formats/file/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_-."
#define WRITER "the folder of outputs"

enum { NAME_SIZE = 2 * BURGH_STEM_SIZE, CHECKSUM_DIGITS = 16, MOST_LISTED = 4096 };

typedef struct burgh_folder_entry {
    char name[NAME_SIZE];
    uint64_t checksum; /* If it is listed. */
    bool is_listed;    /* An earlier run wrote it, or else this one. */
    bool is_expected, is_written;
    struct stat before; /* When it was last expected. Zeros if it was not there. */
} entry;

burgh_output_path burgh_output_file(const char *folder, const char *stem, const char *ending) {
    burgh_output_path path;
    bool has_slash = folder[0] != '\0' && folder[strlen(folder) - 1] == '/';
    snprintf(path.text, sizeof path.text, "%s%s%s%s", folder, has_slash ? "" : "/", stem, ending);
    return path;
}

static burgh_output_path path_of(const burgh_held_folder *folder, const char *name) {
    return burgh_output_file(folder->path, name, "");
}

static entry *find(const burgh_held_folder *folder, const char *name) {
    for (uint32_t index = 0; index < folder->entries.count; index++) {
        if (strcmp(folder->entries.items[index].name, name) == 0) {
            return &folder->entries.items[index];
        }
    }
    return NULL;
}

/* NULL without memory. */
static entry *find_or_add(burgh_held_folder *folder, const char *name) {
    entry *found = find(folder, name);
    if (found == NULL && BURGH_ARRAY_PUSH(NULL, &folder->entries, (entry){0})) {
        found = &folder->entries.items[folder->entries.count - 1];
        burgh_text_copy(found->name, sizeof found->name, name);
    }
    return found;
}

/* Its lines are as xxhsum prints them. One that Burgh could not have written vouches for nothing.
 */
static burgh_status read_list(burgh_held_folder *folder, burgh_error *error) {
    char line[CHECKSUM_DIGITS + NAME_SIZE];
    for (uint32_t count = 0; count < MOST_LISTED && fgets(line, sizeof line, folder->list) != NULL;
         count++) {
        char *name;
        uint64_t checksum = strtoull(line, &name, 16);
        name += strspn(name, " ");
        size_t length = strspn(name, NAME_LETTERS);
        if (name == line + CHECKSUM_DIGITS + 2 && name[length] == '\n') {
            name[length] = '\0';
            entry *listed = find_or_add(folder, name);
            if (listed == NULL) {
                return BURGH_FAIL_MEMORY(error);
            }
            listed->checksum = checksum;
            listed->is_listed = true;
        }
    }
    return BURGH_OK;
}

static burgh_status list_not_written(const burgh_held_folder *folder, burgh_error *error) {
    int cause = errno;
    return burgh_not_written(path_of(folder, BURGH_FILE_LIST_NAME).text, cause, error);
}

static bool is_a_sweeps(const burgh_held_folder *folder) {
    return access(path_of(folder, BURGH_JOURNAL_NAME).text, F_OK) == 0;
}

/* The lock is on a file, since one on the folder would not reach other machines over NFS. Some
 * cluster file systems have no locks at all, which is no reason to refuse. */
static burgh_status lock_list(burgh_held_folder *folder, burgh_error *error) {
    struct stat facts = {0};
    while (folder->list == NULL) {
        int file = open(path_of(folder, BURGH_FILE_LIST_NAME).text,
                        O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (file < 0) {
            return list_not_written(folder, error);
        }
        if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            close(file);
            return BURGH_FAIL(error, BURGH_ERROR_ACCESS,
                              "%.300s: another %s is writing here. Wait for it, or choose another "
                              "folder.",
                              folder->path, is_a_sweeps(folder) ? "sweep" : "run");
        }
        if (fstat(file, &facts) == 0 && facts.st_nlink == 0) {
            close(file); /* Its last holder removed it as this one opened it. */
        } else if ((folder->list = fdopen(file, "r+")) == NULL) {
            close(file);
            return BURGH_FAIL_MEMORY(error);
        }
    }
    return BURGH_OK;
}

burgh_status burgh_folder_hold(burgh_held_folder *folder, const char *path, bool is_sweep,
                               burgh_error *error) {
    if (path == NULL || path[0] == '\0' || strlen(path) + NAME_SIZE >= BURGH_OUTPUT_PATH_SIZE) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "Give the outputs a folder whose path has 1 to %d bytes.",
                          BURGH_OUTPUT_PATH_SIZE - NAME_SIZE - 1);
    }
    folder->path = path;
    BURGH_TRY(burgh_folder_make(path, error));
    BURGH_TRY(burgh_claim_output(&folder->claims, path_of(folder, BURGH_FILE_LIST_NAME).text,
                                 WRITER, error));
    BURGH_TRY(lock_list(folder, error));
    if (!is_sweep && is_a_sweeps(folder)) {
        return BURGH_FAIL(error, BURGH_ERROR_ACCESS,
                          "%.300s holds a sweep, whose report a run would replace. Choose another "
                          "folder.",
                          path);
    }
    burgh_folder_remove_abandoned(path);
    /* The list's claim was on its name, if it was not there yet. */
    BURGH_TRY(burgh_claim_output(&folder->claims, path_of(folder, BURGH_FILE_LIST_NAME).text,
                                 WRITER, error));
    return read_list(folder, error);
}

/* Zeros for a link, a pipe and the like, which are not Burgh's to list or remove. */
static struct stat facts_of(const burgh_output_path *path) {
    struct stat facts;
    return lstat(path->text, &facts) == 0 && S_ISREG(facts.st_mode) ? facts : (struct stat){0};
}

burgh_status burgh_folder_expect(burgh_held_folder *folder, const char *stem, const char *ending,
                                 burgh_error *error) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", stem, ending);
    burgh_output_path path = path_of(folder, name);
    BURGH_TRY(burgh_claim_output(&folder->claims, path.text, WRITER, error));
    entry *expected = find_or_add(folder, name);
    if (expected == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    expected->is_expected = true;
    expected->before = facts_of(&path);
    return BURGH_OK;
}

burgh_status burgh_folder_expect_matches(burgh_held_folder *folder, const char *pattern,
                                         burgh_error *error) {
    DIR *files = opendir(folder->path);
    if (files == NULL) {
        return BURGH_OK;
    }
    burgh_status status = BURGH_OK;
    for (const struct dirent *file; status == BURGH_OK && (file = readdir(files)) != NULL;) {
        if (fnmatch(pattern, file->d_name, 0) == 0) {
            status = burgh_folder_expect(folder, file->d_name, "", error);
        }
    }
    closedir(files);
    return status;
}

static bool is_as_listed(const burgh_held_folder *folder, const entry *listed) {
    burgh_output_path path = path_of(folder, listed->name);
    uint64_t checksum = 0;
    return listed->is_listed && facts_of(&path).st_size > 0 &&
           burgh_file_checksum(path.text, &checksum, NULL) == BURGH_OK &&
           checksum == listed->checksum;
}

static bool is_stray(const burgh_held_folder *folder, const char *name,
                     const char *const *patterns) {
    while (*patterns != NULL && fnmatch(*patterns, name, 0) != 0) {
        patterns++;
    }
    const entry *known = find(folder, name);
    return *patterns != NULL && !burgh_is_claimed(&folder->claims, path_of(folder, name).text) &&
           (known == NULL || !is_as_listed(folder, known));
}

void burgh_folder_warn_of_strays(const burgh_held_folder *folder, const char *const *patterns,
                                 const burgh_log *log) {
    struct dirent **files;
    int count = scandir(folder->path, &files, NULL, alphasort);
    burgh_error names = {""};
    for (int index = 0; index < count; index++) {
        if (is_stray(folder, files[index]->d_name, patterns)) {
            burgh_error_format(&names, "%s%s%s", names.message,
                               names.message[0] != '\0' ? ", " : "", files[index]->d_name);
        }
        free(files[index]);
    }
    if (count >= 0) {
        free((void *)files);
    }
    if (names.message[0] != '\0') {
        burgh_input_warn(log,
                         "%.100s holds files that look like results, but are not of this run: "
                         "%.250s. They are left as they are. Move them, or choose another folder.",
                         folder->path, names.message);
    }
}

/* An output is made beside the file that it replaces, so it has another inode. The time serves on
 * file systems that have none. */
static bool note_if_written(const burgh_held_folder *folder, entry *expected) {
    burgh_output_path path = path_of(folder, expected->name);
    struct stat now = facts_of(&path);
    if (expected->is_expected && now.st_size > 0 &&
        (now.st_ino != expected->before.st_ino || now.st_mtime != expected->before.st_mtime)) {
        expected->is_written = true;
        expected->is_listed = burgh_file_checksum(path.text, &expected->checksum, NULL) == BURGH_OK;
        expected->before = now;
    }
    return expected->is_written;
}

static void remove_if_stale(const burgh_held_folder *folder, entry *earlier) {
    if (earlier->is_written) {
        return;
    }
    burgh_output_path path = path_of(folder, earlier->name);
    bool is_wanted = !earlier->is_expected && burgh_is_claimed(&folder->claims, path.text);
    if (!is_wanted && is_as_listed(folder, earlier) && unlink(path.text) == 0) {
        earlier->before = (struct stat){0};
    }
    earlier->is_listed = false;
}

/* In place, to keep the lock. A list that is torn only vouches for fewer files. */
static bool write_list(const burgh_held_folder *folder) {
    rewind(folder->list);
    for (uint32_t index = 0; index < folder->entries.count; index++) {
        const entry *file = &folder->entries.items[index];
        if (file->is_listed) {
            fprintf(folder->list, "%016" PRIx64 "  %s\n", file->checksum, file->name);
        }
    }
    int descriptor = fileno(folder->list);
    return fflush(folder->list) == 0 && ftruncate(descriptor, ftell(folder->list)) == 0 &&
           (fsync(descriptor) == 0 || errno == EINVAL);
}

static int by_name(const void *left, const void *right, void *context) {
    (void)context;
    return strcmp(((const entry *)left)->name, ((const entry *)right)->name);
}

burgh_status burgh_folder_settle(burgh_held_folder *folder, burgh_status status,
                                 burgh_error *error) {
    bool has_written = false;
    for (uint32_t index = 0; index < folder->entries.count; index++) {
        has_written |= note_if_written(folder, &folder->entries.items[index]);
    }
    if (!has_written) {
        return status;
    }
    for (uint32_t index = 0; index < folder->entries.count; index++) {
        remove_if_stale(folder, &folder->entries.items[index]);
    }
    burgh_sort(folder->entries.items, folder->entries.count, sizeof(entry), by_name, NULL);
    return write_list(folder) || status != BURGH_OK ? status : list_not_written(folder, error);
}

void burgh_folder_release(burgh_held_folder *folder) {
    struct stat facts;
    if (folder->list != NULL) {
        if (fstat(fileno(folder->list), &facts) == 0 && facts.st_size == 0) {
            (void)unlink(path_of(folder, BURGH_FILE_LIST_NAME).text);
        }
        fclose(folder->list);
    }
    burgh_claims_release(&folder->claims);
    BURGH_ARRAY_FREE(NULL, &folder->entries);
    *folder = (burgh_held_folder){0};
}
