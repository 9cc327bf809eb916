/* The sum of every draw from any stream. It exists only in wasm, where an instance is one run, and
 * lets a memory game's hash cover streams that lie wherever the game has put them. */
#ifndef SR_MATH_DRAWN_H
#define SR_MATH_DRAWN_H

#include <stdint.h>

#ifdef __wasm__
extern uint64_t sr_rng_drawn;
#else
#define sr_rng_drawn UINT64_C(0)
#endif

#endif
