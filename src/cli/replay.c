/* burgh replay: runs an input log again, and checks each of its hashes. */
#include "assets/print.h"
#include "base/error.h"
#include "cli/readable.h"
#include "cli/setup.h"
#include "formats/file/claims.h"
#include "formats/file/paths.h"
#include "report/summary.h"

#include <burgh/io.h>

static const burgh_option replay_options[] = {
    {"ticks", "N", "Stop after this many ticks. Default: at the end of the log."},
    {"save", "FILE", "Save the world where it stops, also at a hash that differs."},
    {BURGH_THREADS_OPTION},
    {"json", NULL, "Print the summary as one JSON object."},
    {NULL, NULL, NULL},
};

static burgh_status play(burgh_run *run, burgh_replay *replay, uint64_t ticks, json_t **summary,
                         burgh_error *error) {
    uint64_t first_tick = burgh_world_tick(run->world), started = burgh_clock_nanoseconds();
    burgh_status status = burgh_replay_step(replay, ticks, error);
    if (status != BURGH_OK) {
        const char *remedy = " Only the program that recorded a log has its own systems, and only "
                             "the same version of Burgh has its rules.";
        return BURGH_FAIL(error, status, "%.150s: %s%s", run->loaded, error->message,
                          status == BURGH_ERROR_MISMATCH ? remedy : "");
    }
    run->wall_seconds = (double)(burgh_clock_nanoseconds() - started) * 1e-9;
    /* A log may hold the load of a state from before its own start. */
    uint64_t last_tick = burgh_world_tick(run->world);
    run->first_tick = first_tick < last_tick ? first_tick : last_tick;
    BURGH_TRY(burgh_summary_of_run(run, summary, error));
    *summary = burgh_json_with(*summary, "replay",
                               json_pack("{sb}", "finished", burgh_replay_finished(replay)));
    return BURGH_OK;
}

static burgh_status check_save(const char *log, const char *save, burgh_error *error) {
    burgh_claims claims = {0};
    burgh_status status = burgh_claim_input(&claims, log, error);
    status = status == BURGH_OK ? burgh_claim_output(&claims, save, "the save", error) : status;
    burgh_claims_release(&claims);
    return status == BURGH_OK ? burgh_check_writable(save, error) : status;
}

static burgh_status carry_out(const burgh_arguments *arguments, burgh_run *run,
                              burgh_error *error) {
    const char *path = burgh_operand(arguments, 0), *save = burgh_option_value(arguments, "save");
    uint32_t count = 0;
    burgh_replay *replay;
    BURGH_TRY(burgh_option_count(arguments, "ticks", 0, UINT32_MAX, &count, error));
    uint64_t ticks = burgh_option_value(arguments, "ticks") != NULL ? count : UINT64_MAX;
    BURGH_TRY(check_save(path, save, error));
    BURGH_TRY(burgh_setup_run(arguments, path, run, error));
    BURGH_TRY(burgh_run_start_blank(run, error));
    BURGH_TRY(burgh_replay_file_read(run->world, path, &replay, error));
    json_t *summary = NULL;
    burgh_status status = play(run, replay, ticks, &summary, error);
    burgh_replay_destroy(replay);
    if (status == BURGH_ERROR_MISMATCH && save != NULL) {
        burgh_error refusal;
        burgh_exit_with(burgh_save_file_write(run->world, save, &refusal), &refusal);
    }
    BURGH_TRY(status);
    bool as_json = burgh_option_value(arguments, "json") != NULL;
    BURGH_TRY(burgh_summary_print(summary, as_json, error));
    BURGH_TRY(save != NULL ? burgh_save_file_write(run->world, save, error) : BURGH_OK);
    burgh_readable_path("Saved", as_json ? NULL : save);
    return BURGH_OK;
}

static int run_replay(const burgh_arguments *arguments) {
    burgh_error error;
    burgh_run run = {0};
    burgh_status status = carry_out(arguments, &run, &error);
    burgh_run_release(&run);
    return burgh_exit_with(status, &error);
}

const burgh_command burgh_replay_command = {
    .name = "replay",
    .operands = "FILE",
    .summary = "Run an input log again. If a hash differs from the log's, exit with 1.",
    .examples = "  burgh replay out/studio-1.log\n"
                "  burgh replay out/studio-1.log --ticks 500 --save before.burgh\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = {replay_options},
    .run = run_replay};
