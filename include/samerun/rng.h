/* Random streams that cannot drift. Draw n of a stream is a pure function of its key and n
 * (Philox4x32-10), and each function here takes a fixed number of 64-bit draws, whatever its
 * arguments and its result. No outcome is off its due chance by more than 1 part in 2^32.
 *
 * C leaves the order of arguments and initialisers open: draw from one stream once a statement. */
#ifndef SAMERUN_RNG_H
#define SAMERUN_RNG_H

#include <samerun/vec.h>

SR_BEGIN_DECLS

/* A stream, and the count of its draws so far. Keep it in the game's state. */
typedef struct sr_rng {
    uint64_t key, draws;
} sr_rng;

/* ---- Streams ---- */

/* The stream of that name in a run. Streams are independent, however alike their names or seeds. */
SR_API sr_rng sr_rng_stream(uint64_t seed, const char *name);

/* A fresh stream for one entity, or for one position. It depends on the key of `rng` and not on its
 * draws, and takes none, so things can be made in any order, or made again. */
SR_API sr_rng sr_rng_keyed(const sr_rng *rng, uint64_t id);
SR_API sr_rng sr_rng_keyed_xy(const sr_rng *rng, int64_t x, int64_t y);

/* Passes over that many draws, in constant time. */
SR_API void sr_rng_skip(sr_rng *rng, uint64_t draws);

/* ---- Draws. An empty range gives its lower end, and development builds report it. ---- */

/* 64 random bits. 1 draw. */
SR_API uint64_t sr_rng_next(sr_rng *rng);

/* An integer in [0, bound). 1 draw. */
SR_API uint32_t sr_rng_below(sr_rng *rng, uint32_t bound);

/* An integer in [low, high], both ends included. 1 draw. */
SR_API int32_t sr_rng_range(sr_rng *rng, int32_t low, int32_t high);

/* The same for wide ranges. 2 draws. */
SR_API int64_t sr_rng_range64(sr_rng *rng, int64_t low, int64_t high);

/* A number in [0, 1). 1 draw. */
SR_API sr_fx sr_rng_fx(sr_rng *rng);

/* A number in [low, high), or low if the two are equal. 2 draws. */
SR_API sr_fx sr_rng_fx_range(sr_rng *rng, sr_fx low, sr_fx high);

/* Whether sr_rng_fx falls below `probability`: never at 0, always at 1. 1 draw. */
SR_API bool sr_rng_chance(sr_rng *rng, sr_fx probability);

/* A vector of length 1, in one of 2^32 directions. 1 draw. */
SR_API sr_vec sr_rng_unit_vec(sr_rng *rng);

/* A point in the circle of that radius around the origin, uniform by area. 2 draws. */
SR_API sr_vec sr_rng_in_circle(sr_rng *rng, sr_fx radius);

/* An index below `count`, each as likely as its weight; 0 if all weights are. 2 draws. */
SR_API size_t sr_rng_pick(sr_rng *rng, const uint32_t *weights, size_t count);

/* Shuffles `count` items of `size` bytes each. count - 1 draws, or none for no items. */
SR_API void sr_rng_shuffle(sr_rng *rng, void *items, size_t count, size_t size);

/* ---- Budgets ---- */

/* Draws set aside for code whose appetite varies. That code draws from `rng`. */
typedef struct sr_rng_budget {
    sr_rng rng;
    uint64_t first, allowed;
} sr_rng_budget;

/* Takes the next `draws` draws out of a stream at once, so the stream moves on by exactly that many
 * however few are used and however the code that uses them leaves. */
SR_API sr_rng_budget sr_rng_budget_begin(sr_rng *rng, uint64_t draws);

/* Returns whether the budget was kept; development builds also report one that was not. Draws past
 * it shift nothing, but they repeat the stream's next ones. */
SR_API bool sr_rng_budget_end(const sr_rng_budget *budget);

/* A budget as a block, in which `name` is the sr_rng * to draw from. Leave it in any way: `break`
 * and `continue` leave the block itself.
 *
 *     SR_RNG_BUDGET(dice, &state->spawns, 40) {
 *         for (int attempt = 0; attempt < 10; attempt++) { ... sr_rng_fx(dice) ... }
 *     } */
#define SR_RNG_BUDGET(name, stream, draws) SR_RNG_BUDGET_(name, stream, draws)

/* ---- Seeds, for play without a server ---- */

/* A seed from the bytes of any text. */
SR_API uint64_t sr_rng_seed_from_text(const char *text);

/* The seed of the text "YYYY-MM-DD". Numbers are cut to their last four, two and two digits. */
SR_API uint64_t sr_rng_seed_from_date(uint32_t year, uint32_t month, uint32_t day);

/* The seed of the UTC date at that Unix time. Times outside the years 1970 to 9999 count as the
 * nearer end. */
SR_API uint64_t sr_rng_seed_from_time(int64_t unix_seconds);

SR_END_DECLS

#include <samerun/detail/rng_scope.h>

#if SR_DEV && !defined(SR_UNTRACED)
#include <samerun/detail/rng_trace.h>
#endif

#endif
