/* The files that a run reads and will write, so that none is written over another. */
#ifndef BURGH_FORMATS_FILE_CLAIMS_H
#define BURGH_FORMATS_FILE_CLAIMS_H

#include "base/array.h"

/* Start one as zeros. Two paths are one file if any link, hard or symbolic, makes them so. A device
 * such as /dev/null may be claimed any number of times. */
typedef BURGH_ARRAY(struct burgh_claim) burgh_claims;

/* Claim every input before any output. A NULL path is ignored, here and below. */
burgh_status burgh_claim_input(burgh_claims *claims, const char *path, burgh_error *error);

/* An input that the writer `heir`, and no other, may replace. */
burgh_status burgh_claim_input_for(burgh_claims *claims, const char *path, const char *heir,
                                   burgh_error *error);

/* Fails with ALREADY_EXISTS if the file is an input or another output. `writer`, such as "the
 * save", must outlast the claims. It may repeat a claim of its own. */
burgh_status burgh_claim_output(burgh_claims *claims, const char *path, const char *writer,
                                burgh_error *error);

bool burgh_is_claimed(const burgh_claims *claims, const char *path);

void burgh_claims_release(burgh_claims *claims);

#endif
