/* One run from its first tick to its outputs. */
#include "study/whole_run.h"

#include "assets/arguments.h"
#include "assets/print.h"
#include "base/error.h"
#include "formats/file/paths.h"
#include "report/outputs.h"
#include "report/profile.h"
#include "report/summary.h"
#include "scenario/scenario.h"

#include <burgh/town.h>

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define AUTOSAVE_NAME "world.burgh"
#define SAVE_WRITER "the save"

enum { PROGRESS_NANOSECONDS = 50000000 };

typedef struct whole_run {
    burgh_run *run;
    const burgh_world_run_def *def;
    const burgh_run_extras *extras;
    burgh_timeline timeline;
    burgh_observer *observer; /* NULL unless an output needs it. */
    burgh_held_folder files;
    int autosave_lock;       /* A descriptor, or -1. */
    uint64_t autosave_ticks; /* Between autosaves, or 0. */
    char title[256];         /* For pictures. Empty for the town's own name. */
    burgh_status status;     /* Of the first failure. */
    burgh_error *error;
} whole_run;

static void note_outcome(whole_run *job, burgh_status status, const burgh_error *error) {
    const burgh_log *log = &job->extras->failure_log;
    if (status != BURGH_OK && log->write != NULL) {
        log->write(log->context, error->message);
    }
    if (status != BURGH_OK && job->status == BURGH_OK) {
        job->status = BURGH_FAIL(job->error, status, "%s", error->message);
    }
}

static const char *path_for_title(const burgh_run *run) {
    const burgh_scenario *scenario = run->scenario;
    if (scenario != NULL && burgh_scenario_path(scenario) != NULL) {
        return burgh_scenario_path(scenario);
    }
    burgh_town_origin_def town = {.struct_size = sizeof town, .name = ""};
    burgh_town_get_origin(run->world, &town);
    if (town.name[0] != '\0') {
        return NULL;
    }
    const json_t *map = scenario != NULL ? json_object_get(scenario->document.root, "map") : NULL;
    const char *path = json_string_value(json_object_get(map, "osm"));
    return path != NULL ? path : run->loaded;
}

/* "maps/west-oakland.osm.bz2" gives "West oakland". */
static void choose_title(whole_run *job) {
    const char *name = burgh_name_in_path(path_for_title(job->run));
    if (name == NULL) {
        return;
    }
    snprintf(job->title, sizeof job->title, "%.*s", (int)strcspn(name, "."), name);
    for (char *gap = job->title; (gap = strpbrk(gap, "-_")) != NULL;) {
        *gap = ' ';
    }
    job->title[0] = (char)toupper((unsigned char)job->title[0]);
}

/* A save holds all of the one that it went on from, so that is how to carry a run on. */
static burgh_status claim_files(whole_run *job, burgh_error *error) {
    const burgh_world_run_def *def = job->def;
    burgh_claims *claims = &job->files.claims;
    BURGH_TRY(burgh_claim_input_for(claims, job->run->loaded, SAVE_WRITER, error));
    if (job->run->scenario != NULL) {
        BURGH_TRY(burgh_scenario_claim_inputs(job->run->scenario, claims, error));
    }
    /* The other outputs may be in the folder. */
    if (def->folder != NULL) {
        BURGH_TRY(burgh_folder_hold(&job->files, def->folder, false, error));
    }
    BURGH_TRY(burgh_claim_output(claims, def->save, SAVE_WRITER, error));
    BURGH_TRY(burgh_claim_output(claims, def->trace, "the trace", error));
    BURGH_TRY(burgh_claim_output(claims, def->animation, "the animation", error));
    BURGH_TRY(burgh_claim_output(claims, job->extras->timeline, "the timeline", error));
    return def->folder != NULL
               ? burgh_outputs_prepare(job->run->world, def->flags, &job->files, error)
               : BURGH_OK;
}

/* Two runs with one series of autosaves would each remove the other's. */
static burgh_status hold_working_folder(whole_run *job, burgh_error *error) {
    job->autosave_lock = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (job->autosave_lock >= 0 && flock(job->autosave_lock, LOCK_EX | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK) {
        return BURGH_FAIL(error, BURGH_ERROR_ACCESS,
                          "another run keeps its autosaves in this folder. Give this one a --save "
                          "or an --out of its own.");
    }
    return burgh_check_writable(AUTOSAVE_NAME, error);
}

/* A place that cannot be written must show now, and not after hours of running. */
static burgh_status open_outputs(whole_run *job, burgh_error *error) {
    const burgh_world_run_def *def = job->def;
    burgh_world *world = job->run->world;
    BURGH_TRY(claim_files(job, error));
    if (def->folder != NULL) {
        BURGH_TRY(
            burgh_check_writable(burgh_output_file(def->folder, "summary", ".json").text, error));
    } else if (job->autosave_ticks > 0 && def->save == NULL) {
        BURGH_TRY(hold_working_folder(job, error));
    }
    BURGH_TRY(burgh_check_writable(def->save, error));
    choose_title(job);
    if (def->folder != NULL || def->trace != NULL || def->animation != NULL) {
        BURGH_TRY(
            burgh_observer_create(world,
                                  BURGH_DEF(burgh_observer_def, .title = job->title,
                                            .ticks = job->run->last_tick - job->run->first_tick,
                                            .trace = def->trace, .animation = def->animation),
                                  &job->observer, error));
    }
    const char *timeline = job->extras->timeline;
    return timeline != NULL ? burgh_timeline_open(&job->timeline, world, timeline, error)
                            : BURGH_OK;
}

/* Beside the save, or else in the output folder, or else in the working folder. A full disk is no
 * reason to lose the run, which may yet be saved at its end. */
static void autosave_if_due(const whole_run *job) {
    const burgh_world_run_def *def = job->def;
    const burgh_world *world = job->run->world;
    if (job->autosave_ticks == 0 ||
        (burgh_world_tick(world) - job->run->first_tick) % job->autosave_ticks != 0) {
        return;
    }
    burgh_output_path path =
        burgh_output_file(def->folder != NULL ? def->folder : ".", AUTOSAVE_NAME, "");
    burgh_error error;
    if (burgh_save_file_autosave(world, def->save != NULL ? def->save : path.text, 0, NULL, 0,
                                 &error) != BURGH_OK) {
        burgh_error_format(&error, "an autosave failed: %s", error.message);
        burgh_world_notice(world, error.message);
    }
}

/* The end of the run, or the next autosave. */
static uint64_t next_stop(const whole_run *job) {
    uint64_t tick = burgh_world_tick(job->run->world), every = job->autosave_ticks;
    uint64_t due = every > 0 ? tick + every - (tick - job->run->first_tick) % every : UINT64_MAX;
    return due < job->run->last_tick ? due : job->run->last_tick;
}

static bool gives_more_than_a_trace(const whole_run *job) {
    const burgh_world_run_def *def = job->def;
    const burgh_run_extras *extras = job->extras;
    return def->folder != NULL || def->save != NULL || def->animation != NULL ||
           extras->timeline != NULL || job->autosave_ticks > 0 || extras->wants_summary;
}

static burgh_status advance(whole_run *job, burgh_error *error) {
    burgh_status status = burgh_run_advance(job->run, job->observer, next_stop(job), error);
    if (status != BURGH_OK && burgh_observer_has_dropped_a_file(job->observer) &&
        gives_more_than_a_trace(job)) {
        burgh_error_format(error, "%s The run goes on without it.", error->message);
        note_outcome(job, status, error);
        status = BURGH_OK;
    }
    BURGH_TRY(status);
    autosave_if_due(job);
    return BURGH_OK;
}

static burgh_status step_to_end(whole_run *job, burgh_error *error) {
    const burgh_world_run_def *def = job->def;
    burgh_run *run = job->run;
    uint64_t started = burgh_clock_nanoseconds(), next_report = 0;
    while (burgh_world_tick(run->world) < run->last_tick) {
        uint64_t now = burgh_clock_nanoseconds();
        if (def->progress != NULL && now >= next_report) {
            next_report = now + PROGRESS_NANOSECONDS;
            if (!def->progress(def->context, burgh_run_share(run))) {
                burgh_error notice;
                burgh_error_format(&notice,
                                   "the run was stopped at tick %" PRIu64 " of %" PRIu64 ".",
                                   burgh_world_tick(run->world), run->last_tick);
                burgh_world_notice(run->world, notice.message);
                break;
            }
        }
        BURGH_TRY(advance(job, error));
    }
    run->wall_seconds = (double)(burgh_clock_nanoseconds() - started) * 1e-9;
    return BURGH_OK;
}

static burgh_status summarise(const whole_run *job, json_t **summary, burgh_error *error) {
    const burgh_world_run_def *def = job->def;
    const char *warning;
    for (uint32_t index = 0;
         def->message_at != NULL && (warning = def->message_at(def->context, index)) != NULL;
         index++) {
        burgh_run_warn(job->run, warning);
    }
    BURGH_TRY(burgh_summary_of_run(job->run, summary, error));
    if (job->extras->profiles) {
        *summary = burgh_json_with(*summary, "profile", burgh_profile_list(job->run->world));
    }
    return *summary != NULL ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

static burgh_status write_folder(whole_run *job, json_t *summary, burgh_error *error) {
    char *json;
    BURGH_TRY(burgh_json_print(json_incref(summary), &json, error));
    burgh_status status =
        burgh_outputs_write_held(job->run->world,
                                 BURGH_DEF(burgh_outputs_def, .title = job->title, .summary = json,
                                           .observer = job->observer, .flags = job->def->flags),
                                 &job->files, error);
    burgh_json_release(json);
    return status;
}

/* An output that fails does not cost the run its others. The summary precedes the save, which may
 * replace the file that was loaded and whose checksum the summary gives. */
static void finish(whole_run *job, json_t **summary) {
    burgh_error error;
    burgh_world *world = job->run->world;
    note_outcome(job, burgh_timeline_finish(&job->timeline, world, &error), &error);
    note_outcome(job, summarise(job, summary, &error), &error);
    if (job->def->save != NULL) {
        note_outcome(job, burgh_save_file_write(world, job->def->save, &error), &error);
    }
    if (job->observer != NULL) {
        note_outcome(job, burgh_observer_finish(job->observer, &error), &error);
    }
    if (*summary != NULL && job->def->folder != NULL) {
        note_outcome(job, write_folder(job, *summary, &error), &error);
    }
}

burgh_status burgh_run_carry_out(burgh_run *run, const burgh_world_run_def *def,
                                 const burgh_run_extras *extras, json_t **summary,
                                 burgh_error *error) {
    whole_run job = {.run = run, .def = def, .extras = extras, .autosave_lock = -1, .error = error};
    if (extras->autosave_hours > 0) {
        double ticks = extras->autosave_hours * 3600 / burgh_world_tick_seconds(run->world);
        job.autosave_ticks = (uint64_t)fmax(1, floor(ticks + 0.5));
    }
    *summary = NULL;
    burgh_error cause;
    burgh_status status = open_outputs(&job, &cause);
    status = status == BURGH_OK ? step_to_end(&job, &cause) : status;
    note_outcome(&job, status, &cause);
    if (status == BURGH_OK) {
        finish(&job, summary);
    }
    burgh_output_abandon(job.timeline.output);
    burgh_observer_destroy(job.observer);
    burgh_folder_release(&job.files);
    if (job.autosave_lock >= 0) {
        close(job.autosave_lock);
    }
    return job.status;
}

burgh_status burgh_world_run(burgh_world *world, const burgh_world_run_def *def, char **summary,
                             burgh_error *error) {
    BURGH_NEED_RESULT(summary);
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    burgh_world_run_def given = {.struct_size = sizeof given};
    BURGH_TRY(burgh_def_read(&given, sizeof given, def, "burgh_world_run_def", error));
    uint64_t tick = burgh_world_tick(world);
    if (given.ticks > UINT64_MAX - tick) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "the clock cannot count that many ticks.");
    }
    burgh_run run = {.scenario = (burgh_scenario *)given.scenario,
                     .loaded = given.loaded,
                     .world = world,
                     .first_tick = tick,
                     .last_tick = tick + given.ticks,
                     .batch_ticks = 1};
    json_t *object;
    burgh_status status = burgh_run_carry_out(
        &run, &given, &(burgh_run_extras){.wants_summary = true}, &object, error);
    /* These two are the caller's. */
    run.scenario = NULL;
    run.world = NULL;
    burgh_run_release(&run);
    if (status != BURGH_OK) {
        json_decref(object);
        return status;
    }
    return burgh_json_print(object, summary, error);
}
