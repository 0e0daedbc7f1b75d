/* Population from polygons, points or a grid with counts. */
#include "formats/features/population.h"

#include "assets/arguments.h"
#include "base/error.h"
#include "formats/features/records.h"

#include <burgh/town.h>

#include <math.h>
#include <string.h>

#define LEAST_SHARE_ON_MAP 0.8 /* A district usually takes in some fields round its homes. */
#define MARGIN 1               /* Metres round the town. */

/* A count, and the rings round the homes that share it. */
typedef struct tally {
    uint32_t first_point, first_ring, ring_count;
    double count;
} tally;

typedef struct counted_point {
    burgh_point2 place;
    double count;
    uint32_t first; /* Of the points of its count, which holds the count and the homes of all. */
    uint32_t last_home; /* From 1. Homes chain to the one before. */
} counted_point;

typedef struct home {
    uint32_t building, before;
} home;

typedef struct census {
    burgh_world *world;
    burgh_population_file_def def;
    burgh_extent town;
    burgh_point_array points;
    BURGH_ARRAY(uint32_t) ring_sizes;
    BURGH_ARRAY(tally) tallies;
    BURGH_ARRAY(counted_point) centres;
    BURGH_ARRAY(home) homes;
    BURGH_ARRAY(burgh_district) districts;
    uint32_t counted, without_count, without_place, off_map, overhanging;
    double homeless; /* The counts of points that are nearest to no home. */
} census;

/* A census file may cover a country, so each ring is cut to the town. */
static bool add_polygon(census *into, const burgh_shapes *shapes, burgh_shape shape, double count,
                        bool by_area) {
    tally district = {into->points.count, into->ring_sizes.count, 0, count};
    double whole = 0, inside = 0;
    for (uint32_t index = 0; index < shape.part_count; index++) {
        burgh_shape_part part = shapes->parts.items[shape.first_part + index];
        const burgh_point2 *ring = shapes->points.items + part.first;
        uint32_t first = into->points.count;
        if (!BURGH_ARRAY_APPEND(NULL, &into->points, ring, part.count) ||
            !burgh_ring_clip(&into->points, first, into->town)) {
            return false;
        }
        uint32_t size = into->points.count - first;
        double sign = part.is_hole ? -1 : 1;
        whole += sign * fabs(burgh_signed_area(ring, part.count));
        if (size < 3) {
            into->points.count = first;
        } else if (BURGH_ARRAY_PUSH(NULL, &into->ring_sizes, size)) {
            inside += sign * fabs(burgh_signed_area(into->points.items + first, size));
            district.ring_count++;
        } else {
            return false;
        }
    }
    if (inside < 1e-3) {
        into->off_map++;
        into->points.count = district.first_point;
        into->ring_sizes.count = district.first_ring;
        return true;
    }
    into->overhanging += !by_area && inside < LEAST_SHARE_ON_MAP * whole;
    district.count *= by_area && inside < whole ? inside / whole : 1;
    return BURGH_ARRAY_PUSH(NULL, &into->tallies, district);
}

static bool add_centres(census *into, const burgh_shapes *shapes, burgh_shape shape, double count) {
    uint32_t first = into->centres.count;
    for (uint32_t index = 0; index < shape.part_count; index++) {
        burgh_point2 place =
            shapes->points.items[shapes->parts.items[shape.first_part + index].first];
        counted_point centre = {place, into->centres.count == first ? count : 0, first, 0};
        if (burgh_extent_holds(into->town, place) &&
            !BURGH_ARRAY_PUSH(NULL, &into->centres, centre)) {
            return false;
        }
    }
    into->off_map += into->centres.count == first;
    return true;
}

static burgh_status add_count(burgh_records *records, void *context, burgh_error *error) {
    census *into = context;
    burgh_shape shape = records->at->shape;
    double count = 0;
    BURGH_TRY(burgh_record_amount(records, BURGH_KEY_RESIDENTS, &count, NULL, error));
    into->without_count += isnan(count) != 0;
    into->without_place += count > 0 && shape.part_count == 0;
    /* A point with nobody keeps the homes round it from its neighbours. */
    if (shape.part_count == 0 || !(count > 0 || (count == 0 && shape.kind == BURGH_SOURCE_POINT))) {
        return BURGH_OK;
    }
    if (shape.kind == BURGH_SOURCE_LINE) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "a count of residents needs a Polygon or a Point.");
    }
    BURGH_TRY(burgh_record_check_alternatives(records, 0, &(bool){false}, error));
    into->counted++;
    bool by_area = into->def.by_area || records->format == BURGH_RECORDS_GRID;
    bool has_room = shape.kind == BURGH_SOURCE_AREA
                        ? add_polygon(into, &records->shapes, shape, count, by_area)
                        : add_centres(into, &records->shapes, shape, count);
    return has_room ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

static counted_point *nearest_centre(const census *from, burgh_point2 place) {
    counted_point *nearest = from->centres.items;
    double least = INFINITY;
    for (uint32_t index = 0; index < from->centres.count; index++) {
        burgh_point2 centre = from->centres.items[index].place;
        double x = centre.x - place.x, y = centre.y - place.y;
        if (x * x + y * y < least) {
            least = x * x + y * y;
            nearest = &from->centres.items[from->centres.items[index].first];
        }
    }
    return nearest;
}

static burgh_outline outline_of(const burgh_building_def *building) {
    return (burgh_outline){building->points, building->ring_count > 0 ? building->ring_sizes : NULL,
                           building->point_count, BURGH_MAX(building->ring_count, 1)};
}

/* A point's district is the outlines of the homes that are nearer to it than to any other. */
static bool gather_homes_round_centres(census *from) {
    burgh_building_def building = {.struct_size = sizeof building};
    for (uint32_t index = 0;
         from->centres.count > 0 && burgh_building_at(from->world, index, &building, NULL);
         index++) {
        if (building.use == BURGH_USE_HOME || building.use == BURGH_USE_MIXED) {
            burgh_outline outline = outline_of(&building);
            counted_point *centre = nearest_centre(from, burgh_outline_middle(&outline));
            if (!BURGH_ARRAY_PUSH(NULL, &from->homes, (home){index, centre->last_home})) {
                return false;
            }
            centre->last_home = from->homes.count;
        }
    }
    for (uint32_t index = 0; index < from->centres.count; index++) {
        const counted_point *centre = &from->centres.items[index];
        tally district = {from->points.count, from->ring_sizes.count, 0, centre->count};
        for (uint32_t at = centre->last_home; at > 0; at = from->homes.items[at - 1].before) {
            burgh_building_at(from->world, from->homes.items[at - 1].building, &building, NULL);
            burgh_outline outline = outline_of(&building);
            burgh_outline ring = burgh_outline_largest_ring(&outline);
            if (!BURGH_ARRAY_APPEND(NULL, &from->points, ring.points, ring.point_count) ||
                !BURGH_ARRAY_PUSH(NULL, &from->ring_sizes, ring.point_count)) {
                return false;
            }
            district.ring_count++;
        }
        from->homeless += district.ring_count == 0 ? centre->count : 0;
        if (district.ring_count > 0 && !BURGH_ARRAY_PUSH(NULL, &from->tallies, district)) {
            return false;
        }
    }
    return true;
}

/* Modelled counts are fractions, so each is rounded with what the others left over. */
static burgh_status make_districts(census *from, const char *name, burgh_error *error) {
    if (!gather_homes_round_centres(from) ||
        !BURGH_ARRAY_RESIZE(NULL, &from->districts, from->tallies.count)) {
        return burgh_input_out_of_memory(name, error);
    }
    double total = 0;
    for (uint32_t index = 0; index < from->tallies.count; index++) {
        tally one = from->tallies.items[index];
        uint32_t end = index + 1 < from->tallies.count ? from->tallies.items[index + 1].first_point
                                                       : from->points.count;
        if (one.count > BURGH_TOWN_MAX_RESIDENTS) {
            return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                              "%s: a polygon on the map has %.0f residents, but a town may have up "
                              "to %d. Use smaller districts, or set \"by_area\".",
                              name, one.count, BURGH_TOWN_MAX_RESIDENTS);
        }
        double before = floor(total + 0.5);
        total += one.count;
        from->districts.items[index] =
            (burgh_district){.points = from->points.items + one.first_point,
                             .point_count = end - one.first_point,
                             .ring_sizes = from->ring_sizes.items + one.first_ring,
                             .ring_count = one.ring_count,
                             .residents = (uint32_t)(floor(total + 0.5) - before)};
    }
    return total >= 0.5
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                            "%s: no polygon with residents lies on the map. Check that the "
                            "file is for this town, and its \"crs\" or \"coordinates\".",
                            name);
}

static void warn(const census *from, burgh_records *records) {
    const burgh_log *log = &records->log;
    const char *name = records->shapes.name;
    if (from->without_count > 0) {
        burgh_input_warn(log, "%s: districts with an empty or negative count get no residents: %u.",
                         name, from->without_count);
    }
    if (from->without_place > 0) {
        burgh_input_warn(log, "%s: counts with no place are left out: %u.", name,
                         from->without_place);
    }
    if (from->off_map > 0 && records->format != BURGH_RECORDS_GRID) {
        burgh_input_warn(log, "%s: districts that are off the map are left out: %u of %u.", name,
                         from->off_map, from->counted);
    }
    if (from->homeless > 0) {
        burgh_input_warn(log, "%s: %.0f residents are left out, as no home is nearest their point.",
                         name, from->homeless);
    }
    if (from->overhanging > 0) {
        burgh_input_warn(log,
                         "%s: polygons that are only partly on the map put their whole count on "
                         "that part: %u of %u. If they have homes beyond it, set \"by_area\".",
                         name, from->overhanging, from->counted);
    }
    burgh_records_warn_of_the_rest(records);
}

static burgh_status populate(census *from, burgh_records *records, burgh_feature_file file,
                             burgh_error *error) {
    burgh_town_summary town = {.struct_size = sizeof town};
    BURGH_TRY(burgh_town_summarise(from->world, &town, error));
    from->town = burgh_extent_grow((burgh_extent){town.minimum, town.maximum}, MARGIN);
    BURGH_TRY(
        burgh_records_read(records, file, from->world, burgh_extent_reach(from->town), error));
    if (records->records.count > 0 && !burgh_records_have(records, BURGH_KEY_RESIDENTS)) {
        return burgh_records_fail_for_column(records,
                                             "no column is \"population\". Set \"property\" to the "
                                             "one that holds the number of residents.",
                                             error);
    }
    BURGH_TRY(burgh_shapes_to_metres(&records->shapes, from->world, error));
    BURGH_TRY(burgh_records_each(records, add_count, from, error));
    BURGH_TRY(make_districts(from, file.path, error));
    warn(from, records);
    burgh_status status = burgh_town_populate(
        from->world,
        BURGH_DEF(burgh_population_def, .residents = from->def.residents,
                  .districts = from->districts.items, .district_count = from->districts.count),
        error);
    return burgh_blame_file(file.path, status, error);
}

burgh_status burgh_population_read(burgh_world *world, burgh_feature_file file,
                                   const burgh_population_file_def *given, burgh_error *error) {
    census from = {.world = world};
    const burgh_population_file_def *def = &from.def;
    BURGH_TRY(burgh_input_settings(burgh_population_file_def_layout(), given, &from.def, error));
    burgh_feature_settings settings = {.coordinates = def->coordinates, .decimal = def->decimal};
    memcpy(settings.columns[BURGH_KEY_RESIDENTS], def->property, sizeof def->property);
    memcpy(settings.columns[BURGH_KEY_X], def->x_column, sizeof def->x_column);
    memcpy(settings.columns[BURGH_KEY_Y], def->y_column, sizeof def->y_column);
    memcpy(settings.crs, def->crs, sizeof def->crs);
    memcpy(settings.table, def->table, sizeof def->table);
    memcpy(settings.rows, def->rows, sizeof def->rows);
    burgh_records records = {
        .settings = &settings, .keys = BURGH_POPULATION_KEYS, .log = burgh_input_log_of(world)};
    burgh_status status = populate(&from, &records, file, error);
    burgh_records_release(&records);
    BURGH_ARRAY_FREE(NULL, &from.points);
    BURGH_ARRAY_FREE(NULL, &from.ring_sizes);
    BURGH_ARRAY_FREE(NULL, &from.tallies);
    BURGH_ARRAY_FREE(NULL, &from.centres);
    BURGH_ARRAY_FREE(NULL, &from.homes);
    BURGH_ARRAY_FREE(NULL, &from.districts);
    return status;
}

burgh_status burgh_population_import(burgh_world *world, const char *path,
                                     const burgh_population_file_def *def, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_NEED(path);
    return burgh_population_read(world, (burgh_feature_file){.path = path}, def, error);
}
