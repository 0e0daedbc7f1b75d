/* Daily life: a pet or resident that is indoors when its day moves on asks for its next trip. */
#include "town/life/daily_life.h"

#include <burgh/field.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/random.h"
#include "ecs/indices.h"
#include "ecs/install.h"

/* How far people look, in metres, for each kind of place. */
#define ERRAND_REACH 400
#define DOG_WALK_REACH 250
#define ROAMING_REACH 40

/* Hours after which one who found no work or school looks again. */
#define PATIENCE 1.0

/* Each record has a turn in every so many runs. A routed town takes several turns at once, so that
 * it has fewer ticks with something to do. */
enum { TURNS = 16, ROUTED_TURNS_AT_ONCE = 4, ROWS_A_GLANCE = 8 };

burgh_decision burgh_decide(const burgh_world *world, const burgh_town_ids *ids,
                            burgh_entity record) {
    const burgh_traits *traits = burgh_entity_get(world, record, ids->traits);
    const uint64_t *seed = burgh_entity_get(world, record, BURGH_PSEUDO_RANDOM_SEED);
    burgh_decision made = {.world = world,
                           .ids = ids,
                           .life = burgh_town_life(world, ids),
                           .map = burgh_resource_get(world, ids->map),
                           .record = record};
    if (traits == NULL || seed == NULL) {
        return made;
    }
    made.seed = *seed;
    made.home =
        burgh_town_map_building_of(world, ids, made.map, burgh_town_home_of(world, ids, record));
    if (!burgh_routine_step_at(world, ids, record, traits, *seed, &made.step)) {
        made.step = burgh_plan_step_at(made.life, traits, *seed, burgh_town_clock(world, ids));
    }
    made.random = (burgh_random){burgh_random_derive(*seed, burgh_double_bits(made.step.from)), 0};
    return made;
}

/* Where there is no place of the kind, people make do with a shop, or call on a neighbour. */
static burgh_entity somewhere(burgh_decision *made, burgh_place_kind kind, double reach) {
    const burgh_place_kind kinds[] = {kind, BURGH_PLACE_SHOP, BURGH_PLACE_HOME};
    for (uint32_t index = 0; index < BURGH_COUNT(kinds); index++) {
        const burgh_building_row *place = burgh_draw_reachable(made->world, made->map, made->home,
                                                               kinds[index], reach, &made->random);
        if (place != NULL) {
            return place->entity;
        }
    }
    return made->home->entity;
}

burgh_entity burgh_decision_post(const burgh_decision *made) {
    burgh_tie tie = burgh_decision_tie(made);
    burgh_entity post = burgh_post_of(made->world, made->ids, made->record, tie);
    const burgh_traits *traits = burgh_entity_get(made->world, made->record, made->ids->traits);
    const burgh_building_row *building =
        burgh_town_map_building_of(made->world, made->ids, made->map, post);
    bool will_do = traits->kept_posts & 1U << tie
                       ? burgh_entity_alive(made->world, post)
                       : building != NULL && burgh_are_joined(made->world, building, made->home) &&
                             burgh_floor_area(building, burgh_place_kind_of(tie)) > 0;
    return will_do ? post : BURGH_NO_ENTITY;
}

static bool found_all_full(const burgh_decision *made) {
    burgh_tie tie = burgh_decision_tie(made);
    return tie != BURGH_TIE_LIVES &&
           burgh_entity_has(made->world, made->record,
                            tie == BURGH_TIE_WORKS ? made->ids->no_work : made->ids->no_school);
}

static burgh_entity post_or_else(burgh_decision *made) {
    burgh_entity post = burgh_decision_post(made);
    return burgh_is_entity(post)  ? post
           : found_all_full(made) ? made->home->entity
                                  : somewhere(made, BURGH_PLACE_SHOP, ERRAND_REACH);
}

burgh_entity burgh_decision_destination(burgh_decision *made) {
    switch (made->step.activity) {
    case BURGH_ACTIVITY_WORK:
    case BURGH_ACTIVITY_SCHOOL:
        return post_or_else(made);
    case BURGH_ACTIVITY_SHOP:
        return somewhere(made, BURGH_PLACE_SHOP, ERRAND_REACH);
    case BURGH_ACTIVITY_PARK:
        return somewhere(made, BURGH_PLACE_PARK, ERRAND_REACH);
    case BURGH_ACTIVITY_VISIT:
        return somewhere(made, BURGH_PLACE_HOME, ERRAND_REACH);
    default:
        return made->home->entity;
    }
}

double burgh_decision_due(const burgh_decision *made) {
    return found_all_full(made)
               ? BURGH_MIN(made->step.until, burgh_town_clock(made->world, made->ids) + PATIENCE)
               : made->step.until;
}

/* A place of that kind, unless the nearest is so far off that a stroll would be a hike. */
static const burgh_building_row *within_reach(burgh_decision *made, burgh_place_kind kind,
                                              double reach) {
    const burgh_building_row *place =
        burgh_draw_reachable(made->world, made->map, made->home, kind, reach, &made->random);
    return place != NULL && burgh_point2_distance(place->door, made->home->door) < 2 * reach ? place
                                                                                             : NULL;
}

static bool is_idle_in(const burgh_decision *made, burgh_entity record, burgh_entity building) {
    const burgh_pet_ids *ids = &made->ids->pets;
    return burgh_entity_equal(burgh_linked(made->world, record, ids->current_building), building) &&
           !burgh_entity_has(made->world, record, ids->target) &&
           !burgh_entity_has(made->world, record, ids->current_transport) &&
           !burgh_entity_has(made->world, record, made->ids->taken_over) &&
           !burgh_entity_has(made->world, record, made->ids->plan);
}

static void send_strolling(const burgh_decision *made, burgh_commands *commands,
                           burgh_entity record, burgh_stroll stroll) {
    burgh_commands_set(commands, record, made->ids->stroll, &stroll);
    burgh_commands_set(commands, record, made->ids->pets.target, &made->home->entity);
}

static void walk_dogs(burgh_decision *made, burgh_commands *commands, burgh_entity walker,
                      burgh_entity dog) {
    const burgh_building_row *via = within_reach(made, BURGH_PLACE_PARK, DOG_WALK_REACH);
    via = via != NULL ? via : within_reach(made, BURGH_PLACE_HOME, DOG_WALK_REACH);
    uint32_t taken = 0;
    for (uint32_t index = 0; via != NULL && index < BURGH_MAX_PETS; index++) {
        const burgh_traits *traits = burgh_entity_get(made->world, dog, made->ids->traits);
        if (traits == NULL) {
            break;
        }
        if (is_idle_in(made, dog, made->home->entity)) {
            send_strolling(made, commands, dog, (burgh_stroll){via->entity, walker});
            taken++;
        }
        dog = traits->next_dog;
    }
    if (taken > 0) {
        send_strolling(made, commands, walker, (burgh_stroll){.via = via->entity});
    }
}

static void roam(burgh_decision *made, burgh_commands *commands, burgh_entity cat) {
    const burgh_building_row *via = within_reach(made, BURGH_PLACE_HOME, ROAMING_REACH);
    if (via != NULL) {
        send_strolling(made, commands, cat, (burgh_stroll){.via = via->entity});
    }
}

static bool needs_post(const burgh_decision *made) {
    return burgh_decision_tie(made) != BURGH_TIE_LIVES &&
           (!burgh_is_entity(burgh_decision_post(made)) ||
            burgh_post_is_old_school(made->world, made->ids, made->record));
}

static void take_step(burgh_job *job, const burgh_town_ids *ids, uint32_t row) {
    burgh_entity record = burgh_job_entity(job, row);
    const burgh_traits *traits = (const burgh_traits *)burgh_job_read(job, ids->traits) + row;
    const burgh_entity *buildings = burgh_job_read(job, ids->pets.current_building);
    burgh_routine routine = ((const burgh_routine *)burgh_job_read(job, ids->routine))[row];
    burgh_decision made = burgh_decide(burgh_job_world(job), ids, record);
    /* A newcomer, or one whose hours were changed, does not act on a step from before. A routine
     * says where to be at any hour, since one activity may go on after another. */
    bool is_new = made.step.from >= routine.due;
    burgh_commands *commands = burgh_job_commands(job, row);
    routine.due = made.step.until;
    burgh_commands_set(commands, record, ids->routine, &routine);
    if (made.home == NULL || !(is_new || made.step.is_from_routine || found_all_full(&made))) {
        return;
    }
    if (needs_post(&made)) {
        burgh_commands_set(commands, record, ids->applicant, NULL);
        return;
    }
    burgh_entity target = burgh_decision_destination(&made);
    if (!burgh_entity_equal(target, buildings[row])) {
        burgh_commands_set(commands, record, ids->pets.target, &target);
    } else if (made.step.activity == BURGH_ACTIVITY_WALK_DOG && is_new) {
        walk_dogs(&made, commands, record, traits->next_dog);
    } else if (made.step.activity == BURGH_ACTIVITY_ROAM) {
        roam(&made, commands, record);
    }
}

static bool any_is_due(const burgh_routine *routines, double hour) {
    bool is_due = false;
    for (uint32_t row = 0; row < ROWS_A_GLANCE; row++) {
        is_due |= routines[row].due <= hour;
    }
    return is_due;
}

typedef struct daily_run {
    const burgh_town_ids *ids;
    double hour;
    uint64_t number;
    uint32_t turns;
} daily_run;

static void take_steps(burgh_job *job, void *context) {
    const daily_run run = *(const daily_run *)context;
    const burgh_routine *routines = burgh_job_read(job, run.ids->routine);
    const uint32_t *indices = burgh_job_entity_indices(job);
    for (uint32_t row = 0, count = burgh_job_count(job); row < count;) {
        if (count - row >= ROWS_A_GLANCE && !any_is_due(routines + row, run.hour)) {
            row += ROWS_A_GLANCE;
            continue;
        }
        for (uint32_t end = BURGH_MIN(row + ROWS_A_GLANCE, count); row < end; row++) {
            if (routines[row].due <= run.hour &&
                burgh_has_turn(indices[row], run.number, run.turns)) {
                take_step(job, run.ids, row);
            }
        }
    }
}

static void live(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    const burgh_world *world = burgh_job_world(job);
    uint32_t at_once =
        burgh_town_life(world, ids)->movement == BURGH_MOVEMENT_ROUTED ? ROUTED_TURNS_AT_ONCE : 1;
    uint64_t number = burgh_world_tick(world) / BURGH_DAILY_LIFE_INTERVAL;
    if (number % at_once == 0) {
        daily_run run = {ids, burgh_town_clock(world, ids), number / at_once, TURNS / at_once};
        burgh_job_each(job, ids->at_leisure, 0, take_steps, &run);
    }
}

burgh_status burgh_daily_life_register(burgh_world *world, const burgh_town_ids *ids,
                                       burgh_error *error) {
    const burgh_system_def system = {.name = "town.daily_life",
                                     .function = live,
                                     .flags = BURGH_SYSTEM_ONCE,
                                     BURGH_TERMS(BURGH_LEISURE_TERMS(ids),
                                                 {ids->pets.current_building, BURGH_LOOKUP},
                                                 BURGH_DECISION_TERMS(ids))};
    return burgh_install_systems(world, &system, 1, ids, sizeof *ids, error);
}

static burgh_status start_at(burgh_world *world, double hour, burgh_error *error) {
    const burgh_town_ids *ids;
    BURGH_TRY(burgh_town_require_idle(world, &ids, error));
    if (!(hour >= 0 && hour <= 24)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the hour to start at is %g, outside the range 0 to 24.", hour);
    }
    if (burgh_counter_get(world, ids->pets.spawned) > 0) {
        return BURGH_FAIL(error, BURGH_ERROR_ACCESS,
                          "the town's clock can be set only before its first trip.");
    }
    burgh_town_settings *settings = burgh_resource_edit(world, ids->settings);
    double start = hour - (burgh_town_clock(world, ids) - settings->start_hour);
    settings->start_hour = start - 24 * floor(start / 24);
    BURGH_TRY(burgh_everyone_catch_up(world, ids, error));
    return burgh_air_set_start_hour(world, settings->start_hour, error);
}

burgh_status burgh_town_start_at(burgh_world *world, double hour, burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(start_at(world, hour, error));
}
