#include "server/routes/limiter.h"

#include "common/clock.h"
#include "internal.h"

#include <pthread.h>
#include <sodium.h>
#include <stdlib.h>

#define SETS 16384
#define WAYS 4
#define US_PER_MINUTE (60 * US_PER_SECOND)

typedef struct allowance {
    uint64_t key;
    int64_t full_us; /* when it will have refilled */
} allowance;

struct limiter {
    pthread_mutex_t mutex;
    uint8_t secret[crypto_shorthash_KEYBYTES]; /* so that nobody can aim at another's set */
    allowance sets[SETS][WAYS];
};

limiter *limiter_create(void) {
    limiter *limits = calloc(1, sizeof *limits);
    if (limits) {
        pthread_mutex_init(&limits->mutex, NULL);
        crypto_shorthash_keygen(limits->secret);
    }
    return limits;
}

void limiter_destroy(limiter *limits) {
    if (limits) {
        pthread_mutex_destroy(&limits->mutex);
        free(limits);
    }
}

/* A new key takes the place of the fullest allowance, which has the least to remember. */
static allowance *find_allowance(limiter *limits, uint64_t key) {
    allowance *set = limits->sets[key % SETS];
    allowance *fullest = set;
    for (int way = 0; way < WAYS; way++) {
        if (set[way].key == key) {
            return &set[way];
        }
        fullest = set[way].full_us < fullest->full_us ? &set[way] : fullest;
    }
    *fullest = (allowance){.key = key};
    return fullest;
}

int64_t limiter_take(limiter *limits, const char *key, int64_t per_minute, int64_t now_ms) {
    return per_minute
               ? limiter_spend(limits, key, US_PER_MINUTE / per_minute, US_PER_MINUTE, now_ms)
               : 0;
}

int64_t limiter_spend(limiter *limits, const char *key, int64_t cost_us, int64_t window_us,
                      int64_t now_ms) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)key, strlen(key), limits->secret);
    int64_t now_us = now_ms * US_PER_MS;

    pthread_mutex_lock(&limits->mutex);
    allowance *found = find_allowance(limits, sr_load_le(hash, sizeof hash));
    /* More than the window can be owed only because the clock was set back. */
    int64_t owed_us = found->full_us - now_us;
    owed_us = owed_us > 0 && owed_us <= window_us ? owed_us : 0;
    int64_t short_us = owed_us + cost_us - window_us;
    found->full_us = now_us + owed_us + (short_us > 0 ? 0 : cost_us);
    pthread_mutex_unlock(&limits->mutex);
    return short_us > 0 ? (short_us + US_PER_SECOND - 1) / US_PER_SECOND : 0;
}
