/* Grows a town outwards from its square, block by block, until it has the homes that it needs. What
 * a block becomes depends on how far the town has got: centre, flats, terraces, and then houses. */
#include "town/generate/site.h"

#include "base/error.h"
#include "base/float_mode.h"

#define RESIDENTS_TO_A_SCHOOL 2200.0
#define RESIDENTS_TO_A_CHURCH 6000.0
#define RESIDENTS_TO_A_PLANT 120000.0

static const burgh_generator_settings usual_settings = {.struct_size =
                                                            sizeof(burgh_generator_settings),
                                                        .residents = 3000,
                                                        .floor_area = 40,
                                                        .block_size = 90,
                                                        .curvature = 0.7F,
                                                        .park_share = 0.08F,
                                                        .industry_share = 0.11F,
                                                        .industry_bearing = 260,
                                                        .chimney_height = 25,
                                                        .chimney_grams_per_second = 2};

#define SETTING(member, type) BURGH_FIELD(burgh_generator_settings, member, BURGH_TYPE_##type)

static const burgh_field settings_fields[] = {
    {SETTING(residents, UINT32), .minimum = 1, .maximum = BURGH_TOWN_MAX_RESIDENTS,
     .description = "How many people its homes are to hold."},
    {SETTING(seed, UINT32), .description = "Chooses the town. With 0, the run's seed does."},
    {SETTING(floor_area, FLOAT), .minimum = 5, .maximum = 500, .unit = "m²",
     .description = "Home floor for each resident."},
    {SETTING(block_size, FLOAT), .minimum = 60, .maximum = 200, .unit = "m",
     .description = "The side of a usual block."},
    {SETTING(curvature, FLOAT), .maximum = 1, .description = "How much streets bend."},
    {SETTING(park_share, FLOAT), .maximum = 0.5,
     .description = "The share of blocks that are parks."},
    {SETTING(industry_share, FLOAT), .maximum = 0.5,
     .description = "The share of the town's edge that is industry. With 0 there is no plant."},
    {SETTING(industry_bearing, FLOAT), .maximum = 360, .unit = "degrees",
     .description = "Where industry lies from the centre, clockwise from north."},
    {SETTING(chimney_height, FLOAT), .maximum = 1000, .unit = "m",
     .description = "The height of each plant's chimney."},
    {SETTING(chimney_grams_per_second, FLOAT), .maximum = 1e6, .unit = "g/s",
     .description = "What each plant's chimney emits."},
};
static const burgh_layout settings_layout = {
    BURGH_LAYOUT(burgh_generator_settings, settings_fields), .defaults = &usual_settings};

void burgh_generator_settings_init(burgh_generator_settings *settings, size_t size) {
    burgh_def_write(settings, size, &usual_settings, sizeof usual_settings);
}

const burgh_layout *burgh_generator_settings_layout(void) {
    return &settings_layout;
}

typedef struct growth {
    burgh_town_plan *plan;
    burgh_site site;
    double wanted_floor; /* Square metres. */
    double levels;       /* Of flats. Bigger towns build higher. */
    double parks_owed;
    uint32_t paved, schools, churches, plants;
} growth;

/* How many of something the town should have by now, with the first at `first` of the way. */
static double due(const growth *town, double residents_to_one, double first) {
    double whole = fmax(1, floor(town->plan->settings.residents / residents_to_one + 0.5));
    return fmin(whole, whole * town->plan->home_floor / town->wanted_floor + 1 - first);
}

static bool lies_towards_industry(const growth *town, const burgh_block *block, double share) {
    double bearing = town->plan->settings.industry_bearing * BURGH_PI / 180;
    burgh_point2 direction = {burgh_sine(bearing), burgh_cosine(bearing)};
    burgh_point2 at =
        burgh_plan_relative((burgh_point2){0, 0}, direction, burgh_block_middle(town->plan, block));
    return fabs(burgh_arctangent(at.y, at.x)) < BURGH_PI * share;
}

static void build_industrial_block(growth *town, double progress) {
    double whole = ceil(town->plan->settings.residents / RESIDENTS_TO_A_PLANT);
    bool is_due = town->plants < whole && progress >= 0.7 + 0.27 * town->plants / whole;
    if ((is_due || town->plants == 0) && burgh_build_plant(&town->site, town->plants + 1)) {
        town->plants++;
    }
    burgh_build_industry(&town->site);
}

static void build_homes(growth *town, double progress) {
    burgh_site *site = &town->site;
    /* Quarters mingle where they meet, and a city has its share of each further out. */
    double blur = fmin(0.06 + 0.0002 * town->paved, 0.3);
    double outness = progress + burgh_plan_draw(town->plan, -blur, blur);
    double city = (town->levels - 3) / 4;
    if (outness < 0.3) {
        burgh_build_town_centre(site, town->levels - 1 + (progress < 0.1));
    } else if (outness < 0.44 + 0.3 * city) {
        burgh_build_flats(site, town->levels);
    } else if (outness < 0.62 + 0.25 * city) {
        burgh_build_terraces(site);
    } else {
        burgh_build_houses(site);
    }
}

static void pave(growth *town, burgh_block *block) {
    burgh_paving_surround(town->plan, block);
    burgh_site_open(&town->site, block);
    town->paved++;
}

static void build_block(growth *town, burgh_block *block) {
    burgh_town_plan *plan = town->plan;
    burgh_site *site = &town->site;
    double progress = plan->home_floor / town->wanted_floor;
    pave(town, block);
    town->parks_owed += plan->settings.park_share;
    if (progress > 0.7 && lies_towards_industry(town, block, plan->settings.industry_share)) {
        build_industrial_block(town, progress);
        return;
    }
    if (town->parks_owed > 0.5 && town->paved > 12 &&
        burgh_plan_chance(plan, 0.3 * town->parks_owed) && burgh_build_park(site)) {
        town->parks_owed--;
        return;
    }
    if (town->schools + 1 <= due(town, RESIDENTS_TO_A_SCHOOL, 0.45) && burgh_build_school(site)) {
        town->schools++;
    } else if (town->churches + 1 <= due(town, RESIDENTS_TO_A_CHURCH, 0.08) &&
               burgh_build_church(site)) {
        town->churches++;
    }
    build_homes(town, progress);
}

static bool touches_the_town(const burgh_town_plan *plan, const burgh_block *block) {
    for (uint32_t corner = 0; corner < block->count; corner++) {
        if (plan->vertices.items[block->vertices[corner]].paved) {
            return true;
        }
    }
    return false;
}

/* The least remote block from `first` on whose streets would join the town's, or NULL. */
static burgh_block *next_block(const burgh_town_plan *plan, uint32_t *first) {
    while (*first < plan->blocks.count && plan->blocks.items[*first].paved) {
        (*first)++;
    }
    for (uint32_t index = *first; index < plan->blocks.count && plan->status == BURGH_OK; index++) {
        burgh_block *block = &plan->blocks.items[index];
        if (!block->paved && touches_the_town(plan, block)) {
            return block;
        }
    }
    return NULL;
}

/* Even a hamlet gets its school and its plant. */
static void add_what_is_missing(growth *town) {
    burgh_town_plan *plan = town->plan;
    double share = plan->settings.industry_share;
    for (uint32_t index = 0; index < plan->blocks.count && plan->status == BURGH_OK; index++) {
        burgh_block *block = &plan->blocks.items[index];
        bool lacks_plant = town->plants == 0 && share > 0;
        if (block->paved || (town->schools > 0 && !lacks_plant) || !touches_the_town(plan, block)) {
            continue;
        }
        if (lacks_plant && lies_towards_industry(town, block, fmax(share, 0.17))) {
            pave(town, block);
            build_industrial_block(town, 1);
        } else if (town->schools == 0) {
            pave(town, block);
            town->schools += burgh_build_school(&town->site);
        }
    }
}

/* The last homes line the outer side of the outermost streets, which gives the town a soft edge. */
static void build_outskirts(growth *town) {
    burgh_town_plan *plan = town->plan;
    for (uint32_t index = 0; index < plan->blocks.count && plan->home_floor < town->wanted_floor &&
                             plan->status == BURGH_OK;
         index++) {
        const burgh_block *block = &plan->blocks.items[index];
        if (!block->paved && touches_the_town(plan, block)) {
            burgh_site_open(&town->site, block);
            if (lies_towards_industry(town, block, plan->settings.industry_share)) {
                burgh_build_industry(&town->site);
            } else {
                burgh_build_houses(&town->site);
            }
        }
    }
}

static void grow(growth *town) {
    burgh_town_plan *plan = town->plan;
    pave(town, &plan->blocks.items[0]);
    burgh_build_market_square(&town->site);
    uint32_t first = 0;
    /* A little less than the outskirts of so many blocks can hold. */
    while (plan->home_floor + fmin(1900 * sqrt(town->paved), 0.3 * town->wanted_floor) <
           town->wanted_floor) {
        burgh_block *block = next_block(plan, &first);
        if (block == NULL) {
            break;
        }
        build_block(town, block);
    }
    add_what_is_missing(town);
    burgh_paving_lay(plan);
    build_outskirts(town);
}

/* A generous guess at the land that the homes need, with the parks and industry among them. */
static double likely_radius(const burgh_generator_settings *settings, double floor_area,
                            double levels) {
    double floor_to_land = 0.1 * levels * fmin(1, 90 / settings->block_size);
    double land =
        floor_area / floor_to_land / (1 - settings->park_share) / (1 - settings->industry_share);
    return sqrt(land / BURGH_PI) + 60;
}

static burgh_status generate_town(burgh_world *world, const burgh_generator_settings *settings,
                                  burgh_error *error) {
    burgh_town_plan plan = {.world = world,
                            .allocator = burgh_world_allocator(world),
                            .settings = usual_settings,
                            .error = error};
    BURGH_TRY(burgh_def_read(&plan.settings, sizeof plan.settings, settings,
                             "burgh_generator_settings", error));
    BURGH_TRY(burgh_layout_check(&settings_layout, &plan.settings, error));
    growth town = {.plan = &plan,
                   .site = {.plan = &plan},
                   .wanted_floor = (double)plan.settings.residents * plan.settings.floor_area};
    town.levels = fmax(3, fmin(floor(burgh_logarithm(town.wanted_floor) / 1.7 - 3.7), 7));
    plan.radius = likely_radius(&plan.settings, town.wanted_floor, town.levels);
    if (plan.radius > BURGH_TOWN_MAX_METRES / 3) {
        return BURGH_FAIL(
            error, BURGH_ERROR_LIMIT,
            "the town would be about %.0f km across, and the generator stops at %.0f. "
            "Lower residents, floor_area, block_size or park_share.",
            plan.radius / 500, BURGH_TOWN_MAX_METRES / 1500);
    }
    BURGH_TRY(burgh_town_install(world, error));
    uint64_t seed = plan.settings.seed != 0 ? plan.settings.seed : burgh_world_seed(world);
    plan.random = burgh_random_stream(seed, burgh_hash_text("town.generate"), 0);
    burgh_plan_lay_out(&plan);
    if (plan.status == BURGH_OK) {
        grow(&town);
    }
    burgh_site_release(&town.site);
    burgh_town_plan_release(&plan);
    BURGH_TRY(plan.status);
    return burgh_town_commit(world, error);
}

burgh_status burgh_town_generate(burgh_world *world, const burgh_generator_settings *settings,
                                 burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    BURGH_RETURN_IN_IEEE_MODE(generate_town(world, settings, error));
}
