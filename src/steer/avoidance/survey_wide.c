/* Surveys a span of the agents that avoid each other. For most, this is all that avoiding costs. */
#include "base/wide_vector.h"
#include "steer/avoidance/agents.h"
#include "steer/avoidance/models.h"

_Static_assert(offsetof(burgh_avoidance, model) == offsetof(burgh_avoidance, opposed) + 4 &&
                   offsetof(burgh_avoidance, giving_way) == offsetof(burgh_avoidance, model) + 2,
               "the survey reads an Avoidance as groups of four words");
enum { MODEL_BITS = 0xFF, RESTING_BITS = 0xFF00, IS_RESTING = 0x100, GIVING_WAY_BITS = 0xFF0000 };

static burgh_body_extent survey_places(const burgh_agent_span *span, float *x, float *y) {
    burgh_point2 low = {HUGE_VAL, HUGE_VAL};
    burgh_point2 high = {-HUGE_VAL, -HUGE_VAL};
    size_t last_group = burgh_round_up(span->count, BURGH_WIDE_LANES) - BURGH_WIDE_LANES;
    burgh_wide_store(x + last_group, burgh_wide_splat(NAN));
    burgh_wide_store(y + last_group, burgh_wide_splat(NAN));
    const burgh_transform *transforms = span->transforms;
    const burgh_avoidance *avoidances = span->avoidances;
    for (size_t row = 0, count = span->count; row < count; row++) {
        BURGH_PREFETCH(avoidances + row);
        burgh_point3 place = transforms[row].position;
        if (burgh_place_is_lost(place)) {
            x[row] = y[row] = NAN;
            continue;
        }
        x[row] = (float)place.x;
        y[row] = (float)place.y;
        low = (burgh_point2){BURGH_MIN(low.x, place.x), BURGH_MIN(low.y, place.y)};
        high = (burgh_point2){BURGH_MAX(high.x, place.x), BURGH_MAX(high.y, place.y)};
    }
    return (burgh_body_extent){.low = {low.x, low.y}, .high = {high.x, high.y}};
}

/* The most that each lane has met. A NaN is passed over. */
typedef struct habits {
    burgh_wide distance, squared_speed;
    burgh_wide bodies; /* Radii and speeds by turns. */
    burgh_wide_int flags;
    burgh_wide_mask is_orca;
} habits;

/* Returns a bit for each of eight agents that is wanted: all but those who walk or rest already,
 * and are neither stalled nor opposed. */
BURGH_INLINE uint32_t survey_group(const burgh_avoidance *own, const burgh_body *bodies,
                                   const burgh_vector3 *wishes, habits *most) {
    static const burgh_avoidance usual = BURGH_USUAL_AVOIDANCE;
    const burgh_wide zero = burgh_wide_splat(0);
    const void *rows[] = {own, own + 1, own + 2, own + 3, own + 4, own + 5, own + 6, own + 7};
    burgh_wide settings[4], kept[4];
    burgh_wide_load_quads(rows, offsetof(burgh_avoidance, distance), settings);
    burgh_wide_load_quads(rows, offsetof(burgh_avoidance, horizon), kept);
    burgh_wide_int flags = burgh_wide_to_bits(kept[3]);
    most->distance =
        burgh_wide_max(burgh_wide_select(burgh_wide_less(zero, settings[0]), settings[0],
                                         burgh_wide_splat(usual.distance)),
                       most->distance);
    most->bodies = burgh_wide_max(burgh_wide_load(&bodies[0].radius), most->bodies);
    most->bodies = burgh_wide_max(burgh_wide_load(&bodies[4].radius), most->bodies);
    most->flags = burgh_wide_int_or(most->flags, flags);
    most->is_orca = burgh_wide_mask_or(
        most->is_orca,
        burgh_wide_int_equal(burgh_wide_int_and(flags, burgh_wide_int_splat(MODEL_BITS)),
                             burgh_wide_int_splat(BURGH_AVOIDANCE_ORCA)));

    burgh_wide3 wish = wishes != NULL ? burgh_wide3_load_packed(wishes) : burgh_wide3_zero();
    burgh_wide squared =
        burgh_wide_multiply_add(wish.x, wish.x, burgh_wide_multiply(wish.y, wish.y));
    burgh_wide_mask is_a_wish = burgh_wide_mask_and(
        burgh_wide_greater_equal(squared,
                                 burgh_wide_splat(BURGH_SLOWEST_AVOIDER * BURGH_SLOWEST_AVOIDER)),
        burgh_wide_less_equal(squared,
                              burgh_wide_splat(BURGH_FASTEST_AVOIDER * BURGH_FASTEST_AVOIDER)));
    most->squared_speed = burgh_wide_max(burgh_wide_keep(is_a_wish, squared), most->squared_speed);
    burgh_wide_int stirred =
        burgh_wide_int_or(burgh_wide_to_bits(kept[1]), burgh_wide_to_bits(kept[2]));
    burgh_wide_int marks =
        burgh_wide_int_and(flags, burgh_wide_int_splat(RESTING_BITS | GIVING_WAY_BITS));
    burgh_wide_int state = burgh_wide_int_or(stirred, marks);
    const burgh_wide_int none = burgh_wide_int_splat(0);
    burgh_wide_mask walks_on = burgh_wide_mask_and(is_a_wish, burgh_wide_int_equal(state, none));
    burgh_wide_mask rests_on = burgh_wide_int_equal(
        burgh_wide_int_or(burgh_wide_int_or(burgh_wide_to_bits(wish.x), burgh_wide_to_bits(wish.y)),
                          burgh_wide_int_or(stirred, burgh_wide_int_xor(
                                                         marks, burgh_wide_int_splat(IS_RESTING)))),
        none);
    return burgh_wide_mask_bits(burgh_wide_mask_not(burgh_wide_mask_or(walks_on, rests_on)));
}

/* Of the lanes from `first`, in steps of `step`. */
static float most_in_lanes(burgh_wide value, uint32_t first, uint32_t step) {
    float lanes[BURGH_WIDE_LANES];
    burgh_wide_store(lanes, value);
    float most = 0;
    for (uint32_t lane = first; lane < BURGH_WIDE_LANES; lane += step) {
        most = BURGH_MAX(lanes[lane], most);
    }
    return most;
}

/* Meanwhile it fetches the places of the next span. */
static void survey_habits(burgh_agent_span *span, const burgh_agent_span *next, uint8_t *wanted) {
    const burgh_wide zero = burgh_wide_splat(0);
    habits most = {zero, zero, zero, burgh_wide_int_splat(0), burgh_wide_less(zero, zero)};
    const burgh_avoidance *avoidances = span->avoidances;
    const burgh_body *bodies = span->bodies;
    const burgh_vector3 *wishes = span->desired != NULL ? span->desired : span->velocities;
    const uint32_t count = span->count;
    uint32_t first = 0;
    for (; first + BURGH_WIDE_LANES <= count; first += BURGH_WIDE_LANES) {
        if (first + BURGH_WIDE_LANES <= next->count) {
            burgh_prefetch_bytes(next->transforms + first,
                                 BURGH_WIDE_LANES * sizeof *next->transforms);
        }
        *wanted++ = (uint8_t)survey_group(avoidances + first, bodies + first,
                                          wishes != NULL ? wishes + first : NULL, &most);
    }
    if (first < count) {
        burgh_avoidance last_avoidances[BURGH_WIDE_LANES];
        burgh_body last_bodies[BURGH_WIDE_LANES];
        burgh_vector3 last_wishes[BURGH_WIDE_LANES];
        for (uint32_t lane = 0; lane < BURGH_WIDE_LANES; lane++) {
            uint32_t row = BURGH_MIN(first + lane, count - 1);
            last_avoidances[lane] = avoidances[row];
            last_bodies[lane] = bodies[row];
            last_wishes[lane] = wishes != NULL ? wishes[row] : (burgh_vector3){0, 0, 0};
        }
        *wanted = (uint8_t)(survey_group(last_avoidances, last_bodies, last_wishes, &most) &
                            ((1U << (count - first)) - 1));
    }
    burgh_avoid_needs *needs = &span->needs;
    float distance = most_in_lanes(most.distance, 0, 1);
    float radius = most_in_lanes(most.bodies, 0, 2);
    float speed = most_in_lanes(most.bodies, 1, 2);
    float wished = sqrtf(most_in_lanes(most.squared_speed, 0, 1));
    needs->distance = BURGH_MIN(distance, BURGH_LONGEST_AVOIDING_RANGE);
    needs->speed = BURGH_MAX(BURGH_MIN(speed, BURGH_FASTEST_AVOIDER), wished);
    needs->extent.largest_radius =
        BURGH_CLAMP(radius, BURGH_SMALLEST_AVOIDER, BURGH_LARGEST_AVOIDER);
    needs->neighbours =
        burgh_wide_mask_any(most.is_orca) ? BURGH_ORCA_NEIGHBOURS : BURGH_PEDESTRIAN_NEIGHBOURS;
    needs->is_any_given_way =
        span->rules != NULL ||
        !burgh_wide_mask_all(burgh_wide_int_equal(
            burgh_wide_int_and(most.flags, burgh_wide_int_splat(GIVING_WAY_BITS)),
            burgh_wide_int_splat(0)));
}

void BURGH_WIDE_NAME(burgh_agents_survey)(burgh_avoiding_agents *agents, uint32_t number) {
    burgh_agent_span *span = &agents->spans.items[number];
    const uint32_t count = span->count;
    uint32_t *span_numbers = agents->span_numbers.items + span->first_place / 8;
    uint8_t *wanted = agents->wanted.items + span->first_place / 8;
    for (uint32_t group = 0; group < (count + 7) / 8; group++) {
        span_numbers[group] = number;
    }
    span->needs.extent = survey_places(span, agents->x.items + span->first_place,
                                       agents->y.items + span->first_place);
    survey_habits(span, span + (number + 1 < agents->spans.count), wanted);
    for (uint32_t row = 0; span->rules != NULL && row < count; row++) {
        wanted[row / 8] |= (uint8_t)((span->rules[row].ignores != 0) << row % 8);
    }
    int32_t levels = 0;
    for (size_t row = 0; span->levels != NULL && row < count; row++) {
        levels |= span->levels[row].level;
    }
    span->needs.extent.has_levels = levels != 0;
    span->levels = levels != 0 ? span->levels : NULL;
}
