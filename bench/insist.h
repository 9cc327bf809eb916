#ifndef BENCH_INSIST_H
#define BENCH_INSIST_H

#include <samerun/error.h>

#include <stdio.h>
#include <stdlib.h>

/* Ends the benchmark with the error's message, unless `holds`. */
static inline void insist(bool holds, const sr_error *error) {
    if (!holds) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

#endif
