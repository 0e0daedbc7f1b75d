/* Separation, alignment and cohesion, for eight agents at a time. An absent neighbour is all zero,
   and adds nothing to any sum. */
#include "base/wide_vector.h"
#include "steer/behaviours/flocking.h"

/* As burgh_wish_to_cruise, with a way whose length is known. With no way there is no wish. */
BURGH_INLINE void wish_to_cruise(const burgh_batch *batch, uint32_t first, burgh_wide3 way,
                                 burgh_wide length, burgh_wide urgency) {
    const burgh_wish_settings *settings = batch->parameters;
    burgh_velocity_results *result = batch->result;
    urgency = burgh_wide_keep(burgh_wide_greater(length, burgh_wide_splat(1e-6F)),
                              burgh_wide_min(burgh_wide_splat(1), urgency));
    BURGH_WIDE3_STORE(result->direction, first, burgh_wide3_shorten(way, length));
    burgh_wide_store(result->direction_desire + first,
                     burgh_wide_multiply(urgency, burgh_wide_splat(settings->weight)));
    burgh_wide_store(result->speed + first,
                     burgh_wide_multiply(burgh_wide_load(batch->speed + first),
                                         burgh_wide_splat(settings->pace)));
    burgh_wide_store(result->speed_desire + first,
                     burgh_wide_multiply(urgency, burgh_wide_splat(settings->speed_weight)));
    burgh_wide_store(result->priority + first, burgh_wide_splat((float)settings->priority));
}

/* The pushes of an agent's neighbours, and the parts of them that come from closing in. */
typedef struct pushes {
    burgh_wide3 away;
    burgh_wide closing_x, closing_y;
} pushes;

/* A push grows with the square of how much of the room is taken, and is 1 when the bodies touch. */
BURGH_INLINE pushes sum_pushes(const burgh_batch *batch, uint32_t first, float room) {
    const burgh_wide zero = burgh_wide_splat(0);
    const burgh_wide per_room = burgh_wide_splat(1 / room);
    burgh_wide reach =
        burgh_wide_add(burgh_wide_load(batch->radius + first), burgh_wide_splat(room));
    burgh_wide3 own = BURGH_WIDE3_LOAD(*batch->velocity, first);
    pushes sum = {burgh_wide3_zero(), zero, zero};
    for (uint32_t place = 0; place < batch->rank_count; place++) {
        const burgh_neighbour_rank *rank = &batch->neighbours[place];
        burgh_wide distance = burgh_wide_load(rank->distance + first);
        burgh_wide taken = burgh_wide_subtract(
            burgh_wide_add(reach, burgh_wide_load(rank->radius + first)), distance);
        taken = burgh_wide_max(burgh_wide_multiply(taken, per_room), zero);
        burgh_wide3 toward = burgh_wide3_shorten(BURGH_WIDE3_LOAD(rank->offset, first), distance);
        burgh_wide3 push = burgh_wide3_scale(toward, burgh_wide_multiply(taken, taken));
        burgh_wide closing = burgh_wide_max(
            burgh_wide3_dot(toward,
                            burgh_wide3_subtract(own, BURGH_WIDE3_LOAD(rank->velocity, first))),
            zero);
        sum.away = burgh_wide3_subtract(sum.away, push);
        sum.closing_x = burgh_wide_multiply_add(push.x, closing, sum.closing_x);
        sum.closing_y = burgh_wide_multiply_add(push.y, closing, sum.closing_y);
    }
    return sum;
}

static void part_coincident(const burgh_batch *batch, uint32_t first) {
    const burgh_neighbour_rank *nearest = batch->neighbours;
    uint32_t lanes = burgh_wide_mask_bits(burgh_wide_mask_and(
        burgh_wide_equal(burgh_wide_load(nearest->distance + first), burgh_wide_splat(0)),
        burgh_wide_greater(burgh_wide_load(nearest->present + first), burgh_wide_splat(0))));
    for (; lanes != 0; lanes &= lanes - 1) {
        burgh_separate_at_random(batch, first + burgh_lowest_bit(lanes));
    }
}

void BURGH_WIDE_NAME(burgh_separation)(const burgh_batch *batch) {
    const burgh_separation_settings *settings = batch->parameters;
    float room = settings->room > 0 ? BURGH_MAX(settings->room, 1e-4F) : batch->range / 3;
    for (uint32_t first = 0; first < batch->count && batch->rank_count > 0;
         first += BURGH_WIDE_LANES) {
        pushes sum = sum_pushes(batch, first, room);
        burgh_wide sidestep = burgh_wide_ratio(burgh_wide_splat(settings->sidestep),
                                               burgh_wide_load(batch->speed + first));
        burgh_wide3 right = {sum.closing_y, burgh_wide_negate(sum.closing_x), burgh_wide_splat(0)};
        burgh_wide3 way = burgh_wide3_add_scaled(sum.away, right, sidestep);
        burgh_wide length = burgh_wide3_length(way);
        wish_to_cruise(batch, first, way, length, length);
        part_coincident(batch, first);
    }
}

/* Its own velocity counts too, so one that is left alone flies on. */
void BURGH_WIDE_NAME(burgh_alignment)(const burgh_batch *batch) {
    for (uint32_t first = 0; first < batch->count; first += BURGH_WIDE_LANES) {
        burgh_wide3 sum = BURGH_WIDE3_LOAD(*batch->velocity, first);
        for (uint32_t place = 0; place < batch->rank_count; place++) {
            sum = burgh_wide3_add(sum, BURGH_WIDE3_LOAD(batch->neighbours[place].velocity, first));
        }
        wish_to_cruise(batch, first, sum, burgh_wide3_length(sum), burgh_wide_splat(1));
    }
}

/* The desire is full when the middle is as far as the agent can see. */
void BURGH_WIDE_NAME(burgh_cohesion)(const burgh_batch *batch) {
    for (uint32_t first = 0; first < batch->count; first += BURGH_WIDE_LANES) {
        burgh_wide3 sum = burgh_wide3_zero();
        burgh_wide count = burgh_wide_splat(0);
        for (uint32_t place = 0; place < batch->rank_count; place++) {
            sum = burgh_wide3_add(sum, BURGH_WIDE3_LOAD(batch->neighbours[place].offset, first));
            count =
                burgh_wide_add(count, burgh_wide_load(batch->neighbours[place].present + first));
        }
        burgh_wide length = burgh_wide3_length(sum);
        wish_to_cruise(
            batch, first, sum, length,
            burgh_wide_ratio(length, burgh_wide_multiply(count, burgh_wide_splat(batch->range))));
    }
}
