/* A player who sends all that a busy client of sumo does, as often, but runs no game. One core can
 * play 1,500 of these, and not as many real clients. */
#ifndef BENCH_NET_STAND_IN_H
#define BENCH_NET_STAND_IN_H

#include "client/room_socket.h"

#include <samerun/rng.h>

/* All zeros but `socket` is one who has just entered a room. */
typedef struct stand_in {
    room_socket *socket;
    bool is_ready, has_match, has_clock, awaits_pong, holds_dash;
    size_t log_bytes;
    int64_t zero_ns, pinged_ns; /* when the match's time was 0, and the last ping left */
    uint32_t input_tick, reported_second;
} stand_in;

void stand_in_receive(stand_in *self, int64_t now_ns, sr_bytes message);
void stand_in_run_frame(stand_in *self, int64_t now_ns, sr_rng *rng);

#endif
