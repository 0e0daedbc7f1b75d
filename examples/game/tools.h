/* The player's tools. Each makes a plan, which is shown under the pointer and then carried out. */
#ifndef GAME_TOOLS_H
#define GAME_TOOLS_H

#include "quad.h"
#include "town.h"

#define STREET_WIDTH 8
#define SPEED_LIMIT 4 /* Metres a second, which the eye can follow. */

typedef enum tool {
    TOOL_STREET,
    TOOL_HOME,
    TOOL_OFFICE,
    TOOL_SHOP,
    TOOL_PARK,
    TOOL_PLANT,
    TOOL_UPGRADE,
    TOOL_BULLDOZER,
    TOOL_COUNT
} tool;

typedef struct plan {
    tool tool;
    quad ground;
    const char *obstacle; /* Why it cannot be done, for the player to read. NULL if it can. */
    burgh_point2 ends[2]; /* Of a new street. */
    uint64_t subject;     /* The id of what is upgraded or bulldozed. */
} plan;

/* What a tool would do with the pointer at `at`. A street runs there from `from`. */
plan plan_work(const town *place, tool chosen, burgh_point2 from, burgh_point2 at);

/* Does nothing if the plan has an obstacle. */
burgh_status carry_out(town *place, const plan *work, burgh_error *error);

burgh_building_use use_of(tool builder);
quad ground_of_building(const burgh_building_def *building);
burgh_point2 chimney_of(quad plant);

/* Builds a village with the same tools, and lets its morning get under way. */
burgh_status build_village(town *place, burgh_error *error);

#endif
