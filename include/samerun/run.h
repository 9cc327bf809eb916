/* The runner: plays a game live, plays a replay back, and verifies one. Runs share nothing, so any
 * number can live in a process, each used by one thread at a time. */
#ifndef SAMERUN_RUN_H
#define SAMERUN_RUN_H

#include <samerun/game.h>

SR_BEGIN_DECLS

typedef struct sr_run sr_run;

typedef struct sr_run_desc {
    uint32_t size;       /* sizeof(sr_run_desc); 0 is taken as its size in release 1.0 */
    const sr_game *game; /* must outlive the run */
    uint64_t seed;
    const sr_param *params; /* by name; the others take their defaults */
    uint32_t param_count;
    sr_bytes setup;

    uint32_t checkpoint_ticks; /* see sr_recorder_desc */
    uint32_t catch_up_ticks;   /* see sr_clock_create */
    uint32_t rollback_ticks;   /* how far sr_run_rollback can go; costs a snapshot a tick */

    /* Development builds only. */
    const char *pilot;    /* decides before every tick, so its run is the same at any frame rate */
    bool pilot_per_frame; /* decides at the end of each sr_run_advance instead, as a person does */
    const char *cheats[SR_MAX_CHEATS];
} sr_run_desc;

/* Reads "name=value" as one of the game's parameters and checks its range. A value is a decimal or,
 * for SR_PARAM_FX, also a ratio such as 21:9. */
SR_API bool sr_param_parse(const sr_game *game, const char *text, sr_param *param, sr_error *error);

/* Starts a live run, which records itself. */
SR_API sr_run *sr_run_create(const sr_run_desc *desc, sr_error *error);

/* Starts playing a replay back. It plays on past a checkpoint that differs: see sr_run_judge. */
SR_API sr_run *sr_run_open(const sr_game *game, const void *replay, size_t size, sr_error *error);

SR_API void sr_run_destroy(sr_run *run);

/* Runs a replay to its end, or to the first checkpoint that differs. Returns whether it is
 * verified. */
SR_API bool sr_run_verify(const sr_game *game, const void *replay, size_t size,
                          sr_verdict *verdict);

/* The same, and for a verified replay also the score of each of the game's players. */
SR_API bool sr_run_verify_scores(const sr_game *game, const void *replay, size_t size,
                                 sr_verdict *verdict, int64_t scores[SR_MAX_PLAYERS]);

/* ---- Playing ---- */

/* Queue an event of a live run; see sr_recorder_input and sr_recorder_command. */
SR_API bool sr_run_input(sr_run *run, int64_t time_ns, int channel, int value);
SR_API bool sr_run_command(sr_run *run, int64_t time_ns, int player, const void *bytes,
                           size_t size);

/* Call once a frame, after queueing its events: runs the ticks that are due and returns how many.
 * The first call starts the clock. */
SR_API uint32_t sr_run_advance(sr_run *run, int64_t now_ns);

/* Runs one tick whatever the time. Returns false if the run was over, or has failed. */
SR_API bool sr_run_step(sr_run *run);

/* Runs one tick of a live run with inputs that a player or another run handed out. They must be of
 * the same players and inputs, and given for every tick from the start. */
SR_API bool sr_run_step_with(sr_run *run, const sr_inputs *inputs);

/* The run's clock, for pausing, speed and blending. */
SR_API sr_clock *sr_run_clock(sr_run *run);

/* A live run's recorder, for sr_progress_create; NULL for a playback. Only the run may drive it. */
SR_API sr_recorder *sr_run_recorder(sr_run *run);

/* Takes the oldest cue that waits. A cue comes once: not for ticks that a seek passes over, and not
 * again when its tick runs again. The newest 256 are kept. */
SR_API bool sr_run_take_cue(sr_run *run, sr_cue *cue);

/* Takes the sound that ticks have computed (sr_ctx_sound), converted to `sample_rate` and the
 * clock's speed: up to `max_frames` pairs of a left and a right sample. Returns how many. Call it
 * once a frame; a game is asked for sound from the first call on, and for as long as calls keep up.
 */
SR_API size_t sr_run_take_sound(sr_run *run, uint32_t sample_rate, float *stereo,
                                size_t max_frames);

/* Tells the game that this run will not be drawn, so that it may leave out work for its picture.
 * sr_run_verify does so. */
SR_API void sr_run_hide(sr_run *run);

/* Ends a live run and returns its whole replay, which lasts as long as the run. Its size is 0 on
 * failure. */
SR_API sr_bytes sr_run_finish(sr_run *run, sr_error *error);

/* A live run's replay so far; see sr_recorder_bytes. Going back in time rewrites its tail. */
SR_API sr_bytes sr_run_replay(const sr_run *run);

/* Judges a replay that has been played back to its end. Returns whether it is verified. A playback
 * that got there through a snapshot of another run has proven nothing, and gets no verdict. */
SR_API bool sr_run_judge(sr_run *run, sr_verdict *verdict);

/* ---- Looking ---- */

/* Whether no tick can follow: the game or the replay has ended, a limit is reached, or the run has
 * been finished or has failed. */
SR_API bool sr_run_is_over(const sr_run *run);

/* Why the run has failed, or NULL if it has not. */
SR_API const sr_error *sr_run_error(const sr_run *run);

/* What the run started from, with every parameter of the game, in the game's order. */
SR_API const sr_header *sr_run_header(const sr_run *run);

/* What the replay claims, or NULL for a live run. */
SR_API const sr_claim *sr_run_claim(const sr_run *run);

/* The number of ticks that have run, and the chained digest and the score after them. */
SR_API uint32_t sr_run_tick(const sr_run *run);
SR_API uint64_t sr_run_digest(const sr_run *run);
SR_API int64_t sr_run_score(const sr_run *run);

/* What sr_game.player_score gives for one player; without that, the run's score. */
SR_API int64_t sr_run_player_score(sr_run *run, int player);

/* The result as it stands. */
SR_API void sr_run_result(sr_run *run, sr_result *result);

/* The inputs of the last tick. */
SR_API const sr_inputs *sr_run_inputs(const sr_run *run);

/* The sr_fpu_fault bits of every changed FPU mode that the run has found and set right. */
SR_API uint32_t sr_run_fpu_faults(const sr_run *run);

/* The state struct of a game that is linked into this program; NULL where it is out of reach. That
 * of a game with a heap moves when a snapshot is loaded. */
SR_API const void *sr_run_state(const sr_run *run);

/* The state one tick earlier, for blending. A run keeps it only once it has been asked for, and
 * until it has one this returns the present state. */
SR_API const void *sr_run_previous_state(sr_run *run);

/* Finds a value by its path, such as "walls[2].gap". Returns false if there is none, or if it is in
 * an element that is not live. */
SR_API bool sr_run_value(sr_run *run, const char *path, sr_value *value);

/* Visits every live value, in the order in which they are hashed. */
SR_API void sr_run_values(sr_run *run, sr_value_visitor visit, void *user);

/* ---- Moving in time ---- */

/* Takes a snapshot, which loads on any CPU. That of a .wasm with neither a schema nor `save` holds
 * its memory, and only the same .wasm restores it. It lasts until the run's next sr_run_save; its
 * size is 0 on failure. */
SR_API sr_bytes sr_run_save(sr_run *run, sr_error *error);

/* Goes to a snapshot of a run of the same game, rules, seed, parameters and setup; any other, or a
 * damaged one, changes nothing. A live run's replay goes back with it if the snapshot is one of the
 * last 64 that this run took on the way here. After any other the run plays on, but has no replay:
 * a replay is the whole way from the seed. */
SR_API bool sr_run_restore(sr_run *run, const void *snapshot, size_t size, sr_error *error);

/* Takes back the last `ticks` ticks of a live run, and of its replay. Step them again with other
 * inputs, queued for SR_NOW. */
SR_API bool sr_run_rollback(sr_run *run, uint32_t ticks, sr_error *error);

/* Moves a playback, either way, to where `tick` ticks have run, or to its end. */
SR_API bool sr_run_seek(sr_run *run, uint32_t tick, sr_error *error);

SR_END_DECLS

#endif
