/* Replays that were cut, damaged or forged. */
#include "test.h"
#include "toy.h"

#include "replay/section.h"

#include <stdlib.h>

enum {
    SEED = 11,
    LENGTH = 60,
    CHECKPOINT_TICKS = 25
};

static sr_bytes honest;
static sr_verdict truth;

static int set_up(void **fixture) {
    (void)fixture;
    honest = toy_replay(SEED, LENGTH, CHECKPOINT_TICKS);
    return !sr_run_verify(&toy_game, honest.data, honest.size, &truth);
}

static int tear_down(void **fixture) {
    (void)fixture;
    free((void *)honest.data);
    return 0;
}

TEST(every_cut_is_truncated_and_plays_up_to_the_cut) {
    uint64_t digests[LENGTH + 1];
    sr_run *run = sr_run_open(&toy_game, honest.data, honest.size, NULL);
    do {
        digests[sr_run_tick(run)] = sr_run_digest(run);
    } while (sr_run_step(run));
    sr_run_destroy(run);

    uint32_t played = 0;
    int lengths = 0;
    for (size_t size = 0; size < honest.size; size++) {
        sr_verdict verdict;
        assert_false(sr_run_verify(&toy_game, honest.data, size, &verdict));
        assert_error(verdict.error, SR_ERROR_TRUNCATED, "truncated");
        assert_in_range(verdict.ticks, played, LENGTH);
        assert_true(verdict.ticks == 0 || verdict.digest == digests[verdict.ticks]);
        lengths += verdict.ticks > played;
        played = verdict.ticks;
    }
    assert_int_equal(played, LENGTH);
    /* Also within a section, and not only from checkpoint to checkpoint. */
    assert_true(lengths > 3 * LENGTH / CHECKPOINT_TICKS);
}

TEST(no_change_of_one_byte_opens_as_a_whole_replay) {
    uint8_t *bytes = (uint8_t *)copy_of(honest).data;
    for (size_t at = 0; at < honest.size; at++) {
        for (int change = 1; change < 256; change++) {
            bytes[at] = (uint8_t)(honest.data[at] ^ change);
            sr_player *player = sr_player_create(bytes, honest.size, NULL);
            if (player) {
                sr_verdict verdict;
                assert_true(sr_player_claim(player)->truncated);
                assert_false(sr_run_verify(&toy_game, bytes, honest.size, &verdict));
            }
            sr_player_destroy(player);
        }
        bytes[at] = honest.data[at];
    }
    free(bytes);
}

TEST(no_changed_bit_with_its_checksum_mended_gives_another_result) {
    int caught_by_running = 0;
    for (size_t bit = 0; bit < honest.size * 8; bit++) {
        uint8_t *bytes = (uint8_t *)copy_of(honest).data;
        sr_verdict verdict;
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        mend_checksums(bytes, honest.size);
        if (sr_run_verify(&toy_game, bytes, honest.size, &verdict)) {
            assert_int_equal(verdict.digest, truth.digest);
            assert_int_equal(verdict.result.score, truth.result.score);
        }
        sr_status status = verdict.error.status;
        caught_by_running += status == SR_ERROR_DESYNC || status == SR_ERROR_WRONG_RESULT;
        free(bytes);
    }
    /* At least the bits of the seed, the score, the digest and four checkpoints. */
    assert_true(caught_by_running >= 3 * 64 + 4 * 32);
}

/* The honest replay with another header or end, written as a recorder would. */
static sr_verdict forged(void (*change)(sr_header *, sr_claim *)) {
    sr_player *player = sr_player_create(honest.data, honest.size, NULL);
    sr_header header = *sr_player_header(player);
    sr_claim claim = *sr_player_claim(player);
    change(&header, &claim);

    sr_reader in = sr_reader_over(honest);
    sr_writer out = {0};
    sr_header original;
    uint32_t start_check;
    sr_preamble_get(&in, NULL);
    sr_header_get(sr_section_get(&in, true).payload, &original, &start_check);
    sr_preamble_put(&out);
    sr_header_put(&out, &header, start_check);
    for (sr_section next; (next = sr_section_get(&in, true)).tag == SR_SECTION_TICKS;) {
        sr_section_put(&out, next.tag, next.payload, (sr_bytes){0});
    }
    sr_end_put(&out, &claim);

    sr_verdict verdict;
    sr_run_verify(&toy_game, out.data, out.size, &verdict);
    sr_writer_free(&out);
    sr_player_destroy(player);
    return verdict;
}

#define CHANGE(name, statement)                                                                    \
    static void name(sr_header *header, sr_claim *claim) {                                         \
        (void)header;                                                                              \
        (void)claim;                                                                               \
        statement;                                                                                 \
    }
CHANGE(nothing, (void)0)
CHANGE(seed, header->seed++)
CHANGE(easier, header->params[TOY_PULL].value--)
CHANGE(shorter, header->params[TOY_LENGTH].value = 30)
CHANGE(score, claim->result.score++)
CHANGE(stat, claim->result.stats[0].value++)
CHANGE(unfinished, claim->result.ended = false)
CHANGE(digest, claim->digest ^= UINT64_C(1) << 63)

TEST(well_formed_forgeries_are_rejected_by_running_them) {
    const struct {
        void (*change)(sr_header *, sr_claim *);
        sr_status status;
        const char *words;
    } cases[] = {
        {nothing, SR_OK, ""},
        {seed, SR_ERROR_DESYNC, "before its first tick"},
        {easier, SR_ERROR_DESYNC, "ticks 0 to 24"},
        {shorter, SR_ERROR_DESYNC, "ticks 25 to 29"},
        {score, SR_ERROR_WRONG_RESULT, "claims a score"},
        {stat, SR_ERROR_WRONG_RESULT, "claims presses"},
        {unfinished, SR_ERROR_WRONG_RESULT, "the game ends it"},
        {digest, SR_ERROR_WRONG_RESULT, "claims the digest"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sr_verdict verdict = forged(cases[i].change);
        assert_error(verdict.error, cases[i].status, cases[i].words);
    }
}

TEST(other_files_are_told_apart) {
    sr_error error;
    assert_null(sr_player_create("{\"events\": []}", 14, &error));
    assert_error(error, SR_ERROR_NOT_REPLAY, "not a Samerun replay");
    assert_null(sr_player_create("\x89SRR\n\1\0\1", 8, &error));
    assert_error(error, SR_ERROR_DAMAGED, "binary");
    assert_null(sr_player_create("\x89SRR\r\n\2\0", 8, &error));
    assert_error(error, SR_ERROR_VERSION, "format 2");
    sr_bytes longer = copy_of(honest);
    ((uint8_t *)longer.data)[longer.size] = '\n';
    assert_null(sr_player_create(longer.data, longer.size + 1, &error));
    assert_error(error, SR_ERROR_DAMAGED, "after the end");
    free((void *)longer.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_is_truncated_and_plays_up_to_the_cut),
        cmocka_unit_test(no_change_of_one_byte_opens_as_a_whole_replay),
        cmocka_unit_test(no_changed_bit_with_its_checksum_mended_gives_another_result),
        cmocka_unit_test(well_formed_forgeries_are_rejected_by_running_them),
        cmocka_unit_test(other_files_are_told_apart),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
