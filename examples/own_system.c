/* A component and a system of your own: hens lay eggs, on every core, with the same result on any
   number of them. */
#include <burgh/ecs.h>

#include <inttypes.h>
#include <stdio.h>

typedef struct hen {
    float egg; /* How far the next one has grown, from 0 to 1. */
    float rate;
} hen;

static const burgh_field hen_fields[] = {
    {BURGH_FIELD(hen, egg, BURGH_TYPE_FLOAT), .maximum = 1},
    {BURGH_FIELD(hen, rate, BURGH_TYPE_FLOAT), .maximum = 1, .unit = "eggs a tick"},
};

typedef struct farm {
    burgh_component hen, egg;
} farm;

static void lay_eggs(burgh_job *job, void *context) {
    const farm *ids = context;
    hen *hens = burgh_job_write(job, ids->hen);
    for (uint32_t row = 0; row < burgh_job_count(job); row++) {
        hens[row].egg += hens[row].rate;
        if (hens[row].egg >= 1) {
            hens[row].egg = 0;
            burgh_entity mother = burgh_job_entity(job, row);
            const burgh_value values[] = {{ids->egg, NULL}, {BURGH_OWNER, &mother}};
            burgh_commands_create(burgh_job_commands(job, row), BURGH_NO_ENTITY, values, 2);
        }
    }
}

static bool run_farm(burgh_world *world, burgh_error *error) {
    farm ids;
    const burgh_layout layout = {BURGH_LAYOUT(hen, hen_fields), .defaults = &(hen){.rate = 0.125F}};
    if (burgh_component_register(world,
                                 BURGH_DEF(burgh_component_def, .name = "Hen", .layout = layout),
                                 &ids.hen, error) ||
        burgh_component_register(world, BURGH_DEF(burgh_component_def, .name = "Egg"), &ids.egg,
                                 error)) {
        return false;
    }
    const burgh_term terms[] = {{ids.hen, BURGH_WRITE}};
    const burgh_system_def *laying =
        BURGH_DEF(burgh_system_def, .name = "farm.lay_eggs", .function = lay_eggs, .context = &ids,
                  .context_size = sizeof ids, .terms = terms, .term_count = BURGH_COUNT(terms));
    return !burgh_system_register(world, laying, NULL, error) &&
           !burgh_entity_create_many(world, BURGH_NO_ENTITY, &(burgh_value){ids.hen, NULL}, 1,
                                     10000, NULL, error) &&
           !burgh_world_step(world, 80, error);
}

int main(void) {
    burgh_world *world;
    burgh_error error;
    bool ran =
        !burgh_world_create(BURGH_DEF(burgh_world_def, .thread_count = burgh_processor_count()),
                            &world, &error) &&
        run_farm(world, &error);
    if (ran) {
        printf("%u hens and eggs, hash %016" PRIx64 "\n", burgh_world_entity_count(world),
               burgh_world_hash(world));
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    burgh_world_destroy(world);
    return ran ? 0 : 1;
}
