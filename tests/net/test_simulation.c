/* Whole matches over a simulated network. A failure names its seed. */
#include "net/log.h"
#include "net/messages.h"
#include "net/simulate.h"
#include "run/run.h"
#include "tapper.h"
#include "test.h"

#include <stdio.h>

#define LENGTH 240
#define COUNTDOWN_MS 1500
/* Presses stop here, so that the latest of them still arrives in time to count. */
#define LAST_PRESS_TICK 100
/* An honest client's claim of the end may wait for its own mishaps, one after another. */
#define MAX_END_DELAY_MS 10000

typedef struct players {
    sr_rng dice;
    uint32_t last_press_tick;
    int32_t presses[SR_MAX_PLAYERS];
    uint32_t heard_taps[SR_MAX_PLAYERS]; /* of the player's own */
    uint32_t unseen_presses;
    bool has_pressed[SR_MAX_PLAYERS];
} players;

static void press(players *all, int player, sr_run *run, int64_t now_ns) {
    /* The channels are another player's, as those of a second set of keys are. */
    int named = (int)sr_rng_below(&all->dice, sr_run_header(run)->players);
    switch (sr_rng_below(&all->dice, 24)) {
    case 0:
    case 1:
        sr_run_input(run, now_ns, SR_PLAYER(named, TAPPER_TAP), 1);
        sr_run_input(run, now_ns, SR_PLAYER(named, TAPPER_TAP), 0);
        all->presses[player]++;
        all->has_pressed[player] = true;
        break;
    case 2:
        sr_run_input(run, now_ns, TAPPER_STEER, (player + 1) * (int)sr_rng_below(&all->dice, 2));
        break;
    case 3:
        sr_run_command(run, now_ns, named, &(uint8_t){(uint8_t)player}, 1);
        break;
    default:
        break;
    }
}

static void play_frame(void *user, int player, sr_match *match, int64_t now_ns, bool after) {
    players *all = user;
    sr_run *run = sr_match_run(match);
    if (player == SR_SPECTATOR || sr_match_get_info(match)->phase != SR_MATCH_PLAYING) {
        return;
    }
    if (!after && sr_run_tick(run) < all->last_press_tick) {
        press(all, player, run, now_ns);
    }
    for (sr_cue cue; sr_run_take_cue(run, &cue);) {
        all->heard_taps[player] += cue.value == player;
    }
}

static void put_random_input(sr_rng *dice, sr_writer *message) {
    sr_put_u8(message, SR_MESSAGE_INPUTS);
    sr_put_varint(message, sr_rng_below(dice, 2 * LENGTH));
    sr_put_varint(message, 1 << 2 | 1);
    sr_put_signed(message, sr_rng_range(dice, 1, SR_MAX_PLAYERS));
    sr_put_blob(message, &(uint8_t){(uint8_t)sr_rng_below(dice, SR_MAX_PLAYERS)}, 1);
}

/* Inputs for past ticks and in others' names, false digests and ends, noise, and silence. */
static void lie(void *user, int player, sr_writer *message) {
    (void)player;
    sr_rng *dice = &((players *)user)->dice;
    uint32_t trick = sr_rng_below(dice, 40);
    if (trick == 0) {
        message->data[sr_rng_below(dice, (uint32_t)message->size)] ^= 1u << sr_rng_below(dice, 8);
    } else if (trick < 12 && message->data[0] != SR_MESSAGE_SUBSCRIBE) {
        sr_writer_clear(message);
    }
    if (message->size > 0 || trick == 1) {
        return;
    }
    if (trick < 6) {
        put_random_input(dice, message);
    } else if (trick < 10) {
        sr_put_u8(message, SR_MESSAGE_REPORT);
        sr_put_varint(message, trick < 8 ? 60 * sr_rng_below(dice, 4) : sr_rng_below(dice, LENGTH));
        sr_put_u64(message, sr_rng_next(dice));
        sr_put_u8(message, trick >= 8);
    } else {
        for (uint32_t i = sr_rng_below(dice, 12); i > 0; i--) {
            sr_put_u8(message, sr_rng_below(dice, 8));
        }
    }
}

#define insist(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("seed %llu: not %s", (unsigned long long)trial->seed, #condition);            \
        }                                                                                          \
    } while (0)

/* Works the outcome out again from the replay alone, and from what the players did. */
static void check_outcome(const sr_net_trial *trial, const sr_net_report *report) {
    const players *all = trial->user;
    const sr_match_result *result = &report->result;
    sr_run *run = sr_run_open(trial->game, report->replay.data, report->replay.size, NULL);
    insist(run);
    while (sr_run_step(run)) {
    }
    sr_verdict verdict;
    insist(sr_run_judge(run, &verdict) && verdict.digest == result->digest && !result->is_void);
    const void *root = sr_run_state(run);
    const tapper *state = trial->game->schema ? root : *(tapper *const *)root;
    for (uint32_t i = 0; i < result->players; i++) {
        const sr_placing *own = &result->placings[i];
        uint32_t betters = 0;
        for (uint32_t k = 0; k < result->players; k++) {
            bool scored_more = state->players[k].presses > state->players[i].presses;
            betters += !result->placings[k].left && (own->left || scored_more);
        }
        insist(own->score == state->players[i].presses && own->place == betters + 1);
        if (!(trial->liars >> i & 1)) {
            bool loses_none = !trial->reconnects && !trial->stalls && verdict.result.ended;
            insist(!own->left && state->players[i].foreign_inputs == 0);
            insist(loses_none ? own->score == all->presses[i] : own->score <= all->presses[i]);
        }
    }
    insist(verdict.result.ended ? result->ticks == LENGTH : result->players == 2 && trial->liars);
    insist(report->decided_ms <= COUNTDOWN_MS + LENGTH * 1000 / 60 + MAX_END_DELAY_MS);
    insist(report->questions <= 1u + (trial->liars != 0));
    uint8_t commitment[SR_COMMITMENT_BYTES];
    insist(!trial->game->chance || result->ticks == 0 ||
           sr_match_check_chance(report->replay.data, report->replay.size, commitment, NULL));
    sr_run_destroy(run);
}

static sr_net_report simulate(const sr_net_trial *trial) {
    sr_net_report report;
    sr_error error;
    if (!sr_net_simulate(trial, &report, &error)) {
        fail_msg("seed %llu: %s", (unsigned long long)trial->seed, error.message);
    }
    return report;
}

TEST(no_honest_client_diverges_and_no_wrong_player_wins) {
    uint64_t rollbacks = 0;
    uint64_t reconnects = 0;
    uint32_t lies_examined = 0;
    for (uint64_t seed = 0; seed < MATCHES; seed++) {
        players all = {sr_rng_stream(seed, "players"), LAST_PRESS_TICK};
        sr_rng *dice = &all.dice;
        tapper_kind kind = seed % 10 == 8   ? TAPPER_HEAP
                           : seed % 10 == 9 ? TAPPER_CHANCE
                                            : TAPPER_SCHEMA;
        uint32_t count = 2 + sr_rng_below(dice, seed % 7 == 0 ? 7 - (kind == TAPPER_CHANCE) : 3);
        sr_game game = tapper_game(kind, count);
        sr_net_trial trial = {.game = &game,
                              .seed = seed,
                              .params = &(sr_param){"length", LENGTH, SR_PARAM_INT},
                              .param_count = 1,
                              .max_ticks = 6 * LENGTH,
                              .drift_ppm = 2000,
                              .stalls = seed % 4 != 0,
                              .reconnects = seed % 3 != 0,
                              .tamper = lie,
                              .on_frame = play_frame,
                              .user = &all};
        trial.delay_ticks = sr_rng_below(dice, 4);
        trial.spectator_delay_ms = sr_rng_below(dice, 1000);
        trial.round_trip_ms = sr_rng_below(dice, 301);
        trial.jitter_ms = sr_rng_below(dice, 60);
        trial.liars = seed % 5 == 0 ? 0 : 1u << sr_rng_below(dice, count);
        sr_net_report report = simulate(&trial);
        check_outcome(&trial, &report);
        rollbacks += report.rollbacks;
        reconnects += report.reconnects;
        lies_examined += report.questions - 1;
        sr_writer_free(&report.replay);
    }
    printf("%d matches: %llu rollbacks, %llu reconnects, %u lies disproved\n", MATCHES,
           (unsigned long long)rollbacks, (unsigned long long)reconnects, lies_examined);
    assert_true(rollbacks > UINT64_C(10) * MATCHES && reconnects > MATCHES);
    assert_true(lies_examined > MATCHES / 10);
}

TEST(a_game_that_leaks_is_caught) {
    sr_game game = tapper_game(TAPPER_LEAKY, 2);
    sr_net_report report;
    sr_error error;
    assert_false(
        sr_net_simulate(&(sr_net_trial){.game = &game, .round_trip_ms = 100}, &report, &error));
    assert_error(error, SR_ERROR_DESYNC, "by tick 60");
    sr_writer_free(&report.replay);
}

/* What a host draws: the coming tick, run early. */
static void look_at_frame(void *user, int player, sr_match *match, int64_t now_ns, bool after) {
    players *all = user;
    play_frame(user, player, match, now_ns, after);
    sr_run *run = sr_match_run(match);
    if (after && player != SR_SPECTATOR && all->has_pressed[player]) {
        all->has_pressed[player] = false;
        assert_true(sr_run_can_run_ahead(run) && sr_run_ahead(run));
        const tapper *shown = sr_instance_state(&run->instance, false);
        all->unseen_presses += shown->players[player].presses < all->presses[player];
    }
}

static sr_net_report play_a_minute(players *all, uint32_t delay_ticks) {
    sr_game game = tapper_game(TAPPER_SCHEMA, 4);
    *all = (players){sr_rng_stream(1, "players"), 3500};
    sr_net_report report = simulate(&(sr_net_trial){.game = &game,
                                                    .params = &(sr_param){"length", 3600, 0},
                                                    .param_count = 1,
                                                    .delay_ticks = delay_ticks,
                                                    .round_trip_ms = 100,
                                                    .jitter_ms = 20,
                                                    .drift_ppm = 500,
                                                    .on_frame = look_at_frame,
                                                    .user = all});
    sr_writer_free(&report.replay);
    return report;
}

TEST(at_100_ms_a_press_shows_in_the_next_frame_and_arrives_in_time) {
    players all;
    sr_net_report report = play_a_minute(&all, 0);
    printf("%llu of %llu inputs were late\n", (unsigned long long)report.inputs_late,
           (unsigned long long)report.inputs_sent);
    assert_true(report.inputs_sent > 1500 && report.inputs_late * 100 < report.inputs_sent);
    assert_int_equal(all.unseen_presses, 0);
    for (int i = 0; i < 4; i++) {
        assert_true(all.presses[i] > 200 && all.heard_taps[i] <= (uint32_t)all.presses[i]);
        assert_true(all.heard_taps[i] * 10 > (uint32_t)all.presses[i] * 9);
    }
}

TEST(input_delay_trades_the_next_frame_for_shorter_rollbacks) {
    players all;
    sr_net_report prompt = play_a_minute(&all, 0);
    sr_net_report delayed = play_a_minute(&all, 4);
    assert_true(all.unseen_presses > 800);
    assert_true(delayed.inputs_late * 100 < delayed.inputs_sent);
    assert_near((double)prompt.rolled_back_ticks / (double)prompt.rollbacks -
                    (double)delayed.rolled_back_ticks / (double)delayed.rollbacks,
                4, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_honest_client_diverges_and_no_wrong_player_wins),
        cmocka_unit_test(a_game_that_leaks_is_caught),
        cmocka_unit_test(at_100_ms_a_press_shows_in_the_next_frame_and_arrives_in_time),
        cmocka_unit_test(input_delay_trades_the_next_frame_for_shorter_rollbacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
