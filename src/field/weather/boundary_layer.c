/* An hour's boundary layer. What was not measured is derived as AERMET does it: by day from the
 * energy that reaches the ground, and by night from the wind. docs/air.md names the sources. */
#include "base/bits.h"
#include "base/float_mode.h"
#include "base/vector.h"
#include "field/weather/conditions.h"

#include <math.h>

#define CALM_SPEED 0.5
#define HEAT_CAPACITY 1206.0 /* J/(m³ K) */
#define DEGREE (BURGH_PI / 180.0)

#define USUAL_MAST 10.0
#define USUAL_TEMPERATURE 288.0
#define USUAL_CLOUD 0.5
#define USUAL_ROUGHNESS 0.1
#define USUAL_LATITUDE 50.0
#define USUAL_POPULATION 5e5
#define USUAL_ALBEDO 0.18
#define USUAL_BOWEN_RATIO 0.8
#define USUAL_LID_GRADIENT 0.005
#define CITY_ROUGHNESS 1.0

/* Metres. The wind there is the same over the mast's ground and the sources'. */
#define BLENDING_HEIGHT 60.0
#define HIGHEST_LID 4000.0

#define NUMBER(member)                                                                             \
    { BURGH_FIELD(burgh_weather_summary, member, BURGH_TYPE_DOUBLE) }
#define POSITIVE(record, member, high)                                                             \
    { BURGH_FIELD(record, member, BURGH_TYPE_DOUBLE), .minimum = 1e-6, .maximum = (high) }

static const burgh_field summary_fields[] = {
    {BURGH_FIELD(burgh_weather_summary, flags, BURGH_TYPE_UINT32)},
    POSITIVE(burgh_weather_summary, speed, 1e5),
    {BURGH_FIELD(burgh_weather_summary, from, BURGH_TYPE_DOUBLE), .maximum = 360},
    POSITIVE(burgh_weather_summary, wind_height, 1e3),
    POSITIVE(burgh_weather_summary, temperature, 340),
    POSITIVE(burgh_weather_summary, friction_velocity, 1e5),
    NUMBER(obukhov_length),
    NUMBER(convective_velocity),
    POSITIVE(burgh_weather_summary, mixing_height, 1e4),
    POSITIVE(burgh_weather_summary, lid_gradient, 1),
    POSITIVE(burgh_weather_summary, roughness, 5)};
static const burgh_layout summary_layout = {BURGH_LAYOUT(burgh_weather_summary, summary_fields)};

static const burgh_field boundary_fields[] = {
    {BURGH_FIELD(burgh_boundary_layer, summary, BURGH_TYPE_RECORD), .layout = &summary_layout},
    POSITIVE(burgh_boundary_layer, rural_friction_velocity, 1e5),
    {BURGH_FIELD(burgh_boundary_layer, rural_obukhov_length, BURGH_TYPE_DOUBLE)},
    POSITIVE(burgh_boundary_layer, mechanical_height, 1e4),
    POSITIVE(burgh_boundary_layer, convective_height, 1e4)};
const burgh_layout burgh_boundary_layer_reflection = {
    BURGH_LAYOUT(burgh_boundary_layer, boundary_fields)};

/* An hour, with the settings laid over its row. */
typedef struct observation {
    const burgh_weather *wind;
    const burgh_conditions *conditions;
    double hour;
    burgh_weather_sample row;
    double temperature;
    uint32_t flags;
} observation;

/* NaN if neither has it. */
static double given(double setting, float recorded) {
    return setting != 0.0 ? setting : recorded;
}

static double or_else(double value, double otherwise) {
    return isnan(value) ? otherwise : value;
}

static double or_assume(double value, double usual, uint32_t flag, observation *seen) {
    seen->flags |= isnan(value) ? flag : 0;
    return or_else(value, usual);
}

static observation observe_hour(const burgh_weather *wind, const burgh_conditions *conditions,
                                double hour) {
    observation seen = {.wind = wind, .conditions = conditions, .hour = hour};
    seen.flags = burgh_conditions_row(wind, conditions, hour, &seen.row);
    seen.temperature = or_assume(given(conditions->settings.temperature, seen.row.temperature),
                                 USUAL_TEMPERATURE, BURGH_WEATHER_ASSUMED_TEMPERATURE, &seen);
    return seen;
}

/* ---- The ground's heat ---- */

static double sine_of_the_sun(observation *seen) {
    const burgh_weather_settings *settings = &seen->conditions->settings;
    double latitude = or_assume(settings->latitude != BURGH_UNSET ? settings->latitude : NAN,
                                USUAL_LATITUDE, BURGH_WEATHER_ASSUMED_PLACE, seen);
    seen->flags |= settings->month == 0 ? BURGH_WEATHER_ASSUMED_DATE : 0;
    double day = burgh_calendar_at(seen->wind, seen->conditions, seen->hour + 0.5).day_of_year;
    double season = 2.0 * BURGH_PI * (day - 80.0) / 365.25;
    double declination = 23.44 * DEGREE * burgh_sine(season);
    double solar_hour = 24.0 * (day - floor(day));
    if (settings->longitude != BURGH_UNSET && settings->time_zone != BURGH_UNSET) {
        double minutes_fast = 9.87 * burgh_sine(2.0 * season) - 7.53 * burgh_cosine(season) -
                              1.5 * burgh_sine(season);
        solar_hour += settings->longitude / 15.0 - settings->time_zone + minutes_fast / 60.0;
    }
    return burgh_sine(latitude * DEGREE) * burgh_sine(declination) +
           burgh_cosine(latitude * DEGREE) * burgh_cosine(declination) *
               burgh_cosine(15.0 * DEGREE * (solar_hour - 12.0));
}

/* W/m², by Holtslag and van Ulden. Only its sign means anything when it is negative. */
static double sensible_heat(observation *seen) {
    double sun = sine_of_the_sun(seen), clear_sky = BURGH_MAX(990.0 * sun - 30.0, 0.0);
    double set_cloud = seen->conditions->settings.cloud;
    double cloud = set_cloud >= 0.0 ? set_cloud : seen->row.cloud;
    double radiation = set_cloud >= 0.0 ? NAN : seen->row.radiation;
    if (isnan(cloud) && !isnan(radiation)) {
        double dimming =
            BURGH_CLAMP((1.0 - radiation / BURGH_MAX(clear_sky, 1.0)) / 0.75, 0.0, 1.0);
        cloud = clear_sky > 100.0 ? burgh_power(dimming, 1.0 / 3.4) : USUAL_CLOUD;
    }
    cloud = or_assume(cloud, USUAL_CLOUD, BURGH_WEATHER_ASSUMED_CLOUD, seen);
    radiation = or_else(radiation, clear_sky * (1.0 - 0.75 * burgh_power(cloud, 3.4)));
    double elevation = burgh_arctangent(sun, sqrt(BURGH_MAX(1.0 - sun * sun, 0.0))) / DEGREE;
    double absorbed = 1.0 - USUAL_ALBEDO;
    double albedo =
        or_else(seen->row.albedo,
                USUAL_ALBEDO + absorbed * burgh_exponential(-0.1 * BURGH_MAX(elevation, 0.0) -
                                                            0.5 * absorbed * absorbed));
    double square = seen->temperature * seen->temperature;
    double net = ((1.0 - albedo) * radiation + (5.31e-13 * square - 5.67e-8) * square * square +
                  60.0 * cloud) /
                 1.12;
    net = radiation > 0.0 ? net : BURGH_MIN(net, 0.0);
    return 0.9 * net / (1.0 + 1.0 / or_else(seen->row.bowen_ratio, USUAL_BOWEN_RATIO));
}

/* Carson's layer, which the day's heat so far has eaten out of the stable air above. */
static double grown_height(const observation *seen, double heat, double gradient) {
    double sum = heat / 2.0;
    for (int back = 1; back < 18; back++) {
        observation earlier = observe_hour(seen->wind, seen->conditions, seen->hour - back);
        double earlier_heat = sensible_heat(&earlier);
        if (!(earlier_heat > 0.0)) {
            break;
        }
        sum += earlier_heat;
    }
    return sqrt(2.8 * sum * BURGH_SECONDS_PER_HOUR / (HEAT_CAPACITY * gradient));
}

/* ---- The surface layer ---- */

static double stability_correction(double ratio) {
    if (ratio >= 0.0) {
        return -17.0 * (1.0 - burgh_exponential(-0.29 * ratio));
    }
    double root = sqrt(sqrt(1.0 - 16.0 * ratio));
    return burgh_logarithm((1.0 + root) * (1.0 + root) * (1.0 + root * root) / 8.0) -
           2.0 * burgh_arctangent(root, 1.0) + BURGH_PI / 2.0;
}

double burgh_wind_shape(double height, double roughness, double obukhov_length) {
    double lowest = BURGH_MAX(height, 7.0 * roughness);
    return (burgh_logarithm(lowest / roughness) - stability_correction(lowest / obukhov_length) +
            stability_correction(roughness / obukhov_length)) /
           BURGH_VON_KARMAN * (height / lowest);
}

/* The Obukhov length for a heat flux, or the other way round. */
static double obukhov_relation(const burgh_weather_summary *hour, double other) {
    double friction = hour->friction_velocity;
    return -HEAT_CAPACITY * hour->temperature * friction * friction * friction /
           (BURGH_VON_KARMAN * BURGH_GRAVITY * other);
}

static double away_from_zero(double length) {
    double size = BURGH_CLAMP(fabs(length), 1.0, 1e6);
    return length < 0.0 ? -size : size;
}

static double friction_for(const burgh_weather_summary *hour, double obukhov_length) {
    return hour->speed / burgh_wind_shape(hour->wind_height, hour->roughness, obukhov_length);
}

/* Qian and Venkatram's, which does not collapse in a light wind. */
static double friction_by_night(const burgh_weather_summary *hour) {
    double height = BURGH_MAX(hour->wind_height - 5.0 * hour->roughness, 5.0 * hour->roughness);
    double drag = BURGH_VON_KARMAN / burgh_logarithm(height / hour->roughness);
    double critical = 2.0 * sqrt(4.7 * BURGH_GRAVITY * (height - hour->roughness) * 0.08 /
                                 (hour->temperature * drag));
    double ratio = critical / hour->speed;
    return drag * hour->speed / 2.0 * (1.0 + burgh_exponential(-ratio * ratio / 2.0)) /
           (1.0 - burgh_exponential(-2.0 / ratio));
}

/* Fills in whichever of the friction velocity and the Obukhov length is NaN. */
static void find_stability(observation *seen, burgh_weather_summary *hour) {
    bool lacks_friction = isnan(hour->friction_velocity);
    if (!isnan(hour->obukhov_length)) {
        hour->obukhov_length = away_from_zero(hour->obukhov_length);
        hour->friction_velocity =
            or_else(hour->friction_velocity, friction_for(hour, hour->obukhov_length));
        return;
    }
    seen->flags |= BURGH_WEATHER_DERIVED;
    double heat = sensible_heat(seen);
    if (!(heat > 0.0)) {
        double friction = lacks_friction ? friction_by_night(hour) : hour->friction_velocity;
        hour->friction_velocity = friction;
        /* The ground takes no more than 64 W/m² from the air. */
        hour->obukhov_length =
            away_from_zero(BURGH_MAX(1100.0 * friction * friction, obukhov_relation(hour, -64.0)));
        return;
    }
    hour->obukhov_length = -1e6;
    for (int round = 0; round < 8; round++) {
        if (lacks_friction) {
            hour->friction_velocity = friction_for(hour, hour->obukhov_length);
        }
        hour->obukhov_length = away_from_zero(obukhov_relation(hour, heat));
    }
}

static void move_to_site(double roughness, burgh_weather_summary *hour) {
    double ratio = burgh_logarithm(BLENDING_HEIGHT / hour->roughness) /
                   burgh_logarithm(BLENDING_HEIGHT / roughness);
    if (hour->wind_height < BLENDING_HEIGHT) {
        double mast = BURGH_MAX(hour->wind_height, 7.0 * hour->roughness);
        hour->wind_height = BURGH_MIN(BURGH_MAX(mast, 15.0 * roughness), BLENDING_HEIGHT);
        hour->speed *= ratio * burgh_logarithm(hour->wind_height / roughness) /
                       burgh_logarithm(mast / hour->roughness);
    }
    hour->friction_velocity *= ratio;
    hour->obukhov_length *= ratio * ratio * ratio;
    hour->roughness = roughness;
}

/* ---- The mixed layer ---- */

static double convective_velocity_for(double heat, double depth, double temperature) {
    return burgh_power(BURGH_GRAVITY * heat * depth / (HEAT_CAPACITY * temperature), 1.0 / 3.0);
}

static void find_depths(const observation *seen, burgh_boundary_layer *layer) {
    const burgh_weather_settings *settings = &seen->conditions->settings;
    burgh_weather_summary *hour = &layer->summary;
    double friction = hour->friction_velocity;
    double highest = settings->mixing_height != 0.0 ? settings->mixing_height : HIGHEST_LID;
    highest = BURGH_MAX(highest, 1.0);
    double mechanical = or_else(given(settings->mixing_height, seen->row.mechanical_height),
                                2400.0 * friction * sqrt(friction));
    double convective = 1.0;
    if (hour->obukhov_length < 0.0) {
        double heat = obukhov_relation(hour, hour->obukhov_length);
        double velocity = given(settings->convective_velocity, seen->row.convective_velocity);
        convective = given(settings->mixing_height, seen->row.convective_height);
        if (isnan(convective)) {
            double share = velocity / convective_velocity_for(heat, 1.0, hour->temperature);
            convective = isnan(velocity) ? grown_height(seen, heat, hour->lid_gradient)
                                         : share * share * share;
        }
        convective = BURGH_CLAMP(convective, 1.0, highest);
        hour->convective_velocity =
            or_else(velocity, convective_velocity_for(heat, convective, hour->temperature));
    }
    layer->mechanical_height = BURGH_CLAMP(mechanical, 1.0, highest);
    layer->convective_height = convective;
    hour->mixing_height = BURGH_MAX(layer->mechanical_height, convective);
}

/* A city gives off the day's heat by night, which stirs a shallow layer. */
static void warm_the_night(observation *seen, burgh_boundary_layer *layer) {
    burgh_weather_summary *hour = &layer->summary;
    double size = or_assume(given(seen->conditions->settings.population, NAN), USUAL_POPULATION,
                            BURGH_WEATHER_ASSUMED_POPULATION, seen) /
                  2e6;
    double warmth = 12.0 * (0.1 * burgh_logarithm(size) + 1.0);
    double heat = 0.03 * HEAT_CAPACITY * warmth * hour->friction_velocity;
    double depth = BURGH_MAX(400.0 * sqrt(sqrt(size)), layer->mechanical_height);
    double share = BURGH_MIN(7.0 * BURGH_MAX(hour->roughness, CITY_ROUGHNESS) / depth, 0.5);
    hour->mixing_height = layer->convective_height = depth;
    hour->convective_velocity = convective_velocity_for(heat, depth, hour->temperature);
    double stirred = hour->convective_velocity * sqrt(1.6 * burgh_power(share, 2.0 / 3.0)) /
                     (1.3 * sqrt(1.0 - share));
    hour->friction_velocity = BURGH_MAX(hour->friction_velocity, stirred);
    /* In a wind, this is shorter than the country's, but a city is never the more stable. */
    hour->obukhov_length =
        BURGH_MAX(away_from_zero(obukhov_relation(hour, -heat)), hour->obukhov_length);
}

/* A town tells the wind where it has built. */
static bool is_built_on(const burgh_weather *wind) {
    for (uint32_t cell = 0; cell < BURGH_WIND_CELL_COUNT; cell++) {
        if (wind->density[cell] > 0.0f) {
            return true;
        }
    }
    return false;
}

static uint32_t flags_of_wind(const observation *seen) {
    uint32_t flags = seen->flags & BURGH_WEATHER_MISSING;
    if (seen->row.speed < CALM_SPEED) {
        flags |= BURGH_WEATHER_CALM;
    } else if (isnan(seen->row.from)) {
        flags |= BURGH_WEATHER_VARIABLE;
    }
    bool skips = flags != 0 && seen->conditions->settings.calms == BURGH_CALMS_SKIP;
    return flags | (skips ? BURGH_WEATHER_SKIPPED : 0);
}

burgh_boundary_layer burgh_boundary_layer_at(const burgh_world *world, double hour_number) {
    observation seen =
        observe_hour(burgh_weather_of(world), burgh_conditions_of(world), hour_number);
    const burgh_weather_settings *settings = &seen.conditions->settings;
    burgh_calendar date = burgh_calendar_at(seen.wind, seen.conditions, hour_number + 0.5);
    double gradient = or_else(given(settings->lid_gradient, seen.row.lid_gradient), 0.0);
    burgh_boundary_layer layer = {
        .summary = {
            .speed = BURGH_MAX(seen.row.speed, CALM_SPEED),
            .from = burgh_compass_degrees(or_else(seen.row.from, 0.0)),
            .wind_height = BURGH_MAX(
                or_else(given(seen.wind->settings.height, seen.row.wind_height), USUAL_MAST), 0.1),
            .temperature = seen.temperature,
            .friction_velocity = given(settings->friction_velocity, seen.row.friction_velocity),
            .obukhov_length = given(settings->obukhov_length, seen.row.obukhov_length),
            .lid_gradient = gradient > 0.0 ? BURGH_MAX(gradient, 1e-4) : USUAL_LID_GRADIENT,
            .roughness = or_assume(given(settings->roughness, seen.row.roughness), USUAL_ROUGHNESS,
                                   BURGH_WEATHER_ASSUMED_ROUGHNESS, &seen),
            .month = date.month + 1,
            .weekday = date.weekday + 1}};
    burgh_weather_summary *hour = &layer.summary;
    hour->roughness = BURGH_MAX(hour->roughness, 1e-5);
    bool is_urban = settings->urban < 0 ? is_built_on(seen.wind) : settings->urban != 0;
    /* A measured stability is taken to be the site's own. A calm among measured hours keeps their
     * ground, which a record that has a roughness gives away. */
    bool is_elsewhere = is_urban && isnan(hour->friction_velocity) && isnan(hour->obukhov_length) &&
                        isnan(seen.row.roughness);
    if (settings->site_roughness != 0.0 || (is_elsewhere && hour->roughness < CITY_ROUGHNESS)) {
        move_to_site(or_else(given(settings->site_roughness, NAN), CITY_ROUGHNESS), hour);
    }
    find_stability(&seen, hour);
    find_depths(&seen, &layer);
    layer.rural_friction_velocity = hour->friction_velocity;
    layer.rural_obukhov_length = hour->obukhov_length;
    if (is_urban && hour->obukhov_length > 0.0) {
        warm_the_night(&seen, &layer);
    }
    hour->flags = seen.flags | flags_of_wind(&seen) | (is_urban ? BURGH_WEATHER_URBAN : 0);
    return layer;
}

static burgh_status summarise_hour(const burgh_world *world, double seconds,
                                   burgh_weather_summary *summary, burgh_error *error) {
    const burgh_weather *wind = burgh_weather_of(world);
    if (wind == NULL) {
        return burgh_field_missing(error);
    }
    if (!(fabs(seconds) <= BURGH_MAX_RECORD_SECONDS)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the time is %g seconds, further than 1e12 from tick 0.", seconds);
    }
    burgh_boundary_layer layer = burgh_boundary_layer_at(
        world, floor(burgh_weather_clock(wind, seconds) / BURGH_SECONDS_PER_HOUR));
    return burgh_summary_write(summary, &layer.summary, sizeof layer.summary,
                               "burgh_weather_summary", error);
}

burgh_status burgh_weather_summarise(const burgh_world *world, double seconds,
                                     burgh_weather_summary *summary, burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(summarise_hour(world, seconds, summary, error));
}
