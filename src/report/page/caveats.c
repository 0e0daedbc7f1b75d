/* What a report's figures rest on: its sources, weather and model, and what was assumed. */
#include "report/page/caveats.h"

#include "formats/file/paths.h"
#include "report/wind_so_far.h"

#include <math.h>
#include <string.h>
#include <time.h>

const burgh_score burgh_scores[] = {{"Prairie Grass: a release near the ground", 93, 93},
                                    {"Indianapolis: a power station in a city", 47, 39},
                                    {"Alaska: a stack in the wake of a building", 44, 38},
                                    {NULL, 0, 0}};

const char *burgh_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

double burgh_number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static const char *text_of(const json_t *list, size_t index) {
    const char *text = json_string_value(json_array_get(list, index));
    return text != NULL ? text : "";
}

static const json_t *assumed_of(const json_t *summary, const char *list) {
    return json_object_get(json_object_get(summary, "assumed"), list);
}

bool burgh_is_assumed(const json_t *summary, const char *list, const char *word) {
    bool found = false;
    for (size_t index = 0; index < json_array_size(assumed_of(summary, list)); index++) {
        found |= strcmp(text_of(assumed_of(summary, list), index), word) == 0;
    }
    return found;
}

/* From "2020-03-09", or "03-09" in a typical year. */
static burgh_phrase day_words(const char *date, bool shows_year) {
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    struct tm day = {0};
    bool has_year = strptime(date, "%Y-%m-%d", &day) != NULL;
    if (!has_year && strptime(date, "%m-%d", &day) == NULL) {
        return burgh_say("%s", date);
    }
    return burgh_say("%d" BURGH_NO_BREAK "%s%s", day.tm_mday, months[day.tm_mon],
                     !shows_year ? ""
                     : has_year  ? burgh_say(" %d", day.tm_year + 1900).text
                                 : " of a typical year");
}

burgh_phrase burgh_period_words(const json_t *summary) {
    const json_t *period = json_object_get(summary, "period");
    const char *first = burgh_text_at(period, "first_day"),
               *last = burgh_text_at(period, "last_day");
    burgh_phrase span = burgh_time_span(burgh_number_at(summary, "ticks") *
                                        burgh_number_at(summary, "tick_seconds"));
    if (first[0] == '\0') {
        return span;
    }
    if (strcmp(first, last) == 0) {
        return burgh_say("%s (%s)", day_words(first, true).text, span.text);
    }
    bool spans_years = strlen(first) > strlen("03-09") && strncmp(first, last, strlen("2020")) != 0;
    return burgh_say("%s to %s (%s)", day_words(first, spans_years).text,
                     day_words(last, true).text, span.text);
}

typedef struct wording {
    const char *key, *words;
} wording;

static const wording groups[] = {{"roads", "roads"},
                                 {"industry", "works"},
                                 {"chimneys", "chimneys on the map"},
                                 {"other", "sources in no group"},
                                 {NULL, NULL}};
static const wording weathers[] = {{"wind", "the wind"},
                                   {"temperature", "the temperature"},
                                   {"cloud", "the cloud"},
                                   {"roughness", "the roughness of the ground"},
                                   {"latitude", "the latitude"},
                                   {"date", "the date"},
                                   {"population", "the size of the city"},
                                   {NULL, NULL}};

static const char *look_up(const wording *table, const char *key) {
    while (table->key != NULL && strcmp(table->key, key) != 0) {
        table++;
    }
    return table->key != NULL ? table->words : key;
}

burgh_phrase burgh_group_words(const char *group) {
    for (const wording *row = groups; row->key != NULL; row++) {
        if (strcmp(row->key, group) == 0) {
            return burgh_say("%c%s", row->words[0] - 'a' + 'A', row->words + 1);
        }
    }
    return burgh_say("%s", group);
}

static burgh_error list_words(const json_t *keys, const wording *table) {
    burgh_error list = {""};
    for (size_t index = 0, count = json_array_size(keys); index < count; index++) {
        burgh_error_format(&list, "%s%s%s", list.message,
                           index == 0          ? ""
                           : index + 1 < count ? ", "
                                               : " and ",
                           look_up(table, text_of(keys, index)));
    }
    return list;
}

/* NULL past the last. */
static const json_t *layer_at(const json_t *summary, size_t index) {
    const json_t *first = json_object_get(summary, "air");
    return index == 0 ? first : json_array_get(json_object_get(first, "layers"), index - 1);
}

/* The first layer of that model, or NULL. */
static const json_t *layer_with(const json_t *summary, const char *model) {
    size_t index = 0;
    while (layer_at(summary, index) != NULL &&
           strcmp(burgh_text_at(layer_at(summary, index), "model"), model) != 0) {
        index++;
    }
    return layer_at(summary, index);
}

/* The first pollutant that has none, or "". */
static const char *lacking_background(const json_t *summary) {
    const json_t *layer;
    for (size_t index = 0; (layer = layer_at(summary, index)) != NULL; index++) {
        if (burgh_text_at(layer, "pollutant")[0] != '\0' &&
            burgh_number_at(layer, "background") == 0) {
            break;
        }
    }
    return burgh_text_at(layer, "pollutant");
}

void burgh_page_caveats(burgh_output *page, const json_t *summary) {
    const json_t *emissions = assumed_of(summary, "emissions"),
                 *weather = assumed_of(summary, "weather");
    size_t warnings = json_array_size(json_object_get(summary, "warnings"));
    const char *lacking = lacking_background(summary);
    bool has_cells = layer_with(summary, "cells") != NULL;
    if (json_array_size(emissions) + json_array_size(weather) + warnings + has_cells == 0 &&
        lacking[0] == '\0') {
        return;
    }
    burgh_output_text(page, "<div class=warning>");
    if (has_cells) {
        burgh_page_element(
            page, "p",
            "The model “cells” is for games, and does not give the figures of a real place.");
    }
    if (lacking[0] != '\0') {
        burgh_page_print(page, "p",
                         "No background was given for %s, so its figures leave out all that comes "
                         "from beyond the run's sources. The real air has more.",
                         lacking);
    }
    if (json_array_size(emissions) > 0) {
        burgh_page_print(
            page, "p",
            "The emissions of %s are assumed, not measured, and so is their part of these figures.",
            list_words(emissions, groups).message);
    }
    if (json_array_size(weather) > 0) {
        burgh_page_print(page, "p", "Assumed in the weather: %s.",
                         list_words(weather, weathers).message);
    }
    if (warnings > 0) {
        burgh_output_print(page,
                           "<p>Read <a href=\"#warnings\">the %s</a> before you rely on this.</p>",
                           warnings == 1 ? "warning" : burgh_say("%zu warnings", warnings).text);
    }
    burgh_output_text(page, "</div>\n");
}

void burgh_page_warnings(burgh_output *page, const json_t *summary) {
    const json_t *warnings = json_object_get(summary, "warnings");
    if (json_array_size(warnings) > 0) {
        burgh_page_element(page, "h2 id=warnings", "Warnings");
    }
    for (size_t index = 0; index < json_array_size(warnings); index++) {
        burgh_page_element(page, "p class=\"warning\"", text_of(warnings, index));
    }
}

static burgh_phrase source_words(const json_t *source) {
    if (json_object_get(source, "shape") == NULL) {
        return burgh_group_words(burgh_text_at(source, "group"));
    }
    const char *name = burgh_text_at(source, "name");
    return name[0] != '\0' ? burgh_say("%s", name)
                           : burgh_say("An unnamed %s", burgh_text_at(source, "shape"));
}

void burgh_page_sources(burgh_output *page, const json_t *summary) {
    const json_t *sources = json_object_get(summary, "sources");
    if (json_array_size(sources) == 0) {
        burgh_page_element(page, "p", "Nothing emits.");
        return;
    }
    bool has_layers = json_object_get(json_object_get(summary, "air"), "layers") != NULL;
    const char *heads[] = {
        "Source", has_layers ? "Layer" : NULL, "Number", "Height, m", "Emits, g/s", "The rate is"};
    burgh_page_table table = {page, heads, BURGH_COUNT(heads)};
    burgh_page_table_open(&table, NULL);
    for (size_t index = 0; index < json_array_size(sources); index++) {
        const json_t *source = json_array_get(sources, index),
                     *height = json_object_get(source, "height");
        bool is_assumed = json_is_true(json_object_get(source, "assumed"));
        bool is_driven = json_object_get(summary, "traffic") != NULL &&
                         strcmp(burgh_text_at(source, "group"), "roads") == 0 &&
                         !json_is_true(json_object_get(source, "added"));
        const char *origin = is_assumed ? "assumed" : is_driven ? "from the traffic" : "given";
        const burgh_phrase cells[] = {
            source_words(source),
            burgh_say("%s", burgh_text_at(source, "layer")),
            burgh_figure(burgh_number_at(source, "count")),
            burgh_figure(height != NULL ? json_number_value(height) : NAN),
            burgh_figure(burgh_number_at(source, "grams_per_second")),
            burgh_say("%s", origin)};
        burgh_page_table_row(&table, cells, is_assumed ? "assumed" : NULL);
    }
    burgh_page_table_close(&table);
    burgh_page_element(
        page, "p class=note",
        "Rates are those at the end of the run, before any factors for the hour, the "
        "weekday or the month. A road counts once for each of its pieces.");
}

void burgh_page_weather(burgh_output *page, const json_t *summary) {
    const json_t *wind = json_object_get(summary, "wind"), *plume = layer_with(summary, "plume");
    const json_t *period = json_object_get(summary, "period");
    const char *record = burgh_text_at(period, "record");
    if (json_object_get(period, "wind_changed") != NULL) {
        burgh_page_print(page, "p", "The wind was last changed %s into the run. From then on:",
                         burgh_time_span(3600 * burgh_number_at(period, "wind_changed")).text);
    }
    if (burgh_number_at(wind, "records") > 0) {
        burgh_page_print(page, "p",
                         "The weather is from %s, which has %s rows: %s missing, and %s calm.",
                         record[0] != '\0' ? record : "a record",
                         burgh_figure(burgh_number_at(wind, "records")).text,
                         burgh_figure(burgh_number_at(wind, "missing")).text,
                         burgh_figure(burgh_number_at(wind, "calms")).text);
    } else {
        burgh_page_print(page, "p",
                         "The wind is %sa constant %s from the %s. Real wind turns, and spreads "
                         "the same pollution more widely.",
                         burgh_is_assumed(summary, "weather", "wind") ? "assumed to be " : "",
                         burgh_amount(burgh_number_at(wind, "mean_speed"), "m/s").text,
                         burgh_compass_point(fmod(fabs(burgh_number_at(wind, "mean_from")), 360)));
    }
    if (plume != NULL && burgh_number_at(wind, "records") > 0) {
        burgh_page_print(page, "p",
                         "Hours in the run: %s. Calm: %s. With no wind on record: %s. Left out of "
                         "the figures: %s.",
                         burgh_figure(burgh_number_at(plume, "hours")).text,
                         burgh_figure(burgh_number_at(plume, "calm_hours")).text,
                         burgh_figure(burgh_number_at(plume, "missing_hours")).text,
                         burgh_figure(burgh_number_at(plume, "skipped_hours")).text);
    }
    if (json_array_size(assumed_of(summary, "weather")) > 0) {
        burgh_page_print(page, "p class=warning", "Assumed, for want of data: %s.",
                         list_words(assumed_of(summary, "weather"), weathers).message);
    }
}

static void write_scores(burgh_output *page) {
    static const char *const heads[] = {"Tracer experiment", "Burgh", "AERMOD"};
    burgh_page_table table = {page, heads, BURGH_COUNT(heads)};
    burgh_page_table_open(&table, "The share of measurements that it gets within a factor of two");
    for (const burgh_score *score = burgh_scores; score->experiment != NULL; score++) {
        const burgh_phrase cells[] = {burgh_say("%s", score->experiment),
                                      burgh_say("%u%%", score->burgh),
                                      burgh_say("%u%%", score->aermod)};
        burgh_page_table_row(&table, cells, NULL);
    }
    burgh_page_table_close(&table);
    burgh_page_element(page, "p class=note",
                       "AERMOD is the regulatory model of the United States. Some of Burgh's "
                       "constants were chosen on these same measurements.");
}

void burgh_page_model(burgh_output *page, const json_t *summary) {
    if (layer_with(summary, "plume") != NULL) {
        burgh_page_element(
            page, "p",
            "Burgh works out a steady plume from each source for each hour's weather. "
            "It is not a regulatory model, and it takes the ground to be flat. Its term "
            "for streets between tall buildings has not been checked against "
            "measurement. A building's figures are for the air outside it.");
        write_scores(page);
    }
    if (layer_with(summary, "cells") != NULL) {
        burgh_page_element(
            page, "p class=warning",
            "The model “cells” is a fast one for games. It mixes everything into one "
            "deep layer, whatever the weather, and against tracer experiments it is "
            "about 40 times too low near the ground, and as much too high under a hot "
            "stack. Do not take its figures for those of a real place.");
    }
}

void burgh_page_inputs(burgh_output *page, const json_t *summary, const json_t *inputs) {
    enum { MOST_FILES = 20 };
    if (burgh_text_at(summary, "credit")[0] != '\0') {
        burgh_page_print(page, "p class=note", "Map: %s", burgh_text_at(summary, "credit"));
    }
    for (size_t index = 0; index < json_array_size(inputs) && index < MOST_FILES; index++) {
        const json_t *input = json_array_get(inputs, index);
        const char *checksum = burgh_text_at(input, "xxh64");
        burgh_page_print(page, "p class=note", "Input: %s%s%s",
                         burgh_name_in_path(burgh_text_at(input, "file")),
                         checksum[0] != '\0' ? ", with the checksum " : "", checksum);
    }
}
