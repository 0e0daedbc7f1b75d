// town-scale: the cost of a walker for a tick in the rush hour, in a generated city of a million
// residents, against the same in one of 100,000.
//
// Each city starts at 07:51 with everyone where their day has them, and runs until about 7% are
// walking and none is still at its door for a route, as some are after so sudden a start. The timed
// ticks are whole ones through burgh_world_step, on one thread: daily life, spawning, routes,
// steering, avoidance, air and exposure. Their time is divided by the trips under way, and each
// city is given its best of three rounds.
#include "rush_hour.hpp"

namespace {

constexpr uint32_t round_ticks = 128;
constexpr int rounds = 3;

struct Rush {
    double ns_per_walker = 0;
    double ticks_per_second = 0;
    double walkers = 0;
};

double walkers_in(const burgh_world *world) {
    burgh_town_summary summary{};
    summary.struct_size = sizeof summary;
    BENCH_OK(burgh_town_summarise(world, &summary, &error));
    bench::require(summary.trips_stuck == 0, "nobody is stuck");
    return static_cast<double>(summary.trips_under_way);
}

Rush run_rush(uint32_t residents) {
    bench::World world = bench::make_rush_hour(residents);
    BENCH_OK(burgh_world_step(world.get(), 512, &error));
    Rush best;
    for (int round = 0; round < rounds; round++) {
        double before = walkers_in(world.get());
        double ns =
            bench::time([&] { BENCH_OK(burgh_world_step(world.get(), round_ticks, &error)); });
        double walkers = (before + walkers_in(world.get())) / 2;
        Rush rush{ns / round_ticks / walkers, round_ticks * 1e9 / ns, walkers};
        best = round == 0 || rush.ns_per_walker < best.ns_per_walker ? rush : best;
    }
    return best;
}

const bench::Registration town_scale("town-scale", 0.7, [] {
    Rush town = run_rush(100000);
    Rush city = run_rush(1000000);
    bench::require(city.walkers > 8 * town.walkers && city.walkers < 12 * town.walkers,
                   "the same share of both is walking");
    return bench::Result{"100k residents", city.ns_per_walker, town.ns_per_walker,
                         bench::format("%.0f walkers at %.0f ticks a second on one thread",
                                       city.walkers, city.ticks_per_second)};
});

} // namespace
