/* A studio's state. All but the server belongs to the world's thread. */
#ifndef BURGH_STUDIO_SESSION_H
#define BURGH_STUDIO_SESSION_H

#include "studio/history.h"
#include "studio/own_values.h"
#include "studio/pace.h"
#include "studio/server/server.h"

#include <burgh/ecs.h>

enum { BURGH_MAX_STUDIO_SNAPSHOTS = 12, BURGH_FOLDER_SIZE = 4096 };

typedef struct burgh_rewind_point {
    burgh_snapshot *snapshot;
    uint64_t tick;
    uint32_t change_count;
} burgh_rewind_point;

struct burgh_studio {
    burgh_world *world;
    burgh_server server;
    burgh_pace pace;
    burgh_history history;
    burgh_query agents; /* What is drawn as a moving thing. */
    bool has_clock, owns_input_log;
    uint64_t attached_at;  /* Nanoseconds. Tells a page that another studio has taken the port. */
    uint32_t edit_count;   /* Tells each page when to ask again for what it has cached. */
    uint32_t change_count; /* Edits that the world holds. A rewind takes it back. */
    burgh_own_values own_values;
    burgh_error fault; /* Why the last step failed, or empty. */
    burgh_rewind_point rewind_points[BURGH_MAX_STUDIO_SNAPSHOTS]; /* Oldest first. */
    uint32_t rewind_point_count;
    json_t *scenario; /* As it was given, or NULL. */
    json_t *baseline; /* What could be edited, as it was at first. */
    const char *(*message_at)(void *context, uint32_t index);
    void *context;
    char title[256];
    char folder[BURGH_FOLDER_SIZE];
};

#endif
