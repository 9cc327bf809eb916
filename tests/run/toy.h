/* A game that uses every part of the runner, and in which every input matters. */
#ifndef TESTS_RUN_TOY_H
#define TESTS_RUN_TOY_H

#include <samerun/samerun.h>

enum {
    TOY_JUMP,
    TOY_STEER
};
enum {
    TOY_LENGTH,
    TOY_PULL
};
enum {
    TOY_CUE_JUMP
};
enum {
    TOY_STEER_STEPS = 100,
    TOY_MAX_MARKS = 16
};

SR_STRUCT(toy_mark, (u8, player), (u32, tick));
SR_STRUCT(toy, (sr_vec, at), (sr_rng, dice), (f32, drift), (bool, airborne), (i32, presses),
          (i32, releases), (i32, held_ticks), (u64, said), (u8, mark_count),
          (toy_mark, marks, TOY_MAX_MARKS, mark_count));

extern const sr_game toy_game;

/* A live run of `seed` that ends after `length` ticks. */
sr_run *toy_start(uint64_t seed, int64_t length, sr_run_desc desc);

/* Steps with random inputs drawn from `script`. */
void toy_play(sr_run *run, sr_rng *script, uint32_t ticks);

/* A whole run of `length` ticks with a checkpoint every `checkpoint_ticks`; free its bytes. */
sr_bytes toy_replay(uint64_t seed, int64_t length, uint32_t checkpoint_ticks);

/* A copy to free. */
sr_bytes copy_of(sr_bytes bytes);

/* Makes right the checksum of each section of a replay that can be found. */
void mend_checksums(uint8_t *replay, size_t size);

#endif
