/* Lays out the plan: roads that leave a market square, rings across them, and then ever smaller
 * cuts until each piece is the size of a block. */
#include "town/generate/plan.h"

#include "base/error.h"

enum { CUT_TRIES = 12 };

#define SQUARE_RADIUS 52.0
#define FIRST_RING_RADIUS 235.0
#define SNAP_DISTANCE 24.0 /* Side streets this near each other become one crossroads. */
#define SHORTEST_EDGE 22.0

bool burgh_plan_expect(burgh_town_plan *plan, bool fits) {
    if (!fits && plan->status == BURGH_OK) {
        plan->status = BURGH_FAIL_MEMORY(plan->error);
    }
    return plan->status == BURGH_OK;
}

void burgh_town_plan_release(burgh_town_plan *plan) {
    BURGH_ARRAY_FREE(plan->allocator, &plan->vertices);
    BURGH_ARRAY_FREE(plan->allocator, &plan->lines);
    BURGH_ARRAY_FREE(plan->allocator, &plan->blocks);
    BURGH_ARRAY_FREE(plan->allocator, &plan->stops);
}

/* Each bend is a shear, which cannot fold the plan or change an area. */
burgh_point2 burgh_plan_ground(const burgh_town_plan *plan, burgh_point2 point) {
    for (uint32_t index = 0; index < BURGH_PLAN_BENDS; index++) {
        const burgh_plan_bend *bend = &plan->bends[index];
        double along = point.x * bend->along.x + point.y * bend->along.y;
        double wave = burgh_sine(bend->phase + along * (2 * BURGH_PI) / bend->wavelength);
        point = burgh_plan_shift(point, bend->along, 0, bend->amplitude * wave);
    }
    return point;
}

static burgh_point2 heading(double radians) {
    return (burgh_point2){burgh_cosine(radians), burgh_sine(radians)};
}

static void draw_bends(burgh_town_plan *plan) {
    static const double wavelengths[BURGH_PLAN_BENDS] = {340, 430, 560, 760, 2300, 3700};
    static const double slopes[BURGH_PLAN_BENDS] = {0.15, 0.17, 0.2, 0.2, 0.14, 0.14};
    double turn = burgh_plan_draw(plan, 0, BURGH_PI);
    for (uint32_t index = 0; index < BURGH_PLAN_BENDS; index++) {
        burgh_plan_bend *bend = &plan->bends[index];
        bend->along = heading(turn + index * 1.97);
        bend->wavelength = wavelengths[index];
        bend->amplitude =
            plan->settings.curvature * slopes[index] * wavelengths[index] / (2 * BURGH_PI);
        /* The long waves cross zero at the origin, so that the square stays near it. */
        bend->phase = wavelengths[index] < 1000 ? burgh_plan_draw(plan, 0, 2 * BURGH_PI) : 0;
    }
}

/* ---- Measuring blocks ---- */

double burgh_block_area(const burgh_town_plan *plan, const burgh_block *block) {
    burgh_point2 points[BURGH_BLOCK_CORNERS];
    for (uint32_t corner = 0; corner < block->count; corner++) {
        points[corner] = burgh_block_corner(plan, block, corner);
    }
    return burgh_signed_area(points, block->count);
}

static double block_edge_length(const burgh_town_plan *plan, const burgh_block *block,
                                uint32_t edge) {
    return burgh_point2_distance(burgh_block_corner(plan, block, edge),
                                 burgh_block_corner(plan, block, edge + 1));
}

burgh_point2 burgh_block_middle(const burgh_town_plan *plan, const burgh_block *block) {
    burgh_point2 sum = {0, 0};
    double perimeter = 0;
    for (uint32_t edge = 0; edge < block->count; edge++) {
        double length = block_edge_length(plan, block, edge);
        burgh_point2 middle = burgh_point2_between(burgh_block_corner(plan, block, edge),
                                                   burgh_block_corner(plan, block, edge + 1), 0.5);
        sum = burgh_plan_shift(sum, middle, length, 0);
        perimeter += length;
    }
    return (burgh_point2){sum.x / perimeter, sum.y / perimeter};
}

uint32_t burgh_block_longest_edge(const burgh_town_plan *plan, const burgh_block *block) {
    uint32_t longest = 0;
    for (uint32_t edge = 1; edge < block->count; edge++) {
        if (block_edge_length(plan, block, edge) > block_edge_length(plan, block, longest)) {
            longest = edge;
        }
    }
    return longest;
}

/* ---- Cutting ---- */

static uint32_t add_line(burgh_town_plan *plan, burgh_point2 from, burgh_point2 to,
                         burgh_street_class street_class) {
    burgh_plan_line line = {from, burgh_plan_direction(from, to), 0, street_class};
    burgh_plan_expect(plan, BURGH_ARRAY_PUSH(plan->allocator, &plan->lines, line));
    return plan->lines.count - 1;
}

/* The vertex of a line that is nearest to a point and within `reach` of it, from 1, or 0. */
static uint32_t vertex_near(const burgh_town_plan *plan, uint32_t line, burgh_point2 point,
                            double reach) {
    uint32_t nearest = 0;
    for (uint32_t vertex = plan->lines.items[line].first_vertex; vertex != 0;
         vertex = plan->vertices.items[vertex - 1].next) {
        double distance = burgh_point2_distance(point, plan->vertices.items[vertex - 1].point);
        if (distance <= reach) {
            reach = distance;
            nearest = vertex;
        }
    }
    return nearest;
}

static uint32_t vertex_at(burgh_town_plan *plan, uint32_t line, burgh_point2 point) {
    uint32_t known = vertex_near(plan, line, point, 0);
    if (known != 0) {
        return known - 1;
    }
    burgh_plan_vertex vertex = {point, plan->lines.items[line].first_vertex, false};
    if (burgh_plan_expect(plan, BURGH_ARRAY_PUSH(plan->allocator, &plan->vertices, vertex))) {
        plan->lines.items[line].first_vertex = plan->vertices.count;
    }
    return plan->vertices.count - 1;
}

typedef struct cut {
    uint32_t edges[2];
    burgh_point2 points[2];
    double fault; /* The lower, the better the two pieces. */
} cut;

/* Moves an end of a cut onto a side street across the road, and scores how it meets its edge. */
static void settle_end(const burgh_town_plan *plan, const burgh_block *block, cut *trial,
                       uint32_t end) {
    uint32_t edge = trial->edges[end];
    burgh_point2 *point = &trial->points[end];
    uint32_t across = vertex_near(plan, block->lines[edge], *point, SNAP_DISTANCE);
    if (across != 0) {
        *point = plan->vertices.items[across - 1].point;
        trial->fault -= 0.12;
    }
    burgh_point2 from = burgh_block_corner(plan, block, edge);
    burgh_point2 direction = burgh_plan_direction(from, burgh_block_corner(plan, block, edge + 1));
    double along = burgh_plan_relative(from, direction, *point).x;
    double room = fmin(along, block_edge_length(plan, block, edge) - along);
    burgh_point2 other = burgh_plan_relative(*point, direction, trial->points[1 - end]);
    trial->fault += room < SHORTEST_EDGE ? HUGE_VAL : 14 / room;
    trial->fault += 1.2 * fabs(other.x) / (fabs(other.x) + fabs(other.y) + 1);
}

/* The corners to the left of a cut that runs from its end `end` to the other. */
static uint32_t corners_beyond(const burgh_block *block, const cut *chosen, uint32_t end) {
    return (chosen->edges[end] + block->count - chosen->edges[1 - end]) % block->count;
}

static cut try_cut(burgh_town_plan *plan, const burgh_block *block, double area) {
    cut trial = {.edges = {burgh_random_below(&plan->random, block->count), 0}, .fault = HUGE_VAL};
    burgh_point2 from = burgh_block_corner(plan, block, trial.edges[0]);
    burgh_point2 to = burgh_block_corner(plan, block, trial.edges[0] + 1);
    burgh_point2 direction = burgh_plan_direction(from, to);
    trial.points[0] = burgh_point2_between(from, to, burgh_plan_draw(plan, 0.25, 0.75));
    for (uint32_t edge = 0; edge < block->count; edge++) {
        from = burgh_block_corner(plan, block, edge);
        to = burgh_block_corner(plan, block, edge + 1);
        double before = burgh_plan_relative(trial.points[0], direction, from).x;
        double after = burgh_plan_relative(trial.points[0], direction, to).x;
        if (before > 0 && after <= 0) {
            trial.edges[1] = edge;
            trial.points[1] = burgh_point2_between(from, to, before / (before - after));
            trial.fault = 0;
        }
    }
    settle_end(plan, block, &trial, 0);
    settle_end(plan, block, &trial, 1);

    burgh_point2 piece[BURGH_BLOCK_CORNERS + 2] = {trial.points[0], trial.points[1]};
    uint32_t count = corners_beyond(block, &trial, 0);
    for (uint32_t corner = 0; corner < count; corner++) {
        piece[2 + corner] = burgh_block_corner(plan, block, trial.edges[1] + 1 + corner);
    }
    bool too_many =
        count + 2 > BURGH_BLOCK_CORNERS || block->count - count + 2 > BURGH_BLOCK_CORNERS;
    bool leaves_triangle = count == 1 || count + 1 == block->count;
    trial.fault += too_many ? HUGE_VAL : leaves_triangle ? 0.5 : 0;
    trial.fault += 3 * fabs(burgh_signed_area(piece, count + 2) / area - 0.5);
    trial.fault += 0.8 * burgh_point2_distance(trial.points[0], trial.points[1]) / sqrt(area);
    return trial;
}

/* Towns reach further along their main roads, and further one way than another. */
static double remoteness_of(const burgh_town_plan *plan, burgh_point2 point) {
    double distance = burgh_point2_distance((burgh_point2){0, 0}, point);
    double off_road = distance;
    for (uint32_t spoke = 0; spoke < BURGH_PLAN_SPOKES; spoke++) {
        const burgh_plan_line *line = &plan->lines.items[spoke];
        burgh_point2 relative = burgh_plan_relative(line->origin, line->direction, point);
        if (relative.x > 0 && line->street_class == BURGH_STREET_MAIN) {
            off_road = fmin(off_road, fabs(relative.y));
        }
    }
    return 0.75 * distance + 0.35 * off_road + 0.2 * fabs(point.y);
}

static void divide(burgh_town_plan *plan, burgh_block block) {
    double area = burgh_block_area(plan, &block);
    double remoteness = remoteness_of(plan, burgh_block_middle(plan, &block));
    double outness = fmin(remoteness / plan->radius, 1);
    double usual = (double)plan->settings.block_size * plan->settings.block_size;
    double largest = usual * (0.8 + 0.8 * outness) * burgh_plan_draw(plan, 0.85, 1.3);
    bool beyond_town = remoteness - sqrt(area) > 1.6 * plan->radius + 150;
    if (beyond_town || plan->status != BURGH_OK) {
        return;
    }
    cut best = {.fault = HUGE_VAL};
    for (uint32_t attempt = 0;
         area > largest && attempt < (best.fault < HUGE_VAL ? 1 : 5) * CUT_TRIES; attempt++) {
        cut trial = try_cut(plan, &block, area);
        best = trial.fault < best.fault ? trial : best;
    }
    if (best.fault == HUGE_VAL) {
        block.remoteness = (float)(remoteness * burgh_plan_draw(plan, 0.96, 1.04));
        burgh_plan_expect(plan, BURGH_ARRAY_PUSH(plan->allocator, &plan->blocks, block));
        return;
    }
    burgh_street_class street_class = area > 3e6     ? BURGH_STREET_MAIN
                                      : area > 3.5e5 ? BURGH_STREET_SECONDARY
                                                     : BURGH_STREET_RESIDENTIAL;
    uint32_t line = add_line(plan, best.points[0], best.points[1], street_class);
    uint32_t ends[2];
    for (uint32_t end = 0; end < 2; end++) {
        ends[end] = vertex_at(plan, block.lines[best.edges[end]], best.points[end]);
    }
    for (uint32_t end = 0; end < 2 && plan->status == BURGH_OK; end++) {
        burgh_block piece = {.vertices = {ends[end], ends[1 - end]},
                             .lines = {line, block.lines[best.edges[1 - end]]},
                             .count = 2};
        for (uint32_t corner = 1; corner <= corners_beyond(&block, &best, end); corner++) {
            piece.vertices[piece.count] =
                block.vertices[(best.edges[1 - end] + corner) % block.count];
            piece.lines[piece.count++] = block.lines[(best.edges[1 - end] + corner) % block.count];
        }
        divide(plan, piece);
    }
}

/* ---- Spokes and rings ---- */

static void add_spokes(burgh_town_plan *plan) {
    double turn = burgh_plan_draw(plan, 0, 2 * BURGH_PI);
    for (uint32_t spoke = 0; spoke < BURGH_PLAN_SPOKES; spoke++) {
        double angle =
            turn + (spoke + burgh_plan_draw(plan, -0.2, 0.2)) * 2 * BURGH_PI / BURGH_PLAN_SPOKES;
        add_line(plan, (burgh_point2){0, 0}, heading(angle),
                 spoke % 3 == 2 ? BURGH_STREET_SECONDARY : BURGH_STREET_MAIN);
    }
}

/* A ring is kept as the block that it encloses. */
static burgh_block add_ring(burgh_town_plan *plan, double radius, burgh_street_class street_class) {
    burgh_block ring = {.count = BURGH_PLAN_SPOKES};
    for (uint32_t spoke = 0; spoke < BURGH_PLAN_SPOKES && plan->status == BURGH_OK; spoke++) {
        const burgh_plan_line *line = &plan->lines.items[spoke];
        double reach = radius * burgh_plan_draw(plan, 0.86, 1.14);
        ring.vertices[spoke] =
            vertex_at(plan, spoke, burgh_plan_shift(line->origin, line->direction, reach, 0));
    }
    for (uint32_t spoke = 0; spoke < BURGH_PLAN_SPOKES && plan->status == BURGH_OK; spoke++) {
        ring.lines[spoke] = add_line(plan, burgh_block_corner(plan, &ring, spoke),
                                     burgh_block_corner(plan, &ring, spoke + 1), street_class);
    }
    return ring;
}

static int compare_remoteness(const void *left, const void *right, void *context) {
    (void)context;
    const burgh_block *first = left, *second = right;
    return BURGH_COMPARE(first->remoteness, second->remoteness);
}

void burgh_plan_lay_out(burgh_town_plan *plan) {
    draw_bends(plan);
    add_spokes(plan);
    burgh_block inner = add_ring(plan, SQUARE_RADIUS, BURGH_STREET_SECONDARY);
    burgh_plan_expect(plan, BURGH_ARRAY_PUSH(plan->allocator, &plan->blocks, inner));
    double radius = FIRST_RING_RADIUS;
    while (radius < 5 * plan->radius + 400 && plan->status == BURGH_OK) {
        burgh_block outer =
            add_ring(plan, radius, radius < 1000 ? BURGH_STREET_SECONDARY : BURGH_STREET_MAIN);
        for (uint32_t spoke = 0; spoke < BURGH_PLAN_SPOKES && plan->status == BURGH_OK; spoke++) {
            uint32_t next = (spoke + 1) % BURGH_PLAN_SPOKES;
            divide(plan,
                   (burgh_block){.vertices = {inner.vertices[spoke], outer.vertices[spoke],
                                              outer.vertices[next], inner.vertices[next]},
                                 .lines = {spoke, outer.lines[spoke], next, inner.lines[spoke]},
                                 .count = 4});
        }
        inner = outer;
        radius *= 2.4;
    }
    burgh_sort(plan->blocks.items, plan->blocks.count, sizeof(burgh_block), compare_remoteness,
               NULL);
}
