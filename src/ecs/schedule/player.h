/* What the two passes of a playback share. */
#ifndef BURGH_ECS_PLAYER_H
#define BURGH_ECS_PLAYER_H

#include "ecs/world.h"

typedef struct burgh_player {
    burgh_world *world;
    burgh_segment *segment;
    const burgh_command_stream *stream;
} burgh_player;

/* The component of the one DESTROY that planning chose to destroy its entity. */
enum { BURGH_DECISIVE = 1 };

/* Adds a segment's commands to the world's batch of changes. */
burgh_status burgh_plan_segment(const burgh_player *player, burgh_error *error);

/* Once the rows have moved: writes a segment's values, and counts what it must skip. */
void burgh_write_segment(const burgh_player *player);

/* Fails the step, and returns no entity. */
burgh_entity burgh_refuse_provisional(const burgh_player *player);

BURGH_INLINE burgh_entity burgh_real_entity(const burgh_player *player, burgh_entity entity) {
    if ((entity.generation & BURGH_PROVISIONAL) == 0) {
        return entity;
    }
    bool is_own =
        entity.generation == player->segment->tag && entity.index < player->stream->created_count;
    return is_own ? player->stream->created[entity.index] : burgh_refuse_provisional(player);
}

/* Whether two commands do the same to different entities. */
BURGH_INLINE bool burgh_commands_alike(const burgh_command *left, const burgh_command *right) {
    return left->code == right->code && left->size == right->size;
}

#endif
