// avoid-10k: one tick of 10,000 agents that avoid each other.
//
// Agents 0.4 m wide stand one to a square metre and each walks its own random way, so that about
// 12 are within the 2 m that they look, and nearly all are in somebody's way. Ticks are 0.1 s.
//
// Burgh runs a whole tick through the public API: seek, the merger, ORCA on the 10 nearest, and the
// mover. DetourCrowd runs at its lowest avoidance quality, and minds at most 6
// neighbours. It is spared all path work: its agents are given velocities, on a mesh of one
// polygon. Afterwards both crowds must have made headway, and few bodies may overlap.
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <burgh/steer.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "harness.hpp"

namespace {

constexpr int side = 100;
constexpr int agent_count = side * side;
constexpr float radius = 0.2F;
constexpr float speed = 1.34F;
constexpr float range = 2;
constexpr float tick_seconds = 0.1F;
constexpr unsigned short mesh_metres = 200;
constexpr int warm_up_ticks = 10;
constexpr int timed_ticks = 30;

struct Agent {
    burgh_point2 start, heading;
};

std::vector<Agent> make_agents() {
    burgh_random random = burgh_random_stream(1, 0, 0);
    std::vector<Agent> agents;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            double x = 50 + column + 0.55 * burgh_random_unit(&random);
            double y = 50 + row + 0.55 * burgh_random_unit(&random);
            double angle = 2 * M_PI * burgh_random_unit(&random);
            agents.push_back({{x, y}, {std::cos(angle), std::sin(angle)}});
        }
    }
    // Neither side gets its agents in the order of their places.
    for (uint32_t left = agent_count; left > 1; left--) {
        std::swap(agents[left - 1], agents[burgh_random_below(&random, left)]);
    }
    return agents;
}

class BurghCrowd {
  public:
    BurghCrowd(const std::vector<Agent> &agents, uint32_t threads)
        : world(bench::make_world(threads, tick_seconds)), entities(agents.size()) {
        BENCH_OK(burgh_avoidance_install(world.get(), &error));
        burgh_steering_part seek = {};
        seek.kind = "seek";
        burgh_steering_def asset = {sizeof asset, 1, &seek, "agent"};
        BENCH_OK(burgh_steering_define(world.get(), &asset, &error));
        burgh_body body = {radius, speed};
        burgh_avoidance avoidance = {};
        avoidance.model = BURGH_AVOIDANCE_ORCA;
        avoidance.distance = range - 2 * radius;
        for (size_t number = 0; number < agents.size(); number++) {
            auto [start, heading] = agents[number];
            burgh_transform pose = {{start.x, start.y, 0}, {0, 0, 0, 1}};
            burgh_goal goal = {{start.x + 1000 * heading.x, start.y + 1000 * heading.y, 0}, {}};
            const burgh_value values[] = {{BURGH_TRANSFORM, &pose},
                                          {find("Body"), &body},
                                          {find("Goal"), &goal},
                                          {find("Avoidance"), &avoidance}};
            BENCH_OK(burgh_entity_create(world.get(), {}, values, BURGH_COUNT(values),
                                         &entities[number], &error));
            BENCH_OK(burgh_steering_attach(world.get(), entities[number], "agent", &error));
        }
    }

    void step() {
        BENCH_OK(burgh_world_step(world.get(), 1, &error));
    }

    burgh_point2 place(int number) const {
        const auto *pose = static_cast<const burgh_transform *>(
            burgh_entity_get(world.get(), entities[number], BURGH_TRANSFORM));
        return {pose->position.x, pose->position.y};
    }

  private:
    burgh_component find(const char *name) const {
        return burgh_component_find(world.get(), name);
    }

    bench::World world;
    std::vector<burgh_entity> entities;
};

class DetourCrowd {
  public:
    explicit DetourCrowd(const std::vector<Agent> &agents) {
        build_mesh();
        // The second argument sizes the cells of its neighbour grid, at three times this.
        bench::require(crowd.init(agent_count, 0.4F, &mesh), "DetourCrowd starts");
        dtObstacleAvoidanceParams quality = *crowd.getObstacleAvoidanceParams(0);
        quality.velBias = 0.5F;
        quality.adaptiveDivs = 5;
        quality.adaptiveRings = 2;
        quality.adaptiveDepth = 1;
        crowd.setObstacleAvoidanceParams(0, &quality);

        dtCrowdAgentParams settings = {};
        settings.radius = radius;
        settings.height = 2;
        settings.maxAcceleration = 8;
        settings.maxSpeed = speed;
        settings.collisionQueryRange = range;
        settings.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
        for (auto [start, heading] : agents) {
            const float at[] = {float(start.x), 0, float(start.y)};
            const float velocity[] = {float(heading.x * speed), 0, float(heading.y * speed)};
            bench::require(crowd.requestMoveVelocity(crowd.addAgent(at, &settings), velocity),
                           "DetourCrowd takes an agent");
        }
    }

    void step() {
        crowd.update(tick_seconds, nullptr);
    }

    burgh_point2 place(int number) {
        const float *at = crowd.getAgent(number)->npos;
        return {at[0], at[2]};
    }

  private:
    void build_mesh() {
        constexpr unsigned short far = mesh_metres;
        constexpr unsigned short border = 0xFFFF;
        const unsigned short corners[] = {0, 0, 0, 0, 0, far, far, 0, far, far, 0, 0};
        const unsigned short polygon[] = {0, 1, 2, 3, border, border, border, border};
        const unsigned short flags = 1;
        const unsigned char area = 0;
        dtNavMeshCreateParams plan = {};
        plan.verts = corners;
        plan.vertCount = plan.nvp = 4;
        plan.polys = polygon;
        plan.polyFlags = &flags;
        plan.polyAreas = &area;
        plan.polyCount = 1;
        plan.bmax[0] = plan.bmax[2] = far;
        plan.bmax[1] = plan.cs = plan.ch = plan.walkableClimb = 1;
        unsigned char *data = nullptr;
        int size = 0;
        bench::require(dtCreateNavMeshData(&plan, &data, &size) &&
                           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)),
                       "Detour builds its mesh");
    }

    dtNavMesh mesh;
    dtCrowd crowd;
};

// Requires that the crowd went its ways and kept apart, and says how well.
template <typename Crowd>
std::string check(Crowd &crowd, const std::vector<Agent> &agents, const std::string &name) {
    std::vector<burgh_point2> places;
    double headway = 0;
    for (int number = 0; number < agent_count; number++) {
        auto [start, heading] = agents[number];
        burgh_point2 at = places.emplace_back(crowd.place(number));
        headway += ((at.x - start.x) * heading.x + (at.y - start.y) * heading.y) / agent_count;
    }
    std::sort(places.begin(), places.end(), [](auto a, auto b) { return a.x < b.x; });
    const double overlap = 0.9 * 2 * radius;
    int overlaps = 0;
    for (auto one = places.begin(); one != places.end(); ++one) {
        for (auto other = one + 1; other != places.end() && other->x - one->x < overlap; ++other) {
            overlaps += std::hypot(other->x - one->x, other->y - one->y) < overlap;
        }
    }
    double pace = headway / ((warm_up_ticks + timed_ticks) * tick_seconds);
    // Walking through each other would leave a fifth as many overlapping pairs as agents.
    bench::require(pace > 0.25 * speed && overlaps < agent_count / 10, name + " avoids and walks");
    return bench::format("%s %.2f m/s, %d overlaps", name.c_str(), pace, overlaps);
}

template <typename Crowd> bench::Round warmed_up(Crowd &crowd) {
    for (int tick = 0; tick < warm_up_ticks; tick++) {
        crowd.step();
    }
    return [&crowd] { return bench::time([&crowd] { crowd.step(); }); };
}

bench::Result run() {
    std::vector<Agent> agents = make_agents();
    BurghCrowd ours(agents, 1);
    DetourCrowd theirs(agents);
    bench::Result result = bench::compare("DetourCrowd", agent_count, warmed_up(ours),
                                          warmed_up(theirs), 0, timed_ticks);
    BurghCrowd threaded(agents, 2);
    double gain = result.ns * agent_count / bench::fastest(warmed_up(threaded), timed_ticks);
    result.note = bench::format("second thread %.2fx; ", gain) + check(ours, agents, "Burgh") +
                  "; " + check(theirs, agents, "DetourCrowd");
    return result;
}

const bench::Registration avoid("avoid-10k", 10, run);

} // namespace
