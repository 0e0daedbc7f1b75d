// The real pet system serves 100,000 requests in one tick, barrier included, against the same
// changes made directly in EnTT through storages in hand. Between rounds, both sides destroy the
// creatures and renew the requests, untimed, so both reuse their memory.
#include "harness.hpp"

#include <burgh/town.h>

#include <entt/entity/registry.hpp>

#include <array>
#include <vector>

namespace {

constexpr uint32_t pet_count = 100000;
constexpr uint32_t building_count = 20000;
constexpr uint32_t spawn_interval = 16;

// Pets of one building are neighbours in the table, as a town's builder leaves them.
uint32_t home_of(uint32_t pet) {
    return pet / (pet_count / building_count);
}

uint32_t goal_of(uint32_t pet) {
    return pet * 7919 % building_count;
}

class Ours {
  public:
    Ours() {
        BENCH_OK(burgh_pets_install(world.get(), &error));
        const burgh_value place = {BURGH_TRANSFORM, nullptr};
        const burgh_value household = {find("HouseholdPet"), nullptr};
        BENCH_OK(burgh_entity_create_many(world.get(), {}, &place, 1, building_count,
                                          buildings.data(), &error));
        BENCH_OK(burgh_entity_create_many(world.get(), {}, &household, 1, pet_count, pets.data(),
                                          &error));
    }

    double round() {
        burgh_component building = find("CurrentBuilding");
        burgh_component target = find("Target");
        for (uint32_t pet = 0; pet < pet_count; pet++) {
            BENCH_OK(burgh_entity_set(world.get(), pets[pet], building, &buildings[home_of(pet)],
                                      &error));
            BENCH_OK(
                burgh_entity_set(world.get(), pets[pet], target, &buildings[goal_of(pet)], &error));
        }
        double time = bench::time([&] { BENCH_OK(burgh_world_step(world.get(), 1, &error)); });
        burgh_component transport = find("CurrentTransport");
        std::vector<burgh_entity> creatures(pet_count);
        BENCH_OK(burgh_entity_get_many(world.get(), pets.data(), pet_count, transport,
                                       creatures.data(), &error));
        BENCH_OK(burgh_entity_destroy_many(world.get(), creatures.data(), pet_count, &error));
        // The clean-up system drops the links to the dead creatures on the way.
        BENCH_OK(burgh_world_step(world.get(), spawn_interval - 1, &error));
        bench::require(!burgh_entity_has(world.get(), pets.back(), transport), "a link was left");
        return time;
    }

  private:
    burgh_component find(const char *name) const {
        return burgh_component_find(world.get(), name);
    }

    bench::World world = bench::make_world();
    std::vector<burgh_entity> buildings = std::vector<burgh_entity>(building_count);
    std::vector<burgh_entity> pets = std::vector<burgh_entity>(pet_count);
};

template <int kind> struct Link { entt::entity entity; };
using HouseholdPet = Link<0>;
using Target = Link<1>;
using CurrentBuilding = Link<2>;
using CurrentTransport = Link<3>;
using PrefabRef = Link<4>;
using Pet = Link<5>;
using Owner = Link<6>;
struct Seed {
    uint64_t seed;
};
struct TripSource {
    entt::entity building;
    uint32_t delay;
};
struct Lane {
    uint32_t street;
};
struct Unspawned {};
struct Deleted {};
struct Temp {};

class Theirs {
  public:
    Theirs() {
        registry.create(breeds.begin(), breeds.end());
        registry.create(buildings.begin(), buildings.end());
        registry.create(pets.begin(), pets.end());
        registry.insert<burgh_transform>(buildings.begin(), buildings.end());
        registry.insert<HouseholdPet>(pets.begin(), pets.end());
    }

    double round() {
        for (uint32_t pet = 0; pet < pet_count; pet++) {
            registry.emplace<CurrentBuilding>(pets[pet], buildings[home_of(pet)]);
            registry.emplace<Target>(pets[pet], buildings[goal_of(pet)]);
        }
        double time = bench::time([&] { serve(); });
        auto creatures = registry.view<Pet>();
        bench::require(creatures.size() == pet_count && registry.storage<CurrentBuilding>().empty(),
                       "EnTT did not serve every request");
        std::vector<entt::entity> doomed(creatures.begin(), creatures.end());
        registry.destroy(doomed.begin(), doomed.end());
        registry.clear<CurrentTransport>();
        return time;
    }

  private:
    void serve() {
        auto &places = registry.storage<burgh_transform>();
        auto &targets = registry.storage<Target>();
        auto &homes = registry.storage<CurrentBuilding>();
        auto &transports = registry.storage<CurrentTransport>();
        auto &prefabs = registry.storage<PrefabRef>();
        auto &creatures = registry.storage<Pet>();
        auto &owners = registry.storage<Owner>();
        auto &seeds = registry.storage<Seed>();
        auto &sources = registry.storage<TripSource>();
        auto &waiting = registry.storage<Unspawned>();
        auto &lanes = registry.storage<Lane>();
        auto requests = registry.view<HouseholdPet, Target>(entt::exclude<Deleted, Temp>);
        requests.use<HouseholdPet>();
        for (entt::entity record : requests) {
            entt::entity target = targets.get(record).entity;
            if (homes.contains(record) && !transports.contains(record) && registry.valid(target)) {
                entt::entity building = homes.get(record).entity;
                uint64_t seed = (entt::to_integral(record) + 1ULL) * 0x9E3779B97F4A7C15U;
                entt::entity creature = registry.create();
                prefabs.emplace(creature, breeds[seed >> 62]);
                places.emplace(creature, places.get(building));
                targets.emplace(creature, target);
                creatures.emplace(creature, record);
                owners.emplace(creature, record);
                seeds.emplace(creature, seed);
                sources.emplace(creature, building, 512U);
                waiting.emplace(creature);
                lanes.emplace(creature);
                transports.emplace(record, creature);
                homes.erase(record);
            }
            targets.erase(record);
        }
    }

    entt::registry registry;
    std::array<entt::entity, 4> breeds{};
    std::vector<entt::entity> buildings = std::vector<entt::entity>(building_count);
    std::vector<entt::entity> pets = std::vector<entt::entity>(pet_count);
};

const bench::Registration spawn_wave("spawn-wave", 2, [] {
    Ours ours;
    Theirs theirs;
    return bench::compare(
        "EnTT", pet_count, [&] { return ours.round(); }, [&] { return theirs.round(); });
});

} // namespace
