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
#include "harness.hpp"

#include <burgh/field.h>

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
        burgh_cell_map map;
        BENCH_OK(burgh_cell_map_find(world.get(), "air", &map, &error));
        const int cells = static_cast<int>(map.cells);
        return {cells, cells, CV_16S, const_cast<void *>(map.values)};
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

const bench::Registration small("air-256", 10, [] { return run(256, false); });
const bench::Registration medium("air-1024", 10, [] { return run(1024, false); });
const bench::Registration large("air-4096", 10, [] { return run(4096, false); });
const bench::Registration changing("air-changing-wind", 6, [] { return run(256, true); });

} // namespace
