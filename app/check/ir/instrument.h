/* Puts calls to the probe into a game's code, between clang's front end and its back end. One build
 * can then make, at run time, each choice that a compiler or a CPU is free to make.
 * probe/shims/choices.h declares what is called. */
#ifndef APP_CHECK_IR_INSTRUMENT_H
#define APP_CHECK_IR_INSTRUMENT_H

#include "check/owners.h"

typedef struct instrument_job {
    char *source, *result; /* IR files */
    uint32_t unit;         /* the source's number in the game */
    bool is_cxx;
    bool watches; /* coverage, calls, comparisons and choices */
    bool traces;  /* the author's loads, stores and results */
} instrument_job;

/* Does nothing if the result is fresh. Also writes RESULT.map, in lines of fields parted by tabs:
 *
 *     S, a symbol that it defines, each symbol that that mentions
 *     B, a block's id, its function's symbol and name, its file, each of its lines
 *     F, for a unit with floats; L, if a library's code in it has a multiply and add to fuse */
bool instrument_run(const instrument_job *job, owners *files, sr_error *error);

#endif
