// One air update, per cell, against OpenCV's remap followed by filter2D on the same int16 map.
//
// The wind varies smoothly over the map, in speed and direction, and moves air 2 to 6 cells.
// Burgh runs one tick through the public API, with its mean and peak grids off, since the peer
// keeps none; the note gives the cost with them. OpenCV runs on one thread, with maps prebuilt in
// its fastest, fixed-point form. In air-changing-wind, each update gets a new 64 x 64 wind map, and
// OpenCV rebuilds its maps with resize and an addition, then takes the faster of converting them or
// not.
//
// Both sides start each round from the same air, and their results must agree to within the
// 1/32 of a cell to which OpenCV rounds positions.
//
// air-town is what a town's air costs: an hour of updates from 07:30 over 5 km, with a town's
// settings and statistics, the sources and shelter of a generated town of 50,000 residents, and a
// recorded wind that turns. The wind map changes at every 16th update and the roads' rates at
// 08:00, and each time Burgh lays its emissions along the wind afresh. OpenCV rebuilds its maps for
// each wind, and adds the emissions and keeps sums and peaks in each update. It has no way to lay
// emissions, so it is handed them ready made, which favours it. Cell by cell, Burgh's means
// for the hour must be within 1% of what OpenCV finds in floats, untimed. OpenCV's own on int16
// must be within 6%: it rounds to the nearest with no dither, and the air is only about 8 units
// thick.
#include "harness.hpp"

#include <burgh/field.h>
#include <burgh/town.h>

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

constexpr double turn = 2 * CV_PI;

// In cells an update.
cv::Mat make_wind(double phase) {
    cv::Mat wind(BURGH_WIND_CELLS, BURGH_WIND_CELLS, CV_32FC2);
    for (int row = 0; row < wind.rows; row++) {
        for (int column = 0; column < wind.cols; column++) {
            const double x = turn * column / wind.cols + phase;
            const double y = turn * row / wind.rows;
            const double speed = 4 + 2 * std::sin(x) * std::cos(y);
            const double angle = 0.5 + 0.4 * std::sin(y + phase) + 0.2 * std::cos(x);
            wind.at<cv::Vec2f>(row, column) = cv::Vec2d(std::cos(angle), std::sin(angle)) * speed;
        }
    }
    return wind;
}

cv::Mat make_air(int cells) {
    cv::Mat air(cells, cells, CV_16S);
    for (int row = 0; row < cells; row++) {
        for (int column = 0; column < cells; column++) {
            air.at<int16_t>(row, column) =
                static_cast<int16_t>(10000 + 9000 * std::sin(column * 0.11) * std::sin(row * 0.07));
        }
    }
    return air;
}

cv::Mat view_of(const burgh_world *world, const char *name, int type) {
    burgh_cell_map map;
    BENCH_OK(burgh_cell_map_find(world, name, &map, &error));
    const int cells = static_cast<int>(map.cells);
    return {cells, cells, type, const_cast<void *>(map.values)};
}

class Burgh {
  public:
    Burgh(int cells, uint32_t threads, bool statistics) : world(bench::make_world(threads)) {
        burgh_air_settings settings;
        burgh_air_settings_init(&settings, sizeof settings);
        settings.cells = cells;
        settings.updates_per_day = BURGH_TICKS_PER_DAY;
        settings.advection = 1;
        settings.statistics = statistics;
        BENCH_OK(burgh_air_install(world.get(), &error));
        BENCH_OK(burgh_air_set_size(world.get(), cells, &error));
        BENCH_OK(burgh_air_configure(world.get(), 0, &settings, &error));
    }

    void set_air(const cv::Mat &air) {
        BENCH_OK(burgh_air_set_cells(world.get(), 0, air.ptr<int16_t>(),
                                     static_cast<uint32_t>(air.total()), &error));
    }

    void set_wind(const cv::Mat &wind) {
        std::copy(wind.datastart, wind.dataend,
                  static_cast<uchar *>(burgh_cell_map_edit(world.get(), "wind")));
    }

    void update() {
        BENCH_OK(burgh_world_step(world.get(), 1, &error));
    }

    cv::Mat air() const {
        return view_of(world.get(), "air", CV_16S);
    }

  private:
    bench::World world;
};

class OpenCv {
  public:
    OpenCv(int cells, bool converts) : converts_maps(converts), centres(cells, cells, CV_32FC2) {
        cv::setNumThreads(1);
        for (int row = 0; row < cells; row++) {
            for (int column = 0; column < cells; column++) {
                centres.at<cv::Vec2f>(row, column) = cv::Vec2i(column, row);
            }
        }
    }

    void set_air(const cv::Mat &start) {
        start.copyTo(air);
    }

    void set_wind(const cv::Mat &wind) {
        cv::resize(wind, origins, centres.size(), 0, 0, cv::INTER_LINEAR);
        cv::subtract(centres, origins, origins);
        if (converts_maps) {
            cv::convertMaps(origins, cv::noArray(), wholes, fractions, CV_16SC2);
        }
    }

    void update() {
        const cv::Matx33f spread(0, 0.125f, 0, 0.125f, 0.5f, 0.125f, 0, 0.125f, 0);
        cv::remap(air, advected, converts_maps ? wholes : origins, fractions, cv::INTER_LINEAR,
                  cv::BORDER_CONSTANT);
        cv::filter2D(advected, air, -1, spread, {-1, -1}, 0, cv::BORDER_CONSTANT);
    }

    cv::Mat air;

  private:
    bool converts_maps;
    cv::Mat centres, origins, wholes, fractions, advected;
};

struct Work {
    cv::Mat start;
    std::vector<cv::Mat> winds; // One for a steady wind, or else one for each update.
    int updates;

    double cells() const {
        return static_cast<double>(start.total()) * updates;
    }

    template <typename Side> bench::Round round_for(Side &side) const {
        side.set_wind(winds[0]);
        return [this, &side] {
            side.set_air(start);
            return bench::time([&] {
                for (int update = 0; update < updates; update++) {
                    if (winds.size() > 1) {
                        side.set_wind(winds[update]);
                    }
                    side.update();
                }
            });
        };
    }

    template <typename Side> double nanoseconds_of(Side side) const {
        return bench::fastest(round_for(side)) / cells();
    }
};

bench::Result run(int cells, bool wind_changes) {
    Work work{make_air(cells), {}, cells > 1024 ? 2 : 8};
    for (int update = 0; update < (wind_changes ? work.updates : 1); update++) {
        work.winds.push_back(make_wind(0.7 * update));
    }
    const bool converts = !wind_changes || work.nanoseconds_of(OpenCv(cells, true)) <
                                               work.nanoseconds_of(OpenCv(cells, false));
    Burgh ours(cells, 1, false);
    OpenCv theirs(cells, converts);
    bench::Result result =
        bench::compare("OpenCV", work.cells(), work.round_for(ours), work.round_for(theirs));

    const double difference = cv::norm(ours.air(), theirs.air, cv::NORM_L1);
    bench::require(difference < 0.002 * cv::norm(theirs.air, cv::NORM_L1),
                   "Burgh and OpenCV moved the air differently");
    result.note = bench::format("%.2f ns with mean and peak grids; %.2fx from a second thread",
                                work.nanoseconds_of(Burgh(cells, 1, true)),
                                result.ns / work.nanoseconds_of(Burgh(cells, 2, false)));
    return result;
}

class TownAir {
  public:
    static constexpr int cells = 256, ticks_an_update = 32, updates_a_wind = 16, winds = 21;
    static constexpr int updates = updates_a_wind * winds;
    static constexpr double size = 5000, unit = 0.1;

    TownAir() {
        burgh_air_settings settings;
        burgh_air_settings_init(&settings, sizeof settings);
        burgh_air_settings_suit_town(&settings, size);
        BENCH_OK(burgh_air_install(world.get(), &error));
        BENCH_OK(burgh_air_set_size(world.get(), size, &error));
        BENCH_OK(burgh_air_configure(world.get(), 0, &settings, &error));
        BENCH_OK(burgh_air_set_start_hour(world.get(), 7, &error));
        take_a_towns_sources();
        const burgh_wind_sample hours[] = {
            {7 * 3600, 2.1f, 220}, {8 * 3600, 4.6f, 260}, {9 * 3600, 3.1f, 310}};
        BENCH_OK(burgh_wind_set_record(world.get(), hours, 3, &error));
        step(updates_a_wind * 10);
        burgh_air_summary summary{};
        summary.struct_size = sizeof summary;
        BENCH_OK(burgh_air_summarise(world.get(), 0, &summary, &error));
        bench::require(settings.cells == cells && summary.interval == ticks_an_update &&
                           summary.spread == 3,
                       "the air has a 5 km town's settings");
        cells_per_speed = summary.advection * cells / size;
        burgh_snapshot *taken = nullptr;
        BENCH_OK(burgh_snapshot_take(world.get(), &taken, &error));
        start.reset(taken);
    }

    // One wind's updates come before the hour, to fill the caches that a restore empties.
    void rewind() {
        BENCH_OK(burgh_snapshot_restore(world.get(), start.get(), &error));
        step(updates_a_wind);
        BENCH_OK(burgh_air_statistics_restart(world.get(), 0, &error));
    }

    void step(int count) {
        BENCH_OK(
            burgh_world_step(world.get(), static_cast<uint64_t>(count) * ticks_an_update, &error));
    }

    cv::Mat air() const {
        return view_of(world.get(), "air", CV_16S);
    }

    // In cells an update.
    cv::Mat wind() const {
        return view_of(world.get(), "wind", CV_32FC2) * cells_per_speed;
    }

    // What one update adds to clean air.
    cv::Mat emission() {
        const cv::Mat clean = cv::Mat::zeros(cells, cells, CV_16S);
        BENCH_OK(burgh_air_set_cells(world.get(), 0, clean.ptr<int16_t>(), cells * cells, &error));
        step(1);
        return air().clone();
    }

    // In units.
    cv::Mat mean() const {
        cv::Mat grid(cells, cells, CV_32F);
        BENCH_OK(burgh_air_statistics_read(world.get(), 0, cells * cells, grid.ptr<float>(),
                                           nullptr, &error));
        return grid / unit;
    }

    uint32_t sources = 0;

  private:
    void take_a_towns_sources() {
        const bench::World town = bench::make_world();
        burgh_generator_settings settings;
        burgh_generator_settings_init(&settings, sizeof settings);
        settings.residents = 50000;
        BENCH_OK(burgh_town_generate(town.get(), &settings, &error));
        BENCH_OK(burgh_air_set_size(town.get(), size, &error));
        BENCH_OK(burgh_town_start_air(town.get(), &error));
        burgh_air_source_def source{};
        source.struct_size = sizeof source;
        for (; burgh_air_source_at(town.get(), sources, &source); sources++) {
            source.id = sources;
            BENCH_OK(burgh_air_source_add(world.get(), &source, &error));
        }
        // The default wind is 3 m/s eastward, and halves over fully built ground.
        cv::Mat eastward;
        cv::extractChannel(view_of(town.get(), "wind", CV_32FC2), eastward, 0);
        const cv::Mat density = cv::min(cv::max((3 - eastward) / 1.5, 0), 1);
        BENCH_OK(burgh_wind_set_density(world.get(), density.ptr<float>(), &error));
    }

    bench::World world = bench::make_world();
    std::unique_ptr<burgh_snapshot, void (*)(burgh_snapshot *)> start{nullptr,
                                                                      burgh_snapshot_destroy};
    double cells_per_speed = 0;
};

cv::Mat mean_in_floats(const cv::Mat &start, const std::vector<cv::Mat> &winds,
                       const std::vector<cv::Mat> &emissions) {
    OpenCv floats(TownAir::cells, true);
    start.convertTo(floats.air, CV_32F);
    cv::Mat sums = cv::Mat::zeros(start.size(), CV_32F);
    for (int wind = 0; wind < TownAir::winds; wind++) {
        floats.set_wind(winds[wind]);
        for (int update = 0; update < TownAir::updates_a_wind; update++) {
            floats.update();
            cv::add(floats.air, emissions[wind], floats.air, cv::noArray(), CV_32F);
            sums += floats.air;
        }
    }
    return sums / TownAir::updates;
}

bench::Result run_town() {
    TownAir ours;
    ours.rewind();
    const cv::Mat start = ours.air().clone();
    std::vector<cv::Mat> winds, emissions;
    for (int wind = 0; wind < TownAir::winds; wind++) {
        emissions.push_back(ours.emission());
        winds.push_back(ours.wind());
        ours.step(TownAir::updates_a_wind - 1);
    }
    OpenCv theirs(TownAir::cells, true);
    cv::Mat sums, peaks;
    auto their_hour = [&] {
        for (int wind = 0; wind < TownAir::winds; wind++) {
            theirs.set_wind(winds[wind]);
            for (int update = 0; update < TownAir::updates_a_wind; update++) {
                theirs.update();
                cv::add(theirs.air, emissions[wind], theirs.air);
                cv::accumulate(cv::Mat(start.size(), CV_16U, theirs.air.data), sums);
                cv::max(theirs.air, peaks, peaks);
            }
        }
    };
    bench::Result result = bench::compare(
        "OpenCV", static_cast<double>(start.total()) * TownAir::updates,
        [&] {
            ours.rewind();
            return bench::time([&] { ours.step(TownAir::updates); });
        },
        [&] {
            theirs.set_air(start);
            sums = cv::Mat::zeros(start.size(), CV_32F);
            peaks = cv::Mat::zeros(start.size(), CV_16S);
            return bench::time(their_hour);
        });
    const cv::Mat exact = mean_in_floats(start, winds, emissions);
    const int relative = cv::NORM_L1 | cv::NORM_RELATIVE;
    const double our_error = cv::norm(ours.mean(), exact, relative);
    const double their_error = cv::norm(cv::Mat(sums / TownAir::updates), exact, relative);
    bench::require(our_error < 0.01 && their_error < 0.06,
                   "Burgh and OpenCV found different means");
    result.note =
        bench::format("%u sources; from floats, the means differ by %.1f%% and OpenCV's by %.1f%%",
                      ours.sources, 100 * our_error, 100 * their_error);
    return result;
}

const bench::Registration town("air-town", 8, run_town);
const bench::Registration small("air-256", 18, [] { return run(256, false); });
const bench::Registration medium("air-1024", 10, [] { return run(1024, false); });
const bench::Registration large("air-4096", 10, [] { return run(4096, false); });
const bench::Registration changing("air-changing-wind", 10, [] { return run(256, true); });

} // namespace
