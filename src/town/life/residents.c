/* The calls that change one resident or pet: its household, its posts and its day. */
#include "town/life/daily_life.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/random.h"
#include "base/text.h"

static bool describe_resident(const burgh_world *world, const burgh_town_ids *ids,
                              burgh_entity record, burgh_resident_settings *now) {
    const burgh_traits *traits = burgh_entity_get(world, record, ids->traits);
    const burgh_household *household =
        burgh_entity_get(world, burgh_linked(world, record, BURGH_OWNER), ids->household);
    if (traits == NULL || household == NULL || !burgh_entity_has(world, record, ids->routine)) {
        return false;
    }
    burgh_entity workplace = burgh_post_of(world, ids, record, BURGH_TIE_WORKS);
    burgh_entity school = burgh_post_of(world, ids, record, BURGH_TIE_LEARNS);
    *now = (burgh_resident_settings){
        .struct_size = sizeof *now,
        .occupation = (burgh_occupation)traits->occupation,
        .household = household->id,
        .home = household->home,
        .workplace = burgh_entity_alive(world, workplace) ? workplace : BURGH_NO_ENTITY,
        .school = burgh_entity_alive(world, school) ? school : BURGH_NO_ENTITY,
        .taken_over = burgh_entity_has(world, record, ids->taken_over)};
    const uint64_t *routine = burgh_entity_get(world, record, ids->own_routine);
    const char *name = routine != NULL ? burgh_routine_name(world, ids, *routine) : NULL;
    (void)burgh_text_copy(now->routine, sizeof now->routine, name != NULL ? name : "");
    return true;
}

bool burgh_resident_settings_get(const burgh_world *world, burgh_entity record,
                                 burgh_resident_settings *settings) {
    const burgh_town_ids *ids = burgh_town_find(world);
    burgh_resident_settings now;
    return ids != NULL && describe_resident(world, ids, record, &now) &&
           burgh_summary_write(settings, &now, sizeof now, "burgh_resident_settings", NULL) ==
               BURGH_OK;
}

/* One call's work on one record. */
typedef struct resident_edit {
    burgh_world *world;
    const burgh_town_ids *ids;
    burgh_entity record;
    burgh_resident_settings now, wanted;
} resident_edit;

static burgh_status open_resident(resident_edit *edit, burgh_error *error) {
    BURGH_TRY(burgh_town_require_idle(edit->world, &edit->ids, error));
    if (!burgh_entity_alive(edit->world, edit->record)) {
        return BURGH_FAIL(error, BURGH_ERROR_STALE_HANDLE, "the resident or pet no longer exists.");
    }
    return describe_resident(edit->world, edit->ids, edit->record, &edit->now)
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                            "that is not the record of a resident or a pet of a household.");
}

/* ---- Households ---- */

/* Checks that a household can take one more, who may live in its home already. Gives the lowest
 * number that is free. */
static burgh_status require_place_in(const burgh_world *world, const burgh_town_ids *ids,
                                     burgh_entity entity, bool is_pet, burgh_entity present_home,
                                     uint32_t *number, burgh_error *error) {
    const burgh_household *household = burgh_entity_get(world, entity, ids->household);
    burgh_members members = burgh_members_of(world, ids, entity);
    if (is_pet ? members.count - members.resident_count >= BURGH_MAX_PETS
               : members.resident_count >= BURGH_MAX_MEMBERS) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "household %llu is full. The most are %u residents and %u pets.",
                          (unsigned long long)household->id, BURGH_MAX_MEMBERS, BURGH_MAX_PETS);
    }
    *number = 0;
    for (uint32_t index = 0; index < members.count; index++) {
        const burgh_traits *traits = burgh_entity_get(world, members.records[index], ids->traits);
        *number += traits->member == *number;
    }
    return is_pet || burgh_entity_equal(household->home, present_home)
               ? BURGH_OK
               : burgh_require_room(world, ids, household->home, BURGH_TIE_LIVES, 1, error);
}

static burgh_status after_leaving(burgh_world *world, const burgh_town_ids *ids,
                                  burgh_entity household, burgh_error *error) {
    return burgh_members_of(world, ids, household).resident_count == 0
               ? burgh_household_dissolve(world, ids, household, error)
               : burgh_dogs_link(world, ids, household, error);
}

static burgh_status add_member(burgh_world *world, uint64_t id, const char *pet_type,
                               burgh_entity *record, burgh_error *error) {
    const burgh_town_ids *ids;
    burgh_entity household, type = {0, 0};
    uint32_t number;
    BURGH_TRY(burgh_town_require_idle(world, &ids, error));
    BURGH_TRY(burgh_household_require(world, ids, id, &household, error));
    BURGH_TRY(burgh_pet_types_find(world, ids, &pet_type, pet_type != NULL, &type, error));
    BURGH_TRY(
        require_place_in(world, ids, household, pet_type != NULL, BURGH_NO_ENTITY, &number, error));
    /* By the tick too, or it would be the twin of one who had its number. */
    burgh_random random =
        burgh_random_stream(burgh_random_derive(burgh_world_seed(world), burgh_world_tick(world)),
                            burgh_hash_text("town.new_member"), id);
    random.counter = 2 * (uint64_t)number;
    burgh_town_event event = {.id = id,
                              .thing = pet_type != NULL ? BURGH_TOWN_PET : BURGH_TOWN_RESIDENT};
    BURGH_TRY(
        burgh_member_create(world, ids, household, type, number, &random, &event.entity, error));
    event.to = burgh_town_home_of(world, ids, event.entity);
    const burgh_templates templates = burgh_templates_find(world);
    burgh_status status = burgh_town_admit(world, ids, &templates, event, error);
    if (status != BURGH_OK) {
        (void)burgh_entity_destroy(world, event.entity, NULL);
        return status;
    }
    if (record != NULL) {
        *record = event.entity;
    }
    return burgh_dogs_link(world, ids, household, error);
}

burgh_status burgh_household_member_add(burgh_world *world, uint64_t household,
                                        const char *pet_type, burgh_entity *record,
                                        burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(add_member(world, household, pet_type, record, error));
}

burgh_status burgh_household_member_remove(burgh_world *world, burgh_entity record,
                                           burgh_error *error) {
    resident_edit edit = {.world = world, .record = record};
    BURGH_TRY(open_resident(&edit, error));
    burgh_entity household = burgh_linked(world, record, BURGH_OWNER);
    const burgh_town_event event = {.entity = record,
                                    .from = edit.now.home,
                                    .id = edit.now.household,
                                    .thing = burgh_thing_of(world, edit.ids, record),
                                    .change = BURGH_TOWN_WENT};
    BURGH_TRY(burgh_town_tell(world, edit.ids, event, error));
    BURGH_TRY(burgh_entity_destroy(world, record, error));
    return after_leaving(world, edit.ids, household, error);
}

static burgh_traits traits_of(const resident_edit *edit) {
    return *(const burgh_traits *)burgh_entity_get(edit->world, edit->record, edit->ids->traits);
}

static burgh_status join(const resident_edit *edit, uint64_t id, burgh_error *error) {
    burgh_world *world = edit->world;
    const burgh_town_ids *ids = edit->ids;
    bool is_pet = edit->now.occupation == BURGH_OCCUPATION_PET;
    burgh_entity left = burgh_linked(world, edit->record, BURGH_OWNER), household;
    uint32_t number;
    BURGH_TRY(burgh_household_require(world, ids, id, &household, error));
    BURGH_TRY(require_place_in(world, ids, household, is_pet, edit->now.home, &number, error));
    burgh_traits traits = traits_of(edit);
    traits.member = (uint8_t)number;
    BURGH_TRY(burgh_entity_set(world, edit->record, BURGH_OWNER, &household, error));
    BURGH_TRY(burgh_entity_set(world, edit->record, ids->traits, &traits, error));
    BURGH_TRY(burgh_entity_set(world, edit->record,
                               is_pet ? ids->pets.household_pet : ids->pets.household_member,
                               &household, error));
    BURGH_TRY(burgh_dogs_link(world, ids, household, error));
    const burgh_town_event event = {edit->record,
                                    edit->now.home,
                                    burgh_town_home_of(world, ids, edit->record),
                                    id,
                                    burgh_thing_of(world, ids, edit->record),
                                    BURGH_TOWN_MOVED};
    BURGH_TRY(burgh_town_tell(world, ids, event, error));
    return after_leaving(world, ids, left, error);
}

/* It checks before it changes anything. */
static burgh_status change_household(const resident_edit *edit, burgh_error *error) {
    burgh_world *world = edit->world;
    const burgh_town_ids *ids = edit->ids;
    burgh_entity home = edit->wanted.home;
    if (edit->wanted.household != edit->now.household) {
        return join(edit, edit->wanted.household, error);
    }
    if (burgh_entity_equal(home, edit->now.home)) {
        return BURGH_OK;
    }
    if (edit->now.occupation == BURGH_OCCUPATION_PET ||
        burgh_town_map_building_of(world, ids, burgh_resource_get(world, ids->map), home) == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a home must be a building of the town, and a pet gets another only by "
                          "joining a household.");
    }
    BURGH_TRY(burgh_require_room(world, ids, home, BURGH_TIE_LIVES, 1, error));
    burgh_entity household = burgh_linked(world, edit->record, BURGH_OWNER);
    if (burgh_members_of(world, ids, household).resident_count == 1) {
        return burgh_household_start_move(world, ids, household, home, error);
    }
    const burgh_templates templates = burgh_templates_find(world);
    const burgh_new_household founded = {
        .id = burgh_household_take_id(burgh_households_edit(world, ids)),
        .home = home,
        .templates = &templates};
    BURGH_TRY(burgh_household_create(world, ids, &founded, NULL, error));
    return join(edit, founded.id, error);
}

/* ---- Posts and days ---- */

static burgh_entity post_in(const burgh_resident_settings *settings, burgh_tie tie) {
    return tie == BURGH_TIE_WORKS ? settings->workplace : settings->school;
}

static bool changes_post(const resident_edit *edit, burgh_tie tie) {
    return !burgh_entity_equal(post_in(&edit->wanted, tie), post_in(&edit->now, tie));
}

static burgh_status check_post(const resident_edit *edit, burgh_tie tie, burgh_error *error) {
    burgh_entity post = post_in(&edit->wanted, tie);
    if (!changes_post(edit, tie) || !burgh_is_entity(post)) {
        return BURGH_OK;
    }
    if (!burgh_entity_has(edit->world, post, BURGH_TRANSFORM)) {
        return BURGH_FAIL(error,
                          burgh_entity_alive(edit->world, post) ? BURGH_ERROR_INVALID_ARGUMENT
                                                                : BURGH_ERROR_STALE_HANDLE,
                          "a workplace or a school must be a living entity with a Transform.");
    }
    return burgh_require_room(edit->world, edit->ids, post, tie, 1, error);
}

static burgh_status check_wishes(const resident_edit *edit, burgh_error *error) {
    const burgh_resident_settings *wanted = &edit->wanted;
    bool is_pet = edit->now.occupation == BURGH_OCCUPATION_PET;
    if (is_pet ? wanted->occupation != BURGH_OCCUPATION_PET || wanted->routine[0] != '\0' ||
                     burgh_is_entity(wanted->workplace) || burgh_is_entity(wanted->school)
               : (uint32_t)wanted->occupation >= BURGH_OCCUPATION_PET) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          is_pet ? "a pet has no other occupation, and no routine, work or school."
                                 : "a resident's occupation is none, worker, pupil or retired.");
    }
    if (wanted->routine[0] != '\0' &&
        (memchr(wanted->routine, '\0', sizeof wanted->routine) == NULL ||
         burgh_routine_name(edit->world, edit->ids, burgh_hash_text(wanted->routine)) == NULL)) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                          "there is no routine \"%.63s\". Define it first.", wanted->routine);
    }
    BURGH_TRY(check_post(edit, BURGH_TIE_WORKS, error));
    return check_post(edit, BURGH_TIE_LEARNS, error);
}

static burgh_status change_post(const resident_edit *edit, burgh_tie tie, burgh_error *error) {
    if (!changes_post(edit, tie) && edit->wanted.occupation == edit->now.occupation) {
        return BURGH_OK;
    }
    burgh_entity post = changes_post(edit, tie) ? post_in(&edit->wanted, tie) : BURGH_NO_ENTITY;
    BURGH_TRY(burgh_post_set(edit->world, edit->ids, edit->record, tie, post, error));
    burgh_traits traits = traits_of(edit);
    traits.kept_posts =
        (uint8_t)((traits.kept_posts & ~(1U << tie)) | (uint32_t)burgh_is_entity(post) << tie);
    return burgh_entity_set(edit->world, edit->record, edit->ids->traits, &traits, error);
}

static burgh_status set_or_remove(const resident_edit *edit, burgh_component component, bool is_on,
                                  const void *data, burgh_error *error) {
    if (is_on) {
        return burgh_entity_set(edit->world, edit->record, component, data, error);
    }
    return burgh_entity_remove(edit->world, edit->record, component, error);
}

static burgh_status change_day(const resident_edit *edit, burgh_error *error) {
    const burgh_town_ids *ids = edit->ids;
    const burgh_resident_settings *wanted = &edit->wanted;
    BURGH_TRY(change_post(edit, BURGH_TIE_WORKS, error));
    BURGH_TRY(change_post(edit, BURGH_TIE_LEARNS, error));
    if (wanted->occupation == BURGH_OCCUPATION_PUPIL &&
        edit->now.occupation != wanted->occupation) {
        BURGH_TRY(burgh_entity_set(edit->world, edit->record, ids->school, NULL, error));
    }
    burgh_traits traits = traits_of(edit);
    traits.occupation = (uint8_t)wanted->occupation;
    BURGH_TRY(burgh_entity_set(edit->world, edit->record, ids->traits, &traits, error));
    uint64_t id = burgh_hash_text(wanted->routine);
    BURGH_TRY(set_or_remove(edit, ids->own_routine, wanted->routine[0] != '\0', &id, error));
    BURGH_TRY(set_or_remove(edit, ids->taken_over, wanted->taken_over, NULL, error));
    burgh_routine routine =
        *(const burgh_routine *)burgh_entity_get(edit->world, edit->record, ids->routine);
    routine.due = BURGH_LONG_AGO;
    return burgh_entity_set(edit->world, edit->record, ids->routine, &routine, error);
}

burgh_status burgh_resident_configure(burgh_world *world, burgh_entity record,
                                      const burgh_resident_settings *settings, burgh_error *error) {
    resident_edit edit = {.world = world, .record = record};
    BURGH_TRY(open_resident(&edit, error));
    BURGH_TRY(burgh_require_argument(settings != NULL, __func__, "settings", error));
    edit.wanted = edit.now;
    BURGH_TRY(burgh_def_read(&edit.wanted, sizeof edit.wanted, settings, "burgh_resident_settings",
                             error));
    edit.wanted.struct_size = edit.now.struct_size;
    if (memcmp(&edit.wanted, &edit.now, sizeof edit.now) == 0) {
        return BURGH_OK;
    }
    BURGH_TRY(check_wishes(&edit, error));
    BURGH_TRY(change_household(&edit, error));
    return change_day(&edit, error);
}
