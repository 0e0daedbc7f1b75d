/* What a report opens with: a layer of air at homes and schools, and against its limits. */
#include "report/page/report.h"

#include "base/bits.h"
#include "report/draw/map.h"
#include "report/places.h"

#include <math.h>
#include <string.h>

enum { WORST_SCHOOLS = 5, MOST_ADDED = 5, MOST_NAMED = 3 };

/* The Directives ask for 85 to 90% of a year's hours. */
#define HOURS_OF_A_YEAR (0.85 * 8760)

typedef struct answer {
    burgh_output *page;
    const burgh_report *report;
    uint32_t layer;
    burgh_air_settings settings;
    const burgh_pollutant *pollutant;
    burgh_place_survey places[BURGH_PLACE_KINDS];
    burgh_phrase added; /* What the user's sources are called. Empty if there are none. */
    bool covers_a_year;
} answer;

static bool is_added_to(const json_t *source, const char *layer) {
    return json_is_true(json_object_get(source, "added")) &&
           strcmp(burgh_text_at(source, "layer"), layer) == 0;
}

static burgh_phrase name_added_sources(const answer *the) {
    const json_t *sources = json_object_get(the->report->summary, "sources");
    const char *name = "";
    double count = 0;
    for (size_t index = 0; index < json_array_size(sources); index++) {
        const json_t *source = json_array_get(sources, index);
        if (is_added_to(source, the->settings.name)) {
            count += burgh_number_at(source, "count");
            name = burgh_text_at(source, "name");
        }
    }
    if (count == 1 && name[0] != '\0') {
        return burgh_say("“%.60s”", name);
    }
    return count > 0 ? burgh_say("the added source%s", burgh_plural(count)) : burgh_say("%s", "");
}

static void write_added_sources(const answer *the) {
    const json_t *sources = json_object_get(the->report->summary, "sources");
    burgh_error named = {""};
    double others = 0;
    for (size_t index = 0, count = 0; index < json_array_size(sources); index++) {
        const json_t *source = json_array_get(sources, index);
        if (!is_added_to(source, the->settings.name)) {
            continue;
        }
        if (count == MOST_NAMED || burgh_text_at(source, "name")[0] == '\0') {
            others += burgh_number_at(source, "count");
            continue;
        }
        burgh_error_format(&named, "%s%s“%.80s” (%s%s, %s above the ground)", named.message,
                           count++ > 0 ? ", " : "", burgh_text_at(source, "name"),
                           burgh_amount(burgh_number_at(source, "grams_per_second"), "g/s").text,
                           the->settings.no2 ? " of NOx" : "",
                           burgh_amount(burgh_number_at(source, "height"), "m").text);
    }
    bool has_named = named.message[0] != '\0';
    if (has_named || others > 0) {
        burgh_phrase rest =
            burgh_say("%s%s %ssource%s", has_named ? " and " : "", burgh_figure(others).text,
                      has_named ? "more " : "", burgh_plural(others));
        burgh_page_print(the->page, "p", "This run adds %s%s.", named.message,
                         others > 0 ? rest.text : "");
    }
}

static burgh_phrase concentration(double value) {
    return burgh_amount(value, BURGH_AIR_UNIT);
}

static bool has_shares(const answer *the) {
    return the->added.text[0] != '\0' && the->places[BURGH_HOMES].has_shares;
}

static void write_worst(const answer *the, burgh_place_kind kind, const char *noun) {
    const burgh_world *world = the->report->world;
    const burgh_place_survey *places = &the->places[kind];
    if (places->worst.count == 0) {
        if (places->count > 0) {
            burgh_page_print(the->page, "p class=lead", "None of it reached a %s.", noun);
        }
        return;
    }
    burgh_entity worst = places->worst.places[0].building;
    burgh_page_print(the->page, "p class=lead", "The highest mean at a %s is %s: %s.", noun,
                     concentration(places->highest).text, burgh_building_words(world, worst).text);
}

static void write_verdict(const answer *the) {
    const burgh_place_survey *homes = &the->places[BURGH_HOMES];
    if (has_shares(the) && homes->count > 0) {
        burgh_page_print(the->page, "p class=lead",
                         "From %s, a home gets at most %s, and homes get %s on average.",
                         the->added.text, concentration(homes->added_highest).text,
                         concentration(homes->added_mean).text);
    }
    if (homes->has_detail && homes->background > 0) {
        burgh_page_print(the->page, "p class=lead",
                         "The background, which comes from elsewhere, is %s of every mean.",
                         concentration(homes->background).text);
    }
    if (the->pollutant == NULL || homes->count == 0) {
        return;
    }
    const burgh_limit *limits = the->pollutant->limits;
    uint32_t next = 1, over = homes->limits[0].over;
    while (limits[next].averaging != BURGH_YEARLY) {
        next++;
    }
    burgh_page_print(
        the->page, "p class=lead",
        "%s of the %s homes %s over %s, the EU's limit for a year's mean. From 2030 it is %s, and "
        "%s over that.%s",
        over > 0 ? burgh_figure(over).text : "None", burgh_figure(homes->count).text,
        over > 1 ? "are" : "is", concentration(limits[0].level).text,
        burgh_figure(limits[next].level).text,
        homes->limits[next].over > 0
            ? burgh_say("%.40s %s", burgh_figure(homes->limits[next].over).text,
                        homes->limits[next].over > 1 ? "are" : "is")
                  .text
            : "none is",
        the->covers_a_year
            ? ""
            : " This run has less than a year, so it cannot show whether they are met.");
}

/* Whether the homes that get most from the added sources are the worst ones anyway. */
static bool repeats_the_worst(const burgh_place_survey *homes) {
    uint32_t found = 0, count = BURGH_MIN(homes->most_added.count, MOST_ADDED);
    for (uint32_t index = 0; index < count; index++) {
        for (uint32_t other = 0; other < homes->worst.count; other++) {
            found += homes->worst.places[other].building.index ==
                     homes->most_added.places[index].building.index;
        }
    }
    return found == count;
}

static void write_ranking(const answer *the, const char *title, const char *noun,
                          const burgh_ranking *ranking, uint32_t most) {
    if (ranking->count == 0) {
        return;
    }
    const burgh_world *world = the->report->world;
    bool has_periods = the->places[BURGH_HOMES].has_detail || the->places[BURGH_SCHOOLS].has_detail;
    burgh_phrase from = burgh_say("From %s", the->added.text);
    burgh_phrase hours = burgh_say("Hours over %s", burgh_figure(the->settings.hour_limit).text);
    burgh_phrase days = burgh_say("Days over %s", burgh_figure(the->settings.day_limit).text);
    const char *heads[] = {noun,
                           "Mean",
                           has_shares(the) ? from.text : NULL,
                           has_periods ? "Highest day" : NULL,
                           has_periods ? "Highest hour" : NULL,
                           has_periods && the->settings.day_limit > 0 ? days.text : NULL,
                           has_periods && the->settings.hour_limit > 0 ? hours.text : NULL};
    burgh_page_table table = {the->page, heads, BURGH_COUNT(heads)};
    burgh_page_table_open(&table, burgh_say("%s, in " BURGH_AIR_UNIT, title).text);
    for (uint32_t index = 0; index < BURGH_MIN(ranking->count, most); index++) {
        burgh_entity building = ranking->places[index].building;
        burgh_air_place_summary air;
        (void)burgh_building_air(world, building, the->layer, &air);
        const burgh_phrase cells[] = {
            burgh_building_words(world, building),
            burgh_figure(air.mean),
            burgh_figure(burgh_place_share(&air, the->places[BURGH_HOMES].added_groups)),
            burgh_figure(air.daily_peak),
            burgh_figure(air.peak),
            burgh_figure(air.days_over),
            burgh_figure(air.hours_over)};
        bool is_over = the->pollutant != NULL && air.mean > the->pollutant->limits[0].level;
        burgh_page_table_row(&table, cells, is_over ? "over" : NULL);
    }
    burgh_page_table_close(&table);
}

static burgh_phrase limit_words(const burgh_limit *limit) {
    burgh_phrase level = concentration(limit->level);
    if (limit->averaging == BURGH_YEARLY) {
        return burgh_say("%s: %.40s as a year's mean", limit->standard, level.text);
    }
    return burgh_say("%s: %.40s %s all but %u" BURGH_NO_BREAK "%s a year", limit->standard,
                     level.text, limit->averaging == BURGH_DAILY ? "on" : "in", limit->allowed,
                     limit->averaging == BURGH_DAILY ? "days" : "hours");
}

static void write_limit(const answer *the, const burgh_page_table *table, uint32_t index) {
    burgh_phrase cells[2 + BURGH_PLACE_KINDS] = {limit_words(&the->pollutant->limits[index])};
    double highest = NAN;
    bool is_exceeded = false;
    for (uint32_t kind = 0; kind < BURGH_PLACE_KINDS; kind++) {
        const burgh_place_survey *places = &the->places[kind];
        cells[2 + kind] = burgh_figure(
            isnan(places->limits[index].highest) ? NAN : (double)places->limits[index].over);
        highest = fmax(highest, places->limits[index].highest);
        is_exceeded |= places->limits[index].over > 0;
    }
    cells[1] = burgh_figure(highest);
    burgh_page_table_row(table, cells, is_exceeded ? "over" : NULL);
}

static void write_limits(const answer *the) {
    static const char *const nouns[BURGH_PLACE_KINDS] = {"Homes", "Schools", "Monitors"};
    burgh_phrase words[BURGH_PLACE_KINDS];
    const char *heads[2 + BURGH_PLACE_KINDS] = {"Limit", "Highest, " BURGH_AIR_UNIT};
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < BURGH_PLACE_KINDS; kind++) {
        words[kind] = burgh_say("%s over it, of %.40s", nouns[kind],
                                burgh_figure(the->places[kind].count).text);
        heads[2 + kind] = the->places[kind].count > 0 ? words[kind].text : NULL;
        count += the->places[kind].count;
    }
    if (the->pollutant == NULL && count > 0) {
        burgh_page_element(
            the->page, "p class=note",
            "No limit is shown, since this run does not say which pollutant it is. A "
            "layer that is named NO2, PM10 or PM2.5 is held against those of the EU and the WHO.");
    }
    if (the->pollutant == NULL || count == 0) {
        return;
    }
    burgh_page_table table = {the->page, heads, BURGH_COUNT(heads)};
    burgh_page_table_open(&table, burgh_say("The limits for %s", the->pollutant->name).text);
    for (uint32_t index = 0; the->pollutant->limits[index].standard != NULL; index++) {
        write_limit(the, &table, index);
    }
    burgh_page_table_close(&table);
    burgh_page_print(
        the->page, "p class=note",
        "A shaded limit is exceeded somewhere. “Highest” is the figure that counts, at the "
        "worst of these places: its mean, or its highest day or hour after those that are "
        "allowed. A dash is what this run cannot tell.%s",
        the->covers_a_year ? "" : " The limits are for a whole year, and this run has less.");
}

void burgh_page_answer(burgh_output *page, const burgh_report *report, uint32_t layer,
                       bool is_first) {
    const burgh_world *world = report->world;
    answer the = {page, report, layer, .settings.struct_size = sizeof the.settings,
                  .pollutant = burgh_layer_pollutant(world, layer)};
    burgh_air_summary air = {.struct_size = sizeof air};
    (void)burgh_air_settings_get(world, layer, &the.settings);
    (void)burgh_air_summarise(world, layer, &air, NULL);
    the.covers_a_year = burgh_seconds_run(world) / 3600 - air.skipped_hours >= HOURS_OF_A_YEAR;
    the.added = name_added_sources(&the);
    for (burgh_place_kind kind = BURGH_HOMES; kind < BURGH_PLACE_KINDS; kind++) {
        the.places[kind] = burgh_places_survey(world, layer, kind);
    }
    write_added_sources(&the);
    write_worst(&the, BURGH_HOMES, "home");
    write_worst(&the, BURGH_SCHOOLS, "school");
    if (the.places[BURGH_HOMES].count == 0 && the.places[BURGH_MONITORS].count > 0) {
        burgh_page_print(page, "p class=lead", "The highest mean at a monitor is %s.",
                         concentration(the.places[BURGH_MONITORS].highest).text);
    }
    write_verdict(&the);
    if (is_first) {
        burgh_page_caveats(page, report->summary);
    }
    write_ranking(&the, "The homes with the most", "Home", &the.places[BURGH_HOMES].worst,
                  BURGH_WORST_KEPT);
    write_ranking(&the, "The schools with the most", "School", &the.places[BURGH_SCHOOLS].worst,
                  WORST_SCHOOLS);
    const burgh_place_survey *homes = &the.places[BURGH_HOMES];
    if (has_shares(&the) && !repeats_the_worst(homes)) {
        write_ranking(&the, burgh_say("The homes that get most from %s", the.added.text).text,
                      "Home", &homes->most_added, MOST_ADDED);
    }
    write_limits(&the);
}
