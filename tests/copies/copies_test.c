/* Copy detection on crowds of simulated players, through the store and the calls that the service
 * makes. Only playing each run again is left out. The first argument is the kind of database.
 * A second is a seed, on which every game is tried, with more copies. */
#include "common/file.h"
#include "copiers.h"
#include "players.h"
#include "server/boards/moderate.h"
#include "server/rig.h"
#include "server/store/boards.h"
#include "server/store/players.h"
#include "server/store/runs.h"

#include <stdlib.h>

#define CROWD 200

static uint64_t world = 1;
static int copies_a_disguise = 20;

static int64_t new_player(void) {
    player made = {.name = "P"};
    store_begin(rig.db, STORE_WRITE_LAZY);
    player_add(rig.db, &made, NULL);
    assert_true(store_commit(rig.db, NULL));
    return made.id;
}

/* Stores a run as verified, or as flagged if it is found to be a copy. */
static run submit_as(int64_t player_id, sr_bytes replay) {
    static uint64_t tickets;
    tickets++;
    sr_player *playback = sr_player_create(replay.data, replay.size, NULL);
    run sent = {.board = 1,
                .rules = 1,
                .period = "2026-07-22",
                .player = player_id,
                .stats = "{}",
                .score = sr_player_claim(playback)->result.score};
    sr_player_destroy(playback);
    fingerprint taken;
    assert_true(fingerprint_take(replay, &taken, NULL));
    board leaderboard;
    copy_finding found;

    store_begin(rig.db, STORE_WRITE_LAZY);
    assert_true(board_find_id(rig.db, 1, &leaderboard));
    sent.id = run_insert(
        rig.db, &sent,
        &(upload){.ticket_id = {(const uint8_t *)&tickets, sizeof tickets}, .replay = replay});
    copies_remember(rig.db, &sent, &taken);
    copies_examine(rig.db, &sent, replay, &found);
    copies_record(rig.db, &sent, &found);
    sent.status = sent.cause.reason ? RUN_FLAGGED : RUN_VERIFIED;
    run_update(rig.db, &leaderboard, &sent);
    sr_error error = {0};
    store_commit(rig.db, &error);
    assert_string_equal(error.message, "");

    board_free(&leaderboard);
    fingerprint_free(&taken);
    return sent;
}

/* Sends a replay as a new player, frees it, and returns whether it was flagged. */
static bool is_flagged(sr_bytes replay) {
    run sent = submit_as(new_player(), replay);
    file_free(replay);
    return sent.status == RUN_FLAGGED;
}

/* Each copy is sent to the crowd's board as it stands, so an earlier copy never gives it away. */
static int count_missed(const sr_bytes *crowd, disguise how) {
    int missed = 0;
    for (int i = 0; i < copies_a_disguise; i++) {
        int victim = (i * 37 + (int)how) % CROWD;
        sr_bytes copy = disguise_replay(crowd[victim], how, world * CROWD + (uint64_t)i);
        run suspect = {.id = CROWD + 1, .board = 1, .rules = 1, .period = "2026-07-22"};
        copy_finding found;
        store_begin(rig.db, STORE_READ);
        copies_examine(rig.db, &suspect, copy, &found);
        assert_true(store_commit(rig.db, NULL));
        missed += found.original != victim + 1;
        file_free(copy);
    }
    print_message("  %s: missed %d of %d\n", disguise_names[how], missed, copies_a_disguise);
    return missed;
}

static void check_crowd(simulated_player play, bool copies_show) {
    rig_board("{}");
    sr_bytes crowd[CROWD];
    int flagged = 0;
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = play(world, world * CROWD + (uint64_t)i);
        flagged += submit_as(new_player(), crowd[i]).status == RUN_FLAGGED;
    }
    print_message("  independent: flagged %d of %d\n", flagged, CROWD);
    int missed = 0;
    for (disguise how = 0; copies_show && how < DISGUISE_COUNT; how++) {
        missed += count_missed(crowd, how);
    }
    for (int i = 0; i < CROWD; i++) {
        file_free(crowd[i]);
    }
    assert_in_range(flagged, 0, 1);
    assert_in_range(missed, 0, copies_a_disguise * DISGUISE_COUNT / 100);
}

TEST(cave_players_pass_and_their_copies_do_not) {
    check_crowd(play_cave, true);
}

TEST(horde_players_pass_and_their_copies_do_not) {
    check_crowd(play_horde, true);
}

TEST(players_of_one_mind_pass) {
    check_crowd(play_cave_alike, false);
}

TEST(players_on_snakes_one_route_pass) {
    check_crowd(play_snake, false);
}

TEST(players_on_snakes_other_routes_pass) {
    check_crowd(play_snake_freely, false);
}

TEST(players_of_one_song_pass) {
    check_crowd(play_rhythm, false);
}

TEST(the_first_players_of_a_song_pass_however_good) {
    rig_board("{}");
    for (uint64_t i = 0; i < 5; i++) {
        assert_false(is_flagged(play_rhythm(8, 8 * CROWD + i)));
    }
}

TEST(an_opening_on_a_stick_lasts_some_seconds) {
    sr_bytes replay = play_horde(world, 0);
    fingerprint taken;
    assert_true(fingerprint_take(replay, &taken, NULL));
    assert_true(taken.move_count > 20 * taken.ticks / taken.rate);
    opening first = fingerprint_opening(&taken);
    move moves[OPENING_MOVES];
    assert_int_equal(opening_read(&first, moves), OPENING_MOVES);
    assert_true(moves[OPENING_MOVES - 1].tick - moves[0].tick >= 4 * taken.rate);
    fingerprint_free(&taken);
    file_free(replay);
}

TEST(variants_of_one_run_make_one_entry) {
    rig_board("{}");
    sr_bytes original = play_cave(world, 1);
    for (uint64_t i = 0; i < 110; i++) {
        assert_int_equal(is_flagged(disguise_replay(original, DISGUISE_SLIGHT, i)), i > 0);
    }
    assert_number(rig_get("/v1/boards/b"), "total", 1);
    file_free(original);
}

TEST(a_first_run_is_protected_and_its_author_is_no_copier) {
    rig_board("{}");
    int64_t author = new_player();
    int64_t copier = new_player();
    sr_bytes original = play_cave(world, 1);
    submit_as(author, original);
    for (uint64_t i = 0; i < 12; i++) {
        sr_bytes copy = disguise_replay(original, DISGUISE_THIRD_BY_FIVE, i % 2);
        assert_int_equal(submit_as(copier, copy).status, RUN_FLAGGED);
        file_free(copy);
    }
    assert_int_equal(submit_as(author, original).status, RUN_VERIFIED);
    file_free(original);
}

TEST(approvals_teach_a_board_that_its_players_are_alike) {
    rig_board("{}");
    sr_bytes route = play_cave(world, 1);
    submit_as(new_player(), route);
    for (uint64_t i = 0; i < 10; i++) {
        sr_bytes alike = disguise_replay(route, DISGUISE_SLIGHT, i);
        run sent = submit_as(new_player(), alike);
        assert_int_equal(sent.status, i < 3 ? RUN_FLAGGED : RUN_VERIFIED);
        assert_true(moderate_approve(rig.db, sent.id, NULL));
        file_free(alike);
    }
    file_free(route);
}

TEST(a_few_taps_and_an_even_beat_can_be_shared) {
    rig_board("{}");
    static tally_run few, even_beat = {.press_count = 300};
    tally_improvise(&few, 7, 1);
    for (uint32_t i = 0; i < even_beat.press_count; i++) {
        even_beat.presses[i] = 10 * i;
    }
    for (int i = 0; i < 2; i++) {
        assert_false(is_flagged(tally_record(&few)));
        assert_false(is_flagged(tally_record(&even_beat)));
    }
}

int main(int argc, char **argv) {
    rig.on_postgres = argc > 1 && strcmp(argv[1], "postgres") == 0;
    const struct CMUnitTest quick[] = {
        RIG_TEST(cave_players_pass_and_their_copies_do_not),
        RIG_TEST(players_on_snakes_one_route_pass),
        RIG_TEST(the_first_players_of_a_song_pass_however_good),
        cmocka_unit_test(an_opening_on_a_stick_lasts_some_seconds),
        RIG_TEST(variants_of_one_run_make_one_entry),
        RIG_TEST(a_first_run_is_protected_and_its_author_is_no_copier),
        RIG_TEST(approvals_teach_a_board_that_its_players_are_alike),
        RIG_TEST(a_few_taps_and_an_even_beat_can_be_shared),
    };
    const struct CMUnitTest crowds[] = {
        RIG_TEST(cave_players_pass_and_their_copies_do_not),
        RIG_TEST(horde_players_pass_and_their_copies_do_not),
        RIG_TEST(players_of_one_mind_pass),
        RIG_TEST(players_on_snakes_one_route_pass),
        RIG_TEST(players_on_snakes_other_routes_pass),
        RIG_TEST(players_of_one_song_pass),
    };
    if (argc > 2) {
        world = strtoull(argv[2], NULL, 10);
        copies_a_disguise = 100;
        return cmocka_run_group_tests(crowds, NULL, NULL);
    }
    return cmocka_run_group_tests(quick, NULL, NULL);
}
