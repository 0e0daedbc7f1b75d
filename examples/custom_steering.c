/* Runs two trams, which the behaviour and the merger in trams.c keep apart. */
#include "trams.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    burgh_error error;
    burgh_world *world = create_tram_world(BURGH_DEF(burgh_world_def, .tick_seconds = 0.1), &error);
    burgh_entity slow = add_tram(world, 100, 5, &error);
    burgh_entity fast = add_tram(world, 0, 15, &error);
    check(burgh_world_step(world, 1200, &error), &error);

    const burgh_transform *ahead = burgh_entity_get(world, slow, BURGH_TRANSFORM);
    const burgh_transform *behind = burgh_entity_get(world, fast, BURGH_TRANSFORM);
    printf("The fast tram follows %.1f m behind the slow one.\n",
           ahead->position.x - behind->position.x);
    burgh_world_destroy(world);
    return EXIT_SUCCESS;
}
