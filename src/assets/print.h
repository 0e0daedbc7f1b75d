/* JSON as people would write it: short numbers, and whatever fits on a line kept on one. */
#ifndef BURGH_ASSETS_PRINT_H
#define BURGH_ASSETS_PRINT_H

#include "assets/document.h"

/* Text that ends in a new line, to be freed with burgh_json_release. Takes over `value`, where
 * NULL means that memory ran out while it was being built. */
burgh_status burgh_json_print(json_t *value, char **json, burgh_error *error);

/* A JSON number: an integer if it is whole, and null if it is not finite. */
json_t *burgh_json_number(double number);

/* The same with the fewest digits that give the float back: 0.1, not 0.10000000149011612. */
json_t *burgh_json_float(float number);

/* A number up to 2^53, and beyond that a string of digits, which JavaScript cannot spoil. */
json_t *burgh_json_unsigned(uint64_t number);

/* A string, with "?" for any bytes that are not UTF-8. */
json_t *burgh_json_text(const char *text, size_t length);
json_t *burgh_json_string(const char *text);

/* Both take over `value` and return the container. If either is NULL or memory runs out, they
 * free both and return NULL, so a value can be built with one check at the end. */
json_t *burgh_json_with(json_t *object, const char *key, json_t *value);
json_t *burgh_json_append(json_t *array, json_t *value);

#endif
