// What traffic costs a generated city in the rush hour, with the defaults on and on one thread.
//
// Each city starts at 07:51 with everyone where their day has them. To be quick, its walkers are
// routed until 08:03, when the streets are at their fullest, and are steered from then on.
//
// town-traffic: a whole tick among a million residents, against the same city on foot. The two take
// turns, and the sums count: the ticks hold a renewal of the roads' travel times and of their
// fumes. The city with traffic has to keep within 600 bytes a resident, by the most that it ever
// had from its allocator. edit-roads: 100 m of secondary road added at a door among 200,000
// residents, its commit, and the tick that follows, against a tick with no edit. Each of 16 places
// has its fastest round.
#include "harness.hpp"

#include <burgh/town_traffic.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace {

struct Memory {
    size_t held = 0, most = 0;
};

// A block's size is kept before it.
constexpr size_t header = 64;

void *allocate(void *context, size_t size, size_t) {
    auto *memory = static_cast<Memory *>(context);
    void *block = nullptr;
    if (posix_memalign(&block, header, header + size) != 0) {
        return nullptr;
    }
    *static_cast<size_t *>(block) = size;
    memory->held += size;
    memory->most = std::max(memory->most, memory->held);
    return static_cast<char *>(block) + header;
}

void release(void *context, void *given) {
    void *block = static_cast<char *>(given) - header;
    static_cast<Memory *>(context)->held -= *static_cast<size_t *>(block);
    std::free(block);
}

struct City {
    Memory memory;
    bench::World world{nullptr, burgh_world_destroy};

    City(uint32_t residents, bool has_traffic) {
        burgh_world_def def{};
        def.struct_size = sizeof def;
        def.allocator = {allocate, release, &memory};
        burgh_world *made = nullptr;
        BENCH_OK(burgh_world_create(&def, &made, &error));
        world.reset(made);
        burgh_generator_settings settings;
        burgh_generator_settings_init(&settings, sizeof settings);
        settings.residents = residents;
        burgh_population_def population{};
        population.struct_size = sizeof population;
        population.residents = residents;
        BENCH_OK(burgh_town_generate(made, &settings, &error));
        BENCH_OK(burgh_town_populate(made, &population, &error));
        BENCH_OK(burgh_town_start_at(made, 7.85, &error));
        BENCH_OK(burgh_town_start_air(made, &error));
        BENCH_OK(burgh_streets_prepare(made, &error));
        if (has_traffic) {
            BENCH_OK(burgh_town_start_traffic(made, nullptr, &error));
        }
        move(BURGH_MOVEMENT_ROUTED, 2176);
        move(BURGH_MOVEMENT_STEERED, 64);
    }

    double step(uint64_t ticks) const {
        return bench::time([&] { BENCH_OK(burgh_world_step(world.get(), ticks, &error)); });
    }

    void move(burgh_movement movement, uint64_t ticks) const {
        burgh_daily_life_settings life;
        burgh_daily_life_settings_init(&life, sizeof life);
        life.movement = movement;
        BENCH_OK(burgh_daily_life_configure(world.get(), &life, &error));
        step(ticks);
    }

    burgh_town_summary summary() const {
        burgh_town_summary town{};
        town.struct_size = sizeof town;
        BENCH_OK(burgh_town_summarise(world.get(), &town, &error));
        return town;
    }
};

const bench::Registration town_traffic("town-traffic", 1, [] {
    constexpr uint32_t residents = 1000000, rounds = 16, round_ticks = 16;
    const City driving(residents, true), walking(residents, false);
    bench::Result result{"the city on foot"};
    for (uint32_t round = 0; round < rounds; round++) {
        result.ns += driving.step(round_ticks) / (rounds * round_ticks);
        result.peer_ns += walking.step(round_ticks) / (rounds * round_ticks);
    }
    burgh_traffic_summary traffic{};
    traffic.struct_size = sizeof traffic;
    BENCH_OK(burgh_traffic_summarise(driving.world.get(), &traffic, &error));
    double bytes = static_cast<double>(driving.memory.most) / residents;
    double trips = static_cast<double>(driving.summary().trips_started);
    bench::require(std::abs(trips / static_cast<double>(walking.summary().trips_started) - 1) <
                       0.03,
                   "both make the same trips");
    bench::require(traffic.under_way > residents / 200 && traffic.stuck * 1000 <= traffic.sent,
                   "the traffic flows");
    bench::require(bytes <= 600, bench::format("a resident takes %.0f bytes", bytes));
    result.note = bench::format("%u vehicles, in %.0f bytes a resident against %.0f on foot",
                                traffic.under_way, bytes,
                                static_cast<double>(walking.memory.most) / residents);
    return result;
});

burgh_point2 door_from(const City &city, uint32_t index) {
    burgh_building_def home{};
    home.struct_size = sizeof home;
    while (burgh_building_at(city.world.get(), index++, &home, nullptr) && home.door == nullptr) {
    }
    bench::require(home.door != nullptr, "a building has a door");
    return *home.door;
}

const bench::Registration edit_roads("edit-roads", 0.5, [] {
    constexpr uint32_t places = 16, rounds = 6;
    const City city(200000, true);
    burgh_world *world = city.world.get();
    std::vector<double> commits(places, INFINITY), edited = commits, plain = commits;
    for (uint32_t turn = 0; turn < rounds * places; turn++) {
        uint32_t place = turn % places;
        burgh_point2 door = door_from(city, city.summary().buildings * place / places);
        const burgh_point2 ends[] = {door, {door.x + 80, door.y + 60}};
        burgh_town_street_def street{};
        street.struct_size = sizeof street;
        street.id = 1000000000;
        street.street_class = BURGH_STREET_SECONDARY;
        street.points = ends;
        street.point_count = 2;
        city.step(8);
        plain[place] = std::min(plain[place], city.step(1));
        double commit = bench::time([&] {
            BENCH_OK(burgh_town_street_add(world, &street, &error));
            BENCH_OK(burgh_town_commit(world, &error));
        });
        commits[place] = std::min(commits[place], commit);
        edited[place] = std::min(edited[place], commit + city.step(1));
        BENCH_OK(burgh_town_street_remove(world, street.id, &error));
        BENCH_OK(burgh_town_commit(world, &error));
    }
    auto mean = [](const std::vector<double> &times) {
        return std::accumulate(times.begin(), times.end(), 0.0) / places;
    };
    return bench::Result{
        "a tick with no edit", mean(edited), mean(plain),
        bench::format("the commit takes %.2f ms, and the dearest place %.2f ms in all",
                      mean(commits) / 1e6, *std::max_element(edited.begin(), edited.end()) / 1e6)};
});

} // namespace
