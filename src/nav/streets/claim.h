/* For a layer that fills the street graph itself, and relies on nobody else editing it. */
#ifndef BURGH_NAV_STREETS_CLAIM_H
#define BURGH_NAV_STREETS_CLAIM_H

#include <burgh/nav.h>

/* Metres. */
float burgh_street_usual_width(burgh_street_class street_class);

/* Fails with MISMATCH if the host has added streets of its own. */
burgh_status burgh_streets_check_claim(const burgh_world *world, burgh_error *error);

/* From now on burgh_street_add and burgh_street_remove refuse. A claim is state, and is for good.
 */
void burgh_streets_claim(burgh_world *world);

/* As burgh_street_add, for whoever has the claim. */
burgh_status burgh_claimed_street_add(burgh_world *world, const burgh_street_def *def,
                                      burgh_error *error);

/* Removes any number of streets in one pass over the graph. Those that are gone are passed over. */
void burgh_claimed_streets_remove(burgh_world *world, const burgh_street *streets, uint32_t count);

#endif
