// town-year and town-focus: towns whose walkers are routed, against release 1.0, which steers them.
//
// town-year is 30 days of Neuss in Chicago's recorded wind, with `plume` air, its roads and works,
// against one day of the release with its own air. They take turns, a day of ours to a thirtieth of
// theirs. Without BURGH_TEST_DATA it is a generated town with as many residents. The item is a day.
//
// town-focus is a generated city of four million, with a focus circle of 500 m at its middle,
// against one of a million on the release. Each runs from 07:51 to 08:06, the height of the rush
// hour, and then they take turns. The item is a tick. The bytes are all that the city then has on
// the heap, with its map, its index of routes and its air.
#include "town_race.hpp"

#include <malloc.h>

namespace {

using bench::Build;
using bench::build_town;
using bench::Side;

const bench::Registration year("town-year", 12, [] {
    constexpr uint32_t days = 30;
    bool is_real = std::getenv("BURGH_TEST_DATA") != nullptr;
    std::string town = R"({"burgh": 1,)";
    town += is_real
                ? R"("map": {"osm": "maps/neuss.osm.pbf"}, "wind": {"record": "wind/chicago.epw"},)"
                : "";
    town += R"("population": {"residents": 11256)";
    Side ours = build_town(Build::current(),
                           town + R"(, "movement": "routed"}, "air": {"model": "plume"}})");
    Side theirs = build_town(Build::release(), town + "}}");
    for (uint64_t day = 0; day < days; day++) {
        ours.step(BURGH_TICKS_PER_DAY);
        theirs.step((day + 1) * BURGH_TICKS_PER_DAY / days - day * BURGH_TICKS_PER_DAY / days);
    }
    bench::require_alike(static_cast<double>(ours.summary().trips_finished) / days,
                         static_cast<double>(theirs.summary().trips_finished), "trips a day");
    return bench::Result{"release 1.0", ours.ns / days, theirs.ns,
                         bench::format("a year of %s in %.1f minutes",
                                       is_real ? "Neuss" : "a generated town",
                                       ours.ns / days * 365 / 60e9)};
});

double bytes_on_the_heap() {
    struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

const bench::Registration focus("town-focus", 1, [] {
    constexpr uint32_t residents = 4000000, turns = 16, ticks_a_turn = 32;
    const char *city = R"({"burgh": 1, "start_hour": 7.85, "population": {"residents": %u%s}})";
    double bytes = bytes_on_the_heap();
    Side ours =
        build_town(Build::current(), bench::format(city, residents, R"(, "movement": "routed")"));
    const burgh_focus_circle circle{{0, 0}, 500};
    BENCH_OK(burgh_town_set_focus(ours.world.get(), &circle, 1, &error));
    ours.step(BURGH_TICKS_PER_DAY / 24 / 4);
    bytes = bytes_on_the_heap() - bytes;
    Side theirs = build_town(Build::release(), bench::format(city, residents / 4, ""));
    theirs.step(BURGH_TICKS_PER_DAY / 24 / 4);
    ours.ns = theirs.ns = 0;
    for (uint32_t turn = 0; turn < turns; turn++) {
        ours.step(ticks_a_turn);
        theirs.step(ticks_a_turn);
    }
    auto walkers = static_cast<double>(ours.summary().trips_under_way);
    auto their_walkers = static_cast<double>(theirs.summary().trips_under_way);
    bench::require(walkers > 3.6 * their_walkers, "the same share of both is walking");
    return bench::Result{"release 1.0, 1M", ours.ns / (turns * ticks_a_turn),
                         theirs.ns / (turns * ticks_a_turn),
                         bench::format("%.0f walkers against %.0f, in %.0f bytes a resident",
                                       walkers, their_walkers, bytes / residents)};
});

} // namespace
