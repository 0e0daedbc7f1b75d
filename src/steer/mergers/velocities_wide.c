/* Merges VelocityResults: weighs each one, then sums the directions and averages the speeds. */
#include "base/wide_vector.h"
#include "steer/mergers/mergers.h"

/* Directions cancel when their sum is shorter than this share of their weights. */
#define CANCELLED 1e-5F

/* Direction and speed are weighed apart. */
enum { DIRECTION, SPEED, ASPECTS };

typedef struct wish {
    burgh_wide3 direction;
    burgh_wide speed, priority;
    burgh_wide desire[ASPECTS], weight[ASPECTS];
} wish;

typedef void weigher(const burgh_batch *batch, wish *wishes);

BURGH_INLINE burgh_wide between_zero_and_one(burgh_wide value) {
    return burgh_wide_clamp(value, burgh_wide_splat(0), burgh_wide_splat(1));
}

/* A result with a NaN or an infinity counts as no desire. Returns the lanes that had one. */
BURGH_INLINE uint32_t load_wish(const burgh_velocity_results *results, uint32_t first,
                                wish *loaded) {
    burgh_wide3 direction = BURGH_WIDE3_LOAD(results->direction, first);
    burgh_wide3 desires = {burgh_wide_load(results->direction_desire + first),
                           burgh_wide_load(results->speed_desire + first),
                           burgh_wide_load(results->priority + first)};
    burgh_wide speed = burgh_wide_load(results->speed + first);
    burgh_wide3 sums = burgh_wide3_add(direction, desires);
    burgh_wide_mask finite = burgh_wide_is_finite(
        burgh_wide_add(burgh_wide_add(sums.x, sums.y), burgh_wide_add(sums.z, speed)));
    desires = burgh_wide3_keep(finite, desires);
    loaded->direction = burgh_wide3_keep(finite, direction);
    loaded->speed = burgh_wide_keep(finite, speed);
    loaded->desire[DIRECTION] = between_zero_and_one(desires.x);
    loaded->desire[SPEED] = between_zero_and_one(desires.y);
    loaded->priority = desires.z;
    return burgh_wide_mask_bits(burgh_wide_mask_not(finite));
}

/* What is left for a level is the budget less all the desires above it, or else nothing. */
static inline void weigh_within_budget(const burgh_batch *batch, wish *wishes) {
    const burgh_wide zero = burgh_wide_splat(0);
    const burgh_wide one = burgh_wide_splat(1);
    for (wish *own = wishes; own < wishes + batch->result_count; own++) {
        burgh_wide above[ASPECTS] = {zero, zero};
        burgh_wide level[ASPECTS] = {zero, zero};
        for (const wish *other = wishes; other < wishes + batch->result_count; other++) {
            burgh_wide_mask is_above = burgh_wide_greater(other->priority, own->priority);
            burgh_wide_mask is_level = burgh_wide_equal(other->priority, own->priority);
            for (int aspect = 0; aspect < ASPECTS; aspect++) {
                above[aspect] =
                    burgh_wide_add(above[aspect], burgh_wide_keep(is_above, other->desire[aspect]));
                level[aspect] =
                    burgh_wide_add(level[aspect], burgh_wide_keep(is_level, other->desire[aspect]));
            }
        }
        for (int aspect = 0; aspect < ASPECTS; aspect++) {
            burgh_wide left = burgh_wide_max(burgh_wide_subtract(one, above[aspect]), zero);
            burgh_wide fit = burgh_wide_min(burgh_wide_ratio(left, level[aspect]), one);
            own->weight[aspect] = burgh_wide_multiply(own->desire[aspect], fit);
        }
    }
}

static inline void weigh_by_desire(const burgh_batch *batch, wish *wishes) {
    for (wish *own = wishes; own < wishes + batch->result_count; own++) {
        own->weight[DIRECTION] = own->desire[DIRECTION];
        own->weight[SPEED] = own->desire[SPEED];
    }
}

BURGH_INLINE burgh_wide_mask has_direction(const wish *own) {
    return burgh_wide_greater(burgh_wide3_dot(own->direction, own->direction), burgh_wide_splat(0));
}

/* Of equal priorities, the one listed first wins. */
static inline void weigh_only_first(const burgh_batch *batch, wish *wishes) {
    burgh_wide threshold =
        burgh_wide_splat(((const burgh_first_settings *)batch->parameters)->threshold);
    for (int aspect = 0; aspect < ASPECTS; aspect++) {
        burgh_wide best = burgh_wide_splat(-1);
        burgh_wide winner = burgh_wide_splat(-1);
        for (uint32_t place = 0; place < batch->result_count; place++) {
            const wish *own = &wishes[place];
            burgh_wide_mask wins =
                burgh_wide_mask_and(burgh_wide_greater(own->desire[aspect], threshold),
                                    burgh_wide_greater(own->priority, best));
            best = burgh_wide_select(wins, own->priority, best);
            winner = burgh_wide_select(wins, burgh_wide_splat((float)place), winner);
        }
        for (uint32_t place = 0; place < batch->result_count; place++) {
            wishes[place].weight[aspect] = burgh_wide_keep(
                burgh_wide_equal(winner, burgh_wide_splat((float)place)), burgh_wide_splat(1));
        }
    }
}

/* The most desired direction of the highest level that had one, and the first listed of equals. */
static burgh_wide3 tie_breaking_direction(const wish *wishes, uint32_t count) {
    burgh_wide3 direction = burgh_wide3_zero();
    burgh_wide priority = burgh_wide_splat(-1);
    burgh_wide desire = burgh_wide_splat(0);
    for (const wish *own = wishes; own < wishes + count; own++) {
        burgh_wide_mask better = burgh_wide_mask_or(
            burgh_wide_greater(own->priority, priority),
            burgh_wide_mask_and(burgh_wide_equal(own->priority, priority),
                                burgh_wide_greater(own->desire[DIRECTION], desire)));
        burgh_wide_mask counted = burgh_wide_greater(own->weight[DIRECTION], burgh_wide_splat(0));
        better = burgh_wide_mask_and(better, burgh_wide_mask_and(counted, has_direction(own)));
        direction = burgh_wide3_select(better, own->direction, direction);
        priority = burgh_wide_select(better, own->priority, priority);
        desire = burgh_wide_select(better, own->desire[DIRECTION], desire);
    }
    return burgh_wide3_unit(direction);
}

/* What the weighed wishes of eight agents come to. */
typedef struct blend {
    burgh_wide3 direction;
    burgh_wide speed, total[ASPECTS];
} blend;

BURGH_INLINE blend add_up(const wish *wishes, uint32_t count) {
    const burgh_wide zero = burgh_wide_splat(0);
    blend sum = {burgh_wide3_zero(), zero, {zero, zero}};
    for (const wish *own = wishes; own < wishes + count; own++) {
        sum.direction =
            burgh_wide3_add_scaled(sum.direction, own->direction, own->weight[DIRECTION]);
        sum.speed = burgh_wide_multiply_add(own->speed, own->weight[SPEED], sum.speed);
        sum.total[DIRECTION] = burgh_wide_add(sum.total[DIRECTION], own->weight[DIRECTION]);
        sum.total[SPEED] = burgh_wide_add(sum.total[SPEED], own->weight[SPEED]);
    }
    return sum;
}

static burgh_wide3 break_ties(const burgh_batch *batch, uint32_t first, weigher *weigh) {
    wish wishes[BURGH_MAX_BEHAVIOURS];
    for (uint32_t place = 0; place < batch->result_count; place++) {
        (void)load_wish(batch->results[place], first, &wishes[place]);
    }
    weigh(batch, wishes);
    return tie_breaking_direction(wishes, batch->result_count);
}

/* The roots and divisions have a loop of their own, in which those of several groups overlap. */
BURGH_INLINE void merge(const burgh_batch *batch, weigher *weigh) {
    blend blends[BURGH_BATCH_SIZE / BURGH_WIDE_LANES];
    const uint32_t count = batch->count;
    uint32_t ignored = 0;
    for (uint32_t first = 0; first < count; first += BURGH_WIDE_LANES) {
        uint32_t agents = (1U << BURGH_MIN(count - first, BURGH_WIDE_LANES)) - 1;
        wish wishes[BURGH_MAX_BEHAVIOURS];
        for (uint32_t place = 0; place < batch->result_count; place++) {
            uint32_t spoilt = load_wish(batch->results[place], first, &wishes[place]) & agents;
            ignored += spoilt != 0 ? burgh_count_ones(spoilt) : 0;
        }
        weigh(batch, wishes);
        blends[first / BURGH_WIDE_LANES] = add_up(wishes, batch->result_count);
        for (uint32_t place = 0; batch->weights != NULL && place < batch->result_count; place++) {
            burgh_wide_store(batch->weights[place].direction + first,
                             wishes[place].weight[DIRECTION]);
            burgh_wide_store(batch->weights[place].speed + first, wishes[place].weight[SPEED]);
        }
    }
    burgh_vector3 *desired = batch->columns[0];
    for (uint32_t first = 0; first < count; first += BURGH_WIDE_LANES) {
        const blend *sum = &blends[first / BURGH_WIDE_LANES];
        burgh_wide length = burgh_wide3_length(sum->direction);
        burgh_wide3 direction = burgh_wide3_shorten(sum->direction, length);
        burgh_wide_mask cancelled = burgh_wide_less(
            length, burgh_wide_multiply(sum->total[DIRECTION], burgh_wide_splat(CANCELLED)));
        if (burgh_wide_mask_any(cancelled)) {
            direction = burgh_wide3_select(cancelled, break_ties(batch, first, weigh), direction);
        }
        burgh_wide3_store_packed(
            desired + first,
            burgh_wide3_scale(direction, burgh_wide_ratio(sum->speed, sum->total[SPEED])));
    }
    burgh_batch_warn(batch, ignored);
}

void BURGH_WIDE_NAME(burgh_combine_velocities)(const burgh_batch *batch) {
    merge(batch, weigh_within_budget);
}

void BURGH_WIDE_NAME(burgh_weighted_blend)(const burgh_batch *batch) {
    merge(batch, weigh_by_desire);
}

void BURGH_WIDE_NAME(burgh_first_by_priority)(const burgh_batch *batch) {
    merge(batch, weigh_only_first);
}
