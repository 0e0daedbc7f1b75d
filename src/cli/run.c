/* burgh run: builds or loads a world, steps it, and writes what was asked for. */
#include "assets/print.h"
#include "base/error.h"
#include "cli/profile.h"
#include "cli/progress.h"
#include "cli/readable.h"
#include "cli/setup.h"

#include <inttypes.h>

/* Ticks are stepped in batches about this long, so that Ctrl-C and the bar are prompt. */
enum { BATCH_NANOSECONDS = 10000000, MAX_BATCH_TICKS = 256, EXIT_SIGNALLED = 128 };

static const burgh_option run_options[] = {
    {"profile", NULL, "Print the time that each system took."},
    {"chrome-trace", "FILE.json", "Write each run of a system, for Perfetto or Chrome."},
    {"json", NULL, "Print the summary as one JSON object."},
    {NULL, NULL, NULL},
};

typedef struct run {
    const burgh_arguments *arguments;
    burgh_setup setup;
    burgh_timeline timeline;
    uint64_t first_tick, last_tick;
    double wall_seconds;
} run;

static void show_progress(const run *job, burgh_progress *progress) {
    const burgh_world *world = job->setup.world;
    uint64_t tick = burgh_world_tick(world);
    char clock[BURGH_DURATION_SIZE] = "";
    if (progress->is_terminal) {
        burgh_duration_format(clock, (double)tick * burgh_world_tick_seconds(world));
    }
    burgh_progress_show(
        progress, (double)(tick - job->first_tick) / (double)(job->last_tick - job->first_tick),
        clock);
}

static uint64_t next_batch(uint64_t ticks, uint64_t nanoseconds) {
    if (nanoseconds > 2 * (uint64_t)BATCH_NANOSECONDS) {
        return (ticks + 1) / 2;
    }
    return nanoseconds < BATCH_NANOSECONDS && ticks < MAX_BATCH_TICKS ? 2 * ticks : ticks;
}

static burgh_status step_to_end(run *job, burgh_error *error) {
    burgh_world *world = job->setup.world;
    burgh_progress progress = burgh_progress_start();
    burgh_status status = BURGH_OK;
    uint64_t batch = 1;
    while (status == BURGH_OK && burgh_world_tick(world) < job->last_tick &&
           !burgh_interrupt_caught()) {
        uint64_t left = job->last_tick - burgh_world_tick(world);
        uint64_t before = burgh_clock_nanoseconds();
        status = burgh_world_step(world, batch < left ? batch : left, error);
        batch = next_batch(batch, burgh_clock_nanoseconds() - before);
        show_progress(job, &progress);
    }
    burgh_progress_clear(&progress);
    job->wall_seconds = (double)(burgh_clock_nanoseconds() - progress.started) * 1e-9;
    if (status == BURGH_OK && burgh_world_tick(world) < job->last_tick) {
        burgh_error notice;
        burgh_error_format(&notice, "the run was stopped at tick %" PRIu64 " of %" PRIu64 ".",
                           burgh_world_tick(world), job->last_tick);
        burgh_world_notice(world, notice.message);
    }
    return status;
}

static burgh_status summarise(const run *job, json_t **summary, burgh_error *error) {
    burgh_run_def def = burgh_setup_describe(&job->setup);
    def.first_tick = job->first_tick;
    def.wall_seconds = job->wall_seconds;
    char *json;
    BURGH_TRY(burgh_run_summarise(job->setup.world, &def, &json, error));
    *summary = json_loads(json, 0, NULL);
    burgh_json_release(json);
    if (burgh_option_value(job->arguments, "profile") != NULL) {
        *summary = burgh_json_with(*summary, "profile", burgh_profile_list(job->setup.world));
    }
    return *summary != NULL ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

static void print_summary(const run *job, const json_t *summary, const char *json) {
    const burgh_warnings *shown = &job->setup.warnings;
    const json_t *warnings = json_object_get(summary, "warnings");
    for (size_t i = shown->count - (shown->dropped > 0); i < json_array_size(warnings); i++) {
        burgh_warning_print(json_string_value(json_array_get(warnings, i)));
    }
    if (burgh_option_value(job->arguments, "json") != NULL) {
        fputs(json, stdout);
        return;
    }
    burgh_readable_print(summary);
    if (json_object_get(summary, "profile") != NULL) {
        burgh_profile_print(json_object_get(summary, "profile"), stdout);
    }
}

static burgh_status report(const run *job, burgh_error *error) {
    json_t *summary = NULL;
    char *json;
    BURGH_TRY(summarise(job, &summary, error));
    burgh_status status = burgh_json_print(json_incref(summary), &json, error);
    if (status == BURGH_OK) {
        print_summary(job, summary, json);
    }
    burgh_json_release(json);
    json_decref(summary);
    return status;
}

static burgh_status carry_out(run *job, burgh_error *error) {
    BURGH_TRY(burgh_setup_world(job->arguments, &job->setup, error));
    burgh_world *world = job->setup.world;
    job->first_tick = burgh_world_tick(world);
    job->last_tick = job->first_tick + burgh_scenario_ticks(job->setup.scenario, world);
    const char *timeline = burgh_option_value(job->arguments, "chrome-trace");
    BURGH_TRY(timeline != NULL ? burgh_timeline_open(&job->timeline, world, timeline, error)
                               : BURGH_OK);
    burgh_interrupt_catch();
    BURGH_TRY(step_to_end(job, error));
    BURGH_TRY(burgh_timeline_finish(&job->timeline, world, error));
    return report(job, error);
}

static int run_world(const burgh_arguments *arguments) {
    const char *misuse = burgh_setup_misuse(arguments);
    if (misuse != NULL) {
        return burgh_exit_usage(arguments->command, misuse);
    }
    burgh_error error;
    run job = {.arguments = arguments};
    int exit_status = burgh_exit_with(carry_out(&job, &error), &error);
    burgh_output_abandon(job.timeline.output);
    burgh_setup_release(&job.setup);
    bool was_stopped = exit_status == BURGH_EXIT_DONE && burgh_interrupt_caught();
    return was_stopped ? EXIT_SIGNALLED + burgh_interrupt_caught() : exit_status;
}

const burgh_command burgh_run_command = {
    .name = "run",
    .operands = "[SCENARIO.json]",
    .summary = "Run a town or a scenario, and write its picture, tables and summary.",
    .examples = "  burgh run --out out\n"
                "  burgh run --map town.osm.pbf --wind airport.epw --hours 24 --out out\n"
                "  burgh run plant.json --set air.sources.plant.x=250 --json\n"
                "  burgh run --load monday.burgh --hours 24 --set wind.from=90\n",
    .most_operands = 1,
    .options = {burgh_scenario_options, run_options},
    .run = run_world};
