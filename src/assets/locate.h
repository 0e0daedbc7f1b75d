/* Finding the line and column of a value. Jansson keeps none, so errors search the text again. */
#ifndef BURGH_ASSETS_LOCATE_H
#define BURGH_ASSETS_LOCATE_H

#include "assets/document.h"

typedef struct burgh_text_place {
    unsigned line, column; /* From 1. Columns count characters, not bytes. */
} burgh_text_place;

/* Where the node's key, or an item itself, starts in `text`, which must be valid JSON. For a node
 * that is not in the text, the place of its nearest ancestor that is. */
burgh_text_place burgh_locate(const char *text, const burgh_node *node);

#endif
