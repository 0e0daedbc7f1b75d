/* Adding the sources of a file to a world: all of them, or none. */
#include "formats/features/sources.h"

#include "assets/arguments.h"
#include "base/error.h"
#include "base/text.h"
#include "field/source_ids.h"
#include "formats/features/records.h"
#include "formats/features/roads.h"
#include "formats/file/number.h"
#include "formats/table/words.h"

#include <burgh/town.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A count that waits for the rest of the file to prove sound. */
typedef struct counted_road {
    burgh_road road;
    burgh_road_traffic traffic;
} counted_road;

typedef struct importer {
    burgh_world *world;
    BURGH_ARRAY(uint64_t) added;
    BURGH_ARRAY(counted_road) roads;
    uint64_t next_id;
    char pollutants[BURGH_MAX_AIR_LAYERS][BURGH_NAME_SIZE]; /* The first named for each layer. */
    json_t *road_index;                                     /* Made when it is first needed. */
    burgh_emission_factors factors;                         /* The last that were used. */
    uint32_t repeats, counted_lines;
} importer;

typedef struct file_source {
    burgh_air_source_def def; /* Its rate is for each metre or square metre, if `per` says so. */
    burgh_unit_kind per;
    burgh_road_traffic traffic;
    float hourly[BURGH_HOURS_PER_DAY], weekdays[BURGH_DAYS_PER_WEEK],
        monthly[BURGH_MONTHS_PER_YEAR];
} file_source;

/* ---- One record's values ---- */

/* An inventory with a row for each pollutant must not be summed into one layer. */
static burgh_status read_layer(burgh_records *records, importer *into, uint32_t *layer,
                               burgh_error *error) {
    bool is_named = false;
    BURGH_TRY(burgh_record_layer(records, into->world, layer, &is_named, error));
    char pollutant[BURGH_NAME_SIZE];
    burgh_text_copy(pollutant, sizeof pollutant, burgh_record_text(records, BURGH_KEY_POLLUTANT));
    if (pollutant[0] == '\0') {
        return BURGH_OK;
    }
    if (!is_named) {
        (void)burgh_layer_named(into->world, pollutant, layer, NULL);
    }
    char *first = into->pollutants[*layer];
    if (first[0] == '\0') {
        memcpy(first, pollutant, sizeof pollutant);
    }
    return burgh_names_match(first, strlen(first), pollutant)
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                            "the pollutants \"%s\" and \"%s\" would be summed in one layer of air. "
                            "Set \"rows\" to \"%.40s=%s\", or add a layer with the name of each.",
                            first, pollutant,
                            burgh_columns_name(&records->columns, BURGH_KEY_POLLUTANT), first);
}

static burgh_status read_factors(const burgh_records *records, burgh_key key, float *factors,
                                 int count, const float **given, burgh_error *error) {
    static const char *const between = " ,;|[]\"\n";
    const char *text = burgh_record_text(records, key), *end = text + strlen(text);
    *given = text < end ? factors : NULL;
    int index = 0;
    for (text += strspn(text, between); text < end && index < count; index++) {
        double factor = 0;
        size_t taken = burgh_number_scan(text, (size_t)(end - text), '.', &factor);
        if (taken == 0 || factor < 0 || factor > 1e6) {
            break;
        }
        factors[index] = (float)factor;
        text += taken + strspn(text + taken, between);
    }
    return *given == NULL || (index == count && text == end)
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                            "\"%.60s\" needs %d factors from 0 up, with decimal points, starting "
                            "with %s.",
                            burgh_columns_name(&records->columns, key), count,
                            key == BURGH_KEY_HOURLY     ? "midnight"
                            : key == BURGH_KEY_WEEKDAYS ? "Monday"
                                                        : "January");
}

static burgh_status read_traffic(burgh_records *records, importer *into, file_source *source,
                                 burgh_error *error) {
    double vehicles = 0, lorries = 0;
    burgh_unit unit = {0}, lorry_unit = {0};
    BURGH_TRY(burgh_record_amount(records, BURGH_KEY_VEHICLES, &vehicles, &unit, error));
    BURGH_TRY(burgh_record_amount(records, BURGH_KEY_LORRIES, &lorries, &lorry_unit, error));
    if (lorry_unit.kind == BURGH_UNIT_COUNT && lorries > 0) {
        lorries *= unit.scale / vehicles;
    }
    if (lorries > 1) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "\"%.60s\" makes more lorries than vehicles. Correct it or its unit.",
                          burgh_columns_name(&records->columns, BURGH_KEY_LORRIES));
    }
    if (isnan(lorries) && vehicles > 0 && burgh_records_have(records, BURGH_KEY_LORRIES)) {
        burgh_record_warn(records, "count",
                          "has no figure for lorries, and is taken to have none.");
    }
    lorries = isnan(lorries) ? 0 : lorries;
    into->factors =
        burgh_factors_for(into->world, source->def.layer, records->settings->car_grams_per_km,
                          records->settings->lorry_grams_per_km);
    source->traffic = (burgh_road_traffic){
        vehicles, lorries, burgh_traffic_grams_per_km_second(into->factors, vehicles, lorries)};
    source->def.grams_per_second = source->traffic.grams_per_km_second / 1000;
    source->per = BURGH_UNIT_PER_METRE;
    return BURGH_OK;
}

static burgh_status read_rate(burgh_records *records, importer *into, file_source *source,
                              burgh_error *error) {
    if (burgh_columns_have(&records->columns, BURGH_KEY_VEHICLES)) {
        return read_traffic(records, into, source, error);
    }
    burgh_unit unit = {0};
    BURGH_TRY(
        burgh_record_amount(records, BURGH_KEY_RATE, &source->def.grams_per_second, &unit, error));
    source->per = unit.kind;
    source->traffic.grams_per_km_second = source->def.grams_per_second * 1000;
    return BURGH_OK;
}

/* A flow of gas gives the velocity where that is not written. */
static burgh_status read_flow(burgh_records *records, burgh_air_source_def *def,
                              burgh_error *error) {
    double flow = 0;
    burgh_unit unit = {0};
    BURGH_TRY(burgh_record_amount(records, BURGH_KEY_FLOW, &flow, &unit, error));
    if (!(flow > 0) || def->exit_velocity > 0) {
        return BURGH_OK;
    }
    if (def->diameter == 0) {
        burgh_record_warn(records, "source",
                          "has a flow of gas but no diameter, so it cannot rise.");
        return BURGH_OK;
    }
    if (unit.kind == BURGH_UNIT_NORMAL && def->exit_temperature > 0) {
        flow *= def->exit_temperature / BURGH_FREEZING;
    }
    def->exit_velocity = flow / (BURGH_PI / 4 * def->diameter * def->diameter);
    return BURGH_OK;
}

static burgh_status read_release(burgh_records *records, file_source *source, burgh_error *error) {
    burgh_air_source_def *def = &source->def;
    const struct {
        burgh_key key;
        double *value;
    } amounts[] = {{BURGH_KEY_HEIGHT, &def->height},
                   {BURGH_KEY_DIAMETER, &def->diameter},
                   {BURGH_KEY_TEMPERATURE, &def->exit_temperature},
                   {BURGH_KEY_VELOCITY, &def->exit_velocity},
                   {BURGH_KEY_WIDTH, &def->width},
                   {BURGH_KEY_DEPTH, &def->initial_depth}};
    for (uint32_t index = 0; index < BURGH_COUNT(amounts); index++) {
        double *value = amounts[index].value;
        BURGH_TRY(burgh_record_amount(records, amounts[index].key, value, NULL, error));
        *value = isnan(*value) ? 0 : *value;
    }
    BURGH_TRY(read_flow(records, def, error));
    BURGH_TRY(read_factors(records, BURGH_KEY_HOURLY, source->hourly, BURGH_HOURS_PER_DAY,
                           &def->hourly, error));
    BURGH_TRY(read_factors(records, BURGH_KEY_WEEKDAYS, source->weekdays, BURGH_DAYS_PER_WEEK,
                           &def->weekdays, error));
    return read_factors(records, BURGH_KEY_MONTHLY, source->monthly, BURGH_MONTHS_PER_YEAR,
                        &def->monthly, error);
}

/* ---- Adding ---- */

/* The parts of one source share its rate by their length or area. */
static double weight_of(const burgh_shapes *shapes, burgh_shape_part part) {
    const burgh_point2 *points = shapes->points.items + part.first;
    return part.is_hole                      ? 0
           : part.kind == BURGH_SOURCE_POINT ? 1
           : part.kind == BURGH_SOURCE_LINE  ? burgh_polyline_metres(points, part.count)
                                             : fabs(burgh_signed_area(points, part.count));
}

static burgh_status add_part(importer *into, burgh_air_source_def def, burgh_error *error) {
    if (into->added.count == BURGH_MAX_FILE_SOURCES) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "a file may put up to %d sources on the map. Merge some of them.",
                          BURGH_MAX_FILE_SOURCES);
    }
    while (burgh_air_source_find(into->world, into->next_id, NULL)) {
        into->next_id++;
    }
    def.id = into->next_id++;
    if (!BURGH_ARRAY_RESERVE(NULL, &into->added, into->added.count + 1)) {
        return BURGH_FAIL_MEMORY(error);
    }
    BURGH_TRY(burgh_status_for_data(burgh_air_source_add(into->world, &def, error)));
    into->added.items[into->added.count++] = def.id;
    return BURGH_OK;
}

static burgh_status add_parts(burgh_records *records, importer *into, const file_source *source,
                              burgh_error *error) {
    burgh_shape shape = records->at->shape;
    const burgh_shape_part *parts = records->shapes.parts.items + shape.first_part;
    double total = 0;
    for (uint32_t index = 0; index < shape.part_count; index++) {
        total += weight_of(&records->shapes, parts[index]);
    }
    if (total == 0) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "the source has no length or area. Make it a Point.");
    }
    for (uint32_t index = 0; index < shape.part_count; index++) {
        double weight = weight_of(&records->shapes, parts[index]);
        if (parts[index].is_hole) {
            burgh_record_warn(records, "source", "has a hole, which emits like the rest of it.");
        } else if (weight > 0 &&
                   burgh_record_is_on_map(records, into->world, "source", parts[index])) {
            burgh_air_source_def def = source->def;
            def.points = records->shapes.points.items + parts[index].first;
            def.point_count = parts[index].count;
            def.grams_per_second *= source->per == BURGH_UNIT_PLAIN ? weight / total : weight;
            BURGH_TRY(add_part(into, def, error));
        }
    }
    return BURGH_OK;
}

static burgh_status note_road(burgh_records *records, importer *into, const file_source *source,
                              burgh_error *error) {
    const char *name = burgh_record_text(records, BURGH_KEY_ROAD);
    if (source->per != BURGH_UNIT_PER_METRE || source->def.layer != 0) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "a road of the map takes vehicles a day or g/km/s, and emits into the "
                          "first layer of air. For anything else, give the row a line of its own.");
    }
    if (into->road_index == NULL && (into->road_index = burgh_road_index(into->world)) == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    counted_road counted = {.traffic = source->traffic};
    if (burgh_road_find(into->road_index, name, &counted.road, NULL) != BURGH_OK) {
        burgh_record_warn(records, "road", "is not on the map, and is left out.");
        return BURGH_OK;
    }
    char same[32];
    snprintf(same, sizeof same, "road %p", (const void *)counted.road.streets);
    bool is_repeat = false;
    BURGH_TRY(burgh_record_compare(records, same, &is_repeat, error));
    if (is_repeat) {
        return BURGH_FAIL(
            error, BURGH_ERROR_BAD_DATA,
            "the road \"%.60s\" has two counts. Keep one, pick with \"rows\", or give "
            "each stretch by the id of its way.",
            name);
    }
    return BURGH_ARRAY_PUSH(NULL, &into->roads, counted) ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

static burgh_status add_source(burgh_records *records, void *context, burgh_error *error) {
    importer *into = context;
    burgh_shape shape = records->at->shape;
    const char *group = burgh_record_text(records, BURGH_KEY_GROUP);
    file_source source = {.def = {.struct_size = sizeof source.def,
                                  .shape = shape.kind,
                                  .name = burgh_record_text(records, BURGH_KEY_NAME),
                                  .group = group[0] != '\0' ? group : records->settings->group}};
    bool is_road = burgh_record_text(records, BURGH_KEY_ROAD)[0] != '\0';
    if (shape.part_count == 0 && !is_road) {
        burgh_record_warn(records, "source", "has no place, and is left out.");
        return BURGH_OK;
    }
    BURGH_TRY(read_layer(records, into, &source.def.layer, error));
    BURGH_TRY(read_rate(records, into, &source, error));
    if (isnan(source.def.grams_per_second)) {
        burgh_record_warn(records, "source", "has no rate, and is left out.");
        return BURGH_OK;
    }
    if (is_road) {
        return note_road(records, into, &source, error);
    }
    if (source.per != BURGH_UNIT_PLAIN &&
        shape.kind !=
            (source.per == BURGH_UNIT_PER_METRE ? BURGH_SOURCE_LINE : BURGH_SOURCE_AREA)) {
        return BURGH_FAIL(
            error, BURGH_ERROR_BAD_DATA,
            source.per == BURGH_UNIT_PER_METRE
                ? "a traffic count or a rate by length needs a line, or a road of "
                  "the map in \"road_column\". Or give a rate for the whole source."
                : "a rate by area needs a polygon. Or give one for the whole source.");
    }
    BURGH_TRY(read_release(records, &source, error));
    bool is_repeat = false;
    BURGH_TRY(burgh_record_check_alternatives(records, source.def.layer, &is_repeat, error));
    into->repeats += is_repeat;
    if (burgh_columns_have(&records->columns, BURGH_KEY_VEHICLES)) {
        burgh_shape_as_road(into->world, &source.def);
    }
    into->counted_lines += source.per == BURGH_UNIT_PER_METRE && source.def.layer == 0;
    return add_parts(records, into, &source, error);
}

static void warn(burgh_records *records, const importer *into) {
    const char *name = records->shapes.name;
    if (into->added.count + into->roads.count == 0) {
        burgh_input_warn(&records->log, "%s: the file lists no sources on the map.", name);
    }
    if (into->repeats > 0) {
        burgh_input_warn(&records->log,
                         "%s: rows that repeat a source's name and place are summed: %u. If they "
                         "are alternatives, set \"rows\" to pick among them.",
                         name, into->repeats);
    }
    if (into->factors.pollutant != NULL && records->settings->car_grams_per_km == 0) {
        char car[BURGH_NUMBER_SIZE], lorry[BURGH_NUMBER_SIZE];
        burgh_input_warn(&records->log,
                         "%s: its traffic emits %s at %s g/km a car and %s a lorry%s. Set "
                         "\"car_grams_per_km\" and \"lorry_grams_per_km\" for your own fleet.",
                         name, into->factors.pollutant, burgh_number_format(car, into->factors.car),
                         burgh_number_format(lorry, into->factors.lorry),
                         burgh_records_have(records, BURGH_KEY_LORRIES) ? ""
                                                                        : ", and has no lorries");
    }
    if (into->counted_lines > 0 && burgh_roads_are_assumed(into->world)) {
        burgh_input_warn(&records->log,
                         "%s: the map's own roads emit too, so a road that is in both counts "
                         "twice. Set air.assumed.roads to false if the file has them all.",
                         name);
    }
    burgh_records_warn_of_the_rest(records);
}

static burgh_status import(burgh_records *records, importer *into, burgh_feature_file file,
                           burgh_error *error) {
    burgh_world *world = into->world;
    BURGH_TRY(burgh_records_read(records, file, world, burgh_air_size(world) / 2, error));
    if (records->records.count > 0 && !burgh_records_have(records, BURGH_KEY_RATE) &&
        !burgh_records_have(records, BURGH_KEY_VEHICLES)) {
        return burgh_records_fail_for_column(
            records,
            "there is no rate. Give a column's unit in its name, as in \"emission (kg/h)\", or set "
            "\"rate_column\" to \"NAME (kg/h)\".",
            error);
    }
    BURGH_TRY(burgh_shapes_to_metres(&records->shapes, world, error));
    BURGH_TRY(burgh_records_each(records, add_source, into, error));
    for (uint32_t index = 0; index < into->roads.count; index++) {
        const counted_road *counted = &into->roads.items[index];
        burgh_status status = burgh_road_set_traffic(world, counted->road, counted->traffic, error);
        BURGH_TRY(status != BURGH_ERROR_BAD_DATA ? status : BURGH_OK);
        if (status != BURGH_OK) {
            burgh_input_warn(&records->log,
                             "%s: a count is left out, as no motor vehicle may use its road.",
                             file.path);
        }
    }
    BURGH_TRY(into->roads.count > 0 ? burgh_town_commit(world, error) : BURGH_OK);
    warn(records, into);
    return BURGH_OK;
}

burgh_status burgh_sources_read(burgh_world *world, burgh_feature_file file,
                                const burgh_feature_settings *settings, burgh_error *error) {
    burgh_error cause = {"the world has no air for sources to emit into. Install it first."};
    if (burgh_air_layer_count(world) == 0 ||
        (settings->layer[0] != '\0' &&
         !burgh_layer_named(world, settings->layer, &(uint32_t){0}, &cause))) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "%s: %s", file.path, cause.message);
    }
    burgh_records records = {
        .settings = settings, .keys = BURGH_SOURCE_KEYS, .log = burgh_input_log_of(world)};
    importer into = {.world = world, .next_id = BURGH_SOURCE_FILE_IDS};
    burgh_status status = import(&records, &into, file, error);
    while (status != BURGH_OK && into.added.count > 0) {
        (void)burgh_air_source_remove(world, into.added.items[--into.added.count], NULL);
    }
    burgh_records_release(&records);
    json_decref(into.road_index);
    BURGH_ARRAY_FREE(NULL, &into.added);
    BURGH_ARRAY_FREE(NULL, &into.roads);
    return status;
}

burgh_status burgh_sources_import(burgh_world *world, const char *path,
                                  const burgh_source_file_def *def, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_NEED(path);
    burgh_source_file_def given = {0};
    BURGH_TRY(burgh_def_read(&given, sizeof given, def, "burgh_source_file_def", error));
    burgh_feature_settings settings = {.coordinates = given.coordinates, .decimal = given.decimal};
    memcpy(settings.columns[BURGH_KEY_RATE], given.rate_column, sizeof given.rate_column);
    memcpy(settings.layer, given.layer, sizeof given.layer);
    memcpy(settings.crs, given.crs, sizeof given.crs);
    memcpy(settings.table, given.table, sizeof given.table);
    memcpy(settings.rows, given.rows, sizeof given.rows);
    BURGH_TRY(burgh_layout_check(burgh_source_settings_layout(), &settings, error));
    return burgh_sources_read(world, (burgh_feature_file){.path = path}, &settings, error);
}
