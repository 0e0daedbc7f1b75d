/* Summaries for people: a table of sentences, into which the measures go by their keys. */
#include "cli/readable.h"

#include "assets/print.h"
#include "base/error.h"
#include "cli/terminal.h"

#include <ctype.h>
#include <string.h>

enum { MOST_MONITORS = 5 };

static double number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

/* By a key such as "trips.stuck", or for "" the object itself. NULL if it is not there. */
static const json_t *value_at(const json_t *object, const char *key, size_t length) {
    const char *dot = memchr(key, '.', length);
    size_t first = dot != NULL ? (size_t)(dot - key) : length;
    const json_t *value = length > 0 ? json_object_getn(object, key, first) : object;
    return dot != NULL ? value_at(value, dot + 1, length - first - 1) : value;
}

void burgh_readable_label(const char *label) {
    printf("%-10s", label);
}

void burgh_readable_path(const char *label, const char *path) {
    if (path != NULL) {
        burgh_readable_label(label);
        puts(path);
    }
}

/* In a sentence, "{key}" is a text or a count. After a colon, "s" gives only the count's plural
 * ending, "g" a short number, "c" that to three digits, "f" a figure, "k" metres as kilometres, "i"
 * all of an integer's digits, and a digit that many decimals. What is missing counts as 0. */
static void print_value(const json_t *value, char form) {
    double amount = json_number_value(value);
    if (json_is_string(value)) {
        burgh_print_plain(stdout, json_string_value(value));
    } else if (form == 'i') {
        printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (form == 'g' || form == 'c') {
        printf("%.*g", form == 'g' ? 6 : 3, amount);
    } else if (form == 'k' || isdigit((unsigned char)form)) {
        printf("%.*f", form == 'k' ? 2 : form - '0', form == 'k' ? amount / 1000 : amount);
    } else {
        fputs(form == 's' ? burgh_plural(amount) : burgh_figure(amount).text, stdout);
    }
}

static void print_sentence(const json_t *object, const char *sentence) {
    for (const char *at = sentence; *at != '\0'; at++) {
        if (*at == '{') {
            size_t length = strcspn(++at, ":}");
            print_value(value_at(object, at, length), at[length + (at[length] == ':')]);
            at += strcspn(at, "}");
        } else {
            putchar(*at);
        }
    }
}

static void end_save(const json_t *summary, const json_t *save) {
    const json_t *parts = json_object_get(save, "parts"), *largest = NULL;
    double bytes = 0;
    for (size_t index = 0; index < json_array_size(parts); index++) {
        const json_t *part = json_array_get(parts, index);
        bytes += number(part, "bytes");
        largest = number(part, "bytes") > number(largest, "bytes") ? part : largest;
    }
    fputs(burgh_duration(number(summary, "ticks") * number(summary, "tick_seconds")).text, stdout);
    print_sentence(save, " in; {entities} entities");
    if (largest != NULL) {
        putchar('\n');
        burgh_readable_label("");
        printf("%s bytes of state in %zu parts", burgh_figure(bytes).text, json_array_size(parts));
        print_sentence(largest, ", of which the largest is {name}");
    }
}

static void end_map_file(const json_t *summary, const json_t *file) {
    (void)summary;
    if (number(file, "incomplete_buildings") > 0) {
        print_sentence(file, "; {incomplete_buildings} more left out, for want of a whole outline");
    }
}

static void end_air(const json_t *summary, const json_t *layer) {
    (void)summary;
    if (json_object_get(layer, "calm_hours") != NULL) {
        print_sentence(layer,
                       "plumes for {hours} hour{hours:s}: {calm_hours} calm, {missing_hours} "
                       "missing, {skipped_hours} left out");
        return;
    }
    print_sentence(layer, "{updates} update{updates:s} of {cells:g}² cells of {cell_m:c} m; the "
                          "highest now holds ");
    printf("%s " BURGH_AIR_UNIT, burgh_figure(number(layer, "peak") * number(layer, "unit")).text);
}

static void print_list(const char *start, const json_t *words) {
    for (size_t index = 0; index < json_array_size(words); index++) {
        fputs(index == 0 ? start : ", ", stdout);
        print_value(json_array_get(words, index), 0);
    }
}

static bool has_assumptions(const json_t *summary) {
    const json_t *assumed = json_object_get(summary, "assumed");
    return json_array_size(json_object_get(assumed, "emissions")) +
               json_array_size(json_object_get(assumed, "weather")) >
           0;
}

static void end_assumed(const json_t *summary, const json_t *assumed) {
    (void)summary;
    const json_t *emissions = json_object_get(assumed, "emissions");
    print_list("the emissions of ", emissions);
    print_list(json_array_size(emissions) > 0 ? "; the weather's " : "the weather's ",
               json_object_get(assumed, "weather"));
}

static void end_monitors(const json_t *summary, const json_t *monitors) {
    (void)summary;
    size_t count = json_array_size(monitors);
    for (size_t index = 0; index < count && index < MOST_MONITORS; index++) {
        const json_t *monitor = json_array_get(monitors, index);
        printf("%-*s", index > 0 ? 11 : 0, index > 0 ? "\n" : "");
        print_sentence(monitor, json_is_null(json_object_get(monitor, "mean"))
                                    ? "{name}: no hour was counted"
                                    : "{name}: a mean of {mean:f} " BURGH_AIR_UNIT
                                      ", and {peak:f} in the highest hour");
    }
    if (count > MOST_MONITORS) {
        printf("; and %zu more", count - MOST_MONITORS);
    }
}

static void end_run(const json_t *summary, const json_t *wall_seconds) {
    double ticks = number(summary, "ticks") - number(summary, "first_tick");
    printf("%s (%s tick%s) in %s", burgh_duration(ticks * number(summary, "tick_seconds")).text,
           burgh_figure(ticks).text, burgh_plural(ticks),
           burgh_duration(json_number_value(wall_seconds)).text);
    print_sentence(summary, ", on {threads} thread{threads:s} with {simd}");
}

static bool has_town(const json_t *summary) {
    const json_t *map = json_object_get(summary, "map");
    return number(map, "buildings") > 0 || number(map, "street_km") > 0;
}

static bool has_weather_record(const json_t *summary) {
    return number(json_object_get(summary, "wind"), "records") > 0;
}

static bool has_exposure(const json_t *summary) {
    return number(summary, "residents") > 0;
}

static bool has_homes(const json_t *summary) {
    return json_object_get(summary, "homes") != NULL;
}

static bool has_replayed_all(const json_t *summary) {
    return json_is_true(json_object_get(json_object_get(summary, "replay"), "finished"));
}

typedef struct line {
    const char *key; /* Of the part that it needs. Each item of a list gets a line. */
    const char *label;
    const char *sentence; /* Its keys are within the part, if that is an object. */
    bool (*holds)(const json_t *summary);
    const char *otherwise; /* The sentence where that does not hold, if there is one. */
    void (*end)(const json_t *summary, const json_t *part);
} line;

#define HOMES_SENTENCE(start)                                                                      \
    "a mean of {" start "mean:f} " BURGH_AIR_UNIT ", and {" start "highest:f} at the worst"
#define EXPOSURE_SENTENCE(start)                                                                   \
    "a mean of {" start "mean:f} " BURGH_AIR_UNIT " for each resident, and {" start                \
    "p95:f} at the 95th percentile"

static const line lines[] = {
    {"save", "Save", .sentence = "format {format}, ", .end = end_save},
    {"map", "Map",
     "{buildings} building{buildings:s}, {street_km:1} km of streets, {chimneys} "
     "chimney{chimneys:s}, {width_m:k} by {height_m:k} km",
     has_town, .otherwise = "an empty square of {width_m:g} m"},
    {"credit", "",
     "centred on longitude {projection.longitude:5}, latitude {projection.latitude:5}; {credit}",
     .holds = has_town},
    {"map_file", "", "{homes} of the buildings hold homes", .end = end_map_file},
    {"wind", "Wind",
     "{records} records, {missing} missing, {calms} calm; mean {mean_speed:3} m/s from "
     "{mean_from:1}°",
     has_weather_record, .otherwise = "a constant {mean_speed:g} m/s from {mean_from:g}°"},
    {"wind_file", "Format", .sentence = "{format}, {days} day{days:s} from {first} to {last}"},
    {"wind_file.choices", "Chosen", .sentence = "{}"},
    {"grid", "Grid",
     .sentence = "{columns:g} by {rows:g} cells of {cell_m:g} m; values from {minimum:g} to "
                 "{maximum:g}, {missing} missing"},
    {"contents", "Contents", .sentence = "{}"},
    {"residents", "People",
     .sentence = "{residents} resident{residents:s} and {pets} pet{pets:s} in {households} "
                 "household{households:s}"},
    {"trips", "Trips",
     .sentence = "{started} started: {finished} finished, {under_way} under way, {stuck} stuck, "
                 "{unreachable} unreachable"},
    {"traffic", "Traffic",
     .sentence =
         "{trips.walk} on foot, {trips.bicycle} by bicycle, {trips.car} by car, {trips.bus} "
         "by bus; {vehicle_km} km driven, {stuck} vehicle{stuck:s} stuck"},
    {"agents", "Agents", .sentence = "{made} made, {present} still there"},
    {"air", "Air", "", .end = end_air},
    {"air.layers", "", "{name}: ", .end = end_air},
    {"exposure", "Exposure", EXPOSURE_SENTENCE(""), has_exposure,
     .otherwise = "none, as there are no residents"},
    {"air.layers", "", "{name}: " EXPOSURE_SENTENCE("exposure."), .holds = has_exposure},
    {"homes", "Homes", .sentence = HOMES_SENTENCE("")},
    {"air.layers", "", "{name}: " HOMES_SENTENCE("homes."), .holds = has_homes},
    {"monitors", "Monitors", "", .end = end_monitors},
    {"assumed", "Assumed", "", has_assumptions, .end = end_assumed},
    {"wall_seconds", "Ran", "", .end = end_run},
    {"replay", "Replay", "every hash matched, to the end of the log", has_replayed_all,
     .otherwise = "every hash matched, and the log goes on"},
    {"state_hash", "State", .sentence = "{state_hash} at tick {ticks}, from seed {seed:i}"},
};

/* A crowd on an empty square has air and wind too, but nobody asked about them. */
static bool is_idle(const json_t *summary, const line *row) {
    const json_t *air = json_object_get(summary, "air");
    bool is_of_air =
        row->end == end_air || row->end == end_assumed || strcmp(row->key, "wind") == 0;
    return is_of_air && air != NULL && number(air, "total") == 0 &&
           json_object_get(summary, "agents") != NULL;
}

static void print_readable(const json_t *summary) {
    for (const line *row = lines; row < lines + BURGH_COUNT(lines); row++) {
        const json_t *part = value_at(summary, row->key, strlen(row->key));
        const char *sentence =
            row->holds == NULL || row->holds(summary) ? row->sentence : row->otherwise;
        bool is_list = json_is_array(part) && row->end != end_monitors;
        size_t count = is_list ? json_array_size(part) : part != NULL;
        for (size_t index = 0; index < count && sentence != NULL && !is_idle(summary, row);
             index++) {
            const json_t *item = is_list ? json_array_get(part, index) : part;
            burgh_readable_label(index == 0 ? row->label : "");
            print_sentence(is_list || json_is_object(part) ? item : summary, sentence);
            if (row->end != NULL) {
                row->end(summary, item);
            }
            putchar('\n');
        }
    }
}

burgh_status burgh_summary_print(json_t *summary, bool as_json, burgh_error *error) {
    if (summary != NULL && !as_json) {
        print_readable(summary);
        json_decref(summary);
        return BURGH_OK;
    }
    char *json;
    BURGH_TRY(burgh_json_print(summary, &json, error));
    fputs(json, stdout);
    burgh_json_release(json);
    return BURGH_OK;
}

void burgh_profile_print(const json_t *list) {
    double total = 0;
    for (size_t index = 0; index < json_array_size(list); index++) {
        total += number(json_array_get(list, index), "seconds");
    }
    printf("\n%-28s %10s %11s %11s %6s\n", "System", "Runs", "Total ms", "us a run", "Share");
    for (size_t index = 0; index < json_array_size(list); index++) {
        const json_t *row = json_array_get(list, index);
        double runs = number(row, "runs"), seconds = number(row, "seconds");
        printf("%-28s %10.0f %11.1f %11.2f %5.1f%%\n",
               json_string_value(json_object_get(row, "name")), runs, seconds * 1e3,
               seconds * 1e6 / runs, total > 0 ? 100 * seconds / total : 0);
    }
}
