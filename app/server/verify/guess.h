/* A quick guess at which of hundreds of earlier runs are most like a new one, so that only those
 * are measured.
 *
 * Two moves of one input and the time between them make a step. A copy has many of the original's
 * steps, all at nearly one shift in time, while chance spreads its few over every shift. */
#ifndef APP_SERVER_VERIFY_GUESS_H
#define APP_SERVER_VERIFY_GUESS_H

#include "server/verify/fingerprint.h"

typedef struct guesser guesser;

/* Indexes a run's steps. Returns NULL for want of memory; free() it. */
guesser *guesser_make(const fingerprint *later);

/* Higher is more alike. */
int guesser_rate(const guesser *self, const opening *earlier);

#endif
