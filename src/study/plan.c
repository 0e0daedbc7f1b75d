/* From a sweep's def to a list of runs, and from a run's number to its scenario. */
#include "study/plan.h"

#include "base/error.h"
#include "formats/file/number.h"
#include "scenario/scenario.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

burgh_status burgh_axis_add(burgh_axis *axis, const char *label, json_t *changes,
                            burgh_error *error) {
    if (json_array_append_new(axis->changes, changes) != 0 ||
        json_array_append_new(axis->labels, json_string(label)) != 0) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "the text is not UTF-8, or memory ran out.");
    }
    if (json_object_get(axis->seen, label) != NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "\"%.100s\" is there twice. Keep one.",
                          label);
    }
    if (++axis->count > BURGH_SWEEP_MAX_RUNS) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "a sweep may have up to %d runs. List fewer.",
                          BURGH_SWEEP_MAX_RUNS);
    }
    return json_object_set_new(axis->seen, label, json_true()) == 0 ? BURGH_OK
                                                                    : BURGH_FAIL_MEMORY(error);
}

static void release_axis(burgh_axis *axis) {
    json_decref(axis->name);
    json_decref(axis->labels);
    json_decref(axis->changes);
    json_decref(axis->seen);
}

static burgh_status start_axis(burgh_sweep_plan *plan, burgh_axis **axis, burgh_error *error) {
    if (plan->axis_count == BURGH_SWEEP_MAX_AXES) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "a sweep may vary up to %d settings. To change more together, list them "
                          "as cases.",
                          BURGH_SWEEP_MAX_AXES);
    }
    *axis = &plan->axes[plan->axis_count++];
    **axis = (burgh_axis){.labels = json_array(), .changes = json_array(), .seen = json_object()};
    return BURGH_OK;
}

static burgh_status add_cases(burgh_sweep_plan *plan, const char *path, burgh_error *error) {
    burgh_axis *axis;
    BURGH_TRY(start_axis(plan, &axis, error));
    BURGH_TRY(burgh_axis_read_cases(path, plan->scenario, axis, error));
    plan->has_cases = true;
    for (uint32_t index = 0; index < axis->count; index++) {
        if (json_object_update(plan->paths, json_array_get(axis->changes, index)) != 0) {
            return BURGH_FAIL_MEMORY(error);
        }
    }
    if (json_object_get(plan->paths, "seed") != NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s: cases are compared on the same seeds, so none may set its own. "
                          "Remove that column, and give a number of seeds.",
                          path);
    }
    return BURGH_OK;
}

static burgh_status check_seeds(const burgh_sweep_plan *plan, const burgh_axis *axis,
                                burgh_error *error) {
    burgh_scenario *trial;
    BURGH_TRY(burgh_scenario_copy(plan->scenario, &trial, error));
    burgh_status status = BURGH_OK;
    for (uint32_t choice = 0; choice < axis->count && status == BURGH_OK; choice++) {
        status = burgh_scenario_set(trial, "seed", burgh_axis_label(axis, choice), error);
    }
    burgh_scenario_destroy(trial);
    return status;
}

/* A list of seeds makes replicates, not options. */
static burgh_status take_seeds(burgh_sweep_plan *plan, burgh_axis *axis, burgh_error *error) {
    if (plan->seed_count > 0) {
        return BURGH_FAIL(
            error, BURGH_ERROR_INVALID_ARGUMENT,
            "the seeds are given twice. Give their number or vary seed, but not both.");
    }
    BURGH_TRY(check_seeds(plan, axis, error));
    int failed = json_array_extend(plan->seeds, axis->labels);
    plan->seed_count = axis->count;
    release_axis(axis);
    plan->axis_count--;
    return failed ? BURGH_FAIL_MEMORY(error) : BURGH_OK;
}

static burgh_status add_varied(burgh_sweep_plan *plan, const char *text, burgh_error *error) {
    burgh_axis *axis;
    BURGH_TRY(start_axis(plan, &axis, error));
    BURGH_TRY(burgh_axis_parse(text, axis, error));
    const char *path = json_string_value(axis->name);
    if (strcmp(path, "seed") == 0) {
        return take_seeds(plan, axis, error);
    }
    if (json_object_get(plan->paths, path) != NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "varying %.200s: a case sets this too, or it is varied twice. Keep one.",
                          path);
    }
    return json_object_set_new(plan->paths, path, json_true()) == 0 ? BURGH_OK
                                                                    : BURGH_FAIL_MEMORY(error);
}

static burgh_status count_runs(burgh_sweep_plan *plan, burgh_error *error) {
    plan->seed_count += plan->seed_count == 0;
    plan->day_count += plan->day_count == 0;
    double runs = (double)plan->seed_count * plan->day_count;
    for (uint32_t index = 0; index < plan->axis_count; index++) {
        runs *= plan->axes[index].count;
    }
    if (runs > BURGH_SWEEP_MAX_RUNS) {
        return BURGH_FAIL(
            error, BURGH_ERROR_LIMIT,
            "that makes %.15g runs, and a sweep may have up to %d. Take fewer values, "
            "seeds or days.",
            runs, BURGH_SWEEP_MAX_RUNS);
    }
    plan->option_count = 1;
    for (uint32_t index = plan->axis_count; index-- > 0;) {
        plan->axes[index].stride = plan->option_count;
        plan->option_count *= plan->axes[index].count;
    }
    plan->replicate_count = plan->seed_count * plan->day_count;
    plan->run_count = (uint32_t)runs;
    return BURGH_OK;
}

static burgh_status list_seeds(burgh_sweep_plan *plan, burgh_error *error) {
    uint64_t first = burgh_scenario_run_keys(plan->scenario).seed;
    for (size_t index = json_array_size(plan->seeds); index < plan->seed_count; index++) {
        if (json_array_append_new(plan->seeds, json_sprintf("%" PRIu64, first + index)) != 0) {
            return BURGH_FAIL_MEMORY(error);
        }
    }
    return BURGH_OK;
}

/* One bad value fails only its own runs. If no option works, the fault is in the command. */
static burgh_status first_sound_option(const burgh_sweep_plan *plan, burgh_scenario **scenario,
                                       burgh_error *error) {
    burgh_status status = burgh_sweep_plan_option_scenario(plan, 0, scenario, error);
    for (uint32_t option = 1; status != BURGH_OK && option < plan->option_count; option++) {
        burgh_scenario_destroy(*scenario);
        if (burgh_sweep_plan_option_scenario(plan, option, scenario, NULL) == BURGH_OK) {
            return BURGH_OK;
        }
    }
    return status;
}

static burgh_status list_dates(burgh_sweep_plan *plan, const burgh_scenario *scenario,
                               burgh_error *error) {
    if (json_object_get(plan->paths, "wind.start") != NULL ||
        json_object_get(plan->paths, "wind.start_seconds") != NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a sweep over days chooses when the wind record starts, so that cannot "
                          "also be varied or set by a case. Keep one.");
    }
    return burgh_days_sample(scenario, plan->day_count, plan->dates, error);
}

burgh_status burgh_sweep_plan_make(const burgh_sweep_def *def, burgh_sweep_plan *plan,
                                   burgh_error *error) {
    *plan = (burgh_sweep_plan){.scenario = def->scenario,
                               .paths = json_object(),
                               .seeds = json_array(),
                               .dates = json_array(),
                               .seed_count = def->seed_count,
                               .day_count = def->day_count};
    BURGH_TRY(def->cases != NULL ? add_cases(plan, def->cases, error) : BURGH_OK);
    for (uint32_t index = 0; index < def->varied_count; index++) {
        BURGH_TRY(add_varied(plan, def->varied[index], error));
    }
    BURGH_TRY(count_runs(plan, error));
    BURGH_TRY(list_seeds(plan, error));
    burgh_scenario *sound;
    burgh_status status = first_sound_option(plan, &sound, error);
    if (status == BURGH_OK && def->day_count > 0) {
        status = list_dates(plan, sound, error);
    }
    burgh_scenario_destroy(sound);
    return status;
}

void burgh_sweep_plan_release(burgh_sweep_plan *plan) {
    for (uint32_t index = 0; index < plan->axis_count; index++) {
        release_axis(&plan->axes[index]);
    }
    json_decref(plan->paths);
    json_decref(plan->seeds);
    json_decref(plan->dates);
    *plan = (burgh_sweep_plan){0};
}

uint32_t burgh_axis_choice(const burgh_axis *axis, uint32_t option) {
    assert(axis->stride > 0 && axis->count > 0);
    return option / axis->stride % axis->count;
}

const char *burgh_axis_label(const burgh_axis *axis, uint32_t choice) {
    return json_string_value(json_array_get(axis->labels, choice));
}

const char *burgh_sweep_plan_option_label(const burgh_sweep_plan *plan, uint32_t option,
                                          burgh_error *label) {
    burgh_error_format(label, "%s", plan->axis_count == 0 ? "the scenario" : "");
    for (uint32_t index = 0; index < plan->axis_count; index++) {
        const burgh_axis *axis = &plan->axes[index];
        bool is_case = index == 0 && plan->has_cases;
        burgh_error_format(label, "%s%s%s%s%s", label->message, index > 0 ? ", " : "",
                           is_case ? "" : json_string_value(axis->name), is_case ? "" : "=",
                           burgh_axis_label(axis, burgh_axis_choice(axis, option)));
    }
    return label->message;
}

burgh_status burgh_sweep_plan_find_option(const burgh_sweep_plan *plan, const char *name,
                                          const char *text, uint32_t *option, burgh_error *error) {
    *option = BURGH_NO_OPTION;
    if (text == NULL) {
        return BURGH_OK;
    }
    burgh_error label;
    bool has_short_names = plan->has_cases || plan->axis_count == 1;
    for (*option = 0; *option < plan->option_count; ++*option) {
        if (strcmp(text, burgh_sweep_plan_option_label(plan, *option, &label)) == 0 ||
            (has_short_names &&
             strcmp(text, burgh_axis_label(plan->axes, burgh_axis_choice(plan->axes, *option))) ==
                 0)) {
            return BURGH_OK;
        }
    }
    double number;
    if (!burgh_number_parse(text, &number) || number < 1 || number > plan->option_count ||
        number != (uint32_t)number) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                          "%s %.100s: there is no such option. Give a name such as \"%.200s\", "
                          "or a number from 1 to %u.",
                          name, text, burgh_sweep_plan_option_label(plan, 0, &label),
                          plan->option_count);
    }
    *option = (uint32_t)number - 1;
    return BURGH_OK;
}

const char *burgh_sweep_plan_seed(const burgh_sweep_plan *plan, uint32_t run) {
    return json_string_value(json_array_get(plan->seeds, run % plan->seed_count));
}

const char *burgh_sweep_plan_date(const burgh_sweep_plan *plan, uint32_t run) {
    return json_string_value(json_array_get(plan->dates, run / plan->seed_count % plan->day_count));
}

json_t *burgh_sweep_plan_changes(const burgh_sweep_plan *plan, uint32_t option) {
    json_t *changes = json_object();
    for (uint32_t index = 0; index < plan->axis_count; index++) {
        const burgh_axis *axis = &plan->axes[index];
        json_t *chosen = json_array_get(axis->changes, burgh_axis_choice(axis, option));
        if (json_object_update_new(changes, json_deep_copy(chosen)) != 0) {
            json_decref(changes);
            return NULL;
        }
    }
    return changes;
}

burgh_status burgh_sweep_plan_option_scenario(const burgh_sweep_plan *plan, uint32_t option,
                                              burgh_scenario **scenario, burgh_error *error) {
    BURGH_TRY(burgh_scenario_copy(plan->scenario, scenario, error));
    json_t *changes = burgh_sweep_plan_changes(plan, option), *value;
    burgh_status status = changes != NULL ? BURGH_OK : BURGH_FAIL_MEMORY(error);
    const char *path;
    json_object_foreach(changes, path, value) {
        if (status == BURGH_OK) {
            status = burgh_scenario_set(*scenario, path, json_string_value(value), error);
        }
    }
    json_decref(changes);
    return status;
}

burgh_status burgh_sweep_plan_run_scenario(const burgh_sweep_plan *plan, uint32_t run,
                                           burgh_scenario **scenario, burgh_error *error) {
    BURGH_TRY(burgh_sweep_plan_option_scenario(plan, run / plan->replicate_count, scenario, error));
    const char *date = burgh_sweep_plan_date(plan, run);
    BURGH_TRY(date != NULL ? burgh_days_start_on(*scenario, date, error) : BURGH_OK);
    return burgh_scenario_set(*scenario, "seed", burgh_sweep_plan_seed(plan, run), error);
}
