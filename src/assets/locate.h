/* Lines and columns in a JSON text. Jansson keeps none, so an error searches the text again. */
#ifndef BURGH_ASSETS_LOCATE_H
#define BURGH_ASSETS_LOCATE_H

#include "assets/document.h"

typedef struct burgh_text_place {
    unsigned line, column;
} burgh_text_place;

/* Where the node's key, or an item itself, starts. For a node that is not in the text, where its
 * nearest ancestor does. Both count from 1, and columns count characters. */
burgh_text_place burgh_node_locate(const char *text, const burgh_node *node);

#endif
