/* The exit statuses of every program. */
#ifndef APP_COMMON_EXIT_H
#define APP_COMMON_EXIT_H

#include <samerun/error.h>

enum {
    EXIT_HOLDS = 0,
    EXIT_AGAINST = 1, /* a verdict against: a mismatch, a damaged replay, a leak */
    EXIT_USAGE = 2    /* a wrong call or a missing file */
};

static inline int exit_status_of(sr_status failure) {
    switch (failure) {
    case SR_ERROR_INVALID:
    case SR_ERROR_NO_MEMORY:
    case SR_ERROR_BAD_GAME:
    case SR_ERROR_BAD_PARAM:
    case SR_ERROR_UNSUPPORTED:
    case SR_ERROR_SYSTEM:
        return EXIT_USAGE;
    default:
        return EXIT_AGAINST;
    }
}

#endif
