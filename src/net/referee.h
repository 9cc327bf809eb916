/* A referee's insides: referee.c confirms ticks, peers.c talks to clients, and ruling.c decides
 * when the game must be run and what follows from that. */
#ifndef SR_NET_REFEREE_H
#define SR_NET_REFEREE_H

#include "net/chance.h"
#include "net/log.h"
#include "net/messages.h"

#define SR_KEPT_REPORTS 8u

/* What a client says its digest is after so many ticks. */
typedef struct sr_report {
    uint32_t ticks;
    uint64_t digest;
    bool is_made, ended;
} sr_report;

/* How much of the log may be sent. */
typedef struct sr_release {
    uint32_t ticks;
    size_t bytes;
} sr_release;

typedef struct sr_contestant {
    sr_peer *peer;
    int64_t heard_ns;
    bool must_rest;      /* its connection has changed, so it holds nothing any more */
    sr_writer waiting;   /* ticks and changes, as they were sent */
    uint32_t input_tick; /* of the last of them */
    uint32_t late_inputs;
    sr_release released;
    bool has_left;
    uint32_t left_tick;

    sr_report reports[SR_KEPT_REPORTS]; /* a ring, by second */
    sr_report end;
    sr_report examined; /* what the open question will prove or disprove */
    bool has_diverged;  /* nothing that it reports counts any more */
} sr_contestant;

struct sr_peer {
    sr_peer *next;
    void *user;
    int player;
    bool has_terms, is_subscribed, has_pinged, has_result;
    size_t sent_bytes, received_bytes; /* of the log */
};

typedef enum sr_referee_state {
    SR_REFEREE_NEW,
    SR_REFEREE_RUNNING,
    SR_REFEREE_CLOSED, /* no more ticks are confirmed */
    SR_REFEREE_DECIDED
} sr_referee_state;

struct sr_referee {
    sr_referee_desc desc; /* with defaults filled in, and without its pointers to the caller's */
    sr_referee_state state;
    uint32_t rate;
    int64_t zero_ns, now_ns; /* the host times of the match's time 0, and of the last advance */
    sr_writer terms, message;
    sr_chance_chain *chain;
    sr_peer *peers;
    sr_contestant contestants[SR_MAX_PLAYERS];

    uint32_t ticks; /* that are confirmed */
    sr_inputs inputs;
    int16_t held[SR_MAX_PLAYERS][SR_MAX_INPUTS];
    sr_writer log;
    sr_release released; /* to spectators, before their delay */
    uint32_t delay_ticks;
    uint32_t *released_sizes; /* a ring, by tick, of delay_ticks + 1: what spectators may have */

    bool is_asking, has_disputes;
    uint32_t asked_ticks;
    sr_writer question;
    sr_match_result result;
};

/* Sends a peer what it lacks and may have. */
void sr_peer_feed(sr_referee *referee, sr_peer *peer);

void sr_peer_tell_diverged(sr_referee *referee, sr_peer *peer, uint32_t ticks);

bool sr_contestant_is_away(const sr_referee *referee, const sr_contestant *contestant);
void sr_contestant_leave(sr_referee *referee, sr_contestant *contestant);

/* Confirms no more ticks. */
void sr_referee_close(sr_referee *referee);

#endif
