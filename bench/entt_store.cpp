// The entity store against EnTT, on a million entities with two 8-byte components.
//
// EnTT gets its fastest way for each task: an owning group to iterate, range calls on its storages
// to create, add and remove, and a storage in hand to look up. Burgh adds and removes through
// its range commands, and its time includes the recording and the barriers.
#include "harness.hpp"

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

namespace {

constexpr uint32_t count = 1000000;

struct Position {
    float x, y;
};
struct Velocity {
    float x, y;
};
struct Extra {
    float x, y;
};

// Every side of `iterate` runs this same machine code, so only the stores differ.
__attribute__((noinline)) void move_all(Position *__restrict positions,
                                        const Velocity *__restrict velocities, size_t rows) {
    for (size_t row = 0; row < rows; row++) {
        positions[row].x += velocities[row].x;
        positions[row].y += velocities[row].y;
    }
}

struct Inputs {
    std::vector<Position> positions = std::vector<Position>(count);
    std::vector<Velocity> velocities = std::vector<Velocity>(count, Velocity{1, 2});

    Inputs() {
        for (uint32_t index = 0; index < count; index++) {
            positions[index] = {static_cast<float>(index % 1024), 0};
        }
    }
};

struct Ours {
    bench::World world;
    burgh_component position = pair("Position"), velocity = pair("Velocity"), extra = pair("Extra");
    std::vector<burgh_entity> entities = std::vector<burgh_entity>(count);

    explicit Ours(bench::World made = bench::make_world()) : world(std::move(made)) {
    }

    burgh_component pair(const char *name) const {
        burgh_field field = {};
        field.name = "xy";
        field.type = BURGH_TYPE_FLOAT;
        field.size = sizeof(Position);
        burgh_component_def def = {};
        def.struct_size = sizeof def;
        def.name = name;
        def.layout = {sizeof(Position), 1, &field, nullptr};
        burgh_component component = 0;
        BENCH_OK(burgh_component_register(world.get(), &def, &component, &error));
        return component;
    }

    void create(const Inputs &inputs) {
        const burgh_value columns[] = {{position, inputs.positions.data()},
                                       {velocity, inputs.velocities.data()}};
        BENCH_OK(
            burgh_entity_create_many(world.get(), {}, columns, 2, count, entities.data(), &error));
    }

    void add_system(const char *name, burgh_job_function *function, void *context,
                    const std::vector<burgh_term> &terms, uint32_t interval = 1,
                    uint32_t offset = 0) const {
        burgh_system_def def = {};
        def.struct_size = sizeof def;
        def.name = name;
        def.function = function;
        def.context = context;
        def.terms = terms.data();
        def.term_count = static_cast<uint32_t>(terms.size());
        def.interval = interval;
        def.offset = offset;
        BENCH_OK(burgh_system_register(world.get(), &def, nullptr, &error));
    }

    double step() const {
        return bench::time([&] { BENCH_OK(burgh_world_step(world.get(), 1, &error)); });
    }

    uint32_t count_with(burgh_component component) const {
        burgh_term term = {component, BURGH_READ};
        burgh_query query = 0;
        BENCH_OK(burgh_query_register(world.get(), &term, 1, &query, &error));
        return burgh_query_count(world.get(), query);
    }
};

struct Theirs {
    entt::registry registry;
    std::vector<entt::entity> entities = std::vector<entt::entity>(count);

    void create(const Inputs &inputs) {
        registry.storage<entt::entity>().reserve(count);
        registry.create(entities.begin(), entities.end());
        auto &positions = registry.storage<Position>();
        auto &velocities = registry.storage<Velocity>();
        positions.reserve(count);
        velocities.reserve(count);
        positions.insert(entities.begin(), entities.end(), inputs.positions.begin());
        velocities.insert(entities.begin(), entities.end(), inputs.velocities.begin());
    }
};

std::vector<uint32_t> shuffled_indices() {
    std::vector<uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    std::shuffle(indices.begin(), indices.end(), std::mt19937(1));
    return indices;
}

template <typename Item>
std::vector<Item> pick(const std::vector<Item> &items, const std::vector<uint32_t> &indices) {
    std::vector<Item> picked;
    picked.reserve(indices.size());
    for (uint32_t index : indices) {
        picked.push_back(items[index]);
    }
    return picked;
}

void move_rows(burgh_job *job, void *context) {
    const auto *ours = static_cast<const Ours *>(context);
    move_all(static_cast<Position *>(burgh_job_write(job, ours->position)),
             static_cast<const Velocity *>(burgh_job_read(job, ours->velocity)),
             burgh_job_count(job));
}

void start_moving(Ours &ours, const Inputs &inputs) {
    ours.create(inputs);
    ours.add_system("move", move_rows, &ours,
                    {{ours.position, BURGH_WRITE}, {ours.velocity, BURGH_READ}});
}

// Each side is timed on its second pass, so that none pays for what another left in the cache.
bench::Round warmed(const bench::Round &round) {
    return [round] {
        round();
        return round();
    };
}

bench::Result iterate() {
    Inputs arrays;
    Ours ours;
    Ours two_threads(bench::make_world(2));
    Theirs theirs;
    start_moving(ours, arrays);
    start_moving(two_threads, arrays);
    theirs.create(arrays);
    bench::Result result =
        bench::compare("bare loop", count, warmed([&] { return ours.step(); }), warmed([&] {
                           return bench::time([&] {
                               move_all(arrays.positions.data(), arrays.velocities.data(), count);
                           });
                       }));
    const auto *last = static_cast<const Position *>(
        burgh_entity_get(ours.world.get(), ours.entities.back(), ours.position));
    bench::require(last->x == arrays.positions.back().x && last->y > 0, "positions differ");

    auto group = theirs.registry.group<Position, Velocity>();
    double entt = bench::fastest(
        [&] {
            return bench::time([&] {
                group.each([](Position &position, const Velocity &velocity) {
                    position = {position.x + velocity.x, position.y + velocity.y};
                });
            });
        },
        200);
    double alone = bench::fastest([&] { return ours.step(); }, 500);
    double shared = bench::fastest([&] { return two_threads.step(); }, 500);
    result.note = bench::format("EnTT %.3f ns; second thread %.2fx", entt / count, alone / shared);
    return result;
}

double bytes_per_entity(const Inputs &inputs) {
    static_assert(sizeof(Position) == 8 && sizeof(Velocity) == 8);
    size_t bytes = 0;
    burgh_world_def def = {};
    def.struct_size = sizeof def;
    def.allocator = {[](void *total, size_t size, size_t) {
                         *static_cast<size_t *>(total) += size;
                         return burgh_allocate(nullptr, 1, size);
                     },
                     [](void *, void *memory) { burgh_release(nullptr, memory); }, &bytes};
    burgh_world *world = nullptr;
    BENCH_OK(burgh_world_create(&def, &world, &error));
    Ours(bench::World(world, burgh_world_destroy)).create(inputs);
    return static_cast<double>(bytes) / count;
}

// Each round starts from a new world or registry, so both pay for fresh memory.
bench::Result create() {
    Inputs inputs;
    bench::Result result = bench::compare(
        "EnTT", count,
        [&] {
            Ours ours;
            double time = bench::time([&] { ours.create(inputs); });
            bench::require(ours.count_with(ours.velocity) == count, "Burgh lacks entities");
            return time;
        },
        [&] {
            Theirs theirs;
            double time = bench::time([&] { theirs.create(inputs); });
            bench::require(theirs.registry.storage<Velocity>().size() == count,
                           "EnTT lacks entities");
            return time;
        });
    result.note = bench::format("%.1f bytes an entity", bytes_per_entity(inputs));
    return result;
}

struct Churn {
    burgh_component extra;
    std::vector<burgh_entity> entities;
    std::vector<Extra> values = std::vector<Extra>(entities.size(), Extra{3, 4});
    bool one_by_one = false;
};

void add_extra(burgh_job *job, void *context) {
    const auto *churn = static_cast<const Churn *>(context);
    burgh_commands *commands = burgh_job_commands(job, 0);
    auto total = static_cast<uint32_t>(churn->entities.size());
    for (uint32_t index = 0; churn->one_by_one && index < total; index++) {
        burgh_commands_set(commands, churn->entities[index], churn->extra, &churn->values[index]);
    }
    if (!churn->one_by_one) {
        burgh_commands_set_many(commands, churn->entities.data(), total, churn->extra,
                                churn->values.data());
    }
}

void remove_extra(burgh_job *job, void *context) {
    const auto *churn = static_cast<const Churn *>(context);
    burgh_commands *commands = burgh_job_commands(job, 0);
    auto total = static_cast<uint32_t>(churn->entities.size());
    for (uint32_t index = 0; churn->one_by_one && index < total; index++) {
        burgh_commands_remove(commands, churn->entities[index], churn->extra);
    }
    if (!churn->one_by_one) {
        burgh_commands_remove_many(commands, churn->entities.data(), total, churn->extra);
    }
}

bench::Result add_and_remove(const std::vector<uint32_t> &indices) {
    Inputs inputs;
    Ours ours;
    Theirs theirs;
    ours.create(inputs);
    theirs.create(inputs);
    Churn churn = {ours.extra, pick(ours.entities, indices)};
    std::vector<entt::entity> chosen = pick(theirs.entities, indices);
    ours.add_system("add", add_extra, &churn, {}, 2, 0);
    ours.add_system("remove", remove_extra, &churn, {}, 2, 1);
    auto &extras = theirs.registry.storage<Extra>();
    auto items = static_cast<double>(indices.size());
    bench::Result result = bench::compare(
        "EnTT", items,
        [&] {
            double time = ours.step();
            bench::require(ours.count_with(ours.extra) == indices.size(), "Burgh did not add");
            time += ours.step();
            bench::require(ours.count_with(ours.extra) == 0, "Burgh did not remove");
            return time;
        },
        [&] {
            double time = bench::time(
                [&] { extras.insert(chosen.begin(), chosen.end(), churn.values.begin()); });
            bench::require(extras.size() == indices.size(), "EnTT did not add");
            time += bench::time([&] { extras.erase(chosen.begin(), chosen.end()); });
            bench::require(extras.empty(), "EnTT did not remove");
            return time;
        });
    churn.one_by_one = true;
    double single = bench::fastest(
        [&] {
            double time = ours.step();
            return time + ours.step();
        },
        20);
    result.note = bench::format("one command each: %.1f ns", single / items);
    return result;
}

bench::Result add_remove() {
    std::vector<uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return add_and_remove(indices);
}

bench::Result add_remove_scattered() {
    std::vector<uint32_t> indices = shuffled_indices();
    indices.resize(count / 10);
    return add_and_remove(indices);
}

bench::Result random_get() {
    Inputs inputs;
    Ours ours;
    Theirs theirs;
    ours.create(inputs);
    theirs.create(inputs);
    std::vector<uint32_t> order = shuffled_indices();
    std::vector<burgh_entity> our_order = pick(ours.entities, order);
    std::vector<entt::entity> their_order = pick(theirs.entities, order);
    std::vector<Position> our_values(count);
    std::vector<Position> their_values(count);
    const auto &positions = theirs.registry.storage<Position>();
    bench::Result result = bench::compare(
        "EnTT", count,
        [&] {
            return bench::time([&] {
                BENCH_OK(burgh_entity_get_many(ours.world.get(), our_order.data(), count,
                                               ours.position, our_values.data(), &error));
            });
        },
        [&] {
            return bench::time([&] {
                for (uint32_t index = 0; index < count; index++) {
                    their_values[index] = positions.get(their_order[index]);
                }
            });
        });
    bench::require(std::equal(our_values.begin(), our_values.end(), their_values.begin(),
                              [](Position left, Position right) { return left.x == right.x; }),
                   "the values differ");
    double single = bench::fastest([&] {
        return bench::time([&] {
            for (uint32_t index = 0; index < count; index++) {
                our_values[index] = *static_cast<const Position *>(
                    burgh_entity_get(ours.world.get(), our_order[index], ours.position));
            }
        });
    });
    result.note = bench::format("one call each: %.1f ns", single / count);
    return result;
}

__attribute__((noinline)) void do_nothing(burgh_job *, void *) {
    asm volatile("");
}

// One call of burgh_world_step for each tick, as a game makes.
bench::Result quiet_tick() {
    constexpr int ticks = 10000;
    Ours ours;
    std::vector<burgh_job_function *> functions(100, do_nothing);
    for (size_t index = 0; index < functions.size(); index++) {
        ours.add_system(bench::format("system %zu", index).c_str(), do_nothing, nullptr, {},
                        UINT32_MAX, UINT32_MAX - 1);
    }
    bench::Result result = bench::compare(
        "100 empty calls", ticks,
        [&] {
            return bench::time([&] {
                for (int tick = 0; tick < ticks; tick++) {
                    BENCH_OK(burgh_world_step(ours.world.get(), 1, nullptr));
                }
            });
        },
        [&] {
            return bench::time([&] {
                for (int tick = 0; tick < ticks; tick++) {
                    for (burgh_job_function *function : functions) {
                        function(nullptr, nullptr);
                    }
                }
            });
        },
        1);
    burgh_timing timing = {};
    bench::require(burgh_timing_at(ours.world.get(), 0, &timing) && timing.runs == 0,
                   "a system ran");
    return result;
}

const bench::Registration registrations[] = {
    {"iterate", 0.95, iterate},      {"create", 4, create},
    {"add-remove", 1.5, add_remove}, {"add-remove-scattered", 0, add_remove_scattered},
    {"random-get", 0.7, random_get}, {"quiet-tick", 1, quiet_tick},
};

} // namespace
