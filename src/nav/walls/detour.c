/* A* over the corners, with lines of sight tested only as they are needed, so that nothing has to
 * be prepared for each size of body. A way of a given length stays within an ellipse about its two
 * ends, so the search takes only the corners in that ellipse, and widens it until it succeeds. */
#include "nav/walls/detour.h"

#include "base/vector.h"

#define CORNER_MARGIN 0.15F /* Metres to spare at a corner, where there is room. */
#define SQUEEZE 0.95F    /* Of its radius, so that a body that rests on a wall can see along it. */
#define ON_A_WALL 0.002F /* Metres. */

/* In body radii: how far from a place on a wall its stand-ins are, and how far from any wall. */
#define STAND_IN_REACH 0.5
#define STAND_IN_ROOM 0.15F

enum { STAND_INS = 8 };

float burgh_detour_sight_radius(const burgh_surroundings *around, burgh_point2 point) {
    burgh_nearby_wall nearest = {.distance = around->radius};
    burgh_walls_near(around->walls, (burgh_point3){point.x, point.y, 0}, around->level,
                     around->radius, &nearest, 1);
    return nearest.distance > 0 ? SQUEEZE * nearest.distance : 0;
}

static burgh_point2 turning_point(const burgh_corner *corner, float radius) {
    float spare = (corner->room - 2 * radius) / 4;
    spare = spare < 0 ? 0 : spare < CORNER_MARGIN ? spare : CORNER_MARGIN;
    double reach = corner->radius + radius + spare;
    return (burgh_point2){corner->point.x + corner->outward.x * reach,
                          corner->point.y + corner->outward.y * reach};
}

/* Fills in the corners through which a way could be within `limit`, after the two ends, and returns
 * the number of nodes, or 0 if there are too many. Sets `is_all` if no corner was too far. */
static uint32_t gather(const burgh_surroundings *around, double limit, burgh_detour_node *nodes,
                       bool *is_all) {
    uint32_t count = 2;
    *is_all = true;
    for (uint32_t index = 0; index < around->corners->count; index++) {
        const burgh_corner *corner = &around->corners->items[index];
        if (corner->level != around->level) {
            continue;
        }
        burgh_point2 point = turning_point(corner, around->radius);
        double ahead = burgh_point2_distance(point, nodes[BURGH_DETOUR_START].point);
        if (ahead + burgh_point2_distance(point, nodes[BURGH_DETOUR_GOAL].point) > limit) {
            *is_all = false;
        } else if (count == BURGH_DETOUR_CORNERS + 2) {
            return 0;
        } else {
            nodes[count++] =
                (burgh_detour_node){.point = point, .behind = HUGE_VAL, .ahead = ahead};
        }
    }
    return count;
}

typedef enum outcome { OUTCOME_FOUND, OUTCOME_WALLED_OFF, OUTCOME_TOO_LONG } outcome;

/* Runs from the goal, so that the way can be read forwards. */
static outcome search(const burgh_surroundings *around, const float end_radii[2], double limit,
                      burgh_detour_node *nodes, uint32_t count) {
    outcome failure = OUTCOME_WALLED_OFF;
    for (uint32_t current = BURGH_DETOUR_GOAL; current != BURGH_DETOUR_START;) {
        burgh_detour_node *from = &nodes[current];
        float radius = current == BURGH_DETOUR_GOAL ? end_radii[current] : SQUEEZE * around->radius;
        uint32_t best = current;
        double least = HUGE_VAL;
        from->settled = true;
        for (uint32_t index = BURGH_DETOUR_START; index < count; index++) {
            burgh_detour_node *to = &nodes[index];
            if (to->settled) {
                continue;
            }
            double behind = from->behind + burgh_point2_distance(from->point, to->point);
            float sight = index == BURGH_DETOUR_START && end_radii[index] < radius
                              ? end_radii[index]
                              : radius;
            if (behind + to->ahead > limit) {
                failure = OUTCOME_TOO_LONG;
            } else if (behind < to->behind &&
                       burgh_walls_line_of_sight(around->walls, from->point, to->point,
                                                 around->level, sight)) {
                to->behind = behind;
                to->next = current;
            }
            if (to->behind + to->ahead < least) {
                least = to->behind + to->ahead;
                best = index;
            }
        }
        if (best == current) {
            return failure;
        }
        current = best;
    }
    return OUTCOME_FOUND;
}

static bool find_between(const burgh_surroundings *around, burgh_point2 start, burgh_point2 goal,
                         burgh_detour_node *nodes) {
    const float end_radii[2] = {burgh_detour_sight_radius(around, goal),
                                burgh_detour_sight_radius(around, start)};
    double straight = burgh_point2_distance(start, goal);
    double slack = 0; /* The first try is the straight line. */
    for (;;) {
        nodes[BURGH_DETOUR_GOAL] = (burgh_detour_node){.point = goal, .ahead = straight};
        nodes[BURGH_DETOUR_START] = (burgh_detour_node){.point = start, .behind = HUGE_VAL};
        bool is_all = false;
        uint32_t count = slack > 0 ? gather(around, straight + slack, nodes, &is_all) : 2;
        if (count == 0) {
            return false;
        }
        outcome result = search(around, end_radii, straight + slack, nodes, count);
        if (result == OUTCOME_FOUND || (result == OUTCOME_WALLED_OFF && is_all)) {
            return result == OUTCOME_FOUND;
        }
        slack = slack > 0 ? 3 * slack : 2 + 0.05 * straight;
    }
}

/* Nothing can be seen from a place on a wall, so places round it stand in for it. Those that face
 * `other` come first. Any other place stands for itself. Returns how many were written. */
static uint32_t list_stand_ins(const burgh_surroundings *around, burgh_point2 place,
                               burgh_point2 other, burgh_point2 stand_ins[STAND_INS]) {
    static const int8_t turns[STAND_INS] = {0, 1, -1, 2, -2, 3, -3, 4};
    if (burgh_detour_sight_radius(around, place) > ON_A_WALL) {
        stand_ins[0] = place;
        return 1;
    }
    double facing = burgh_arctangent(other.y - place.y, other.x - place.x);
    double reach = STAND_IN_REACH * around->radius;
    uint32_t count = 0;
    for (uint32_t index = 0; index < STAND_INS; index++) {
        double angle = facing + turns[index] * (2 * BURGH_PI / STAND_INS);
        stand_ins[count] = (burgh_point2){place.x + reach * burgh_cosine(angle),
                                          place.y + reach * burgh_sine(angle)};
        count +=
            burgh_detour_sight_radius(around, stand_ins[count]) > STAND_IN_ROOM * around->radius;
    }
    return count;
}

bool burgh_detour_find(const burgh_surroundings *around, burgh_point2 start, burgh_point2 goal,
                       burgh_detour_node *nodes) {
    burgh_point2 starts[STAND_INS], goals[STAND_INS];
    uint32_t start_count = list_stand_ins(around, start, goal, starts);
    uint32_t goal_count = list_stand_ins(around, goal, start, goals);
    for (uint32_t pair = 0; pair < start_count * goal_count; pair++) {
        if (find_between(around, starts[pair / goal_count], goals[pair % goal_count], nodes)) {
            return true;
        }
    }
    return false;
}
