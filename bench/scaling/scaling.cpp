// The burgh-scaling command: how whole ticks speed up with threads, and which systems do not.
//
// Each world is built from a scenario and run up to the hour that matters. Then it is forked for
// each number of threads. The fork builds its index of routes, and runs an eighth as many ticks
// again to fill its caches before the timed ones. All the forks must end with one hash.
#include <burgh/io.h>
#include <burgh/nav.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace {

struct Case {
    std::string name;
    uint64_t ticks_before, timed_ticks;
    std::string scenario; // The members, after "burgh".
};

constexpr uint64_t day = BURGH_TICKS_PER_DAY, hour = day / 24;

const std::vector<Case> cases = {
    {"town-3k", 0, day, R"("population": {"residents": 3000})"},
    {"routed-11k", 0, day,
     R"("population": {"residents": 11256, "movement": "routed"}, "air": {"model": "plume"})"},
    {"traffic-30k", hour / 4, hour / 2,
     R"("start_hour": 7.5, "population": {"residents": 30000, "movement": "routed"},
        "traffic": {"walking_distance": 500})"},
    {"rush-100k", hour / 4, 1024, R"("start_hour": 7.85, "population": {"residents": 100000})"},
    {"rush-1m", 1280, 256, R"("start_hour": 7.85, "population": {"residents": 1000000})"},
    {"flock-100k", 8, 128,
     R"("tick_seconds": 0.02, "map": {"size": 600},
        "steering": [{"name": "boid", "behaviours": ["separation", "alignment", "cohesion"]}],
        "prefabs": [{"name": "boid", "steering": "boid"}],
        "spawners": [{"name": "boids", "prefab": "boid", "count": 100000, "at": [0, 0],
                      "size": [500, 500]}])"},
    {"avoid-10k", 8, 256,
     R"("tick_seconds": 0.1, "map": {"size": 600},
        "spawners": [{"name": "east", "prefab": "walker", "count": 5000, "at": [0, 0],
                      "size": [120, 120], "spacing": 0.6, "goal_offset": [200, 0]},
                     {"name": "north", "prefab": "walker", "count": 5000, "at": [0, 0],
                      "size": [120, 120], "spacing": 0.6, "goal_offset": [0, 200]}])"},
    {"air-1024", 0, 2048,
     R"("map": {"size": 5000}, "air": {"model": "cells", "cells": 1024, "updates_per_day": 262144,
        "sources": [{"name": "stack", "x": 0, "y": 0, "grams_per_second": 5}]})"},
};

using World = std::unique_ptr<burgh_world, void (*)(burgh_world *)>;
using Milliseconds = std::map<std::string, double>; // By the name of a system or barrier.

void check(burgh_status status, const burgh_error &error) {
    if (status != BURGH_OK) {
        std::fprintf(stderr, "burgh-scaling: %s\n", error.message);
        std::exit(1);
    }
}

burgh_world_def with_threads(uint32_t threads) {
    burgh_world_def def{};
    def.struct_size = sizeof def;
    def.thread_count = threads;
    return def;
}

World build(const Case &which, uint32_t threads) {
    const std::string text = R"({"burgh": 1, )" + which.scenario + "}";
    burgh_json json{};
    json.text = text.c_str();
    json.size = text.size();
    const burgh_world_def def = with_threads(threads);
    burgh_error error;
    burgh_scenario *scenario = nullptr;
    burgh_world *world = nullptr;
    check(burgh_scenario_parse(&json, nullptr, &scenario, &error), error);
    check(burgh_scenario_build(scenario, &def, &world, &error), error);
    burgh_scenario_destroy(scenario);
    check(burgh_world_step(world, which.ticks_before, &error), error);
    return {world, burgh_world_destroy};
}

void add_timings(const burgh_world *world, double sign, Milliseconds &spent) {
    burgh_timing timing;
    for (uint32_t index = 0; burgh_timing_at(world, index, &timing); index++) {
        spent[timing.name] += sign * static_cast<double>(timing.nanoseconds) / 1e6;
    }
}

// Returns the fork's hash. The whole is under the case's own name.
uint64_t run_fork(const Case &which, const World &start, uint32_t threads, Milliseconds &spent) {
    const burgh_world_def def = with_threads(threads);
    burgh_error error;
    burgh_world *fork = nullptr;
    check(burgh_world_fork(start.get(), &def, &fork, &error), error);
    const World owned(fork, burgh_world_destroy);
    check(burgh_streets_prepare(fork, &error), error);
    check(burgh_world_step(fork, which.timed_ticks / 8, &error), error);
    add_timings(fork, -1, spent);
    const uint64_t began = burgh_clock_nanoseconds();
    check(burgh_world_step(fork, which.timed_ticks, &error), error);
    spent[which.name] = static_cast<double>(burgh_clock_nanoseconds() - began) / 1e6;
    add_timings(fork, 1, spent);
    return burgh_world_hash(fork);
}

// The whole, and under it each system that takes a fiftieth of the time on the most threads.
void print(const Case &which, const std::vector<Milliseconds> &runs) {
    std::multimap<double, std::string, std::greater<>> rows;
    for (const auto &[name, spent] : runs.back()) {
        if (spent >= runs.back().at(which.name) / 50) {
            rows.emplace(spent, name == which.name ? name : "  " + name);
        }
    }
    for (const auto &[spent, label] : rows) {
        const std::string name = label.substr(label.find_first_not_of(' '));
        std::printf("%-26s", label.c_str());
        for (const Milliseconds &run : runs) {
            std::printf(" %7.0f", run.at(name));
        }
        std::printf(" %6.2f\n", runs.front().at(name) / spent);
    }
    std::fflush(stdout);
}

void measure(const Case &which, const std::vector<uint32_t> &thread_counts) {
    const World start = build(which, thread_counts.back());
    std::vector<Milliseconds> runs;
    std::vector<uint64_t> hashes;
    for (uint32_t threads : thread_counts) {
        hashes.push_back(run_fork(which, start, threads, runs.emplace_back()));
        if (hashes.back() != hashes.front()) {
            check(BURGH_ERROR_SYSTEM, {"the hash depends on the number of threads."});
        }
    }
    print(which, runs);
}

} // namespace

int main(int count, char **arguments) {
    std::vector<Case> chosen;
    for (const std::string &name : std::vector<std::string>(arguments + 1, arguments + count)) {
        auto found = std::find_if(cases.begin(), cases.end(),
                                  [&](const Case &which) { return which.name == name; });
        if (found == cases.end()) {
            std::fputs("Usage: burgh-scaling [NAME...]\n\nWith no name, runs all:\n", stderr);
            for (const Case &which : cases) {
                std::fprintf(stderr, "  %s\n", which.name.c_str());
            }
            return 2;
        }
        chosen.push_back(*found);
    }
    std::vector<uint32_t> thread_counts;
    std::printf("%-26s", "Milliseconds on threads:");
    for (uint32_t threads = 1; threads <= burgh_processor_count(); threads *= 2) {
        thread_counts.push_back(threads);
        std::printf(" %7u", threads);
    }
    std::printf(" %6s\n", "Gain");
    for (const Case &which : chosen.empty() ? cases : chosen) {
        measure(which, thread_counts);
    }
}
