#include <burgh/burgh.h>

#include <stdio.h>

int main(void) {
    burgh_world *world;
    burgh_error error;
    burgh_town_summary town = {.struct_size = sizeof town};
    bool failed = burgh_world_create(BURGH_DEF(burgh_world_def, .seed = 7), &world, &error) ||
                  burgh_town_install(world, &error) || burgh_town_generate(world, NULL, &error) ||
                  burgh_town_populate(world, NULL, &error) ||
                  burgh_world_step(world, BURGH_TICKS_PER_DAY / 3, &error) ||
                  burgh_town_summarise(world, &town, &error);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        printf("At 08:00, %u of %u residents are out walking.\n", town.residents_walking,
               town.residents);
    }
    burgh_world_destroy(world);
    return failed;
}
