// A frame from another language against the same frame from C: one tick, and 100,000 poses.
//
// The other side is a program that is given frame.json. For each line that it reads, it runs that
// many frames, and prints their nanoseconds, the number of poses and the world's hash in hex.
#include "harness.hpp"

#include <burgh/io.h>
#include <burgh/spatial.h>

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <sstream>
#include <vector>

namespace {

constexpr uint32_t pose_count = 100000;
constexpr int frames_a_round = 1; // Short rounds are the likeliest to go undisturbed.
const std::string source = BURGH_SOURCE_FOLDER;
const std::string scenario_path = source + "/bench/frame.json";

// A shell command that answers each line with a line.
class Program {
  public:
    explicit Program(const std::string &command) {
        int ends[2];
        bench::require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0, "no socket");
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
        const char *words[] = {"sh", "-c", command.c_str(), nullptr};
        int failure =
            posix_spawnp(&process, "sh", &actions, nullptr, const_cast<char **>(words), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        bench::require(failure == 0, "cannot start " + command);
        stream = fdopen(ends[0], "r");
    }
    Program(const Program &) = delete;
    Program &operator=(const Program &) = delete;
    ~Program() {
        std::fclose(stream);
        waitpid(process, nullptr, 0);
    }

    std::string ask(const std::string &line) {
        char answer[256] = "";
        bench::require(send(fileno(stream), line.data(), line.size(), MSG_NOSIGNAL) > 0 &&
                           std::fgets(answer, sizeof answer, stream) != nullptr,
                       "the other side did not answer");
        return answer;
    }

  private:
    pid_t process = 0;
    FILE *stream = nullptr;
};

bench::World build_world() {
    burgh_scenario *scenario = nullptr;
    burgh_world *world = nullptr;
    BENCH_OK(burgh_scenario_read(scenario_path.c_str(), &scenario, &error));
    BENCH_OK(burgh_scenario_build(scenario, nullptr, &world, &error));
    burgh_scenario_destroy(scenario);
    return {world, burgh_world_destroy};
}

bench::Result compare_frame(const std::string &command) {
    Program other(command + " '" + scenario_path + "'");
    bench::World world = build_world();
    const burgh_term terms[] = {
        {BURGH_TRANSFORM, BURGH_READ},
        {burgh_component_find(world.get(), BURGH_BODY_COMPONENT), BURGH_READ}};
    burgh_poses_def def = {};
    def.struct_size = sizeof def;
    def.fraction = 0.5;
    BENCH_OK(burgh_query_register(world.get(), terms, BURGH_COUNT(terms), &def.query, &error));
    std::vector<burgh_pose> poses(pose_count);

    uint32_t count = 0;
    uint32_t other_count = 0;
    uint64_t other_hash = 0;
    auto from_other = [&] {
        double nanoseconds = 0;
        std::istringstream(other.ask(std::to_string(frames_a_round) + "\n")) >> nanoseconds >>
            other_count >> std::hex >> other_hash;
        return nanoseconds;
    };
    auto from_c = [&] {
        double nanoseconds = bench::time([&] {
            for (int frame = 0; frame < frames_a_round; frame++) {
                BENCH_OK(burgh_world_step(world.get(), 1, &error));
                BENCH_OK(
                    burgh_poses_read(world.get(), &def, poses.data(), pose_count, &count, &error));
            }
        });
        bench::require(count == pose_count && other_count == pose_count &&
                           other_hash == burgh_world_hash(world.get()),
                       "the two sides differ");
        return nanoseconds;
    };
    // The first round waits for the other side to be built and to start.
    from_other();
    from_c();
    bench::Result result =
        bench::compare("the same from C", frames_a_round * pose_count, from_other, from_c, 8);
    result.note = bench::format("%.3f times the cost in C", result.ns / result.peer_ns);
    return result;
}

constexpr double at_most_a_tenth_more = 1 / 1.1;

const bench::Registration csharp("csharp-frame", at_most_a_tenth_more, [] {
    std::string dotnet = "'" + source + "/scripts/dotnet' ";
    return compare_frame(dotnet + "build -c Release -v quiet '" + source +
                         "/bindings/csharp/bench' </dev/null >&2 && "
                         "LD_LIBRARY_PATH='" BURGH_BUILD_FOLDER "' " +
                         dotnet + "'" + source + "/build/csharp/bin/Frame/release/Frame.dll'");
});

const bench::Registration python("python-frame", at_most_a_tenth_more, [] {
    return compare_frame("cd '" + source +
                         "' && scripts/pip install . </dev/null >&2 && "
                         "build/python/tools/bin/python bindings/python/frame.py");
});

} // namespace
