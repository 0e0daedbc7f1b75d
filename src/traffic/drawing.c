/* Where driving vehicles are drawn. The queue model lets paths cross, and packs more on to short
 * roads than fit. So each vehicle has a figure, which eases along a trail towards its place in the
 * queue and never moves to where another is. Figures are kept beside the state, and move only when
 * poses are read. */
#include "traffic/poses.h"

#include "base/float_mode.h"

#include <assert.h>

/* Seconds. */
#define EASING 0.6     /* A figure is behind its place by so long a drive. */
#define LONGEST_STEP 1 /* After a longer time unread, the figures are placed afresh. */
#define PATIENCE 2     /* Then one that is held hops past what holds it, if there is room there. */
#define PARKING_LEAD 3 /* On its last road it makes up for the easing, to be there as it parks. */

#define ACCELERATION 9.0 /* Metres a second, in each second. */
#define CATCHING_UP 1.4  /* How much faster than its vehicle a figure may go. */

/* Metres. */
#define PROBE 2.0       /* The least between the places ahead that are tried. */
#define FORESIGHT 20.0  /* Of the way ahead, which others keep out of. */
#define WAY_MARGIN 0.2f /* By so much. */
#define HEADROOM 1.5f   /* Figures on different levels pass each other with so much between. */
#define CELL 40.0       /* Two figures that are further apart than this cannot matter. */

#define WAY_PIECES 4
#define LANES_AHEAD 32
#define MOST_NEIGHBOURS 64

/* A vehicle's outline lies within `radius` of the line from its tail to its nose. */
typedef struct capsule {
    burgh_point2 tail, nose;
    float radius, z;
    int32_t level;
} capsule;

typedef struct figure {
    burgh_entity entity; /* None unless it is drawn. */
    uint32_t kind;
    bool has_moved;     /* With its lane, in this reading. */
    uint32_t next;      /* In its cell. Figures have the numbers of their trips. */
    double at, target;  /* Of its front, along its trail. */
    double speed, held; /* Seconds for which it has been unable to move. */
    capsule body;
    burgh_point2 way[WAY_PIECES + 1]; /* From its front towards its target. */
    burgh_trail trail;
} figure;

typedef struct burgh_drawing {
    burgh_trail_map map;
    BURGH_ARRAY(figure) figures;
    BURGH_ARRAY(uint32_t) cells; /* A hash table of the first figure in each. */
    burgh_instant now;
    bool is_current;
} burgh_drawing;

/* ---- Shapes ---- */

static burgh_point2 point_at(const figure *one, double along) {
    burgh_trail_point point = burgh_trail_at(&one->trail, along);
    return (burgh_point2){point.x, point.y};
}

static void find_axles(const figure *one, double front, burgh_trail_point axles[2]) {
    double length = burgh_kind_of(one->kind)->length;
    axles[0] = burgh_trail_at(&one->trail, front - 0.8 * length);
    axles[1] = burgh_trail_at(&one->trail, front - 0.2 * length);
}

static capsule body_at(const figure *one, double front) {
    const burgh_kind_traits *kind = burgh_kind_of(one->kind);
    burgh_trail_point axles[2];
    find_axles(one, front, axles);
    burgh_point2 rear = {axles[0].x, axles[0].y}, fore = {axles[1].x, axles[1].y};
    burgh_point2 middle = burgh_point2_between(rear, fore, 0.5);
    burgh_vector2 heading = burgh_direction(rear, fore);
    return (capsule){burgh_point_beside(middle, heading, -kind->length / 2, 0),
                     burgh_point_beside(middle, heading, kind->length / 2, 0), kind->width / 2,
                     (axles[0].z + axles[1].z) / 2, axles[0].level};
}

static bool is_near(const capsule *body, burgh_point2 from, burgh_point2 to, float radius) {
    double reach = body->radius + radius, share;
    return burgh_extents_meet(burgh_extent_grow(burgh_extent_between(from, to), reach),
                              burgh_extent_between(body->tail, body->nose)) &&
           (burgh_segment_distance(from, to, body->nose) < reach ||
            burgh_segment_distance(from, to, body->tail) < reach ||
            burgh_segment_distance(body->tail, body->nose, from) < reach ||
            burgh_segment_distance(body->tail, body->nose, to) < reach ||
            burgh_segments_cross(from, to, body->tail, body->nose, &share));
}

static bool pass_over(const capsule *one, const capsule *other) {
    return one->level != other->level && fabsf(one->z - other->z) > HEADROOM;
}

static bool is_in_way(const capsule *body, const figure *other) {
    for (int piece = 0; piece < WAY_PIECES && !pass_over(body, &other->body); piece++) {
        if (is_near(body, other->way[piece], other->way[piece + 1],
                    other->body.radius + WAY_MARGIN)) {
            return true;
        }
    }
    return false;
}

/* ---- Neighbours ---- */

static figure *figure_at(const burgh_drawing *drawing, uint32_t number) {
    return &drawing->figures.items[number - 1];
}

static uint32_t *cell_at(const burgh_drawing *drawing, burgh_point2 point, int east, int north) {
    uint32_t column = (uint32_t)((int64_t)(point.x * (1 / CELL) + 0x1p30) + east);
    uint32_t row = (uint32_t)((int64_t)(point.y * (1 / CELL) + 0x1p30) + north);
    return &drawing->cells.items[(row * 40503 + column) & (drawing->cells.count - 1)];
}

static void file(burgh_drawing *drawing, uint32_t number) {
    uint32_t *first = cell_at(drawing, figure_at(drawing, number)->body.nose, 0, 0);
    figure_at(drawing, number)->next = *first;
    *first = number;
}

static void unfile(burgh_drawing *drawing, uint32_t number) {
    uint32_t *link = cell_at(drawing, figure_at(drawing, number)->body.nose, 0, 0);
    while (*link != number) {
        link = &figure_at(drawing, *link)->next;
    }
    *link = figure_at(drawing, number)->next;
}

static bool touches(const capsule *one, const capsule *other) {
    return !pass_over(one, other) && is_near(one, other->tail, other->nose, other->radius);
}

/* Whether it meets no figure that is filed. */
static bool is_free(const burgh_drawing *drawing, const capsule *body) {
    for (int cell = 0; cell < 9; cell++) {
        for (uint32_t number = *cell_at(drawing, body->nose, cell % 3 - 1, cell / 3 - 1);
             number != 0; number = figure_at(drawing, number)->next) {
            if (touches(body, &figure_at(drawing, number)->body)) {
                return false;
            }
        }
    }
    return true;
}

/* Those that a figure brakes for. */
typedef struct neighbours {
    const figure *figures[MOST_NEIGHBOURS];
    bool yields[MOST_NEIGHBOURS];
    uint32_t count;
} neighbours;

/* One that is in another's way already gets out of it, and the other hangs back to let it. Between
 * two that are both still clear, the lower number goes first. */
static bool yields_to(const figure *one, const figure *other) {
    return other->target - other->at > PROBE && !is_in_way(&one->body, other) &&
           ((other < one && other->held == 0) || is_in_way(&other->body, one));
}

/* One that is behind it can be neither run into nor cut up. */
static bool is_ahead(const figure *one, const figure *other) {
    burgh_vector2 forward = burgh_point2_offset(one->body.tail, one->body.nose);
    burgh_vector2 offset = burgh_point2_offset(one->body.tail, other->body.nose);
    return burgh_vector2_dot(offset, offset) < CELL * CELL &&
           (burgh_vector2_dot(forward, offset) > 0 ||
            burgh_vector2_dot(forward, burgh_point2_offset(one->body.tail, other->body.tail)) > 0 ||
            burgh_vector2_dot(forward,
                              burgh_point2_offset(one->body.tail, other->way[WAY_PIECES])) > 0);
}

static void find_neighbours(const burgh_drawing *drawing, const figure *one, neighbours *near) {
    near->count = 0;
    for (int cell = 0; cell < 9; cell++) {
        for (uint32_t number = *cell_at(drawing, one->body.nose, cell % 3 - 1, cell / 3 - 1);
             number != 0 && near->count < MOST_NEIGHBOURS;
             number = figure_at(drawing, number)->next) {
            const figure *other = figure_at(drawing, number);
            if (is_ahead(one, other)) {
                near->figures[near->count] = other;
                near->yields[near->count++] = yields_to(one, other);
            }
        }
    }
}

static bool may_go(const figure *one, double front, const neighbours *near) {
    capsule body = body_at(one, front);
    for (uint32_t index = 0; index < near->count; index++) {
        if (touches(&body, &near->figures[index]->body) ||
            (near->yields[index] && is_in_way(&body, near->figures[index]))) {
            return false;
        }
    }
    return true;
}

/* Metres that it can go, up to `most`. */
static double room_ahead(const burgh_drawing *drawing, const figure *one, double most) {
    neighbours near;
    find_neighbours(drawing, one, &near);
    double whole = BURGH_MAX(burgh_kind_of(one->kind)->length, PROBE);
    double room = near.count > 0 ? 0 : most, stride = whole;
    while (room < most && stride > PROBE / 20) {
        double further = BURGH_MIN(room + stride, most);
        bool is_clear = may_go(one, one->at + further, &near);
        room = is_clear ? further : room;
        stride /= is_clear && stride == whole ? 1 : 2;
    }
    return room;
}

/* ---- Moving ---- */

static bool move_to(const burgh_drawing *drawing, figure *one, double front) {
    capsule body = body_at(one, front);
    if (!is_free(drawing, &body)) {
        return false;
    }
    one->at = front;
    one->body = body;
    return true;
}

static void look_ahead(figure *one) {
    double piece = BURGH_MIN(one->target - one->at, FORESIGHT) / WAY_PIECES;
    for (int index = 0; index <= WAY_PIECES; index++) {
        one->way[index] = point_at(one, one->at + piece * index);
    }
}

/* As near behind its place as there is room. The trail goes back for ever, so there is some. */
static void place_afresh(burgh_drawing *drawing, figure *one, const burgh_drive_row *drive,
                         float front) {
    burgh_trail_begin(&one->trail, &drawing->map, drive, front);
    bool is_laid = burgh_trail_extend(&one->trail, &drawing->map, drive, front, &one->target);
    assert(is_laid);
    (void)is_laid;
    one->entity = drive->entity;
    one->kind = drive->kind;
    one->held = 0;
    one->speed = one->trail.pulled_out > front - drive->speed ? 0 : drive->speed;
    for (uint32_t tries = 0; !move_to(drawing, one, one->target - tries * PROBE / 2);) {
        tries++;
    }
}

static void hop(const burgh_drawing *drawing, figure *one) {
    double from = one->at;
    for (uint32_t tries = 1; from + tries * PROBE <= one->target; tries++) {
        if (move_to(drawing, one, from + tries * PROBE)) {
            one->held = 0;
            return;
        }
    }
}

/* False if its trail no longer leads to its vehicle. */
static bool follow(burgh_drawing *drawing, figure *one, const burgh_drive_row *drive, float front,
                   double seconds) {
    double target;
    if (!burgh_trail_extend(&one->trail, &drawing->map, drive, front, &target) ||
        (one->trail.count == BURGH_TRAIL_POINTS &&
         one->trail.points[0].along > one->at - burgh_kind_of(one->kind)->length)) {
        return false;
    }
    one->target = BURGH_MAX(one->target, target);
    /* One that is late follows more closely, or a busy road's figures would fall ever further back.
     */
    double lag = one->target - one->at, usual_lag = drive->speed * EASING + PROBE;
    double time = EASING * usual_lag / BURGH_MAX(lag, usual_lag) + seconds;
    double fastest =
        BURGH_MIN(one->speed + ACCELERATION * seconds,
                  BURGH_MAX(drive->speed * CATCHING_UP, BURGH_MIN(lag / PATIENCE, one->speed)));
    look_ahead(one);
    double room = lag > 0.01 ? room_ahead(drawing, one, BURGH_MIN(lag, fastest * time)) : 0;
    bool moves = room > 0 && move_to(drawing, one, one->at + room / time * seconds);
    one->speed = moves ? room / time : 0;
    one->held = !moves && lag > PROBE ? one->held + seconds : 0;
    if (one->held > PATIENCE) {
        hop(drawing, one);
    }
    return true;
}

static void draw_lane(burgh_drawing *drawing, const burgh_traffic *traffic, uint32_t first,
                      double seconds) {
    float limit = INFINITY;
    for (uint32_t number = first; number != 0;) {
        const burgh_drive_row *drive = burgh_drive_at(traffic, number);
        const burgh_road_row *road = burgh_road_row_at(traffic, drive->road);
        figure *one = figure_at(drawing, number);
        bool is_drawn = burgh_entity_equal(one->entity, drive->entity);
        bool is_parking = is_drawn && (drive->flags & BURGH_DRIVE_STOPS);
        burgh_instant lead = is_parking ? PARKING_LEAD * 1000 : 0;
        float front = BURGH_MIN(burgh_drive_free_front(drive, road, drawing->now + lead), limit);
        limit = front - (float)burgh_kind_of(drive->kind)->spacing;
        if (is_drawn) {
            unfile(drawing, number);
        }
        if (!is_drawn || !follow(drawing, one, drive, front, seconds)) {
            place_afresh(drawing, one, drive, front);
        }
        look_ahead(one);
        file(drawing, number);
        number = drive->behind;
    }
}

/* A queue may go on through many lanes, and those at its front must be given their room first. */
static void draw_queue(burgh_drawing *drawing, const burgh_traffic *traffic, uint32_t first,
                       double seconds) {
    uint32_t firsts[LANES_AHEAD], count = 0;
    while (first != 0 && count < LANES_AHEAD && !figure_at(drawing, first)->has_moved) {
        const burgh_drive_row *drive = burgh_drive_at(traffic, first);
        uint32_t next = burgh_drive_next_road(traffic, drive);
        figure_at(drawing, first)->has_moved = true;
        firsts[count++] = first;
        first = next != BURGH_NO_ROAD
                    ? burgh_lane_choose(burgh_road_row_at(traffic, next), drive->kind, false)->first
                    : 0;
    }
    while (count > 0) {
        draw_lane(drawing, traffic, firsts[--count], seconds);
    }
}

/* Forgets the figures of those that have parked, or all of them, and files the rest. */
static bool gather_figures(burgh_drawing *drawing, const burgh_world *world,
                           const burgh_traffic *traffic, bool goes_on) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    uint32_t known = goes_on ? drawing->figures.count : 0, count = traffic->drives.count;
    size_t cells = 64;
    while (cells < 2 * (size_t)count) {
        cells *= 2;
    }
    if (!BURGH_ARRAY_RESIZE(allocator, &drawing->cells, cells) ||
        !BURGH_ARRAY_RESIZE(allocator, &drawing->figures, count)) {
        return false;
    }
    memset(drawing->cells.items, 0, drawing->cells.count * sizeof(uint32_t));
    for (uint32_t number = 1; number <= count; number++) {
        const burgh_drive_row *drive = burgh_drive_at(traffic, number);
        figure *one = figure_at(drawing, number);
        one->has_moved = false;
        if (number <= known && drive->stage == BURGH_DRIVE_DRIVING &&
            burgh_entity_equal(one->entity, drive->entity)) {
            file(drawing, number);
        } else {
            one->entity = BURGH_NO_ENTITY;
        }
    }
    return true;
}

/* NULL if there is no memory. */
static const burgh_drawing *draw_all(const burgh_world *world, burgh_traffic *traffic) {
    if (traffic->drawing == NULL) {
        traffic->drawing =
            burgh_allocate_zeroed(burgh_world_allocator(world), 1, sizeof(burgh_drawing));
    }
    burgh_drawing *drawing = traffic->drawing;
    burgh_instant now = burgh_traffic_now(world);
    if (drawing == NULL || (drawing->is_current && drawing->now == now)) {
        return drawing;
    }
    double seconds = (double)(int64_t)(now - drawing->now) * 0.001;
    if (burgh_network_build(world, traffic, NULL) != BURGH_OK ||
        !gather_figures(drawing, world, traffic, seconds > 0 && seconds <= LONGEST_STEP)) {
        return NULL;
    }
    drawing->map = (burgh_trail_map){world, traffic};
    drawing->now = now;
    drawing->is_current = true;
    for (uint32_t number = 1; number <= traffic->drives.count; number++) {
        const burgh_drive_row *drive = burgh_drive_at(traffic, number);
        if (drive->stage == BURGH_DRIVE_DRIVING && drive->ahead == 0) {
            draw_queue(drawing, traffic, number, seconds);
        }
    }
    return drawing;
}

void burgh_traffic_draw(burgh_job *job, burgh_transform *poses) {
    const burgh_world *world = burgh_job_world(job);
    const burgh_traffic_ids *ids = burgh_traffic_ids_of(world);
    const burgh_traffic *traffic = burgh_resource_get(world, ids->traffic);
    const burgh_vehicle *vehicles = burgh_job_read(job, ids->vehicle);
    /* Only caches are written, and an edit of the resource would be logged. */
    burgh_float_mode host_mode = burgh_float_mode_enter();
    const burgh_drawing *drawing = draw_all(world, (burgh_traffic *)traffic);
    burgh_float_mode_leave(host_mode);
    if (drawing == NULL) {
        burgh_job_fail(job, BURGH_ERROR_OUT_OF_MEMORY, "out of memory");
        return;
    }
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        const burgh_drive_row *drive =
            burgh_drive_named(traffic, &vehicles[row], burgh_job_entity(job, row));
        if (drive != NULL && drive->stage == BURGH_DRIVE_DRIVING) {
            const figure *one = figure_at(drawing, vehicles[row].trip);
            burgh_trail_point axles[2];
            find_axles(one, one->at, axles);
            poses[row] = burgh_pose_between((burgh_point3){axles[0].x, axles[0].y, axles[0].z},
                                            (burgh_point3){axles[1].x, axles[1].y, axles[1].z});
        }
    }
}

void burgh_drawing_doubt(burgh_drawing *drawing) {
    if (drawing != NULL) {
        drawing->is_current = false;
    }
}

void burgh_drawing_destroy(const burgh_allocator *allocator, burgh_drawing *drawing) {
    if (drawing != NULL) {
        BURGH_ARRAY_FREE(allocator, &drawing->figures);
        BURGH_ARRAY_FREE(allocator, &drawing->cells);
        burgh_release(allocator, drawing);
    }
}
