/* The framing of a replay file, and its sections other than ticks. See docs/replay-format.md. */
#ifndef SR_REPLAY_SECTION_H
#define SR_REPLAY_SECTION_H

#include "base/wire.h"

#include <samerun/replay.h>

#define SR_REPLAY_VERSION 1

enum {
    SR_SECTION_HEADER = 0x01,
    SR_SECTION_TICKS = 0x02,
    SR_SECTION_END = 0x03,
    SR_SECTION_FIRST_OPTIONAL = 0x80, /* from here on, a reader skips what it does not know */
    SR_SECTION_TIMING = 0x80
};

typedef enum sr_section_state {
    SR_SECTION_WHOLE,
    SR_SECTION_CUT,
    SR_SECTION_BAD
} sr_section_state;

typedef struct sr_section {
    sr_section_state state;
    uint8_t tag;      /* 0 if the cut comes before it */
    sr_bytes payload; /* as much as there is */
} sr_section;

/* The signature and format version that start a file. */
void sr_preamble_put(sr_writer *out);
bool sr_preamble_get(sr_reader *in, sr_error *error);

/* A section whose payload is `head`, then `rest`. */
void sr_section_put(sr_writer *out, uint8_t tag, sr_bytes head, sr_bytes rest);

/* Reads a section. With `trusted`, for bytes that were checked before, it skips the checksum. */
sr_section sr_section_get(sr_reader *in, bool trusted);

/* Each writes a whole section. `start_check` is the low half of the digest after `init`. */
void sr_header_put(sr_writer *out, const sr_header *header, uint32_t start_check);
void sr_timing_put(sr_writer *out, const sr_timing *timing);
void sr_end_put(sr_writer *out, const sr_claim *claim);

/* Each reads a payload, and returns whether it was well formed. The header is yet to be checked,
 * and its setup points into the payload. */
bool sr_header_get(sr_bytes payload, sr_header *header, uint32_t *start_check);
bool sr_timing_get(sr_bytes payload, sr_timing *timing);
bool sr_end_get(sr_bytes payload, sr_claim *claim);

/* Whether a result's stats are few enough, and have names that are proper and differ. */
bool sr_result_is_well_formed(const sr_result *result);

#endif
