/* What a game prints, kept for a host that wants it. A development build has this, and so does an
 * SDL2 program, which has no other build. */
#ifndef SR_GUEST_PRINTED_H
#define SR_GUEST_PRINTED_H

#include <samerun/base.h>

/* The last line that the host has not taken, without its newline; it may be empty. */
sr_bytes sr_printed_last_line(void);

#endif
