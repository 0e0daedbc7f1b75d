/* runs.csv, with a row for each run, and runs.jsonl, with each run's whole summary. */
#include "study/dispatch.h"

#include "base/error.h"
#include "formats/file/csv_writer.h"
#include "formats/file/number.h"
#include "formats/file/paths.h"

#include <stdlib.h>
#include <string.h>

typedef struct row {
    const burgh_sweep *sweep;
    uint32_t run;
    json_t *summary, *changes, *figures;
} row;

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

/* Writes a word so that a POSIX shell reads it back as it is. */
static void print_word(FILE *stream, const char *first, const char *separator, const char *second) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,:/";
    bool is_plain = first[strspn(first, plain)] == '\0' && second[strspn(second, plain)] == '\0';
    const char *parts[] = {first, separator, second};
    fputs(is_plain ? " " : " '", stream);
    for (uint32_t index = 0; index < BURGH_COUNT(parts); index++) {
        for (const char *at = parts[index]; *at != '\0'; at++) {
            fprintf(stream, *at == '\'' ? "'\\'%c" : "%c", *at);
        }
    }
    fputs(is_plain ? "" : "'", stream);
}

static void print_command(FILE *stream, const row *line) {
    const burgh_sweep_plan *plan = &line->sweep->plan;
    const char *const *word = line->sweep->extras.command;
    if (word == NULL || *word == NULL) {
        return;
    }
    fputs(*word, stream);
    while (*++word != NULL) {
        print_word(stream, *word, "", "");
    }
    const char *path, *date = burgh_sweep_plan_date(plan, line->run);
    json_t *value;
    json_object_foreach(line->changes, path, value) {
        fputs(" --set", stream);
        print_word(stream, path, "=", json_string_value(value));
    }
    if (date != NULL) {
        fprintf(stream, " --set wind.start=%s", date);
    }
    fputs(" --seed", stream);
    print_word(stream, burgh_sweep_plan_seed(plan, line->run), "", "");
}

static void print_inputs(FILE *stream, const row *line) {
    const json_t *inputs = json_object_get(line->summary, "inputs");
    for (size_t index = 0; index < json_array_size(inputs); index++) {
        const json_t *input = json_array_get(inputs, index);
        fprintf(stream, "%s%s:%s", index > 0 ? " " : "", burgh_name_in_path(text_at(input, "file")),
                text_at(input, "xxh64"));
    }
}

static void print_warnings(FILE *stream, const row *line) {
    const json_t *warnings = json_object_get(line->summary, "warnings");
    for (size_t index = 0; index < json_array_size(warnings); index++) {
        fprintf(stream, "%s%s", index > 0 ? " | " : "",
                json_string_value(json_array_get(warnings, index)));
    }
}

static bool write_printed(burgh_csv_writer *csv, void (*print)(FILE *, const row *),
                          const row *line) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream == NULL) {
        return false;
    }
    print(stream, line);
    bool is_printed = fclose(stream) == 0 && text != NULL;
    burgh_csv_text(csv, is_printed ? text : "");
    free(text);
    return is_printed;
}

void burgh_csv_setting(burgh_csv_writer *csv, const char *text) {
    double number;
    if ((text[0] == '-' || text[0] == '+') && burgh_number_parse(text, &number)) {
        burgh_csv_number(csv, number, 0);
    } else {
        burgh_csv_text(csv, text);
    }
}

static void write_header(burgh_csv_writer *csv, const burgh_sweep_plan *plan, json_t *columns) {
    static const char *const last[] = {"version", "inputs", "warnings", "error", "command"};
    const char *name;
    json_t *unused;
    burgh_csv_text(csv, "run");
    burgh_csv_text(csv, "option");
    if (plan->has_cases) {
        burgh_csv_text(csv, "case");
    }
    json_object_foreach(plan->paths, name, unused) {
        burgh_csv_text(csv, name);
    }
    if (burgh_sweep_plan_date(plan, 0) != NULL) {
        burgh_csv_text(csv, "wind.start");
    }
    burgh_csv_text(csv, "seed");
    burgh_csv_text(csv, "status");
    burgh_csv_text(csv, "state_hash");
    json_object_foreach(columns, name, unused) {
        burgh_error title;
        burgh_error_format(&title, "%s%s",
                           json_object_get(plan->paths, name) != NULL ? "summary." : "", name);
        burgh_csv_text(csv, title.message);
    }
    for (uint32_t index = 0; index < BURGH_COUNT(last); index++) {
        burgh_csv_text(csv, last[index]);
    }
    burgh_csv_end_row(csv);
}

static void write_settings(burgh_csv_writer *csv, const row *line) {
    const burgh_sweep_plan *plan = &line->sweep->plan;
    uint32_t option = line->run / plan->replicate_count;
    burgh_csv_unsigned(csv, line->run + 1);
    burgh_csv_unsigned(csv, option + 1);
    if (plan->has_cases) {
        burgh_csv_text(csv, burgh_axis_label(plan->axes, burgh_axis_choice(plan->axes, option)));
    }
    const char *path;
    json_t *unused;
    json_object_foreach(plan->paths, path, unused) {
        burgh_csv_setting(csv, text_at(line->changes, path));
    }
    if (burgh_sweep_plan_date(plan, line->run) != NULL) {
        burgh_csv_text(csv, burgh_sweep_plan_date(plan, line->run));
    }
    burgh_csv_setting(csv, burgh_sweep_plan_seed(plan, line->run));
}

static bool write_row(burgh_csv_writer *csv, const row *line, json_t *columns) {
    static const char *const states[] = {
        [BURGH_RUN_PENDING] = "pending", [BURGH_RUN_DONE] = "ok", [BURGH_RUN_FAILED] = "failed"};
    write_settings(csv, line);
    burgh_csv_text(csv, states[line->sweep->journal.entries[line->run].state]);
    burgh_csv_text(csv, text_at(line->summary, "state_hash"));
    const char *name;
    json_t *unused;
    json_object_foreach(columns, name, unused) {
        const json_t *figure = json_object_get(line->figures, name);
        if (json_is_integer(figure)) {
            burgh_csv_integer(csv, json_integer_value(figure));
        } else if (figure != NULL) {
            burgh_csv_number(csv, json_real_value(figure), 0);
        } else {
            burgh_csv_text(csv, "");
        }
    }
    burgh_csv_text(csv, text_at(line->sweep->manifest, "version"));
    bool is_whole = write_printed(csv, print_inputs, line);
    is_whole &= write_printed(csv, print_warnings, line);
    burgh_csv_text(csv, text_at(line->summary, "error"));
    is_whole &= write_printed(csv, print_command, line);
    burgh_csv_end_row(csv);
    return is_whole;
}

static bool write_summary(burgh_output *output, const row *line) {
    json_t *numbered = json_pack("{si}", "run", (int)line->run + 1);
    char *text = json_object_update(numbered, line->summary) == 0
                     ? json_dumps(numbered, JSON_COMPACT)
                     : NULL;
    json_decref(numbered);
    if (text == NULL) {
        return false;
    }
    burgh_output_text(output, text);
    burgh_output_text(output, "\n");
    free(text);
    return true;
}

static burgh_status write_rows(const burgh_sweep *sweep, json_t *columns, burgh_output *table,
                               burgh_output *summaries, burgh_error *error) {
    burgh_csv_writer csv = {.output = table};
    write_header(&csv, &sweep->plan, columns);
    for (uint32_t run = 0; run < sweep->plan.run_count; run++) {
        row line = {.sweep = sweep, .run = run};
        BURGH_TRY(burgh_figures_summary(sweep, run, &line.summary, error));
        line.changes = burgh_sweep_plan_changes(&sweep->plan, run / sweep->plan.replicate_count);
        line.figures = burgh_figures_flatten(line.summary);
        bool is_written = line.changes != NULL && line.figures != NULL &&
                          write_row(&csv, &line, columns) && write_summary(summaries, &line);
        json_decref(line.summary);
        json_decref(line.changes);
        json_decref(line.figures);
        if (!is_written) {
            return BURGH_FAIL_MEMORY(error);
        }
    }
    return BURGH_OK;
}

burgh_status burgh_figures_write_runs(const burgh_sweep *sweep, const burgh_figures *figures,
                                      burgh_error *error) {
    burgh_output_path table_path = burgh_output_file(sweep->def.folder, "runs", ".csv");
    burgh_output_path summaries_path = burgh_output_file(sweep->def.folder, "runs", ".jsonl");
    burgh_output *table, *summaries = NULL;
    BURGH_TRY(burgh_output_open(table_path.text, &table, error));
    burgh_status status = burgh_output_open(summaries_path.text, &summaries, error);
    if (status == BURGH_OK) {
        status = write_rows(sweep, figures->columns, table, summaries, error);
    }
    return burgh_output_finish(summaries, burgh_output_finish(table, status, error), error);
}
