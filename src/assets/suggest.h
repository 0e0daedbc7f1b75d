/* Answering a name that is not known with the nearest one that is. */
#ifndef BURGH_ASSETS_SUGGEST_H
#define BURGH_ASSETS_SUGGEST_H

#include "assets/document.h"

/* Start one as `{.typed = name}`, then offer it every known name. */
typedef struct burgh_suggestion {
    const char *typed;
    char nearest[BURGH_NAME_SIZE];
    size_t distance;
    char known[200]; /* The first few, for when none is near. */
    bool known_is_full;
} burgh_suggestion;

void burgh_suggestion_offer(burgh_suggestion *suggestion, const char *name);
void burgh_suggestion_offer_fields(burgh_suggestion *suggestion, const burgh_layout *layout);

/* Writes: unknown `kind` "typed". Did you mean "nearest"? */
void burgh_suggestion_write(const burgh_suggestion *suggestion, const char *kind,
                            burgh_error *error);

/* The same at a place in a document. Gives BAD_DATA. */
static inline burgh_status burgh_suggestion_fail(const burgh_suggestion *suggestion,
                                                 const burgh_node *node, const char *kind,
                                                 burgh_error *error) {
    burgh_suggestion_write(suggestion, kind, error);
    burgh_node_blame(node, BURGH_ERROR_BAD_DATA, error);
    return BURGH_ERROR_BAD_DATA;
}

#endif
