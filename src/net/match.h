/* A client's insides: match.c plays, and match_receive.c takes the referee's messages. */
#ifndef SR_NET_MATCH_H
#define SR_NET_MATCH_H

#include "net/chance.h"
#include "net/log.h"
#include "net/messages.h"
#include "net/pace.h"

/* What lasts for one match of a room. */
typedef struct sr_bout {
    sr_run *run;
    sr_pace pace;

    sr_writer log;       /* as far as it has arrived */
    size_t whole_bytes;  /* of it, up to the end of a tick */
    size_t read_bytes;   /* of it, that the timeline has been given */
    sr_inputs confirmed; /* the last tick of those */
    sr_link last_link;

    int16_t told[SR_MAX_INPUTS]; /* what the referee knows this player to hold */
    uint32_t reported_ticks;
    bool has_reported_end, has_left;

    bool has_result;
    sr_match_result result;
    /* Told only with the result, since a host then stops reconnecting. */
    sr_match_standing standing;
} sr_bout;

struct sr_match {
    sr_match_desc desc;
    sr_match_info info;
    sr_room_info room;
    sr_error error;
    bool wants_ready;
    int64_t heard_ns;
    sr_bout bout;

    sr_writer outbox; /* messages, each a blob */
    size_t taken_bytes;
};

/* Queues a message of a kind and up to two numbers. */
void sr_match_say(sr_match *match, sr_message_kind kind, const uint64_t *numbers, size_t count);

/* Whether it has not failed; if it has, the phase says so from now on. */
bool sr_match_is_sound(sr_match *match);

#endif
