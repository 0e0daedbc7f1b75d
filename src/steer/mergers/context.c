/* The result type ContextResult, and its merger. */
#include "steer/mergers/context.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/vector.h"

enum { SLOTS = BURGH_CONTEXT_SLOTS };

#define SLOT_NAMES(map)                                                                            \
    map "0", map "1", map "2", map "3", map "4", map "5", map "6", map "7", map "8", map "9",      \
        map "10", map "11", map "12", map "13", map "14", map "15"
static const char *const channels[] = {SLOT_NAMES("interest_"), SLOT_NAMES("danger_"), "speed"};
_Static_assert(sizeof(burgh_context_results) ==
                   BURGH_COUNT(channels) * sizeof(float[BURGH_BATCH_SIZE]),
               "every channel has a name");

typedef struct context_settings {
    float tolerance, persistence;
} context_settings;

static const burgh_field context_fields[] = {
    {BURGH_FIELD(context_settings, tolerance, BURGH_TYPE_FLOAT), .maximum = 1,
     .description = "A direction is ruled out if its danger is this much above the safest one's."},
    {BURGH_FIELD(context_settings, persistence, BURGH_TYPE_FLOAT), .maximum = 1,
     .description =
         "How much it favours the way that it faces when danger makes it choose a side."}};
static const context_settings usual_context = {.tolerance = 0.3F, .persistence = 0.4F};

/* One agent's maps: in each slot, the most that any behaviour said. */
typedef struct context_maps {
    float interest[SLOTS], danger[SLOTS];
    uint8_t keenest[SLOTS], wariest[SLOTS]; /* Who said it. */
    float least_danger, most_danger;
} context_maps;

static bool is_finite_result(const burgh_context_results *result, uint32_t agent) {
    float sum = result->speed[agent];
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        sum += result->interest[slot][agent] + result->danger[slot][agent];
    }
    return isfinite(sum);
}

/* Returns how many results it had to ignore. */
static uint32_t overlay(const burgh_batch *batch, uint32_t agent, context_maps *maps) {
    *maps = (context_maps){.least_danger = 1};
    uint32_t ignored = 0;
    for (uint32_t place = 0; place < batch->result_count; place++) {
        const burgh_context_results *result = batch->results[place];
        if (!is_finite_result(result, agent)) {
            ignored++;
            continue;
        }
        for (uint32_t slot = 0; slot < SLOTS; slot++) {
            if (result->interest[slot][agent] > maps->interest[slot]) {
                maps->interest[slot] = BURGH_MIN(result->interest[slot][agent], 1);
                maps->keenest[slot] = (uint8_t)place;
            }
            if (result->danger[slot][agent] > maps->danger[slot]) {
                maps->danger[slot] = BURGH_MIN(result->danger[slot][agent], 1);
                maps->wariest[slot] = (uint8_t)place;
            }
        }
    }
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        maps->least_danger = BURGH_MIN(maps->least_danger, maps->danger[slot]);
        maps->most_danger = BURGH_MAX(maps->most_danger, maps->danger[slot]);
    }
    return ignored;
}

/* Returns the best slot. Ties go to the lowest. */
static uint32_t score_slots(const context_maps *maps, const context_settings *settings,
                            burgh_vector2 heading, float *scores) {
    float persistence = settings->persistence * BURGH_MIN(4 * maps->most_danger, 1);
    uint32_t best = 0;
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        float favour = 1 + persistence * burgh_vector2_dot(heading, burgh_context_slot(slot));
        bool safe = maps->danger[slot] <= maps->least_danger + settings->tolerance;
        scores[slot] = safe ? maps->interest[slot] * (1.01F - maps->danger[slot]) * favour : 0;
        best = scores[slot] > scores[best] ? slot : best;
    }
    return best;
}

/* Toward the top of the parabola through the best slot and the two beside it. */
static burgh_vector2 between_slots(const float *scores, uint32_t best) {
    float before = scores[(best + SLOTS - 1) % SLOTS];
    float after = scores[(best + 1) % SLOTS];
    float curve = 2 * scores[best] - before - after;
    float turn = curve > 0 ? (after - before) / curve * (float)(BURGH_PI / SLOTS) : 0;
    burgh_vector2 way = burgh_context_slot(best);
    return burgh_vector2_unit((burgh_vector2){way.x - way.y * turn, way.y + way.x * turn});
}

/* A behaviour's direction weight is the most that it put into the overlaid maps. */
static void note_weights(const burgh_batch *batch, uint32_t agent, const context_maps *maps,
                         uint32_t best) {
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        float *keen = &batch->weights[maps->keenest[slot]].direction[agent];
        *keen = BURGH_MAX(*keen, maps->interest[slot]);
        float *wary = &batch->weights[maps->wariest[slot]].direction[agent];
        *wary = BURGH_MAX(*wary, maps->danger[slot]);
    }
    batch->weights[maps->keenest[best]].speed[agent] = 1;
}

static void merge_contexts(const burgh_batch *batch) {
    const burgh_vectors *headings = burgh_batch_headings(batch);
    burgh_vector3 *desired = batch->columns[0];
    uint32_t ignored = 0;
    for (uint32_t agent = 0; agent < batch->count; agent++) {
        context_maps maps;
        ignored += overlay(batch, agent, &maps);
        float scores[SLOTS];
        uint32_t best =
            score_slots(&maps, batch->parameters,
                        (burgh_vector2){headings->x[agent], headings->y[agent]}, scores);
        desired[agent] = (burgh_vector3){0, 0, 0};
        if (scores[best] > 0) {
            const burgh_context_results *keenest = batch->results[maps.keenest[best]];
            float speed = keenest->speed[agent] * (1 - 0.5F * maps.danger[best]);
            burgh_vector2 way = between_slots(scores, best);
            desired[agent] = (burgh_vector3){way.x * speed, way.y * speed, 0};
            if (batch->weights != NULL) {
                note_weights(batch, agent, &maps, best);
            }
        }
    }
    burgh_batch_warn(batch, ignored);
}

burgh_status burgh_steer_add_context_merger(burgh_world *world, burgh_steer_setup *setup,
                                            burgh_error *error) {
    const burgh_result_def type = {sizeof type, BURGH_COUNT(channels), channels,
                                   BURGH_CONTEXT_RESULT};
    if (burgh_result_find(world, type.name) == NULL) {
        BURGH_TRY(burgh_result_register(world, &type, error));
    }
    const burgh_kind_def kind = {
        .role = BURGH_ROLE_MERGER,
        .name = "context",
        .description = "Takes the most interesting of the directions that are safe enough.",
        .result = type.name,
        .function = merge_contexts,
        .parameters = {BURGH_LAYOUT(context_settings, context_fields), .defaults = &usual_context},
        .terms = {{setup->desired_velocity, BURGH_WRITE}}};
    return burgh_kinds_install(world, &kind, 1, error);
}
