/* The bytes of a snapshot that the host can store. See docs/replay-format.md. */
#ifndef SR_RUN_SNAPSHOT_H
#define SR_RUN_SNAPSHOT_H

#include "run/run.h"

/* A snapshot, read but not yet loaded. Its bytes are the caller's. */
typedef struct sr_snapshot {
    bool is_of_memory; /* its body is a tracked instance's memory, which only its build can read */
    uint32_t tick;
    uint64_t digest;
    uint64_t body_hash;
    uint64_t identity; /* the checksum of all but the body, whose hash is part of it */
    sr_bytes held;
    sr_bytes load_request;
} sr_snapshot;

/* Replaces what `out` holds. */
bool sr_snapshot_write(sr_run *run, sr_writer *out, sr_error *error);

/* Checks that the bytes are a snapshot of this run's world. `trusted` skips hashing the body. */
bool sr_snapshot_read(const sr_run *run, sr_bytes bytes, bool trusted, sr_snapshot *snapshot,
                      sr_error *error);

/* Gives the instance the snapshot's state. The caller moves the timeline. */
bool sr_snapshot_load(sr_run *run, const sr_snapshot *snapshot, sr_error *error);

#endif
