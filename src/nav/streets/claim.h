/* For a layer that fills the street graph itself, and relies on nobody else editing it. */
#ifndef BURGH_NAV_STREETS_CLAIM_H
#define BURGH_NAV_STREETS_CLAIM_H

#include "base/polygon.h"

#include <burgh/nav.h>

/* Metres. */
float burgh_street_usual_width(burgh_street_class street_class);

/* Fails with MISMATCH if the host has added streets of its own. */
burgh_status burgh_streets_check_claim(const burgh_world *world, burgh_error *error);

/* From now on burgh_street_add and burgh_street_remove refuse. A claim is state, and is for good.
 */
void burgh_streets_claim(burgh_world *world);

/* As burgh_street_add, for whoever has the claim, and for a street of two points. If one with the
 * same points and level has been removed, it gets that one's number back, and so do its junctions.
 * It takes its factors from `parent`, a street that still stands, unless that is 0. */
burgh_status burgh_claimed_street_add(burgh_world *world, const burgh_street_def *def,
                                      burgh_street parent, burgh_street *street,
                                      burgh_error *error);

/* Both pass over a street that is gone. */
void burgh_claimed_streets_remove(burgh_world *world, const burgh_street *streets, uint32_t count);
void burgh_claimed_street_close(burgh_world *world, burgh_street street, bool closed);

/* As burgh_streets_weigh, but it asks only about the next `count` streets, and keeps the answers in
 * a draft, which is state. If one call completes it, it takes effect at once. Otherwise it does so
 * 32 calls after it is complete, which spend their time on its index. The next call begins another.
 */
burgh_status burgh_streets_weigh_slice(burgh_world *world, uint32_t weighting, uint32_t count,
                                       burgh_street_factor_function *factor, void *context,
                                       burgh_error *error);

/* Whether a draft has been begun and has not taken effect. */
bool burgh_streets_weighing(const burgh_world *world, uint32_t weighting);

#endif
