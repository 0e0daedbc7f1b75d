/* The folder of a sweep: its manifest, and the results so far. */
#include "study/journal.h"

#include "base/error.h"
#include "formats/file/output.h"
#include "study/manifest.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SYNC_NANOSECONDS = 1000000000 };

static burgh_status fail_to(const burgh_journal *journal, const char *verb, burgh_error *error) {
    const char *cause = strerror(errno);
    burgh_output_path path = burgh_output_file(journal->folder, BURGH_JOURNAL_NAME, "");
    return BURGH_FAIL(error, BURGH_ERROR_SYSTEM,
                      "cannot %s %.300s: %s. Mend that, and the same sweep will resume.", verb,
                      path.text, cause);
}

/* `*result` is NULL if no whole result starts there. */
static burgh_status read_at(const burgh_journal *journal, uint64_t offset, burgh_result **result,
                            burgh_error *error) {
    burgh_result head;
    int file = fileno(journal->file);
    *result = NULL;
    ssize_t count = pread(file, &head, sizeof head, (off_t)offset);
    if (count != (ssize_t)sizeof head || head.size > journal->end - offset ||
        head.size <= sizeof head) {
        return count >= 0 ? BURGH_OK : fail_to(journal, "read", error);
    }
    burgh_result *whole = malloc(head.size);
    if (whole == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    count = pread(file, whole, head.size, (off_t)offset);
    if (count == (ssize_t)head.size && burgh_result_is_sound(whole, head.size)) {
        *result = whole;
        return BURGH_OK;
    }
    free(whole);
    return count >= 0 ? BURGH_OK : fail_to(journal, "read", error);
}

/* Counts every finished run, also those of a bigger sweep, and sets the end after the last. */
static burgh_status scan(burgh_journal *journal, bool *holds_results, burgh_error *error) {
    for (uint64_t offset = 0;;) {
        burgh_result *result;
        BURGH_TRY(read_at(journal, offset, &result, error));
        if (result == NULL) {
            journal->end = offset;
            return BURGH_OK;
        }
        *holds_results |= !result->has_failed;
        if (!result->has_failed && result->run < journal->run_count) {
            journal->done_count += journal->entries[result->run].state != BURGH_RUN_DONE;
            journal->entries[result->run] = (burgh_journal_entry){offset, BURGH_RUN_DONE};
        }
        offset += result->size;
        free(result);
    }
}

/* A sweep that is finished mixes no runs of two versions, so any version may report on it again. */
static burgh_status check_manifest(const burgh_journal *journal, json_t *manifest,
                                   burgh_error *error) {
    burgh_output_path path = burgh_output_file(journal->folder, BURGH_MANIFEST_NAME, "");
    json_t *earlier = json_load_file(path.text, 0, NULL);
    if (journal->done_count == journal->run_count &&
        json_is_string(json_object_get(earlier, "version"))) {
        json_object_set(manifest, "version", json_object_get(earlier, "version"));
    }
    burgh_status status =
        earlier != NULL
            ? burgh_manifest_compare(earlier, manifest, error)
            : BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "its " BURGH_MANIFEST_NAME " cannot be read");
    json_decref(earlier);
    if (status != BURGH_OK) {
        burgh_error_format(
            error,
            "%.150s holds runs of an earlier sweep, and %s. Choose another folder, or "
            "ask for a restart, which discards them.",
            journal->folder, error->message);
    }
    return status;
}

static burgh_status save_manifest(const burgh_journal *journal, const json_t *manifest,
                                  burgh_error *error) {
    /* Jansson's own form tells 2.0 from 2, so it reads back as equal. */
    char *text = json_dumps(manifest, JSON_INDENT(1));
    burgh_output_path path = burgh_output_file(journal->folder, BURGH_MANIFEST_NAME, "");
    burgh_status status = text != NULL ? burgh_output_save(path.text, text, strlen(text), error)
                                       : BURGH_FAIL_MEMORY(error);
    free(text);
    return status;
}

/* The name is one that a user may well have given to a scenario. */
static burgh_status check_name_is_free(const burgh_journal *journal, burgh_error *error) {
    burgh_output_path path = burgh_output_file(journal->folder, BURGH_MANIFEST_NAME, "");
    if (access(path.text, F_OK) != 0 ||
        access(burgh_output_file(journal->folder, BURGH_JOURNAL_NAME, "").text, F_OK) == 0) {
        return BURGH_OK;
    }
    json_t *found = json_load_file(path.text, 0, NULL);
    bool is_manifest = json_is_array(json_object_get(found, "varied"));
    json_decref(found);
    return is_manifest
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_ALREADY_EXISTS,
                            "%.300s: a sweep would replace this file, which no sweep wrote. "
                            "Choose another folder.",
                            path.text);
}

static burgh_status open_file(burgh_journal *journal, burgh_error *error) {
    burgh_output_path path = burgh_output_file(journal->folder, BURGH_JOURNAL_NAME, "");
    struct stat about;
    journal->file = fopen(path.text, "a+b");
    if (journal->file == NULL || fstat(fileno(journal->file), &about) != 0) {
        return fail_to(journal, "open", error);
    }
    journal->end = (uint64_t)about.st_size;
    return BURGH_OK;
}

static void remove_earlier_outputs(const burgh_journal *journal) {
    static const char *const names[] = {"runs.csv",    "runs.jsonl",     "differences.csv",
                                        "report.html", "difference.asc", "difference.prj"};
    for (uint32_t index = 0; index < BURGH_COUNT(names); index++) {
        burgh_output_path path = burgh_output_file(journal->folder, names[index], "");
        (void)unlink(path.text);
    }
}

burgh_status burgh_journal_open(burgh_journal *journal, const char *folder, json_t *manifest,
                                uint32_t run_count, bool restarts, burgh_error *error) {
    *journal = (burgh_journal){.folder = folder,
                               .entries = calloc(run_count, sizeof *journal->entries),
                               .run_count = run_count};
    if (journal->entries == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    BURGH_TRY(check_name_is_free(journal, error));
    BURGH_TRY(open_file(journal, error));
    bool was_used = journal->end > 0, resumes = false;
    BURGH_TRY(restarts ? BURGH_OK : scan(journal, &resumes, error));
    BURGH_TRY(resumes ? check_manifest(journal, manifest, error) : BURGH_OK);
    if (!resumes) {
        journal->end = 0;
    }
    if (was_used && !resumes) {
        remove_earlier_outputs(journal);
    }
    /* Old results must be gone from the disk before a new manifest could vouch for them. */
    if (was_used && (ftruncate(fileno(journal->file), (off_t)journal->end) != 0 ||
                     fsync(fileno(journal->file)) != 0)) {
        return fail_to(journal, "write", error);
    }
    return save_manifest(journal, manifest, error);
}

void burgh_journal_close(burgh_journal *journal) {
    if (journal->file != NULL) {
        fclose(journal->file);
    }
    free(journal->entries);
    *journal = (burgh_journal){0};
}

burgh_status burgh_journal_add(burgh_journal *journal, const burgh_result *result,
                               burgh_error *error) {
    assert(result->run < journal->run_count);
    if (fwrite(result, result->size, 1, journal->file) != 1 || fflush(journal->file) != 0) {
        return fail_to(journal, "write", error);
    }
    journal->entries[result->run] =
        (burgh_journal_entry){journal->end, result->has_failed ? BURGH_RUN_FAILED : BURGH_RUN_DONE};
    journal->end += result->size;
    journal->done_count += !result->has_failed;
    journal->failed_count += result->has_failed;
    if (burgh_clock_nanoseconds() - journal->synced > SYNC_NANOSECONDS) {
        (void)fsync(fileno(journal->file));
        journal->synced = burgh_clock_nanoseconds();
    }
    return BURGH_OK;
}

burgh_status burgh_journal_read(const burgh_journal *journal, uint32_t run, burgh_result **result,
                                burgh_error *error) {
    assert(journal->entries[run].state != BURGH_RUN_PENDING);
    BURGH_TRY(read_at(journal, journal->entries[run].offset, result, error));
    return *result != NULL
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                            "%.300s: " BURGH_JOURNAL_NAME " was damaged during the sweep. "
                            "Run the sweep again to redo what was lost.",
                            journal->folder);
}
