/* Clock sync. A ping shows what the match's time was when something sent at a certain host time
 * arrived. That is all that a player needs to know, and it holds on a link that is slower one way:
 * a player's clock is kept just so far ahead that nearly every input arrives before its tick is
 * confirmed. A spectator's is kept just so far behind that nearly every tick has arrived. */
#ifndef SR_NET_PACE_H
#define SR_NET_PACE_H

#include "input/clock.h"

#define SR_PACE_SAMPLES 24u

/* All zeros is a new one. */
typedef struct sr_pace {
    bool awaits_pong; /* one ping is out at a time, so that a stall spoils one sample */
    int64_t pinged_ns, last_frame_ns, frame_ns;
    uint32_t count;
    int64_t offsets_ns[SR_PACE_SAMPLES], trips_ns[SR_PACE_SAMPLES];
    int64_t offset_ns, trip_ns; /* what the samples come to */
} sr_pace;

/* Call once a frame. Returns whether to send a ping now. */
bool sr_pace_wants_ping(sr_pace *pace, int64_t now_ns);

void sr_pace_take_pong(sr_pace *pace, int64_t now_ns, int64_t match_ns, bool spectates);

/* The match time that this machine should be at. It needs a pong. */
int64_t sr_pace_target_ns(const sr_pace *pace, int64_t now_ns, bool spectates);

/* Advances a clock that has run `tick` ticks, and steers it to the target: by its speed when it is
 * near, and by a jump when it is far behind. Returns the ticks that are due. */
uint32_t sr_pace_steer(sr_clock *clock, uint32_t tick, int64_t now_ns, int64_t target_ns);

#endif
