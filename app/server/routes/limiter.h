/* Rate limits in a table of fixed size, for any number of threads. */
#ifndef APP_SERVER_LIMITER_H
#define APP_SERVER_LIMITER_H

#include <samerun/base.h>

typedef struct limiter limiter;

/* NULL when out of memory. */
limiter *limiter_create(void);
void limiter_destroy(limiter *limits);

/* Takes one from an allowance that holds `per_minute`, and refills at that rate; 0 is no limit.
 * Returns 0, or if there is none left the seconds until there is. */
int64_t limiter_take(limiter *limits, const char *key, int64_t per_minute, int64_t now_ms);

/* The same for an allowance that refills in `window_us`, of which this takes `cost_us`. */
int64_t limiter_spend(limiter *limits, const char *key, int64_t cost_us, int64_t window_us,
                      int64_t now_ms);

#endif
