/* The sections of a sweep's report, in their order. */
#include "cli/sweep/report.h"

#include "assets/print.h"
#include "base/error.h"
#include "io/outputs/page/html.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TABLE_ROWS = 60, MAX_MAPS = 4, MAX_FAILURES = 10, MAX_SETTINGS_BYTES = 100000 };

typedef struct report {
    burgh_output *page;
    const burgh_sweep *sweep;
    const burgh_sweep_plan *plan;
    const burgh_figures *figures;
} report;

static void write_note(const report *sheet, const char *text) {
    burgh_page_element(sheet->page, "p class=note", text);
}

static void write_tiles(const report *sheet) {
    const burgh_sweep_plan *plan = sheet->plan;
    const burgh_journal *journal = &sheet->sweep->journal;
    const struct {
        uint32_t count;
        const char *one, *many;
    } tiles[] = {
        {plan->option_count, "option", "options"},
        {plan->seed_count, "seed", "seeds"},
        {(uint32_t)json_array_size(plan->dates), "start date", "start dates"},
        {journal->done_count, "run done", "runs done"},
        {journal->failed_count, "run failed", "runs failed"},
        {plan->run_count - journal->done_count - journal->failed_count, "run to do", "runs to do"}};
    burgh_output_text(sheet->page, "<div class=tiles>");
    for (uint32_t i = 0; i < BURGH_COUNT(tiles); i++) {
        if (tiles[i].count > 0) {
            burgh_page_tile(sheet->page, burgh_figure(tiles[i].count).text,
                            tiles[i].count == 1 ? tiles[i].one : tiles[i].many);
        }
    }
    burgh_output_text(sheet->page, "</div>\n");
}

static burgh_status write_warnings(const report *sheet, burgh_error *error) {
    const burgh_journal *journal = &sheet->sweep->journal;
    burgh_error line, label;
    for (uint32_t run = 0, shown = 0; run < journal->run_count && shown < MAX_FAILURES; run++) {
        if (journal->entries[run].state == BURGH_RUN_FAILED) {
            burgh_result *result;
            BURGH_TRY(burgh_journal_read(journal, run, &result, error));
            burgh_sweep_plan_option_label(sheet->plan, run / sheet->plan->replicate_count, &label);
            burgh_error_format(&line, "Run %u (%s) failed: %s", run + 1, label.message,
                               burgh_result_text(result));
            burgh_page_element(sheet->page, "p class=warning", line.message);
            free(result);
            shown++;
        }
    }
    const char *text;
    json_t *count;
    json_object_foreach(sheet->figures->warnings, text, count) {
        burgh_error_format(&line, "In %u of the runs: %s", (uint32_t)json_integer_value(count),
                           text);
        burgh_page_element(sheet->page, "p class=warning", line.message);
    }
    return BURGH_OK;
}

static burgh_phrase figure_or_dash(double number) {
    return isfinite(number) ? burgh_figure(number) : burgh_say("-");
}

static const char *verdict_on(burgh_estimate difference) {
    if (!isfinite(difference.low)) {
        return "too few pairs";
    }
    if (difference.low == 0 && difference.high == 0) {
        return "the same";
    }
    return difference.high < 0 ? "lower" : difference.low > 0 ? "higher" : "not clear";
}

static void write_table_row(const report *sheet, const burgh_comparison *comparison,
                            uint32_t choice) {
    burgh_error label;
    burgh_estimate level = burgh_comparison_level(comparison, choice);
    burgh_estimate difference = burgh_comparison_difference(comparison, choice);
    burgh_phrase words[] = {figure_or_dash(level.mean), figure_or_dash(level.deviation),
                            burgh_signed_figure(difference.mean), burgh_interval_words(difference),
                            burgh_figure(difference.count)};
    const char *cells[BURGH_COUNT(words) + 2] = {
        burgh_comparison_label(comparison, choice, &label)};
    bool is_baseline = choice == comparison->baseline;
    for (uint32_t i = 0; i < BURGH_COUNT(words); i++) {
        cells[i + 1] = is_baseline && i >= 2 ? "" : words[i].text;
    }
    cells[BURGH_COUNT(words) + 1] = is_baseline ? "baseline" : verdict_on(difference);
    burgh_page_row(sheet->page, "td", cells, BURGH_COUNT(cells));
}

static burgh_status write_table(const report *sheet, const burgh_outcome *outcome,
                                burgh_error *error) {
    burgh_comparison options;
    BURGH_TRY(burgh_comparison_make(sheet->sweep, outcome, 0, &options, error));
    const char *header[] = {burgh_comparison_name(&options),
                            "Mean",
                            "Standard deviation",
                            "Difference",
                            "95% interval",
                            "Pairs",
                            "Verdict"};
    burgh_page_element(sheet->page, "h3", burgh_outcome_title(outcome).text);
    burgh_output_text(sheet->page, "<table>");
    burgh_page_row(sheet->page, "th", header, BURGH_COUNT(header));
    for (uint32_t choice = 0; choice < options.axis.count && choice < MAX_TABLE_ROWS; choice++) {
        write_table_row(sheet, &options, choice);
    }
    burgh_output_text(sheet->page, "</table>\n");
    if (options.axis.count > MAX_TABLE_ROWS) {
        write_note(sheet, "The other options are in differences.csv.");
    }
    free(options.values);
    return BURGH_OK;
}

static burgh_status write_tables(const report *sheet, burgh_error *error) {
    const burgh_figures *figures = sheet->figures;
    burgh_page_element(sheet->page, "h2", "Paired differences");
    write_note(sheet, "Each run is compared with the baseline's run that has the same seed and "
                      "start date. An interval covers the chance in seeds and dates, and not the "
                      "model's own error. Where options do not truly differ, about one interval in "
                      "twenty still leaves out zero.");
    if (sheet->plan->replicate_count == 1) {
        write_note(sheet, "One run of each option gives no interval. Add --seeds or --days.");
    }
    BURGH_TRY(write_table(sheet, figures->main, error));
    bool is_open = false;
    for (uint32_t i = 0; i < figures->outcomes.count; i++) {
        const burgh_outcome *outcome = &figures->outcomes.items[i];
        if (outcome->varies && outcome != figures->main) {
            burgh_output_text(sheet->page,
                              is_open ? "" : "<details><summary>The other outcomes</summary>");
            is_open = true;
            BURGH_TRY(write_table(sheet, outcome, error));
        }
    }
    burgh_output_text(sheet->page, is_open ? "</details>\n" : "");
    return BURGH_OK;
}

static burgh_status write_charts_of_axis(const report *sheet, uint32_t axis, burgh_error *error) {
    burgh_output_text(sheet->page, "<div class=charts>");
    for (uint32_t i = 0; i < sheet->figures->outcomes.count; i++) {
        const burgh_outcome *outcome = &sheet->figures->outcomes.items[i];
        if (!outcome->varies) {
            continue;
        }
        burgh_comparison comparison;
        BURGH_TRY(burgh_comparison_make(sheet->sweep, outcome, axis + 1, &comparison, error));
        burgh_status status = burgh_chart_levels(sheet->page, outcome, &comparison, error);
        if (status == BURGH_OK && outcome == sheet->figures->main) {
            status = burgh_chart_differences(sheet->page, outcome, &comparison, error);
        }
        free(comparison.values);
        BURGH_TRY(status);
    }
    burgh_output_text(sheet->page, "</div>\n");
    return BURGH_OK;
}

static burgh_status write_charts(const report *sheet, burgh_error *error) {
    const burgh_sweep_plan *plan = sheet->plan;
    for (uint32_t axis = 0; axis < plan->axis_count; axis++) {
        const char *name = json_string_value(plan->axes[axis].name);
        burgh_page_element(sheet->page, "h2", burgh_say("Outcomes by %s", name).text);
        if (plan->replicate_count > 1) {
            write_note(sheet, "Faint dots are single seeds and dates. Whiskers reach one standard "
                              "deviation from the mean, and on the paired difference they show its "
                              "95% interval.");
        }
        if (plan->axis_count > 1) {
            write_note(sheet, "Each point is averaged over the other settings.");
        }
        BURGH_TRY(write_charts_of_axis(sheet, axis, error));
    }
    return BURGH_OK;
}

/* The options with the lowest and the highest main outcome, the baseline apart. */
static burgh_status find_extremes(const report *sheet, uint32_t chosen[2], uint32_t *count,
                                  burgh_error *error) {
    burgh_comparison options;
    BURGH_TRY(burgh_comparison_make(sheet->sweep, sheet->figures->main, 0, &options, error));
    double lowest = INFINITY, highest = -INFINITY;
    for (uint32_t option = 0; option < options.axis.count; option++) {
        double mean =
            option != options.baseline ? burgh_comparison_level(&options, option).mean : NAN;
        chosen[0] = mean < lowest ? option : chosen[0];
        chosen[1] = mean >= highest ? option : chosen[1];
        lowest = fmin(lowest, mean);
        highest = fmax(highest, mean);
    }
    *count = !isfinite(lowest) ? 0 : chosen[0] == chosen[1] ? 1 : 2;
    free(options.values);
    return BURGH_OK;
}

static bool has_pollution(const burgh_figures *figures) {
    for (uint32_t i = 0; i < figures->outcomes.count; i++) {
        const burgh_outcome *outcome = &figures->outcomes.items[i];
        if (outcome->varies && (strcmp(outcome->name, "air.total") == 0 ||
                                strcmp(outcome->name, "exposure.mean") == 0)) {
            return true;
        }
    }
    return false;
}

static burgh_status write_maps(const report *sheet, burgh_error *error) {
    const burgh_sweep *sweep = sheet->sweep;
    uint32_t chosen[MAX_MAPS] = {0}, count = 0;
    if (sweep->compared != BURGH_NO_OPTION) {
        chosen[count++] = sweep->compared;
    } else if (!has_pollution(sheet->figures)) {
        return BURGH_OK;
    } else if (sheet->plan->option_count > MAX_MAPS + 1) {
        BURGH_TRY(find_extremes(sheet, chosen, &count, error));
    } else {
        for (uint32_t option = 0; option < sheet->plan->option_count; option++) {
            if (option != sweep->baseline && count < MAX_MAPS) {
                chosen[count++] = option;
            }
        }
    }
    if (count > 0) {
        burgh_page_element(sheet->page, "h2", "Where the air differs");
        write_note(sheet, "Blue is cleaner than the baseline, and orange dirtier. To map any two "
                          "options, give the command again with --baseline and --compare. No "
                          "finished run is repeated.");
    }
    for (uint32_t i = 0; i < count; i++) {
        BURGH_TRY(burgh_map_difference(sheet->page, sweep, chosen[i], i == 0, error));
    }
    return BURGH_OK;
}

static void write_constants(const report *sheet) {
    json_t *flat = burgh_figures_flatten(sheet->figures->sample);
    burgh_output_text(
        sheet->page, "<details><summary>Outcomes that were the same in every run</summary><table>");
    for (uint32_t i = 0; i < sheet->figures->outcomes.count; i++) {
        const burgh_outcome *outcome = &sheet->figures->outcomes.items[i];
        const json_t *value = json_object_get(flat, outcome->name);
        burgh_phrase figure = burgh_figure(json_number_value(value));
        if (!outcome->varies && value != NULL) {
            burgh_page_row(sheet->page, "td", (const char *[]){outcome->name, figure.text}, 2);
        }
    }
    burgh_output_text(sheet->page, "</table></details>\n");
    json_decref(flat);
}

static burgh_status write_provenance(const report *sheet, burgh_error *error) {
    burgh_page_element(sheet->page, "h2", "How this was made");
    write_note(sheet, burgh_say("Burgh %s. runs.csv has each run's figures and the command that "
                                "repeats it, and runs.jsonl its settings, projection and input "
                                "checksums.",
                                burgh_version())
                          .text);
    const char *credit = json_string_value(json_object_get(sheet->figures->sample, "credit"));
    if (credit != NULL) {
        write_note(sheet, credit);
    }
    write_constants(sheet);
    char *text;
    BURGH_TRY(burgh_json_print(json_incref(sheet->sweep->manifest), &text, error));
    burgh_output_text(sheet->page, "<details><summary>The scenario, inputs and plan</summary>");
    burgh_page_element(sheet->page, "pre",
                       strlen(text) < MAX_SETTINGS_BYTES ? text : "These are in sweep.json.");
    burgh_output_text(sheet->page, "</details>\n");
    burgh_json_release(text);
    return BURGH_OK;
}

static burgh_status write_sections(const report *sheet, burgh_error *error) {
    write_tiles(sheet);
    BURGH_TRY(write_warnings(sheet, error));
    if (sheet->figures->main != NULL) {
        BURGH_TRY(write_tables(sheet, error));
        BURGH_TRY(write_charts(sheet, error));
    } else {
        write_note(sheet, "No outcome differs between the finished runs.");
    }
    BURGH_TRY(write_maps(sheet, error));
    return write_provenance(sheet, error);
}

burgh_status burgh_sweep_report(const burgh_sweep *sweep, const burgh_figures *figures,
                                burgh_error *error) {
    const char *scenario = burgh_operand(sweep->plan.arguments, 0);
    const char *slash = scenario != NULL ? strrchr(scenario, '/') : NULL;
    burgh_phrase title = scenario != NULL
                             ? burgh_say("Sweep of %s", slash != NULL ? slash + 1 : scenario)
                             : burgh_say("Sweep");
    burgh_path path = burgh_journal_path(&sweep->journal, "report.html");
    report sheet = {.sweep = sweep, .plan = &sweep->plan, .figures = figures};
    BURGH_TRY(burgh_page_open(path.text, title.text, &sheet.page, error));
    burgh_status status = write_sections(&sheet, error);
    return status == BURGH_OK ? burgh_page_commit(sheet.page, error)
                              : burgh_output_finish(sheet.page, status, error);
}
