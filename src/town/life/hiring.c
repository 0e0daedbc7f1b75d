/* Workplaces and schools. A resident whose day calls for a post that it lacks is an applicant.
 * Applicants are served one at a time, between ticks, so that no two get the last place. */
#include "town/life/daily_life.h"

#include "base/error.h"
#include "base/random.h"
#include "ecs/install.h"

#define SCHOOL_REACH 500 /* Metres. */

typedef struct hiring {
    burgh_world *world;
    const burgh_town_ids *ids;
    burgh_room_list jobs, schools;
} hiring;

bool burgh_post_is_old_school(const burgh_world *world, const burgh_town_ids *ids,
                              burgh_entity record) {
    const burgh_traits *traits = burgh_entity_get(world, record, ids->traits);
    return traits != NULL && traits->occupation == BURGH_OCCUPATION_PUPIL &&
           !burgh_entity_has(world, record, ids->school);
}

burgh_entity burgh_post_of(const burgh_world *world, const burgh_town_ids *ids, burgh_entity record,
                           burgh_tie tie) {
    const burgh_routine *routine = burgh_entity_get(world, record, ids->routine);
    bool is_in_routine = burgh_post_is_old_school(world, ids, record) == (tie == BURGH_TIE_LEARNS);
    return is_in_routine && routine != NULL
               ? routine->workplace
               : (tie == BURGH_TIE_LEARNS ? burgh_linked(world, record, ids->school)
                                          : BURGH_NO_ENTITY);
}

static burgh_status remove_if_there(burgh_world *world, burgh_entity record, burgh_component tag,
                                    burgh_error *error) {
    return burgh_entity_has(world, record, tag) ? burgh_entity_remove(world, record, tag, error)
                                                : BURGH_OK;
}

static burgh_routine routine_of(const burgh_world *world, const burgh_town_ids *ids,
                                burgh_entity record) {
    const burgh_routine *routine = burgh_entity_get(world, record, ids->routine);
    return routine != NULL ? *routine : (burgh_routine){0};
}

burgh_status burgh_post_set(burgh_world *world, const burgh_town_ids *ids, burgh_entity record,
                            burgh_tie tie, burgh_entity post, burgh_error *error) {
    bool works = tie == BURGH_TIE_WORKS;
    burgh_routine routine = routine_of(world, ids, record);
    routine.workplace = works ? post : burgh_post_of(world, ids, record, BURGH_TIE_WORKS);
    burgh_entity school = works ? burgh_post_of(world, ids, record, BURGH_TIE_LEARNS) : post;
    if (burgh_is_entity(school) || burgh_entity_has(world, record, ids->school) ||
        burgh_post_is_old_school(world, ids, record)) {
        BURGH_TRY(burgh_entity_set(world, record, ids->school, &school, error));
    }
    BURGH_TRY(burgh_entity_set(world, record, ids->routine, &routine, error));
    return remove_if_there(world, record, works ? ids->no_work : ids->no_school, error);
}

static burgh_status hire(hiring *work, burgh_decision *made, burgh_error *error) {
    burgh_world *world = work->world;
    const burgh_town_ids *ids = work->ids;
    burgh_tie tie = burgh_decision_tie(made);
    burgh_entity post = burgh_decision_post(made);
    if (burgh_is_entity(post)) {
        return burgh_post_set(world, ids, made->record, tie, post, error);
    }
    bool works = tie == BURGH_TIE_WORKS;
    made->random.key = burgh_random_derive(made->seed, made->home->id ^ UINT64_MAX);
    double keenness = 0.5 + burgh_bits_to_unit(burgh_random_next(&made->random));
    burgh_place_search search = {.from = made->home,
                                 .near = made->home->door,
                                 .reach =
                                     (works ? made->life->commute_metres : SCHOOL_REACH) * keenness,
                                 .count = 1,
                                 .random = &made->random};
    BURGH_TRY(burgh_vacancy_find(world, ids, works ? &work->jobs : &work->schools, &search, error));
    /* A town that sets no limits and has no such place leaves people to make do with a shop. */
    bool goes_without =
        search.found == NULL &&
        (search.met_any || (works ? made->life->job_area : made->life->pupil_area) > 0);
    burgh_component tag = works ? ids->no_work : ids->no_school;
    if (goes_without && burgh_entity_has(world, made->record, tag)) {
        return BURGH_OK;
    }
    burgh_traits traits = *(const burgh_traits *)burgh_entity_get(world, made->record, ids->traits);
    traits.kept_posts &= (uint8_t) ~(1U << tie);
    BURGH_TRY(burgh_entity_set(world, made->record, ids->traits, &traits, error));
    post = search.found != NULL ? search.found->entity : BURGH_NO_ENTITY;
    BURGH_TRY(burgh_post_set(world, ids, made->record, tie, post, error));
    if (goes_without) {
        BURGH_TRY(burgh_entity_set(world, made->record, tag, NULL, error));
        burgh_counter_add(world, ids->no_vacancy, 1);
    }
    return BURGH_OK;
}

/* Sets `link` to where the record's day has it, unless it is there. */
static burgh_status settle(hiring *work, burgh_entity record, burgh_component link,
                           burgh_error *error) {
    burgh_world *world = work->world;
    const burgh_town_ids *ids = work->ids;
    burgh_decision made = burgh_decide(world, ids, record);
    if (made.home == NULL || !burgh_entity_has(world, record, ids->pets.current_building) ||
        burgh_entity_has(world, record, ids->taken_over)) {
        return BURGH_OK;
    }
    BURGH_TRY(burgh_decision_tie(&made) != BURGH_TIE_LIVES ? hire(work, &made, error) : BURGH_OK);
    burgh_routine routine = routine_of(world, ids, record);
    routine.due = burgh_decision_due(&made);
    BURGH_TRY(burgh_entity_set(world, record, ids->routine, &routine, error));
    burgh_entity place = burgh_decision_destination(&made);
    return burgh_entity_equal(place, burgh_linked(world, record, ids->pets.current_building))
               ? BURGH_OK
               : burgh_entity_set(world, record, link, &place, error);
}

static burgh_status settle_all(burgh_world *world, const burgh_town_ids *ids, burgh_query query,
                               burgh_component link, burgh_error *error) {
    hiring work = {world, ids, {.tie = BURGH_TIE_WORKS}, {.tie = BURGH_TIE_LEARNS}};
    burgh_entity_array records = {0};
    burgh_status status = burgh_town_list(world, query, &records, error);
    burgh_sort(records.items, records.count, sizeof *records.items, burgh_entity_order, NULL);
    for (uint32_t index = 0; index < records.count && status == BURGH_OK; index++) {
        burgh_entity record = records.items[index];
        /* An edit from one of the host's systems may have sent it somewhere since it applied. */
        bool is_sent = link == ids->pets.target && (burgh_entity_has(world, record, link) ||
                                                    burgh_entity_has(world, record, ids->plan));
        status = is_sent ? BURGH_OK : settle(&work, record, link, error);
        status =
            status == BURGH_OK ? remove_if_there(world, record, ids->applicant, error) : status;
    }
    const burgh_allocator *allocator = burgh_world_allocator(world);
    BURGH_ARRAY_FREE(allocator, &records);
    BURGH_ARRAY_FREE(allocator, &work.jobs.rows);
    BURGH_ARRAY_FREE(allocator, &work.schools.rows);
    return status;
}

burgh_status burgh_everyone_catch_up(burgh_world *world, const burgh_town_ids *ids,
                                     burgh_error *error) {
    return settle_all(world, ids, ids->inhabitants, ids->pets.current_building, error);
}

static void serve_applicants(burgh_job *job, void *context) {
    const burgh_town_ids *ids = context;
    burgh_error error = {{0}};
    burgh_status status =
        settle_all(burgh_job_world(job), ids, ids->applicants, ids->pets.target, &error);
    if (status != BURGH_OK) {
        burgh_job_fail(job, status, error.message);
    }
}

burgh_status burgh_hiring_register(burgh_world *world, const burgh_town_ids *ids,
                                   burgh_error *error) {
    const burgh_system_def system = {.name = "town.hire",
                                     .function = serve_applicants,
                                     .flags = BURGH_SYSTEM_BETWEEN_TICKS,
                                     .interval = BURGH_DAILY_LIFE_INTERVAL,
                                     .offset = BURGH_DAILY_LIFE_OFFSET,
                                     BURGH_TERMS({ids->applicant, BURGH_READ}, BURGH_IN_PLAY)};
    return burgh_install_systems(world, &system, 1, ids, sizeof *ids, error);
}
