/* Finds where a trip may start or end: the nearest road that it can both reach and leave. */
#include "traffic/traffic.h"

#include "base/random.h"

#define CELL 64.0
#define ROUNDING 0.25 /* Metres: more than a float loses of a place. */
#define ASSIGNED UINT32_MAX

/* Tarjan's search for strongly connected parts, with a stack of its own. */
typedef struct part_visit {
    uint32_t order, lowest; /* From 1. The order becomes ASSIGNED once its part is known. */
    uint32_t parent, next_turn;
    uint32_t beneath; /* On the stack of those whose part is not known. */
    uint32_t part;
} part_visit;

typedef struct part_search {
    const burgh_network *network;
    part_visit *visits;
    uint32_t bit, visited, top;
    uint32_t largest, largest_size;
} part_search;

static void begin_visit(part_search *search, uint32_t node, uint32_t parent) {
    search->visited++;
    search->visits[node] =
        (part_visit){search->visited, search->visited, parent, 0, search->top, 0};
    search->top = node;
}

static void close_part(part_search *search, uint32_t root) {
    uint32_t size = 0;
    for (uint32_t node = BURGH_NO_ROAD; node != root; size++) {
        node = search->top;
        search->top = search->visits[node].beneath;
        search->visits[node].order = ASSIGNED;
        search->visits[node].part = root + 1;
    }
    if (size > search->largest_size) {
        search->largest = root + 1;
        search->largest_size = size;
    }
}

static void explore(part_search *search, uint32_t node) {
    const burgh_network *network = search->network;
    begin_visit(search, node, BURGH_NO_ROAD);
    while (node != BURGH_NO_ROAD) {
        part_visit *visit = &search->visits[node];
        const burgh_road_node *from = &network->nodes.items[node];
        if (visit->next_turn < from->turn_count) {
            burgh_road_turn turn = network->turns.items[from->first_turn + visit->next_turn++];
            if (!(turn.open & search->bit)) {
                continue;
            }
            if (search->visits[turn.node].order == 0) {
                begin_visit(search, turn.node, node);
                node = turn.node;
            } else {
                visit->lowest = BURGH_MIN(visit->lowest, search->visits[turn.node].order);
            }
            continue;
        }
        if (visit->lowest == visit->order) {
            close_part(search, node);
        }
        node = visit->parent;
        if (node != BURGH_NO_ROAD) {
            search->visits[node].lowest = BURGH_MIN(search->visits[node].lowest, visit->lowest);
        }
    }
}

/* Once the parts are known, it uses their stack. A visit's order becomes 0 as it is reached. */
static void mark_followers(part_search *search, burgh_road_link *links) {
    const burgh_network *network = search->network;
    for (uint32_t road = 0; road < network->links.count; road++) {
        links[road].follows_main = false;
    }
    uint32_t top = search->largest - 1;
    if (search->largest != 0) {
        search->visits[top] = (part_visit){.beneath = BURGH_NO_ROAD};
    }
    while (top != BURGH_NO_ROAD) {
        const burgh_road_node *from = &network->nodes.items[top];
        links[from->road].follows_main = true;
        top = search->visits[top].beneath;
        for (uint32_t index = 0; index < from->turn_count; index++) {
            burgh_road_turn turn = network->turns.items[from->first_turn + index];
            if ((turn.open & search->bit) && search->visits[turn.node].order != 0) {
                search->visits[turn.node] = (part_visit){.beneath = top};
                top = turn.node;
            }
        }
    }
}

burgh_status burgh_network_find_main(const burgh_world *world, burgh_traffic *traffic,
                                     uint32_t kind, burgh_error *error) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    burgh_network *network = &traffic->network;
    BURGH_TRY(burgh_network_build(world, traffic, error));
    part_search search = {.network = network, .bit = 1U << kind, .largest_size = 1};
    if (network->known_main & search.bit) {
        return BURGH_OK;
    }
    search.visits = burgh_allocate_zeroed(allocator, network->nodes.count + 1, sizeof(part_visit));
    if (search.visits == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t road = 0; road < network->links.count; road++) {
        if (search.visits[road].order == 0 && (network->links.items[road].open & search.bit)) {
            explore(&search, road);
        }
    }
    for (uint32_t road = 0; road < network->links.count; road++) {
        burgh_road_link *link = &network->links.items[road];
        bool is_main = search.largest != 0 && search.visits[road].part == search.largest;
        link->main = (uint8_t)(is_main ? link->main | search.bit : link->main & ~search.bit);
    }
    if (kind == BURGH_VEHICLE_CAR) {
        mark_followers(&search, network->links.items);
    }
    network->known_main |= (uint8_t)search.bit;
    network->has_main &= (uint8_t)~search.bit;
    network->has_main |= (uint8_t)(search.largest != 0 ? search.bit : 0);
    burgh_release(allocator, search.visits);
    return BURGH_OK;
}

/* ---- The grid. Cells share buckets, and so may list each other's roads. ---- */

typedef struct cell_box {
    int32_t west, south, east, north;
} cell_box;

static int32_t cell_of(double metres) {
    return (int32_t)(metres / CELL + 65536) - 65536;
}

static cell_box cells_under(burgh_extent box) {
    return (cell_box){cell_of(box.low.x), cell_of(box.low.y), cell_of(box.high.x),
                      cell_of(box.high.y)};
}

static uint32_t *bucket_of(const burgh_network *network, int32_t column, int32_t row) {
    uint32_t place = (uint32_t)burgh_mix((uint32_t)row) + (uint32_t)column;
    return &network->cell_buckets.items[place & (network->cell_buckets.count - 1)];
}

static bool file_under(const burgh_allocator *allocator, burgh_network *network, uint32_t road,
                       cell_box cells) {
    for (int32_t row = cells.south; row <= cells.north; row++) {
        for (int32_t column = cells.west; column <= cells.east; column++) {
            uint32_t *bucket = bucket_of(network, column, row);
            if (*bucket == BURGH_NO_ROAD || network->filings.items[*bucket].road != road) {
                if (!BURGH_ARRAY_PUSH(allocator, &network->filings,
                                      (burgh_road_filing){road, *bucket})) {
                    return false;
                }
                *bucket = network->filings.count - 1;
            }
        }
    }
    return true;
}

bool burgh_road_file(const burgh_allocator *allocator, burgh_traffic *traffic, uint32_t row) {
    const burgh_list *list = &burgh_road_row_at(traffic, row)->points;
    const burgh_point2 *points = list->items;
    burgh_road_link *link = &traffic->network.links.items[row];
    burgh_extent box = burgh_extent_grow(burgh_extent_around(points, list->count), ROUNDING);
    link->low[0] = (float)box.low.x;
    link->low[1] = (float)box.low.y;
    link->high[0] = (float)box.high.x;
    link->high[1] = (float)box.high.y;
    bool fits = true;
    for (uint32_t index = 1; index < list->count; index++) {
        burgh_point2 from = points[index - 1], to = points[index];
        uint32_t steps = (uint32_t)(burgh_point2_distance(from, to) / CELL) + 1;
        for (uint32_t step = 0; fits && step < steps; step++) {
            box = burgh_extent_between(burgh_point2_between(from, to, (double)step / steps),
                                       burgh_point2_between(from, to, (step + 1.0) / steps));
            fits = file_under(allocator, &traffic->network, row,
                              cells_under(burgh_extent_grow(box, ROUNDING)));
        }
    }
    return fits;
}

bool burgh_roads_near(const burgh_allocator *allocator, const burgh_network *network,
                      burgh_extent box, burgh_road_numbers *rows) {
    bool fits = true;
    if (burgh_extent_reach(box) > BURGH_MAX_ROAD_REACH ||
        (box.high.x - box.low.x) * (box.high.y - box.low.y) > CELL * CELL * network->links.count) {
        for (uint32_t road = 0; fits && road < network->links.count; road++) {
            fits = BURGH_ARRAY_PUSH(allocator, rows, road);
        }
        return fits;
    }
    const cell_box cells = cells_under(box);
    for (int32_t row = cells.south; row <= cells.north; row++) {
        for (int32_t column = cells.west; column <= cells.east; column++) {
            for (uint32_t next = *bucket_of(network, column, row); fits && next != BURGH_NO_ROAD;
                 next = network->filings.items[next].next) {
                uint32_t road = network->filings.items[next].road;
                fits = road >= network->links.count || BURGH_ARRAY_PUSH(allocator, rows, road);
            }
        }
    }
    return fits;
}

/* ---- The nearest spot ---- */

typedef struct spot_search {
    const burgh_traffic *traffic;
    burgh_spot_wish wish;
    burgh_road_spot spot;
    double least; /* Metres to that. */
} spot_search;

static bool is_in_reach(const spot_search *search, burgh_extent box) {
    burgh_point2 near = search->wish.near;
    double x = BURGH_MAX(BURGH_MAX(box.low.x - near.x, near.x - box.high.x), 0);
    double y = BURGH_MAX(BURGH_MAX(box.low.y - near.y, near.y - box.high.y), 0);
    return x * x + y * y <= search->least * search->least;
}

/* A road that heads the wrong way counts as a little further off. Ties go to the lower row. */
static void consider(spot_search *search, uint32_t row) {
    const burgh_road_row *road = burgh_road_row_at(search->traffic, row);
    const burgh_point2 *points = road->points.items;
    double along = 0;
    for (uint32_t index = 1; index < road->points.count; index++) {
        burgh_point2 from = points[index - 1], to = points[index];
        double share = burgh_segment_share(from, to, search->wish.near);
        double length = burgh_point2_distance(from, to);
        burgh_point2 point = burgh_point2_between(from, to, share);
        double distance =
            burgh_point2_distance(point, search->wish.near) +
            (burgh_vector2_dot(burgh_point2_offset(from, to), search->wish.heading) < 0);
        if (distance < search->least || (distance == search->least && row < search->spot.road)) {
            search->least = distance;
            search->spot = (burgh_road_spot){
                row, BURGH_MIN((float)(along + share * length), road->length), point};
        }
        along += length;
    }
}

static void search_cell(spot_search *search, int32_t column, int32_t row) {
    const burgh_network *network = &search->traffic->network;
    const burgh_extent cell = {{column * CELL, row * CELL},
                               {(column + 1) * CELL, (row + 1) * CELL}};
    for (uint32_t next = is_in_reach(search, cell) ? *bucket_of(network, column, row)
                                                   : BURGH_NO_ROAD;
         next != BURGH_NO_ROAD; next = network->filings.items[next].next) {
        uint32_t road = network->filings.items[next].road;
        if (road < network->links.count && road != search->spot.road &&
            burgh_road_is_parking(network, road, search->wish.kind)) {
            const burgh_road_link *link = &network->links.items[road];
            if (is_in_reach(search, (burgh_extent){{link->low[0], link->low[1]},
                                                   {link->high[0], link->high[1]}})) {
                consider(search, road);
            }
        }
    }
}

burgh_road_spot burgh_spot_find(const burgh_traffic *traffic, burgh_spot_wish wish) {
    spot_search search = {traffic, wish, {.road = BURGH_NO_ROAD}, wish.reach};
    if (!burgh_is_road_place(wish.near)) {
        return search.spot;
    }
    int32_t column = cell_of(wish.near.x), row = cell_of(wish.near.y);
    for (int32_t ring = 0; (ring - 1) * CELL <= search.least; ring++) {
        for (int32_t north = -ring; north <= ring; north++) {
            int32_t step = north == -ring || north == ring ? 1 : 2 * ring;
            for (int32_t east = -ring; east <= ring; east += step) {
                search_cell(&search, column + east, row + north);
            }
        }
    }
    return search.spot;
}
