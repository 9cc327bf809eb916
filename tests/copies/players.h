/* Simulated players, who share a world and nothing else: each has skills, habits and chance of
 * their own, all from their number. Each function returns a replay, to be freed. */
#ifndef TESTS_COPIES_PLAYERS_H
#define TESTS_COPIES_PLAYERS_H

#include <samerun/run.h>

extern const sr_game cave_game, horde_game, snake_game;

typedef sr_bytes (*simulated_player)(uint64_t seed, uint64_t number);

/* Steers by what they saw a moment ago. */
sr_bytes play_cave(uint64_t seed, uint64_t number);

/* The game's own expert, who differs from one to the next only in the times of their frames. */
sr_bytes play_cave_alike(uint64_t seed, uint64_t number);

/* Even numbers have a stick, and odd ones a keyboard. They stop after 40 seconds. */
sr_bytes play_horde(uint64_t seed, uint64_t number);

/* Steers straight to each apple, across first, with a tenth of the turns late. */
sr_bytes play_snake(uint64_t seed, uint64_t number);

/* The same, but each takes either way round, and some go by stairs. */
sr_bytes play_snake_freely(uint64_t seed, uint64_t number);

/* Taps to a song's notes at 60 ticks a second, each within 12 to 35 ms as a rule. */
sr_bytes play_rhythm(uint64_t seed, uint64_t number);

sr_run *start_run(sr_run_desc desc);

/* Ends and destroys a run. */
sr_bytes take_replay(sr_run *run);

#endif
