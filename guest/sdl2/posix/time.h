/* The C library for wasm counts clock() in nanoseconds, of which a `long` holds two seconds. */
#include_next <time.h>

#undef CLOCKS_PER_SEC
#define CLOCKS_PER_SEC ((clock_t)1000000)
