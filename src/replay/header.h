/* Checking what a run starts from. */
#ifndef SR_REPLAY_HEADER_H
#define SR_REPLAY_HEADER_H

#include <samerun/replay.h>

#define SR_DEFAULT_RATE 60u

/* Whether a value is within the range that its kind allows at all. */
bool sr_param_fits_kind(sr_param_kind kind, int64_t value);

/* Checks names, counts and ranges. A failure gets `status`. */
bool sr_header_check(const sr_header *header, sr_status status, sr_error *error);

/* Copies a caller's header with its defaults filled in, and checks it. */
bool sr_header_copy(sr_header *header, const sr_header *given, sr_error *error);

#endif
