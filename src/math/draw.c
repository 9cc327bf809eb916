/* Turns draws into outcomes. Draws are read as a fraction in [0, 1) and scaled, so each of n
 * outcomes is off its due chance by under n parts in 2^64 (2^128 with two draws). */
#include "wide.h"

#include <samerun/rng.h>

/* An integer in [0, last], from one draw. last must be below UINT64_MAX. */
static uint64_t up_to(sr_rng *rng, uint64_t last) {
    return u128_product(sr_rng_next(rng), last + 1).high;
}

/* An integer in [0, last], from two draws. */
static uint64_t wide_up_to(sr_rng *rng, uint64_t last) {
    uint64_t upper = sr_rng_next(rng);
    uint64_t lower = sr_rng_next(rng);
    if (last == UINT64_MAX) {
        return upper;
    }
    u128 carried = {0, u128_product(lower, last + 1).high};
    return u128_add(u128_product(upper, last + 1), carried).high;
}

uint32_t sr_rng_below(sr_rng *rng, uint32_t bound) {
    if (bound == 0) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, rng, 0, 0, 0);
        bound = 1;
    }
    return (uint32_t)up_to(rng, bound - 1);
}

int32_t sr_rng_range(sr_rng *rng, int32_t low, int32_t high) {
    if (high < low) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, rng, low, high, 0);
        high = low;
    }
    return (int32_t)(low + (int64_t)up_to(rng, (uint64_t)((int64_t)high - low)));
}

int64_t sr_rng_range64(sr_rng *rng, int64_t low, int64_t high) {
    if (high < low) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, rng, low, high, 0);
        high = low;
    }
    return (int64_t)((uint64_t)low + wide_up_to(rng, (uint64_t)high - (uint64_t)low));
}

sr_fx sr_rng_fx(sr_rng *rng) {
    return (sr_fx)(sr_rng_next(rng) >> 32);
}

sr_fx sr_rng_fx_range(sr_rng *rng, sr_fx low, sr_fx high) {
    return sr_rng_range64(rng, low, high > low ? high - 1 : high);
}

bool sr_rng_chance(sr_rng *rng, sr_fx probability) {
    return sr_rng_fx(rng) < probability;
}

size_t sr_rng_pick(sr_rng *rng, const uint32_t *weights, size_t count) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += weights[i];
    }
    uint64_t ticket = wide_up_to(rng, total - 1);
    for (size_t i = 0; i < count; i++) {
        if (ticket < weights[i]) {
            return i;
        }
        ticket -= weights[i];
    }
    SR_DEV_NOTE(SR_DEV_DOMAIN, rng, (int64_t)count, 0, 0);
    return 0;
}

static void swap_bytes(unsigned char *a, unsigned char *b, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

/* Fisher and Yates, from the last item down. */
void sr_rng_shuffle(sr_rng *rng, void *items, size_t count, size_t size) {
    unsigned char *bytes = items;
    for (size_t left = count; left > 1; left--) {
        size_t chosen = (size_t)up_to(rng, left - 1);
        swap_bytes(bytes + (left - 1) * size, bytes + chosen * size, size);
    }
}
