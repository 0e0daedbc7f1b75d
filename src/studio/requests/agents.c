/* The agents of a frame. A few go as discs, which carry their entity and their facing. In a crowd,
 * those that look small go as dots, which take a third of the bytes and far less time to draw. */
#include "base/bits.h"
#include "base/error.h"
#include "ecs/poses.h"
#include "studio/requests/frame.h"
#include "traffic/traffic.h"

#include <burgh/steer.h>
#include <burgh/town.h>

#include <assert.h>
#include <math.h>

enum {
    CROWD = 4096,     /* With more in view, only those that look large are discs. */
    MAX_DISCS = 8192, /* With more that look large, none is. */
    MAX_DOTS = 250000,
    MAX_ASSETS = 13
};
enum { KIND_OTHER, KIND_RESIDENT, KIND_PET, KIND_VEHICLE, KIND_BICYCLE, KIND_FIRST_ASSET };
#define RADIUS_UNIT 0.05f
#define USUAL_RADIUS 0.25f
/* 2^32 over the golden ratio, which spreads any run of indices evenly. */
#define GOLDEN_STEP 2654435769u

typedef struct style {
    uint8_t kind;
    uint8_t radius; /* In RADIUS_UNITs. */
} style;

typedef struct disc {
    float x, y, z;
    burgh_entity entity;
    int8_t facing_x, facing_y;
    style style;
} disc;

typedef struct dot {
    uint16_t x, y, z; /* Steps from the low corner of the box round all that are in view. */
    style style;
} dot;
_Static_assert(sizeof(disc) == 24 && sizeof(dot) == 8, "web/protocol.js reads these layouts");

typedef struct packing {
    burgh_view view;
    /* An agent looks large if its radius passes this linear function of x, y, z and 1. */
    double least_radius[4];
    burgh_component body, steering, person, pet, vehicle;
    uint32_t assets[MAX_ASSETS];
    uint32_t asset_count;

    /* What the first pass finds. */
    uint32_t in_view, large;
    burgh_point3 low, high;

    /* What the second fills. */
    uint32_t counts[KIND_FIRST_ASSET + MAX_ASSETS];
    disc *discs;
    dot *dots;
    uint32_t disc_count, disc_capacity, dot_count, dot_capacity;
    double step;        /* Metres. */
    uint32_t last_kept; /* A dot whose key is above this is left out. */
} packing;

static bool is_in_view(const burgh_view *seen, burgh_point3 place) {
    return place.x >= seen->low.x && place.x <= seen->high.x && place.y >= seen->low.y &&
           place.y <= seen->high.y && fabs(place.z) <= BURGH_FURTHEST_SEEN;
}

/* A vehicle's is half its length. */
static float radius_of(const burgh_body *bodies, const burgh_vehicle *vehicles, uint32_t row) {
    if (vehicles != NULL) {
        return burgh_kind_of(vehicles[row].kind % BURGH_VEHICLE_KINDS)->length / 2;
    }
    return bodies != NULL ? bodies[row].radius : USUAL_RADIUS;
}

static bool looks_large(const packing *all, burgh_point3 place, float radius) {
    const double *factors = all->least_radius;
    double least = factors[0] * place.x + factors[1] * place.y + factors[2] * place.z + factors[3];
    return least > 0 && radius > least;
}

static void count_in_view(burgh_job *job, void *context) {
    packing *all = context;
    const burgh_transform *transforms = burgh_job_poses(job);
    const burgh_body *bodies = burgh_job_read(job, all->body);
    const burgh_vehicle *vehicles = burgh_job_read(job, all->vehicle);
    burgh_point3 low = all->low;
    burgh_point3 high = all->high;
    for (uint32_t row = 0, count = burgh_job_count(job); transforms != NULL && row < count; row++) {
        burgh_point3 place = transforms[row].position;
        if (is_in_view(&all->view, place)) {
            all->in_view++;
            all->large += looks_large(all, place, radius_of(bodies, vehicles, row));
            low = (burgh_point3){BURGH_MIN(low.x, place.x), BURGH_MIN(low.y, place.y),
                                 BURGH_MIN(low.z, place.z)};
            high = (burgh_point3){BURGH_MAX(high.x, place.x), BURGH_MAX(high.y, place.y),
                                  BURGH_MAX(high.z, place.z)};
        }
    }
    all->low = low;
    all->high = high;
}

static uint8_t kind_of_asset(const packing *all, uint32_t asset) {
    for (uint32_t index = 0; index < all->asset_count; index++) {
        if (all->assets[index] == asset) {
            return (uint8_t)(KIND_FIRST_ASSET + index);
        }
    }
    return KIND_OTHER;
}

static uint8_t radius_in_units(float radius) {
    float units = radius * (1 / RADIUS_UNIT) + 0.5f;
    return units > 1 ? (uint8_t)BURGH_MIN(units, UINT8_MAX) : 1;
}

static disc disc_of(const burgh_transform *transform, burgh_entity entity, style look) {
    burgh_quaternion turn = transform->rotation;
    float facing_x = 1 - 2 * (turn.y * turn.y + turn.z * turn.z);
    float facing_y = 2 * (turn.x * turn.y + turn.z * turn.w);
    return (disc){.x = (float)transform->position.x,
                  .y = (float)transform->position.y,
                  .z = (float)transform->position.z,
                  .entity = entity,
                  .facing_x = (int8_t)(INT8_MAX * fmaxf(-1, fminf(facing_x, 1))),
                  .facing_y = (int8_t)(INT8_MAX * fmaxf(-1, fminf(facing_y, 1))),
                  .style = look};
}

/* The key follows from the entity alone, so the same agents are drawn from frame to frame. */
static bool is_kept(const packing *all, const burgh_job *job, uint32_t row) {
    return all->last_kept == UINT32_MAX ||
           burgh_job_entity(job, row).index * GOLDEN_STEP <= all->last_kept;
}

static void pack_in_view(burgh_job *job, void *context) {
    packing *all = context;
    const burgh_transform *transforms = burgh_job_poses(job);
    const burgh_body *bodies = burgh_job_read(job, all->body);
    const burgh_vehicle *vehicles = burgh_job_read(job, all->vehicle);
    uint8_t kind = burgh_job_read(job, all->person) != NULL ? KIND_RESIDENT : KIND_OTHER;
    kind = burgh_job_read(job, all->pet) != NULL ? KIND_PET : kind;
    const burgh_steering *steering = kind == KIND_OTHER ? burgh_job_read(job, all->steering) : NULL;
    double per_metre = 1 / all->step;
    for (uint32_t row = 0, count = burgh_job_count(job); transforms != NULL && row < count; row++) {
        burgh_point3 place = transforms[row].position;
        if (!is_in_view(&all->view, place)) {
            continue;
        }
        float radius = radius_of(bodies, vehicles, row);
        style look = {steering != NULL ? kind_of_asset(all, steering[row].asset) : kind,
                      radius_in_units(radius)};
        if (vehicles != NULL) {
            look.kind = vehicles[row].kind == BURGH_VEHICLE_BICYCLE ? KIND_BICYCLE : KIND_VEHICLE;
        }
        all->counts[look.kind]++;
        if (all->disc_count < all->disc_capacity &&
            (all->in_view <= CROWD || looks_large(all, place, radius))) {
            all->discs[all->disc_count++] =
                disc_of(&transforms[row], burgh_job_entity(job, row), look);
        } else if (all->dot_count < all->dot_capacity && is_kept(all, job, row)) {
            all->dots[all->dot_count++] =
                (dot){(uint16_t)((place.x - all->low.x) * per_metre + 0.5),
                      (uint16_t)((place.y - all->low.y) * per_metre + 0.5),
                      (uint16_t)((place.z - all->low.z) * per_metre + 0.5), look};
        }
    }
}

static packing packing_of(const burgh_world *world, burgh_view seen, const burgh_request *request) {
    const double far = BURGH_FURTHEST_SEEN;
    packing all = {.view = seen,
                   .body = burgh_component_find(world, BURGH_BODY_COMPONENT),
                   .steering = burgh_component_find(world, BURGH_STEERING_COMPONENT),
                   .person = burgh_component_find(world, BURGH_PERSON_COMPONENT),
                   .pet = burgh_component_find(world, BURGH_PET_COMPONENT),
                   .vehicle = burgh_component_find(world, BURGH_VEHICLE_COMPONENT),
                   .low = {far, far, far},
                   .high = {-far, -far, -far}};
    const json_t *factors = json_object_get(request->question, "leastRadius");
    for (uint32_t index = 0; index < BURGH_COUNT(all.least_radius); index++) {
        all.least_radius[index] = json_number_value(json_array_get(factors, index));
    }
    const burgh_steering_def *asset;
    while (all.asset_count < MAX_ASSETS &&
           (asset = burgh_steering_at(world, all.asset_count)) != NULL) {
        all.assets[all.asset_count++] = burgh_steering_id(asset->name);
    }
    return all;
}

/* Decides between discs and dots, and makes room for both. */
static bool plan(packing *all, burgh_request *request) {
    uint32_t large = all->large <= MAX_DISCS ? all->large : 0;
    all->disc_capacity = all->in_view <= CROWD ? all->in_view : large;
    uint32_t small = all->in_view - all->disc_capacity;
    all->dot_capacity = BURGH_MIN(small, MAX_DOTS);
    /* Aiming a little short leaves room for the last rows, however the keys happen to fall. */
    all->last_kept = small <= MAX_DOTS ? UINT32_MAX : (uint32_t)(0.98 * MAX_DOTS / small * 0x1p32);
    double side = fmax(all->high.x - all->low.x, all->high.y - all->low.y);
    all->step = fmax(1, fmax(side, all->high.z - all->low.z)) / UINT16_MAX;
    if (burgh_answer_array(request, "discs", all->disc_capacity, sizeof(disc)) == NULL) {
        return false;
    }
    all->dots = burgh_answer_array(request, "dots", all->dot_capacity, sizeof(dot));
    /* The second call may have moved the discs' room, which ends where the dots' begins. */
    all->discs = all->dots != NULL ? (disc *)all->dots - all->disc_capacity : NULL;
    return all->dots != NULL;
}

static json_t *kinds_of(const burgh_world *world, const packing *all) {
    static const char *const names[KIND_FIRST_ASSET] = {"Others", "Residents", "Pets", "Vehicles",
                                                        "Bicycles"};
    json_t *kinds = json_array();
    for (uint32_t kind = 0; kind < KIND_FIRST_ASSET + all->asset_count; kind++) {
        const char *name = kind < KIND_FIRST_ASSET
                               ? names[kind]
                               : burgh_steering_at(world, kind - KIND_FIRST_ASSET)->name;
        kinds = burgh_json_append(kinds, json_pack("{so sI}", "name", burgh_json_label(name),
                                                   "count", (json_int_t)all->counts[kind]));
    }
    return kinds;
}

burgh_status burgh_frame_add_agents(const burgh_studio *studio, burgh_view seen,
                                    burgh_request *request, burgh_error *error) {
    const burgh_world *world = studio->world;
    packing all = packing_of(world, seen, request);
    BURGH_TRY(burgh_query_each(world, studio->agents, count_in_view, &all, error));
    if (!plan(&all, request)) {
        return BURGH_FAIL_MEMORY(error);
    }
    BURGH_TRY(burgh_query_each(world, studio->agents, pack_in_view, &all, error));
    /* Both passes must see the same agents, or the page would get discs that were never written. */
    assert(all.disc_count == all.disc_capacity);
    burgh_answer_trim(request, "dots", all.dot_count * sizeof(dot));
    burgh_answer_set(request, "dotOrigin", burgh_json_triple(all.low.x, all.low.y, all.low.z));
    burgh_answer_set(request, "dotStep", json_real(all.step));
    burgh_answer_set(request, "kinds", kinds_of(world, &all));
    burgh_answer_set(request, "inView", json_integer(all.in_view));
    return BURGH_OK;
}

typedef struct search {
    burgh_point3 place;
    double least_square;
    burgh_entity nearest;
} search;

static void find_nearest(burgh_job *job, void *context) {
    search *best = context;
    const burgh_transform *transforms = burgh_job_poses(job);
    for (uint32_t row = 0, count = burgh_job_count(job); transforms != NULL && row < count; row++) {
        burgh_point3 place = transforms[row].position;
        burgh_point3 gap = {place.x - best->place.x, place.y - best->place.y,
                            place.z - best->place.z};
        double square = gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
        if (square < best->least_square) {
            best->least_square = square;
            best->nearest = burgh_job_entity(job, row);
        }
    }
}

/* A dot does not say whose it is, so a page that picks one asks by its place. */
burgh_status burgh_answer_nearest(burgh_studio *studio, burgh_request *request,
                                  burgh_error *error) {
    const double far = 2 * BURGH_FURTHEST_SEEN;
    search best = {.least_square = INFINITY};
    BURGH_TRY(burgh_question_number(request, "x", -far, far, &best.place.x, error));
    BURGH_TRY(burgh_question_number(request, "y", -far, far, &best.place.y, error));
    BURGH_TRY(burgh_question_number(request, "z", -far, far, &best.place.z, error));
    BURGH_TRY(burgh_query_each(studio->world, studio->agents, find_nearest, &best, error));
    burgh_answer_set(request, "agent", burgh_json_link(studio->world, best.nearest));
    return BURGH_OK;
}
