/* The factors of streets: setting them at once or in slices, and handing them on in an edit. */
#include "base/bits.h"
#include "base/float_mode.h"
#include "ecs/lists.h"
#include "nav/routes/request.h"
#include "nav/routes/router.h"
#include "nav/streets/claim.h"

/* A draft that took several slices waits for this many more, in which it is indexed. */
enum { SLICES_TO_WAIT = 32 };

static uint16_t whole_factor(float factor) {
    double scaled = (double)factor * BURGH_FACTOR_ONE + 0.5;
    return (uint16_t)BURGH_CLAMP(scaled, BURGH_FACTOR_ONE, BURGH_FACTOR_MOST);
}

static bool draft_differs(const burgh_weighting_record *record) {
    return record->draft.count != record->factors.count ||
           (record->draft.count > 0 && memcmp(record->draft.items, record->factors.items,
                                              record->draft.count * sizeof(uint16_t)) != 0);
}

static void adopt_draft(const burgh_world *world, burgh_graph *graph, uint32_t weighting) {
    burgh_weighting_record *record = &graph->weightings[weighting];
    if (draft_differs(record)) {
        burgh_router_note_weighting(burgh_world_allocator(world), graph->router, weighting);
        if (record->slices_waited == SLICES_TO_WAIT) {
            burgh_router_adopt_draft(graph->router, weighting);
        }
    }
    burgh_router_note_weighting(burgh_world_allocator(world), graph->router,
                                BURGH_DRAFT_OF + weighting);
    burgh_list_drop(world, &record->factors);
    *record = (burgh_weighting_record){.factors = record->draft};
}

/* Asks about `count` streets after those that the draft has, or with UINT32_MAX about them all. */
static burgh_status weigh(burgh_world *world, uint32_t weighting, uint32_t count,
                          burgh_street_factor_function *factor, void *context, burgh_error *error) {
    if (weighting == BURGH_WEIGHTING_SHORTEST || weighting >= BURGH_MAX_WEIGHTINGS ||
        factor == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "weighing streets takes a function and a weighting from 1 to %d; the "
                          "weighting given is %u.",
                          BURGH_MAX_WEIGHTINGS - 1, weighting);
    }
    burgh_graph *graph = NULL;
    BURGH_TRY(burgh_graph_edit(world, &graph, error));
    burgh_list *draft = &graph->weightings[weighting].draft;
    uint32_t done = count == UINT32_MAX ? 0 : draft->count;
    uint32_t last = done + BURGH_MIN(count, graph->streets.count - done);
    BURGH_TRY(burgh_list_resize(world, draft, sizeof(uint16_t), last, error));
    for (burgh_street street = done + 1; street <= last; street++) {
        /* One that is closed keeps its factor for when it opens. */
        ((uint16_t *)draft->items)[street - 1] =
            burgh_graph_open_street(graph, street) != NULL
                ? whole_factor(factor(street, context))
                : burgh_factor_in(&graph->weightings[weighting].factors, street);
    }
    uint32_t *waited = &graph->weightings[weighting].slices_waited;
    *waited = done == 0 ? 0 : *waited;
    if (last < graph->streets.count) {
        return BURGH_OK;
    }
    if (done == 0 || *waited >= SLICES_TO_WAIT) {
        adopt_draft(world, graph, weighting);
        return BURGH_OK;
    }
    if (draft_differs(&graph->weightings[weighting])) {
        burgh_router_prepare_draft(burgh_world_allocator(world), graph, weighting, SLICES_TO_WAIT);
    }
    ++*waited;
    return BURGH_OK;
}

burgh_status burgh_streets_weigh_slice(burgh_world *world, uint32_t weighting, uint32_t count,
                                       burgh_street_factor_function *factor, void *context,
                                       burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(weigh(world, weighting, count, factor, context, error));
}

burgh_status burgh_streets_weigh(burgh_world *world, uint32_t weighting,
                                 burgh_street_factor_function *factor, void *context,
                                 burgh_error *error) {
    BURGH_TRY(burgh_require_argument(world != NULL, __func__, "world", error));
    return burgh_streets_weigh_slice(world, weighting, UINT32_MAX, factor, context, error);
}

bool burgh_streets_weighing(const burgh_world *world, uint32_t weighting) {
    return weighting < BURGH_MAX_WEIGHTINGS &&
           burgh_graph_of(world)->weightings[weighting].draft.count > 0;
}

burgh_status burgh_weights_reserve(const burgh_world *world, burgh_graph *graph,
                                   burgh_street street, burgh_street parent, burgh_error *error) {
    for (uint32_t weighting = 0; parent != 0 && weighting < BURGH_MAX_WEIGHTINGS; weighting++) {
        burgh_list *factors = &graph->weightings[weighting].factors;
        uint32_t count = factors->count;
        if (count < street && burgh_factor_in(factors, parent) != BURGH_FACTOR_ONE) {
            BURGH_TRY(burgh_list_resize(world, factors, sizeof(uint16_t), street, error));
            while (count < street) {
                ((uint16_t *)factors->items)[count++] = BURGH_FACTOR_ONE;
            }
        }
    }
    return BURGH_OK;
}

static void set_factor(burgh_list *factors, burgh_street street, uint16_t factor) {
    if (street <= factors->count) {
        ((uint16_t *)factors->items)[street - 1] = factor;
    }
}

void burgh_weights_inherit(burgh_graph *graph, burgh_street street, burgh_street parent) {
    for (uint32_t weighting = 0; weighting < BURGH_MAX_WEIGHTINGS; weighting++) {
        burgh_weighting_record *record = &graph->weightings[weighting];
        uint16_t now = parent != 0 ? burgh_factor_in(&record->factors, parent) : BURGH_FACTOR_ONE;
        bool is_drafted = parent != 0 && parent <= record->draft.count;
        set_factor(&record->factors, street, now);
        set_factor(&record->draft, street,
                   is_drafted ? burgh_factor_in(&record->draft, parent) : now);
    }
}
