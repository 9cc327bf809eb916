/* Runs of cave, to be sent. Each is to be freed. */
#ifndef BENCH_SERVER_FLIGHTS_H
#define BENCH_SERVER_FLIGHTS_H

#include <samerun/base.h>

/* The expert flies a minute or a little more, at frame times that differ with `style`, and crashes.
 */
sr_bytes fly_a_minute(uint64_t seed, uint64_t style);

/* One tap, in this tick, and a crash within seconds. */
sr_bytes fly_one_tap(uint64_t seed, uint64_t tick);

#endif
