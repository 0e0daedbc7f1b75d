// Registering benchmarks, and timing two sides fairly.
#pragma once

#include <burgh/ecs.h>

#include <functional>
#include <memory>
#include <string>

namespace bench {

struct Result {
    std::string peer;
    double ns = 0;      // Burgh, per item, on one thread.
    double peer_ns = 0; // The peer, likewise.
    std::string note{}; // Other figures worth printing, such as the gain from a second thread.
};

// A static one adds a benchmark: `const bench::Registration air("air-256", 10, [] { ... });`
struct Registration {
    Registration(const char *name, double target_ratio, std::function<Result()> run);
};

// One side of a comparison: does one round, and returns the nanoseconds that count.
using Round = std::function<double()>;

// Nanoseconds that `work` takes.
double time(const std::function<void()> &work);

// Alternates the two sides, for about `seconds` and at least `rounds` times, and gives each its
// fastest round divided by `items`. The fastest is the one that other programs disturbed least.
Result compare(const std::string &peer, double items, const Round &ours, const Round &theirs,
               double seconds = 3, int rounds = 5);

// The fastest of `rounds` rounds.
double fastest(const Round &round, int rounds = 5);

// Stops the benchmark, for instance when the two sides did not do the same work.
void require(bool condition, const std::string &what);

std::string format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

using World = std::unique_ptr<burgh_world, void (*)(burgh_world *)>;
World make_world(uint32_t threads = 1, double tick_seconds = 0);

} // namespace bench

// Makes a call that must succeed. The call can pass `&error`.
#define BENCH_OK(call)                                                                             \
    do {                                                                                           \
        burgh_error error = {};                                                                    \
        if ((call) != BURGH_OK) {                                                                  \
            bench::require(false, std::string(#call ": ") + error.message);                        \
        }                                                                                          \
    } while (0)
