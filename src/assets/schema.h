/* JSON Schema (draft 2020-12) from layouts and forms. Each call gives NULL when memory runs out. */
#ifndef BURGH_ASSETS_SCHEMA_H
#define BURGH_ASSETS_SCHEMA_H

#include "assets/form.h"

/* Every spelling that the reader takes for a record. */
json_t *burgh_layout_schema(const burgh_layout *layout);

json_t *burgh_form_schema(const burgh_form *form);

/* Adds a schema for each field to `properties`, which it takes over and returns. */
json_t *burgh_schema_add_fields(json_t *properties, const burgh_layout *layout);

/* An object with these properties, which it takes over, and no others. */
json_t *burgh_schema_object(json_t *properties);

/* Adds a description, if there is one, to a schema that it takes over and returns. */
json_t *burgh_schema_describe(json_t *schema, const char *description);

/* Prints `schema`, which it takes over, with the draft's name and the title at its top. */
burgh_status burgh_schema_print(json_t *schema, const char *title, char **json, burgh_error *error);

#endif
