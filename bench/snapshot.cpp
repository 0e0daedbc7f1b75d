// snapshot: take and restore a world of a million entities, against memcpy of their component bytes
// there and back.
//
// Each entity has a position and a velocity of three floats each. Between the take and the restore,
// and again before the next take, a tick moves every entity and replaces a few, so the columns, the
// rows and the free ids all really change; the peer's bytes are changed at the same points. Only
// the copies are timed, on memory that both sides have used before. The peer is one memcpy each
// way, of 24 bytes an entity. Burgh also copies 12 more: its id, its generation and where it lies.
#include "harness.hpp"

#include <burgh/ecs.h>

#include <cstring>

namespace {

constexpr uint32_t entity_count = 1'000'000;

struct Ids {
    burgh_component position, velocity;
};

burgh_component add_vector(burgh_world *world, const char *name) {
    burgh_field field = {};
    field.name = "value";
    field.type = BURGH_TYPE_FLOAT;
    field.size = sizeof(burgh_vector3);
    burgh_component_def def = {};
    def.struct_size = sizeof def;
    def.name = name;
    def.layout = {sizeof(burgh_vector3), 1, &field, nullptr};
    burgh_component component = 0;
    BENCH_OK(burgh_component_register(world, &def, &component, &error));
    return component;
}

void move(burgh_vector3 *positions, burgh_vector3 *velocities, uint32_t count) {
    for (uint32_t row = 0; row < count; row++) {
        velocities[row].x += 1;
        positions[row].x += velocities[row].x;
    }
}

void move_and_replace(burgh_job *job, void *context) {
    const Ids &ids = *static_cast<const Ids *>(context);
    move(static_cast<burgh_vector3 *>(burgh_job_write(job, ids.position)),
         static_cast<burgh_vector3 *>(burgh_job_write(job, ids.velocity)), burgh_job_count(job));
    const burgh_value values[] = {{ids.position, nullptr}, {ids.velocity, nullptr}};
    burgh_commands *commands = burgh_job_commands(job, 0);
    burgh_commands_destroy(commands, burgh_job_entity(job, 0));
    burgh_commands_create(commands, {}, values, 2);
}

bench::World make_moving_world() {
    bench::World world = bench::make_world();
    Ids ids = {add_vector(world.get(), "Position"), add_vector(world.get(), "Velocity")};
    const burgh_value values[] = {{ids.position, nullptr}, {ids.velocity, nullptr}};
    BENCH_OK(burgh_entity_create_many(world.get(), {}, values, 2, entity_count, nullptr, &error));
    const burgh_term terms[] = {{ids.position, BURGH_WRITE}, {ids.velocity, BURGH_WRITE}};
    burgh_system_def def = {};
    def.struct_size = sizeof def;
    def.name = "move";
    def.function = move_and_replace;
    def.context = &ids;
    def.context_size = sizeof ids;
    def.terms = terms;
    def.term_count = 2;
    BENCH_OK(burgh_system_register(world.get(), &def, nullptr, &error));
    return world;
}

double roll_back(burgh_world *world, burgh_snapshot **snapshot) {
    uint64_t hash = burgh_world_hash(world);
    double ns = bench::time([&] { BENCH_OK(burgh_snapshot_take(world, snapshot, &error)); });
    BENCH_OK(burgh_world_step(world, 1, &error));
    ns += bench::time([&] { BENCH_OK(burgh_snapshot_restore(world, *snapshot, &error)); });
    bench::require(burgh_world_hash(world) == hash, "the restored world differs");
    BENCH_OK(burgh_world_step(world, 1, &error));
    return ns;
}

// From Burgh's allocator, so that the peer has the same alignment and huge pages.
using Block = std::unique_ptr<burgh_vector3, void (*)(burgh_vector3 *)>;
constexpr size_t peer_bytes = size_t{entity_count} * 2 * sizeof(burgh_vector3);

Block make_block() {
    void *memory = burgh_allocate(nullptr, 1, peer_bytes);
    bench::require(memory != nullptr, "out of memory");
    return {static_cast<burgh_vector3 *>(std::memset(memory, 0, peer_bytes)),
            [](burgh_vector3 *block) { burgh_release(nullptr, block); }};
}

double copy_there_and_back(burgh_vector3 *live, burgh_vector3 *copy) {
    uint64_t hash = burgh_hash_bytes(live, peer_bytes, 0);
    double ns = bench::time([&] { std::memcpy(copy, live, peer_bytes); });
    move(live, live + entity_count, entity_count);
    ns += bench::time([&] { std::memcpy(live, copy, peer_bytes); });
    bench::require(burgh_hash_bytes(live, peer_bytes, 0) == hash, "the peer's bytes differ");
    move(live, live + entity_count, entity_count);
    return ns;
}

const bench::Registration snapshot_benchmark("snapshot", 0.6, [] {
    bench::World world = make_moving_world();
    Block live = make_block();
    Block copy = make_block();
    burgh_snapshot *snapshot = nullptr;
    bench::Result result = bench::compare(
        "memcpy", entity_count, [&] { return roll_back(world.get(), &snapshot); },
        [&] { return copy_there_and_back(live.get(), copy.get()); });
    burgh_snapshot_destroy(snapshot);
    return result;
});

} // namespace
