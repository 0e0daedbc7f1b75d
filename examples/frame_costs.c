/* Times the calls that a game makes, in the rush hour of a town of any size: 200,000 by default.
 * Each is made 50 times, in CPU time on one thread, with a tick in between, so the caches are as a
 * frame finds them. The first time is given apart, since it may build an index. */
#include <burgh/burgh.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 50 };

/* What one round works on: a home, one of its residents, and another building. */
typedef struct sample {
    burgh_world *world;
    burgh_snapshot *snapshot;
    burgh_building_def home;
    burgh_entity building, other, record, added;
    burgh_resident_settings resident;
    uint64_t new_id;
    burgh_error error;
} sample;

static burgh_status step(sample *one) {
    return burgh_world_step(one->world, 1, &one->error);
}

static burgh_status list_people(sample *one, burgh_tie tie) {
    burgh_entity records[256];
    burgh_building_people(one->world, one->building, tie, records, BURGH_COUNT(records));
    return BURGH_OK;
}

static burgh_status who_lives(sample *one) {
    return list_people(one, BURGH_TIE_LIVES);
}

static burgh_status who_works(sample *one) {
    burgh_building_people(one->world, one->resident.workplace, BURGH_TIE_WORKS, NULL, 0);
    return BURGH_OK;
}

static burgh_status who_is_inside(sample *one) {
    return list_people(one, BURGH_TIE_INSIDE);
}

static burgh_status get_resident(sample *one) {
    burgh_resident_settings_get(one->world, one->record, &one->resident);
    return BURGH_OK;
}

static burgh_status take_over(sample *one) {
    one->resident.taken_over = !one->resident.taken_over;
    return burgh_resident_configure(one->world, one->record, &one->resident, &one->error);
}

static burgh_status plan_trip(sample *one) {
    const burgh_trip_leg legs[] = {{.target = one->other, .stay = 60}, {.target = one->building}};
    return burgh_trip_plan(one->world, one->record, legs, BURGH_COUNT(legs), &one->error);
}

static burgh_status add_member(sample *one) {
    return burgh_household_member_add(one->world, one->resident.household, NULL, &one->added,
                                      &one->error);
}

static burgh_status remove_member(sample *one) {
    return burgh_household_member_remove(one->world, one->added, &one->error);
}

static burgh_status add_household(sample *one) {
    return burgh_household_add(one->world,
                               BURGH_DEF(burgh_household_def, .id = one->new_id,
                                         .home = one->home.id, .resident_count = 2),
                               NULL, &one->error);
}

static burgh_status add_storey(sample *one) {
    burgh_building_describe(one->world, one->building, &one->home);
    one->home.levels++;
    burgh_status status = burgh_building_change(one->world, &one->home, &one->error);
    return status == BURGH_OK ? burgh_town_commit(one->world, &one->error) : status;
}

static burgh_status remove_home(sample *one) {
    burgh_status status = burgh_building_remove(one->world, one->home.id, &one->error);
    return status == BURGH_OK ? burgh_town_commit(one->world, &one->error) : status;
}

static burgh_status summarise(sample *one) {
    return burgh_town_summarise(one->world, BURGH_DEF(burgh_town_summary, .buildings = 0),
                                &one->error);
}

static burgh_status populate(sample *one) {
    return burgh_town_populate(one->world, NULL, &one->error);
}

static burgh_status take_snapshot(sample *one) {
    return burgh_snapshot_take(one->world, &one->snapshot, &one->error);
}

static const struct {
    const char *name;
    burgh_status (*call)(sample *one);
} calls[] = {{"burgh_world_step, one tick", step},
             {"burgh_resident_settings_get", get_resident},
             {"burgh_building_people, who lives", who_lives},
             {"burgh_building_people, who works", who_works},
             {"burgh_building_people, inside", who_is_inside},
             {"burgh_resident_configure", take_over},
             {"burgh_trip_plan", plan_trip},
             {"burgh_household_member_add", add_member},
             {"burgh_household_member_remove", remove_member},
             {"burgh_household_add", add_household},
             {"a storey added, and committed", add_storey},
             {"a home removed, and committed", remove_home},
             {"burgh_town_summarise", summarise},
             {"burgh_town_populate", populate},
             {"burgh_snapshot_take", take_snapshot}};

typedef struct search {
    sample *one;
    uint32_t to_pass;
} search;

static void consider(const burgh_inhabitant *inhabitant, void *context) {
    search *work = context;
    burgh_resident_settings resident = {.struct_size = sizeof resident};
    burgh_resident_settings_get(work->one->world, inhabitant->record, &resident);
    if (burgh_entity_alive(work->one->world, resident.workplace) && work->to_pass-- == 0) {
        work->one->record = inhabitant->record;
        work->one->other = resident.workplace;
        work->one->building = inhabitant->home;
        work->one->home.id = inhabitant->home_id;
    }
}

static burgh_status make_town(burgh_world *world, uint32_t residents, burgh_error *error) {
    burgh_generator_settings town;
    burgh_generator_settings_init(&town, sizeof town);
    town.residents = residents;
    burgh_status status = burgh_town_generate(world, &town, error);
    status = status == BURGH_OK ? burgh_town_populate(world, NULL, error) : status;
    status = status == BURGH_OK ? burgh_town_start_air(world, error) : status;
    status = status == BURGH_OK ? burgh_town_start_at(world, 7.75, error) : status;
    return status == BURGH_OK ? burgh_world_step(world, BURGH_TICKS_PER_DAY / 24 / 4, error)
                              : status;
}

static int by_time(const void *left, const void *right, void *context) {
    (void)context;
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

int main(int argument_count, char **arguments) {
    static double microseconds[BURGH_COUNT(calls)][ROUNDS];
    uint32_t residents = argument_count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : 200000;
    sample one = {.home.struct_size = sizeof one.home, .resident.struct_size = sizeof one.resident};
    burgh_status status = burgh_world_create(NULL, &one.world, &one.error);
    status = status == BURGH_OK ? make_town(one.world, residents, &one.error) : status;
    for (uint32_t round = 0; round < ROUNDS && status == BURGH_OK; round++) {
        search work = {&one, round * 7919 % (residents / 8 + 1)};
        status = burgh_inhabitants_each(one.world, consider, &work, &one.error);
        one.new_id = round;
        for (uint32_t call = 0; call < BURGH_COUNT(calls) && status == BURGH_OK; call++) {
            clock_t start = clock();
            status = calls[call].call(&one);
            microseconds[call][round] = (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC;
        }
    }
    for (uint32_t call = 0; call < BURGH_COUNT(calls) && status == BURGH_OK; call++) {
        double first = microseconds[call][0];
        burgh_sort(microseconds[call], ROUNDS, sizeof first, by_time, NULL);
        printf("%-34s median %6.0f us, first %6.0f us\n", calls[call].name,
               microseconds[call][ROUNDS / 2], first);
    }
    if (status != BURGH_OK) {
        (void)fprintf(stderr, "%s\n", one.error.message);
    }
    burgh_snapshot_destroy(one.snapshot);
    burgh_world_destroy(one.world);
    return status == BURGH_OK ? 0 : 1;
}
