/* With match=1, plays a whole match over a bad network in place of one run. The replay gives its
 * seed, parameters and setup. */
#include "../probe.h"

#include "internal.h"

void sr_probe_play_match(const sr_game *game, const sr_header *header) {
    int64_t ticks = sr_probe_number("ticks", 0);
    sr_net_trial trial = {.game = game,
                          .seed = header->seed,
                          .params = header->params,
                          .param_count = header->param_count,
                          .setup = header->setup,
                          .max_ticks = (uint32_t)(ticks > 0 ? ticks : 1),
                          .round_trip_ms = 120,
                          .jitter_ms = 60,
                          .drift_ppm = 500,
                          .loss_permille = 20,
                          .stalls = true,
                          .reconnects = true};
    sr_net_report report;
    sr_error error;
    sr_probe.aside = true;
    bool agrees = sr_net_simulate(&trial, &report, &error);
    sr_writer_free(&report.replay);
    if (!agrees) {
        sr_probe.tick = (int32_t)report.diverged_tick;
        sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_MATCH_FAILED, .text = error.message});
    }
}
