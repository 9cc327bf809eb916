/* A digest's insides. */
#ifndef SR_STATE_DIGEST_H
#define SR_STATE_DIGEST_H

#include "state/layout.h"
#include "state/values.h"

#include <samerun/digest.h>

struct sr_digest {
    sr_hasher hasher;
    /* While a visitor is set, values go to it by name and are not hashed. */
    sr_value_visitor visit;
    void *user;
    bool stopped;
    sr_path path;
    uint32_t depth;
    size_t path_lengths[SR_MAX_SCHEMA_DEPTH];
};

/* Sends the values that follow to `visit`, or to the hash again if it is NULL. */
void sr_digest_divert(sr_digest *digest, sr_value_visitor visit, void *user);

#endif
