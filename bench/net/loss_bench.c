/* What lost packets cost a match of sumo over TCP, on the simulated network. The figures are the
 * same on any machine. */
#include "fidget.h"
#include "insist.h"
#include "net/simulate.h"

#define MATCHES 20
#define LONG_ROLLBACK_TICKS 15

typedef struct tally {
    sr_rng rng;
    uint32_t rolled_back_before;
    uint64_t frames, long_rollbacks;
} tally;

static void on_frame(void *user, int player, sr_match *match, int64_t now_ns, bool after) {
    (void)now_ns;
    tally *all = user;
    const sr_match_info *info = sr_match_get_info(match);
    if (player == SR_SPECTATOR || info->phase != SR_MATCH_PLAYING) {
        all->rolled_back_before = info->rolled_back_ticks;
    } else if (!after) {
        fidget(match, &all->rng);
        all->rolled_back_before = info->rolled_back_ticks;
    } else {
        all->frames++;
        all->long_rollbacks +=
            info->rolled_back_ticks - all->rolled_back_before > LONG_ROLLBACK_TICKS;
    }
}

static void measure(uint32_t loss_permille) {
    tally all = {.rng = sr_rng_stream(1, "fidget")};
    uint64_t sent = 0;
    uint64_t late = 0;
    for (uint64_t seed = 1; seed <= MATCHES; seed++) {
        sr_net_trial trial = {.game = &sumo_game,
                              .seed = seed,
                              .round_trip_ms = 100,
                              .jitter_ms = 5,
                              .loss_permille = loss_permille,
                              .on_frame = on_frame,
                              .user = &all};
        sr_net_report report;
        sr_error error;
        insist(sr_net_simulate(&trial, &report, &error), &error);
        sr_writer_free(&report.replay);
        sent += report.inputs_sent;
        late += report.inputs_late;
    }
    printf("%.1f%% lost: %5.2f%% of inputs late, and %4.1f rollbacks a minute pass %d ticks\n",
           loss_permille / 10.0, 100.0 * (double)late / (double)sent,
           (double)all.long_rollbacks * 3600 / (double)all.frames, LONG_ROLLBACK_TICKS);
}

int main(void) {
    static const uint32_t losses_permille[] = {0, 1, 10, 50};
    for (size_t i = 0; i < sizeof losses_permille / sizeof losses_permille[0]; i++) {
        measure(losses_permille[i]);
    }
    return 0;
}
