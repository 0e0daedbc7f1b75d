/* The connected parts of the graph. When a street joins or splits two, only the smaller is walked.
 * A part is named after its lowest junction, so names follow from the state, whatever its history.
 */
#include "base/bits.h"
#include "nav/streets/claim.h"
#include "nav/streets/graph.h"

#include <assert.h>

/* A breadth-first search. Its junctions are chained in the order in which it found them. */
typedef struct flood {
    burgh_junction first, next, last; /* `next` is 0 once it has found all that it can. */
    uint8_t mark;
} flood;

static flood start_flood(burgh_graph *graph, burgh_junction junction, uint8_t mark) {
    graph->junction_links.items[junction].flood = mark;
    graph->junction_links.items[junction].next_found = 0;
    return (flood){junction, junction, junction, mark};
}

/* Spreads from one junction, within its part's index. False if it meets another flood. */
static bool spread(burgh_graph *graph, flood *water) {
    burgh_junction_links *links = graph->junction_links.items;
    for (int32_t leg = links[water->next].first_leg; leg != 0;
         leg = burgh_graph_next_leg(graph, leg)) {
        burgh_junction junction = burgh_leg_destination(graph, leg);
        if (links[junction].flood == 0 && links[junction].part == links[water->first].part) {
            links[water->last].next_found = junction;
            water->last = start_flood(graph, junction, water->mark).last;
        } else if (links[junction].flood != 0 && links[junction].flood != water->mark) {
            return false;
        }
    }
    water->next = links[water->next].next_found;
    return true;
}

static flood flood_part(burgh_graph *graph, burgh_junction junction) {
    flood water = start_flood(graph, junction, 1);
    while (water.next != 0) {
        (void)spread(graph, &water);
    }
    return water;
}

/* Puts what a flood found into the part with this index, and clears its marks. */
static void drain(burgh_graph *graph, const flood *water, uint32_t part) {
    burgh_junction_links *links = graph->junction_links.items;
    for (burgh_junction found = water->first; found != 0; found = links[found].next_found) {
        links[found].flood = 0;
        links[found].part = part;
    }
}

/* Makes a new part of all that a finished flood found, and returns its index. */
static uint32_t make_part(burgh_graph *graph, const flood *water) {
    const burgh_junction_links *links = graph->junction_links.items;
    burgh_connected_part part = {.lowest = water->first};
    for (burgh_junction found = water->first; found != 0; found = links[found].next_found) {
        part.junction_count++;
        part.lowest = BURGH_MIN(part.lowest, found);
        for (int32_t leg = links[found].first_leg; leg != 0;
             leg = burgh_graph_next_leg(graph, leg)) {
            part.length += leg > 0 ? burgh_leg_record(graph, leg)->length : 0;
        }
    }
    uint32_t index = graph->free_part;
    if (index != 0) {
        graph->free_part = graph->parts.items[index].lowest;
    } else {
        index = BURGH_MAX(graph->parts.count, 1);
        assert(index < graph->parts.capacity);
        graph->parts.count = index + 1;
    }
    graph->parts.items[index] = part;
    drain(graph, water, index);
    return index;
}

/* Of parts that are equally long, the main one has the lowest name. */
static void offer_as_main(burgh_graph *graph, uint32_t index) {
    const burgh_connected_part *part = &graph->parts.items[index];
    const burgh_connected_part *best = &graph->parts.items[graph->main_part];
    if (part->length > 0 && (graph->main_part == 0 || part->length > best->length ||
                             (part->length == best->length && part->lowest < best->lowest))) {
        graph->main_part = index;
    }
}

void burgh_parts_add_junction(burgh_graph *graph, burgh_junction junction) {
    flood water = flood_part(graph, junction);
    offer_as_main(graph, make_part(graph, &water));
}

void burgh_parts_rebuild(burgh_graph *graph) {
    for (burgh_junction junction = 1; junction <= graph->junctions.count; junction++) {
        if (burgh_graph_part_index(graph, junction) == 0) {
            burgh_parts_add_junction(graph, junction);
        }
    }
}

void burgh_parts_join(burgh_graph *graph, const burgh_street_record *opened) {
    burgh_connected_part *parts = graph->parts.items;
    const uint32_t ends[] = {burgh_graph_part_index(graph, opened->ends[0]),
                             burgh_graph_part_index(graph, opened->ends[1])};
    uint32_t smaller_end = parts[ends[1]].junction_count < parts[ends[0]].junction_count;
    uint32_t smaller = ends[smaller_end];
    uint32_t larger = ends[1 - smaller_end];
    if (smaller != larger) {
        flood water = flood_part(graph, opened->ends[smaller_end]);
        drain(graph, &water, larger);
        parts[larger].length += parts[smaller].length;
        parts[larger].junction_count += parts[smaller].junction_count;
        parts[larger].lowest = BURGH_MIN(parts[larger].lowest, parts[smaller].lowest);
        parts[smaller] = (burgh_connected_part){.lowest = graph->free_part};
        graph->free_part = smaller;
    }
    parts[larger].length += opened->length;
    offer_as_main(graph, larger);
}

/* Floods from both ends in turn, until they meet round a block or one has nowhere left to go. */
static void split_off_smaller(burgh_graph *graph, const burgh_junction ends[2], uint32_t index) {
    flood floods[] = {start_flood(graph, ends[0], 1), start_flood(graph, ends[1], 2)};
    uint32_t turn = 0;
    while (spread(graph, &floods[turn]) && floods[turn].next != 0) {
        turn = 1 - turn;
    }
    drain(graph, &floods[1 - turn], index);
    if (floods[turn].next != 0) {
        drain(graph, &floods[turn], index);
        return;
    }
    const burgh_connected_part *cut_off = &graph->parts.items[make_part(graph, &floods[turn])];
    burgh_connected_part *rest = &graph->parts.items[index];
    rest->length -= cut_off->length;
    rest->junction_count -= cut_off->junction_count;
    while (burgh_graph_part_index(graph, rest->lowest) != index) {
        rest->lowest++;
    }
}

void burgh_parts_split(burgh_graph *graph, const burgh_street_record *closed) {
    uint32_t index = burgh_graph_part_index(graph, closed->ends[0]);
    graph->parts.items[index].length -= closed->length;
    if (closed->ends[0] != closed->ends[1]) {
        split_off_smaller(graph, closed->ends, index);
    }
    if (index == graph->main_part && 2 * graph->parts.items[index].length <= graph->open_length) {
        graph->main_part = 0;
        for (uint32_t other = 1; other < graph->parts.count; other++) {
            offer_as_main(graph, other);
        }
    }
}

uint32_t burgh_street_part(const burgh_world *world, burgh_street street) {
    const burgh_graph *graph = burgh_graph_of(world);
    const burgh_street_record *record = burgh_graph_open_street(graph, street);
    return record != NULL
               ? burgh_graph_part_name(graph, burgh_graph_part_index(graph, record->ends[0]))
               : 0;
}
