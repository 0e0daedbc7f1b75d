/* The studio's clock: how many ticks are due as real time passes. A world that cannot keep up runs
 * slower, and never skips a tick. */
#include "studio/pace.h"

#include "base/error.h"

#include <math.h>

enum { SLICE_NANOSECONDS = 10000000 };
#define MAX_ARREARS_SECONDS 0.25

static void reckon(burgh_pace *pace, double ticks_per_second, uint64_t now) {
    double seconds = (double)(now - pace->reckoned) * 1e-9;
    double most = 1 + MAX_ARREARS_SECONDS * ticks_per_second;
    pace->owed = pace->is_playing ? fmin(pace->owed + seconds * ticks_per_second, most) : 0;
    pace->reckoned = now;
}

static bool is_due(const burgh_pace *pace, const burgh_world *world) {
    return burgh_world_tick(world) < pace->hurry_until || pace->owed >= 1;
}

void burgh_pace_pause(burgh_pace *pace) {
    pace->is_playing = false;
    pace->hurry_until = 0;
    pace->owed = 0;
}

burgh_status burgh_pace_run(burgh_pace *pace, burgh_world *world, uint64_t *idle_nanoseconds,
                            burgh_error *error) {
    double ticks_per_second = pace->speed / burgh_world_tick_seconds(world);
    uint64_t start = burgh_clock_nanoseconds();
    reckon(pace, ticks_per_second, start);
    *idle_nanoseconds = 0;
    while (is_due(pace, world)) {
        pace->owed = fmax(pace->owed - 1, 0);
        BURGH_TRY(burgh_world_step(world, 1, error));
        if (burgh_world_tick(world) == pace->pause_at) {
            burgh_pace_pause(pace);
        }
        if (burgh_clock_nanoseconds() - start > SLICE_NANOSECONDS) {
            return BURGH_OK;
        }
    }
    double until_next = pace->is_playing ? (1 - pace->owed) / ticks_per_second * 1e9 : INFINITY;
    *idle_nanoseconds = (uint64_t)fmin(until_next, SLICE_NANOSECONDS);
    return BURGH_OK;
}
