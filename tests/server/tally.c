#include "tally.h"

#include <samerun/rng.h>
#include <stdlib.h>
#include <string.h>

#define NS_PER_MS 1000000

void tally_improvise(tally_run *played, uint32_t count, uint64_t style) {
    sr_rng rng = sr_rng_stream(style, "presses");
    uint32_t tick = 0;
    for (played->press_count = 0; played->press_count < count; played->press_count++) {
        tick += 8 + (uint32_t)sr_rng_below(&rng, 20);
        played->presses[played->press_count] = tick;
    }
}

static sr_result result_of(int64_t presses, bool ended) {
    return (sr_result){presses, ended, 1, {{"presses", presses}}};
}

sr_bytes tally_record(const tally_run *played) {
    sr_header header = played->header;
    if (!header.game[0]) {
        strcpy(header.game, "tally"); // NOLINT(clang-analyzer-security.insecureAPI.strcpy): it fits
    }
    header.input_count = 1;
    header.inputs[0] = (sr_header_input){"tap", 0};
    sr_recorder *recorder = sr_recorder_create(&(sr_recorder_desc){.header = &header}, NULL);
    if (played->paused_ms) {
        sr_clock *clock = sr_recorder_clock(recorder);
        sr_clock_advance(clock, 0);
        sr_clock_pause(clock, 0);
        sr_clock_resume(clock, (int64_t)played->paused_ms * NS_PER_MS);
    }
    uint32_t count = 0;
    for (uint32_t tick = 0; tick < (played->ticks ? played->ticks : 3600); tick++) {
        if (count > 0 && tick == played->presses[count - 1] + 2) {
            sr_recorder_input(recorder, SR_NOW, 0, 0);
        }
        if (count < played->press_count && tick == played->presses[count]) {
            sr_recorder_input(recorder, SR_NOW, 0, 1);
            count++;
        }
        sr_recorder_next(recorder);
        sr_recorder_commit(recorder, count + (played->drifts_at && tick >= played->drifts_at));
    }
    sr_result result = result_of(count, !played->unfinished);
    result.score = played->claimed_score ? played->claimed_score : result.score;
    sr_recorder_finish(recorder, &result, NULL);
    sr_bytes bytes = sr_recorder_bytes(recorder);
    bytes.data = memcpy(malloc(bytes.size), bytes.data, bytes.size);
    sr_recorder_destroy(recorder);
    return bytes;
}

void tally_verify(sr_bytes replay, sr_verdict *verdict) {
    *verdict = (sr_verdict){0};
    sr_player *playback = sr_player_create(replay.data, replay.size, &verdict->error);
    if (!playback) {
        return;
    }
    int64_t count = 0;
    sr_player_start(playback, 0);
    for (const sr_inputs *inputs; (inputs = sr_player_next(playback));) {
        count += sr_inputs_presses(inputs, 0);
        sr_player_commit(playback, (uint64_t)count);
    }
    sr_result result = result_of(count, true);
    sr_player_judge(playback, &result, verdict);
    sr_player_destroy(playback);
}
