/* What the benchmarks of matches share. */
#ifndef BENCH_NET_FIDGET_H
#define BENCH_NET_FIDGET_H

#include <samerun/match.h>

extern const sr_game sumo_game;

#define FIDGET_FRAMES 6 /* for each change, on average */

/* Call once a frame: a busy player of sumo, who changes an input ten times a second. */
void fidget(sr_match *match, sr_rng *rng);

/* Sorts the values, and gives the one that this share of them is below. */
double percentile(double *values, size_t count, double share);

#endif
