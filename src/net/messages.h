/* The messages of a match. Each is a kind, then the fields given here; a number is a varint unless
 * it says otherwise. */
#ifndef SR_NET_MESSAGES_H
#define SR_NET_MESSAGES_H

#include "base/wire.h"

#include <samerun/referee.h>

#define SR_NET_VERSION 1

#define SR_NS_PER_US INT64_C(1000)
#define SR_NS_PER_MS INT64_C(1000000)
#define SR_NS_PER_SECOND INT64_C(1000000000)

/* A match ends when the log of its ticks is this large, so that its replay always has room. */
#define SR_MAX_LOG_BYTES (8u << 20)

typedef enum sr_message_kind {
    /* From a client */
    SR_MESSAGE_SUBSCRIBE = 1, /* the match's id, and the bytes of its log that the client has */
    SR_MESSAGE_INPUTS = 2,    /* any number of: a tick, and a change (changes.h) */
    SR_MESSAGE_PING = 3,      /* the bytes of the log that it has */
    SR_MESSAGE_REPORT = 4,    /* confirmed ticks, the u64 digest after them, and whether it ended */
    SR_MESSAGE_LEAVE = 5,
    SR_MESSAGE_READY = 6, /* for the room: whether it is */

    /* From the referee */
    SR_MESSAGE_START = 16,      /* the client's player plus 1, and the terms (terms.h) */
    SR_MESSAGE_TICKS = 17,      /* the next bytes of the log, up to the end of a tick */
    SR_MESSAGE_TICKS_PART = 18, /* the same, but they may stop within one */
    SR_MESSAGE_PONG = 19,       /* signed µs of the match, late inputs, bits of away and of left */
    SR_MESSAGE_DIVERGED = 20,   /* the tick by which the client's run differs from the judge's */
    SR_MESSAGE_END = 21,        /* see sr_result_message_put */

    /* From the room */
    SR_MESSAGE_ROOM = 32,
    SR_MESSAGE_STANDING = 33,
    SR_MESSAGE_REFUSED = 34 /* a sentence for the player */
} sr_message_kind;

/* The match time at which `ticks` ticks have passed, rounded up. */
static inline int64_t sr_ticks_to_ns(int64_t ticks, uint32_t rate) {
    return (ticks * SR_NS_PER_SECOND + rate - 1) / rate;
}

/* Whole messages, and their readers, which start after the kind and fail the reader. */
void sr_result_message_put(sr_writer *out, const sr_match_result *result);
void sr_result_message_get(sr_reader *in, sr_match_result *result);

void sr_room_message_put(sr_writer *out, const sr_room_info *room);
void sr_room_message_get(sr_reader *in, sr_room_info *room);

/* What the server has stored of a match. */
typedef struct sr_standing {
    uint64_t id;
    sr_match_standing standing;
    int32_t ratings[SR_MAX_PLAYERS], changes[SR_MAX_PLAYERS];
} sr_standing;

void sr_standing_message_put(sr_writer *out, const sr_standing *standing);
void sr_standing_message_get(sr_reader *in, sr_standing *standing);

#endif
