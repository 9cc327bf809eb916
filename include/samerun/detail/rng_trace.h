/* Gives the functions of rng.h that can report an event their call site. See trace.h. */
#ifndef SAMERUN_DETAIL_RNG_TRACE_H
#define SAMERUN_DETAIL_RNG_TRACE_H

#include <samerun/detail/trace.h>

// clang-format off
SR_TRACED(uint64_t, sr_rng_next, (sr_rng *rng), (rng))
SR_TRACED(uint32_t, sr_rng_below, (sr_rng *rng, uint32_t bound), (rng, bound))
SR_TRACED(int32_t, sr_rng_range, (sr_rng *rng, int32_t low, int32_t high), (rng, low, high))
SR_TRACED(int64_t, sr_rng_range64, (sr_rng *rng, int64_t low, int64_t high), (rng, low, high))
SR_TRACED(bool, sr_rng_chance, (sr_rng *rng, sr_fx probability), (rng, probability))
SR_TRACED(sr_fx, sr_rng_fx, (sr_rng *rng), (rng))
SR_TRACED(sr_fx, sr_rng_fx_range, (sr_rng *rng, sr_fx low, sr_fx high), (rng, low, high))
SR_TRACED(sr_vec, sr_rng_unit_vec, (sr_rng *rng), (rng))
SR_TRACED(sr_vec, sr_rng_in_circle, (sr_rng *rng, sr_fx radius), (rng, radius))
SR_TRACED(size_t, sr_rng_pick, (sr_rng *rng, const uint32_t *weights, size_t count),
          (rng, weights, count))
SR_TRACED_VOID(sr_rng_shuffle, (sr_rng *rng, void *items, size_t count, size_t size),
          (rng, items, count, size))
SR_TRACED(bool, sr_rng_budget_end, (const sr_rng_budget *budget), (budget))
// clang-format on

#define sr_rng_next(...) sr_rng_next_traced(SR_HERE, __VA_ARGS__)
#define sr_rng_below(...) sr_rng_below_traced(SR_HERE, __VA_ARGS__)
#define sr_rng_range(...) sr_rng_range_traced(SR_HERE, __VA_ARGS__)
#define sr_rng_range64(...) sr_rng_range64_traced(SR_HERE, __VA_ARGS__)
#define sr_rng_chance(...) sr_rng_chance_traced(SR_HERE, __VA_ARGS__)
#define sr_rng_fx(...) sr_rng_fx_traced(SR_HERE, __VA_ARGS__)
#define sr_rng_fx_range(...) sr_rng_fx_range_traced(SR_HERE, __VA_ARGS__)
#define sr_rng_unit_vec(...) sr_rng_unit_vec_traced(SR_HERE, __VA_ARGS__)
#define sr_rng_in_circle(...) sr_rng_in_circle_traced(SR_HERE, __VA_ARGS__)
#define sr_rng_pick(...) sr_rng_pick_traced(SR_HERE, __VA_ARGS__)
#define sr_rng_shuffle(...) sr_rng_shuffle_traced(SR_HERE, __VA_ARGS__)
#define sr_rng_budget_end(...) sr_rng_budget_end_traced(SR_HERE, __VA_ARGS__)

#endif
