/* Days as data: the routines that a host defines, and the step that one has someone at. */
#include "town/life/daily_life.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/random.h"
#include "base/text.h"
#include "ecs/install.h"
#include "field/weather/conditions.h"
#include "town/uses.h"

#define ALL_DAYS 127
#define ALL_OCCUPATIONS ((1U << BURGH_OCCUPATION_PET) - 1)

/* Shares written as decimals may pass 1 by a rounding. */
#define SHARE_SLACK 1e-6

typedef struct routine_row {
    uint64_t id;
    char name[BURGH_NAME_SIZE];
    burgh_list activities;
    uint32_t occupations;
    float share;
} routine_row;

/* The resource "town.routines". */
typedef struct routine_table {
    burgh_list rows;
} routine_table;

static const burgh_field activity_fields[] = {
    {BURGH_FIELD(burgh_activity, place, BURGH_TYPE_UINT32), .maximum = BURGH_ACTIVITY_WALK_DOG,
     .choices = BURGH_ACTIVITY_CHOICES},
    {BURGH_FIELD(burgh_activity, days, BURGH_TYPE_UINT32), .maximum = ALL_DAYS},
    {BURGH_FIELD(burgh_activity, start, BURGH_TYPE_FLOAT), .unit = "h", .maximum = 24},
    {BURGH_FIELD(burgh_activity, hours, BURGH_TYPE_FLOAT), .unit = "h", .minimum = 0.01,
     .maximum = 24},
    {BURGH_FIELD(burgh_activity, spread, BURGH_TYPE_FLOAT), .unit = "h", .maximum = 4},
    {BURGH_FIELD(burgh_activity, chance, BURGH_TYPE_FLOAT), .maximum = 1}};
static const burgh_activity usual_activity = {.hours = 1};
static const burgh_layout activity_layout = {BURGH_LAYOUT(burgh_activity, activity_fields),
                                             .defaults = &usual_activity};

static const burgh_field routine_fields[] = {
    {BURGH_FIELD(routine_row, id, BURGH_TYPE_UINT64)},
    {BURGH_FIELD(routine_row, name, BURGH_TYPE_TEXT)},
    {BURGH_FIELD(routine_row, activities, BURGH_TYPE_RECORD), .flags = BURGH_FIELD_LIST,
     .layout = &activity_layout},
    {BURGH_FIELD(routine_row, occupations, BURGH_TYPE_UINT32), .maximum = ALL_OCCUPATIONS},
    {BURGH_FIELD(routine_row, share, BURGH_TYPE_FLOAT), .maximum = 1}};
static const burgh_layout routine_layout = {BURGH_LAYOUT(routine_row, routine_fields)};

static const burgh_field table_fields[] = {{BURGH_FIELD(routine_table, rows, BURGH_TYPE_RECORD),
                                            .flags = BURGH_FIELD_LIST, .layout = &routine_layout}};
static const burgh_layout table_layout = {BURGH_LAYOUT(routine_table, table_fields)};

static burgh_status rebuild_routines(burgh_world *world, void *resource, burgh_error *error) {
    (void)world;
    return burgh_layout_check(&table_layout, resource, error) == BURGH_OK ? BURGH_OK
                                                                          : BURGH_ERROR_BAD_DATA;
}

burgh_status burgh_routines_register(burgh_world *world, burgh_town_ids *ids, burgh_error *error) {
    return burgh_install_resource(world,
                                  BURGH_DEF(burgh_resource_def, .name = "town.routines",
                                            .layout = table_layout, .rebuild = rebuild_routines),
                                  &ids->routines, error);
}

static routine_row *routine_with(const routine_table *table, uint64_t id) {
    routine_row *rows = table->rows.items;
    for (uint32_t index = 0; index < table->rows.count; index++) {
        if (rows[index].id == id) {
            return &rows[index];
        }
    }
    return NULL;
}

const char *burgh_routine_name(const burgh_world *world, const burgh_town_ids *ids, uint64_t id) {
    const routine_row *routine = routine_with(burgh_resource_get(world, ids->routines), id);
    return routine != NULL ? routine->name : NULL;
}

/* ---- Defining ---- */

static burgh_status check_shares(const routine_table *table, const routine_row *routine,
                                 burgh_error *error) {
    const routine_row *rows = table->rows.items;
    for (uint32_t occupation = 1; occupation <= ALL_OCCUPATIONS; occupation *= 2) {
        double total = routine->share;
        for (uint32_t index = 0; index < table->rows.count; index++) {
            const routine_row *other = &rows[index];
            if (other->id == routine->id ||
                !(other->occupations & routine->occupations & occupation)) {
                continue;
            }
            total += other->share;
            if (total > 1 + SHARE_SLACK || (other->share == 0 && routine->share == 0)) {
                return BURGH_FAIL(
                    error, BURGH_ERROR_INVALID_ARGUMENT,
                    "routines \"%s\" and \"%s\" claim more than all of an occupation. "
                    "Leave out the share of at most one, and keep their sum to 1.",
                    other->name, routine->name);
            }
        }
    }
    return BURGH_OK;
}

static burgh_status check_routine(const routine_table *table, const burgh_routine_def *def,
                                  routine_row *routine, burgh_error *error) {
    if (def->name == NULL || def->name[0] == '\0' ||
        !burgh_text_copy(routine->name, sizeof routine->name, def->name)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a routine needs a name of 1 to %d bytes.", BURGH_NAME_SIZE - 1);
    }
    routine->id = burgh_hash_text(routine->name);
    if (def->activity_count > BURGH_MAX_ACTIVITIES ||
        (table->rows.count >= BURGH_MAX_ROUTINES && routine_with(table, routine->id) == NULL)) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "routine \"%s\": a town has at most %d routines, of %d activities each.",
                          routine->name, BURGH_MAX_ROUTINES, BURGH_MAX_ACTIVITIES);
    }
    burgh_error cause;
    if (burgh_layout_check(&routine_layout, routine, &cause) != BURGH_OK) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "routine \"%s\": %s", routine->name,
                          cause.message);
    }
    return check_shares(table, routine, error);
}

static burgh_status define_routine(burgh_world *world, const burgh_routine_def *given,
                                   burgh_error *error) {
    const burgh_town_ids *ids;
    burgh_routine_def def = {0};
    BURGH_TRY(burgh_town_require_idle(world, &ids, error));
    BURGH_TRY(burgh_def_read(&def, sizeof def, given, "burgh_routine_def", error));
    routine_row routine = {.activities = {(void *)def.activities, def.activity_count, 0},
                           .occupations = def.occupations,
                           .share = def.share};
    BURGH_TRY(check_routine(burgh_resource_get(world, ids->routines), &def, &routine, error));
    routine.activities = (burgh_list){0};
    BURGH_TRY(burgh_list_fill(world, &routine.activities, def.activities, sizeof *def.activities,
                              def.activity_count, error));
    routine_table *table = burgh_resource_edit(world, ids->routines);
    routine_row *place = routine_with(table, routine.id);
    if (place == NULL) {
        if (burgh_list_resize(world, &table->rows, sizeof routine, table->rows.count + 1, NULL) !=
            BURGH_OK) {
            burgh_list_drop(world, &routine.activities);
            return BURGH_FAIL_MEMORY(error);
        }
        place = (routine_row *)table->rows.items + table->rows.count - 1;
    }
    burgh_list_drop(world, &place->activities);
    *place = routine;
    return BURGH_OK;
}

burgh_status burgh_routine_define(burgh_world *world, const burgh_routine_def *def,
                                  burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(define_routine(world, def, error));
}

bool burgh_routine_at(const burgh_world *world, uint32_t index, burgh_routine_def *def) {
    const burgh_town_ids *ids = burgh_town_find(world);
    const routine_table *table = ids != NULL ? burgh_resource_get(world, ids->routines) : NULL;
    if (table == NULL || index >= table->rows.count) {
        return false;
    }
    const routine_row *routine = (const routine_row *)table->rows.items + index;
    const burgh_routine_def found = {.activity_count = routine->activities.count,
                                     .activities = routine->activities.items,
                                     .name = routine->name,
                                     .occupations = routine->occupations,
                                     .share = routine->share};
    return burgh_summary_write(def, &found, sizeof found, "burgh_routine_def", NULL) == BURGH_OK;
}

/* ---- Following ---- */

static const routine_row *routine_of_occupation(const routine_table *table, uint32_t occupation,
                                                uint64_t seed) {
    const routine_row *rows = table->rows.items, *for_the_rest = NULL;
    double drawn = burgh_bits_to_unit(burgh_random_derive(seed, burgh_hash_text("town.routine")));
    for (uint32_t index = 0; occupation < BURGH_OCCUPATION_PET && index < table->rows.count;
         index++) {
        if (rows[index].occupations >> occupation & 1) {
            drawn -= rows[index].share;
            if (drawn < 0) {
                return &rows[index];
            }
            for_the_rest = rows[index].share == 0 ? &rows[index] : for_the_rest;
        }
    }
    return for_the_rest;
}

/* One person is equally early or late for all of a day's activities, so those with one spread keep
 * their order and their gaps. */
static void add_day(const routine_row *routine, uint64_t seed, int64_t day, uint32_t weekday,
                    double hour, burgh_plan_step *step) {
    burgh_random habits = {burgh_random_derive(seed, 0), 0};
    burgh_random today = {burgh_random_derive(~seed, (uint64_t)day), 0};
    double lateness = BURGH_HABIT_SPREAD * burgh_bell(&habits);
    lateness += BURGH_DAILY_SPREAD * burgh_bell(&today);
    const burgh_activity *activities = routine->activities.items;
    for (uint32_t index = 0; index < routine->activities.count; index++) {
        const burgh_activity *activity = &activities[index];
        double luck = burgh_random_unit(&today);
        if ((activity->days != 0 && !(activity->days >> weekday & 1)) ||
            (activity->chance > 0 && luck >= activity->chance)) {
            continue;
        }
        double start = 24 * (double)day + activity->start + lateness * activity->spread;
        double end = start + activity->hours;
        if (end > hour) {
            step->until = BURGH_MIN(step->until, start > hour ? start : end);
        }
        if (start <= hour && hour < end && start >= step->from) {
            step->from = start;
            step->activity = activity->place;
        }
    }
}

bool burgh_routine_step_at(const burgh_world *world, const burgh_town_ids *ids, burgh_entity record,
                           const burgh_traits *traits, uint64_t seed, burgh_plan_step *step) {
    const routine_table *table = burgh_resource_get(world, ids->routines);
    if (table->rows.count == 0) {
        return false;
    }
    const uint64_t *own = burgh_entity_get(world, record, ids->own_routine);
    const routine_row *routine = own != NULL ? routine_with(table, *own) : NULL;
    routine = routine != NULL ? routine : routine_of_occupation(table, traits->occupation, seed);
    if (routine == NULL) {
        return false;
    }
    double hour = burgh_town_clock(world, ids);
    int64_t today = (int64_t)floor(hour / 24);
    *step = (burgh_plan_step){BURGH_ACTIVITY_HOME, BURGH_LONG_AGO, 24 * (double)(today + 1), true};
    /* A long, late activity reaches two days on, and an early one into the day before. */
    uint32_t first_weekday = burgh_calendar_at(burgh_resource_get(world, ids->weather),
                                               burgh_resource_get(world, ids->conditions), 0)
                                 .weekday;
    for (int64_t day = today - 2; day <= today + 1; day++) {
        add_day(routine, seed, day, (uint32_t)((first_weekday + day + 7) % 7), hour, step);
    }
    return true;
}
