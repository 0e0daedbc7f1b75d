/* The report of one run: the answer, what it rests on, and then the detail. */
#include "report/page/report.h"

#include "base/bits.h"
#include "base/error.h"
#include "report/draw/map.h"
#include "report/draw/parts.h"
#include "report/measures.h"
#include "report/places.h"
#include "report/tables/tables.h"
#include "report/wording.h"
#include "town/contents.h"

#include <inttypes.h>
#include <string.h>

enum { WIND_POINTS = 300, MOST_MONITORS = 12, MOST_MONITOR_CHARTS = 6, MOST_READINGS = 400 };

/* Seconds in the unit of a chart's time. */
static double unit_of_time(const burgh_world *world) {
    return burgh_seconds_run(world) > 4 * 86400 ? 86400 : 3600;
}

static void chart_over_time(burgh_output *page, const burgh_world *world, const char *title,
                            const char *y_label, const burgh_series *series) {
    burgh_page_chart(page,
                     &(burgh_chart){.title = title,
                                    .x_label = unit_of_time(world) == 3600 ? "Hours from the start"
                                                                           : "Days from the start",
                                    .y_label = y_label,
                                    .series = series,
                                    .series_count = 1,
                                    .includes_zero = true});
}

/* A long series is drawn as the means of whole days. */
static burgh_status chart_monitor(burgh_output *page, const burgh_world *world, uint32_t index,
                                  burgh_error *error) {
    burgh_air_monitor_def monitor = {.struct_size = sizeof monitor};
    (void)burgh_air_monitor_at(world, index, &monitor);
    uint32_t count, drawn = 0;
    burgh_air_reading *readings = burgh_monitor_readings(world, index, &count);
    burgh_chart_point *points = burgh_allocate(NULL, (size_t)count + 1, sizeof *points);
    bool has_room = readings != NULL && points != NULL;
    bool by_day = count > MOST_READINGS && unit_of_time(world) > fmax(monitor.period, 3600);
    for (uint32_t first = 0, end = 0; has_room && first < count; first = end) {
        double sum = readings[end++].concentration, day = floor(readings[first].seconds / 86400);
        for (; by_day && end < count && floor(readings[end].seconds / 86400) == day; end++) {
            sum += readings[end].concentration;
        }
        double last = fmin(readings[end - 1].seconds + monitor.period, burgh_seconds_run(world));
        points[drawn++] =
            (burgh_chart_point){.x = (readings[first].seconds + last) / 2 / unit_of_time(world),
                                .y = sum / (end - first)};
    }
    if (has_room) {
        burgh_phrase title =
            burgh_say("%.150s: %s%s", monitor.name, burgh_layer_noun(world, monitor.layer),
                      by_day ? ", day by day" : "");
        chart_over_time(page, world, title.text, BURGH_AIR_UNIT,
                        &(burgh_series){.points = points, .count = drawn, .colour = 1});
    }
    burgh_release(NULL, readings);
    burgh_release(NULL, points);
    return has_room ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

typedef struct ranked_monitor {
    uint32_t index;
    burgh_air_place_summary air;
} ranked_monitor;

/* Returns how many there are in all. */
static uint32_t rank_monitors(const burgh_world *world, ranked_monitor highest[MOST_MONITORS + 1]) {
    ranked_monitor next = {.air.struct_size = sizeof next.air};
    for (; burgh_air_monitor_summarise(world, next.index, &next.air, NULL) == BURGH_OK;
         next.index++) {
        uint32_t place = BURGH_MIN(next.index, MOST_MONITORS);
        for (; place > 0 && highest[place - 1].air.mean < next.air.mean; place--) {
            highest[place] = highest[place - 1];
        }
        highest[place] = next;
    }
    return next.index;
}

static burgh_status write_monitors(burgh_output *page, const burgh_world *world,
                                   burgh_error *error) {
    ranked_monitor highest[MOST_MONITORS + 1] = {{0}};
    uint32_t count = rank_monitors(world, highest);
    if (count == 0) {
        return BURGH_OK;
    }
    const char *heads[] = {"Monitor",      burgh_air_layer_count(world) > 1 ? "Layer" : NULL,
                           "Mean",         "Highest day",
                           "Highest hour", "99.8th percentile of hours"};
    burgh_page_table table = {page, heads, BURGH_COUNT(heads)};
    burgh_page_element(page, "h2", "Monitors");
    burgh_page_table_open(&table, "The highest first, in " BURGH_AIR_UNIT);
    for (uint32_t rank = 0; rank < BURGH_MIN(count, MOST_MONITORS); rank++) {
        const burgh_air_place_summary *air = &highest[rank].air;
        burgh_air_monitor_def monitor = {.struct_size = sizeof monitor};
        (void)burgh_air_monitor_at(world, highest[rank].index, &monitor);
        double blank = air->hours > 0 ? 0 : NAN;
        const burgh_phrase cells[] = {burgh_say("%s", monitor.name),
                                      burgh_say("%s", burgh_layer_noun(world, monitor.layer)),
                                      burgh_figure(air->mean + blank),
                                      burgh_figure(air->daily_peak + blank),
                                      burgh_figure(air->peak + blank),
                                      burgh_figure(air->p99_8 + blank)};
        burgh_page_table_row(&table, cells, NULL);
    }
    burgh_page_table_close(&table);
    if (count > MOST_MONITORS) {
        burgh_page_print(page, "p class=note", "All %s are in " BURGH_MONITOR_TABLE ".csv.",
                         burgh_figure(count).text);
    }
    burgh_output_text(page, "<div class=\"charts\">\n");
    for (uint32_t rank = 0; rank < BURGH_MIN(count, MOST_MONITOR_CHARTS); rank++) {
        BURGH_TRY(chart_monitor(page, world, highest[rank].index, error));
    }
    burgh_output_text(page, "</div>\n");
    return BURGH_OK;
}

/* Only the wind since its last change is known moment by moment. */
static void write_wind(burgh_output *page, const burgh_world *world) {
    double first = burgh_wind_last_change(world), span = burgh_seconds_run(world) - first;
    burgh_wind_rose rose = burgh_wind_rose_of_run(world);
    burgh_chart_point speeds[WIND_POINTS];
    for (uint32_t index = 0; index < WIND_POINTS; index++) {
        double start = first + span * index / WIND_POINTS,
               end = first + span * (index + 1) / WIND_POINTS;
        speeds[index] = (burgh_chart_point){.x = (start + end) / 2 / unit_of_time(world),
                                            .y = burgh_wind_rose_between(world, start, end).speed};
    }
    burgh_output_text(page, "<div class=\"charts\">\n");
    burgh_page_wind_rose(page, &rose);
    chart_over_time(page, world,
                    first > 0 ? "Its speed over open ground, since its last change"
                              : "Its speed over open ground",
                    "m/s", &(burgh_series){.points = speeds, .count = WIND_POINTS});
    burgh_output_text(page, "</div>\n");
}

static void write_shares(burgh_output *page, const burgh_report *report, uint32_t layer) {
    const burgh_world *world = report->world;
    burgh_place_survey homes = burgh_places_survey(world, layer, BURGH_HOMES);
    burgh_air_place_summary worst;
    if (homes.worst.count == 0 ||
        !burgh_building_air(world, homes.worst.places[0].building, layer, &worst)) {
        return;
    }
    static const char *const heads[] = {"From", "At the worst home", "Over all homes",
                                        "Share of that"};
    burgh_page_table table = {page, heads, BURGH_COUNT(heads)};
    burgh_page_table_open(&table,
                          burgh_say("Where the %.100s at homes comes from, in " BURGH_AIR_UNIT,
                                    burgh_layer_noun(world, layer))
                              .text);
    for (uint32_t group = 0; group <= BURGH_MAX_SOURCE_GROUPS; group++) {
        const char *name =
            group < BURGH_MAX_SOURCE_GROUPS ? burgh_air_group_name(world, group) : NULL;
        double mean = name != NULL                       ? homes.groups[group]
                      : group == BURGH_MAX_SOURCE_GROUPS ? homes.background
                                                         : 0;
        bool is_assumed = name != NULL && burgh_is_assumed(report->summary, "emissions", name);
        const burgh_phrase cells[] = {
            burgh_say("%.200s%s", name != NULL ? burgh_group_words(name).text : "The background",
                      is_assumed ? " (assumed)" : ""),
            burgh_figure(name != NULL ? worst.groups[group] : burgh_place_background(&worst)),
            burgh_figure(mean),
            burgh_say("%.40s%%", burgh_figure(round(1000 * mean / homes.mean) / 10).text)};
        if (mean > 0) {
            burgh_page_table_row(&table, cells, is_assumed ? "assumed" : NULL);
        }
    }
    burgh_page_table_close(&table);
}

/* A crowd on an empty square has air too, but nobody asked about it. */
static bool is_about_air(const burgh_report *report) {
    burgh_air_monitor_def monitor = {.struct_size = sizeof monitor};
    return burgh_air_layer_count(report->world) > 0 &&
           (report->maps[0].bands.count > 0 || burgh_world_has_town(report->world) ||
            burgh_air_source_at(
                report->world, 0,
                &(burgh_air_source_def){.struct_size = sizeof(burgh_air_source_def)}) ||
            burgh_air_monitor_at(report->world, 0, &monitor));
}

static bool has_added_source(const burgh_report *report, uint32_t layer) {
    const json_t *sources = json_object_get(report->summary, "sources");
    bool found = false;
    for (size_t index = 0; index < json_array_size(sources); index++) {
        const json_t *source = json_array_get(sources, index);
        found |=
            json_is_true(json_object_get(source, "added")) &&
            strcmp(burgh_text_at(source, "layer"), burgh_air_layer_name(report->world, layer)) == 0;
    }
    return found;
}

/* Those to which the user added a source lead. */
static void order_layers(const burgh_report *report, uint32_t order[BURGH_MAX_AIR_LAYERS]) {
    uint32_t count = 0;
    for (int leads = 1; leads >= 0; leads--) {
        for (uint32_t layer = 0; layer < burgh_air_layer_count(report->world); layer++) {
            if (has_added_source(report, layer) == leads) {
                order[count++] = layer;
            }
        }
    }
}

static burgh_status write_air(burgh_output *page, const burgh_report *report, burgh_error *error) {
    const burgh_world *world = report->world;
    uint32_t order[BURGH_MAX_AIR_LAYERS] = {0}, count = burgh_air_layer_count(world);
    order_layers(report, order);
    for (uint32_t index = 0; index < count; index++) {
        const char *noun = burgh_layer_noun(world, order[index]);
        burgh_page_print(page, index == 0 ? "h2 class=first" : "h2", "%s, %s%s",
                         strcmp(noun, "pollution") == 0 ? "Air pollution" : noun,
                         json_object_get(json_object_get(report->summary, "period"), "first_day") !=
                                 NULL
                             ? ""
                             : "over ",
                         burgh_period_words(report->summary).text);
        burgh_page_answer(page, report, order[index], index == 0);
        burgh_page_map(page, &report->maps[order[index]], burgh_say("Map with %s", noun).text);
    }
    burgh_page_element(page, "h2", "Sources");
    burgh_page_sources(page, report->summary);
    for (uint32_t index = 0; index < count; index++) {
        write_shares(page, report, order[index]);
    }
    burgh_page_element(page, "h2", "Weather");
    burgh_page_weather(page, report->summary);
    write_wind(page, world);
    burgh_page_element(page, "h2", "The model");
    burgh_page_model(page, report->summary);
    burgh_page_warnings(page, report->summary);
    BURGH_TRY(write_monitors(page, world, error));
    for (uint32_t index = 0; index < count && report->inhabitants->resident_count > 0; index++) {
        burgh_page_print(page, "h2", "Residents' exposure to %s",
                         burgh_layer_noun(world, order[index]));
        burgh_page_element(page, "p class=note",
                           "It follows each resident through the day: at home, on the street, and "
                           "at work or school. The residents are invented.");
        BURGH_TRY(burgh_page_exposure(page, world, report->inhabitants, order[index], error));
    }
    return BURGH_OK;
}

static void write_town(burgh_output *page, const burgh_world *world) {
    burgh_town_summary town = {.struct_size = sizeof town};
    if (!burgh_world_has_town(world) || burgh_town_summarise(world, &town, NULL) != BURGH_OK) {
        return;
    }
    burgh_page_element(page, "h2", "The town");
    if (town.residents == 0) {
        burgh_page_print(page, "p",
                         "It has %s buildings. This run put no residents in them, so it has no "
                         "figures for what people breathed.",
                         burgh_figure(town.buildings).text);
        return;
    }
    burgh_output_text(page, "<div class=\"tiles\">\n");
    burgh_measures_write_tiles(page, &town);
    burgh_output_text(page, "</div>\n");
}

static void write_traffic(burgh_output *page, const burgh_report *report) {
    const json_t *traffic = json_object_get(report->summary, "traffic");
    if (traffic == NULL) {
        return;
    }
    burgh_page_element(page, "h2", "Traffic");
    burgh_page_print(page, "p",
                     "Motor vehicles drove %s and emitted %s, with those from outside. Of %s "
                     "trips on wheels, %s got stuck and %s found no route. Every road is in "
                     "roads.csv.",
                     burgh_amount(burgh_number_at(traffic, "vehicle_km"), "km").text,
                     burgh_amount(burgh_number_at(traffic, "emitted"), "g").text,
                     burgh_figure(burgh_number_at(traffic, "vehicle_trips")).text,
                     burgh_figure(burgh_number_at(traffic, "stuck")).text,
                     burgh_figure(burgh_number_at(traffic, "no_route")).text);
    static const char *const modes[][2] = {
        {"walk", "On foot"}, {"bicycle", "By bicycle"}, {"car", "By car"}, {"bus", "By bus"}};
    burgh_phrase breathed =
        burgh_say("Mean %.100s, " BURGH_AIR_UNIT, burgh_layer_noun(report->world, 0));
    const char *heads[] = {"Mode", "Trips", "Hours", breathed.text};
    burgh_page_table table = {page, heads, BURGH_COUNT(heads)};
    burgh_page_table_open(&table, "How residents went, and what they breathed on the way");
    for (uint32_t mode = 0; mode < BURGH_COUNT(modes); mode++) {
        const char *key = modes[mode][0];
        double trips = burgh_number_at(json_object_get(traffic, "trips"), key);
        double hours = burgh_number_at(json_object_get(traffic, "hours"), key);
        double mean = burgh_number_at(json_object_get(traffic, "exposure"), key);
        const burgh_phrase cells[] = {burgh_say("%s", modes[mode][1]), burgh_figure(trips),
                                      burgh_figure(hours), burgh_figure(hours > 0 ? mean : NAN)};
        if (trips > 0 || hours > 0) {
            burgh_page_table_row(&table, cells, NULL);
        }
    }
    burgh_page_table_close(&table);
    burgh_page_element(page, "p class=note",
                       "Walking to a vehicle, and waiting for it, are hours on foot.");
}

static burgh_status write_body(burgh_output *page, const burgh_report *report, burgh_error *error) {
    const burgh_world *world = report->world;
    if (is_about_air(report)) {
        BURGH_TRY(write_air(page, report, error));
    } else {
        burgh_page_map(page, &report->maps[0], "Map");
        burgh_page_warnings(page, report->summary);
    }
    write_traffic(page, report);
    write_town(page, world);
    burgh_page_element(page, "h2", "About this run");
    burgh_page_print(
        page, "p class=note",
        "%s simulated by Burgh %s, from seed %" PRIu64 ". Every setting is in summary.json.",
        burgh_time_span(burgh_seconds_run(world)).text, burgh_version(), burgh_world_seed(world));
    burgh_page_inputs(page, report->summary, json_object_get(report->summary, "inputs"));
    return BURGH_OK;
}

burgh_status burgh_report_write(const burgh_report *report, const char *path, burgh_error *error) {
    burgh_output *page;
    BURGH_TRY(
        burgh_page_open(path, burgh_title_or_default(report->world, report->title), &page, error));
    return burgh_page_finish(page, write_body(page, report, error), error);
}
