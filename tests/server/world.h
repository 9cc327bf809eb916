/* A player's device, a network and servers, on the rig's clock. The real sr_progress and the
 * real client talk to the real routes: this stands in only for sockets, clocks and frames. */
#ifndef TESTS_SERVER_WORLD_H
#define TESTS_SERVER_WORLD_H

#include "rig.h"

#define WORLD_RATE 20
#define WORLD_MAX_EVENTS 64

typedef enum fault_kind {
    FAULT_NONE = 0,
    FAULT_OFFLINE,      /* the player's network is gone */
    FAULT_CRASH,        /* all servers are killed, and start again */
    FAULT_FREEZE,       /* all stand still, and go on */
    FAULT_DATABASE,     /* every query fails */
    FAULT_ONE_RESTARTS, /* of two servers, so that half of the requests fail */
    FAULT_SLOW_UPLINK,  /* each request takes 4 s longer to arrive */
    FAULT_KIND_COUNT
} fault_kind;

typedef struct fault {
    fault_kind kind;
    int64_t from_ms; /* after play began, in true time */
    int64_t length_ms;
} fault;

typedef struct interruption {
    int64_t at_ms;    /* of play */
    int64_t pause_ms; /* 0: the game is not paused for the sleep */
    int64_t sleep_ms; /* on top of that, in which the game's clock stops too */
} interruption;

/* Zero means the default: a fast network, and nothing amiss. */
typedef struct scenario {
    int64_t length_ms;
    int64_t title_ms;      /* from reading the board until play */
    int64_t latency_ms;    /* of a request and its answer; each varies by a tenth */
    double speed;          /* of the device's clocks */
    bool true_time_of_day; /* only the game's clock has that speed */
    int64_t frame_ms;
    bool sends_no_reports;
    int64_t returns_after_ms; /* the player leaves once the run is kept */
    fault faults[WORLD_MAX_EVENTS];
    interruption
        interruptions[WORLD_MAX_EVENTS]; /* in order; the first without a length ends them */
} scenario;

typedef struct outcome {
    json_t *run; /* as the service acknowledged it, to be released; NULL if it was refused */
    char refusal[64];
    int64_t unanswered_ms; /* of play, after the last report whose receipt arrived */
    uint32_t risks;        /* a bit for each sr_risk that the player was shown */
} outcome;

/* After rig_set_up; adds the board "b" with the default settings, and one or two servers. */
void world_open(uint32_t server_count);
void world_close(void);

/* Lets time pass with the servers up. */
void world_wait_ms(int64_t ms);

/* A new player plays one run, and the client goes on until it is acknowledged or refused. */
outcome world_play(const scenario *plan, uint64_t seed);

#endif
