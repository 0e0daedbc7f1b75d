/* Keeps the street graph in step with the host's streets. A segment that an edit leaves alone keeps
 * its number, so the doors on it and the trips along it stand. */
#include "town/map/junctions.h"

#include <burgh/spatial.h>

#include "base/error.h"
#include "base/sort.h"

/* A connected part is a scrap if it is shorter than both of these. */
#define SCRAP_SHARE_OF_LONGEST 0.1
#define SCRAP_METRES 2000.0

#define WIDEST_LANE 6.0f
#define ELBOW_ROOM 0.35f

static int by_place(const void *left, const void *right, void *context) {
    const burgh_segment_row *segments = context;
    return burgh_segment_order(&segments[*(const uint32_t *)left],
                               &segments[*(const uint32_t *)right]);
}

static burgh_status note_segment(const burgh_world *world, burgh_town_map *map,
                                 const burgh_segment_row *segment, burgh_error *error) {
    return burgh_town_map_note_change(world, map, burgh_extent_between(segment->from, segment->to),
                                      error);
}

static burgh_status add_segment(burgh_world *world, burgh_town_map *map,
                                const burgh_segment_row *segment, burgh_error *error) {
    const burgh_point2 ends[] = {segment->from, segment->to};
    uint32_t count = map->segments.count;
    BURGH_TRY(note_segment(world, map, segment, error));
    BURGH_TRY(burgh_list_resize(world, &map->segments, sizeof *segment, count + 1, error));
    ((burgh_segment_row *)map->segments.items)[count] = *segment;
    burgh_status status =
        burgh_street_add(world,
                         BURGH_DEF(burgh_street_def, .points = ends, .point_count = 2,
                                   .width = segment->width, .level = segment->level),
                         NULL, error);
    if (status != BURGH_OK) {
        (void)burgh_list_resize(world, &map->segments, sizeof *segment, count, NULL);
    }
    return status;
}

static burgh_status remove_segment(burgh_world *world, burgh_town_map *map, uint32_t index,
                                   burgh_error *error) {
    burgh_segment_row *segment = (burgh_segment_row *)map->segments.items + index;
    BURGH_TRY(note_segment(world, map, segment, error));
    if (burgh_street_describe(world, index + 1, NULL)) {
        BURGH_TRY(burgh_street_remove(world, index + 1, error));
    }
    segment->removed = true;
    return BURGH_OK;
}

/* Walks the segments that are wanted and those that there are, both in order of place. */
static burgh_status merge(burgh_world *world, burgh_town_map *map,
                          const burgh_segment_array *wanted, const uint32_t *present,
                          uint32_t present_count, burgh_error *error) {
    uint32_t next_wanted = 0, next_present = 0;
    while (next_wanted < wanted->count || next_present < present_count) {
        const burgh_segment_row *fresh =
            next_wanted < wanted->count ? &wanted->items[next_wanted] : NULL;
        burgh_segment_row *old =
            next_present < present_count
                ? (burgh_segment_row *)map->segments.items + present[next_present]
                : NULL;
        if (fresh && next_wanted > 0 && burgh_segment_order(fresh - 1, fresh) == 0) {
            next_wanted++;
        } else if (!fresh || (old && burgh_segment_order(old, fresh) < 0)) {
            BURGH_TRY(remove_segment(world, map, present[next_present++], error));
        } else if (!old || burgh_segment_order(old, fresh) > 0) {
            BURGH_TRY(add_segment(world, map, fresh, error));
            next_wanted++;
        } else {
            BURGH_TRY(old->width != fresh->width ? note_segment(world, map, old, error) : BURGH_OK);
            old->width = fresh->width;
            next_wanted++;
            next_present++;
        }
    }
    return BURGH_OK;
}

static burgh_status update_graph(burgh_world *world, burgh_town_map *map,
                                 const burgh_segment_array *wanted, burgh_error *error) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    uint32_t *present = burgh_allocate(allocator, map->segments.count + 1, sizeof *present);
    if (!present) {
        return BURGH_FAIL_MEMORY(error);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->segments.count; i++) {
        if (burgh_town_map_segment_of(map, i + 1)) {
            present[count++] = i;
        }
    }
    burgh_sort(present, count, sizeof *present, by_place, map->segments.items);
    burgh_status status = merge(world, map, wanted, present, count, error);
    burgh_release(allocator, present);
    return status;
}

/* The length of the part whose segments start at `first` among keys of part and index. */
static double part_length(const burgh_town_map *map, const uint64_t *keys, uint32_t first,
                          uint32_t *end) {
    const burgh_segment_row *segments = map->segments.items;
    double length = 0;
    for (*end = first; *end < map->segments.count && keys[*end] >> 32 == keys[first] >> 32;
         ++*end) {
        const burgh_segment_row *segment = &segments[(uint32_t)keys[*end]];
        length += segment->removed ? 0 : burgh_point2_distance(segment->from, segment->to);
    }
    return length;
}

/* Real maps are full of footpaths and platforms that join nothing. Doors pass them over. */
static burgh_status mark_scraps(const burgh_world *world, burgh_town_map *map, burgh_error *error) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    burgh_segment_row *segments = map->segments.items;
    uint32_t count = map->segments.count;
    uint64_t *keys = burgh_allocate(allocator, 2 * (size_t)count + 1, sizeof *keys);
    if (!keys) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)burgh_street_part(world, i + 1) << 32 | i;
    }
    burgh_sort_keys(keys, keys + count, count);
    double longest = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        double length = part_length(map, keys, first, &end);
        longest = BURGH_MAX(longest, length);
    }
    double least = BURGH_MIN(longest * SCRAP_SHARE_OF_LONGEST, SCRAP_METRES);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        bool joinable = part_length(map, keys, first, &end) >= least;
        for (uint32_t i = first; i < end; i++) {
            segments[(uint32_t)keys[i]].joinable = joinable;
        }
    }
    burgh_release(allocator, keys);
    return BURGH_OK;
}

burgh_status burgh_town_map_join_streets(burgh_world *world, const burgh_town_ids *ids,
                                         burgh_town_map *map, burgh_error *error) {
    burgh_streets_summary graph = {.struct_size = sizeof graph};
    (void)burgh_streets_summarise(world, &graph, NULL);
    if (graph.last_street != map->segments.count) {
        return BURGH_FAIL(error, BURGH_ERROR_MISMATCH,
                          "The street graph has been changed behind the town's back. In a town, "
                          "use burgh_town_street_add and burgh_town_street_remove.");
    }
    const burgh_allocator *allocator = burgh_world_allocator(world);
    burgh_segment_array wanted = {0};
    burgh_status status = burgh_cut_streets(allocator, map, &wanted, error);
    if (status == BURGH_OK) {
        status = update_graph(world, map, &wanted, error);
    }
    BURGH_ARRAY_FREE(allocator, &wanted);
    BURGH_TRY(status);
    BURGH_TRY(mark_scraps(world, map, error));
    burgh_footfall_counts *footfall = burgh_resource_edit(world, ids->footfall);
    return burgh_list_resize(world, &footfall->trips, sizeof(uint32_t), map->segments.count, error);
}

/* People keep to the edge of a street, or as near to it as its walls allow. */
void burgh_town_map_fit_lanes(const burgh_world *world, burgh_town_map *map) {
    const burgh_walls *walls = burgh_walls_get(world);
    burgh_segment_row *segments = map->segments.items;
    for (uint32_t i = 0; i < map->segments.count; i++) {
        burgh_segment_row *segment = &segments[i];
        burgh_extent box = burgh_extent_between(segment->from, segment->to);
        if (segment->removed || !burgh_town_map_changed_near(map, box, WIDEST_LANE + ELBOW_ROOM)) {
            continue;
        }
        float lane = BURGH_MIN(segment->width / 2 - ELBOW_ROOM, WIDEST_LANE);
        while (lane > BURGH_NARROWEST_LANE &&
               !burgh_walls_line_of_sight(walls, segment->from, segment->to, segment->level,
                                          lane + ELBOW_ROOM)) {
            lane *= 0.7f;
        }
        segment->lane = BURGH_MAX(lane, BURGH_NARROWEST_LANE);
    }
}
