/* Writing values, definitions and whole saves in the format of docs/saves.md. */
#ifndef BURGH_ECS_PERSIST_ENCODE_H
#define BURGH_ECS_PERSIST_ENCODE_H

#include "ecs/persist/bytes.h"
#include "ecs/reflect/shape.h"

void burgh_put_values(burgh_byte_writer *writer, const burgh_shape *shape, const void *values,
                      size_t count);
void burgh_put_definition(burgh_byte_writer *writer, const char *name, uint32_t flags,
                          const burgh_shape *shape);
void burgh_put_save(burgh_byte_writer *writer, const burgh_world *world);

#endif
