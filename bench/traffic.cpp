// An hour of routed trips, against SUMO's queue model on the same roads. The town is Bad Hersfeld
// if BURGH_TEST_DATA is set, and otherwise generated. With BURGH_COMPARE_SUMO set, it also compares
// times and counts with SUMO's lane-by-lane model, as docs/validation-traffic.md describes.
#include "harness.hpp"

#include <burgh/town_traffic.h>
#ifdef BENCH_READS_MAPS
#include <burgh/io.h>
#endif

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <vector>

namespace {

constexpr uint32_t trip_count = 5657, compared_count = 2000, main_priority = 3;
constexpr double hour = 3600;

struct Road {
    burgh_traffic_road_def def;
    std::vector<burgh_point2> points;
    std::vector<burgh_turn_ban> bans;
};

struct Trip {
    double departure;
    std::vector<uint64_t> route;
};

using Roads = std::map<uint64_t, Road>;

// The roads that cars may use, with nothing coming from outside.
Roads town_roads() {
    bench::World world = bench::make_world();
    BENCH_OK(burgh_town_traffic_install(world.get(), &error));
    bool is_built = false;
#ifdef BENCH_READS_MAPS
    if (const char *data = getenv("BURGH_TEST_DATA")) {
        std::string path = std::string(data) + "/maps/bad-hersfeld.osm.xml.gz";
        burgh_map *map = nullptr;
        BENCH_OK(burgh_map_read(path.c_str(), nullptr, nullptr, &map, &error));
        BENCH_OK(burgh_map_build(map, world.get(), &error));
        burgh_map_destroy(map);
        is_built = true;
    }
#endif
    if (!is_built) {
        burgh_generator_settings town;
        burgh_generator_settings_init(&town, sizeof town);
        town.residents = 60000;
        BENCH_OK(burgh_town_generate(world.get(), &town, &error));
    }
    BENCH_OK(burgh_town_start_traffic(world.get(), nullptr, &error));
    Roads roads;
    burgh_traffic_road_def def = {};
    def.struct_size = sizeof def;
    for (uint32_t index = 0; burgh_traffic_road_at(world.get(), index, &def, nullptr); index++) {
        if (!(def.barred & 1U << BURGH_VEHICLE_CAR) && def.from != def.to) {
            def.inflow = 0;
            roads[def.id] = {def,
                             {def.points, def.points + def.point_count},
                             {def.bans, def.bans + def.ban_count}};
        }
    }
    return roads;
}

bench::World world_of(const Roads &roads) {
    bench::World world = bench::make_world();
    BENCH_OK(burgh_traffic_install(world.get(), &error));
    for (const auto &[id, road] : roads) {
        burgh_traffic_road_def def = road.def;
        def.points = road.points.data();
        def.bans = road.bans.data();
        BENCH_OK(burgh_traffic_road_define(world.get(), &def, &error));
    }
    return world;
}

// A folder in which SUMO's programs run.
struct Sumo {
    std::string folder = (std::filesystem::temp_directory_path() / "burgh-sumo-XXXXXX").string();

    Sumo() {
        bench::require(mkdtemp(folder.data()) != nullptr, "no temporary folder");
    }
    Sumo(const Sumo &) = delete;
    ~Sumo() {
        std::filesystem::remove_all(folder);
    }
    void write(const char *name, const char *root, const std::ostringstream &items) const {
        std::ofstream(folder + "/" + name) << "<" << root << ">\n"
                                           << items.str() << "</" << root << ">\n";
    }
    // The lines of a file that hold some text.
    std::vector<std::string> lines(const char *name, const char *text) const {
        std::ifstream file(folder + "/" + name);
        std::vector<std::string> found;
        for (std::string line; std::getline(file, line);) {
            if (line.find(text) != std::string::npos) {
                found.push_back(line);
            }
        }
        return found;
    }
    void run(const std::string &command) const {
        std::string line = "cd '" + folder + "' && " + command + " -X never -W >log 2>&1";
        bench::require(system(line.c_str()) == 0, command + " failed. Is SUMO installed?");
    }
};

std::string attribute(const std::string &line, const std::string &name) {
    size_t start = line.find(" " + name + "=\"") + name.size() + 3;
    return line.substr(start, line.find('"', start) - start);
}

void write_network(const Sumo &sumo, const Roads &roads) {
    std::map<uint64_t, burgh_point2> junctions;
    std::set<uint64_t> signalled;
    std::ostringstream nodes, edges, turns;
    for (const auto &[id, road] : roads) {
        const burgh_traffic_road_def &def = road.def;
        junctions[def.from] = road.points.front();
        junctions[def.to] = road.points.back();
        if (def.flags & BURGH_ROAD_SIGNAL) {
            signalled.insert(def.to);
        }
        uint32_t priority = def.flags & BURGH_ROAD_ROUNDABOUT ? 101
                            : def.flags & BURGH_ROAD_GIVE_WAY ? 0
                                                              : def.priority;
        edges << "<edge id='" << id << "' from='" << def.from << "' to='" << def.to
              << "' numLanes='" << def.lanes << "' speed='" << def.speed_limit << "' priority='"
              << priority << "' shape='";
        for (const burgh_point2 &point : road.points) {
            edges << (&point != road.points.data() ? " " : "") << point.x << "," << point.y;
        }
        edges << "'/>\n";
        for (const burgh_turn_ban &ban : road.bans) {
            if (ban.count == 1 && roads.count(ban.roads[0]) > 0) {
                turns << "<delete from='" << id << "' to='" << ban.roads[0] << "'/>\n";
            }
        }
    }
    for (const auto &[id, place] : junctions) {
        nodes << "<node id='" << id << "' x='" << place.x << "' y='" << place.y << "' type='"
              << (signalled.count(id) > 0 ? "traffic_light" : "priority") << "'/>\n";
    }
    sumo.write("nodes.xml", "nodes", nodes);
    sumo.write("edges.xml", "edges", edges);
    sumo.write("turns.xml", "connections", turns);
    sumo.run("netconvert -n nodes.xml -e edges.xml -x turns.xml -o net.xml --tls.cycle.time 60 "
             "--tls.join");
}

burgh_vehicle_trip_def drive_of(const Trip &trip, bool keeps_route) {
    burgh_vehicle_trip_def def = {};
    def.struct_size = sizeof def;
    def.delay = trip.departure;
    def.from_road = trip.route.front();
    def.to_road = trip.route.back();
    def.route = trip.route.data();
    def.route_count = keeps_route ? static_cast<uint32_t>(trip.route.size()) : 0;
    return def;
}

// Between random roads, on SUMO's routes, less the few that break a ban on a run of turns.
std::vector<Trip> route_trips(const Sumo &sumo, const Roads &roads, uint32_t count) {
    std::vector<uint64_t> ends;
    for (const auto &[id, road] : roads) {
        if (!(road.def.flags & BURGH_ROAD_NO_STOPPING)) {
            ends.push_back(id);
        }
    }
    burgh_random random = burgh_random_stream(1, 2, count);
    auto draw = [&] {
        return ends[burgh_random_below(&random, static_cast<uint32_t>(ends.size()))];
    };
    std::ostringstream wishes, routes;
    for (uint32_t index = 0; index < count; index++) {
        wishes << "<trip id='" << index << "' depart='" << index * hour / count << "' from='"
               << draw() << "' to='" << draw() << "'/>\n";
    }
    sumo.write("trips.xml", "routes", wishes);
    sumo.run("duarouter -n net.xml -r trips.xml -o routed.xml --ignore-errors "
             "--routing-algorithm CH");
    std::vector<std::string> vehicles = sumo.lines("routed.xml", "<vehicle ");
    std::vector<std::string> ways = sumo.lines("routed.xml", "<route ");
    bench::World world = world_of(roads);
    std::vector<Trip> trips;
    for (size_t index = 0; index < vehicles.size(); index++) {
        Trip trip = {std::stod(attribute(vehicles[index], "depart")), {}};
        std::istringstream ids(attribute(ways[index], "edges"));
        for (uint64_t id = 0; ids >> id;) {
            trip.route.push_back(id);
        }
        burgh_vehicle_trip_def def = drive_of(trip, true);
        if (burgh_vehicle_send(world.get(), &def, nullptr, nullptr) == BURGH_OK) {
            trips.push_back(trip);
            routes << vehicles[index] << ways[index] << "</vehicle>\n";
        }
    }
    sumo.write("routes.xml", "routes", routes);
    return trips;
}

void send_trips(burgh_world *world, const std::vector<Trip> &trips, bool keeps_routes) {
    for (const Trip &trip : trips) {
        burgh_vehicle_trip_def def = drive_of(trip, keeps_routes);
        BENCH_OK(burgh_vehicle_send(world, &def, nullptr, &error));
    }
}

void run_for(burgh_world *world, double seconds) {
    auto ticks = static_cast<uint64_t>(seconds / burgh_world_tick_seconds(world));
    BENCH_OK(burgh_world_step(world, ticks, &error));
}

double correlation(const std::vector<burgh_point2> &pairs) {
    double x = 0, y = 0, xx = 0, yy = 0, xy = 0, count = static_cast<double>(pairs.size());
    for (burgh_point2 pair : pairs) {
        x += pair.x;
        y += pair.y;
        xx += pair.x * pair.x;
        yy += pair.y * pair.y;
        xy += pair.x * pair.y;
    }
    return (xy - x * y / count) / std::sqrt((xx - x * x / count) * (yy - y * y / count));
}

// Each side finds its own routes, and runs until all have arrived.
std::string compare_results(const Sumo &sumo, const Roads &roads) {
    std::vector<Trip> trips = route_trips(sumo, roads, compared_count);
    sumo.run("sumo -n net.xml -r routes.xml --tripinfo-output times.xml --edgedata-output "
             "counts.xml --no-step-log --duration-log.statistics");
    double theirs = 0, ours = 0;
    std::vector<std::string> times = sumo.lines("times.xml", "<tripinfo ");
    for (const std::string &line : times) {
        theirs +=
            std::stod(attribute(line, "duration")) + std::stod(attribute(line, "departDelay"));
    }
    bench::World world = world_of(roads);
    BENCH_OK(burgh_events_subscribe(
        world.get(), burgh_component_find(world.get(), BURGH_VEHICLE_EVENT_COMPONENT), &error));
    send_trips(world.get(), trips, false);
    run_for(world.get(), 2 * hour);
    size_t arrived = 0;
    for (burgh_event_copy copy; burgh_events_next(world.get(), &copy);) {
        const auto *event = static_cast<const burgh_vehicle_event *>(copy.data);
        arrived += event->outcome == BURGH_VEHICLE_ARRIVED;
        ours += event->seconds;
    }
    bench::require(arrived == trips.size() && times.size() == arrived, "some trips did not end");
    std::vector<burgh_point2> counts;
    for (const std::string &line : sumo.lines("counts.xml", "<edge ")) {
        uint64_t id = std::stoull(attribute(line, "id"));
        burgh_traffic_road_summary road = {};
        road.struct_size = sizeof road;
        if (roads.at(id).def.priority >= main_priority &&
            burgh_traffic_road_find(world.get(), id, nullptr, &road)) {
            counts.push_back(
                {static_cast<double>(road.vehicles),
                 std::stod(attribute(line, "left")) + std::stod(attribute(line, "arrived"))});
        }
    }
    std::vector<std::string> teleports = sumo.lines("log", "Teleports:");
    auto count = static_cast<double>(arrived);
    return bench::format("; %zu trips take %.0f s, and lane by lane in SUMO %.0f s (%s); counts on "
                         "%zu main roads correlate at %.3f",
                         arrived, ours / count, theirs / count,
                         teleports.empty() ? "no teleports" : teleports[0].c_str(), counts.size(),
                         correlation(counts));
}

// What a game pays: every pose is read in every tick, for five minutes from the middle of the hour.
std::string cost_of_poses(const Roads &roads, const std::vector<Trip> &trips) {
    bench::World world = world_of(roads);
    send_trips(world.get(), trips, true);
    run_for(world.get(), hour / 2);
    const burgh_term terms[] = {
        {burgh_component_find(world.get(), BURGH_VEHICLE_COMPONENT), BURGH_READ},
        {burgh_component_find(world.get(), BURGH_PARKED_COMPONENT), BURGH_WITHOUT}};
    burgh_poses_def def = {};
    def.struct_size = sizeof def;
    def.fraction = 1;
    BENCH_OK(burgh_query_register(world.get(), terms, 2, &def.query, &error));
    std::vector<burgh_pose> poses(trip_count);
    double read = 0, nanoseconds = bench::time([&] {
                         for (uint32_t tick = 0; tick < BURGH_TICKS_PER_DAY / 288; tick++) {
                             uint32_t count = 0;
                             BENCH_OK(burgh_world_step(world.get(), 1, &error));
                             BENCH_OK(burgh_poses_read(world.get(), &def, poses.data(), trip_count,
                                                       &count, &error));
                             read += count;
                         }
                     });
    return bench::format("; read in every tick, a pose takes %.0f ns", nanoseconds / read);
}

const bench::Registration traffic("traffic", 3, [] {
    Roads roads = town_roads();
    Sumo sumo;
    write_network(sumo, roads);
    std::vector<Trip> trips = route_trips(sumo, roads, trip_count);
    auto ours = [&] {
        bench::World world = world_of(roads);
        send_trips(world.get(), trips, true);
        return bench::time([&] { run_for(world.get(), hour); });
    };
    // SUMO's own figure for its steps, with every route read beforehand.
    auto theirs = [&] {
        sumo.run(
            "sumo --mesosim -n net.xml -r routes.xml --route-steps 0 --end 3600 --no-step-log -v");
        std::string line = sumo.lines("log", " Duration: ").at(0);
        return std::stod(line.substr(line.find(':') + 1)) *
               (line.find("ms") != std::string::npos ? 1e6 : 1e9);
    };
    auto count = static_cast<double>(trips.size());
    bench::Result result = bench::compare("sumo --mesosim", count, ours, theirs, 1, 2);
    result.note = bench::format("%zu trips", trips.size()) + cost_of_poses(roads, trips);
    if (getenv("BURGH_COMPARE_SUMO") != nullptr) {
        result.note += compare_results(sumo, roads);
    }
    return result;
});

} // namespace
