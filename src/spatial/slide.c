/* Collide-and-slide. Every leg of a move is swept exactly against the walls, in doubles about the
 * body, so neither a long step nor a far place lets a body through. */
#include "spatial/walls.h"

#include <math.h>

#include "base/bits.h"

enum { MOST_LEGS = 4 };

/* Rounding leaves a sliding body heading ever so slightly into its wall. A leg may therefore lose
 * this share of the distance to a wall, which can never add up to all of it. */
#define CREEP 1e-8

/* A corner is missed by a path that cuts less than this share into it. Otherwise every joint of a
 * straight wall would cost a sliding body a leg. */
#define GRAZE 1e-6

typedef struct leg {
    const burgh_walls *walls;
    burgh_point2 from, step;
    double z, radius;
    double share; /* Of the step, up to the first contact. */
    uint32_t segment;
    burgh_point2 normal;
} leg;

static void record_contact(leg *move, uint32_t segment, double share, burgh_point2 away) {
    if (share < move->share || (share == move->share && share < 1.0 && segment < move->segment)) {
        move->share = share;
        move->segment = segment;
        move->normal = burgh_plane_scale(away, 1.0 / sqrt(burgh_plane_dot(away, away)));
    }
}

static void sweep_against_end(leg *move, uint32_t segment, burgh_point2 end, double clearance) {
    double length = sqrt(burgh_plane_dot(move->step, move->step));
    double ahead = burgh_plane_dot(move->step, end) / length;
    double aside = burgh_plane_cross(move->step, end) / length;
    if (ahead > 0.0 && fabs(aside) < clearance * (1.0 - GRAZE)) {
        double travel = ahead - sqrt(clearance * clearance - aside * aside);
        double share = BURGH_MAX(travel, 0.0) / length;
        record_contact(move, segment, share,
                       burgh_plane_offset(end, burgh_plane_scale(move->step, share)));
    }
}

static void sweep_against_side(leg *move, uint32_t segment, const burgh_capsule *wall,
                               double clearance) {
    burgh_point2 along = burgh_plane_offset(wall->from, wall->to);
    double length = sqrt(burgh_plane_dot(along, along));
    if (length == 0.0) {
        return;
    }
    double side = burgh_plane_cross(along, wall->from) / length;
    burgh_point2 towards =
        burgh_plane_scale((burgh_point2){-along.y, along.x}, (side < 0.0 ? -1.0 : 1.0) / length);
    double approach = burgh_plane_dot(move->step, towards);
    if (approach <= CREEP * fabs(side)) {
        return;
    }
    double share = BURGH_MAX(fabs(side) - clearance, 0.0) / approach;
    double start = -burgh_plane_dot(wall->from, along) / length;
    double pace = burgh_plane_dot(move->step, along) / length;
    double place = start + pace * share;
    if (place < 0.0 || place > length) {
        /* It draws level with the wall only later, perhaps having grazed the corner. */
        double beyond = place < 0.0 ? place : place - length;
        if (beyond * pace >= 0.0) {
            return;
        }
        share -= beyond / pace;
    }
    if (share * approach <= fabs(side)) {
        record_contact(move, segment, share, burgh_plane_scale(towards, -1.0));
    }
}

static void sweep_against(void *context, uint32_t segment) {
    leg *move = context;
    burgh_capsule wall = burgh_walls_capsule(move->walls, segment, move->from);
    burgh_point2 closest = burgh_plane_closest(wall.from, wall.to);
    double distance_squared = burgh_plane_dot(closest, closest);
    /* The distance to a segment is convex along a line: once it stops falling, it never will. */
    if (burgh_plane_dot(move->step, closest) <= CREEP * distance_squared ||
        burgh_walls_cleared(move->walls, segment, move->z)) {
        return;
    }
    double clearance = move->radius + wall.radius;
    if (distance_squared <= clearance * clearance) {
        /* A centre on the very line has no side to be kept on. */
        if (distance_squared > 1e-18) {
            record_contact(move, segment, 0.0, burgh_plane_scale(closest, -1.0));
        }
        return;
    }
    sweep_against_side(move, segment, &wall, clearance);
    sweep_against_end(move, segment, wall.from, clearance);
    sweep_against_end(move, segment, wall.to, clearance);
}

void burgh_walls_slide_one(const burgh_walls *walls, burgh_slide *body) {
    const burgh_point2 start = {body->position.x, body->position.y};
    burgh_point2 wanted = {body->step.x, body->step.y};
    leg move = {.walls = walls, .from = start, .step = wanted, .z = body->position.z};
    move.radius = BURGH_MAX(body->radius, BURGH_LEAST_SLIDING_RADIUS);
    bool touched = false;
    for (uint32_t number = 0; number < MOST_LEGS; number++) {
        move.share = 1.0;
        burgh_wall_index_sweep(&walls->index, body->level, move.from, move.step, move.radius,
                               &move.share, sweep_against, &move);
        move.from = burgh_plane_along(move.from, move.step, move.share);
        if (move.share == 1.0) {
            break;
        }
        /* What is left of the wish, not of the last leg, is laid along the wall. A body pressed
         * into a corner then stays there, and is never sent back the way it came. */
        wanted = burgh_plane_scale(wanted, 1.0 - move.share);
        double inwards = BURGH_MIN(burgh_plane_dot(wanted, move.normal), 0.0);
        move.step = burgh_plane_along(wanted, move.normal, -inwards);
        touched = true;
    }
    if (touched) {
        body->step = burgh_plane_narrow(burgh_plane_offset(start, move.from));
    }
    body->position.x = move.from.x;
    body->position.y = move.from.y;
}

static void slide_batch(const burgh_walls *walls, burgh_slide *bodies, uint32_t count) {
    burgh_screened_areas areas = {0};
    for (uint32_t row = 0; row < count; row++) {
        burgh_slide *body = &bodies[row];
        if (!isfinite(body->step.x) || !isfinite(body->step.y)) {
            body->step = (burgh_vector2){0.0F, 0.0F};
        }
        areas.x[row] = (float)body->position.x + body->step.x / 2;
        areas.y[row] = (float)body->position.y + body->step.y / 2;
        areas.reach[row] = BURGH_MAX(fabsf(body->step.x), fabsf(body->step.y)) / 2 +
                           BURGH_MAX(body->radius, (float)BURGH_LEAST_SLIDING_RADIUS);
    }
    uint64_t near_walls =
        walls != NULL ? burgh_screen_suspects_scalar(&walls->index.screen, &areas, count) : 0;
    for (uint32_t row = 0; row < count; row++) {
        burgh_slide *body = &bodies[row];
        if (body->step.x == 0.0F && body->step.y == 0.0F) {
            continue;
        }
        if (near_walls >> row & 1) {
            burgh_walls_slide_one(walls, body);
        } else {
            body->position.x += body->step.x;
            body->position.y += body->step.y;
        }
    }
}

void burgh_walls_slide(const burgh_walls *walls, burgh_slide *bodies, uint32_t count) {
    for (uint32_t first = 0; bodies != NULL && first < count;) {
        uint32_t taken = BURGH_MIN(count - first, BURGH_SCREENED_AREAS);
        slide_batch(walls, bodies + first, taken);
        first += taken;
    }
}
