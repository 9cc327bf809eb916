/* The odds of a crash game: a multiplier climbs until a point that was drawn before the round, and
 * the player must cash out by then.
 *
 * The crash point is (1 - edge) / (1 - U) for U uniform in [0, 1). A round then reaches x with the
 * chance (1 - edge) / x, so every way of cashing out returns 1 - edge on average. */
#ifndef SAMERUN_ODDS_H
#define SAMERUN_ODDS_H

#include <samerun/rng.h>

SR_BEGIN_DECLS

typedef struct sr_odds {
    sr_fx edge; /* the share of stakes that the house keeps, held within [0, 1] */
    sr_fx cap;  /* the multiplier that is paid without cashing out, at least 1; 0 for none */
} sr_odds;

/* The highest multiplier that a round reaches, for `uniform` held within [0, 1). Below 1 the round
 * is lost at once. All points above the cap become the cap, which prices it like any target. */
SR_API sr_fx sr_odds_crash_point(sr_odds odds, sr_fx uniform);

/* The same from a stream, which must decide nothing else about the round. 1 draw. */
SR_API sr_fx sr_odds_draw(sr_odds odds, sr_rng *rng);

/* The multiplier at which a round with that target is paid: the target held within [1, cap], or the
 * cap for a target of 0, which means never cashing out. */
SR_API sr_fx sr_odds_goal(sr_odds odds, sr_fx target);

/* The chance that a round reaches `multiplier`, which counts as at least 1; 0 above the cap. */
SR_API sr_fx sr_odds_chance(sr_odds odds, sr_fx multiplier);

/* What a round pays: stake × sr_odds_goal, to the nearest whole, if the crash point is that high;
 * else 0. */
SR_API int64_t sr_odds_payout(sr_odds odds, sr_fx crash_point, sr_fx target, int64_t stake);

/* The most that a chain of `steps` steps can show, if each multiplies by at most `max_step` and the
 * last is the crash: max_step^(steps - 1). Targets above it never pay. Never below 1. */
SR_API sr_fx sr_odds_ceiling(int32_t steps, sr_fx max_step);

/* The fewest steps whose ceiling is at least `multiplier`; 0 if no chain gets there. */
SR_API int32_t sr_odds_chain_length(sr_fx multiplier, sr_fx max_step);

SR_END_DECLS

#endif
