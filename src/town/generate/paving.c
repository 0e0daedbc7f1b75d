/* Turns the stretches of the plan's lines that blocks have asked for into streets. */
#include "town/generate/plan.h"

#include "town/map/map.h"

enum { MOST_STREET_POINTS = 64 };

double burgh_paving_width(burgh_street_class street_class) {
    static const double widths[] = {[BURGH_STREET_RESIDENTIAL] = 7.5,
                                    [BURGH_STREET_PATH] = 3,
                                    [BURGH_STREET_SERVICE] = 5.5,
                                    [BURGH_STREET_SECONDARY] = 10,
                                    [BURGH_STREET_MAIN] = 13};
    return widths[street_class];
}

static burgh_plan_stop stop_at(const burgh_town_plan *plan, uint32_t line, burgh_point2 point) {
    const burgh_plan_line *along = &plan->lines.items[line];
    return (burgh_plan_stop){point, burgh_plan_relative(along->origin, along->direction, point).x,
                             line, 0};
}

static void add_stop(burgh_town_plan *plan, burgh_plan_stop stop) {
    burgh_plan_expect(plan, BURGH_ARRAY_PUSH(plan->allocator, &plan->stops, stop));
}

void burgh_paving_meet(burgh_town_plan *plan, uint32_t line, burgh_point2 point) {
    add_stop(plan, stop_at(plan, line, point));
}

static void add_stretch(burgh_town_plan *plan, uint32_t line, burgh_point2 from, burgh_point2 to) {
    burgh_plan_stop first = stop_at(plan, line, from);
    burgh_plan_stop second = stop_at(plan, line, to);
    first.change = first.along < second.along ? 1 : -1;
    second.change = -first.change;
    add_stop(plan, first);
    add_stop(plan, second);
}

void burgh_paving_surround(burgh_town_plan *plan, burgh_block *block) {
    block->paved = true;
    for (uint32_t edge = 0; edge < block->count; edge++) {
        plan->vertices.items[block->vertices[edge]].paved = true;
        add_stretch(plan, block->lines[edge], burgh_block_corner(plan, block, edge),
                    burgh_block_corner(plan, block, edge + 1));
    }
}

void burgh_paving_add(burgh_town_plan *plan, burgh_street_class street_class,
                      const burgh_point2 *points, uint32_t count) {
    if (plan->status == BURGH_OK) {
        plan->status = burgh_town_street_add(
            plan->world,
            BURGH_DEF(burgh_town_street_def, .id = ++plan->street_count,
                      .street_class = street_class, .points = points, .point_count = count,
                      .width = (float)burgh_paving_width(street_class)),
            plan->error);
    }
}

/* Both ends are the very points that other streets end at, so the builder joins them. */
static void add_curve(burgh_town_plan *plan, uint32_t line, burgh_point2 from, burgh_point2 to) {
    burgh_point2 points[MOST_STREET_POINTS];
    double wanted =
        plan->settings.curvature > 0 ? ceil(burgh_point2_distance(from, to) / BURGH_PLAN_STEP) : 1;
    uint32_t steps = (uint32_t)fmin(wanted, MOST_STREET_POINTS - 1);
    for (uint32_t step = 0; step < steps; step++) {
        points[step] =
            burgh_plan_ground(plan, burgh_point2_between(from, to, (double)step / steps));
    }
    points[steps] = burgh_plan_ground(plan, to);
    burgh_paving_add(plan, plan->lines.items[line].street_class, points, steps + 1);
}

static void run_spokes_out_of_town(burgh_town_plan *plan) {
    for (uint32_t spoke = 0; spoke < BURGH_PLAN_SPOKES; spoke++) {
        burgh_plan_stop last =
            stop_at(plan, spoke, burgh_block_corner(plan, &plan->blocks.items[0], spoke));
        for (uint32_t index = 0; index < plan->stops.count; index++) {
            burgh_plan_stop stop = plan->stops.items[index];
            last = stop.line == spoke && stop.along > last.along ? stop : last;
        }
        const burgh_plan_line *line = &plan->lines.items[spoke];
        double length = (line->street_class == BURGH_STREET_MAIN ? 70 : 40) + 0.04 * last.along;
        add_stretch(plan, spoke, last.point,
                    burgh_plan_shift(last.point, line->direction, length, 0));
    }
}

static int compare_stops(const void *left, const void *right, void *context) {
    (void)context;
    const burgh_plan_stop *first = left;
    const burgh_plan_stop *second = right;
    int order = BURGH_COMPARE(first->line, second->line);
    return order != 0 ? order : BURGH_COMPARE(first->along, second->along);
}

static bool is_through_road(const burgh_street_row *street) {
    return street->street_class == BURGH_STREET_SECONDARY ||
           street->street_class == BURGH_STREET_MAIN;
}

static uint32_t through_roads_ending_at(const burgh_town_map *map, burgh_point2 point) {
    const burgh_street_row *streets = map->streets.rows.items;
    burgh_box_search search =
        burgh_box_index_search(&map->street_boxes, (burgh_extent){point, point});
    uint32_t count = 0;
    for (uint32_t row = 0; burgh_box_search_next(&search, &row);) {
        const burgh_point2 *points = streets[row].points.items;
        count += is_through_road(&streets[row]) &&
                 (burgh_same_point(points[0], point) ||
                  burgh_same_point(points[streets[row].points.count - 1], point));
    }
    return count;
}

/* Junctions of through roads have signals. Elsewhere the lesser street gives way. */
static void add_signals(burgh_town_plan *plan, uint64_t id) {
    const burgh_town_map *map = burgh_resource_get(plan->world, burgh_town_find(plan->world)->map);
    burgh_street_rule signals[2] = {{0}};
    burgh_town_street_def def = {.struct_size = sizeof def};
    (void)burgh_town_street_find(plan->world, id, &def);
    def.rules = signals;
    for (int arriving = BURGH_DIRECTION_FORWARD; arriving <= BURGH_DIRECTION_BACKWARD; arriving++) {
        uint32_t point = arriving == BURGH_DIRECTION_FORWARD ? def.point_count - 1 : 0;
        if (through_roads_ending_at(map, def.points[point]) >= 3) {
            signals[def.rule_count] =
                (burgh_street_rule){.point = point, .kind = BURGH_RULE_SIGNAL};
            signals[def.rule_count++].modes[arriving] = BURGH_MODE_VEHICLES;
        }
    }
    if (def.rule_count > 0) {
        plan->status = burgh_town_street_change(plan->world, &def, plan->error);
    }
}

void burgh_paving_lay(burgh_town_plan *plan) {
    run_spokes_out_of_town(plan);
    burgh_plan_stop *stops = plan->stops.items;
    burgh_sort(stops, plan->stops.count, sizeof *stops, compare_stops, NULL);
    for (uint32_t index = 1; index < plan->stops.count && plan->status == BURGH_OK; index++) {
        const burgh_plan_stop *before = &stops[index - 1];
        stops[index].change += before->change;
        if (before->change > 0 && stops[index].along > before->along) {
            add_curve(plan, before->line, before->point, stops[index].point);
        }
    }
    for (uint64_t id = 1; id <= plan->street_count && plan->status == BURGH_OK; id++) {
        add_signals(plan, id);
    }
}

bool burgh_paving_covers(const burgh_town_plan *plan, uint32_t line, burgh_point2 point) {
    burgh_plan_stop wanted = stop_at(plan, line, point);
    uint32_t low = 0;
    uint32_t high = plan->stops.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_stops(&plan->stops.items[middle], &wanted, NULL) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 && plan->stops.items[low - 1].change > 0;
}
