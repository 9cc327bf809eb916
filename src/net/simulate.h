/* A whole match in one process, over a simulated network and on a simulated clock: a referee, a
 * client for each player, and a spectator who comes late. All that happens follows from the seed.
 */
#ifndef SR_NET_SIMULATE_H
#define SR_NET_SIMULATE_H

#include "base/wire.h"

#include <samerun/referee.h>

typedef struct sr_net_trial {
    const sr_game *game;
    uint64_t seed;
    const sr_param *params;
    uint32_t param_count;
    sr_bytes setup;
    uint32_t players;   /* default: the game's */
    const char *pilot;  /* without it, and without `on_frame`, inputs are random */
    uint32_t max_ticks; /* default: a minute's */
    uint32_t delay_ticks, spectator_delay_ms;

    uint32_t round_trip_ms, jitter_ms; /* each message takes up to `jitter_ms` longer */
    uint32_t drift_ppm;                /* clients' clocks are up to so far off */
    /* Of a thousand messages, so many are sent again as TCP would, and hold up the others. */
    uint32_t loss_permille;
    bool stalls;     /* now and then a link or a client's frames stop for up to a second */
    bool reconnects; /* and a client loses its connection, or is started afresh */

    /* Players, a bit each, whose clients may fail, and whose messages `tamper` may change. */
    uint32_t liars;
    void (*tamper)(void *user, int player, sr_writer *message);
    /* Called for each client's frame, before and after it has advanced. */
    void (*on_frame)(void *user, int player, sr_match *match, int64_t now_ns, bool after);
    void *user;
} sr_net_trial;

typedef struct sr_net_report {
    sr_match_result result;
    sr_writer replay; /* release it with sr_writer_free, whatever the outcome */
    uint32_t questions, decided_ms;
    uint32_t diverged_tick; /* with SR_ERROR_DESYNC: a client differed by this tick */
    /* Of all honest players together. */
    uint64_t rollbacks, rolled_back_ticks, inputs_sent, inputs_late, reconnects;
} sr_net_report;

/* Fails with SR_ERROR_DESYNC unless each honest client ends on the digest of the plain run that the
 * referee has had made of the match. */
bool sr_net_simulate(const sr_net_trial *trial, sr_net_report *report, sr_error *error);

#endif
