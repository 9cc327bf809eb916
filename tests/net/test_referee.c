#include "net/messages.h"
#include "table.h"
#include "tapper.h"
#include "test.h"

static sr_game game;
static table t;

static void start(tapper_kind kind, uint32_t players, int64_t length, sr_referee_desc desc) {
    game = tapper_game(kind, players);
    desc.game = &game;
    desc.players = players;
    desc.params = &(sr_param){"length", length, SR_PARAM_INT};
    desc.param_count = 1;
    table_open(&t, desc, NULL);
}

static const sr_match_info *info_of(int who) {
    return sr_match_get_info(t.guests[who].match);
}

static sr_run *run_of(int who) {
    return sr_match_run(t.guests[who].match);
}

static const tapper *seen_by(int who) {
    return sr_run_state(run_of(who));
}

static void tap(int who) {
    sr_run_input(run_of(who), SR_NOW, TAPPER_TAP, 1);
    sr_run_input(run_of(who), SR_NOW, TAPPER_TAP, 0);
    table_run(&t, 100);
}

static bool says(int who, sr_bytes message) {
    return sr_referee_receive(t.referee, t.guests[who].peer, t.now_ns, message.data, message.size);
}

#define BYTES(...)                                                                                 \
    ((sr_bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

TEST(leaving_is_a_loss_whatever_the_score) {
    start(TAPPER_SCHEMA, 2, 600, (sr_referee_desc){.names = {"Ann", "Bo"}});
    tap(0);
    sr_match_leave(t.guests[0].match);
    table_run(&t, 200);
    for (int who = 0; who < 2; who++) {
        const sr_match_player *players = info_of(who)->players;
        assert_int_equal(info_of(who)->phase, SR_MATCH_OVER);
        assert_true(players[0].placing.left && players[0].placing.score == 1);
        assert_true(players[0].placing.place == 2 && players[1].placing.place == 1);
        assert_string_equal(players[1].name, "Bo");
    }
    sr_verdict verdict;
    assert_true(sr_run_verify(&game, t.replay.data, t.replay.size, &verdict));
    assert_int_equal(verdict.digest, sr_run_digest(run_of(1)));
    table_close(&t);
}

TEST(a_late_player_goes_on_holding_and_a_dropped_one_rests_until_back) {
    start(TAPPER_SCHEMA, 2, 6000, (sr_referee_desc){0});
    sr_run_input(run_of(0), SR_NOW, TAPPER_TAP, 1);
    table_run(&t, 100);
    t.guests[0].is_frozen = true;
    table_run(&t, 3000);
    assert_true(seen_by(1)->players[0].held && info_of(1)->players[0].away);
    assert_in_range(sr_run_tick(run_of(1)), 184, 192);

    table_drop(&t, &t.guests[0]);
    table_run(&t, 1000);
    assert_false(seen_by(1)->players[0].held);
    t.guests[0].is_frozen = false;
    t.guests[0].peer = sr_referee_connect(t.referee, 0, &t.guests[0]);
    assert_null(sr_referee_connect(t.referee, 0, &t.guests[0]));
    table_run(&t, 1000);
    assert_true(seen_by(1)->players[0].held && !info_of(1)->players[0].away);
    assert_near(sr_run_tick(run_of(0)), sr_run_tick(run_of(1)), 2);
    table_close(&t);
}

TEST(silence_past_the_grace_time_is_leaving_and_nobody_wins_an_outage) {
    for (int silent = 1; silent <= 2; silent++) {
        start(TAPPER_SCHEMA, 2, 6000, (sr_referee_desc){.grace_ms = 4000});
        t.guests[0].is_frozen = true;
        table_run(&t, 1000);
        t.guests[1].is_frozen = silent == 2;
        table_run(&t, 2500);
        assert_null(sr_referee_result(t.referee));
        table_run(&t, 2000);
        const sr_match_result *result = sr_referee_result(t.referee);
        assert_true(result->placings[0].left);
        assert_int_equal(result->placings[1].left, silent == 2);
        table_close(&t);
    }
}

TEST(a_spectator_is_sent_nothing_newer_than_the_delay) {
    start(TAPPER_SCHEMA, 2, 600, (sr_referee_desc){.spectator_delay_ms = 2000});
    table_run(&t, 4000);
    guest *watcher = table_add(&t, SR_SPECTATOR, NULL);
    table_run(&t, 1000);
    assert_in_range(sr_run_tick(run_of(0)) - sr_run_tick(run_of(2)), 120, 135);
    assert_false(says(2, BYTES(SR_MESSAGE_PING, 0xff, 0x01)));
    assert_false(says(2, BYTES(SR_MESSAGE_LEAVE)));
    assert_false(says(2, BYTES(SR_MESSAGE_INPUTS, 0, 2, 3)));

    watcher->is_frozen = true;
    sr_delay_line_cut(&watcher->inbox);
    tap(0);
    table_run(&t, 1800);
    size_t quiet_bytes = 0;
    while (sr_delay_line_due_ns(&watcher->inbox) == 0) {
        sr_bytes message = sr_delay_line_take(&watcher->inbox);
        for (size_t i = 1; i < message.size; i++, quiet_bytes++) {
            assert_int_equal(message.data[i], 0);
        }
    }
    assert_in_range(quiet_bytes, 100, 120);
    table_close(&t);
}

TEST(a_spectator_of_a_long_match_gets_it_in_parts_and_sees_the_same_end) {
    start(TAPPER_CHANCE, 1, 6000, (sr_referee_desc){.secret = {1}, .max_ticks = 7000});
    table_run(&t, 101000);
    table_add(&t, SR_SPECTATOR, NULL);
    table_run(&t, 2000);
    assert_int_equal(info_of(1)->phase, SR_MATCH_OVER);
    assert_int_equal(sr_run_digest(run_of(1)), sr_referee_result(t.referee)->digest);
    table_close(&t);
}

TEST(a_match_ends_at_its_limit_and_the_lower_score_can_win) {
    start(TAPPER_SCHEMA, 3, 6000, (sr_referee_desc){.max_ticks = 100, .lower_wins = true});
    tap(1);
    table_run(&t, 2000);
    const sr_match_player *players = info_of(2)->players;
    assert_int_equal(sr_run_tick(run_of(2)), 100);
    assert_true(players[0].placing.place == 1 && players[2].placing.place == 1);
    assert_int_equal(players[1].placing.place, 3);
    table_close(&t);
}

TEST(inputs_that_no_honest_client_sends_are_refused) {
    start(TAPPER_SCHEMA, 2, 600, (sr_referee_desc){0});
    assert_true(says(0, BYTES(SR_MESSAGE_INPUTS, 9, 2, 3)));
    assert_false(says(0, BYTES(SR_MESSAGE_INPUTS, 8, 2, 3)));          /* out of order */
    assert_false(says(0, BYTES(SR_MESSAGE_INPUTS, 9, 8, 3)));          /* no such input */
    assert_false(says(0, BYTES(SR_MESSAGE_INPUTS, 9, 4, 0xca, 0x01))); /* past the axis's steps */
    assert_false(says(0, BYTES(SR_MESSAGE_INPUTS, 0xff, 0x7f, 2, 3))); /* far ahead */
    assert_false(
        says(0, BYTES(SR_MESSAGE_REPORT, 120, 0, 0, 0, 0, 0, 0, 0, 0, 1))); /* not yet run */
    assert_false(says(0, BYTES(SR_MESSAGE_TICKS, 0)));
    table_close(&t);
}

TEST(chance_is_unknown_until_confirmed_and_bound_by_the_commitment) {
    uint64_t digests[2];
    for (uint8_t secret = 1; secret <= 2; secret++) {
        start(TAPPER_CHANCE, 1, 60, (sr_referee_desc){.secret = {secret}, .max_ticks = 600});
        table_run(&t, 500);
        assert_int_equal(seen_by(0)->luck, 0);
        table_run(&t, 1000);
        assert_int_not_equal(seen_by(0)->luck, 0);
        uint8_t commitment[SR_COMMITMENT_BYTES];
        assert_true(sr_match_check_chance(t.replay.data, t.replay.size, commitment, NULL));
        assert_memory_equal(commitment, info_of(0)->commitment, sizeof commitment);
        digests[secret - 1] = sr_run_digest(run_of(0));
        table_close(&t);
    }
    assert_int_not_equal(digests[0], digests[1]);
}

TEST(a_server_that_changes_its_chance_is_caught) {
    start(TAPPER_CHANCE, 1, 60, (sr_referee_desc){.secret = {1}, .max_ticks = 600});
    uint8_t forged[4 + SR_COMMITMENT_BYTES] = {SR_MESSAGE_TICKS, 2, 1, SR_COMMITMENT_BYTES};
    sr_delay_line_put(&t.guests[0].inbox, 0, (sr_bytes){forged, sizeof forged});
    table_run(&t, 100);
    assert_error(*sr_match_error(t.guests[0].match), SR_ERROR_CHEAT, "had committed to");
    table_close(&t);

    sr_run *run = sr_run_create(&(sr_run_desc){.game = &game}, NULL);
    for (int tick = 0; tick < 2; tick++) {
        sr_run_command(run, SR_NOW, 1, forged + 4, SR_COMMITMENT_BYTES);
        sr_run_step(run);
    }
    sr_bytes replay = sr_run_finish(run, NULL);
    sr_error error;
    assert_false(sr_match_check_chance(replay.data, replay.size, forged, &error));
    assert_error(error, SR_ERROR_CHEAT, "tick 1");
    sr_run_destroy(run);
}

TEST(a_client_of_other_rules_is_told_so) {
    start(TAPPER_SCHEMA, 2, 600, (sr_referee_desc){0});
    game.rules = 2;
    guest *stale = table_add(&t, SR_SPECTATOR, NULL);
    table_run(&t, 100);
    assert_error(*sr_match_error(stale->match), SR_ERROR_WRONG_RULES, "get the version");
    table_close(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaving_is_a_loss_whatever_the_score),
        cmocka_unit_test(a_late_player_goes_on_holding_and_a_dropped_one_rests_until_back),
        cmocka_unit_test(silence_past_the_grace_time_is_leaving_and_nobody_wins_an_outage),
        cmocka_unit_test(a_spectator_is_sent_nothing_newer_than_the_delay),
        cmocka_unit_test(a_spectator_of_a_long_match_gets_it_in_parts_and_sees_the_same_end),
        cmocka_unit_test(a_match_ends_at_its_limit_and_the_lower_score_can_win),
        cmocka_unit_test(inputs_that_no_honest_client_sends_are_refused),
        cmocka_unit_test(chance_is_unknown_until_confirmed_and_bound_by_the_commitment),
        cmocka_unit_test(a_server_that_changes_its_chance_is_caught),
        cmocka_unit_test(a_client_of_other_rules_is_told_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
