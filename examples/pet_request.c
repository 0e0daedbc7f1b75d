/* A pet request: a dog at home is only a record, and gets a body when it is sent to the park. */
#include <burgh/town.h>

#include <inttypes.h>
#include <stdio.h>

static const burgh_point2 lane[] = {{-20, 0}, {120, 0}};
static const burgh_point2 house[] = {{-5, 5}, {5, 5}, {5, 15}, {-5, 15}};
static const burgh_point2 green[] = {{95, 5}, {105, 5}, {105, 15}, {95, 15}};

static bool send_dog(burgh_world *world, burgh_error *error) {
    const burgh_town_street_def street = {sizeof street, .id = 1, .points = lane, .point_count = 2};
    const burgh_building_def home = {sizeof home, BURGH_USE_HOME, 1, house, .point_count = 4};
    const burgh_building_def park = {sizeof park, BURGH_USE_PARK, 2, green, .point_count = 4};
    const burgh_household_def family = {sizeof family, .id = 1, .home = home.id,
                                        .pets = (const char *[]){"dog"}, .pet_count = 1};
    burgh_entity target, records[2]; /* The resident, then the dog. */
    return !burgh_town_install(world, error) && !burgh_town_street_add(world, &street, error) &&
           !burgh_building_add(world, &home, NULL, error) &&
           !burgh_building_add(world, &park, &target, error) && !burgh_town_commit(world, error) &&
           !burgh_household_add(world, &family, records, error) &&
           !burgh_events_subscribe(world, burgh_component_find(world, "TripEvent"), error) &&
           !burgh_trip_request(world, records[1], target, error);
}

int main(void) {
    static const char *const outcomes[] = {"steps out", "arrives", "finds no way", "gives up"};
    burgh_world *world;
    burgh_error error;
    bool ran = !burgh_world_create(NULL, &world, &error) && send_dog(world, &error) &&
               !burgh_world_step(world, 2000, &error);
    for (burgh_event_copy event; ran && burgh_events_next(world, &event);) {
        const burgh_trip_event *trip = event.data;
        printf("Tick %" PRIu64 ": the dog %s.\n", event.tick, outcomes[trip->outcome]);
    }
    if (!ran) {
        fprintf(stderr, "%s\n", error.message);
    }
    burgh_world_destroy(world);
    return ran ? 0 : 1;
}
