/* What each building is used for. Its own tags come first, then the shops, offices and schools that
 * are marked inside it, then the land that it stands on, and last its size. */
#include "formats/map/map.h"

#include "base/sort.h"

#include <math.h>

#define CELL_METRES 64.0
#define CELLS_ACROSS 4096 /* Enough for the widest town. */
#define SHED_AREA 35.0f   /* Square metres. Smaller buildings of no stated kind house nobody. */
#define STORE_AREA 800.0f /* From here up, a low building with a shop is all shop. */
#define HALL_AREA 3000.0f /* From here up, a low building outside any zone is a workplace. */
#define BLOCK_LEVELS 3.0f /* From here up, a building has room for homes over its shops. */

#define USE_BIT(use) (1u << (use))

/* Points in the order of their cells. A key holds a cell above the index of a point. */
typedef struct point_index {
    burgh_point_array points;
    BURGH_ARRAY(uint64_t) keys;
} point_index;

typedef struct evidence {
    float zone_area; /* Of the smallest zone round the building, or 0. */
    uint8_t zoned_for;
    uint8_t marked_uses; /* A bit for each use that is marked inside. */
} evidence;

typedef struct use_survey {
    point_index middles, marks;
    BURGH_ARRAY(uint32_t) mark_traits;
    BURGH_ARRAY(uint32_t) found;
    evidence *evidence; /* For each building. */
} use_survey;

static uint64_t cell_of(double metres) {
    return (uint64_t)fmax(0, fmin(metres / CELL_METRES + CELLS_ACROSS / 2.0, CELLS_ACROSS - 1));
}

static uint64_t key_of(uint64_t column, uint64_t row) {
    return (row * CELLS_ACROSS + column) << 32;
}

static bool sort_points(point_index *index) {
    uint32_t count = index->points.count;
    if (!BURGH_ARRAY_RESIZE(NULL, &index->keys, 2 * (size_t)count + 1)) {
        return false;
    }
    for (uint32_t number = 0; number < count; number++) {
        burgh_point2 point = index->points.items[number];
        index->keys.items[number] = key_of(cell_of(point.x), cell_of(point.y)) | number;
    }
    burgh_sort_keys(index->keys.items, index->keys.items + count, count);
    index->keys.items[count] = UINT64_MAX;
    return true;
}

static const uint64_t *first_key_from(const point_index *index, uint64_t key) {
    const uint64_t *keys = index->keys.items;
    return keys + burgh_map_first_from(keys, index->points.count, sizeof *keys, key);
}

static bool find_inside(use_survey *survey, const point_index *index, burgh_outline rings) {
    burgh_extent extent = burgh_extent_around(rings.points, rings.point_count);
    survey->found.count = 0;
    for (uint64_t row = cell_of(extent.low.y); row <= cell_of(extent.high.y); row++) {
        for (const uint64_t *key = first_key_from(index, key_of(cell_of(extent.low.x), row));
             *key < key_of(cell_of(extent.high.x) + 1, row); key++) {
            burgh_point2 point = index->points.items[(uint32_t)*key];
            if (burgh_extent_holds(extent, point) && burgh_outline_contains(&rings, point) &&
                !BURGH_ARRAY_PUSH(NULL, &survey->found, (uint32_t)*key)) {
                return false;
            }
        }
    }
    return true;
}

static bool index_points(const burgh_map_builder *builder, use_survey *survey) {
    for (uint32_t index = 0; index < builder->map->buildings.count; index++) {
        burgh_outline rings = burgh_map_rings(builder->map, &builder->map->buildings.items[index]);
        burgh_point2 middle =
            burgh_extent_middle(burgh_extent_around(rings.points, rings.point_count));
        if (!BURGH_ARRAY_PUSH(NULL, &survey->middles.points, middle)) {
            return false;
        }
    }
    for (uint32_t index = 0; index < builder->objects.nodes.count; index++) {
        const burgh_map_object *node = &builder->objects.nodes.items[index];
        const burgh_map_traits *traits = burgh_map_traits_of(builder, node);
        if ((traits->used_for != BURGH_USE_UNKNOWN || traits->address != 0) &&
            !(BURGH_ARRAY_PUSH(NULL, &survey->marks.points, burgh_map_node_point(builder, node)) &&
              BURGH_ARRAY_PUSH(NULL, &survey->mark_traits, node->traits))) {
            return false;
        }
    }
    return sort_points(&survey->middles) && sort_points(&survey->marks);
}

static bool gather_zones(const burgh_map_builder *builder, use_survey *survey) {
    for (uint32_t index = 0; index < builder->zones.count; index++) {
        const burgh_map_feature *zone = &builder->zones.items[index];
        if (!find_inside(survey, &survey->middles, burgh_map_rings(builder->map, zone))) {
            return false;
        }
        for (uint32_t found = 0; found < survey->found.count; found++) {
            evidence *known = &survey->evidence[survey->found.items[found]];
            if (known->zone_area == 0 || zone->area < known->zone_area) {
                known->zone_area = zone->area;
                known->zoned_for = zone->traits.zoned_for;
            }
        }
    }
    return true;
}

static bool is_a_block(const burgh_map_feature *building) {
    const burgh_map_traits *traits = &building->traits;
    return (traits->levels > 0 ? traits->levels : traits->height / 3) >= BLOCK_LEVELS;
}

static burgh_building_use use_of_unknown(const burgh_map_feature *building, evidence known) {
    unsigned marked = known.marked_uses;
    uint8_t zone = known.zone_area > 0 ? known.zoned_for : BURGH_USE_UNKNOWN;
    bool is_block = is_a_block(building);
    if (building->traits.flags & BURGH_TRAIT_STRANGE && zone == BURGH_USE_UNKNOWN) {
        zone = BURGH_USE_OTHER;
    }
    bool is_low = !is_block && building->area >= STORE_AREA;
    bool may_house =
        building->area >= SHED_AREA && (zone == BURGH_USE_UNKNOWN || zone == BURGH_USE_HOME);
    if (marked & USE_BIT(BURGH_USE_INDUSTRY)) {
        return BURGH_USE_INDUSTRY;
    }
    if (marked & USE_BIT(BURGH_USE_SHOP)) {
        return is_block || (may_house && !is_low && building->traits.levels != 1) ? BURGH_USE_MIXED
                                                                                  : BURGH_USE_SHOP;
    }
    if (marked & USE_BIT(BURGH_USE_SCHOOL)) {
        return BURGH_USE_SCHOOL;
    }
    if (marked & USE_BIT(BURGH_USE_WORK)) {
        return may_house && !is_low ? BURGH_USE_MIXED : BURGH_USE_WORK;
    }
    if (building->area < SHED_AREA) {
        return BURGH_USE_OTHER;
    }
    if (zone == BURGH_USE_UNKNOWN) {
        return !is_block && building->area >= HALL_AREA ? BURGH_USE_WORK : BURGH_USE_HOME;
    }
    return zone == BURGH_USE_SHOP && is_block ? BURGH_USE_MIXED : (burgh_building_use)zone;
}

static burgh_building_use use_of(const burgh_map_feature *building, evidence known) {
    uint8_t built = building->traits.built_for, used = building->traits.used_for;
    unsigned marked = known.marked_uses | (used != BURGH_USE_UNKNOWN ? USE_BIT(used) : 0);
    bool has_flats = (building->traits.flags & BURGH_TRAIT_FLATS) && built != BURGH_USE_OTHER;
    if (built == BURGH_USE_HOME || has_flats) {
        bool trades = marked != 0 || (built != BURGH_USE_HOME && built != BURGH_USE_UNKNOWN);
        return trades ? BURGH_USE_MIXED : BURGH_USE_HOME;
    }
    if (built == BURGH_USE_UNKNOWN && used == BURGH_USE_SHOP && is_a_block(building) &&
        building->area < STORE_AREA) {
        return BURGH_USE_MIXED;
    }
    if (built == BURGH_USE_UNKNOWN || built == BURGH_USE_WORK) {
        if (used != BURGH_USE_UNKNOWN) {
            return (burgh_building_use)used;
        }
        if (built == BURGH_USE_UNKNOWN) {
            return use_of_unknown(building, known);
        }
        return marked & USE_BIT(BURGH_USE_SHOP) ? BURGH_USE_SHOP : BURGH_USE_WORK;
    }
    return (burgh_building_use)built;
}

static bool settle(burgh_map_builder *builder, use_survey *survey) {
    burgh_map *map = builder->map;
    if (survey->evidence == NULL || !index_points(builder, survey) ||
        !gather_zones(builder, survey)) {
        return false;
    }
    for (uint32_t index = 0; index < map->buildings.count; index++) {
        burgh_map_feature *building = &map->buildings.items[index];
        evidence known = survey->evidence[index];
        if (!find_inside(survey, &survey->marks, burgh_map_rings(map, building))) {
            return false;
        }
        for (uint32_t found = 0; found < survey->found.count; found++) {
            const burgh_map_traits *mark =
                &builder->objects.traits
                     .items[survey->mark_traits.items[survey->found.items[found]]];
            known.marked_uses |=
                (uint8_t)(mark->used_for != BURGH_USE_UNKNOWN ? USE_BIT(mark->used_for) : 0);
            building->traits.address =
                building->traits.address != 0 ? building->traits.address : mark->address;
        }
        building->use = use_of(building, known);
        map->summary.homes += building->use == BURGH_USE_HOME || building->use == BURGH_USE_MIXED;
    }
    return true;
}

bool burgh_map_settle_uses(burgh_map_builder *builder) {
    use_survey survey = {
        .evidence = burgh_allocate_zeroed(NULL, builder->map->buildings.count, sizeof(evidence))};
    bool sound = settle(builder, &survey);
    burgh_release(NULL, survey.evidence);
    BURGH_ARRAY_FREE(NULL, &survey.middles.points);
    BURGH_ARRAY_FREE(NULL, &survey.middles.keys);
    BURGH_ARRAY_FREE(NULL, &survey.marks.points);
    BURGH_ARRAY_FREE(NULL, &survey.marks.keys);
    BURGH_ARRAY_FREE(NULL, &survey.mark_traits);
    BURGH_ARRAY_FREE(NULL, &survey.found);
    return sound;
}
