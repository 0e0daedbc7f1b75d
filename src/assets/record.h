/* Reflected records to and from JSON values. */
#ifndef BURGH_ASSETS_RECORD_H
#define BURGH_ASSETS_RECORD_H

#include "assets/document.h"

/* What reading needs. Start one as `{.world = world}`. It owns every record and list that was read
 * with it, until it is released. */
typedef struct burgh_reader {
    const burgh_world *world; /* Optional. */
    const json_t *names;      /* Optional: {"name": packed handle}, looked at before prefabs. */
    struct burgh_reader_block *blocks;
} burgh_reader;

void burgh_reader_release(burgh_reader *reader);

/* Zeroed memory that lasts until the release, or NULL. */
void *burgh_reader_allocate(burgh_reader *reader, size_t count, size_t item_size);

/* A record that the reader owns: a copy of `start`, or else of the defaults. NULL without memory.
 */
void *burgh_reader_record(burgh_reader *reader, const burgh_layout *layout, const void *start);

/* Changes the fields that the node names, and fails for any other key. An absent node names none.
 */
burgh_status burgh_record_read(burgh_reader *reader, const burgh_node *node,
                               const burgh_layout *layout, void *record, burgh_error *error);

/* The same for an object that has other keys too, which are left to the caller. */
burgh_status burgh_record_read_part(burgh_reader *reader, const burgh_node *node,
                                    const burgh_layout *layout, void *record, burgh_error *error);

/* Changes one field of `record` to the node's value. */
burgh_status burgh_field_read(burgh_reader *reader, const burgh_node *node,
                              const burgh_field *field, void *record, burgh_error *error);

/* The prefab or named entity that a string names. */
burgh_status burgh_reader_entity(const burgh_reader *reader, const burgh_node *node,
                                 burgh_entity *entity, burgh_error *error);

/* Both give NULL when memory runs out. */
json_t *burgh_record_write(const burgh_world *world, const burgh_layout *layout,
                           const void *record);
json_t *burgh_field_write(const burgh_world *world, const burgh_field *field, const void *record);

/* Whether the fields are the reals x, y and perhaps z and w, so that an array can stand for it. */
bool burgh_layout_is_vector(const burgh_layout *layout);

/* How many items a field's JSON array has at least and at most. False if it is a single value. */
bool burgh_field_length(const burgh_field *field, uint32_t *least, uint32_t *most);

/* Copies the name of choice `index`. False past the last. */
bool burgh_field_choice(const burgh_field *field, uint32_t index, char name[BURGH_NAME_SIZE]);

static inline json_int_t burgh_entity_pack(burgh_entity entity) {
    return (json_int_t)((uint64_t)entity.generation << 32 | entity.index);
}

static inline burgh_entity burgh_entity_unpack(json_int_t packed) {
    return (burgh_entity){(uint32_t)packed, (uint32_t)((uint64_t)packed >> 32)};
}

/* An entity as JSON has it when it has no name. */
extern const burgh_layout burgh_handle_layout;

#endif
