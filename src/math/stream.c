/* Keys, raw draws, budgets and seeds. Every bit computed here is part of every stored replay. */
#include "drawn.h"
#include "philox.h"

#include <samerun/rng.h>

/* The upper half of the generator's counter, so that no two uses of a key meet. */
typedef enum purpose {
    FOR_DRAW = 0,
    FOR_NAME = 1,
    FOR_ID = 2,
    FOR_X = 3,
    FOR_Y = 4,
    FOR_SEED = 5
} purpose;

static uint64_t mix(uint64_t key, purpose use, uint64_t value) {
    return philox(key, (u128){use, value}).low;
}

/* Eight bytes a block, little-endian. The last block holds the NUL and is filled with zeros. */
static uint64_t mix_text(uint64_t key, purpose use, const char *text) {
    for (;;) {
        uint64_t block = 0;
        for (int shift = 0; shift < 64; shift += 8, text++) {
            if (*text == '\0') {
                return mix(key, use, block);
            }
            block |= (uint64_t)(unsigned char)*text << shift;
        }
        key = mix(key, use, block);
    }
}

sr_rng sr_rng_stream(uint64_t seed, const char *name) {
    return (sr_rng){mix_text(seed, FOR_NAME, name), 0};
}

sr_rng sr_rng_keyed(const sr_rng *rng, uint64_t id) {
    return (sr_rng){mix(rng->key, FOR_ID, id), 0};
}

sr_rng sr_rng_keyed_xy(const sr_rng *rng, int64_t x, int64_t y) {
    return (sr_rng){mix(mix(rng->key, FOR_X, (uint64_t)x), FOR_Y, (uint64_t)y), 0};
}

void sr_rng_skip(sr_rng *rng, uint64_t draws) {
    rng->draws += draws;
}

#ifdef __wasm__
uint64_t sr_rng_drawn;
#endif

uint64_t sr_rng_next(sr_rng *rng) {
    uint64_t bits = philox(rng->key, (u128){FOR_DRAW, rng->draws}).low;
    SR_DEV_NOTE(SR_DEV_DRAW, rng, (int64_t)rng->key, (int64_t)rng->draws, (int64_t)bits);
    rng->draws++;
#ifdef __wasm__
    sr_rng_drawn += bits;
#endif
    return bits;
}

sr_rng_budget sr_rng_budget_begin(sr_rng *rng, uint64_t draws) {
    sr_rng_budget budget = {*rng, rng->draws, draws};
    sr_rng_skip(rng, draws);
    return budget;
}

bool sr_rng_budget_end(const sr_rng_budget *budget) {
    uint64_t made = budget->rng.draws - budget->first;
    if (made > budget->allowed) {
        SR_DEV_NOTE(SR_DEV_BUDGET, &budget->rng, (int64_t)budget->allowed, (int64_t)made, 0);
        return false;
    }
    return true;
}

uint64_t sr_rng_seed_from_text(const char *text) {
    return mix_text(0, FOR_SEED, text);
}

static void write_digits(char *text, int count, uint32_t value) {
    for (int i = count - 1; i >= 0; i--, value /= 10) {
        text[i] = (char)('0' + value % 10);
    }
}

uint64_t sr_rng_seed_from_date(uint32_t year, uint32_t month, uint32_t day) {
    char text[] = "YYYY-MM-DD";
    write_digits(text, 4, year);
    write_digits(text + 5, 2, month);
    write_digits(text + 8, 2, day);
    return sr_rng_seed_from_text(text);
}

static uint32_t days_in_month(uint32_t year, uint32_t month) {
    static const uint8_t days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month == 2 && is_leap ? 29 : days[month - 1];
}

static uint32_t days_in_years(uint32_t count) {
    return 365 * count + count / 4 - count / 100 + count / 400;
}

uint64_t sr_rng_seed_from_time(int64_t unix_seconds) {
    const int64_t seconds_a_day = 86400;
    const int64_t last_day = 2932896; /* 9999-12-31 */
    int64_t days = unix_seconds < 0 ? 0 : unix_seconds / seconds_a_day;
    uint32_t left = (uint32_t)(days < last_day ? days : last_day);
    uint32_t year = 1970 + left / 366; /* the date's year, or a little before it */
    uint32_t month = 1;
    left -= days_in_years(year - 1) - days_in_years(1969);
    while (left >= days_in_month(year, month)) {
        left -= days_in_month(year, month);
        year += month / 12;
        month = month % 12 + 1;
    }
    return sr_rng_seed_from_date(year, month, left + 1);
}
