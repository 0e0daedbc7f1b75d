/* Opens the studio on a program's own world. The Throttle, the behaviour and the merger in trams.c
 * show up in the inspector and the editor, though neither file says a word about them to it. */
#include "trams.h"

#include <burgh/studio.h>

#include <stdio.h>

#define LINE_METRES 400.0

/* A tram that leaves at the east end comes back at the west. */
static void close_the_loop(burgh_job *job, void *context) {
    (void)context;
    burgh_transform *transforms = burgh_job_write(job, BURGH_TRANSFORM);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        if (transforms[row].position.x > LINE_METRES / 2) {
            transforms[row].position.x -= LINE_METRES;
        }
    }
}

static void print_line(void *context, const char *message) {
    (void)context;
    (void)puts(message);
    (void)fflush(stdout);
}

int main(void) {
    burgh_error error;
    burgh_world *world = create_tram_world(
        BURGH_DEF(burgh_world_def, .tick_seconds = 0.05, .log = {print_line, NULL}), &error);
    for (int tram = 0; tram < 8; tram++) {
        add_tram(world, 45.0 * tram - 160, (float)(14 - tram), &error);
    }
    const burgh_term moves = {BURGH_TRANSFORM, BURGH_WRITE};
    check(burgh_system_register(world,
                                BURGH_DEF(burgh_system_def, .name = "trams.loop",
                                          .function = close_the_loop, .terms = &moves,
                                          .term_count = 1),
                                NULL, &error),
          &error);

    const burgh_studio_def def = {sizeof def, BURGH_STUDIO_ANY_PORT, .title = "Trams"};
    check(burgh_studio_run(world, &def, &error), &error);
    burgh_world_destroy(world);
    return 0;
}
